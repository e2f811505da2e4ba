/* The child whom a player steers. These calls mean the child of the context's player: see party.h. */
#ifndef TOYBOX_PLAYER_H
#define TOYBOX_PLAYER_H

#include "party.h"

WU_DECLARE_KIND(Player, {
    Character who;
    int hp;
    WuVec3 aim; /* On the floor. */
    Weapon weapon;
    float cooldown;    /* Of the last shot. */
    uint32_t ready_at; /* All four weapons share it. */
    WuEntity blaster;
    float waking; /* Together: from 0 to 1, while asleep. */
});

extern const char *const character_assets[CHARACTER_COUNT];

/* Survival: nothing hurts the player for a moment. */
extern const WuStatus safe;
void grant_safety(WuContext *cx);

/* With a gamepad, on a touch screen, or by keys alone; otherwise the pointer aims. */
bool aims_by_stick(WuContext *cx);

WuEntity show_child(WuContext *cx, Character who, WuVec3 position);
/* NULL unless the player is shown and still standing. */
Player *living_player(WuContext *cx);
int max_hp(WuContext *cx);
void hurt_player(WuContext *cx, float damage);
void heal_player(WuContext *cx, float amount);
void publish_health(WuContext *cx);

static inline WuVec3 player_position(WuContext *cx) { return wu_position(cx, own_child(cx)); }

#endif
