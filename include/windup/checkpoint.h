/* Checkpoints: going back in time from a hook, to undo a turn or to live ten seconds again.
 *
 *     static void turn_enter(WuContext *cx) { wu_checkpoint(in_match(cx), "turn", 50); }
 *     static void on_undo(WuContext *cx, const Undo *undo) { wu_rewind(cx, "turn", 1); }
 *
 * A checkpoint holds the whole world. Checkpoints replay, and are in snapshots and saves. */
#ifndef WINDUP_CHECKPOINT_H
#define WINDUP_CHECKPOINT_H

#include <windup/event.h>

WU_EXTERN_C_BEGIN

/* In one world, and the longest name of a series, with its NUL. */
#define WU_MAX_CHECKPOINTS 1024
#define WU_SERIES_NAME_SIZE 32

/* Keeps the world as it will be when this tick ends, for as long as the scope lasts. Checkpoints with one name
 * are a series, of which the newest `keep` are kept. Asking twice in a tick makes one. */
bool wu_checkpoint(WuContext *cx, const char *series, uint32_t keep);
/* How many of a series there are to go back to. */
uint32_t wu_checkpoint_count(WuContext *cx, const char *series);
/* Seconds of game time since one was made; 0 if there is none. `back` is 0 for the newest. */
float wu_checkpoint_age(WuContext *cx, const char *series, uint32_t back);
/* Ends all of a series, and returns how many. */
uint32_t wu_checkpoints_end(WuContext *cx, const char *series);

/* When this tick ends, puts the world back to a checkpoint, with no hook run. That one stays, and later ones
 * are gone. Only settings and save slots are left as they are. False if there is no such checkpoint, or a
 * rewind has been asked for already. */
bool wu_rewind(WuContext *cx, const char *series, uint32_t back);
/* The same, and then fires an event in the world as it was: a message from the future. */
#define wu_rewind_with(cx, series, back, T, ...) wu_rewind_event(cx, series, back, WU_INFO(T), &(T)__VA_ARGS__)
bool wu_rewind_event(WuContext *cx, const char *series, uint32_t back, const WuEventType *type,
                     const void *event);

WU_EXTERN_C_END

#endif
