#include "body/saved.h"

#include "body/place.h"
#include "body/state.h"

/* A height on a surface is the sum of two coordinates. Speeds are products of two, and add up. */
#define FURTHEST (4 * WU_MAX_COORDINATE)
#define FASTEST 1e12f
#define WIDEST_ANGLE (2 * WU_PI)

static void code_floor(WuCoder *coder, WuFloorRecord *floor) {
    wu_code_node(coder, "node", &floor->node, coder->world->space->solids.floor_class);
    wu_code_floats(coder, "center", floor->outline.center, WU_MAX_COORDINATE);
    wu_code_float(coder, "half width", floor->outline.half.x, 0, WU_MAX_COORDINATE);
    wu_code_float(coder, "half depth", floor->outline.half.y, 0, WU_MAX_COORDINATE);
    wu_code_float(coder, "sine", floor->outline.sine, -1.01f, 1.01f);
    wu_code_float(coder, "cosine", floor->outline.cosine, -1.01f, 1.01f);
    wu_code_float(coder, "gravity", floor->gravity, 0, WU_MAX_COORDINATE);
    wu_code(coder, "bottomless", floor->bottomless);
    wu_code(coder, "side view", floor->side_view);
}

static void floors_state(WuCoder *coder) {
    WuSolids *solids = &coder->world->space->solids;
    wu_code_count(coder, "count", &solids->floors, coder->world->nodes->slots.count);
    for (uint32_t i = 0; i < solids->floors.count && wu_code_ok(coder); i++)
        code_floor(coder, &solids->floors.items[i]);
    if (wu_loading(coder) && wu_code_ok(coder)) wu_floor_choose(coder->world);
}

/* So that a damaged count is refused before room is made for it. */
static bool has_values(WuCoder *coder, const char *name, uint64_t count) {
    const WuSavePart *list =
        wu_loading(coder) ? wu_code_part(coder, coder->section, name, WU_PART_FLOATS) : NULL;
    return wu_code_require(coder, list && list->count - list->read >= count, "a solid lacks some of its shape");
}

static WuSurface *code_heights(WuCoder *coder, WuSurface *field, WuVec2 half) {
    uint32_t columns = field ? field->columns : 0, rows = field ? field->rows : 0;
    wu_code_within(coder, "columns", columns, 2, WU_MAX_HEIGHTS / 2);
    wu_code_within(coder, "rows", rows, 2, WU_MAX_HEIGHTS / columns);
    if (!wu_code_require(coder, wu_heights_fit(columns, rows, half), "a height field is too small") ||
        !has_values(coder, "heights", (uint64_t)columns * rows))
        return NULL;
    if (!field) field = wu_heights_begin(coder->world->heap, columns, rows, half);
    if (!field) return wu_code_starve(coder), NULL;
    for (uint32_t i = 0; i < field->count && wu_code_ok(coder); i++)
        wu_code_float(coder, "heights", field->heights[i], -WU_MAX_COORDINATE, WU_MAX_COORDINATE);
    if (wu_loading(coder) && wu_code_ok(coder)) wu_heights_finish(field);
    return field;
}

static WuSurface *code_triangles(WuCoder *coder, WuSurface *mesh) {
    uint32_t count = mesh ? mesh->count : 0;
    wu_code_within(coder, "triangles", count, 1, WU_MAX_TRIANGLES);
    if (!has_values(coder, "corners", (uint64_t)count * 9)) return NULL;
    if (!mesh) mesh = wu_mesh_begin(coder->world->heap, count);
    if (!mesh) return wu_code_starve(coder), NULL;
    for (WuTriangle *triangle = mesh->triangles; triangle < mesh->triangles + count && wu_code_ok(coder);
         triangle++) {
        WuVec3 corners[] = {triangle->corners[0].point, triangle->corners[1].point, triangle->corners[2].point};
        wu_code_floats(coder, "corners", corners, WU_MAX_COORDINATE);
        if (wu_loading(coder)) *triangle = wu_triangle_of(corners[0], corners[1], corners[2]);
    }
    return wu_loading(coder) && wu_code_ok(coder) ? wu_mesh_share(coder->world, mesh) : mesh;
}

