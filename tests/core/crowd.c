#include "support/space.h"

TestSuite(crowd, .init = open_world, .fini = close_world);

static WuEntity seeker_at(float x, float z, float radius, WuEntity goal, float stop) {
    WuEntity agent = body_at(x, z, radius);
    wu_seek(wu_as(root, agent), .entity = goal, .speed = 3.5f, .stop = stop);
    return agent;
}

static int ticks_to_arrive(WuEntity agent, int most) {
    int ticks = 0;
    for (; !wu_arrived(root, agent) && ticks < most; ticks++) step(1);
    return ticks;
}

Test(crowd, a_seeker_stops_at_its_distance_facing_the_goal) {
    WuEntity goal = thing_at(-10, 0, 0), agent = seeker_at(0, 0, 0.5f, goal, 1.2f);
    step(60);
    expect_near(wu_speed(root, agent), 3.5f, 1e-4);
    expect_near(ticks_to_arrive(agent, 200), 93, 2);
    step(30);
    expect_point(at(agent), -8.8f, 0, 0, 1e-3);
    expect_point(wu_forward(root, agent), -1, 0, 0, 1e-3);
    cr_assert_eq(wu_speed(root, agent), 0);
}

Test(crowd, a_seeker_with_no_stop_distance_stands_next_to_its_goal_without_shoving_it) {
    WuEntity goal = body_at(5, 0, 1), agent = seeker_at(0, 0, 0.5f, goal, 0);
    step(200);
    cr_assert(wu_arrived(root, agent));
    expect_point(at(agent), 3.4f, 0, 0, 0.02);
    expect_point(at(goal), 5, 0, 0, 0.02);
}

Test(crowd, orders_given_in_every_tick_to_moving_points_still_find_the_way) {
    WuEntity agents[6];
    for (int i = 0; i < 6; i++) {
        wu_solid(root, .position = {0, 0, (float)i * 20}, .size = {1, 2, 10});
        agents[i] = body_at(-4, (float)i * 20, 0.5f);
    }
    for (int tick = 0; tick < 400; tick++) {
        for (int i = 0; i < 6; i++)
            wu_seek(wu_as(root, agents[i]), .point = {4 + (float)tick / 100, 0, (float)i * 20}, .speed = 3.5f,
                    .stop = 1);
        step(1);
    }
    for (int i = 0; i < 6; i++) expect_point(at(agents[i]), 8, 0, (float)i * 20, 1.1);
}

Test(crowd, each_of_many_different_orders_is_followed) {
    WuEntity runners[300];
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 300; i++) {
            if (!round) runners[i] = body_at(0, (float)i * 2, 0.5f);
            wu_steer(wu_as(root, runners[i]), wu_vec3((float)(round ? i % 7 : i), 0, 0));
        }
        step(6);
    }
    for (int i = 0; i < 300; i++) expect_near(at(runners[i]).x, (float)(i + i % 7) / 10, 1e-3);
}

Test(crowd, a_seeker_stands_once_its_goal_has_gone) {
    WuEntity goal = thing_at(10, 0, 0), agent = seeker_at(2, 0, 0.5f, goal, 0);
    step(10);
    wu_hide(root, goal);
    float x = at(agent).x;
    step(10);
    cr_assert_eq(at(agent).x, x);
    cr_assert_not(wu_arrived(root, agent));
}

Test(crowd, the_newest_order_rules_and_the_one_before_resumes) {
    WuEntity agent = body_at(0, 0, 0.5f);
    WuContext *own = wu_as(root, agent);
    WuOrder first = wu_steer(own, wu_vec3(1, 0, 0));
    WuScope scope = wu_scope_open(own);
    wu_strafe(wu_in(root, scope), wu_vec3(0, 0, -2));
    WuOrder again = wu_steer(own, wu_vec3(3, 0, 0));
    cr_assert(first.index == again.index && first.generation == again.generation);
    step(60);
    expect_point(at(agent), 0, 0, -2, 1e-4);
    cr_assert_eq(wu_yaw(root, agent), 0);
    wu_scope_end(root, scope);
    step(60);
    expect_point(at(agent), 3, 0, -2, 1e-4);
    expect_near(wu_yaw(root, agent), WU_PI / 2, 1e-3);
    cr_assert(wu_order_end(root, first));
    cr_assert_not(wu_order_end(root, first));
    step(5);
    expect_point(at(agent), 3, 0, -2, 1e-4);
}

Test(crowd, an_order_waits_for_a_body) {
    WuEntity agent = thing_at(0, 0, 0);
    wu_steer(wu_as(root, agent), wu_vec3(1, 0, 0));
    step(10);
    cr_assert_eq(at(agent).x, 0);
    wu_body(root, agent, .radius = 0.5f);
    step(60);
    expect_near(at(agent).x, 1, 1e-4);
}

