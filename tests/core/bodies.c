#include "support/space.h"

TestSuite(bodies, .init = open_world, .fini = close_world);

static void steer(WuEntity entity, float x, float z) { wu_steer(wu_as(root, entity), wu_vec3(x, 0, z)); }

Test(bodies, a_jump_is_not_grounded_at_its_top_and_lands_on_time) {
    WuEntity hero = body_at(0, 0, 0.4f);
    cr_assert(wu_grounded(root, hero));
    cr_assert(wu_jump(root, hero, 5));
    float top = 0;
    int ticks = 0;
    for (; !wu_grounded(root, hero) && ticks < 100; ticks++) {
        cr_assert_not(wu_jump(root, hero, 5));
        step(1);
        top = wu_max(top, at(hero).y);
    }
    expect_near(top, 25 / (2 * 9.81f), 0.002);
    cr_assert_eq(ticks, 62);
    cr_assert_eq(at(hero).y, 0);
}

Test(bodies, a_floor_sets_gravity_until_it_ends) {
    WuObstacle moon = wu_floor(root, .gravity = 2);
    WuEntity ball = thing_at(0, 100, 0);
    wu_body(root, ball, .radius = 0.5f);
    cr_assert_not(wu_grounded(root, ball));
    step(60);
    expect_near(at(ball).y, 99, 1e-3);
    cr_assert(wu_obstacle_end(root, moon));
    cr_assert_not(wu_obstacle_end(root, moon));
    step(60);
    expect_near(wu_velocity(root, ball).y, -11.81f, 1e-3);
}

Test(bodies, a_body_lands_on_a_platform_and_falls_off_its_edge) {
    wu_solid(root, .position = {2, 0, 0}, .size = {2, 1, 2});
    WuEntity hero = body_at(0, 0, 0.4f);
    steer(hero, 3, 0);
    step(30);
    expect_point(at(hero), 0.6f, 0, 0, 2e-3);
    wu_jump(root, hero, 5);
    step(50);
    cr_assert(wu_grounded(root, hero) && at(hero).y == 1);
    while (at(hero).x < 3.5f) step(1);
    cr_assert_not(wu_grounded(root, hero));
    step(40);
    cr_assert(wu_grounded(root, hero) && at(hero).y == 0);
}

Test(bodies, a_body_walks_up_and_down_a_low_step_without_leaving_the_ground) {
    wu_solid(root, .position = {2, 0, 0}, .size = {2, 0.2f, 2});
    WuEntity hero = body_at(0, 0, 0.4f);
    steer(hero, 3, 0);
    for (int tick = 1; tick <= 100; tick++) {
        step(1);
        cr_assert(wu_grounded(root, hero));
        if (tick == 40) cr_assert_eq(at(hero).y, 0.2f);
    }
    expect_point(at(hero), 5, 0, 0, 1e-3);
}

Test(bodies, a_body_passes_under_a_platform_and_bumps_its_head) {
    wu_solid(root, .position = {3, 1.5f, 0}, .size = {4, 0.1f, 4});
    WuEntity hero = body_at(0, 0, 0.5f);
    steer(hero, 3, 0);
    step(60);
    steer(hero, 0, 0);
    wu_jump(root, hero, 200);
    step(1);
    expect_point(at(hero), 3, 0.5f, 0, 1e-3);
    step(30);
    cr_assert(wu_grounded(root, hero) && at(hero).y == 0);
}

Test(bodies, a_body_slides_along_a_wall_and_round_a_cylinder) {
    wu_solid(root, .position = {2, 0, 0}, .size = {2, 2, 20});
    wu_solid(root, .position = {-5, 0, 0.1f}, .size.y = 2, .radius = 1);
    WuEntity slider = body_at(0, 0, 0.5f), rounder = body_at(-2, 0, 0.5f);
    steer(slider, 3, 3);
    steer(rounder, -5, 0);
    step(120);
    expect_point(at(slider), 0.5f, 0, 6, 2e-3);
    expect_point(wu_velocity(root, slider), 0, 0, 3, 1e-4);
    cr_assert_lt(at(rounder).x, -6);
}

