/* Crowds that would lock if bodies only waited for each other. */
#include "support/space.h"

TestSuite(flow, .init = open_world, .fini = close_world);

static WuEntity walkers[400];
static int count;

static void wall(float x, float z, float width, float depth) {
    wu_solid(root, .position = {x, 0, z}, .size = {width, 2, depth});
}

static WuEntity send(float x, float z, float to_x, float to_z) {
    WuEntity walker = walkers[count++] = body_at(x, z, 0.5f);
    wu_seek(wu_as(root, walker), .point = {to_x, 0, to_z}, .speed = 3.5f, .stop = 0.5f);
    return walker;
}

static void post(float x, float z) { wu_body(root, thing_at(x, 0, z), .radius = 0.5f, .firm = true); }

/* Their mean speed over two seconds, with every tremble counted. */
static float restlessness(int first, int last) {
    float moved = 0;
    for (int tick = 0; tick < 120; tick++) {
        WuVec3 before[WU_COUNT(walkers)];
        for (int i = first; i <= last; i++) before[i] = at(walkers[i]);
        step(1);
        for (int i = first; i <= last; i++) moved += wu_distance(before[i], at(walkers[i]));
    }
    return moved / 2 / (float)(last - first + 1);
}

/* Takes away those that arrive, and returns the seconds until all have. */
static float seconds_for_all(float most) {
    int ticks = 0;
    for (int left = count; left && (float)ticks < most * 60; ticks++) {
        step(1);
        for (int i = 0; i < count; i++)
            if (wu_arrived(root, walkers[i])) left -= wu_hide(root, walkers[i]);
    }
    count = 0;
    return (float)ticks / 60;
}

#define expect_all_within(seconds) \
    do { \
        float taken = seconds_for_all(4 * (seconds)); \
        cr_assert_lt(taken, seconds, "it took %.1f s", taken); \
    } while (0)

Test(flow, hard_52_a_hundred_pass_a_door_that_takes_one) {
    wu_floor(root, .width = 50, .depth = 50);
    for (int tenths = 12; tenths <= 17; tenths++) {
        float door = (float)tenths / 10;
        WuScope scope = wu_scope_open(root);
        EACH_SIDE (side)
            wu_solid(wu_in(root, scope), .position = {side * (door / 2 + 12.5f), 0, 0}, .size = {25, 2, 0.4f});
        for (int i = 0; i < 100; i++) send(((float)(i % 10) - 4.5f) * 1.2f, -3 - row_of(i, 10) * 1.2f, 0, 18);
        expect_all_within(80);
        wu_scope_end(root, scope);
    }
}

Test(flow, a_door_is_no_slower_for_a_crowd_whose_goal_is_far_beyond_it) {
    EACH_SIDE (side) wall(side * 200.7f, 0, 400, 0.4f);
    for (int i = 0; i < 100; i++) send(((float)(i % 10) - 4.5f) * 1.2f, -3 - row_of(i, 10) * 1.2f, 0, 1000);
    step(80 * 60);
    for (int i = 0; i < count; i++) cr_assert_gt(at(walkers[i]).z, 0);
}

Test(flow, hard_53_a_seeker_goes_round_firm_bodies_by_a_wall_and_in_the_open) {
    wall(0, -0.5f, 30, 1);
    post(0, 1);
    send(-6, 0.5f, 6, 0.5f);
    expect_all_within(5);
    post(0, 19.475f), post(0, 20.525f);
    send(-6, 20.1f, 6, 20);
    expect_all_within(5);
}

Test(flow, hard_53_and_round_a_long_row_of_them_and_out_of_a_pocket) {
    wall(0, -6.5f, 40, 1);
    for (int i = 0; i < 16; i++) post(0, (float)i * 1.05f - 5.4f);
    send(-6, -2, 6, -3);
    expect_all_within(14);
    for (int i = -3; i <= 3; i++) post(0, 30 + (float)i * 1.05f);
    for (int i = 1; i <= 5; i++) post(-(float)i * 1.05f, 26.85f), post(-(float)i * 1.05f, 33.15f);
    send(-9, 30, 6, 30);
    expect_all_within(14);
}

Test(flow, nobody_gets_through_firm_bodies_that_close_a_corridor) {
    wu_floor(root, .width = 30, .depth = 3.2f);
    post(0, -1.05f), post(0, 0), post(0, 1.05f);
    for (int i = 0; i < 12; i++) send(-3 - (float)i, (float)(i % 3) - 1, 4 + (float)i * 2, 0);
    step(1800);
    for (int i = 0; i < count; i++) cr_assert_lt(at(walkers[i]).x, 0);
}

