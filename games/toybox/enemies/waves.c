/* Survival: waves come from just off screen. The clock alone says what is due. */
#include "spawning.h"

#include "enemy.h"
#include "player.h"

#define TRIES 8
/* The screen that toys come from beyond. It is not the real one, so that a seed is one night in every window.
 */
#define SCREEN_SHAPE (16.0f / 9)

static WuVec3 spot_off_screen(WuContext *cx, float radius) {
    WuVec3 spot = {0};
    for (int attempt = 0; attempt < TRIES; attempt++) {
        spot = wu_off_view(cx, SCREEN_SHAPE, wu_random_between(wu_dice(cx), 0, 1),
                           tuning(cx)->spawn_margin + radius);
        if (wu_is_free(cx, spot, radius)) break;
    }
    return spot;
}

WuVec3 spot_ahead(WuContext *cx, WuEntity child, float radius) {
    WuVec3 way = wu_velocity(cx, child);
    WuVec3 first = spot_off_screen(cx, radius);
    return wu_dot(way, wu_subtract(first, wu_position(cx, child))) >= 0 ? first : spot_off_screen(cx, radius);
}

static void scatter(WuContext *cx, Spawn spawn, int count, float radius) {
    for (int i = 0; i < count; i++) {
        spawn.position = spot_off_screen(cx, radius);
        spawn.head_start = wu_random_between(wu_dice(cx), 0, 1);
        spawn_enemy(cx, &spawn);
    }
}

/* Rings and walls leave out those who would stand in a prop or beyond the floor. */
static void spawn_if_free(WuContext *cx, Spawn spawn, WuVec3 position, float radius) {
    spawn.position = position;
    spawn.head_start = wu_random_between(wu_dice(cx), 0, 1);
    if (wu_is_free(cx, position, radius)) spawn_enemy(cx, &spawn);
}

static void ring(WuContext *cx, Spawn spawn, int count, float radius) {
    for (int i = 0; i < count; i++) {
        float margin = tuning(cx)->spawn_margin + (float)(i % 2) * 2 * radius;
        spawn_if_free(cx, spawn, wu_off_view(cx, SCREEN_SHAPE, (float)i / (float)count, margin), radius);
    }
}

/* Ranks that run straight across the screen. */
static void wall(WuContext *cx, Spawn spawn, int count, float radius) {
    WuVec3 front = spot_off_screen(cx, radius);
    float gap = 2.4f * radius;
    int abreast = 1 + (int)(tuning(cx)->stampede_width / gap);
    spawn.yaw = wu_yaw_of(wu_subtract(party_middle(cx), front));
    spawn.stampedes = true;
    for (int i = 0; i < count; i++) {
        int rank = i / abreast, file = i % abreast - abreast / 2;
        WuVec3 place = {(float)file * gap, 0, (float)-rank * gap};
        spawn_if_free(cx, spawn, wu_add(front, wu_rotate(place, spawn.yaw)), radius);
    }
}

static bool is_due(const WaveRules *wave, uint32_t tick) {
    uint32_t from = wu_ticks(wave->from), every = wu_ticks(wu_max(wave->every, WU_TICK_SECONDS));
    return tick >= from && tick < wu_ticks(wave->until) && (tick - from) % every == 0;
}

static void send_wave(WuContext *cx, const WaveRules *wave) {
    static void (*const formations[FORMATION_COUNT])(WuContext *, Spawn, int, float) = {scatter, ring, wall};
    const Rules *rules = wu_shared(cx, Rules);
    const Round *round = wu_shared(cx, Round);
    int breed = find_breed(rules, wave->enemy);
    if (breed < 0) return; /* read_rules has reported it. */
    bool is_boss = rules->breeds[breed].is_boss;
    if (round->horde && !is_boss) return;
    int room = is_boss ? wave->count : wave->cap - round->enemies;
    Spawn spawn = {.breed = breed, .strength = {wave->health, wave->speed, wave->damage, wave->experience}};
    formations[wave->formation](cx, spawn, wave->count < room ? wave->count : room,
                                rules->breeds[breed].stats.radius);
    if (!wave->announce[0]) return;
    announce(cx, wave->announce);
    wu_play_sound(cx, "sounds/warning");
}

void send_waves(WuContext *cx) {
    for (uint32_t i = 0; i < wu_row_count(cx, WaveRules); i++) {
        const WaveRules *wave = wu_row_at(cx, WaveRules, i);
        if (is_due(wave, wu_shared(cx, Round)->ticks)) send_wave(cx, wave);
    }
}
