/* The four weapons. The one in hand is an entity attached to the player, with a machine of its own, and what
 * they do to an enemy is a status. */
#ifndef TOYBOX_WEAPONS_WEAPONS_H
#define TOYBOX_WEAPONS_WEAPONS_H

#include "rules.h"

/* Puts a weapon in the hand of `cx->self`, for as long as the scope lasts. */
WuEntity show_blaster(WuContext *cx, Weapon weapon);

extern const WuStatus frozen, stinking, slimed;

WU_DECLARE_KIND(Bomb, {
    WuVec3 target;
    uint32_t lands_at;
});

WU_DECLARE_KIND(Cloud, { uint32_t clears_at; });

WU_DECLARE_KIND(Glob, {
    WuEntity target;
    float damage;
});

/* Their effects, which cards use too. */

/* Hits an enemy with a bolt, which jumps on as far as the build allows. */
void electrify(WuContext *cx, WuVec3 from, WuEntity enemy, float damage);
void freeze_enemy(WuContext *cx, WuEntity enemy);
void throw_stink(WuContext *cx, WuVec3 target);
/* Throws a glob at each of the `count` enemies nearest to `center` that aren't slimed yet. Each hit is worth
 * `damage`. */
void throw_slime_around(WuContext *cx, WuVec3 center, float radius, int count, float damage);
float slime_damage(WuContext *cx);

#endif
