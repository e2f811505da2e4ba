#include "support/space.h"

#include "../../src/core/body/view.h"

TestSuite(poses, .init = open_world, .fini = close_world);

Test(poses, an_entity_without_a_pose_is_at_the_origin_until_it_is_moved) {
    WuEntity thing = thing_at(0, 0, 0);
    cr_assert_eq(wu_pose(root, thing).scale, 1);
    cr_assert(wu_set_position(root, thing, wu_vec3(1, 2, 3)));
    expect_point(at(thing), 1, 2, 3, 0);
}

Test(poses, what_has_gone_is_at_the_origin_and_in_no_range) {
    WuEntity thing = thing_at(3, 0, 0), other = thing_at(0, 7, 4);
    expect_near(wu_distance_between(root, thing, other), 5, 1e-6);
    wu_hide(root, thing);
    expect_point(at(thing), 3, 0, 0, 0);
    cr_assert_eq(wu_distance_between(root, thing, other), INFINITY);
    cr_assert_not(wu_set_position(root, thing, wu_vec3(1, 1, 1)));
    step(1);
    expect_point(at(thing), 0, 0, 0, 0);
    expect_no_errors();
}

Test(poses, numbers_out_of_range_are_refused) {
    WuEntity thing = thing_at(1, 0, 0);
    cr_assert_not(wu_set_position(root, thing, wu_vec3(NAN, 0, 0)));
    cr_assert_not(wu_teleport(root, thing, wu_vec3(0, 0, 2 * WU_MAX_COORDINATE)));
    cr_assert_not(wu_set_yaw(root, thing, INFINITY));
    cr_assert_not(wu_set_scale(root, thing, -1));
    cr_assert_not(wu_face(root, thing, wu_vec3(0, NAN, 0)));
    cr_assert_not(wu_set_velocity(root, thing, wu_vec3(0, NAN, 0)));
    cr_assert_not(wu_lob(root, thing, wu_vec3(0, 0, 0), -1, 1));
    expect_logged("a position is not a number or is out of range");
    step(1);
    expect_point(at(thing), 1, 0, 0, 0);
}

Test(poses, facing_turns_towards_a_point_but_not_one_overhead) {
    WuEntity thing = thing_at(1, 0, 1);
    wu_face(root, thing, wu_vec3(5, 3, 1));
    expect_point(wu_forward(root, thing), 1, 0, 0, 1e-5);
    wu_face(root, thing, wu_vec3(1, 9, 1));
    expect_near(wu_yaw(root, thing), WU_PI / 2, 1e-5);
}

Test(poses, the_previous_pose_is_the_last_ticks_and_a_teleport_has_none) {
    WuEntity thing = thing_at(1, 0, 0);
    wu_set_velocity(root, thing, wu_vec3(60, 0, 0));
    step(2);
    wu_set_scale(root, thing, 3);
    WuPlacing placing = wu_space_placing(world, thing.index);
    expect_point(placing.previous.position, 2, 0, 0, 1e-5);
    expect_point(placing.pose.position, 3, 0, 0, 1e-5);
    cr_assert(placing.previous.scale == 1 && placing.pose.scale == 3 && wu_speed(root, thing) == 60);
    wu_pause(root);
    step(1);
    placing = wu_space_placing(world, thing.index);
    cr_assert(placing.previous.position.x == placing.pose.position.x && placing.previous.scale == 3);
    wu_teleport(root, thing, wu_vec3(9, 0, 9));
    expect_point(wu_space_placing(world, thing.index).previous.position, 9, 0, 9, 0);
    cr_assert_eq(wu_speed(root, thing), 0);
}

