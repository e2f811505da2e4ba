/* --autoplay: runs to the right. It knows no level: it looks at the ground ahead, jumps at walls and critters,
 * and at a gap waits until there is somewhere to land. */
#include "platformer.h"

WU_DECLARE_DATA(Leap, {
    bool aimed;
    WuEntity raft; /* If it is to land on one. */
    float x;       /* From that raft, or else from the origin. */
});
WU_DEFINE_DATA(Leap, WU_FIELDS(Leap, aimed, raft, x));

/* The ground `ahead` of the hero and up to `above` higher, if it is safe to stand on. */
static WuGround footing(WuContext *cx, WuVec3 feet, float ahead, float above) {
    WuVec3 point = wu_add(feet, wu_vec3(ahead, above, 0));
    WuGround ground = wu_ground_at(cx, point);
    bool is_roof = ground.point.y > point.y && !wu_tile_at(cx, "Ground", point).solid;
    ground.found = ground.found && !is_roof && !is_harmful(cx, wu_add(ground.point, wu_vec3(0, 0.1f, 0)));
    return ground;
}

static Leap find_landing(WuContext *cx, WuVec3 feet) {
    for (int step = 7; step <= 16; step++) {
        float ahead = (float)step / 4;
        WuGround near = footing(cx, feet, ahead - 0.3f, 1.6f), far = footing(cx, feet, ahead + 0.3f, 1.6f);
        if (!near.found || !far.found || wu_max(near.point.y, far.point.y) > feet.y + 1.6f) continue;
        WuEntity raft = wu_get(cx, Raft, near.owner) ? near.owner : (WuEntity){0};
        return (Leap){true, raft, wu_is_null(raft) ? feet.x + ahead + 0.2f : -0.5f};
    }
    return (Leap){0};
}

static bool critter_ahead(WuContext *cx, WuVec3 feet) {
    return wu_count_near(cx, .center = wu_add(feet, wu_vec3(1.7f, 0.3f, 0)), .radius = 0.8f,
                         .layers = CRITTERS) > 0;
}

static void steer(WuBot *bot, float way) {
    wu_bot_hold(bot, "move_right", way > 0);
    wu_bot_hold(bot, "move_left", way < 0);
}

bool play_by_itself(WuContext *cx, WuBot *bot) {
    const Journey *journey = wu_find_shared(cx, Journey);
    wu_bot_point(bot, wu_vec3(-100, 0, 0)); /* Off the screen, or a mouse over Quit would give it the focus. */
    if (!journey) wu_bot_tap(bot, WU_UI_ACCEPT);
    else wu_bot_hold(bot, WU_UI_ACCEPT, false);
    const Hero *hero = journey ? wu_get(cx, Hero, journey->hero) : NULL;
    if (!hero) return true;

    Leap *leap = wu_bot_memory(bot, Leap);
    WuContext *pip = wu_as(cx, journey->hero);
    WuVec3 feet = wu_position(cx, journey->hero);
    if (wu_in_state(pip, GROUND)) {
        bool gap = !footing(cx, feet, 0.7f, 1).found;
        *leap = gap ? find_landing(cx, feet) : (Leap){0};
        bool jumps =
            gap ? leap->aimed : wu_blocked(cx, journey->hero, wu_vec3(1, 0, 0)) || critter_ahead(cx, feet);
        steer(bot, gap && !jumps ? 0 : 1);
        wu_bot_hold(bot, "jump", jumps && !wu_held(cx, "jump"));
    } else if (leap->aimed) {
        float left = wu_position(cx, leap->raft).x + leap->x - feet.x - hero->speed * 0.08f;
        steer(bot, fabsf(left) > 0.15f ? left : 0);
    } else {
        steer(bot, footing(cx, feet, 1, 0.5f).found || !footing(cx, feet, 0, 0.5f).found ? 1 : 0);
    }
    return !journey->home;
}
