/* From a game's description of a ramp, a height field or a mesh to its surface, with what is wrong named. */
#include "body/state.h"
#include <float.h>

static const char *name_of(const WuSolid *solid) { return solid->name ? solid->name : "unnamed"; }

bool wu_solid_check(WuContext *cx, const WuSolid *solid) {
    if (!solid) return wu_space_refuse(cx, "a solid");
    const float most = WU_MAX_COORDINATE;
    const struct {
        const char *member;
        float value, low, high;
    } numbers[] = {{"position.x", solid->position.x, -most, most},
                   {"position.y", solid->position.y, -most, most},
                   {"position.z", solid->position.z, -most, most},
                   {"size.x", solid->size.x, 0, most},
                   {"size.y", solid->size.y, 0, most},
                   {"size.z", solid->size.z, 0, most},
                   {"radius", solid->radius, 0, most},
                   {"yaw", solid->yaw, -FLT_MAX, FLT_MAX},
                   {"color.r", solid->color.r, 0, 1},
                   {"color.g", solid->color.g, 0, 1},
                   {"color.b", solid->color.b, 0, 1},
                   {"color.a", solid->color.a, 0, 1}};
    for (size_t i = 0; i < WU_COUNT(numbers); i++)
        if (!(numbers[i].value >= numbers[i].low && numbers[i].value <= numbers[i].high))
            return wu_report(cx, WU_ERROR_ARGUMENT,
                             "solid \"%s\": %s is %g, and must be a number from %g to %g", name_of(solid),
                             numbers[i].member, (double)numbers[i].value, (double)numbers[i].low,
                             (double)numbers[i].high);
    bool box_or_cylinder = !solid->ramp && !solid->heights && !solid->vertices;
    if (box_or_cylinder && solid->color.a > 0)
        return wu_report(cx, WU_ERROR_ARGUMENT,
                         "solid \"%s\" is a box or a cylinder, which has no colour: show a prefab there",
                         name_of(solid));
    if (box_or_cylinder && solid->radius == 0 && wu_length(solid->size) == 0)
        wu_warn_once(cx, "solid \"%s\" has no size, so it stops nothing", name_of(solid));
    return true;
}

static WuSurface *make_heights(WuContext *cx, const WuSolid *solid) {
    uint64_t count = (uint64_t)solid->columns * solid->rows;
    float scale = solid->size.y > 0 ? solid->size.y : 1;
    if (solid->columns < 2 || solid->rows < 2 || count > WU_MAX_HEIGHTS) {
        wu_report(cx, count > WU_MAX_HEIGHTS ? WU_ERROR_LIMIT : WU_ERROR_ARGUMENT,
                  "height field \"%s\" has %u columns and %u rows: it needs 2 of each, and at most %d heights",
                  name_of(solid), solid->columns, solid->rows, WU_MAX_HEIGHTS);
        return NULL;
    }
    WuVec2 half = {solid->size.x / 2, solid->size.z / 2};
    if (!wu_heights_fit(solid->columns, solid->rows, half)) {
        wu_report(cx, WU_ERROR_ARGUMENT, "%s \"%s\" needs its width and depth in size.x and size.z",
                  solid->ramp ? "ramp" : "height field", name_of(solid));
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (wu_in_range(solid->heights[i] * scale)) continue;
        wu_report(cx, WU_ERROR_ARGUMENT,
                  "height field \"%s\": the height in column %u of row %u is not a number or is out of range",
                  name_of(solid), i % solid->columns, i / solid->columns);
        return NULL;
    }
    WuSurface *field = wu_heights_begin(cx->world->heap, solid->columns, solid->rows, half);
    if (!field) return NULL;
    for (uint32_t i = 0; i < count; i++) field->heights[i] = solid->heights[i] * scale;
    wu_heights_finish(field);
    return field;
}

static WuSurface *make_ramp(WuContext *cx, const WuSolid *solid) {
    const float heights[] = {0, 0, solid->size.y, solid->size.y};
    WuSolid field = {.size = {solid->size.x, 1, solid->size.z},
                     .ramp = true,
                     .heights = heights,
                     .columns = 2,
                     .rows = 2,
                     .name = solid->name};
    return make_heights(cx, &field);
}

typedef enum Fault { USABLE, NO_AREA, BAD_CORNER } Fault;

