/* Poses in the world, through any number of parents.
 *
 * An attached entity's pose in the world is a cache. A change voids those below it, and stops at any that is
 * void already; a read works down from the nearest that isn't. So a long chain costs what its links do.
 *
 * Most attached entities have no child and no body. Those have no link and no cache, and aren't listed under
 * their parents: their poses are worked out at each read. */
#include "body/state.h"

static WuLink *link_of(const WuSpace *space, uint32_t index) {
    return &space->links.items[space->trims.items[index].link];
}

static bool give_link(WuWorld *world, uint32_t index) {
    WuSpace *space = world->space;
    if (space->trims.items[index].link) return true;
    uint32_t link = space->first_unused_link;
    if (link) {
        space->first_unused_link = space->links.items[link].next;
    } else {
        link = space->links.count ? space->links.count : 1;
        if (!wu_array_reserve(world->heap, &space->links, link + 1)) return false;
        space->links.count = link + 1;
    }
    space->links.items[link] = (WuLink){0};
    space->trims.items[index].link = link;
    return true;
}

void wu_link_drop(WuSpace *space, uint32_t index) {
    uint32_t link = space->trims.items[index].link;
    wu_set_flag(&space->places.items[index], WU_PLACE_PARENT, false);
    if (!link) return;
    space->links.items[link].next = space->first_unused_link;
    space->first_unused_link = link;
    space->trims.items[index].link = 0;
}

static bool list_under(WuWorld *world, uint32_t child, uint32_t parent) {
    WuSpace *space = world->space;
    if (!give_link(world, parent) || !give_link(world, child)) return false;
    WuLink *link = link_of(space, child), *above = link_of(space, parent);
    link->next = above->first_child;
    link->previous = 0;
    link->epoch = 0;
    if (link->next) link_of(space, link->next)->previous = child;
    above->first_child = child;
    return true;
}

bool wu_link_list(WuWorld *world, uint32_t child) {
    const WuTrim *trim = &world->space->trims.items[child];
    return !trim->parent || trim->link || list_under(world, child, trim->parent);
}

bool wu_link_join(WuWorld *world, uint32_t child, uint32_t parent) {
    WuSpace *space = world->space;
    WuPlace *place = &space->places.items[child];
    bool listed = place->flags & WU_PLACE_PARENT || place->shape || space->trims.items[child].link;
    wu_place_changed(space, child);
    if (!wu_link_list(world, parent) || (listed && !list_under(world, child, parent))) return false;
    space->trims.items[child].parent = parent;
    wu_set_flag(&space->places.items[parent], WU_PLACE_PARENT, true);
    wu_set_flag(place, WU_PLACE_ATTACHED, true);
    return true;
}

void wu_link_part(WuSpace *space, uint32_t child) {
    WuTrim *trim = &space->trims.items[child];
    if (trim->link) {
        const WuLink *link = link_of(space, child);
        if (link->previous) link_of(space, link->previous)->next = link->next;
        else link_of(space, trim->parent)->first_child = link->next;
        if (link->next) link_of(space, link->next)->previous = link->previous;
    }
    trim->parent = 0;
    wu_set_flag(&space->places.items[child], WU_PLACE_ATTACHED, false);
}

static bool is_void(const WuSpace *space, uint32_t index) {
    return space->places.items[index].flags & WU_PLACE_ATTACHED &&
           link_of(space, index)->epoch != space->epoch + 1;
}

void wu_place_disturb(WuSpace *space, uint32_t top) {
    if (!space->trims.items[top].link) return;
    for (uint32_t index = top;;) {
        WuLink *link = link_of(space, index);
        if (!is_void(space, index)) {
            link->epoch = 0;
            if (wu_in_tier(&space->places.items[index], WU_TIER_RIDERS))
                wu_grid_loosen(space, WU_TIER_RIDERS, index);
            if (link->first_child) {
                index = link->first_child;
                continue;
            }
        }
        while (index != top && !link_of(space, index)->next) index = space->trims.items[index].parent;
        if (index == top) return;
        index = link_of(space, index)->next;
    }
}

