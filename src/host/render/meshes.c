/* Prefabs' meshes on the GPU. */
#include "state.h"

#include "digest.h"
#include <stdlib.h>
#include <string.h>

enum { FIRST_INSTANCE_ATTRIBUTE = 8, INSTANCE_ATTRIBUTES = sizeof(WuDrawnInstance) / (4 * sizeof(float)) };

/* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset into a buffer as a pointer. */
static const void *buffer_offset(size_t offset) { return (const void *)offset; }

void wu_gpu_attribute(GLuint location, GLint count, GLenum type, size_t stride, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, type != GL_FLOAT, (GLsizei)stride, buffer_offset(offset));
}

static bool rests_at_no_size(const WuPrefab *prefab) {
    for (uint32_t i = 1; i < prefab->joint_count; i++) {
        WuVec3 scale = prefab->joints[i].rest.scale;
        if (wu_min(fabsf(scale.x), wu_min(fabsf(scale.y), fabsf(scale.z))) < WU_NO_SIZE) return true;
    }
    return false;
}

/* The count of the list, if it isn't there. */
static uint32_t find_prefab(WuRenderer *renderer, const WuPrefab *prefab) {
    uint32_t *hint = &renderer->prefab_hints[wu_digest_add(0, (uintptr_t)prefab) % WU_PREFAB_HINTS];
    if (*hint < renderer->prefabs.count && renderer->prefabs.items[*hint].prefab == prefab) return *hint;
    for (*hint = 0; *hint < renderer->prefabs.count && renderer->prefabs.items[*hint].prefab != prefab;)
        ++*hint;
    return *hint;
}

int wu_gpu_prefab(WuRenderer *renderer, const WuPrefab *prefab) {
    uint32_t index = find_prefab(renderer, prefab);
    bool known = index < renderer->prefabs.count;
    if (known && renderer->prefabs.items[index].serial == prefab->serial) return (int)index;
    if (known) wu_gpu_prefab_free(renderer, &renderer->prefabs.items[index]);
    else if (!wu_list_add(&renderer->prefabs, (WuGpuPrefab){0})) return -1;
    WuVec3 box = wu_subtract(prefab->high, prefab->low);
    renderer->prefabs.items[index] = (WuGpuPrefab){.prefab = prefab,
                                                   .serial = prefab->serial,
                                                   .size = wu_max(box.y, wu_max(box.x, box.z)),
                                                   .posed = prefab->clip_count || rests_at_no_size(prefab)};
    renderer->unswept = true;
    return (int)index;
}

void wu_gpu_sweep(WuRenderer *renderer, const WuWorld *world) {
    for (WuAsset asset = {1}; asset.index <= wu_asset_count(world); asset.index++) {
        const WuPrefab *prefab =
            wu_asset_type(world, asset) == WU_ASSET_PREFAB ? wu_asset_data(world, asset).prefab : NULL;
        uint32_t index = prefab ? find_prefab(renderer, prefab) : UINT32_MAX;
        if (prefab && index < renderer->prefabs.count)
            renderer->prefabs.items[index].kept = renderer->prefabs.items[index].serial == prefab->serial;
    }
    for (uint32_t i = renderer->prefabs.count; i-- > 0;) {
        WuGpuPrefab *prefab = &renderer->prefabs.items[i];
        bool kept = prefab->kept || !prefab->serial || prefab->in_view;
        prefab->kept = false;
        if (kept) continue;
        wu_gpu_prefab_free(renderer, prefab);
        *prefab = renderer->prefabs.items[--renderer->prefabs.count];
    }
    renderer->unswept = false;
}

static void describe_vertices(void) {
    static const struct {
        GLint count;
        GLenum type;
        size_t offset;
    } attributes[FIRST_INSTANCE_ATTRIBUTE] = {
        {3, GL_FLOAT, offsetof(WuVertex, position)},
        {3, GL_FLOAT, offsetof(WuVertex, normal)},
        {2, GL_FLOAT, offsetof(WuVertex, uv)},
        {4, GL_UNSIGNED_BYTE, offsetof(WuVertex, color)},
        {4, GL_UNSIGNED_BYTE, offsetof(WuVertex, second_color)},
        {4, GL_UNSIGNED_BYTE, offsetof(WuVertex, glow)},
        {4, GL_UNSIGNED_BYTE, offsetof(WuVertex, joints)},
        {4, GL_UNSIGNED_BYTE, offsetof(WuVertex, weights)},
    };
    for (GLuint i = 0; i < FIRST_INSTANCE_ATTRIBUTE; i++)
        wu_gpu_attribute(i, attributes[i].count, attributes[i].type, sizeof(WuVertex), attributes[i].offset);
    for (GLuint i = 0; i < INSTANCE_ATTRIBUTES; i++) glVertexAttribDivisor(FIRST_INSTANCE_ATTRIBUTE + i, 1);
}

