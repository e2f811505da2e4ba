#include "play.h"
#include "sheep.h"

static void begin(void) { start_empty(MODE_CLASSIC); }
TestSuite(player, .init = begin, .fini = clean_up);

static WuVec3 walk_with(const char *first, const char *second) {
    wu_teleport(cx, child(), wu_vec3(2, 0, -2));
    wu_run_key(run, first, true);
    wu_run_key(run, second, true);
    seconds(1);
    wu_run_key(run, first, false);
    wu_run_key(run, second, false);
    steps(2);
    return wu_subtract(player_position(cx), wu_vec3(2, 0, -2));
}

Test(player, starts_with_100_hp_and_lightning_and_a_radius_of_half_a_metre) {
    assert_is(figure("hp"), 100);
    assert_is(last(HealthChanged)->change, 0);
    assert_is(last(WeaponChanged)->weapon, LIGHTNING);
    assert_is(wu_body_of(cx, child()).radius, 0.5);
}

Test(player, walks_at_5_in_any_direction_by_keys_arrows_or_stick) {
    assert_near(walk_with("W", "W").z, -5, 0.02);
    assert_near(walk_with("Down", "Down").z, 5, 0.02);
    assert_near(walk_with("Left", "A").x, -5, 0.02);
    assert_near(walk_with("PadLeftStickRight", "PadLeftStickRight").x, 5, 0.02);
    assert_near(wu_length(walk_with("S", "D")), 5, 0.02);
}

Test(player, faces_the_pointer_or_the_right_stick) {
    aim(LIGHTNING, -4, 4);
    assert_near(wu_yaw(cx, child()), WU_DEGREES(-45), 0.01);
    wu_run_pointer(run, 0, 0);
    wu_run_push(run, "PadRightStickRight", 1);
    steps(2);
    assert_near(wu_yaw(cx, child()), WU_DEGREES(90), 0.01);
}

Test(player, tab_the_wheel_and_the_shoulder_take_the_next_weapon) {
    const char *const controls[] = {"Tab", "WheelDown", "WheelUp", "PadRightShoulder"};
    for (int i = 0; i < 4; i++) {
        tap(controls[i]);
        assert_is(last(WeaponChanged)->weapon, (i + 1) % WEAPON_COUNT);
        assert_is(wu_group_count(cx, "weapon"), 1);
    }
}

Test(player, props_and_walls_stop_them) {
    wu_teleport(cx, child(), wu_vec3(10.4f, 0, 15));
    wu_run_key(run, "S", true);
    seconds(2);
    assert_near(player_position(cx).z, 18.3 - 0.55 - 0.5, 0.02);
    wu_teleport(cx, child(), wu_vec3(-3, 0, 31));
    seconds(4);
    WuVec3 here = player_position(cx);
    cr_assert(fabsf(here.x) + here.z < 35 - 0.7f);
}

Test(player, the_camera_looks_down_at_35_degrees_and_eases_after_them) {
    WuCamera camera = wu_camera(cx);
    assert_near(wu_atan2(camera.position.y, camera.position.z), WU_DEGREES(35), 0.01);
    wu_run_key(run, "D", true);
    seconds(1);
    assert_near(player_position(cx).x - wu_camera(cx).target.x, 1, 0.2);
    wu_run_key(run, "D", false);
    seconds(2);
    assert_near(player_position(cx).x - wu_camera(cx).target.x, 0, 0.01);
}

Test(player, at_0_hp_they_fall_enemies_stand_idle_and_game_over_comes_a_second_later) {
    WuEntity near = place_enemy("zombunny", 1.2f, 0), far = place_enemy("zombear", 30, 0);
    assert_is(ticks_until(figure("hp") == 0, 400), 300);
    cr_assert_str_eq(wu_clip_name(wu_as(cx, child())), "die");
    cr_assert_str_eq(state_of(near), "idle");
    WuVec3 stopped = wu_position(cx, far);
    assert_is(ticks_until(fired(RoundEnded), 100), 60);
    assert_near(wu_distance(stopped, wu_position(cx, far)), 0, 0.2);
    assert_is(last(RoundEnded)->outcome, OUTCOME_LOST);
}

TestSuite(sheep, .init = begin, .fini = clean_up);

static void earn(int kills) {
    for (int i = 0; i < kills; i++) hurt_enemy(cx, place_dummy(-10, 3, 100), SOURCE_LIGHTNING, 100);
    steps(1);
}

Test(sheep, can_be_called_at_30_points_and_once_only) {
    earn(2);
    tap("1");
    cr_assert(!last(SheepChanged)->ready && wu_count(cx, Sheep) == 0);
    earn(1);
    cr_assert(last(SheepChanged)->ready);
    tap("1");
    tap("1");
    cr_assert(!last(SheepChanged)->ready && wu_count(cx, Sheep) == 1);
}

Test(sheep, walks_at_3_5_from_its_fold_to_where_the_player_stood) {
    earn(3);
    wu_teleport(cx, child(), wu_vec3(20, 0, -6));
    tap("1");
    WuEntity sheep = find_shown("characters/sheep");
    assert_near(wu_distance(wu_position(cx, sheep), wu_vec3(29, 0, 3)), 0, 0.15);
    wu_teleport(cx, child(), wu_vec3(0, 0, 0));
    seconds(1);
    assert_near(wu_speed(cx, sheep), 3.5, 0.05);
    seconds(4);
    assert_near(wu_distance(wu_position(cx, sheep), wu_vec3(20, 0, -6)), 0, 0.7);
}

Test(sheep, draws_every_enemy_for_10_seconds_and_takes_the_points_with_it) {
    earn(3);
    wu_teleport(cx, child(), wu_vec3(20, 0, -6));
    WuEntity early = place_enemy("zombunny", 3, 0);
    wu_run_tap(run, "1");
    steps(1);
    wu_teleport(cx, child(), wu_vec3(-5, 0, 0));
    WuEntity late = place_enemy("zombear", 0, 0), sheep = find_shown("characters/sheep");
    earn(1);
    steps(598);
    cr_assert(wu_distance_between(cx, early, sheep) < 2.5f && wu_distance_between(cx, late, sheep) < 2.5f);
    assert_is(last(SheepChanged)->points, 40);
    steps(1);
    cr_assert(!wu_alive(cx, sheep));
    assert_is(last(SheepChanged)->points, 0);
    assert_is(figure("score"), 40);
    ticks_until(figure("hp") < 100, 600);
}
