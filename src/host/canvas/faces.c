#include "canvas/faces.h"

#include <stdio.h>

const char *const wu_face_addresses[WU_FACE_COUNT] = {"fonts/body.ttf", "fonts/title.ttf", "fonts/fallback.ttf",
                                                      "fonts/fallback2.ttf"};

typedef struct BuiltIn {
    const char *font, *licence; /* The one ends where the other begins. */
} BuiltIn;

#ifdef WU_BODY_FILE
/* cmake/Fonts.cmake gives the paths. The assembler takes in megabytes at once, where a C array is slow. */
#define BUILD_IN(name, file, licence) \
    __asm__(".pushsection .rodata\n" \
            "wu_" #name "_font: .incbin \"" file "\"\n" \
            "wu_" #name "_licence: .incbin \"" licence "\"\n" \
            ".byte 0\n" \
            ".popsection"); \
    __attribute__((visibility("hidden"))) extern const char wu_##name##_font[], wu_##name##_licence[]
#define BUILT_IN(name) \
    { wu_##name##_font, wu_##name##_licence }

BUILD_IN(body, WU_BODY_FILE, WU_BODY_LICENCE);
BUILD_IN(title, WU_TITLE_FILE, WU_TITLE_LICENCE);
BUILD_IN(fallback, WU_FALLBACK_FILE, WU_FALLBACK_LICENCE);
BUILD_IN(last, WU_LAST_FILE, WU_LAST_LICENCE);
static const BuiltIn built_in[] = {BUILT_IN(body), BUILT_IN(title), BUILT_IN(fallback), BUILT_IN(last)};
#else
static const BuiltIn built_in[WU_FACE_COUNT];
#endif

static size_t big_endian(const uint8_t *bytes, size_t count) {
    size_t number = 0;
    for (size_t i = 0; i < count; i++) number = number << 8 | bytes[i];
    return number;
}

/* stb_truetype is not told a file's size, so it would read past the end of one that is cut short. */
static bool holds_its_tables(const uint8_t *data, size_t size, size_t start) {
    enum { HEADING = 12, COUNT = 4, ENTRY = 16, OFFSET = 8, LENGTH = 12 };
    if (start > size - HEADING) return false;
    size_t count = big_endian(data + start + COUNT, 2);
    if (count * ENTRY > size - start - HEADING) return false;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *entry = data + start + HEADING + i * ENTRY;
        size_t offset = big_endian(entry + OFFSET, 4);
        if (offset > size || big_endian(entry + LENGTH, 4) > size - offset) return false;
    }
    return true;
}

static bool start_reading(WuFace *face, const char *path, WuProblem *problem) {
    enum { LONGEST_HEADING = 16 };
    int start = face->size >= LONGEST_HEADING ? stbtt_GetFontOffsetForIndex(face->data, 0) : -1;
    if (start >= 0 && !holds_its_tables(face->data, face->size, (size_t)start))
        return wu_problem(problem, "%s: the font is cut short", path);
    return (start >= 0 && stbtt_InitFont(&face->font, face->data, start)) ||
           wu_problem(problem, "%s: this is no TrueType or OpenType font with outlines", path);
}

bool wu_face_open(WuFace *face, size_t index, const char *assets, WuProblem *problem) {
    *face = (WuFace){.address = wu_face_addresses[index], .licence = ""};
    char path[WU_PATH_SIZE + 32];
    snprintf(path, sizeof path, "%s/%s", assets, face->address);
    const BuiltIn *standard = &built_in[index];
    if (wu_file_exists(path)) {
        if (!wu_file_read(path, WU_MAX_FONT_BYTES, &face->own, problem)) return false;
        face->data = (const uint8_t *)face->own.data;
        face->size = face->own.size;
    } else {
        face->size = (size_t)((uintptr_t)standard->licence - (uintptr_t)standard->font);
        if (!face->size) return true;
        face->data = (const uint8_t *)standard->font;
        face->licence = standard->licence;
    }
    return start_reading(face, path, problem);
}

void wu_face_close(WuFace *face) { wu_bytes_free(&face->own); }

bool wu_face_has(const WuFace *face, uint32_t code) {
    return face->data && stbtt_FindGlyphIndex(&face->font, (int)code) != 0;
}