Test(crowd, speed_scales_multiply_and_a_frozen_agent_neither_turns_nor_yields) {
    WuEntity agent = body_at(0, 0, 0.5f);
    WuContext *own = wu_as(root, agent);
    wu_steer(own, wu_vec3(8, 0, 0));
    wu_scale_speed(own, 0.5f);
    WuScope chill = wu_scope_open(own);
    wu_scale_speed(wu_in(root, chill), 0);
    WuEntity other = body_at(0.3f, 0, 0.5f);
    step(30);
    cr_assert(at(agent).x == 0 && wu_yaw(root, agent) == 0 && at(other).x > 1);
    wu_hide(root, other);
    wu_scale_speed(wu_in(root, chill), 0.25f);
    step(60);
    expect_near(at(agent).x, 1, 1e-4);
    wu_scope_end(root, chill);
    expect_near(wu_speed(root, agent), 4, 0);
}

Test(crowd, a_decoy_draws_seekers_but_not_those_that_flee) {
    WuEntity player = thing_at(0, 0, 10), sheep = thing_at(10, 0, 0);
    WuEntity chaser = seeker_at(0, 0, 0.5f, player, 1), coward = body_at(0, -5, 0.5f);
    wu_flee(wu_as(root, coward), .entity = player, .speed = 3, .stop = 20);
    wu_decoy(wu_as(root, sheep), player);
    step(240);
    expect_point(at(chaser), 9, 0, 0, 0.01);
    expect_point(at(coward), 0, 0, -10, 0.02);
    cr_assert(wu_arrived(root, coward));
    wu_hide(root, sheep);
    step(300);
    expect_near(wu_distance_between(root, chaser, player), 1, 0.02);
}

Test(crowd, bad_orders_are_errors) {
    WuContext *own = wu_as(root, body_at(0, 0, 1));
    cr_assert(wu_is_null(wu_seek(own, .speed = -1)));
    cr_assert(wu_is_null(wu_flee(own, .speed = 1, .stop = NAN)));
    cr_assert(wu_is_null(wu_steer(own, wu_vec3(INFINITY, 0, 0))));
    cr_assert(wu_is_null(wu_scale_speed(own, -1)));
    cr_assert(wu_is_null(wu_steer(root, wu_vec3(1, 0, 0))));
    expect_logged("only an entity takes movement orders");
    cr_assert(wu_is_null(wu_steer(wu_as(root, (WuEntity){0}), wu_vec3(1, 0, 0))));
}

Test(crowd, a_seeker_leaves_a_dead_end_by_nearly_the_shortest_way) {
    wu_solid(root, .position = {5, 0, 0}, .size = {0.2f, 2, 10});
    wu_solid(root, .position = {1, 0, 5}, .size = {8, 2, 0.2f});
    wu_solid(root, .position = {1, 0, -5}, .size = {8, 2, 0.2f});
    WuEntity agent = seeker_at(0, 1, 0.5f, thing_at(10, 0, 0), 0.5f);
    /* The shortest way is 21 m, which takes 360 ticks. */
    cr_assert_lt(ticks_to_arrive(agent, 1000), 430);
}

Test(crowd, a_seeker_finds_its_way_through_a_long_maze) {
    wu_floor(root, .width = 100, .depth = 44);
    for (int i = 0; i < 5; i++)
        wu_solid(root, .position = {(float)i * 16 - 32, 0, i % 2 ? 2 : -2}, .size = {0.1f, 2, 40});
    WuEntity agent = seeker_at(-45, 0, 0.5f, thing_at(45, 0, 0), 1);
    /* About 205 m. */
    cr_assert_lt(ticks_to_arrive(agent, 6000), 3900);
}

Test(crowd, a_large_body_goes_round_a_door_that_a_small_one_takes) {
    wu_solid(root, .position = {0, 0, 5}, .size = {1, 3, 8.2f});
    wu_solid(root, .position = {0, 0, -5}, .size = {1, 3, 8.2f});
    WuEntity goal = thing_at(6, 0, 0), small = seeker_at(-3, 2, 0.5f, goal, 1),
             large = seeker_at(-8, 0, 1.25f, goal, 3);
    cr_assert_lt(ticks_to_arrive(small, 1000), 170);
    cr_assert_lt(ticks_to_arrive(large, 1000), 380);
}

Test(crowd, a_seeker_reaches_a_goal_that_hugs_the_far_side_of_a_wall) {
    wu_solid(root, .size = {0.1f, 2, 8});
    WuEntity agent = seeker_at(-5, 0, 1.25f, thing_at(0.4f, 0, 0), 1);
    cr_assert_lt(ticks_to_arrive(agent, 1000), 330);
}

