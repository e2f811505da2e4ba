/* Between JSON and a save's tree, whatever the tree means. */
#include "shop.h"

#include "content/save_file.h"
#include <float.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

static WuSave *written, *parsed;
static WuSaveLabel label;
static WuProblem problem;
static char *text;

static void begin(void) {
    open_world();
    written = wu_save_create(world, NULL);
}

static void end(void) {
    wu_save_destroy(written);
    wu_save_destroy(parsed);
    free(text);
    close_world();
}

TestSuite(format, .init = begin, .fini = end);

static WuReading parse(const char *json) {
    wu_save_destroy(parsed);
    parsed = wu_save_create(world, NULL);
    return wu_save_from_text(parsed, &label, "f.json", json, &problem);
}

static void write_and_parse(void) {
    free(text);
    text =
        wu_save_to_text(written, &(WuSaveLabel){.time = 77, .slot = "a \"b\"", .line = "용사\n%s"}, &problem);
    cr_assert_not_null(text, "%s", problem.text);
    cr_assert_eq(parse(text), WU_READ_WHOLE, "%s", problem.text);
}

#define add_list(section, name, type, ...) \
    add_values(section, name, type, (WuSaveValue[]){__VA_ARGS__}, WU_COUNT(((WuSaveValue[]){__VA_ARGS__})))
static WuSavePart *add_values(WuSavePart *section, const char *name, WuPartType type, const WuSaveValue *values,
                              size_t count) {
    WuSavePart *list = wu_save_add_part(written, section, name, type);
    for (size_t i = 0; i < count; i++) wu_save_add_value(written, list, values[i]);
    return list;
}

static void fill_with_every_sort(void) {
    WuSavePart *section = wu_save_add_part(written, &written->root, "all", WU_PART_SECTION);
    add_list(section, "integers", WU_PART_INTEGERS, {INT64_MIN}, {INT64_MAX}, {0});
    add_list(section, "floats", WU_PART_FLOATS, {.real = 0.1f}, {.real = -0.0}, {.real = 3.5}, {.real = NAN});
    add_list(section, "doubles", WU_PART_DOUBLES, {.real = 0.1}, {.real = -INFINITY}, {.real = 2});
    add_list(section, "texts", WU_PART_TEXTS, {.text = "inf"}, {.text = "곰 \"\\\n"}, {.text = ""});
    wu_save_repeat_value(written, wu_save_add_part(written, section, "same", WU_PART_FLOATS),
                         (WuSaveValue){.real = INFINITY}, 100000);
    wu_save_add_part(written, section, "none", WU_PART_TEXTS);
    wu_save_add_part(written, &written->root, "empty", WU_PART_SECTION);
    write_and_parse();
}

static WuSaveValue value(const char *list, uint32_t index) {
    return wu_save_value(wu_save_find_part(parsed->root.first, list), index);
}

Test(format, every_sort_of_value_comes_back_and_each_list_has_a_line) {
    fill_with_every_sort();
    cr_assert(value("integers", 0).integer == INT64_MIN && value("integers", 1).integer == INT64_MAX);
    cr_assert(signbit(value("floats", 1).real) && value("floats", 2).real == 3.5);
    cr_assert(isnan(value("floats", 3).real) && value("doubles", 0).real == 0.1);
    cr_assert_str_eq(value("texts", 1).text, "곰 \"\\\n");
    expect_within(text, "\n  \"floats\":[0.100000001,\"-0\",3.5,\"nan\"],\n");
    expect_within(text, "\n  \"same\":[\"inf\",{\"times\":100000}],\n");
    cr_assert_eq(wu_save_find_part(parsed->root.first, "same")->count, 100000);
    label = (WuSaveLabel){0};
    text[strcspn(text, "\n") + 5] = 0;
    cr_assert(wu_save_read_label(text, &label) && label.time == 77);
    cr_assert(strcmp(label.slot, "a \"b\"") == 0 && strcmp(label.line, "용사\n%s") == 0);
}

Test(format, any_float_or_double_comes_back_bit_for_bit_and_passes_its_check) {
    WuSavePart *section = wu_save_add_part(written, &written->root, "all", WU_PART_SECTION);
    WuSavePart *floats = wu_save_add_part(written, section, "floats", WU_PART_FLOATS);
    WuSavePart *doubles = wu_save_add_part(written, section, "doubles", WU_PART_DOUBLES);
    WuRandom dice = wu_random_seeded(1);
    while (floats->count < 50000) {
        uint32_t bits[2] = {wu_random_bits(&dice), wu_random_bits(&dice)};
        float single;
        double real;
        memcpy(&single, bits, sizeof single);
        memcpy(&real, bits, sizeof real);
        if (isnan(single) || isnan(real)) continue;
        wu_save_add_value(written, floats, (WuSaveValue){.real = single});
        wu_save_add_value(written, doubles, (WuSaveValue){.real = real});
    }
    write_and_parse();
    int wrong = 0;
    for (uint32_t i = 0; i < floats->count; i++) {
        wrong += (float)value("floats", i).real != wu_save_value(floats, i).real;
        wrong += value("doubles", i).integer != wu_save_value(doubles, i).integer;
    }
    cr_assert_eq(wrong, 0);
}

