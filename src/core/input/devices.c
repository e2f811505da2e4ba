#include "input/devices.h"

bool wu_key_is_on_right(const char *control) {
    return wu_binding_has(
               "Up, Down, Left, Right, Return, Backspace, Insert, Delete, Home, End, PageUp, PageDown, "
               "U, I, O, P, J, K, L, M, 7, 8, 9, 0, -, =, [, ], \\, ;, ', ., /, ,",
               control) ||
           strncmp(control, "Right ", 6) == 0 || strncmp(control, "Keypad ", 7) == 0;
}

uint32_t wu_source_of(const WuDevices *devices, const char *control, uint32_t pad) {
    if (wu_control_device(control) == WU_GAMEPAD) return WU_FIRST_PAD + pad;
    return devices->players[WU_SECOND_KEYS] && wu_key_is_on_right(control) ? WU_SECOND_KEYS : WU_MAIN_KEYS;
}

static bool has_device(const WuDevices *devices, int player) {
    for (uint32_t source = 0; source < WU_SOURCES; source++)
        if (devices->players[source] == player && !devices->gone[source]) return true;
    return false;
}

/* Not the mouse, which must be free to press a lobby's buttons, nor a stick, which may be drifting. Escape and
 * B back out of the lobby, and the rest are for switching windows. */
static bool can_join(const char *control) {
    bool is_lean = strstr(control, "Stick") && !wu_binding_has("PadLeftStick, PadRightStick", control);
    return wu_control_device(control) != WU_MOUSE && !is_lean &&
           !wu_binding_has("Escape, PadB, Tab, Left Alt, Left Option, Left GUI, Left Command", control);
}

/* One who is waiting for a device comes before a newcomer. 0 if there is no place. */
static int free_place(const WuDevices *devices, const WuWorld *world) {
    for (int player = 1; player <= WU_MAX_PLAYERS; player++)
        if (world->input->seats[player].joined && !has_device(devices, player)) return player;
    for (int player = 1; player <= WU_MAX_PLAYERS; player++)
        if (wu_player_may_join(world, player) && !has_device(devices, player)) return player;
    return 0;
}

int wu_devices_seat(WuDevices *devices, const WuWorld *world, WuInput *input, const char *control,
                    uint32_t pad) {
    if (!world->input->most_players || !can_join(control)) return -1;
    uint32_t source = wu_source_of(devices, control, pad);
    if (wu_binding_has("Right Shift", control)) source = WU_SECOND_KEYS;
    int player = devices->players[source] ? 0 : free_place(devices, world);
    if (!player) return -1;
    /* A pad that was theirs comes back as nobody's. */
    for (uint32_t other = 0; other < WU_SOURCES; other++)
        if (devices->players[other] == player) devices->players[other] = 0;
    devices->players[source] = (uint8_t)player;
    input->players[player - 1].joins = !world->input->seats[player].joined;
    return (int)source;
}

uint32_t wu_devices_follow_world(WuDevices *devices, const WuWorld *world) {
    uint32_t freed = 0;
    for (uint32_t source = 0; source < WU_SOURCES; source++) {
        if (!devices->players[source] || world->input->seats[devices->players[source]].joined) continue;
        devices->players[source] = 0;
        freed |= 1u << source;
    }
    return freed;
}

void wu_devices_describe(const WuDevices *devices, const WuWorld *world, WuInput *input) {
    for (int player = 1; player <= WU_MAX_PLAYERS; player++) {
        WuPlayerInput *own = &input->players[player - 1];
        own->unplugged = world->input->seats[player].joined && !has_device(devices, player);
        own->keys = !devices->players[WU_SECOND_KEYS]            ? WU_ALL_KEYS
                    : devices->players[WU_SECOND_KEYS] == player ? WU_RIGHT_KEYS
                                                                 : WU_LEFT_KEYS;
    }
}
