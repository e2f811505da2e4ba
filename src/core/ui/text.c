/* Keys to text: the tables in use, the language, and placeholders. Nothing here reads the C locale. */
#include "base/text.h"
#include "asset/asset.h"
#include "kernel/node.h"
#include "ui/state.h"
#include <stdio.h>
#include <stdlib.h>
#include <windup/settings.h>

/* Past this a double has no hundredths. */
#define LARGEST_EXACT 1e15

static void release_strings(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    WuForms *forms = world->forms;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < forms->strings.count; i++)
        if (forms->strings.items[i].serial != data.ids[1])
            forms->strings.items[kept++] = forms->strings.items[i];
    forms->strings.count = kept;
    wu_asset_release(world, (WuAsset){data.ids[0]});
}

static WuRecipe recipe_of(const WuWorld *world, uint32_t node) {
    return (WuRecipe){.address = wu_asset_address(world, (WuAsset){wu_node_at(world, node)->data.ids[0]})};
}

static WuEntity make(WuContext *cx, const WuRecipe *recipe) {
    wu_use_strings(cx, recipe->address);
    return (WuEntity){0};
}

void wu_text_create(WuWorld *world) {
    static const WuNodeClass strings = {
        .name = "strings", .release = release_strings, .listed = true, .recipe = recipe_of, .make = make};
    world->forms->strings_class = wu_node_class(world, &strings);
}

bool wu_use_strings(WuContext *cx, const char *address) {
    WuForms *forms = cx->world->forms;
    WuStringsUse use = {wu_asset_intern(cx, WU_ASSET_STRINGS, address, NULL), .serial = ++forms->strings_used};
    if (use.asset.index && wu_array_reserve(cx->world->heap, &forms->strings, forms->strings.count + 1))
        use.node = wu_node_add(cx, forms->strings_class, (WuNodeData){.ids = {use.asset.index, use.serial}});
    if (!use.node) return false;
    forms->strings.items[forms->strings.count++] = use;
    wu_asset_acquire(cx->world, use.asset);
    return true;
}

/* NULL while it loads. */
static const WuStrings *table_at(const WuWorld *world, uint32_t index) {
    const WuStrings *table = wu_asset_data(world, world->forms->strings.items[index].asset).strings;
    return table && table->language_count ? table : NULL;
}

static int fold(char c) { return c == '_' ? '-' : wu_ascii_lower(c); }

/* 2 for the same code, 1 for the same language in another region, else 0. */
static int likeness(const char *a, const char *b) {
    size_t same = 0;
    while (a[same] && fold(a[same]) == fold(b[same])) same++;
    if (a[same] == b[same]) return 2;
    size_t language = strcspn(a, "-_.");
    return same >= language && language == strcspn(b, "-_.");
}

static uint32_t column_of(const WuStrings *table, const char *language) {
    uint32_t best = 0;
    int best_likeness = 0;
    for (uint32_t i = 0; i < table->language_count && best_likeness < 2; i++) {
        int found = likeness(table->languages[i], language);
        if (found > best_likeness) best = i, best_likeness = found;
    }
    return best;
}

static int compare_key(const void *key, const void *entry) { return strcmp(key, *(const char *const *)entry); }

static const char *look_up(const WuWorld *world, const char *language, const char *key) {
    for (uint32_t i = world->forms->strings.count; i--;) {
        const WuStrings *table = table_at(world, i);
        if (!table || !table->key_count) continue;
        const char *const *found = bsearch(key, table->keys, table->key_count, sizeof *found, compare_key);
        if (!found) continue;
        const char *const *row = &table->texts[(size_t)(found - table->keys) * table->language_count];
        const char *text = row[column_of(table, language)];
        return text[0] ? text : row[0];
    }
    return NULL;
}

static const char *chosen_language(WuContext *cx) { return wu_setting_text(cx, WU_SETTING_LANGUAGE, ""); }

static const WuStrings *newest_table(const WuWorld *world) {
    const WuStrings *table = NULL;
    for (uint32_t i = world->forms->strings.count; !table && i--;) table = table_at(world, i);
    return table;
}

const char *wu_language_at(WuContext *cx, uint32_t index) {
    const WuStrings *table = newest_table(cx->world);
    return table && index < table->language_count ? table->languages[index] : NULL;
}

const char *wu_language(WuContext *cx) {
    const WuStrings *table = newest_table(cx->world);
    return table ? table->languages[column_of(table, chosen_language(cx))] : "";
}

