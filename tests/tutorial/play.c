/* Plays the game of docs/tutorial.md, knowing only what its player does and sees. */
#include "support/world.h"

#include <windup/host.h>

static WuRun *run;

/* The page's main, and what it calls in place of wu_main. */
int tutorial_main(int argc, char **argv);
int start_tutorial(const WuApp *app, int argc, char **argv) {
    WuProblem problem;
    WuRunDefinition definition = {WU_ARGUMENTS("--assets", ASSETS_DIR, "--ticks", "100000"),
                                  .logger = capturing_logger()};
    run = wu_run_start(app, &definition, &problem);
    cr_assert_not_null(run, "%s", problem.text);
    return 0;
}

static void play(uint32_t ticks) { cr_assert(wu_run_steps(run, ticks)); }

static void begin(void) {
    tutorial_main(0, NULL);
    world = wu_run_world(run);
    root = wu_root(world);
    play(1);
}

static void end(void) {
    /* A save logs what it can't hold, in whatever state the test has reached. */
    wu_save_destroy(wu_save_capture_whole(wu_run_world(run), NULL, NULL));
    cr_expect_eq(logged_lines, 0, "%s", logged);
    cr_expect_eq(wu_run_finish(run), 0);
}

TestSuite(tutorial, .init = begin, .fini = end);

static void tap(const char *key) {
    cr_assert(wu_run_tap(run, key));
    play(3);
}

static const WuUiItem *text_on_screen(const char *text) {
    WuUiList ui = wu_ui_list(world, 1);
    for (uint32_t i = 0; i < ui.count; i++)
        if (ui.items[i].shape == WU_UI_TEXT && strcmp(ui.items[i].text, text) == 0) return &ui.items[i];
    return NULL;
}
#define expect_text(text) cr_assert_not_null(text_on_screen(text), "\"%s\" isn't on screen", text)

/* At 1280x720 the canvas is the window. */
static void click_text(const char *text) {
    play(30);
    const WuUiItem *item = text_on_screen(text);
    cr_assert_not_null(item, "\"%s\" isn't on screen", text);
    wu_run_pointer(run, item->rect.x + item->rect.width / 2, item->rect.y + item->rect.height / 2);
    tap("MouseLeft");
}

/* The first thing drawn with that prefab; zeroed if there is none. */
static WuDrawable drawn(const char *address) {
    WuDrawable things[32];
    uint32_t count = wu_draw_list(world, &(WuView){.blend = 1}, things, WU_COUNT(things));
    for (uint32_t i = 0; i < count && i < WU_COUNT(things); i++)
        if (strcmp(wu_asset_address(world, things[i].asset), address) == 0) return things[i];
    return (WuDrawable){0};
}

static bool is_drawn(const char *address) { return !wu_is_null(drawn(address).entity); }
static WuVec3 place_of(const char *address) { return wu_position(root, drawn(address).entity); }

static void point_at(const char *hero) {
    wu_run_point(run, wu_add(place_of(hero), wu_vec3(0, 0.6f, 0)));
    play(20);
}

static void choose(const char *hero) {
    point_at(hero);
    tap("MouseLeft");
    expect_text("Stars: 0");
}

static void run_to_a_star(const char *hero) {
    for (int tick = 0; tick < 600 && text_on_screen("Stars: 0"); tick++) {
        WuVec3 way = wu_subtract(place_of("star"), place_of(hero));
        wu_run_key(run, "A", way.x < -0.2f);
        wu_run_key(run, "D", way.x > 0.2f);
        wu_run_key(run, "W", way.z < -0.2f);
        wu_run_key(run, "S", way.z > 0.2f);
        play(1);
    }
    wu_run_lose_focus(run);
}

Test(tutorial, a_hero_hops_only_while_pointed_at) {
    expect_text("Best: 0");
    point_at("chick");
    cr_assert_gt(drawn("chick").animation.layer.share, 0.9f);
    point_at("piglet");
    cr_assert_eq(drawn("chick").animation.layer.share, 0);
    cr_assert_gt(drawn("piglet").animation.layer.share, 0.9f);
}

Test(tutorial, a_click_starts_a_round_with_that_hero) {
    choose("piglet");
    cr_assert(is_drawn("piglet") && is_drawn("meadow") && is_drawn("star"));
    cr_assert_not(is_drawn("chick") || text_on_screen("Click a hero"));
    expect_text("0:30");
}

Test(tutorial, a_round_scores_runs_out_and_leaves_a_best) {
    choose("chick");
    run_to_a_star("chick");
    expect_text("Stars: 1");
    cr_assert_eq(wu_group_count(root, "stars"), 6);
    for (int tick = 0; tick < 30 * 60 && !text_on_screen("Time's up!"); tick++) play(1);
    expect_text("0:00");
    cr_assert_not(is_drawn("star"));
    play(125);
    expect_text("Best: 1");
    choose("piglet");
}

Test(tutorial, a_pause_stops_the_hero_and_the_clock) {
    choose("chick");
    wu_run_key(run, "D", true);
    tap("Escape");
    expect_text("Paused");
    WuVec3 before = place_of("chick");
    play(300);
    expect_text("0:30");
    cr_assert_eq(place_of("chick").x, before.x);

    click_text("Resume");
    play(60);
    expect_text("0:29");
    cr_assert_gt(place_of("chick").x, before.x + 3);
}

Test(tutorial, every_way_out_of_the_pause_ends_it) {
    static const char *const ways[][2] = {{"Escape", "Escape"}, {"Escape", "Return"}, {"PadStart", "PadA"}};
    choose("chick");
    for (size_t i = 0; i < WU_COUNT(ways); i++) {
        tap(ways[i][0]);
        cr_assert(wu_paused(root));
        tap(ways[i][1]);
        cr_assert_not(wu_paused(root) || text_on_screen("Paused"), "after %s", ways[i][1]);
    }
    tap("Escape");
    click_text("Give up");
    cr_assert_not(wu_paused(root) || is_drawn("star") || text_on_screen("0:30"));
    choose("piglet");
}
