/* What space keeps, for the files of this folder. Vectors across the floor are WuVec2s whose y is the world's
 * z. */
#ifndef WU_BODY_STATE_H
#define WU_BODY_STATE_H

#include "body/grid.h"
#include "body/solids.h"
#include "body/view.h"
#include "body/zones.h"
#include "kernel/node.h"
#include <windup/query.h>

/* Every posed entity that isn't hidden is in one of these. All but the last have a grid. */
typedef enum WuTier {
    WU_TIER_CROWD, /* Bodies that touch things. */
    WU_TIER_GHOSTS,
    WU_TIER_RIDERS, /* The bodies of attached entities, which move whenever a parent does. */
    WU_TIER_BARE,   /* No body. */
    WU_TIER_COUNT,
} WuTier;

enum {
    WU_PLACE_IN = 1,     /* Shifted by its tier. */
    WU_PLACE_LOOSE = 16, /* Shifted by a tier: it is on that grid's loose list, so its entry is void. */
    WU_PLACE_NUDGED = 128,
    WU_PLACE_RESCALED = 256,
    WU_PLACE_ATTACHED = 512,
    WU_PLACE_PARENT = 1024, /* Has had a child. */
    WU_PLACE_GROUNDED = 2048,
    WU_PLACE_ARRIVED = 4096,
    WU_PLACE_FIRM = 8192,
    WU_PLACE_BUMPED = 16384,      /* Has met a solid or been moved far, since it last looked at its way. */
    WU_PLACE_HELD = 32768,        /* Other bodies kept it where it was, whatever its velocity. */
    WU_PLACE_TILTED = 1 << 16,    /* Has had a pitch or a roll. */
    WU_PLACE_PASSENGER = 1 << 17, /* Only while solids move. */
    WU_PLACE_SLOPED = 1 << 18,    /* Its leeway is on a surface, and it has a foothold. */
    WU_PLACE_LEEWAY = 1 << 19,    /* The bits from here up count it: see stride.h. */

    WU_PLACE_HEMMED = WU_PLACE_SLOPED, /* With no leeway: it was too near to something to get any. */
    WU_PLACE_ANY_TIER = 15,
    WU_PLACE_ANY_LOOSE = 7 * WU_PLACE_LOOSE,
    WU_PLACE_THIS_TICK = WU_PLACE_NUDGED | WU_PLACE_RESCALED, /* Void once `stamp` is old. */
};

/* One cache line for each actor index: all that a tick's movement reads and writes. */
typedef struct WuPlace {
    WuStance now;
    WuStance before; /* Only if `stamp` is this tick, so that what stands still costs nothing. */
    WuVec3 velocity; /* From orders and gravity. */
    uint32_t stamp;
    uint32_t plan;
    float pace;     /* The product of its speed scales. */
    uint32_t shape; /* 0 for no body. */
    uint32_t flags;
} WuPlace;
_Static_assert(sizeof(WuPlace) == 64, "a place is one cache line");

/* The rest of a place, which the crowd never reads. */
typedef struct WuTrim {
    float scale, scale_before;
    uint32_t parent;
    uint32_t newest_order; /* A node. Each names the one before it in ids[0]. */
    uint32_t motion;       /* An index plus one, or 0. */
    uint32_t link;         /* Or 0: see attachment.c. */
    uint32_t loose;        /* Its newest entry on a loose list, while it has one. */
} WuTrim;

/* An entity's part in a tree of attachments. Its relatives are actor indices. */
typedef struct WuLink {
    uint32_t first_child, next, previous;
    uint32_t below; /* The way back down, while a pose is worked out. */
    uint32_t tick;
    uint64_t epoch; /* One more than the space's while `placing` is good. */
    WuPlacing placing;
} WuLink;

/* Pitch and roll, as x and y. */
typedef struct WuTilt {
    WuVec2 now, before; /* The second only if `stamp` is this tick. */
    uint32_t stamp;
    bool follows_velocity;
} WuTilt;

