/* Giving entities bodies, and finding room for them. */
#include "body/ground.h"
#include "body/survey.h"

/* What is under the ground, with nothing below it, belongs on top. One that is over a pit is left to fall. */
static void find_room(const WuSolids *solids, WuSlide *slide) {
    WuStorey storey;
    if (solids->floor.bottomless && !solids->floor.side_view && slide->rise == 0 &&
        wu_ground_storey(solids, slide->position, &storey) && storey.height > slide->position.y &&
        wu_slide_ground(solids, slide, 2 * WU_MAX_COORDINATE) == -INFINITY)
        slide->position.y = storey.height;
    wu_slide_to_free_spot(solids, slide);
}

void wu_body_settle(WuWorld *world, uint32_t index, WuVec3 position) {
    WuSpace *space = world->space;
    WuPlace *place = &space->places.items[index];
    WuSlide slide = wu_slide_of(space, place);
    slide.position = position;
    find_room(&space->solids, &slide);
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

bool wu_body_check(WuContext *cx, const WuBody *body) {
    if (!body || !(body->radius > 0 && body->radius <= WU_MAX_RADIUS) || !wu_is_size(body->height))
        return wu_report(cx, WU_ERROR_ARGUMENT,
                         "a body needs a radius above 0 and up to %g, and a height from 0 up",
                         (double)WU_MAX_RADIUS);
    if (!wu_is_size(body->step_height) || !(body->max_slope >= 0 && body->max_slope <= WU_STEEPEST_SLOPE))
        return wu_report(
            cx, WU_ERROR_ARGUMENT,
            "a body needs a step height from 0 up, and a slope of up to 85 degrees, given in radians");
    return true;
}

bool wu_body_give(WuWorld *world, uint32_t index, const WuBody *body) {
    WuPlace *place = &world->space->places.items[index];
    WuBodyShape wanted = wu_body_shape(body);
    WuTier tier = place->flags & WU_PLACE_ATTACHED ? WU_TIER_RIDERS
                  : body->ghost                    ? WU_TIER_GHOSTS
                                                   : WU_TIER_CROWD;
    uint32_t shape = make_room(world, tier) && wu_link_list(world, index) ? wu_shape_take(world, &wanted) : 0;
    if (!shape) return false;
    wu_body_drop(world->space, index);
    place->shape = shape;
    wu_set_flag(place, WU_PLACE_FIRM, body->firm);
    wu_place_refile(world->space, index);
    return true;
}

bool wu_set_body(WuContext *cx, WuEntity entity, const WuBody *body) {
    if (!wu_body_check(cx, body)) return false;
    WuWorld *world = cx->world;
    WuPlace *place = wu_place_need(world, entity);
    if (!place || !wu_body_give(world, entity.index, body)) return false;
    if (!wu_in_tier(place, WU_TIER_CROWD)) return true;
    uint32_t motion = world->space->trims.items[entity.index].motion;
    if (motion) {
        WuVec3 own = world->space->motions.items[motion - 1].velocity;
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

bool wu_blocked(WuContext *cx, WuEntity entity, WuVec3 direction) {
    const float reach = 0.03f;
    if (!wu_point_in_range(direction)) return wu_space_refuse(cx, "a direction");
    const WuSpace *space = cx->world->space;
    const WuPlace *place = wu_place_find(cx->world, entity);
    if (!place || !wu_in_tier(place, WU_TIER_CROWD)) return false;
    WuSlide slide = wu_slide_of(space, place);
    WuVec3 level = wu_normalize(wu_flat(direction));
    if (fabsf(direction.y) > wu_dot(direction, level)) {
        WuNearby nearby;
        wu_nearby_find(&nearby, &space->solids, &slide, (WuVec2){0, 0}, 0, reach);
        return direction.y < 0 ? slide.grounded
                               : wu_survey(&nearby, &slide).ceiling < slide.position.y + slide.height + reach;
    }
    wu_slide_across(&space->solids, &slide, wu_level(wu_times(level, reach)));
    return wu_dot(wu_subtract(slide.position, place->now.position), level) < wu_dot(level, level) * reach / 2;
}

static bool begin_probe(WuContext *cx, WuVec3 position, float radius, WuSlide *slide) {
    *slide = wu_slide_at(&(WuBody){.radius = radius, .height = wu_max(2 * radius, 0.01f)}, position);
    return (wu_point_in_range(position) && wu_is_size(radius)) || wu_space_refuse(cx, "a position or a radius");
}

bool wu_is_free(WuContext *cx, WuVec3 position, float radius) {
    WuSlide slide;
    const WuSolids *solids = &cx->world->space->solids;
    return begin_probe(cx, position, radius, &slide) && wu_slide_is_free(solids, &slide) &&
           (!solids->floor.bottomless || wu_slide_ground(solids, &slide, 2 * WU_MAX_COORDINATE) > -INFINITY);
}

WuVec3 wu_free_spot(WuContext *cx, WuVec3 position, float radius) {
    WuSlide slide;
    if (begin_probe(cx, position, radius, &slide)) find_room(&cx->world->space->solids, &slide);
    return slide.position;
}
