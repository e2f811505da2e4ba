/* Together: Survival for two to four.
 *
 * A context's player (wu_player) says whose child, build and controls a hook means, so the rules are written
 * for one child. When one plays alone, that player is 0. */
#ifndef TOYBOX_PARTY_H
#define TOYBOX_PARTY_H

#include "survival/build.h"

/* Shared only in Together. Each array begins with player 1's. */
WU_DECLARE_DATA(Party, {
    WuScope welcome; /* It outlasts the round, so that the players stay for the next. */
    Character who[MAX_CHILDREN];
    WuEntity children[MAX_CHILDREN];
    Build builds[MAX_CHILDREN]; /* Their cards and offers. The level is in the round's own Build. */
});

/* Each player who has a child in this round, or when one plays alone, 0. */
#define EACH_PLAYER(player, cx) \
    for (int player = next_player(cx, -1); (player) >= 0; (player) = next_player(cx, player))
int next_player(WuContext *cx, int after);
int child_count(WuContext *cx);

WuEntity child_of(WuContext *cx, int player);
static inline WuEntity own_child(WuContext *cx) { return child_of(cx, wu_player(cx)); }
bool is_awake(WuContext *cx, WuEntity child);
/* Among those who are awake, if any is. */
WuEntity nearest_child(WuContext *cx, WuEntity to);
WuVec3 party_middle(WuContext *cx);

/* The context to fire news of this player's child through, so that each child's latest is retained. */
#define about_child(cx) (wu_player(cx) ? wu_as(cx, own_child(cx)) : in_round(cx))

/* Makes an entity or a status this player's, so that its hooks use their build. */
void claim(WuContext *cx, WuEntity entity);
void claim_status(WuContext *cx, WuScope status);

/* Shows the children who were picked in the lobby, and the camera that they share. */
void show_party(WuContext *cx);
/* `velocity`, less what would take `cx->self` too far from the others. */
WuVec3 stay_together(WuContext *cx, WuVec3 velocity);
/* Puts this player's colour on `cx->self` and on the floor under it, for as long as the scope lasts. */
void wear_color(WuContext *cx);

#endif
