#include "support/space.h"

TestSuite(queries, .init = open_world, .fini = close_world);

static void note_all(WuFound found) {
    while (wu_next_found(&found)) note("%g", (double)found.position.x);
}

Test(queries, results_come_nearest_first_and_ties_by_index) {
    WuEntity far = body_at(3, 0, 0.1f), first = body_at(0, 2, 0.1f);
    body_at(2, 0, 0.1f);
    body_at(9, 0, 0.1f);
    note_all(wu_find(root, .radius = 3));
    expect_notes("0 2 3");
    cr_assert(wu_same(wu_nearest(root, .radius = 3), first));
    cr_assert_eq(wu_count_near(root, .radius = 3, .ignore = far), 2);
    cr_assert_eq(wu_find(root, .radius = INFINITY).count, 4);
}

Test(queries, shows_moves_and_hides_count_in_the_same_tick) {
    WuEntity old = body_at(1, 0, 0.2f);
    step(1);
    WuEntity fresh = body_at(2, 0, 0.2f);
    cr_assert_eq(wu_count_near(root, .radius = 5), 2);
    wu_set_position(root, old, wu_vec3(50, 0, 0));
    cr_assert(wu_same(wu_nearest(root, .radius = 5), fresh));
    wu_hide(root, fresh);
    cr_assert_eq(wu_count_near(root, .radius = 5), 0);
    cr_assert(wu_same(wu_nearest(root, .center = {50, 0, 0}, .radius = 1), old));
}

Test(queries, a_walk_skips_what_is_hidden_on_the_way_and_survives_other_searches) {
    WuEntity things[4];
    for (int i = 0; i < 4; i++) things[i] = body_at((float)i + 1, 0, 0.1f);
    for (WuFound found = wu_find(root, .radius = 9); wu_next_found(&found);) {
        note("%g", (double)found.position.x);
        wu_hide(root, things[2]);
        for (int i = 0; i < 200; i++) body_at(8, 0, 0.1f);
        cr_assert_gt(wu_find(root, .radius = 9).count, 200);
    }
    expect_notes("1 2 4");
}

Test(queries, a_walk_kept_past_its_tick_is_empty) {
    body_at(1, 0, 0.1f);
    WuFound kept = wu_find(root, .radius = 9);
    step(1);
    wu_find(root, .radius = 9);
    cr_assert_not(wu_next_found(&kept));
}

Test(queries, touching_counts_the_rim_of_a_body) {
    body_at(0, 4.4f, 0.5f);
    cr_assert_eq(wu_count_near(root, .radius = 4), 0);
    cr_assert_eq(wu_count_near(root, .radius = 4, .touching = true), 1);
    WuVec3 beside = wu_heading(WU_DEGREES(35));
    cr_assert_eq(wu_count_near(root, .radius = 6, .direction = beside, .angle = WU_DEGREES(30)), 0);
    cr_assert_eq(
        wu_count_near(root, .radius = 6, .direction = beside, .angle = WU_DEGREES(30), .touching = true), 1);
}

Test(queries, height_counts_only_above_or_below_the_whole_body) {
    WuEntity pole = thing_at(3, 0, 0);
    wu_body(root, pole, .radius = 0.2f, .height = 4);
    cr_assert_eq(wu_count_near(root, .center = {0, 3.5f, 0}, .radius = 3), 1);
    cr_assert_eq(wu_count_near(root, .center = {0, 8, 0}, .radius = 4.9f), 0);
    cr_assert_eq(wu_count_near(root, .center = {0, 8, 0}, .radius = 5), 1);
}

Test(queries, an_attached_body_is_found_where_its_parent_has_carried_it) {
    WuEntity parent = thing_at(10, 0, 0),
             blade = wu_show(root, Thing, {0}, .position = {0, 0, 3}, .parent = parent);
    wu_body(root, blade, .radius = 0.3f);
    cr_assert_eq(wu_count_near(root, .center = {10, 0, 3}, .radius = 0.1f), 1);
    wu_set_yaw(root, parent, WU_PI / 2);
    cr_assert_eq(wu_count_near(root, .center = {13, 0, 0}, .radius = 0.1f), 1);
    wu_set_position(root, parent, wu_vec3(-40, 0, 0));
    cr_assert_eq(wu_count_near(root, .center = {-37, 0, 0}, .radius = 0.1f), 1);
}

