/* The pointer: where it is, what it is over, and who has captured it. */
#include "input/state.h"

#include "kernel/node.h"

static void end_capture(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner, (void)data;
    world->input->captures--;
}

static void end_freedom(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner, (void)data;
    world->input->frees--;
}

static const WuNodeClass capture_class = {"pointer capture", .release = end_capture};
static const WuNodeClass free_class = {"free pointer", .release = end_freedom};

void wu_pointer_create(WuWorld *world) {
    WuInputState *state = world->input;
    state->capture_class = wu_node_class(world, &capture_class);
    state->free_class = wu_node_class(world, &free_class);
    state->seats[0].pointer = (WuVec2){0.5f, 0.5f};
    state->aspect = 16.0f / 9.0f;
    state->height = WU_USUAL_WINDOW_HEIGHT;
}

bool wu_input_is_sane(WuVec2 point) {
    return fabsf(point.x) <= WU_FURTHEST_POINTER && fabsf(point.y) <= WU_FURTHEST_POINTER;
}
static bool is_captured(const WuInputState *state) { return state->captures && !state->frees; }

void wu_seat_point(const WuInputState *state, WuSeat *seat, WuVec2 pointer, WuVec2 look, uint8_t device) {
    if (!wu_input_is_sane(pointer)) pointer = seat->pointer;
    seat->moved = pointer.x != seat->pointer.x || pointer.y != seat->pointer.y;
    seat->pointer = pointer;
    seat->look = is_captured(state) && wu_input_is_sane(look) ? look : (WuVec2){0, 0};
    if (device <= WU_TOUCHSCREEN) seat->device = device;
}

void wu_view_begin_tick(WuInputState *state, const WuInput *input) {
    if (input->aspect >= 1 / WU_FURTHEST_POINTER && input->aspect <= WU_FURTHEST_POINTER)
        state->aspect = input->aspect;
    if (input->height >= 1 && input->height <= WU_TALLEST_WINDOW) state->height = input->height;
}

/* Seat 0 has the mouse and the last device, whoever's they are. */
static const WuSeat *seat_of(WuContext *cx) { return &cx->world->input->seats[wu_player(cx)]; }

bool wu_input_has_pointer(WuContext *cx) {
    return !wu_player(cx) || (seat_of(cx)->device != WU_GAMEPAD && seat_of(cx)->keys != WU_RIGHT_KEYS);
}

WuVec2 wu_pointer(WuContext *cx) { return seat_of(cx)->pointer; }
bool wu_pointer_moved(WuContext *cx) { return seat_of(cx)->moved; }
bool wu_pointer_over_ui(WuContext *cx) { return cx->world->input->over_ui && wu_input_has_pointer(cx); }
void wu_input_set_over_ui(WuWorld *world, bool over_ui) { world->input->over_ui = over_ui; }
float wu_aspect(WuContext *cx) { return cx->world->input->aspect; }
float wu_input_window_height(const WuWorld *world) { return world->input->height; }
float wu_input_aspect(const WuWorld *world) { return world->input->aspect; }
WuDevice wu_last_device(WuContext *cx) { return (WuDevice)seat_of(cx)->device; }
bool wu_pointer_captured(WuContext *cx) { return is_captured(cx->world->input); }
WuVec2 wu_look(WuContext *cx) { return seat_of(cx)->look; }

static bool add_counted(WuContext *cx, uint8_t class_index, uint32_t *count) {
    if (!wu_node_add(cx, class_index, (WuNodeData){0})) return false;
    ++*count;
    return true;
}

bool wu_capture_pointer(WuContext *cx) {
    return add_counted(cx, cx->world->input->capture_class, &cx->world->input->captures);
}

bool wu_free_pointer(WuContext *cx) {
    return add_counted(cx, cx->world->input->free_class, &cx->world->input->frees);
}
