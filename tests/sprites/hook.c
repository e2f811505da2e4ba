/* The draw hook, through the host and onto a screenshot. */
#include "stage.h"

#include <stb_image.h>
#include <windup/host.h>

TestSuite(draw_hook, .init = open_scratch, .fini = close_scratch);

static uint8_t *picture;
static int width, height;
static const char *script = "";

/* Runs it for ten ticks, and gives its status. */
static int shoot(WuApp app, const char *size) {
    app.name = "hooked";
    app.assets = scratch;
    const char *path = in_scratch("shot.png");
    WuRun *run = wu_run_start(&app,
                              &(WuRunDefinition){WU_ARGUMENTS("--size", size, "--screenshot", path, "--script",
                                                              put_text("keys.txt", script)),
                                                 .logger = capturing_logger()},
                              &problem);
    cr_assert_not_null(run, "%s", problem.text);
    wu_run_steps(run, 10);
    int status = wu_run_finish(run);
    stbi_image_free(picture);
    picture = stbi_load(in_scratch("shot.png"), &width, &height, NULL, 3);
    cr_assert_not_null(picture, "%s", logged);
    return status;
}

static uint32_t at(int x, int y) {
    const uint8_t *pixel = picture + ((size_t)y * width + x) * 3;
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

static int count_in(WuRect area, uint32_t color) {
    int count = 0;
    for (int y = (int)area.y; y < (int)(area.y + area.height); y++)
        for (int x = (int)area.x; x < (int)(area.x + area.width); x++) count += at(x, y) == color;
    return count;
}

WU_DECLARE_DATA(Ball, { float x; });
WU_DEFINE_DATA(Ball, WU_FIELDS(Ball, x));

static void set_up_ball(WuContext *cx, const WuOptions *options) {
    wu_share(cx, Ball, {0});
    wu_preload(cx, WU_ASSET_PREFAB, "art");
}

static void roll(WuContext *cx) { wu_shared(cx, Ball)->x += 40; }

static void draw_all(WuContext *cx, WuDrawing *drawing) {
    wu_draw_background(drawing, wu_rgb(0x102030));
    wu_draw_circle(drawing, wu_shared(cx, Ball)->x, 100, 60, wu_rgb(0xe63946));
    wu_draw_rectangle(drawing, 400, 100, 200, 80, wu_rgb(0x2a9d8f));
    wu_draw_line(drawing, 400, 140, 600, 140, 12, wu_rgb(0xffff00));
    wu_draw_rectangle_outline(drawing, 700, 100, 100, 60, 4, wu_rgb(0x00ffff));
    wu_draw_circle_outline(drawing, 1000, 100, 60, 10, wu_rgb(0xff00ff));
    wu_draw_sprite(drawing, "art", 200, 400, .scale = 8);
    wu_align_drawn_text(drawing, WU_ALIGN_RIGHT);
    wu_draw_text(drawing, wu_drawing_size(drawing).x / 2, 500, 80, wu_rgb(0xffffff), "100%s\nHH");
}

Test(draw_hook, shapes_lie_in_order_on_the_canvas) {
    put_sheet("art.png", 4, 4, 0);
    cr_assert_eq(shoot((WuApp){.setup = set_up_ball, .update = roll, .draw = draw_all}, "640x360"), 0, "%s",
                 logged);
    cr_assert(at(0, 0) == 0x102030 && at(190, 40) == 0xe63946 && at(175, 25) == 0x102030);
    cr_assert(at(200, 50) == 0x2a9d8f && at(299, 89) == 0x2a9d8f && at(300, 90) == 0x102030 &&
              at(250, 70) == 0xffff00);
    cr_assert_eq(count_in((WuRect){340, 40, 80, 50}, 0x00ffff), 50 * 30 - 46 * 26);
    cr_assert(at(500, 50) == 0x102030 && at(527, 50) == 0xff00ff);
    for (int i = 0; i < 16; i++) cr_assert_eq(count_in((WuRect){92, 184, 16, 16}, coded(i % 4, i / 4, 0)), 16);
    cr_assert_gt(count_in((WuRect){160, 250, 160, 50}, 0xffffff), 200);
    cr_assert_gt(count_in((WuRect){240, 300, 80, 50}, 0xffffff), 100);
    cr_assert_eq(count_in((WuRect){322, 250, 300, 100}, 0xffffff), 0);
}

static WuEntity marked;

static void set_up_side(WuContext *cx, const WuOptions *options) {
    marked = wu_show(cx, Toy, {0}, .asset = "art", .position = {1, 1, 0});
    wu_camera_2d(cx, .view = WU_SIDE_VIEW);
}

static void set_up_3d(WuContext *cx, const WuOptions *options) { marked = wu_show(cx, Toy, {0}, .scale = 1); }

static void draw_marks(WuContext *cx, WuDrawing *drawing) {
    wu_draw_from_entity(drawing, marked, -1);
    wu_draw_circle(drawing, 0, 0, 10, wu_rgb(0x00ff00));
    wu_draw_from_entity(drawing, marked, 1);
    wu_draw_rectangle(drawing, 0, -2, 2, 2, wu_rgb(0xff0000));
    wu_draw_from_entity(drawing, (WuEntity){0}, 1);
    wu_draw_rectangle(drawing, -999, -999, 9999, 9999, wu_rgb(0xff0000));
    wu_draw_segment(drawing, wu_vec3(-5, 0, 0), wu_vec3(-2, 0, 0), 10, wu_rgb(0x0000ff));
}

Test(draw_hook, shapes_from_an_entity_are_sorted_among_the_sprites) {
    put_sheet("art.png", 4, 4, 0);
    cr_assert_eq(shoot((WuApp){.setup = set_up_side, .draw = draw_marks}, "640x360"), 0, "%s", logged);
    cr_assert(at(348, 140) == coded(0, 0, 0) && at(352, 144) == 0xff0000 && at(340, 148) == 0x00ff00);
    cr_assert_lt(abs(count_in((WuRect){0, 0, 640, 360}, 0x00ff00) / 4 + 16 - 314), 12);
    cr_assert(at(0, 0) == 0 && at(200, 180) == 0x0000ff);
    cr_assert_eq(shoot((WuApp){.setup = set_up_3d, .draw = draw_marks}, "640x360"), 0, "%s", logged);
    cr_assert(at(318, 181) == 0x00ff00 && at(320, 179) == 0xff0000 && at(230, 180) == 0x0000ff);
}

static void draw_wrongly(WuContext *cx, WuDrawing *drawing) {
    wu_draw_circle(drawing, NAN, 0, 1, wu_rgb(0));
    wu_draw_sprite(drawing, "unloaded", 0, 0);
    wu_draw_sprite(drawing, "art", 0, 0, .clip = "run");
    wu_draw_sprite(drawing, "art", 0, 0, .frame = 1);
    roll(cx);
}

Test(draw_hook, misuse_is_named) {
    put_sheet("art.png", 4, 4, 0);
    cr_assert_eq(shoot((WuApp){.setup = set_up_ball, .draw = draw_wrongly}, "320x180"), 1);
    expect_logged("NaN or out of range");
    expect_logged("\"unloaded\" is drawn but not loaded");
    expect_logged("art has no clip \"run\"");
    expect_logged("art has frames 0 to 0");
    expect_logged("the draw hook has changed the world");
}

/* The manual's programs, which CMakeLists.txt takes out of its pages. */
int first_main(int argc, char **argv);
int hello_main(int argc, char **argv);
int paddle_main(int argc, char **argv);

static WuApp taken;

int take_app(const WuApp *app, int argc, char **argv) {
    taken = *app;
    return 0;
}

Test(draw_hook, the_manuals_first_sprite_walks_and_then_is_animated) {
    first_main(0, NULL);
    cr_assert_eq(shoot(taken, "320x180"), 1);
    expect_logged("nor hero.png");
    put_sheet("hero.png", 96, 16, 0);
    script = "1 down Left";
    cr_assert_eq(shoot(taken, "320x180"), 0, "%s", logged);
    cr_assert(at(0, 0) == 0x5fa8d3 && at(160 - 16 + 47, 74) == coded(0, 0, 0));
    char *json = strstr(contents_of(SOURCE_DIR "/docs/sprites.md", NULL), "```json\n") + strlen("```json\n");
    put_bytes("hero.json", json, strcspn(json, "`"));
    script = "";
    cr_assert_eq(shoot(taken, "320x180"), 0, "%s", logged);
    cr_assert(at(152, 74) == coded(0, 0, 0) && at(168, 74) == 0x5fa8d3);
}

Test(draw_hook, the_manuals_drawing_programs_run) {
    hello_main(0, NULL);
    cr_assert_eq(shoot(taken, "640x360"), 0, "%s", logged);
    cr_assert(at(345, 180) == 0xe63946 && count_in((WuRect){20, 20, 200, 30}, 0xffffff) > 50);
    paddle_main(0, NULL);
    script = "1 down Right";
    cr_assert_eq(shoot(taken, "640x360"), 0, "%s", logged);
    cr_assert(at(370, 305) == 0xf1faee && at(330, 305) == 0x1d3557);
}

static uint64_t hash_after(const WuApp *app, const char *flag, uint32_t ticks) {
    WuRun *run = wu_run_start(
        app, &(WuRunDefinition){WU_ARGUMENTS(flag, in_scratch("run.json")), .logger = capturing_logger()},
        &problem);
    cr_assert_not_null(run, "%s", problem.text);
    wu_run_steps(run, ticks);
    uint64_t hash = wu_world_hash(wu_run_world(run));
    cr_assert_eq(wu_run_finish(run), 0, "%s", logged);
    return hash;
}

Test(draw_hook, a_program_with_only_an_update_is_saved_and_goes_on) {
    put_sheet("art.png", 4, 4, 0);
    WuApp app = {.name = "hooked", .assets = scratch, .setup = set_up_ball, .update = roll};
    uint64_t unbroken = hash_after(&app, "--save", 30);
    cr_assert_neq(hash_after(&app, "--save", 10), unbroken);
    cr_assert_eq(hash_after(&app, "--load", 20), unbroken);
}
