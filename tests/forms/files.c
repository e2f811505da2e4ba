/* The readers of layouts and strings. */
#include "stage.h"

#include <stdio.h>

TestSuite(form_files, .init = open_stage, .fini = close_stage);

static void expect_refusal(const char *name, const char *text, const char *message) {
    WuProblem problem = {""};
    const char *path = write_file(name, text);
    cr_assert(strstr(name, ".csv") ? !wu_strings_read(path, &problem) : !wu_layout_read(path, &problem),
              "%s was read", text);
    cr_assert_not_null(strstr(problem.text, message), "\"%s\" isn't in \"%s\"", message, problem.text);
}

Test(form_files, a_bad_layout_names_its_line_path_and_cause) {
    static const char *const cases[][2] = {
        {"{'widgets': [\n{'type': 'buton'}]}",
         "a.json:2:10: widgets[0].type: \"buton\" is unknown; did you mean \"button\"?"},
        {"{'widgets': [{},\n\n{'colour': 1}]}", "a.json:3:"},
        {"{'widgets': [{'size': [1, 'big']}]}", "widgets[0].size[1]: \"big\" is unknown"},
        {"{'widgets': [{'size': [1, 2, 3]}]}", "widgets[0].size:"},
        {"{'widgets': [{'size': -4}]}", "-4 must be from"},
        {"{'widgets': [{'fill': '#12'}]}", "widgets[0].fill:"},
        {"{'widgets': [{'fill': ['#123']}]}", "a gradient is two colours"},
        {"{'colors': {'night': '#000'}, 'widgets': [{'ink': 'nigth'}]}", "did you mean \"night\"?"},
        {"{'widgets': [{'style': 'nowhere'}]}", "\"nowhere\" isn't among the styles"},
        {"{'styles': {'a': {'style': 'b'}, 'b': {'style': 'a a a'}}, 'widgets': []}", "is there a circle?"},
        {"{'styles': {'a': {'name': 'x'}}, 'widgets': []}", "styles.a.name: unknown key"},
        {"{'widgets': [{'focused': {'size': 4}}]}", "widgets[0].focused.size: unknown key"},
        {"{'widgets': [{'name': 'x'}, {'widgets': [{'name': 'x'}]}]}", "another widget here is named \"x\""},
        {"{'widgets': [{'name': 'a/b'}]}", "a name can't be empty or hold"},
        {"{'widgets': [{'type': 'list'}]}", "exactly one: the pattern"},
        {"{'widgets': [{'type': 'slider', 'range': [1, 1]}]}", "from a lower number to a higher"},
        {"{'widgets': [{'type': 'bar', 'value': 2}]}", "2 must be from 0 to 1"},
        {"{'widgets': [{'count': 2}]}", "only a list can have this"},
        {"{'widgets': [{'type': 'list', 'count': 400, 'widgets': [{'type': 'list', 'count': 400, 'widgets': "
         "[{}]}]}]}",
         "100000 widgets at most"},
        {"{'widgets': [{'type': 'tabs', 'options': ['a', 'b'], 'widgets': [{}]}]}", "and have 1 for 2"},
        {"{'widgets': [{'type': 'chooser', 'options': ['a', 'b'], 'value': 2}]}", "whole number from 0 to 1"},
        {"{'widgets': [{'options': ['a']}]}", "only a chooser or tabs can have this"},
        {"{'widgets': [{'drag': 'a card'}]}", "this takes one word"},
        {"{'widgets': [{'accepts': 'card, coin'}]}", "put only plain spaces between the kinds"},
        {"{'widgets': [{'accepts': 'card\\u00A0coin'}]}", "put only plain spaces"},
        {"{'widgets': [{'columns': 4}]}", "per_line, justify, fill, ink, font, text_size"},
        {"{'widgets': [{'columns': 4}]}", ", and more"},
        {"{'widgets': [{'scroll': 'fre'}]}", "did you mean \"free\"?"},
        {"{'widgets': [{'stay_at_end': true}]}", "only a list, or a widget with \"scroll\""},
        {"{'widgets': [{'fan': {'lfit': 3}}]}", "did you mean \"lift\"?"},
        {"{'widgets': [{'nine_slice': {'image': 'a'}}]}", "\"border\" is missing"},
        {"{'widgets': [{'nine_slice': {'image': 'a', 'border': [1, 2]}}]}", "widgets[0].nine_slice.border:"},
        {"{'widgets': [{'type': 'list', 'follow': [0, 1, 0], 'count': 2, 'widgets': [{}]}]}",
         "a list without \"follow\""},
        {"{'version': 2, 'sparkle': 1}", "from a newer Windup"},
        {"{'theme': 'lost', 'widgets': []}", "theme: there is no file"},
        {"{'widgets': [7]}", "widgets[0]: expected an object, found a number"},
        {"{}", "\"widgets\" is missing"},
        {"{'widgets': [", "a.json:1:"},
    };
    for (size_t i = 0; i < WU_COUNT(cases); i++) expect_refusal("a.json", cases[i][0], cases[i][1]);
}

