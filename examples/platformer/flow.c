/* The procedures: the title, and a journey through the levels. Each map names its music and the level after it.
 */
#include "platformer.h"

WU_DEFINE_DATA(Session, WU_FIELDS(Session, starts_in_cave));
WU_DEFINE_DATA(Journey, WU_FIELDS(Journey, level, hero, coins, tumbles, levels, ticks, home));
WU_DEFINE_SIGNAL(LanternLit);
WU_DEFINE_SIGNAL(GoalReached);
WU_DEFINE_SIGNAL(StartRequested);
WU_DEFINE_SIGNAL(ResumeRequested);
WU_DEFINE_SIGNAL(TitleRequested);

/* The floor's edges, the camera and the music go with the level. */
static void dress_level(WuContext *cx, WuScope scene, WuEntity hero) {
    WuContext *level = wu_in(cx, scene);
    WuMapInfo map = wu_map_info(cx, scene);
    WuVec3 middle = wu_mix(map.low, map.high, 0.5f);
    wu_floor(level, .side_view = true, .gravity = tuning(cx)->gravity, .center = middle,
             .width = map.high.x - map.low.x);
    wu_camera_2d(level, .width = 256, .height = 180, .background = map.background, .low = map.low,
                 .high = map.high, .follows = hero, .offset = {wu_is_null(hero) ? middle.x : 0, EYE_LEVEL, 0},
                 .dead_zone = {1, 1}, .ease = 0.2f);
    wu_show(level, WuScenery, {0}, .asset = "effects/fireflies", .position = {middle.x, 0, 0}, .owner = scene);
    wu_play_music(level, wu_map_text(cx, scene, "music", "sounds/meadow"));
}

static void on_title_loaded(WuContext *cx, const WuSceneLoaded *loaded) {
    dress_level(cx, loaded->scene, (WuEntity){0});
    wu_show(cx, WuScenery, {0}, .asset = "sprites/pip", .position = {19.3f, 3, 0});
}

static void title_enter(WuContext *cx) {
    wu_floor(cx, .side_view = true);
    wu_listen(cx, WuSceneLoaded, on_title_loaded);
    wu_load_scene(cx, "levels/title");
    wu_preload_scene(cx, "levels/meadow");
    wu_open(cx, TitleMenu, {0});
}

static void on_level_loaded(WuContext *cx, const WuSceneLoaded *loaded) {
    Journey *journey = wu_shared(cx, Journey);
    journey->hero = wu_scene_find(cx, loaded->scene, "hero");
    dress_level(cx, loaded->scene, journey->hero);
    wu_open(wu_in(cx, loaded->scene), Banner, {0});
    wu_ask_save(cx);
}

static void on_lantern_lit(WuContext *cx, const LanternLit *lit) {
    (void)lit;
    wu_ask_save(cx);
}

static void journey_enter(WuContext *cx) {
    wu_floor(cx, .side_view = true);
    const char *first = wu_shared(cx, Session)->starts_in_cave ? "levels/cave" : "levels/meadow";
    wu_share(cx, Journey, {.level = wu_load_scene(cx, first)});
    wu_listen(cx, WuSceneLoaded, on_level_loaded);
    wu_listen(cx, LanternLit, on_lantern_lit);
    wu_open(cx, Hud, {0});
}

static void count_time(WuContext *cx) { wu_shared(cx, Journey)->ticks++; }

static void paused_enter(WuContext *cx) {
    wu_pause(cx);
    wu_duck(cx, WU_MUSIC, -10);
    wu_open(cx, PauseMenu, {0});
}

enum { LOADING, TITLE, JOURNEY, PLAYING, PAUSED, CLEARED, HOME };

static void celebrate(WuContext *cx) {
    Journey *journey = wu_shared(cx, Journey);
    const char *next = wu_map_text(cx, journey->level, "next", NULL);
    WU_BEGIN(cx);
    journey->levels++;
    wu_duck(cx, WU_MUSIC, -20);
    wu_play_sound(cx, "sounds/goal");
    wu_burst(cx, "effects/confetti", .position = wu_position(cx, journey->hero));
    WU_WAIT(cx, 1.8f);
    if (next) wu_change_scene(cx, journey->level, next, .fade = 0.4f);
    else wu_goto(cx, HOME);
    WU_END(cx);
}

static void home_enter(WuContext *cx) {
    wu_shared(cx, Journey)->home = true;
    wu_ask_discard(cx);
    wu_open(cx, Ending, {0});
}

static bool loaded(WuContext *cx) { return wu_assets_loading(cx) == 0; }
static bool pause_pressed(WuContext *cx) { return wu_pressed(cx, "pause"); }

static const WuState states[] = {
    [LOADING] = {.name = "loading"},
    [TITLE] = {"title", .enter = title_enter},
    [JOURNEY] = {"journey", .first = "playing", .enter = journey_enter},
    [PLAYING] = {"playing", .parent = "journey", .update = count_time},
    [PAUSED] = {"paused", .parent = "journey", .enter = paused_enter},
    [CLEARED] = {"cleared", .parent = "journey", .task = celebrate},
    [HOME] = {"home", .parent = "journey", .enter = home_enter},
};
static const WuTransition transitions[] = {
    {"loading", "title", WU_WHEN(loaded)},         {"title", "journey", WU_ON(StartRequested)},
    {"playing", "paused", WU_WHEN(pause_pressed)}, {"playing", "paused", WU_ON(WuFocusLost)},
    {"paused", "playing", WU_WHEN(pause_pressed)}, {"paused", "playing", WU_ON(ResumeRequested)},
    {"playing", "cleared", WU_ON(GoalReached)},    {"cleared", "playing", WU_ON(WuSceneLoaded)},
    {"journey", "title", WU_ON(TitleRequested)},
};
WU_DEFINE_MACHINE(flow, WU_STATES(states), WU_TRANSITIONS(transitions));
