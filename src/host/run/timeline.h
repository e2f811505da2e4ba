/* The one way into the world. Whatever comes from outside is a record, which is carried out and, if there is a
 * recording or a history to keep, written to the tape. Replay and rewind carry out the same records again.
 * The world is settled between ticks, so that saving it there changes nothing. */
#ifndef WU_RUN_TIMELINE_H
#define WU_RUN_TIMELINE_H

#include "list.h"
#include "slot.h"
#include <windup/windup.h>

#define WU_REWIND_TICKS (30 * WU_TICKS_PER_SECOND)
/* A large world is marked less often, so that its snapshots stay within about this. */
#define WU_REWIND_BYTES ((size_t)256 << 20)
#define WU_MOST_CLOSE_MARKS (WU_REWIND_TICKS / WU_TICKS_PER_SECOND)

/* A place that rewind can go back to. */
typedef struct WuMark {
    WuSnapshot *snapshot;
    WuCursor cursor;
    uint32_t step, arrivals;
    WU_LIST(WuSlotInfo) slots; /* As they were listed, which no snapshot holds. */
} WuMark;

typedef struct WuTimeline {
    WuWorld *world;
    WuCatalog *catalog; /* NULL for a program with no assets. */
    WuSlot *slot;       /* NULL for one with no saves. */
    WuRecording tape;
    WuCursor cursor;
    /* Taken so far. Unlike wu_tick, this neither jumps at a load nor goes back with a checkpoint. */
    uint32_t steps;
    bool started;   /* The procedures may run. */
    bool replaying; /* The tape came from a file, and is never written. */
    bool ended;     /* Its last record was reached, with the hash that it names. */
    bool seeking;   /* What happens now has happened before. */
    uint32_t fingerprints;
    double step_milliseconds;

    /* The last save on the tape: its digest while recording, and its text in a replay. */
    uint64_t text_digest;
    WU_LIST(char) text;
    bool text_is_whole;

    bool remembers;
    uint32_t close_marks; /* If not 0, each of this many last ticks has a mark, and no others. */
    WuMark marks[WU_MOST_CLOSE_MARKS + 2]; /* Oldest first. */
    uint32_t mark_count;
    uint32_t newest; /* The last step that can be gone to. */
} WuTimeline;

/* Carries out a record. Whatever lay ahead after a rewind is gone. */
void wu_timeline_apply(WuTimeline *timeline, const WuRecord *record);
/* Only writes it. */
void wu_timeline_note(WuTimeline *timeline, const WuRecord *record);
/* The same for what the slot does, with the text of a load. */
void wu_timeline_note_slot(WuTimeline *timeline, const WuRecord *record, const char *text);
/* The save whose parts have just been carried out, or else the one before. */
const char *wu_timeline_take_text(WuTimeline *timeline);
/* A new tick: the assets that have arrived, the step, and what it asked of the slot. */
void wu_timeline_step(WuTimeline *timeline, const WuInput *input);
/* Whether the tape holds more; and its next tick. False, with the problem, if the world differs from it. */
bool wu_timeline_has_future(const WuTimeline *timeline);
bool wu_timeline_play(WuTimeline *timeline, WuProblem *problem);
/* Ends the file with the present hash. */
bool wu_timeline_close(WuTimeline *timeline, WuProblem *problem);
void wu_timeline_free(WuTimeline *timeline);

/* Starts the history for rewind here, in place of any that there was. */
void wu_history_begin(WuTimeline *timeline);
/* It starts again at the next wu_history_keep. */
void wu_history_clear(WuTimeline *timeline);
/* After each tick. */
void wu_history_keep(WuTimeline *timeline);
uint32_t wu_history_oldest(const WuTimeline *timeline);
/* Puts the world back to the last mark at or before `step`, unless it is between that mark and `step` already.
 * wu_timeline_play does the rest of the way. */
void wu_history_approach(WuTimeline *timeline, uint32_t step);
/* Drops the marks after `step`. */
void wu_history_cut(WuTimeline *timeline, uint32_t step);
size_t wu_history_bytes(const WuTimeline *timeline);

#endif
