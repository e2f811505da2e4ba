/* Placeholders, plural forms and markup. Only the game's own texts are read for these: what an argument holds
 * is copied. Nothing here reads the C locale. */
#include "ui/format.h"
#include "input/input.h"

#include "base/text.h"
#include "kernel/actor.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Past this a double has no hundredths. */
#define LARGEST_EXACT 1e15
enum { DEEPEST_PLURAL = 4, DEEPEST_COLOR = 8 };

#define PROMPT_START "{control:"

typedef struct Writer {
    WuContext *cx;
    const char *language;
    char *text;
    size_t length, room;

    WuMarkedText *marked; /* NULL unless tags are read. */
    const WuTextSource *source;
    WuTextMark colors[DEEPEST_COLOR]; /* Those whose tags are open. */
    uint32_t color_count;
} Writer;

/* A text of the game's, or one branch of a plural in it. */
typedef struct Template {
    const char *at, *end;
    const char *language;
    const WuArgument *arguments;
    const WuArgument *counted; /* What # stands for. */
    int depth;
} Template;

static void put_bytes(Writer *writer, const char *bytes, size_t count) {
    bool cut = count > writer->room;
    count = wu_utf8_fitting(bytes, count, writer->room);
    memcpy(writer->text + writer->length, bytes, count);
    writer->length += count;
    writer->room = cut ? 0 : writer->room - count;
}

static void put(Writer *writer, const char *text) { put_bytes(writer, text, strlen(text)); }

static const char *text_or(const Writer *writer, const char *key, const char *fallback) {
    const char *text = wu_text_look_up(writer->cx->world, writer->language, key).text;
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

static uint64_t hundredths_of(double number) { return (uint64_t)floor(fabs(number) * 100 + 0.5); }

static void put_number(Writer *writer, double number) {
    if (!(fabs(number) < LARGEST_EXACT)) {
        char huge[16];
        snprintf(huge, sizeof huge, "%.0e", number);
        put(writer, isnan(number) ? "?" : huge);
        return;
    }
    uint64_t hundredths = hundredths_of(number), fraction = hundredths % 100;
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

/* The last is kept for the typewriter. */
static void put_mark(Writer *writer, WuTextMark mark) {
    WuMarkedText *marked = writer->marked;
    mark.offset = (uint32_t)writer->length;
    if (marked->mark_count < WU_MAX_TEXT_MARKS - 1) marked->marks[marked->mark_count++] = mark;
    else wu_warn_once(writer->cx, "a text holds %d tags at most", WU_MAX_TEXT_MARKS - 1);
}

bool wu_parse_color(const char *text, WuColor *color) {
    if (*text++ != '#') return false;
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] || (digits != 3 && digits != 6 && digits != 8)) return false;
    uint32_t hex = (uint32_t)strtoul(text, NULL, 16);
    if (digits == 3) hex = ((hex & 0xF00) << 8 | (hex & 0xF0) << 4 | (hex & 0xF)) * 0x11;
    *color = wu_rgb(digits == 8 ? hex >> 8 : hex);
    if (digits == 8) color->a = (float)(hex & 0xFF) / 255;
    return true;
}

static WuTextMark color_named(const Writer *writer, const char *name) {
    WuTextMark mark = {WU_MARK_COLOR, .offset = 0};
    const WuLayout *layout = writer->source->layout;
    if (wu_parse_color(name, &mark.color)) return mark;
    for (uint32_t i = 0; layout && i < layout->color_count; i++)
        if (strcmp(layout->colors[i].name, name) == 0)
            return (WuTextMark){WU_MARK_COLOR, .color = layout->colors[i].color};
    /* In the root's name, so that it is said once whether a form's hook or drawing comes to it. */
    WuContext root = wu_root_context(writer->cx->world);
    if (layout)
        wu_warn_once(&root,
                     "[color=%s], in the widget \"%s\" of the layout \"%s\", names none of its colors and "
                     "isn't like #f80",
                     name, writer->source->widget ? writer->source->widget : "",
                     wu_asset_address(root.world, writer->source->address));
    return (WuTextMark){WU_MARK_INK, .offset = 0};
}

/* Copies the value of a tag that begins with `start`, and gives the tag's length or 0. */
static size_t read_tag(const Template *from, const char *start, char value[WU_ADDRESS_SIZE]) {
    size_t skipped = strlen(start);
    if (strncmp(from->at, start, skipped) != 0) return 0;
    size_t length = strcspn(from->at + skipped, "[]{}\n");
    if (from->at[skipped + length] != ']' || length >= WU_ADDRESS_SIZE) return 0;
    memcpy(value, from->at + skipped, length);
    value[length] = 0;
    return skipped + length + 1;
}

