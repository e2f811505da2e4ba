#include "words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
enum { LONGEST_QUOTE = 60, LONGEST_NUMBER = 64 };

static bool continues_character(char byte) { return ((unsigned char)byte & 0xC0) == 0x80; }

WuTextPlace wu_text_place(const char *text, size_t offset) {
    WuTextPlace place = {1, 1};
    for (size_t i = 0; i < offset; i++) {
        if (text[i] == '\n') place = (WuTextPlace){place.line + 1, 1};
        else place.column += !continues_character(text[i]);
    }
    return place;
}

size_t wu_utf8_span(const char *text) {
    size_t span = 0;
    uint32_t character;
    for (size_t length; (length = wu_utf8_decode(text + span, &character)) != 0;) span += length;
    return span;
}

int wu_quoted_length(const char *text) {
    int length = 0;
    while (length < LONGEST_QUOTE && text[length] && text[length] != '\n') length++;
    while (length && continues_character(text[length])) length--;
    return length;
}

static int folded(char letter) {
    if (letter == ' ' || letter == '-' || letter == '.') return '_';
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool wu_same_name(const char *a, const char *b) {
    for (; *a && folded(*a) == folded(*b); a++) b++;
    return !*a && !*b;
}

size_t wu_sign_length(const char *text) {
    return strncmp(text, "\xE2\x88\x92", 3) == 0 ? 3 : *text == '-' || *text == '+';
}

bool wu_parse_number(const char *text, char mark, double *number) {
    size_t sign = wu_sign_length(text);
    bool negative = sign && *text != '+';
    text += sign;
    size_t whole = strspn(text, DIGITS);
    const char *fraction = text + whole + (text[whole] == mark);
    size_t decimals = strspn(fraction, DIGITS);
    const char *rest = fraction + decimals;
    long exponent = 0;
    if (*rest == 'e' || *rest == 'E') {
        const char *digits = rest + 1 + (rest[1] == '-' || rest[1] == '+');
        size_t count = strspn(digits, DIGITS);
        if (count == 0 || count > 4) return false;
        exponent = strtol(rest + 1, NULL, 10);
        rest = digits + count;
    }
    if (*rest || whole + decimals == 0 || whole + decimals > LONGEST_NUMBER) return false;

    /* strtod wants the locale's decimal point, so it is given none: 1.5 becomes 15e-1. */
    char plain[LONGEST_NUMBER + 32];
    memcpy(plain, text, whole);
    memcpy(plain + whole, fraction, decimals);
    char *end = plain + whole + decimals;
    *end = 0;
    if (exponent != (long)decimals) snprintf(end, 24, "e%ld", exponent - (long)decimals);
    *number = strtod(plain, NULL) * (negative ? -1 : 1);
    return isfinite(*number);
}

bool wu_near_name(const char *a, const char *b) { return wu_name_distance(a, b) <= (strlen(b) > 4 ? 2 : 1); }

WuHint wu_hint(const char *wrong, const char *const *names, size_t count) {
    WuHint hint = {"none is allowed here"};
    const char *nearest = NULL;
    size_t length = 0;
    bool is_full = false;
    for (size_t i = 0; i < count; i++) {
        if (!names[i]) continue;
        if (!nearest || wu_name_distance(wrong, names[i]) < wu_name_distance(wrong, nearest))
            nearest = names[i];
        if (is_full) continue;
        is_full = length + strlen(names[i]) + sizeof ", , and more" > sizeof hint.text;
        length += (size_t)snprintf(hint.text + length, sizeof hint.text - length, "%s%s",
                                   length ? ", " : "use one of: ", is_full ? "and more" : names[i]);
    }
    if (nearest && wu_near_name(wrong, nearest))
        snprintf(hint.text, sizeof hint.text, "did you mean \"%s\"?", nearest);
    return hint;
}
