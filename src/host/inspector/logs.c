/* What the inspector remembers of past ticks. It runs in every tick, open or not, so it only copies. */
#include "inspector/state.h"

#include <stdio.h>
#include <string.h>

/* How much of each new reading goes into a running average. */
#define SMOOTHING 0.05f

static uint32_t push(WuRing *ring, uint32_t capacity) {
    uint32_t place = ring->next;
    ring->next = (place + 1) % capacity;
    if (ring->count < capacity) ring->count++;
    return place;
}

static void pop(WuRing *ring, uint32_t capacity) {
    *ring = (WuRing){wu_ring_place(*ring, 0, capacity), ring->count - 1};
}

static WuLoggedEvent *newest_event(WuInspector *inspector) {
    WuRing ring = inspector->event_ring;
    return ring.count ? &inspector->events[wu_ring_place(ring, 0, WU_LOGGED_EVENTS)] : NULL;
}

static void log_event(WuInspector *inspector, const WuTrace *trace, uint32_t step) {
    WuLoggedEvent *event = newest_event(inspector);
    if (event && event->step == step && event->type == trace->type) {
        event->times++;
        return;
    }
    event = &inspector->events[push(&inspector->event_ring, WU_LOGGED_EVENTS)];
    *event = (WuLoggedEvent){step, trace->tick, 1, trace->type, .sender = trace->entity};
    size_t size = trace->type->size;
    memcpy(event->payload, trace->event, size < sizeof event->payload ? size : sizeof event->payload);
}

void wu_inspector_trace(WuInspector *inspector, const WuTrace *trace, uint32_t step) {
    if (trace->op == WU_TRACE_EVENT) log_event(inspector, trace, step);
    if (trace->op != WU_TRACE_ENTER) return;
    uint32_t place = push(&inspector->change_ring, WU_LOGGED_CHANGES);
    inspector->changes[place] = (WuLoggedChange){step, trace->tick, trace->entity, trace->state};
}

void wu_inspector_ray(WuInspector *inspector, const WuRayTrace *ray, uint32_t step) {
    inspector->rays[push(&inspector->ray_ring, WU_LOGGED_RAYS)] = (WuLoggedRay){step, *ray};
}

void wu_inspector_log(WuInspector *inspector, const WuLogLine *line) {
    WuLoggedLine logged = {line->tick, 1, .level = line->level};
    snprintf(logged.source, sizeof logged.source, "%s%s%s", line->kind, *line->state ? " in " : "",
             line->state);
    snprintf(logged.message, sizeof logged.message, "%s", line->message);
    WuLoggedLine *newest = &inspector->log[wu_ring_place(inspector->log_ring, 0, WU_LOGGED_LINES)];
    if (inspector->log_ring.count && newest->level == logged.level &&
        strcmp(newest->message, logged.message) == 0 && strcmp(newest->source, logged.source) == 0) {
        newest->times++;
        newest->tick = logged.tick;
    } else {
        inspector->log[push(&inspector->log_ring, WU_LOGGED_LINES)] = logged;
    }
}

/* The log is kept, since an error is only logged once. */
void wu_inspector_forget_after(WuInspector *inspector, uint32_t step) {
    WuRing *rays = &inspector->ray_ring;
    while (rays->count && inspector->rays[wu_ring_place(*rays, 0, WU_LOGGED_RAYS)].step >= step)
        pop(rays, WU_LOGGED_RAYS);
    while (newest_event(inspector) && newest_event(inspector)->step > step) {
        pop(&inspector->event_ring, WU_LOGGED_EVENTS);
    }
    WuRing *ring = &inspector->change_ring;
    while (ring->count && inspector->changes[wu_ring_place(*ring, 0, WU_LOGGED_CHANGES)].step > step) {
        pop(ring, WU_LOGGED_CHANGES);
    }
}

void wu_inspector_phase(WuInspector *inspector, WuPhase phase) {
    double now = wu_clock_milliseconds();
    if (phase == WU_PHASE_INPUT) {
        inspector->tick_start = now;
    } else {
        float *average = &inspector->phase_times[inspector->phase];
        float reading = (float)(now - inspector->phase_start);
        *average = wu_lerp(*average, reading, wu_max(SMOOTHING, 1 / (float)(inspector->time_ring.count + 1)));
    }
    if (phase == WU_PHASE_COUNT) {
        inspector->tick_times[push(&inspector->time_ring, WU_TIMED_TICKS)] =
            (float)(now - inspector->tick_start);
    } else {
        inspector->phase = phase;
    }
    inspector->phase_start = now;
}
