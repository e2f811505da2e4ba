/* Actions by name: defining them, and what each hook may see of them. */
#include "input/state.h"

#include "kernel/actor.h"

enum { REPEAT_DELAY = 24, REPEAT_INTERVAL = 5 };

static const WuAction built_in[WU_BUILT_IN_ACTIONS] = {
    {WU_CLICK, "MouseLeft", ""},
    {WU_UI_ACCEPT, "Return, Keypad Enter, Space", "PadA"},
    {WU_UI_CANCEL, "Escape", "PadB"},
    {WU_UI_UP, "Up, W", "PadUp, PadLeftStickUp"},
    {WU_UI_DOWN, "Down, S", "PadDown, PadLeftStickDown"},
    {WU_UI_LEFT, "Left, A", "PadLeft, PadLeftStickLeft"},
    {WU_UI_RIGHT, "Right, D", "PadRight, PadLeftStickRight"},
    {WU_UI_NEXT, "Tab", ""},
    {WU_UI_SCROLL_UP, "WheelUp", ""},
    {WU_UI_SCROLL_DOWN, "WheelDown", ""},
};

void wu_actions_create(WuWorld *world) {
    WuInputState *state = world->input;
    for (size_t i = 0; i < WU_COUNT(built_in); i++) state->actions[state->action_count++] = &built_in[i];
}

static int search(const WuInputState *state, const char *name, const char *suffix) {
    size_t length = strlen(name);
    for (uint32_t i = 0; i < state->action_count; i++) {
        const char *known = state->actions[i]->name;
        if (known[0] == name[0] && strncmp(known, name, length) == 0 && strcmp(known + length, suffix) == 0) {
            return (int)i;
        }
    }
    return -1;
}

int wu_action_find(WuContext *cx, const char *name, const char *suffix) {
    int index = name ? search(cx->world->input, name, suffix) : -1;
    if (index < 0) wu_report(cx, WU_ERROR_NAME, "no action is named \"%s%s\"", name ? name : "", suffix);
    return index;
}

static bool define(WuContext *cx, const WuAction *action) {
    WuInputState *state = cx->world->input;
    if (!action->name || !action->name[0] || strlen(action->name) >= WU_NAME_SIZE) {
        return wu_report(cx, WU_ERROR_ARGUMENT, "an action needs a name of 1 to %d bytes", WU_NAME_SIZE - 1);
    }
    if (search(state, action->name, "") >= 0) {
        return wu_report(cx, WU_ERROR_DEFINITION, "the action \"%s\" is defined twice", action->name);
    }
    if (state->action_count == WU_MAX_ACTIONS) {
        return wu_report(cx, WU_ERROR_LIMIT, "a world holds %d actions at most", WU_MAX_ACTIONS);
    }
    state->actions[state->action_count++] = action;
    return true;
}

bool wu_define_actions(WuContext *cx, const WuAction *actions, uint32_t count) {
    if (!actions && count) return wu_report(cx, WU_ERROR_ARGUMENT, "wu_define_actions was given NULL");
    uint32_t before = cx->world->input->action_count;
    for (uint32_t i = 0; i < count; i++) {
        if (define(cx, &actions[i])) continue;
        cx->world->input->action_count = before;
        return false;
    }
    return true;
}

const WuAction *wu_action_at(const WuWorld *world, uint32_t index) {
    return index < world->input->action_count ? world->input->actions[index] : NULL;
}

/* The action's index, unless it is unknown or someone else has taken it. */
static int find_visible(WuContext *cx, const char *name, const char *suffix) {
    const WuInputState *state = cx->world->input;
    int index = wu_action_find(cx, name, suffix);
    bool taken = index >= 0 && state->taken & wu_action_bit((uint32_t)index);
    return taken && !wu_same(state->takers[index], cx->self) ? -1 : index;
}

static bool is_among(WuContext *cx, const char *name, uint64_t actions) {
    int index = find_visible(cx, name, "");
    return index >= 0 && actions & wu_action_bit((uint32_t)index);
}

