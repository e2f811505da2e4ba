/* From how things stand in this tick and the last, to presses, releases and cancellations, for each seat. */
#include "input/state.h"

#include "kernel/actor.h"
#include <stdio.h>

/* In ticks. Nobody reacts to a menu within the first; clicks that follow each other within the second are one
 * burst; and a burst that goes on past the third is meant. A player who has held nothing for the fourth is
 * idle.
 */
enum { REACTION = 24, BURST_GAP = 21, LONGEST_BURST = 180, IDLE_AFTER = 180 };
/* A menu that opens this soon after a press was asked for. */
enum { ANSWER = 3 };
#define CHOOSING (wu_action_bit(WU_CLICK_ACTION) | wu_action_bit(WU_ACCEPT_ACTION))

WU_DEFINE_EVENT(WuActionCancelled, WU_FIELDS(WuActionCancelled, action, player));
WU_DEFINE_SIGNAL(WuFocusLost);

bool wu_input_create(WuWorld *world) {
    world->input = wu_heap_allocate(world->heap, sizeof(WuInputState), WU_BLOCK_STATE);
    if (!world->input) return false;
    world->input->quiet = true;
    wu_actions_create(world);
    wu_pointer_create(world);
    wu_bindings_create(world);
    wu_players_create(world);
    wu_ownership_create(world);
    return true;
}

static void cancel(WuWorld *world, WuSeat *seat, uint64_t actions) {
    WuContext root = wu_root_context(world);
    seat->held &= ~actions;
    seat->cancelled |= actions;
    for (uint64_t rest = actions & ~seat->taken & ~WU_BUILT_IN_BITS; rest; rest &= rest - 1) {
        WuActionCancelled event = {.player = (int)(seat - world->input->seats)};
        snprintf(event.action, sizeof event.action, "%s", world->input->actions[wu_lowest_bit(rest)]->name);
        wu_fire_from(&root, WuActionCancelled, &event);
    }
}

/* Before this tick's changes, so that a release on the first tick of a pause is never seen. */
static void cancel_interrupted(WuWorld *world, WuSeat *seat, bool lost) {
    bool was_paused = world->input->paused;
    if (!was_paused) seat->cancelled = 0;
    if (lost) {
        seat->suspended = seat->playing_until = 0;
        cancel(world, seat, seat->held);
    } else if (world->clock->paused && !was_paused) {
        seat->suspended = seat->held & ~seat->taken;
        cancel(world, seat, seat->suspended);
    }
}

/* A press that comes too soon after a menu has sprung up is taken by nobody, so that all pass it by. Moving the
 * focus and backing out do no harm. */
static void guard_menu(WuSeat *seat, uint32_t tick) {
    if (tick >= seat->wary_until || !seat->pressed) return;
    if (seat->pressed & WU_BUILT_IN_BITS && !(seat->pressed & CHOOSING)) return;
    seat->taken |= seat->pressed;
    for (uint64_t rest = seat->pressed; rest; rest &= rest - 1)
        seat->takers[wu_lowest_bit(rest)] = (WuEntity){0};
    if (seat->pressed & CHOOSING && tick + BURST_GAP > seat->wary_until &&
        tick - seat->wary_since < LONGEST_BURST)
        seat->wary_until = tick + BURST_GAP;
}

/* Escape asks for a menu. So may a press that neither steers nor clicks, nor is one of a burst. */
static void note_asking(WuSeat *seat, uint32_t tick) {
    const uint64_t steering = WU_BUILT_IN_BITS & ~(wu_action_bit(WU_CANCEL_ACTION + 1) - 1);
    if (!seat->pressed || seat->pressed & steering) return;
    bool goes_on = tick - seat->last_press <= 2 * BURST_GAP && seat->last_pressed & (seat->pressed | CHOOSING);
    bool is_lone = !goes_on && !(seat->pressed & WU_BUILT_IN_BITS);
    if (is_lone || seat->pressed & wu_action_bit(WU_CANCEL_ACTION)) seat->asked_until = tick + ANSWER;
    seat->last_press = tick;
    seat->last_pressed = seat->pressed;
}

