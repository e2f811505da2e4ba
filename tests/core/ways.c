#include "support/space.h"

#include <windup/inspect.h>

TestSuite(ways, .init = open_world, .fini = close_world);

static WuObstacle box(float x, float y, float z, float width, float height, float depth) {
    return wu_solid(root, .position = {x, y, z}, .size = {width, height, depth});
}

static WuObstacle wall(float x, float z, float width, float depth) { return box(x, 0, z, width, 3, depth); }

static WuEntity seeker(WuVec3 from, float radius, WuVec3 to, float stop) {
    WuEntity entity = thing_at(from.x, from.y, from.z);
    wu_body(root, entity, .radius = radius, .height = 1.8f);
    wu_seek(wu_as(root, entity), .point = to, .speed = 4, .stop = stop);
    return entity;
}

/* How far it walks before it arrives, or INFINITY. */
static float walk(WuEntity entity, int most_ticks) {
    float walked = 0;
    for (int tick = 0; tick < most_ticks && !wu_arrived(root, entity); tick++) {
        WuVec3 before = at(entity);
        step(1);
        walked += wu_distance(before, at(entity));
    }
    return wu_arrived(root, entity) ? walked : INFINITY;
}

static void reopen(void) { close_world(), open_world(); }

/* Four walls round the origin, with a gap in the western one. */
static void house(float half, float door) {
    wall(half, 0, 0.3f, 2 * half);
    EACH_SIDE (side) {
        wall(0, side * half, 2 * half, 0.3f);
        wall(-half, side * (half + door / 2) / 2, 0.3f, half - door / 2);
    }
}

Test(ways, a_path_is_taut_round_a_wall) {
    wall(0, 0, 1, 10);
    WuTrip trip = {.from = {-5, 0, 1}, .body = {.radius = 0.5f}, .to = {5, 0, 1}};
    WuPath path = wu_path_find(root, &trip);
    cr_assert(path.reaches);
    expect_point(path.points[0].position, -5, 0, 1, 0);
    expect_point(path.points[path.count - 1].position, 5, 0, 1, 1e-5);
    for (uint32_t i = 1; i + 1 < path.count; i++) {
        cr_assert(wu_is_free(root, path.points[i].position, 0.5f));
        cr_assert_gt(path.points[i].position.z, 4.5f);
    }
    /* Two tangents, two arcs and the wall's end make 13.8 m. */
    cr_assert(path.length > 13.8f && path.length < 13.8f * 1.05f);
    cr_assert_eq(wu_path_measure(root, &trip), path.length);
    cr_assert(wu_path_exists(root, &trip));
    cr_assert_eq(wu_path(root, .from = {-5, 0, 7}, .body = trip.body, .to = {90000, 0, 7}).count, 2);
}

Test(ways, a_seeker_tells_the_way_that_it_has_left) {
    wall(0, 0, 1, 10);
    WuEntity entity = seeker(wu_vec3(-5, 0, 1), 0.5f, wu_vec3(5, 0, 1), 0.1f);
    float whole = wu_way_of(root, entity).length;
    cr_assert_eq(whole, wu_path_length(root, .entity = entity, .to = {5, 0, 1}));
    step(60);
    expect_near(wu_way_of(root, entity).length, whole - 4, 0.2);
    cr_assert_eq(wu_way_of(root, body_at(9, 9, 1)).count, 0);
}

Test(ways, bad_questions_costs_and_links_are_errors) {
    cr_assert_eq(wu_path(root, .to = {1, 0, 0}).count, 0);
    expect_logged("a body needs a radius");
    cr_assert_not(wu_reachable(root, .body = {.radius = 1}, .to = {NAN, 0, 0}));
    cr_assert(isinf(wu_path_length(root, .body = {.radius = 1}, .stop = -1)));
    cr_assert(wu_is_null(wu_way_cost(root, .size = {1, 1, 1}, .cost = 0.5f)));
    expect_logged("to favour a road, give the rest a cost");
    cr_assert(wu_is_null(wu_way_cost(root, .size = {-1, 1, 1}, .cost = 2)));
    cr_assert(wu_is_null(wu_way_link(root, .to = {INFINITY, 0, 0})));
    cr_assert_eq(wu_error_count(world), 6);
}