/* The solid that a body has leeway on, and in a mesh the triangle. */
typedef struct WuFoothold {
    uint32_t solid, triangle;
} WuFoothold;

/* A body near a solid that is about to move. */
typedef struct WuPassenger {
    uint32_t index;
    uint32_t solid;  /* The follower that is under it, plus one, or 0. */
    uint32_t shover; /* Likewise, the one that comes at it fastest. */
    float gap;       /* Down to that. */
} WuPassenger;

/* Few bodies differ, so each value is kept once. */
typedef struct WuBodyShape {
    WuBody body;
    float grade; /* Its steepest slope as rise over run. */
    uint32_t users;
    uint32_t next;      /* In its bucket, or among the unused. */
    float filed_radius; /* As the entries of the crowd have it. */
} WuBodyShape;

/* An entity's own velocity, lob or knock-back. */
typedef struct WuMotion {
    uint32_t index;
    WuVec3 velocity;
    WuVec2 knock;
    WuVec2 wall;           /* The way that solids pushed it in the last tick, or zero. */
    float flight, gravity; /* Of a lob: the seconds left, and what bends it. */
    WuVec3 target;
    bool plain; /* It has only a velocity. */
} WuMotion;

typedef struct WuResult {
    WuEntity entity;
    WuVec3 position;
    float distance;
    uint32_t search;
} WuResult;

typedef WU_ARRAY(uint64_t) WuBits;

/* What way-finding has to do when bodies change. */
typedef struct WuWalkerHooks {
    bool (*reserve)(WuWorld *world, uint32_t bodies); /* Before the crowd grows. False if memory runs out. */
    void (*body_changed)(WuWorld *world, uint32_t index); /* After a member of the crowd is given its body. */
    /* Optional: a solid or the floor has come, gone or moved within a box. It can run in a node's release. */
    void (*ground_changed)(WuWorld *world, WuBox box);
} WuWalkerHooks;

typedef struct WuSpace {
    WU_ARRAY(WuPlace) places;
    char *places_block; /* They begin at its first whole cache line. */
    WU_ARRAY(WuTrim) trims;
    WU_ARRAY(WuTilt) tilts; /* By actor index. It has room for all or none. */
    WU_ARRAY(WuLink) links; /* Link 0 is never used. */
    uint32_t first_unused_link;
    uint64_t epoch;
    WuBits members[WU_TIER_COUNT];
    WuGrid grids[WU_TIER_BARE];
    WU_ARRAY(uint32_t) cells;         /* Scratch for sorting and carrying: one for each bit of `members`. */
    WU_ARRAY(WuBodyShape) shapes;     /* Shape 0 is all zeros. */
    WU_ARRAY(uint32_t) shape_buckets; /* By hash: a power of two, and no fewer than the shapes. */
    uint32_t first_unused_shape;
    WU_ARRAY(WuMotion) motions;
    float largest_scale;

    WU_ARRAY(WuResult) results;
    uint32_t searches;
    float cone_angle; /* The last one asked for, with its sine and cosine. */
    WuVec2 cone_edge;
    float usual_nearest;

    WuZones zones;
    WuSolids solids;
    WU_ARRAY(WuFoothold) footholds; /* By actor index, once there is a surface. */
    WU_ARRAY(WuRectangle) changes;  /* Where solids have changed since the crowd's last step. */
    bool all_changed;
    WU_ARRAY(WuPassenger) passengers;

    /* The folders above, which are opaque here. */
    struct WuWays *ways;
    struct WuLens *lens;
    WuWalkerHooks walkers;
} WuSpace;

/* Both are false for NaN. */
static inline bool wu_in_range(float value) { return fabsf(value) <= WU_MAX_COORDINATE; }
static inline bool wu_is_size(float value) { return value >= 0 && value <= WU_MAX_COORDINATE; }
static inline bool wu_point_in_range(WuVec3 v) {
    return wu_in_range(v.x) && wu_in_range(v.y) && wu_in_range(v.z);
}

static inline WuVec3 wu_confine(WuVec3 v) {
    const float most = WU_MAX_COORDINATE;
    return wu_vec3(wu_clamp(v.x, -most, most), wu_clamp(v.y, -most, most), wu_clamp(v.z, -most, most));
}

