#include "kernel/clock.h"

#include "base/log.h"
#include "kernel/saved.h"
#include <stdio.h>

#define FULL_SPEED (1u << WU_CLOCK_SHIFT)
#define TOP_SPEED 16.0f

static void release_hold(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner, (void)data;
    world->clock->holds--;
}

/* Multiplied afresh each time: dividing a scale out again would leave rounding behind. */
static void multiply_scales(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner, (void)data;
    WuClock *clock = world->clock;
    float product = 1;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < clock->scales.count; i++) {
        const WuNode *node = wu_node_at(world, clock->scales.items[i]);
        if (!(node->generation & 1)) continue;
        product = wu_min(product * node->data.numbers[0], 1e18f);
        clock->scales.items[kept++] = clock->scales.items[i];
    }
    clock->scales.count = kept;
    clock->scale = (uint32_t)(wu_min(product, TOP_SPEED) * FULL_SPEED + 0.5f);
}

static void describe_scale(WuWorld *world, WuNodeData data, char *text, size_t size) {
    (void)world;
    snprintf(text, size, "x%g", (double)data.numbers[0]);
}

bool wu_clock_create(WuWorld *world, uint64_t seed) {
    static const WuNodeClass hold = {.name = "hold", .release = release_hold};
    static const WuNodeClass scale = {
        .name = "time scale", .release = multiply_scales, .describe = describe_scale, .listed = true};
    WuClock *clock = world->clock = wu_heap_allocate(world->heap, sizeof *clock, WU_BLOCK_STATE);
    if (!clock) return false;
    *clock = (WuClock){.dt = WU_TICK_SECONDS, .scale = FULL_SPEED, .dice = wu_random_seeded(seed)};
    clock->hold_class = wu_node_class(world, &hold);
    clock->scale_class = wu_node_class(world, &scale);
    world->log->tick = &clock->tick;
    return true;
}

void wu_clock_state(WuCoder *coder) {
    WuWorld *world = coder->world;
    WuClock *clock = world->clock;
    wu_code(coder, "tick", clock->tick);
    wu_code(coder, "running ticks", clock->run_ticks);
    wu_code_within(coder, "game time", clock->game_time, 0, (int64_t)UINT32_MAX << WU_CLOCK_SHIFT);
    wu_code_float(coder, "dt", clock->dt, 0, 1);
    wu_code(coder, "paused", clock->paused);
    wu_code(coder, "dice", clock->dice.state);
    wu_code_count(coder, "scale count", &clock->scales, WU_MOST_SAVED);
    for (uint32_t i = 0; i < clock->scales.count; i++) {
        if (!wu_code_node(coder, "node", &clock->scales.items[i], clock->scale_class)) return;
        wu_code_float(coder, "scale", wu_node_at(world, clock->scales.items[i])->data.numbers[0], 0, 1e18f);
    }
    if (!wu_loading(coder)) return;
    clock->holds = world->nodes->live[clock->hold_class];
    multiply_scales(world, (WuEntity){0}, (WuNodeData){0});
}

WuRandom *wu_dice(WuContext *cx) { return &cx->world->clock->dice; }

uint32_t wu_tick(WuContext *cx) { return cx->world->clock->tick; }

uint32_t wu_now(WuContext *cx) { return wu_clock_now(cx->world->clock); }

double wu_time(WuContext *cx) {
    return (double)cx->world->clock->game_time / (FULL_SPEED * WU_TICKS_PER_SECOND);
}

uint32_t wu_ticks(float seconds) { return wu_clock_ticks(seconds); }

float wu_seconds_since(WuContext *cx, uint32_t then) {
    return wu_now(cx) > then ? (float)(wu_now(cx) - then) / WU_TICKS_PER_SECOND : 0;
}

float wu_seconds_until(WuContext *cx, uint32_t deadline) {
    return deadline > wu_now(cx) ? (float)(deadline - wu_now(cx)) / WU_TICKS_PER_SECOND : 0;
}

WuHold wu_pause(WuContext *cx) {
    uint32_t node = wu_node_add(cx, cx->world->clock->hold_class, (WuNodeData){0});
    if (node) cx->world->clock->holds++;
    return WU_NODE_HANDLE(WuHold, cx->world, node);
}

WuHold wu_scale_time(WuContext *cx, float scale) {
    WuClock *clock = cx->world->clock;
    if (!(scale >= 0 && scale < 1e18f)) {
        wu_report(cx, WU_ERROR_ARGUMENT, "a time scale must be a number from 0 up");
        return (WuHold){0};
    }
    if (!wu_array_reserve(cx->world->heap, &clock->scales, clock->scales.count + 1)) return (WuHold){0};
    uint32_t node = wu_node_add(cx, clock->scale_class, (WuNodeData){.numbers = {scale}});
    if (node) clock->scales.items[clock->scales.count++] = node;
    multiply_scales(cx->world, cx->self, (WuNodeData){0});
    return WU_NODE_HANDLE(WuHold, cx->world, node);
}

bool wu_release(WuContext *cx, WuHold hold) {
    return wu_node_end_handle(cx->world, hold.index, hold.generation, cx->world->clock->hold_class) ||
           wu_node_end_handle(cx->world, hold.index, hold.generation, cx->world->clock->scale_class);
}

bool wu_paused(WuContext *cx) { return cx->world->clock->paused; }

float wu_time_scale(WuContext *cx) { return (float)cx->world->clock->scale / FULL_SPEED; }