Test(ways, a_body_takes_any_gap_that_it_fits_and_none_that_it_does_not) {
    WuRandom dice = wu_random_seeded(3);
    for (int round = 0; round < 80; round++, reopen()) {
        bool fits = round % 2;
        float radius = (float)(20 + wu_random_below(&dice, 80)) / 100, yaw = wu_random_between(&dice, 0, 3);
        float gap = radius * (fits ? 2.06f : 1.94f), thick = round % 4 < 2 ? 0.05f : 3;
        WuVec3 middle = {wu_random_between(&dice, -1, 1), 0, wu_random_between(&dice, -1, 1)};
        wu_floor(root, .center = middle, .width = 14, .depth = 14, .yaw = yaw);
        EACH_SIDE (side)
            wu_solid(root, .position = wu_add(middle, wu_rotate(wu_vec3(side * (4 + gap / 2), 0, 0), yaw)),
                     .size = {8, 3, thick}, .yaw = yaw);
        WuVec3 from = wu_add(middle, wu_rotate(wu_vec3(3, 0, -5), yaw)),
               to = wu_add(middle, wu_rotate(wu_vec3(2, 0, 5), yaw));
        WuEntity entity = seeker(from, radius, to, 0.1f);
        cr_assert_eq(wu_reachable(root, .entity = entity, .to = to), fits, "round %d", round);
        cr_assert_eq(walk(entity, 400) < 15, fits, "round %d", round);
        cr_assert_eq(wu_goal_unreachable(root, entity), !fits, "round %d", round);
    }
}

Test(ways, headroom_step_and_slope_are_each_bodys_own) {
    wu_floor(root, .width = 4, .depth = 40);
    box(0, 1.5f, -10, 4, 1, 1);
    box(0, 0, 0, 4, 0.4f, 2);
    wu_solid(root, .position = {0, 0, 11}, .size = {4, 2, 2.5f}, .ramp = true);
    box(0, 0, 16.25f, 4, 2, 8);
    WuTrip trip = {
        .from = {0, 0, -15}, .body = {.radius = 0.4f, .height = 1.4f, .step_height = 0.4f}, .to = {0, 2, 15}};
    cr_assert(wu_path_exists(root, &trip));
    WuTrip tall = trip, stiff = trip, timid = trip;
    tall.body.height = 1.6f, stiff.body.step_height = 0.3f, timid.body.max_slope = WU_DEGREES(30);
    cr_assert_not(wu_path_exists(root, &tall) || wu_path_exists(root, &stiff) || wu_path_exists(root, &timid));
}

Test(ways, hard_48_a_maze_of_thin_walls_in_a_large_level) {
    EACH_SIDE (side) wall(side * 150, side * 150, 1, 1);
    for (int i = 0; i < 6; i++) wall((float)i * 2.037f, i % 2 ? 3 : -3, 0.02f, 12);
    for (int tenths = 2; tenths <= 5; tenths++) {
        float radius = (float)tenths / 10;
        WuEntity entity = seeker(wu_vec3(-radius - 0.02f, 0, 0), radius, wu_vec3(20, 0, 0), 1);
        cr_assert_lt(walk(entity, 900), 40);
        wu_hide(root, entity);
    }
}

Test(ways, hard_49_a_rock_far_away_leaves_doors_working) {
    house(6, 1.6f);
    float alone = wu_path_length(root, .from = {0, 0, 2}, .body = {.radius = 0.4f}, .to = {30, 0, 0});
    wall(1000, 1000, 1, 1), wall(-90000, 90000, 1, 1);
    cr_assert_eq(wu_path_length(root, .from = {0, 0, 2}, .body = {.radius = 0.4f}, .to = {30, 0, 0}), alone);
    cr_assert_lt(walk(seeker(wu_vec3(0, 0, 2), 0.4f, wu_vec3(30, 0, 0), 0.1f), 1000), alone * 1.02f);
}

Test(ways, hard_50_ten_thousand_seekers_with_a_goal_each_arrive_as_soon_as_one) {
    enum { SIDE = 100 };
    static WuEntity seekers[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        float x = (float)(i % SIDE * 4), z = (row_of(i, SIDE) * 4);
        if (i < SIDE) wall(200, x + 2, 404, 0.1f);
        wall(x + 2, z - 1, 0.2f, 2.2f);
        seekers[i] = seeker(wu_vec3(x + 1, 0, z - 1), 0.3f, wu_vec3(x + 3, 0, z - 1), 0.2f);
    }
    int ticks = 0;
    for (; !wu_arrived(root, seekers[0]) && ticks < 100; ticks++) step(1);
    cr_assert(ticks > 50 && ticks < 80, "%d", ticks);
    step(2);
    for (int i = 0; i < SIDE * SIDE; i++) cr_assert(wu_arrived(root, seekers[i]), "seeker %d", i);
}

