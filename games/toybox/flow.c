#include "flow.h"

#include "enemies/enemy.h"
#include "enemies/spawning.h"
#include "player.h"
#include "preload.h"
#include "room.h"
#include "saving.h"
#include "selection.h"
#include "survival/drops.h"
#include "survival/night.h"
#include "survival/offers.h"
#include "ui/ui.h"

WU_DEFINE_DATA(Session, WU_FIELDS(Session, WU_ENUM(mode, mode_ids), WU_ENUM(who, character_ids),
                                  WU_RANGE(horde, 0, MAX_HORDE), skips_title, skips_selection,
                                  WU_RANGE(rounds, 0, LARGEST_TALLY)));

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
    *session = (Session){.mode = request->mode, .rounds = session->rounds};
    wu_goto(cx, ROUND);
}

static void title_enter(WuContext *cx) {
    stage_title(cx);
    publish_bests(cx);
    open_title(cx);
    allow_continuing(cx);
    wu_listen(cx, StartRequested, on_start);
}

static void round_enter(WuContext *cx) {
    Session *session = wu_shared(cx, Session);
    wu_share(cx, Round, {.scope = wu_scope(cx), .mode = session->mode, .horde = session->horde});
    wu_share(cx, Build, {.level = 1});
    wu_share(cx, Loot, {.gems_dropped = 0});
    build_room(cx);
    wu_fire(cx, RoundOpened, {.mode = session->mode, .first = session->rounds++ == 0});
    open_hud(cx);
    allow_saving(cx);
}

static void selection_enter(WuContext *cx) {
    const Session *session = wu_shared(cx, Session);
    if (session->skips_selection) wu_fire(cx, CharacterSelected, {.who = session->who});
    else stage_selection(cx);
}

static void play_tick(WuContext *cx) {
    advance_clock(cx);
    if (in_survival(cx)) advance_night(cx);
}

static void playing_enter(WuContext *cx) {
    const CharacterSelected *selected = wu_payload(cx, CharacterSelected);
    if (selected) show_player(in_round(cx), selected->who); /* A version 1 save brings its own. */
    if (!in_survival(cx)) build_nests(cx);
    if (wu_shared(cx, Round)->horde) fill_horde(cx);
    wu_every(cx, WU_TICK_SECONDS, play_tick);
    publish_round(cx);
}

static bool player_failed(WuContext *cx) {
    return wu_same(wu_payload(cx, WuShowFailed)->entity, wu_shared(cx, Round)->player);
}

static void choosing_enter(WuContext *cx) {
    wu_pause(cx);
    offer_cards(cx);
    open_cards(cx);
}

static void choosing_update(WuContext *cx) {
    for (int slot = 0; slot < OFFER_SIZE; slot++)
        if (!wu_in_state(cx, PAUSED) && wu_take_press(cx, card_actions[slot]))
            wu_fire(cx, CardChosen, {.slot = slot});
}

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
    [ROUND] = {"round", .parent = "game", .parallel = true, .reenter = true, .enter = round_enter},
    [STORY] = {"story", .parent = "round", .first = "selection"},
    [SELECTION] = {"selection", .parent = "story", .enter = selection_enter},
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
    {"action", "choosing", WU_WHEN(offer_waits)},
    {"choosing", "choosing", WU_ON(CardTaken), WU_WHEN(offer_waits)},
    {"choosing", "action", WU_ON(CardTaken)},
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
