#include "play.h"
#include "save_file.h"
#include "sheep.h"
#include "support/scratch.h"
#include "survival/drops.h"
#include "survival/gadgets.h"
#include "survival/shots.h"
#include "ui/forms.h"
#include <stdio.h>
#include <stdlib.h>

/* Both were written by the release of version 1. */
#define FIXTURE SOURCE_DIR "/tests/toybox/fixtures/minute-5.save.json"
#define BOSS_FIXTURE SOURCE_DIR "/tests/toybox/fixtures/boss.save.json"
/* That save, as the first release of version 2 wrote it again. */
#define SECOND_FIXTURE SOURCE_DIR "/tests/toybox/fixtures/boss.version-2.json"

#define form(T) wu_as_form(cx, wu_find_form(cx, T))
#define assert_shows(T, widget, text) \
    cr_assert_str_eq(wu_widget_text(form(T), widget, (char[160]){0}, 160), text)

TestSuite(saving, .fini = clean_up);

/* Sums over all, so that their order doesn't matter. */
typedef struct Tally {
    double enemies, hp, x, until_attack, frozen, drops, gadget_clocks;
    double clock, cooldown, player_hp, weapon, score, boss_hp;
    Build build;
} Tally;

static Tally tally(void) {
    Tally all = {.enemies = figure("enemies"),
                 .drops = wu_count(cx, Drop),
                 .clock = wu_shared(cx, Round)->ticks,
                 .cooldown = wu_seconds_until(cx, player()->ready_at),
                 .player_hp = player()->hp,
                 .weapon = player()->weapon,
                 .score = figure("score"),
                 .boss_hp = hp_of(wu_shared(cx, Round)->boss),
                 .build = *wu_shared(cx, Build)};
    for (WuWalk walk = wu_walk(cx, Enemy); wu_next(&walk);) {
        all.hp += hp_of(walk.entity);
        all.x += wu_position(cx, walk.entity).x;
        all.until_attack += wu_get(cx, Enemy, walk.entity)->until_attack;
        all.frozen += wu_status_remaining(cx, walk.entity, &frozen);
    }
    for (WuWalk walk = wu_walk(cx, Gadget); wu_next(&walk);)
        all.gadget_clocks += wu_get(cx, Gadget, walk.entity)->until_next;
    return all;
}

static void play_into_minute_5(void) {
    start("--mode", "survival", "--character", "boy", "--profile", own_folder());
    wu_shared(cx, Round)->ticks = wu_ticks(297);
    const Card cards[] = {CARD_MILK, CARD_TOPS, CARD_BLIZZARD, CARD_JACK, CARD_LINGER, CARD_OOZE, CARD_PLANES};
    for (size_t i = 0; i < WU_COUNT(cards); i++) give_card(cards[i], 2);
    for (int second = 0; second < 10 || in_procedure(CHOOSING); second++) {
        tap("2");
        seconds(1);
    }
    freeze_enemy(cx, place_dummy(-9, 0, 500));
    aim(STINK, 4, 0);
    tap("MouseLeft");
    tap("Escape");
}

static void save_and_quit(void) {
    wu_signal(cx, SaveAndQuitRequested);
    ticks_until(in_procedure(TITLE), 5);
    cr_assert(last(TitleReached)->can_continue);
    assert_is(stop(), 0);
}

static void resume_saved_night(void) {
    start("--profile", own_folder());
    cr_assert(last(TitleReached)->can_continue);
    wu_signal(cx, ContinueRequested);
    ticks_until(fired(WuRestored), 5);
}

static void lose_the_night(void) {
    wu_remove(cx, child(), NULL);
    hurt_player(cx, 10000);
    ticks_until(in_procedure(OVER), 100);
    steps(2);
}

static void put_save(const char *text) {
    own_folder();
    put_text("save.json", text);
}

Test(saving, a_save_at_minute_5_continues_with_the_same_enemies_cards_clock_and_cooldowns) {
    play_into_minute_5();
    Tally before = tally();
    cr_assert(before.enemies > 50 && before.frozen > 0 && before.cooldown > 0 && before.boss_hp > 0);
    save_and_quit();
    resume_saved_night();
    Tally after = tally();
    const double *was = &before.enemies, *is = &after.enemies;
    for (size_t i = 0; i < offsetof(Tally, build) / sizeof(double); i++)
        cr_assert_float_eq(is[i], was[i], 0.01, "figure %zu is %g, not %g", i, is[i], was[i]);
    cr_assert_arr_eq(after.build.levels, before.build.levels, CARD_COUNT);
    assert_is(after.build.level, before.build.level);
    assert_is(wu_widget_value(form(NightHud), "build"), before.build.taken_count);
    assert_is(count_shown("shots/tops"), power_of(cx, CARD_TOPS).count);
    assert_is(count_shown("weapons/stink"), 1);
}