Test(crowd, wanderers_with_goals_of_their_own_each_get_round) {
    WuEntity agents[40];
    for (int i = 0; i < 40; i++) {
        float z = (float)i * 12;
        wu_solid(root, .position = {0, 0, z}, .size = {1, 2, 5});
        agents[i] = body_at(-4, z, 0.5f);
        wu_seek(wu_as(root, agents[i]), .point = {4, 0, z}, .speed = 3.5f);
    }
    step(500);
    for (int i = 0; i < 40; i++) cr_assert(wu_arrived(root, agents[i]), "agent %d", i);
}

Test(crowd, one_that_flees_gets_round_a_box_in_its_way) {
    wu_solid(root, .position = {4, 0, 0}, .size = {1, 2, 6});
    WuEntity coward = body_at(1, 0, 0.5f);
    wu_flee(wu_as(root, coward), .point = {0, 0, 0}, .speed = 3.5f);
    step(240);
    cr_assert_gt(wu_length(at(coward)), 9);
}

Test(crowd, agents_pass_each_other_head_on_and_go_round_a_bystander) {
    WuEntity east = seeker_at(-5, 0, 0.5f, thing_at(8, 0, 0), 0.1f),
             west = seeker_at(5, 0, 0.5f, thing_at(-8, 0, 0), 0.1f);
    WuEntity post = thing_at(6.2f, 0, 0);
    wu_body(root, post, .radius = 0.5f, .firm = true);
    step(360);
    cr_assert(wu_arrived(root, east) && wu_arrived(root, west));
    expect_point(at(post), 6.2f, 0, 0, 0);
}

Test(crowd, bodies_at_different_heights_pass) {
    wu_solid(root, .position = {0, 2, 0}, .size = {4, 0.2f, 4});
    WuEntity above = thing_at(0, 2.2f, 0), below = body_at(-3, 0, 0.5f);
    wu_body(root, above, .radius = 0.5f);
    wu_steer(wu_as(root, below), wu_vec3(3, 0, 0));
    step(120);
    expect_point(at(above), 0, 2.2f, 0, 1e-6);
    expect_point(at(below), 3, 0, 0, 1e-4);
}

enum { MOST = 17000 };
static WuEntity agents[MOST];

/* How many agents are nearer to another than three quarters of their two radii. */
static int overlapping(int count) {
    int crushed = 0;
    for (int i = 0; i < count; i++) {
        float radius = wu_body_of(root, agents[i]).radius;
        bool overlaps = false;
        for (WuFound found = wu_find(root, .center = at(agents[i]), .radius = 5, .ignore = agents[i]);
             wu_next_found(&found);)
            overlaps |= found.distance < 0.75f * (radius + wu_body_of(root, found.entity).radius);
        crushed += overlaps;
    }
    return crushed;
}

static WuEntity muster(int count, int one_large_in) {
    WuRandom dice = wu_random_seeded(5);
    float half = sqrtf((float)count);
    wu_floor(root, .width = 2 * half, .depth = 2 * half);
    for (int i = 0; i < 6; i++)
        wu_solid(root, .position = wu_times(wu_heading((float)i), 6), .size = {1, 2, 3}, .yaw = (float)i);
    WuEntity goal = thing_at(1, 0, 0);
    for (int i = 0; i < count; i++) {
        float x = wu_random_between(&dice, -half, half), z = wu_random_between(&dice, -half, half);
        agents[i] = seeker_at(x, z, i % one_large_in == 1 ? 1.25f : 0.4f, goal, 1);
    }
    return goal;
}

static void expect_a_tidy_pile(int one_large_in) {
    WuEntity goal = muster(300, one_large_in);
    step(900);
    cr_assert_leq(overlapping(300), 3);
    float distance = 0;
    for (int i = 0; i < 300; i++) {
        cr_assert(wu_is_free(root, at(agents[i]), wu_body_of(root, agents[i]).radius - 0.01f));
        distance += wu_distance_between(root, agents[i], goal) / 300;
    }
    cr_assert_lt(distance, 14);
}

Test(crowd, a_pile_up_does_not_overlap_or_enter_solids) { expect_a_tidy_pile(1); }
Test(crowd, nor_does_one_with_a_few_large_bodies) { expect_a_tidy_pile(10); }
Test(crowd, nor_does_one_with_many_large_bodies) { expect_a_tidy_pile(2); }

Test(crowd, bodies_shown_on_one_point_come_apart) {
    for (int i = 0; i < 200; i++) agents[i] = body_at(3, 3, 0.4f);
    step(400);
    cr_assert_leq(overlapping(200), 2);
}

