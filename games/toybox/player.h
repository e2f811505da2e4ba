/* The child whom the player steers. */
#ifndef TOYBOX_PLAYER_H
#define TOYBOX_PLAYER_H

#include "round.h"

WU_DECLARE_KIND(Player, {
    Character who;
    int hp;
    WuVec3 aim; /* On the floor. */
    Weapon weapon;
    float cooldown;    /* Of the last shot. */
    uint32_t ready_at; /* All four weapons share it. */
    WuEntity blaster;
});

extern const char *const character_assets[CHARACTER_COUNT];

/* Survival: nothing hurts the player for a moment. */
extern const WuStatus safe;
void grant_safety(WuContext *cx);

/* With a gamepad or on a touch screen; otherwise the pointer aims. */
bool aims_by_stick(WuContext *cx);

void show_player(WuContext *cx, Character who);
/* NULL unless the player is shown and still standing. */
Player *living_player(WuContext *cx);
int max_hp(WuContext *cx);
void hurt_player(WuContext *cx, float damage);
void heal_player(WuContext *cx, float amount);

static inline WuVec3 player_position(WuContext *cx) { return wu_position(cx, wu_shared(cx, Round)->player); }

#endif
