/* Each card against the figures that its text is given. */
#include "play.h"
#include "survival/drops.h"
#include "survival/shots.h"

#define TOUGH 100000

static void begin(void) { start_empty(MODE_SURVIVAL); }
TestSuite(cards, .init = begin, .fini = clean_up);

/* At its second level, so that the steps count too. */
static Power take(Card card) {
    give_card(card, 2);
    return power_of(cx, card);
}

static float lost(WuEntity enemy) { return TOUGH - hp_of(enemy); }
#define assert_lost(enemy, amount) assert_near(lost(enemy), amount, 0.1)

/* Knock-back doesn't move it. */
static WuEntity post(float x, float z) {
    WuEntity enemy = place_dummy(x, z, TOUGH);
    wu_scale_speed(wu_as(cx, enemy), 0);
    return enemy;
}

static void surround(WuEntity *ring, int count, float radius) {
    for (int i = 0; i < count; i++) {
        WuVec3 place = wu_times(wu_heading(2 * WU_PI * (float)i / (float)count), radius);
        ring[i] = post(place.x, place.z);
    }
}

static int count_hurt(const WuEntity *enemies, int count) {
    int hurt = 0;
    for (int i = 0; i < count; i++) hurt += lost(enemies[i]) > 0;
    return hurt;
}

static double dealt(Source source) { return (double)wu_shared(cx, Round)->damage[source]; }

/* Ticks from one rise of a figure to the next. */
#define assert_period(value, expected_seconds) \
    do { \
        double before = (value); \
        assert_near(ticks_until((value) > before, 1200), (expected_seconds)*60, 1); \
    } while (0)

Test(cards, snack_heals) {
    hurt_player(cx, 90);
    give_card(CARD_SNACK, 1);
    assert_is(figure("hp"), 10 + power_at(cx, CARD_SNACK, 1).amount);
}

Test(cards, chain_jumps_to_more_toys_within_its_radius) {
    Power power = take(CARD_CHAIN);
    WuEntity line[12];
    for (int i = 0; i < 12; i++) line[i] = post(3, -(float)i * (power.radius - 0.1f));
    tap("MouseLeft");
    assert_is(count_hurt(line, 12), 1 + power.count);
    assert_lost(line[power.count], 50);
    wu_teleport(cx, line[1], wu_vec3(3, 0, -power.radius - 0.1f));
    seconds(1);
    tap("MouseLeft");
    assert_lost(line[1], 50);
}

Test(cards, fork_adds_bolts_and_damage) {
    Power power = take(CARD_FORK);
    WuEntity close = post(1.2f, 0);
    tap("MouseLeft");
    assert_lost(close, (1 + power.count) * 50 * (1 + power.amount / 100));
}

Test(cards, thunderstorm_strikes_nearby_toys_by_itself) {
    Power power = take(CARD_THUNDERSTORM);
    WuEntity near = post(-5, 0), far = post(-power.radius - 1, 0);
    steps(1);
    assert_lost(near, power.count * power.amount);
    assert_period(lost(near), power.seconds);
    assert_lost(far, 0);
}

Test(cards, frostbite_hurts_and_reaches_further) {
    Power power = take(CARD_FROSTBITE);
    WuEntity edge = post(5.9f + power.radius, 0), beyond = post(6.1f + power.radius, 1.5f);
    aim(FROST, 5, 0);
    wu_run_key(run, "MouseLeft", true);
    seconds(2.05f);
    assert_lost(edge, 2 * power.amount);
    assert_lost(beyond, 0);
}

Test(cards, shatter_bursts_frozen_toys_only) {
    Power power = take(CARD_SHATTER);
    WuEntity near = post(5, power.radius), far = post(5, -power.radius - 0.6f);
    hurt_enemy(cx, place_dummy(5, 0, 10), SOURCE_TOPS, 10);
    seconds(0.5f);
    assert_lost(near, 0);
    WuEntity icy = place_dummy(5, 0, 10);
    freeze_enemy(cx, icy);
    steps(1);
    hurt_enemy(cx, icy, SOURCE_TOPS, 10);
    seconds(0.5f);
    assert_lost(near, power.amount);
    assert_lost(far, 0);
}

Test(cards, blizzard_freezes_and_hurts_all_round) {
    Power power = take(CARD_BLIZZARD);
    WuEntity near = post(-power.radius + 0.1f, 0), far = post(power.radius + 0.1f, 0);
    steps(1);
    cr_assert(wu_has(cx, near, &frozen) && !wu_has(cx, far, &frozen));
    assert_lost(near, power.amount);
    assert_period(lost(near), power.seconds);
}

