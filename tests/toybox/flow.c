#include "play.h"
#include "support/scratch.h"
#include "ui/forms.h"

TestSuite(flow, .fini = clean_up);

static void click_resume(void) {
    WuRect button = wu_widget_rect(wu_as_form(cx, wu_find_form(cx, PauseMenu)), "resume");
    wu_run_pointer(run, 1280 * (button.x + button.width / 2), 720 * (button.y + button.height / 2));
    tap("MouseLeft");
}

Test(flow, nothing_moves_fires_spawns_or_cools_down_in_a_pause_and_nothing_jumps_after_it) {
    start("--mode", "classic", "--character", "girl");
    seconds(5.5f);
    tap("MouseLeft");
    tap("Escape");
    WuEntity enemy = find_shown("enemies/zombunny");
    WuVec3 stood = wu_position(cx, enemy);
    float cooling = wu_seconds_until(cx, player()->ready_at);
    wu_run_key(run, "D", true);
    seconds(10);
    wu_run_key(run, "D", false);
    assert_is(wu_count(cx, Enemy), 1);
    assert_is(wu_seconds_until(cx, player()->ready_at), cooling);
    assert_is(wu_distance(stood, wu_position(cx, enemy)), 0);
    tap("Escape");
    cr_assert(!in_procedure(PAUSED));
    assert_near(wu_distance(stood, wu_position(cx, enemy)), 0.06, 0.06);
    assert_is(wu_length(player_position(cx)), 0);
    assert_is(fired(CooldownStarted), 1);
}

Test(flow, hard_24_the_third_round_starts_clean_and_one_resume_is_handled_once) {
    start_empty(MODE_CLASSIC);
    uint32_t forms = wu_census(cx->world).forms;
    for (int round = 0; round < 2; round++) {
        hurt_enemy(cx, place_dummy(5, 0, 100), SOURCE_LIGHTNING, 100);
        hurt_player(cx, 100);
        ticks_until(in_procedure(OVER), 100);
        tap("R");
    }
    assert_is(last(ScoreChanged)->score, 0);
    assert_is(figure("over"), 0);
    cr_assert(wu_census(cx->world).forms <= forms);
    tap("Escape");
    seconds(0.5f);
    click_resume();
    assert_is(fired(ResumeRequested), 1);
    cr_assert(in_procedure(NO_MENU) && in_procedure(ACTION));
}

Test(flow, hard_25_cards_and_pause_menu_at_half_speed_then_title_and_a_new_round) {
    start_empty(MODE_SURVIVAL);
    wu_scale_time(in_round(cx), 0.5f);
    gain_experience(cx, wu_row_at(cx, LevelRules, 0)->experience);
    steps(2);
    tap("Escape");
    cr_assert(in_procedure(CHOOSING) && in_procedure(PAUSED));
    tap("Escape");
    cr_assert(in_procedure(CHOOSING) && wu_paused(cx));
    tap("Escape");
    wu_signal(cx, TitleRequested);
    steps(2);
    wu_fire(cx, StartRequested, {MODE_CLASSIC});
    steps(2);
    click_at(wu_vec3(2, 1, 0));
    seconds(2);
    assert_is(wu_shared(cx, Round)->ticks, 120);
}

static void lose_focus_while_firing(Weapon weapon) {
    start_empty(MODE_CLASSIC);
    aim(weapon, 4, -2);
    wu_run_key(run, "W", true);
    wu_run_key(run, "MouseLeft", true);
    steps(20);
    wu_run_lose_focus(run);
    seconds(0.5f);
    cr_assert(in_procedure(PAUSED) && !is_sounding("sounds/frost_loop"));
    wu_run_key(run, "W", false);
    wu_run_key(run, "MouseLeft", false);
    WuVec3 stood = player_position(cx);
    steps(5);
    click_resume();
    seconds(1);
    cr_assert(in_procedure(NO_MENU) && !is_sounding("sounds/frost_loop"));
    assert_is(wu_distance(stood, player_position(cx)), 0);
    assert_is(fired(CooldownStarted), 0);
}

Test(flow, hard_28_lost_focus_throws_no_stink) { lose_focus_while_firing(STINK); }
Test(flow, hard_28_lost_focus_silences_frost) { lose_focus_while_firing(FROST); }

