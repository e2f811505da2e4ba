/* Making, moving and ending floors and solids. */
#include "body/saved.h"
#include "body/stride.h"

#define USUAL_GRAVITY 9.81f

static const WuFloorRecord endless_floor = {
    .outline = {.half = {WU_MAX_COORDINATE, WU_MAX_COORDINATE}, .cosine = 1}, .gravity = USUAL_GRAVITY};

static void announce(WuWorld *world, WuBox box) {
    wu_leeway_note_change(world, box);
    if (world->space->walkers.ground_changed) world->space->walkers.ground_changed(world, box);
}

WuBox wu_solid_local_box(const WuSolidRecord *solid, WuBox box) {
    WuVec2 middle = wu_outline_local(&solid->outline, wu_level(wu_mix(box.low, box.high, 0.5f)));
    WuVec2 half = wu_outline_spread(&solid->outline, wu_level(wu_times(wu_subtract(box.high, box.low), 0.5f)));
    float y = solid->stance.position.y;
    return (WuBox){{middle.x - half.x, box.low.y - y, middle.y - half.y},
                   {middle.x + half.x, box.high.y - y, middle.y + half.y}};
}

/* Works out all that follows from its stance. */
static void stand(WuSolidRecord *solid, WuStance stance) {
    WuOutline *outline = &solid->outline;
    solid->stance = stance;
    outline->center = wu_level(stance.position);
    outline->sine = wu_sin(stance.yaw);
    outline->cosine = wu_cos(stance.yaw);
    WuBox own = {{-outline->half.x, 0, -outline->half.y}, {outline->half.x, solid->height, outline->half.y}};
    if (solid->surface) own = wu_surface_box(solid->surface);
    if (solid->surface && solid->surface->heights) own.low.y = wu_min(own.low.y, 0);
    solid->bottom = stance.position.y + own.low.y;
    solid->top = stance.position.y + own.high.y;

    WuVec2 middle = wu_level(wu_solid_world(solid, wu_mix(own.low, own.high, 0.5f)));
    WuVec2 half = wu_outline_spread(outline, wu_level(wu_times(wu_subtract(own.high, own.low), 0.5f)));
    WuRectangle area = {{middle.x - half.x, middle.y - half.y}, {middle.x + half.x, middle.y + half.y}};
    solid->bounds = wu_box_over(wu_rectangle_widened(area, outline->radius), solid->bottom,
                                wu_solid_cuts_plane(solid) ? wu_max(solid->top, 0) : solid->top);
}

WuBox wu_solid_bounds_at(const WuSolidRecord *solid, WuStance stance) {
    WuSolidRecord moved = *solid;
    stand(&moved, stance);
    return moved.bounds;
}

void wu_solid_move(WuWorld *world, WuSolidRecord *solid, WuStance stance) {
    WuSolids *solids = &world->space->solids;
    announce(world, solid->bounds);
    wu_bvh_remove(&solids->tree, solid->leaf);
    stand(solid, stance);
    solid->leaf = wu_bvh_insert(&solids->tree, solid->bounds, (uint32_t)(solid - solids->records.items));
    announce(world, solid->bounds);
}

bool wu_stance_following(const WuWorld *world, WuEntity entity, WuStance offset, WuStance *stance) {
    if (!wu_is_live_entity(wu_actor_find(world, entity))) return false;
    WuPose pose = wu_space_placing(world, entity.index).pose;
    *stance = (WuStance){wu_confine(wu_add(pose.position, wu_rotate(offset.position, pose.yaw))),
                         wu_wrap_angle(pose.yaw + offset.yaw)};
    return true;
}

static void drop_follower(WuSolids *solids, uint32_t follower) {
    uint32_t last = solids->followers.items[follower] = solids->followers.items[--solids->followers.count];
    solids->records.items[last].follower = follower;
}

void wu_solids_let_go(WuWorld *world) {
    WuSolids *solids = &world->space->solids;
    for (uint32_t i = solids->followers.count; i--;) {
        WuSolidRecord *solid = &solids->records.items[solids->followers.items[i]];
        if (wu_is_live_entity(wu_actor_find(world, solid->follows))) continue;
        drop_follower(solids, i);
        solid->follows = (WuEntity){0};
        announce(world, solid->bounds);
    }
}

static WuSolidRecord remove_record(WuWorld *world, uint32_t index) {
    WuSolids *solids = &world->space->solids;
    WuSolidRecord ended = solids->records.items[index];
    if (!wu_is_null(ended.follows)) drop_follower(solids, ended.follower);
    wu_bvh_remove(&solids->tree, ended.leaf);
    solids->count--;
    solids->surfaces -= ended.surface != NULL;
    solids->records.items[index] = (WuSolidRecord){.leaf = solids->first_unused};
    solids->first_unused = index + 1;
    announce(world, ended.bounds);
    return ended;
}

static void end_solid(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    wu_surface_release(world, remove_record(world, data.ids[0]).surface);
}

void wu_floor_choose(WuWorld *world) {
    WuSolids *solids = &world->space->solids;
    solids->floor = solids->floors.count ? solids->floors.items[solids->floors.count - 1] : endless_floor;
    const float far = 2 * WU_MAX_COORDINATE;
    announce(world, (WuBox){{-far, -far, -far}, {far, far, far}});
}

static void end_floor(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner, (void)data;
    WU_FORGET_ENDED(world, &world->space->solids.floors);
    wu_floor_choose(world);
}