static inline void wu_set_flag(WuPlace *place, uint32_t flag, bool on) {
    place->flags = on ? place->flags | flag : place->flags & ~flag;
}

/* Call whenever a body moves or changes other than by the crowd's step. */
static inline void wu_place_lose_leeway(WuPlace *place) { place->flags %= WU_PLACE_SLOPED; }

static inline bool wu_in_tier(const WuPlace *place, WuTier tier) {
    return place->flags & (uint32_t)WU_PLACE_IN << tier;
}

static inline const WuBody *wu_place_body(const WuSpace *space, const WuPlace *place) {
    return &space->shapes.items[place->shape].body;
}

/* Call before changing a pose. */
static inline void wu_place_touch(WuPlace *place, uint32_t tick) {
    if (place->stamp == tick) return;
    place->stamp = tick;
    place->before = place->now;
    wu_set_flag(place, WU_PLACE_THIS_TICK, false);
}

/* The place of an entity that isn't hidden, if it has one. */
static inline WuPlace *wu_place_find(const WuWorld *world, WuEntity entity) {
    const WuActor *slot = wu_actor_alive(world, entity);
    return slot && slot->flags & WU_ACTOR_POSED ? &world->space->places.items[entity.index] : NULL;
}

/* Runs the statement that follows with `index` as each member in one word of a WuBits, in rising order. */
#define WU_EACH_BIT_OF(index, word, bits) \
    for (uint64_t rest = (bits); rest; rest &= rest - 1) \
        for (uint32_t index = (word)*64 + (uint32_t)__builtin_ctzll(rest), once = 1; once; once = 0)

/* Takes out of an array the items whose `node` has ended, and keeps the others in order. */
#define WU_FORGET_ENDED(world, array) \
    do { \
        uint32_t kept = 0; \
        for (uint32_t i = 0; i < (array)->count; i++) \
            if (wu_node_at(world, (array)->items[i].node)->generation & 1) \
                (array)->items[kept++] = (array)->items[i]; \
        (array)->count = kept; \
    } while (0)

/* place.c */
/* As wu_place_find, but gives a live entity a place if it has none. Places may move. */
WuPlace *wu_place_need(WuWorld *world, WuEntity entity);
/* Puts it in the tier that its body and parent call for, whose grid must have room. */
void wu_place_refile(WuSpace *space, uint32_t index);
/* Jumps there, with no motion drawn. */
void wu_place_cut(WuWorld *world, uint32_t index, WuVec3 position);

/* attachment.c */
/* False if memory runs out. */
bool wu_link_join(WuWorld *world, uint32_t child, uint32_t parent);
/* Before an attached entity is given a body. False if memory runs out. */
bool wu_link_list(WuWorld *world, uint32_t child);
void wu_link_part(WuSpace *space, uint32_t child);
/* Once it has neither parent nor child. */
void wu_link_drop(WuSpace *space, uint32_t index);
void wu_place_disturb(WuSpace *space, uint32_t top);
/* Relative to its parent. */
WuPlacing wu_place_local(const WuWorld *world, uint32_t index);

/* Call with any change of a pose, for what is attached. */
static inline void wu_place_changed(WuSpace *space, uint32_t index) {
    if (WU_UNLIKELY(space->places.items[index].flags & (WU_PLACE_PARENT | WU_PLACE_ATTACHED)))
        wu_place_disturb(space, index);
}

/* The same for all of them at once. */
static inline void wu_places_changed(WuSpace *space) {
    space->epoch++;
    space->grids[WU_TIER_RIDERS].stale = true;
}

/* tilt.c */
/* NULL if memory runs out, which it can't once any entity has had a tilt. */
WuTilt *wu_tilt_need(WuWorld *world, uint32_t index);
/* For one that is WU_PLACE_TILTED, after its velocity has changed. */
void wu_tilt_follow_velocity(WuWorld *world, uint32_t index);

