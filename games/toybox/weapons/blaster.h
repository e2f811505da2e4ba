/* What the four weapons have in common: the trigger, the shared cooldown and the floor ring. */
#ifndef TOYBOX_WEAPONS_BLASTER_H
#define TOYBOX_WEAPONS_BLASTER_H

#include "enemies/enemy.h"
#include "player.h"
#include "survival/build.h"
#include "weapons.h"

WU_DECLARE_KIND(Blaster, { WuEntity ring, target; });

WU_DECLARE_MACHINE(lightning_machine);
WU_DECLARE_MACHINE(frost_machine);
WU_DECLARE_MACHINE(stink_machine);
WU_DECLARE_MACHINE(slime_machine);

/* With auto-fire on, both are true whenever an enemy is within `range`. */
bool trigger_held(WuContext *cx, float range);
bool trigger_released(WuContext *cx, float range);

bool cooled_down(WuContext *cx);
/* Locks all four weapons for this one's cooldown, with a recoil. */
void start_cooldown(WuContext *cx, Weapon weapon);
/* How many times faster than their table the weapons work. */
float weapon_haste(WuContext *cx);

/* Where the player points, on the floor. */
WuVec3 aim_of(WuContext *cx);
/* Above the player's feet, where shots are reckoned from. */
WuVec3 shot_origin(WuContext *cx);
/* Where they are seen to leave. */
WuVec3 muzzle(WuContext *cx);

/* The ring lasts as long as the scope. It is green when ready, yellow while cooling and red if not `valid`. In
 * Together it has the player's colour, and is faint unless ready. */
void show_ring(WuContext *cx);
void place_ring(WuContext *cx, WuVec3 center, float radius, bool valid);

#endif