Test(flow, hard_54_two_groups_pass_in_a_corridor) {
    for (int round = 0; round < 2; round++) {
        float width = round ? 1.2f : 4;
        WuScope scope = wu_scope_open(root);
        EACH_SIDE (side) {
            wu_solid(wu_in(root, scope), .position = {0, 0, side * (width / 2 + 20)}, .size = {16, 2, 40});
            for (int i = 0; i < 25; i++)
                send(side * (10 + row_of(i, 5) * 1.2f), (float)(i % 5 - 2) * 1.2f, -side * 22, 0);
        }
        expect_all_within(width > 2 ? 40 : 80);
        wu_scope_end(root, scope);
    }
}

Test(flow, hard_54_four_groups_pass_at_a_crossing) {
    for (int arm = 0; arm < 4; arm++) {
        float yaw = (float)arm * WU_PI / 2;
        WuVec3 block = wu_rotate(wu_vec3(16.5f, 0, 16.5f), yaw), goal = wu_rotate(wu_vec3(0, 0, -25), yaw);
        wall(block.x, block.z, 30, 30);
        for (int i = 0; i < 24; i++) {
            WuVec3 from = wu_rotate(wu_vec3((float)(i % 2) * 1.2f - 0.6f, 0, 4 + row_of(i, 2) * 1.2f), yaw);
            send(from.x, from.z, goal.x, goal.z);
        }
    }
    expect_all_within(60);
}

Test(flow, a_seeker_gets_through_a_resting_pile_which_then_rests_again) {
    wu_floor(root, .width = 60, .depth = 8);
    for (int i = 0; i < 60; i++) send(row_of(i, 6) * 1.2f - 6, (float)(i % 6) * 1.2f - 3, 0, 0);
    step(300);
    count = 0;
    send(-20, 0, 20, 0);
    expect_all_within(20);
    step(1800);
    cr_assert_lt(restlessness(1, 59), 0.01f);
}

Test(flow, a_pile_round_a_goal_behind_a_door_comes_to_rest_without_trembling) {
    wall(-13.3f, 0, 25, 0.4f), wall(13.3f, 0, 25, 0.4f);
    for (int i = 0; i < 300; i++) send(((float)(i % 20) - 9.5f) * 1.2f, -3 - row_of(i, 20) * 1.2f, 0, 3);
    step(5400);
    cr_assert_lt(restlessness(0, 299), 0.01f);
}

Test(flow, a_crowd_pushes_nobody_off_a_bridge) {
    wu_floor(root, .bottomless = true);
    EACH_SIDE (side) {
        wu_solid(root, .position = {side * 16, -1, 0}, .size = {20, 1, 20});
        for (int i = 0; i < 20; i++)
            send(side * (8 + row_of(i, 5) * 1.2f), (float)(i % 5 - 2) * 1.2f, -side * 22, 0);
    }
    wu_solid(root, .position = {0, -1, 0}, .size = {12, 1, 1.5f});
    expect_all_within(60);
}

Test(flow, two_crowds_cross_in_a_gate_not_much_slower_than_one_after_the_other) {
    EACH_SIDE (side) {
        wall(side * 102, 0, 200, 2);
        for (int i = 0; i < 150; i++)
            send((float)(i % 15 - 7) * 1.5f, side * (8 + row_of(i, 15) * 1.5f), 0, -side * 400);
    }
    step(45 * 60);
    for (int i = 0; i < count; i++) cr_assert_gt(at(walkers[i]).z * (i < 150 ? 1.0f : -1.0f), 1);
}

static void expect_a_still_pile(int size, float stop) {
    for (count = 0; count < size; count++) {
        walkers[count] = body_at((float)(count % 10 * 3 - 20), -20 - row_of(count, 10) * 3, 0.45f);
        wu_seek(wu_as(root, walkers[count]), .speed = 4, .stop = stop);
    }
    step(3600);
    cr_assert_lt(restlessness(0, size - 1), 0.01f);
    int arrived = 0;
    for (int i = 0; i < count; i++) {
        cr_assert_lt(wu_speed(root, walkers[i]), 0.05f);
        arrived += wu_arrived(root, walkers[i]);
    }
    cr_assert_gt(arrived, 0);
}

Test(flow, those_in_a_pile_that_rests_have_no_speed) { expect_a_still_pile(40, 1); }
Test(flow, a_pile_with_no_stop_distance_rests) { expect_a_still_pile(40, 0); }
Test(flow, so_do_four) { expect_a_still_pile(4, 0); }
