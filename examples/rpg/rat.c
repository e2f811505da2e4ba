/* The barrow's rats walk their rounds, see, hear, search and hunt. Guards, the archer and the king are one
 * machine with three rows of numbers, and three prefabs whose clips say how each attacks. */
#include "rpg.h"

#include <string.h>

WU_DEFINE_EVENT(Noise, WU_FIELDS(Noise, position, radius));

static const RatRow *row_of(WuContext *cx) { return wu_row_at(cx, RatRow, wu_self(cx, Rat)->row); }
static bool is_archer(WuContext *cx) { return row_of(cx)->arrow_speed > 0; }
static WuVec3 to_hero(WuContext *cx) {
    return wu_subtract(wu_position(cx, the_hero(cx)), wu_position(cx, cx->self));
}
static WuVec3 lifted(WuVec3 point, float height) { return wu_add(point, wu_vec3(0, height, 0)); }

static void exclaim(WuContext *cx, const char *mark, const char *sound) {
    wu_float_text(cx, .text = mark, .size = 48, .color = wu_rgb(0xffe27a),
                  .position = lifted(wu_position(cx, cx->self), row_of(cx)->height + 0.5f));
    wu_play_sound(cx, sound, .entity = cx->self);
}

/* Seeing and hearing */

void make_noise(WuContext *cx, float radius) {
    if (!level(cx)->indoors || radius == 0) return;
    wu_fire(cx, Noise, {wu_position(cx, cx->self), radius});
    wu_burst(cx, "effects/noise", .position = wu_position(cx, cx->self), .scale = radius);
}

static bool nothing_between(WuContext *cx, WuVec3 feet) {
    return wu_in_sight(cx, wu_part_position(cx, cx->self, "eye"), lifted(feet, hero_row(cx)->height * 0.8f));
}

/* The clips turn the part "gaze" as the rat looks about, and the light on the floor is pinned to it too. */
static bool sees_hero(WuContext *cx) {
    WuVec3 way = to_hero(cx);
    if (!hero_lives(cx) || wu_length(way) > row_of(cx)->sight) return false;
    float aside = wu_wrap_angle(wu_yaw_of(way) - wu_part_pose(cx, cx->self, "gaze").yaw);
    return fabsf(aside) <= WU_DEGREES(row_of(cx)->angle) && nothing_between(cx, wu_position(cx, the_hero(cx)));
}

/* Through a wall or a floor, a noise carries half as far. */
static bool hears(WuContext *cx) {
    const Noise *noise = wu_payload(cx, Noise);
    float range = noise->radius * row_of(cx)->hearing,
          distance = wu_distance(noise->position, wu_position(cx, cx->self));
    return distance <= range / 2 || (distance <= range && nothing_between(cx, noise->position));
}

/* Unaware */

WU_DECLARE_KIND(Sign, WU_NO_DATA);
static void sign_show(WuContext *cx) { wu_pin(cx, "gaze"); }
WU_DEFINE_KIND(Sign, .show = sign_show, WU_NO_FIELDS);

static void show_sign(WuContext *cx, const char *asset, float scale) {
    wu_show(cx, Sign, {0}, .asset = asset, .parent = cx->self, .owner = wu_scope(cx), .scale = scale);
}

/* The archer's would hang in the air over the hall. */
static void show_gaze(WuContext *cx) {
    if (!is_archer(cx)) show_sign(cx, "effects/gaze", row_of(cx)->sight / wu_pose(cx, cx->self).scale);
}

static void stride(WuContext *cx) {
    const RatRow *row = row_of(cx);
    const WuBlendPoint gaits[] = {{"idle", 0}, {"walk", row->walk_speed}, {"run", row->run_speed}};
    wu_play_blend(cx, gaits, WU_COUNT(gaits), wu_speed(cx, cx->self), row->fade);
}

static bool walked_there(WuContext *cx) {
    stride(cx);
    return wu_arrived(cx, cx->self) || wu_goal_unreachable(cx, cx->self);
}

static void walk_the_round(WuContext *cx) {
    Rat *rat = wu_self(cx, Rat);
    WU_BEGIN(cx);
    for (;; rat->next_stop = (rat->next_stop + 1) % rat->stops) {
        wu_seek(cx, .point = rat->route[rat->next_stop], .speed = row_of(cx)->walk_speed, .stop = 0.3f);
        WU_YIELD(cx);
        WU_WAIT_UNTIL(cx, walked_there(cx));
        wu_play_clip(cx, "look", row_of(cx)->fade);
        WU_WAIT_UNTIL(cx, wu_clip_finished(cx));
    }
    WU_END(cx);
}

static void sleep_enter(WuContext *cx) {
    wu_play_clip(cx, "sleep", row_of(cx)->fade);
    show_sign(cx, "effects/snore", 1);
}

