/* What felled toys leave behind: gems, hearts, magnets and chests. */
#ifndef TOYBOX_SURVIVAL_DROPS_H
#define TOYBOX_SURVIVAL_DROPS_H

#include <windup/windup.h>

/* Past this many, the oldest gem's worth goes into the newest. */
#define MAX_GEMS 300

typedef enum Treat { GEM, HEART, MAGNET, CHEST } Treat;

WU_DECLARE_KIND(Drop, {
    Treat treat;
    int worth; /* Of a gem. */
    float speed;
});

WU_DECLARE_DATA(Loot, {
    WuEntity gems[MAX_GEMS];
    uint32_t gems_dropped;
    uint32_t last_heart, last_magnet; /* Ticks of the round. */
});

WuEntity drop(WuContext *cx, Treat treat, int worth, WuVec3 position);
/* A gem; a chest for a boss; and now and then a heart or a magnet. */
void drop_loot(WuContext *cx, WuVec3 position, int experience, bool boss);
/* Sets what lies near the player flying to them. */
void attract_drops(WuContext *cx);

#endif
