/* Scenes under the host: memory with a renderer, the fade, and moving a thing in the inspector. */
#include "game.h"
#include "image_file.h"
#include "inspector/state.h"
#include "support/bytes_held.h"
#include <stb_image.h>
#include <stdio.h>
#include <windup/host.h>

static WuRun *run;
static WuScope level;

static void setup(WuContext *cx, const WuOptions *options) {
    wu_remember_scenes(cx);
    level = wu_load_scene(cx, "a", .position = {1, 0, 0});
}

static void start(void) {
    static const WuApp app = {"scenes", .setup = setup};
    WuProblem problem;
    run = wu_run_start(&app,
                       &(WuRunDefinition){WU_ARGUMENTS("--headless", "--assets", scratch, "--size", "1280x720"),
                                          .logger = capturing_logger()},
                       &problem);
    cr_assert(run, "%s", problem.text);
    world = wu_run_world(run);
    root = wu_root(world);
    wu_run_steps(run, 1);
}

static void open_folder(void) {
    open_scratch();
    put_json("box.json", "{'parts': [{'shape': 'box', 'size': 2, 'offset': [0, 1, 0]}]}");
}

static void finish(void) {
    wu_run_finish(run);
    close_scratch();
}

TestSuite(hosted, .init = open_folder, .fini = finish);

static void draw(void) {
    WuProblem problem;
    cr_assert(wu_run_screenshot(run, in_scratch("shot.png"), &problem), "%s", problem.text);
}

typedef struct Memory {
    size_t process, gpu, world;
} Memory;

/* Each level has a prefab and a glTF of its own. */
static void write_level(int i) {
    char name[32], text[512];
    snprintf(name, sizeof name, "ball%d.json", i);
    put_json(name,
             "{'solid': 'mesh', 'parts': [{'shape': 'sphere', 'repeat': {'count': 4, 'move': [1, 0, 0]}}]}");
    snprintf(name, sizeof name, "wing%d.gltf", i);
    put_text(name, contents_of(SOURCE_DIR "/tests/scenes/fixtures/level-1.gltf", NULL));
    snprintf(name, sizeof name, "level%d.json", i);
    snprintf(text, sizeof text,
             "{'things': [{'asset': 'ball%d', 'repeat': {'count': 3, 'move': [0, 0, 2]}}, {'scene': 'wing%d'},"
             "{'kind': 'Guard', 'asset': 'box', 'fields': {'rank': 9}}, {'kind': 'Pot', 'zone': {'size': 1}, "
             "'light': {}}]}",
             i, i);
    put_json(name, text);
}

static Memory visit(int i, bool drawn) {
    char address[32];
    snprintf(address, sizeof address, "level%d", i);
    wu_change_scene(root, level, address);
    wu_run_steps(run, 2);
    for (int frame = 0; drawn && frame < 2; frame++) draw();
    return (Memory){bytes_held(), run->report.drawn.bytes, wu_census(world).bytes};
}

/* The process's memory has the catalog's and the renderer's in it. */
static void expect_the_memory_of_the_second(bool drawn, size_t slack) {
    enum { LEVELS = 12, KEPT_FOR_A_LEVEL = 16 << 10 };
    for (int i = 0; i < LEVELS; i++) write_level(i);
    put_json("a.json", "{'things': []}");
    start();
    wu_run_resize(run, 64, 36);
    visit(1, drawn);
    Memory second = visit(0, drawn), last = second;
    for (int change = 3; change <= 100; change++) last = visit(change % 2, drawn);
    cr_assert(!second.gpu == !drawn && last.gpu == second.gpu && last.world == second.world);
    cr_assert_leq(last.process, second.process + slack, "it grew by %zu", last.process - second.process);

    /* Of a level that has been left, only its addresses and what is remembered stay. */
    Memory toured = last;
    for (int i = 2; i < LEVELS; i++) toured = visit(i, drawn);
    cr_assert(toured.gpu == second.gpu &&
              toured.process < last.process + slack + (size_t)(LEVELS - 2) * KEPT_FOR_A_LEVEL);
    expect_no_errors();
}

