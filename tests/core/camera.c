#include "support/space.h"

TestSuite(camera, .init = open_world, .fini = close_world);

Test(camera, a_follow_cuts_to_its_entity_and_then_eases) {
    WuEntity hero = thing_at(5, 0, 0);
    WuRig rig = wu_follow(root, .entity = hero, .offset = {0, 10, 14}, .height = 1, .ease = 0.5f);
    expect_point(wu_camera_view(world, 0).position, 5, 11, 14, 0);
    wu_set_position(root, hero, wu_vec3(14, 0, 0));
    step(30);
    expect_point(wu_camera(root).target, 11, 1, 0, 1e-3);
    cr_assert_lt(wu_camera_view(world, 0.5f).target.x, wu_camera_view(world, 1).target.x);
    cr_assert(wu_rig_end(root, rig));
    step(30);
    expect_point(wu_camera(root).target, 11, 1, 0, 1e-3);
}

Test(camera, the_newest_rig_rules_and_a_glide_has_no_cut) {
    WuEntity hero = thing_at(5, 0, 0), boss = thing_at(-9, 0, 0);
    wu_follow(root, .entity = hero, .offset = {0, 5, 5});
    wu_follow(wu_as(root, boss), .entity = boss, .offset = {0, 5, 5}, .ease = 0.1f, .glide = true);
    cr_assert_eq(wu_camera(root).target.x, 5);
    step(90);
    expect_near(wu_camera(root).target.x, -9, 1e-3);
    wu_hide(root, boss);
    step(1);
    cr_assert_eq(wu_camera(root).target.x, 5);
    cr_assert_not(wu_turn_camera(root, 1, 0));
}

Test(camera, an_orbit_turns_and_keeps_out_of_solids_and_the_ground) {
    wu_orbit(root, .entity = thing_at(0, 0, 0), .distance = 6, .height = 1);
    expect_point(wu_camera(root).position, 0, 1, -6, 1e-5);
    WuVec3 right = wu_camera_relative(root, (WuVec2){1, 0});
    wu_turn_camera(root, WU_PI / 2, 0);
    step(1);
    expect_point(wu_camera_relative(root, (WuVec2){0, 1}), right.x, 0, right.z, 1e-5);
    WuObstacle wall = wu_solid(root, .position = {4, 0, 0}, .size = {2, 3, 9});
    step(1);
    expect_point(wu_camera(root).position, 2.75f, 1, 0, 1e-4);
    wu_obstacle_end(root, wall);
    wu_turn_camera(root, 0, -3);
    step(1);
    expect_near(wu_camera(root).position.y, 0.25f, 1e-4);
    wu_turn_camera(root, 0, 9);
    step(1);
    expect_near(wu_camera(root).position.y, 1 + 6 * wu_sin(WU_DEGREES(80)), 1e-4);
}

Test(camera, a_shake_moves_only_the_view_and_dies_away_while_paused) {
    wu_pause(root);
    step(1);
    uint64_t hash = wu_world_hash(world);
    wu_shake(root, 0.5f, 0.5f);
    wu_shake(root, 0.001f, 9);
    cr_assert_eq(wu_world_hash(world), hash);
    step(1);
    float jolt = wu_distance(wu_camera_view(world, 0).position, wu_camera(root).position);
    cr_assert(jolt > 0.1f && jolt <= 0.5f);
    step(30);
    expect_point(wu_camera_view(world, 0).position, 0, 10, 14, 0);
}

Test(camera, projection_and_rays_agree) {
    WuVec2 screen;
    cr_assert(wu_to_screen(root, wu_vec3(3, 0, -2), &screen));
    cr_assert(screen.x > 0.5f && screen.y < 0.5f);
    expect_point(wu_screen_on_floor(root, screen), 3, 0, -2, 1e-4);
    cr_assert_not(wu_to_screen(root, wu_vec3(0, 20, 30), &screen));
    expect_near(wu_distance(wu_screen_on_floor(root, (WuVec2){0.5f, -1}), wu_vec3(0, 0, 14)), WU_HORIZON, 1e-2);
    wu_cut_camera(root, (WuCamera){.position = {0, 10, 0}, .fov = WU_PI / 2});
    expect_point(wu_screen_on_floor(root, (WuVec2){0.5f, 0}), 0, 0, -10, 1e-4);
}

