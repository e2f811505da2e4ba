/* A model's memory, files, images and surfaces. */
#include "making.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

WuModel *wu_model_create(const char *path) {
    WuModel *model = calloc(1, sizeof *model);
    if (!model) return NULL;
    atomic_init(&model->holders, 1);
    model->extras = "";
    model->path = wu_model_text(model, path);
    if (model->path && wu_list_add(&model->files, model->path)) return model;
    wu_model_release(model);
    return NULL;
}

void wu_model_hold(WuModel *model) { atomic_fetch_add(&model->holders, 1); }

void wu_model_release(WuModel *model) {
    if (!model || atomic_fetch_sub(&model->holders, 1) > 1) return;
    for (uint32_t i = 0; i < model->blocks.count; i++) free(model->blocks.items[i]);
    free(model->blocks.items);
    free(model->nodes.items);
    free(model->meshes.items);
    free(model->surfaces.items);
    free(model->skins.items);
    free(model->images.items);
    free(model->clips.items);
    free(model->files.items);
    free(model);
}

bool wu_model_had_memory(WuModel *model, bool had) {
    if (!had) wu_problem(&model->cause, "out of memory");
    return had;
}

void *wu_model_allocate(WuModel *model, size_t count, size_t size) {
    char *block = wu_list_room(&model->blocks, 1) ? calloc(count ? count : 1, size) : NULL;
    if (wu_model_had_memory(model, block)) model->blocks.items[model->blocks.count++] = block;
    return block;
}

