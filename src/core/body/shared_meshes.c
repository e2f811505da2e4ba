/* A level built from a kit has each wall a hundred times over. Solids with the same triangles share one
 * surface, which is built, kept and saved once. No result depends on that. */
#include "base/hash.h"
#include "body/state.h"

/* The place of the first whose digest is no less. */
static uint32_t place_of(const WuSolids *solids, uint64_t digest) {
    uint32_t low = 0;
    for (uint32_t high = solids->meshes.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (solids->meshes.items[middle].surface->digest < digest) low = middle + 1;
        else high = middle;
    }
    return low;
}

static bool has_same_triangles(const WuSurface *a, const WuSurface *b) {
    if (a->digest != b->digest || a->count != b->count) return false;
    for (uint32_t i = 0; i < 3 * a->count; i++) {
        WuVec3 one = a->triangles[i / 3].corners[i % 3].point, other = b->triangles[i / 3].corners[i % 3].point;
        if (one.x != other.x || one.y != other.y || one.z != other.z) return false;
    }
    return true;
}

WuSharedMesh *wu_shared_mesh(const WuSolids *solids, const WuSurface *surface) {
    uint32_t at = surface && surface->triangles ? place_of(solids, surface->digest) : solids->meshes.count;
    return at < solids->meshes.count && solids->meshes.items[at].surface == surface ? &solids->meshes.items[at]
                                                                                    : NULL;
}

WuSurface *wu_mesh_share(WuWorld *world, WuSurface *mesh) {
    WuSolids *solids = &world->space->solids;
    WuHasher hasher = {0};
    for (uint32_t i = 0; i < 3 * mesh->count; i++)
        wu_hash_vec3(&hasher, mesh->triangles[i / 3].corners[i % 3].point);
    mesh->digest = hasher.state;
    uint32_t at = place_of(solids, mesh->digest);
    WuSharedMesh *known = at < solids->meshes.count ? &solids->meshes.items[at] : NULL;
    if (known && has_same_triangles(known->surface, mesh)) {
        wu_heap_free(world->heap, mesh);
        known->users++;
        return known->surface;
    }
    wu_mesh_finish(mesh);
    /* One whose digest is taken, or that there is no room to list, is simply not shared. */
    if ((known && known->surface->digest == mesh->digest) ||
        !wu_array_reserve(world->heap, &solids->meshes, solids->meshes.count + 1) || !solids->meshes.items)
        return mesh;
    memmove(solids->meshes.items + at + 1, solids->meshes.items + at,
            (solids->meshes.count++ - at) * sizeof(WuSharedMesh));
    solids->meshes.items[at] = (WuSharedMesh){mesh, 1};
    return mesh;
}

void wu_surface_release(WuWorld *world, WuSurface *surface) {
    WuSolids *solids = &world->space->solids;
    WuSharedMesh *shared = wu_shared_mesh(solids, surface);
    if (shared && --shared->users) return;
    if (shared)
        memmove(shared, shared + 1,
                (size_t)(solids->meshes.items + --solids->meshes.count - shared) * sizeof *shared);
    wu_heap_free(world->heap, surface);
}
