#include "selection.h"

#include "player.h"

#define SPOTLIGHT_EASE 12.0f

static float place_of(WuContext *cx, Character who) {
    return who == GIRL ? -tuning(cx)->choice_x : tuning(cx)->choice_x;
}

WU_DECLARE_KIND(Choice, { Character who; });
enum { SELECTABLE, FALLING };

static void on_selected(WuContext *cx, const CharacterSelected *event) {
    if (event->who == wu_self(cx, Choice)->who) wu_hide(cx, cx->self);
    else wu_goto(cx, FALLING);
}

static void selectable_enter(WuContext *cx) {
    wu_body(cx, cx->self, .radius = tuning(cx)->player_radius, .height = tuning(cx)->player_height,
            .layers = CHILDREN);
    wu_listen(cx, CharacterSelected, on_selected);
}

static void selectable_update(WuContext *cx) {
    wu_play_clip(cx, wu_hovered(cx, cx->self) ? "cheer" : "idle", 0.15f);
    if (wu_clicked(cx, cx->self)) wu_fire(cx, CharacterSelected, {.who = wu_self(cx, Choice)->who});
}

static void fall_and_leave(WuContext *cx) {
    WU_BEGIN(cx);
    wu_remove_body(cx, cx->self);
    wu_play_clip(cx, "die", 0.1f);
    wu_play_sound(cx, "sounds/select");
    WU_WAIT(cx, tuning(cx)->choice_leaves_after);
    wu_burst(cx, "effects/poof", .position = wu_position(cx, cx->self));
    wu_hide(cx, cx->self);
    WU_END(cx);
}

static const WuState states[] = {
    [SELECTABLE] = {"selectable", .enter = selectable_enter, .update = selectable_update},
    [FALLING] = {"falling", .task = fall_and_leave},
};

WU_DEFINE_KIND(Choice, .group = "player", WU_STATES(states), WU_FIELDS(Choice, WU_ENUM(who, character_ids)));

/* It follows the pointer. Keys and the gamepad move it too, and choose whoever it is on. */
WU_DECLARE_KIND(Spotlight, { float goal; });

static void spotlight_show(WuContext *cx) {
    wu_light(cx, .entity = cx->self, .position = {0, 7, 3}, .direction = {0, -7, -3}, .cone = WU_DEGREES(14),
             .range = 20, .strength = 2.5f);
}

static void spotlight_update(WuContext *cx) {
    Spotlight *light = wu_self(cx, Spotlight);
    float girl = place_of(cx, GIRL), boy = place_of(cx, BOY);
    if (wu_pointer_moved(cx)) light->goal = wu_clamp(wu_pointer_on_floor(cx).x, girl, boy);
    if (wu_pressed(cx, WU_UI_LEFT)) light->goal = girl;
    if (wu_pressed(cx, WU_UI_RIGHT)) light->goal = boy;
    if (wu_pressed(cx, WU_UI_ACCEPT)) wu_fire(cx, CharacterSelected, {.who = light->goal <= 0 ? GIRL : BOY});
    WuVec3 here = wu_position(cx, cx->self);
    wu_set_position(cx, cx->self, wu_mix(here, wu_vec3(light->goal, 0, 0), SPOTLIGHT_EASE * cx->dt));
}

WU_DEFINE_KIND(Spotlight, .group = "scenery", .show = spotlight_show, .update = spotlight_update,
               WU_FIELDS(Spotlight, goal));

void stage_selection(WuContext *cx) {
    /* A narrow view needs a wider lens and a step back to hold both children. */
    wu_cut_camera(cx, (WuCamera){.position = {0, 3.4f, 7},
                                 .target = {0, 1, 0},
                                 .upright = {.offset = {0, 3.5f, 10.3f}, .fov = WU_DEGREES(64)}});
    for (Character who = GIRL; who < CHARACTER_COUNT; who++)
        wu_show(in_round(cx), Choice, {.who = who}, .asset = character_assets[who],
                .position = {place_of(cx, who), 0, 0});
    float first = place_of(cx, GIRL);
    wu_show(cx, Spotlight, {.goal = first}, .position = {first, 0, 0}, .owner = wu_scope(cx));
}