/* Reports a number that is out of range, and returns false. */
static inline bool wu_space_refuse(WuContext *cx, const char *what) {
    wu_report(cx, WU_ERROR_ARGUMENT, "%s is not a number or is out of range", what);
    return false;
}

static inline WuVec3 wu_place_position(const WuWorld *world, uint32_t index) {
    const WuPlace *place = &world->space->places.items[index];
    if (WU_UNLIKELY(place->flags & WU_PLACE_ATTACHED)) return wu_space_placing(world, index).pose.position;
    return place->now.position;
}

/* The same position, in the first three lanes. */
WU_INLINE WuLanes wu_place_lanes(const WuWorld *world, const WuPlace *place, uint32_t index) {
    if (!WU_UNLIKELY(place->flags & WU_PLACE_ATTACHED)) return wu_lanes_load(&place->now);
    WuVec3 position = wu_place_position(world, index);
    return (WuLanes){position.x, position.y, position.z, 0};
}

/* Moves it, and sees that queries still find it. A grid allows for one short move of each body in a tick. */
static inline void wu_place_move(WuSpace *space, uint32_t index, WuVec3 to, uint32_t tick) {
    WuPlace *place = &space->places.items[index];
    wu_place_touch(place, tick);
    float distance = wu_level_length(to.x - place->now.position.x, to.z - place->now.position.z);
    place->now.position = to;
    wu_place_lose_leeway(place);
    wu_place_changed(space, index);
    if (!(place->flags & (WU_PLACE_IN << WU_TIER_CROWD | WU_PLACE_IN << WU_TIER_GHOSTS))) return;
    WuTier tier = wu_in_tier(place, WU_TIER_CROWD) ? WU_TIER_CROWD : WU_TIER_GHOSTS;
    if (WU_UNLIKELY(distance > WU_GRID_NUDGE)) place->flags |= WU_PLACE_BUMPED;
    if (WU_UNLIKELY(distance > WU_GRID_NUDGE || place->flags & WU_PLACE_NUDGED)) {
        wu_grid_loosen(space, tier, index);
    } else {
        place->flags |= WU_PLACE_NUDGED;
        space->grids[tier].nudge = wu_max(space->grids[tier].nudge, distance);
    }
}

/* body_shapes.c */
/* With the defaults filled in, and no users. */
WuBodyShape wu_body_shape(const WuBody *body);
/* The index of a shape like that, with one more user. 0 if memory runs out. */
uint32_t wu_shape_take(WuWorld *world, const WuBodyShape *wanted);
void wu_body_drop(WuSpace *space, uint32_t index);

/* carry.c: moves the solids that follow entities, and with them the bodies that they carry or meet. */
void wu_solids_follow(WuWorld *world);

/* body.c */
#define WU_STEEPEST_SLOPE WU_DEGREES(85.01f)
/* False, and an error, if there can be no such body. */
bool wu_body_check(WuContext *cx, const WuBody *body);
/* Gives it a body that has passed that check, and nothing more. False if memory runs out. */
bool wu_body_give(WuWorld *world, uint32_t index, const WuBody *body);
/* Puts a body that touches things on a free spot near `position`, and finds whether it is grounded there. */
void wu_body_settle(WuWorld *world, uint32_t index, WuVec3 position);

/* motion.c */
void wu_motion_drop(WuSpace *space, uint32_t index);
void wu_motions_step(WuWorld *world);
WuVec3 wu_place_velocity(const WuSpace *space, uint32_t index);
/* Across the floor, and without what solids stop. */
float wu_place_speed(const WuSpace *space, uint32_t index);

/* ray.c: how much of a line, from 0 to 1, comes before the first solid. */
float wu_solids_clear_share(const WuWorld *world, WuVec3 from, WuVec3 to, WuEntity ignore);

/* found.c: a search adds its results after wu_found_begin, and hands them over with wu_found_end. */
WuFound wu_found_begin(WuWorld *world);
void wu_found_add(WuFound *found, uint32_t index, WuVec3 position, float distance);
WuFound wu_found_end(WuFound found);

#endif
