/* Cuts the fonts down to what the game can show. That is more than the text in its files: there are also
 * players' names, the names of keys, and whatever else is put together as it runs. So a game that uses one
 * letter of an alphabet gets the whole alphabet, and one with a text field every character. */
#include "canvas/faces.h"
#include "state.h"
#include <hb-ot.h>
#include <hb-subset.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <windup/layout.h>

/* Cutting one this small gains little, and an untouched font raises no question about its licence. */
enum { KEPT_WHOLE_BYTES = 64 * 1024 };

static hb_script_t script_of(hb_codepoint_t code) {
    return hb_unicode_script(hb_unicode_funcs_get_default(), code);
}

/* Of Korean's 11,172 syllables, the 2,350 that its standard KS X 1001 holds to be in everyday use. */
static void add_everyday_hangul(hb_set_t *wanted) {
    iconv_t to_unicode = iconv_open("UTF-32LE", "EUC-KR");
    if ((intptr_t)to_unicode == -1) {
        hb_set_add_range(wanted, 0xAC00, 0xD7A3);
        return;
    }
    for (int cell = 0; cell < 2350; cell++) {
        char bytes[] = {(char)(0xB0 + cell / 94), (char)(0xA1 + cell % 94)}, *in = bytes;
        uint32_t code = 0;
        char *out = (char *)&code;
        iconv(to_unicode, &in, &(size_t){sizeof bytes}, &out, &(size_t){sizeof code});
        hb_set_add(wanted, code);
    }
    iconv_close(to_unicode);
    hb_set_add_range(wanted, 0x3131, 0x3163); /* The letters alone. */
}

static hb_set_t *wanted_characters(const Packer *packer) {
    hb_set_t *wanted = hb_set_copy(packer->characters), *scripts = hb_set_create();
    hb_set_add_range(wanted, ' ', 0xFF);
    hb_set_add_range(wanted, 0x2010, 0x2027); /* Dashes, quotes and dots. */
    hb_set_add(wanted, 0x20AC);               /* The euro. */
    hb_set_add(wanted, 0xFFFD);               /* What stands for a byte that is no UTF-8. */
    for (hb_codepoint_t code = HB_SET_VALUE_INVALID; hb_set_next(wanted, &code);)
        hb_set_add(scripts, script_of(code));
    hb_set_add(scripts, HB_SCRIPT_GREEK);
    hb_set_add(scripts, HB_SCRIPT_CYRILLIC);
    if (packer->takes_any_text) hb_set_add_range(wanted, ' ', 0x3FFFF);
    if (hb_set_has(scripts, HB_SCRIPT_HANGUL)) add_everyday_hangul(wanted);
    /* These are no alphabets. */
    const hb_script_t vast[] = {HB_SCRIPT_HANGUL, HB_SCRIPT_HAN, HB_SCRIPT_COMMON, HB_SCRIPT_UNKNOWN};
    for (size_t i = 0; i < WU_COUNT(vast); i++) hb_set_del(scripts, vast[i]);
    for (hb_codepoint_t code = 0; code <= 0xFFFF; code++)
        if (hb_set_has(scripts, script_of(code))) hb_set_add(wanted, code);
    hb_set_destroy(scripts);
    return wanted;
}

/* Whether the canvas would draw a character from this face, for body or title text in any language. */
static bool draws(const WuFaces *faces, uint8_t index, hb_codepoint_t code) {
    uint8_t first = faces->items[index].language[0] ? index : 0;
    return wu_faces_choose(faces, WU_FONT_BODY, first, code) == index ||
           wu_faces_choose(faces, WU_FONT_TITLE, first, code) == index;
}

/* The canvas neither hints nor shapes. For kerning, glyphs keep their numbers and its tables stay as they are,
 * so that text measures the same as before. The font's names go, since a licence may reserve them for the whole
 * font; its copyright and licence stay. */
static hb_subset_input_t *plain_subset(bool kerns) {
    static const char *const unused[] = {"GSUB", "GDEF", "vhea", "vmtx", "VORG"}, *const kerning[] = {"GPOS",
                                                                                                      "kern"};
    hb_subset_input_t *input = hb_subset_input_create_or_fail();
    need_memory(input);
    hb_subset_input_set_flags(input, HB_SUBSET_FLAGS_NO_HINTING | (kerns ? HB_SUBSET_FLAGS_RETAIN_GIDS : 0));
    hb_set_t *dropped = hb_subset_input_set(input, HB_SUBSET_SETS_DROP_TABLE_TAG);
    hb_set_t *untouched = hb_subset_input_set(input, HB_SUBSET_SETS_NO_SUBSET_TABLE_TAG);
    for (size_t i = 0; i < WU_COUNT(unused); i++) hb_set_add(dropped, hb_tag_from_string(unused[i], -1));
    for (size_t i = 0; i < WU_COUNT(kerning); i++) {
        hb_set_del(dropped, hb_tag_from_string(kerning[i], -1));
        hb_set_add(kerns ? untouched : dropped, hb_tag_from_string(kerning[i], -1));
    }
    hb_set_t *names = hb_subset_input_set(input, HB_SUBSET_SETS_NAME_ID);
    hb_set_clear(names);
    hb_set_add(names, HB_OT_NAME_ID_COPYRIGHT);
    hb_set_add(names, HB_OT_NAME_ID_LICENSE);
    hb_set_add(names, HB_OT_NAME_ID_LICENSE_URL);
    return input;
}

