/* Text that is measured, marked up and typed out. With no fonts a letter is 0.55 of the text's size wide. */
#include "stage.h"

#include <stdio.h>

static void open_with_strings(void) {
    open_stage();
    give_strings("words", "key,en,ko\nline,\"Well, hello. Come in!\",들어와\ncoin,[icon=icons/coin],\n");
    wu_use_strings(root, "words");
}

TestSuite(labels, .init = open_with_strings, .fini = close_stage);

static void speak(const char *language) { wu_set_setting_text(root, WU_SETTING_LANGUAGE, language); }

static WuTypeset set;

/* What has been typed out of it, with a bar between lines and @ for an icon. */
static const char *lines_of(const char *name) {
    static char lines[2 * WU_TEXT_SIZE];
    const WuUiItem *item = drawn(WU_UI_TEXT, name);
    cr_assert_not_null(item);
    wu_typeset(NULL, "", item, &set);
    char *end = lines;
    for (uint32_t i = 0, code; i < set.count; i++) {
        const char *bytes = item->text + set.glyphs[i].offset;
        if (i && set.glyphs[i].at.y > set.glyphs[i - 1].at.y) *end++ = '|';
        if (set.glyphs[i].code == WU_ICON_CODE) *end++ = '@';
        else if (*bytes != '\n') end += sprintf(end, "%.*s", (int)wu_utf8_decode(bytes, &code), bytes);
    }
    *end = 0;
    return lines;
}
#define expect_lines(name, expected) \
    cr_assert_str_eq(lines_of(name), expected, "it shows \"%s\"", lines_of(name))

#define CORNER "'anchor': 'top-left', 'align': 'left', 'text_size': 20"

Test(labels, hard_69_a_label_sized_fit_is_as_high_as_its_text) {
    open_sheet("{'name': 'a', 'text': 'four', 'size': 'fit', 'padding': 5, " CORNER "},"
               "{'name': 'b', 'text': 'one two three', 'size': [80, 'fit'], 'wrap': true, " CORNER "}");
    expect_rect("a", 0, 0, 54, 34);
    expect_rect("b", 0, 0, 80, 48);
    expect_lines("b", "one two |three");
    cr_assert_eq(set.size, 20);
    wu_set_text(form, "a", "");
    expect_rect("a", 0, 0, 10, 10);
}

Test(labels, rows_and_lists_grow_with_their_text_the_language_and_a_saved_table) {
    open_sheet("{'type': 'list', 'name': 'log', 'count': 2, 'size': 'fit', 'anchor': 'top-left', 'widgets': ["
               "{'size': 'fit', 'stack': 'row', 'gap': 10, 'widgets': [{'size': 10},"
               "{'name': 'text', 'text': 'ab', 'size': 'fit', 'text_size': 20}]}]}");
    expect_rect("log", 0, 0, 42, 48);
    wu_set_text(form, "log/1/text", "line");
    expect_rect("log", 0, 0, 20 + 21 * 11, 48);
    speak("ko");
    expect_rect("log", 0, 0, 80, 48);
    give_strings("words", "key,ko\nline,\"가\n나\n다\"\n");
    expect_rect("log", 0, 0, 42, 96);
}

Test(labels, a_text_that_was_measured_neither_shrinks_nor_breaks_again_at_any_width_or_zoom) {
    static const char *const texts[] = {"The quick  brown fox jumps over\nthe lazy dog ",
                                        "Unbreakableunbreakable a",
                                        "「カードを3枚引く」と、彼は言った。OK、ちょっと待って……！"};
    for (int i = 0; i < 60; i++) {
        char json[200];
        snprintf(
            json, sizeof json,
            "{'name': 'a', 'text': '', 'size': [%g, 'fit'], 'wrap': true, 'text_size': 17.3, 'align': '%s'}",
            70 + i * 7.31, i % 2 ? "left" : "center");
        open_sheet(json);
        wu_set_text(form, "a", texts[i % 3]);
        wu_set_zoom(form, "a", 0.37f + (float)i / 7);
        lines_of("a");
        const WuUiItem *item = drawn(WU_UI_TEXT, "a");
        cr_assert_float_eq(set.size, 17.3f * item->look.zoom, 0.001, "%s", json);
        cr_assert_float_eq(set.extent.y, item->rect.height, 0.01, "%s", json);
        wu_close(root, last_form);
    }
}