Test(bodies, a_body_stays_on_a_turned_floor) {
    wu_floor(root, .width = 10, .depth = 10, .yaw = WU_DEGREES(45));
    WuEntity hero = body_at(0, 1, 0.5f);
    steer(hero, 5, 0);
    step(300);
    expect_point(at(hero), 4.5f * sqrtf(2), 0, 0, 2e-3);
}

Test(bodies, nothing_tunnels_through_a_thin_wall_or_platform_at_any_speed) {
    wu_solid(root, .position = {5, 0, 0}, .size = {0.01f, 2, 400});
    wu_solid(root, .position = {-20, 3, 0}, .size = {4, 0.01f, 4});
    wu_scale_time(root, 16);
    WuEntity steered = body_at(0, 0, 0.1f), thrown = body_at(0, 10, 0.5f), knocked = body_at(0, 20, 2);
    WuEntity dropped = thing_at(-20, 500, 0);
    wu_body(root, dropped, .radius = 0.2f);
    steer(steered, 5000, 0);
    wu_set_velocity(root, thrown, wu_vec3(WU_MAX_COORDINATE, 0, 0));
    wu_push(root, knocked, wu_vec3(900, 0, 0));
    wu_set_velocity(root, dropped, wu_vec3(0, -9000, 0));
    step(10);
    expect_near(at(steered).x, 4.895f, 0.01);
    expect_near(at(thrown).x, 4.495f, 0.01);
    expect_near(at(knocked).x, 2.995f, 0.01);
    expect_near(at(dropped).y, 3.01f, 1e-4);
}

Test(bodies, a_body_does_not_squeeze_through_a_gap_narrower_than_itself) {
    wu_solid(root, .position = {3, 0, 1.45f}, .size.y = 2, .radius = 1);
    wu_solid(root, .position = {3, 0, -1.45f}, .size.y = 2, .radius = 1);
    WuEntity hero = body_at(0, 0, 0.5f);
    steer(hero, 20, 0);
    step(120);
    cr_assert_lt(at(hero).x, 3);
    cr_assert(wu_is_free(root, at(hero), 0.49f));
}

Test(bodies, a_spawn_inside_something_or_off_the_floor_moves_to_the_nearest_free_spot) {
    wu_floor(root, .width = 40, .depth = 40);
    wu_solid(root, .size = {4, 2, 8});
    expect_point(at(body_at(1, 1, 0.5f)), 2.5f, 0, 1, 2e-3);
    expect_point(at(body_at(100, 3, 0.5f)), 19.5f, 0, 3, 2e-3);
    wu_solid(root, .position = {3, 0, 0}, .size = {6, 2, 8});
    expect_point(wu_free_spot(root, wu_vec3(1.5f, 0, 1), 0.5f), 1.5f, 0, 4.5f, 0.02);
    WuEntity hero = body_at(10, 10, 1);
    wu_teleport(root, hero, wu_vec3(-1.5f, 0, 0));
    expect_point(at(hero), -3, 0, 0, 2e-3);
    cr_assert_not(wu_is_free(root, wu_vec3(0, 0, 0), 0));
    cr_assert(wu_is_free(root, wu_vec3(0, 2, 0), 0.1f));
}

Test(bodies, with_no_free_spot_a_body_stays_where_it_is) {
    wu_floor(root, .width = 10, .depth = 10);
    wu_solid(root, .size = {12, 2, 12});
    WuEntity hero = body_at(1, 1, 0.5f);
    step(2);
    expect_point(at(hero), 1, 0, 1, 0);
}

Test(bodies, a_solid_that_appears_round_a_body_puts_it_out_and_ends_with_its_scope) {
    WuEntity hero = body_at(0.5f, 0, 0.5f), prop = thing_at(0, 0, 0);
    wu_solid(wu_as(root, prop), .size = {4, 2, 10});
    step(1);
    expect_point(at(hero), 2.5f, 0, 0, 2e-3);
    wu_hide(root, prop);
    steer(hero, -6, 0);
    step(60);
    expect_near(at(hero).x, -3.5f, 2e-3);
}

