/* A seeker's look at its way. Looks run one after another, once the crowd has moved, since they fill caches. */
#include "way/freestanding.h"
#include "way/look.h"

/* Ticks between looks. A seeker looks when it is half way to its point. In a crowd it may wait the longer the
 * further it is from its goal, whose moves then matter less. */
enum { SOONEST = 6, LATEST = 96, TICKS_A_METRE = 8, WHILE_WAITING = 48 };
/* While the level keeps changing, a crowd's search is made once in this many ticks. */
enum { RESTLESS_TICKS = 16 };
/* The size of a patch that counts as open ground. */
enum { OPEN_CELLS = 40 };

void wu_guide_reset(WuWorld *world, uint32_t index) {
    WuGuide *guide = &world->space->ways->guides.items[index];
    wu_guide_drop_route(world->space->ways, guide);
    *guide = (WuGuide){.bits = WU_GUIDE_NEW};
}

static void set_bits(WuGuide *guide, uint32_t mask, uint32_t bits) {
    guide->bits = (guide->bits & ~mask) | bits;
}

void wu_guide_set_leg(const WuWayLook *look, uint32_t leg, WuVec3 point) {
    set_bits(look->guide, WU_GUIDE_ANY_POINT | WU_GUIDE_AT_LINK | WU_GUIDE_COASTING, leg);
    look->guide->point = leg ? wu_level(point) : (WuVec2){0, 0};
}

/* Notes whether a way that ends there reaches the goal, and returns how to walk its last leg. */
uint32_t wu_guide_judge_end(const WuWayLook *look, WuVec3 end, WuVec3 goal) {
    WuGoalHeights heights = {wu_min(look->plan->heights.low, goal.y), wu_max(look->plan->heights.high, goal.y),
                             goal.y};
    float gap = wu_goal_distance(end, look->body, wu_level(goal), heights);
    bool reaches = gap <= wu_plan_stop(look->plan, look->body) + WU_ARRIVED_WITHIN;
    set_bits(look->guide, WU_GUIDE_UNREACHABLE, reaches ? 0 : WU_GUIDE_UNREACHABLE);
    return reaches && gap <= look->body->radius + look->mesh->cell ? 0 : WU_GUIDE_STOP;
}

void wu_guide_approach_link(const WuWayLook *look, const WuSearch *search, const WuWayCorner *corner) {
    bool told = look->guide->bits & WU_GUIDE_AT_LINK && look->guide->point.x == corner->at.x &&
                look->guide->point.y == corner->at.z;
    wu_guide_set_leg(look, WU_GUIDE_CORNER, corner->at);
    if (!told && wu_level_distance(look->from, corner->at) > wu_guide_link_reach(look)) return;
    wu_guide_set_leg(look, WU_GUIDE_STOP | WU_GUIDE_AT_LINK, corner->at);
    if (told) return;
    const WuLinkRecord *record = &look->ways->links.items[corner->link - 1];
    WuContext cx = wu_root_context(look->world);
    wu_send(&cx, wu_actor_at(look->world, look->index), WuLinkReached,
            {corner->at, search->corners.items[corner->next].at, record->link.kind, record->owner});
}

/* Where to walk at to get round a corner. A body can be nearer to a wall than any patch is, and one that has
 * been pressed past the corner like that would walk back to it, against the stream. So it tries where sliding
 * on would take it, and makes for there if that is in sight of the next corner. */
WuVec3 wu_guide_way_round(const WuWayLook *look, WuVec3 corner, WuVec3 next) {
    if (wu_level_distance(look->from, corner) > 4 * look->mesh->cell ||
        !wu_is_beyond(look->from, corner, next) ||
        wu_rectangle_distance(look->patch->area, wu_level(look->from)) == 0)
        return corner;
    WuVec3 onward = wu_flat(wu_subtract(next, look->from)), end = look->from;
    WuVec2 by = wu_level(wu_times(onward, wu_min(3 * look->mesh->cell / wu_length(onward), 1)));
    WuPatch *patch = wu_sample_slides(look->mesh, &end, by) ? wu_navmesh_locate(look->mesh, end) : NULL;
    return patch && patch != look->patch && wu_navmesh_is_straight(look->mesh, patch, end, next, true) ? end
                                                                                                       : corner;
}

