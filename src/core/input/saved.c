/* Input and settings in the hash and in saves. Actions go by name, since a build may number them otherwise. */
#include "input/state.h"

#include "kernel/saved.h"

/* The names of the settings that are not as the saved world had them. */
typedef struct Changes {
    uint32_t count;
    WuSettingChanged items[2 * WU_MAX_SETTINGS]; /* The present ones, and those that only the save has. */
} Changes;

/* The pointers in `state` are good only for actions that the program itself defines. */
typedef struct WuCarriedInput {
    WuInputState state;
    bool is_lasting[WU_MAX_ACTIONS];
    char names[WU_MAX_ACTIONS][WU_NAME_SIZE];
    Changes *changes;
    WuSetting settings[];
} WuCarriedInput;

const WuCarriedInput *wu_input_carry(const WuWorld *world, WuSave *scratch) {
    const WuInputState *state = world->input;
    WuCarriedInput *carried =
        wu_save_allocate(scratch, 1, sizeof *carried + state->settings.count * sizeof(WuSetting));
    Changes *changes = wu_save_allocate(scratch, 1, sizeof *changes);
    if (!carried || !changes) return NULL;
    carried->state = *state;
    carried->changes = changes;
    for (uint32_t i = 0; i < state->action_count; i++) {
        carried->is_lasting[i] =
            i < WU_BUILT_IN_ACTIONS || !wu_heap_contains(world->heap, (uintptr_t)state->actions[i]);
        memcpy(carried->names[i], state->actions[i]->name, strlen(state->actions[i]->name) + 1);
    }
    if (state->settings.count)
        memcpy(carried->settings, state->settings.items, state->settings.count * sizeof(WuSetting));
    return carried;
}

/* The count of actions if there is none. */
static uint32_t index_of(const WuInputState *state, const char *name) {
    uint32_t index = 0;
    while (index < state->action_count && strcmp(state->actions[index]->name, name) != 0) index++;
    return index;
}

/* One that only a hook of the saved game had defined is made from what the save says of it. WU_MAX_ACTIONS if
 * there is no room. */
static uint32_t code_definition(WuCoder *coder, uint32_t index) {
    WuInputState *state = coder->world->input;
    if (wu_hashing(coder)) return index;
    WuAction action = wu_loading(coder) ? (WuAction){0} : *state->actions[index];
    action.name = wu_code_string(coder, "name", action.name);
    action.keys = wu_code_string(coder, "keys", action.keys);
    action.pad = wu_code_string(coder, "pad", action.pad);
    if (!wu_loading(coder)) return index;
    if (!wu_code_require(coder, action.name && *action.name && strlen(action.name) < WU_NAME_SIZE,
                         "this is no action's name"))
        return WU_MAX_ACTIONS;
    index = index_of(state, action.name);
    WuAction *copy = index == state->action_count && index < WU_MAX_ACTIONS
                         ? wu_cell_take(coder->world->heap, sizeof *copy)
                         : NULL;
    if (copy) {
        *copy = (WuAction){wu_code_lasting(coder, action.name), wu_code_lasting(coder, action.keys),
                           wu_code_lasting(coder, action.pad)};
        state->actions[state->action_count++] = copy;
    }
    return index < state->action_count ? index : WU_MAX_ACTIONS;
}

/* `index` is WU_MAX_ACTIONS for an action that has no room. */
static void code_action(WuCoder *coder, WuSeat *seat, uint32_t index) {
    WuSeat unused;
    if (index == WU_MAX_ACTIONS) seat = memset(&unused, 0, sizeof unused), index = 0;
    uint64_t *const sets[] = {&seat->down,      &seat->held,  &seat->pressed,   &seat->released,
                              &seat->cancelled, &seat->taken, &seat->suspended, &seat->last_pressed};
    uint8_t bits = 0;
    for (size_t i = 0; i < WU_COUNT(sets); i++) bits |= (uint8_t)((*sets[i] >> index & 1) << i);
    wu_code(coder, "down, held, pressed, released, cancelled, taken", bits);
    for (size_t i = 0; i < WU_COUNT(sets); i++) *sets[i] |= (uint64_t)(bits >> i & 1) << index;
    wu_code(coder, "strength", seat->strengths[index]);
    /* These mean nothing afterwards, and are left as they were. */
    if ((seat->held | seat->suspended) >> index & 1) wu_code(coder, "pressed at", seat->pressed_at[index]);
    if (seat->taken >> index & 1) wu_code_handle(coder, "taker", seat->takers[index]);
}

