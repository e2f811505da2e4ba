/* Calls whose cost once grew with things that they didn't touch. Each test is of a size at which that would
 * take many minutes, and checks its answers. */
#include "support/space.h"

static int sorts;

/* A large grid hands each of the three stages of its sort to this. */
static void count_stage(void *user, WuWork *work, void *job, uint32_t count) {
    sorts++;
    work(job, 0, count);
}

static void open_counting_world(void) { open_world_with((WuWorldDefinition){.parallel = {count_stage}}); }

TestSuite(space_cost, .init = open_counting_world, .fini = close_world);

static WuVec3 spot(int i, float gap) {
    return wu_vec3((float)(i % 200) * gap, 0, floorf((float)i / 200) * gap);
}

static WuEntity ghost(WuVec3 position, uint32_t layers, WuEntity parent) {
    WuEntity entity = wu_show(root, Thing, {0}, .position = position, .parent = parent);
    wu_body(root, entity, .radius = 0.3f, .layers = layers, .ghost = true);
    return entity;
}

Test(space_cost, hard_58_units_turn_their_shields_and_look_round) {
    enum { UNITS = 20000 };
    static WuEntity units[UNITS], shields[UNITS];
    for (int i = 0; i < UNITS; i++) {
        units[i] = ghost(spot(i, 4), 1, (WuEntity){0});
        shields[i] = ghost(wu_vec3(0, 0, 1), 2, units[i]);
    }
    step(1);
    sorts = 0;
    for (int i = 0; i < UNITS; i++) {
        wu_set_yaw(root, units[i], (float)i);
        WuVec3 shield = wu_along(spot(i, 4), wu_heading((float)i), 1);
        if (!wu_same(wu_nearest(root, .center = shield, .radius = 0.05f), shields[i]))
            cr_assert_fail("unit %d", i);
    }
    cr_assert_leq(sorts, 3 * 2, "%d", (int)sorts);
}

Test(space_cost, a_bare_child_still_follows_once_it_has_a_child_or_a_body) {
    WuEntity top = thing_at(0, 0, 0), middle = thing_at(0, 0, 1), end = thing_at(0, 0, 1);
    wu_attach(root, middle, top);
    for (int i = 1; i <= 3; i++) {
        if (i == 2) wu_attach(root, end, middle);
        if (i == 3) wu_body(root, end, .radius = 0.1f, .ghost = true);
        WuVec3 middle_was = at(middle), end_was = at(end);
        wu_nearest(root, .radius = 1);
        wu_set_position(root, top, wu_vec3(10 * (float)i, 0, 0));
        expect_near(at(middle).x - middle_was.x, 10, 1e-4);
        expect_near(at(end).x - end_was.x, i > 1 ? 10 : 0, 1e-4);
    }
    cr_assert(wu_same(wu_nearest(root, .center = at(end), .radius = 0.5f), end));
}

Test(space_cost, hard_58_a_long_chain_of_attached_bodies) {
    enum { LINKS = 60000 };
    static WuEntity links[LINKS];
    for (int i = 0; i < LINKS; i++)
        links[i] = ghost(wu_vec3(0, 0, i ? 1 : 0), 1, i ? links[i - 1] : (WuEntity){0});
    for (int tick = 1; tick <= 2; tick++) {
        for (int i = 0; i < LINKS; i++) {
            wu_set_position(root, links[i], wu_vec3(i ? 0 : (float)tick, 0, i ? 1 : 0));
            if (at(links[i]).x != (float)tick || at(links[i]).z != (float)i) cr_assert_fail("link %d", i);
        }
        cr_assert(wu_same(wu_nearest(root, .center = {(float)tick, 0, LINKS}, .radius = 2), links[LINKS - 1]));
        step(1);
    }
}

Test(space_cost, hard_59_each_soldier_finds_the_nearest_of_a_distant_army) {
    enum { SOLDIERS = 60000 };
    static WuEntity soldiers[SOLDIERS];
    WuRandom *dice = wu_dice(root);
    for (int i = 0; i < SOLDIERS; i++) {
        WuVec3 place = {wu_random_between(dice, 20, 300) * (i % 2 ? 1.0f : -1.0f), 0,
                        wu_random_between(dice, 0, 300)};
        soldiers[i] = ghost(place, 1 + (uint32_t)i % 2, (WuEntity){0});
    }
    step(1);
    for (int i = 0; i < SOLDIERS; i++) {
        /* Some desert, fall or run ahead on the way. */
        if (i % 1000 == 1) wu_body(root, soldiers[i - 1], .radius = 0.3f, .layers = 2, .ghost = true);
        if (i % 1000 == 2) wu_set_position(root, soldiers[i - 1], wu_vec3(0, 0, (float)i / 200));
        WuArea area = {at(soldiers[i]), INFINITY, .layers = 2 - (uint32_t)i % 2};
        WuEntity nearest = wu_nearest_in(root, &area);
        if (i % 2999) continue;
        WuFound all = wu_find_in(root, &area);
        cr_assert(wu_next_found(&all) && wu_same(all.entity, nearest), "soldier %d", i);
        wu_hide(root, nearest);
        cr_assert(wu_next_found(&all) && wu_same(all.entity, wu_nearest_in(root, &area)), "soldier %d", i);
    }
}

Test(space_cost, hard_60_one_door_moves_among_many_walls) {
    for (int i = 0; i < 30000; i++)
        wu_solid(root, .position = spot(i, 3), .size = {i % 3 ? 3 : 0.2f, 2, i % 3 ? 0.2f : 3});
    WuEntity walker = body_at(4.5f, -3, 0.4f);
    wu_steer(wu_as(root, walker), wu_vec3(3, 0, 0));
    WuObstacle door = {0};
    for (int tick = 0; tick < 20000; tick++) {
        if (tick == 100) allocations = 0;
        wu_obstacle_end(root, door);
        door = wu_solid(root, .position = {9 + (float)tick / 1000, 0, -3}, .size = {0.2f, 2, 3});
        step(1);
    }
    expect_near(at(walker).x, 28.5, 0.01);
    cr_assert_eq(allocations, 0);
}

Test(space_cost, moving_one_body_far_and_asking_does_not_sort_them_all_each_time) {
    enum { BODIES = 20000 };
    static WuEntity bodies[BODIES];
    for (int i = 0; i < BODIES; i++) bodies[i] = ghost(spot(i, 4), 1, (WuEntity){0});
    step(1);
    sorts = 0;
    for (int i = 0; i < 2 * BODIES; i++) {
        WuVec3 to = wu_add(spot(i / 2, 4), wu_vec3(i % 2 ? 2 : -900, 0, 2));
        wu_set_position(root, bodies[i / 2], to);
        if (wu_count_near(root, .center = to, .radius = 1) != 1) cr_assert_fail("move %d", i);
    }
    cr_assert_lt(sorts, 3 * 80);
}