static Fault read_triangle(const WuSolid *solid, uint32_t index, WuVec3 corners[3]) {
    for (uint32_t i = 0; i < 3; i++) {
        corners[i] = solid->vertices[solid->indices ? solid->indices[3 * index + i] : 3 * index + i];
        if (!wu_point_in_range(corners[i])) return BAD_CORNER;
    }
    WuVec3 normal = wu_cross(wu_subtract(corners[1], corners[0]), wu_subtract(corners[2], corners[0]));
    return wu_dot(normal, normal) > 0 ? USABLE : NO_AREA;
}

static bool has_good_lists(WuContext *cx, const WuSolid *solid, uint32_t corners) {
    if (corners / 3 > WU_MAX_TRIANGLES)
        return wu_report(cx, WU_ERROR_LIMIT, "mesh \"%s\" has %u triangles, and the most is %d", name_of(solid),
                         corners / 3, WU_MAX_TRIANGLES);
    if (!corners || corners % 3)
        return wu_report(cx, WU_ERROR_ARGUMENT,
                         "mesh \"%s\" needs three corners for each triangle, but its %s is %u", name_of(solid),
                         solid->indices ? "index_count" : "vertex_count", corners);
    for (uint32_t i = 0; solid->indices && i < corners; i++)
        if (solid->indices[i] >= solid->vertex_count)
            return wu_report(cx, WU_ERROR_ARGUMENT,
                             "mesh \"%s\": triangle %u names vertex %u, but there are %u, counted from 0",
                             name_of(solid), i / 3, solid->indices[i], solid->vertex_count);
    return true;
}

static WuSurface *make_mesh(WuContext *cx, const WuSolid *solid) {
    uint32_t corner_count = solid->indices ? solid->index_count : solid->vertex_count;
    if (!has_good_lists(cx, solid, corner_count)) return NULL;
    uint32_t counts[BAD_CORNER + 1] = {0}, first_bad = 0;
    WuVec3 corners[3];
    for (uint32_t i = 0; i < corner_count / 3; i++) {
        Fault fault = read_triangle(solid, i, corners);
        if (!counts[fault]++ && fault == BAD_CORNER) first_bad = i;
    }
    if (!counts[USABLE]) {
        wu_report(cx, WU_ERROR_ARGUMENT,
                  "mesh \"%s\" has no triangle to use: %u have no area, and %u have a corner that is not a "
                  "number or is out of range",
                  name_of(solid), counts[NO_AREA], counts[BAD_CORNER]);
        return NULL;
    }
    if (counts[BAD_CORNER])
        wu_warn_once(cx,
                     "mesh \"%s\": triangle %u has a corner that is not a number or is out of range; %u such "
                     "were left out",
                     name_of(solid), first_bad, counts[BAD_CORNER]);
    WuSurface *mesh = wu_mesh_begin(cx->world->heap, counts[USABLE]);
    if (!mesh) return NULL;
    for (uint32_t i = 0, kept = 0; kept < mesh->count; i++)
        if (read_triangle(solid, i, corners) == USABLE)
            mesh->triangles[kept++] = wu_triangle_of(corners[0], corners[1], corners[2]);
    return wu_mesh_share(cx->world, mesh);
}

bool wu_solid_surface(WuContext *cx, const WuSolid *solid, WuSurface **surface) {
    bool field = solid->heights || solid->columns || solid->rows;
    bool mesh = solid->vertices || solid->vertex_count || solid->indices || solid->index_count;
    *surface = NULL;
    if ((solid->radius > 0) + solid->ramp + field + mesh > 1)
        return wu_report(cx, WU_ERROR_ARGUMENT,
                         "solid \"%s\" can have only one of radius, ramp, heights and vertices",
                         name_of(solid));
    if ((field && !solid->heights) || (mesh && !solid->vertices))
        return wu_report(cx, WU_ERROR_ARGUMENT, "solid \"%s\" has no %s", name_of(solid),
                         field ? "heights" : "vertices");
    if (mesh && wu_length(solid->size) > 0)
        return wu_report(cx, WU_ERROR_ARGUMENT, "mesh \"%s\" can't have a size: its vertices are in metres",
                         name_of(solid));
    if (solid->ramp) *surface = make_ramp(cx, solid);
    else if (field) *surface = make_heights(cx, solid);
    else if (mesh) *surface = make_mesh(cx, solid);
    else return true;
    return *surface != NULL;
}