Test(bodies, knock_back_slides_a_tenth_of_a_seconds_worth_unless_frozen) {
    WuEntity toy = body_at(0, 0, 0.5f), ice = body_at(0, 5, 0.5f);
    wu_scale_speed(wu_as(root, ice), 0);
    cr_assert(wu_push(root, toy, wu_vec3(10, 0, 0)));
    cr_assert_not(wu_push(root, ice, wu_vec3(10, 0, 0)));
    cr_assert_not(wu_push(root, thing_at(1, 1, 1), wu_vec3(10, 0, 0)));
    step(90);
    expect_point(at(toy), 1, 0, 0, 0.01);
    expect_point(at(ice), 0, 0, 5, 0);
}

Test(bodies, a_ghost_touches_nothing_and_a_corpse_blocks_nothing) {
    wu_solid(root, .position = {2, 0, 0}, .size = {1, 5, 5});
    WuEntity ghost = thing_at(0, 1, 0), corpse = body_at(0, 10, 0.5f), walker = body_at(-2, 10, 0.5f);
    wu_body(root, ghost, .radius = 0.5f, .ghost = true);
    wu_set_velocity(root, ghost, wu_vec3(4, 0, 0));
    wu_push(root, corpse, wu_vec3(10, 0, 0));
    cr_assert(wu_remove_body(root, corpse));
    cr_assert_not(wu_remove_body(root, corpse));
    steer(walker, 4, 0);
    step(60);
    expect_point(at(ghost), 4, 1, 0, 1e-4);
    expect_point(at(corpse), 0, 0, 10, 0);
    expect_point(at(walker), 2, 0, 10, 1e-4);
    cr_assert_eq(wu_body_of(root, corpse).radius, 0);
    cr_assert(wu_body_of(root, ghost).height == 1 && wu_body_of(root, ghost).layers == 1);
}

Test(bodies, bad_sizes_are_refused) {
    WuEntity thing = thing_at(0, 0, 0);
    cr_assert_not(wu_body(root, thing, .radius = 0));
    cr_assert_not(wu_body(root, thing, .radius = WU_MAX_RADIUS + 1));
    cr_assert_not(wu_body(root, thing, .radius = 1, .height = NAN));
    cr_assert(wu_is_null(wu_solid(root, .size = {-1, 1, 1})));
    cr_assert(wu_is_null(wu_floor(root, .width = WU_MAX_FLOOR + 1, .depth = 1)));
    cr_assert(wu_is_null(wu_floor(root, .width = 5)));
    cr_assert_not(wu_is_free(root, wu_vec3(0, 0, 0), -1));
    expect_logged("a body needs a radius");
}

Test(bodies, hard_57_every_body_of_a_random_radius_is_there) {
    enum { BODIES = 70000 };
    WuEntity first = {0};
    for (int i = 0; i < BODIES; i++) {
        WuEntity body = body_at((float)(i % 300) * 2, floorf((float)i / 300) * 2, 0.4f + (float)i * 1e-6f);
        if (!i) first = body;
    }
    wu_step(world, NULL);
    cr_assert_eq(wu_count_near(root, .radius = INFINITY), BODIES);
    wu_hide(root, first);
    WuEntity other = body_at(-50, -50, 7);
    cr_assert_eq(wu_body_of(root, other).radius, 7);
    cr_assert_eq(wu_count_near(root, .radius = INFINITY), BODIES);
}

Test(bodies, many_solids_come_and_go) {
    WuObstacle posts[500];
    for (int i = 0; i < 500; i++)
        posts[i] = wu_solid(root, .position = {(float)(i % 25) * 4, 0, floorf((float)i / 25) * 4}, .size.y = 1,
                            .radius = 1);
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 500; i += 2) wu_obstacle_end(root, posts[i + round]);
        for (int i = 0; i < 1000; i++) {
            if (i == 500) step(1);
            WuVec3 spot = {(float)(i % 25) * 4 + 1.2f, 0, floorf((float)(i % 500) / 25) * 4};
            cr_assert_eq(wu_is_free(root, spot, 0.3f), round == 1 || i % 2 == 0);
        }
    }
}
