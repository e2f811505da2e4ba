#include "builder.h"

#include "../prefab.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windup/animation.h>

WuPrefabBuilder *wu_builder_create(void) {
    WuPrefabBuilder *builder = calloc(1, sizeof *builder);
    if (!builder) return NULL;
    WuTransform rest = {.rotation.w = 1, .scale = {1, 1, 1}};
    builder->joints[0] = (WuJoint){.name = "", .frame = wu_identity, .rest = rest, .unbind = wu_identity};
    builder->at_rest[0] = wu_identity;
    builder->prefab.joints = builder->joints;
    builder->prefab.joint_count = 1;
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

static void bind_joint(WuPrefabBuilder *builder, uint32_t index) {
    WuJoint *joint = &builder->joints[index];
    WuMatrix local = wu_matrix_from_transform(&joint->rest);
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
    return mesh->levels == levels && mesh->style.texture == style.texture &&
           mesh->style.pattern == style.pattern && mesh->style.translucent == style.translucent &&
           mesh->style.cut_out == style.cut_out && mesh->style.skinned == style.skinned;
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

static bool finish_level(WuPrefabBuilder *builder, WuDetail detail) {
    WuMesh *meshes = wu_builder_allocate(builder, builder->meshes.count, sizeof *meshes);
    WuMeshSet *level = &builder->prefab.levels[detail];
    level->meshes = meshes;
    for (uint32_t i = 0; meshes && i < builder->meshes.count; i++) {
        const WuMeshBuilder *built = &builder->meshes.items[i];
        if (!(built->levels & 1u << detail) || !built->indices.count) continue;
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
static float reach_of_meshes(const WuPrefabBuilder *builder) {
    enum { MOMENTS = 8 };
    const WuPrefab *prefab = &builder->prefab;
    float reach = 0, spans[WU_MAX_JOINTS] = {0};
    const WuMeshSet *level = &prefab->levels[WU_NEAR];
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
    prefab->radius = reach_of_meshes(builder);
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

/* What is flat or wholly translucent casts none. */
static float measured_shadow(const WuPrefab *prefab) {
    WuVec3 foot = wu_subtract(prefab->foot_high, prefab->foot_low);
    for (uint32_t i = 0; i < prefab->levels[WU_NEAR].mesh_count; i++)
        if (!prefab->levels[WU_NEAR].meshes[i].translucent && prefab->high.y - prefab->low.y > 0.1f)
            return wu_max((foot.x + foot.z) / 4, 0.01f);
    return 0;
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
        if (!finish_level(builder, detail)) return false;
    wu_builder_measure(builder);
    measure_reach(builder);
    prefab->shadow = shadow < 0 ? measured_shadow(prefab) : shadow;
    return true;
}
