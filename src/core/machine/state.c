/* What a hook can ask about its machine. */
#include "machine/instance.h"

bool wu_in_state(WuContext *cx, int state) {
    WuInstance instance;
    return wu_instance_of(cx, &instance) && (uint32_t)state < instance.chart->definition->state_count &&
           wu_is_active(&instance, (uint8_t)(state + 1));
}

int wu_state(WuContext *cx) {
    WuInstance instance;
    return wu_instance_of(cx, &instance) ? wu_innermost(&instance, 0) - 1 : WU_NO_STATE;
}

const char *wu_state_name(WuContext *cx) {
    int state = wu_state(cx);
    if (state == WU_NO_STATE) return "";
    return wu_actor_store(cx->world, wu_actor_find(cx->world, cx->self))->machine->states[state].name;
}

/* The lane of the hook's state, or else of the innermost. NULL if no state is active. */
static const WuLane *present_lane(WuContext *cx) {
    WuInstance instance;
    if (!wu_instance_of(cx, &instance)) return NULL;
    uint8_t state = cx->state ? cx->state : wu_innermost(&instance, 0);
    return state ? wu_lane_of(&instance, state) : NULL;
}

int wu_previous_state(WuContext *cx) {
    const WuLane *lane = present_lane(cx);
    return lane ? lane->previous - 1 : WU_NO_STATE;
}

float wu_time_in_state(WuContext *cx) {
    const WuLane *lane = present_lane(cx);
    /* A difference that may wrap, because a load can put a state's beginning before time 0. */
    return lane ? (float)(wu_now(cx) - lane->entered) / WU_TICKS_PER_SECOND : 0;
}

uint32_t wu_machine_active_states(WuWorld *world, WuEntity actor, uint8_t *states) {
    WuInstance instance;
    if (!wu_instance_find(world, actor, &instance)) return 0;
    uint32_t count = 0;
    for (uint8_t index = 0; index < instance.chart->lane_count; index++)
        if (instance.lanes[index].flags & WU_LANE_ACTIVE) states[count++] = instance.lanes[index].state;
    return count;
}
