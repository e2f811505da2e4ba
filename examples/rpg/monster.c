/* Monsters wander, chase, attack and go home. What holds for a whole hunt is written once, on its parent. */
#include "rpg.h"

WU_DEFINE_SIGNAL(MonsterDied);

static const MonsterRow *row_of(WuContext *cx) { return wu_row_at(cx, MonsterRow, wu_self(cx, Monster)->row); }
static WuVec3 home_of(const MonsterRow *row) { return wu_vec3(row->x, 0, row->z); }
static WuEntity prey(WuContext *cx) { return wu_shared(cx, Valley)->hero; }

void show_monster(WuContext *cx, uint32_t row) {
    const MonsterRow *kind = wu_row_at(cx, MonsterRow, row);
    wu_show(cx, Monster, {.row = row, .hp = kind->hp}, .asset = kind->asset, .position = home_of(kind),
            .scale = kind->scale);
}

static void wander(WuContext *cx) {
    const MonsterRow *row = row_of(cx);
    WU_BEGIN(cx);
    for (;;) {
        WuVec3 way = wu_heading(wu_random_between(wu_dice(cx), -WU_PI, WU_PI));
        wu_seek(cx, .point = wu_along(home_of(row), way, row->wander_radius), .speed = row->wander_speed,
                .stop = row->radius);
        WU_WAIT(cx, wu_random_between(wu_dice(cx), row->wander_seconds / 2, row->wander_seconds));
    }
    WU_END(cx);
}

static void waddle(WuContext *cx) {
    const WuBlendPoint gaits[] = {{"idle", 0}, {"walk", row_of(cx)->wander_speed}};
    wu_play_blend(cx, gaits, WU_COUNT(gaits), wu_speed(cx, cx->self), row_of(cx)->fade);
}

static void chase(WuContext *cx) { wu_seek(cx, .entity = prey(cx), .speed = row_of(cx)->chase_speed); }

static bool in_reach(WuContext *cx) { return wu_distance_between(cx, cx->self, prey(cx)) <= row_of(cx)->reach; }

/* The blow lands at the clip's cue, so there is time to step away. */
static void headbutt(WuContext *cx) {
    WU_BEGIN(cx);
    wu_face(cx, cx->self, wu_position(cx, prey(cx)));
    wu_play_clip(cx, "attack", row_of(cx)->fade);
    WU_WAIT_EVENT(cx, WuCue);
    if (in_reach(cx)) wu_send(cx, prey(cx), Hit, {row_of(cx)->damage});
    WU_WAIT_UNTIL(cx, wu_clip_finished(cx));
    WU_END(cx);
}

static void go_home(WuContext *cx) {
    const MonsterRow *row = row_of(cx);
    wu_seek(cx, .point = home_of(row), .speed = row->chase_speed, .stop = row->radius + row->wander_radius);
}

static void die_and_grow_again(WuContext *cx) {
    WU_BEGIN(cx);
    wu_remove_body(cx, cx->self);
    wu_signal(cx, MonsterDied);
    wu_play_clip(cx, "die", 0);
    WU_WAIT_UNTIL(cx, wu_clip_finished(cx));
    wu_burst(cx, "effects/spores", .position = wu_position(cx, cx->self), .scale = row_of(cx)->scale);
    wu_opacity(cx, 0);
    WU_WAIT(cx, row_of(cx)->respawn_seconds);
    wu_burst(cx, "effects/spores", .position = home_of(row_of(cx)));
    show_monster(cx, wu_self(cx, Monster)->row);
    wu_hide(cx, cx->self);
    WU_END(cx);
}

static bool gives_up(WuContext *cx) {
    const Hero *hero = wu_get(cx, Hero, prey(cx));
    return !hero || hero->hp == 0 ||
           wu_distance(home_of(row_of(cx)), wu_position(cx, prey(cx))) > row_of(cx)->leash;
}
static bool sees_hero(WuContext *cx) {
    return wu_distance_between(cx, cx->self, prey(cx)) <= row_of(cx)->sight && !gives_up(cx);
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
};

static void on_hit(WuContext *cx, const Hit *hit) {
    WuVec3 here = wu_position(cx, cx->self);
    wu_self(cx, Monster)->hp -= hit->damage;
    wu_flash(cx);
    wu_burst(cx, "effects/hit", .position = here);
    wu_float_text(cx, .number = hit->damage, .position = wu_add(here, wu_vec3(0, row_of(cx)->scale, 0)));
}

static void monster_show(WuContext *cx) {
    wu_body(cx, cx->self, .radius = row_of(cx)->radius, .layers = MONSTERS);
    wu_listen(cx, Hit, on_hit);
}

WU_DEFINE_KIND(Monster, .show = monster_show, WU_STATES(states), WU_TRANSITIONS(transitions),
               WU_FIELDS(Monster, row, hp));
