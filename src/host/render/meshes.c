/* Prefabs' meshes and textures on the GPU. */
#include "state.h"

#include "pixels.h"
#include <stdlib.h>
#include <string.h>

enum { FIRST_INSTANCE_ATTRIBUTE = 8, INSTANCE_ATTRIBUTES = sizeof(WuDrawnInstance) / (4 * sizeof(float)) };

/* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset into a buffer as a pointer. */
static const void *buffer_offset(size_t offset) { return (const void *)offset; }

void wu_gpu_attribute(GLuint location, GLint count, GLenum type, size_t stride, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, type != GL_FLOAT, (GLsizei)stride, buffer_offset(offset));
}

/* ES 3.0 promises only 2,048 texels a side, and a larger image than the driver takes would be drawn black. */
static void upload_texels(const WuTexture *texture) {
    GLint most = 0, width = (GLint)texture->width, height = (GLint)texture->height;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    GLint across = width < most ? width : most, down = height < most ? height : most;
    uint8_t *smaller = across < width || down < height ? calloc((size_t)across * (size_t)down, 4) : NULL;
    if (smaller) wu_shrink_image(texture, smaller, (uint32_t)across, (uint32_t)down, (size_t)across * 4);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, across, down, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 smaller ? smaller : texture->pixels);
    free(smaller);
}

GLuint wu_gpu_texture(const WuTexture *texture, GLint wrap) {
    GLuint name = 0;
    glGenTextures(1, &name);
    glActiveTexture(GL_TEXTURE0 + WU_UNIT_IMAGE);
    glBindTexture(GL_TEXTURE_2D, name);
    upload_texels(texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    return name;
}

int wu_gpu_prefab(WuRenderer *renderer, const WuPrefab *prefab) {
    /* From the newest, because reloading leaves old ones that nothing draws. */
    for (uint32_t i = renderer->prefabs.count; i-- > 0;)
        if (renderer->prefabs.items[i].prefab == prefab) return (int)i;
    WuVec3 box = wu_subtract(prefab->high, prefab->low);
    WuGpuPrefab added = {.prefab = prefab, .size = wu_max(box.y, wu_max(box.x, box.z))};
    return wu_list_add(&renderer->prefabs, added) ? (int)renderer->prefabs.count - 1 : -1;
}

static GLuint shared_texture(WuGpuPrefab *prefab, const WuTexture *texture) {
    for (uint32_t i = 0; i < prefab->textures.count; i++)
        if (prefab->textures.items[i].texture == texture) return prefab->textures.items[i].name;
    if (!wu_list_room(&prefab->textures, 1)) return 0;
    GLuint name = wu_gpu_texture(texture, GL_REPEAT);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    prefab->textures.items[prefab->textures.count++] = (WuGpuTexture){texture, name};
    return name;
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

static uint32_t shader_for(const WuPrefab *prefab, const WuMesh *mesh) {
    uint32_t shader = (uint32_t)mesh->pattern * WU_SHADER_PATTERN;
    if (mesh->texture) shader |= WU_SHADER_TEXTURED * (mesh->translucent ? 2u : mesh->cut_out ? 3u : 1u);
    bool moves = false;
    for (uint32_t i = 0; prefab->clip_count && !moves && i < mesh->vertex_count; i++)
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
    if (prefab->size > 4 && a->normal.y > 0.9f &&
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

static WuGpuMesh upload(WuGpuPrefab *prefab, const WuMesh *mesh) {
    WuGpuMesh gpu = {.shader = shader_for(prefab->prefab, mesh),
                     .translucent = mesh->translucent,
                     .texture = mesh->texture ? shared_texture(prefab, mesh->texture) : 0};
    glGenVertexArrays(1, &gpu.vertex_array);
    glGenBuffers(2, gpu.buffers);
    glBindVertexArray(gpu.vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, gpu.buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(mesh->vertex_count * sizeof(WuVertex)), mesh->vertices,
                 GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gpu.buffers[1]);
    upload_indices(prefab, mesh, gpu.starts);
    describe_vertices();
    return gpu;
}

const WuGpuMesh *wu_gpu_level(WuGpuPrefab *prefab, WuDetail detail) {
    const WuMeshSet *level = &prefab->prefab->levels[detail];
    if (prefab->levels[detail]) return prefab->levels[detail];
    WuGpuMesh *meshes = calloc(level->mesh_count + 1, sizeof *meshes);
    /* The last first: what a file lists later usually lies on top, and then hides pixels before they are
     * shaded. */
    for (uint32_t i = 0; meshes && i < level->mesh_count; i++)
        meshes[i] = upload(prefab, &level->meshes[level->mesh_count - 1 - i]);
    return prefab->levels[detail] = meshes;
}

void wu_gpu_mesh_draw(WuRenderer *renderer, const WuGpuMesh *mesh, const WuDrawBatch *batch, uint32_t first,
                      uint32_t end) {
    glBindVertexArray(mesh->vertex_array);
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

void wu_gpu_prefab_free(WuGpuPrefab *prefab) {
    for (int detail = 0; detail < WU_DETAIL_COUNT; detail++) {
        /* The prefab may have gone by now, so the count is not read from it. */
        for (WuGpuMesh *mesh = prefab->levels[detail]; mesh && mesh->vertex_array; mesh++) {
            glDeleteVertexArrays(1, &mesh->vertex_array);
            glDeleteBuffers(2, mesh->buffers);
        }
        free(prefab->levels[detail]);
    }
    for (uint32_t i = 0; i < prefab->textures.count; i++) glDeleteTextures(1, &prefab->textures.items[i].name);
    free(prefab->textures.items);
}
