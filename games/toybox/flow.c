#include "flow.h"

#include <string.h>

#include "enemies/enemy.h"
#include "enemies/spawning.h"
#include "lobby.h"
#include "player.h"
#include "preload.h"
#include "room.h"
#include "saving.h"
#include "selection.h"
#include "survival/drops.h"
#include "survival/night.h"
#include "survival/offers.h"
#include "ui/ui.h"

WU_DEFINE_DATA(Session,
               WU_FIELDS(Session, WU_ENUM(mode, mode_ids), WU_ENUM(who, character_ids),
                         WU_RANGE(horde, 0, MAX_HORDE), skips_title, skips_selection,
                         WU_RANGE(rounds, 0, LARGEST_TALLY), together, welcome, WU_ENUM(picks, character_ids)));

static void on_quit(WuContext *cx, const QuitRequested *event) {
    (void)event;
    wu_quit(cx, 0);
}

static void on_reload(WuContext *cx, const WuAssetReloaded *event) {
    (void)event;
    if (!wu_in_state(cx, LOADING) && read_rules(cx)) identify_enemies(cx);
}

static void game_enter(WuContext *cx) {
    preload_ui(cx);
    wu_listen(cx, QuitRequested, on_quit);
    wu_listen(cx, WuAssetReloaded, on_reload);
    wu_play_music(cx, "sounds/music", .fade_in = 2);
}

static void load(WuContext *cx) {
    WU_BEGIN(cx);
    WU_WAIT_UNTIL(cx, wu_assets_loading(cx) == 0);
    wu_share(wu_root(cx->world), Rules, {0});
    if (!read_rules(cx)) {
        wu_quit(cx, 1);
        return;
    }
    preload_toys(wu_root(cx->world));
    WU_WAIT_UNTIL(cx, wu_assets_loading(cx) == 0);
    wu_goto(cx, wu_shared(cx, Session)->skips_title ? ROUND : TITLE);
    WU_END(cx);
}

static void on_start(WuContext *cx, const StartRequested *request) {
    Session *session = wu_shared(cx, Session);
    *session = (Session){.mode = request->mode, .rounds = session->rounds, .together = request->together};
    wu_goto(cx, ROUND);
}

static void title_enter(WuContext *cx) {
    wu_scope_end(cx, wu_shared(cx, Session)->welcome);
    stage_title(cx);
    publish_bests(cx);
    open_title(cx);
    allow_continuing(cx);
    wu_listen(cx, StartRequested, on_start);
}

static void gather_party(WuContext *cx) {
    Session *session = wu_shared(cx, Session);
    if (!wu_scope_alive(cx, session->welcome)) {
        for (int i = 0; i < MAX_CHILDREN; i++) session->picks[i] = (Character)(i % CHARACTER_COUNT);
        session->welcome = wu_scope_open(wu_root(cx->world));
        wu_welcome_players(wu_in(cx, session->welcome), MAX_CHILDREN);
    }
    Party *party = wu_share(cx, Party, {.welcome = session->welcome});
    for (int i = 0; i < MAX_CHILDREN; i++) {
        party->who[i] = session->picks[i];
        party->builds[i].level = 1;
    }
}

/* A round that was continued may be another kind than the session began with. */
static void round_exit(WuContext *cx) {
    Session *session = wu_shared(cx, Session);
    const Party *party = wu_find_shared(cx, Party);
    session->together = party != NULL;
    if (!party) return;
    session->welcome = party->welcome;
    memcpy(session->picks, party->who, sizeof session->picks);
}

static void round_enter(WuContext *cx) {
    Session *session = wu_shared(cx, Session);
    wu_share(
        cx, Round,
        {.scope = wu_scope(cx), .mode = session->mode, .horde = session->horde, .together = session->together});
    if (session->together) gather_party(cx);
    wu_share(cx, Build, {.level = 1});
    wu_share(cx, Loot, {.gems_dropped = 0});
    build_room(cx);
    wu_fire(cx, RoundOpened,
            {.mode = session->mode, .first = session->rounds++ == 0, .together = session->together});
    open_hud(cx);
    allow_saving(cx);
}

static void selection_enter(WuContext *cx) {
    const Session *session = wu_shared(cx, Session);
    if (together(cx)) wu_goto(cx, LOBBY);
    else if (session->skips_selection) wu_fire(cx, CharacterSelected, {.who = session->who});
    else stage_selection(cx);
}

static void lobby_enter(WuContext *cx) {
    stage_lobby(cx);
    open_lobby(cx);
}

static void lobby_update(WuContext *cx) {
    if (!wu_in_state(cx, PAUSED)) tend_lobby(cx);
}

static void play_tick(WuContext *cx) {
    advance_clock(cx);
    if (in_survival(cx)) advance_night(cx);
}

static void playing_enter(WuContext *cx) {
    const CharacterSelected *selected = wu_payload(cx, CharacterSelected);
    if (selected) /* A version 1 save brings its own. */
        wu_shared(cx, Round)->player = show_child(in_round(cx), selected->who, wu_vec3(0, 0, 0));
    if (together(cx)) show_party(in_round(cx));
    if (!in_survival(cx)) build_nests(cx);
    if (wu_shared(cx, Round)->horde) fill_horde(cx);
    wu_every(cx, WU_TICK_SECONDS, play_tick);
    publish_round(cx);
}

