#include "enemy.h"

#include <stdio.h>
#include <string.h>

#include "player.h"
#include "spawning.h"
#include "weapons/weapons.h"

#define HEIGHT_BY_RADIUS 2.6f

const Breed *breed_of(WuContext *cx, const Enemy *enemy) { return &wu_shared(cx, Rules)->breeds[enemy->breed]; }

/* One whose row has gone passes for the first. */
static void identify(WuContext *cx, Enemy *enemy) {
    const char *asset = wu_asset_address(cx->world, wu_asset_of(cx, cx->self)), *slash = strrchr(asset, '/');
    int breed = find_breed(wu_shared(cx, Rules), slash ? slash + 1 : asset);
    enemy->breed = (uint8_t)(breed < 0 ? 0 : breed);
}

void identify_enemies(WuContext *cx) {
    for (WuWalk walk = wu_walk(cx, Enemy); wu_next(&walk);)
        identify(wu_as(cx, walk.entity), wu_get(cx, Enemy, walk.entity));
}

static const Breed *own_breed(WuContext *cx) { return breed_of(cx, wu_self(cx, Enemy)); }

static bool is_subdued(WuContext *cx) {
    return can_be_stopped(cx, cx->self) &&
           (wu_has(cx, cx->self, &frozen) || wu_has(cx, cx->self, &stinking) || wu_has(cx, cx->self, &slimed));
}

static void pursue(WuContext *cx, WuEntity child) {
    wu_seek(cx, .entity = child, .speed = wu_self(cx, Enemy)->speed,
            .stop = wu_max(own_breed(cx)->stats.reach - tuning(cx)->stop_short, 0));
}

/* The view that several children share reaches further. */
static float leash(WuContext *cx) {
    return tuning(cx)->leash + (together(cx) ? party_rules(cx)->stray_across / 2 : 0);
}

static void attack(WuContext *cx) {
    Enemy *enemy = wu_self(cx, Enemy);
    const Round *round = wu_shared(cx, Round);
    const Breed *breed = own_breed(cx);
    enemy->until_attack = breed->stats.attack_interval;
    WuEntity child = nearest_child(cx, cx->self);
    if (round->together && wu_in_state(cx, CHASE)) pursue(cx, child);
    float distance = wu_distance_between(cx, cx->self, child);
    if (distance <= breed->stats.reach && enemy->hp > 0 && !is_subdued(cx)) {
        wu_play_layer(cx, "attack", NULL, 0.05f);
        hurt_player(wu_as(cx, child), enemy->damage);
    } else if (round->mode == MODE_SURVIVAL && !round->horde && distance > leash(cx)) {
        wu_teleport(cx, cx->self, spot_ahead(cx, child, breed->stats.radius));
    }
}

static inline void count_down_to_attack(WuContext *cx) {
    Enemy *enemy = wu_self(cx, Enemy);
    enemy->until_attack -= cx->dt;
    if (enemy->until_attack < WU_TICK_SECONDS / 2) attack(cx);
}
WU_DEFINE_LOOP(attack_loop, count_down_to_attack);

static void chase_enter(WuContext *cx) {
    WuEntity child = nearest_child(cx, cx->self);
    if (!is_awake(cx, child) && !wu_restoring(cx)) wu_goto(cx, IDLE);
    pursue(cx, child);
    wu_play_clip(cx, "walk", 0.1f);
}

static void idle_enter(WuContext *cx) { wu_play_clip(cx, "idle", 0.2f); }

static void die(WuContext *cx) {
    WU_BEGIN(cx);
    wu_remove_body(cx, cx->self);
    wu_remove(cx, cx->self, NULL);
    wu_play_clip(cx, "die", 0.05f);
    WU_WAIT(cx, mode_rules(cx)->sink_after);
    wu_goto(cx, SINKING);
    WU_END(cx);
}

static void sink(WuContext *cx) {
    WU_BEGIN(cx);
    wu_set_velocity(cx, cx->self, wu_vec3(0, -tuning(cx)->sink_speed, 0));
    WU_WAIT(cx, mode_rules(cx)->gone_after - mode_rules(cx)->sink_after);
    wu_hide(cx, cx->self);
    WU_END(cx);
}

static void give_chase(WuContext *cx) { wu_goto(cx, CHASE); }

static void run_ahead(WuContext *cx, float speed, float seconds) {
    wu_steer(cx, wu_times(wu_forward(cx, cx->self), speed));
    wu_after(cx, seconds, give_chase);
}

static void stampede_enter(WuContext *cx) {
    run_ahead(cx, wu_self(cx, Enemy)->speed * tuning(cx)->stampede_haste, tuning(cx)->stampede_seconds);
    wu_play_clip(cx, "walk", 0.1f);
}

