/* Root motion: the way that the main clip takes its entity. Each tick makes the stretch that is about to be
 * played, so that a clip moves its entity in the tick in which it starts, as an order does. */
#include "animation/pose.h"
#include "animation/state.h"
#include "body/place.h"

/* A loop that goes round more often than this in one tick makes only these. */
#define MOST_ROUNDS 16

/* In the space that the entity has at its start. */
typedef struct Stride {
    WuVec3 way;
    float turn;
} Stride;

static void add_stretch(Stride *stride, const WuClip *clip, double from, double to) {
    float start = (float)from * clip->length, end = (float)to * clip->length;
    float yaw = wu_track_value(&clip->turn, start).y;
    WuVec3 way = wu_subtract(wu_track_value(&clip->travel, end), wu_track_value(&clip->travel, start));
    stride->way = wu_add(stride->way, wu_rotate(wu_flat(way), stride->turn - yaw));
    stride->turn += wu_track_value(&clip->turn, end).y - yaw;
}

/* Adds a share of what a clip does between two counts of its rounds. */
static void add_clip(Stride *sum, const WuClip *clip, double from, double to, float share) {
    if (!wu_clip_travels(clip) || !(from < to)) return;
    Stride stride = {0};
    double round = clip->loop ? (double)(uint64_t)from : 0;
    for (int i = 0; i < (clip->loop ? MOST_ROUNDS : 1) && round + i < to; i++) {
        double start = from - (round + i), end = to - (round + i);
        add_stretch(&stride, clip, start > 0 ? start : 0, end < 1 ? end : 1);
    }
    sum->way = wu_along(sum->way, stride.way, share);
    sum->turn += stride.turn * share;
}

static bool is_fading_with_it(const WuWorld *world, const WuEntityLook *look) {
    return wu_clip_travels(wu_clip_of(world, look, look->fading)) && wu_fading_share(world, look, 0) > 0;
}

bool wu_has_root_motion(const WuWorld *world, const WuEntityLook *look, const WuLookExtra *extra) {
    if (!world->looks->travels) return false;
    const WuClip *clip = wu_clip_of(world, look, look->main);
    bool travels =
        wu_clip_travels(clip) && (clip->loop || extra->travelled < 1 || wu_main_cycles(world, look, 0, 0) < 1);
    for (int i = 1; extra->blend && i < 3; i++)
        travels |= wu_clip_travels(wu_clip_of(world, look, extra->blend->mixed[i]));
    return travels || is_fading_with_it(world, look);
}

static void move(WuWorld *world, const WuEntityLook *look, WuLookExtra *extra) {
    float dt = world->clock->dt, fading = wu_fading_share(world, look, -dt);
    uint32_t seed = wu_look_seed(extra->owner);
    double from = extra->travelled, to = wu_main_cycles(world, look, seed, -dt);
    /* It has played a while with none: a blend had no such clip in it, or the prefab has changed since a save.
     */
    if (from < wu_main_cycles(world, look, seed, 2 * dt)) from = wu_main_cycles(world, look, seed, 0);
    if (to > extra->travelled) extra->travelled = to;

    Stride stride = {0};
    const WuBlend *blend = extra->blend;
    for (int i = 0; i < (blend ? 3 : 1); i++)
        add_clip(&stride, wu_clip_of(world, look, blend ? blend->mixed[i] : look->main), from, to,
                 (blend ? blend->shares[i] : 1) * (1 - fading));
    if (fading > 0)
        add_clip(&stride, wu_clip_of(world, look, look->fading), wu_fading_cycles(world, look, 0),
                 wu_fading_cycles(world, look, -dt), fading);
    if (stride.way.x != 0 || stride.way.z != 0 || stride.turn != 0)
        wu_space_advance(world, extra->owner.index, stride.way, stride.turn);
}

void wu_looks_move(WuWorld *world) {
    WuLooks *looks = world->looks;
    for (uint32_t i = 0; looks->travels && i < looks->extras.count; i++) {
        WuLookExtra *extra = &looks->extras.items[i];
        const WuEntityLook *look = wu_look_find(looks, extra->owner);
        if (look && wu_has_root_motion(world, look, extra) && wu_actor_alive(world, extra->owner))
            move(world, look, extra);
    }
}
