/* The shapes of bodies. Most bodies are like many others, so each WuBody value is kept once, in a hash table.
 */
#include "base/hash.h"
#include "body/state.h"

WuBodyShape wu_body_shape(const WuBody *body) {
    WuBody whole = *body;
    if (whole.height == 0) whole.height = 2 * whole.radius;
    if (!whole.layers) whole.layers = 1;
    if (whole.step_height == 0) whole.step_height = WU_STEP_HEIGHT;
    if (whole.max_slope == 0) whole.max_slope = WU_WALKABLE_SLOPE;
    /* A little over, so that a ramp built at just that angle can be walked whatever the rounding. */
    return (WuBodyShape){whole, .grade = 1.001f * wu_sin(whole.max_slope) / wu_cos(whole.max_slope) + 1e-4f};
}

static bool same_body(const WuBody *a, const WuBody *b) {
    return a->radius == b->radius && a->height == b->height && a->layers == b->layers && a->ghost == b->ghost &&
           a->firm == b->firm && a->weightless == b->weightless && a->step_height == b->step_height &&
           a->max_slope == b->max_slope;
}

static uint32_t *bucket_of(const WuSpace *space, const WuBody *body) {
    WuHasher hasher = {0};
    wu_hash_vec3(&hasher, wu_vec3(body->radius, body->height, body->step_height + body->max_slope));
    wu_hash_integer(&hasher, body->layers);
    return &space->shape_buckets.items[(hasher.state >> 32) & (space->shape_buckets.count - 1)];
}

static void file_shape(WuSpace *space, uint32_t index) {
    uint32_t *bucket = bucket_of(space, &space->shapes.items[index].body);
    space->shapes.items[index].next = *bucket;
    *bucket = index;
}

/* Adds an unused shape, when there is none. */
static bool grow(WuWorld *world) {
    WuSpace *space = world->space;
    uint32_t count = space->shapes.count ? space->shapes.count : 1;
    if (!wu_array_reserve(world->heap, &space->shapes, count + 1)) return false;
    if (count >= space->shape_buckets.count) {
        uint32_t buckets = space->shape_buckets.count ? 2 * space->shape_buckets.count : 16;
        if (!wu_array_reserve(world->heap, &space->shape_buckets, buckets)) return false;
        memset(space->shape_buckets.items, 0, buckets * sizeof(uint32_t));
        space->shape_buckets.count = buckets;
        for (uint32_t i = 1; i < count; i++) file_shape(space, i);
    }
    space->first_unused_shape = count;
    space->shapes.count = count + 1;
    return true;
}

uint32_t wu_shape_take(WuWorld *world, const WuBodyShape *wanted) {
    WuSpace *space = world->space;
    uint32_t index = space->shape_buckets.count ? *bucket_of(space, &wanted->body) : 0;
    while (index && !same_body(&space->shapes.items[index].body, &wanted->body))
        index = space->shapes.items[index].next;
    if (!index) {
        if (!space->first_unused_shape && !grow(world)) return 0;
        index = space->first_unused_shape;
        space->first_unused_shape = space->shapes.items[index].next;
        space->shapes.items[index] = *wanted;
        file_shape(space, index);
    }
    space->shapes.items[index].users++;
    return index;
}

void wu_body_drop(WuSpace *space, uint32_t index) {
    uint32_t dropped = space->places.items[index].shape;
    space->places.items[index].shape = 0;
    if (!dropped || --space->shapes.items[dropped].users) return;
    WuBodyShape *shape = &space->shapes.items[dropped];
    uint32_t *link = bucket_of(space, &shape->body);
    while (*link != dropped) link = &space->shapes.items[*link].next;
    *link = shape->next;
    shape->next = space->first_unused_shape;
    space->first_unused_shape = dropped;
}
