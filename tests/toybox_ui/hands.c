/* What a player's hands do is all that counts: not their screen, and not a press that they didn't mean. */
#include "screen.h"

#include "survival/offers.h"

TestSuite(hands, .fini = clean_up);

typedef struct Setup {
    int width, height;
    const char *language;
    float volume;
    int quality;
} Setup;

static const Setup setups[] = {
    {1280, 720, "en", 0, 0}, {390, 844, "ko", -20, 1}, {2560, 1080, "ko", -80, 3}, {800, 600, "en", -6, 2}};

enum { MARKS = 12 };

/* From the title, through the selection or the lobby and two offers of cards, with a hash every two seconds. */
static void play_on(Setup setup, const char *const controls[3], int pads, uint64_t hashes[MARKS]) {
    start("--seed", "5", "--players", pads > 1 ? "2" : "1");
    wu_run_resize(run, setup.width, setup.height);
    wu_set_setting_text(cx, WU_SETTING_LANGUAGE, setup.language);
    wu_set_volume(cx, WU_EFFECTS, setup.volume);
    wu_set_volume(cx, WU_MUSIC, setup.volume);
    wu_set_setting(cx, WU_SETTING_QUALITY, setup.quality);
    for (int mark = 0; mark < MARKS; mark++) {
        if (mark == 6) gain_experience(cx, 60);
        seconds(1);
        for (int pad = 1; pad <= pads; pad++) {
            wu_run_pad(run, pad, controls[0], 1);
            wu_run_pad(run, pad, controls[1], mark > 2 && mark < 6 ? 1 : 0);
            wu_run_pad(run, pad, controls[2], mark > 2 ? 1 : 0);
        }
        steps(2);
        for (int pad = 1; pad <= pads; pad++) wu_run_pad(run, pad, controls[0], 0);
        seconds(1);
        hashes[mark] = wu_world_hash(cx->world);
    }
    cr_assert(in_procedure(ACTION) && figure("enemies") > 10 && fired(CardTaken) >= 2 * pads);
    stop();
}

static void expect_one_hash(const char *const controls[3], int pads) {
    uint64_t first[MARKS], other[MARKS];
    play_on(setups[0], controls, pads, first);
    for (size_t i = 1; i < WU_COUNT(setups); i++) {
        play_on(setups[i], controls, pads, other);
        for (int mark = 0; mark < MARKS; mark++)
            cr_assert_eq(other[mark], first[mark], "setup %zu, mark %d", i, mark);
    }
}

static const char *const by_pad[] = {"PadA", "PadLeftStickLeft", "PadRightTrigger"};

Test(hands, a_pad_gives_one_hash_at_any_size_language_volume_and_quality) { expect_one_hash(by_pad, 1); }
Test(hands, so_do_two_pads) { expect_one_hash(by_pad, 2); }
Test(hands, so_do_keys) { expect_one_hash((const char *const[]){"Return", "A", "Right Shift"}, 1); }

/* Play stops for a card or for the pause menu, and goes on. */
static void interrupt(bool by_card) {
    if (by_card) earn_offers(1);
    else tap("Escape");
    seconds(1);
    cr_assert(wu_paused(cx));
    tap(by_card ? "2" : "Escape");
    cr_assert_not(wu_paused(cx));
}

Test(hands, hard_80_lightning_goes_on_firing_through_a_card_or_a_pause) {
    start_empty(MODE_SURVIVAL);
    wu_run_key(run, "MouseLeft", true);
    for (int by_card = 0; by_card < 2; by_card++) {
        seconds(1);
        interrupt(by_card);
        int shots = fired(CooldownStarted);
        seconds(2);
        cr_assert_geq(fired(CooldownStarted), shots + 3);
    }
}

Test(hands, hard_80_no_stink_is_thrown_by_a_card_or_a_pause) {
    start_empty(MODE_SURVIVAL);
    aim(STINK, 5, 0);
    wu_run_key(run, "MouseLeft", true);
    for (int by_card = 0; by_card < 2; by_card++) {
        seconds(1);
        interrupt(by_card);
    }
    seconds(1);
    cr_assert_eq(fired(CooldownStarted), 0);
    wu_run_key(run, "MouseLeft", false);
    steps(2);
    cr_assert_eq(count_shown("shots/stink"), 1);
}

static void hammer(const char *control, int times) {
    for (int i = 0; i < times; i++, steps(7)) tap(control);
}

Test(hands, hard_81_fast_clicking_chooses_no_card) {
    start_empty(MODE_SURVIVAL);
    wu_run_pointer(run, 640, 400);
    hammer("MouseLeft", 5);
    gain_experience(cx, wu_row_at(cx, LevelRules, 0)->experience);
    hammer("MouseLeft", 10);
    cr_assert(in_procedure(CHOOSING) && fired(CardChosen) == 0);
    seconds(0.5f);
    tap("MouseLeft");
    cr_assert_eq(fired(CardTaken), 1);
}

Test(hands, hard_81_a_1_for_the_sheep_chooses_no_card) {
    start_empty(MODE_SURVIVAL);
    wu_run_key(run, "D", true);
    seconds(0.5f);
    gain_experience(cx, wu_row_at(cx, LevelRules, 0)->experience);
    steps(3);
    hammer("1", 2);
    cr_assert(in_procedure(CHOOSING) && fired(CardChosen) == 0);
    seconds(0.5f);
    tap("1");
    cr_assert_eq(fired(CardTaken), 1);
}