Test(labels, hard_71_no_line_starts_with_a_closing_mark_or_ends_with_an_opening_one) {
    static const char *const texts[] = {"「カードを引く」と、彼は言った。ちょっと、待って！",
                                        "你好，世界。（这是测试）、好吗？",
                                        "Supercalifragilistic、word 、です。"};
    for (int width = 5; width < 260; width += 5) {
        for (size_t i = 0; i < 2 * WU_COUNT(texts); i++) {
            WuUiItem item = {WU_UI_TEXT,
                             {0, 0, (float)width, 5000},
                             {.text_size = 20, .wrap = true, .align = i % 2},
                             .text = texts[i / 2]};
            wu_typeset(NULL, "ja", &item, &set);
            for (uint32_t k = 1; k < set.count; k++) {
                if (set.glyphs[k].at.y == set.glyphs[k - 1].at.y) continue;
                for (const uint32_t *mark = U"、。，！？」）ーょっ"; *mark; mark++)
                    cr_assert_neq(set.glyphs[k].code, *mark, "%s at %d", item.text, width);
                if (width >= 60) cr_assert(set.glyphs[k - 1].code != U'「' && set.glyphs[k - 1].code != U'（');
            }
        }
    }
}

Test(labels, japanese_breaks_between_characters_and_korean_at_spaces) {
    open_sheet("{'name': 'a', 'text': 'これはHPが12点、です', 'size': [80, 'fit'], 'wrap': true, " CORNER "},"
               "{'name': 'b', 'text': '새벽 까지는 버텨', 'size': [80, 'fit'], 'wrap': true, " CORNER "}");
    expect_lines("a", "これは|HPが|12点、|です");
    expect_lines("b", "새벽 |까지는 |버텨");
}

static void open_marked(const char *keys) {
    char json[300];
    snprintf(json, sizeof json,
             "{'colors': {'gold': '#ff0'}, 'widgets': [{'name': 'a', 'text': '', 'size': 'fit', " CORNER
             "%s}]}",
             keys);
    give_layout("sheet", json);
    last_form = wu_open(root, Sheet, {0});
    play(1);
}

/* A letter for each glyph: its colour's strongest sign. */
static const char *colors_of(const char *name) {
    static char colors[WU_TEXT_SIZE];
    lines_of(name);
    for (uint32_t i = 0; i < set.count; i++) {
        const WuTextMark *mark = set.glyphs[i].mark;
        colors[i] = (char)(!mark ? '.' : mark->type == WU_MARK_ICON ? '@' : mark->color.g > 0.5f ? 'g' : 'r');
    }
    colors[set.count] = 0;
    return colors;
}

Test(labels, tags_colour_a_text_and_put_icons_in_it) {
    open_marked(", 'markup': true");
    wu_set_text(form, "a", "a[color=gold]b[color=#f00]{n}[/color]d[/color]{what}[[e] [E]", wu_number("n", 12),
                wu_phrase("what", "coin"));
    expect_lines("a", "ab12d@[e] [E]");
    cr_assert_str_eq(colors_of("a"), ".grrg@.......");
    cr_assert_str_eq(set.glyphs[5].mark->image, "icons/coin");
    expect_text("a", "ab12d[e] [E]");
    expect_rect("a", 0, 0, 12 * 11 + 24, 24);
    wu_set_text(form, "a", "coin");
    expect_lines("a", "@");
    cr_assert_eq(logged_lines, 0, "%s", logged);
}

Test(labels, a_players_text_is_never_read_as_markup) {
    open_marked(", 'markup': true");
    const char *name = "[icon=x][/color][[{n}#";
    wu_set_plain_text(form, "a", name);
    expect_lines("a", name);
    wu_set_text(form, "a", "[color=gold]{who}.[/color]", wu_word("who", "[/color]"));
    cr_assert_str_eq(colors_of("a"), "ggggggggg");
    wu_set_text(form, "a", "[{who}] [icon={who}] {who}icon=x]", wu_word("who", "color=gold"));
    expect_lines("a", "[color=gold] [icon=color=gold] color=goldicon=x]");
    wu_set_text(form, "a", "{n, plural, other {{who}}}", wu_word("who", "#}"), wu_number("n", 2));
    expect_lines("a", "#}");
}

