/* Solids that follow entities, and the bodies that they carry and shove.
 *
 * It goes in three rounds, so that the order of the solids doesn't matter, and the parts of a boat move as one:
 * each body nearby notes what is under it, all the solids move, and then each of those bodies does. */
#include "body/search.h"
#include "body/survey.h"

typedef struct Carry {
    WuWorld *world;
    WuBox swept;
    float most_lift; /* The furthest that any solid rises in this tick. */
} Carry;

static bool same_stance(WuStance a, WuStance b) {
    return a.position.x == b.position.x && a.position.y == b.position.y && a.position.z == b.position.z &&
           a.yaw == b.yaw;
}

/* False if it stays where it is. */
static bool destination_of(const WuWorld *world, const WuSolidRecord *solid, WuStance *to) {
    return wu_stance_following(world, solid->follows, solid->offset, to) && !same_stance(*to, solid->stance);
}

static inline WuMask sieve(const void *search, WuLanes x, WuLanes z, float slack) {
    WuRectangle area = wu_rectangle_widened(wu_box_footprint(((const Carry *)search)->swept), slack);
    return (x >= area.low.x) & (x <= area.high.x) & (z >= area.low.y) & (z <= area.high.y);
}

static void note_passengers(void *search, const uint32_t *indices, uint32_t count) {
    const Carry *carry = search;
    WuSpace *space = carry->world->space;
    for (uint32_t i = 0; i < count; i++) {
        WuPlace *place = &space->places.items[indices[i]];
        WuSlide slide = wu_slide_of(space, place);
        WuVec2 axis = wu_level(slide.position);
        WuBox body = wu_box_over(wu_rectangle_around(axis, axis, slide.radius), slide.position.y - 0.01f,
                                 slide.position.y + slide.height);
        if (place->flags & WU_PLACE_PASSENGER || !wu_boxes_meet(body, carry->swept) ||
            !wu_scratch_reserve(carry->world->heap, &space->passengers, space->passengers.count + 1))
            continue;
        float gap = slide.position.y - wu_slide_ground(&space->solids, &slide, carry->most_lift + 0.01f);
        bool carried = gap < INFINITY && slide.under && !wu_is_null(slide.under->follows);
        space->passengers.items[space->passengers.count++] = (WuPassenger){
            indices[i], carried ? (uint32_t)(slide.under - space->solids.records.items) + 1 : 0, gap};
        wu_set_flag(place, WU_PLACE_PASSENGER, true);
    }
}

/* Returns how far across the floor the solid takes it. One in the air is caught by a solid that rises to it. */
static WuVec2 ride(const WuSolidRecord *solid, float gap, WuSlide *slide, float *turn) {
    float lift = solid->stance.position.y - solid->before.position.y;
    bool standing = slide->grounded && gap <= 0.01f;
    if (standing || lift > gap) slide->position.y += lift - gap;
    if (!standing) return (WuVec2){0, 0};
    *turn = wu_wrap_angle(solid->stance.yaw - solid->before.yaw);
    WuVec3 offset = wu_subtract(slide->position, solid->before.position);
    WuVec3 swing = wu_subtract(wu_rotate(offset, *turn), offset);
    return wu_level(wu_add(swing, wu_subtract(solid->stance.position, solid->before.position)));
}

static void move_passenger(WuWorld *world, const WuPassenger *passenger) {
    WuSpace *space = world->space;
    WuPlace *place = &space->places.items[passenger->index];
    WuSlide slide = wu_slide_of(space, place);
    float turn = 0;
    if (passenger->solid) {
        const WuSolidRecord *solid = &space->solids.records.items[passenger->solid - 1];
        WuVec2 by = ride(solid, passenger->gap, &slide, &turn);
        /* On the way there, only what stays behind can stop it, and the ground that it left is no guide. */
        WuSlide through = slide;
        through.riding = true;
        if (by.x != 0 || by.y != 0) wu_slide_across(&space->solids, &through, by);
        slide.position =
            wu_vec3(through.position.x, wu_max(slide.position.y, through.position.y), through.position.z);
    }
    wu_slide_across(&space->solids, &slide, (WuVec2){0, 0});
    wu_place_move(space, passenger->index, slide.position, world->clock->tick);
    place->now.yaw = wu_wrap_angle(place->now.yaw + turn);
    wu_set_flag(place, WU_PLACE_GROUNDED, slide.grounded);
    wu_set_flag(place, WU_PLACE_PASSENGER, false);
}

void wu_solids_follow(WuWorld *world) {
    WuSpace *space = world->space;
    WuSolidRecord *records = space->solids.records.items;
    const uint32_t *first = space->solids.followers.items, *end = first + space->solids.followers.count;
    Carry carry = {.world = world};
    WuStance to;
    for (const uint32_t *index = first; index < end; index++) {
        WuSolidRecord *solid = &records[*index];
        solid->before = solid->stance;
        if (destination_of(world, solid, &to))
            carry.most_lift = wu_max(carry.most_lift, to.position.y - solid->stance.position.y);
    }
    space->passengers.count = 0;
    for (const uint32_t *index = first; index < end && space->grids[WU_TIER_CROWD].members; index++) {
        if (!destination_of(world, &records[*index], &to)) continue;
        carry.swept = wu_box_joined(records[*index].bounds, wu_solid_bounds_at(&records[*index], to));
        const WuGrid *grid = wu_grid_ready(world, &space->grids[WU_TIER_CROWD], WU_TIER_CROWD);
        wu_search_entries(world, WU_TIER_CROWD, wu_box_footprint(carry.swept), grid->largest_radius, sieve,
                          note_passengers, &carry);
        wu_search_loose(space, WU_TIER_CROWD, note_passengers, &carry);
    }
    for (const uint32_t *index = first; index < end; index++)
        if (destination_of(world, &records[*index], &to)) wu_solid_move(world, &records[*index], to);
    for (uint32_t i = 0; i < space->passengers.count; i++) move_passenger(world, &space->passengers.items[i]);
}
