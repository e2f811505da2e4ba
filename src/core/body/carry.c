/* Solids that follow entities, and the bodies that they carry and shove.
 *
 * It goes in three rounds, so that the order of the solids doesn't matter, and the parts of a boat move as one:
 * each body nearby notes what is under it, all the solids move, and then each of those bodies does. */
#include "body/search.h"
#include "body/survey.h"

/* An entity that is moved between two ticks looks as if it had teleported. This far, it is taken to have gone
 * the whole way. */
#define LONGEST_UNSEEN_MOVE 2.0f

typedef struct Carry {
    WuWorld *world;
    const WuSolidRecord *solid;
    WuBox swept;     /* By that. */
    float most_lift; /* The furthest that any solid rises in this tick. */
} Carry;

static bool moves(const WuSolidRecord *solid) {
    return solid->next.yaw != solid->before.yaw ||
           wu_distance(solid->next.position, solid->before.position) > 0;
}

static inline WuMask sieve(const void *search, WuLanes x, WuLanes z, float slack) {
    return wu_sieve_rectangle(wu_box_footprint(((const Carry *)search)->swept), x, z, slack);
}

static WuVec3 travel_of(const WuSolidRecord *solid) {
    return wu_subtract(solid->next.position, solid->before.position);
}

/* A teleport sweeps nothing before it. */
static bool has_jumped(const WuWorld *world, const WuSolidRecord *solid) {
    if (wu_length(travel_of(solid)) < LONGEST_UNSEEN_MOVE) return false;
    WuPlacing placing = wu_space_placing(world, solid->follows.index);
    return placing.pose.yaw == placing.previous.yaw &&
           wu_distance(placing.pose.position, placing.previous.position) == 0;
}

static bool is_faster(const WuSolidRecord *solid, const WuSolidRecord *other) {
    float lead = wu_length(wu_flat(travel_of(solid))) - wu_length(wu_flat(travel_of(other)));
    return lead > 0 || (lead == 0 && solid->node < other->node);
}

/* NULL if memory runs out. */
static WuPassenger *passenger_for(const Carry *carry, uint32_t index, WuSlide *slide) {
    WuSpace *space = carry->world->space;
    WuPlace *place = &space->places.items[index];
    if (place->flags & WU_PLACE_PASSENGER) return &space->passengers.items[space->cells.items[index]];
    if (!wu_scratch_reserve(carry->world->heap, &space->passengers, space->passengers.count + 1)) return NULL;
    float gap = slide->position.y - wu_slide_ground(&space->solids, slide, carry->most_lift + 0.01f);
    bool carried = gap < INFINITY && slide->under && !wu_is_null(slide->under->follows);
    wu_set_flag(place, WU_PLACE_PASSENGER, true);
    space->cells.items[index] = space->passengers.count;
    space->passengers.items[space->passengers.count] = (WuPassenger){
        index, carried ? (uint32_t)(slide->under - space->solids.records.items) + 1 : 0, .gap = gap};
    return &space->passengers.items[space->passengers.count++];
}

static void note_passengers(void *search, const uint32_t *indices, uint32_t count) {
    const Carry *carry = search;
    WuSpace *space = carry->world->space;
    const WuSolidRecord *records = space->solids.records.items;
    for (uint32_t i = 0; i < count; i++) {
        WuSlide slide = wu_slide_of(space, &space->places.items[indices[i]]);
        WuVec2 axis = wu_level(slide.position);
        WuBox body = wu_box_over(wu_rectangle_around(axis, axis, slide.radius), slide.position.y - 0.01f,
                                 slide.position.y + slide.height);
        WuPassenger *passenger =
            wu_boxes_meet(body, carry->swept) ? passenger_for(carry, indices[i], &slide) : NULL;
        if (passenger && (!passenger->shover || is_faster(carry->solid, &records[passenger->shover - 1])))
            passenger->shover = (uint32_t)(carry->solid - records) + 1;
    }
}

/* Returns how far across the floor the solid takes a body that stands on it. */
static WuVec2 ride(const WuSolidRecord *solid, const WuSlide *slide, float turn) {
    WuVec3 offset = wu_subtract(slide->position, solid->before.position);
    return wu_level(wu_add(wu_subtract(wu_rotate(offset, turn), offset), travel_of(solid)));
}

/* A solid that goes further in a tick than a body is wide would pass through it. So this moves the body the
 * other way against that solid alone, and returns how far it fell short. */