Test(format, indenting_sorting_line_ends_and_a_byte_order_mark_change_nothing) {
    fill_with_every_sort();
    json_t *json = json_loads(text, 0, NULL);
    char *indented = json_dumps(json, JSON_INDENT(4) | JSON_SORT_KEYS | JSON_ENSURE_ASCII),
         windows[4096] = "\xEF\xBB\xBF";
    for (char *from = indented, *to = windows + 3; *from; *to++ = *from++)
        if (*from == '\n') *to++ = '\r';
    cr_assert_eq(parse(windows), WU_READ_WHOLE, "%s", problem.text);
    cr_assert_eq(label.time, 77);
    cr_assert_eq(parse("{\"format\":\"windup-save\",\"version\":2.0,\"world\":{\"a\":[12.0,3]}}"),
                 WU_READ_WHOLE);
    cr_assert(parsed->root.first->type == WU_PART_INTEGERS && parsed->root.first->values[0].integer == 12);
    free(indented);
    json_decref(json);
}

/* As jq and Node do: each number goes through a double, and is written with no point if it is whole. */
static void mangle(json_t *json) {
    const char *name;
    json_t *item;
    size_t index;
    json_object_foreach(json, name, item) mangle(item);
    json_array_foreach(json, index, item) {
        double real = json_number_value(item);
        if (json_is_number(item) && real == floor(real) && fabs(real) < 0x1p63)
            json_array_set_new(json, index, json_integer((json_int_t)real));
    }
}

Test(format, a_tool_that_knows_only_doubles_changes_nothing) {
    WuSavePart *all = wu_save_add_part(written, &written->root, "all", WU_PART_SECTION);
    add_list(all, "large", WU_PART_INTEGERS, {INT64_MAX - 1}, {-((int64_t)1 << 53) - 1});
    add_list(all, "mixed", WU_PART_INTEGERS, {((int64_t)1 << 53) + 1}, {(int64_t)1 << 53});
    add_list(all, "zero", WU_PART_FLOATS, {.real = -0.0});
    add_list(all, "floats", WU_PART_FLOATS, {.real = 1.23456789e11f}, {.real = 1e18f}, {.real = FLT_MAX});
    add_list(all, "whole floats", WU_PART_FLOATS, {.real = 1.23456789e11f});
    add_list(all, "doubles", WU_PART_DOUBLES, {.real = 1000000001});
    add_list(all, "texts", WU_PART_TEXTS, {.text = "0x0123456789abcdef"}, {.text = "-0"}, {.text = "_-0"});
    write_and_parse();
    json_t *json = json_loads(text, 0, NULL);
    mangle(json);
    char *mangled = json_dumps(json, 0);
    cr_assert_eq(parse(mangled), WU_READ_WHOLE, "%s", problem.text);
    cr_assert(value("large", 0).integer == INT64_MAX - 1 &&
              value("mixed", 0).integer == ((int64_t)1 << 53) + 1);
    cr_assert(signbit(value("zero", 0).real) && value("floats", 1).real == 1e18f);
    cr_assert(!strcmp(value("texts", 0).text, "0x0123456789abcdef") && !strcmp(value("texts", 2).text, "_-0"));
    free(mangled);
    json_decref(json);
}

Test(format, a_change_to_any_name_or_value_is_found_with_its_section_and_line) {
    fill_with_every_sort();
    static const char *const changes[][2] = {
        {"fff\",0]", "ffe\",0]"},
        {"0.100000001", "0.200000001"},
        {"0.10000000000000001", "0.10000000000000011"},
        {"\"-inf\"", "\"nan\" "},
        {"100000}", "100001}"},
        {"\"none\"", "\"nine\""},
        {"\"inf\",\"", "\"ing\",\""},
    };
    for (size_t i = 0; i < WU_COUNT(changes); i++) {
        char *edited = strdup(text), *at = strstr(edited, changes[i][0]);
        cr_assert_not_null(at, "%s", changes[i][0]);
        memcpy(at, changes[i][1], strlen(changes[i][1]));
        cr_assert_eq(parse(edited), WU_READ_DAMAGED, "%s", changes[i][1]);
        expect_within(problem.text, "f.json:4:8: world.all: this section has been damaged or edited");
        memset(strstr(edited, "checks"), '/', 2);
        cr_assert_eq(parse(edited), WU_READ_WHOLE, "%s", problem.text);
        free(edited);
    }
    memset(strstr(strstr(text, "world"), "empty"), '/', 2);
    cr_assert_eq(parse(text), WU_READ_DAMAGED);
    expect_within(problem.text, "\"empty\" is missing");
}

