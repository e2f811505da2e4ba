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
    state->now.pointer = (WuVec2){0.5f, 0.5f};
    state->now.aspect = 16.0f / 9.0f;
    state->now.height = WU_USUAL_WINDOW_HEIGHT;
}

bool wu_input_is_sane(WuVec2 point) {
    return fabsf(point.x) <= WU_FURTHEST_POINTER && fabsf(point.y) <= WU_FURTHEST_POINTER;
}
static bool is_captured(const WuInputState *state) { return state->captures && !state->frees; }

void wu_pointer_begin_tick(WuInputState *state, const WuInput *input) {
    WuVec2 pointer = wu_input_is_sane(input->pointer) ? input->pointer : state->now.pointer;
    state->moved = pointer.x != state->now.pointer.x || pointer.y != state->now.pointer.y;
    state->now.pointer = pointer;
    state->now.look = is_captured(state) && wu_input_is_sane(input->look) ? input->look : (WuVec2){0, 0};
    if (input->aspect >= 1 / WU_FURTHEST_POINTER && input->aspect <= WU_FURTHEST_POINTER)
        state->now.aspect = input->aspect;
    if (input->height >= 1 && input->height <= WU_TALLEST_WINDOW) state->now.height = input->height;
    if (input->device <= WU_TOUCHSCREEN) state->now.device = input->device;
}

WuVec2 wu_pointer(WuContext *cx) { return cx->world->input->now.pointer; }
bool wu_pointer_moved(WuContext *cx) { return cx->world->input->moved; }
bool wu_pointer_over_ui(WuContext *cx) { return cx->world->input->over_ui; }
void wu_input_set_over_ui(WuWorld *world, bool over_ui) { world->input->over_ui = over_ui; }
float wu_aspect(WuContext *cx) { return cx->world->input->now.aspect; }
float wu_input_window_height(const WuWorld *world) { return world->input->now.height; }
WuDevice wu_last_device(WuContext *cx) { return (WuDevice)cx->world->input->now.device; }
bool wu_pointer_captured(WuContext *cx) { return is_captured(cx->world->input); }
WuVec2 wu_look(WuContext *cx) { return cx->world->input->now.look; }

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
