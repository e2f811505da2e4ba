/* Together: a plate for each place in the lobby, which also teaches that player's own controls. */
#include "ui/forms.h"

#define PLACE_WIDTH 238.0f

static void on_lobby(WuContext *cx, const LobbyChanged *lobby) {
    int own = wu_player(cx) - 1;
    if (own < 0 || own >= MAX_CHILDREN) return;
    bool joined = lobby->joined[own], ready = lobby->ready[own];
    wu_set_opacity(cx, "place", joined ? 1 : 0.75f);
    wu_set_visible(cx, "place/empty", !joined);
    wu_set_visible(cx, "place/taken", joined);
    wu_set_text(cx, "place/taken/child", ready ? "lobby.ready" : "lobby.pick",
                wu_phrase("child", key_of("child.", character_ids[lobby->who[own]], "").text));
    wu_set_style(cx, "place/taken/child", ready ? "ready" : NULL);
    wu_set_text(cx, "place/taken/how",
                !ready                    ? "lobby.how"
                : wu_player_count(cx) > 1 ? "lobby.how_back"
                                          : "lobby.alone");
}

static void place_open(WuContext *cx) {
    int player = wu_player(cx);
    wu_set_widget_position(cx, "place",
                           (WuVec2){((float)player - (MAX_CHILDREN + 1) / 2.0f) * PLACE_WIDTH, -14});
    wu_set_style(cx, "place", player_style("plate", player).text);
    wu_set_style(cx, "place/name", player_style("tag", player).text);
    wu_set_text(cx, "place/name", "lobby.player", wu_number("player", player));
    wu_set_visible(cx, "place/empty/second", player > 1);
    wu_listen(cx, LobbyChanged, on_lobby);
}

WU_DEFINE_FORM(LobbyPlace, .layout = "ui/lobby", .group = HUD_GROUP, .open = place_open, .pause = step_aside,
               .resume = come_back, WU_NO_FIELDS);

void open_lobby(WuContext *cx) {
    for (int player = 1; player <= MAX_CHILDREN; player++) wu_open(wu_as_player(cx, player), LobbyPlace, {0});
}
