/* Text in the player's language. A key is looked up in the strings tables, and its placeholders are filled in
 * by name. A key that no table has is its own text, so a small game needs no table.
 *
 *     wu_use_strings(cx, "strings/game");                                hud.score,Score: {score},점수: {score}
 *     wu_set_text(cx, "score", "hud.score", wu_number("score", 12500));  Score: 12,500
 *
 * Only {name}, {control:ACTION} and {name, plural, one {# card} other {# cards}} are special. `%s`, `%n` and a
 * placeholder with no argument are shown as they are written. */
#ifndef WINDUP_TEXT_H
#define WINDUP_TEXT_H

#include <windup/asset.h>
#include <windup/math.h>

WU_EXTERN_C_BEGIN

/* The longest text as shown, with its NUL. A longer one is cut between two characters. */
#define WU_TEXT_SIZE 1024

typedef enum WuArgumentType {
    WU_ARGUMENT_NUMBER,
    WU_ARGUMENT_CLOCK,
    WU_ARGUMENT_WORD,
    WU_ARGUMENT_PHRASE,
} WuArgumentType;

/* What fills a placeholder. A list of them ends with a NULL name. */
typedef struct WuArgument {
    const char *name;
    WuArgumentType type;
    double number;
    const char *text;
} WuArgument;

/* With thousands separators and up to two decimals: 12,500 or 0.75. */
static inline WuArgument wu_number(const char *name, double number) {
    WuArgument argument = {name, WU_ARGUMENT_NUMBER, number, NULL};
    return argument;
}
/* Minutes and seconds: 9:05. */
static inline WuArgument wu_clock(const char *name, double seconds) {
    WuArgument argument = {name, WU_ARGUMENT_CLOCK, seconds, NULL};
    return argument;
}
/* Shown exactly as given, as a player's name should be. */
static inline WuArgument wu_word(const char *name, const char *text) {
    WuArgument argument = {name, WU_ARGUMENT_WORD, 0, text};
    return argument;
}
/* The text of another key. */
static inline WuArgument wu_phrase(const char *name, const char *key) {
    WuArgument argument = {name, WU_ARGUMENT_PHRASE, 0, key};
    return argument;
}

/* Turns a key and its arguments into the two parameters that the functions take. */
#define WU_TEXT(...) WU_TEXT_LIST(__VA_ARGS__, {0})
#define WU_TEXT_LIST(key, ...) key, ((const WuArgument[]){__VA_ARGS__})

/* Looks keys up in that table, before older ones, for as long as the scope lasts. The language is the setting
 * WU_SETTING_LANGUAGE; for a language or a cell that the table lacks, its first language stands in.
 * In a file, that is English if it has that. */
bool wu_use_strings(WuContext *cx, const char *address);
/* The codes of the newest table's languages, then NULL; and the one of them that is in use, or "". */
const char *wu_language_at(WuContext *cx, uint32_t index);
const char *wu_language(WuContext *cx);
/* A key's text with its placeholders unfilled, or NULL if no table has it. Good until the next step. */
const char *wu_find_text(WuContext *cx, const char *key);
/* Writes a key's text, cut to fit, and returns its length. Forms do this for you as they are drawn. */
#define wu_format(cx, text, size, ...) wu_format_text(cx, text, size, WU_TEXT(__VA_ARGS__))
size_t wu_format_text(WuContext *cx, char *text, size_t size, const char *key, const WuArgument *arguments);

/* The longest prompt, with its NUL. */
#define WU_PROMPT_SIZE 128
/* What this context's player should press for an action or a stick, as their own device has it printed:
 * "Space", "Cross", "Z Q S D". In a text, {control:jump} says the same and keeps up by itself. Good until the
 * end of the enclosing block. */
#define wu_prompt(cx, action) wu_prompt_into(cx, action, (char[WU_PROMPT_SIZE]){0})
const char *wu_prompt_into(WuContext *cx, const char *action, char *storage);
/* The same for one control, such as "PadA". The key "control.NAME" translates it. Good until the next step. */
const char *wu_control_label(WuContext *cx, const char *control);

/* Reads one character of UTF-8 and returns its length: 0 for a NUL, a stray or overlong sequence, or a
 * surrogate. */
size_t wu_utf8_decode(const char *text, uint32_t *character);
/* #RGB, #RRGGBB or #RRGGBBAA. False, with `color` as it was, for anything else. */
bool wu_parse_color(const char *text, WuColor *color);

/* In one text, with one for the typewriter. */
#define WU_MAX_TEXT_MARKS 64

typedef enum WuTextMarkType {
    WU_MARK_COLOR,   /* What follows has `color`. */
    WU_MARK_INK,     /* What follows has the look's ink again. */
    WU_MARK_ICON,    /* The picture `image` stands here. */
    WU_MARK_UNTYPED, /* What follows takes its room, but is not drawn yet. */
} WuTextMarkType;

/* What markup or the typewriter says of a place in a text, as a renderer is given it. */
typedef struct WuTextMark {
    WuTextMarkType type;
    uint32_t offset; /* In bytes. */
    WuColor color;
    char image[WU_ADDRESS_SIZE];
} WuTextMark;

/* A strings table, as a loader gives it. */
typedef struct WuStrings {
    const char *const *languages;
    uint32_t language_count;
    const char *const *keys; /* In strcmp's order. */
    uint32_t key_count;
    const char *const *texts; /* [key * language_count + language]; "" where there is none. */
} WuStrings;

WU_EXTERN_C_END

#endif
