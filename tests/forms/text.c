/* Languages and placeholders. */
#include "stage.h"

static void open_with_strings(void) {
    open_stage();
    give_strings("words", "key,en,ko,pt-BR\n"
                          "score,Score: {score},점수: {score},Pontos: {score}\n"
                          "quit,Quit,,Sair\n"
                          "number.thousands,\",\",\",\",.\n"
                          "number.point,.,.,\",\"\n"
                          "odd,100%s %n %d {missing} {score,{score}%n{},{{score}}\n");
    wu_use_strings(root, "words");
}

TestSuite(text, .init = open_with_strings, .fini = close_stage);

static char written[2 * WU_TEXT_SIZE];
#define expect_written(expected, ...) \
    do { \
        wu_format(root, written, sizeof written, __VA_ARGS__); \
        cr_assert_str_eq(written, expected, "wrote \"%s\"", written); \
    } while (0)

static void speak(const char *language) { wu_set_setting_text(root, WU_SETTING_LANGUAGE, language); }

Test(text, numbers_and_clocks_are_written_for_people) {
    expect_written("0 999 1,000 -1,234,567.5", "{a} {b} {c} {d}", wu_number("a", -0.001), wu_number("b", 999),
                   wu_number("c", 999.999), wu_number("d", -1234567.5));
    expect_written("0.75 1.05 1.3", "{a} {b} {c}", wu_number("a", 0.75), wu_number("b", 1.05),
                   wu_number("c", 1.3f));
    expect_written("? 1e+300", "{a} {b}", wu_number("a", NAN), wu_number("b", 1e300));
    expect_written("9:05 0:00 61:00", "{a} {b} {c}", wu_clock("a", 545.9), wu_clock("b", -3),
                   wu_clock("c", 3660));
    speak("pt-BR");
    expect_written("Pontos: 12.500,25", "score", wu_number("score", 12500.25));
}

Test(text, the_language_is_matched_loosely_and_falls_back) {
    const char *cases[][2] = {{"ko", "ko"}, {"KO_kr.UTF-8", "ko"}, {"pt", "pt-BR"}, {"kok", "en"}, {"", "en"}};
    for (size_t i = 0; i < WU_COUNT(cases); i++) {
        speak(cases[i][0]);
        cr_assert_str_eq(wu_language(root), cases[i][1], "for %s", cases[i][0]);
    }
    speak("ko");
    expect_written("Quit", "quit");
    expect_written("no such key", "no such key");
    cr_assert_null(wu_find_text(root, "no such key"));
    cr_assert_str_eq(wu_language_at(root, 2), "pt-BR");
    cr_assert_null(wu_language_at(root, 3));
}

Test(text, hard_33_format_codes_and_missing_placeholders_are_shown_as_text) {
    open_sheet("{'name': 'label', 'text': ''}");
    wu_set_text(form, "label", "odd", wu_number("score", 7));
    cr_assert_str_eq(drawn_texts(), "100%s %n %d {missing} {score");
    speak("ko");
    cr_assert_str_eq(drawn_texts(), "7%n{}");
    speak("pt");
    cr_assert_str_eq(drawn_texts(), "{7}");
    expect_no_errors();
}

Test(text, what_an_argument_holds_is_never_read_again) {
    expect_written("{b}%s quit Quit", "{a} {b} {c}", wu_word("a", "{b}%s"), wu_word("b", "quit"),
                   wu_phrase("c", "quit"));
    open_sheet("{'name': 'label', 'text': 'quit'}");
    wu_set_plain_text(form, "label", "quit");
    expect_text("label", "quit");
}

Test(text, a_widget_follows_the_language_and_a_saved_table) {
    open_sheet("{'name': 'label', 'text': ''}");
    char key[] = "score";
    wu_set_text(form, "label", key, wu_number(key, 1500));
    key[0] = 'X';
    speak("ko");
    expect_text("label", "점수: 1,500");
    give_strings("words", "key,en\nscore,{score} points\n");
    expect_text("label", "1,500 points");
}

Test(text, a_newer_table_comes_first_while_its_scope_lasts) {
    give_strings("mod", "key,en\nquit,Leave\n");
    WuScope scope = wu_scope_open(root);
    wu_use_strings(wu_in(root, scope), "mod");
    expect_written("Leave", "quit");
    expect_written("Score: {score}", "score");
    wu_scope_end(root, scope);
    expect_written("Quit", "quit");
}

