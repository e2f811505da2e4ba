/* The level, and the cards of the context's player. In Classic the build stays empty, so each bonus is nothing.
 */
#ifndef TOYBOX_SURVIVAL_BUILD_H
#define TOYBOX_SURVIVAL_BUILD_H

#include "round.h"

/* The most experience that a save may hold in one place. */
#define LARGEST_WORTH 10000000

WU_DECLARE_DATA(Build, {
    int level;
    float experience; /* Towards the next level. */
    uint8_t levels[CARD_COUNT];
    uint8_t taken[CARD_COUNT]; /* Cards, oldest first. */
    int taken_count;
    int offers, chest_offers; /* That wait, the open one included. */
    uint8_t dealt[OFFER_SIZE];
    int dealt_count;
});

/* Together, each player has one for their cards and offers, and the shared one has only the level. */
Build *own_build(WuContext *cx);

/* What a card does at a level, and at the level that the player has. All zeros without it. */
Power power_at(WuContext *cx, Card card, int level);
Power power_of(WuContext *cx, Card card);
static inline bool has_card(WuContext *cx, Card card) { return own_build(cx)->levels[card] > 0; }
/* A card's amount, read as a percentage: 0.2 for "+20%". */
static inline float bonus_of(WuContext *cx, Card card) { return power_of(cx, card).amount / 100; }
/* A radius with the lens's bonus. */
static inline float widened(WuContext *cx, float radius) { return radius * (1 + bonus_of(cx, CARD_LENS)); }

/* Each level that it crosses earns every child an offer, and so does a chest. */
void gain_experience(WuContext *cx, int amount);
void open_chest(WuContext *cx);
/* Raises a card by a level. */
void take_card(WuContext *cx, Card card);
void publish_build(WuContext *cx);

#endif