Test(crowd, so_do_seekers_of_mixed_sizes_shown_on_their_goal) {
    WuEntity goal = thing_at(3, 0, 3);
    for (int i = 0; i < 300; i++) agents[i] = seeker_at(3, 3, i % 10 ? 0.4f : 1.25f, goal, 0);
    step(600);
    cr_assert_leq(overlapping(300), 3);
}

Test(crowd, a_pile_up_comes_to_rest) {
    muster(200, 20);
    step(900);
    WuVec3 before[200];
    for (int i = 0; i < 200; i++) before[i] = at(agents[i]);
    step(1);
    float moved = 0;
    for (int i = 0; i < 200; i++) moved += wu_distance(before[i], at(agents[i])) / 200;
    cr_assert_lt(moved * WU_TICKS_PER_SECOND, 0.1f);
}

/* Takes the ranges last first, as threads might. */
static void run_backwards(void *user, WuWork *work, void *job, uint32_t count) {
    ++*(int *)user;
    while (count--) work(job, count, count + 1);
}

Test(crowd, the_hash_does_not_depend_on_how_the_work_is_shared) {
    muster(MOST, 30);
    step(8);
    uint64_t hash = wu_world_hash(world);
    close_world();
    int runs = 0;
    open_world_with((WuWorldDefinition){.parallel = {run_backwards, &runs}});
    muster(MOST, 30);
    step(8);
    cr_assert_geq(runs, 8 * 4, "the three stages of the sort, and the move");
    cr_assert_eq(wu_world_hash(world), hash);
}

static uint64_t hash_with_giants(WuParallel parallel) {
    close_world();
    open_world_with((WuWorldDefinition){.parallel = parallel});
    muster(MOST, 30);
    for (int i = 0; i < 400; i++) body_at(10 + (float)i / 100, 10, 1.5f + (float)(i % 2));
    step(4);
    return wu_world_hash(world);
}

/* A heap of them puts more contacts in one part of the grid than that part has room for. */
Test(crowd, a_heap_of_giants_gives_one_hash_however_the_work_is_shared) {
    int runs = 0;
    cr_assert_eq(hash_with_giants((WuParallel){run_backwards, &runs}), hash_with_giants((WuParallel){0}));
    cr_assert_gt(runs, 4 * 5, "the sort, the contacts and the move, and a second search for contacts");
}

Test(crowd, a_snapshot_taken_while_a_field_is_half_made_continues_the_same) {
    WuEntity goal = muster(200, 20);
    wu_set_velocity(root, goal, wu_vec3(2, 0, 1));
    step(3);
    WuSnapshot *snapshot = wu_snapshot_create(world);
    cr_assert(wu_snapshot_save(snapshot));
    step(100);
    uint64_t hash = wu_world_hash(world);
    cr_assert(wu_snapshot_restore(snapshot));
    step(100);
    cr_assert_eq(wu_world_hash(world), hash);
}

Test(crowd, a_moving_crowd_allocates_nothing_after_warm_up) {
    WuEntity goal = muster(200, 20);
    wu_set_velocity(root, goal, wu_vec3(2, 0, 1));
    step(60);
    long before = allocations;
    for (int tick = 0; tick < 200; tick++) {
        wu_find(root, .center = at(goal), .radius = 4);
        step(1);
    }
    cr_assert_eq(allocations, before);
}

static void play_short_of_memory(void) {
    wu_floor(root, .width = 30, .depth = 30);
    wu_solid(root, .size = {1, 2, 6});
    WuEntity goal = thing_at(5, 0, 0);
    wu_follow(root, .entity = goal, .offset = {0, 9, 9});
    for (int i = 0; i < 20; i++) {
        WuEntity agent = wu_show(root, Thing, {0}, .position = {-5, (float)(i % 2), (float)i - 10},
                                 .parent = i == 7 ? goal : (WuEntity){0});
        wu_body(root, agent, .radius = i ? 0.4f : 1.2f, .ghost = i % 5 == 4);
        wu_seek(wu_as(root, agent), .entity = goal, .speed = 3);
        wu_push(root, agent, wu_vec3(1, 0, 0));
        wu_find(root, .radius = 20);
    }
    wu_decoy(wu_as(root, goal), goal);
    step(12);
    wu_ray(root, .from = {-9, 0.5f, 0}, .direction = {1, 0, 0});
}

Test(crowd, any_allocation_may_fail) {
    long first = allocations;
    play_short_of_memory();
    for (long failing = 1, count = allocations - first; failing <= count; failing++) {
        close_world();
        failing_allocation = 0;
        open_world();
        failing_allocation = allocations + failing;
        play_short_of_memory();
        expect_logged("out of memory");
    }
}
