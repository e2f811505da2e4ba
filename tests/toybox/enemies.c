#include "play.h"

TestSuite(enemies, .fini = clean_up);

static const struct {
    const char *id, *asset;
    float hp, damage, attack_interval, reach, radius, score, spawn_interval, cap, x, z;
} breeds[] = {
    {"zombunny", "enemies/zombunny", 100, 10, 0.5f, 1.3f, 0.5f, 10, 5, 4, -18.5f, 13.5f},
    {"zombear", "enemies/zombear", 100, 10, 0.5f, 1.3f, 0.5f, 10, 6, 3, 19, 14},
    {"zombie_duck", "enemies/zombie_duck", 120, 20, 1, 1.5f, 0.5f, 20, 10, 2, -0.9f, -32},
    {"clown", "enemies/clown", 150, 30, 1.5f, 1.3f, 0.5f, 25, 15, 2, -27, 5},
    {"hellephant", "enemies/hellephant", 200, 35, 2, 2.1f, 1.25f, 50, 10, 2, -3, 29.5f},
};
#define EACH_BREED for (const __typeof__(breeds[0]) *breed = breeds; breed < breeds + WU_COUNT(breeds); breed++)

Test(enemies, each_comes_from_its_corner_one_interval_apart_up_to_its_cap) {
    set_cell("tuning", "player_hp", "value", "100000");
    start("--mode", "classic", "--character", "girl");
    for (int second = 1; second <= 46; second++) {
        steps(59);
        EACH_BREED assert_is(count_shown(breed->asset),
                             wu_min(floorf((second - 1) / breed->spawn_interval), breed->cap));
        steps(1);
        EACH_BREED {
            assert_is(count_shown(breed->asset), wu_min(floorf(second / breed->spawn_interval), breed->cap));
            WuVec3 corner = {breed->x, 0, breed->z};
            if ((float)second == breed->spawn_interval)
                assert_near(wu_distance(wu_position(cx, find_shown(breed->asset)), corner), 0, breed->radius);
        }
    }
    for (WuWalk walk = wu_walk(cx, Enemy); wu_next(&walk);)
        cr_assert(wu_distance_between(cx, walk.entity, child()) < 6);
}

Test(enemies, a_corpse_counts_towards_the_cap_and_that_turn_is_lost) {
    set_cell("enemies", "*", "cap", "0");
    set_cell("enemies", "zombunny", "cap", "1");
    start("--mode", "classic", "--character", "girl");
    seconds(9);
    hurt_enemy(cx, find_shown("enemies/zombunny"), SOURCE_LIGHTNING, 100);
    seconds(2.1f);
    assert_is(wu_count(cx, Enemy), 0);
    ticks_until(wu_count(cx, Enemy) == 1, 400);
    assert_is(wu_tick(cx), 900);
}

Test(enemies, each_has_its_health_size_speed_reach_attack_and_score) {
    start_empty(MODE_CLASSIC);
    EACH_BREED {
        heal_player(cx, 100);
        uint32_t born = wu_tick(cx), interval = wu_ticks(breed->attack_interval);
        WuEntity enemy = place_enemy(breed->id, 7, 0);
        assert_is(hp_of(enemy), breed->hp);
        assert_is(wu_body_of(cx, enemy).radius, breed->radius);
        seconds(0.5f);
        assert_near(wu_speed(cx, enemy), 3.5, 0.02);
        ticks_until(figure("hp") < 100, 300);
        assert_is(figure("hp"), 100 - breed->damage);
        assert_is((wu_tick(cx) - born) % interval, 0);
        assert_is(ticks_until(figure("hp") < 100 - breed->damage, 300), interval);
        assert_near(wu_distance_between(cx, enemy, child()), breed->reach - 0.15, 0.15);
        hurt_enemy(cx, enemy, SOURCE_LIGHTNING, breed->hp);
        steps(1);
        assert_is(last(ScoreChanged)->gained, breed->score);
    }
}

Test(enemies, they_go_round_props) {
    start_empty(MODE_CLASSIC);
    wu_teleport(cx, child(), wu_vec3(16, 0, 3.6f));
    place_enemy("zombunny", 24, 3.6f);
    ticks_until(figure("hp") < 100, 300);
}

Test(enemies, the_dead_score_at_once_block_nothing_sink_from_1_second_and_are_gone_at_2) {
    start_empty(MODE_CLASSIC);
    WuEntity enemy = place_enemy("zombunny", 5, 0);
    hurt_enemy(cx, enemy, SOURCE_LIGHTNING, 100);
    wu_settle(cx->world);
    assert_is(figure("score"), 10);
    assert_is(wu_body_of(cx, enemy).radius, 0);
    steps(59);
    cr_assert_str_eq(state_of(enemy), "dying");
    assert_is(wu_position(cx, enemy).y, 0);
    steps(1);
    cr_assert_str_eq(state_of(enemy), "sinking");
    steps(59);
    assert_near(wu_position(cx, enemy).y, -2.5, 0.05);
    steps(1);
    cr_assert(!wu_alive(cx, enemy));
}

Test(enemies, hard_01_two_lethal_hits_in_a_tick_give_one_death_and_one_score) {
    start_empty(MODE_CLASSIC);
    WuEntity enemy = place_dummy(5, 0, 10);
    hurt_enemy(cx, enemy, SOURCE_LIGHTNING, 50);
    hurt_enemy(cx, enemy, SOURCE_SLIME, 20);
    seconds(2);
    assert_is(figure("kills"), 1);
    assert_is(figure("score"), 10);
    assert_is(figure("enemies"), 0);
    WuEntity first = place_dummy(5, 0, 10), second = place_dummy(7, 0, 10);
    cr_assert(!wu_same(first, second) && !wu_same(first, enemy) && !wu_alive(cx, enemy));
}

Test(enemies, the_first_zombunny_comes_at_tick_300_and_an_idle_player_dies) {
    start("--mode", "classic", "--character", "girl");
    assert_is(ticks_until(count_shown("enemies/zombunny") == 1, 400), 300);
    ticks_until(figure("over") == 1, 3300);
    assert_is(figure("hp"), 0);
    assert_is(figure("score"), 0);
}