static bool player_failed(WuContext *cx) {
    EACH_PLAYER(player, cx) {
        if (wu_same(wu_payload(cx, WuShowFailed)->entity, child_of(cx, player))) return true;
    }
    return false;
}

static void choosing_enter(WuContext *cx) {
    wu_pause(cx);
    offer_cards(cx);
    if (together(cx)) open_hands(cx);
    else open_cards(cx);
}

static void choosing_update(WuContext *cx) {
    if (wu_in_state(cx, PAUSED)) return;
    EACH_PLAYER(player, cx) {
        for (int slot = 0; slot < OFFER_SIZE; slot++)
            if (wu_take_press(wu_as_player(cx, player), card_actions[slot]))
                wu_fire(cx, CardChosen, {.slot = slot, .player = player});
    }
    choose_for_the_absent(cx);
}

static bool another_offer_follows(WuContext *cx) { return all_have_chosen(cx) && offer_waits(cx); }

static void let_it_sink_in(WuContext *cx) {
    Round *round = wu_shared(cx, Round);
    WU_BEGIN(cx);
    round->outcome = wu_payload(cx, DawnBroke)    ? OUTCOME_WON
                     : wu_payload(cx, PlayerFell) ? OUTCOME_LOST
                                                  : OUTCOME_NO_PLAYER;
    WU_WAIT(cx, round->outcome == OUTCOME_WON ? tuning(cx)->dawn_results_after : tuning(cx)->game_over_after);
    WU_END(cx);
}

static void over_enter(WuContext *cx) {
    close_round(cx);
    open_results(cx);
    if (wu_shared(cx, Round)->outcome != OUTCOME_WON) wu_play_sound(cx, "sounds/game_over");
}

static bool restart_pressed(WuContext *cx) { return wu_pressed(cx, "restart"); }
static bool still_on(WuContext *cx) { return !wu_in_state(cx, OVER) && !wu_in_state(cx, ENDING); }
static bool pause_pressed(WuContext *cx) { return still_on(cx) && wu_take_press(cx, "pause"); }

static void paused_enter(WuContext *cx) {
    wu_pause(cx);
    open_pause_menu(cx);
}

static const WuState states[] = {
    [GAME] = {"game", .first = "loading", .enter = game_enter},
    [LOADING] = {"loading", .parent = "game", .enter = open_loading, .task = load},
    [TITLE] = {"title", .parent = "game", .enter = title_enter},
    /* The pause menu is a region of its own, so that it can open over the selection or the cards. */
    [ROUND] = {"round", .parent = "game", .parallel = true, .reenter = true, .enter = round_enter,
               .exit = round_exit},
    [STORY] = {"story", .parent = "round", .first = "selection"},
    [SELECTION] = {"selection", .parent = "story", .enter = selection_enter},
    [LOBBY] = {"lobby", .parent = "story", .enter = lobby_enter, .update = lobby_update},
    [PLAYING] = {"playing", .parent = "story", .first = "action", .enter = playing_enter},
    [ACTION] = {"action", .parent = "playing"},
    [CHOOSING] = {"choosing", .parent = "playing", .reenter = true, .enter = choosing_enter,
                  .update = choosing_update},
    [ENDING] = {"ending", .parent = "story", .task = let_it_sink_in},
    [OVER] = {"over", .parent = "story", .enter = over_enter},
    [MENU] = {"menu", .parent = "round", .first = "no_menu"},
    [NO_MENU] = {"no_menu", .parent = "menu"},
    [PAUSED] = {"paused", .parent = "menu", .enter = paused_enter},
};

static const WuTransition transitions[] = {
    {"title", "round", WU_ON(WuFormFailed)},
    {"round", "round", WU_ON(RestartRequested)},
    {"round", "title", WU_ON(TitleRequested)},
    {"selection", "playing", WU_ON(CharacterSelected)},
    {"lobby", "playing", WU_ON(PartyGathered)},
    {"action", "choosing", WU_WHEN(offer_waits)},
    {"choosing", "choosing", WU_ON(CardTaken), WU_WHEN(another_offer_follows)},
    {"choosing", "action", WU_ON(CardTaken), WU_WHEN(all_have_chosen)},
    {"playing", "ending", WU_ON(PlayerFell)},
    {"playing", "ending", WU_ON(DawnBroke)},
    {"playing", "ending", WU_ON(WuShowFailed), WU_WHEN(player_failed)},
    {"ending", "over", .finished = true},
    {"over", "round", WU_WHEN(restart_pressed)},
    {"no_menu", "paused", WU_WHEN(pause_pressed)},
    {"no_menu", "paused", WU_ON(WuFocusLost), WU_WHEN(still_on)},
    {"paused", "no_menu", WU_WHEN(pause_pressed)},
    {"paused", "no_menu", WU_ON(ResumeRequested)},
};

WU_DEFINE_MACHINE(flow, WU_STATES(states), WU_TRANSITIONS(transitions));
