/* A prefab's shape as a solid, and a solid in another space. These numbers reach the simulation, so they come
 * from plain arithmetic and the core's own functions. */
#include "body/box.h"
#include <windup/prefab.h>

enum { CYLINDER_SIDES = 16 };

/* A beam or a halo is only light. */
static bool counts(const WuVertex *vertex, const bool *left_out) {
    return !vertex->additive && !(left_out && left_out[vertex->part]);
}

WuSolid wu_prefab_box(const WuPrefab *prefab, const bool *left_out) {
    const WuMeshSet *level = &prefab->levels[WU_NEAR];
    WuBox box = WU_NO_BOX;
    /* Most often all of it counts, and the box that it has will do. */
    bool measures = left_out != NULL;
    for (uint32_t m = 0; m < level->mesh_count; m++) measures |= level->meshes[m].translucent;
    for (uint32_t m = 0; measures && m < level->mesh_count; m++) {
        for (uint32_t i = 0; i < level->meshes[m].vertex_count; i++) {
            const WuVertex *vertex = &level->meshes[m].vertices[i];
            if (counts(vertex, left_out)) box = wu_box_joined(box, (WuBox){vertex->position, vertex->position});
        }
    }
    if (box.low.x > box.high.x) box = (WuBox){prefab->low, prefab->high};
    WuVec3 middle = wu_mix(box.low, box.high, 0.5f);
    return (WuSolid){{middle.x, box.low.y, middle.z}, .size = wu_subtract(box.high, box.low)};
}

WuSolid wu_prefab_mesh(const WuPrefab *prefab, const bool *left_out, WuVec3 *corners) {
    const WuMeshSet *level = &prefab->levels[WU_NEAR];
    uint32_t count = 0;
    for (uint32_t m = 0; m < level->mesh_count; m++) {
        const WuMesh *mesh = &level->meshes[m];
        for (uint32_t at = 0; at + 3 <= mesh->index_count; at += 3) {
            if (!counts(&mesh->vertices[mesh->indices[at]], left_out)) continue;
            for (uint32_t i = 0; corners && i < 3; i++)
                corners[count + i] = mesh->vertices[mesh->indices[at + i]].position;
            count += 3;
        }
    }
    return (WuSolid){.vertices = corners, .vertex_count = count};
}

static bool is_slight(float part, float whole) { return fabsf(part) <= 1e-5f * whole; }

/* Whether the axes are still up, level and at right angles. */
static bool is_upright(const WuMatrix *m) {
    float wide = wu_length(m->x), high = wu_length(m->y), deep = wu_length(m->z);
    return m->y.y > 0 && is_slight(m->y.x, high) && is_slight(m->y.z, high) && is_slight(m->x.y, wide) &&
           is_slight(m->z.y, deep) && is_slight(wu_dot(m->x, m->z), wide * deep);
}

/* A point of the outline of a box, a ramp or a cylinder, on its underside or its top. */
static WuVec3 rim_point(const WuSolid *solid, uint32_t side, bool top) {
    if (solid->radius > 0) {
        WuVec3 point =
            wu_times(wu_heading((float)(side % CYLINDER_SIDES) * 2 * WU_PI / CYLINDER_SIDES), solid->radius);
        return wu_vec3(point.x, top ? solid->size.y : 0, point.z);
    }
    bool ahead = side % 4 < 2, left = (side + 1) % 4 < 2;
    return wu_vec3(solid->size.x * (left ? 0.5f : -0.5f), top && (ahead || !solid->ramp) ? solid->size.y : 0,
                   solid->size.z * (ahead ? 0.5f : -0.5f));
}

/* Each of these gives how many corners its triangles have, and fills them in unless that is NULL. */
static uint32_t prism_corners(const WuSolid *solid, WuVec3 *corners) {
    uint32_t sides = solid->radius > 0 ? CYLINDER_SIDES : 4, count = 0;
    for (uint32_t side = 0; side < sides; side++) {
        /* Two triangles of a wall, and but for the first and last side one of each end. */
        const uint32_t around[] = {side, side + 1, side + 1, side, side + 1, side,
                                   0,    side,     side + 1, 0,    side,     side + 1};
        static const bool tops[] = {0, 0, 1, 0, 1, 1, 0, 0, 0, 1, 1, 1};
        for (uint32_t i = 0; i < (side && side + 1 < sides ? 12u : 6u); i++, count++)
            if (corners) corners[count] = rim_point(solid, around[i], tops[i]);
    }
    return count;
}

static uint32_t field_corners(const WuSolid *solid, WuVec3 *corners) {
    uint32_t across = solid->columns - 1, along = solid->rows - 1;
    for (uint32_t i = 0; corners && i < across * along * 6; i++) {
        static const uint32_t steps[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
        uint32_t column = i / 6 % across + steps[i % 6][0], row = i / 6 / across + steps[i % 6][1];
        corners[i] =
            wu_vec3(solid->size.x * ((float)column / (float)across - 0.5f),
                    solid->heights[row * solid->columns + column] * (solid->size.y > 0 ? solid->size.y : 1),
                    solid->size.z * ((float)row / (float)along - 0.5f));
    }
    return across * along * 6;
}

static uint32_t own_corners(const WuSolid *solid, WuVec3 *corners) {
    if (solid->heights) return field_corners(solid, corners);
    if (!solid->vertices) return prism_corners(solid, corners);
    for (uint32_t i = 0; corners && i < solid->vertex_count; i++) corners[i] = solid->vertices[i];
    return solid->vertex_count;
}

size_t wu_solid_transform(WuSolid *solid, const WuMatrix *matrix, WuVec3 *room) {
    WuMatrix own = wu_matrix_from_pose((WuPose){solid->position, solid->yaw, .scale = 1});
    WuMatrix whole = wu_matrix_multiply(matrix, &own);
    WuVec3 scale = {wu_length(whole.x), wu_length(whole.y), wu_length(whole.z)};
    bool keeps_shape = !solid->vertices && is_upright(&whole) &&
                       (solid->radius == 0 || is_slight(scale.x - scale.z, scale.x)) &&
                       (!solid->heights || wu_matrix_determinant(&whole) > 0);
    if (keeps_shape) {
        if (solid->heights && solid->size.y == 0) solid->size.y = 1;
        solid->position = whole.origin;
        solid->yaw = wu_yaw_of(whole.z);
        solid->size = wu_scaled(solid->size, scale);
        solid->radius *= scale.x;
        return 0;
    }
    uint32_t count = own_corners(solid, room);
    if (!room) return count;
    for (uint32_t i = 0; i < count; i++) room[i] = wu_matrix_point(&whole, room[i]);
    *solid = (WuSolid){.vertices = room,
                       .vertex_count = count,
                       .indices = solid->indices,
                       .index_count = solid->index_count,
                       .one_way = solid->one_way,
                       .name = solid->name,
                       .color = solid->color};
    return 0;
}
