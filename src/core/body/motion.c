/* What moves without orders: velocities, lobs and knock-back. Only entities that have one cost anything. */
#include "body/place.h"
#include "body/slide.h"
#include "body/state.h"

#define KNOCK_SECONDS 0.1f
#define SLOWEST_KNOCK 0.05f

static WuMotion *motion_of(WuWorld *world, uint32_t index) {
    WuSpace *space = world->space;
    WuTrim *trim = &space->trims.items[index];
    if (trim->motion) return &space->motions.items[trim->motion - 1];
    WuMotion *motion = wu_array_push(world->heap, &space->motions);
    if (!motion) return NULL;
    *motion = (WuMotion){.index = index};
    trim->motion = space->motions.count;
    return motion;
}

/* Where nothing has one, this spares a look at the trim. */
static WuMotion *find_motion(const WuSpace *space, uint32_t index) {
    uint32_t number = space->motions.count ? space->trims.items[index].motion : 0;
    return number ? &space->motions.items[number - 1] : NULL;
}

void wu_motion_drop(WuSpace *space, uint32_t index) {
    WuMotion *motion = find_motion(space, index);
    if (!motion) return;
    *motion = space->motions.items[--space->motions.count];
    space->trims.items[motion->index].motion = space->trims.items[index].motion;
    space->trims.items[index].motion = 0;
}

WuVec3 wu_place_velocity(const WuSpace *space, uint32_t index) {
    const WuMotion *motion = find_motion(space, index);
    WuVec3 velocity = space->places.items[index].velocity;
    return motion ? wu_add(velocity, motion->velocity) : velocity;
}

float wu_place_speed(const WuSpace *space, uint32_t index) {
    const WuMotion *motion = find_motion(space, index);
    const WuPlace *place = &space->places.items[index];
    if (!motion && wu_in_tier(place, WU_TIER_CROWD) && place->flags & WU_PLACE_HELD) return 0;
    WuVec3 velocity = wu_place_velocity(space, index),
           wall = motion ? wu_vec3(motion->wall.x, 0, motion->wall.y) : wu_vec3(0, 0, 0);
    velocity = wu_along(velocity, wall, wu_max(-wu_dot(velocity, wall), 0));
    return wu_level_length(velocity.x, velocity.z);
}

/* A body that falls keeps its upward speed with its place, where gravity works on it. */
static void launch(WuPlace *place, float speed) {
    place->velocity.y = speed;
    wu_place_lose_leeway(place);
    if (speed > 0) wu_set_flag(place, WU_PLACE_GROUNDED, false);
}

static bool is_still(const WuMotion *motion) {
    return motion->velocity.x == 0 && motion->velocity.y == 0 && motion->velocity.z == 0 &&
           motion->knock.x == 0 && motion->knock.y == 0 && motion->flight == 0;
}

bool wu_set_velocity(WuContext *cx, WuEntity entity, WuVec3 velocity) {
    if (!wu_point_in_range(velocity)) return wu_space_refuse(cx, "a velocity");
    WuPlace *place = wu_place_need(cx->world, entity);
    WuMotion *motion = place ? motion_of(cx->world, entity.index) : NULL;
    if (!motion) return false;
    motion->velocity = velocity;
    motion->flight = 0;
    motion->plain = motion->knock.x == 0 && motion->knock.y == 0;
    if (wu_in_tier(place, WU_TIER_CROWD)) {
        launch(place, velocity.y);
        motion->velocity.y = 0;
    }
    if (WU_UNLIKELY(place->flags & WU_PLACE_TILTED)) wu_tilt_follow_velocity(cx->world, entity.index);
    if (is_still(motion)) wu_motion_drop(cx->world->space, entity.index);
    return true;
}

bool wu_lob(WuContext *cx, WuEntity entity, WuVec3 target, float seconds, float height) {
    if (!wu_point_in_range(target) || !wu_is_size(seconds) || !wu_in_range(height))
        return wu_space_refuse(cx, "a lob's target, time or height");
    WuPlace *place = wu_place_need(cx->world, entity);
    if (place && wu_in_tier(place, WU_TIER_CROWD))
        return wu_report(cx, WU_ERROR_ARGUMENT,
                         "a body that isn't a ghost can't be lobbed: use wu_set_velocity");
    WuMotion *motion = place ? motion_of(cx->world, entity.index) : NULL;
    if (!motion) return false;
    /* In whole ticks, so that it lands with a timer of the same length. */
    uint32_t ticks = wu_clock_ticks(seconds);
    float flight = (float)(ticks ? ticks : 1) * WU_TICK_SECONDS;
    *motion = (WuMotion){.index = entity.index,
                         .velocity = wu_times(wu_subtract(target, place->now.position), 1 / flight),
                         .flight = flight,
                         .gravity = 8 * height / (flight * flight),
                         .target = target};
    motion->velocity.y += 4 * height / flight;
    if (place->flags & WU_PLACE_TILTED) wu_tilt_follow_velocity(cx->world, entity.index);
    return true;
}

bool wu_jump(WuContext *cx, WuEntity entity, float speed) {
    if (!wu_is_size(speed)) return wu_space_refuse(cx, "a jump's speed");
    if (!wu_grounded(cx, entity)) return false;
    launch(wu_place_find(cx->world, entity), speed);
    return true;
}

