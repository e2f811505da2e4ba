/* What is blended, put in order from far to near: each translucent mesh, and each faded entity as a whole. */
#include "state.h"

#include <stdlib.h>

/* Past this many, an exact order would cost a draw call for each. They are then cut into slabs by depth, and
 * within a slab each crowd goes together. */
#define MOST_IN_EXACT_ORDER 64
#define SLABS 12
/* The sine of 22.5 degrees: a direction leans along an axis if it is further than that from square to it. */
#define LEAN 0.38f

static WuMatrix placing_of(const WuDrawnInstance *instance) {
    const float(*m)[4] = instance->rows;
    return (WuMatrix){{m[0][0], m[1][0], m[2][0]},
                      {m[0][1], m[1][1], m[2][1]},
                      {m[0][2], m[1][2], m[2][2]},
                      {m[0][3], m[1][3], m[2][3]}};
}

static uint32_t lean_along(WuVec3 ahead, WuVec3 axis) {
    float share = wu_dot(ahead, wu_normalize(axis));
    return share > LEAN ? 2 : share < -LEAN ? 0 : 1;
}

static void add_item(WuRenderer *renderer, uint32_t batch, uint32_t instance, WuGpuMesh *mesh, uint32_t rank) {
    const WuGpuPrefab *prefab = &renderer->prefabs.items[renderer->batches.items[batch].prefab];
    const WuEye *eye = &renderer->eye;
    WuMatrix placing = placing_of(&renderer->instances.items[instance]);
    WuVec3 centre = mesh ? mesh->centre : wu_mix(prefab->prefab->low, prefab->prefab->high, 0.5f);
    WuBlended item = {.depth =
                          wu_dot(wu_subtract(wu_matrix_point(&placing, centre), eye->position), eye->ahead),
                      .batch = batch,
                      .instance = instance,
                      .mesh = mesh,
                      .rank = rank,
                      .side = WU_NO_SIDE,
                      .crowd = prefab->in_view > WU_FEW};
    /* What stands on a glow or a pool is over it, even at its far edge. */
    if (mesh && mesh->flat_radius > 0) item.depth += mesh->flat_radius * wu_matrix_scale(&placing);
    if (mesh && mesh->overlaps)
        item.side = lean_along(eye->ahead, placing.x) + 3 * lean_along(eye->ahead, placing.y) +
                    9 * lean_along(eye->ahead, placing.z);
    if (isfinite(item.depth)) (void)wu_list_add(&renderer->blended, item);
}

static void list_items(WuRenderer *renderer) {
    for (uint32_t i = 0; i < renderer->batches.count; i++) {
        const WuDrawBatch *batch = &renderer->batches.items[i];
        for (uint32_t k = 0; batch->faded && k < batch->count; k++)
            add_item(renderer, i, batch->first + k, NULL, 0);
        WuGpuMesh *meshes = wu_gpu_level(renderer, batch->prefab, batch->detail);
        for (uint32_t m = 0; meshes && meshes[m].vertex_array; m++) {
            if (!meshes[m].translucent || (meshes[m].spare && !batch->parted)) continue;
            for (uint32_t k = 0; k < batch->count; k++)
                add_item(renderer, i, batch->first + k, &meshes[m], m + 1);
        }
    }
}

/* Later batches are of larger things, which go first. */
static int by_group(const WuBlended *one, const WuBlended *other) {
    if (one->batch != other->batch) return one->batch > other->batch ? -1 : 1;
    return (one->rank > other->rank) - (one->rank < other->rank);
}

static int by_depth(const void *a, const void *b) {
    const WuBlended *one = a, *other = b;
    if (one->depth != other->depth) return one->depth > other->depth ? -1 : 1;
    int group = by_group(one, other);
    return group ? group : (one->instance > other->instance) - (one->instance < other->instance);
}

static int by_crowd(const void *a, const void *b) {
    const WuBlended *one = a, *other = b;
    if (one->crowd != other->crowd) return one->crowd ? -1 : 1;
    int group = one->crowd ? by_group(one, other) : 0;
    return group ? group : by_depth(a, b);
}

void wu_sort_blended(WuRenderer *renderer) {
    renderer->blended.count = 0;
    list_items(renderer);
    WuBlended *items = renderer->blended.items;
    uint32_t count = renderer->blended.count;
    if (!count || !wu_list_room(&renderer->instances, count)) {
        renderer->blended.count = 0;
        return;
    }
    qsort(items, count, sizeof *items, by_depth);
    for (uint32_t slab = 0; count > MOST_IN_EXACT_ORDER && slab < SLABS; slab++) {
        size_t first = (size_t)count * slab / SLABS, end = (size_t)count * (slab + 1) / SLABS;
        qsort(items + first, end - first, sizeof *items, by_crowd);
    }
    /* A draw call takes instances that lie side by side, so they are copied in their new order. */
    for (WuBlended *item = items; item < items + count; item++) {
        if (item->crowd && count > MOST_IN_EXACT_ORDER) item->side = WU_NO_SIDE;
        renderer->instances.items[renderer->instances.count] = renderer->instances.items[item->instance];
        item->instance = renderer->instances.count++;
    }
}

typedef struct Triangle {
    float depth;
    uint32_t first;
} Triangle;

static int furthest_first(const void *a, const void *b) {
    const Triangle *one = a, *other = b;
    if (one->depth != other->depth) return one->depth > other->depth ? -1 : 1;
    return one->first < other->first ? -1 : 1;
}

uint32_t *wu_sort_triangles(const WuMesh *mesh, uint32_t side) {
    uint32_t count = mesh->index_count / 3, *indices = calloc(mesh->index_count, sizeof *indices);
    Triangle *triangles = indices ? calloc(count, sizeof *triangles) : NULL;
    if (!triangles) {
        free(indices);
        return NULL;
    }
    const uint32_t leans[] = {side % 3, side / 3 % 3, side / 9};
    WuVec3 ahead = {(float)leans[0] - 1, (float)leans[1] - 1, (float)leans[2] - 1};
    for (uint32_t i = 0; i < count * 3; i++) {
        triangles[i / 3].first = i - i % 3;
        triangles[i / 3].depth += wu_dot(mesh->vertices[mesh->indices[i]].position, ahead);
    }
    qsort(triangles, count, sizeof *triangles, furthest_first);
    for (uint32_t i = 0; i < count * 3; i++) indices[i] = mesh->indices[triangles[i / 3].first + i % 3];
    free(triangles);
    return indices;
}
