/* Small readings of text that the file formats share. None depends on the locale. */
#ifndef WU_CONTENT_WORDS_H
#define WU_CONTENT_WORDS_H

#include <windup/log.h>
#include <windup/text.h>

/* Both count from 1, and the column counts characters. */
typedef struct WuTextPlace {
    unsigned line, column;
} WuTextPlace;

WuTextPlace wu_text_place(const char *text, size_t offset);
/* How many bytes at the start are valid UTF-8. It stops at a NUL. */
size_t wu_utf8_span(const char *text);
/* For "%.*s": the length of as much of a text as a message should quote, ending between two characters. */
int wu_quoted_length(const char *text);
/* Equal but for ASCII case, and with space, hyphen, dot and underscore all alike. */
bool wu_same_name(const char *a, const char *b);

/* The bytes of a leading +, - or U+2212, the minus that Nordic spreadsheets write. */
size_t wu_sign_length(const char *text);
/* A finite decimal number and nothing else, such as -1.5 or 2E+3, with `mark` for the decimal point. */
bool wu_parse_number(const char *text, char mark, double *number);

/* The end of a message about a wrong name: `did you mean "x"?` if one of `names` is near, else their list. */
typedef struct WuHint {
    char text[256];
} WuHint;
WuHint wu_hint(const char *wrong, const char *const *names, size_t count);
/* Whether one name could be a slip for the other. */
bool wu_near_name(const char *a, const char *b);

#endif
