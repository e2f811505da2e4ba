#include "play.h"
#include "survival/drops.h"
#include "survival/offers.h"

TestSuite(survival, .fini = clean_up);

static int cost_of_levels(int count) {
    int total = 0;
    for (int level = 0; level < count; level++) total += wu_row_at(cx, LevelRules, level)->experience;
    return total;
}

static void skip_to(float second) { wu_shared(cx, Round)->ticks = wu_ticks(second); }

Test(survival, waves_come_from_just_off_screen) {
    start("--mode", "survival", "--character", "girl");
    ticks_until(wu_count(cx, Enemy) > 0, 120);
    WuVec3 place = wu_position(cx, find_shown("enemies/zombunny"));
    cr_assert(!wu_on_screen(cx, place, 0.5f) && wu_on_screen(cx, place, 4));
}

Test(survival, a_straggler_comes_round_again) {
    start_empty(MODE_SURVIVAL);
    WuEntity enemy = place_dummy(70, 0, 100);
    seconds(0.6f);
    WuVec3 place = wu_position(cx, enemy);
    cr_assert(!wu_on_screen(cx, place, 0.5f) && wu_on_screen(cx, place, 4));
}

Test(survival, bosses_come_at_5_and_9_minutes_and_leave_chests) {
    set_cell("tuning", "player_hp", "value", "100000");
    set_cell("levels", "*", "experience", "100000");
    start("--mode", "survival", "--character", "girl");
    const char *const bosses[] = {"big_ted", "nightmare"};
    for (int i = 0; i < 2; i++) {
        skip_to(i == 0 ? 299 : 539);
        assert_is(ticks_until(last(BossChanged)->hp > 0, 100), 60);
        cr_assert_str_eq(last(BossChanged)->id, bosses[i]);
        hurt_enemy(cx, wu_shared(cx, Round)->boss, SOURCE_TOPS, 1e7f);
        steps(1);
        assert_is(last(BossChanged)->hp, 0);
        wu_teleport(cx, child(), wu_position(cx, find_shown("drops/chest")));
        ticks_until(in_procedure(CHOOSING), 60);
        cr_assert(last(CardsOffered)->from_chest);
        while (in_procedure(CHOOSING)) tap("2");
    }
    assert_is(fired(CardTaken), 2 * tuning(cx)->chest_cards);
}

Test(survival, a_boss_warns_before_it_charges_and_shrugs_off_frost) {
    set_cell("tuning", "player_hp", "value", "100000");
    start_empty(MODE_SURVIVAL);
    WuEntity boss = place_enemy("big_ted", 0, -25);
    freeze_enemy(cx, boss);
    assert_is(wu_has(cx, boss, &frozen), 0);
    ticks_until(count_shown("effects/warning") == 1, 900);
    assert_is(ticks_until(strcmp(state_of(boss), "charge") == 0, 200), 60);
    assert_is(count_shown("effects/warning"), 0);
    double hp = figure("hp");
    ticks_until(figure("hp") < hp, 90);
}

Test(survival, enemies_drop_gems_which_are_drawn_in_from_nearby) {
    start_empty(MODE_SURVIVAL);
    WuEntity enemy = place_dummy(6, 0, 50);
    living_enemy(cx, enemy)->experience = 3;
    tap("MouseLeft");
    seconds(1);
    assert_is(count_shown("drops/gem"), 1);
    wu_teleport(cx, child(), wu_vec3(3, 0, 0));
    seconds(1);
    assert_is(last(ExperienceChanged)->experience, 3);
    assert_is(wu_count(cx, Drop), 0);
}

Test(survival, too_many_gems_merge_and_a_magnet_brings_all_their_worth) {
    set_cell("levels", "*", "experience", "100000");
    start_empty(MODE_SURVIVAL);
    for (int i = 0; i < 2 * MAX_GEMS; i++) {
        drop_loot(cx, wu_vec3(30, 0, (float)(i % 20)), 1, false);
        wu_settle(cx->world);
    }
    assert_is(wu_count(cx, Drop), MAX_GEMS);
    drop(cx, MAGNET, 0, wu_vec3(1, 0, 0));
    seconds(3);
    assert_is(last(ExperienceChanged)->experience, 2 * MAX_GEMS);
}

Test(survival, a_heart_heals_up_to_full_health) {
    start_empty(MODE_SURVIVAL);
    hurt_player(cx, 40);
    for (int heart = 1; heart <= 2; heart++) {
        drop(cx, HEART, 0, wu_vec3(1, 0, 0));
        seconds(0.5f);
        assert_is(figure("hp"), heart == 1 ? 85 : 100);
    }
}

Test(survival, a_hit_gives_half_a_second_of_safety) {
    start_empty(MODE_SURVIVAL);
    hurt_player(cx, 10);
    steps(29);
    hurt_player(cx, 10);
    assert_is(figure("hp"), 90);
    steps(1);
    hurt_player(cx, 10);
    assert_is(figure("hp"), 80);
}

Test(survival, hits_knock_enemies_back) {
    start_empty(MODE_SURVIVAL);
    WuEntity enemy = place_dummy(4, 0, 1000);
    tap("MouseLeft");
    seconds(1);
    assert_near(wu_position(cx, enemy).x, 4 + mode_rules(cx)->knock_back / 10, 0.15);
}