Test(poses, a_child_follows_its_parents_place_turn_and_scale) {
    WuEntity parent = wu_show(root, Thing, {0}, .position = {10, 0, 0}, .yaw = WU_PI / 2, .scale = 2);
    WuEntity child = wu_show(root, Thing, {0}, .position = {0, 1, 1}, .parent = parent);
    WuEntity grandchild = wu_show(root, Thing, {0}, .position = {0, 0, 1}, .parent = child);
    expect_point(at(child), 12, 2, 0, 1e-5);
    expect_point(at(grandchild), 14, 2, 0, 1e-5);
    expect_point(wu_local_pose(root, child).position, 0, 1, 1, 0);
    wu_face(root, child, wu_vec3(12, 0, 5));
    expect_point(wu_forward(root, child), 0, 0, 1, 1e-5);
    cr_assert_eq(wu_pose(root, grandchild).scale, 2);
    cr_assert_eq(wu_space_parent(world, grandchild.index), child.index);
}

Test(poses, a_detached_child_stays_where_it_was_and_its_body_falls) {
    WuEntity parent = thing_at(10, 0, 0),
             child = wu_show(root, Thing, {0}, .position = {0, 2, 1}, .parent = parent);
    wu_body(root, child, .radius = 0.5f);
    step(60);
    expect_point(at(child), 10, 2, 1, 1e-5);
    wu_detach(root, child);
    wu_set_position(root, parent, wu_vec3(0, 0, 0));
    expect_point(at(child), 10, 2, 1, 1e-5);
    step(60);
    expect_point(at(child), 10, 0, 1, 1e-5);
}

typedef Thing Rider;
static void rider_hide(WuContext *cx) { note("%g", (double)wu_position(cx, cx->self).x); }
static WU_DEFINE_KIND(Rider, .hide = rider_hide, WU_FIELDS(Rider, unused));

Test(poses, a_childs_hide_hook_reads_its_place_in_the_world_after_the_parent_has_gone) {
    WuEntity parent = thing_at(10, 0, 0);
    wu_show(root, Rider, {0}, .position = {1, 0, 0}, .parent = parent);
    step(1);
    wu_hide(root, parent);
    step(1);
    expect_notes("11");
}

Test(poses, a_lob_peaks_halfway_and_stops_on_its_target) {
    WuEntity bomb = thing_at(0, 1, 0);
    wu_lob(root, bomb, wu_vec3(10, 0, 0), 1, 3);
    step(30);
    expect_point(at(bomb), 5, 3.5f, 0, 1e-3);
    step(29);
    cr_assert_lt(at(bomb).x, 10);
    step(1);
    expect_point(at(bomb), 10, 0, 0, 0);
    step(10);
    expect_point(at(bomb), 10, 0, 0, 0);
    cr_assert_not(wu_lob(root, body_at(0, 0, 1), wu_vec3(1, 0, 0), 1, 1));
}

Test(poses, what_flies_too_far_stops_at_the_limit) {
    WuEntity bullet = thing_at(1, 0, 0), ball = body_at(0, 0, 0.5f);
    wu_set_velocity(root, bullet, wu_vec3(WU_MAX_COORDINATE, 0, 0));
    wu_set_velocity(root, ball, wu_vec3(0, 0, -WU_MAX_COORDINATE));
    step(120);
    cr_assert_eq(at(bullet).x, WU_MAX_COORDINATE);
    expect_near(at(ball).z, -WU_MAX_COORDINATE, 1);
    cr_assert(wu_same(wu_nearest(root, .radius = INFINITY), ball));
}

static void count_visit(void *user, uint32_t index, const WuPlacing *placing) {
    (void)index, (void)placing;
    ++*(int *)user;
}

Test(poses, a_visit_finds_each_entity_in_a_rectangle_once) {
    for (int i = 0; i < 30; i++) {
        WuEntity thing = thing_at((float)i * 2 + 1, 0, 0);
        if (i % 3) wu_body(root, thing, .radius = 0.5f, .ghost = i % 3 == 1);
        if (i == 20) step(1);
    }
    int some = 0, all = 0;
    wu_space_visit(world, (WuVec2){30, -1}, (WuVec2){50, 1}, count_visit, &some);
    wu_space_visit(world, (WuVec2){-INFINITY, -INFINITY}, (WuVec2){INFINITY, INFINITY}, count_visit, &all);
    cr_assert(some == 10 && all == 30, "%d and %d", some, all);
}