bool wu_pressed(WuContext *cx, const char *action) { return is_among(cx, action, cx->world->input->pressed); }
bool wu_held(WuContext *cx, const char *action) { return is_among(cx, action, cx->world->input->held); }
bool wu_released(WuContext *cx, const char *action) { return is_among(cx, action, cx->world->input->released); }
bool wu_cancelled(WuContext *cx, const char *action) {
    return is_among(cx, action, cx->world->input->cancelled);
}

bool wu_repeated(WuContext *cx, const char *action) {
    if (!wu_held(cx, action)) return false;
    uint32_t ticks = cx->world->clock->tick - cx->world->input->pressed_at[wu_action_find(cx, action, "")];
    return ticks == 0 || (ticks >= REPEAT_DELAY && (ticks - REPEAT_DELAY) % REPEAT_INTERVAL == 0);
}

bool wu_take_press(WuContext *cx, const char *action) {
    WuInputState *state = cx->world->input;
    if (!wu_pressed(cx, action) || wu_is_null(cx->self)) return false;
    uint32_t index = (uint32_t)wu_action_find(cx, action, "");
    WuDevice device = (WuDevice)state->now.device;
    const char *controls = wu_binding_at(cx->world, index, device);
    for (uint64_t rest = state->pressed & ~state->taken; rest; rest &= rest - 1) {
        uint32_t other = wu_lowest_bit(rest);
        if (other != index && !wu_bindings_overlap(controls, wu_binding_at(cx->world, other, device))) continue;
        state->taken |= wu_action_bit(other);
        state->takers[other] = cx->self;
    }
    return true;
}

static float strength_of(WuContext *cx, const char *name, const char *suffix) {
    int index = find_visible(cx, name, suffix);
    return index < 0 ? 0 : (float)cx->world->input->now.actions[index] / UINT8_MAX;
}

float wu_strength(WuContext *cx, const char *action) { return strength_of(cx, action, ""); }

float wu_axis(WuContext *cx, const char *negative, const char *positive) {
    float against = wu_strength(cx, negative);
    return wu_strength(cx, positive) - against;
}

static const struct {
    const char *suffix;
    WuVec2 way;
} directions[] = {{"_left", {-1, 0}}, {"_right", {1, 0}}, {"_down", {0, -1}}, {"_up", {0, 1}}};

WuVec2 wu_stick(WuContext *cx, const char *name) {
    WuVec2 stick = {0, 0};
    for (size_t i = 0; i < WU_COUNT(directions); i++) {
        float strength = strength_of(cx, name, directions[i].suffix);
        stick.x += directions[i].way.x * strength;
        stick.y += directions[i].way.y * strength;
    }
    float length = sqrtf(stick.x * stick.x + stick.y * stick.y);
    return length > 1 ? (WuVec2){stick.x / length, stick.y / length} : stick;
}

static bool set_strength(WuWorld *world, WuInput *input, const char *name, const char *suffix, float strength) {
    WuContext root = wu_root_context(world);
    int index = wu_action_find(&root, name, suffix);
    if (index < 0 || !input) return false;
    input->actions[index] = wu_share_byte(strength);
    return true;
}

bool wu_input_set(WuWorld *world, WuInput *input, const char *action, float strength) {
    return set_strength(world, input, action, "", strength);
}

bool wu_input_set_stick(WuWorld *world, WuInput *input, const char *name, WuVec2 stick) {
    float length = wu_max(1, sqrtf(stick.x * stick.x + stick.y * stick.y));
    for (size_t i = 0; i < WU_COUNT(directions); i++) {
        float along = (stick.x * directions[i].way.x + stick.y * directions[i].way.y) / length;
        if (!set_strength(world, input, name, directions[i].suffix, along)) return false;
    }
    return true;
}

void wu_input_press(WuContext *cx, WuInput *input, const char *action) {
    int index = wu_action_find(cx, action, "");
    if (index >= 0) input->actions[index] = UINT8_MAX;
}

void wu_input_push_stick(WuContext *cx, WuInput *input, const char *name, WuVec2 stick) {
    WuInput pushed = {0};
    wu_input_set_stick(cx->world, &pushed, name, stick);
    for (size_t i = 0; i < WU_MAX_ACTIONS; i++)
        if (pushed.actions[i] > input->actions[i]) input->actions[i] = pushed.actions[i];
}
