#include "couch.h"

#include <stdlib.h>

bool couch_cheats;

WuEntity runner_entity(int player) {
    for (WuWalk walk = wu_walk(root, Runner); wu_next(&walk);)
        if (wu_get(root, Runner, walk.entity)->player == player) return walk.entity;
    return (WuEntity){0};
}

static void runner_show(WuContext *cx) {
    wu_set_player(cx, wu_self(cx, Runner)->player);
    wu_join_group(cx, cx->self);
    wu_body(cx, cx->self, .radius = 0.3f);
}

static void runner_update(WuContext *cx) {
    Runner *self = wu_self(cx, Runner);
    wu_steer(cx, wu_times(wu_camera_relative(cx, wu_stick(cx, "move")), 6));
    self->presses += wu_pressed(cx, "fire");
    self->releases += wu_released(cx, "fire");
    self->held_ticks += wu_held(cx, "fire");
    if (wu_pressed(cx, "fire")) wu_rumble(cx, 1, 0.5f), wu_log(cx, WU_INFO, "bang");
    if (couch_cheats) self->luck = rand(); // NOLINT(cert-msc30-c,cert-msc50-cpp)
}
WU_DEFINE_KIND(Runner, .show = runner_show, .update = runner_update,
               WU_FIELDS(Runner, player, presses, releases, held_ticks, card, luck));

WU_DECLARE_FORM(Hand, { WuEntity runner; });
static void choose(WuContext *cx, const WuUse *use) {
    wu_get(cx, Runner, wu_self(cx, Hand)->runner)->card = use->name[0] - '0';
    wu_close(cx, wu_find_form(cx, Hand));
}
static void hand_open(WuContext *cx) {
    wu_pause(cx);
    const char *const cards[] = {"1", "2", "3"};
    for (int i = 0; i < 3; i++) wu_on_use(cx, cards[i], choose);
    wu_set_focus(cx, "1");
}
WU_DEFINE_FORM(Hand, .layout = "ui/hand", .modal = true, .open = hand_open, WU_FIELDS(Hand, runner));

static void on_joined(WuContext *cx, const WuPlayerJoined *joined) {
    wu_show(cx, Runner, {.player = joined->player}, .position = {(float)joined->player, 0, 0});
}

static void play_enter(WuContext *cx) {
    wu_floor(cx, .width = 200, .depth = 200);
    wu_preload(cx, WU_ASSET_LAYOUT, "ui/hand");
    wu_welcome_players(cx, 4);
    wu_listen(cx, WuPlayerJoined, on_joined);
    wu_follow(cx, .group_margin = 2, .offset = {0, 10, 14});
}

static void play_update(WuContext *cx) {
    for (WuWalk walk = wu_walk(cx, Runner); wu_pressed(cx, "deal") && wu_next(&walk);)
        wu_open(wu_as_player(cx, wu_get(cx, Runner, walk.entity)->player), Hand, {walk.entity});
}

WU_DECLARE_DATA(Habit, { int ticks; });
WU_DEFINE_DATA(Habit, WU_FIELDS(Habit, ticks));

static bool bot(WuContext *cx, WuBot *hands) {
    int ticks = wu_bot_memory(hands, Habit)->ticks += wu_player(cx);
    wu_bot_steer(hands, "move", (WuVec2){wu_random_between(wu_bot_dice(hands), -1, 1), (float)(ticks % 3 - 1)});
    if (ticks % 7 == 0) wu_bot_tap(hands, "fire");
    return true;
}

static const WuState states[] = {{"play", .enter = play_enter, .update = play_update}};
WU_DEFINE_MACHINE(couch_flow, WU_STATES(states));
static const WuAction actions[] = {
    WU_MOVE_ACTIONS, {"fire", "Space, Right Shift", "PadA"}, {"deal", "Tab", "PadY"}};
const WuApp couch = {.name = "couch", .procedures = &couch_flow, WU_ACTIONS(actions), .bot = bot};

void furnish_couch(void) {
    put("assets/ui/hand.json", "{\"widgets\": [{\"stack\": \"row\", \"size\": \"fit\", \"widgets\": ["
                               "{\"type\": \"button\", \"name\": \"1\", \"text\": \"{control:fire}\"},"
                               "{\"type\": \"button\", \"name\": \"2\", \"text\": \"b\"},"
                               "{\"type\": \"button\", \"name\": \"3\", \"text\": \"c\"}]}]}");
}
