/* Survival for two to four, played through virtual pads. */
#include "screen.h"

#include "sheep.h"
#include "survival/drops.h"
#include "survival/offers.h"

TestSuite(together, .fini = clean_up);

#define as(player) wu_as_player(cx, player)
#define own(T, player) wu_as_form(cx, wu_find_form(as(player), T))
#define kid(player) wu_get(cx, Player, child_of(cx, player))
#define place_of(player) wu_position(cx, child_of(cx, player))

/* Pads `first` to `last` tap it in the same tick. */
static void pads_tap(int first, int last, const char *control) {
    for (int down = 1; down >= 0; down--) {
        for (int pad = first; pad <= last; pad++) cr_assert(wu_run_pad(run, pad, control, (float)down));
        steps(2);
    }
}

static void pad_taps(int pad, const char *control) { pads_tap(pad, pad, control); }

static void enter_lobby(void) {
    set_cell("waves", "*", "count", "0");
    start("--profile", own_folder());
    seconds(1);
    click(in(TitleMenu), "together");
    cr_assert(in_procedure(LOBBY));
}

static void get_ready(int count) {
    pads_tap(1, count, "PadA");
    ticks_until(in_procedure(ACTION), 90);
    steps(2);
}

static void start_party(int count) {
    enter_lobby();
    for (int pad = 1; pad <= count; pad++) pad_taps(pad, "PadA");
    get_ready(count);
}

static void level_up(void) {
    for (int level = (int)figure("level"); figure("level") == level;) gain_experience(cx, 1);
    seconds(0.6f);
    cr_assert(in_procedure(CHOOSING));
}

static void knock_out(int player) {
    wu_remove(cx, child_of(cx, player), &safe);
    hurt_player(as(player), 1e6f);
    steps(2);
}

Test(together, four_pads_join_play_choose_cards_at_once_and_one_is_unplugged_and_rejoins) {
    enter_lobby();
    for (int pad = 1; pad <= 4; pad++) pad_taps(pad, "PadX");
    cr_assert_eq(wu_player_count(cx), 4);
    pad_taps(3, "PadRight");
    expect_text(own(LobbyPlace, 3), "place/taken/child", "←  Boy  →");
    get_ready(4);
    cr_assert(kid(1)->who == GIRL && kid(2)->who == BOY && kid(3)->who == BOY && kid(4)->who == BOY);

    WuEntity toy = place_dummy(place_of(4).x + 6, 0, 500);
    wu_run_pad(run, 1, "PadLeftStickUp", 1);
    wu_run_pad(run, 2, "PadLeftStickDown", 1);
    wu_run_pad(run, 4, "PadRightStickRight", 1);
    pad_taps(3, "PadRightShoulder");
    float hp = hp_of(toy);
    pad_taps(4, "PadRightTrigger");
    seconds(0.3f);
    wu_run_pad(run, 1, "PadLeftStickUp", 0);
    wu_run_pad(run, 2, "PadLeftStickDown", 0);
    cr_assert(place_of(1).z < -1.5f && place_of(2).z > 1.5f && place_of(3).z == 0);
    cr_assert(kid(3)->weapon == FROST && kid(4)->weapon == LIGHTNING && kid(1)->ready_at == 0);
    assert_is(hp_of(toy), hp - 50);
    expect_text(own(ChildHud, 3), "plate/weapon/name", "Frost");

    level_up();
    static const int slots[] = {0, 1, 2, 1};
    Card wanted[4];
    for (int i = 0; i < 4; i++) wanted[i] = own_build(as(i + 1))->dealt[slots[i]];
    pads_tap(2, 4, "PadDown");
    pad_taps(3, "PadDown");
    for (int i = 0; i < 4; i++) expect_focus(own(CardHand, i + 1), wu_item("hand/cards", slots[i], NULL));
    pads_tap(1, 3, "PadA");
    pad_taps(1, "PadA");
    cr_assert(in_procedure(CHOOSING) && fired(CardTaken) == 3);
    expect_text(own(CardHand, 1), "hand/how", "Waiting for the others…");

    wu_run_plug(run, 4, false);
    seconds(1);
    cr_assert(in_procedure(PAUSED) && fired(CardTaken) == 3);
    expect_shown("Player 4: plug your pad in, or press a button");
    wu_run_plug(run, 4, true);
    steps(3);
    expect_not_shown("Player 4: plug your pad in, or press a button");
    pad_taps(4, "PadStart");
    pad_taps(4, "PadA");
    cr_assert(in_procedure(ACTION) && in_procedure(NO_MENU));
    for (int i = 0; i < 4; i++)
        cr_assert(has_card(as(i + 1), wanted[i]) && own_build(as(i + 1))->taken_count == 1);
    wu_run_pad(run, 4, "PadLeftStickUp", 1);
    seconds(0.5f);
    cr_assert_lt(place_of(4).z, -1.5f);
}