static WuVec2 aim_of(const WuWayLook *look) { return wu_guide_aim(look->guide, look->plan->aim.point); }

static bool is_restless(const WuWayLook *look) {
    return look->ways->changed_before && look->tick + 1 - look->ways->changed_before < 2 * RESTLESS_TICKS;
}

/* Until the crowd's next search, one that has come to its corner carries on past it. */
static uint32_t wait_for_search(const WuWayLook *look) {
    WuGuide *guide = look->guide;
    if (guide->bits & WU_GUIDE_CORNER &&
        wu_level_length(guide->point.x - look->from.x, guide->point.y - look->from.z) <= 2 * look->near) {
        WuVec3 onward = wu_normalize(wu_flat(look->place->velocity));
        guide->point = wu_level(wu_confine(wu_along(look->from, onward, look->body->radius)));
        set_bits(guide, WU_GUIDE_ANY_POINT, WU_GUIDE_STOP);
    }
    guide->bits |= WU_GUIDE_COASTING;
    return RESTLESS_TICKS - look->tick % RESTLESS_TICKS;
}

static uint32_t ticks_to_next_look(const WuWayLook *look) {
    WuVec2 aim = aim_of(look);
    float distance = wu_level_length(aim.x - look->from.x, aim.y - look->from.z);
    if (look->guide->bits & WU_GUIDE_AT_LINK) return SOONEST;
    if (look->place->flags & WU_PLACE_ARRIVED) return WHILE_WAITING;
    if (look->guide->bits & WU_GUIDE_STOP && distance <= look->near) return WHILE_WAITING / 2;
    float latest = look->shares ? wu_clamp(wu_level_distance(look->from, look->goal) * TICKS_A_METRE,
                                           WHILE_WAITING, WU_LATEST_LOOK)
                                : LATEST;
    /* It will look at a corner in any case. */
    float soonest = look->guide->bits & WU_GUIDE_CORNER ? 3 * SOONEST : SOONEST;
    distance = wu_min(distance, look->known);
    return (uint32_t)wu_clamp(distance / wu_max(look->anchor ? look->stride : 2 * look->stride, 1e-6f), soonest,
                              latest);
}

/* A body that grazes the side of a ramp or a stair rides up it by its rim. It is still on the way below, onto
 * which it drops as it walks on. */
static bool locate(WuWayLook *look) {
    const WuPatch *patch = look->patch = wu_navmesh_locate(look->mesh, look->from);
    if (!patch || wu_distance(wu_patch_nearest(patch, look->from), look->from) == 0 ||
        (patch->bottom == look->from.y && patch->top == look->from.y))
        return patch;
    float firm = wu_sample_firm_ground(look->mesh, look->from);
    if (firm == -INFINITY || firm >= look->from.y - look->mesh->size.step) return true;
    WuVec3 below = {look->from.x, firm, look->from.z};
    WuPatch *other = wu_navmesh_locate(look->mesh, below);
    if (other && wu_level_distance(wu_patch_nearest(other, below), below) <=
                     wu_level_distance(wu_patch_nearest(patch, below), below))
        look->patch = other, look->from = below;
    return true;
}

/* One that stands on a freestanding solid needs the mesh that has it. */
static bool find_mesh(WuWayLook *look) {
    const WuSolids *solids = &look->world->space->solids;
    const WuBodyShape *shape = &look->world->space->shapes.items[look->place->shape];
    look->mesh = wu_navmesh_for(look->world, shape, look->shares);
    if (!look->mesh || (look->from.y == 0 && !solids->surfaces && !solids->floor.bottomless)) return look->mesh;
    const WuSolidRecord *under = wu_freestanding_at(look->mesh, wu_level(look->from), look->body->radius);
    if (under && under->top <= look->from.y) look->mesh = wu_navmesh_for(look->world, shape, false);
    return look->mesh;
}