Test(cards, linger_leaves_a_cloud) {
    Power power = take(CARD_LINGER);
    WuEntity enemy = post(6, 0);
    aim(STINK, 5, 0);
    tap("MouseLeft");
    ticks_until(count_shown("effects/stink_cloud") == 1, 60);
    assert_near(ticks_until(count_shown("effects/stink_cloud") == 0, 900), power.seconds * 60, 1);
    assert_lost(enemy, power.amount * power.seconds);
}

Test(cards, rotten_makes_bombs_hurt_and_wider) {
    Power power = take(CARD_ROTTEN);
    WuEntity edge = post(5, 3.9f + power.radius), beyond = post(5, -4.1f - power.radius);
    aim(STINK, 5, 0);
    tap("MouseLeft");
    seconds(1);
    assert_lost(edge, power.amount);
    assert_lost(beyond, 0);
}

Test(cards, skunk_lobs_bombs_by_itself) {
    Power power = take(CARD_SKUNK);
    WuEntity enemy = post(-6, 0);
    steps(1);
    assert_is(count_shown("shots/stink"), power.count);
    assert_near(ticks_until(wu_has(cx, enemy, &stinking), 60) +
                    ticks_until(count_shown("shots/stink") > 0, 900),
                power.seconds * 60, 1);
}

Test(cards, spread_passes_slime_on_when_its_victim_falls) {
    Power power = take(CARD_SPREAD);
    WuEntity ring[8];
    surround(ring, 8, power.radius - 0.1f);
    wu_teleport(cx, child(), wu_vec3(0, 0, 7));
    place_dummy(0, 0, 30);
    throw_slime_around(cx, wu_vec3(0, 0, 0), 1, 1, slime_damage(cx));
    seconds(0.4f);
    assert_is(count_hurt(ring, 8), 0);
    seconds(1);
    assert_is(count_hurt(ring, 8), power.count);
}

Test(cards, volley_throws_more_and_stronger_globs) {
    Power power = take(CARD_VOLLEY);
    WuEntity ring[12];
    surround(ring, 12, 2.5f);
    aim(SLIME, 2.5f, 0);
    tap("MouseLeft");
    seconds(4);
    assert_is(count_hurt(ring, 12), 1 + power.count);
    assert_lost(ring[3], 120 * (1 + power.amount / 100));
}

Test(cards, ooze_throws_globs_by_itself) {
    Power power = take(CARD_OOZE);
    WuEntity ring[20];
    surround(ring, 20, 5);
    steps(1);
    assert_is(count_shown("shots/slime"), power.count);
    seconds(0.5f);
    assert_is(count_hurt(ring, 20), power.count);
    assert_near(ticks_until(count_shown("shots/slime") > 0, 600), (power.seconds - 0.5) * 60, 1);
}

Test(cards, tops_circle_the_player_and_hurt_what_they_touch) {
    Power power = take(CARD_TOPS);
    WuEntity enemy = post(power.radius, 0), far = post(power.radius + 2, 0);
    ticks_until(lost(enemy) > 0, 120);
    assert_lost(enemy, power.amount);
    ticks_until(lost(enemy) > 3 * power.amount, 300);
    assert_is(count_shown("shots/tops"), power.count);
    assert_is(wu_distance_between(cx, find_shown("shots/tops"), child()), power.radius);
    assert_lost(far, 0);
}

Test(cards, nightlight_burns_those_nearby) {
    Power power = take(CARD_NIGHTLIGHT);
    WuEntity near = post(-power.radius, 0), far = post(power.radius + 0.6f, 0);
    seconds(2);
    assert_lost(near, 2 * power.amount);
    assert_lost(far, 0);
}

Test(cards, marbles_roll_at_the_nearest_toy_and_pierce) {
    Power power = take(CARD_MARBLES);
    WuEntity first = post(-1.5f, 0), second = post(-2.6f, 0);
    steps(1);
    assert_is(count_shown("shots/marbles"), power.count);
    seconds(0.3f);
    assert_lost(first, power.count * power.amount);
    cr_assert(lost(second) >= power.amount);
    uint32_t again = wu_ticks(power.seconds) - 18;
    steps((int)again - 1);
    int rolling = count_shown("shots/marbles");
    steps(1);
    assert_is(count_shown("shots/marbles"), rolling + power.count);
}