static WuVec2 shove(const WuSolids *solids, const WuSolidRecord *solid, WuSlide slide) {
    WuVec3 travel = wu_flat(travel_of(solid)), start = slide.position;
    float length = wu_length(travel), longest = wu_slide_longest_step(&slide, true);
    if (length <= slide.radius / 2 || length >= WU_MOST_STEPS * longest) return (WuVec2){0, 0};
    WuSolids edgeless = *solids;
    edgeless.floor.outline = (WuOutline){.half = {INFINITY, INFINITY}, .cosine = 1};
    slide.only = solid;
    slide.position = wu_add(start, travel);
    wu_slide_across(&edgeless, &slide, (WuVec2){-travel.x, -travel.z});
    return slide.normal.x != 0 || slide.normal.y != 0 ? wu_level(wu_subtract(slide.position, start))
                                                      : (WuVec2){0, 0};
}

static void move_passenger(WuWorld *world, const WuPassenger *passenger) {
    WuSpace *space = world->space;
    WuPlace *place = &space->places.items[passenger->index];
    const WuSolidRecord *records = space->solids.records.items,
                        *under = &records[passenger->solid ? passenger->solid - 1 : 0];
    WuSlide slide = wu_slide_of(space, place);
    bool standing = passenger->solid && slide.grounded && passenger->gap <= 0.01f;
    const WuSolidRecord *mover = standing ? under : &records[passenger->shover - 1];
    bool jumped = has_jumped(world, mover);
    /* One in the air is caught by a solid that rises to it. */
    if (standing || (passenger->solid && travel_of(under).y > passenger->gap && !has_jumped(world, under)))
        slide.position.y += travel_of(under).y - passenger->gap;
    float turn = standing ? wu_wrap_angle(under->next.yaw - under->before.yaw) : 0;
    WuVec2 by = standing ? ride(under, &slide, turn)
                : jumped ? (WuVec2){0, 0}
                         : shove(&space->solids, mover, slide);
    if (space->solids.floor.side_view) by.y = 0;
    /* On the way there, only what stays behind can stop it, and the ground that it left is no guide. */
    WuSlide through = slide;
    through.riding = true;
    if (jumped) through.position = wu_confine(wu_add(slide.position, wu_vec3(by.x, 0, by.y)));
    else if (by.x != 0 || by.y != 0) wu_slide_across(&space->solids, &through, by);
    slide.position =
        wu_vec3(through.position.x, wu_max(slide.position.y, through.position.y), through.position.z);
    wu_slide_across(&space->solids, &slide, (WuVec2){0, 0});
    if (jumped && standing) wu_place_cut(world, passenger->index, slide.position);
    else wu_place_move(space, passenger->index, slide.position, world->clock->tick);
    place->now.yaw = wu_wrap_angle(place->now.yaw + turn);
    wu_set_flag(place, WU_PLACE_GROUNDED, slide.grounded);
    wu_set_flag(place, WU_PLACE_PASSENGER, false);
}

static void find_passengers(Carry *carry, const uint32_t *first, const uint32_t *end) {
    WuSpace *space = carry->world->space;
    const WuGrid *grid = NULL;
    for (const uint32_t *index = first; index < end; index++) {
        carry->solid = &space->solids.records.items[*index];
        if (!moves(carry->solid)) continue;
        /* Only once, since a build would overwrite the passengers' numbers. */
        if (!grid) grid = wu_grid_ready(carry->world, &space->grids[WU_TIER_CROWD], WU_TIER_CROWD);
        carry->swept =
            wu_box_joined(carry->solid->bounds, wu_solid_bounds_at(carry->solid, carry->solid->next));
        wu_search(carry->world, WU_TIER_CROWD, wu_box_footprint(carry->swept), grid->largest_radius, sieve,
                  note_passengers, carry);
    }
}

void wu_solids_follow(WuWorld *world) {
    wu_solids_let_go(world);
    WuSpace *space = world->space;
    WuSolidRecord *records = space->solids.records.items;
    const uint32_t *first = space->solids.followers.items, *end = first + space->solids.followers.count;
    Carry carry = {.world = world};
    for (const uint32_t *index = first; index < end; index++) {
        WuSolidRecord *solid = &records[*index];
        solid->before = solid->next = solid->stance;
        wu_stance_following(world, solid->follows, solid->offset, &solid->next);
        carry.most_lift = wu_max(carry.most_lift, travel_of(solid).y);
    }
    space->passengers.count = 0;
    if (space->grids[WU_TIER_CROWD].members) find_passengers(&carry, first, end);
    for (const uint32_t *index = first; index < end; index++)
        if (moves(&records[*index])) wu_solid_move(world, &records[*index], records[*index].next);
    for (uint32_t i = 0; i < space->passengers.count; i++) move_passenger(world, &space->passengers.items[i]);
}