static void stairs(float x, float bottom) {
    for (int i = 0; i < 20; i++) box(x, bottom, 4 - ((float)i + 0.5f) / 5, 4, (float)(i + 1) / 5, 0.2f);
}

Test(ways, hard_51_a_balcony_is_reached_by_its_stairs_and_not_from_below) {
    stairs(6, 0);
    box(0, 3.9f, -4, 20, 0.1f, 8);
    WuEntity entity = seeker(wu_vec3(0, 0, -4), 0.45f, wu_vec3(0, 4, -4), 1);
    step(2);
    cr_assert_not(wu_arrived(root, entity) || wu_goal_unreachable(root, entity));
    cr_assert_lt(walk(entity, 600), 22);
    expect_near(at(entity).y, 4, 1e-4);

    /* The way down is by the stairs too. */
    wu_seek(wu_as(root, entity), .point = {-6, 0, 3}, .speed = 4, .stop = 0.5f);
    for (int tick = 0; tick < 600 && !wu_arrived(root, entity); tick++) {
        step(1);
        cr_assert(wu_grounded(root, entity));
    }
    cr_assert(wu_arrived(root, entity));
}

Test(ways, hard_51_so_is_a_basement_and_a_room_on_a_slab) {
    wu_floor(root, .bottomless = true);
    box(0, -5, 0, 40, 1, 40);
    stairs(6, -4);
    box(0, -0.2f, -4, 20, 0.2f, 8);
    box(2, 0, -2.5f, 0.2f, 3, 5);
    WuEntity entity = seeker(wu_vec3(0, 0, -2), 0.45f, wu_vec3(0, -4, -2), 0.5f);
    cr_assert_lt(walk(entity, 700), 26);
    expect_near(at(entity).y, -4, 1e-4);
}

Test(ways, a_goal_in_the_air_or_in_a_solid_is_met_from_the_ground) {
    box(20, 0, 0, 4, 6, 4);
    cr_assert_lt(walk(seeker(wu_vec3(0, 0, 0), 0.5f, wu_vec3(0, 9, 6), 0.5f), 200), 5.6f);
    cr_assert_lt(walk(seeker(wu_vec3(12, 0, 0), 0.5f, wu_vec3(20, 0, 0), 3), 200), 5.1f);
    box(-40, 0, 0, 30, 3, 30);
    cr_assert_lt(walk(seeker(wu_vec3(-45, 3, 0), 0.5f, wu_vec3(-40, 0, 0), 0.5f), 200), 4.6f);
}

/* Orders that wait for a body count towards a crowd, so this one goes by a crowd's search. */
static WuEntity one_of_a_crowd(WuVec3 from, float radius, WuVec3 to, float stop) {
    for (int i = 0; i < 40; i++) wu_seek(wu_as(root, thing_at(0, 0, 0)), .point = to, .speed = 4, .stop = stop);
    return seeker(from, radius, to, stop);
}

static void expect_the_near_side(float width, float within, WuEntity (*send)(WuVec3, float, WuVec3, float)) {
    box(0, 0, 0, width, 8, width);
    for (int i = 0; i < 8; i++) {
        WuVec3 side = wu_heading((float)i * WU_PI / 2);
        WuEntity entity = send(wu_times(side, 15), 0.4f, wu_vec3(0, 0, 0), i < 4 ? 1 : width / 2 + 0.5f);
        step(240);
        cr_assert_lt(wu_distance(at(entity), wu_times(side, width / 2 + 0.45f)), within, "%d", i);
        cr_assert_eq(wu_arrived(root, entity), i >= 4);
        cr_assert_eq(wu_goal_unreachable(root, entity), i < 4);
        wu_hide(root, entity);
    }
}

Test(ways, a_tower_is_met_on_the_near_side) { expect_the_near_side(4, 0.1f, seeker); }
Test(ways, so_it_is_by_a_crowd) { expect_the_near_side(4, 0.1f, one_of_a_crowd); }
Test(ways, and_so_is_a_castle) { expect_the_near_side(12, 0.3f, one_of_a_crowd); }

static void plant_trees(int side) {
    for (int i = 0; i < side * side; i++)
        wu_solid(root, .position = {10 * (float)(i % side), 0, 10 * row_of(i, side)}, .size = {3, 2, 1},
                 .radius = i % 3 ? 0 : 1, .yaw = (float)i);
}

