/* Movement orders: bodies walk round solids and keep apart by themselves.
 *
 *     static void chase_enter(WuContext *cx) { wu_seek(cx, .entity = player, .speed = 3.5f, .stop = 1.2f); }
 *     static void stink_begin(WuContext *cx) { wu_flee(cx, .entity = player, .speed = 3.5f); }
 *     static void frozen_begin(WuContext *cx) { wu_scale_speed(cx, 0); }
 *
 * An order is for `cx->self` and lasts as long as the scope. The newest is followed, and when it ends the one
 * before it resumes. A scope has one order: giving another changes that one, which keeps its place in line, so
 * it is fine to give one in every update. An order waits while the entity has no body, or a ghost's.
 * A speed or distance that is negative or NaN is an error, and the call returns null. */
#ifndef WINDUP_CROWD_H
#define WINDUP_CROWD_H

#include <windup/body.h>

WU_EXTERN_C_BEGIN

WU_HANDLE(WuOrder);

/* Agents with the same goal share the work of finding the way, however many they are. */
typedef struct WuGoal {
    WuEntity entity; /* Followed as it moves. Once it has gone, the agent stands. */
    WuVec3 point;    /* If `entity` is null. A goal in the air is met on the ground under it. */
    float speed;
    /* From centre to centre. A seeker stands, facing the goal, once it is this near, or next to the goal's
     * body. One that flees stands once it is this far, or never for 0. */
    float stop;
} WuGoal;

/* Agents face where they go, and wait behind others that are in the way. */
#define wu_seek(cx, ...) wu_order_seek(cx, &(WuGoal){__VA_ARGS__})
#define wu_flee(cx, ...) wu_order_flee(cx, &(WuGoal){__VA_ARGS__})
WuOrder wu_order_seek(WuContext *cx, const WuGoal *goal);
WuOrder wu_order_flee(WuContext *cx, const WuGoal *goal);

/* For a character under direct control: a level velocity that takes effect at once, sliding along solids and
 * shouldering through a crowd. wu_steer turns it to face that way; wu_strafe leaves its yaw to the game. */
WuOrder wu_steer(WuContext *cx, WuVec3 velocity);
WuOrder wu_strafe(WuContext *cx, WuVec3 velocity);

/* Multiplies the speed of the entity's orders for as long as the scope lasts. At 0 it is frozen: it doesn't
 * turn, and nothing pushes it. A scope has one scale, as it has one order. */
WuOrder wu_scale_speed(WuContext *cx, float scale);
/* For as long as the scope lasts, whoever seeks `original` seeks `cx->self` instead. The newest decoy wins. */
WuOrder wu_decoy(WuContext *cx, WuEntity original);
/* Ends an order, a scale or a decoy before its scope does. True the first time only. */
bool wu_order_end(WuContext *cx, WuOrder order);

/* Whether it follows a seek or flee order and has come to its stop distance. */
bool wu_arrived(WuContext *cx, WuEntity entity);
/* Whether it follows a seek order and has found that it can't get there. It then goes as near as it can, and
 * goes on by itself once a way opens. It finds out in the order's first tick on the ground. */
bool wu_goal_unreachable(WuContext *cx, WuEntity entity);

WU_EXTERN_C_END

#endif