/* `numbers` gives each of the save's actions its present index. */
static void code_seat(WuCoder *coder, WuSeat *seat, const uint32_t *numbers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) code_action(coder, seat, numbers[i]);
    wu_code(coder, "moved", seat->moved);
    wu_code_floats(coder, "pointer", seat->pointer, WU_FURTHEST_POINTER);
    wu_code_floats(coder, "look", seat->look, WU_FURTHEST_POINTER);
    wu_code_within(coder, "device", seat->device, WU_KEYBOARD, WU_TOUCHSCREEN);
    wu_code(coder, "playing until", seat->playing_until);
    wu_code(coder, "last press", seat->last_press);
    wu_code(coder, "asked until", seat->asked_until);
    wu_code(coder, "wary since", seat->wary_since);
    wu_code(coder, "wary until", seat->wary_until);
    wu_code_float(coder, "rumble", seat->rumble.strength, 0, 1);
    wu_code(coder, "rumble began", seat->rumble.began);
    wu_code(coder, "rumble ticks", seat->rumble.ticks);
}

static void code_players(WuCoder *coder, const uint32_t *numbers, uint32_t count) {
    WuInputState *state = coder->world->input;
    bool welcome = coder->world->nodes->live[state->welcome_class] != 0;
    wu_code_enter(coder, "players");
    wu_code_within(coder, "most", state->most_players, welcome, welcome ? WU_MAX_PLAYERS : 0);
    for (WuSeat *seat = state->seats + 1; seat <= state->seats + state->most_players; seat++) {
        if (!wu_code(coder, "joined", seat->joined)) continue;
        wu_code(coder, "unplugged", seat->unplugged);
        wu_code_within(coder, "keys", seat->keys, WU_ALL_KEYS, WU_RIGHT_KEYS);
        code_seat(coder, seat, numbers, count);
    }
    wu_code_leave(coder);
    wu_seats_count(state);
}

static void code_rebinding(WuCoder *coder) {
    WuInputState *state = coder->world->input;
    bool waiting = state->rebind_node != 0;
    if (!wu_code(coder, "rebinding", waiting) ||
        !wu_code_node(coder, "rebinding node", &state->rebind_node, state->rebind_class))
        return;
    uint32_t *ids = wu_node_at(coder->world, state->rebind_node)->data.ids;
    const char *action = wu_code_string(coder, "rebound action", state->actions[ids[0]]->name);
    wu_code_within(coder, "rebound device", ids[1], 0, WU_MAX_PLAYERS << 8 | 255);
    ids[0] = action ? index_of(state, action) : state->action_count;
    if (ids[0] < state->action_count) return;
    ids[0] = 0;
    wu_node_lose(coder, state->rebind_node);
}

void wu_input_state(WuCoder *coder) {
    const WuWorld *world = coder->world;
    WuInputState *state = world->input;
    const WuCarriedInput *carried = wu_loading(coder) ? coder->carried->input : NULL;
    for (uint32_t i = WU_BUILT_IN_ACTIONS; carried && i < carried->state.action_count; i++)
        if (carried->is_lasting[i]) state->actions[state->action_count++] = carried->state.actions[i];
    uint32_t count = state->action_count;
    if (!wu_hashing(coder)) wu_code_within(coder, "action count", count, 0, WU_MAX_ACTIONS);
    uint32_t numbers[WU_MAX_ACTIONS];
    for (uint32_t i = 0; i < count; i++) numbers[i] = code_definition(coder, i);
    code_seat(coder, state->seats, numbers, count);
    code_players(coder, numbers, count);
    wu_code(coder, "paused", state->paused);
    wu_code(coder, "typing", state->typing);
    if (wu_codes_view(coder)) {
        wu_code(coder, "over a form", state->over_ui);
        wu_code_float(coder, "aspect", state->aspect, 1 / WU_FURTHEST_POINTER, WU_FURTHEST_POINTER);
    }
    if (!wu_hashing(coder)) wu_code_float(coder, "window height", state->height, 1, WU_TALLEST_WINDOW);
    if (!wu_hashing(coder)) wu_code(coder, "quiet", state->quiet);
    code_rebinding(coder);
    state->captures = world->nodes->live[state->capture_class];
    state->frees = world->nodes->live[state->free_class];
}

static void keep_action(WuWorld *world, WuSeat *seat, uint32_t index, const WuSeat *before, uint32_t old) {
    if ((before->down >> old & 1) == (seat->down >> index & 1)) return;
    uint64_t bit = wu_action_bit(index);
    seat->down ^= bit;
    seat->held = (seat->held & ~bit) | (before->held >> old & 1) << index;
    seat->taken = (seat->taken & ~bit) | (before->taken >> old & 1) << index;
    seat->pressed &= ~bit;
    seat->suspended &= ~bit;
    seat->takers[index] = (WuEntity){0};
    seat->pressed_at[index] = world->clock->tick;
    seat->strengths[index] = before->strengths[old];
    world->input->quiet = false;
}

void wu_input_keep_devices(WuWorld *world, const WuCarriedInput *carried) {
    WuInputState *state = world->input;
    for (uint32_t old = 0; old < carried->state.action_count; old++) {
        uint32_t index = index_of(state, carried->names[old]);
        for (int i = 0; index < state->action_count && i < state->seat_count; i++)
            if (!i || state->seats[i].joined)
                keep_action(world, &state->seats[i], index, &carried->state.seats[i], old);
    }
}

