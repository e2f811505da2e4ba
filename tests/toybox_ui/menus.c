#include "screen.h"

TestSuite(menus, .fini = clean_up);

static void start_at_title(void) {
    start("--profile", own_folder());
    seconds(1);
    cr_assert(is_up(TitleMenu));
}

static void start_paused(Mode mode) {
    start_empty(mode);
    tap("Escape");
    seconds(0.3f);
    cr_assert(is_up(PauseMenu) && wu_paused(cx));
}

/* Each tap of the control moves the focus to the next of the paths. */
#define expect_walk(T, control, ...) walk(WU_INFO(T), control, (const char *[]){__VA_ARGS__, NULL})
static void walk(const WuFormType *type, const char *control, const char *const *paths) {
    for (; *paths; paths++) {
        tap(control);
        expect_focus(wu_as_form(cx, wu_find_form_of(cx, type)), *paths);
    }
}

Test(menus, the_title_offers_survival_first_and_a_gamepad_reaches_the_rest) {
    start_at_title();
    expect_focus(in(TitleMenu), "survival");
    expect_not_shown("Continue");
    expect_walk(TitleMenu, "PadDown", "classic", "together", "options");
    expect_walk(TitleMenu, "PadRight", "quit");
    expect_walk(TitleMenu, "PadLeftStickUp", "together", "classic", "survival");
    tap("PadA");
    cr_assert(in_procedure(SELECTION) && in_survival(cx) && !is_up(TitleMenu));
}

Test(menus, the_title_shows_the_best_score_and_quits) {
    start_at_title();
    click(in(TitleMenu), "classic");
    tap("Return");
    score_kill(cx, 1250);
    fell_the_player();
    click(in(ResultsDialog), "title");
    seconds(1);
    expect_shown("Best score: 1,250");
    click(in(TitleMenu), "quit");
    cr_assert_not(wu_run_steps(run, 1));
    cr_assert_eq(stop(), 0);
}

Test(menus, the_pause_menu_lies_above_the_hud_and_resumes_three_ways) {
    start_paused(MODE_CLASSIC);
    cr_assert_gt(strstr(on_screen(), "|Paused|"), strstr(on_screen(), "|Score: 0|"));
    cr_assert_not(wu_widget_visible(in(PauseMenu), "save"));
    for (int way = 0; way < 3; way++) {
        if (way == 0) click(in(PauseMenu), "resume");
        else tap(way == 1 ? "Escape" : "PadB");
        steps(5);
        cr_assert(!is_up(PauseMenu) && !wu_paused(cx), "way %d", way);
        wu_run_lose_focus(run);
        steps(2);
        cr_assert(is_up(PauseMenu));
    }
    cr_assert_eq(fired(CooldownStarted), 0, "the click on Resume fired the weapon");
}

Test(menus, the_hud_stands_still_under_the_pause_menu) {
    start_empty(MODE_SURVIVAL);
    tap("MouseLeft");
    press("Escape");
    float left = wu_widget_value(in(WeaponBelt), "weapons/0/cooldown");
    seconds(5);
    press("Escape");
    cr_assert_gt(left, 0.8);
    assert_near(wu_widget_value(in(WeaponBelt), "weapons/0/cooldown"), left, 0.08);
    expect_text(in(NightHud), "middle/clock", "0:00");
}

Test(menus, the_sliders_open_at_the_present_volumes_and_are_spaced_by_loudness) {
    start_empty(MODE_CLASSIC);
    wu_set_volume(cx, WU_EFFECTS, -10);
    wu_set_volume(cx, WU_MUSIC, -40);
    press("PadStart");
    cr_assert_float_eq(wu_widget_value(in(PauseMenu), "effects"), 0.5, 1e-4);
    cr_assert_float_eq(wu_widget_value(in(PauseMenu), "music"), 0.0625, 1e-4);
    assert_is(wu_volume(cx, WU_EFFECTS), -10);

    press("PadDown, PadA");
    cr_assert(wu_muted(cx, NULL));
    press("PadA, PadDown, PadLeft");
    cr_assert_not(wu_muted(cx, NULL));
    cr_assert_float_eq(wu_loudness(cx, WU_EFFECTS), 0.45, 1e-3);
    for (int i = 0; i < 12; i++) tap("PadRight");
    tap("PadDown");
    for (int i = 0; i < 12; i++) tap("PadLeft");
    assert_is(wu_volume(cx, WU_EFFECTS), 0);
    assert_is(wu_volume(cx, WU_MUSIC), -80);
}