Test(text, a_long_text_is_cut_between_characters) {
    cr_assert_eq(wu_format(root, written, 6, "점수{a}", wu_number("a", 1)), 3);
    cr_assert_str_eq(written, "점");
    char many[3 * WU_TEXT_SIZE + 1] = "";
    for (size_t i = 0; i < WU_TEXT_SIZE; i++) memcpy(many + 3 * i, "가", 4);
    open_sheet("{'name': 'label', 'text': ''}");
    wu_set_text(form, "label", "x{a}", wu_word("a", many));
    cr_assert_eq(strlen(text_of("label")), 1 + (WU_TEXT_SIZE - 2) / 3 * 3);
}

Test(text, a_plural_takes_the_form_of_the_language_that_its_text_is_in) {
    give_strings("cards", "key,en,ru,fr,ko\n"
                          "draw,\"{n, plural, =7 {seven} one {# card} other {# cards}} for {who}\","
                          "\"{n,plural,one{карта}few{карты}many{карт}other{?}}\","
                          "\"{n, plural, one {carte} other {cartes}}\",\n");
    wu_use_strings(root, "cards");
    const struct {
        const char *language;
        double n;
        const char *text;
    } cases[] = {{"en", 1, "1 card for A"},    {"en", 0, "0 cards for A"},   {"en", 1.5, "1.5 cards for A"},
                 {"en", 7, "seven for A"},     {"en", -7, "-7 cards for A"}, {"en", 0.999, "1 card for A"},
                 {"en", NAN, "? cards for A"}, {"ko", 1, "1 card for A"},    {"ru", 21, "карта"},
                 {"ru", 11, "карт"},           {"ru", 104, "карты"},         {"ru", 1.5, "?"},
                 {"fr", 0, "carte"},           {"fr", 1.5, "carte"},         {"fr", 1e6, "cartes"}};
    for (size_t i = 0; i < WU_COUNT(cases); i++) {
        speak(cases[i].language);
        expect_written(cases[i].text, "draw", wu_number("n", cases[i].n), wu_word("who", "A"));
    }
    expect_written("1 in 2,000 boxes #",
                   "{a, plural, one {# in {b, plural, one {a box} other {# boxes}}} other {}} #",
                   wu_number("a", 1), wu_number("b", 2000));
    expect_written("a", "{n,\u00A0plural,\u3000one\u00A0{a}\nother {b} }", wu_number("n", 1));
    cr_assert_eq(logged_lines, 0, "%s", logged);
}

Test(text, a_plural_that_is_written_wrongly_is_shown_and_named) {
    static const char *const texts[] = {"{n, plural, one {a}}",
                                        "{n, plural, one {a} other {b}",
                                        "{n, plural, uno {a} other {b}}",
                                        "{n, plural one {a} other {b}}",
                                        "{n, plural, one a other {b}}",
                                        "{n, plural, {a} other {b}}",
                                        "{n, plural,"};
    for (size_t i = 0; i < WU_COUNT(texts); i++) {
        expect_written(texts[i], texts[i], wu_number("n", 1));
        cr_assert_eq(logged_lines, (int)i + 1, "%s", texts[i]);
    }
    expect_logged(
        "one {a}}\" needs an \"other\" branch. Write it as {n, plural, one {# card} other {# cards}}");
    expect_logged("other {b}\" lacks its closing brace");
    expect_logged("none of zero, one");
    expect_logged("needs a comma");
    expect_logged("needs braces");
}

Test(text, hard_76_strings_headed_as_godot_and_unity_write_them_are_read) {
    static const char *const files[] = {
        "keys,ko,en,_hint\nGO,가자,Go,x\n",
        "Key,Id,Shared Comments,Korean(ko),English(en),English(en) Comments\nGO,8123,x,가자,Go,y\n",
        "Key;Chinese (Simplified)(zh-Hans);韓国語（ko）;English (en)\nGO;走;가자;Go\n",
        "key,id,ko,EN\nGO,Ayo,가자,Go\n"};
    for (size_t i = 0; i < WU_COUNT(files); i++) {
        give_strings("words", files[i]);
        speak("ko");
        expect_written("가자", "GO");
        speak("id");
        expect_written(i == 3 ? "Ayo" : "Go", "GO");
        cr_assert_str_eq(wu_language_at(root, 0), "en");
    }
    WuProblem problem;
    cr_assert_null(wu_strings_read(write_file("twice.csv", "key,en,English(en)\n"), &problem));
    expect_within(problem.text, "twice.csv:1:3: English(en): two columns are for the language en");
}
