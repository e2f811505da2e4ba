/* The toys on the player's side: tops, marbles, planes, trains and the jack-in-the-box. */
#ifndef TOYBOX_SURVIVAL_SHOTS_H
#define TOYBOX_SURVIVAL_SHOTS_H

#include "events.h"
#include "rules.h"

/* More than can touch a train at once. */
#define SHOT_MEMORY 32

WU_DECLARE_KIND(Shot, {
    Source source;
    int place; /* Of a top, in its circle. */
    float travelled;
    int hits;
    WuEntity struck[SHOT_MEMORY]; /* The latest, so that one pass hits each once. */
});

WU_DECLARE_KIND(Jack, { uint32_t pops_at; });

void spin_top(WuContext *cx, int place);
void roll_marbles(WuContext *cx, Power power);
void throw_planes(WuContext *cx, Power power);
void run_trains(WuContext *cx, Power power);
void drop_jack(WuContext *cx, Power power);

#endif
