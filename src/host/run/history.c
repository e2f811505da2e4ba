/* Rewind's memory: a snapshot every second or so, and the tape from the oldest of them on. */
#include "run/timeline.h"

#include <stdlib.h>
#include <string.h>

static void drop_newest(WuTimeline *timeline) {
    WuMark *mark = &timeline->marks[--timeline->mark_count];
    wu_snapshot_destroy(mark->snapshot);
    free(mark->slots.items);
}

void wu_history_cut(WuTimeline *timeline, uint32_t step) {
    while (timeline->mark_count && timeline->marks[timeline->mark_count - 1].step > step) drop_newest(timeline);
    timeline->newest = step;
}

/* The marks that the last thirty seconds don't need go, and one of their snapshots is used again. */
static WuSnapshot *take_spare(WuTimeline *timeline) {
    WuSnapshot *spare = NULL;
    uint32_t span = timeline->close_marks ? timeline->close_marks : WU_REWIND_TICKS;
    while (timeline->mark_count == WU_COUNT(timeline->marks) ||
           (timeline->mark_count > 1 && timeline->marks[1].step + span <= timeline->steps)) {
        if (spare) wu_snapshot_destroy(spare);
        spare = timeline->marks[0].snapshot;
        free(timeline->marks[0].slots.items);
        memmove(timeline->marks, timeline->marks + 1, --timeline->mark_count * sizeof(WuMark));
    }
    return spare ? spare : wu_snapshot_create(timeline->world);
}

static void add_mark(WuTimeline *timeline) {
    WuSnapshot *snapshot = take_spare(timeline);
    if (!snapshot) return;
    uint32_t arrivals = timeline->catalog ? wu_catalog_arrivals(timeline->catalog) : 0;
    WuMark *mark = &timeline->marks[timeline->mark_count++];
    *mark = (WuMark){snapshot, timeline->cursor, timeline->steps, .arrivals = arrivals};
    bool whole = wu_snapshot_save(snapshot);
    for (const WuSlotInfo *slot; whole && (slot = wu_slot_at(wu_root(timeline->world), mark->slots.count));)
        whole = wu_list_add(&mark->slots, *slot);
    if (!whole) drop_newest(timeline);
}

static void list_slots_as_at(WuWorld *world, const WuMark *mark) {
    for (const WuSlotInfo *slot; (slot = wu_slot_at(wu_root(world), 0));) {
        WuSlotInfo gone = *slot;
        gone.status = WU_SLOT_EMPTY;
        wu_save_list_slot(world, &gone);
    }
    for (uint32_t i = mark->slots.count; i--;) wu_save_list_slot(world, &mark->slots.items[i]);
}

static bool mark_is_due(const WuTimeline *timeline) {
    if (!timeline->mark_count) return true;
    const WuMark *last = &timeline->marks[timeline->mark_count - 1];
    if (timeline->close_marks) return timeline->steps > last->step;
    /* Of the snapshots that fit, two lie beyond the ends of the span. */
    size_t fitting = WU_REWIND_BYTES / (wu_snapshot_size(last->snapshot) + 1);
    size_t interval = WU_REWIND_TICKS / (fitting > 2 ? fitting - 2 : 1);
    return timeline->steps >= last->step + (interval > WU_TICKS_PER_SECOND ? interval : WU_TICKS_PER_SECOND);
}

void wu_history_keep(WuTimeline *timeline) {
    if (timeline->steps > timeline->newest) timeline->newest = timeline->steps;
    if (timeline->remembers && mark_is_due(timeline)) add_mark(timeline);
    if (timeline->replaying) return;
    wu_recording_forget(&timeline->tape,
                        (timeline->mark_count ? timeline->marks[0].cursor : timeline->cursor).offset);
}

void wu_history_clear(WuTimeline *timeline) {
    while (timeline->mark_count) drop_newest(timeline);
}

void wu_history_begin(WuTimeline *timeline) {
    wu_history_clear(timeline);
    if (!timeline->replaying) timeline->tape.end = timeline->cursor.offset;
    timeline->remembers = true;
    timeline->newest = timeline->steps;
    wu_history_keep(timeline);
}

uint32_t wu_history_oldest(const WuTimeline *timeline) {
    if (!timeline->mark_count) return timeline->steps;
    uint32_t first = timeline->marks[0].step;
    return timeline->newest - first > WU_REWIND_TICKS ? timeline->newest - WU_REWIND_TICKS : first;
}

void wu_history_approach(WuTimeline *timeline, uint32_t step) {
    const WuMark *mark = NULL;
    for (uint32_t i = 0; i < timeline->mark_count && timeline->marks[i].step <= step; i++) {
        mark = &timeline->marks[i];
    }
    if (!mark || (mark->step <= timeline->steps && timeline->steps <= step)) return;
    if (timeline->catalog) wu_catalog_set_arrivals(timeline->catalog, mark->arrivals);
    wu_snapshot_restore(mark->snapshot);
    list_slots_as_at(timeline->world, mark);
    timeline->cursor = mark->cursor;
    timeline->steps = mark->step;
}

size_t wu_history_bytes(const WuTimeline *timeline) {
    size_t bytes = timeline->tape.capacity;
    for (uint32_t i = 0; i < timeline->mark_count; i++) bytes += wu_snapshot_size(timeline->marks[i].snapshot);
    return bytes;
}
