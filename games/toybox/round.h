/* What one round's parts have in common: who plays, the clock and the score. */
#ifndef TOYBOX_ROUND_H
#define TOYBOX_ROUND_H

#include "events.h"
#include "rules.h"

#define MAX_HORDE 1000000

typedef enum Layer { CHILDREN = 1, ENEMIES = 2, FRIENDS = 4, DROPS = 8 } Layer;

WU_DECLARE_DATA(Round, {
    WuScope scope;
    Mode mode;
    int horde; /* How many enemies to keep alive, or 0. */
    float floor;
    WuEntity player, boss; /* In Together the children are in the Party. */
    uint32_t ticks;
    int score, kills;
    int enemies; /* Alive. */
    int sheep_points, sheep_calls;
    float numbers_to_show;
    int64_t damage[SOURCE_COUNT];
    Outcome outcome;
    bool over;
    bool together;
    bool continued; /* From the save, which goes when the night ends. */
});

WU_DECLARE_EVENT(CharacterSelected, { Character who; });
WU_DECLARE_SIGNAL(PlayerFell); /* In Together, the last who was awake. */
WU_DECLARE_SIGNAL(DawnBroke);

/* The round's own context. What is shown through it lasts the round, and news fired through it replaces the
 * round's last of that type. */
#define in_round(cx) wu_in(cx, wu_shared(cx, Round)->scope)

static inline const ModeRules *mode_rules(WuContext *cx) {
    return wu_row_at(cx, ModeRules, wu_shared(cx, Round)->mode);
}
static inline bool in_survival(WuContext *cx) { return wu_shared(cx, Round)->mode == MODE_SURVIVAL; }
static inline bool together(WuContext *cx) { return wu_shared(cx, Round)->together; }
static inline bool can_save(WuContext *cx) { return in_survival(cx) && !wu_shared(cx, Round)->horde; }
static inline int round_seconds(const Round *round) { return (int)(round->ticks / WU_TICKS_PER_SECOND); }

/* Counts a tick of play. */
void advance_clock(WuContext *cx);
void score_kill(WuContext *cx, int points);
/* Adds what a hit took to its source's total, and floats what it dealt unless too many numbers are up. */
void record_damage(WuContext *cx, Source source, float dealt, float taken, WuVec3 position);
/* Tells the forms how the score, the clock, the sheep, the build and the boss stand as play begins. */
void publish_round(WuContext *cx);
/* Keeps a new best, and tells the forms the result. */
void close_round(WuContext *cx);
void publish_bests(WuContext *cx);

void announce(WuContext *cx, const char *key);
/* Unless the player has turned shaking off. */
void shake(WuContext *cx, float metres);
/* Shows a prefab on `cx->self` for as long as the scope lasts. */
WuEntity wear(WuContext *cx, const char *asset, float scale);

#endif
