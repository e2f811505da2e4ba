/* The solids that have a colour, as meshes for a renderer. */
#include "base/hash.h"
#include "body/state.h"
#include <windup/draw.h>

/* The quads round a height field's rim. */
static uint32_t rim_of(const WuSurface *field) { return 2 * (field->columns + field->rows - 2); }

static WuDrawnSolid describe(const WuWorld *world, const WuView *view, uint32_t index) {
    const WuSolidRecord *solid = &world->space->solids.records.items[index];
    const WuSurface *surface = solid->surface;
    WuPose pose = {solid->stance.position, solid->stance.yaw, .scale = 1};
    if (wu_is_live_entity(wu_actor_find(world, solid->follows))) {
        WuPlacing placing = wu_space_placing(world, solid->follows.index);
        float blend = wu_clamp(view->blend, 0, 1);
        float yaw = placing.previous.yaw + wu_wrap_angle(placing.pose.yaw - placing.previous.yaw) * blend;
        pose.position = wu_add(wu_mix(placing.previous.position, placing.pose.position, blend),
                               wu_rotate(solid->offset.position, yaw));
        pose.yaw = yaw + solid->offset.yaw;
    }
    WuHasher hasher = {surface->digest};
    wu_hash_vec3(&hasher, wu_vec3(solid->color.r, solid->color.g, solid->color.b));
    wu_hash_vec3(&hasher, wu_vec3(surface->half.x, surface->half.y, (float)surface->columns));
    WuBox box = wu_surface_box(surface);
    WuDrawnSolid drawn = {wu_matrix_from_pose(pose),
                          hasher.state,
                          6 * surface->count,
                          6 * surface->count,
                          box.low,
                          box.high,
                          index};
    if (!surface->heights) return drawn;
    drawn.low.y = wu_min(drawn.low.y, 0);
    drawn.vertex_count = surface->count + 4 * rim_of(surface);
    drawn.index_count = 6 * ((surface->columns - 1) * (surface->rows - 1) + rim_of(surface));
    return drawn;
}

uint32_t wu_solid_list(const WuWorld *world, const WuView *view, WuDrawnSolid *items, uint32_t capacity) {
    const WuSolids *solids = &world->space->solids;
    uint32_t count = 0;
    for (uint32_t i = 0; solids->surfaces && i < solids->records.count; i++) {
        if (!solids->records.items[i].surface || !(solids->records.items[i].color.a > 0)) continue;
        if (count < capacity) items[count] = describe(world, view, i);
        count++;
    }
    return count;
}

typedef struct Builder {
    WuColor color;
    WuVertex *vertices;
    uint32_t *indices;
    uint32_t count;
} Builder;

static void add_vertex(Builder *builder, WuVec3 position, WuVec3 normal) {
    WuColor color = builder->color;
    builder->vertices[builder->count++] =
        (WuVertex){position, wu_normalize(normal),
                   .color = {wu_share_byte(color.r), wu_share_byte(color.g), wu_share_byte(color.b), 255},
                   .weights = {255}};
}

static void add_triangle(Builder *builder, uint32_t a, uint32_t b, uint32_t c) {
    *builder->indices++ = a;
    *builder->indices++ = b;
    *builder->indices++ = c;
}

static void add_face(Builder *builder, WuVec3 a, WuVec3 b, WuVec3 c) {
    WuVec3 normal = wu_cross(wu_subtract(b, a), wu_subtract(c, a));
    add_triangle(builder, builder->count, builder->count + 1, builder->count + 2);
    add_vertex(builder, a, normal);
    add_vertex(builder, b, normal);
    add_vertex(builder, c, normal);
}

/* Under the edge between two of the top's vertices. */
static void add_skirt(Builder *builder, uint32_t from, uint32_t to, float bottom) {
    WuVec3 a = builder->vertices[from].position, b = builder->vertices[to].position,
           normal = {b.z - a.z, 0, a.x - b.x};
    uint32_t first = builder->count;
    add_vertex(builder, a, normal);
    add_vertex(builder, b, normal);
    add_vertex(builder, wu_vec3(b.x, bottom, b.z), normal);
    add_vertex(builder, wu_vec3(a.x, bottom, a.z), normal);
    add_triangle(builder, first, first + 1, first + 2);
    add_triangle(builder, first, first + 2, first + 3);
}

/* Its top is shaded smoothly, by the slope between each height's neighbours. */
static void add_heights(Builder *builder, const WuSurface *field, float bottom) {
    uint32_t columns = field->columns, rows = field->rows;
    const float *heights = field->heights;
    for (uint32_t i = 0; i < field->count; i++) {
        uint32_t column = i % columns, row = i / columns;
        uint32_t left = column > 0, right = column<columns - 1, back = row> 0, front = row < rows - 1;
        WuVec3 normal = {(heights[i - left] - heights[i + right]) * field->density.x / (float)(left + right), 1,
                         (heights[i - back * columns] - heights[i + front * columns]) * field->density.y /
                             (float)(back + front)};
        add_vertex(builder,
                   wu_vec3((float)column * field->cell.x - field->half.x, heights[i],
                           (float)row * field->cell.y - field->half.y),
                   normal);
        if (!right || !front) continue;
        add_triangle(builder, i, i + columns, i + 1);
        add_triangle(builder, i + 1, i + columns, i + columns + 1);
    }
    for (uint32_t column = 0; column < columns - 1; column++) {
        add_skirt(builder, column, column + 1, bottom);
        add_skirt(builder, field->count - 1 - column, field->count - 2 - column, bottom);
    }
    for (uint32_t first = 0; first < field->count - columns; first += columns) {
        add_skirt(builder, first + columns, first, bottom);
        add_skirt(builder, first + columns - 1, first + 2 * columns - 1, bottom);
    }
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the builder writes the indices. */
void wu_solid_mesh(const WuWorld *world, const WuDrawnSolid *drawn, WuVertex *vertices, uint32_t *indices) {
    const WuSolidRecord *solid = &world->space->solids.records.items[drawn->index];
    Builder builder = {solid->color, vertices, indices, 0};
    if (solid->surface->heights) add_heights(&builder, solid->surface, drawn->low.y);
    for (uint32_t i = 0; solid->surface->triangles && i < solid->surface->count; i++) {
        const WuCorner *corners = solid->surface->triangles[i].corners;
        add_face(&builder, corners[0].point, corners[2].point, corners[1].point);
        add_face(&builder, corners[0].point, corners[1].point, corners[2].point);
    }
}
