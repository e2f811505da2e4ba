/* Finding bodies: within a sphere or a cone, the nearest, along a ray.
 *
 *     for (WuFound found = wu_find(cx, .center = here, .radius = 4); wu_next_found(&found);)
 *         wu_send(cx, found.entity, Hit, {.damage = 20});
 *
 * Queries see every show, move and hide so far, also those of this tick, and change nothing in the world.
 * Results come nearest first, and ties go to the lower handle index. NaN is an error, and finds nothing. */
#ifndef WINDUP_QUERY_H
#define WINDUP_QUERY_H

#include <windup/body.h>

WU_EXTERN_C_BEGIN

/* A sphere, or the part of it within an angle of a level direction. A body's distance is that of its axis, so
 * height counts only where `center` is above or below the whole body. */
typedef struct WuArea {
    WuVec3 center;
    float radius;     /* May be INFINITY. */
    WuVec3 direction; /* Of a cone, at any length. */
    float angle;      /* To each side of `direction`. 0 means all round. */
    uint32_t layers;  /* Bodies with any of these. 0 means all. */
    WuEntity ignore;
    bool touching; /* A body counts if any of it is inside, not only if its axis is. */
} WuArea;

typedef struct WuFound {
    WuEntity entity;
    WuVec3 position; /* When the search was made. */
    float distance;
    uint32_t count; /* Of all that the search found. */
    /* The rest is Windup's. */
    WuWorld *world;
    uint32_t first, next, stamp;
} WuFound;

/* The search is made at once. Its results can be walked once, until the hook returns, and it is safe to show,
 * hide, move and search again on the way, or to stop early. What is hidden meanwhile is skipped. */
#define wu_find(cx, ...) wu_find_in(cx, &(WuArea){__VA_ARGS__})
WuFound wu_find_in(WuContext *cx, const WuArea *area);
bool wu_next_found(WuFound *found);

/* Null if there is none. */
#define wu_nearest(cx, ...) wu_nearest_in(cx, &(WuArea){__VA_ARGS__})
WuEntity wu_nearest_in(WuContext *cx, const WuArea *area);
#define wu_count_near(cx, ...) wu_count_in(cx, &(WuArea){__VA_ARGS__})
uint32_t wu_count_in(WuContext *cx, const WuArea *area);

typedef struct WuRay {
    WuVec3 from;
    WuVec3 direction; /* At any length but 0. */
    float length;     /* 0 means endless. */
    float radius;     /* Makes bodies that much wider and taller, to forgive aim. */
    uint32_t layers;  /* As in WuArea. Solids stop every ray; the plane y = 0 stops none. */
    WuEntity ignore;  /* Its body isn't hit, nor solids that it made or that follow it. */
    bool solids_only;
} WuRay;

typedef struct WuHit {
    WuEntity entity; /* Whose body was hit; null for a solid or a miss. */
    bool solid;
    WuEntity owner; /* Whose hook made that solid. */
    WuVec3 point;   /* For a miss, the end of the ray. */
    float distance;
    WuVec3 normal; /* A unit vector that points out of what was hit. Zero for a miss. */
} WuHit;

/* The first thing on a ray. What the ray starts inside is hit at distance 0. */
#define wu_ray(cx, ...) wu_cast_ray(cx, &(WuRay){__VA_ARGS__})
WuHit wu_cast_ray(WuContext *cx, const WuRay *ray);
/* Every body on a ray, up to the first solid: a piercing shot. */
#define wu_pierce(cx, ...) wu_find_along(cx, &(WuRay){__VA_ARGS__})
WuFound wu_find_along(WuContext *cx, const WuRay *ray);
/* Whether no solid lies between two points. */
bool wu_in_sight(WuContext *cx, WuVec3 from, WuVec3 to);

WU_EXTERN_C_END

#endif
