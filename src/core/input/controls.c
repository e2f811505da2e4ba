/* Device events wait in a queue, so that however frames and ticks fall, each tick gets a whole change. */
#include <windup/controls.h>

#include "base/blocks.h"
#include "base/text.h"
#include "input/state.h"
#include <stdio.h>

/* A stick that rests near the threshold must not press again and again. */
enum { STAY_DOWN_STRENGTH = 100 };
/* In bytes. No field holds as much, and more would only crowd the queue. */
enum { LONGEST_PASTE = 1024 };
#define COUNTS_A_LOOK 1000.0f
/* A world keeps its pointer where it was when given one so far off: after a touch, where the finger left it. */
#define NOWHERE ((WuVec2){-1e6f, -1e6f})

typedef struct Control {
    char name[WU_NAME_SIZE];
    uint8_t strength;
    /* Until it has come up, no action sees it, or only the built-in ones: it answered wu_rebind, or was down
     * while a text field had the keyboard. */
    bool swallowed, for_menus;
} Control;

typedef struct Change {
    enum { CONTROL, POINTER, FOCUS, EDIT, TOUCH, LIFT } what;
    Control control;
    WuVec2 pointer;
    bool by_hand; /* False if the view changed size under a pointer at rest. */
    int64_t finger;
    WuEdit edit;
    char typed[WU_TYPED_SIZE];
} Change;

typedef struct Hands {
    Control down[WU_MAX_CONTROLS_DOWN];
    uint32_t count;
    WuInput input;
    int64_t finger_names[WU_MAX_FINGERS]; /* The device's own numbers. */
} Hands;

struct WuControls {
    WuWorld *world;
    WuAllocator allocator;
    Change queue[WU_MAX_CONTROL_CHANGES];
    uint32_t first, count;
    Hands hands;
    WuVec2 size, position;
    float density;
    bool has_position;
};

WuControls *wu_controls_create(WuWorld *world, WuAllocator allocator) {
    allocator = wu_allocator_or_default(allocator);
    WuControls *controls = allocator.resize(allocator.user, NULL, 0, sizeof *controls);
    if (!controls) return NULL;
    *controls =
        (WuControls){world, allocator, .hands.input.pointer = {0.5f, 0.5f}, .size = {1, 1}, .density = 1};
    return controls;
}

void wu_controls_destroy(WuControls *controls) {
    if (!controls) return;
    WuAllocator allocator = controls->allocator;
    allocator.resize(allocator.user, controls, sizeof *controls, 0);
}

static void resolve_actions(const WuWorld *world, Hands *hands) {
    for (uint32_t action = 0; action < world->input->action_count; action++) {
        uint8_t strength = 0;
        for (uint32_t i = 0; i < hands->count; i++) {
            const Control *control = &hands->down[i];
            if (control->swallowed || control->strength <= strength) continue;
            if (control->for_menus && action >= WU_BUILT_IN_ACTIONS) continue;
            const char *list = wu_binding_at(world, action, wu_control_device(control->name));
            if (wu_binding_has(list, control->name)) strength = control->strength;
        }
        bool stays_down = hands->input.actions[action] >= WU_DOWN_STRENGTH && strength >= STAY_DOWN_STRENGTH;
        hands->input.actions[action] = stays_down && strength < WU_DOWN_STRENGTH ? WU_DOWN_STRENGTH : strength;
    }
}

static bool is_typed_on(const WuWorld *world, const char *control) {
    return world->input->typing && wu_control_device(control) == WU_KEYBOARD;
}

static void keep_for_field(Control *control) {
    control->for_menus = true;
    control->swallowed |= !wu_key_works_menus_while_typing(control->name);
}

static void move_control(const WuWorld *world, Hands *hands, const Control *moved) {
    uint32_t at = 0;
    while (at < hands->count && strcmp(hands->down[at].name, moved->name) != 0) at++;
    if (at == WU_MAX_CONTROLS_DOWN) return;
    if (at == hands->count) hands->down[hands->count++] = (Control){0};

    Control *control = &hands->down[at];
    bool pressed = control->strength < WU_DOWN_STRENGTH && moved->strength >= WU_DOWN_STRENGTH;
    memcpy(control->name, moved->name, sizeof control->name);
    control->strength = moved->strength;
    bool types = is_typed_on(world, moved->name);
    if (types) keep_for_field(control);
    /* A phone's keyboard mustn't bring on the layout for keys. */
    if ((pressed || moved->strength >= STAY_DOWN_STRENGTH) && !(types && hands->input.device == WU_TOUCHSCREEN))
        hands->input.device = (uint8_t)wu_control_device(moved->name);
    if (pressed && !hands->input.control[0] && wu_control_answers(world, moved->name)) {
        memcpy(hands->input.control, moved->name, sizeof moved->name);
        control->swallowed = true;
    }
    if (!control->strength) *control = hands->down[--hands->count];
    resolve_actions(world, hands);
}