Test(saving, an_open_offer_comes_back_as_it_was_dealt) {
    start("--mode", "survival", "--character", "girl", "--profile", own_folder());
    gain_experience(cx, wu_row_at(cx, LevelRules, 0)->experience);
    steps(2);
    CardsOffered offer = *last(CardsOffered);
    char name[160];
    wu_widget_text(form(CardsDialog), "cards/1/name", name, sizeof name);
    tap("Escape");
    save_and_quit();
    resume_saved_night();
    tap("Escape");
    assert_shows(CardsDialog, "cards/1/name", name);
    tap("2");
    cr_assert(has_card(cx, offer.cards[1].card) && in_procedure(ACTION));
}

Test(saving, a_save_of_the_first_format_plays_on_and_is_given_up_when_the_night_ends) {
    put_save(contents_of(FIXTURE, NULL));
    resume_saved_night();
    cr_assert(in_procedure(PAUSED) && player()->who == BOY && has_card(cx, CARD_BLIZZARD));
    assert_near(figure("seconds"), 307, 2);
    cr_assert_str_eq(last(BossChanged)->id, "big_ted");
    double kills = figure("kills"), hp = figure("hp");
    tap("Escape");
    ticks_until(figure("kills") > kills && figure("hp") < hp, 300);
    lose_the_night();
    assert_is(wu_slot_status(cx), WU_SLOT_EMPTY);
}

static int count_with(const WuStatus *status) {
    int count = 0;
    for (WuWalk walk = wu_walk(cx, Enemy); wu_next(&walk);) count += (int)wu_has(cx, walk.entity, status);
    return count;
}

/* The figures are what that release's own world held as it saved. */
static void assert_boss_fixture(void) {
    assert_is(last(WuRestored)->passed_over, 0);
    cr_assert(in_procedure(PAUSED) && player()->who == BOY && player()->weapon == STINK);
    Tally all = tally();
    cr_assert(all.clock == 18088 && all.score == 36520 && figure("kills") == 2682 && all.player_hp == 100);
    cr_assert(all.enemies == 121 && wu_count(cx, Enemy) == 138 && all.drops == 94 && all.boss_hp == 4500);
    assert_near(all.hp, 13481.48, 0.01);
    assert_near(all.cooldown, 2.483, 0.001);
    int bears = 0;
    double x = 0;
    for (WuWalk walk = wu_walk(cx, Enemy); wu_next(&walk);) {
        const Enemy *enemy = living_enemy(cx, walk.entity);
        bears += enemy && strcmp(breed_of(cx, enemy)->stats.id, "zombear") == 0;
        x += enemy ? wu_position(cx, walk.entity).x : 0;
    }
    assert_is(bears, 56);
    assert_near(x, -4006.75, 0.01);
    cr_assert(count_with(&frozen) == 5 && count_with(&stinking) == 2 && count_with(&slimed) == 8);
    cr_assert(wu_count(cx, Shot) == 10 && wu_count(cx, Gadget) == 7 && wu_count(cx, Bomb) == 1);
    cr_assert(wu_count(cx, Cloud) == 2 && wu_count(cx, Glob) == 6 && wu_count(cx, Jack) == 2);
    char build[256] = "";
    for (int i = 0; i < all.build.taken_count; i++)
        sprintf(build + strlen(build), "%s:%d ", card_ids[all.build.taken[i]],
                all.build.levels[all.build.taken[i]]);
    cr_assert_str_eq(
        build,
        "fork:1 marbles:2 planes:2 tops:3 blanket:1 linger:2 spread:2 blizzard:1 skunk:1 ooze:1 jack:1 ");
    assert_shows(Hud, "status/score", "Score: 36,520");
    assert_shows(Hud, "status/health", "100 / 100");
    assert_shows(NightHud, "level", "Lv 13");
    assert_shows(NightHud, "middle/clock", "5:01");
    assert_shows(NightHud, "middle/boss/health", "Big Ted");
    assert_shows(WeaponBelt, "weapon", "Stink");
    cr_assert_gt(wu_widget_value(form(WeaponBelt), "weapons/0/cooldown"), 0);
}