static void search(WuContext *cx) {
    Rat *rat = wu_self(cx, Rat);
    const RatRow *row = row_of(cx);
    WU_BEGIN(cx);
    if (wu_payload(cx, Noise)) rat->suspect = wu_payload(cx, Noise)->position;
    if (wu_previous_state(cx) != SEARCH) exclaim(cx, "?", "sounds/huh");
    wu_face(cx, cx->self, rat->suspect);
    if (wu_distance(rat->suspect, rat->route[rat->next_stop]) < row->leash) {
        wu_seek(cx, .point = rat->suspect, .speed = (row->walk_speed + row->run_speed) / 2, .stop = 1.5f);
        WU_YIELD(cx);
        WU_WAIT_UNTIL(cx, walked_there(cx));
    }
    wu_play_clip(cx, "look", row->fade);
    WU_WAIT_UNTIL(cx, wu_clip_finished(cx));
    WU_END(cx);
}

/* Hunting */

static void note_the_hero(WuContext *cx) {
    wu_self(cx, Rat)->suspect = wu_position(cx, the_hero(cx));
    wu_self(cx, Rat)->seen = wu_now(cx);
}

/* Once roused, it looks all round, and further. */
static void keep_track(WuContext *cx) {
    if (wu_length(to_hero(cx)) <= row_of(cx)->roused_sight &&
        nothing_between(cx, wu_position(cx, the_hero(cx))))
        note_the_hero(cx);
}

static bool has_hero_in_view(WuContext *cx) { return wu_now(cx) - wu_self(cx, Rat)->seen <= 1; }

static bool has_lost_hero(WuContext *cx) {
    return !hero_lives(cx) || wu_seconds_since(cx, wu_self(cx, Rat)->seen) > row_of(cx)->patience;
}

static void raise_the_alarm(WuContext *cx) {
    WU_BEGIN(cx);
    wu_face(cx, cx->self, wu_position(cx, the_hero(cx)));
    exclaim(cx, "!", "sounds/alert");
    wu_play_clip(cx, "startle", row_of(cx)->fade);
    WU_WAIT_UNTIL(cx, wu_clip_finished(cx));
    make_noise(cx, row_of(cx)->shout);
    WU_END(cx);
}

static void give_chase(WuContext *cx) {
    if (is_archer(cx)) wu_goto(cx, SHOOT);
    else wu_seek(cx, .entity = the_hero(cx), .speed = row_of(cx)->run_speed);
}

static bool can_lunge(WuContext *cx) {
    WuVec3 way = to_hero(cx);
    return has_hero_in_view(cx) && wu_length(way) <= row_of(cx)->reach && fabsf(way.y) < hero_row(cx)->height;
}

static void hurt_hero(WuContext *cx, const WuZoneEntered *struck) {
    wu_send(cx, struck->entity, Hit, {row_of(cx)->damage});
    wu_push(cx, struck->entity, wu_times(wu_normalize(wu_flat(to_hero(cx))), row_of(cx)->push));
}

/* The blow hurts for as long as the cue's scope lasts, so one that is cut short by a reel hurts nobody. */
static void on_lunge_cue(WuContext *cx, const WuCue *cue) {
    if (strcmp(cue->name, "land") == 0) {
        wu_shake(cx, 0.25f, 0.4f);
        wu_burst(cx, "effects/puff", .position = wu_position(cx, cx->self), .scale = 2);
        wu_play_sound(cx, "sounds/slam", .entity = cx->self, .semitones = -5);
        return;
    }
    WuContext *blow = wu_in(cx, cue->scope);
    wu_zone(blow, .follows = cx->self, .position.z = 0.8f, .radius = row_of(cx)->swipe,
            .size.y = row_of(cx)->height, .layers = HEROES);
    wu_listen(blow, WuZoneEntered, hurt_hero);
    wu_play_sound(cx, "sounds/swing", .entity = cx->self);
}

/* The clip's root motion carries it forward, and a wall stops it. */
static void lunge(WuContext *cx) {
    WU_BEGIN(cx);
    wu_face(cx, cx->self, wu_position(cx, the_hero(cx)));
    wu_listen(cx, WuCue, on_lunge_cue);
    wu_play_clip(cx, "attack", row_of(cx)->fade);
    WU_WAIT_UNTIL(cx, wu_clip_finished(cx));
    WU_END(cx);
}

/* The archer's legs step to and fro, or back from a hero who is near, while its arms aim and draw. */
static void keep_distance(WuContext *cx) {
    static const WuBlendPoint2d steps[] = {
        {"idle", {0, 0}}, {"walk", {0, 1}}, {"back", {0, -1}}, {"left", {1, 0}}, {"right", {-1, 0}}};
    const RatRow *row = row_of(cx);
    WuVec2 step = {0.7f * wu_cos(2 * wu_time_in_state(cx)), wu_length(to_hero(cx)) < row->reach ? -1 : 0};
    wu_face(cx, cx->self, wu_self(cx, Rat)->suspect);
    wu_strafe(cx,
              wu_rotate(wu_vec3(step.x * row->run_speed, 0, step.y * row->run_speed), wu_yaw(cx, cx->self)));
    wu_play_blend_2d(cx, steps, WU_COUNT(steps), step, row->fade);
}

