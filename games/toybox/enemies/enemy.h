/* The toys that have come alive. There can be a million, so an enemy is small and owns no timer or listener
 * while it chases. */
#ifndef TOYBOX_ENEMIES_ENEMY_H
#define TOYBOX_ENEMIES_ENEMY_H

#include "round.h"

WU_DECLARE_KIND(Enemy, {
    float until_attack;
    float hp, max_hp, damage, speed;
    uint16_t experience;
    uint8_t breed; /* Not saved: the tables may have changed by then, and its asset tells. */
});

typedef enum EnemyState { CHASE, IDLE, DYING, SINKING, STAMPEDE, ROAR, CHARGE } EnemyState;

/* The same states, with the roar and the charge. */
WU_DECLARE_MACHINE(boss_machine);

/* How a wave's toys differ from their row: multiples of its figures, and what their gems are worth. */
typedef struct Strength {
    float health, speed, damage;
    int experience;
} Strength;

typedef struct Spawn {
    int breed;
    Strength strength;
    WuVec3 position;
    float yaw;
    bool stampedes;   /* Runs straight ahead for a while before it gives chase. */
    float head_start; /* The share of its first attack interval that has already passed. */
} Spawn;

WuEntity spawn_enemy(WuContext *cx, const Spawn *spawn);
const Breed *breed_of(WuContext *cx, const Enemy *enemy);
/* Finds each enemy's row again, after the tables have been edited. */
void identify_enemies(WuContext *cx);
/* NULL unless it is a shown enemy that hasn't been felled. */
Enemy *living_enemy(WuContext *cx, WuEntity entity);
/* Whether frost and stink can stop it: a boss shrugs them off. */
bool can_be_stopped(WuContext *cx, WuEntity entity);

/* Deals damage, with the player's bonus. A felled enemy scores at once, and takes no more; nor does any once
 * the result stands. */
void hurt_enemy(WuContext *cx, WuEntity entity, Source source, float damage);
/* The same, and knocks it away from `from` where the mode allows. */
void strike_enemy(WuContext *cx, WuEntity entity, Source source, float damage, WuVec3 from);
/* Strikes every enemy that touches a circle. */
void strike_around(WuContext *cx, WuVec3 center, float radius, Source source, float damage);
/* Any one within `radius` of the player, or null. */
WuEntity random_enemy(WuContext *cx, float radius);

/* Tells the forms how the boss that arrived last stands. */
void publish_boss(WuContext *cx);

#endif