Test(menus, a_gamepad_reaches_all_of_the_pause_menu) {
    start_paused(MODE_SURVIVAL);
    expect_walk(PauseMenu, "PadDown", "sound", "effects", "music", "save", "restart", "title");
    expect_walk(PauseMenu, "PadRight", "quit");
    expect_walk(PauseMenu, "PadUp", "options");
    press("PadLeft, PadA");
    cr_assert_eq(fired(RoundOpened), 2);
    press("PadStart, PadUp, PadA");
    cr_assert(is_up(TitleMenu) && !is_up(Hud) && !wu_paused(cx));
}

Test(menus, the_pause_menu_quits) {
    start_paused(MODE_CLASSIC);
    click(in(PauseMenu), "quit");
    cr_assert(wu_quit_requested(cx->world, NULL));
}

Test(menus, save_and_quit_leads_to_continue) {
    start_at_title();
    press("PadA, PadA");
    seconds(3);
    hurt_player(cx, 25);
    press("PadStart");
    click(in(PauseMenu), "save");
    seconds(1);
    expect_shown("Continue from 0:03");
    expect_focus(in(TitleMenu), "continue");
    click(in(TitleMenu), "continue");
    seconds(0.5f);
    expect_text(in(Hud), "status/health", "75 / 100");
    expect_text(in(NightHud), "middle/clock", "0:03");
    cr_assert_null(drawn("flash"));
}

Test(menus, hard_24_in_the_third_round_one_resume_is_handled_once_and_nothing_is_left_over) {
    start("--mode", "classic");
    for (int round = 1; round < 3; round++) {
        press("Return, Escape, Escape");
        score_kill(cx, 70);
        fell_the_player();
        expect_shown("Game Over!");
        if (round == 1) tap("R");
        else click(in(ResultsDialog), "restart");
    }
    press("Return");
    seconds(0.3f);
    expect_shown("Score: 0");
    expect_not_shown("Game Over!");
    expect_not_shown("Score: 70");
    int before = fired(ResumeRequested);
    tap("Escape");
    click(in(PauseMenu), "resume");
    steps(5);
    cr_assert_eq(fired(ResumeRequested), before + 1);
    cr_assert(!wu_paused(cx) && !is_up(PauseMenu));
}

Test(menus, a_gamepad_sets_every_option) {
    start_at_title();
    press("PadUp, PadA");
    expect_walk(OptionsMenu, "PadDown", "effects", "music", "fullscreen");
    press("PadA, PadDown, PadLeft, PadA, PadDown, PadA, PadDown, PadA, PadDown, PadRight, PadA");
    assert_is(wu_setting(cx, WU_SETTING_FULLSCREEN, 0), 1);
    cr_assert_gt(wu_setting(cx, WU_SETTING_QUALITY, 0), 0);
    assert_is(wu_setting(cx, "shake", 1), 0);
    assert_is(wu_setting(cx, "auto_fire", 0), 1);
    expect_shown("설정");
    expect_walk(OptionsMenu, "PadDown", "back");
    expect_walk(OptionsMenu, "PadLeft", "controls");
    press("PadRight, PadA");
    seconds(1);
    expect_shown("토");
    expect_focus(in(TitleMenu), "options");
}

Test(menus, escape_backs_out_one_menu_at_a_time) {
    start_paused(MODE_CLASSIC);
    click(in(PauseMenu), "options");
    click(in(OptionsMenu), "music");
    click(in(OptionsMenu), "controls");
    expect_not_shown("Paused");
    tap("Escape");
    cr_assert(!is_up(BindingsMenu) && is_up(OptionsMenu));
    tap("Escape");
    cr_assert(!is_up(OptionsMenu) && wu_paused(cx));
    cr_assert_lt(wu_volume(cx, WU_MUSIC), -10);
    assert_is(wu_widget_value(in(PauseMenu), "music"), wu_loudness(cx, WU_MUSIC));
    tap("Escape");
    cr_assert_not(wu_paused(cx));
}

