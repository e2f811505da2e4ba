/* From a key and its arguments to the text that is shown. */
#ifndef WU_UI_FORMAT_H
#define WU_UI_FORMAT_H

#include "base/modules.h"
#include <windup/layout.h>
#include <windup/text.h>

/* text.c */
void wu_text_create(WuWorld *world);
typedef struct WuFoundText {
    const char *text;     /* NULL if no table has the key. */
    const char *language; /* That it is written in. */
} WuFoundText;
/* The language "" stands for each table's fallback language. */
WuFoundText wu_text_look_up(const WuWorld *world, const char *language, const char *key);
const char *wu_chosen_language(WuContext *cx);
/* The language whose font comes first. */
const char *wu_shown_language(WuContext *cx);
/* Differs once the language or a strings table has changed. It is for caches, and differs between runs. */
uint64_t wu_text_epoch(WuContext *cx);

/* plural.c: "zero", "one", "two", "few", "many" or "other", for a number as it is shown. */
const char *wu_plural_form(const char *language, uint64_t hundredths);

/* prompt.c. False if there is no such action or stick. */
bool wu_spell_prompt(WuContext *cx, const char *action, char text[WU_PROMPT_SIZE]);

/* format.c */
typedef struct WuMarkedText {
    char text[WU_TEXT_SIZE];
    uint32_t mark_count;
    WuTextMark marks[WU_MAX_TEXT_MARKS];
} WuMarkedText;

typedef struct WuTextSource {
    const char *key; /* May be NULL, as may the rest. */
    const WuArgument *arguments;
    bool markup;
    const WuLayout *layout; /* For the names of colours. */
    WuAsset address;        /* Of that, and the widget's name, for a warning. */
    const char *widget;
} WuTextSource;

void wu_format_marked(WuContext *cx, const char *language, WuTextSource source, WuMarkedText *out);
/* The text alone, in the player's language, as wu_format_text writes it. */
size_t wu_format_source(WuContext *cx, char *text, size_t size, WuTextSource source);

#endif