static uint32_t shader_for(const WuGpuPrefab *prefab, const WuMesh *mesh) {
    uint32_t shader = (uint32_t)mesh->pattern * WU_SHADER_PATTERN | (mesh->emissive ? WU_SHADER_EMISSIVE : 0u);
    if (mesh->cut_out && !mesh->translucent) shader |= WU_SHADER_CUT_OUT;
    else if (mesh->texture) shader |= WU_SHADER_TEXTURED * (mesh->translucent ? 2u : 1u);
    /* Root motion moves even what is on no joint. */
    bool moves = false;
    for (uint32_t i = 0; i < prefab->prefab->clip_count; i++)
        moves |= prefab->prefab->clips[i].travel.key_count > 0;
    for (uint32_t i = 0; prefab->posed && !moves && i < mesh->vertex_count; i++)
        moves = mesh->vertices[i].joints[0] != 0;
    if (moves) shader |= WU_SHADER_POSED;
    if (moves && mesh->skinned) shader |= WU_SHADER_SKINNED;
    return shader;
}

static WuTriangleShape shape_of(const WuGpuPrefab *prefab, const WuMesh *mesh, const uint32_t *corners) {
    const WuVertex *a = &mesh->vertices[corners[0]], *b = &mesh->vertices[corners[1]],
                   *c = &mesh->vertices[corners[2]];
    if (mesh->translucent) return WU_SMALL;
    if (prefab->is_ground) return WU_BROAD;
    /* Shadows must fall on every part of a floor. */
    if ((prefab->size > 4 || (prefab->prefab->flat && prefab->size > 1.5f)) && a->normal.y > 0.9f &&
        wu_max(a->position.y, wu_max(b->position.y, c->position.y)) < 0.15f)
        return WU_BROAD;
    WuVec3 one = wu_subtract(b->position, a->position), other = wu_subtract(c->position, a->position);
    float length = wu_max(wu_distance(one, other), wu_max(wu_length(one), wu_length(other)));
    if (length > 1.9f && wu_length(wu_cross(one, other)) > length) return WU_BROAD;
    return length > 8 ? WU_SLIVER : WU_SMALL;
}

/* Sorted by shape, and each shape in reverse, so that a rug is drawn before the floor that it hides. What is
 * translucent keeps its order. Without the memory to sort them, none are drawn. */
static void upload_indices(const WuGpuPrefab *prefab, const WuMesh *mesh, uint32_t *starts) {
    uint32_t *sorted = malloc(mesh->index_count * sizeof *sorted), count = 0;
    for (WuTriangleShape shape = WU_SMALL; sorted && shape < WU_TRIANGLE_SHAPES; shape++) {
        for (uint32_t i = 0; i + 3 <= mesh->index_count; i += 3) {
            const uint32_t *corners = mesh->indices + (mesh->translucent ? i : mesh->index_count - 3 - i);
            if (shape_of(prefab, mesh, corners) != shape) continue;
            memcpy(sorted + count, corners, 3 * sizeof *sorted);
            count += 3;
        }
        starts[shape + 1] = count;
    }
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *sorted), sorted, GL_STATIC_DRAW);
    free(sorted);
}

/* What the sorting and the shadows need to know of its shape. */
static void measure(WuGpuMesh *gpu, const WuMesh *mesh) {
    WuVec3 low = mesh->vertices[0].position, high = low;
    bool adds_only = true;
    for (const WuVertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count; vertex++) {
        WuVec3 at = vertex->position;
        low = wu_vec3(wu_min(low.x, at.x), wu_min(low.y, at.y), wu_min(low.z, at.z));
        high = wu_vec3(wu_max(high.x, at.x), wu_max(high.y, at.y), wu_max(high.z, at.z));
        adds_only &= vertex->additive == UINT8_MAX;
    }
    /* Seen from above, a closed mesh has as much top as underside. */
    float top = 0;
    for (const uint32_t *corners = mesh->indices; corners + 3 <= mesh->indices + mesh->index_count;
         corners += 3) {
        WuVec3 first = mesh->vertices[corners[0]].position;
        top += wu_cross(wu_subtract(mesh->vertices[corners[1]].position, first),
                        wu_subtract(mesh->vertices[corners[2]].position, first))
                   .y /
               2;
    }
    float width = wu_max(high.x - low.x, high.z - low.z);
    gpu->centre = wu_mix(low, high, 0.5f);
    gpu->flat_radius = high.y - low.y < width / 20 ? width / 2 : 0;
    /* Flat layers lie as the file lists them, and light adds up alike in any order. */
    gpu->overlaps = mesh->translucent && !adds_only && gpu->flat_radius == 0;
    gpu->is_floor = top > 0.5f;
}

static void count_bytes(WuRenderer *renderer, WuGpuPrefab *prefab, size_t bytes) {
    prefab->bytes += bytes;
    renderer->bytes += bytes;
}

