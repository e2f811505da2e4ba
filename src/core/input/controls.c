/* Device events wait in a queue, so that however frames and ticks fall, each tick gets a whole change. */
#include <windup/controls.h>

#include "base/blocks.h"
#include "base/text.h"
#include "input/devices.h"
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
    uint8_t strength, pad;
    /* Until it has come up, no action sees it, or only the built-in ones: it answered wu_rebind, or was down
     * while a text field had the keyboard. */
    bool swallowed, for_menus;
} Control;

typedef struct Change {
    enum { CONTROL, POINTER, FOCUS, PLUG, EDIT, TOUCH, LIFT } what;
    Control control; /* For a plug: its pad, and a strength of 0 if it is pulled out. */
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
    WuDevices devices;
    uint8_t last_pads[WU_SEATS]; /* Plus one. */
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

static uint32_t source_of(const Hands *hands, const Control *control) {
    return wu_source_of(&hands->devices, control->name, control->pad);
}

static int player_of(const Hands *hands, const Control *control) {
    return hands->devices.players[source_of(hands, control)];
}

static uint8_t *actions_of(WuInput *input, int player) {
    return player ? input->players[player - 1].actions : input->actions;
}

static void resolve_actions(const WuWorld *world, Hands *hands, int player) {
    uint8_t strengths[WU_MAX_ACTIONS] = {0}, *actions = actions_of(&hands->input, player);
    for (const Control *control = hands->down; control < hands->down + hands->count; control++) {
        if (control->swallowed || player_of(hands, control) != player) continue;
        uint32_t count = control->for_menus ? WU_BUILT_IN_ACTIONS : world->input->action_count;
        for (uint32_t action = 0; action < count; action++)
            if (control->strength > strengths[action] &&
                wu_binding_has(wu_binding_at(world, player, action, wu_control_device(control->name)),
                               control->name))
                strengths[action] = control->strength;
    }
    for (uint32_t action = 0; action < WU_MAX_ACTIONS; action++) {
        bool stays_down = actions[action] >= WU_DOWN_STRENGTH && strengths[action] >= STAY_DOWN_STRENGTH;
        actions[action] =
            stays_down && strengths[action] < WU_DOWN_STRENGTH ? WU_DOWN_STRENGTH : strengths[action];
    }
}

/* Devices, a bit for each, have changed hands. What is down on them does nothing until it has come up. */
static void change_hands(const WuWorld *world, Hands *hands, uint32_t sources) {
    for (Control *control = hands->down; control < hands->down + hands->count; control++) {
        bool was_second = sources >> WU_SECOND_KEYS & 1 && wu_key_is_on_right(control->name);
        control->swallowed |= was_second || sources >> source_of(hands, control) & 1;
    }
    for (int player = 0; player < WU_SEATS; player++) resolve_actions(world, hands, player);
}

static void use_device(Hands *hands, int player, WuDevice device) {
    hands->input.device = (uint8_t)device;
    if (player) hands->input.players[player - 1].device = (uint8_t)device;
}

static bool is_typed_on(const WuWorld *world, const char *control) {
    return world->input->typing && wu_control_device(control) == WU_KEYBOARD;
}

static void keep_for_field(Control *control) {
    control->for_menus = true;
    control->swallowed |= !wu_key_works_menus_while_typing(control->name);
}

static void move_control(const WuWorld *world, Hands *hands, const Control *moved) {
    if (hands->devices.gone[source_of(hands, moved)]) return;
    uint32_t at = 0;
    while (at < hands->count &&
           (strcmp(hands->down[at].name, moved->name) != 0 || hands->down[at].pad != moved->pad))
        at++;
    if (at == WU_MAX_CONTROLS_DOWN) return;
    if (at == hands->count) hands->down[hands->count++] = (Control){0};

    Control *control = &hands->down[at];
    bool pressed = control->strength < WU_DOWN_STRENGTH && moved->strength >= WU_DOWN_STRENGTH;
    memcpy(control->name, moved->name, sizeof control->name);
    control->strength = moved->strength;
    control->pad = moved->pad;
    bool types = is_typed_on(world, moved->name);
    if (types) keep_for_field(control);
    int seated = pressed && !types
                     ? wu_devices_seat(&hands->devices, world, &hands->input, moved->name, moved->pad)
                     : -1;
    if (seated >= 0) change_hands(world, hands, 1u << seated);
    int player = player_of(hands, moved);
    WuDevice device = wu_control_device(moved->name);
    /* A phone's keyboard mustn't bring on the layout for keys. */
    if ((pressed || moved->strength >= STAY_DOWN_STRENGTH) &&
        !(types && hands->input.device == WU_TOUCHSCREEN)) {
        use_device(hands, player, device);
        if (device == WU_GAMEPAD) hands->last_pads[0] = hands->last_pads[player] = (uint8_t)(moved->pad + 1);
    }
    if (pressed && seated < 0 && !hands->input.control[0] && wu_control_answers(world, player, moved->name)) {
        memcpy(hands->input.control, moved->name, sizeof moved->name);
        control->swallowed = true;
    }
    if (!control->strength) *control = hands->down[--hands->count];
    resolve_actions(world, hands, player);
}

static void lose_focus(Hands *hands) {
    for (size_t i = 0; i < WU_MAX_FINGERS; i++) hands->input.fingers[i].down = false;
    hands->count = 0;
    hands->input.focus_lost = true;
    for (int player = 0; player < WU_SEATS; player++)
        memset(actions_of(&hands->input, player), 0, WU_MAX_ACTIONS);
}

/* The world pauses for a player's pad by itself. With no players, it is told if the pad was the device in use.
 */
static void plug(const WuWorld *world, Hands *hands, uint32_t pad, bool plugged_in) {
    int player = hands->devices.players[WU_FIRST_PAD + pad];
    hands->devices.gone[WU_FIRST_PAD + pad] = !plugged_in;
    if (plugged_in) return;
    for (uint32_t i = hands->count; i--;)
        if (source_of(hands, &hands->down[i]) == WU_FIRST_PAD + pad)
            hands->down[i] = hands->down[--hands->count];
    resolve_actions(world, hands, player);
    if (world->input->seat_count == 1 && hands->input.device == WU_GAMEPAD && hands->last_pads[0] == pad + 1)
        lose_focus(hands);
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
        if (change->by_hand) use_device(hands, hands->devices.players[WU_MAIN_KEYS], WU_MOUSE);
        break;
    case TOUCH:
    case LIFT: move_finger(hands, change); break;
    case FOCUS: lose_focus(hands); break;
    case PLUG: plug(world, hands, change->control.pad, change->control.strength); break;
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

void wu_controls_set_pad(WuControls *controls, uint32_t pad, const char *control, float strength) {
    if (!control || !control[0] || strlen(control) >= WU_NAME_SIZE || pad >= WU_MAX_PADS) return;
    Change change = {CONTROL, .control.strength = wu_share_byte(strength)};
    memcpy(change.control.name, control, strlen(control));
    if (wu_control_device(control) == WU_GAMEPAD) change.control.pad = (uint8_t)pad;
    enqueue(controls, change);
}

void wu_controls_set(WuControls *controls, const char *control, float strength) {
    wu_controls_set_pad(controls, 0, control, strength);
}

void wu_controls_plug(WuControls *controls, uint32_t pad, bool plugged_in) {
    if (pad < WU_MAX_PADS)
        enqueue(controls, (Change){PLUG, .control = {.strength = plugged_in, .pad = (uint8_t)pad}});
}

int wu_controls_pad_player(const WuControls *controls, uint32_t pad) {
    return pad < WU_MAX_PADS ? controls->hands.devices.players[WU_FIRST_PAD + pad] : 0;
}

int wu_controls_player_pad(const WuControls *controls, int player) {
    return player >= 0 && player < WU_SEATS ? controls->hands.last_pads[player] - 1 : -1;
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

/* For each seat, a bit for each action that has gone down or come up. */
typedef struct Toggles {
    uint64_t seats[WU_SEATS];
} Toggles;

/* Whether a change toggles any, and whether it would undo one. */
typedef struct Effect {
    bool any, again;
} Effect;

static Effect add_toggles(Toggles *so_far, WuInput *before, WuInput *after) {
    Effect fresh = {0};
    for (int player = 0; player < WU_SEATS; player++) {
        uint64_t toggled = wu_actions_down(actions_of(before, player), WU_MAX_ACTIONS) ^
                           wu_actions_down(actions_of(after, player), WU_MAX_ACTIONS);
        fresh.any |= toggled != 0;
        fresh.again |= (toggled & so_far->seats[player]) != 0;
        so_far->seats[player] |= toggled;
    }
    return fresh;
}

/* The mouse is the keyboard player's. */
static void share_out(const WuWorld *world, Hands *hands) {
    wu_devices_describe(&hands->devices, world, &hands->input);
    for (int player = 1; player < WU_SEATS; player++) {
        bool has_mouse = hands->devices.players[WU_MAIN_KEYS] == player;
        hands->input.players[player - 1].pointer = has_mouse ? hands->input.pointer : NOWHERE;
        hands->input.players[player - 1].look = has_mouse ? hands->input.look : (WuVec2){0, 0};
    }
}

/* A key that was down as the field took the keyboard stops working its action. */
static void give_keys_to_field(const WuWorld *world, Hands *hands) {
    for (uint32_t i = 0; i < hands->count; i++) {
        if (hands->down[i].for_menus || !is_typed_on(world, hands->down[i].name)) continue;
        keep_for_field(&hands->down[i]);
        resolve_actions(world, hands, player_of(hands, &hands->down[i]));
    }
}

WuInput wu_controls_next(WuControls *controls) {
    Hands *hands = &controls->hands;
    give_keys_to_field(controls->world, hands);
    uint32_t freed = wu_devices_follow_world(&hands->devices, controls->world);
    if (freed) change_hands(controls->world, hands, freed);
    Toggles toggles = {0};
    bool changed = false;
    uint32_t fingers_changed = 0; /* A bit for each that has come down or lifted. */
    bool clicked = false;
    while (controls->count && !hands->input.focus_lost && !hands->input.control[0]) {
        const Change *change = queued(controls, 0);
        bool interrupts = change->what == FOCUS || change->what == PLUG;
        if ((change->what == POINTER && clicked) || (interrupts && (changed || fingers_changed))) break;
        uint32_t finger = change->what >= TOUCH ? place_of_finger(hands, change) : WU_MAX_FINGERS;
        if (fingers_changed >> finger & 1) break;
        Hands after = *hands;
        apply(controls->world, &after, change);
        Effect fresh = add_toggles(&toggles, &hands->input, &after.input);
        bool toggled = fresh.any;
        if (fresh.again) break;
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
    if (controls->world->input->most_players) share_out(controls->world, hands);
    WuInput input = hands->input;
    for (size_t i = 0; i < WU_MAX_PLAYERS; i++) hands->input.players[i].joins = false;
    hands->input.look = (WuVec2){0, 0};
    hands->input.focus_lost = false;
    memset(hands->input.control, 0, sizeof hands->input.control);
    hands->input.edit = (WuEdit){0};
    memset(hands->input.typed, 0, sizeof hands->input.typed);
    return input;
}