Test(format, version_1_becomes_the_same_kind_of_tree) {
    cr_assert_eq(parse("{\"format\":\"windup-save\",\"version\":1,\"things\":[{\"a\":[[1,2.5],[\"inf\"]]},"
                       "{\"b\":null,\"c\":[true,false],\"d\":\"text\"}]}"),
                 WU_READ_WHOLE);
    const WuSavePart *things = wu_save_find_part(&parsed->root, "things"),
                     *second = wu_save_find_part(things, "1");
    const WuSavePart *a = wu_save_find_part(wu_save_find_part(things, "0"), "a");
    cr_assert(parsed->version == 1 && a->count == 3 && a->values[1].real == 2.5 && isinf(a->values[2].real));
    cr_assert(wu_save_find_part(second, "b")->count == 1 && wu_save_find_part(second, "b")->only.integer == 0);
    cr_assert_eq(wu_save_value(wu_save_find_part(second, "c"), 0).integer, 1);
    cr_assert_str_eq(wu_save_find_part(second, "d")->only.text, "text");
}

#define WORLD(parts) "{\"format\":\"windup-save\",\"version\":2,\"world\":{\n" parts "}}"

Test(format, what_is_no_tree_or_past_a_limit_is_refused_with_its_place) {
    static const char *const cases[][2] = {
        {"{}", "f.json:1:1: this is not a save"},
        {WORLD("\"a\":[1,\"b\"]"), "f.json:2:8: world.a[1]: expected a number, found text"},
        {WORLD("\"a\":[{},3]"), "f.json:2:9: world.a[1]: expected an object"},
        {WORLD("\"a\":[1,{\"times\":250000001}]"),
         "f.json:2:17: world.a[1].times: 2.5e+08 must be a whole number"},
        {WORLD("\"a\":[1,{\"times\":-1}]"), "from 0 to 250000000"},
        {WORLD("\"a\":[1],\"a\":[2]"), "duplicate"},
    };
    for (size_t i = 0; i < WU_COUNT(cases); i++) {
        cr_assert_eq(parse(cases[i][0]), WU_READ_DAMAGED, "%s", cases[i][0]);
        expect_within(problem.text, cases[i][1]);
    }
    char many[4096] = "{\"format\":\"windup-save\",\"version\":2,\"world\":{", *rest = strchr(many, 0);
    for (int i = 0; i < 63; i++) rest += sprintf(rest, "\"%d\":[1,{\"times\":4000000}],", i);
    memcpy(rest - 1, "}}", 3);
    cr_assert_eq(parse(many), WU_READ_DAMAGED);
    expect_within(problem.text, "world.62: a save may hold 250000000 values at most");
    cr_assert_eq(parse("{\"format\":\"windup-save\",\"version\":3,\nwhatever comes next"), WU_READ_REFUSED);
    cr_assert_eq(parse("{\"version\":3,\"format\":\"windup-save\",\"line\":[]}"), WU_READ_REFUSED);
}

Test(format, a_long_list_goes_in_pieces_and_comes_back_as_one) {
    WuSavePart *section = wu_save_add_part(written, &written->root, "all", WU_PART_SECTION);
    WuSavePart *list = wu_save_add_part(written, section, "a", WU_PART_INTEGERS);
    for (int64_t i = 0; i <= 200000; i++) wu_save_add_value(written, list, (WuSaveValue){i});
    write_and_parse();
    expect_within(text, ",199999],[200000]]");
    cr_assert(parsed->root.first->first->count == 200001 && value("a", 200000).integer == 200000);
}

Test(format, what_could_not_be_read_again_is_not_written) {
    WuSavePart *list = wu_save_add_part(written, &written->root, "a", WU_PART_INTEGERS);
    wu_save_repeat_value(written, list, (WuSaveValue){1}, WU_MAX_SAVE_VALUES + 1);
    cr_assert_null(wu_save_to_text(written, &label, &problem));
    expect_within(problem.text, "WU_MAX_SAVE_VALUES");
}

Test(format, a_fault_that_the_core_finds_gets_the_line_and_column_of_its_value) {
    const char *json = WORLD("\"a\":{\n\"b\":[[1,2],\n[3,4]]}");
    cr_assert_eq(parse(json), WU_READ_WHOLE);
    parsed->fault = parsed->root.first->first;
    parsed->fault_index = 3;
    parsed->verdict = WU_SAVE_DAMAGED;
    wu_problem(&problem, "a.b[3]: too many");
    cr_assert_eq(wu_save_blame(parsed, "f.json", json, &problem), WU_READ_DAMAGED);
    cr_assert_str_eq(problem.text, "f.json:4:4: world.a.b[1][1]: too many");
}