Test(ways, a_crowd_crosses_a_wood_without_a_mesh_of_it) {
    plant_trees(30);
    WuEntity entity = one_of_a_crowd(wu_vec3(-5, 0, -5), 0.5f, wu_vec3(295, 0, 295), 0.5f);
    size_t before = wu_census(world).bytes;
    cr_assert_lt(walk(entity, 7000), 1.03f * 300 * sqrtf(2));
    cr_assert_lt(wu_census(world).bytes - before, 1 << 20);
}

Test(ways, a_crowd_sees_that_a_wall_has_joined_a_tree_to_others) {
    wu_solid(root, .radius = 1, .size.y = 2);
    WuEntity entity = one_of_a_crowd(wu_vec3(0, 0, -40), 0.5f, wu_vec3(0, 0, 20), 0.5f);
    step(60);
    EACH_SIDE (side) wall(side * 21.5f, 0, 40, 0.3f);
    cr_assert_lt(walk(entity, 1800), 105);
}

Test(ways, one_of_a_crowd_that_stands_on_a_rock_knows_it) {
    box(0, 0, 0, 4, 1, 4);
    WuEntity above = one_of_a_crowd(wu_vec3(-1.5f, 1, 0), 0.4f, wu_vec3(1, 1, 0), 0.3f);
    WuEntity below = seeker(wu_vec3(9, 0, 0), 0.4f, wu_vec3(1, 1, 0), 0.3f);
    WuEntity marooned = one_of_a_crowd(wu_vec3(0, 1, 1), 0.4f, wu_vec3(0, 0, 20), 0.3f);
    step(200);
    cr_assert(wu_arrived(root, above) && wu_goal_unreachable(root, below) &&
              wu_goal_unreachable(root, marooned));
    expect_point(at(below), 2.4f, 0, 0, 0.05);
    cr_assert_eq(at(marooned).y, 1);
}

Test(ways, a_wide_body_has_not_arrived_under_its_goal) {
    box(0, 2.3f, 0, 10, 0.2f, 10);
    WuEntity entity = seeker(wu_vec3(0, 0, -15), 1.3f, wu_vec3(0, 2.5f, 0), 1);
    step(400);
    cr_assert(!wu_arrived(root, entity) && wu_goal_unreachable(root, entity));
}

static void expect_to_stop_at_the_pen_until_it_opens(int count) {
    house(2, 2);
    WuObstacle gate = wall(-2, 0, 0.3f, 2);
    wall(0, -8, 10, 0.4f);
    WuEntity first = seeker(wu_vec3(0.3f, 0, -14), 0.5f, wu_vec3(0.1f, 0, -0.2f), 0.5f);
    for (int i = 1; i < count; i++)
        wu_seek(wu_as(root, thing_at(0, 0, 0)), .point = {0.1f, 0, -0.2f}, .speed = 4, .stop = 0.5f);
    step(1);
    cr_assert(wu_goal_unreachable(root, first));
    WuPath path = wu_way_of(root, first);
    cr_assert_not(path.reaches);
    expect_point(path.points[path.count - 1].position, 0.1f, 0, -2.65f, 0.01);
    step(400);
    expect_point(at(first), 0.1f, 0, -2.65f, 0.03);
    cr_assert(wu_goal_unreachable(root, first) && !wu_arrived(root, first) && wu_speed(root, first) == 0);

    wu_obstacle_end(root, gate);
    cr_assert_lt(walk(first, 180), 8);
    cr_assert_not(wu_goal_unreachable(root, first));
}

Test(ways, hard_55_a_seeker_stops_at_a_closed_pen_until_it_opens) {
    expect_to_stop_at_the_pen_until_it_opens(1);
}
Test(ways, hard_55_so_does_one_of_a_crowd) { expect_to_stop_at_the_pen_until_it_opens(40); }

Test(ways, a_seeker_that_is_shut_in_does_not_search_the_whole_level) {
    house(2, 0);
    for (int i = 0; i < 10000; i++) wall((float)(i % 100 * 8 + 20), (row_of(i, 100) * 8 - 400), 3, 3);
    size_t before = allocated_bytes;
    WuPath path = wu_path(root, .body = {.radius = 0.5f}, .to = {304, 0, 4});
    cr_assert_not(path.reaches);
    expect_near(path.points[path.count - 1].position.x, 1.35f, 0.01);
    cr_assert_lt(allocated_bytes - before, 4 << 20);
}

