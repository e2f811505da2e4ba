/* Once a tick, each zone searches for the bodies in it, and compares them with those that it had. */
#include "body/cast.h"
#include "body/search.h"

WU_DEFINE_EVENT(WuZoneEntered, WU_FIELDS(WuZoneEntered, zone, entity, owner));
WU_DEFINE_EVENT(WuZoneLeft, WU_FIELDS(WuZoneLeft, zone, entity, owner));

/* Both events have the same members. */
static void tell(WuWorld *world, const WuZoneRecord *zone, WuEntity entity, bool entered) {
    WuContext root = wu_root_context(world);
    const WuEventType *type = entered ? WU_INFO(WuZoneEntered) : WU_INFO(WuZoneLeft);
    WuZoneEntered event = {zone->handle, entity, zone->owner};
    if (zone->shape.tells == WU_TELL_ALL) wu_fire_event(&root, type, &event);
    else wu_send_event(&root, zone->shape.tells == WU_TELL_BODY ? entity : zone->owner, type, &event);
}

static void end_zone(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    WuZones *zones = &world->space->zones;
    WuZoneRecord *zone = &zones->all.items[data.ids[0]];
    for (uint32_t i = 0; i < zone->inside.count; i++) tell(world, zone, zone->inside.items[i], false);
    wu_heap_free(world->heap, zone->inside.items);
    *zone = (WuZoneRecord){0};
    zones->ended++;
}

void wu_zones_create(WuWorld *world) {
    static const WuNodeClass zone = {.name = "zone", .release = end_zone, .listed = true};
    world->space->zones.zone_class = wu_node_class(world, &zone);
}

static void close_up(WuWorld *world, WuZones *zones) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < zones->all.count; i++) {
        if (wu_is_null(zones->all.items[i].handle)) continue;
        wu_node_at(world, zones->all.items[i].handle.index)->data.ids[0] = kept;
        zones->all.items[kept++] = zones->all.items[i];
    }
    zones->all.count = kept;
    zones->ended = 0;
}

void wu_zone_draw_outline(WuZoneRecord *zone) {
    const WuZoneShape *shape = &zone->shape;
    WuVec2 half = shape->radius > 0 ? (WuVec2){0, 0} : (WuVec2){shape->size.x / 2, shape->size.z / 2};
    zone->outline = (WuOutline){wu_level(zone->stance.position), half, shape->radius, wu_sin(zone->stance.yaw),
                                wu_cos(zone->stance.yaw)};
}

static bool follow(const WuWorld *world, WuZoneRecord *zone) {
    WuStance offset = {zone->shape.position, zone->shape.yaw};
    if (!wu_stance_following(world, zone->shape.follows, offset, &zone->stance)) return false;
    wu_zone_draw_outline(zone);
    return true;
}

WuZone wu_add_zone(WuContext *cx, const WuZoneShape *shape) {
    WuZones *zones = &cx->world->space->zones;
    if (!shape || !wu_point_in_range(shape->position) || !wu_is_size(shape->size.x) ||
        !wu_is_size(shape->size.y) || !wu_is_size(shape->size.z) || !wu_is_size(shape->radius) ||
        !isfinite(shape->yaw) || (uint32_t)shape->tells > WU_TELL_ALL) {
        wu_space_refuse(cx, "a zone's place, size or `tells`");
        return (WuZone){0};
    }
    if (shape->radius == 0 && (shape->size.x == 0 || shape->size.z == 0)) {
        wu_report(cx, WU_ERROR_ARGUMENT, "a zone needs a radius, or a width and a depth in size.x and size.z");
        return (WuZone){0};
    }
    WuZoneRecord zone = {.owner = cx->self, .shape = *shape, .stance = {shape->position, shape->yaw}};
    if (wu_is_null(shape->follows)) wu_zone_draw_outline(&zone);
    else if (!follow(cx->world, &zone)) return (WuZone){0};
    if (zones->ended > zones->all.count / 2) close_up(cx->world, zones);
    if (!wu_array_reserve(cx->world->heap, &zones->all, zones->all.count + 1)) return (WuZone){0};
    uint32_t node = wu_node_add(cx, zones->zone_class, (WuNodeData){.ids = {zones->all.count}});
    if (!node) return (WuZone){0};
    zone.handle = WU_NODE_HANDLE(WuZone, cx->world, node);
    zones->all.items[zones->all.count++] = zone;
    return zone.handle;
}

