#include "builder.h"

#include "../prefab.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windup/animation.h>

WuPrefabBuilder *wu_builder_create(void) {
    static atomic_uint serial;
    WuPrefabBuilder *builder = calloc(1, sizeof *builder);
    if (!builder) return NULL;
    WuTransform rest = {.rotation.w = 1, .scale = {1, 1, 1}};
    builder->joints[0] = (WuJoint){.name = "", .frame = wu_identity, .rest = rest, .unbind = wu_identity};
    builder->at_rest[0] = wu_identity;
    builder->prefab.joints = builder->joints;
    builder->prefab.joint_count = 1;
    builder->prefab.serial = atomic_fetch_add(&serial, 1) + 1;
    return builder;
}

void wu_prefab_free(const WuPrefab *prefab) {
    WuPrefabBuilder *builder = (WuPrefabBuilder *)prefab;
    if (!builder) return;
    for (uint32_t i = 0; i < builder->blocks.count; i++) free(builder->blocks.items[i]);
    for (uint32_t i = 0; i < builder->meshes.count; i++) {
        free(builder->meshes.items[i].vertices.items);
        free(builder->meshes.items[i].indices.items);
    }
    for (uint32_t i = 0; i < builder->models.count; i++) wu_model_release(builder->models.items[i]);
    free(builder->models.items);
    free(builder->files.items);
    free(builder->warnings.items);
    free(builder->blocks.items);
    free(builder->meshes.items);
    free(builder->clips.items);
    free(builder->emitters.items);
    free(builder->lights.items);
    free(builder);
}

void *wu_builder_allocate(WuPrefabBuilder *builder, size_t count, size_t size) {
    if (!wu_list_room(&builder->blocks, 1)) return NULL;
    return builder->blocks.items[builder->blocks.count++] = calloc(count ? count : 1, size);
}

const char *wu_builder_name(WuPrefabBuilder *builder, const char *name) {
    size_t length = strlen(name);
    if (length >= WU_PREFAB_NAME_SIZE) length = WU_PREFAB_NAME_SIZE - 1;
    while (length && (name[length] & 0xC0) == 0x80) length--;
    char *copy = wu_builder_allocate(builder, length + 1, 1);
    if (copy) (void)snprintf(copy, length + 1, "%s", name);
    return copy;
}

/* NULL if the list has it, or memory runs out. */
static const char *new_text(WuPrefabBuilder *builder, const char *const *list, uint32_t count, const char *text,
                            bool *had) {
    *had = true;
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(list[i], text) == 0) return NULL;
    char *copy = wu_builder_allocate(builder, strlen(text) + 1, 1);
    *had = copy != NULL;
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

bool wu_builder_note_file(WuPrefabBuilder *builder, const char *path) {
    bool had;
    const char *copy = new_text(builder, builder->files.items, builder->files.count, path, &had);
    return copy ? wu_list_add(&builder->files, copy) : had;
}