/* Where that finger is among the input's, or if it is new the first free place. */
static uint32_t place_of_finger(const Hands *hands, const Change *change) {
    uint32_t place = WU_MAX_FINGERS;
    for (uint32_t i = WU_MAX_FINGERS; i--;) {
        if (hands->input.fingers[i].down && hands->finger_names[i] == change->finger) return i;
        if (!hands->input.fingers[i].down && change->what == TOUCH) place = i;
    }
    return place;
}

static void move_finger(Hands *hands, const Change *change) {
    uint32_t place = place_of_finger(hands, change);
    hands->input.device = WU_TOUCHSCREEN;
    hands->input.pointer = NOWHERE;
    if (place == WU_MAX_FINGERS) return;
    hands->finger_names[place] = change->finger;
    hands->input.fingers[place].down = change->what == TOUCH;
    if (change->what == TOUCH) hands->input.fingers[place].at = change->pointer;
}

static WuEdit edit_of(const WuWorld *world, const Hands *hands, const Change *change) {
    const Control *key = &change->control;
    if (change->what != CONTROL || key->strength < WU_DOWN_STRENGTH || !is_typed_on(world, key->name))
        return change->edit;
    WuEdit edit = {.type = (uint8_t)wu_edit_of_key(key->name)};
    for (uint32_t i = 0; i < hands->count; i++) wu_edit_modify(&edit, hands->down[i].name);
    return edit;
}

/* A tick brings one edit, but letters that follow each other are one. False if this has to wait. */
static bool add_edit(WuInput *input, WuEdit edit, const char *typed) {
    size_t length = strlen(input->typed), more = strlen(typed);
    bool goes_on = input->edit.type == WU_EDIT_TYPE && edit.type == WU_EDIT_TYPE && !edit.has_range && more;
    /* An input method clears what it was composing just before it types that, which must not show. */
    if (input->edit.type == WU_EDIT_COMPOSE && !input->edit.has_range && !length && more && !edit.has_range)
        input->edit.type = WU_EDIT_NOTHING;
    if (input->edit.type && !(goes_on && length + more < sizeof input->typed)) return false;
    if (!goes_on) input->edit = edit;
    memcpy(input->typed + length, typed, more + 1);
    return true;
}

static void apply(const WuWorld *world, Hands *hands, const Change *change) {
    switch (change->what) {
    case CONTROL: move_control(world, hands, &change->control); break;
    case EDIT: break;
    case POINTER:
        hands->input.pointer = change->pointer;
        if (change->by_hand) hands->input.device = WU_MOUSE;
        break;
    case TOUCH:
    case LIFT: move_finger(hands, change); break;
    case FOCUS:
        for (size_t i = 0; i < WU_MAX_FINGERS; i++) hands->input.fingers[i].down = false;
        hands->count = 0;
        hands->input.focus_lost = true;
        memset(hands->input.actions, 0, sizeof hands->input.actions);
        break;
    }
}

static Change *queued(WuControls *controls, uint32_t index) {
    return &controls->queue[(controls->first + index) % WU_MAX_CONTROL_CHANGES];
}

static void drop_first(WuControls *controls) {
    controls->first = (controls->first + 1) % WU_MAX_CONTROL_CHANGES;
    controls->count--;
}

static void enqueue(WuControls *controls, Change change) {
    if (controls->count == WU_MAX_CONTROL_CHANGES) {
        const Change *oldest = queued(controls, 0);
        if (oldest->edit.type) add_edit(&controls->hands.input, oldest->edit, oldest->typed);
        apply(controls->world, &controls->hands, oldest);
        drop_first(controls);
    }
    *queued(controls, controls->count++) = change;
}

void wu_controls_set(WuControls *controls, const char *control, float strength) {
    if (!control || !control[0] || strlen(control) >= WU_NAME_SIZE) return;
    Change change = {CONTROL, .control.strength = wu_share_byte(strength)};
    memcpy(change.control.name, control, strlen(control));
    enqueue(controls, change);
}

static void place_pointer(WuControls *controls, bool by_hand) {
    WuVec2 pointer = {controls->position.x / controls->size.x, controls->position.y / controls->size.y};
    Change *last = controls->count ? queued(controls, controls->count - 1) : NULL;
    if (last && last->what == POINTER) *last = (Change){POINTER, .pointer = pointer, last->by_hand || by_hand};
    else enqueue(controls, (Change){POINTER, .pointer = pointer, by_hand});
}

void wu_controls_pointer(WuControls *controls, float x, float y) {
    controls->position = (WuVec2){x, y};
    controls->has_position = true;
    place_pointer(controls, true);
}

