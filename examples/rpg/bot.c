/* --autoplay: hears of the quest, does each errand in turn, and leaves no rat in the barrow. */
#include "rpg.h"

/* Metres that it will walk for a bun. */
#define DETOUR 10

WU_DECLARE_DATA(Memory, {
    bool briefed;
    WuVec3 corner; /* The next on its way. */
});
WU_DEFINE_DATA(Memory, WU_FIELDS(Memory, briefed, corner));

typedef struct Goal {
    WuEntity entity;
    float reach; /* Where it presses F or attacks. With 0 it walks into the thing. */
    bool is_foe;
} Goal;

static WuEntity first_of(WuContext *cx, const WuKind *kind) {
    WuWalk walk = wu_walk_kind(cx, kind);
    return wu_next(&walk) ? walk.entity : (WuEntity){0};
}

/* Anything within a few strides on the same storey. Sleepers are left for last. */
static WuEntity foe_near(WuContext *cx, WuVec3 here) {
    for (WuFound found = wu_find(cx, .center = here, .radius = 5, .layers = MONSTERS); wu_next_found(&found);) {
        bool asleep = wu_get(cx, Rat, found.entity) && wu_in_state(wu_as(cx, found.entity), SLEEP);
        if (!asleep && fabsf(found.position.y - here.y) < 1 &&
            wu_in_sight(cx, wu_add(here, wu_vec3(0, 1, 0)), wu_add(found.position, wu_vec3(0, 1, 0))))
            return found.entity;
    }
    return (WuEntity){0};
}

/* A bun that is lying about, or else the nearest urn that holds one and is a short walk away. */
static Goal find_food(WuContext *cx, WuVec3 here, float sword) {
    if (wu_count(cx, Bun)) return (Goal){.entity = first_of(cx, WU_INFO(Bun))};
    for (WuFound found = wu_find(cx, .center = here, .radius = DETOUR, .layers = URNS); wu_next_found(&found);)
        if (wu_get(cx, Urn, found.entity)->holds_bun &&
            wu_path_length(cx, .entity = the_hero(cx), .to = found.position, .stop = 1) < DETOUR)
            return (Goal){found.entity, sword, true};
    return (Goal){0};
}

static Goal choose_goal(WuContext *cx, const Memory *memory, WuVec3 here) {
    float sword = wu_row_at(cx, Swing, 0)->reach, arm = hero_row(cx)->talk_reach - 0.3f;
    WuEntity foe = foe_near(cx, here);
    if (!wu_is_null(foe)) return (Goal){foe, sword + wu_body_of(cx, foe).radius / 2, true};
    bool hurt = wu_get(cx, Hero, the_hero(cx))->hp + hero_row(cx)->bun_hp < hero_row(cx)->hp;
    Goal food = hurt ? find_food(cx, here, sword) : (Goal){0};
    if (!wu_is_null(food.entity)) return food;
    if (errand(cx) == LEAVE_BARROW && wu_count(cx, Rat)) return (Goal){first_of(cx, WU_INFO(Rat)), sword, true};
    switch (memory->briefed ? errand(cx) : RETURN_BELL) {
    case CLEAR_ROAD:
        return (Goal){wu_nearest(cx, .center = here, .radius = INFINITY, .layers = MONSTERS), sword, true};
    case FIND_KEY: return (Goal){.entity = first_of(cx, WU_INFO(Key))};
    case UNLOCK_DOOR: return (Goal){first_of(cx, WU_INFO(Door)), arm, false};
    case OPEN_CHEST: return (Goal){first_of(cx, WU_INFO(Chest)), arm, false};
    case ENTER_BARROW:
    case LEAVE_BARROW: return (Goal){.entity = first_of(cx, WU_INFO(Exit))};
    default: return (Goal){wu_nearest(cx, .center = here, .radius = INFINITY, .layers = VILLAGERS), arm, false};
    }
}

static WuVec3 next_corner(WuContext *cx, WuVec3 here, WuVec3 to) {
    WuPath path = wu_path(cx, .entity = the_hero(cx), .to = to, .stop = 1);
    for (uint32_t i = 1; i + 1 < path.count; i++)
        if (wu_distance(path.points[i].position, here) > 0.3f) return path.points[i].position;
    return to;
}

/* The stick is relative to the camera, which the bot turns to look where it is going. */
static void head_for(WuContext *cx, WuBot *bot, WuVec3 way) {
    WuVec3 heading = wu_normalize(wu_flat(way));
    WuVec2 stick = {wu_dot(heading, wu_camera_relative(cx, (WuVec2){1, 0})),
                    wu_dot(heading, wu_camera_relative(cx, (WuVec2){0, 1}))};
    wu_bot_steer(bot, "move", stick);
    wu_bot_steer(bot, "look", (WuVec2){stick.x / 2, 0});
}

bool play_by_itself(WuContext *cx, WuBot *bot) {
    const Valley *valley = wu_find_shared(cx, Valley);
    if (!valley || !wu_shown(cx, valley->hero)) return true;
    Memory *memory = wu_bot_memory(bot, Memory);
    int state = wu_state(wu_as(cx, valley->hero));
    memory->briefed |= state == TALK || level(cx)->indoors;

    WuVec3 here = wu_position(cx, valley->hero);
    Goal goal = choose_goal(cx, memory, here);
    WuVec3 there = wu_position(cx, goal.entity);
    bool arrived = wu_distance(here, there) < goal.reach, fighting = arrived && goal.is_foe;
    bool reading_done = wu_tick(cx) % WU_TICKS_PER_SECOND == 0;
    if (!arrived && wu_tick(cx) % 4 == 0) memory->corner = next_corner(cx, here, there);

    head_for(cx, bot, arrived ? wu_vec3(0, 0, 0) : wu_subtract(memory->corner, here));
    wu_bot_hold(bot, "run", !level(cx)->indoors || !wu_count(cx, Rat));
    wu_bot_hold(bot, "attack", fighting && wu_tick(cx) % 2);
    wu_bot_hold(bot, "talk", reading_done && (state == TALK || (arrived && !fighting)));
    wu_bot_hold(bot, "revive", reading_done && state == DIE);
    return !valley->bell_home;
}
