/* Zones: places that say who enters and who leaves.
 *
 *     static void on_entered(WuContext *cx, const WuZoneEntered *entered) { wu_send(cx, entered->entity, Hit,
 * {9}); } static void trap_show(WuContext *cx) { wu_zone(cx, .follows = cx->self, .radius = 2, .size.y = 1,
 * .layers = HEROES); wu_listen(cx, WuZoneEntered, on_entered);
 *     }
 *
 * Zones look once a tick, after everything has moved. Each enter is followed by exactly one leave: when the
 * body goes out, is removed or is hidden, or when the zone ends. */
#ifndef WINDUP_ZONE_H
#define WINDUP_ZONE_H

#include <windup/event.h>
#include <windup/query.h>

WU_EXTERN_C_BEGIN

WU_HANDLE(WuZone);

/* Who gets a zone's events. One that has been hidden gets none. */
typedef enum WuTell {
    WU_TELL_OWNER, /* They are sent to whoever made the zone: a trap, a door, a level's procedure. */
    WU_TELL_BODY,  /* They are sent to the entity that enters or leaves: water, a healing aura. */
    WU_TELL_ALL,   /* They are fired to every listener. */
} WuTell;

/* A box or an upright cylinder. A body is in it if any of the body is. Ghosts count. */
typedef struct WuZoneShape {
    WuVec3 position; /* The middle of its underside. */
    WuVec3 size;     /* Before `yaw`. A cylinder reads only `y`. If that is 0, it takes in every height. */
    float radius;    /* Above 0 for a cylinder. */
    float yaw;
    uint32_t layers; /* Bodies with any of these. 0 means all. */
    /* It moves and turns with this entity, whose own body doesn't count. `position` and `yaw` are then relative
     * to the entity. It stays where it is once the entity has gone. */
    WuEntity follows;
    WuTell tells;
} WuZoneShape;

/* Lasts as long as the scope. Null, and an error, for a place or size that is NaN or out of range. */
#define wu_zone(cx, ...) wu_add_zone(cx, &(WuZoneShape){__VA_ARGS__})
WuZone wu_add_zone(WuContext *cx, const WuZoneShape *shape);
/* Ends a zone before its scope does. True the first time only. */
bool wu_zone_end(WuContext *cx, WuZone zone);

/* `owner` is whoever made the zone. By the time of a leave, the zone, the entity or the owner may have gone. */
WU_DECLARE_EVENT(WuZoneEntered, {
    WuZone zone;
    WuEntity entity, owner;
});
WU_DECLARE_EVENT(WuZoneLeft, {
    WuZone zone;
    WuEntity entity, owner;
});

/* Those that were in it when it last looked, and haven't been hidden since. Nearest to its position first. */
bool wu_in_zone(WuContext *cx, WuZone zone, WuEntity entity);
WuFound wu_find_in_zone(WuContext *cx, WuZone zone);

WU_EXTERN_C_END

#endif