/* To the byte under a sanitizer. glibc counts the small blocks that it keeps for reuse as held. */
Test(hosted, a_hundred_changes_of_level_end_with_the_memory_of_the_second) {
    expect_the_memory_of_the_second(false, __sanitizer_get_current_allocated_bytes ? 0 : 128 << 10);
}

/* A software driver's own memory comes and goes in blocks of 64 KB. */
Test(hosted, so_do_a_hundred_that_are_drawn) { expect_the_memory_of_the_second(true, 320 << 10); }

static void click(float x, float y) {
    wu_run_pointer(run, x, y);
    wu_run_tap(run, "MouseLeft");
}

static void point_at(WuVec3 place) {
    WuVec2 screen;
    wu_to_screen(root, place, &screen);
    wu_run_pointer(run, screen.x * 1280, screen.y * 720);
}

/* The lines of the panel at the right, at 1280x720. */
#define LINE(n) (66 + 19 * (float)(n) + 9)

static void begin_moving(WuVec3 place) {
    point_at(place);
    wu_run_tap(run, "MouseRight");
    click(1220, LINE(1));
    cr_assert(wu_inspector_is_moving(run));
}

static void drag(WuVec3 from, WuVec3 to) {
    point_at(from);
    wu_run_key(run, "MouseLeft", true);
    point_at(to);
    wu_run_key(run, "MouseLeft", false);
}

Test(hosted, a_thing_that_is_dragged_and_written_changes_only_its_numbers_in_the_file) {
    put_text("hut.json", "\xEF\xBB\xBF{\"things\": [\r\n\t{\r\n\t\t\"//\": "
                         "\"[{\\\"\",\r\n\t\t\"solid\":\"box\",  \"asset\": \"box\"\r\n\t}\r\n]}");
    put_json("a.json", "{'things': [{'scene': 'hut', 'turn': 90, 'scale': 2},\n {'turn': [0, 1e1, 0], 'name': "
                       "'bob', 'at': [-5.0, 0.00, 4], 'kind': 'Guard'}]}\n");
    start();
    wu_run_tap(run, "F1");
    begin_moving(wu_vec3(1, 0.6f, 0));
    drag(wu_vec3(1, 0, 0), wu_vec3(4.05f, 0, 0));
    cr_assert_eq(ground(5, 0), 0);
    click(1200, LINE(7));
    cr_assert_str_eq(contents_of(in_scratch("hut.json"), NULL),
                     "\xEF\xBB\xBF{\"things\": [\r\n\t{\r\n\t\t\"//\": \"[{\\\"\",\r\n\t\t\"solid\":\"box\",  "
                     "\"asset\": \"box\",\r\n\t\t\"at\": [0, 0, 1.5]\r\n\t}\r\n]}");
    cr_assert_eq(ground(5, 0), 4);
    expect_at(run->inspector->chosen, 4, 0, 0);

    WuEntity bob = wu_scene_find(root, level, "bob");
    begin_moving(wu_vec3(-4, 0.6f, 4));
    click(1195, LINE(4));
    click(1240, LINE(5));
    click(1200, LINE(7));
    cr_assert_str_eq(contents_of(in_scratch("a.json"), NULL),
                     "{\"things\": [{\"scene\": \"hut\", \"turn\": 90, \"scale\": 2},\n {\"turn\": [0, 25, 0], "
                     "\"name\": \"bob\", \"at\": [-5.0, 0.00, 3.75], \"kind\": \"Guard\"}]}\n");
    expect_at(bob, -4, 0, 3.75f);
    expect_no_errors();
}

Test(hosted, the_fade_reaches_the_picture) {
    put_json("a.json", "{'things': [{'asset': 'box'}]}");
    start();
    wu_run_resize(run, 64, 36);
    double brightness[3];
    wu_change_scene(root, level, "a", .fade = 1);
    for (int i = 0; i < 3; i++, wu_run_steps(run, 30)) {
        int width, height;
        draw();
        uint8_t *pixels = wu_image_read(in_scratch("shot.png"), &width, &height, NULL);
        brightness[i] = pixels[2];
        stbi_image_free(pixels);
    }
    cr_assert(brightness[0] > 100 && fabs(brightness[1] - brightness[0] / 2) < 3 && brightness[2] == 0);
}
