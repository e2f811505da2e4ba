/* 10,000 events a tick, of 8 types in random order, with 16 bytes each and 3 listeners a type. */
#include "jobs.h"

#include <stdlib.h>
#include <windup/windup.h>

#define DEFINE_LISTENER(type, listener) \
    static void hear_##type##_##listener(WuContext *cx, const Note##type *event) { \
        (void)cx; \
        note_heard(&event->note, type, listener); \
    }
#define DEFINE_NOTE(type) \
    typedef struct Note##type { \
        Note note; \
    } Note##type; \
    static WU_DEFINE_EVENT(Note##type, WU_FIELDS(Note##type, note.numbers)); \
    DEFINE_LISTENER(type, 0) DEFINE_LISTENER(type, 1) DEFINE_LISTENER(type, 2)
EACH_NOTE_TYPE(DEFINE_NOTE)

#define LISTEN(type) \
    wu_listen(cx, Note##type, hear_##type##_0); \
    wu_listen(cx, Note##type, hear_##type##_1); \
    wu_listen(cx, Note##type, hear_##type##_2);
#define FIRE(type) \
    case type: \
        wu_fire(cx, Note##type, {note_numbered(i)}); \
        break;

#define DESCRIPTOR(type) WU_INFO(Note##type),

static void run_events(Trial *trial, bool by_switch) {
    static const WuEventType *const types[NOTE_TYPES] = {EACH_NOTE_TYPE(DESCRIPTOR)};
    uint32_t ticks = event_ticks(trial), dice = bench_dice(trial->seed, 0);
    WuWorld *world = wu_world_create(NULL);
    WuContext *cx = wu_root(world);
    EACH_NOTE_TYPE(LISTEN)
    job_sum = 0;
    for (uint32_t tick = 0; tick <= ticks; tick++) {
        if (tick == 1) bench_start(trial);
        for (uint32_t i = 0; by_switch && i < trial->n; i++) switch (bench_below(&dice, NOTE_TYPES)) {
                EACH_NOTE_TYPE(FIRE)
            }
        for (uint32_t i = 0; !by_switch && i < trial->n; i++) {
            Note note = note_numbered(i);
            wu_fire_event(cx, types[bench_below(&dice, NOTE_TYPES)], &note);
        }
        wu_step(world, NULL);
    }
    bench_stop(trial, (double)ticks * trial->n);
    trial->checksum = job_sum;
    wu_world_destroy(world);
}

/* A type that is chosen as the program runs is a value here. For EnTT it takes a switch, which the processor
 * can't predict, so the second entrant has that switch too. */
static void windup_events(Trial *trial) { run_events(trial, false); }
static void windup_events_by_switch(Trial *trial) { run_events(trial, true); }

typedef struct Queued {
    uint32_t type;
    Note note;
} Queued;

#define LISTENERS(type) \
    {(WuEventHook *)hear_##type##_0, (WuEventHook *)hear_##type##_1, (WuEventHook *)hear_##type##_2},
#define QUEUE(type) \
    case type: queue[i] = (Queued){type, note_numbered(i)}; break;

static void bare_events(Trial *trial) {
    static WuEventHook *const listeners[NOTE_TYPES][NOTE_LISTENERS] = {EACH_NOTE_TYPE(LISTENERS)};
    uint32_t ticks = event_ticks(trial), dice = bench_dice(trial->seed, 0);
    Queued *queue = bench_allocate(trial->n, sizeof *queue);
    job_sum = 0;
    for (uint32_t tick = 0; tick <= ticks; tick++) {
        if (tick == 1) bench_start(trial);
        for (uint32_t i = 0; i < trial->n; i++) switch (bench_below(&dice, NOTE_TYPES)) {
                EACH_NOTE_TYPE(QUEUE)
            }
        for (uint32_t i = 0; i < trial->n; i++)
            for (int listener = 0; listener < NOTE_LISTENERS; listener++)
                listeners[queue[i].type][listener](NULL, &queue[i].note);
    }
    bench_stop(trial, (double)ticks * trial->n);
    trial->checksum = job_sum;
    free(queue);
}

WORKLOAD(events, .order = 40, .name = "events", .unit = "ns an event", .sizes = {10000},
         .entrants = {{"windup", .run = windup_events},
                      {"windup-switch", .run = windup_events_by_switch},
                      {"bare", .run = bare_events},
                      {"entt", entt_events, .targets = {1}}});