/* A mesh that several solids share is written for the first, and the others name that one's node. */
static WuSurface *code_mesh(WuCoder *coder, WuSurface *mesh, uint32_t node) {
    const WuWorld *world = coder->world;
    const WuSolids *solids = &world->space->solids;
    if (!coder->meshes)
        coder->meshes = wu_code_allocate(
            coder, wu_saving(coder) ? solids->meshes.count + 1 : world->nodes->slots.count, sizeof(uint32_t));
    if (!coder->meshes) return mesh;
    WuSharedMesh *shared = wu_shared_mesh(solids, mesh);
    uint32_t *first = shared ? &coder->meshes[shared - solids->meshes.items] : NULL,
             same_as = first ? *first : 0;
    wu_code_below(coder, "same mesh as", same_as, world->nodes->slots.count);
    if (first && !same_as) *first = node;
    if (wu_loading(coder) && !same_as) coder->meshes[node] = true;
    if (!same_as) return code_triangles(coder, mesh);
    if (!wu_code_require(coder, coder->meshes[same_as], "no mesh has come before with that node") || mesh)
        return mesh;
    shared = wu_shared_mesh(solids, solids->records.items[wu_node_at(world, same_as)->data.ids[0]].surface);
    if (!shared) return wu_code_starve(coder), NULL;
    shared->users++;
    return shared->surface;
}

static void code_stance(WuCoder *coder, WuStance *stance) {
    wu_code_floats(coder, "position", stance->position, WU_MAX_COORDINATE);
    wu_code_finite(coder, "yaw", stance->yaw);
}

/* These numbers are in saves. */
typedef enum Shape { PRISM, RAMP, HEIGHTS, MESH } Shape;

void wu_solid_state(WuCoder *coder, uint32_t node, WuEntity owner) {
    WuWorld *world = coder->world;
    WuSolidRecord loaded = {.node = node, .owner = owner};
    WuSolidRecord *solid =
        wu_loading(coder) ? &loaded : &world->space->solids.records.items[wu_node_at(world, node)->data.ids[0]];
    Shape shape = !solid->surface ? PRISM : solid->ramp ? RAMP : solid->surface->heights ? HEIGHTS : MESH;
    wu_code_within(coder, "shape", shape, PRISM, MESH);
    code_stance(coder, &solid->stance);
    wu_code_float(coder, "half width", solid->outline.half.x, 0, WU_MAX_COORDINATE);
    wu_code_float(coder, "half depth", solid->outline.half.y, 0, WU_MAX_COORDINATE);
    wu_code_float(coder, "height", solid->height, 0, WU_MAX_COORDINATE);
    wu_code_float(coder, "radius", solid->outline.radius, 0, shape == PRISM ? WU_MAX_COORDINATE : 0);
    wu_code(coder, "one way", solid->one_way);
    if (shape != PRISM) wu_code_floats(coder, "color", solid->color, 1);
    wu_code_handle(coder, "follows", solid->follows);
    if (!wu_is_null(solid->follows)) {
        wu_code_floats(coder, "offset", solid->offset.position, WU_MAX_COORDINATE);
        wu_code_finite(coder, "offset yaw", solid->offset.yaw);
    }
    if (wu_hashing(coder)) {
        if (solid->surface) wu_hash_integer(&coder->hasher, solid->surface->digest);
        return;
    }
    if (shape != PRISM)
        loaded.surface = shape == MESH ? code_mesh(coder, solid->surface, node)
                                       : code_heights(coder, solid->surface, solid->outline.half);
    loaded.ramp = shape == RAMP;
    if (!wu_loading(coder) || !wu_code_ok(coder)) return;
    if (wu_solids_reserve(world)) wu_solid_file(world, loaded);
    else wu_code_starve(coder);
}

static bool has_place(const WuWorld *world, uint32_t index) {
    return (world->actors->slots.items[index].flags & (WU_ACTOR_POSED | WU_ACTOR_RETIRED)) == WU_ACTOR_POSED;
}

/* `parent` is where a load keeps it until all the places are there. */
static void code_pose(WuCoder *coder, uint32_t index, uint32_t *parent) {
    WuWorld *world = coder->world;
    WuPose pose = wu_loading(coder) ? (WuPose){.scale = 1} : wu_place_local(world, index).pose;
    wu_code_floats(coder, "position", pose.position, FURTHEST);
    wu_code_float(coder, "yaw", pose.yaw, -WIDEST_ANGLE, WIDEST_ANGLE);
    wu_code_float(coder, "scale", pose.scale, 0, WU_MAX_COORDINATE);
    wu_code_below(coder, "parent", *parent, world->actors->slots.count);
    if (!wu_loading(coder) || !wu_code_ok(coder)) return;
    if (wu_space_add(world, wu_actor_at(world, index), pose))
        world->space->places.items[index].now = (WuStance){pose.position, pose.yaw};
    else wu_code_starve(coder);
}