void *wu_model_copy(WuModel *model, const void *items, size_t count, size_t size) {
    void *copy = wu_model_allocate(model, count, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

const char *wu_model_text(WuModel *model, const char *text) {
    return text[0] ? wu_model_copy(model, text, strlen(text) + 1, 1) : "";
}

void wu_model_leave_out(WuModel *model, const char *what) {
    size_t length = strlen(model->left_out);
    if (strstr(model->left_out, what) || length + strlen(what) + sizeof ", " > sizeof model->left_out) return;
    (void)snprintf(model->left_out + length, sizeof model->left_out - length, "%s%s", length ? ", " : "", what);
}

const char *wu_model_file(WuModel *model, const char *name) {
    /* An exporter may write the whole path on the artist's machine. */
    bool rooted = name[0] == '/' || strchr(name, ':');
    char path[WU_PATH_SIZE];
    if (!wu_path_beside(path, model->path, rooted ? wu_path_name(name) : name, &model->cause)) return NULL;
    for (uint32_t i = 0; i < model->files.count; i++)
        if (strcmp(model->files.items[i], path) == 0) return model->files.items[i];
    if (!wu_model_had_memory(model, wu_list_room(&model->files, 1))) return NULL;
    const char *kept = wu_model_text(model, path);
    if (kept) model->files.items[model->files.count++] = kept;
    return kept;
}

static const WuTexture *add_image(WuModel *model, const char *name, const uint8_t *bytes, size_t size) {
    size_t total = size;
    for (uint32_t i = 0; i < model->images.count; i++) total += model->images.items[i]->size;
    if (model->images.count == WU_MAX_MODEL_IMAGES || total > WU_MAX_MODEL_BYTES) {
        wu_problem(&model->cause, "it has more than %d images, or more than %zu MB of them",
                   WU_MAX_MODEL_IMAGES, WU_MAX_MODEL_BYTES / WU_MEGABYTE);
        return NULL;
    }
    WuModelImage *image = wu_model_allocate(model, 1, sizeof *image);
    if (!image) return NULL;
    *image = (WuModelImage){.name = wu_model_text(model, name),
                            .file = wu_model_copy(model, bytes, size, 1),
                            .size = (uint32_t)size,
                            .index = model->images.count};
    return wu_model_had_memory(model, image->name && image->file && wu_list_add(&model->images, image))
               ? &image->texture
               : NULL;
}

const WuTexture *wu_model_image(WuModel *model, const char *name, const uint8_t *bytes, size_t size) {
    if (bytes) return add_image(model, name, bytes, size);
    const char *path = wu_model_file(model, name);
    WuBytes file;
    if (!path || !wu_file_read(path, WU_MAX_MODEL_BYTES, &file, &model->cause)) return NULL;
    const WuTexture *texture = add_image(model, name, (const uint8_t *)file.data, file.size);
    wu_bytes_free(&file);
    return texture;
}

/* Each part of the quaternion is found from its largest, which is never near 0. */
static WuQuaternion rotation_of(WuVec3 x, WuVec3 y, WuVec3 z) {
    const WuQuaternion scaled[] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                                   {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                   {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                   {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    const float parts[] = {scaled[0].x, scaled[1].y, scaled[2].z, scaled[3].w};
    size_t largest = 3;
    for (size_t i = 0; i < 3; i++)
        if (parts[i] > parts[largest]) largest = i;
    return wu_quaternion_mix(scaled[largest], scaled[largest], 0);
}

WuTransform wu_model_transform(const WuMatrix *matrix) {
    float mirror = wu_matrix_determinant(matrix) < 0 ? -1 : 1;
    WuVec3 x = wu_times(wu_normalize(matrix->x), mirror), y = wu_normalize(matrix->y),
           z = wu_normalize(matrix->z);
    WuVec3 scale = {wu_length(matrix->x) * mirror, wu_length(matrix->y), wu_length(matrix->z)};
    if (scale.x == 0) x = wu_cross(y, z);
    if (scale.y == 0) y = wu_cross(z, x);
    if (scale.z == 0) z = wu_cross(x, y);
    return (WuTransform){matrix->origin, rotation_of(x, y, z), scale};
}

static uint8_t srgb_byte(float linear) { return wu_share_byte(powf(wu_max(linear, 0), 1 / 2.2f)); }

WuVertex wu_model_vertex(const WuModelMaterial *material, WuColor own) {
    WuColor color = material->color;
    bool has_alpha = material->style.translucent || material->style.cut_out;
    /* Light that is brighter than a screen keeps its hue. */
    WuVec3 light = material->emission;
    light = wu_times(light, 1 / wu_max(1, wu_max(light.x, wu_max(light.y, light.z))));
    return (WuVertex){.color = {srgb_byte(own.r * color.r), srgb_byte(own.g * color.g),
                                srgb_byte(own.b * color.b), wu_share_byte(has_alpha ? own.a * color.a : 1)},
                      .second_color = {srgb_byte(light.x), srgb_byte(light.y), srgb_byte(light.z)},
                      .glow = material->unlit ? UINT8_MAX : 0,
                      .gloss = wu_share_byte(wu_max(1 - material->roughness, 0.15f))};
}

void wu_model_pull(WuModel *model, WuModelPull *pull, uint8_t bone, float weight) {
    if (!(weight > 0)) return;
    if (wu_min(pull->weights[3], weight) > 0.02f) wu_model_leave_out(model, "a vertex's bones past four");
    for (int i = 3; i >= 0 && pull->weights[i] < weight; i--) {
        if (i < 3) pull->weights[i + 1] = pull->weights[i];
        if (i < 3) pull->bones[i + 1] = pull->bones[i];
        pull->weights[i] = weight;
        pull->bones[i] = bone;
    }
}

/* The weights must add up to exactly 255, or the vertex would shrink towards the origin. */
void wu_model_bind(WuVertex *vertex, const WuModelPull *pull) {
    double sum = 0, total = 0;
    for (int i = 0; i < 4; i++) total += (double)pull->weights[i];
    for (int i = 0, given = 0; i < 4 && total > 0; given += vertex->weights[i++]) {
        sum += (double)pull->weights[i];
        vertex->joints[i] = pull->bones[pull->weights[i] > 0 ? i : 0];
        vertex->weights[i] = (uint8_t)((int)(sum / total * UINT8_MAX + 0.5) - given);
    }
}

bool wu_model_count_mesh(WuModel *model, size_t vertices, size_t indices) {
    model->vertex_count += vertices;
    model->index_count += indices;
    return (model->vertex_count <= WU_MAX_PREFAB_VERTICES &&
            model->index_count / 3 <= WU_MAX_MODEL_TRIANGLES) ||
           wu_problem(&model->cause, "it has more than %d vertices or %d triangles", WU_MAX_PREFAB_VERTICES,
                      WU_MAX_MODEL_TRIANGLES);
}

bool wu_model_add_surface(WuModel *model, const WuMesh *mesh) {
    if (model->surfaces.count == WU_MAX_MODEL_SURFACES)
        return wu_problem(&model->cause, "its meshes have more than %d pieces", WU_MAX_MODEL_SURFACES);
    model->meshes.items[model->meshes.count - 1].count++;
    return wu_model_had_memory(
        model, wu_list_add(&model->surfaces, (WuModelSurface){.levels = {{.mesh = *mesh}}, .level_count = 1}));
}
