/* glTF's primitives to a model's surfaces. */
#include "gltf_reader.h"

#include <stdio.h>
#include <stdlib.h>

enum { TRIANGLES = 4, STRIP, FAN, BONE_SETS = 4 };

typedef struct Primitive {
    WuGltf *gltf;
    WuJson place;
    int64_t mode;
    WuModelMaterial material;
    WuGltfMapping mapping;
    WuVertex plain; /* Where it has no colours of its own. */
    WuGltfArray indices, positions, normals, uvs, colors, bones[BONE_SETS], weights[BONE_SETS];
} Primitive;

static WuGltfArray attribute(const Primitive *from, const char *name, int set, uint32_t least, uint32_t most) {
    char key[32];
    (void)snprintf(key, sizeof key, set < 0 ? "%s" : "%s_%d", name, set);
    WuJson reference = wu_json_member(wu_json_member(from->place, "attributes"), key);
    WuGltfArray array = wu_gltf_array(from->gltf, reference, least, most);
    if (!array.numbers || array.count >= from->positions.count) return array;
    wu_json_fail(reference, "it has %u elements for %u positions", (unsigned)array.count,
                 (unsigned)from->positions.count);
    return (WuGltfArray){0};
}

static void read_attributes(Primitive *from) {
    from->normals = attribute(from, "NORMAL", -1, 3, 3);
    from->uvs = attribute(from, "TEXCOORD", (int)from->mapping.set, 2, 2);
    from->colors = attribute(from, "COLOR", 0, 3, 4);
    for (int set = 0; set < BONE_SETS; set++) {
        from->bones[set] = attribute(from, "JOINTS", set, 4, 4);
        from->weights[set] = attribute(from, "WEIGHTS", set, 4, 4);
    }
    if (!from->uvs.numbers && (from->material.style.texture || from->material.style.emission))
        wu_model_leave_out(from->gltf->model, "images on meshes that have no texture coordinates");
}

static WuVec3 vector_at(WuGltfArray array, size_t i) {
    const float *numbers = array.numbers + i * array.width;
    return wu_vec3(numbers[0], numbers[1], numbers[2]);
}

static void bind_vertex(const Primitive *from, size_t i, WuVertex *vertex) {
    WuModelPull pull = {0};
    for (int set = 0; set < BONE_SETS && from->bones[set].numbers && from->weights[set].numbers; set++) {
        for (size_t k = i * 4; k < i * 4 + 4; k++) {
            float bone = from->bones[set].numbers[k], weight = from->weights[set].numbers[k];
            if (bone >= 0 && bone < WU_MAX_MODEL_BONES)
                wu_model_pull(from->gltf->model, &pull, (uint8_t)bone, weight);
            else if (weight > 0)
                wu_json_fail(from->place, "a skin may use %d joints at most", WU_MAX_MODEL_BONES);
        }
    }
    wu_model_bind(vertex, &pull);
}

static WuVertex vertex_at(const Primitive *from, size_t i) {
    WuVertex vertex = from->plain;
    if (from->colors.numbers) {
        WuVec3 own = vector_at(from->colors, i);
        float alpha = from->colors.width == 4 ? from->colors.numbers[i * 4 + 3] : 1;
        vertex = wu_model_vertex(&from->material, (WuColor){own.x, own.y, own.z, alpha});
    }
    vertex.position = vector_at(from->positions, i);
    if (from->normals.numbers) vertex.normal = wu_normalize(vector_at(from->normals, i));
    if (from->uvs.numbers) {
        const WuGltfMapping *mapping = &from->mapping;
        float u = from->uvs.numbers[i * 2] * mapping->scale.x,
              v = from->uvs.numbers[i * 2 + 1] * mapping->scale.y;
        float sine = wu_sin(mapping->turn), cosine = wu_cos(mapping->turn);
        vertex.uv =
            (WuVec2){u * cosine + v * sine + mapping->offset.x, v * cosine - u * sine + mapping->offset.y};
    }
    bind_vertex(from, i, &vertex);
    return vertex;
}

/* Which of the file's vertices is at a corner, counting three to a triangle. */
static uint32_t source_of(const Primitive *from, uint32_t corner) {
    uint32_t triangle = corner / 3, side = corner % 3, at = corner;
    if (from->mode == STRIP) at = triangle + (side && triangle % 2 ? 3 - side : side);
    if (from->mode == FAN) at = side == 2 ? 0 : triangle + side + 1;
    float index = from->indices.numbers ? from->indices.numbers[at] : (float)at;
    if (index >= 0 && index < (float)from->positions.count) return (uint32_t)index;
    wu_json_fail(from->place, "a triangle names vertex %g of %u", (double)index,
                 (unsigned)from->positions.count);
    return 0;
}

