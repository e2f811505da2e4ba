/* Text built piece by piece in the caller's buffer. */
#ifndef WU_BASE_TEXT_H
#define WU_BASE_TEXT_H

#include <windup/types.h>

/* `length` goes on counting past the buffer's end, as snprintf does. */
typedef struct WuTextBuilder {
    char *buffer;
    size_t size, length;
} WuTextBuilder;

WuTextBuilder wu_text_builder(char *buffer, size_t size);
void wu_text_add(WuTextBuilder *text, const char *format, ...) WU_PRINTF(2);

/* Unlike tolower, the same in every locale. */
static inline int wu_ascii_lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

static inline bool wu_utf8_continues(char byte) { return (byte & 0xC0) == 0x80; }

/* How many of `length` bytes fit in `room` without cutting a character. */
static inline size_t wu_utf8_fitting(const char *text, size_t length, size_t room) {
    if (length <= room) return length;
    while (room && wu_utf8_continues(text[room])) room--;
    return room;
}

#endif
