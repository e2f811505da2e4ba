#include "play.h"

TestSuite(selection, .fini = clean_up);

static const WuVec3 girl = {-2, 1, 0}, boy = {2, 1, 0};

Test(selection, both_stand_in_their_places_and_the_clock_waits) {
    start("--mode", "classic");
    seconds(6);
    assert_is(wu_position(cx, find_shown("characters/girl")).x, -2);
    assert_is(wu_position(cx, find_shown("characters/boy")).x, 2);
    assert_is(wu_count(cx, Enemy), 0);
    click_at(boy);
    assert_is(ticks_until(wu_count(cx, Enemy) > 0, 400), 300);
}

Test(selection, the_chosen_one_plays_from_the_origin_and_the_other_goes_after_a_second_and_a_half) {
    start("--mode", "classic");
    click_at(boy);
    assert_is(player()->who, BOY);
    assert_is(count_shown("characters/boy"), 1);
    assert_is(wu_length(wu_position(cx, child())), 0);
    cr_assert_str_eq(wu_clip_name(wu_as(cx, find_shown("characters/girl"))), "die");
    assert_is(ticks_until(count_shown("characters/girl") == 0, 100), 90);
}

Test(selection, press_and_release_must_both_be_on_the_character) {
    start("--mode", "classic");
    const WuVec3 drags[][2] = {{girl, boy}, {{0, 0, 2}, girl}, {boy, {0, 0, 2}}};
    for (size_t i = 0; i < WU_COUNT(drags); i++) {
        for (int end = 0; end < 2; end++) {
            wu_run_point(run, drags[i][end]);
            wu_run_key(run, "MouseLeft", end == 0);
            steps(3);
        }
        cr_assert(in_procedure(SELECTION));
    }
}

Test(selection, a_prop_in_front_takes_the_click) {
    put_asset("scenes/bedroom.json", "{\"things\": [{\"at\": [-2, 0, 3.5], \"solid\": {\"size\": 4}}]}");
    start("--mode", "classic");
    click_at(girl);
    cr_assert(in_procedure(SELECTION));
}

Test(selection, the_pause_menu_takes_the_click) {
    start("--mode", "classic");
    tap("Escape");
    click_at(wu_vec3(-2.4f, 0.1f, 0));
    assert_is(fired(CharacterSelected), 0);
}

static float spotlight_x(void) {
    for (WuWalk walk = wu_walk_group(cx, "scenery"); wu_next(&walk);)
        if (strcmp(wu_kind_of(cx, walk.entity)->type.name, "Spotlight") == 0)
            return wu_position(cx, walk.entity).x;
    return NAN;
}

Test(selection, the_spotlight_follows_the_pointer_from_one_to_the_other) {
    start("--mode", "classic");
    const float moves[][2] = {{4, 2}, {0.5f, 0.5f}, {-4, -2}};
    for (size_t i = 0; i < WU_COUNT(moves); i++) {
        wu_run_point(run, wu_vec3(moves[i][0], 0, 0));
        seconds(1);
        assert_near(spotlight_x(), moves[i][1], 0.02);
    }
}

Test(selection, a_gamepad_chooses_too) {
    start("--mode", "classic");
    tap("PadRight");
    tap("PadA");
    assert_is(player()->who, BOY);
}

Test(selection, a_player_who_cannot_be_shown_ends_the_round_with_a_message) {
    remove_asset("characters/girl.json");
    start("--mode", "classic", "--character", "girl");
    wu_run_steps(run, 70);
    assert_is(figure("over"), 1);
    assert_is(last(RoundEnded)->outcome, OUTCOME_NO_PLAYER);
    assert_is(stop(), 1);
}

Test(selection, hard_05_the_fallen_character_is_upright_and_clickable_next_round) {
    start("--mode", "classic");
    click_at(girl);
    hurt_player(cx, 100);
    ticks_until(in_procedure(OVER), 100);
    steps(30);
    tap("R");
    cr_assert(in_procedure(SELECTION));
    assert_is(wu_group_count(cx, "player"), 2);
    cr_assert_str_neq(wu_clip_name(wu_as(cx, find_shown("characters/girl"))), "die");
    cr_assert_str_neq(wu_clip_name(wu_as(cx, find_shown("characters/boy"))), "die");
    click_at(boy);
    assert_is(player()->who, BOY);
    assert_is(player()->hp, 100);
}