static WuGpuMesh upload(WuRenderer *renderer, WuGpuPrefab *prefab, const WuMesh *mesh, bool spare) {
    WuGpuMesh gpu = {
        .source = mesh, .shader = shader_for(prefab, mesh), .translucent = mesh->translucent, .spare = spare};
    if (mesh->texture || mesh->cut_out)
        gpu.texture = wu_gpu_image(renderer, prefab, mesh->texture, mesh->sampler);
    if (mesh->emissive) gpu.emission = wu_gpu_image(renderer, prefab, mesh->emission, mesh->emission_sampler);
    if (mesh->vertex_count) measure(&gpu, mesh);
    glGenVertexArrays(1, &gpu.vertex_array);
    glGenBuffers(1, &gpu.vertices);
    glGenBuffers(1, &gpu.orders[WU_NO_SIDE]);
    glBindVertexArray(gpu.vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, gpu.vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(mesh->vertex_count * sizeof(WuVertex)), mesh->vertices,
                 GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gpu.orders[WU_NO_SIDE]);
    upload_indices(prefab, mesh, gpu.starts);
    describe_vertices();
    count_bytes(renderer, prefab, mesh->vertex_count * sizeof(WuVertex) + mesh->index_count * sizeof(uint32_t));
    return gpu;
}

WuGpuMesh *wu_gpu_level(WuRenderer *renderer, uint32_t prefab, WuDetail detail) {
    WuGpuPrefab *gpu = &renderer->prefabs.items[prefab];
    const WuMeshSet *level = &gpu->prefab->levels[detail], *spare = &gpu->prefab->spare[detail];
    if (gpu->levels[detail]) return gpu->levels[detail];
    WuGpuMesh *meshes = calloc(level->mesh_count + spare->mesh_count + 1, sizeof *meshes);
    /* The last first: what a file lists later usually lies on top, and then hides pixels before they are
     * shaded. */
    for (uint32_t i = 0; meshes && i < level->mesh_count; i++)
        meshes[i] = upload(renderer, gpu, &level->meshes[level->mesh_count - 1 - i], false);
    for (uint32_t i = 0; meshes && i < spare->mesh_count; i++)
        meshes[level->mesh_count + i] = upload(renderer, gpu, &spare->meshes[i], true);
    return gpu->levels[detail] = meshes;
}

static void bind_order(WuRenderer *renderer, WuGpuMesh *mesh, const WuDrawBatch *batch) {
    GLuint *order = &mesh->orders[batch->side];
    uint32_t *indices = *order ? NULL : wu_sort_triangles(mesh->source, batch->side);
    if (indices) glGenBuffers(1, order);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, *order ? *order : mesh->orders[WU_NO_SIDE]);
    if (!indices) return;
    size_t bytes = mesh->source->index_count * sizeof *indices;
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)bytes, indices, GL_STATIC_DRAW);
    count_bytes(renderer, &renderer->prefabs.items[batch->prefab], bytes);
    free(indices);
}

void wu_gpu_mesh_draw(WuRenderer *renderer, WuGpuMesh *mesh, const WuDrawBatch *batch, uint32_t first,
                      uint32_t end) {
    glBindVertexArray(mesh->vertex_array);
    if (mesh->overlaps) bind_order(renderer, mesh, batch);
    if (mesh->emission) wu_bind_texture(WU_UNIT_EMISSION, mesh->emission);
    if (mesh->texture) glBindTexture(GL_TEXTURE_2D, mesh->texture);
    /* Neither GL 3.3 nor ES 3.0 can start a draw from an instance, so the attributes start there. */
    glBindBuffer(GL_ARRAY_BUFFER, renderer->instance_buffer);
    for (GLuint i = 0; i < INSTANCE_ATTRIBUTES; i++)
        wu_gpu_attribute(FIRST_INSTANCE_ATTRIBUTE + i, 4, GL_FLOAT, sizeof(WuDrawnInstance),
                         batch->first * sizeof(WuDrawnInstance) + i * sizeof(float[4]));
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)(end - first), GL_UNSIGNED_INT,
                            buffer_offset(first * sizeof(uint32_t)), (GLsizei)batch->count);
    renderer->stats.draw_calls++;
    renderer->stats.triangles += (end - first) / 3 * batch->count;
}

void wu_gpu_prefab_free(WuRenderer *renderer, WuGpuPrefab *prefab) {
    for (int detail = 0; detail < WU_DETAIL_COUNT; detail++) {
        /* The prefab may have gone by now, so the count is not read from it. */
        for (WuGpuMesh *mesh = prefab->levels[detail]; mesh && mesh->vertex_array; mesh++) {
            glDeleteVertexArrays(1, &mesh->vertex_array);
            glDeleteBuffers(1, &mesh->vertices);
            glDeleteBuffers(WU_SIDES, mesh->orders);
        }
        free(prefab->levels[detail]);
        prefab->levels[detail] = NULL;
    }
    for (uint32_t i = 0; i < prefab->images.count; i++)
        wu_gpu_image_release(renderer, prefab->images.items[i].name);
    free(prefab->images.items);
    memset(&prefab->images, 0, sizeof prefab->images);
    renderer->bytes -= prefab->bytes;
    prefab->bytes = 0;
}
