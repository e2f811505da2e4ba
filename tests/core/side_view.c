/* Bodies in a side view, among solids that a game makes itself. tests/maps tries them on tiles. */
#include "support/space.h"

static void open_side_view(void) {
    open_world();
    wu_floor(root, .side_view = true, .gravity = 40);
    wu_solid(root, .position = {0, -1, 0}, .size = {40, 1, 1});
}

TestSuite(side_view, .init = open_side_view, .fini = close_world);

static WuEntity hero_at(float x, float y) {
    WuEntity hero = thing_at(x, y, 0);
    wu_body(root, hero, .radius = 0.35f, .height = 0.9f);
    return hero;
}

Test(side_view, nothing_moves_a_body_along_z) {
    WuEntity heap[5];
    for (int i = 0; i < 5; i++) heap[i] = hero_at(0, 0);
    wu_steer(wu_as(root, heap[0]), wu_vec3(1, 0, 3));
    wu_set_velocity(root, heap[1], wu_vec3(-1, 0, 3));
    wu_push(root, heap[2], wu_vec3(0, 0, 9));
    step(120);
    wu_solid(root, .position = at(heap[3]), .size = {3, 1, 0.2f});
    step(30);
    for (int i = 0; i < 5; i++) cr_assert_eq(at(heap[i]).z, 0);
    for (int i = 3; i < 5; i++) cr_assert_gt(wu_distance(at(heap[i]), at(heap[i - 1])), 0.6f);
}

Test(side_view, a_body_knows_what_stops_it) {
    wu_solid(root, .position = {3, 0, 0}, .size = {2, 3, 1});
    wu_solid(root, .position = {0, 1.5f, 0}, .size = {6, 1, 1});
    WuEntity hero = hero_at(0, 0);
    const WuVec3 right = {1, 0, 0}, left = {-1, 0, 0}, up = {0, 1, 0}, down = {0, -1, 0};
    cr_assert(wu_blocked(root, hero, down) && !wu_blocked(root, hero, right) && !wu_blocked(root, hero, up));
    wu_strafe(wu_as(root, hero), wu_vec3(5, 0, 0));
    step(40);
    expect_point(at(hero), 1.65f, 0, 0, 2e-3f);
    cr_assert(wu_blocked(root, hero, right) && !wu_blocked(root, hero, left));
    wu_jump(root, hero, 20);
    step(2);
    cr_assert(wu_blocked(root, hero, up) && wu_blocked(root, hero, right) && !wu_blocked(root, hero, down));
}

Test(side_view, a_body_over_a_pit_stays_under_the_platform_above_it) {
    wu_solid(root, .position = {30, 5, 0}, .size = {4, 1, 1});
    expect_point(at(hero_at(30, 1)), 30, 1, 0, 0);
}

Test(side_view, a_press_never_takes_a_body_through_a_thin_floor) {
    wu_solid(root, .position = {0, 4.9f, 0}, .size = {40, 0.1f, 1});
    WuEntity hero = hero_at(0, 5), press = thing_at(0, 6.5f, 0);
    wu_solid(root, .size = {8, 4, 1}, .follows = press);
    wu_set_velocity(root, press, wu_vec3(0, -1, 0));
    step(80);
    cr_assert_geq(at(hero).y, 5);
    cr_assert_eq(at(hero).z, 0);
}

Test(side_view, a_width_gives_it_edges) {
    wu_floor(root, .side_view = true, .width = 10);
    WuEntity hero = hero_at(0, 0);
    wu_strafe(wu_as(root, hero), wu_vec3(-9, 0, 0));
    step(60);
    expect_point(at(hero), -4.65f, 0, 0, 2e-3f);
}

Test(side_view, the_ground_is_found_among_hundreds_of_storeys) {
    for (int i = 1; i < 600; i++) wu_solid(root, .position = {0, (float)i * 3, 0}, .size = {2, 1, 1});
    expect_near(wu_ground_at(root, wu_vec3(0, 1502, 0)).point.y, 1501, 1e-3f);
    expect_near(wu_ground_at(root, wu_vec3(0, 1500.5f, 0)).point.y, 1501, 1e-3f);
}

Test(side_view, a_weightless_body_climbs_and_hangs_until_it_has_weight_again) {
    wu_solid(root, .position = {0, 6, 0}, .size = {4, 1, 1});
    WuEntity hero = hero_at(0, 0);
    wu_body(root, hero, .radius = 0.35f, .height = 0.9f, .weightless = true);
    wu_set_velocity(root, hero, wu_vec3(0, 3, 0));
    step(60);
    wu_set_velocity(root, hero, wu_vec3(0, 0, 0));
    step(60);
    expect_point(at(hero), 0, 3, 0, 1e-3f);
    wu_set_velocity(root, hero, wu_vec3(0, 3, 0));
    step(60);
    expect_point(at(hero), 0, 5.1f, 0, 1e-3f);
    wu_body(root, hero, .radius = 0.35f, .height = 0.9f);
    step(60);
    cr_assert(wu_grounded(root, hero) && at(hero).y == 0);
}

Test(side_view, a_seeker_walks_up_a_ramp_to_its_goal_and_off_no_ledge) {
    wu_solid(root, .position = {4, 0, 0}, .size = {8, 2, 4}, .ramp = true, .yaw = WU_DEGREES(90));
    wu_solid(root, .position = {8, 0, 0}, .size = {4, 2, 8});
    WuEntity walker = hero_at(-3, 0);
    wu_seek(wu_as(root, walker), .point = {8, 2, 0}, .speed = 4, .stop = 0.2f);
    step(240);
    cr_assert(wu_arrived(root, walker));
    expect_point(at(walker), 7.8f, 2, 0, 0.1f);
    wu_seek(wu_as(root, walker), .point = {15, 0, 0}, .speed = 4, .stop = 0.2f);
    step(120);
    cr_assert(wu_goal_unreachable(root, walker) && at(walker).y == 2 && at(walker).z == 0);
}
