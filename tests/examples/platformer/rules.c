/* The platformer, played through its input. */
#include "platformer.h"

#include "support/scratch.h"
#include "support/world.h"

static WuRun *run;

static void begin(const char *flag, const char *value) {
    WuProblem problem;
    const char *assets = EXAMPLE_DIR "/assets";
    run = wu_run_start(
        &app, &(WuRunDefinition){WU_ARGUMENTS("--assets", assets, flag, value), .logger = capturing_logger()},
        &problem);
    cr_assert_not_null(run, "%s", problem.text);
    world = wu_run_world(run);
    root = wu_root(world);
    wu_run_steps(run, 5);
}

static void end(void) {
    wu_save_destroy(wu_save_capture_whole(world, NULL, NULL));
    cr_expect_eq(wu_error_count(world), 0, "%s", logged);
    cr_expect_eq(wu_run_finish(run), 0, "%s", logged);
}

static void play(int ticks) { wu_run_steps(run, (uint32_t)ticks); }
static void hold(const char *key) { wu_run_key(run, key, true); }
static void let_go(const char *key) { wu_run_key(run, key, false); }
static void tap(const char *key) { wu_run_tap(run, key), play(2); }
static Journey *journey(void) { return wu_shared(root, Journey); }
static WuVec3 place(void) { return wu_position(root, journey()->hero); }
static bool is_in(int state) { return wu_in_state(wu_as(root, journey()->hero), state); }

static int play_until(int state) {
    int ticks = 0;
    for (; ticks < 400 && !is_in(state); ticks++) play(1);
    cr_assert(is_in(state), "he is in %s at %g, %g", wu_state_name(wu_as(root, journey()->hero)), place().x,
              place().y);
    return ticks;
}

static void put_at(float x, float y) {
    wu_teleport(root, journey()->hero, wu_vec3(x, y, 0));
    play(1);
}

static void begin_meadow(void) {
    begin(NULL, NULL);
    tap("Return");
    play(10);
    cr_assert(is_in(IDLE), "%s", logged);
}

TestSuite(platformer, .init = begin_meadow, .fini = end);
TestSuite(journey, .init = open_scratch, .fini = close_scratch);

Test(journey, the_bot_brings_pip_home) {
    begin("--autoplay", NULL);
    cr_assert_not(wu_run_steps(run, 120 * 60), "still at %g of level %u", place().x, journey()->levels);
    cr_assert(journey()->home && journey()->levels == 2 && journey()->coins > 15);
    end();
}

Test(journey, continue_goes_on_from_the_last_lantern_in_a_new_run) {
    begin("--profile", scratch);
    tap("Return");
    hold("Right");
    play(60);
    put_at(52.5f, 7);
    play(20);
    uint32_t coins = journey()->coins, left = wu_count(root, Coin);
    cr_assert_gt(coins, 0);
    end();
    begin("--profile", scratch);
    tap("Return");
    play(20);
    cr_assert(journey()->coins == coins && wu_count(root, Coin) == left && fabsf(place().x - 53.5f) < 1);
    put_at(65, 1);
    play_until(HURT);
    play_until(IDLE);
    cr_assert(place().x == 53.5f && journey()->tumbles == 1);
    end();
}

static float height_of_jump(int ticks_held) {
    float ground = place().y, top = ground;
    hold("Space");
    for (int i = 0; i < 60; i++) {
        if (i == ticks_held) let_go("Space");
        play(1);
        top = wu_max(top, place().y);
    }
    cr_assert(is_in(IDLE));
    return top - ground;
}

Test(platformer, a_jump_is_as_high_as_its_button_is_held) {
    float hop = height_of_jump(2), middle = height_of_jump(7), full = height_of_jump(50);
    cr_assert(hop > 1 && hop < 1.4f && middle > hop + 0.8f && full > middle + 0.8f && full < 3.6f, "%g %g %g",
              hop, middle, full);
}

Test(platformer, he_can_jump_for_a_tenth_of_a_second_after_a_ledge) {
    for (int late = 0; late < 9; late++) {
        put_at(56.5f, 7);
        play_until(GROUND);
        hold("Right");
        play_until(COYOTE);
        let_go("Right");
        play(late);
        tap("Space");
        cr_assert_eq(is_in(JUMP), late < 5, "%d ticks late", late);
        play(60);
    }
}

Test(platformer, a_press_just_before_the_ground_jumps_on_landing) {
    put_at(4, 7);
    play_until(FALL);
    put_at(4, 7);
    int falling = play_until(GROUND);
    for (int early = 1; early < 12; early++) {
        put_at(4, 7);
        play_until(FALL);
        put_at(4, 7);
        play(falling - early - 1);
        hold("Space");
        play(early + 3);
        cr_assert_eq(is_in(JUMP), early <= 6, "%d ticks early", early);
        let_go("Space");
        play(60);
    }
}