Test(camera, off_screen_points_go_evenly_round_the_view_at_the_margin) {
    WuVec3 last = wu_off_screen(root, 0, 2);
    float shortest = INFINITY, longest = 0;
    for (int i = 1; i <= 400; i++) {
        WuVec3 point = wu_off_screen(root, (float)i / 400, 2);
        cr_assert_not(wu_on_screen(root, point, 0.3f), "turn %d", i);
        cr_assert(wu_on_screen(root, point, 2), "turn %d", i);
        shortest = wu_min(shortest, wu_distance(point, last));
        longest = wu_max(longest, wu_distance(point, last));
        last = point;
    }
    cr_assert_lt(longest / shortest, 1.01f);
}

Test(camera, bad_numbers_are_refused) {
    cr_assert_not(wu_set_camera(root, (WuCamera){.position = {NAN, 0, 0}}));
    cr_assert_not(wu_cut_camera(root, (WuCamera){.fov = 45}));
    expect_logged("given in radians");
    cr_assert(wu_is_null(wu_follow(root, .ease = -1)));
    cr_assert(wu_is_null(wu_orbit(root, .distance = 5, .min_pitch = 1, .max_pitch = -1)));
    cr_assert_not(wu_shake(root, NAN, 1));
    expect_point(wu_camera(root).position, 0, 10, 14, 0);
}

static void point_at(WuVec3 point, float aspect, bool down) {
    WuInput input = {.aspect = aspect};
    cr_assert(wu_camera_project(wu_camera(root), aspect, wu_add(point, wu_vec3(0, 0.5f, 0)), &input.pointer));
    wu_input_set(world, &input, WU_CLICK, down);
    wu_step(world, &input);
}

Test(camera, a_click_needs_its_press_and_its_release_on_the_entity) {
    WuEntity girl = body_at(-2, 0, 0.5f), boy = body_at(2, 0, 0.5f);
    point_at(at(girl), 1, true);
    cr_assert(wu_hovered(root, girl) && !wu_clicked(root, girl));
    point_at(at(boy), 1, false);
    cr_assert(!wu_clicked(root, girl) && !wu_clicked(root, boy));
    point_at(at(boy), 1, true);
    point_at(at(boy), 1, false);
    cr_assert(wu_clicked(root, boy) && !wu_clicked(root, girl));
    point_at(at(boy), 1, false);
    cr_assert_not(wu_clicked(root, boy));
}

Test(camera, a_solid_or_another_body_in_front_takes_the_pointer) {
    WuEntity girl = body_at(0, 0, 0.5f), tall = thing_at(0, 0, 3);
    wu_body(root, tall, .radius = 0.5f, .height = 4, .layers = 2);
    point_at(at(girl), 1, false);
    cr_assert(wu_hovered(root, tall) && !wu_hovered(root, girl));
    cr_assert(wu_same(wu_pointed_at(root, 1), girl));
    wu_solid(root, .position = {0, 0, 6}, .size = {3, 8, 1});
    cr_assert(wu_is_null(wu_pointed_at(root, 0)));
}

Test(camera, hard_29_the_same_target_is_picked_at_any_shape_of_view) {
    WuEntity toys[] = {body_at(-4, 2, 0.5f), body_at(-2.9f, 2, 0.5f), body_at(5, -6, 0.5f)};
    static const float aspects[] = {4.0f / 3, 16.0f / 9, 32.0f / 9, 0.75f};
    for (size_t i = 0; i < WU_COUNT(aspects) * WU_COUNT(toys); i++) {
        WuEntity toy = toys[i % WU_COUNT(toys)];
        point_at(at(toy), aspects[i % WU_COUNT(aspects)], true);
        point_at(at(toy), aspects[(i + 1) % WU_COUNT(aspects)], false);
        cr_assert(wu_clicked(root, toy));
    }
}
