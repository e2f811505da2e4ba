/* A plain entity and a few shorthands, for the tests of poses, bodies, queries, crowds and the camera. */
#ifndef TESTS_SUPPORT_SPACE_H
#define TESTS_SUPPORT_SPACE_H

#include "world.h"

typedef struct Thing {
    int unused;
} Thing;
static WU_DEFINE_KIND(Thing, WU_FIELDS(Thing, unused));

static inline WuEntity thing_at(float x, float y, float z) {
    return wu_show(root, Thing, {0}, .position = {x, y, z});
}

static inline WuEntity body_at(float x, float z, float radius) {
    WuEntity entity = thing_at(x, 0, z);
    cr_assert(wu_body(root, entity, .radius = radius), "%s", logged);
    return entity;
}

static inline WuVec3 at(WuEntity entity) { return wu_position(root, entity); }

/* Runs the statement that follows with `side` as -1, and then as 1. */
#define EACH_SIDE(side) \
    for (int sign_ = -1; sign_ < 2; sign_ += 2) \
        for (float side = (float)sign_, *once_ = &side; once_; once_ = NULL)

/* Of the thing numbered `i`, in rows of `width`. */
static inline float row_of(int i, int width) { return floorf((float)i / (float)width); }

#define expect_near(actual, expected, within) \
    cr_assert_float_eq(actual, expected, within, #actual " is %g, expected %g", (double)(actual), \
                       (double)(expected))

#define expect_point(actual, ex, ey, ez, within) \
    do { \
        WuVec3 point_ = actual; \
        cr_assert_leq(wu_distance(point_, wu_vec3(ex, ey, ez)), within, #actual " is (%g, %g, %g)", \
                      (double)point_.x, (double)point_.y, (double)point_.z); \
    } while (0)

#endif