/* Every stretch of level ground and slopes in both maps, each way, is run at an even speed and never left. */
Test(journey, he_never_catches_on_a_seam) {
    static const struct {
        const char *level;
        float from, from_y, to, to_y;
    } stretches[] = {{"meadow", 1, 3, 35, 3},        {"meadow", 104.5f, 7, 122, 3},
                     {"meadow", 73.5f, 4, 82.5f, 4}, {"meadow", 11.2f, 7, 14.8f, 7},
                     {"meadow", 40.2f, 6, 42.8f, 6}, {"cave", 1, 7, 17, 3},
                     {"cave", 103.5f, 9, 115, 9}};
    for (size_t i = 0; i < 2 * WU_COUNT(stretches); i++) {
        begin("--level", stretches[i / 2].level);
        tap("Return");
        for (WuWalk walk = wu_walk(root, Snail); wu_next(&walk);) wu_hide(root, walk.entity);
        for (WuWalk walk = wu_walk(root, Flier); wu_next(&walk);) wu_hide(root, walk.entity);
        float way = i % 2 ? -1 : 1, goal = i % 2 ? stretches[i / 2].from : stretches[i / 2].to;
        put_at(i % 2 ? stretches[i / 2].to : stretches[i / 2].from,
               i % 2 ? stretches[i / 2].to_y : stretches[i / 2].from_y);
        hold(i % 2 ? "Left" : "Right");
        play(8);
        for (float x = place().x; (goal - x) * way > 0; x = place().x) {
            play(1);
            cr_assert_float_eq((place().x - x) * way * 60, tuning(root)->run_speed, 0.02, "stretch %zu at %g",
                               i, x);
            cr_assert(is_in(RUN), "stretch %zu at %g", i, x);
        }
        end();
    }
}

Test(platformer, nor_on_one_in_a_wall_that_he_is_pressed_against) {
    put_at(94.9f + 0.45f, 8);
    hold("Left");
    for (float y = place().y; !is_in(HURT); y = place().y) {
        play(1);
        cr_assert(place().y < y || is_in(HURT), "at %g", y);
    }
}

Test(platformer, a_raft_carries_him_and_a_plank_lets_him_through) {
    WuEntity raft = {0};
    for (WuWalk walk = wu_walk(root, Raft); wu_next(&walk);) raft = walk.entity;
    put_at(wu_position(root, raft).x, 4.2f);
    play(20);
    float beside = place().x - wu_position(root, raft).x;
    for (int i = 0; i < 300; i++, play(1))
        cr_assert(is_in(IDLE) && fabsf(place().x - wu_position(root, raft).x - beside) < 0.01f);
    put_at(41.5f, 3);
    hold("Space");
    play(60);
    cr_assert_float_eq(place().y, 6, 0.01);
    tap("Down");
    play(40);
    cr_assert_float_eq(place().y, 3, 0.01);
}

Test(platformer, a_snail_stings_from_the_side_and_pops_from_above) {
    WuEntity snail = wu_nearest(root, .center = {33, 3, 0}, .radius = 5, .layers = CRITTERS);
    put_at(wu_position(root, snail).x - 1.5f, 3);
    play_until(HURT);
    play_until(IDLE);
    cr_assert(wu_alive(root, snail) && place().x == 4.5f);
    put_at(wu_position(root, snail).x, 4.5f);
    play_until(BOUNCE);
    cr_assert(!wu_alive(root, snail) && journey()->tumbles == 1);
}

Test(platformer, a_knock_empties_a_prize_and_breaks_a_crate) {
    for (int x = 12; x <= 13; x++) {
        put_at((float)x + 0.5f, 3);
        height_of_jump(50);
    }
    cr_assert_str_eq(wu_tile_at(root, "Ground", wu_vec3(12.5f, 6.5f, 0)).name, "empty");
    cr_assert(!wu_tile_at(root, "Ground", wu_vec3(13.5f, 6.5f, 0)).id && journey()->coins == 1);
}

Test(journey, it_plays_by_gamepad_and_by_touch) {
    begin(NULL, NULL);
    tap("PadA");
    wu_run_push(run, "PadLeftStickRight", 0.8f);
    play(20);
    tap("PadA");
    cr_assert(place().x > 6 && is_in(JUMP));
    wu_run_push(run, "PadLeftStickRight", 0);
    tap("PadStart");
    cr_assert(wu_paused(root));
    tap("PadB");
    play(60);
    cr_assert_not(wu_paused(root));
    wu_run_lift(run, 1);
    play(2);
    float x = place().x;
    wu_run_touch(run, 1, 110, 600);
    wu_run_touch(run, 2, 1140, 590);
    play(12);
    cr_assert(place().x < x - 0.5f && is_in(JUMP));
    end();
}
