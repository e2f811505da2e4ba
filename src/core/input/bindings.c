/* Lists of controls, and changing them. A changed list is a setting; an empty one means the default. */
#include "input/state.h"

#include "base/text.h"
#include "kernel/node.h"
#include <stdio.h>

#define SEPARATOR ", "
#define UNBOUND "None"

WU_DEFINE_EVENT(WuRebound, WU_FIELDS(WuRebound, action, control, player));

typedef struct Control {
    char name[WU_NAME_SIZE];
} Control;

/* Takes the next control off the front of a list. The comma key is why a bare comma doesn't separate. */
static bool next_control(const char **list, Control *control) {
    if (!**list) return false;
    const char *end = strstr(*list + 1, SEPARATOR);
    size_t length = end ? (size_t)(end - *list) : strlen(*list);
    snprintf(control->name, sizeof control->name, "%.*s", (int)length, *list);
    *list += length + (end ? strlen(SEPARATOR) : 0);
    return true;
}

static bool same_control(const char *a, const char *b) {
    while (*a && wu_ascii_lower(*a) == wu_ascii_lower(*b)) a++, b++;
    return *a == *b;
}

bool wu_binding_has(const char *list, const char *control) {
    for (Control each; next_control(&list, &each);) {
        if (same_control(each.name, control)) return true;
    }
    return false;
}

bool wu_bindings_overlap(const char *a, const char *b) {
    for (Control each; next_control(&a, &each);) {
        if (wu_binding_has(b, each.name)) return true;
    }
    return false;
}

WuDevice wu_control_device(const char *control) {
    if (strncmp(control, "Pad", 3) == 0) return WU_GAMEPAD;
    return strncmp(control, "Mouse", 5) == 0 || strncmp(control, "Wheel", 5) == 0 ? WU_MOUSE : WU_KEYBOARD;
}

typedef struct SettingName {
    char text[WU_SETTING_NAME_SIZE];
} SettingName;

static SettingName setting_name(const WuWorld *world, int player, uint32_t action, WuDevice device) {
    SettingName name;
    const char number[] = {(char)(player ? '0' + player : 0), '.', 0};
    snprintf(name.text, sizeof name.text, "%s.%s%s", device == WU_GAMEPAD ? "pad" : "keys", number,
             world->input->actions[action]->name);
    return name;
}

/* The first of a list that a player can reach: on a shared keyboard, the first on their half. */
static Control first_in_reach(const WuWorld *world, int player, WuDevice device, const char *list) {
    uint8_t keys = world->input->seats[player].keys;
    bool has_all = device == WU_GAMEPAD || keys == WU_ALL_KEYS;
    for (Control each; next_control(&list, &each);)
        if (has_all || wu_key_is_on_right(each.name) == (keys == WU_RIGHT_KEYS)) return each;
    return (Control){""};
}

/* A player has everyone's bindings until they change their own. A change that leaves them no key is passed
 * over. */
const char *wu_binding_at(const WuWorld *world, int player, uint32_t action, WuDevice device) {
    for (int whose = player; action >= WU_BUILT_IN_ACTIONS && whose >= WU_ANYONE;
         whose = whose ? WU_ANYONE : -1) {
        SettingName name = setting_name(world, whose, action, device);
        const WuSetting *changed = wu_setting_find(world, name.text);
        if (!changed || !changed->text[0]) continue;
        if (same_control(changed->text, UNBOUND)) return "";
        if (first_in_reach(world, player, device, changed->text).name[0]) return changed->text;
    }
    const WuAction *defined = world->input->actions[action];
    const char *list = device == WU_GAMEPAD ? defined->pad : defined->keys;
    return list ? list : "";
}

const char *wu_binding(WuContext *cx, const char *action, WuDevice device) {
    int index = wu_action_find(cx, action, "");
    return index < 0 ? "" : wu_binding_at(cx->world, wu_player(cx), (uint32_t)index, device);
}

bool wu_input_first_control(WuContext *cx, const char *name, const char *suffix, char control[WU_NAME_SIZE]) {
    int action = wu_action_search(cx->world->input, name, suffix);
    if (action < 0) return false;
    const WuSeat *seat = &cx->world->input->seats[wu_player(cx)];
    const char *list = wu_binding_at(cx->world, wu_player(cx), (uint32_t)action, (WuDevice)seat->device);
    memcpy(control, first_in_reach(cx->world, wu_player(cx), (WuDevice)seat->device, list).name, WU_NAME_SIZE);
    return true;
}

uint64_t wu_prompt_epoch(const WuWorld *world) {
    uint64_t epoch = (uint64_t)world->input->revision + world->label_changes;
    for (const WuSeat *seat = world->input->seats; seat < world->input->seats + WU_SEATS; seat++)
        epoch =
            epoch << 4 | (uint64_t)(seat->device == WU_MOUSE ? WU_KEYBOARD : seat->device) << 2 | seat->keys;
    return epoch;
}

void wu_reset_bindings(WuContext *cx) {
    const WuDevice devices[] = {WU_KEYBOARD, WU_GAMEPAD};
    int first = wu_player(cx), last = first ? first : WU_MAX_PLAYERS;
    for (uint32_t action = WU_BUILT_IN_ACTIONS; action < cx->world->input->action_count; action++) {
        for (int player = first; player <= last; player++) {
            for (size_t i = 0; i < WU_COUNT(devices); i++) {
                SettingName name = setting_name(cx->world, player, action, devices[i]);
                if (wu_setting_find(cx->world, name.text)) wu_set_setting_text(cx, name.text, "");
            }
        }
    }
}