/* Each of these three gives how much of the template it has dealt with, which may be nothing. */
static size_t put_tag(Writer *writer, const Template *from) {
    WuTextMark icon = {WU_MARK_ICON, .offset = 0};
    char name[WU_ADDRESS_SIZE];
    size_t length;
    if (from->at[1] == '[') {
        put(writer, "[");
        return 2;
    }
    if ((length = read_tag(from, "[icon=", icon.image)) != 0 && icon.image[0]) {
        put_mark(writer, icon);
        return length;
    }
    if ((length = read_tag(from, "[color=", name)) != 0 && writer->color_count < DEEPEST_COLOR) {
        writer->colors[writer->color_count] = color_named(writer, name);
        put_mark(writer, writer->colors[writer->color_count++]);
        return length;
    }
    if ((length = read_tag(from, "[/color", name)) == 0 || name[0] || !writer->color_count) return 0;
    writer->color_count--;
    put_mark(writer, writer->color_count ? writer->colors[writer->color_count - 1]
                                         : (WuTextMark){WU_MARK_INK, .offset = 0});
    return length;
}

static void put_template(Writer *writer, Template from);

static void put_key(Writer *writer, const char *key, const WuArgument *arguments) {
    WuFoundText found = wu_text_look_up(writer->cx->world, writer->language, key);
    if (!found.text) found = (WuFoundText){key, "en"};
    put_template(writer,
                 (Template){found.text, found.text + strlen(found.text), found.language, arguments, NULL, 0});
}

/* A text from a word processor or a web page may have no-break spaces, and a Japanese one wide ones. */
static const char *skip_spaces(const char *text) {
    uint32_t code;
    for (size_t size; (size = wu_utf8_decode(text, &code)) != 0; text += size)
        if (code > ' ' && code != 0xA0 && code != 0x202F && code != 0x3000) break;
    return text;
}

/* Past a word and the spaces round it, or NULL if it isn't there. */
static const char *skip_word(const char *text, const char *word) {
    if (text) text = skip_spaces(text);
    return text && strncmp(text, word, strlen(word)) == 0 ? skip_spaces(text + strlen(word)) : NULL;
}

/* The brace that closes the one at `text`, or NULL. */
static const char *closing_brace(const char *text, const char *end) {
    for (int depth = 0; text < end; text++) {
        depth += (*text == '{') - (*text == '}');
        if (!depth) return text;
    }
    return NULL;
}

/* How well a branch suits a number: 3 for "=2", 2 for its form, 1 for "other", or 0; and -1 for no such name.
 */
static int suitability(const char *name, size_t length, double number, const char *language) {
    static const char *const forms[] = {"other", "zero", "one", "two", "few", "many"};
    bool is_exact = fabs(number) < LARGEST_EXACT;
    if (*name == '=' && length > 1 && length < 16 && strspn(name + 1, "0123456789") == length - 1) {
        uint64_t whole = 0;
        for (size_t i = 1; i < length; i++) whole = whole * 10 + (uint64_t)(name[i] - '0');
        return is_exact && hundredths_of(number) == whole * 100 && (number >= 0 || !whole) ? 3 : 0;
    }
    const char *form = is_exact ? wu_plural_form(language, hundredths_of(number)) : "other";
    for (size_t i = 0; i < WU_COUNT(forms); i++)
        if (strlen(forms[i]) == length && strncmp(forms[i], name, length) == 0)
            return strcmp(forms[i], form) == 0 ? 2 : !i;
    return -1;
}