static void shoot(WuContext *cx) {
    WU_BEGIN(cx);
    wu_layer(cx, .clip = "aim", .fade = row_of(cx)->fade);
    for (;;) {
        WU_WAIT_UNTIL(cx, has_hero_in_view(cx));
        wu_layer(cx, .clip = "draw", .fade = row_of(cx)->fade);
        wu_play_sound(cx, "sounds/bow", .entity = cx->self);
        WU_WAIT_EVENT(cx, WuCue);
        shoot_arrow(cx, row_of(cx), wu_part_position(cx, cx->self, "bow"), the_hero(cx));
        WU_WAIT(cx, wu_clip_length(cx, "draw"));
    }
    WU_END(cx);
}

static void reel(WuContext *cx) {
    WU_BEGIN(cx);
    wu_play_clip(cx, "reel", 0);
    WU_WAIT_UNTIL(cx, wu_clip_finished(cx));
    WU_END(cx);
}

static void perish(WuContext *cx) {
    WU_BEGIN(cx);
    wu_remove_body(cx, cx->self);
    wu_play_clip(cx, "die", 0);
    WU_WAIT_UNTIL(cx, wu_clip_finished(cx));
    wu_burst(cx, "effects/puff", .position = wu_position(cx, cx->self), .scale = wu_pose(cx, cx->self).scale);
    wu_play_sound(cx, "sounds/pop", .entity = cx->self);
    wu_hide(cx, cx->self);
    WU_END(cx);
}

static bool has_no_hp(WuContext *cx) { return wu_self(cx, Rat)->hp <= 0; }
static bool is_heavy(WuContext *cx) { return wu_payload(cx, Hit)->damage >= row_of(cx)->poise; }

static const WuState states[] = {
    [UNAWARE] = {"unaware", .first = "patrol"},
    [PATROL] = {"patrol", .parent = "unaware", .enter = show_gaze, .task = walk_the_round},
    [SLEEP] = {"sleep", .parent = "unaware", .enter = sleep_enter},
    [SEARCH] = {"search", .parent = "unaware", .enter = show_gaze, .task = search, .reenter = true},
    [HUNT] = {"hunt", .first = "startle", .enter = note_the_hero, .update = keep_track},
    [STARTLE] = {"startle", .parent = "hunt", .task = raise_the_alarm},
    [CHASE] = {"chase", .parent = "hunt", .enter = give_chase, .update = stride},
    [LUNGE] = {"lunge", .parent = "hunt", .task = lunge, .must_finish = true},
    [SHOOT] = {"shoot", .parent = "hunt", .task = shoot, .update = keep_distance},
    [REEL] = {"reel", .parent = "hunt", .task = reel},
    [PERISH] = {"die", .task = perish},
};
static const WuTransition transitions[] = {
    {WU_ANY_STATE, "die", WU_ON(Hit), WU_WHEN(has_no_hp), .force = true},
    {"unaware", "hunt", WU_ON(Hit)},
    {"unaware", "search", WU_ON(Noise), WU_WHEN(hears)},
    {"patrol", "hunt", WU_WHEN(sees_hero)},
    {"search", "hunt", WU_WHEN(sees_hero)},
    {"search", "patrol", .finished = true},
    {"hunt", "search", WU_WHEN(has_lost_hero)},
    {"hunt", "reel", WU_ON(Hit), WU_WHEN(is_heavy), .force = true},
    {"startle", "chase", .finished = true},
    {"chase", "lunge", WU_WHEN(can_lunge)},
    {"lunge", "chase", .finished = true},
    {"reel", "chase", .finished = true},
};

static void on_hit(WuContext *cx, const Hit *hit) {
    int damage = hit->damage * (wu_in_state(cx, UNAWARE) ? row_of(cx)->surprise : 1);
    wu_self(cx, Rat)->hp -= damage;
    show_damage(cx, damage, row_of(cx)->height);
    wu_layer(cx, .clip = "flinch", .additive = true);
}

/* One with no route keeps to the place that the scene gave it. */
static void rat_show(WuContext *cx) {
    Rat *rat = wu_self(cx, Rat);
    rat->hp = row_of(cx)->hp;
    if (!rat->stops) rat->route[rat->stops++] = wu_position(cx, cx->self);
    wu_body(cx, cx->self, .radius = row_of(cx)->radius, .height = row_of(cx)->height, .layers = MONSTERS);
    wu_listen(cx, Hit, on_hit);
}

WU_DEFINE_KIND(Rat, .show = rat_show, WU_STATES(states), WU_TRANSITIONS(transitions),
               WU_FIELDS(Rat, WU_ROW(row, RatRow), hp, route, WU_RANGE(stops, 0, MOST_STOPS),
                         WU_RANGE(next_stop, 0, MOST_STOPS - 1), suspect, seen));