void wu_builder_warn(WuPrefabBuilder *builder, const char *format, ...) {
    char text[2 * WU_PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const char *copy =
        new_text(builder, builder->warnings.items, builder->warnings.count, text, &(bool){false});
    if (copy) (void)wu_list_add(&builder->warnings, copy);
}

const char *wu_prefab_file(const WuPrefab *prefab, uint32_t index) {
    const WuPrefabBuilder *builder = (const WuPrefabBuilder *)prefab;
    return builder && index < builder->files.count ? builder->files.items[index] : NULL;
}

const char *wu_prefab_warning(const WuPrefab *prefab, uint32_t index) {
    const WuPrefabBuilder *builder = (const WuPrefabBuilder *)prefab;
    return builder && index < builder->warnings.count ? builder->warnings.items[index] : NULL;
}

uint32_t wu_builder_level(const WuPrefabBuilder *builder, uint32_t joint, WuDetail detail) {
    while (joint && !builder->joints[joint].hidden) joint = builder->joints[joint].parent;
    return 1u << (detail + (joint ? WU_DETAIL_COUNT : 0));
}

/* What is shrunk to nothing could never be made to grow again. */
static float bound_scale(float scale) { return fabsf(scale) < WU_NO_SIZE ? 1 : scale; }

static void bind_joint(WuPrefabBuilder *builder, uint32_t index) {
    WuJoint *joint = &builder->joints[index];
    WuTransform rest = joint->rest;
    rest.scale = wu_vec3(bound_scale(rest.scale.x), bound_scale(rest.scale.y), bound_scale(rest.scale.z));
    WuMatrix local = wu_matrix_from_transform(&rest);
    local = wu_matrix_multiply(&joint->frame, &local);
    builder->at_rest[index] = wu_matrix_multiply(&builder->at_rest[joint->parent], &local);
    joint->unbind = wu_matrix_inverse(&builder->at_rest[index]);
}

uint32_t wu_builder_add_joint(WuPrefabBuilder *builder, WuJoint joint) {
    if (builder->prefab.joint_count == WU_MAX_JOINTS) return 0;
    uint32_t index = builder->prefab.joint_count++;
    builder->joints[index] = joint;
    bind_joint(builder, index);
    return index;
}

static bool is_alike(const WuMeshBuilder *mesh, WuMesh style, uint32_t levels) {
    const WuMesh *own = &mesh->style;
    return mesh->levels == levels && own->texture == style.texture && own->pattern == style.pattern &&
           own->translucent == style.translucent && own->cut_out == style.cut_out &&
           own->skinned == style.skinned && own->two_sided == style.two_sided &&
           own->emissive == style.emissive && own->cutoff == style.cutoff && own->emission == style.emission &&
           memcmp(&own->sampler, &style.sampler, sizeof style.sampler) == 0 &&
           memcmp(&own->emission_sampler, &style.emission_sampler, sizeof style.sampler) == 0;
}

WuMeshBuilder *wu_builder_mesh(WuPrefabBuilder *builder, WuMesh style, uint32_t levels, uint32_t vertices,
                               uint32_t indices) {
    uint32_t i = 0;
    while (i < builder->meshes.count && !is_alike(&builder->meshes.items[i], style, levels)) i++;
    if (i == builder->meshes.count &&
        !wu_list_add(&builder->meshes, (WuMeshBuilder){.style = style, .levels = levels}))
        return NULL;
    WuMeshBuilder *mesh = &builder->meshes.items[i];
    builder->vertex_count += vertices;
    return wu_list_room(&mesh->vertices, vertices) && wu_list_room(&mesh->indices, indices) ? mesh : NULL;
}

void wu_mesh_add_triangles(WuMeshBuilder *mesh, const uint32_t *indices, uint32_t count, bool mirrored) {
    for (uint32_t i = 0; i < count; i++)
        mesh->indices.items[mesh->indices.count++] =
            mesh->vertices.count + indices[mirrored ? count - 1 - i : i];
}

WuMatrix wu_normal_matrix(const WuMatrix *matrix) {
    WuMatrix inverse = wu_matrix_inverse(matrix);
    return (WuMatrix){.x = {inverse.x.x, inverse.y.x, inverse.z.x},
                      .y = {inverse.x.y, inverse.y.y, inverse.z.y},
                      .z = {inverse.x.z, inverse.y.z, inverse.z.z}};
}

void wu_color_bytes(WuColor color, uint8_t *bytes, size_t count) {
    const float shares[] = {color.r, color.g, color.b, color.a};
    for (size_t i = 0; i < count && i < WU_COUNT(shares); i++) bytes[i] = wu_share_byte(shares[i]);
}

/* Of the vertices up to a height. */
static void measure_box(const WuPrefabBuilder *builder, float height, WuVec3 *low, WuVec3 *high) {
    bool any = false;
    *low = *high = wu_vec3(0, 0, 0);
    for (uint32_t m = 0; m < builder->meshes.count; m++) {
        const WuMeshBuilder *mesh = &builder->meshes.items[m];
        for (uint32_t i = 0; mesh->levels & 1u << WU_NEAR && i < mesh->vertices.count; i++) {
            WuVec3 at = mesh->vertices.items[i].position;
            if (at.y > height) continue;
            *low = any ? wu_vec3(wu_min(low->x, at.x), wu_min(low->y, at.y), wu_min(low->z, at.z)) : at;
            *high = any ? wu_vec3(wu_max(high->x, at.x), wu_max(high->y, at.y), wu_max(high->z, at.z)) : at;
            any = true;
        }
    }
}

void wu_builder_measure(WuPrefabBuilder *builder) {
    WuPrefab *prefab = &builder->prefab;
    measure_box(builder, INFINITY, &prefab->low, &prefab->high);
    /* Below the arms that a model holds out at rest. */
    measure_box(builder, wu_lerp(prefab->low.y, prefab->high.y, 0.35f), &prefab->foot_low, &prefab->foot_high);
}

void wu_builder_transform(WuPrefabBuilder *builder, const WuMatrix *transform) {
    WuMatrix normals = wu_normal_matrix(transform);
    for (uint32_t m = 0; m < builder->meshes.count; m++) {
        for (uint32_t i = 0; i < builder->meshes.items[m].vertices.count; i++) {
            WuVertex *vertex = &builder->meshes.items[m].vertices.items[i];
            vertex->position = wu_matrix_point(transform, vertex->position);
            vertex->normal = wu_normalize(wu_matrix_direction(&normals, vertex->normal));
        }
    }
    for (uint32_t i = 1; i < builder->prefab.joint_count; i++) {
        WuJoint *joint = &builder->joints[i];
        if (!joint->parent) joint->frame = wu_matrix_multiply(transform, &joint->frame);
        bind_joint(builder, i);
    }
    wu_builder_measure(builder);
}

static bool finish_level(WuPrefabBuilder *builder, WuMeshSet *level, uint32_t bit) {
    WuMesh *meshes = wu_builder_allocate(builder, builder->meshes.count, sizeof *meshes);
    level->meshes = meshes;
    for (uint32_t i = 0; meshes && i < builder->meshes.count; i++) {
        const WuMeshBuilder *built = &builder->meshes.items[i];
        if (!(built->levels & 1u << bit) || !built->indices.count) continue;
        WuMesh *mesh = &meshes[level->mesh_count++];
        *mesh = built->style;
        mesh->vertices = built->vertices.items;
        mesh->vertex_count = built->vertices.count;
        mesh->indices = built->indices.items;
        mesh->index_count = built->indices.count;
        level->triangles += mesh->index_count / 3;
    }
    return meshes != NULL;
}

/* How far its meshes get from its origin, at rest and at a few moments of every clip. */
static float reach_of_meshes(const WuPrefabBuilder *builder, const WuMeshSet *level) {
    enum { MOMENTS = 8 };
    const WuPrefab *prefab = &builder->prefab;
    float reach = 0, spans[WU_MAX_JOINTS] = {0};
    if (!level->mesh_count) return 0;
    for (const WuMesh *mesh = level->meshes; mesh < level->meshes + level->mesh_count; mesh++) {
        for (const WuVertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count; vertex++) {
            uint32_t joint = vertex->joints[0];
            spans[joint] = wu_max(spans[joint], wu_distance(vertex->position, builder->at_rest[joint].origin));
            reach = wu_max(reach, wu_length(vertex->position));
        }
    }
    for (uint32_t moment = 0; moment < prefab->clip_count * (MOMENTS + 1); moment++) {
        const WuClip *clip = &prefab->clips[moment / (MOMENTS + 1)];
        WuMatrix joints[WU_MAX_JOINTS];
        wu_prefab_pose(
            prefab, &(WuAnimation){.main = {clip, clip->length * (float)(moment % (MOMENTS + 1)) / MOMENTS, 1}},
            joints);
        for (uint32_t i = 1; i < prefab->joint_count; i++) {
            WuMatrix skin = wu_matrix_multiply(&joints[i], &prefab->joints[i].unbind);
            if (spans[i] > 0)
                reach = wu_max(reach, wu_length(joints[i].origin) + spans[i] * wu_matrix_scale(&skin));
        }
    }
    return reach;
}

static float reach_of_emitter(const WuPrefabBuilder *builder, const WuEmitter *emitter) {
    float life = emitter->life[1], travel = emitter->drag * life > 1 ? 1 / emitter->drag : life;
    float flight = emitter->speed[1] * travel + wu_max(-emitter->gravity, 0) * travel * life / 2;
    float start = wu_length(wu_matrix_point(&builder->at_rest[emitter->joint], emitter->at));
    /* A trail is as long as its entity is fast; this allows for 10 m/s. */
    return start + wu_length(emitter->area) / 2 + flight + wu_max(emitter->size[0], emitter->size[1]) +
           (emitter->trail ? 10 * life : 0);
}

static void measure_reach(WuPrefabBuilder *builder) {
    WuPrefab *prefab = &builder->prefab;
    const WuClip *idle = wu_prefab_clip(prefab, "idle");
    prefab->radius = wu_max(reach_of_meshes(builder, &prefab->levels[WU_NEAR]),
                            reach_of_meshes(builder, &prefab->spare[WU_NEAR]));
    prefab->duration = idle ? idle->length : 0;
    for (uint32_t i = 0; i < prefab->emitter_count; i++) {
        const WuEmitter *emitter = &prefab->emitters[i];
        prefab->radius = wu_max(prefab->radius, reach_of_emitter(builder, emitter));
        prefab->duration = wu_max(prefab->duration, emitter->delay + emitter->life[1]);
    }
    for (uint32_t i = 0; i < prefab->light_count; i++)
        prefab->radius =
            wu_max(prefab->radius, wu_length(prefab->lights[i].position) + prefab->lights[i].range);
}

/* What is flat or wholly translucent casts none. An art pack's floor tile is flat, though it has some depth. */
static void measure_shadow(WuPrefabBuilder *builder) {
    WuPrefab *prefab = &builder->prefab;
    WuVec3 foot = wu_subtract(prefab->foot_high, prefab->foot_low),
           box = wu_subtract(prefab->high, prefab->low);
    bool solid = false, has_own_clips = false;
    for (uint32_t i = 0; i < prefab->levels[WU_NEAR].mesh_count; i++)
        solid |= !prefab->levels[WU_NEAR].meshes[i].translucent;
    for (uint32_t i = 0; i < builder->models.count; i++)
        has_own_clips |= builder->models.items[i]->clips.count > 0;
    float deepest = builder->models.count ? wu_clamp(wu_min(box.x, box.z) / 12, 0.1f, 0.35f) : 0.1f;
    prefab->flat = solid && box.y <= deepest;
    prefab->shadow = solid && !prefab->flat ? wu_max((foot.x + foot.z) / 4, 0.01f) : 0;
    /* Its walls stand side by side and at the edges of floors, where a blot under each would show. */
    if (prefab->shadow > 0 && builder->models.count && !has_own_clips &&
        wu_max(foot.x, foot.z) > WU_WIDEST_PROP)
        prefab->shadow = WU_ROOM_SHADOW;
}

bool wu_builder_finish(WuPrefabBuilder *builder, float shadow) {
    WuPrefab *prefab = &builder->prefab;
    prefab->clips = builder->clips.items;
    prefab->clip_count = builder->clips.count;
    prefab->emitters = builder->emitters.items;
    prefab->emitter_count = builder->emitters.count;
    prefab->lights = builder->lights.items;
    prefab->light_count = builder->lights.count;
    for (WuDetail detail = WU_NEAR; detail < WU_DETAIL_COUNT; detail++)
        if (!finish_level(builder, &prefab->levels[detail], detail) ||
            !finish_level(builder, &prefab->spare[detail], WU_DETAIL_COUNT + detail))
            return false;
    wu_builder_measure(builder);
    measure_reach(builder);
    prefab->shadow = shadow;
    if (shadow < 0) measure_shadow(builder);
    return true;
}