bool wu_drop_through(WuContext *cx, WuEntity entity) {
    if (!wu_grounded(cx, entity)) return false;
    WuSpace *space = cx->world->space;
    WuPlace *place = &space->places.items[entity.index];
    WuSlide slide = wu_slide_of(space, place);
    wu_slide_ground(&space->solids, &slide, 0);
    if (!slide.under || !slide.under->one_way) return false;
    /* Just too far down to land on it again. */
    slide.position.y -= (slide.under->surface ? slide.step : 0) + 0.02f;
    slide.grounded = false;
    if (!wu_slide_is_free(&space->solids, &slide) ||
        wu_slide_ground(&space->solids, &slide, 0) > slide.position.y)
        return false;
    wu_place_move(space, entity.index, wu_confine(slide.position), cx->world->clock->tick);
    wu_set_flag(place, WU_PLACE_GROUNDED, false);
    return true;
}

bool wu_push(WuContext *cx, WuEntity entity, WuVec3 velocity) {
    if (!wu_point_in_range(velocity)) return wu_space_refuse(cx, "a push");
    WuPlace *place = wu_place_find(cx->world, entity);
    WuMotion *motion = place && place->shape && place->pace > 0 ? motion_of(cx->world, entity.index) : NULL;
    if (!motion) return false;
    motion->plain = false;
    motion->knock.x += velocity.x;
    motion->knock.y += velocity.z;
    return true;
}

static WuVec3 fly(WuMotion *motion, WuVec3 from, float dt) {
    if (motion->flight < dt * 1.25f) {
        motion->velocity = wu_vec3(0, 0, 0);
        motion->flight = 0;
        return motion->target;
    }
    WuVec3 to = wu_along(from, motion->velocity, dt);
    to.y -= motion->gravity * dt * dt / 2;
    motion->velocity.y -= motion->gravity * dt;
    motion->flight -= dt;
    return to;
}

/* `kept` is the share of a knock that outlasts this tick. */
static WuVec3 be_knocked(WuMotion *motion, const WuPlace *place, WuVec3 from, float kept) {
    WuVec3 knock = wu_vec3(motion->knock.x, 0, motion->knock.y);
    motion->knock = wu_level(wu_times(knock, kept));
    bool free = place->shape && place->pace > 0;
    if (!free || wu_length(knock) < SLOWEST_KNOCK) motion->knock = (WuVec2){0, 0};
    return free ? wu_along(from, knock, KNOCK_SECONDS * (1 - kept)) : from;
}

static WuVec3 slide_to(const WuSpace *space, WuMotion *motion, WuPlace *place, WuVec3 to) {
    WuSlide slide = wu_slide_of(space, place);
    if (space->solids.floor.side_view) to.z = slide.position.z;
    wu_slide_across(&space->solids, &slide, (WuVec2){to.x - slide.position.x, to.z - slide.position.z});
    wu_set_flag(place, WU_PLACE_GROUNDED, slide.grounded);
    motion->wall = slide.normal;
    return slide.position;
}

void wu_space_advance(WuWorld *world, uint32_t index, WuVec3 by, float turn) {
    WuSpace *space = world->space;
    WuPlace *place = &space->places.items[index];
    if (place->shape && place->pace == 0) return;
    WuVec3 to = wu_along(place->now.position, wu_rotate(by, place->now.yaw), space->trims.items[index].scale);
    if (wu_in_tier(place, WU_TIER_CROWD)) to = slide_to(space, &(WuMotion){0}, place, wu_confine(to));
    wu_place_move(space, index, wu_confine(to), world->clock->tick);
    place->now.yaw = wu_wrap_angle(place->now.yaw + turn);
}

/* True if that was the end of it. */
static bool move_with_care(WuWorld *world, WuMotion *motion, float kept) {
    WuSpace *space = world->space;
    WuPlace *place = &space->places.items[motion->index];
    float dt = world->clock->dt;
    WuVec3 to = motion->flight > 0 ? fly(motion, place->now.position, dt)
                                   : wu_along(place->now.position, motion->velocity, dt);
    if (motion->knock.x != 0 || motion->knock.y != 0) to = be_knocked(motion, place, to, kept);
    if (wu_in_tier(place, WU_TIER_CROWD)) to = slide_to(space, motion, place, to);
    wu_place_move(space, motion->index, wu_confine(to), world->clock->tick);
    if (place->flags & WU_PLACE_TILTED) wu_tilt_follow_velocity(world, motion->index);
    return is_still(motion);
}

void wu_motions_step(WuWorld *world) {
    WuSpace *space = world->space;
    WuPlace *places = space->places.items;
    float dt = world->clock->dt, kept = wu_exp(-dt / KNOCK_SECONDS);
    uint32_t tick = world->clock->tick;
    WuLanes longest = wu_lanes(0);
    for (WuMotion *motion = space->motions.items, *end = motion + space->motions.count; motion < end;) {
        WuPlace *place = &places[motion->index];
        if (WU_UNLIKELY(!motion->plain ||
                        place->flags & (WU_PLACE_IN << WU_TIER_CROWD | WU_PLACE_ATTACHED | WU_PLACE_PARENT))) {
            if (move_with_care(world, motion, kept)) wu_motion_drop(space, motion->index), end--;
            else motion++;
            continue;
        }
        /* Bullets and gems by the thousand: the grid is told once, of the longest step that any took. */
        WuLanes step =
            wu_lanes_if((WuMask){-1, -1, -1, 0}, wu_lanes_load((char *)motion + offsetof(WuMotion, velocity))) *
            dt;
        wu_place_touch(place, tick);
        wu_lanes_store(&place->now, wu_lanes_clamp(wu_lanes_load(&place->now) + step, -WU_MAX_COORDINATE,
                                                   WU_MAX_COORDINATE));
        step *= step;
        if (place->shape) longest = wu_lanes_max(longest, step + WU_SHUFFLE(step, step, 2, 2, 2, 2));
        motion++;
    }
    space->grids[WU_TIER_GHOSTS].drift += sqrtf(longest[0]);
}
