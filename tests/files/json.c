#include "content/json.h"
#include "support/scratch.h"
#include <criterion/criterion.h>
#include <sys/stat.h>
#include <unistd.h>

TestSuite(json, .init = open_scratch, .fini = close_scratch);

static WuProblem problem;

typedef struct Toy {
    float size;
    int shapes[4];
    WuVec3 at;
    WuColor color;
    int64_t lives;
    bool soft;
} Toy;

static bool read_toy(const char *path, Toy *toy) {
    static const char *const shapes[] = {"ball", "box", "cone"};
    WuJsonFile file;
    WuJson root = wu_json_open(&file, path, 4096, &problem);
    wu_json_keys(root, "size", "parts", "lives");
    toy->size = wu_json_float(wu_json_member(root, "size"), 1, 0.1f, 100);
    toy->lives = wu_json_integer(wu_json_member(root, "lives"), 1, 0, 9);
    WuJson parts = wu_json_required(root, "parts");
    wu_json_item_count(parts, 4);
    for (WuJson part = {0}; wu_json_next_item(parts, &part);) {
        wu_json_keys(part, "shape", "at", "color", "soft");
        toy->shapes[part.index] = wu_json_choice(wu_json_required(part, "shape"), 0, shapes);
        toy->at = wu_json_vec3(wu_json_member(part, "at"), toy->at, -10, 10);
        toy->color = wu_json_color(wu_json_member(part, "color"), toy->color);
        toy->soft = wu_json_bool(wu_json_member(part, "soft"), false);
    }
    return wu_json_close(&file);
}

static void expect_fault(const char *text, const char *message) {
    cr_assert_not(read_toy(put_text("toy.json", text), &(Toy){0}), "%s", text);
    expect_within(problem.text, message);
}

Test(json, reads_a_file_with_a_byte_order_mark_crlf_and_comment_keys) {
    Toy toy = {0};
    const char *text =
        "\xEF\xBB\xBF{\r\n\"// why\": \"ears\", \"size\": 0.1, \"lives\": 3.0,\r\n\"parts\": [{\"shape\": "
        "\"cone\"}, {\"shape\": \"box\", \"at\": [1, 2.5, 3], \"color\": \"#f80\", \"soft\": true}]}\r\n";
    cr_assert(read_toy(put_text("toy.json", text), &toy), "%s", problem.text);
    cr_assert(toy.size == 0.1f && toy.lives == 3 && toy.shapes[0] == 2 && toy.shapes[1] == 1 && toy.soft);
    cr_assert(toy.at.y == 2.5f && toy.color.r == 1 && toy.color.g == 0x88 / 255.0f && toy.color.a == 1);
}

Test(json, a_fault_has_its_line_column_and_path) {
    expect_fault("{\"parts\": [\n {\"shape\": \"box\", \"soft\": true},\n {\"shape\": \"bax\"}]}",
                 "toy.json:3:12: parts[1].shape: \"bax\" is unknown; did you mean \"box\"?");
    expect_fault(
        "{\"//\": \"[\\\"{:\",\r\"parts\": [{\"shape\": \"box\", \"soft\": true},\r{\"shape\": true}]}",
        "toy.json:3:11: parts[1].shape: expected text, found true");
    expect_fault("{\"parts\": [],\n\"sise\": 2}", "toy.json:2:9: sise: unknown key; did you mean \"size\"?");
    expect_fault("{\"weight\": 2}", "weight: unknown key; use one of: size, parts, lives");
    expect_fault("{\"parts\": [\n{}]}", "toy.json:2:1: parts[0]: \"shape\" is missing");
    expect_fault("[]", "toy.json:1:1: expected an object, found a list");
}

Test(json, values_out_of_range_are_faults) {
    expect_fault("{\"size\": 0}", "size: 0 must be from 0.1 to 100");
    expect_fault("{\"lives\": 1.5}", "lives: 1.5 must be a whole number from 0 to 9");
    expect_fault("{\"lives\": 1e300}", "must be a whole number");
    expect_fault("{\"parts\": [1, 2, 3, 4, 5]}", "parts: has 5 entries, and the limit is 4");
    expect_fault("{\"parts\": [{\"shape\": \"box\", \"at\": [1, 2]}]}", "at: expected 3 numbers, found 2");
    expect_fault("{\"parts\": [{\"shape\": \"box\", \"at\": [1, 2, \"3\"]}]}",
                 "at[2]: expected a number, found text");
    expect_fault("{\"parts\": [{\"shape\": \"box\", \"color\": \"%n\"}]}", "\"%n\" is not a colour");
}

Test(json, common_slips_are_named) {
    expect_fault("", "toy.json:1:1: the file is empty");
    expect_fault("{\"parts\": [\n", "the file ends too soon");
    expect_fault("{\"size\": 1,\n}", "toy.json:2:1: a comma comes before this closing bracket");
    expect_fault("{\n// big\n}", "toy.json:2:1: JSON has no comments");
    expect_fault("{'size': 1}", "straight double quotes");
    expect_fault("{“size”: 1}", "straight double quotes");
    expect_fault("{\"size\": 1,\n\"size\": 2}", "toy.json:2:6: duplicate object key");
    expect_fault("{\n\"caf\xE9\": 1}", "toy.json:2:5: byte 0xE9 is not UTF-8");
    expect_fault("\xFF\xFE{", "this is UTF-16");
}

Test(json, what_is_past_a_limit_is_refused) {
    char text[5000] = "";
    memset(text, '[', WU_MAX_JSON_DEPTH + 1);
    expect_fault(text, "toy.json:1:101: nested more than 100 deep");
    memset(text, ' ', sizeof text - 1);
    expect_fault(text, "has 4999 bytes, and the limit is 4096");
}

Test(json, too_long_a_list_is_refused_before_it_is_parsed) {
    static char text[WU_MAX_JSON_ITEMS + 8] = "[\",\"";
    memset(text + 4, ',', WU_MAX_JSON_ITEMS);
    WuJsonFile file;
    wu_json_open_text(&file, "long", text, &problem);
    cr_assert_not(wu_json_close(&file));
    expect_within(problem.text, "long:1:4000004: a list may have 4000000 items at most");
}

Test(json, what_is_no_file_is_refused_at_once) {
    cr_assert_not(read_toy(in_scratch("none.json"), &(Toy){0}));
    expect_within(problem.text, "none.json: can't be opened: No such file");
    mkfifo(in_scratch("pipe.json"), 0600);
    cr_assert_not(read_toy(in_scratch("pipe.json"), &(Toy){0}));
    expect_within(problem.text, "pipe.json: is not a regular file");
}
