#include "play.h"

static void begin(void) { start_empty(MODE_CLASSIC); }
TestSuite(weapons, .init = begin, .fini = clean_up);

static void hold_fire(bool down) { wu_run_key(run, "MouseLeft", down); }

Test(weapons, lightning_deals_50_to_the_first_enemy_once_a_second_while_held) {
    WuEntity first = place_dummy(4, 0, 1000), behind = place_dummy(6, 0, 1000);
    hold_fire(true);
    steps(1);
    assert_is(hp_of(first), 950);
    assert_is(ticks_until(hp_of(first) == 900, 100), 60);
    assert_is(hp_of(behind), 1000);
    assert_is(last(CooldownStarted)->seconds, 1);
    assert_is(last(DamageShown)->amount, 50);
}

Test(weapons, lightning_reaches_20_and_a_miss_costs_the_cooldown) {
    WuEntity far = place_dummy(21, 0, 1000);
    wu_teleport(cx, far, wu_vec3(21, 0, -0.1f));
    tap("MouseLeft");
    assert_is(hp_of(far), 1000);
    wu_teleport(cx, far, wu_vec3(20, 0, -0.1f));
    hold_fire(true);
    assert_is(ticks_until(hp_of(far) < 1000, 100), 59);
}

Test(weapons, a_prop_stops_lightning) {
    WuEntity hidden = place_dummy(-4.05f, 8.4f, 1000);
    aim(LIGHTNING, -1.35f, 2.8f);
    tap("MouseLeft");
    assert_is(fired(CooldownStarted), 1);
    assert_is(hp_of(hidden), 1000);
}

Test(weapons, pointing_at_a_head_is_as_good_as_at_the_feet) {
    WuEntity enemy = place_dummy(7, 0, 1000);
    click_at(wu_vec3(7, 1.2f, 0));
    assert_is(hp_of(enemy), 950);
}

Test(weapons, a_shot_locks_all_four_and_switching_does_not_reset_it) {
    WuEntity enemy = place_dummy(4, 0, 1000);
    aim(STINK, -8, 0);
    tap("MouseLeft");
    uint32_t thrown = wu_tick(cx);
    for (Weapon weapon = LIGHTNING; weapon < WEAPON_COUNT; weapon++) {
        aim(weapon, 4, 0);
        hold_fire(true);
        steps(10);
        assert_is(count_shown("effects/frost_cone"), 0);
        hold_fire(false);
        steps(2);
    }
    assert_is(fired(CooldownStarted), 1);
    aim(LIGHTNING, 4, 0);
    hold_fire(true);
    ticks_until(hp_of(enemy) < 1000, 400);
    assert_is(wu_tick(cx) - thrown, 300);
}

static WuEntity dummy_at(float distance, float degrees) {
    WuVec3 place = wu_times(wu_heading(WU_DEGREES(90 + degrees)), distance);
    return place_dummy(place.x, place.z, 1000);
}

Test(weapons, frost_freezes_after_a_second_within_6_and_30_degrees_with_no_damage_or_cooldown) {
    WuEntity inside[] = {dummy_at(5.9f, 0), dummy_at(5, 29), dummy_at(5, -29)};
    WuEntity outside[] = {dummy_at(6.1f, 14), dummy_at(3, 31), dummy_at(3, -31)};
    aim(FROST, 8, 0);
    hold_fire(true);
    steps(1);
    assert_is(ticks_until(wu_has(cx, inside[0], &frozen), 100), 60);
    for (int i = 0; i < 3; i++)
        cr_assert(wu_has(cx, inside[i], &frozen) && !wu_has(cx, outside[i], NULL), "%d", i);
    assert_is(hp_of(inside[0]), 1000);
    assert_is(fired(CooldownStarted), 0);
    cr_assert(is_sounding("sounds/frost_loop"));
}

Test(weapons, broken_contact_starts_the_second_again) {
    WuEntity enemy = place_dummy(4, 0, 1000);
    aim(FROST, 8, 0);
    hold_fire(true);
    steps(50);
    hold_fire(false);
    steps(1);
    hold_fire(true);
    assert_is(ticks_until(wu_has(cx, enemy, &frozen), 100), 61);
}

Test(weapons, the_frozen_stand_still_and_thaw_2_seconds_after_contact_ends) {
    WuEntity enemy = place_enemy("zombunny", 5.9f, 0);
    aim(FROST, 8, 0);
    hold_fire(true);
    seconds(1.1f);
    WuVec3 caught = wu_position(cx, enemy);
    seconds(3);
    hold_fire(false);
    steps(119);
    cr_assert(wu_has(cx, enemy, &frozen) && count_shown("effects/ice") == 1);
    assert_is(wu_distance(caught, wu_position(cx, enemy)), 0);
    steps(1);
    cr_assert(!wu_has(cx, enemy, &frozen) && count_shown("effects/ice") == 0);
    ticks_until(figure("hp") < 100, 100);
}

