#include "pieces.h"

#include <stdlib.h>

/* Both are shares of the prefab's size. */
static const struct {
    float tolerance, smallest;
} levels[WU_DETAIL_COUNT] = {{0.0009f, 0}, {0.0035f, 0.02f}, {0.012f, 0.08f}, {0.03f, 0.18f}};

/* A room is seen from as near as a wardrobe is, so nothing larger than this gets coarser for its size. */
#define LARGEST_SIZE 8.0f

float wu_level_tolerance(WuDetail detail, float size) {
    return levels[detail].tolerance * wu_min(size, LARGEST_SIZE);
}

static float along(WuVec3 v, char axis) { return axis == 'x' ? v.x : axis == 'y' ? v.y : v.z; }

static WuVec3 extent_of(const WuShape *shape) {
    return shape->kind == WU_SHAPE_DISC || shape->kind == WU_SHAPE_PLANE ? wu_flat(shape->size) : shape->size;
}

/* The two longest, the longer first. */
static const char *longest_axes(WuVec3 size) {
    if (size.z <= size.x && size.z <= size.y) return size.x >= size.y ? "xy" : "yx";
    if (size.y <= size.x) return size.x >= size.z ? "xz" : "zx";
    return size.z >= size.y ? "zy" : "yz";
}

/* The side of a square as large as its broadest face. */
static float apparent_size(const WuPiece *piece) {
    WuVec3 size = extent_of(&piece->shape);
    const char *axes = longest_axes(size);
    return sqrtf(along(size, axes[0]) * along(size, axes[1])) * wu_matrix_scale(&piece->placing);
}

static float size_of_all(const WuPrefabBuilder *builder, const WuPiece *pieces, uint32_t count) {
    float size = 0;
    for (const char *axis = "xyz"; *axis; axis++) {
        float low = builder->vertex_count ? along(builder->prefab.low, *axis) : INFINITY;
        float high = builder->vertex_count ? along(builder->prefab.high, *axis) : -INFINITY;
        for (uint32_t i = 0; i < count; i++) {
            const WuPiece *piece = &pieces[i];
            const WuMatrix *m = &piece->placing;
            WuVec3 spread = {along(m->x, *axis), along(m->y, *axis), along(m->z, *axis)};
            float half = wu_length(wu_scaled(spread, extent_of(&piece->shape))) / 2;
            low = wu_min(low, along(m->origin, *axis) - half);
            high = wu_max(high, along(m->origin, *axis) + half);
        }
        size = wu_max(size, high - low);
    }
    return size;
}

static WuVertex painted_vertex(const WuPiece *piece, const WuMaterial *material) {
    WuVertex vertex = {.pattern = (uint8_t)material->pattern,
                       .part = (uint8_t)piece->joint,
                       .joints = {(uint8_t)piece->joint},
                       .weights = {255}};
    uint8_t finish[3];
    wu_color_bytes(material->color, vertex.color, 4);
    wu_color_bytes(material->second_color, vertex.second_color, 3);
    wu_color_bytes((WuColor){material->glow, material->gloss, material->additive, 0}, finish, 3);
    vertex.glow = finish[0];
    vertex.gloss = finish[1];
    vertex.additive = finish[2];
    return vertex;
}

/* Too small to be seen in a crowd, a pattern becomes its average colour and saves a draw call. */
static WuMaterial material_at(const WuPiece *piece, WuDetail detail) {
    WuMaterial material = piece->material;
    if (detail < WU_FAR || !material.pattern) return material;
    bool sparse = material.pattern == WU_PATTERN_DOTS || material.pattern == WU_PATTERN_STARS;
    material.second_color.a = material.color.a;
    material.color = wu_color_mix(material.color, material.second_color, sparse ? 0.12f : 0.45f);
    material.pattern = WU_PATTERN_NONE;
    return material;
}

static bool add_piece(WuPrefabBuilder *builder, const WuPiece *piece, WuDetail detail,
                      const WuShapeMesh *shape) {
    WuMaterial material = material_at(piece, detail);
    WuMesh style = {.pattern = material.pattern,
                    .translucent =
                        material.color.a < 1 || material.additive || piece->shape.fade != WU_FADE_NONE};
    WuMeshBuilder *mesh = wu_builder_mesh(builder, style, wu_builder_level(builder, piece->joint, detail),
                                          shape->point_count, shape->index_count);
    if (!mesh) return false;
    wu_mesh_add_triangles(mesh, shape->indices, shape->index_count, wu_matrix_determinant(&piece->placing) < 0);

    const char *longest = longest_axes(extent_of(&piece->shape)),
               *axes = material.axes[0] ? material.axes : longest;
    char across = axes[1];
    if (!across) across = longest[longest[0] == axes[0]];
    WuMatrix normals = wu_normal_matrix(&piece->placing);
    WuVertex vertex = painted_vertex(piece, &material);
    uint8_t opacity = vertex.color[3];
    for (const WuShapePoint *point = shape->points; point < shape->points + shape->point_count; point++) {
        vertex.position = wu_matrix_point(&piece->placing, point->position);
        vertex.normal = wu_normalize(wu_matrix_direction(&normals, point->normal));
        vertex.color[3] = (uint8_t)(point->opacity * (float)opacity);
        if (material.pattern)
            vertex.uv = (WuVec2){along(point->position, axes[0]) / material.repeat.x,
                                 along(point->position, across) / material.repeat.y};
        mesh->vertices.items[mesh->vertices.count++] = vertex;
    }
    return true;
}

static bool is_drawn(const WuPiece *piece, WuDetail detail, float size, float largest) {
    if (piece->detail != WU_DETAIL_COUNT) return detail <= piece->detail;
    /* Something made only of small shapes must not vanish. */
    return apparent_size(piece) >= wu_min(levels[detail].smallest * size, largest * 0.7f);
}

bool wu_pieces_build(WuPrefabBuilder *builder, const WuPiece *pieces, uint32_t count, WuProblem *cause) {
    WuShapeMesh *shape = malloc(sizeof *shape);
    float size = size_of_all(builder, pieces, count), largest = 0;
    for (uint32_t i = 0; i < count; i++) largest = wu_max(largest, apparent_size(&pieces[i]));
    bool built = shape != NULL;
    for (WuDetail detail = WU_NEAR; detail < WU_DETAIL_COUNT; detail++) {
        float tolerance = wu_level_tolerance(detail, size);
        for (uint32_t i = 0; built && i < count && builder->vertex_count <= WU_MAX_PREFAB_VERTICES; i++) {
            if (!is_drawn(&pieces[i], detail, size, largest)) continue;
            wu_shape_build(&pieces[i].shape, tolerance / wu_matrix_scale(&pieces[i].placing), shape);
            built = add_piece(builder, &pieces[i], detail, shape);
        }
    }
    free(shape);
    if (!built) return wu_problem(cause, "out of memory");
    return builder->vertex_count <= WU_MAX_PREFAB_VERTICES ||
           wu_problem(cause, "its shapes need more than %d vertices", WU_MAX_PREFAB_VERTICES);
}