/* A boss shows where it will charge, for long enough to step aside. */
static void roar(WuContext *cx) {
    const Breed *breed = own_breed(cx);
    WU_BEGIN(cx);
    wu_face(cx, cx->self, wu_position(cx, nearest_child(cx, cx->self)));
    wu_stretch(wu_as(cx, wear(cx, "effects/warning", 1)),
               wu_vec3(2 * breed->stats.radius, 1, breed->boss.charge_speed * breed->boss.charge_seconds));
    wu_play_clip(cx, "roar", 0.1f);
    wu_play_sound(cx, "sounds/boss_roar");
    WU_WAIT(cx, breed->boss.charge_warning);
    wu_goto(cx, CHARGE);
    WU_END(cx);
}

static void charge_enter(WuContext *cx) {
    run_ahead(cx, own_breed(cx)->boss.charge_speed, own_breed(cx)->boss.charge_seconds);
    wu_play_clip(cx, "charge", 0.1f);
    wu_play_sound(cx, "sounds/boss_charge");
    shake(cx, tuning(cx)->hit_shake / 2);
}

/* Also from off screen: a charge is how it gets through a crowd. */
static bool wants_to_charge(WuContext *cx) {
    return wu_time_in_state(cx) >= own_breed(cx)->boss.charge_interval;
}

static const WuState states[] = {
    [CHASE] = {"chase", .enter = chase_enter, .loop = attack_loop},
    [IDLE] = {"idle", .enter = idle_enter},
    [DYING] = {"dying", .task = die},
    [SINKING] = {"sinking", .task = sink},
    [STAMPEDE] = {"stampede", .enter = stampede_enter, .loop = attack_loop},
    [ROAR] = {"roar", .task = roar},
    [CHARGE] = {"charge", .enter = charge_enter, .update = attack},
};

static const WuTransition transitions[] = {
    {"chase", "idle", WU_ON(PlayerFell)},        {"chase", "dying", WU_ON(DawnBroke)},
    {"stampede", "idle", WU_ON(PlayerFell)},     {"stampede", "dying", WU_ON(DawnBroke)},
    {"roar", "dying", WU_ON(DawnBroke)},         {"charge", "dying", WU_ON(DawnBroke)},
    {"chase", "roar", WU_WHEN(wants_to_charge)},
};

WU_DEFINE_MACHINE(boss_machine, WU_STATES(states), WU_TRANSITIONS(transitions), .machine.without = "stampede");

static void enemy_show(WuContext *cx) {
    if (wu_restoring(cx)) identify(cx, wu_self(cx, Enemy));
    const Breed *breed = own_breed(cx);
    wu_body(cx, cx->self, .radius = breed->stats.radius, .height = breed->stats.radius * HEIGHT_BY_RADIUS,
            .layers = ENEMIES, .firm = breed->is_boss);
    if (breed->is_boss) publish_boss(cx);
}

WU_DEFINE_KIND(Enemy, .group = "enemy", .show = enemy_show, WU_STATES(states), WU_TRANSITIONS(transitions),
               .machine.without = "roar charge",
               WU_FIELDS(Enemy, until_attack, hp, max_hp, damage, speed, experience, WU_TRANSIENT(breed)),
               WU_REBUILD(Enemy, identify));

WuEntity spawn_enemy(WuContext *cx, const Spawn *spawn) {
    const Breed *breed = &wu_shared(cx, Rules)->breeds[spawn->breed];
    float hp = breed->stats.hp * spawn->strength.health;
    if (together(cx)) hp *= 1 + party_rules(cx)->toy_health * (float)(child_count(cx) - 1);
    Enemy enemy = {.until_attack = breed->stats.attack_interval * (1 - spawn->head_start),
                   .hp = hp,
                   .max_hp = hp,
                   .damage = breed->stats.damage * spawn->strength.damage,
                   .speed = breed->stats.speed * spawn->strength.speed,
                   .experience = (uint16_t)spawn->strength.experience,
                   .breed = (uint8_t)spawn->breed};
    WuEntity entity = wu_show_from(
        in_round(cx), Enemy, &enemy, .asset = breed->asset, .position = spawn->position, .yaw = spawn->yaw,
        .state = spawn->stampedes ? "stampede" : NULL, .machine = breed->is_boss ? &boss_machine : NULL);
    Round *round = wu_shared(cx, Round);
    if (!wu_is_null(entity)) round->enemies++;
    if (breed->is_boss) round->boss = entity;
    return entity;
}

void publish_boss(WuContext *cx) {
    const Enemy *boss = living_enemy(cx, wu_shared(cx, Round)->boss);
    BossChanged news = {0};
    if (boss) {
        news = (BossChanged){.hp = (int)ceilf(boss->hp), .max_hp = (int)ceilf(boss->max_hp)};
        snprintf(news.id, sizeof news.id, "%s", breed_of(cx, boss)->stats.id);
    }
    wu_fire_from(in_round(cx), BossChanged, &news);
}
