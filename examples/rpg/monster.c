/* Monsters wander, chase, attack and go home. What holds for a whole hunt is written once, on its parent. */
#include "rpg.h"

WU_DEFINE_SIGNAL(MonsterDied);

static const MonsterRow *row_of(WuContext *cx) { return wu_row_at(cx, MonsterRow, wu_self(cx, Monster)->row); }
static WuVec3 home_of(WuContext *cx) { return wu_self(cx, Monster)->home; }

static void wander(WuContext *cx) {
    const MonsterRow *row = row_of(cx);
    WU_BEGIN(cx);
    for (;;) {
        WuVec3 way = wu_heading(wu_random_between(wu_dice(cx), -WU_PI, WU_PI));
        wu_seek(cx, .point = wu_along(home_of(cx), way, row->wander_radius), .speed = row->wander_speed,
                .stop = row->radius);
        WU_WAIT(cx, wu_random_between(wu_dice(cx), row->wander_seconds / 2, row->wander_seconds));
    }
    WU_END(cx);
}

static void waddle(WuContext *cx) {
    const WuBlendPoint gaits[] = {{"idle", 0}, {"walk", row_of(cx)->wander_speed}};
    wu_play_blend(cx, gaits, WU_COUNT(gaits), wu_speed(cx, cx->self), row_of(cx)->fade);
}

static void chase(WuContext *cx) { wu_seek(cx, .entity = the_hero(cx), .speed = row_of(cx)->chase_speed); }

static bool in_reach(WuContext *cx) {
    return wu_distance_between(cx, cx->self, the_hero(cx)) <= row_of(cx)->reach;
}

/* The blow lands at the clip's cue, so there is time to step away. */
static void headbutt(WuContext *cx) {
    WU_BEGIN(cx);
    wu_face(cx, cx->self, wu_position(cx, the_hero(cx)));
    wu_play_clip(cx, "attack", row_of(cx)->fade);
    WU_WAIT_EVENT(cx, WuCue);
    if (in_reach(cx)) wu_send(cx, the_hero(cx), Hit, {row_of(cx)->damage});
    WU_WAIT_UNTIL(cx, wu_clip_finished(cx));
    WU_END(cx);
}

static void go_home(WuContext *cx) {
    const MonsterRow *row = row_of(cx);
    wu_seek(cx, .point = home_of(cx), .speed = row->chase_speed, .stop = row->radius + row->wander_radius);
}

static void take_body(WuContext *cx) {
    wu_body(cx, cx->self, .radius = row_of(cx)->radius, .layers = MONSTERS);
}

/* One that the village remembers as dead starts in this state, and only has to wait. */
static void die_and_grow_again(WuContext *cx) {
    WU_BEGIN(cx);
    wu_remove_body(cx, cx->self);
    if (wu_previous_state(cx) != WU_NO_STATE) {
        wu_play_clip(cx, "die", 0);
        WU_WAIT_UNTIL(cx, wu_clip_finished(cx));
        wu_burst(cx, "effects/spores", .position = wu_position(cx, cx->self),
                 .scale = wu_pose(cx, cx->self).scale);
        wu_play_sound(cx, "sounds/pop", .entity = cx->self);
    }
    wu_opacity(cx, 0);
    WU_WAIT(cx, row_of(cx)->respawn_seconds);
    wu_self(cx, Monster)->hp = row_of(cx)->hp;
    wu_teleport(cx, cx->self, home_of(cx));
    wu_burst(cx, "effects/spores", .position = home_of(cx));
    take_body(cx);
    WU_END(cx);
}

static bool gives_up(WuContext *cx) {
    return !hero_lives(cx) || wu_distance(home_of(cx), wu_position(cx, the_hero(cx))) > row_of(cx)->leash;
}
static bool sees_hero(WuContext *cx) {
    return wu_distance_between(cx, cx->self, the_hero(cx)) <= row_of(cx)->sight && !gives_up(cx);
}
static bool is_home(WuContext *cx) { return wu_arrived(cx, cx->self); }
static bool has_no_hp(WuContext *cx) { return wu_self(cx, Monster)->hp <= 0; }

static const WuState states[] = {
    {"wander", .task = wander, .update = waddle},
    {"hunt", .first = "chase"},
    {"chase", .parent = "hunt", .enter = chase, .update = waddle},
    {"attack", .parent = "hunt", .task = headbutt, .must_finish = true},
    {"go_home", .enter = go_home, .update = waddle},
    {"die", .task = die_and_grow_again},
};
static const WuTransition transitions[] = {
    {WU_ANY_STATE, "die", WU_ON(Hit), WU_WHEN(has_no_hp), .force = true},
    {"wander", "hunt", WU_WHEN(sees_hero)},
    {"hunt", "go_home", WU_WHEN(gives_up)},
    {"chase", "attack", WU_WHEN(in_reach)},
    {"attack", "chase", .finished = true},
    {"go_home", "wander", WU_WHEN(is_home)},
    {"die", "wander", .finished = true},
};

void show_damage(WuContext *cx, int damage, float height) {
    WuVec3 here = wu_position(cx, cx->self);
    wu_flash(cx);
    wu_burst(cx, "effects/hit", .position = here);
    wu_play_sound(cx, "sounds/hit", .entity = cx->self);
    wu_float_text(cx, .number = damage, .position = wu_add(here, wu_vec3(0, height, 0)));
}

static void on_hit(WuContext *cx, const Hit *hit) {
    wu_self(cx, Monster)->hp -= hit->damage;
    show_damage(cx, hit->damage, wu_pose(cx, cx->self).scale);
    if (has_no_hp(cx)) wu_signal(cx, MonsterDied);
}

/* On a later visit, the scene then puts back the fields and the state that it was left with. */
static void monster_show(WuContext *cx) {
    wu_self(cx, Monster)->hp = row_of(cx)->hp;
    wu_self(cx, Monster)->home = wu_position(cx, cx->self);
    take_body(cx);
    wu_listen(cx, Hit, on_hit);
}

WU_DEFINE_KIND(Monster, .show = monster_show, WU_STATES(states), WU_TRANSITIONS(transitions),
               WU_FIELDS(Monster, WU_ROW(row, MonsterRow), hp, home));