Test(together, the_lobby_waits_for_two_and_for_all_and_b_backs_out) {
    enter_lobby();
    pad_taps(1, "PadA");
    pad_taps(1, "PadA");
    seconds(2);
    expect_shown("Waiting for a friend…");
    pad_taps(2, "PadA");
    seconds(2);
    cr_assert(in_procedure(LOBBY));
    pads_tap(1, 2, "PadB");
    cr_assert(wu_player_joined(cx, 1) && !wu_player_joined(cx, 2));
    pad_taps(1, "PadB");
    cr_assert(in_procedure(LOBBY));
    pad_taps(1, "PadB");
    cr_assert(in_procedure(TITLE) && !wu_player_may_join(cx->world, 1));
}

Test(together, two_share_a_keyboard_and_are_told_their_own_keys) {
    enter_lobby();
    press("Space, Right Shift");
    seconds(0.5f);
    expect_shown("W A S D");
    expect_shown("Arrows");
    expect_shown("Right Shift");
    press("Space, Return");
    ticks_until(in_procedure(ACTION), 90);
    WuEntity toy = place_dummy(6, -4, 500);
    float hp = hp_of(toy);
    steps(2);
    press("Right Shift, /");
    cr_assert(hp_of(toy) == hp - 50 && kid(2)->weapon == FROST && kid(1)->weapon == LIGHTNING);
}

Test(together, a_friend_wakes_a_sleeper_and_the_night_is_lost_when_all_sleep) {
    start_party(2);
    take_card(as(1), CARD_TOPS);
    wu_teleport(cx, child_of(cx, 2), wu_vec3(8, 0, 0));
    steps(2);
    knock_out(1);
    cr_assert(wu_rumble_strength(cx->world, 1) > 0 && wu_rumble_strength(cx->world, 2) == 0);
    seconds(3);
    cr_assert(in_procedure(ACTION) && kid(1)->hp == 0 && count_shown("shots/tops") == 0);
    expect_text(own(ChildHud, 1), "plate/health", "Asleep");
    wu_teleport(cx, child_of(cx, 2), wu_vec3(1, 0, 0));
    assert_near(ticks_until(kid(1)->hp > 0, 200), 120, 2);
    steps(3);
    cr_assert(kid(1)->hp == 50 && count_shown("shots/tops") == 2 && count_shown("weapons/lightning") == 2);
    knock_out(2);
    knock_out(1);
    ticks_until(in_procedure(OVER), 120);
    cr_assert(last(RoundEnded)->outcome == OUTCOME_LOST && !last(RoundEnded)->new_best);
    seconds(1);
    pad_taps(2, "PadY");
    cr_assert(in_procedure(LOBBY) && wu_player_count(cx) == 2);
    get_ready(2);
    cr_assert(kid(1)->hp == 100 && kid(2)->hp == 100);
}