void wu_solids_create(WuWorld *world) {
    static const WuNodeClass solid = {.name = "solid", .release = end_solid, .state = wu_solid_state};
    static const WuNodeClass floor = {.name = "floor", .release = end_floor, .listed = true};
    world->space->solids = (WuSolids){.floor = endless_floor,
                                      .solid_class = wu_node_class(world, &solid),
                                      .floor_class = wu_node_class(world, &floor)};
}

static bool is_good_floor(const WuFloor *floor) {
    return floor && wu_point_in_range(floor->center) && isfinite(floor->yaw) && wu_is_size(floor->gravity) &&
           floor->width >= 0 && floor->width <= WU_MAX_FLOOR && floor->depth >= 0 &&
           floor->depth <= WU_MAX_FLOOR && (floor->side_view || (floor->width > 0) == (floor->depth > 0));
}

WuObstacle wu_add_floor(WuContext *cx, const WuFloor *floor) {
    WuSolids *solids = &cx->world->space->solids;
    if (!is_good_floor(floor)) {
        wu_space_refuse(cx, "a floor's place, size or gravity");
        return (WuObstacle){0};
    }
    if (!wu_array_reserve(cx->world->heap, &solids->floors, solids->floors.count + 1)) return (WuObstacle){0};
    WuFloorRecord record = endless_floor;
    record.node = wu_node_add(cx, solids->floor_class, (WuNodeData){0});
    if (!record.node) return (WuObstacle){0};
    if (floor->width > 0)
        record.outline = (WuOutline){wu_level(floor->center),
                                     {floor->width / 2, floor->depth / 2},
                                     .sine = wu_sin(floor->yaw),
                                     .cosine = wu_cos(floor->yaw)};
    if (floor->side_view) record.outline.half.y = WU_MAX_COORDINATE;
    if (floor->gravity > 0) record.gravity = floor->gravity;
    record.bottomless = floor->bottomless || floor->side_view;
    record.side_view = floor->side_view;
    solids->floors.items[solids->floors.count++] = record;
    wu_floor_choose(cx->world);
    return WU_NODE_HANDLE(WuObstacle, cx->world, record.node);
}

bool wu_solids_reserve(WuWorld *world) {
    WuSolids *solids = &world->space->solids;
    return wu_array_reserve(world->heap, &solids->records, solids->count + 1) &&
           wu_array_reserve(world->heap, &solids->followers, solids->followers.count + 1) &&
           wu_bvh_reserve(world->heap, &solids->tree, solids->count + 1);
}

static uint32_t add_record(WuWorld *world, WuSolidRecord solid) {
    WuSolids *solids = &world->space->solids;
    uint32_t index = solids->first_unused ? solids->first_unused - 1 : solids->records.count++;
    if (solids->first_unused) solids->first_unused = solids->records.items[index].leaf;
    stand(&solid, solid.stance);
    solid.leaf = wu_bvh_insert(&solids->tree, solid.bounds, index);
    solid.follower = solids->followers.count;
    if (!wu_is_null(solid.follows)) solids->followers.items[solids->followers.count++] = index;
    solids->records.items[index] = solid;
    solids->count++;
    solids->surfaces += solid.surface != NULL;
    announce(world, solid.bounds);
    return index;
}

void wu_solid_file(WuWorld *world, WuSolidRecord solid) {
    wu_node_at(world, solid.node)->data.ids[0] = add_record(world, solid);
}

bool wu_parts_add(WuWorld *world, uint32_t *list, WuSolidRecord part, uint32_t key) {
    if (!wu_solids_reserve(world)) return false;
    part.node = key | 1u << 31;
    uint32_t index = add_record(world, part);
    world->space->solids.records.items[index].next_part = *list;
    *list = index + 1;
    return true;
}

uint32_t wu_parts_end(WuWorld *world, uint32_t *list) {
    uint32_t count = 0;
    for (; *list; count++) *list = remove_record(world, *list - 1).next_part;
    return count;
}

WuObstacle wu_add_solid(WuContext *cx, const WuSolid *solid) {
    WuWorld *world = cx->world;
    if (!wu_solid_check(cx, solid)) return (WuObstacle){0};
    WuSolidRecord record = {.outline.radius = solid->radius,
                            .one_way = solid->one_way,
                            .ramp = solid->ramp,
                            .owner = cx->self,
                            .color = solid->color,
                            .height = solid->size.y,
                            .stance = {solid->position, solid->radius > 0 ? 0 : solid->yaw}};
    if (solid->radius == 0) record.outline.half = (WuVec2){solid->size.x / 2, solid->size.z / 2};
    if (!wu_is_null(solid->follows)) {
        record.follows = solid->follows;
        record.offset = record.stance;
        if (!wu_stance_following(world, record.follows, record.offset, &record.stance)) return (WuObstacle){0};
    }
    if (!wu_solids_reserve(world) || !wu_solid_surface(cx, solid, &record.surface)) return (WuObstacle){0};
    record.node = wu_node_add(cx, world->space->solids.solid_class, (WuNodeData){0});
    if (record.node) wu_solid_file(world, record);
    else wu_surface_release(world, record.surface);
    return record.node ? WU_NODE_HANDLE(WuObstacle, world, record.node) : (WuObstacle){0};
}

bool wu_obstacle_end(WuContext *cx, WuObstacle obstacle) {
    const WuSolids *solids = &cx->world->space->solids;
    return wu_node_end_handle(cx->world, obstacle.index, obstacle.generation, solids->solid_class) ||
           wu_node_end_handle(cx->world, obstacle.index, obstacle.generation, solids->floor_class);
}