Test(flow, the_music_carries_across_rounds_and_the_best_score_reaches_the_title) {
    start_empty(MODE_CLASSIC);
    hurt_enemy(cx, place_enemy("clown", 5, 0), SOURCE_LIGHTNING, 150);
    hurt_player(cx, 100);
    ticks_until(in_procedure(OVER), 100);
    cr_assert(last(RoundEnded)->new_best);
    wu_signal(cx, TitleRequested);
    steps(2);
    assert_is(last(TitleReached)->best_score, 25);
    WuVoice voices[WU_MAX_VOICES];
    uint32_t oldest = 0;
    for (uint32_t i = wu_voices(cx->world, voices); i-- > 0;)
        if (voices[i].loop) oldest = voices[i].age;
    assert_near(oldest, wu_tick(cx), 1);
}

typedef struct Result {
    double score, kills, seconds, over;
    uint64_t hash;
} Result;

static Result let_the_bot_play(const char *seed) {
    start("--mode", "classic", "--autoplay", "--seed", seed, "--ticks", "40000");
    while (wu_run_steps(run, 1000)) continue;
    Result result = {figure("score"), figure("kills"), figure("seconds"), figure("over"),
                     wu_world_hash(cx->world)};
    stop();
    return result;
}

Test(flow, the_bot_scores_and_equal_seeds_give_equal_hashes) {
    Result first = let_the_bot_play("1"), again = let_the_bot_play("1"), other = let_the_bot_play("2");
    cr_assert(first.score >= 50 && first.over == 1);
    cr_assert(first.hash == again.hash && first.hash != other.hash);
    cr_assert_str_empty(logged);
}

Test(flow, with_no_layouts_the_bots_round_ends_with_the_same_figures) {
    Result with = let_the_bot_play("3");
    remove_asset("ui");
    Result without = let_the_bot_play("3");
    cr_assert(with.over == 1 && without.over == 1);
    cr_assert(with.score == without.score && with.kills == without.kills && with.seconds == without.seconds);
}

static void play_a_short_round(void) {
    click_at(wu_vec3(-2, 1, 0));
    for (Weapon weapon = LIGHTNING; weapon < WEAPON_COUNT; weapon++) {
        place_dummy(3, 0, 50);
        aim(weapon, 3, 0);
        player()->ready_at = 0;
        tap("MouseLeft");
    }
    tap("Escape");
    tap("Escape");
    hurt_player(cx, 100);
    ticks_until(in_procedure(OVER), 100);
    tap("R");
}

Test(flow, fifty_rounds_end_with_the_live_counts_and_memory_of_the_second) {
    start("--mode", "classic");
    play_a_short_round();
    play_a_short_round();
    WuCensus second = wu_census(cx->world);
    size_t bytes = bytes_allocated;
    for (int round = 2; round < 50; round++) play_a_short_round();
    WuCensus fiftieth = wu_census(cx->world);
    assert_is(fiftieth.entities, second.entities);
    assert_is(fiftieth.forms, second.forms);
    assert_is(fiftieth.owned, second.owned);
    assert_is(fiftieth.bytes, second.bytes);
    assert_is(bytes_allocated, bytes);
}

Test(flow, a_wave_of_an_unknown_enemy_is_named_and_fails_the_run) {
    set_cell("waves", "first_bears", "enemy", "zombeer");
    start("--mode", "survival");
    cr_assert(!wu_run_steps(run, 2));
    cr_assert(strstr(logged, "waves.csv") && strstr(logged, "zombeer"), "%s", logged);
    assert_is(stop(), 1);
}

/* The tables are the release's, and the scenes were made from them. */
Test(flow, a_room_that_is_a_table_takes_the_place_of_its_scene) {
    put_asset("tables/playroom.csv", contents_of(SOURCE_DIR "/tests/toybox/fixtures/rooms/playroom.csv", NULL));
    put_asset("tables/title.csv", contents_of(SOURCE_DIR "/tests/toybox/fixtures/rooms/title.csv", NULL));
    put_asset("tables/bedroom.csv", contents_of(SOURCE_DIR "/tests/toybox/fixtures/rooms/bedroom.csv", NULL));
    remove_asset("scenes");
    start("--mode", "classic");
    cr_assert(count_shown("props/blocks") == 2 && count_shown("props/stool") == 1);
    cr_assert_eq(wu_ground_at(cx, wu_vec3(2.8f, 20, -16.1f)).point.y, 5);
    /* The hearse is 6.7 long, and turned 53 degrees from +X towards +Z. */
    cr_assert_eq(wu_ground_at(cx, wu_vec3(11.4f - 2.4f, 20, 9 + 1.8f)).point.y, 2.2f);
    cr_assert_eq(wu_ground_at(cx, wu_vec3(11.4f + 2.4f, 20, 9 + 1.8f)).point.y, 0);
}