/* What the player has chosen for their own eyes, ears and hands. A game goes the same way whatever these are.
 */
static bool is_preference(const char *name) {
    static const char *const words[] = {WU_SETTING_LANGUAGE, WU_SETTING_FULLSCREEN, WU_SETTING_QUALITY,
                                        WU_SETTING_MUTE,     WU_SETTING_RUMBLE,     "volume"};
    for (size_t i = 0; i < WU_COUNT(words); i++)
        if (strcspn(name, ".") == strlen(words[i]) && strncmp(name, words[i], strlen(words[i])) == 0)
            return true;
    return strncmp(name, "keys.", 5) == 0 || strncmp(name, "pad.", 4) == 0;
}

static void put_setting(WuCoder *coder, const WuSetting *setting, bool replaces) {
    WuInputState *state = coder->world->input;
    WuSetting *place = wu_setting_find(coder->world, setting->name);
    if (place ? !replaces : state->settings.count == WU_MAX_SETTINGS) return;
    if (!place) place = wu_array_push(coder->world->heap, &state->settings);
    if (place) *place = *setting;
    else wu_code_starve(coder);
}

static void note_change(Changes *changes, const char *name) {
    memcpy(changes->items[changes->count++].name, name, strlen(name) + 1);
}

/* Each present setting counts as changed until the save shows that it had the same. */
static void compare_setting(WuCoder *coder, const WuSetting *saved) {
    Changes *changes = coder->carried->input->changes;
    const WuSetting *now = wu_setting_find(coder->world, saved->name);
    if (!now && is_preference(saved->name)) note_change(changes, saved->name);
    if (!now || now->is_text != saved->is_text ||
        (now->is_text ? strcmp(now->text, saved->text) != 0 : now->number != saved->number))
        return;
    for (uint32_t i = 0; i < changes->count; i++)
        if (strcmp(changes->items[i].name, saved->name) == 0)
            changes->items[i] = changes->items[--changes->count];
}

static void code_setting(WuCoder *coder, WuSetting setting) {
    WuHasher outer = wu_code_item(coder);
    wu_code_text(coder, "name", setting.name);
    if (wu_code(coder, "is text", setting.is_text)) wu_code_text(coder, "text", setting.text);
    else wu_code_double(coder, "number", setting.number, -DBL_MAX, DBL_MAX);
    wu_code_item_end(coder, outer, true);
    if (!wu_loading(coder) || !wu_code_require(coder, *setting.name, "a setting has no name")) return;
    compare_setting(coder, &setting);
    if (!is_preference(setting.name)) put_setting(coder, &setting, false);
}

/* A preference is saved only so that a load can tell whether it has changed. */
static bool is_coded(const WuCoder *coder, const WuSetting *setting) {
    return !wu_hashing(coder) || !is_preference(setting->name);
}

/* Settings outlast the world, so the present ones stand, and a save adds only those that are missing. */
void wu_settings_state(WuCoder *coder) {
    WuInputState *state = coder->world->input;
    const WuCarriedInput *carried = wu_loading(coder) ? coder->carried->input : NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < state->settings.count; i++) count += is_coded(coder, &state->settings.items[i]);
    if (carried) carried->changes->count = 0;
    for (uint32_t i = 0; carried && i < carried->state.settings.count; i++)
        note_change(carried->changes, carried->settings[i].name);
    for (uint32_t i = 0; carried && i < carried->state.settings.count; i++)
        if (!coder->transfer->save->whole || is_preference(carried->settings[i].name))
            put_setting(coder, &carried->settings[i], true);
    wu_code_within(coder, "count", count, 0, WU_MAX_SETTINGS);
    for (; carried && count; count--) code_setting(coder, (WuSetting){0});
    for (uint32_t i = 0; !carried && i < state->settings.count; i++)
        if (is_coded(coder, &state->settings.items[i])) code_setting(coder, state->settings.items[i]);
    if (carried) state->revision = carried->state.revision + 1;
}

void wu_settings_tell_changes(WuWorld *world, const WuCarriedInput *carried) {
    WuContext root = wu_root_context(world);
    for (uint32_t i = 0; i < carried->changes->count; i++)
        wu_fire_from(&root, WuSettingChanged, &carried->changes->items[i]);
}

bool wu_settings_keep(WuWorld *world, const WuCarriedInput *carried) {
    WuInputState *state = world->input;
    uint32_t count = carried->state.settings.count;
    if (!wu_array_reserve(world->heap, &state->settings, count)) return false;
    if (count) memcpy(state->settings.items, carried->settings, count * sizeof(WuSetting));
    state->settings.count = count;
    state->revision = carried->state.revision;
    return true;
}
