/* From how things stand in this tick and the last, to presses, releases and cancellations. */
#include "input/state.h"

#include "kernel/actor.h"
#include <stdio.h>

WU_DEFINE_EVENT(WuActionCancelled, WU_FIELDS(WuActionCancelled, action));
WU_DEFINE_SIGNAL(WuFocusLost);

bool wu_input_create(WuWorld *world) {
    world->input = wu_heap_allocate(world->heap, sizeof(WuInputState), WU_BLOCK_STATE);
    if (!world->input) return false;
    world->input->quiet = true;
    wu_actions_create(world);
    wu_pointer_create(world);
    wu_bindings_create(world);
    return true;
}

static void cancel(WuWorld *world, uint64_t actions) {
    WuInputState *state = world->input;
    WuContext root = wu_root_context(world);
    state->held &= ~actions;
    state->cancelled |= actions;
    for (uint64_t rest = actions & ~state->taken; rest; rest &= rest - 1) {
        uint32_t index = wu_lowest_bit(rest);
        if (index < WU_BUILT_IN_ACTIONS) continue;
        WuActionCancelled event = {0};
        snprintf(event.action, sizeof event.action, "%s", state->actions[index]->name);
        wu_fire_from(&root, WuActionCancelled, &event);
    }
}

/* Before this tick's changes, so that a release on the first tick of a pause is never seen. */
static void cancel_interrupted(WuWorld *world, bool focus_lost) {
    WuInputState *state = world->input;
    if (!state->paused) state->cancelled = 0;
    if (focus_lost) {
        WuContext root = wu_root_context(world);
        cancel(world, state->held);
        wu_signal(&root, WuFocusLost);
    } else if (state->paused != world->clock->paused) {
        cancel(world, state->held & ~state->taken);
    }
    state->paused = world->clock->paused;
}

static void follow_actions(WuInputState *state, const uint8_t *strengths, uint32_t tick) {
    uint64_t down = state->down;
    if (memcmp(state->now.actions, strengths, sizeof state->now.actions) != 0) {
        memcpy(state->now.actions, strengths, sizeof state->now.actions);
        down = 0;
        for (uint32_t i = 0; i < state->action_count; i++) {
            if (strengths[i] >= WU_DOWN_STRENGTH) down |= wu_action_bit(i);
        }
    }
    state->pressed = down & ~state->down;
    state->released = state->held & ~down;
    /* The taker keeps an action through the tick of its release. */
    state->taken &= state->down & ~state->pressed;
    state->held = (state->held & down) | state->pressed;
    state->down = down;
    for (uint64_t rest = state->pressed; rest; rest &= rest - 1) state->pressed_at[wu_lowest_bit(rest)] = tick;
}

void wu_input_set_typing(WuWorld *world, bool typing) {
    WuInputState *state = world->input;
    if (typing == state->typing) return;
    state->typing = typing;
    state->now.edit = (WuEdit){0};
    if (typing) cancel(world, state->held & ~state->taken & ~(wu_action_bit(WU_BUILT_IN_ACTIONS) - 1));
}

bool wu_input_was_given(const WuWorld *world) { return !world->input->quiet; }

WuInput wu_input_at_rest(const WuWorld *world) {
    return (WuInput){.pointer = world->input->now.pointer, .device = world->input->now.device};
}

void wu_input_begin_tick(WuWorld *world, const WuInput *input) {
    WuInputState *state = world->input;
    WuInput nothing;
    if (!input) nothing = wu_input_at_rest(world);
    const WuInput *given = input ? input : &nothing;
    cancel_interrupted(world, given->focus_lost);
    follow_actions(state, given->actions, world->clock->tick);
    wu_pointer_begin_tick(state, given);
    wu_typing_begin_tick(state, given);
    if (given->control[0] && memchr(given->control, 0, sizeof given->control)) {
        wu_bindings_answer(world, given->control);
    }
    state->quiet = !input && !wu_input_active(world) && !state->taken;
}

bool wu_input_active(const WuWorld *world) {
    const WuInputState *state = world->input;
    return (state->down | state->released | state->cancelled) || state->moved;
}