Test(ways, a_seeker_turns_back_from_a_door_that_shuts_and_takes_one_that_opens) {
    wu_floor(root, .width = 60, .depth = 60);
    wall(0, -15.5f, 1, 29), wall(0, 11, 1, 20), wall(0, 26.5f, 1, 7);
    WuEntity entity = seeker(wu_vec3(-25, 0, 0), 0.5f, wu_vec3(10, 0, 0), 0.5f);
    step(30);
    WuObstacle door = wall(0, 0, 1, 2);
    step(220);
    cr_assert_gt(at(entity).z, 4);
    wu_obstacle_end(root, door);
    cr_assert_lt(walk(entity, 600), 36);
}

Test(ways, mud_is_gone_round_while_that_is_cheaper) {
    WuTrip trip = {.from = {-10, 0, 0}, .body = {.radius = 0.4f}, .to = {10, 0, 0}};
    WuWayMark mud = wu_way_cost(root, .size = {6, 1, 10}, .cost = 3);
    expect_near(wu_path_measure(root, &trip), 23.3f, 0.3);
    WuEntity entity = seeker(trip.from, 0.4f, trip.to, 0.1f);
    for (int tick = 0; tick < 400; tick++) {
        step(1);
        cr_assert(fabsf(at(entity).x) > 2.8f || fabsf(at(entity).z) > 4.8f);
    }
    cr_assert(wu_arrived(root, entity));
    cr_assert(wu_way_mark_end(root, mud));
    cr_assert_not(wu_way_mark_end(root, mud));
    expect_near(wu_path_measure(root, &trip), 20, 1e-4);

    WuScope scope = wu_scope_open(root);
    wu_way_cost(wu_in(root, scope), .size = {6, 1, 100}, .cost = 3);
    wu_way_cost(wu_in(root, scope), .position = {0, 4, 0}, .radius = 4, .size.y = 1, .cost = 900);
    expect_near(wu_path_measure(root, &trip), 20, 0.1);
    wu_seek(wu_as(root, entity), .point = trip.from, .speed = 4, .stop = 0.1f);
    cr_assert_lt(walk(entity, 400), 20.1f);
}

enum { LADDER = 1, DROP, CLIMBERS = 2 };

static void cross(WuContext *cx, const WuLinkReached *link) {
    note("%d", link->kind);
    wu_teleport(cx, cx->self, link->to);
}

static void expect_links_to_be_taken(int count) {
    box(0, 0, 0, 10, 4, 10);
    wu_way_link(root, .from = {-5, 0, 0}, .to = {-5, 4, 0}, .kind = LADDER, .layers = CLIMBERS);
    wu_way_link(root, .from = {5, 4, 0}, .to = {6, 0, 0}, .kind = DROP, .one_way = true);
    WuEntity entity = thing_at(12, 0, 0);
    wu_body(root, entity, .radius = 0.4f);
    cr_assert_not(wu_reachable(root, .entity = entity, .to = {2, 4, 0}));
    wu_body(root, entity, .radius = 0.4f, .layers = CLIMBERS);
    WuPath path = wu_path(root, .entity = entity, .to = {2, 4, 0});
    cr_assert(path.reaches && path.points[path.count - 3].link && path.points[path.count - 3].kind == LADDER);

    wu_listen(wu_as(root, entity), WuLinkReached, cross);
    for (WuVec3 *goal = (WuVec3[]){{2, 4, 0}, {12, 0, 0}}, *end = goal + 2; goal < end; goal++) {
        for (int i = 0; i < count; i++)
            wu_seek(wu_as(root, i ? thing_at(0, 0, 0) : entity), .point = *goal, .speed = 4, .stop = 0.2f);
        cr_assert_lt(walk(entity, 600), 38);
    }
    expect_notes("1 2");
}

Test(ways, links_are_taken_one_way_and_by_layer) { expect_links_to_be_taken(1); }
Test(ways, so_they_are_by_a_crowd) { expect_links_to_be_taken(40); }

static void leap(WuContext *cx, const WuLinkReached *link) { note("leap"); }