Test(weapons, stink_is_thrown_on_release_flies_at_10_and_catches_those_within_4_for_4_seconds) {
    WuEntity inside = place_dummy(9, 3.9f, 100), outside = place_dummy(9, -4.1f, 100);
    aim(STINK, 9, 0);
    hold_fire(true);
    seconds(1);
    assert_is(count_shown("shots/stink"), 0);
    hold_fire(false);
    steps(1);
    assert_is(last(CooldownStarted)->seconds, 5);
    assert_is(ticks_until(wu_has(cx, inside, &stinking), 100), 54);
    cr_assert(!wu_has(cx, outside, &stinking));
    assert_is(ticks_until(!wu_has(cx, inside, &stinking), 300), 240);
    assert_is(hp_of(inside), 100);
}

Test(weapons, the_stinking_flee_the_player_and_then_come_back) {
    WuEntity enemy = place_enemy("zombunny", -4, 0);
    aim(STINK, -2, 0);
    tap("MouseLeft");
    seconds(2);
    cr_assert(wu_distance_between(cx, enemy, child()) > 8);
    ticks_until(figure("hp") < 100, 600);
}

Test(weapons, stink_out_of_range_costs_nothing) {
    aim(STINK, 10.1f, 0);
    tap("MouseLeft");
    assert_is(fired(CooldownStarted), 0);
    aim(STINK, 9.9f, 0);
    tap("MouseLeft");
    assert_is(fired(CooldownStarted), 1);
}

Test(weapons, slime_homes_at_20_on_the_last_pointed_at_and_hits_6_times_for_20) {
    WuEntity enemy = place_dummy(10, 0, 1000);
    aim(SLIME, 10, 0);
    aim(SLIME, -5, 0);
    tap("MouseLeft");
    assert_is(last(CooldownStarted)->seconds, 3.5);
    assert_near(ticks_until(hp_of(enemy) < 1000, 100), 30, 1);
    assert_is(hp_of(enemy), 980);
    for (int hit = 2; hit <= 6; hit++) assert_is(ticks_until(hp_of(enemy) == 1000 - 20 * hit, 100), 30);
    seconds(2);
    assert_is(hp_of(enemy), 880);
    cr_assert(!is_sounding("sounds/slime_loop"));
}

Test(weapons, slime_with_no_target_or_a_dead_one_costs_nothing) {
    aim(SLIME, 5, 0);
    tap("MouseLeft");
    WuEntity enemy = place_dummy(5, 0, 100);
    steps(2);
    hurt_enemy(cx, enemy, SOURCE_LIGHTNING, 100);
    tap("MouseLeft");
    assert_is(fired(CooldownStarted), 0);
}

Test(weapons, a_gamepad_aims_and_fires_slime) {
    WuEntity enemy = place_dummy(-9, 1, 1000);
    aim(SLIME, 5, 0);
    wu_run_pointer(run, 900, 360);
    wu_run_push(run, "PadRightStickLeft", 1);
    steps(2);
    tap("PadRightTrigger");
    ticks_until(hp_of(enemy) < 1000, 60);
}

Test(weapons, an_enemy_under_any_effect_does_not_attack) {
    const WuStatus *const effects[] = {&frozen, &stinking, &slimed};
    WuEntity enemy = place_dummy(1.2f, 0, 1000);
    living_enemy(cx, enemy)->damage = 10;
    for (size_t i = 0; i < WU_COUNT(effects); i++) {
        wu_apply(cx, enemy, effects[i], 1.2f);
        seconds(1);
        assert_is(figure("hp"), 100);
    }
    ticks_until(figure("hp") == 90, 60);
}

Test(weapons, the_three_effects_coexist_and_death_clears_them) {
    WuEntity enemy = place_dummy(5, 0, 100);
    uint32_t scenery = wu_group_count(cx, "scenery");
    wu_apply(cx, enemy, &frozen, 5);
    wu_apply(cx, enemy, &stinking, 5);
    wu_apply(cx, enemy, &slimed, 5);
    steps(5);
    assert_is(wu_has(cx, enemy, NULL), 3);
    assert_is(wu_group_count(cx, "scenery"), scenery + 3);
    hurt_enemy(cx, enemy, SOURCE_LIGHTNING, 100);
    steps(1);
    assert_is(wu_has(cx, enemy, NULL), 0);
    assert_is(wu_group_count(cx, "scenery"), scenery);
}
