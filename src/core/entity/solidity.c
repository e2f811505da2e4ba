/* Entities that are solid by their prefab. Their solids hang from one node, which says how they were made, so
 * that a live edit of the prefab can make them again. */
#include "asset/asset.h"
#include "entity/state.h"

/* A cell. */
typedef struct Solidity {
    WuSolidity by;
    WuSolidFit fit;
} Solidity;

static const WuSolidFit usual_fit = {{1, 1, 1}, .moves = true};

static WuVec3 *take_room(WuWorld *world, size_t corners) {
    return wu_heap_allocate(world->heap, corners * sizeof(WuVec3), WU_BLOCK_SCRATCH);
}

/* Solids stand upright and have no scale, so the entity's tilt and scale go into their shape. Its place and yaw
 * stay out, so that the copies of a mesh have the same corners. */
void wu_entity_add_solid(WuContext *cx, WuSolid solid, WuSolidFit fit) {
    WuPose pose = wu_pose(cx, cx->self);
    WuMatrix shape = wu_matrix_from_pose((WuPose){.scale = pose.scale, .pitch = pose.pitch, .roll = pose.roll});
    shape = (WuMatrix){wu_times(shape.x, fit.stretch.x), wu_times(shape.y, fit.stretch.y),
                       wu_times(shape.z, fit.stretch.z), shape.origin};
    bool is_plain = pose.scale == 1 && pose.pitch == 0 && pose.roll == 0 && fit.stretch.x == 1 &&
                    fit.stretch.y == 1 && fit.stretch.z == 1;
    size_t corners = is_plain ? 0 : wu_solid_transform(&solid, &shape, NULL);
    WuVec3 *room = corners ? take_room(cx->world, corners) : NULL;
    if (corners && !room) return;
    if (room) wu_solid_transform(&solid, &shape, room);
    if (fit.moves) {
        solid.follows = cx->self;
    } else {
        solid.position = wu_add(pose.position, wu_rotate(solid.position, pose.yaw));
        solid.yaw += pose.yaw;
    }
    if (!solid.name) solid.name = wu_asset_address(cx->world, wu_entity_asset(cx->world, cx->self));
    wu_add_solid(cx, &solid);
    wu_heap_free(cx->world->heap, room);
}

static const WuPrefab *prefab_of(const WuWorld *world, WuEntity entity) {
    return wu_asset_data(world, wu_entity_asset(world, entity)).prefab;
}

static void add_mesh(WuContext *cx, const WuPrefab *prefab, WuSolidFit fit) {
    uint32_t count = wu_prefab_mesh(prefab, NULL, NULL).vertex_count;
    WuVec3 *corners = count ? take_room(cx->world, count) : NULL;
    if (corners) wu_entity_add_solid(cx, wu_prefab_mesh(prefab, NULL, corners), fit);
    wu_heap_free(cx->world->heap, corners);
}

static void add_solids(WuWorld *world, WuEntity entity, uint32_t node) {
    Solidity solidity = *(const Solidity *)wu_node_at(world, node)->data.cell;
    const WuPrefab *prefab = prefab_of(world, entity);
    WuContext outer = wu_actor_context(world, entity.index), cx = wu_context_within(&outer, node);
    if (!prefab) return;
    if (solidity.by == WU_SOLID_BY_BOX) wu_entity_add_solid(&cx, wu_prefab_box(prefab, NULL), solidity.fit);
    if (solidity.by == WU_SOLID_BY_MESH) add_mesh(&cx, prefab, solidity.fit);
    for (uint32_t i = 0; solidity.by == WU_SOLID_AS_PREFAB && i < prefab->solid_count; i++)
        wu_entity_add_solid(&cx, prefab->solids[i], solidity.fit);
}

void wu_entity_set_solidity(WuWorld *world, WuEntity entity, WuSolidity solidity, WuSolidFit fit) {
    const WuPrefab *prefab = prefab_of(world, entity);
    if (!prefab || (solidity == WU_SOLID_AS_PREFAB && !prefab->solid_count)) return;
    WuContext cx = wu_actor_context(world, entity.index);
    uint32_t node = wu_node_add_cell(&cx, world->entities->solidity_class, sizeof(Solidity));
    if (!node) return;
    *(Solidity *)wu_node_at(world, node)->data.cell = (Solidity){solidity, fit};
    add_solids(world, entity, node);
}

void wu_entity_take_solids(WuWorld *world, WuEntity entity) {
    const WuPrefab *prefab = prefab_of(world, entity);
    if (prefab && prefab->solid_count && !wu_node_first(world, entity, world->entities->solidity_class))
        wu_entity_set_solidity(world, entity, WU_SOLID_AS_PREFAB, usual_fit);
}

static void follow_edit(WuWorld *world, WuAsset asset) {
    if (wu_asset_type(world, asset) != WU_ASSET_PREFAB || !wu_asset_was_replaced(world, asset)) return;
    WuContext root = wu_root_context(world);
    for (uint32_t index = 1; index < world->actors->slots.count; index++) {
        WuEntity entity = wu_actor_at(world, index);
        if (!wu_shown(&root, entity) || wu_entity_asset(world, entity).index != asset.index) continue;
        uint32_t node = wu_node_first(world, entity, world->entities->solidity_class);
        while (node && wu_node_at(world, node)->first_child)
            wu_node_end(world, wu_node_at(world, node)->first_child);
        if (node) add_solids(world, entity, node);
        else wu_entity_take_solids(world, entity);
    }
}

static void release(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    wu_cell_give(world->heap, data.cell, sizeof(Solidity));
}

static void solidity_state(WuCoder *coder, uint32_t node, WuEntity owner) {
    (void)owner;
    Solidity *solidity = wu_code_cell(coder, node, sizeof *solidity);
    if (!solidity) return;
    wu_code_within(coder, "by", solidity->by, WU_SOLID_AS_PREFAB, WU_SOLID_BY_MESH);
    wu_code_floats(coder, "stretch", solidity->fit.stretch, WU_MAX_COORDINATE);
    wu_code(coder, "moves", solidity->fit.moves);
}

void wu_solidity_create(WuWorld *world) {
    static const WuNodeClass node_class = {
        .name = "prefab's solids", .release = release, .state = solidity_state};
    world->entities->solidity_class = wu_node_class(world, &node_class);
    wu_assets_watch(world, follow_edit);
}
