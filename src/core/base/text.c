#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

WuTextBuilder wu_text_builder(char *buffer, size_t size) {
    if (!buffer) size = 0;
    if (size) buffer[0] = 0;
    return (WuTextBuilder){buffer, size, 0};
}

void wu_text_add(WuTextBuilder *text, const char *format, ...) {
    bool room = text->length < text->size;
    va_list arguments;
    va_start(arguments, format);
    int added = vsnprintf(room ? text->buffer + text->length : NULL, room ? text->size - text->length : 0,
                          format, arguments);
    va_end(arguments);
    if (added > 0) text->length += (size_t)added;
}
