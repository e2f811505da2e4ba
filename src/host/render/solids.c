/* Solids that have a colour. Each shape becomes a prefab, whose meshes are kept for as long as it is drawn. */
#include "state.h"

#include <stdlib.h>

enum { FRAMES_KEPT = 120 };

/* It never moves and lasts as long as the renderer, which knows prefabs by their addresses. */
typedef struct WuSolidLook {
    struct WuSolidLook *next;
    uint64_t shape;
    uint32_t frame; /* The last that drew it. */
    WuPrefab prefab;
    WuMesh mesh;
    WuVertex *vertices; /* With the indices after them. NULL while it has no mesh. */
} WuSolidLook;

static bool build(WuSolidLook *look, const WuWorld *world, const WuDrawnSolid *solid) {
    look->vertices = calloc(
        solid->vertex_count + solid->index_count / (sizeof(WuVertex) / sizeof(uint32_t)) + 1, sizeof(WuVertex));
    if (!look->vertices) return false;
    uint32_t *indices = (uint32_t *)(look->vertices + solid->vertex_count);
    wu_solid_mesh(world, solid, look->vertices, indices);
    look->mesh = (WuMesh){look->vertices, indices, solid->vertex_count, .index_count = solid->index_count};
    look->prefab = (WuPrefab){.low = solid->low,
                              .high = solid->high,
                              .radius = wu_length(solid->low) + wu_length(solid->high),
                              .shadow = WU_ROOM_SHADOW};
    for (WuDetail detail = WU_NEAR; detail < WU_DETAIL_COUNT; detail++)
        look->prefab.levels[detail] = (WuMeshSet){&look->mesh, 1, solid->index_count / 3};
    return true;
}

/* NULL if memory runs out. */
static const WuPrefab *prefab_for(WuRenderer *renderer, const WuWorld *world, const WuDrawnSolid *solid) {
    WuSolidLook *look = renderer->solid_looks;
    while (look && look->shape != solid->shape) look = look->next;
    if (!look) {
        look = calloc(1, sizeof *look);
        if (!look) return NULL;
        *look = (WuSolidLook){renderer->solid_looks, .shape = solid->shape};
        renderer->solid_looks = look;
    }
    look->frame = renderer->frame;
    int index = look->vertices || build(look, world, solid) ? wu_gpu_prefab(renderer, &look->prefab) : -1;
    if (index < 0) return NULL;
    renderer->prefabs.items[index].is_ground = true;
    return &look->prefab;
}

static void drop_mesh(WuRenderer *renderer, WuSolidLook *look) {
    int index = wu_gpu_prefab(renderer, &look->prefab);
    if (index >= 0) wu_gpu_prefab_free(renderer, &renderer->prefabs.items[index]);
    free(look->vertices);
    look->vertices = NULL;
}

void wu_solids_draw(WuRenderer *renderer, const WuWorld *world, const WuView *view) {
    renderer->solids.count = 0;
    uint32_t count = wu_solid_list(world, view, NULL, 0);
    if (count && wu_list_room(&renderer->solids, count))
        renderer->solids.count = wu_solid_list(world, view, renderer->solids.items, count);
    for (uint32_t i = 0; i < renderer->solids.count; i++) {
        const WuDrawnSolid *solid = &renderer->solids.items[i];
        WuDrawable drawable = {
            .prefab = prefab_for(renderer, world, solid), .transform = solid->transform, .opacity = 1};
        (void)wu_list_add(&renderer->drawables, drawable);
    }
    for (WuSolidLook *look = renderer->solid_looks; look; look = look->next)
        if (look->vertices && renderer->frame - look->frame > FRAMES_KEPT) drop_mesh(renderer, look);
}

void wu_solids_free(WuRenderer *renderer) {
    for (WuSolidLook *look = renderer->solid_looks, *next; look; look = next) {
        next = look->next;
        free(look->vertices);
        free(look);
    }
    free(renderer->solids.items);
}
