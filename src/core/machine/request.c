/* Requests: which of them count, and which wait. They are carried out in transition.c. */
#include "machine/instance.h"

/* Whether leaving one lane's state would also leave the other lane. */
static bool lies_above(const WuInstance *instance, uint8_t lane, uint8_t other) {
    return instance->lanes[lane].flags & WU_LANE_ACTIVE &&
           wu_chart_contains(instance->chart, instance->lanes[lane].state,
                             instance->chart->lanes[other].parent);
}

bool wu_instance_will_reach(const WuInstance *instance, uint8_t lane) {
    for (uint8_t outer = 0; outer < lane; outer++)
        if (instance->lanes[outer].pending &&
            wu_chart_contains(instance->chart, instance->chart->lanes[lane].parent,
                              instance->lanes[outer].pending))
            return true;
    return false;
}

bool wu_instance_waits(const WuInstance *instance, uint8_t lane) {
    if (!instance->chart->has_must_finish) return false;
    if (wu_lane_is_ahead(instance, lane)) return wu_instance_will_reach(instance, lane);
    if (instance->lanes[lane].flags & WU_LANE_FORCED) return false;
    for (uint8_t other = lane; other < instance->chart->lane_count; other++) {
        const WuLane *left = &instance->lanes[other];
        if ((left->flags & (WU_LANE_ACTIVE | WU_LANE_FINISHED)) == WU_LANE_ACTIVE &&
            wu_chart_state(instance->chart, left->state)->must_finish &&
            (other == lane || lies_above(instance, lane, other)))
            return true;
    }
    return false;
}

uint8_t wu_instance_lane_for(const WuInstance *instance, uint8_t target) {
    const WuChartState *states = instance->chart->states;
    while (!wu_is_active(instance, states[target].parent)) target = states[target].parent;
    return states[target].lane;
}

void wu_instance_drop_request(const WuInstance *instance, uint8_t lane) {
    WuLane *dropped = &instance->lanes[lane];
    const WuChart *chart = instance->chart;
    for (uint8_t inner = lane + 1; dropped->pending && inner < chart->lane_count; inner++)
        if (wu_lane_is_ahead(instance, inner) &&
            wu_chart_contains(chart, chart->lanes[inner].parent, dropped->pending))
            wu_instance_drop_request(instance, inner);
    if (dropped->flags & WU_LANE_CARRIES)
        wu_node_end(instance->world,
                    wu_parcel_find(instance, instance->world->machines->payload_class, 0, lane));
    dropped->pending = 0;
    dropped->flags &= (uint8_t) ~(WU_LANE_FORCED | WU_LANE_CARRIES);
}

/* Requests in separate regions don't compete. Nor does one that is waiting hold up another lane. */
static bool beat_earlier_requests(const WuInstance *instance, uint8_t lane, bool force) {
    for (uint8_t other = 0; other < instance->chart->lane_count; other++) {
        if (!instance->lanes[other].pending || wu_lane_is_ahead(instance, other)) continue;
        if (other != lane && !lies_above(instance, lane, other) && !lies_above(instance, other, lane)) continue;
        if (force) wu_instance_drop_request(instance, other);
        else if (other == lane || !wu_instance_waits(instance, other)) return false;
    }
    return true;
}

/* A lane's request may be about to enter a parallel state, and `target` lie in another of its regions. The two
 * then go together: this gives the lane of that region, where the second can be left ahead of time. Otherwise
 * it gives 0, which is no region's. */
WU_NOINLINE static uint8_t find_free_region(const WuInstance *instance, uint8_t lane, uint8_t target) {
    const WuChart *chart = instance->chart;
    while (instance->lanes[lane].pending) {
        uint8_t earlier = instance->lanes[lane].pending, region = target;
        if (wu_chart_contains(chart, target, earlier)) return 0;
        while (!wu_chart_contains(chart, chart->states[region].parent, earlier))
            region = chart->states[region].parent;
        uint8_t shared = chart->states[region].parent;
        if (shared == earlier || chart->states[shared].lane_count < 2 || wu_is_active(instance, shared))
            return 0;
        lane = chart->states[region].lane;
    }
    /* A save knows a lane by its state, and a region's lane has no other. */
    instance->lanes[lane].state = chart->lanes[lane].first;
    return lane;
}

WU_INLINE bool request(const WuInstance *instance, uint8_t target, bool force, WuPayload payload) {
    const WuChart *chart = instance->chart;
    WuMachines *machines = instance->world->machines;
    if (WU_UNLIKELY(chart->states[target].left_out || wu_instance_retired(instance))) return false;
    for (const WuExiting *exiting = machines->exiting; exiting; exiting = exiting->outer)
        if (exiting->lanes == instance->lanes) return false;
    if (wu_is_active(instance, target) && !chart->states[target].lane_count &&
        !wu_chart_state(chart, target)->reenter)
        return false;
    uint8_t index = wu_instance_lane_for(instance, target);
    if (!wu_instance_enlist(instance)) return false;
    WuLane *outer = &instance->lanes[index];
    uint8_t region = WU_UNLIKELY(outer->pending) ? find_free_region(instance, index, target) : 0;
    if (region) index = region;
    else if (!beat_earlier_requests(instance, index, force)) return false;
    WuLane *lane = &instance->lanes[index];
    if (payload.type) {
        WuContext cx = wu_state_context(instance, 0);
        if (!wu_parcel_add(&cx, machines->payload_class, index, payload)) return false;
        lane->flags |= WU_LANE_CARRIES;
    }
    if (force) outer->flags |= WU_LANE_FORCED;
    lane->pending = target;
    return true;
}

bool wu_instance_request(const WuInstance *instance, uint8_t target, bool force, WuPayload payload) {
    return request(instance, target, force, payload);
}

static bool report_unknown_state(WuContext *cx, int state) {
    const WuActor *slot = wu_actor_alive(cx->world, cx->self);
    if (!slot) return false;
    const WuMachineDefinition *machine = wu_actor_store(cx->world, slot)->machine;
    if (machine && state >= 0 && (uint32_t)state < machine->state_count) return false; /* It hasn't started. */
    return wu_report(cx, WU_ERROR_NAME, "there is no state %d to go to", state);
}

WU_INLINE bool request_from(WuContext *cx, int state, bool force, WuPayload payload) {
    WuInstance instance;
    if (WU_UNLIKELY(!wu_instance_of(cx, &instance) ||
                    (uint32_t)state >= instance.chart->definition->state_count))
        return report_unknown_state(cx, state);
    return wu_is_active(&instance, cx->state) && request(&instance, (uint8_t)(state + 1), force, payload);
}

bool wu_request(WuContext *cx, int state, bool force, const WuEventType *type, const void *payload) {
    if (type && !payload) return wu_report(cx, WU_ERROR_ARGUMENT, "a payload's data is NULL");
    return request_from(cx, state, force, (WuPayload){type, payload});
}

bool wu_goto(WuContext *cx, int state) { return request_from(cx, state, false, (WuPayload){0}); }

bool wu_force(WuContext *cx, int state) { return wu_request(cx, state, true, NULL, NULL); }

void wu_finish(WuContext *cx) {
    WuInstance instance;
    if (!wu_instance_of(cx, &instance)) return;
    uint8_t state = cx->state ? cx->state : wu_innermost(&instance, 0);
    if (!state || !wu_is_active(&instance, state)) return;
    WuLane *lane = wu_lane_of(&instance, state);
    if (lane->flags & WU_LANE_FINISHED) return;
    lane->flags |= WU_LANE_FINISHED | WU_LANE_JUST_FINISHED;
    wu_instance_enlist(&instance);
}