Test(saving, a_save_of_the_first_format_opens_whole_and_stays_so_in_the_second) {
    put_save(contents_of(BOSS_FIXTURE, NULL));
    resume_saved_night();
    assert_boss_fixture();
    save_and_quit();
    resume_saved_night();
    assert_boss_fixture();
    tap("Escape");
    ticks_until(strcmp(state_of(wu_shared(cx, Round)->boss), "roar") == 0 || in_procedure(CHOOSING), 400);
}

Test(saving, a_save_of_the_second_format_opens_whole) {
    put_save(contents_of(SECOND_FIXTURE, NULL));
    resume_saved_night();
    assert_boss_fixture();
    double kills = figure("kills");
    tap("Escape");
    ticks_until(figure("kills") > kills || in_procedure(CHOOSING), 400);
}

Test(saving, together_can_follow_a_night_from_before_it) {
    put_save(contents_of(SECOND_FIXTURE, NULL));
    resume_saved_night();
    wu_signal(cx, TitleRequested);
    steps(2);
    wu_fire(cx, StartRequested, {.mode = MODE_SURVIVAL, .together = true});
    steps(2);
    tap("PadA");
    cr_assert(in_procedure(LOBBY) && count_shown("effects/badge") == 1 && party_rules(cx)->wake_range > 0);
}

static void start_quiet_night(void) {
    set_cell("waves", "*", "count", "0");
    start("--mode", "survival", "--character", "girl", "--profile", own_folder());
    steps(2);
}

static WuEntity boss_in_a_charge(void) {
    WuEntity boss = place_enemy("big_ted", 0, -28);
    ticks_until(strcmp(state_of(boss), "charge") == 0, 600);
    steps(40);
    return boss;
}

static WuEntity toy_between_bites(void) {
    WuEntity toy = place_dummy(5, 0, 500);
    throw_slime_around(cx, player_position(cx), 10, 1, 20);
    ticks_until(hp_of(toy) <= 460, 100);
    steps(20);
    return toy;
}

static WuEntity toy_beside_a_shatter(void) {
    WuEntity frozen_toy = place_dummy(5, 0, 10), toy = place_dummy(6.2f, 0, 500);
    give_card(CARD_SHATTER, 1);
    freeze_enemy(cx, frozen_toy);
    steps(2);
    hurt_enemy(cx, frozen_toy, SOURCE_FROST, 100);
    steps(1);
    return toy;
}

typedef struct Fate {
    WuVec3 position;
    float hp, player_hp;
} Fate;
enum { FATE_TICKS = 180 };

static void follow(WuEntity (*scene)(void), bool saves, Fate fates[FATE_TICKS]) {
    start_quiet_night();
    WuEntity toy = scene();
    tap("Escape");
    if (saves) save_and_quit(), resume_saved_night();
    wu_signal(cx, ResumeRequested);
    for (int i = 0; i < FATE_TICKS; i++, steps(1))
        fates[i] = (Fate){wu_position(cx, toy), hp_of(toy), (float)player()->hp};
    stop();
}

Test(saving, hard_40_a_charge_a_slime_and_a_shatter_go_on_as_with_no_save) {
    WuEntity (*const scenes[])(void) = {boss_in_a_charge, toy_between_bites, toy_beside_a_shatter};
    Fate unbroken[WU_COUNT(scenes)][FATE_TICKS], continued[FATE_TICKS];
    for (size_t i = 0; i < WU_COUNT(scenes); i++) {
        follow(scenes[i], false, unbroken[i]);
        follow(scenes[i], true, continued);
        cr_assert_arr_eq(continued, unbroken[i], sizeof continued, "scene %zu", i);
    }
    /* Each was saved with its best still to come: 0.6 seconds at 10 m/s, four bites, and the blast. */
    assert_near(wu_distance(unbroken[0][0].position, unbroken[0][37].position), 6, 0.3);
    assert_is(unbroken[1][0].hp - unbroken[1][FATE_TICKS - 1].hp, 4 * 20);
    assert_is(unbroken[2][0].hp - unbroken[2][FATE_TICKS - 1].hp, 50);
}

Test(saving, continue_names_the_time_and_comes_back_to_resume_with_the_present_settings) {
    start_quiet_night();
    seconds(7.5f);
    tap("Escape");
    wu_set_focus(form(PauseMenu), "save");
    tap("Return");
    ticks_until(in_procedure(TITLE), 5);
    wu_set_volume(cx, WU_MUSIC, -33);
    stop();
    start("--profile", own_folder());
    steps(2);
    assert_shows(TitleMenu, "continue", "Continue from 0:07");
    tap("Return");
    ticks_until(in_procedure(PAUSED), 5);
    steps(2);
    assert_is(wu_volume(cx, WU_MUSIC), -33);
    assert_is(wu_widget_value(form(PauseMenu), WU_MUSIC), wu_loudness(cx, WU_MUSIC));
    cr_assert_not(wu_widget_visible(form(PauseMenu), "notice"));
    tap("Return");
    cr_assert(in_procedure(NO_MENU));
}