const char *wu_find_text(WuContext *cx, const char *key) {
    return key ? look_up(cx->world, chosen_language(cx), key) : NULL;
}

typedef struct Writer {
    const WuWorld *world;
    const char *language;
    char *text;
    size_t length, room;
} Writer;

static void put_bytes(Writer *writer, const char *bytes, size_t count) {
    bool cut = count > writer->room;
    if (cut) count = writer->room;
    while (cut && count && (bytes[count] & 0xC0) == 0x80) count--;
    memcpy(writer->text + writer->length, bytes, count);
    writer->length += count;
    writer->room = cut ? 0 : writer->room - count;
}

static void put(Writer *writer, const char *text) { put_bytes(writer, text, strlen(text)); }

static const char *text_or(const Writer *writer, const char *key, const char *fallback) {
    const char *text = look_up(writer->world, writer->language, key);
    return text ? text : fallback;
}

static void put_digits(Writer *writer, uint64_t number, size_t at_least) {
    char digits[20];
    size_t start = sizeof digits;
    for (; number || sizeof digits - start < at_least; number /= 10)
        digits[--start] = (char)('0' + number % 10);
    put_bytes(writer, digits + start, sizeof digits - start);
}

static void put_grouped(Writer *writer, uint64_t number) {
    if (number >= 1000) {
        put_grouped(writer, number / 1000);
        put(writer, text_or(writer, "number.thousands", ","));
    }
    put_digits(writer, number % 1000, number >= 1000 ? 3 : 1);
}

static void put_number(Writer *writer, double number) {
    if (!(fabs(number) < LARGEST_EXACT)) {
        char huge[16];
        snprintf(huge, sizeof huge, "%.0e", number);
        put(writer, isnan(number) ? "?" : huge);
        return;
    }
    uint64_t hundredths = (uint64_t)floor(fabs(number) * 100 + 0.5), fraction = hundredths % 100;
    if (number < 0 && hundredths) put(writer, "-");
    put_grouped(writer, hundredths / 100);
    if (!fraction) return;
    put(writer, text_or(writer, "number.point", "."));
    put_digits(writer, fraction % 10 ? fraction : fraction / 10, fraction % 10 ? 2 : 1);
}

static void put_clock(Writer *writer, double seconds) {
    uint64_t whole = seconds > 0 && seconds < LARGEST_EXACT ? (uint64_t)seconds : 0;
    put_digits(writer, whole / 60, 1);
    put(writer, ":");
    put_digits(writer, whole % 60, 2);
}

static void put_argument(Writer *writer, const WuArgument *argument) {
    const char *text = argument->text ? argument->text : "";
    switch (argument->type) {
    case WU_ARGUMENT_NUMBER: put_number(writer, argument->number); break;
    case WU_ARGUMENT_CLOCK: put_clock(writer, argument->number); break;
    case WU_ARGUMENT_WORD: put(writer, text); break;
    case WU_ARGUMENT_PHRASE: put(writer, text_or(writer, text, text)); break;
    }
}

/* The argument that the placeholder at `text` names, or NULL. */
static const WuArgument *argument_at(const char *text, const WuArgument *arguments) {
    for (; arguments && arguments->name; arguments++) {
        size_t length = strlen(arguments->name);
        if (strncmp(text + 1, arguments->name, length) == 0 && text[1 + length] == '}') return arguments;
    }
    return NULL;
}

size_t wu_format_in(const WuWorld *world, const char *language, char *text, size_t size, const char *key,
                    const WuArgument *arguments) {
    if (!text || !size) return 0;
    Writer writer = {world, language, text, 0, (size < WU_TEXT_SIZE ? size : WU_TEXT_SIZE) - 1};
    for (const char *rest = key ? text_or(&writer, key, key) : ""; *rest && writer.room;) {
        const WuArgument *argument = *rest == '{' ? argument_at(rest, arguments) : NULL;
        size_t length = argument ? strlen(argument->name) + 2 : 1 + strcspn(rest + 1, "{");
        if (argument) put_argument(&writer, argument);
        else put_bytes(&writer, rest, length);
        rest += length;
    }
    text[writer.length] = 0;
    return writer.length;
}

size_t wu_format_text(WuContext *cx, char *text, size_t size, const char *key, const WuArgument *arguments) {
    return wu_format_in(cx->world, chosen_language(cx), text, size, key, arguments);
}