/* False if the game has no use for the face. */
static bool write_face(Packer *packer, const WuFaces *faces, uint8_t index, hb_face_t *font,
                       const hb_set_t *wanted) {
    const WuFace *face = &faces->items[index];
    hb_subset_input_t *input = plain_subset(packer->kerns);
    hb_set_t *kept = hb_subset_input_unicode_set(input);
    for (hb_codepoint_t code = HB_SET_VALUE_INVALID; hb_set_next(wanted, &code);)
        if (draws(faces, index, code)) hb_set_add(kept, code);
    bool whole = packer->whole_fonts || face->size <= KEPT_WHOLE_BYTES, used = whole || !hb_set_is_empty(kept);
    hb_face_t *subset = used && !whole ? hb_subset_or_fail(font, input) : NULL;
    hb_blob_t *file = hb_face_reference_blob(subset ? subset : font);
    unsigned size = 0;
    const char *data = hb_blob_get_data(file, &size);
    if (used) write_output(packer, KIND_FONT, face->address, "", data, size);
    hb_blob_destroy(file);
    hb_face_destroy(subset);
    hb_subset_input_destroy(input);
    return used;
}

static void write_licence_file(Packer *packer, FILE *out, const WuFace *face) {
    char name[sizeof face->address + sizeof LICENCE_ENDING];
    snprintf(name, sizeof name, "%s" LICENCE_ENDING, face->address);
    const File *file = file_named(packer, name);
    WuBytes text = {0};
    WuProblem problem;
    if (file && wu_file_read_text(file->path, WU_MEGABYTE, &text, &problem)) fprintf(out, "%s\n", text.data);
    else if (file) fault(packer, "%s", problem.text);
    wu_bytes_free(&text);
}

static void write_licence(Packer *packer, FILE *out, const WuFace *face, hb_face_t *font,
                          const char **last_licence) {
    static const hb_ot_name_id_t names[] = {HB_OT_NAME_ID_FULL_NAME, HB_OT_NAME_ID_COPYRIGHT,
                                            HB_OT_NAME_ID_LICENSE, HB_OT_NAME_ID_LICENSE_URL};
    fprintf(out, "==== %s is made from this font:\n\n", face->address);
    for (size_t i = 0; i < (face->licence[0] ? 1 : WU_COUNT(names)); i++) {
        char text[16384];
        if (hb_ot_name_get_utf8(font, names[i], HB_LANGUAGE_INVALID, &(unsigned){sizeof text}, text))
            fprintf(out, "%s\n\n", text);
    }
    if (!face->licence[0]) {
        write_licence_file(packer, out, face);
        return;
    }
    fprintf(out, "%s\n",
            strcmp(face->licence, *last_licence) == 0 ? "Its licence is the one above.\n" : face->licence);
    *last_licence = face->licence;
}

static void warn_of_missing(const Packer *packer, const WuFaces *faces) {
    unsigned count = 0;
    for (hb_codepoint_t code = HB_SET_VALUE_INVALID; hb_set_next(packer->characters, &code);) {
        if (wu_faces_choose(faces, WU_FONT_TITLE, 0, code) < faces->count) continue;
        if (!count) fputs("warning: no font has these characters of the game's:", packer->order->faults);
        if (++count <= 8) fprintf(packer->order->faults, " U+%04X", code);
    }
    if (count) fprintf(packer->order->faults, " (%u in all). Add a fonts/fallback3.ttf that has them\n", count);
}

static void write_faces(Packer *packer, const WuFaces *faces) {
    hb_set_t *wanted = wanted_characters(packer);
    WuBytes licences = {0};
    FILE *out = open_memstream(&licences.data, &licences.size);
    need_memory(out);
    const char *last_licence = "";
    for (uint8_t i = 0; i < faces->count; i++) {
        const WuFace *face = &faces->items[i];
        if (!face->data) continue;
        hb_blob_t *file =
            hb_blob_create((const char *)face->data, (unsigned)face->size, HB_MEMORY_MODE_READONLY, NULL, NULL);
        hb_face_t *font = hb_face_create(file, 0);
        if (write_face(packer, faces, i, font, wanted)) write_licence(packer, out, face, font, &last_licence);
        hb_face_destroy(font);
        hb_blob_destroy(file);
    }
    need_memory(fclose(out) == 0);
    WuProblem problem;
    if (!packer->order->licences)
        write_output(packer, KIND_FONT, "fonts/LICENCES.txt", "", licences.data, licences.size);
    else if (!wu_file_write(packer->order->licences, licences.data, licences.size, &problem))
        fault(packer, "%s", problem.text);
    wu_bytes_free(&licences);
    hb_set_destroy(wanted);
}

void pack_fonts(Packer *packer) {
    WuFaces faces;
    WuProblem problem;
    if (!wu_faces_open(&faces, packer->order->assets, packer->order->built, &problem))
        fault(packer, "%s", problem.text);
    else if (!faces.items[WU_FONT_BODY].data)
        fault(packer, "%s/%s is missing, and this windup-pack was built with no font", packer->order->assets,
              faces.items[WU_FONT_BODY].address);
    if (!packer->fault_count) {
        warn_of_missing(packer, &faces);
        write_faces(packer, &faces);
    }
    wu_faces_close(&faces);
}