/* Returns the ticks until the next look. */
static uint32_t take_look(WuWayLook *look, bool blocked) {
    WuGuide *guide = look->guide;
    if (look->shares && look->tick % RESTLESS_TICKS && is_restless(look)) return wait_for_search(look);
    if (!(look->place->flags & WU_PLACE_GROUNDED)) return SOONEST;
    if (!find_mesh(look)) return LATEST;
    /* Cutting a corner short may take it into the wall, and then it has to be exact. */
    look->near = look->bumped ? look->mesh->cell / 4
                              : wu_clamp(1.5f * look->stride, look->mesh->cell / 2, look->mesh->cell);
    WuVec2 before = aim_of(look);
    bool calm = !blocked && !look->bumped && !(guide->bits & WU_GUIDE_ANY_JAM);
    uint32_t left = (guide->bits - look->tick) & WU_GUIDE_DUE;
    /* Being jostled in a crowd is no reason to doubt the way. */
    bool sure = look->shares && blocked && !look->bumped && left > SOONEST &&
                !(guide->bits & (WU_GUIDE_ANY_JAM | WU_GUIDE_NEW | WU_GUIDE_COASTING | WU_GUIDE_ASTRAY)) &&
                !wu_ways_are_roused(look->world) &&
                wu_level_length(before.x - look->from.x, before.y - look->from.z) >
                    look->body->radius + 2 * look->stride;
    if (!sure && (look->shares || !calm || !guide->route || guide->bits >= WU_GUIDE_IMPATIENCE ||
                  !wu_guide_stroll(look))) {
        if (!locate(look)) return LATEST;
        if (look->shares) wu_guide_with_crowd(look);
        else wu_guide_alone(look);
    }
    uint32_t ticks = sure ? left : ticks_to_next_look(look);
    if (calm) {
        uint32_t impatience = guide->bits / WU_GUIDE_IMPATIENCE;
        guide->bits -= (impatience / 4 + (impatience > 0)) * WU_GUIDE_IMPATIENCE;
        return ticks;
    }
    WuVec2 heading = {before.x - look->from.x, before.y - look->from.z};
    uint32_t most = wu_jam_look(look->world, look->mesh, look->index, heading);
    if (guide->bits & WU_GUIDE_QUEUING && ticks < WHILE_WAITING) ticks = WHILE_WAITING;
    /* Near a wall it may be the next through a door, however far off its goal is. */
    if (guide->bits & WU_GUIDE_QUEUING &&
        !(look->patch && wu_patch_size(look->patch) > OPEN_CELLS * look->mesh->cell))
        ticks = WHILE_WAITING;
    return ticks < most ? ticks : most;
}

void wu_guide_look(WuWorld *world, uint32_t index, bool blocked) {
    WuSpace *space = world->space;
    WuWays *ways = space->ways;
    WuPlace *place = &space->places.items[index];
    const WuPlan *plan = &ways->plans.all.items[place->plan];
    WuWayLook look = {world,
                      ways,
                      index,
                      world->clock->run_ticks,
                      place,
                      wu_place_body(space, place),
                      plan,
                      &ways->guides.items[index],
                      .from = place->now.position,
                      .goal = {plan->aim.point.x, plan->heights.ground, plan->aim.point.y},
                      .stride = plan->aim.speed * place->pace * world->clock->dt,
                      .known = INFINITY,
                      .shares = plan->users >= WU_FEWEST_TO_SHARE,
                      .bumped = place->flags & WU_PLACE_BUMPED};
    for (float range = WU_NEAR_RANGE; look.shares && look.anchor + 1 < WU_ANCHORS &&
                                      wu_level_distance(look.from, plan->anchors[look.anchor + 1]) > range;
         look.anchor++)
        range *= 4;
    uint32_t ticks = take_look(&look, blocked);
    wu_set_flag(place, WU_PLACE_BUMPED, false);
    /* Seekers that began together drift apart, so that no tick has all their looks. */
    if (ticks > RESTLESS_TICKS)
        ticks -= (index * 0x9E3779B1u >> 24) * ticks >> (look.guide->bits & WU_GUIDE_NEW ? 8 : 10);
    set_bits(look.guide, WU_GUIDE_DUE | WU_GUIDE_NEW, (look.tick + ticks) & WU_GUIDE_DUE);
}