Test(menus, a_rebound_control_works_and_is_shown_until_it_is_reset) {
    start_paused(MODE_CLASSIC);
    click(in(PauseMenu), "options");
    click(in(OptionsMenu), "controls");
    click(in(BindingsMenu), "rows/5/keys");
    cr_assert(wu_widget_visible(in(BindingsMenu), "waiting"));
    tap("Escape");
    cr_assert(is_up(BindingsMenu) && !wu_widget_visible(in(BindingsMenu), "waiting"));
    press("Return, Q, PadRight, PadA, PadX");
    expect_text(in(BindingsMenu), "rows/5/keys", "Q");
    expect_text(in(BindingsMenu), "rows/5/pad", "X");
    press("Escape, Escape, Escape, Q, PadX");
    cr_assert_eq(player()->weapon, STINK);
    expect_text(in(WeaponBelt), "next", "X");

    tap("Escape");
    click(in(PauseMenu), "options");
    click(in(OptionsMenu), "controls");
    click(in(BindingsMenu), "reset");
    expect_text(in(BindingsMenu), "rows/5/keys", "Tab");
}

Test(menus, a_gamepad_scrolls_through_every_binding) {
    start_at_title();
    wu_open(cx, BindingsMenu, {0});
    steps(1);
    int rows = (int)wu_widget_value(in(BindingsMenu), "rows");
    for (int row = 0; row < rows; row++, tap("PadDown")) {
        cr_assert(wu_widget_visible(in(BindingsMenu), wu_item("rows", row, NULL)), "row %d", row);
        cr_assert(wu_widget_focused(in(BindingsMenu), wu_item("rows", row, "keys")) ||
                      wu_widget_focused(in(BindingsMenu), wu_item("rows", row, "pad")),
                  "row %d", row);
    }
    cr_assert(wu_widget_focused(in(BindingsMenu), "reset") || wu_widget_focused(in(BindingsMenu), "back"));

    cr_assert_eq(rows, toybox.action_count, "an action can't be rebound");
}

Test(menus, hard_36_three_offers_are_each_shown_and_escape_loses_none) {
    start_empty(MODE_SURVIVAL);
    wu_run_pointer(run, 0, 0);
    earn_offers(3);
    expect_shown("Pick a card (2 more to come)");
    char first[WU_TEXT_SIZE];
    wu_widget_text(in(CardsDialog), "cards/1/name", first, sizeof first);
    tap("Escape");
    cr_assert(is_up(PauseMenu) && !shows(first));
    press("2, Escape");
    seconds(0.6f);
    expect_shown(first);
    cr_assert_eq(wu_shared(cx, Build)->taken_count, 0);

    Card wanted = last(CardsOffered)->cards[2].card;
    press("PadRight, PadRight, PadA");
    cr_assert_eq(wu_shared(cx, Build)->levels[wanted], 1);
    seconds(0.6f);
    expect_shown("Pick a card (1 more to come)");
    click(in(CardsDialog), "cards/0");
    seconds(0.6f);
    expect_shown("Pick a card");
    tap("2");
    cr_assert(fired(CardChosen) == 3 && !is_up(CardsDialog) && !wu_paused(cx));
}

Test(menus, cards_ignore_a_held_button_and_a_click_as_they_are_dealt) {
    start_empty(MODE_SURVIVAL);
    wu_run_pointer(run, 640, 400);
    wu_run_key(run, "MouseLeft", true);
    earn_offers(2);
    wu_run_key(run, "MouseLeft", false);
    seconds(0.2f);
    cr_assert_eq(fired(CardChosen), 0);
    press("MouseLeft, MouseLeft");
    cr_assert(fired(CardChosen) == 1 && is_up(CardsDialog));
}

Test(menus, survivals_results_rank_the_damage_and_a_gamepad_plays_again) {
    start_empty(MODE_SURVIVAL);
    record_damage(cx, SOURCE_FROST, 1, 500, wu_vec3(0, 0, 0));
    record_damage(cx, SOURCE_TRAIN, 1, 2000, wu_vec3(0, 0, 0));
    score_kill(cx, 10);
    seconds(7);
    fell_the_player();
    expect_text(in(ResultsDialog), "figures/0/value", "0:07");
    expect_text(in(ResultsDialog), "figures/1/value", "1");
    expect_text(in(ResultsDialog), "figures/2/value", "1");
    expect_text(in(ResultsDialog), "damage/rows/0/name", "Toy Train");
    expect_text(in(ResultsDialog), "damage/rows/0/amount", "2,000");
    assert_is(wu_widget_value(in(ResultsDialog), "damage/rows/1/share"), 0.25);
    assert_is(wu_widget_value(in(ResultsDialog), "damage/rows"), 2);
    expect_walk(ResultsDialog, "PadRight", "title", "restart");
    tap("PadA");
    cr_assert_eq(fired(RoundOpened), 2);
}
