#include "play.h"
#include "support/scratch.h"
#include "survival/drops.h"
#include "survival/gadgets.h"

#define FIXTURE SOURCE_DIR "/tests/toybox/fixtures/minute-5.save.json"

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
                 .player_hp = last(HealthChanged)->hp,
                 .weapon = last(WeaponChanged)->weapon,
                 .score = last(ScoreChanged)->score,
                 .boss_hp = last(BossChanged)->hp,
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
    assert_is(last(BuildChanged)->count, before.build.taken_count);
    assert_is(count_shown("shots/tops"), power_of(cx, CARD_TOPS).count);
    assert_is(count_shown("weapons/stink"), 1);
}

Test(saving, an_open_offer_comes_back_as_it_was_dealt) {
    start("--mode", "survival", "--character", "girl", "--profile", own_folder());
    gain_experience(cx, wu_row_at(cx, LevelRules, 0)->experience);
    steps(2);
    CardsOffered offer = *last(CardsOffered);
    tap("Escape");
    save_and_quit();
    resume_saved_night();
    tap("Escape");
    for (int slot = 0; slot < OFFER_SIZE; slot++)
        assert_is(last(CardsOffered)->cards[slot].card, offer.cards[slot].card);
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
    wu_remove(cx, child(), NULL);
    hurt_player(cx, 10000);
    ticks_until(in_procedure(OVER), 100);
    steps(2);
    assert_is(wu_slot_status(cx), WU_SLOT_EMPTY);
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