Test(queries, a_ray_stops_at_the_first_body_or_solid) {
    WuEntity prop = thing_at(0, 0, 0), near = body_at(3, 0, 0.5f), far = body_at(5, 0, 0.5f);
    body_at(9, 0, 0.5f);
    wu_solid(wu_as(root, prop), .position = {7, 0, 0}, .size = {1, 2, 4});
    WuRay ray = {.from = {0, 0.5f, 0}, .direction = {7, 0, 0}};
    WuHit hit = wu_cast_ray(root, &ray);
    cr_assert(wu_same(hit.entity, near) && !hit.solid);
    expect_point(hit.point, 2.5f, 0.5f, 0, 1e-5);
    note_all(wu_find_along(root, &ray));
    expect_notes("3 5");
    ray.ignore = near;
    cr_assert(wu_same(wu_cast_ray(root, &ray).entity, far));
    ray.solids_only = true;
    hit = wu_cast_ray(root, &ray);
    cr_assert(hit.solid && wu_same(hit.owner, prop) && wu_is_null(hit.entity) && hit.distance == 6.5f);
    ray.ignore = prop;
    ray.length = 20;
    hit = wu_cast_ray(root, &ray);
    cr_assert(!hit.solid && hit.distance == 20 && hit.point.x == 20);
    cr_assert_not(wu_in_sight(root, wu_vec3(0, 1, 0), wu_vec3(9, 1, 0)));
    cr_assert(wu_in_sight(root, wu_vec3(0, 3, 0), wu_vec3(9, 3, 0)));
}

Test(queries, a_ray_can_start_inside_come_from_above_or_be_wide) {
    WuEntity toy = body_at(0, 0, 0.5f);
    cr_assert(wu_same(wu_ray(root, .from = {0, 0.5f, 0}, .direction = {1, 0, 0}).entity, toy));
    cr_assert_eq(wu_ray(root, .from = {0, 0.5f, 0}, .direction = {1, 0, 0}).distance, 0);
    cr_assert_eq(wu_ray(root, .from = {0.2f, 9, 0}, .direction = {0, -1, 0}).distance, 8);
    cr_assert(wu_is_null(wu_ray(root, .from = {-5, 1.2f, 0.7f}, .direction = {1, 0, 0}).entity));
    cr_assert(
        wu_same(wu_ray(root, .from = {-5, 1.2f, 0.7f}, .direction = {1, 0, 0}, .radius = 0.3f).entity, toy));
}

Test(queries, bad_searches_are_errors_and_find_nothing) {
    body_at(0, 0, 1);
    cr_assert_eq(wu_count_near(root, .radius = NAN), 0);
    cr_assert(wu_is_null(wu_nearest(root, .radius = 5, .angle = 1)));
    cr_assert_eq(wu_pierce(root, .from = {0, 1, 0}).count, 0);
    cr_assert_not(wu_in_sight(root, wu_vec3(NAN, 0, 0), wu_vec3(0, 0, 0)));
    cr_assert_eq(wu_error_count(world), 4, "%s", logged);
}

/* The rest compare searches with a look at every body, while bodies come, go and move in every way. */
enum { THINGS = 300 };
static WuEntity things[THINGS];
static WuRandom dice;

static float between(float low, float high) { return wu_random_between(&dice, low, high); }
static uint32_t below(uint32_t count) { return wu_random_below(&dice, count); }

static WuVec3 somewhere(float spread) {
    float x = between(-spread, spread);
    return wu_vec3(x, 0, between(-spread, spread));
}

