#include "screen.h"

TestSuite(hud, .fini = clean_up);

static float flash_alpha(void) {
    const WuUiItem *flash = drawn("flash");
    return flash ? flash->opacity * flash->look.fill.top.a : 0;
}

static float gauge(void) { return wu_widget_value(in(WeaponBelt), "weapons/0/cooldown"); }

Test(hud, the_prompt_gives_way_to_the_score_and_a_full_bar_with_no_flash) {
    start("--mode", "classic");
    seconds(0.5f);
    expect_shown("Select a character");
    expect_not_shown("Score: 0");
    click_at(wu_vec3(2, 1, 0));
    for (int tick = 0; tick < 30; tick++, steps(1)) {
        assert_is(wu_widget_value(in(Hud), "status/health"), 1);
        assert_is(flash_alpha(), 0);
    }
    expect_shown("Score: 0");
    expect_shown("100 / 100");
    expect_not_shown("Select a character");
    cr_assert_str_eq(drawn("portrait")->text, "icons/boy");
    cr_assert_not(is_up(NightHud));
}

Test(hud, a_kill_floats_its_damage_and_ten_points) {
    start_empty(MODE_CLASSIC);
    place_dummy(5, 0, 50);
    score_kill(cx, 1234560);
    seconds(1);
    tap("MouseLeft");
    expect_shown("+10");
    expect_shown("50");
    expect_shown("Score: 1,234,570");
    seconds(1);
    expect_not_shown("+10");
    expect_not_shown("50");
}

Test(hud, points_that_come_in_a_rush_are_added_up) {
    start_empty(MODE_CLASSIC);
    for (int i = 0; i < 6; i++, steps(1)) score_kill(cx, 10);
    seconds(0.4f);
    expect_shown("+10");
    expect_shown("+50");
}

Test(hud, a_hit_flashes_red_at_a_tenth_and_decays_to_nothing_in_0_45_seconds) {
    start_empty(MODE_CLASSIC);
    hurt_player(cx, 30);
    wu_settle(cx->world);
    assert_is(wu_widget_value(in(Hud), "status/health"), 0.7);
    assert_near(flash_alpha(), 0.1, 0.003);
    cr_assert(drawn("flash")->look.fill.top.r == 1 && drawn("flash")->look.fill.top.g == 0);
    float first = flash_alpha();
    steps(9);
    float second = flash_alpha();
    steps(9);
    assert_is(flash_alpha() / second, second / first);
    steps(8);
    cr_assert(flash_alpha() > 0 && flash_alpha() < 0.002f);
    steps(2);
    assert_is(flash_alpha(), 0);
    heal_player(cx, 10);
    steps(1);
    cr_assert_null(drawn("flash"));
}

Test(hud, hard_12_a_hud_that_opens_late_shows_the_present_health_with_no_flash) {
    start_empty(MODE_CLASSIC);
    wu_close(cx, wu_find_form(cx, Hud));
    hurt_player(cx, 40);
    score_kill(cx, 25);
    tap("Tab");
    open_hud(cx);
    for (int tick = 0; tick < 30; tick++) {
        steps(1);
        assert_is(wu_widget_value(in(Hud), "status/health"), 0.6);
        cr_assert_null(drawn("flash"));
        expect_not_shown("+25");
    }
    expect_shown("Score: 25");
    expect_shown("Frost");
}

Test(hud, the_gauge_drains_over_each_shots_cooldown) {
    start_empty(MODE_CLASSIC);
    place_dummy(5, 0, 10000);
    const struct {
        Weapon weapon;
        float cooldown;
    } shots[] = {{LIGHTNING, 1}, {SLIME, 3.5f}, {STINK, 5}};
    for (size_t i = 0; i < WU_COUNT(shots); i++) {
        aim(shots[i].weapon, 5, 0);
        assert_is(gauge(), 0);
        tap("MouseLeft");
        assert_near(gauge(), 1, 0.02);
        seconds(shots[i].cooldown / 2);
        assert_near(gauge(), 0.5, 0.02);
        seconds(shots[i].cooldown / 2);
        assert_is(gauge(), 0);
    }
}