Test(ways, a_seeker_waits_at_a_link_and_is_told_once) {
    wu_floor(root, .bottomless = true);
    box(-6, -1, 0, 10, 1, 4), box(6, -1, 0, 10, 1, 4);
    wu_way_link(root, .from = {-1, 0, 0}, .to = {1, 0, 0});
    WuEntity entity = seeker(wu_vec3(-8, 0, 1), 0.4f, wu_vec3(8, 0, 1), 0.2f);
    wu_listen(wu_as(root, entity), WuLinkReached, leap);
    step(300);
    expect_notes("leap");
    expect_point(at(entity), -1, 0, 0, 0.3);
    WuScope jump = wu_scope_open(wu_as(root, entity));
    wu_steer(wu_in(root, jump), wu_vec3(4, 0, 0));
    wu_jump(root, entity, 4);
    step(50);
    wu_scope_end(root, jump);
    cr_assert_lt(walk(entity, 200), 7);
    expect_notes("");
}

/* Crowds and lone seekers, some of them shut in or out, among mud, a link and a door that keeps moving. */
WU_DECLARE_KIND(Townsman, WU_NO_DATA);
WU_DEFINE_KIND(Townsman, WU_NO_FIELDS);
static WuEntity runner;

static void build_town(void) {
    WuRandom dice = wu_random_seeded(8);
    wu_floor(root, .width = 70, .depth = 70);
    house(4, 0);
    stairs(16, 0), box(16, 3.9f, -4, 10, 0.1f, 8);
    wu_way_cost(root, .position = {-12, 0, 8}, .radius = 5, .cost = 3);
    wu_way_link(root, .from = {21, 0, -6}, .to = {21, 4, -6}, .one_way = true);
    for (int i = 0; i < 40; i++)
        wu_solid(root, .position = wu_times(wu_heading((float)i), (float)(22 + i % 9)), .size = {1, 2, 5},
                 .yaw = (float)i);
    for (int i = 0; i < 6; i++)
        wu_solid(root, .position = wu_times(wu_heading((float)i + 2.5f), 12), .size.y = 2, .radius = 0.4f);
    runner = wu_show(root, Townsman, {0}, .position = {-20, 0, -10});
    wu_set_velocity(root, runner, wu_vec3(5, 0, 2.5f));
    wu_solid(root, .position = {0, 0, 12}, .size = {1, 2, 3}, .follows = runner);
    for (int i = 0; i < 120; i++) {
        float x = wu_random_between(&dice, -30, 30), z = wu_random_between(&dice, -30, 30);
        WuEntity entity =
            wu_show(root, Townsman, {0}, .position = wu_times(wu_vec3(x, 0, z), i % 20 ? 1 : 0.1f));
        wu_body(root, entity, .radius = i % 7 ? 0.4f : 0.7f);
        if (i % 3) wu_seek(wu_as(root, entity), .entity = runner, .speed = 4, .stop = 1);
        else
            wu_seek(wu_as(root, entity), .point = {i % 2 ? z : 16, i % 2 ? 0 : 4, i % 2 ? x : -4},
                    .speed = 3 + (float)(i % 5));
    }
}

static uint64_t play_town(int ticks, void (*meanwhile)(int tick)) {
    for (int tick = 0; tick < ticks; tick++) {
        if (wu_tick(root) == 200) wu_set_velocity(root, runner, wu_vec3(0, 0, 0));
        if (meanwhile) meanwhile(tick);
        step(1);
    }
    return wu_world_hash(world);
}

static void ask_about(int tick) {
    wu_path(root, .from = wu_times(wu_heading((float)tick), 30), .body = {.radius = tick % 2 ? 0.4f : 0.7f},
            .to = wu_times(wu_heading((float)tick * 3), (float)(tick % 40)));
}

Test(ways, questions_change_nothing) {
    build_town();
    uint64_t hash = play_town(300, NULL);
    reopen(), build_town();
    cr_assert_eq(play_town(300, ask_about), hash);
}

/* A load begins with no meshes or searches, so this also shows that they are only caches. */
static void save_and_load(int tick) {
    static const WuSaveSchema schema = {0};
    WuProblem problem;
    if (tick % 13) return;
    WuSave *save = wu_save_capture_whole(world, &schema, &problem);
    uint64_t hash = wu_world_hash(world);
    cr_assert_not_null(save, "%s", problem.text);
    cr_assert_eq(wu_save_restore(world, save, &problem), WU_RESTORE_DONE, "%s", problem.text);
    cr_assert_eq(wu_world_hash(world), hash, "tick %d", tick);
    wu_save_destroy(save);
}

Test(ways, a_loaded_world_goes_on_as_if_it_had_not_stopped) {
    build_town();
    uint64_t hash = play_town(400, NULL);
    reopen(), build_town();
    cr_assert_eq(play_town(400, save_and_load), hash);
}