/* Each member is written once, in its place: to read a pose whole just after writing its parts stalls the CPU.
 */
WU_INLINE void find_local(const WuWorld *world, uint32_t index, WuPlacing *placing) {
    const WuPlace *place = &world->space->places.items[index];
    const WuTrim *trim = &world->space->trims.items[index];
    bool moved = place->stamp == world->clock->tick;
    const WuStance *before = moved ? &place->before : &place->now;
    WuVec2 tilt = {0, 0}, tilt_before = {0, 0};
    if (WU_UNLIKELY(place->flags & WU_PLACE_TILTED)) {
        const WuTilt *kept = &world->space->tilts.items[index];
        tilt = kept->now, tilt_before = kept->stamp == world->clock->tick ? kept->before : kept->now;
    }
    float scale_before = moved && place->flags & WU_PLACE_RESCALED ? trim->scale_before : trim->scale;
    placing->pose = (WuPose){place->now.position, place->now.yaw, trim->scale, tilt.x, tilt.y};
    placing->previous = (WuPose){before->position, before->yaw, scale_before, tilt_before.x, tilt_before.y};
}

WuPlacing wu_place_local(const WuWorld *world, uint32_t index) {
    WuPlacing placing;
    find_local(world, index, &placing);
    return placing;
}

WU_INLINE WuPose carried_by(WuPose parent, WuPose child) {
    WuVec3 offset;
    if (wu_pose_is_tilted(parent)) {
        WuAxes axes = wu_pose_axes(parent), own = wu_pose_axes(child);
        offset = wu_axes_outward(&axes, child.position);
        child = wu_pose_turned_to(child, (WuAxes){wu_axes_outward(&axes, own.x), wu_axes_outward(&axes, own.y),
                                                  wu_axes_outward(&axes, own.z)});
    } else {
        offset = wu_rotate(child.position, parent.yaw);
        child.yaw = wu_wrap_angle(parent.yaw + child.yaw);
    }
    child.position = wu_confine(wu_along(parent.position, offset, parent.scale));
    child.scale = wu_min(parent.scale * child.scale, WU_MAX_COORDINATE);
    return child;
}

/* Of one that isn't void. If it was worked out in an earlier tick, nothing above it has moved since. */
WU_INLINE WuPlacing known_placing(const WuWorld *world, uint32_t index) {
    if (!(world->space->places.items[index].flags & WU_PLACE_ATTACHED)) return wu_place_local(world, index);
    const WuLink *link = link_of(world->space, index);
    return link->tick == world->clock->tick ? link->placing
                                            : (WuPlacing){link->placing.pose, link->placing.pose};
}

WU_INLINE WuPlacing placed_on(const WuWorld *world, const WuPlacing *parent, uint32_t index) {
    WuPlacing local;
    find_local(world, index, &local);
    return (WuPlacing){carried_by(parent->pose, local.pose), carried_by(parent->previous, local.previous)};
}

/* Of one that is listed, or has no parent. */
static WuPlacing cached_placing(const WuWorld *world, uint32_t index) {
    const WuSpace *space = world->space;
    uint32_t at = index;
    for (; is_void(space, at); at = space->trims.items[at].parent)
        link_of(space, space->trims.items[at].parent)->below = at;
    WuPlacing placing = known_placing(world, at);
    while (at != index) {
        at = link_of(space, at)->below;
        WuLink *link = link_of(space, at);
        link->placing = placing = placed_on(world, &placing, at);
        link->epoch = space->epoch + 1;
        link->tick = world->clock->tick;
    }
    return placing;
}

WuPlacing wu_space_placing(const WuWorld *world, uint32_t index) {
    if (!(world->actors->slots.items[index].flags & WU_ACTOR_POSED))
        return (WuPlacing){.pose.scale = 1, .previous.scale = 1};
    const WuTrim *trim = &world->space->trims.items[index];
    if (!trim->parent) return wu_place_local(world, index);
    if (trim->link) return cached_placing(world, index);
    WuPlacing parent = cached_placing(world, trim->parent);
    return placed_on(world, &parent, index);
}