Test(labels, without_markup_a_text_is_shown_as_written) {
    open_marked("");
    const char *text = "[color=gold]a[/color] [icon=b] [[ <b> # {n, plural, one {x} other {y}}";
    wu_set_text(form, "a", text);
    expect_lines("a", text);
    cr_assert_eq(drawn(WU_UI_TEXT, "a")->mark_count, 0);
}

Test(labels, a_wrong_tag_is_named_once_and_too_many_are_dropped) {
    open_marked(", 'markup': true");
    wu_set_text(form, "a", "[color=glod]a[/color][/color]");
    expect_logged("[color=glod], in the widget \"a\" of the layout \"sheet\"");
    expect_lines("a", "a[/color]");
    expect_lines("a", "a[/color]");
    cr_assert_eq(logged_lines, 1);
    char many[WU_TEXT_SIZE] = "";
    for (size_t i = 0; i < 100; i++) memcpy(many + 8 * i, "[icon=a]", 9);
    wu_set_text(form, "a", many);
    cr_assert_eq(strlen(lines_of("a")), WU_MAX_TEXT_MARKS - 1);
}

Test(labels, a_wrong_colour_in_a_layout_is_named_though_nothing_is_drawn) {
    open_sheet("{'name': 'a', 'text': '[color=glod]a', 'markup': true}");
    expect_logged("[color=glod], in the widget \"a\"");
}

Test(labels, a_word_that_is_too_long_breaks_at_its_dashes) {
    open_sheet(
        "{'name': 'a', 'text': 'shop-keeper—really—and/or a to-do', 'size': [120, 'fit'], 'wrap': true, " CORNER
        "}");
    expect_lines("a", "shop-|keeper—|really—|and/or a |to-do");
}

Test(labels, letters_that_are_written_in_parts_are_set_as_one) {
    WuUiItem item = {WU_UI_TEXT,
                     {0, 0, 500, 50},
                     {.text_size = 20},
                     .text =
                         "e\u0301\u1112\u1161\u11AB\u1100\u1175e\u0323\u0302\u304B\u3099\u0438\u0306q\u0301"};
    wu_typeset(NULL, "", &item, &set);
    cr_assert_eq(set.count, 8);
    for (int i = 0; i < 8; i++) cr_assert_eq(set.glyphs[i].code, U"é한기ệがйq\u0301"[i], "at %d", i);
}

static int ticks_to_type(void) {
    int ticks = 0;
    for (; wu_typewriter_running(form, "a"); ticks++) play(1);
    return ticks;
}

Test(labels, a_text_types_itself_out_in_the_room_that_it_will_need) {
    open_marked(", 'typewriter': 30");
    wu_set_text(form, "a", "abcdef");
    expect_lines("a", "");
    expect_rect("a", 0, 0, 66, 24);
    for (int i = 0; i < 6; i++) {
        wu_set_text(form, "a", "abcdef");
        play(1);
    }
    expect_lines("a", "abc");
    expect_text("a", "abcdef");
    cr_assert_eq(ticks_to_type(), 6);
    expect_lines("a", "abcdef");
    cr_assert_not(wu_typewriter_finish(form, "a"));

    wu_typewriter_restart(form, "a");
    expect_lines("a", "");
    cr_assert(wu_typewriter_finish(form, "a"));
    expect_lines("a", "abcdef");
    wu_set_visible(form, "a", false);
    play(2);
    wu_set_visible(form, "a", true);
    cr_assert_eq(ticks_to_type(), 12);
    wu_set_text(form, "a", "{n}", wu_number("n", 12));
    cr_assert_eq(ticks_to_type(), 4);
    wu_set_text(form, "a", "{n}", wu_number("n", 123));
    cr_assert_eq(ticks_to_type(), 6);
}

Test(labels, a_text_rests_at_its_marks_and_takes_as_long_in_every_language) {
    open_marked(", 'typewriter': 60");
    wu_set_text(form, "a", "line");
    int english = ticks_to_type();
    cr_assert_gt(english, 21 + 6);
    speak("ko");
    wu_typewriter_restart(form, "a");
    play(english / 2);
    expect_lines("a", "들");
    cr_assert_eq(english / 2 + ticks_to_type(), english);
    expect_lines("a", "들어와");
}
