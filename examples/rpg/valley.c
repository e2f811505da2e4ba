/* The procedures: the scene that the hero is in, and who has the pointer. Only `playing` captures it, so it is
 * free in the rest. */
#include "rpg.h"

WU_DEFINE_DATA(Valley, WU_FIELDS(Valley, hero, scene, kills, line, bell_home));
WU_DEFINE_SIGNAL(Resume);

WuEntity the_hero(WuContext *cx) { return wu_shared(cx, Valley)->hero; }

const Level *level(WuContext *cx) {
    const Level *row = wu_find_row(cx, Level, wu_scene_address(cx, wu_shared(cx, Valley)->scene));
    return row ? row : wu_row(cx, Level, VILLAGE);
}

Quest quest(WuContext *cx) {
    const Valley *valley = wu_shared(cx, Valley);
    if (valley->bell_home) return QUEST_BELL_HOME;
    if (wu_has(cx, valley->hero, &carrying_bell)) return QUEST_BELL_FOUND;
    return valley->kills < game(cx)->quest_kills ? QUEST_OPEN : QUEST_ROAD_CLEAR;
}

static void count_kill(WuContext *cx, const MonsterDied *died) {
    (void)died;
    if (++wu_shared(cx, Valley)->kills == game(cx)->quest_kills) announce(cx, "The road is clear");
}

static void finish_quest(WuContext *cx, const BellReturned *returned) {
    (void)returned;
    wu_shared(cx, Valley)->bell_home = true;
    wu_play_sound(cx, "sounds/quest");
    announce(cx, "The bell is home!");
}

/* Indoors the camera keeps its distance and looks down into the rooms, where an orbit would bump into walls. */
static void arrive(WuContext *cx, const WuSceneLoaded *loaded) {
    WuContext *scene = wu_in(cx, loaded->scene);
    const Level *here = level(cx);
    float pitch = WU_DEGREES(here->camera_pitch);
    if (here->indoors)
        wu_follow(scene, .entity = the_hero(cx), .height = here->camera_height, .ease = 0.15f,
                  .offset = wu_times(wu_vec3(0, wu_sin(pitch), wu_cos(pitch)), here->camera_distance));
    else
        wu_orbit(scene, .entity = the_hero(cx), .distance = here->camera_distance,
                 .height = here->camera_height, .yaw = WU_PI, .pitch = pitch);
    wu_play_music(scene, here->music);
    announce(cx, here->title);
}

static void valley_enter(WuContext *cx) {
    WuEntity hero = wu_show(cx, Hero, {.hp = hero_row(cx)->hp, .stamina = hero_row(cx)->stamina},
                            .asset = "characters/hero", .yaw = WU_PI);
    wu_remember_scenes(cx);
    wu_share(cx, Valley, {.hero = hero, .scene = wu_load_scene(cx, VILLAGE, .fade = game(cx)->fade_seconds)});
    wu_listen(cx, WuSceneLoaded, arrive);
    wu_listen(cx, MonsterDied, count_kill);
    wu_listen(cx, BellReturned, finish_quest);
    wu_start(cx, welcome_old_save);
    wu_open(cx, Hud, {0});
}

static void playing_enter(WuContext *cx) { wu_capture_pointer(cx); }

static void look_around(WuContext *cx) {
    WuVec2 mouse = wu_look(cx), stick = wu_stick(cx, "look");
    float by_mouse = WU_DEGREES(game(cx)->mouse_turn), by_stick = WU_DEGREES(game(cx)->stick_turn) * cx->dt;
    wu_turn_camera(cx, mouse.x * by_mouse + stick.x * by_stick, mouse.y * by_mouse - stick.y * by_stick);
}

static void playing_update(WuContext *cx) {
    look_around(cx);
    if (wu_pressed(cx, "talk")) wu_send(cx, in_reach_of(cx, the_hero(cx), LOCKS), Tried, {0});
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
static bool has_arrived(WuContext *cx) {
    return wu_time_in_state(cx) >= game(cx)->arrival_seconds &&
           wu_scene_ready(cx, wu_shared(cx, Valley)->scene);
}
static bool menu_key(WuContext *cx) { return wu_pressed(cx, "menu"); }

static const WuState states[] = {
    {.name = "loading"},
    {"valley", .first = "arriving", .enter = valley_enter},
    {"arriving", .parent = "valley"},
    {"playing", .parent = "valley", .enter = playing_enter, .update = playing_update},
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