static void join_parents(WuCoder *coder, const uint32_t *parents) {
    WuWorld *world = coder->world;
    uint32_t count = world->actors->slots.count,
             *climbed_from = wu_code_allocate(coder, count, sizeof(uint32_t));
    for (uint32_t index = 1; index < count && wu_code_ok(coder); index++) {
        uint32_t above = index;
        for (; above && !climbed_from[above]; above = parents[above]) climbed_from[above] = index;
        if (!parents[index]) continue;
        if (wu_code_require(coder, has_place(world, parents[index]) && (!above || climbed_from[above] != index),
                            "an entity's parent is missing, or is attached to it") &&
            !wu_link_join(world, index, parents[index]))
            wu_code_starve(coder);
    }
}

static void code_body(WuCoder *coder, uint32_t index) {
    WuSpace *space = coder->world->space;
    WuPlace *place = &space->places.items[index];
    WuBody body = place->shape ? *wu_place_body(space, place) : (WuBody){0};
    if (wu_code_float(coder, "radius", body.radius, 0, WU_MAX_RADIUS) == 0) return;
    wu_code_float(coder, "height", body.height, 0, WU_MAX_COORDINATE);
    wu_code(coder, "layers", body.layers);
    wu_code(coder, "ghost", body.ghost);
    wu_code(coder, "firm", body.firm);
    wu_code(coder, "weightless", body.weightless);
    wu_code_float(coder, "step height", body.step_height, 0, WU_MAX_COORDINATE);
    wu_code_float(coder, "max slope", body.max_slope, 0, WU_STEEPEST_SLOPE);
    if (wu_loading(coder) && wu_code_ok(coder) && !wu_body_give(coder->world, index, &body))
        wu_code_starve(coder);
}

static void code_flag(WuCoder *coder, const char *name, WuPlace *place, uint32_t flag) {
    bool on = place->flags & flag;
    wu_set_flag(place, flag, wu_code(coder, name, on));
}

static void code_movement(WuCoder *coder, uint32_t index) {
    WuPlace *place = &coder->world->space->places.items[index];
    if (wu_in_tier(place, WU_TIER_CROWD)) {
        wu_code_floats(coder, "velocity", place->velocity, FASTEST);
        code_flag(coder, "grounded", place, WU_PLACE_GROUNDED);
        code_flag(coder, "arrived", place, WU_PLACE_ARRIVED);
        code_flag(coder, "held", place, WU_PLACE_HELD);
    }
    code_flag(coder, "bumped", place, WU_PLACE_BUMPED);
    bool tilted = place->flags & WU_PLACE_TILTED;
    if (!wu_code(coder, "tilted", tilted)) return;
    WuTilt *tilt = wu_tilt_need(coder->world, index);
    if (!tilt) {
        wu_code_starve(coder);
        return;
    }
    wu_code_floats(coder, "pitch and roll", tilt->now, WIDEST_ANGLE);
    wu_code(coder, "faces its velocity", tilt->follows_velocity);
    if (wu_loading(coder)) tilt->before = tilt->now;
}

static void places_state(WuCoder *coder) {
    WuWorld *world = coder->world;
    uint32_t count = world->actors->slots.count;
    uint32_t *parents = wu_loading(coder) ? wu_code_allocate(coder, count, sizeof(uint32_t)) : NULL;
    for (uint32_t index = 1; index < count && wu_code_ok(coder); index++) {
        bool posed = has_place(world, index);
        if (!wu_is_live_entity(&world->actors->slots.items[index]) || !wu_code(coder, "posed", posed)) continue;
        uint32_t parent = wu_space_parent(world, index);
        code_pose(coder, index, parents ? &parents[index] : &parent);
    }
    if (parents) join_parents(coder, parents);
    for (uint32_t index = 1; index < count && wu_code_ok(coder); index++) {
        if (!has_place(world, index)) continue;
        code_body(coder, index);
        code_movement(coder, index);
    }
    if (!wu_hashing(coder))
        wu_code_float(coder, "largest scale", world->space->largest_scale, 0, WU_MAX_COORDINATE);
}

