#include "canvas/faces.h"

#include "platform/files.h"
#include "words.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define FOLDER "fonts/"
#define FALLBACK FOLDER "fallback"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum { BUILT_IN_COUNT = 4 };
static const char *const standard_addresses[BUILT_IN_COUNT] = {FOLDER "body.ttf", FOLDER "title.ttf",
                                                               FALLBACK ".ttf", FALLBACK "2.ttf"};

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
static const BuiltIn built_in[BUILT_IN_COUNT];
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

/* Gives the length of the code in "fonts/fallback-ja.ttf", or 0 for an address that isn't like that. */
static size_t language_length(const char *address) {
    if (strncmp(address, FALLBACK "-", strlen(FALLBACK "-")) != 0) return 0;
    const char *code = address + strlen(FALLBACK "-");
    size_t letters = strspn(code, LETTERS), length = strspn(code, LETTERS "-_0123456789");
    bool is_code = (letters == 2 || letters == 3) && length < sizeof((WuFace){0}).language;
    return is_code && strcmp(code + length, ".ttf") == 0 ? length : 0;
}

static size_t standard_index(const char *address) {
    size_t index = 0;
    while (index < BUILT_IN_COUNT && strcmp(address, standard_addresses[index]) != 0) index++;
    return index;
}

bool wu_is_face_address(const char *address) {
    const char *number = strncmp(address, FALLBACK, strlen(FALLBACK)) == 0 ? address + strlen(FALLBACK) : "";
    bool is_numbered = *number >= '2' && *number <= '9' && strcmp(number + 1, ".ttf") == 0;
    return is_numbered || standard_index(address) < BUILT_IN_COUNT || language_length(address);
}

typedef struct Listing {
    WuFaces *faces;
    bool too_many;
} Listing;

static void list_face(Listing *listing, const char *address) {
    WuFaces *faces = listing->faces;
    for (size_t i = 0; i < faces->count; i++)
        if (strcmp(faces->items[i].address, address) == 0) return;
    listing->too_many |= faces->count == WU_MAX_FONTS;
    if (listing->too_many) return;
    WuFace *face = &faces->items[faces->count++];
    *face = (WuFace){.licence = ""};
    memcpy(face->address, address, strlen(address) + 1);
    if (language_length(address))
        memcpy(face->language, address + strlen(FALLBACK "-"), language_length(address));
}

static void visit_file(void *user, const char *name) {
    char address[WU_PATH_SIZE];
    if (wu_path_join(address, FOLDER, name, NULL) && wu_is_face_address(address)) list_face(user, address);
}

/* "-" comes before "." and that before the digits, which is the chain's order. */
static int by_address(const void *a, const void *b) {
    return strcmp(((const WuFace *)a)->address, ((const WuFace *)b)->address);
}

static bool open_face(WuFace *face, const char *const folders[2], WuProblem *problem) {
    for (int i = 0; i < 2; i++) {
        char path[WU_PATH_SIZE + sizeof face->address];
        if (!folders[i] || !folders[i][0]) continue;
        snprintf(path, sizeof path, "%s/%s", folders[i], face->address);
        if (!wu_file_exists(path)) continue;
        if (!wu_file_read(path, WU_MAX_FONT_BYTES, &face->own, problem)) return false;
        face->data = (const uint8_t *)face->own.data;
        face->size = face->own.size;
        return start_reading(face, path, problem);
    }
    size_t index = standard_index(face->address);
    BuiltIn standard = index < BUILT_IN_COUNT ? built_in[index] : (BuiltIn){0};
    face->size = (size_t)((uintptr_t)standard.licence - (uintptr_t)standard.font);
    if (!face->size) return true;
    face->data = (const uint8_t *)standard.font;
    face->licence = standard.licence;
    return start_reading(face, face->address, problem);
}

bool wu_faces_open(WuFaces *faces, const char *assets, const char *built, WuProblem *problem) {
    const char *const folders[] = {assets, built};
    Listing listing = {faces, false};
    faces->count = 0;
    for (size_t i = 0; i < BUILT_IN_COUNT; i++) list_face(&listing, standard_addresses[i]);
    for (size_t i = 0; i < WU_COUNT(folders); i++) {
        char path[WU_PATH_SIZE];
        if (!folders[i] || !folders[i][0] || !wu_path_join(path, folders[i], "/fonts", NULL)) continue;
        wu_folder_list(path, visit_file, &listing);
        if (listing.too_many) return wu_problem(problem, "%s: a game has %d fonts at most", path, WU_MAX_FONTS);
    }
    qsort(faces->items + WU_FONT_COUNT, (size_t)faces->count - WU_FONT_COUNT, sizeof(WuFace), by_address);
    for (size_t i = 0; i < faces->count; i++)
        if (!open_face(&faces->items[i], folders, problem)) return false;
    return true;
}

void wu_faces_close(WuFaces *faces) {
    while (faces->count) wu_bytes_free(&faces->items[--faces->count].own);
}

uint8_t wu_faces_for_language(const WuFaces *faces, const char *language) {
    uint8_t best = 0;
    size_t letters = strspn(language, LETTERS);
    for (uint8_t i = WU_FONT_COUNT; i < faces->count && faces->items[i].language[0]; i++) {
        const char *code = faces->items[i].language;
        if (strspn(code, LETTERS) != letters || strncasecmp(code, language, letters) != 0) continue;
        if (!best || !code[letters]) best = i;
        if (wu_same_name(code, language)) return i;
    }
    return best;
}

bool wu_is_blank_character(uint32_t code) {
    return code == ' ' || code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x202F ||
           code == 0x205F || code == 0x3000 || code == 0x3164;
}

/* Many Chinese and Japanese fonts have it too, and adding one mustn't change how a game looks in Korean. */
static bool is_hangul(uint32_t code) {
    return (code >= 0xAC00 && code <= 0xD7A3) || (code >= 0x3131 && code <= 0x318E);
}

/* Some fonts list characters that they have no shape for, as Nanum Square does most Korean syllables. */
static bool has(const WuFace *face, uint32_t code) {
    if (is_hangul(code) && face->language[0] && strncasecmp(face->language, "ko", 2) != 0) return false;
    int glyph = face->data ? stbtt_FindGlyphIndex(&face->font, (int)code) : 0;
    return glyph && (wu_is_blank_character(code) || !stbtt_IsGlyphEmpty(&face->font, glyph));
}

uint8_t wu_faces_choose(const WuFaces *faces, WuFont font, uint8_t first, uint32_t code) {
    if (!faces->items[font].data) font = WU_FONT_BODY;
    if (has(&faces->items[font], code)) return (uint8_t)font;
    if (first && has(&faces->items[first], code)) return first;
    for (uint8_t face = WU_FONT_COUNT; face < faces->count; face++)
        if (has(&faces->items[face], code)) return face;
    return has(&faces->items[WU_FONT_BODY], code) ? (uint8_t)WU_FONT_BODY : faces->count;
}