bool wu_zone_end(WuContext *cx, WuZone zone) {
    return wu_node_end_handle(cx->world, zone.index, zone.generation, cx->world->space->zones.zone_class);
}

static const WuZoneRecord *find_zone(const WuWorld *world, WuZone zone) {
    const WuNode *node = wu_node_find(world, zone.index, zone.generation, world->space->zones.zone_class);
    return node ? &world->space->zones.all.items[node->data.ids[0]] : NULL;
}

static bool holds(const WuZoneRecord *zone, WuEntity entity) {
    uint32_t low = 0, high = zone->inside.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (zone->inside.items[middle].index < entity.index) low = middle + 1;
        else high = middle;
    }
    return low < zone->inside.count && wu_same(zone->inside.items[low], entity);
}

bool wu_in_zone(WuContext *cx, WuZone zone, WuEntity entity) {
    const WuZoneRecord *record = find_zone(cx->world, zone);
    return record && holds(record, entity) && wu_actor_alive(cx->world, entity);
}

WuFound wu_find_in_zone(WuContext *cx, WuZone zone) {
    const WuZoneRecord *record = find_zone(cx->world, zone);
    WuFound found = wu_found_begin(cx->world);
    for (uint32_t i = 0; record && i < record->inside.count; i++) {
        if (!wu_place_find(cx->world, record->inside.items[i])) continue;
        WuVec3 position = wu_place_position(cx->world, record->inside.items[i].index);
        wu_found_add(&found, record->inside.items[i].index, position,
                     wu_distance(position, record->stance.position));
    }
    return wu_found_end(found);
}

typedef struct Census {
    WuWorld *world;
    const WuZoneRecord *zone;
    WuRectangle area;
    float stride; /* The longest that any body's velocity has taken it in this tick. */
    WuFound found;
} Census;

/* A body that is fast enough to cross a zone within a tick is in it for that tick. A jump isn't a crossing. */
static bool has_crossed(const Census *census, uint32_t index, const WuBody *body) {
    const WuSpace *space = census->world->space;
    const WuPlace *place = &space->places.items[index];
    if (place->stamp != census->world->clock->tick || place->flags & WU_PLACE_ATTACHED) return false;
    WuVec3 way = wu_subtract(place->now.position, place->before.position);
    float length = wu_length(way), level = wu_level_length(way.x, way.z);
    if (length <= body->radius || level > census->stride) return false;
    /* Up and down there is no telling, since one that has just landed has no speed left. */
    WuVec3 velocity = wu_place_velocity(space, index);
    if (level > 1.01f * wu_level_length(velocity.x, velocity.z) * census->world->clock->dt + body->radius)
        return false;
    WuOutline outline = census->zone->outline;
    if (outline.radius > 0) outline.radius += body->radius;
    else outline.half = (WuVec2){outline.half.x + body->radius, outline.half.y + body->radius};
    WuRay ray = {place->before.position, wu_times(way, 1 / length), .length = length};
    float entry = wu_prism_entry(&ray, &outline, wu_zone_bottom(census->zone) - body->height + 1e-3f,
                                 wu_zone_top(census->zone) - 1e-3f);
    return entry > 0 && entry < length && !holds(census->zone, wu_actor_at(census->world, index));
}