void wu_controls_touch(WuControls *controls, int64_t finger, float x, float y) {
    WuVec2 at = {x / controls->size.x, y / controls->size.y};
    if (!wu_input_is_sane(at)) return;
    controls->has_position = false;
    enqueue(controls, (Change){TOUCH, .pointer = at, .finger = finger});
}

void wu_controls_lift(WuControls *controls, int64_t finger) {
    controls->has_position = false;
    enqueue(controls, (Change){LIFT, .finger = finger});
}

void wu_controls_resize(WuControls *controls, float width, float height) {
    if (!(width > 0 && height > 0)) return;
    controls->size = (WuVec2){width, height};
    controls->hands.input.aspect = width / height;
    controls->hands.input.height = floorf(height * controls->density + 0.5f);
    if (controls->has_position) place_pointer(controls, false);
}

void wu_controls_density(WuControls *controls, float pixels) {
    if (!(pixels > 0) || pixels == controls->density) return;
    controls->density = pixels;
    if (controls->hands.input.aspect > 0) wu_controls_resize(controls, controls->size.x, controls->size.y);
}

void wu_controls_look(WuControls *controls, float x, float y) {
    controls->hands.input.look.x += x / COUNTS_A_LOOK;
    controls->hands.input.look.y += y / COUNTS_A_LOOK;
}

void wu_controls_edit(WuControls *controls, WuEdit edit, const char *text) {
    if (!text) text = "";
    size_t left = wu_utf8_fitting(text, strlen(text), LONGEST_PASTE);
    do {
        Change change = {EDIT, .edit = edit};
        size_t length = wu_utf8_fitting(text, left, sizeof change.typed - 1);
        memcpy(change.typed, text, length);
        enqueue(controls, change);
        text += length;
        left = edit.type == WU_EDIT_TYPE && length ? left - length : 0;
        edit.has_range = false;
    } while (left);
}

void wu_controls_type(WuControls *controls, const char *text) {
    if (text && *text) wu_controls_edit(controls, (WuEdit){.type = WU_EDIT_TYPE}, text);
}

bool wu_controls_waiting(const WuControls *controls) { return controls->count != 0; }

void wu_controls_lose_focus(WuControls *controls) { enqueue(controls, (Change){FOCUS, .by_hand = false}); }

static uint64_t actions_down(const WuInput *input) {
    uint64_t down = 0;
    for (uint32_t i = 0; i < WU_MAX_ACTIONS; i++) {
        if (input->actions[i] >= WU_DOWN_STRENGTH) down |= wu_action_bit(i);
    }
    return down;
}

/* A key that was down as the field took the keyboard stops working its action. */
static void give_keys_to_field(const WuWorld *world, Hands *hands) {
    for (uint32_t i = 0; i < hands->count; i++) {
        if (hands->down[i].for_menus || !is_typed_on(world, hands->down[i].name)) continue;
        keep_for_field(&hands->down[i]);
        resolve_actions(world, hands);
    }
}

WuInput wu_controls_next(WuControls *controls) {
    Hands *hands = &controls->hands;
    give_keys_to_field(controls->world, hands);
    uint64_t changed = 0;
    uint32_t fingers_changed = 0; /* A bit for each that has come down or lifted. */
    bool clicked = false;
    while (controls->count && !hands->input.focus_lost && !hands->input.control[0]) {
        const Change *change = queued(controls, 0);
        if ((change->what == POINTER && clicked) || (change->what == FOCUS && (changed || fingers_changed)))
            break;
        uint32_t finger = change->what >= TOUCH ? place_of_finger(hands, change) : WU_MAX_FINGERS;
        if (fingers_changed >> finger & 1) break;
        Hands after = *hands;
        apply(controls->world, &after, change);
        uint64_t toggled = actions_down(&hands->input) ^ actions_down(&after.input);
        if (toggled & changed) break;
        /* A press may move the focus, so it never shares a tick with an edit. */
        WuEdit edit = edit_of(controls->world, hands, change);
        if (edit.type && (changed || fingers_changed || !add_edit(&after.input, edit, change->typed))) break;
        if (hands->input.edit.type && (toggled || change->what >= TOUCH)) break;
        changed |= toggled;
        clicked |= toggled && wu_control_device(change->control.name) == WU_MOUSE;
        if (finger < WU_MAX_FINGERS && hands->input.fingers[finger].down != after.input.fingers[finger].down)
            fingers_changed |= 1u << finger;
        *hands = after;
        drop_first(controls);
    }
    WuInput input = hands->input;
    hands->input.look = (WuVec2){0, 0};
    hands->input.focus_lost = false;
    memset(hands->input.control, 0, sizeof hands->input.control);
    hands->input.edit = (WuEdit){0};
    memset(hands->input.typed, 0, sizeof hands->input.typed);
    return input;
}
