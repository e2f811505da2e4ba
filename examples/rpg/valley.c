/* The procedures: the valley, and who has the pointer. Only `playing` captures it, so it is free in the rest.
 */
#include "rpg.h"

WU_DEFINE_DATA(Valley, WU_FIELDS(Valley, hero, kills, line, thanked));
WU_DEFINE_SIGNAL(Resume);

Quest quest(WuContext *cx) {
    return wu_shared(cx, Valley)->kills < level(cx)->quest_kills ? QUEST_OPEN : QUEST_DONE;
}

WU_DECLARE_KIND(Prop, { uint32_t row; });
static void prop_show(WuContext *cx) {
    const PropRow *row = wu_row_at(cx, PropRow, wu_self(cx, Prop)->row);
    wu_solid(cx, .position = wu_position(cx, cx->self), .yaw = wu_yaw(cx, cx->self), .radius = row->radius,
             .size = {row->width, row->height, row->depth});
    wu_see_through(cx);
}
WU_DEFINE_KIND(Prop, .show = prop_show, WU_FIELDS(Prop, row));

static void populate(WuContext *cx) {
    wu_show(cx, WuScenery, {0}, .asset = "scenery/valley");
    wu_show(cx, WuScenery, {0}, .asset = "scenery/forest");
    for (uint32_t i = 0; i < wu_row_count(cx, PropRow); i++) {
        const PropRow *row = wu_row_at(cx, PropRow, i);
        wu_show(cx, Prop, {i}, .asset = row->asset, .position = {row->x, 0, row->z},
                .yaw = WU_DEGREES(row->yaw));
    }
    for (uint32_t i = 0; i < wu_row_count(cx, VillagerRow); i++) {
        const VillagerRow *row = wu_row_at(cx, VillagerRow, i);
        wu_show(cx, Villager, {i}, .asset = row->asset, .position = {row->x, 0, row->z},
                .yaw = WU_DEGREES(row->yaw));
    }
    for (uint32_t i = 0; i < wu_row_count(cx, MonsterRow); i++) show_monster(cx, i);
}

static void count_kill(WuContext *cx, const MonsterDied *died) {
    (void)died;
    wu_shared(cx, Valley)->kills++;
}

static void valley_enter(WuContext *cx) {
    WuEntity hero = wu_show(cx, Hero, {.hp = hero_row(cx)->hp, .stamina = hero_row(cx)->stamina},
                            .asset = "characters/hero", .yaw = WU_PI);
    wu_share(cx, Valley, {.hero = hero});
    wu_floor(cx, .width = level(cx)->width, .depth = level(cx)->depth);
    populate(cx);
    wu_orbit(cx, .entity = hero, .distance = level(cx)->camera_distance, .height = level(cx)->camera_height,
             .yaw = WU_PI, .pitch = WU_DEGREES(level(cx)->camera_pitch));
    wu_listen(cx, MonsterDied, count_kill);
    wu_open(cx, Hud, {0});
}

static void playing_enter(WuContext *cx) { wu_capture_pointer(cx); }

static void look_around(WuContext *cx) {
    WuVec2 mouse = wu_look(cx), stick = wu_stick(cx, "look");
    float by_mouse = WU_DEGREES(level(cx)->mouse_turn), by_stick = WU_DEGREES(level(cx)->stick_turn) * cx->dt;
    wu_turn_camera(cx, mouse.x * by_mouse + stick.x * by_stick, mouse.y * by_mouse - stick.y * by_stick);
}

static void menu_enter(WuContext *cx) { wu_open(cx, Menu, {0}); }
static void talking_enter(WuContext *cx) { wu_open(cx, Dialogue, {0}); }
static void fallen_enter(WuContext *cx) { wu_open(cx, ReviveOffer, {0}); }

static void talking_update(WuContext *cx) {
    if (wu_pressed(cx, "talk") || wu_pressed(cx, "attack")) wu_signal(cx, NextLine);
}

static void fallen_update(WuContext *cx) {
    if (wu_pressed(cx, "revive")) wu_signal(cx, Revive);
}

static bool loaded(WuContext *cx) { return wu_assets_loading(cx) == 0; }
static bool has_arrived(WuContext *cx) { return wu_time_in_state(cx) >= level(cx)->arrival_seconds; }
static bool menu_key(WuContext *cx) { return wu_pressed(cx, "menu"); }

static const WuState states[] = {
    {.name = "loading"},
    {"valley", .first = "arriving", .enter = valley_enter},
    {"arriving", .parent = "valley"},
    {"playing", .parent = "valley", .enter = playing_enter, .update = look_around},
    {"menu", .parent = "valley", .enter = menu_enter},
    {"talking", .parent = "valley", .enter = talking_enter, .update = talking_update},
    {"fallen", .parent = "valley", .enter = fallen_enter, .update = fallen_update},
};
static const WuTransition transitions[] = {
    {"loading", "valley", WU_WHEN(loaded)},      {WU_ANY_STATE, "fallen", WU_ON(HeroDied)},
    {WU_ANY_STATE, "talking", WU_ON(TalkBegan)}, {"arriving", "playing", WU_WHEN(has_arrived)},
    {"playing", "menu", WU_WHEN(menu_key)},      {"playing", "menu", WU_ON(WuFocusLost)},
    {"menu", "playing", WU_WHEN(menu_key)},      {"menu", "playing", WU_ON(Resume)},
    {"talking", "playing", WU_ON(TalkEnded)},    {"fallen", "playing", WU_ON(Revive)},
};
WU_DEFINE_MACHINE(valley_procedures, WU_STATES(states), WU_TRANSITIONS(transitions));
