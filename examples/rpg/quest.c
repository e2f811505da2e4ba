/* The key, the door, the chest and the bell. Their states are all that the game knows of how far the quest has
 * come, and their scenes remember those between visits. */
#include "rpg.h"

WU_DEFINE_SIGNAL(Tried);
WU_DEFINE_SIGNAL(BellReturned);

/* What the hero carries is a status. The thing that is seen, and the arm that holds it up, end with it. */

WU_DECLARE_KIND(Held, WU_NO_DATA);
static void held_show(WuContext *cx) { wu_pin(cx, "hand"); }
WU_DEFINE_KIND(Held, .show = held_show, WU_NO_FIELDS);

static void hold_up(WuContext *cx, const char *asset) {
    wu_show(cx, Held, {0}, .asset = asset, .parent = cx->self, .owner = wu_scope(cx));
    wu_layer(cx, .clip = "carry", .fade = hero_row(cx)->idle_fade);
}
static void hold_key(WuContext *cx) { hold_up(cx, "items/key"); }
static void hold_bell(WuContext *cx) { hold_up(cx, "items/bell"); }
WU_DEFINE_STATUS(carrying_key, .begin = hold_key);
WU_DEFINE_STATUS(carrying_bell, .begin = hold_bell);

static void give_hero(WuContext *cx, const WuStatus *thing, const char *news) {
    wu_apply(cx, the_hero(cx), thing, INFINITY);
    wu_burst(cx, "effects/sparkle", .position = wu_position(cx, cx->self));
    announce(cx, news);
}

/* The key. Its scene gives it a zone. */

static void take_key(WuContext *cx, const WuZoneEntered *entered) {
    (void)entered;
    give_hero(cx, &carrying_key, "The vault's key!");
    wu_play_sound(cx, "sounds/key");
    wu_hide(cx, cx->self);
}
static void key_show(WuContext *cx) { wu_listen(cx, WuZoneEntered, take_key); }
WU_DEFINE_KIND(Key, .show = key_show, WU_NO_FIELDS);

/* The door and the chest */

enum { SHUT, OPENING, OPEN };

static void await_hero(WuContext *cx) { wu_body(cx, cx->self, .radius = 0.5f, .ghost = true, .layers = LOCKS); }
static void stop_waiting(WuContext *cx) { wu_remove_body(cx, cx->self); }
static void stand_open(WuContext *cx) { wu_play_clip(cx, "open", 0); }
static bool hero_has_key(WuContext *cx) { return wu_has(cx, the_hero(cx), &carrying_key); }

static void bar_the_way(WuContext *cx) {
    wu_solid(cx, .position = wu_position(cx, cx->self), .yaw = wu_yaw(cx, cx->self),
             .size = wu_self(cx, Door)->size);
}

static void rattle(WuContext *cx, const Tried *tried) {
    (void)tried;
    if (hero_has_key(cx)) return;
    wu_play_clip(cx, "rattle", 0);
    wu_play_sound(cx, "sounds/locked");
    announce(cx, "Locked");
}

static void door_shut_enter(WuContext *cx) {
    await_hero(cx);
    bar_the_way(cx);
    wu_listen(cx, Tried, rattle);
}

static void swing_open(WuContext *cx) {
    WU_BEGIN(cx);
    bar_the_way(cx);
    wu_remove(cx, the_hero(cx), &carrying_key);
    wu_play_clip(cx, "opening", 0);
    wu_play_sound(cx, "sounds/door");
    WU_WAIT_UNTIL(cx, wu_clip_finished(cx));
    WU_END(cx);
}

static const WuState door_states[] = {[SHUT] = {"shut", .enter = door_shut_enter, .exit = stop_waiting},
                                      [OPENING] = {"opening", .task = swing_open},
                                      [OPEN] = {"open", .enter = stand_open}};
static const WuTransition door_transitions[] = {{"shut", "opening", WU_ON(Tried), WU_WHEN(hero_has_key)},
                                                {"opening", "open", .finished = true}};
WU_DEFINE_KIND(Door, WU_STATES(door_states), WU_TRANSITIONS(door_transitions), WU_FIELDS(Door, size));

/* The bell rings as it comes out, which wakes a king whom the hero has crept past. */
static void give_up_bell(WuContext *cx) {
    WU_BEGIN(cx);
    wu_play_clip(cx, "opening", 0);
    wu_play_sound(cx, "sounds/chest");
    WU_WAIT_UNTIL(cx, wu_clip_finished(cx));
    give_hero(cx, &carrying_bell, "The Harvest Bell!");
    make_noise(cx, 2 * hero_row(cx)->run_noise);
    WU_END(cx);
}

static const WuState chest_states[] = {[SHUT] = {"shut", .enter = await_hero, .exit = stop_waiting},
                                       [OPENING] = {"opening", .task = give_up_bell},
                                       [OPEN] = {"open", .enter = stand_open}};
static const WuTransition chest_transitions[] = {{"shut", "opening", WU_ON(Tried)},
                                                 {"opening", "open", .finished = true}};
WU_DEFINE_KIND(Chest, WU_STATES(chest_states), WU_TRANSITIONS(chest_transitions), WU_NO_FIELDS);

/* The belfry */

static void ring(WuContext *cx) { wu_play_clip(cx, "ring", 0.5f); }

/* The camera comes over to watch, and is the hero's again when the state ends. */
static void celebrate(WuContext *cx) {
    WU_BEGIN(cx);
    wu_follow(cx, .entity = cx->self, .height = 2,
              .offset = wu_along(wu_vec3(0, 0.5f, 0), wu_forward(cx, cx->self), 5.5f));
    ring(cx);
    wu_burst(cx, "effects/sparkle", .position = wu_position(cx, cx->self), .scale = 2);
    WU_WAIT(cx, game(cx)->banner_seconds);
    WU_END(cx);
}

static const WuState belfry_states[] = {
    {.name = "empty"}, {"celebrating", .task = celebrate}, {"ringing", .enter = ring}};
static const WuTransition belfry_transitions[] = {{"empty", "celebrating", WU_ON(BellReturned)},
                                                  {"celebrating", "ringing", .finished = true}};
WU_DEFINE_KIND(Belfry, WU_STATES(belfry_states), WU_TRANSITIONS(belfry_transitions), WU_NO_FIELDS);

Errand errand(WuContext *cx) {
    bool inside = level(cx)->indoors;
    if (quest(cx) == QUEST_BELL_HOME) return REST;
    if (quest(cx) == QUEST_BELL_FOUND) return inside ? LEAVE_BARROW : RETURN_BELL;
    if (!inside) return quest(cx) == QUEST_OPEN ? CLEAR_ROAD : ENTER_BARROW;
    if (wu_count(cx, Key)) return FIND_KEY;
    return hero_has_key(cx) ? UNLOCK_DOOR : OPEN_CHEST;
}
