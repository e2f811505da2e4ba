#include "sample.h"

#include "app.h"
#include "inspector/state.h"

/* At 1280x720, where a unit of the inspector is a pixel. */
#define PAUSE_BUTTON 60, 690
#define TRACK_END 1094, 690

static void open_inspector(void) {
    enter_scratch();
    start("--record", "tape");
    wu_run_tap(run, "F1");
}

TestSuite(inspector, .init = open_inspector, .fini = leave_scratch);

static void click(float x, float y) {
    wu_run_pointer(run, x, y);
    wu_run_tap(run, "MouseLeft");
}

static const char *chosen_kind(void) {
    WuDescription description;
    return wu_describe(world, run->inspector->chosen, &description) ? description.kind : "";
}

Test(inspector, it_pauses_steps_and_slows_the_world) {
    wu_run_steps(run, 10);
    click(PAUSE_BUTTON);
    wu_run_steps(run, 10);
    cr_assert_eq(wu_tick(root), 10);
    wu_run_tap(run, "F8");
    cr_assert_eq(wu_tick(root), 11);
    wu_run_tap(run, "F5");
    wu_run_tap(run, "F9");
    wu_run_tap(run, "F9");
    wu_run_steps(run, 40);
    cr_assert_eq(wu_tick(root), 21);
    wu_run_tap(run, "F1");
    wu_run_steps(run, 10);
    cr_assert(wu_tick(root) == 31 && figure("presses") == 0);
}

Test(inspector, rewind_reaches_each_tick_of_the_last_thirty_seconds_and_no_further) {
    static uint64_t hashes[2501];
    WuRandom dice = wu_random_seeded(1);
    for (int tick = 1; tick <= 2500; tick++) {
        if (wu_random_chance(&dice, 0.1f)) wu_run_key(run, tick % 2 ? "D" : "A", wu_random_chance(&dice, 0.5f));
        wu_run_steps(run, 1);
        hashes[tick] = wu_world_hash(world);
    }
    for (int i = 0; i < 60; i++) {
        uint32_t tick = 700 + wu_random_below(&dice, 1801);
        wu_run_seek(run, tick);
        cr_assert(wu_tick(root) == tick && wu_world_hash(world) == hashes[tick], "%u", tick);
    }
    wu_run_pointer(run, TRACK_END);
    wu_run_key(run, "MouseLeft", true);
    cr_assert_eq(wu_tick(root), 2500);
    wu_run_pointer(run, 0, 0);
    wu_run_key(run, "MouseLeft", false);
    wu_run_tap(run, "F6");
    cr_assert_eq(wu_tick(root), 700);
    wu_run_tap(run, "F8");
    cr_assert_eq(wu_world_hash(world), hashes[701]);
    wu_run_tap(run, "F7");
    cr_assert_eq(wu_world_hash(world), hashes[700]);
}

Test(inspector, playing_on_after_a_rewind_replaces_what_followed_in_the_recording_too) {
    wu_run_steps(run, 100);
    wu_run_key(run, "D", true);
    wu_run_tap(run, "L");
    wu_run_steps(run, 100);
    wu_run_key(run, "D", false);
    wu_run_tap(run, "F6");
    wu_run_tap(run, "F6");
    wu_run_tap(run, "F5");
    wu_run_key(run, "A", true);
    wu_run_steps(run, 30);
    cr_assert(wu_tick(root) == 110 && figure("late") == 0 && figure("x") < -2);
    uint64_t hash = wu_world_hash(world);
    cr_assert_eq(finish(), 0);
    start("--replay", "tape");
    wu_run_steps(run, 1000);
    cr_assert_eq(wu_world_hash(world), hash);
    cr_assert(finish() == 0 && logged_lines == 0, "%s", logged);
}

Test(inspector, a_replay_can_be_rewound_and_played_on) {
    wu_run_key(run, "D", true);
    wu_run_steps(run, 90);
    uint64_t hash = wu_world_hash(world);
    finish();
    start("--replay", "tape");
    wu_run_tap(run, "F1");
    wu_run_steps(run, 80);
    wu_run_tap(run, "F6");
    cr_assert_eq(wu_tick(root), 20);
    wu_run_tap(run, "F5");
    cr_assert_not(wu_run_steps(run, 1000));
    cr_assert_eq(wu_world_hash(world), hash);
}

Test(inspector, its_history_stops_growing) {
    wu_run_steps(run, 2 * WU_REWIND_TICKS);
    size_t bytes = wu_history_bytes(&run->timeline);
    wu_run_steps(run, 5 * WU_REWIND_TICKS);
    cr_assert_leq(wu_history_bytes(&run->timeline), bytes);
}

Test(inspector, a_large_world_keeps_fewer_snapshots_and_still_reaches_back) {
    static const WuType ballast = {"Ballast", 40 << 20};
    cr_assert_not_null(wu_share_data(root, &ballast, NULL));
    wu_run_steps(run, 2 * WU_REWIND_TICKS);
    cr_assert_leq(wu_history_bytes(&run->timeline), WU_REWIND_BYTES);
    wu_run_seek(run, 0);
    cr_assert_eq(wu_tick(root), WU_REWIND_TICKS);
}