Test(cards, planes_hit_on_the_way_out_and_on_the_way_back) {
    Power power = take(CARD_PLANES);
    WuEntity enemy = post(1.5f, 0);
    steps(1);
    assert_is(count_shown("shots/planes"), power.count);
    int flight = ticks_until(count_shown("shots/planes") == 0, 200);
    assert_lost(enemy, 2 * power.count * power.amount);
    assert_near(flight + ticks_until(count_shown("shots/planes") > 0, 300), power.seconds * 60, 1);
}

Test(cards, jack_is_dropped_and_pops_when_trodden_on) {
    Power power = take(CARD_JACK);
    WuEntity near = post(2 + power.radius, 0), far = post(2 - power.radius - 0.6f, 0);
    steps(1);
    assert_period(wu_count(cx, Jack), power.seconds);
    assert_lost(near, 0);
    uint32_t waiting = wu_count(cx, Jack);
    post(2, 1.1f);
    steps(2);
    assert_lost(near, waiting * power.amount);
    assert_lost(far, 0);
}

Test(cards, trains_run_past_the_way_the_player_faces) {
    give_card(CARD_TRAIN, 1);
    Power power = power_of(cx, CARD_TRAIN);
    WuEntity ahead = post(10, 0), behind = post(-10, 0), aside = post(0, 8);
    steps(1);
    assert_is(count_shown("shots/train"), power.count);
    int passing = ticks_until(count_shown("shots/train") == 0, 300);
    assert_lost(ahead, power.amount);
    assert_lost(behind, power.amount);
    assert_lost(aside, 0);
    assert_near(passing + ticks_until(count_shown("shots/train") > 0, 600), power.seconds * 60, 1);
    assert_is(dealt(SOURCE_TRAIN), 2 * power.amount);
}

Test(cards, milk_adds_health) {
    Power power = take(CARD_MILK);
    assert_is(last(HealthChanged)->max_hp, 100 + power.amount);
    assert_is(figure("hp"), 100 + power.amount);
}

Test(cards, slippers_add_speed) {
    Power power = take(CARD_SLIPPERS);
    wu_run_key(run, "W", true);
    seconds(1);
    assert_near(-player_position(cx).z, 5 * (1 + power.amount / 100), 0.02);
}

Test(cards, sugar_makes_weapons_and_toys_fire_faster) {
    float haste = 1 + take(CARD_SUGAR).amount / 100;
    tap("MouseLeft");
    assert_is(last(CooldownStarted)->seconds, 1 / mode_rules(cx)->haste / haste);
    Power blizzard = take(CARD_BLIZZARD);
    WuEntity enemy = post(-3, 0);
    steps(1);
    assert_period(lost(enemy), blizzard.seconds / haste);
}

Test(cards, cape_adds_damage) {
    Power power = take(CARD_CAPE);
    WuEntity enemy = post(4, 0);
    tap("MouseLeft");
    assert_lost(enemy, 50 * (1 + power.amount / 100));
}

Test(cards, magnet_draws_gems_from_further_and_adds_experience) {
    Power power = take(CARD_MAGNET);
    float range = tuning(cx)->gem_range + power.radius;
    drop(cx, GEM, 5, wu_vec3(range - 0.1f, 0, 0));
    drop(cx, GEM, 5, wu_vec3(-range - 0.1f, 0, 0));
    seconds(1.5f);
    assert_is(wu_shared(cx, Build)->experience, 5 * (1 + power.amount / 100));
}

Test(cards, blanket_softens_hits) {
    Power power = take(CARD_BLANKET);
    hurt_player(cx, 100);
    assert_is(figure("hp"), power.amount);
}

Test(cards, lens_widens_areas) {
    float radius = 4 * (1 + take(CARD_LENS).amount / 100);
    WuEntity edge = post(5, radius - 0.1f), beyond = post(5, -radius - 0.1f);
    aim(STINK, 5, 0);
    tap("MouseLeft");
    seconds(1);
    cr_assert(wu_has(cx, edge, &stinking) && !wu_has(cx, beyond, &stinking));
}

Test(cards, teddy_heals_over_time) {
    hurt_player(cx, 50);
    Power power = take(CARD_TEDDY);
    steps(1);
    assert_is(figure("hp"), 50 + power.amount);
    assert_period(figure("hp"), power.seconds);
}
