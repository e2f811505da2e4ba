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

int wu_action_search(const WuInputState *state, const char *name, const char *suffix) {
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
    int index = name ? wu_action_search(cx->world->input, name, suffix) : -1;
    if (index < 0) wu_report(cx, WU_ERROR_NAME, "no action is named \"%s%s\"", name ? name : "", suffix);
    return index;
}

static bool define(WuContext *cx, const WuAction *action) {
    WuInputState *state = cx->world->input;
    if (!action->name || !action->name[0] || strlen(action->name) >= WU_NAME_SIZE) {
        return wu_report(cx, WU_ERROR_ARGUMENT, "an action needs a name of 1 to %d bytes", WU_NAME_SIZE - 1);
    }
    if (wu_action_search(state, action->name, "") >= 0) {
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

/* What a context can see of one action: on each of its seats, unless someone else has taken it there. */
typedef struct Seen {
    bool pressed, held, released, cancelled, repeated;
    uint8_t strength;
} Seen;

static bool can_see(const WuContext *cx, const WuSeat *seat, uint32_t action) {
    return !(seat->taken & wu_action_bit(action)) ||
           (wu_same(seat->takers[action], cx->self) && !wu_is_null(cx->self));
}

static Seen look_at(WuContext *cx, const char *name, const char *suffix) {
    int action = wu_action_find(cx, name, suffix);
    Seen seen = {0};
    if (action < 0) return seen;
    WU_EACH_SEAT(seat, cx) {
        if (!can_see(cx, seat, (uint32_t)action)) continue;
        uint32_t ticks = cx->world->clock->tick - seat->pressed_at[action];
        bool repeats = ticks == 0 || (ticks >= REPEAT_DELAY && (ticks - REPEAT_DELAY) % REPEAT_INTERVAL == 0);
        seen.pressed |= seat->pressed >> action & 1;
        seen.held |= seat->held >> action & 1;
        seen.released |= seat->released >> action & 1;
        seen.cancelled |= seat->cancelled >> action & 1;
        seen.repeated |= seat->held >> action & repeats;
        if (seat->strengths[action] > seen.strength) seen.strength = seat->strengths[action];
    }
    seen.released &= !seen.held;
    return seen;
}

bool wu_pressed(WuContext *cx, const char *action) { return look_at(cx, action, "").pressed; }
bool wu_held(WuContext *cx, const char *action) { return look_at(cx, action, "").held; }
bool wu_released(WuContext *cx, const char *action) { return look_at(cx, action, "").released; }
bool wu_cancelled(WuContext *cx, const char *action) { return look_at(cx, action, "").cancelled; }
bool wu_repeated(WuContext *cx, const char *action) { return look_at(cx, action, "").repeated; }

static void take_on(WuContext *cx, WuSeat *seat, uint32_t action) {
    int player = (int)(seat - cx->world->input->seats);
    WuDevice device = (WuDevice)seat->device;
    const char *controls = wu_binding_at(cx->world, player, action, device);
    for (uint64_t rest = seat->pressed & ~seat->taken; rest; rest &= rest - 1) {
        uint32_t other = wu_lowest_bit(rest);
        if (other != action && !wu_bindings_overlap(controls, wu_binding_at(cx->world, player, other, device)))
            continue;
        seat->taken |= wu_action_bit(other);
        seat->takers[other] = cx->self;
    }
}

bool wu_take_press(WuContext *cx, const char *action) {
    int found = wu_action_find(cx, action, "");
    if (found < 0 || !wu_pressed(cx, action) || wu_is_null(cx->self)) return false;
    uint32_t index = (uint32_t)found;
    WU_EACH_SEAT(seat, cx) {
        if (seat->pressed >> index & 1 && can_see(cx, seat, index)) take_on(cx, seat, index);
    }
    return true;
}

static float strength_of(WuContext *cx, const char *name, const char *suffix) {
    return (float)look_at(cx, name, suffix).strength / UINT8_MAX;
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
