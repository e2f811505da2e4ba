/* The scene: platforms, stars to collect, and the player's hands on the hero's blackboard. */
#include "jump.h"

WU_DEFINE_DATA(Garden, WU_FIELDS(Garden, hero, WU_ROW(character, Character), stars));

static const Level *level(WuContext *cx) { return wu_row(cx, Level, "garden"); }

/* Its prefab fills a unit cube, and is stretched to the size of its solid. */
WU_DECLARE_KIND(Ledge, {
    WuVec3 size;
    bool round;
});
static void ledge_show(WuContext *cx) {
    const Ledge *ledge = wu_self(cx, Ledge);
    wu_solid(cx, .position = wu_position(cx, cx->self), .size = ledge->size,
             .radius = ledge->round ? ledge->size.x / 2 : 0);
    wu_stretch(cx, ledge->size);
    wu_see_through(cx);
}
WU_DEFINE_KIND(Ledge, .show = ledge_show, WU_FIELDS(Ledge, size, round));

static void star_update(WuContext *cx) {
    Garden *garden = wu_shared(cx, Garden);
    WuVec3 here = wu_position(cx, cx->self);
    if (!wu_count_near(cx, .center = here, .radius = level(cx)->star_reach)) return;
    wu_play_sound(cx, "sounds/star", .semitones = (float)garden->stars++);
    wu_burst(cx, "effects/sparkle", .position = here);
    wu_hide(cx, cx->self);
}
WU_DEFINE_KIND(Star, .update = star_update, WU_FIELDS(Star, place));

static void become(WuContext *cx, uint32_t character, WuPose pose) {
    Garden *garden = wu_shared(cx, Garden);
    bool first = !wu_hide(cx, garden->hero);
    garden->character = character;
    garden->hero = show_hero(cx, wu_row_at(cx, Character, character), pose);
    /* The rig belongs to the hero that it follows. */
    wu_follow(wu_as(cx, garden->hero), .entity = garden->hero, .ease = level(cx)->camera_ease, .glide = !first,
              .offset = {0, level(cx)->camera_up, level(cx)->camera_back}, .height = level(cx)->camera_height);
}

static void garden_enter(WuContext *cx) {
    wu_share(cx, Garden, {0});
    wu_floor(cx, .width = level(cx)->width, .depth = level(cx)->depth, .gravity = level(cx)->gravity);
    wu_show(cx, WuScenery, {0}, .asset = "scenery/garden");
    wu_show(cx, WuScenery, {0}, .asset = "scenery/plants");
    for (uint32_t i = 0; i < wu_row_count(cx, Platform); i++) {
        const Platform *row = wu_row_at(cx, Platform, i);
        wu_show(cx, Ledge, {.size = {row->width, row->height, row->depth}, .round = row->round},
                .asset = row->asset, .position = {row->x, row->y, row->z});
    }
    become(cx, 0, (WuPose){0});
    wu_open(cx, Hud, {0});
    wu_play_music(cx, "sounds/music");
}

/* Procedures update before entities, so the hero's states see this tick's input. */
static void garden_update(WuContext *cx) {
    const Garden *garden = wu_shared(cx, Garden);
    Hero *hero = wu_get(cx, Hero, garden->hero);
    if (!hero) return;
    hero->tuning = *wu_row_at(cx, Character, garden->character);
    hero->move = wu_camera_relative(cx, wu_stick(cx, "move"));
    hero->jump = wu_pressed(cx, "jump");
    if (wu_pressed(cx, "swap") && wu_grounded(cx, garden->hero)) {
        wu_burst(cx, "effects/sparkle", .position = wu_position(cx, garden->hero));
        wu_play_sound(cx, "sounds/pop");
        become(cx, (garden->character + 1) % wu_row_count(cx, Character), wu_pose(cx, garden->hero));
    }
    if (wu_pressed(cx, "quit")) wu_quit(cx, 0);
}

static void scatter_stars(WuContext *cx) {
    wu_shared(cx, Garden)->stars = 0;
    for (uint32_t i = 0; i < wu_row_count(cx, StarPlace); i++) {
        const StarPlace *place = wu_row_at(cx, StarPlace, i);
        wu_show(cx, Star, {.place = i}, .asset = "props/star", .position = {place->x, place->y, place->z});
    }
}

static void party(WuContext *cx) {
    WU_BEGIN(cx);
    wu_burst(cx, "effects/confetti", .position = wu_position(cx, wu_shared(cx, Garden)->hero));
    wu_play_sound(cx, "sounds/fanfare", .duck = -12);
    WU_WAIT(cx, level(cx)->party_seconds);
    WU_END(cx);
}

static bool loaded(WuContext *cx) { return wu_assets_loading(cx) == 0; }
static bool no_star_is_left(WuContext *cx) { return wu_count(cx, Star) == 0; }

static const WuState states[] = {
    {.name = "loading"},
    {"garden", .first = "collecting", .enter = garden_enter, .update = garden_update},
    {"collecting", .parent = "garden", .enter = scatter_stars},
    {"party", .parent = "garden", .task = party},
};
static const WuTransition transitions[] = {
    {"loading", "garden", WU_WHEN(loaded)},
    {"collecting", "party", WU_WHEN(no_star_is_left)},
    {"party", "collecting", .finished = true},
};
WU_DEFINE_MACHINE(garden_procedures, WU_STATES(states), WU_TRANSITIONS(transitions));
