/* --autoplay: hears of the quest, fights until it is done, and stops once it has been thanked. */
#include "rpg.h"

WU_DECLARE_DATA(Memory, { bool briefed; });
WU_DEFINE_DATA(Memory, WU_FIELDS(Memory, briefed));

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
    memory->briefed |= state == TALK;

    bool hunting = memory->briefed && quest(cx) == QUEST_OPEN;
    WuVec3 here = wu_position(cx, valley->hero);
    WuEntity goal =
        wu_nearest(cx, .center = here, .radius = INFINITY, .layers = hunting ? MONSTERS : VILLAGERS);
    float reach = hunting ? wu_row_at(cx, Swing, 0)->reach : hero_row(cx)->talk_reach;
    bool there = wu_distance_between(cx, valley->hero, goal) < reach;
    bool reading_done = wu_tick(cx) % WU_TICKS_PER_SECOND == 0;

    head_for(cx, bot, there ? wu_vec3(0, 0, 0) : wu_subtract(wu_position(cx, goal), here));
    wu_bot_hold(bot, "run", !there);
    wu_bot_hold(bot, "attack", hunting && there && wu_tick(cx) % 2);
    wu_bot_hold(bot, "talk", reading_done && (state == TALK || (there && !hunting)));
    wu_bot_hold(bot, "revive", reading_done && state == DIE);
    return !valley->thanked;
}
