/* Who has joined, and how hard their pads shake. */
#include "input/state.h"

#include "kernel/saved.h"

WU_DEFINE_EVENT(WuPlayerJoined, WU_FIELDS(WuPlayerJoined, WU_RANGE(player, 1, WU_MAX_PLAYERS)));
WU_DEFINE_EVENT(WuPlayerLeft, WU_FIELDS(WuPlayerLeft, WU_RANGE(player, 1, WU_MAX_PLAYERS)));
WU_DEFINE_EVENT(WuPlayerUnplugged, WU_FIELDS(WuPlayerUnplugged, WU_RANGE(player, 1, WU_MAX_PLAYERS)));
WU_DEFINE_EVENT(WuPlayerPluggedIn, WU_FIELDS(WuPlayerPluggedIn, WU_RANGE(player, 1, WU_MAX_PLAYERS)));

void wu_seats_count(WuInputState *state) {
    state->seat_count = WU_SEATS;
    while (state->seat_count > 1 && !state->seats[state->seat_count - 1].joined) state->seat_count--;
}

static void end_welcome(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner, (void)data;
    WuContext root = wu_root_context(world);
    world->input->most_players = 0;
    for (int player = 1; player <= WU_MAX_PLAYERS; player++) wu_player_leave(&root, player);
}

void wu_players_create(WuWorld *world) {
    static const WuNodeClass welcome = {"welcome for players", .release = end_welcome};
    static const WuNodeClass closed = {.name = "closed to players"};
    world->input->welcome_class = wu_node_class(world, &welcome);
    world->input->closed_class = wu_node_class(world, &closed);
    world->input->seat_count = 1;
}

bool wu_welcome_players(WuContext *cx, int most) {
    WuInputState *state = cx->world->input;
    if (most < 1 || most > WU_MAX_PLAYERS)
        return wu_report(cx, WU_ERROR_ARGUMENT, "a world can welcome from 1 to %d players", WU_MAX_PLAYERS);
    if (state->most_players) return wu_report(cx, WU_ERROR_CONTEXT, "another scope is welcoming players");
    if (!wu_node_add(cx, state->welcome_class, (WuNodeData){0})) return false;
    state->most_players = (uint8_t)most;
    return true;
}

bool wu_close_joining(WuContext *cx) {
    return wu_node_add(cx, cx->world->input->closed_class, (WuNodeData){0}) != 0;
}

bool wu_player_may_join(const WuWorld *world, int player) {
    const WuInputState *state = world->input;
    return player >= 1 && player <= state->most_players && !state->seats[player].joined &&
           !world->nodes->live[state->closed_class];
}

bool wu_player_joined(WuContext *cx, int player) {
    return player >= 1 && player <= WU_MAX_PLAYERS && cx->world->input->seats[player].joined;
}

bool wu_player_connected(WuContext *cx, int player) {
    return wu_player_joined(cx, player) && !cx->world->input->seats[player].unplugged;
}

int wu_player_count(WuContext *cx) {
    int count = 0;
    for (int player = 1; player <= WU_MAX_PLAYERS; player++) count += wu_player_joined(cx, player);
    return count;
}

bool wu_player_leave(WuContext *cx, int player) {
    if (!wu_player_joined(cx, player)) return false;
    WuContext root = wu_root_context(cx->world);
    cx->world->input->seats[player] = (WuSeat){0};
    wu_seats_count(cx->world->input);
    wu_fire(&root, WuPlayerLeft, {player});
    return true;
}

bool wu_players_begin_tick(WuWorld *world, const WuInput *input) {
    WuInputState *state = world->input;
    WuContext root = wu_root_context(world);
    bool lost = false;
    for (int player = 1; player <= state->most_players; player++) {
        const WuPlayerInput *given = &input->players[player - 1];
        WuSeat *seat = &state->seats[player];
        if (given->joins && wu_player_may_join(world, player)) {
            *seat = (WuSeat){.joined = true, .unplugged = given->unplugged, .pointer = {0.5f, 0.5f}};
            wu_seats_count(state);
            wu_fire(&root, WuPlayerJoined, {player});
        }
        if (!seat->joined) continue;
        seat->keys = given->keys <= WU_RIGHT_KEYS ? given->keys : WU_ALL_KEYS;
        if (seat->unplugged == given->unplugged) continue;
        seat->unplugged = given->unplugged;
        lost |= seat->unplugged;
        if (seat->unplugged) wu_fire(&root, WuPlayerUnplugged, {player});
        else wu_fire(&root, WuPlayerPluggedIn, {player});
    }
    return lost;
}

static float rumble_left(const WuWorld *world, const WuSeat *seat) {
    uint32_t age = world->clock->tick - seat->rumble.began;
    return age < seat->rumble.ticks ? seat->rumble.strength * (1 - (float)age / (float)seat->rumble.ticks) : 0;
}

bool wu_rumble(WuContext *cx, float strength, float seconds) {
    if (isnan(strength) || isnan(seconds)) return wu_report(cx, WU_ERROR_ARGUMENT, "a rumble can't be NaN");
    WuSeat *seat = &cx->world->input->seats[wu_player(cx)];
    if (!wu_actor_find(cx->world, cx->self) || (wu_player(cx) && !seat->joined)) return false;
    strength = wu_clamp(strength, 0, 1);
    if (strength >= rumble_left(cx->world, seat))
        seat->rumble = (WuRumble){strength, cx->world->clock->tick, wu_clock_ticks(seconds)};
    return true;
}

float wu_rumble_strength(const WuWorld *world, int player) {
    const WuSetting *setting = wu_setting_find(world, WU_SETTING_RUMBLE);
    if (player < 0 || player > WU_MAX_PLAYERS || (setting && !setting->is_text && setting->number == 0))
        return 0;
    return wu_max(rumble_left(world, &world->input->seats[player]),
                  rumble_left(world, &world->input->seats[0]));
}