Test(survival, auto_fire_shoots_when_an_enemy_is_near) {
    start_empty(MODE_SURVIVAL);
    wu_set_setting(cx, "auto_fire", 1);
    seconds(1);
    assert_is(fired(CooldownStarted), 0);
    WuEntity enemy = place_dummy(4, 0, 1000);
    steps(2);
    assert_is(hp_of(enemy), 950);
}

Test(survival, hard_36_one_gem_crosses_three_levels_and_escape_loses_no_offer) {
    start_empty(MODE_SURVIVAL);
    drop(cx, GEM, cost_of_levels(3), wu_vec3(1, 0, 0));
    ticks_until(in_procedure(CHOOSING), 60);
    uint32_t stopped_at = wu_now(cx);
    tap("Escape");
    tap("2");
    tap("Escape");
    for (int waiting = 2; waiting >= 0; waiting--) {
        const CardsOffered *offer = last(CardsOffered);
        cr_assert(in_procedure(CHOOSING) && offer->waiting == waiting && offer->count == 3);
        for (int slot = 0; slot < 3; slot++)
            cr_assert(offer->cards[slot].card != offer->cards[(slot + 1) % 3].card);
        assert_is(wu_now(cx), stopped_at);
        tap("2");
    }
    cr_assert(in_procedure(ACTION));
    assert_is(fired(CardTaken), 3);
    assert_is(figure("level"), 4);
}

Test(survival, each_offer_has_a_toy_until_one_is_taken) {
    start_empty(MODE_SURVIVAL);
    wu_shared(cx, Build)->offers = 1;
    steps(2);
    assert_is(last(CardsOffered)->cards[0].family, FAMILY_TOY);
}

Test(survival, cards_ignore_a_fire_button_that_is_still_held) {
    start_empty(MODE_SURVIVAL);
    wu_run_pointer(run, 640, 380);
    wu_run_key(run, "MouseLeft", true);
    steps(5);
    gain_experience(cx, cost_of_levels(1));
    seconds(1);
    wu_run_key(run, "MouseLeft", false);
    seconds(1);
    assert_is(fired(CardTaken), 0);
    tap("MouseLeft");
    ticks_until(fired(CardTaken) == 1, 60);
}

Test(survival, a_maxed_card_leaves_the_pool_and_an_empty_pool_offers_healing) {
    start_empty(MODE_SURVIVAL);
    wu_shared(cx, Build)->offers = 200;
    steps(2);
    while (last(CardsOffered)->cards[0].card != CARD_SNACK) {
        const OfferedCard *card = &last(CardsOffered)->cards[0];
        cr_assert(card->level <= card->max_level && in_procedure(CHOOSING));
        tap("1");
    }
    assert_is(last(CardsOffered)->count, 1);
    int toys = 0;
    for (Card card = CARD_CHAIN; card < CARD_COUNT; card++) {
        if (card_rules(cx, card)->family == FAMILY_TOY) toys += has_card(cx, card);
        else assert_is(wu_shared(cx, Build)->levels[card], card_rules(cx, card)->levels);
    }
    assert_is(toys, mode_rules(cx)->toy_slots);
}

Test(survival, dawn_at_ten_minutes_wins_and_fells_every_toy) {
    start_empty(MODE_SURVIVAL);
    place_dummy(4, 0, 1000);
    tap("MouseLeft");
    skip_to(599);
    assert_is(ticks_until(fired(DawnBroke), 100), 60);
    ticks_until(figure("over") == 1, 300);
    assert_is(figure("won"), 1);
    assert_is(wu_count(cx, Enemy), 0);
    assert_is(figure("enemies"), 0);
    assert_is(last(RoundEnded)->seconds, 600);
    assert_is(last(RoundEnded)->damage[SOURCE_LIGHTNING], 50);
}

Test(survival, snapshots_at_random_ticks_restore_and_continue_to_the_unbroken_runs_hash) {
    uint64_t hashes[2];
    for (int broken = 0; broken < 2; broken++) {
        set_cell("tuning", "player_hp", "value", "100000");
        start("--mode", "survival", "--character", "boy", "--seed", "5");
        skip_to(295);
        for (Card card = CARD_CHAIN; card < CARD_COUNT; card++) give_card(card, 1);
        wu_set_setting(cx, "auto_fire", 1);
        WuSnapshot *snapshot = wu_snapshot_create(cx->world);
        WuRandom dice = wu_random_seeded(9);
        for (int tick = 0; tick < 1500; tick++) {
            if (broken && wu_random_chance(&dice, 0.01f)) {
                cr_assert(wu_snapshot_save(snapshot));
                for (uint32_t ahead = wu_random_below(&dice, 90); ahead > 0; ahead--) wu_step(cx->world, NULL);
                cr_assert(wu_snapshot_restore(snapshot));
            }
            WuInput input = {.pointer = {0.7f, 0.4f}};
            wu_input_set_stick(cx->world, &input, "move",
                               (WuVec2){wu_sin((float)tick / 90), wu_cos((float)tick / 90)});
            wu_input_set(cx->world, &input, "card_2", tick % 20 ? 0 : 1);
            wu_input_set(cx->world, &input, "next_weapon", tick % 200 ? 0 : 1);
            wu_step(cx->world, &input);
        }
        cr_assert(figure("kills") > 30 && fired(CardTaken) > 0);
        hashes[broken] = wu_world_hash(cx->world);
        stop();
    }
    cr_assert(hashes[0] == hashes[1]);
    cr_assert_str_empty(logged);
}
