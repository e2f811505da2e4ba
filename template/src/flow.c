/* The procedures: loading, then rounds. All that a round shows, opens or shares ends with it. */
#include "game.h"

#define LAWN_SIZE 18.0f

WU_DEFINE_DATA(Round, WU_FIELDS(Round, player, score, over));

static WuVec3 far_from_the_player(WuContext *cx) {
    WuVec3 player = wu_position(cx, wu_shared(cx, Round)->player), place = player;
    while (wu_distance(place, player) < LAWN_SIZE / 3) {
        place.x = wu_random_between(wu_dice(cx), 1 - LAWN_SIZE / 2, LAWN_SIZE / 2 - 1);
        place.z = wu_random_between(wu_dice(cx), 1 - LAWN_SIZE / 2, LAWN_SIZE / 2 - 1);
    }
    return place;
}

static void add_star_and_ghost(WuContext *cx) {
    wu_show(cx, Star, {0}, .asset = wu_row(cx, Actor, "star")->asset, .position = far_from_the_player(cx));
    wu_show(cx, Ghost, {0}, .asset = wu_row(cx, Actor, "ghost")->asset, .position = far_from_the_player(cx));
}

static void on_star_taken(WuContext *cx, const StarTaken *event) {
    (void)event;
    wu_shared(cx, Round)->score++;
    add_star_and_ghost(cx);
}

static bool loaded(WuContext *cx) { return wu_assets_loading(cx) == 0; }

/* In a narrow view, such as a phone's, the lens widens to keep the whole lawn in. */
static void frame_lawn(WuContext *cx) {
    float fov = wu_max(WU_DEGREES(45), 2 * wu_atan2(0.55f, wu_aspect(cx)));
    wu_cut_camera(cx, (WuCamera){.position = {0, 17, 17}, .target = {0, 0, 1.5f}, .fov = fov});
}

static void round_enter(WuContext *cx) {
    wu_floor(cx, .width = LAWN_SIZE, .depth = LAWN_SIZE);
    wu_show(cx, WuScenery, {0}, .asset = "props/lawn");
    frame_lawn(cx);
    wu_share(cx, Round, {.player = wu_show(cx, Player, {0}, .asset = wu_row(cx, Actor, "player")->asset)});
    add_star_and_ghost(cx);
    wu_listen(cx, StarTaken, on_star_taken);
    wu_open(cx, Hud, {0});
}

static void over_enter(WuContext *cx) {
    wu_shared(cx, Round)->over = true;
    wu_shake(cx, 0.3f, 0.4f);
    wu_open(cx, GameOver, {0});
}

static const WuState states[] = {
    {.name = "loading"},
    {"round", .first = "playing", .enter = round_enter, .update = frame_lawn},
    {"playing", .parent = "round"},
    {"over", .parent = "round", .enter = over_enter},
};
static const WuTransition transitions[] = {
    {"loading", "round", WU_WHEN(loaded)},
    {"playing", "over", WU_ON(Caught)},
    {"over", "round", WU_ON(RestartRequested)},
};
WU_DEFINE_MACHINE(flow, WU_STATES(states), WU_TRANSITIONS(transitions));
