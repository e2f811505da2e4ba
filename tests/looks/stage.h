/* A world whose prefabs a test writes, in a folder of its own. JSON here has ' for ". */
#ifndef TESTS_LOOKS_STAGE_H
#define TESTS_LOOKS_STAGE_H

#include "prefab.h"
#include "render/model.h"
#include "support/world.h"
#include <windup/animation.h>
#include <windup/draw.h>

WU_DECLARE_KIND(Toy, { int unused; });

extern WuProblem problem;

void open_stage(void);
void close_stage(void);

/* Each gives the file's path, which is good until the next call. */
const char *write_bytes(const char *name, const void *bytes, size_t size);
const char *write_json(const char *name, const char *json);
/* NULL, with `problem`, if it is refused. The stage frees it. */
const WuPrefab *keep(const WuPrefab *prefab);
const WuPrefab *try_prefab(const char *json);
const WuPrefab *prefab_of(const char *json);
/* The loader answers that address with it; if it has done so already, this is a reload. */
const WuPrefab *provide(const char *address, const char *json);

/* Shown at once. Its cues are noted as "NAME@TICK". */
WuEntity show_toy(const char *address, WuVec3 position);
/* A zeroed drawable if it isn't listed. */
WuDrawable drawn_in(WuEntity entity, WuView view);
WuDrawable drawn(WuEntity entity);
WuVec3 joint_position(const WuPrefab *prefab, WuAnimation animation, const char *joint);

#define expect_near(value, expected) \
    cr_assert_float_eq(value, expected, 0.005, "%s is %g, not %g", #value, (double)(value), (double)(expected))
#define expect_at(point, X, Y, Z) \
    do { \
        WuVec3 at_ = (point); \
        cr_assert_lt(wu_distance(at_, wu_vec3(X, Y, Z)), 0.01, "%s is %g, %g, %g", #point, at_.x, at_.y, \
                     at_.z); \
    } while (0)
#define expect_problem(words) \
    cr_assert_not_null(strstr(problem.text, words), "\"%s\" isn't in: %s", words, problem.text)

#endif
