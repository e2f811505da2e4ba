#include "support/space.h"

TestSuite(tilt, .init = open_world, .fini = close_world);

Test(tilt, pitch_lifts_the_nose_and_roll_leans_to_the_right) {
    WuEntity plane = thing_at(0, 0, 0);
    wu_set_yaw(root, plane, WU_DEGREES(90));
    cr_assert(wu_set_tilt(root, plane, WU_DEGREES(30), 0));
    expect_point(wu_pointing(root, plane), 0.866f, 0.5f, 0, 1e-3);
    expect_point(wu_forward(root, plane), 1, 0, 0, 1e-3);
    wu_set_tilt(root, plane, 0, WU_DEGREES(90));
    WuMatrix matrix = wu_matrix_from_pose(wu_pose(root, plane));
    expect_point(matrix.y, 0, 0, 1, 1e-3);
    cr_assert_not(wu_set_tilt(root, plane, NAN, 0));
    cr_assert_not(wu_point_along(root, plane, wu_vec3(INFINITY, 0, 0)));
}

Test(tilt, a_lobbed_arrow_flies_point_first_and_lands_so) {
    WuEntity arrow = thing_at(0, 1, 0);
    wu_face_velocity(root, arrow, true);
    wu_lob(root, arrow, wu_vec3(-20, 0, 10), 1, 6);
    cr_assert_gt(wu_pose(root, arrow).pitch, 0.7f);
    for (int tick = 0; tick < 59; tick++) {
        WuVec3 from = at(arrow);
        step(1);
        cr_assert_gt(wu_dot(wu_pointing(root, arrow), wu_normalize(wu_subtract(at(arrow), from))), 0.999f);
    }
    step(30);
    cr_assert_lt(wu_pose(root, arrow).pitch, -0.7f);
}

Test(tilt, a_thrown_body_and_a_bullet_follow_their_velocities_until_told_not_to) {
    WuEntity spear = body_at(0, 0, 0.2f), bullet = thing_at(0, 0, 0);
    wu_set_velocity(root, spear, wu_vec3(5, 5, 0));
    wu_set_velocity(root, bullet, wu_vec3(0, -3, -4));
    wu_face_velocity(root, spear, true), wu_face_velocity(root, bullet, true);
    step(50);
    cr_assert_lt(wu_pose(root, spear).pitch, -0.5f);
    expect_point(wu_pointing(root, bullet), 0, -0.6f, -0.8f, 1e-3);
    wu_face_velocity(root, bullet, false);
    wu_set_velocity(root, bullet, wu_vec3(1, 0, 0));
    expect_point(wu_pointing(root, bullet), 0, -0.6f, -0.8f, 1e-3);
}

static void expect_same_matrix(WuMatrix a, WuMatrix b) {
    expect_point(a.x, b.x.x, b.x.y, b.x.z, 2e-3);
    expect_point(a.y, b.y.x, b.y.y, b.y.z, 2e-3);
    expect_point(a.z, b.z.x, b.z.y, b.z.z, 2e-3);
    expect_point(a.origin, b.origin.x, b.origin.y, b.origin.z, 2e-3);
}

Test(tilt, what_is_attached_turns_as_the_matrices_do) {
    WuRandom *dice = wu_dice(root);
    for (int round = 0; round < 200; round++) {
        WuEntity chain[3] = {0};
        WuMatrix whole = wu_identity;
        for (int i = 0; i < 3; i++) {
            chain[i] = wu_show(root, Thing, {0}, .position = {1, 2, (float)i}, .scale = 1.2f,
                               .parent = i ? chain[i - 1] : (WuEntity){0});
            wu_set_yaw(root, chain[i], wu_random_between(dice, -4, 4));
            float pitch = round % 5 ? wu_random_between(dice, -4, 4) : i ? 0 : WU_PI / 2;
            if ((round + i) % 3) wu_set_tilt(root, chain[i], pitch, wu_random_between(dice, -4, 4));
            WuMatrix own = wu_matrix_from_pose(wu_local_pose(root, chain[i]));
            whole = wu_matrix_multiply(&whole, &own);
        }
        expect_same_matrix(wu_matrix_from_pose(wu_pose(root, chain[2])), whole);
        wu_point_along(root, chain[1], wu_vec3(3, 4, 0));
        expect_point(wu_pointing(root, chain[1]), 0.6f, 0.8f, 0, 2e-3);
        whole = wu_matrix_from_pose(wu_pose(root, chain[2]));
        wu_detach(root, chain[2]);
        expect_same_matrix(wu_matrix_from_pose(wu_pose(root, chain[2])), whole);
    }
}