static void disturb(WuEntity *thing, float spread) {
    switch (wu_alive(root, *thing) ? below(8) : 0) {
    case 0: {
        wu_hide(root, *thing);
        *thing = wu_show(root, Thing, {0}, .position = somewhere(spread), .scale = 1);
        WuBody body = {.radius = below(30) ? 0.3f : 2};
        body.layers = 1 + below(3);
        body.ghost = below(2);
        wu_set_body(root, *thing, &body);
        break;
    }
    case 1: wu_set_position(root, *thing, somewhere(spread)); break;
    case 2: wu_set_velocity(root, *thing, somewhere(8)); break;
    case 3: wu_seek(wu_as(root, *thing), .entity = things[0], .speed = 4); break;
    case 4: wu_push(root, *thing, somewhere(30)); break;
    default: wu_set_position(root, *thing, wu_add(at(*thing), somewhere(0.2f)));
    }
}

/* 1 for inside, -1 for outside, and 0 for too near the edge to say. */
static int side_of(const WuArea *area, WuEntity thing) {
    WuVec3 offset = wu_subtract(at(thing), area->center);
    if (!wu_alive(root, thing) || (area->layers && !(wu_body_of(root, thing).layers & area->layers))) return -1;
    float margin = area->radius - wu_length(offset);
    if (area->angle > 0)
        margin =
            wu_min(margin, area->angle - fabsf(wu_wrap_angle(wu_yaw_of(offset) - wu_yaw_of(area->direction))));
    return margin > 1e-4f ? 1 : margin < -1e-4f ? -1 : 0;
}

static void check_area(float spread) {
    WuArea area = {.center = somewhere(spread)};
    area.radius = below(10) ? between(0, spread) : INFINITY;
    area.direction = somewhere(1);
    area.angle = below(3) ? between(0.05f, 3) : 0;
    area.layers = below(3);
    uint32_t surely = 0, perhaps = 0;
    for (int i = 0; i < THINGS; i++) {
        surely += side_of(&area, things[i]) > 0;
        perhaps += side_of(&area, things[i]) >= 0;
    }
    WuFound found = wu_find_in(root, &area);
    cr_assert(found.count >= surely && found.count <= perhaps, "found %u of %u", found.count, surely);
    wu_next_found(&found);
    cr_assert(wu_same(wu_nearest_in(root, &area), found.entity));
    for (float last = found.distance; wu_next_found(&found); last = found.distance)
        if (found.distance < last || side_of(&area, found.entity) < 0) cr_assert_fail("a wrong result");
}

static void check_ray(float spread) {
    WuRay ray = {.from = wu_add(somewhere(spread), wu_vec3(0, 0.2f, 0))};
    ray.direction = wu_normalize(somewhere(1));
    uint32_t surely = 0, perhaps = 0;
    for (int i = 0; i < THINGS; i++) {
        if (!wu_alive(root, things[i])) continue;
        WuVec3 offset = wu_flat(wu_subtract(at(things[i]), ray.from));
        float miss = wu_length(wu_along(offset, ray.direction, -wu_max(wu_dot(offset, ray.direction), 0)));
        surely += miss < wu_body_of(root, things[i]).radius - 2e-3f;
        perhaps += miss < wu_body_of(root, things[i]).radius + 2e-3f;
    }
    WuFound found = wu_find_along(root, &ray);
    cr_assert(found.count >= surely && found.count <= perhaps, "pierced %u of %u", found.count, surely);
    wu_next_found(&found);
    cr_assert(wu_same(wu_cast_ray(root, &ray).entity, found.entity));
}

static uint64_t churn(float spread, bool asking) {
    memset(things, 0, sizeof things);
    for (uint32_t round = 0; round < 240; round++) {
        dice = wu_random_seeded(round);
        for (uint32_t i = 0, count = round % 20 ? below(30) : 600; i < count; i++)
            disturb(&things[below(THINGS)], spread);
        for (int i = 0; asking && i < 3; i++) {
            check_area(spread);
            check_ray(spread);
        }
        if (round % 3 == 0) step(1);
    }
    return wu_world_hash(world);
}

Test(queries, searches_of_a_dense_world_match_a_look_at_everything) { churn(12, true); }

Test(queries, searches_of_a_sparse_world_match_a_look_at_everything) { churn(900, true); }

Test(queries, searching_changes_nothing) {
    uint64_t hash = churn(15, true);
    close_world();
    open_world();
    cr_assert_eq(churn(15, false), hash);
}