Test(inspector, a_click_in_the_scene_picks_unless_the_game_needs_it) {
    wu_run_steps(run, 5);
    click(640, 345);
    wu_run_steps(run, 2);
    cr_assert(figure("presses") == 1);
    cr_assert_str_eq(chosen_kind(), "procedures");
    wu_run_tap(run, "MouseRight");
    cr_assert_str_eq(chosen_kind(), "Toy");
    click(100, 78);
    cr_assert_str_eq(chosen_kind(), "procedures");
    wu_run_steps(run, 2);
    cr_assert(figure("presses") == 1);
}

Test(inspector, looking_at_everything_leaves_the_world_as_it_was) {
    wu_run_tap(run, "MouseLeft");
    wu_run_steps(run, 70);
    wu_run_tap(run, "Escape");
    wu_run_steps(run, 5);
    uint64_t hash = wu_world_hash(world);
    for (int tab = 0; tab < WU_TAB_COUNT; tab++) {
        click(45 + 67 * (float)tab, 30);
        cr_assert_eq(run->inspector->tab, tab);
        for (int line = 0; line < 30; line++) click(100, 60 + WU_LINE_HEIGHT * (float)line);
        wu_run_tap(run, "WheelDown");
        cr_assert(wu_run_screenshot(run, "shot.png", &problem), "%s", problem.text);
    }
    cr_assert_eq(wu_world_hash(world), hash);
    expect_no_errors();
}

Test(inspector, rewind_stops_at_a_save) {
    wu_run_steps(run, 99);
    wu_run_tap(run, "O");
    wu_run_steps(run, 30);
    wu_run_tap(run, "F6");
    cr_assert(wu_tick(root) == 100 && wu_slot_status(root) == WU_SLOT_FULL);
}

Test(inspector, survival_rewinds_through_cards_and_plays_back_to_the_same_hash) {
    finish();
    cr_assert(
        try_app(&toybox, (const char *const[]){"--mode=survival", "--character=girl", "--autoplay", NULL}));
    wu_run_tap(run, "F1");
    while (figure("level") < 2) cr_assert(wu_run_steps(run, 100));
    wu_run_steps(run, 200);
    uint64_t hash = wu_world_hash(world);
    for (int i = 0; i < 8; i++) wu_run_tap(run, "F6");
    cr_assert_eq(figure("level"), 1);
    for (int i = 0; i < 8 * WU_TICKS_PER_SECOND; i++) wu_run_tap(run, "F8");
    cr_assert_eq(wu_world_hash(world), hash);
    expect_no_errors();
}

Test(inspector, the_free_camera_flies_while_the_world_stands_and_keeps_its_keys_from_the_game) {
    wu_run_steps(run, 5);
    WuCamera games = wu_camera(root);
    wu_run_tap(run, "F3");
    cr_assert_lt(wu_distance(wu_inspector_camera(run, 1).position, games.position), 1e-4f);
    wu_run_key(run, "D", true);
    wu_run_steps(run, 30);
    wu_run_tap(run, "F5");
    uint64_t hash = wu_world_hash(world);
    wu_run_steps(run, 30);
    wu_run_key(run, "D", false);
    wu_run_steps(run, 30);
    cr_assert_float_eq(wu_inspector_camera(run, 1).position.x, games.position.x + 10, 1e-3);

    wu_run_pointer(run, 600, 300);
    wu_run_key(run, "MouseRight", true);
    wu_run_pointer(run, 700, 300);
    wu_run_key(run, "MouseRight", false);
    wu_run_pointer(run, 100, 300);
    WuCamera free = wu_inspector_camera(run, 1);
    cr_assert_float_eq(wu_yaw_of(wu_subtract(free.target, free.position)), WU_PI - 0.4f, 1e-3);
    cr_assert(figure("x") == 0 && wu_world_hash(world) == hash);
    wu_run_tap(run, "F1");
    cr_assert_eq(wu_inspector_camera(run, 1).position.x, games.position.x);
}

Test(inspector, it_keeps_the_log_through_a_rewind_and_forgets_later_rays) {
    wu_run_steps(run, 20);
    wu_log(root, WU_WARNING, "low on %s", "jam");
    wu_log(root, WU_WARNING, "low on jam");
    wu_solid(root, .position = {50, 0, 5}, .size = {2, 2, 2});
    wu_ray(root, .from = {50, 1, 0}, .direction.z = 1);
    const WuInspector *inspector = run->inspector;
    const WuRayTrace *ray = &inspector->rays[wu_ring_place(inspector->ray_ring, 0, WU_LOGGED_RAYS)].ray;
    cr_assert(ray->hit && ray->to.z == 4);
    uint32_t rays = inspector->ray_ring.count;
    wu_run_tap(run, "F7");
    cr_assert_lt(inspector->ray_ring.count, rays);
    cr_assert(inspector->log_ring.count == 1 && inspector->log[0].times == 2);
    cr_assert_str_eq(inspector->log[0].message, "low on jam");
    expect_logged("low on jam");
}