static void count_in(void *search, const uint32_t *indices, uint32_t count) {
    Census *census = search;
    const WuZoneRecord *zone = census->zone;
    for (const uint32_t *index = indices; index < indices + count; index++) {
        const WuBody *body = wu_place_body(census->world->space, &census->world->space->places.items[*index]);
        WuEntity entity = wu_actor_at(census->world, *index);
        if ((zone->shape.layers && !(zone->shape.layers & body->layers)) ||
            wu_same(entity, zone->shape.follows))
            continue;
        WuVec3 position = wu_place_position(census->world, *index);
        bool inside = position.y < wu_zone_top(zone) && position.y + body->height > wu_zone_bottom(zone) &&
                      wu_outline_distance(&zone->outline, wu_level(position)) < body->radius;
        /* With no distances, the results come by index. */
        if (inside || has_crossed(census, *index, body)) wu_found_add(&census->found, *index, position, 0);
    }
}

static inline WuMask sieve(const void *search, WuLanes x, WuLanes z, float slack) {
    return wu_sieve_rectangle(((const Census *)search)->area, x, z, slack);
}

static WuFound find_inside(WuWorld *world, const WuZoneRecord *zone, float stride) {
    WuVec2 center = zone->outline.center, half = wu_outline_spread(&zone->outline, zone->outline.half);
    WuRectangle area = {{center.x - half.x, center.y - half.y}, {center.x + half.x, center.y + half.y}};
    Census census = {world, zone, wu_rectangle_widened(area, zone->outline.radius + stride), stride,
                     wu_found_begin(world)};
    for (uint32_t tier = 0; tier < WU_TIER_BARE; tier++) {
        if (!world->space->grids[tier].members) continue;
        const WuGrid *grid = wu_grid_ready(world, &world->space->grids[tier], tier);
        wu_search(world, tier, census.area, 1.5f * grid->largest_radius, sieve, count_in, &census);
    }
    return wu_found_end(census.found);
}

/* Tells of those that have left, and notes those that have come. Without memory, it waits for another tick. */
static void update(WuWorld *world, uint32_t index, float stride) {
    WuZones *zones = &world->space->zones;
    WuZoneRecord *zone = &zones->all.items[index];
    if (!wu_is_null(zone->shape.follows)) follow(world, zone);
    WuFound found = find_inside(world, zone, stride);
    world->space->results.count = found.first;
    if (!wu_array_reserve(world->heap, &zone->inside, found.count) ||
        !wu_scratch_reserve(world->heap, &zones->arrivals, zones->arrivals.count + found.count))
        return;
    uint32_t old = 0;
    for (uint32_t i = 0; i < found.count; i++) {
        WuEntity entity = world->space->results.items[found.first + i].entity;
        for (; old < zone->inside.count && zone->inside.items[old].index <= entity.index &&
               !wu_same(zone->inside.items[old], entity);
             old++)
            tell(world, zone, zone->inside.items[old], false);
        if (old < zone->inside.count && wu_same(zone->inside.items[old], entity)) old++;
        else zones->arrivals.items[zones->arrivals.count++] = (WuArrivalInZone){index, entity};
    }
    for (; old < zone->inside.count; old++) tell(world, zone, zone->inside.items[old], false);
    for (uint32_t i = 0; i < found.count; i++)
        zone->inside.items[i] = world->space->results.items[found.first + i].entity;
    zone->inside.count = found.count;
}

/* Every leave is told before any enter, so one that goes from room to room is never in both. */
void wu_zones_step(WuWorld *world, float stride) {
    WuSpace *space = world->space;
    WuZones *zones = &space->zones;
    if (zones->ended) close_up(world, zones);
    float fastest = 0;
    for (uint32_t i = 0; i < space->motions.count; i++) {
        WuVec3 velocity = space->motions.items[i].velocity;
        fastest = wu_max(fastest, velocity.x * velocity.x + velocity.z * velocity.z);
    }
    stride = 1.01f * (stride + sqrtf(fastest) * world->clock->dt) + 0.01f;
    zones->arrivals.count = 0;
    for (uint32_t i = 0; i < zones->all.count; i++) update(world, i, stride);
    for (uint32_t i = 0; i < zones->arrivals.count; i++)
        tell(world, &zones->all.items[zones->arrivals.items[i].zone], zones->arrivals.items[i].entity, true);
}