static void follow_actions(WuWorld *world, WuSeat *seat, const uint8_t *strengths) {
    uint64_t down = seat->down;
    uint32_t tick = world->clock->tick;
    if (memcmp(seat->strengths, strengths, sizeof seat->strengths) != 0) {
        memcpy(seat->strengths, strengths, sizeof seat->strengths);
        down = wu_actions_down(strengths, world->input->action_count);
    }
    /* The press that opens or closes a menu is no sign of play. */
    uint64_t in_use = ((seat->held & ~seat->pressed) | seat->released) & ~seat->taken & ~WU_BUILT_IN_BITS;
    if (world->clock->paused) seat->playing_until = 0;
    else if (in_use && tick >= seat->asked_until) seat->playing_until = tick + IDLE_AFTER;
    seat->pressed = down & ~seat->down;
    seat->released = seat->held & ~down;
    /* The taker keeps an action through the tick of its release. */
    seat->taken &= seat->down & ~seat->pressed;
    seat->held = (seat->held & down) | seat->pressed;
    seat->suspended &= down;
    seat->down = down;
    for (uint64_t rest = seat->pressed; rest; rest &= rest - 1) seat->pressed_at[wu_lowest_bit(rest)] = tick;
    note_asking(seat, tick);
    guard_menu(seat, tick);
    if (world->clock->paused) return;
    /* What has been down all through a pause is held again. */
    seat->held |= seat->suspended;
    seat->cancelled &= ~seat->suspended;
    seat->suspended = 0;
}

void wu_input_guard_menu(WuContext *cx) {
    uint32_t tick = cx->world->clock->tick;
    WU_EACH_SEAT(seat, cx) {
        if (tick >= seat->playing_until || tick < seat->asked_until) continue;
        seat->wary_since = tick;
        seat->wary_until = tick + REACTION;
    }
}

bool wu_input_is_wary(const WuWorld *world) { return world->clock->tick < world->input->seats[0].wary_until; }

void wu_input_set_typing(WuWorld *world, bool typing) {
    WuInputState *state = world->input;
    if (typing == state->typing) return;
    state->typing = typing;
    state->edit = (WuEdit){0};
    for (WuSeat *seat = state->seats; typing && seat < state->seats + state->seat_count; seat++) {
        if (seat > state->seats && seat->device == WU_GAMEPAD) continue;
        seat->suspended = 0;
        cancel(world, seat, seat->held & ~seat->taken & ~WU_BUILT_IN_BITS);
    }
}

bool wu_input_was_given(const WuWorld *world) { return !world->input->quiet; }

WuInput wu_input_at_rest(const WuWorld *world) {
    const WuInputState *state = world->input;
    WuInput input = {.pointer = state->seats[0].pointer, .device = state->seats[0].device};
    for (const WuSeat *seat = state->seats + 1; seat < state->seats + state->seat_count; seat++)
        input.players[seat - state->seats - 1] = (WuPlayerInput){
            .pointer = seat->pointer, .device = seat->device, .keys = seat->keys, .unplugged = seat->unplugged};
    return input;
}

void wu_input_begin_tick(WuWorld *world, const WuInput *input) {
    WuInputState *state = world->input;
    WuContext root = wu_root_context(world);
    WuInput nothing;
    if (!input) nothing = wu_input_at_rest(world);
    const WuInput *given = input ? input : &nothing;
    bool unplugged = wu_players_begin_tick(world, given);
    cancel_interrupted(world, state->seats, given->focus_lost);
    follow_actions(world, state->seats, given->actions);
    wu_seat_point(state, state->seats, given->pointer, given->look, given->device);
    for (int player = 1; player < state->seat_count; player++) {
        const WuPlayerInput *own = &given->players[player - 1];
        WuSeat *seat = &state->seats[player];
        if (!seat->joined) continue;
        cancel_interrupted(world, seat, given->focus_lost || seat->unplugged);
        follow_actions(world, seat, own->actions);
        wu_seat_point(state, seat, own->pointer, own->look, own->device);
    }
    state->paused = world->clock->paused;
    if (given->focus_lost || unplugged) wu_signal(&root, WuFocusLost);
    wu_view_begin_tick(state, given);
    wu_typing_begin_tick(state, given);
    if (given->control[0] && memchr(given->control, 0, sizeof given->control)) {
        wu_bindings_answer(world, given->control);
    }
    state->quiet = !input && !wu_input_active(world);
    for (int i = 0; i < state->seat_count; i++) state->quiet &= !state->seats[i].taken;
}

bool wu_input_active(const WuWorld *world) {
    const WuInputState *state = world->input;
    for (const WuSeat *seat = state->seats; seat < state->seats + state->seat_count; seat++)
        if ((seat->down | seat->released | seat->cancelled) || seat->moved) return true;
    return false;
}
