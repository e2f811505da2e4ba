/* Cuts the fonts down to what the game can show. That is more than the text in its files: there are also
 * players' names, the names of keys, and whatever else is put together as it runs. So a game that uses one
 * letter of an alphabet gets the whole alphabet. */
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
    if (hb_set_has(scripts, HB_SCRIPT_HANGUL)) add_everyday_hangul(wanted);
    /* These are no alphabets. */
    const hb_script_t vast[] = {HB_SCRIPT_HANGUL, HB_SCRIPT_HAN, HB_SCRIPT_COMMON, HB_SCRIPT_UNKNOWN};
    for (size_t i = 0; i < WU_COUNT(vast); i++) hb_set_del(scripts, vast[i]);
    for (hb_codepoint_t code = 0; code <= 0xFFFF; code++)
        if (hb_set_has(scripts, script_of(code))) hb_set_add(wanted, code);
    hb_set_destroy(scripts);
    return wanted;
}

/* Whether the canvas would draw a character from this face, for body or title text. */
static bool draws(const WuFace *faces, size_t index, hb_codepoint_t code) {
    if (!wu_face_has(&faces[index], code)) return false;
    for (size_t earlier = WU_FONT_COUNT; earlier < index; earlier++)
        if (wu_face_has(&faces[earlier], code)) return false;
    return index < WU_FONT_COUNT || !wu_face_has(&faces[WU_FONT_BODY], code) ||
           (faces[WU_FONT_TITLE].data && !wu_face_has(&faces[WU_FONT_TITLE], code));
}

/* The canvas neither hints nor shapes. The font's names go too, since a licence may reserve them for the whole
 * font; its copyright and licence stay. */
static hb_subset_input_t *plain_subset(void) {
    static const char *const unused[] = {"GSUB", "GPOS", "GDEF", "kern", "vhea", "vmtx", "VORG"};
    hb_subset_input_t *input = hb_subset_input_create_or_fail();
    need_memory(input);
    hb_subset_input_set_flags(input, HB_SUBSET_FLAGS_NO_HINTING | HB_SUBSET_FLAGS_NOTDEF_OUTLINE);
    for (size_t i = 0; i < WU_COUNT(unused); i++)
        hb_set_add(hb_subset_input_set(input, HB_SUBSET_SETS_DROP_TABLE_TAG),
                   hb_tag_from_string(unused[i], -1));
    hb_set_t *names = hb_subset_input_set(input, HB_SUBSET_SETS_NAME_ID);
    hb_set_clear(names);
    hb_set_add(names, HB_OT_NAME_ID_COPYRIGHT);
    hb_set_add(names, HB_OT_NAME_ID_LICENSE);
    hb_set_add(names, HB_OT_NAME_ID_LICENSE_URL);
    return input;
}

/* False if the game has no use for the face. */
static bool write_face(Packer *packer, const WuFace *faces, size_t index, hb_face_t *font,
                       const hb_set_t *wanted) {
    const WuFace *face = &faces[index];
    hb_subset_input_t *input = plain_subset();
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

static void write_licence(FILE *out, const WuFace *face, hb_face_t *font, const char **last_licence) {
    static const hb_ot_name_id_t names[] = {HB_OT_NAME_ID_FULL_NAME, HB_OT_NAME_ID_COPYRIGHT,
                                            HB_OT_NAME_ID_LICENSE, HB_OT_NAME_ID_LICENSE_URL};
    fprintf(out, "==== %s is made from this font:\n\n", face->address);
    for (size_t i = 0; i < (face->licence[0] ? 1 : WU_COUNT(names)); i++) {
        char text[16384];
        if (hb_ot_name_get_utf8(font, names[i], HB_LANGUAGE_INVALID, &(unsigned){sizeof text}, text))
            fprintf(out, "%s\n\n", text);
    }
    if (!face->licence[0]) return;
    fprintf(out, "%s\n",
            strcmp(face->licence, *last_licence) == 0 ? "Its licence is the one above.\n" : face->licence);
    *last_licence = face->licence;
}

static void warn_of_missing(const Packer *packer, const WuFace *faces) {
    unsigned count = 0;
    for (hb_codepoint_t code = HB_SET_VALUE_INVALID; hb_set_next(packer->characters, &code);) {
        bool found = false;
        for (size_t i = 0; i < WU_FACE_COUNT; i++) found |= wu_face_has(&faces[i], code);
        if (found) continue;
        if (!count) fputs("warning: no font has these characters of the game's:", packer->order->faults);
        if (++count <= 8) fprintf(packer->order->faults, " U+%04X", code);
    }
    if (count) fprintf(packer->order->faults, " (%u in all). Add a fonts/fallback.ttf that has them\n", count);
}

static void write_faces(Packer *packer, const WuFace *faces) {
    hb_set_t *wanted = wanted_characters(packer);
    WuBytes licences = {0};
    FILE *out = open_memstream(&licences.data, &licences.size);
    need_memory(out);
    const char *last_licence = "";
    for (size_t i = 0; i < WU_FACE_COUNT; i++) {
        if (!faces[i].data) continue;
        hb_blob_t *file = hb_blob_create((const char *)faces[i].data, (unsigned)faces[i].size,
                                         HB_MEMORY_MODE_READONLY, NULL, NULL);
        hb_face_t *font = hb_face_create(file, 0);
        if (write_face(packer, faces, i, font, wanted)) write_licence(out, &faces[i], font, &last_licence);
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
    WuFace faces[WU_FACE_COUNT];
    WuProblem problem;
    for (size_t i = 0; i < WU_FACE_COUNT; i++)
        if (!wu_face_open(&faces[i], i, packer->order->assets, &problem)) fault(packer, "%s", problem.text);
    if (!packer->fault_count && !faces[WU_FONT_BODY].data)
        fault(packer, "%s/%s is missing, and this windup-pack was built with no font", packer->order->assets,
              faces[WU_FONT_BODY].address);
    if (!packer->fault_count) {
        warn_of_missing(packer, faces);
        write_faces(packer, faces);
    }
    for (size_t i = 0; i < WU_FACE_COUNT; i++) wu_face_close(&faces[i]);
}