/* {n, plural, =0 {no cards} one {a card} other {# cards}} */
static size_t put_plural(Writer *writer, const Template *from, const WuArgument *counted, const char *rest) {
    Template chosen = {NULL, NULL, from->language, from->arguments, counted, from->depth + 1};
    int best = 0;
    bool has_other = false;
    const char *fault = !rest                           ? "needs a comma after \"plural\""
                        : from->depth == DEEPEST_PLURAL ? "is too deep within others"
                                                        : NULL;
    while (rest && !fault && rest < from->end && *rest != '}') {
        size_t length = strspn(rest, "=0123456789abcdefghijklmnopqrstuvwxyz");
        int suits = suitability(rest, length, counted->number, from->language);
        const char *open = skip_spaces(rest + length);
        const char *close = *open == '{' ? closing_brace(open, from->end) : NULL;
        if (suits < 0) fault = "has a branch that is none of zero, one, two, few, many, other and =NUMBER";
        else if (!close) fault = "needs braces round each branch's text";
        else if (suits > best) best = suits, chosen.at = open + 1, chosen.end = close;
        has_other |= strncmp(rest, "other", length) == 0;
        if (close) rest = skip_spaces(close + 1);
    }
    if (!fault && rest >= from->end) fault = "lacks its closing brace";
    if (!fault && !has_other) fault = "needs an \"other\" branch";
    if (fault || !chosen.at) {
        wu_warn_once(writer->cx,
                     "the plural in \"%.*s\" %s. Write it as {%s, plural, one {# card} other {# cards}}",
                     (int)wu_utf8_fitting(from->at, strlen(from->at), 200), from->at,
                     fault ? fault : "is wrong", counted->name);
        return 0;
    }
    put_template(writer, chosen);
    return (size_t)(rest + 1 - from->at);
}

/* {control:jump} */
static size_t put_prompt(Writer *writer, const Template *from) {
    const char *name = from->at + strlen(PROMPT_START);
    size_t length = strcspn(name, "{}");
    char action[WU_NAME_SIZE] = "", prompt[WU_PROMPT_SIZE];
    if (name[length] != '}' || length >= sizeof action) return 0;
    memcpy(action, name, length);
    if (!wu_spell_prompt(writer->cx, action, prompt)) return 0;
    put(writer, prompt);
    return strlen(PROMPT_START) + length + 1;
}

static size_t put_placeholder(Writer *writer, const Template *from) {
    if (strncmp(from->at, PROMPT_START, strlen(PROMPT_START)) == 0) return put_prompt(writer, from);
    for (const WuArgument *argument = from->arguments; argument && argument->name; argument++) {
        size_t length = strlen(argument->name);
        if (strncmp(from->at + 1, argument->name, length) != 0) continue;
        const char *after = from->at + 1 + length, *plural = skip_word(skip_word(after, ","), "plural");
        if (plural && argument->type == WU_ARGUMENT_NUMBER)
            return put_plural(writer, from, argument, skip_word(plural, ","));
        if (*after != '}') continue;
        const char *text = argument->text ? argument->text : "";
        switch (argument->type) {
        case WU_ARGUMENT_NUMBER: put_number(writer, argument->number); break;
        case WU_ARGUMENT_CLOCK: put_clock(writer, argument->number); break;
        case WU_ARGUMENT_WORD: put(writer, text); break;
        case WU_ARGUMENT_PHRASE: put_key(writer, text, NULL); break;
        }
        return length + 2;
    }
    return 0;
}

static void put_template(Writer *writer, Template from) {
    for (size_t length; from.at < from.end && writer->room; from.at += length) {
        length = *from.at == '#' && from.counted;
        if (length) put_number(writer, from.counted->number);
        else if (*from.at == '{') length = put_placeholder(writer, &from);
        else if (*from.at == '[' && writer->marked) length = put_tag(writer, &from);
        if (length) continue;
        length = 1 + strcspn(from.at + 1, "{}[#");
        put_bytes(writer, from.at, length);
    }
}

void wu_format_marked(WuContext *cx, const char *language, WuTextSource source, WuMarkedText *out) {
    Writer writer; /* Its colours are large, and are set before they are read. */
    writer.cx = cx;
    writer.language = language;
    writer.text = out->text;
    writer.length = writer.color_count = out->mark_count = 0;
    writer.room = WU_TEXT_SIZE - 1;
    writer.marked = source.markup ? out : NULL;
    writer.source = &source;
    if (source.key) put_key(&writer, source.key, source.arguments);
    out->text[writer.length] = 0;
}

size_t wu_format_source(WuContext *cx, char *text, size_t size, WuTextSource source) {
    if (!text || !size) return 0;
    WuMarkedText whole;
    wu_format_marked(cx, wu_chosen_language(cx), source, &whole);
    size_t length = wu_utf8_fitting(whole.text, strlen(whole.text), size - 1);
    memcpy(text, whole.text, length);
    text[length] = 0;
    return length;
}

size_t wu_format_text(WuContext *cx, char *text, size_t size, const char *key, const WuArgument *arguments) {
    return wu_format_source(cx, text, size, (WuTextSource){.key = key, .arguments = arguments});
}