Test(together, toys_go_for_the_nearest_child_who_is_awake) {
    start_party(2);
    wu_teleport(cx, child_of(cx, 2), wu_vec3(7, 0, 0));
    place_enemy("zombunny", 11, 0);
    ticks_until(kid(2)->hp < 100, 200);
    knock_out(2);
    assert_is(kid(1)->hp, 100);
    ticks_until(kid(1)->hp < 100, 300);
}

Test(together, nobody_can_stray_out_of_the_view) {
    static const char *const ways[][2] = {{"PadLeftStickLeft", "PadLeftStickRight"},
                                          {"PadLeftStickUp", "PadLeftStickDown"}};
    start_party(2);
    wu_run_resize(run, 800, 600);
    for (size_t i = 0; i < WU_COUNT(ways); i++) {
        for (int pad = 1; pad <= 2; pad++) wu_run_pad(run, pad, ways[i][pad - 1], 1);
        for (int tick = 0; tick < 400; tick++, steps(1))
            cr_assert(wu_on_screen(cx, place_of(1), 0) && wu_on_screen(cx, place_of(2), 0));
    }
    assert_near(place_of(2).x - place_of(1).x, party_rules(cx)->stray_across, 1);
    assert_near(place_of(2).z - place_of(1).z, party_rules(cx)->stray_along, 1);
}

Test(together, what_a_child_leaves_on_a_toy_works_with_that_childs_cards) {
    set_cell("together", "survival", "toy_health", "0");
    start_party(2);
    take_card(as(2), CARD_CAPE);
    take_card(as(2), CARD_SHATTER);
    for (int player = 1; player <= 2; player++) {
        float z = player == 1 ? -5 : 5, cape = player == 1 ? 1 : 1.2f;
        WuEntity slimy = place_dummy(-6, z, 500), icy = place_dummy(5, z, 10),
                 bystander = place_dummy(6.2f, z, 500);
        throw_slime_around(as(player), wu_vec3(-5, 0, z), 2, 1, 20);
        freeze_enemy(as(player), icy);
        steps(2);
        hurt_enemy(as(1), icy, SOURCE_FROST, 100);
        seconds(4);
        assert_is(hp_of(slimy), 500 - 6 * 20 * cape);
        assert_is(hp_of(bystander), player == 1 ? 500 : 500 - 50 * cape);
    }
}

Test(together, a_chest_is_for_all_and_the_night_goes_on_without_a_lost_pad) {
    start_party(2);
    drop(cx, CHEST, 0, wu_vec3(2, 0, 0));
    ticks_until(in_procedure(CHOOSING), 60);
    wu_run_plug(run, 2, false);
    seconds(1);
    pad_taps(1, "PadStart");
    for (int offer = 0; offer < 2; offer++, seconds(0.5f)) pad_taps(1, "PadA");
    cr_assert(in_procedure(ACTION) && fired(CardTaken) == 4);
}

Test(together, a_saved_night_is_continued_once_each_has_taken_a_pad) {
    start_party(3);
    take_card(as(3), CARD_MILK);
    knock_out(1);
    pad_taps(2, "PadStart");
    wu_signal(cx, SaveAndQuitRequested);
    ticks_until(in_procedure(TITLE), 5);
    stop();
    start("--profile", own_folder());
    seconds(1);
    pad_taps(1, "PadA");
    ticks_until(in_procedure(PAUSED), 10);
    steps(3);
    assert_is(last(WuRestored)->passed_over, 0);
    expect_shown("Player 1: plug your pad in, or press a button");
    for (int pad = 1; pad <= 3; pad++) pad_taps(pad, "PadA");
    pad_taps(3, "PadStart");
    pad_taps(3, "PadRightShoulder");
    cr_assert(kid(1)->hp == 0 && kid(3)->hp == 130 && kid(3)->weapon == FROST && kid(2)->weapon == LIGHTNING);
    wu_signal(cx, RestartRequested);
    steps(3);
    cr_assert(in_procedure(LOBBY) && wu_player_count(cx) == 3);
    wu_signal(cx, TitleRequested);
    steps(3);
    cr_assert_eq(wu_player_count(cx), 0);
}