static void motions_state(WuCoder *coder) {
    WuSpace *space = coder->world->space;
    wu_code_count(coder, "count", &space->motions, space->places.count);
    for (uint32_t i = 0; i < space->motions.count && wu_code_ok(coder); i++) {
        WuMotion *motion = &space->motions.items[i];
        if (!wu_code_actor(coder, "entity", &motion->index, WU_ACTOR_POSED) ||
            !wu_code_require(coder, !space->trims.items[motion->index].motion, "an entity has two motions"))
            return;
        space->trims.items[motion->index].motion = i + 1;
        wu_code_floats(coder, "velocity", motion->velocity, FASTEST);
        wu_code_floats(coder, "knock", motion->knock, FASTEST);
        wu_code_floats(coder, "wall", motion->wall, 1.01f);
        wu_code_float(coder, "flight", motion->flight, 0, 2 * WU_MAX_COORDINATE);
        wu_code_float(coder, "gravity", motion->gravity, -FASTEST, FASTEST);
        wu_code_floats(coder, "target", motion->target, WU_MAX_COORDINATE);
        wu_code(coder, "plain", motion->plain);
    }
}

static void code_zone(WuCoder *coder, WuZoneRecord *zone) {
    WuWorld *world = coder->world;
    WuZoneShape *shape = &zone->shape;
    if (!wu_code_node(coder, "node", &zone->handle.index, world->space->zones.zone_class)) return;
    code_stance(coder, &zone->stance);
    wu_code_floats(coder, "offset", shape->position, WU_MAX_COORDINATE);
    wu_code_finite(coder, "offset yaw", shape->yaw);
    wu_code_float(coder, "width", shape->size.x, 0, WU_MAX_COORDINATE);
    wu_code_float(coder, "height", shape->size.y, 0, WU_MAX_COORDINATE);
    wu_code_float(coder, "depth", shape->size.z, 0, WU_MAX_COORDINATE);
    wu_code_float(coder, "radius", shape->radius, 0, WU_MAX_COORDINATE);
    wu_code(coder, "layers", shape->layers);
    wu_code_handle(coder, "follows", shape->follows);
    wu_code_within(coder, "tells", shape->tells, WU_TELL_OWNER, WU_TELL_ALL);
    wu_code_count(coder, "inside count", &zone->inside, world->actors->slots.count);
    for (uint32_t i = 0; i < zone->inside.count && wu_code_ok(coder); i++) {
        wu_code_handle(coder, "inside", zone->inside.items[i]);
        (void)wu_code_require(coder, !i || zone->inside.items[i - 1].index < zone->inside.items[i].index,
                              "those in a zone are out of order");
    }
    if (!wu_loading(coder)) return;
    WuNode *node = wu_node_at(world, zone->handle.index);
    node->data.ids[0] = (uint32_t)(zone - world->space->zones.all.items);
    zone->handle.generation = node->generation;
    zone->owner = wu_actor_at(world, wu_node_actor(world, zone->handle.index));
    wu_zone_draw_outline(zone);
}

static void zones_state(WuCoder *coder) {
    WuZones *zones = &coder->world->space->zones;
    uint32_t count = zones->all.count - zones->ended;
    wu_code_within(coder, "count", count, 0, coder->world->nodes->slots.count);
    if (wu_loading(coder) &&
        (wu_array_reserve(coder->world->heap, &zones->all, count) || wu_code_starve(coder)))
        zones->all.count = count;
    for (uint32_t i = 0; i < zones->all.count && wu_code_ok(coder); i++)
        if (wu_loading(coder) || !wu_is_null(zones->all.items[i].handle))
            code_zone(coder, &zones->all.items[i]);
}

void wu_bodies_state(WuCoder *coder) {
    static const struct {
        const char *name;
        void (*state)(WuCoder *coder);
    } sections[] = {
        {"floors", floors_state}, {"places", places_state}, {"motions", motions_state}, {"zones", zones_state}};
    for (size_t i = 0; i < WU_COUNT(sections) && wu_code_ok(coder); i++) {
        wu_code_enter(coder, sections[i].name);
        sections[i].state(coder);
        wu_code_leave(coder);
    }
}
