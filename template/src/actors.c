/* The player, the ghosts and the stars. Their numbers are in assets/tables/actors.csv. */
#include "game.h"

static const char *const ids[] = {"player", "ghost", "star"};
WU_DEFINE_ROW(Actor, WU_IDS(ids), WU_FIELDS(Actor, id, asset, speed, radius),
              WU_COLUMNS({"speed", WU_AT_LEAST(0)}, {"radius", WU_BETWEEN(0.1, 2)}));
WU_DEFINE_SIGNAL(StarTaken);
WU_DEFINE_SIGNAL(Caught);

static void player_show(WuContext *cx) {
    wu_body(cx, cx->self, .radius = wu_row(cx, Actor, "player")->radius, .layers = PLAYERS);
}

static void run(WuContext *cx) {
    const Actor *player = wu_row(cx, Actor, "player");
    wu_steer(cx, wu_times(wu_camera_relative(cx, wu_stick(cx, "move")), player->speed));

    WuArea reach = {.center = wu_position(cx, cx->self), .radius = player->radius + 0.1f, .touching = true};
    for (WuFound found = wu_find_in(cx, &reach); wu_next_found(&found);) {
        if (wu_get(cx, Ghost, found.entity)) wu_signal(cx, Caught);
        if (wu_get(cx, Star, found.entity)) {
            wu_burst(cx, "effects/sparkle", .position = found.position);
            wu_hide(cx, found.entity);
            wu_signal(cx, StarTaken);
        }
    }
}

/* The movement order belongs to "running", so there is nothing to stop here. */
static void fall(WuContext *cx) { wu_play_clip(cx, "fall", 0.1f); }

static const WuState player_states[] = {{"running", .update = run}, {"fallen", .enter = fall}};
static const WuTransition player_transitions[] = {{"running", "fallen", WU_ON(Caught)}};
WU_DEFINE_KIND(Player, .show = player_show, WU_STATES(player_states), WU_TRANSITIONS(player_transitions));

/* It has no body until it has risen, so it can't catch anyone unawares. */
static void rise(WuContext *cx) {
    WU_BEGIN(cx);
    wu_play_clip(cx, "rise", 0);
    WU_WAIT(cx, wu_clip_length(cx, "rise"));
    wu_play_clip(cx, "idle", 0.2f);
    wu_body(cx, cx->self, .radius = wu_row(cx, Actor, "ghost")->radius, .layers = GHOSTS);
    WU_END(cx);
}

static void chase(WuContext *cx) {
    wu_seek(cx, .entity = wu_shared(cx, Round)->player, .speed = wu_row(cx, Actor, "ghost")->speed);
}

static const WuState ghost_states[] = {
    {"rising", .task = rise}, {"chasing", .update = chase}, {.name = "resting"}};
static const WuTransition ghost_transitions[] = {
    {"rising", "chasing", .finished = true},
    {"chasing", "resting", WU_ON(Caught)},
};
WU_DEFINE_KIND(Ghost, WU_STATES(ghost_states), WU_TRANSITIONS(ghost_transitions));

static void star_show(WuContext *cx) {
    wu_body(cx, cx->self, .radius = wu_row(cx, Actor, "star")->radius, .layers = STARS, .ghost = true);
}
WU_DEFINE_KIND(Star, .show = star_show);
