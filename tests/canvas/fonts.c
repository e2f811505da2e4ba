/* The fonts' metrics, and where lines break beside libunibreak's reading of Unicode. */
#include "canvas/fonts.h"

#include "file.h"
#include "support/scratch.h"
#include <criterion/criterion.h>
#include <linebreak.h>
#include <stdio.h>

static WuFonts *fonts;
static WuTypeset set;

static void close_fonts(void) {
    wu_fonts_close(fonts);
    close_scratch();
}

TestSuite(fonts, .init = open_scratch, .fini = close_fonts);

static void open_fonts(void) {
    WuProblem problem;
    wu_fonts_close(fonts);
    fonts = wu_fonts_open(scratch, in_scratch("built"), &problem);
    cr_assert_not_null(fonts, "%s", problem.text);
}

static void add_japanese_font(const char *name) {
    size_t size;
    const char *font = contents_of(BIN_DIR "/assets/greeter-built/fonts/fallback-ja.ttf", &size);
    cr_assert(font && wu_file_write(in_scratch(name), font, size, NULL));
    open_fonts();
}

static float width_of(const char *text, const char *language, WuLook look) {
    look.text_size = 100;
    wu_typeset(wu_fonts_metrics(fonts), language,
               &(WuUiItem){WU_UI_TEXT, {0, 0, 1e5f, 200}, look, .text = text}, &set);
    return set.extent.x;
}

static int face_of(const char *text, const char *language) {
    width_of(text, language, (WuLook){0});
    return set.glyphs[0].missing ? -1 : set.glyphs[0].face;
}

Test(fonts, pairs_are_kerned_by_the_fonts_own_numbers_where_that_is_asked) {
    open_fonts();
    /* In thousandths, Dosis's GPOS has -91 for To, and Cherry Bomb's kern -30 for AV. */
    cr_assert_float_eq(width_of("To", "", (WuLook){.kerning = true}) - width_of("To", "", (WuLook){0}), -9.1,
                       0.01);
    WuLook title = {.font = WU_FONT_TITLE}, kerned = {.font = WU_FONT_TITLE, .kerning = true};
    cr_assert_float_eq(width_of("AV", "", kerned) - width_of("AV", "", title), -3, 0.01);
    cr_assert_float_eq(width_of("AV", "", title), width_of("A", "", title) + width_of("V", "", title), 0.01);
}

Test(fonts, a_character_comes_from_the_first_font_of_the_chain_that_has_a_shape_for_it) {
    open_fonts();
    cr_assert_eq(face_of("a", ""), 0);
    cr_assert_eq(face_of("한", ""), 2);
    cr_assert_eq(face_of("갂", ""), 3, "Nanum Square lists it, with no shape");
    cr_assert_eq(face_of("直", "ja"), 3);
    cr_assert_eq(face_of("込", "ja"), -1);
    cr_assert_eq(face_of("\u202F", ""), 0);
    add_japanese_font("fonts/fallback9.ttf");
    cr_assert(face_of("込", "ja") == 4 && face_of("直", "ja") == 3);
    add_japanese_font("built/fonts/fallback-zh-Hant.ttf");
    add_japanese_font("fonts/fallback-zh.ttf");
    add_japanese_font("fonts/fallback-ja.ttf");
    cr_assert(face_of("直", "ja") == 2 && face_of("直", "en") == 2 && face_of("直", "zh_hant") == 3);
    cr_assert(face_of("直", "zh-CN") == 4 && face_of("한", "ja") == 5 && face_of("a", "ja") == 0);
}

Test(fonts, a_line_breaks_only_where_libunibreak_allows_and_between_all_plain_characters) {
    static const char *const pieces[] = {"日", "本", "语", "あ", "カ", "ー", "っ", "ァ", "々", "、", "。", "，",
                                         "！", "？", "・", "：", "「", "」", "（", "）", "《", "》", "…",  "％",
                                         "￥", "a",  "é",  "7",  "한", "(",  ")",  ".",  "-",  "%",  "\""};
    init_linebreak();
    int compared = 0;
    for (size_t i = 0; i < WU_COUNT(pieces) * WU_COUNT(pieces); i++) {
        const char *first = pieces[i / WU_COUNT(pieces)], *second = pieces[i % WU_COUNT(pieces)];
        char text[32], oracle[32];
        size_t length = (size_t)snprintf(text, sizeof text, "山 山山%s%s", first, second);
        set_linebreaks_utf8((const utf8_t *)text, length, "ja", oracle);
        WuUiItem item = {WU_UI_TEXT,
                         {0, 0, 1e5f, 1000},
                         {.text_size = 10, .wrap = true, .align = WU_ALIGN_LEFT},
                         .text = text};
        wu_typeset(NULL, "ja", &item, &set);
        item.rect.width = set.extent.x - 1;
        wu_typeset(NULL, "ja", &item, &set);
        bool breaks = set.glyphs[5].at.y > set.glyphs[4].at.y;
        bool allowed = oracle[length - strlen(second) - 1] == LINEBREAK_ALLOWBREAK;
        /* It keeps a price or a percentage with the marks round it, even where there is no number. */
        if (strcmp(first, "％") == 0 || strcmp(second, "￥") == 0) continue;
        /* Unicode has since allowed a break between a letter and a wide bracket. */
        if (strstr("aé", first) && strstr("「（《", second)) continue;
        cr_expect(allowed || !breaks, "%s", text);
        /* It allows a small kana or a long vowel's mark to begin a line, which the strict rules don't. */
        if (strstr("ーっァ", second)) cr_assert_not(breaks, "%s", text);
        else if (i / WU_COUNT(pieces) < 16 && i % WU_COUNT(pieces) < 22)
            cr_assert_eq(breaks, allowed, "%s", text);
        compared += breaks;
    }
    cr_assert_gt(compared, 200);
}