Test(saving, the_save_goes_when_its_own_night_ends_however_often_it_was_loaded) {
    start_quiet_night();
    tap("Escape");
    save_and_quit();
    resume_saved_night();
    for (int i = 0; i < 3; i++) save_and_quit(), resume_saved_night();
    wu_signal(cx, RestartRequested);
    steps(2);
    wu_fire(cx, CharacterSelected, {.who = BOY});
    steps(2);
    cr_assert(in_survival(cx));
    lose_the_night();
    assert_is(wu_slot_status(cx), WU_SLOT_FULL);
    stop();
    resume_saved_night();
    tap("Escape");
    lose_the_night();
    stop();
    start("--profile", own_folder());
    assert_is(wu_slot_status(cx), WU_SLOT_EMPTY);
}

/* As another build would have written it, with another word of the same length. The text is from malloc. */
static char *save_with(const char *word, const char *other) {
    start_quiet_night();
    give_card(CARD_MILK, 1);
    tap("Escape");
    save_and_quit();
    char *text = contents_of(in_scratch("save.json"), NULL);
    cr_assert(strstr(text, word));
    for (char *place; (place = strstr(text, word));) memcpy(place, other, strlen(word));
    char *checks = strstr(text, "\"checks\":"), *world = strstr(text, "\"world\":");
    memmove(checks, world, strlen(world) + 1);

    WuWorld *other_world = wu_world_create(NULL);
    WuSave *save = wu_save_create(other_world, NULL);
    WuSaveLabel label;
    cr_assert_eq(wu_save_from_text(save, &label, "the save", text, NULL), WU_READ_WHOLE);
    text = wu_save_to_text(save, &label, NULL);
    wu_save_destroy(save);
    wu_world_destroy(other_world);
    put_save(text);
    return text;
}

Test(saving, hard_43_a_save_with_a_newer_card_is_explained_and_left_as_it_is) {
    char *text = save_with("\"milk\"", "\"kite\"");
    start("--profile", own_folder());
    steps(2);
    cr_assert_not(last(TitleReached)->can_continue);
    assert_shows(TitleMenu, "notice", "The saved game needs a newer Toybox. It has been kept.");
    stop();
    start_quiet_night();
    tap("Escape");
    wu_signal(cx, SaveAndQuitRequested);
    wu_run_steps(run, 3);
    cr_assert(in_procedure(PAUSED));
    cr_assert_str_eq(last(Announced)->key, "announce.save_kept");
    cr_assert_str_eq(contents_of(in_scratch("save.json"), NULL), text);
    free(text);
}

Test(saving, a_save_that_is_partly_passed_over_says_so_in_the_pause_menu) {
    free(save_with("\"sheep_calls\"", "\"sheep_bells\""));
    resume_saved_night();
    steps(2);
    cr_assert(has_card(cx, CARD_MILK) && wu_widget_visible(form(PauseMenu), "notice"));
    assert_shows(PauseMenu, "notice", "The game has changed: part of your save was left out.");
}

Test(saving, a_damaged_save_is_announced_and_not_offered) {
    put_save("{\"version\": 1, \"entit");
    start("--profile", own_folder());
    cr_assert(!last(TitleReached)->can_continue);
    cr_assert_str_eq(last(Announced)->key, "announce.load_failed");
}

Test(saving, a_save_with_a_number_out_of_range_counts_as_damaged) {
    const char *const edits[][2] = {{"\"dealt_count\":0", "\"dealt_count\":9"},
                                    {"\"taken\":[19", "\"taken\":[99"},
                                    {"\"who\":1", "\"who\":7"},
                                    {"\"card\":13", "\"card\":19"}};
    for (size_t i = 0; i < WU_COUNT(edits); i++) {
        char *text = contents_of(FIXTURE, NULL), *place = strstr(text, edits[i][0]);
        cr_assert(place, "%s", edits[i][0]);
        for (const char *letter = edits[i][1]; *letter; letter++) *place++ = *letter;
        put_save(text);
        start("--profile", own_folder());
        assert_is(wu_slot_status(cx), WU_SLOT_DAMAGED);
        stop();
    }
}