static const char *nested(int depth) {
    static char json[2048];
    size_t used = 0;
    for (int i = 0; i <= depth; i++) used += snprintf(json + used, sizeof json - used, "{'widgets': [");
    for (int i = 0; i <= depth; i++) used += snprintf(json + used, sizeof json - used, "]}");
    return json;
}

Test(form_files, nesting_is_refused_just_past_its_limit) {
    give_layout("sheet", nested(WU_MAX_WIDGET_DEPTH));
    last_form = wu_open(root, Sheet, {0});
    play(1);
    cr_assert(wu_is_open(root, last_form), "%s", logged);
    expect_refusal("a.json", nested(WU_MAX_WIDGET_DEPTH + 1), "nest 32 deep at most");
}

Test(form_files, styles_layer_from_the_theme_up_to_the_widget) {
    write_file("look.json", "{'colors': {'main': '#00f'}, 'styles': {"
                            "'button': {'radius': 1, 'border': 1, 'drop': 1, 'focused': {'zoom': 2}},"
                            "'big': {'border': 2, 'drop': 2, 'fill': ['main', 'none']}}}");
    WuLayout *layout = wu_layout_read(
        write_file("a.json",
                   "\xEF\xBB\xBF{'theme': 'look',\r\n'colors': {'main': '#f00'}, '//': 'a comment',\r\n"
                   "'widgets': [{'type': 'button', 'style': 'big', 'drop': 3}]}"),
        NULL);
    cr_assert_not_null(layout);
    const WuStyle *style = &layout->widgets[0].style;
    cr_assert(style->normal.radius == 1 && style->normal.border == 2 && style->normal.drop == 3);
    cr_assert(style->normal.fill.top.r == 1 && style->normal.fill.bottom.a == 0);
    cr_assert(style->focused->zoom == 2 && style->focused->drop == 3);
    cr_assert_not_null(strstr(wu_layout_theme(layout), "/look.json"));
    wu_layout_free(layout);
}

Test(form_files, a_fault_in_the_theme_names_the_theme) {
    write_file("look.json", "{'styles': {\n'a': {'radius': 'round'}}}");
    expect_refusal("a.json", "{'theme': 'look', 'widgets': []}",
                   "look.json:2:17: styles.a.radius: expected a number");
}

Test(form_files, a_spreadsheets_strings_read_as_the_clean_file_does) {
    give_strings("words", "\xEF\xBB\xBFOur words;;;;\r\n\r\nKO;Note;Key;EN;\r\n;;# Menus;;\r\n"
                          "종료;a verb;quit;Quit;\r\n;;;;\r\n;;two;\"One;\r\ntwo\";\r\n");
    wu_use_strings(root, "words");
    cr_assert_str_eq(wu_language(root), "en");
    cr_assert_str_eq(wu_language_at(root, 1), "ko");
    cr_assert_null(wu_language_at(root, 2));
    wu_set_setting_text(root, WU_SETTING_LANGUAGE, "ko");
    cr_assert_str_eq(wu_find_text(root, "quit"), "종료");
    cr_assert_str_eq(wu_find_text(root, "two"), "One;\ntwo");
}

Test(form_files, bad_strings_name_their_line_and_cause) {
    expect_refusal("a.csv", "key,en\na,1\nb,2\na,3\n", "a.csv:4:1: key: \"a\" is also on line 2");
    expect_refusal("a.csv", "key,en\n,lost\n", "a.csv:2:1: key: this text has no key");
    expect_refusal("a.csv", "key,English\na,1\n", "by its code");
    expect_refusal("a.csv", "key\na\n", "no column for a language");
    expect_refusal("a.csv", "id,en\na,1\n", "key");
    expect_refusal("a.csv", "key,en\na,caf\xE9\n", "UTF-8");
    char text[2 * WU_TEXT_SIZE];
    snprintf(text, sizeof text, "key,en\na,%0*d\n", WU_TEXT_SIZE, 0);
    expect_refusal("a.csv", text, "a.csv:2:2: en: a text may have 1023 bytes at most");
}
