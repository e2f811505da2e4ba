#include "play.h"

TestSuite(horde, .fini = clean_up);

Test(horde, keeps_its_number_alive_on_a_floor_to_match_and_the_player_cannot_die) {
    start("--horde", "900");
    assert_is(figure("enemies"), 900);
    assert_is(wu_shared(cx, Round)->floor, 60);
    wu_run_key(run, "MouseLeft", true);
    hurt_player(cx, 1000);
    seconds(12);
    cr_assert(figure("kills") > 0 && figure("hp") > 0 && figure("over") == 0);
    assert_near(figure("enemies"), 900, 1);
}

/* Pools grow to their busiest moment, so warming up means having one: every effect and a death on every toy. */
static void fell_them_all(void) {
    const WuStatus *const effects[] = {&frozen, &stinking, &slimed};
    for (WuWalk walk = wu_walk(cx, Enemy); wu_next(&walk);)
        for (size_t i = 0; i < WU_COUNT(effects); i++) wu_apply_amount(cx, walk.entity, effects[i], 9, 20);
    /* And the largest search: the bot's for drops finds more as they gather. */
    wu_find(cx, .radius = INFINITY);
    steps(2);
    strike_around(cx, wu_vec3(0, 0, 0), INFINITY, SOURCE_JACK, 1000);
}

Test(horde, allocates_nothing_after_warm_up) {
    set_cell("levels", "*", "experience", "1000000");
    start("--horde", "1000", "--autoplay");
    for (Card card = CARD_CHAIN; card < CARD_COUNT; card++) give_card(card, 1);
    seconds(5);
    fell_them_all();
    seconds(15);
    size_t warm = allocations;
    double kills = figure("kills");
    seconds(20);
    cr_assert(figure("kills") > kills + 300);
    assert_is(allocations, warm);
}
