#include "lobby.h"

#include "player.h"

#define LEAST_CHILDREN 2

WU_DEFINE_SIGNAL(PartyGathered);

WU_DECLARE_DATA(Lobby, {
    WuEntity figures[MAX_CHILDREN];
    bool ready[MAX_CHILDREN];
    float all_ready_for; /* Seconds. */
});
WU_DEFINE_DATA(Lobby, WU_FIELDS(Lobby, figures, ready, all_ready_for));

static void publish_lobby(WuContext *cx) {
    LobbyChanged news = {0};
    for (int i = 0; i < MAX_CHILDREN; i++) {
        news.joined[i] = wu_player_joined(cx, i + 1);
        news.ready[i] = wu_shared(cx, Lobby)->ready[i];
        news.who[i] = wu_shared(cx, Party)->who[i];
    }
    wu_fire_from(cx, LobbyChanged, &news);
}

/* Puts the player's pick in their place, or clears it if they have left. */
static void redress(WuContext *cx, int player) {
    WuEntity *figure = &wu_shared(cx, Lobby)->figures[player - 1];
    WuVec3 place = {((float)player - (MAX_CHILDREN + 1) / 2.0f) * party_rules(cx)->lobby_gap, 0, 0};
    wu_hide(cx, *figure);
    wu_burst(cx, "effects/poof", .position = place);
    publish_lobby(cx);
    if (!wu_player_joined(cx, player)) return;
    *figure = wu_show(cx, WuScenery, {0}, .position = place, .owner = wu_scope(cx),
                      .asset = character_assets[wu_shared(cx, Party)->who[player - 1]]);
    claim(wu_as_player(cx, player), *figure);
    wear_color(wu_as(cx, *figure));
}

static void on_joined(WuContext *cx, const WuPlayerJoined *joined) {
    if (joined->player > MAX_CHILDREN) return;
    wu_play_sound(cx, "sounds/select");
    wu_rumble(wu_as_player(cx, joined->player), 0.5f, 0.2f);
    redress(cx, joined->player);
}

void stage_lobby(WuContext *cx) {
    wu_share(cx, Lobby, {.all_ready_for = 0});
    wu_cut_camera(cx, (WuCamera){.position = {0, 3.4f, 9},
                                 .target = {0, 0.7f, 0},
                                 .upright = {.offset = {0, 5, 17}, .fov = WU_DEGREES(64)}});
    wu_listen(cx, WuPlayerJoined, on_joined);
    publish_lobby(cx);
    for (int player = 1; player <= MAX_CHILDREN; player++)
        if (wu_player_joined(cx, player)) redress(cx, player);
}

static void set_ready(WuContext *cx, int player, bool ready) {
    Lobby *lobby = wu_shared(cx, Lobby);
    lobby->ready[player - 1] = ready;
    wu_play_clip(wu_as(cx, lobby->figures[player - 1]), ready ? "cheer" : "idle", 0.15f);
    wu_play_sound(cx, ready ? "sounds/menu_accept" : "sounds/menu_back");
    publish_lobby(cx);
}

static void serve(WuContext *cx, int player) {
    WuContext *hands = wu_as_player(cx, player);
    Character *who = &wu_shared(cx, Party)->who[player - 1];
    bool ready = wu_shared(cx, Lobby)->ready[player - 1], backs_out = wu_take_press(hands, WU_UI_CANCEL);
    if (!wu_player_connected(cx, player) || (backs_out && !ready)) {
        wu_player_leave(cx, player);
        set_ready(cx, player, false);
        redress(cx, player);
    } else if (ready) {
        if (backs_out) set_ready(cx, player, false);
    } else if (wu_pressed(hands, WU_UI_ACCEPT)) {
        set_ready(cx, player, true);
    } else if (wu_pressed(hands, WU_UI_LEFT) || wu_pressed(hands, WU_UI_RIGHT)) {
        *who = (*who + (wu_pressed(hands, WU_UI_LEFT) ? CHARACTER_COUNT - 1 : 1)) % CHARACTER_COUNT;
        wu_play_sound(cx, "sounds/menu_move");
        redress(cx, player);
    }
}

void tend_lobby(WuContext *cx) {
    Lobby *lobby = wu_shared(cx, Lobby);
    if (wu_player_count(cx) == 0 && wu_take_press(cx, WU_UI_CANCEL)) wu_signal(cx, TitleRequested);
    int ready = 0;
    for (int player = 1; player <= MAX_CHILDREN; player++) {
        if (wu_player_joined(cx, player)) serve(cx, player);
        ready += lobby->ready[player - 1];
    }
    bool all_ready = ready >= LEAST_CHILDREN && ready == wu_player_count(cx);
    lobby->all_ready_for = all_ready ? lobby->all_ready_for + WU_TICK_SECONDS : 0;
    if (all_ready && lobby->all_ready_for >= party_rules(cx)->lobby_wait) wu_signal(cx, PartyGathered);
}