Test(hud, the_gauge_ignores_frost_and_a_change_of_weapon) {
    start_empty(MODE_CLASSIC);
    tap("MouseLeft");
    tap("Tab");
    assert_near(gauge(), 0.95, 0.02);
    seconds(1);
    wu_run_key(run, "MouseLeft", true);
    for (int tick = 0; tick < 30; tick++, steps(1)) assert_is(gauge(), 0);
}

Test(hud, it_names_the_current_weapon) {
    start_empty(MODE_CLASSIC);
    const char *names[] = {"Lightning", "Frost", "Stink", "Slime", "Lightning"};
    for (int i = 0; i < 5; i++, tap("Tab")) {
        expect_text(in(WeaponBelt), "weapon", names[i]);
        assert_is(wu_widget_opacity(in(WeaponBelt), wu_item("weapons", i % WEAPON_COUNT, "icon")), 1);
    }
}

Test(hud, the_sheep_shows_at_30_points_and_goes_when_called) {
    start_empty(MODE_CLASSIC);
    for (int kills = 0; kills < 3; kills++) {
        cr_assert_not(wu_widget_visible(in(WeaponBelt), "sheep/icon"));
        assert_is(wu_widget_value(in(WeaponBelt), "sheep/ring"), kills / 3.0);
        place_dummy(5, 0, 50);
        seconds(1);
        tap("MouseLeft");
    }
    cr_assert(wu_widget_visible(in(WeaponBelt), "sheep/icon"));
    seconds(0.5f);
    expect_shown("The sheep is ready!");
    tap("1");
    cr_assert_not(wu_widget_visible(in(WeaponBelt), "sheep/icon"));
    seconds(10.1f);
    expect_shown("0/30");
    expect_not_shown("The sheep is ready!");
}

Test(hud, game_over_comes_a_second_after_the_fall) {
    start_empty(MODE_CLASSIC);
    score_kill(cx, 40);
    hurt_player(cx, 100);
    steps(58);
    expect_not_shown("Game Over!");
    steps(5);
    expect_shown("Game Over!");
    seconds(1);
    expect_text(in(ResultsDialog), "figures/0/value", "40");
    expect_shown("A new best: 40!");
}

Test(hud, only_the_first_round_shows_the_controls_for_the_device_in_hand) {
    start_empty(MODE_CLASSIC);
    wu_run_pointer(run, 0, 0);
    seconds(1);
    expect_shown("W A S D");
    expect_shown("Left click");
    tap("PadLeftStickUp");
    expect_shown("RT");
    tap("PadStart");
    seconds(20);
    tap("PadStart");
    seconds(10);
    cr_assert(is_up(Hints));
    seconds(1);
    cr_assert_not(is_up(Hints));
    wu_signal(cx, RestartRequested);
    seconds(0.5f);
    if (in_procedure(SELECTION)) tap("PadA");
    cr_assert(is_up(WeaponBelt) && !is_up(Hints));
}

Test(hud, survival_adds_experience_the_clock_the_cards_and_the_boss) {
    start_empty(MODE_SURVIVAL);
    gain_experience(cx, 2);
    give_card(CARD_MILK, 2);
    give_card(CARD_CAPE, 1);
    seconds(65);
    expect_shown("1:05");
    expect_shown("Lv 1");
    assert_is(wu_widget_value(in(NightHud), "experience"), 2.0 / last(ExperienceChanged)->needed);
    assert_is(wu_widget_value(in(NightHud), "build"), 2);
    expect_text(in(NightHud), "build/0/level", "2");
    cr_assert_not(wu_widget_visible(in(NightHud), "middle/boss"));

    place_enemy("big_ted", 9, 0);
    seconds(0.3f);
    expect_shown("Big Ted");
    assert_is(wu_widget_value(in(NightHud), "middle/boss/health"), 1);
    tap("MouseLeft");
    seconds(0.2f);
    cr_assert_lt(wu_widget_value(in(NightHud), "middle/boss/health"), 1);
}
