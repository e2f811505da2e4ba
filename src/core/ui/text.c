/* Keys to text: the tables in use, and the language. Nothing here reads the C locale. */
#include "base/text.h"
#include "asset/asset.h"
#include "input/input.h"
#include "kernel/node.h"
#include "ui/state.h"
#include <stdlib.h>
#include <windup/settings.h>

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

WuFoundText wu_text_look_up(const WuWorld *world, const char *language, const char *key) {
    for (uint32_t i = world->forms->strings.count; i--;) {
        const WuStrings *table = table_at(world, i);
        if (!table || !table->key_count) continue;
        const char *const *found = bsearch(key, table->keys, table->key_count, sizeof *found, compare_key);
        if (!found) continue;
        const char *const *row = &table->texts[(size_t)(found - table->keys) * table->language_count];
        uint32_t column = column_of(table, language);
        if (!row[column][0]) column = 0;
        return (WuFoundText){row[column], table->languages[column]};
    }
    return (WuFoundText){NULL, NULL};
}

const char *wu_chosen_language(WuContext *cx) { return wu_setting_text(cx, WU_SETTING_LANGUAGE, ""); }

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
    return table ? table->languages[column_of(table, wu_chosen_language(cx))] : "";
}

const char *wu_find_text(WuContext *cx, const char *key) {
    return key ? wu_text_look_up(cx->world, wu_chosen_language(cx), key).text : NULL;
}

const char *wu_shown_language(WuContext *cx) {
    return newest_table(cx->world) ? wu_language(cx) : wu_chosen_language(cx);
}

uint64_t wu_text_epoch(WuContext *cx) {
    WuHasher hasher = {0};
    wu_hash_text(&hasher, wu_chosen_language(cx));
    wu_hash_integer(&hasher, wu_prompt_epoch(cx->world));
    for (uint32_t i = 0; i < cx->world->forms->strings.count; i++)
        wu_hash_integer(&hasher, (uintptr_t)table_at(cx->world, i));
    return hasher.state;
}