/* Primitives may share one long list of vertices, so only those that are used are kept. With no normals, each
 * triangle is flat and has vertices of its own. Gives their count, and each one's place in the file. */
static uint32_t number_vertices(const Primitive *from, uint32_t *indices, uint32_t corners, uint32_t *sources) {
    uint32_t *numbers = calloc(from->positions.count, sizeof *numbers), count = 0;
    if (!numbers) wu_json_fail(from->place, "out of memory");
    for (uint32_t i = 0; numbers && i < corners; i++) {
        uint32_t source = source_of(from, i);
        if (!numbers[source] || !from->normals.numbers) {
            sources[count++] = source;
            numbers[source] = count;
        }
        indices[i] = numbers[source] - 1;
    }
    free(numbers);
    return count;
}

static void make_flat(WuVertex *vertices, uint32_t count) {
    for (WuVertex *corner = vertices; corner + 3 <= vertices + count; corner += 3) {
        WuVec3 one = wu_normalize(wu_subtract(corner[1].position, corner->position)),
               other = wu_normalize(wu_subtract(corner[2].position, corner->position));
        corner[0].normal = corner[1].normal = corner[2].normal = wu_normalize(wu_cross(one, other));
    }
}

static bool add_surface(const Primitive *from, uint32_t corners) {
    WuModel *model = from->gltf->model;
    if (!wu_model_count_mesh(model, 0, corners)) return false;
    uint32_t *indices = wu_model_allocate(model, corners, sizeof *indices),
             *sources = calloc(corners, sizeof *sources);
    WuMesh mesh = from->material.style;
    WuVertex *vertices = NULL;
    if (wu_model_had_memory(model, indices && sources) && indices && sources) {
        mesh.vertex_count = number_vertices(from, indices, corners, sources);
        if (wu_model_count_mesh(model, mesh.vertex_count, 0))
            vertices = wu_model_allocate(model, mesh.vertex_count, sizeof *vertices);
    }
    for (uint32_t i = 0; vertices && i < mesh.vertex_count; i++) vertices[i] = vertex_at(from, sources[i]);
    free(sources);
    if (!vertices) return false;
    if (!from->normals.numbers) make_flat(vertices, mesh.vertex_count);
    mesh.vertices = vertices;
    mesh.indices = indices;
    mesh.index_count = corners;
    mesh.skinned = from->bones[0].numbers && from->weights[0].numbers;
    return wu_model_add_surface(model, &mesh);
}

static void read_primitive(WuGltf *gltf, WuJson place) {
    Primitive from = {gltf, place, .mode = wu_json_integer(wu_json_member(place, "mode"), TRIANGLES, 0, FAN)};
    if (from.mode < TRIANGLES) {
        wu_model_leave_out(gltf->model, "points and lines");
        return;
    }
    if (wu_json_item_count(wu_json_member(place, "targets"), UINT32_MAX))
        wu_model_leave_out(gltf->model, "morph targets");
    from.positions =
        wu_gltf_finite_array(gltf, wu_json_member(wu_json_required(place, "attributes"), "POSITION"), 3);
    from.indices = wu_gltf_array(gltf, wu_json_member(place, "indices"), 1, 1);
    uint32_t count = from.indices.numbers ? from.indices.count : from.positions.count;
    if (!from.positions.count || count < 3) return;
    from.material = wu_gltf_material(gltf, wu_json_member(place, "material"), &from.mapping);
    from.plain = wu_model_vertex(&from.material, (WuColor){1, 1, 1, 1});
    read_attributes(&from);
    if (wu_json_ok(place))
        wu_gltf_did(gltf, place, add_surface(&from, from.mode == TRIANGLES ? count / 3 * 3 : (count - 2) * 3));
}

uint32_t wu_gltf_mesh(WuGltf *gltf, WuJson reference) {
    WuModel *model = gltf->model;
    WuJson mesh = wu_gltf_item(gltf, "meshes", reference);
    if (!wu_json_present(mesh)) return WU_MODEL_NONE;
    if (!gltf->meshes[mesh.index]) {
        if (!wu_list_add(&model->meshes, (WuModelMesh){model->surfaces.count, 0}))
            wu_json_fail(mesh, "out of memory");
        gltf->meshes[mesh.index] = model->meshes.count;
        for (WuJson item = {0}; wu_json_next_item(wu_json_required(mesh, "primitives"), &item);)
            read_primitive(gltf, item);
    }
    return gltf->meshes[mesh.index] - 1;
}
