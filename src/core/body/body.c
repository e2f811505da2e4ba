#include "body/slide.h"
#include "body/state.h"

static bool same_body(const WuBody *a, const WuBody *b) {
    return a->radius == b->radius && a->height == b->height && a->layers == b->layers && a->ghost == b->ghost &&
           a->firm == b->firm;
}

/* The shape for a body, with no user added. 0 on failure. */
static uint32_t find_shape(WuContext *cx, const WuBody *body) {
    WuSpace *space = cx->world->space;
    uint32_t unused = 0;
    for (uint32_t i = 1; i < space->shapes.count; i++) {
        if (same_body(&space->shapes.items[i].body, body)) return i;
        if (!space->shapes.items[i].users) unused = i;
    }
    if (!unused) {
        if (space->shapes.count > WU_MAX_BODY_SHAPES)
            return wu_report(cx, WU_ERROR_LIMIT, "more than %d different bodies at once", WU_MAX_BODY_SHAPES);
        unused = space->shapes.count ? space->shapes.count : 1;
        if (!wu_array_reserve(cx->world->heap, &space->shapes, unused + 1)) return 0;
        space->shapes.count = unused + 1;
    }
    space->shapes.items[unused] = (WuBodyShape){.body = *body};
    return unused;
}

void wu_body_drop(WuSpace *space, uint32_t index) {
    WuPlace *place = &space->places.items[index];
    if (place->shape) space->shapes.items[place->shape].users--;
    place->shape = 0;
}

void wu_body_settle(WuWorld *world, uint32_t index, WuVec3 position) {
    WuSpace *space = world->space;
    WuPlace *place = &space->places.items[index];
    WuSlide slide = wu_slide_of(space, place);
    slide.position = position;
    wu_slide_to_free_spot(&space->solids, &slide);
    if (wu_distance(slide.position, place->now.position) > 0) wu_place_cut(world, index, slide.position);
    wu_set_flag(place, WU_PLACE_GROUNDED, slide.grounded && place->velocity.y <= 0);
}

static bool make_room(WuWorld *world, WuTier tier) {
    WuSpace *space = world->space;
    uint32_t members = space->grids[tier].members + 1;
    return wu_grid_reserve(world, &space->grids[tier], members) &&
           wu_scratch_reserve(world->heap, &space->results, 256 + members / 32) &&
           (tier != WU_TIER_CROWD || space->walkers.reserve(world, members));
}

bool wu_set_body(WuContext *cx, WuEntity entity, const WuBody *body) {
    if (!body || !(body->radius > 0 && body->radius <= WU_MAX_RADIUS) || !wu_is_size(body->height))
        return wu_report(cx, WU_ERROR_ARGUMENT,
                         "a body needs a radius above 0 and up to %g, and a height from 0 up",
                         (double)WU_MAX_RADIUS);
    WuWorld *world = cx->world;
    WuPlace *place = wu_place_need(world, entity);
    if (!place) return false;
    WuBody whole = *body;
    if (whole.height == 0) whole.height = 2 * whole.radius;
    if (!whole.layers) whole.layers = 1;
    WuTier tier = place->flags & WU_PLACE_ATTACHED ? WU_TIER_RIDERS
                  : whole.ghost                    ? WU_TIER_GHOSTS
                                                   : WU_TIER_CROWD;
    uint32_t shape = make_room(world, tier) ? find_shape(cx, &whole) : 0;
    if (!shape) return false;

    wu_body_drop(world->space, entity.index);
    world->space->shapes.items[shape].users++;
    place->shape = (uint16_t)shape;
    place->flags =
        (uint16_t)(place->flags % WU_PLACE_SIZE_CLASS + wu_size_class(whole.radius) * WU_PLACE_SIZE_CLASS);
    wu_set_flag(place, WU_PLACE_FIRM, whole.firm);
    wu_place_refile(world->space, entity.index);
    if (tier != WU_TIER_CROWD) return true;
    if (place->motion) {
        WuVec3 own = world->space->motions.items[place->motion - 1].velocity;
        if (own.y != 0) wu_set_velocity(cx, entity, own);
    }
    wu_body_settle(world, entity.index, place->now.position);
    world->space->walkers.body_changed(world, entity.index);
    return true;
}

bool wu_remove_body(WuContext *cx, WuEntity entity) {
    const WuPlace *place = wu_place_find(cx->world, entity);
    if (!place || !place->shape) return false;
    wu_body_drop(cx->world->space, entity.index);
    wu_motion_drop(cx->world->space, entity.index);
    wu_place_refile(cx->world->space, entity.index);
    return true;
}

WuBody wu_body_of(WuContext *cx, WuEntity entity) {
    const WuPlace *place = wu_place_find(cx->world, entity);
    return place && place->shape ? *wu_place_body(cx->world->space, place) : (WuBody){0};
}

bool wu_grounded(WuContext *cx, WuEntity entity) {
    const WuPlace *place = wu_place_find(cx->world, entity);
    return place && place->flags & WU_PLACE_GROUNDED;
}

static bool begin_probe(WuContext *cx, WuVec3 position, float radius, WuSlide *slide) {
    *slide = (WuSlide){
        .position = position, .radius = radius, .height = wu_max(2 * radius, 0.01f), .grounded = true};
    return (wu_point_in_range(position) && wu_is_size(radius)) || wu_space_refuse(cx, "a position or a radius");
}

bool wu_is_free(WuContext *cx, WuVec3 position, float radius) {
    WuSlide slide;
    return begin_probe(cx, position, radius, &slide) && wu_slide_is_free(&cx->world->space->solids, &slide);
}

WuVec3 wu_free_spot(WuContext *cx, WuVec3 position, float radius) {
    WuSlide slide;
    if (begin_probe(cx, position, radius, &slide)) wu_slide_to_free_spot(&cx->world->space->solids, &slide);
    return slide.position;
}
