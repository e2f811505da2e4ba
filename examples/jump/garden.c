/* The scene: platforms, stars to collect, and the player's hands on the hero's blackboard. */
#include "jump.h"

WU_DEFINE_DATA(Garden, WU_FIELDS(Garden, heroes, WU_ROW(characters, Character), stars, together));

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

static void become(WuContext *cx, int who, uint32_t character, WuPose pose) {
    Garden *garden = wu_shared(cx, Garden);
    wu_hide(cx, garden->heroes[who]);
    garden->characters[who] = character;
    garden->heroes[who] = show_hero(cx, wu_row_at(cx, Character, character), pose);
    if (who) wu_tint(wu_as(cx, garden->heroes[who]), wu_rgb(0x70c8ff));
    wu_join_group(wu_as(cx, garden->heroes[who]), garden->heroes[who]);
}

/* The first to join takes the hero who is there. The second drops in beside. */
static void on_joined(WuContext *cx, const WuPlayerJoined *joined) {
    WuVec3 place = wu_position(cx, wu_shared(cx, Garden)->heroes[0]);
    if (joined->player == 2) become(cx, 1, 0, (WuPose){.position = wu_add(place, wu_vec3(0.2f, 2, 0))});
    wu_play_sound(cx, "sounds/pop");
}

static void garden_enter(WuContext *cx) {
    wu_floor(cx, .width = level(cx)->width, .depth = level(cx)->depth, .gravity = level(cx)->gravity);
    wu_show(cx, WuScenery, {0}, .asset = "scenery/garden");
    wu_show(cx, WuScenery, {0}, .asset = "scenery/plants");
    for (uint32_t i = 0; i < wu_row_count(cx, Platform); i++) {
        const Platform *row = wu_row_at(cx, Platform, i);
        wu_show(cx, Ledge, {.size = {row->width, row->height, row->depth}, .round = row->round},
                .asset = row->asset, .position = {row->x, row->y, row->z});
    }
    become(cx, 0, 0, (WuPose){0});
    wu_follow(cx, .group_margin = level(cx)->camera_margin, .ease = level(cx)->camera_ease,
              .offset = {0, level(cx)->camera_up, level(cx)->camera_back}, .height = level(cx)->camera_height);
    wu_listen(cx, WuPlayerJoined, on_joined);
    if (wu_shared(cx, Garden)->together) wu_welcome_players(cx, MOST_HEROES);
    wu_open(cx, Hud, {0});
    wu_play_music(cx, "sounds/music");
}

static void read_hands(WuContext *cx, int who) {
    const Garden *garden = wu_shared(cx, Garden);
    WuContext *hands = wu_as_player(cx, player_of(garden, who));
    WuEntity entity = garden->heroes[who];
    Hero *hero = wu_get(cx, Hero, entity);
    if (!hero) return;
    hero->tuning = *wu_row_at(cx, Character, garden->characters[who]);
    hero->move = wu_camera_relative(cx, wu_stick(hands, "move"));
    hero->jump = wu_pressed(hands, "jump");
    if (wu_pressed(hands, "swap") && wu_grounded(cx, entity)) {
        wu_burst(cx, "effects/sparkle", .position = wu_position(cx, entity));
        wu_play_sound(cx, "sounds/pop");
        wu_rumble(hands, 0.4f, 0.2f);
        become(cx, who, (garden->characters[who] + 1) % wu_row_count(cx, Character), wu_pose(cx, entity));
    }
}

/* Procedures update before entities, so the heroes' states see this tick's input. */
static void garden_update(WuContext *cx) {
    Garden *garden = wu_shared(cx, Garden);
    for (int who = 0; who < MOST_HEROES; who++) read_hands(cx, who);
    if (!garden->together && wu_pressed(cx, "together")) garden->together = wu_welcome_players(cx, MOST_HEROES);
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
    wu_burst(cx, "effects/confetti", .position = wu_position(cx, wu_shared(cx, Garden)->heroes[0]));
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
