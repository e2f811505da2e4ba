#include "sheep.h"

#include "player.h"

static int points_needed(WuContext *cx) {
    const ModeRules *mode = mode_rules(cx);
    float needed = (float)mode->sheep_points;
    for (int call = 0; call < wu_shared(cx, Round)->sheep_calls; call++) needed *= mode->sheep_growth;
    return (int)wu_min(needed, 1e9f);
}

bool sheep_is_ready(WuContext *cx) {
    return wu_shared(cx, Round)->sheep_points >= points_needed(cx) && wu_count(cx, Sheep) == 0;
}

void publish_sheep(WuContext *cx) {
    wu_fire(in_round(cx), SheepChanged,
            {.points = wu_shared(cx, Round)->sheep_points,
             .needed = points_needed(cx),
             .ready = sheep_is_ready(cx)});
}

void gather_sheep_points(WuContext *cx, int points) {
    bool was_ready = sheep_is_ready(cx);
    Round *round = wu_shared(cx, Round);
    round->sheep_points += points;
    publish_sheep(cx);
    if (was_ready || !sheep_is_ready(cx)) return;
    wu_play_sound(cx, "sounds/sheep_ready");
    if (round->sheep_calls == 0) announce(cx, "announce.sheep");
}

static void leave(WuContext *cx) {
    Round *round = wu_shared(cx, Round);
    wu_burst(cx, "effects/poof", .position = wu_position(cx, cx->self), .scale = 1.5f);
    wu_hide(cx, cx->self);
    round->sheep_points = 0;
    round->sheep_calls++;
    publish_sheep(cx);
}

static void sheep_show(WuContext *cx) {
    const Sheep *sheep = wu_self(cx, Sheep);
    wu_body(cx, cx->self, .radius = tuning(cx)->sheep_radius, .layers = FRIENDS, .firm = true);
    wu_seek(cx, .point = sheep->goal, .speed = tuning(cx)->sheep_speed, .stop = tuning(cx)->sheep_radius);
    EACH_PLAYER(player, cx) wu_decoy(cx, child_of(cx, player));
    wu_light(cx, .entity = cx->self, .position = {0, 2.5f, 0}, .range = 6);
    wu_after(cx, wu_seconds_until(cx, sheep->leaves_at), leave);
    publish_sheep(cx);
}

static void sheep_update(WuContext *cx) { wu_play_clip(cx, wu_arrived(cx, cx->self) ? "idle" : "walk", 0.2f); }

WU_DEFINE_KIND(Sheep, .group = "sheep", .show = sheep_show, .update = sheep_update,
               WU_FIELDS(Sheep, goal, leaves_at));

void call_sheep(WuContext *cx) {
    if (!sheep_is_ready(cx)) return;
    WuVec3 goal = player_position(cx);
    WuVec3 start = {mode_rules(cx)->sheep_x, 0, mode_rules(cx)->sheep_z};
    if (in_survival(cx)) start = wu_add(start, goal); /* That floor is too wide for one fold. */
    wu_show(in_round(cx), Sheep, {.goal = goal, .leaves_at = wu_now(cx) + wu_ticks(tuning(cx)->sheep_seconds)},
            .asset = "characters/sheep", .position = start);
    wu_play_sound(cx, "sounds/sheep");
}