static void append(char *list, const char *control) {
    size_t used = strlen(list);
    if (!control[0] || wu_binding_has(list, control)) return;
    if (used + strlen(SEPARATOR) + strlen(control) >= WU_SETTING_TEXT_SIZE) return;
    snprintf(list + used, WU_SETTING_TEXT_SIZE - used, "%s%s", used ? SEPARATOR : "", control);
}

/* Puts `replacement` where an action's list has `old`, or first if `old` is "". */
static void replace(WuContext *cx, uint32_t action, WuDevice device, const char *old, const char *replacement) {
    char list[WU_SETTING_TEXT_SIZE] = "";
    const char *rest = wu_binding_at(cx->world, wu_player(cx), action, device);
    if (!old[0]) append(list, replacement);
    for (Control each; next_control(&rest, &each);) {
        append(list, same_control(each.name, old) ? replacement : each.name);
    }
    SettingName name = setting_name(cx->world, wu_player(cx), action, device);
    wu_set_setting_text(cx, name.text, list[0] ? list : UNBOUND);
}

static void bind(WuContext *cx, uint32_t action, WuDevice device, const char *control) {
    const char *list = wu_binding_at(cx->world, wu_player(cx), action, device);
    bool had_it = wu_binding_has(list, control);
    Control old = first_in_reach(cx->world, wu_player(cx), device, list);
    for (uint32_t other = WU_BUILT_IN_ACTIONS; !had_it && other < cx->world->input->action_count; other++) {
        if (wu_binding_has(wu_binding_at(cx->world, wu_player(cx), other, device), control)) {
            replace(cx, other, device, control, old.name);
        }
    }
    replace(cx, action, device, old.name, control);
}

static void stop_waiting(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner, (void)data;
    world->input->rebind_node = 0;
}

static const WuNodeClass rebind_class = {"rebinding", .release = stop_waiting, .listed = true};

void wu_bindings_create(WuWorld *world) { world->input->rebind_class = wu_node_class(world, &rebind_class); }

static uint32_t asked_of(const WuWorld *world) {
    return wu_node_at(world, world->input->rebind_node)->data.ids[1];
}

static bool waits_for_another(const WuWorld *world, int player) {
    int asked = world->input->rebind_node ? (int)(asked_of(world) >> 8) : WU_ANYONE;
    return asked && player && asked != player && world->input->seats[asked].joined &&
           !world->input->seats[asked].unplugged;
}

bool wu_rebind(WuContext *cx, const char *action, WuDevice device) {
    WuInputState *state = cx->world->input;
    int index = wu_action_find(cx, action, "");
    if (index < 0) return false;
    if (index < WU_BUILT_IN_ACTIONS) {
        return wu_report(cx, WU_ERROR_ARGUMENT, "the built-in action \"%s\" can't be rebound", action);
    }
    if (waits_for_another(cx->world, wu_player(cx))) return false;
    uint32_t node =
        wu_node_add(cx, state->rebind_class,
                    (WuNodeData){.ids = {(uint32_t)index, (uint32_t)wu_player(cx) << 8 | (uint8_t)device}});
    if (!node) return false;
    if (state->rebind_node) wu_node_end(cx->world, state->rebind_node);
    state->rebind_node = node;
    return true;
}

const char *wu_rebinding(WuContext *cx) {
    const WuInputState *state = cx->world->input;
    if (!state->rebind_node || waits_for_another(cx->world, wu_player(cx))) return NULL;
    return state->actions[wu_node_at(cx->world, state->rebind_node)->data.ids[0]]->name;
}

static bool gives_up(const char *control) { return wu_binding_has("Escape, PadStart", control); }

bool wu_control_answers(const WuWorld *world, int player, const char *control) {
    if (!world->input->rebind_node || waits_for_another(world, player)) return false;
    bool wants_pad = (asked_of(world) & 255) == WU_GAMEPAD;
    return gives_up(control) || wants_pad == (wu_control_device(control) == WU_GAMEPAD);
}

void wu_bindings_answer(WuWorld *world, const char *control) {
    if (!world->input->rebind_node || !wu_control_answers(world, (int)(asked_of(world) >> 8), control)) return;
    WuContext root = wu_root_context(world);
    WuNodeData wanted = wu_node_at(world, world->input->rebind_node)->data;
    WuRebound event = {.player = (int)(wanted.ids[1] >> 8)};
    snprintf(event.action, sizeof event.action, "%s", wu_rebinding(&root));
    wu_node_end(world, world->input->rebind_node);
    if (!gives_up(control)) {
        snprintf(event.control, sizeof event.control, "%s", control);
        bind(wu_as_player(&root, event.player), wanted.ids[0], (WuDevice)(wanted.ids[1] & 255), control);
    }
    wu_fire_from(&root, WuRebound, &event);
}

bool wu_input_give_up_rebinding(const WuWorld *world, WuInput *input) {
    if (world->input->rebind_node) snprintf(input->control, sizeof input->control, "Escape");
    return world->input->rebind_node != 0;
}

void wu_input_press_control(const WuWorld *world, WuInput *input, const char *control) {
    for (uint32_t action = 0; action < world->input->action_count; action++)
        if (wu_binding_has(wu_binding_at(world, WU_ANYONE, action, WU_MOUSE), control))
            input->actions[action] = UINT8_MAX;
}
