/* Parts that hold another prefab or a model. It is copied in, so the result is one prefab and is drawn as one.
 */
#include "../platform/files.h"
#include "reader.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Copying {
    WuPrefabReader *reader;
    WuJson place;
    const WuPrefab *held;
    WuMatrix placing; /* From its space to the outer prefab's. */
    uint32_t joint;   /* Of the part that holds it. */
    uint32_t first;   /* Its own joints follow from here; 0 if it is rigid. */
} Copying;

static uint32_t joint_for(const Copying *copying, uint32_t own) {
    return copying->first ? copying->first + own : copying->joint;
}

static WuPrefabReader *outermost(WuPrefabReader *reader) {
    while (reader->outer) reader = reader->outer;
    return reader;
}

static const WuPrefab *read_model(WuPrefabReader *reader, WuJson part) {
    WuPrefabReader *inner = calloc(1, sizeof *inner);
    WuPrefabBuilder *builder = inner ? wu_builder_create() : NULL;
    if (wu_read_had_memory(part, builder) && builder) {
        *inner = (WuPrefabReader){builder, .importer = reader->importer};
        wu_read_model(inner, part);
        if (wu_json_ok(part)) wu_read_had_memory(part, wu_builder_finish(builder, 0));
    }
    free(inner);
    if (builder && !wu_json_ok(part)) wu_prefab_free(&builder->prefab);
    return builder && wu_json_ok(part) ? &builder->prefab : NULL;
}

static bool is_being_read(const WuPrefabReader *reader, const char *resolved) {
    for (; reader; reader = reader->outer) {
        char own[WU_PATH_SIZE];
        if (!wu_path_join(own, reader->path, "", NULL)) continue;
        wu_path_resolve(own);
        if (strcmp(own, resolved) == 0) return true;
    }
    return false;
}

static const WuPrefab *read_file(WuPrefabReader *reader, WuJson place, const char *path) {
    char resolved[WU_PATH_SIZE];
    uint32_t depth = 0;
    for (const WuPrefabReader *each = reader; each; each = each->outer) depth++;
    memcpy(resolved, path, sizeof resolved);
    wu_path_resolve(resolved);
    if (is_being_read(reader, resolved)) wu_json_fail(place, "a prefab can't hold itself");
    if (depth > WU_MAX_HELD_DEPTH)
        wu_json_fail(place, "prefabs are nested more than %d deep", WU_MAX_HELD_DEPTH);
    WuProblem cause;
    const WuPrefab *held =
        wu_json_ok(place) ? wu_prefab_read_within(reader, path, reader->importer, &cause) : NULL;
    if (!held && wu_json_ok(place)) wu_json_fail(place, "%s", cause.text);
    return held;
}

/* Each is read once, however many parts and copies hold it. A model with settings counts by where it is
 * written. */
static const WuPrefab *find_held(WuPrefabReader *reader, WuJson part, WuJson place) {
    WuPrefabReader *top = outermost(reader);
    bool has_settings = wu_json_is_object(place) && strcmp(place.key, "model") == 0;
    WuHeldPrefab wanted = {.settings = has_settings ? place.value : NULL};
    const char *name = has_settings ? "" : wu_json_text(place, NULL, WU_PATH_SIZE);
    WuProblem cause;
    if (!name) return NULL;
    if (!wu_path_beside(wanted.path, reader->path, has_settings ? wu_path_name(reader->path) : name, &cause))
        return wu_json_fail(place, "%s", cause.text), NULL;
    if (!has_settings && !strchr(wu_path_name(name), '.'))
        return wu_json_fail(place, "give a file with its extension, from this prefab's folder"), NULL;
    if (wu_json_ok(place) && !has_settings && strcmp(place.key, "prefab") == 0)
        wu_read_had_memory(place, wu_builder_note_file(reader->builder, wanted.path));
    for (uint32_t i = 0; i < top->held.count; i++)
        if (top->held.items[i].settings == wanted.settings && strcmp(top->held.items[i].path, wanted.path) == 0)
            return top->held.items[i].prefab;
    if (top->held.count >= WU_MAX_HELD_FILES)
        return wu_json_fail(place, "more than %d different prefabs and models are held", WU_MAX_HELD_FILES),
               NULL;
    wanted.prefab = has_settings ? read_model(reader, part) : read_file(reader, place, wanted.path);
    if (!wanted.prefab || wu_read_had_memory(place, wu_list_add(&top->held, wanted))) return wanted.prefab;
    wu_prefab_free(wanted.prefab);
    return NULL;
}

/* Its textures are its models'. */
static bool take_sources(WuPrefabBuilder *builder, const WuPrefab *held) {
    const WuPrefabBuilder *inner = (const WuPrefabBuilder *)held;
    for (uint32_t i = 0; i < inner->models.count; i++) {
        uint32_t at = 0;
        while (at < builder->models.count && builder->models.items[at] != inner->models.items[i]) at++;
        if (at < builder->models.count) continue;
        if (!wu_list_add(&builder->models, inner->models.items[i])) return false;
        wu_model_hold(inner->models.items[i]);
    }
    for (uint32_t i = 0; i < inner->warnings.count; i++)
        wu_builder_warn(builder, "%s", inner->warnings.items[i]);
    for (uint32_t i = 0; i < inner->files.count; i++)
        if (!wu_builder_note_file(builder, inner->files.items[i])) return false;
    return true;
}

/* They have no names here, so the outer prefab's clips can't mistake them for its own parts. */
static void copy_joints(Copying *copying, WuMatrix frame) {
    WuPrefabBuilder *builder = copying->reader->builder;
    const WuPrefab *held = copying->held;
    const WuClip *idle = wu_prefab_clip(held, "idle");
    if (!idle || !idle->track_count || !idle->loop) return;
    if (builder->prefab.joint_count + held->joint_count > WU_MAX_JOINTS * 3 / 4) {
        wu_builder_warn(builder, "%s holds too many parts that move, so some are drawn still",
                        copying->reader->path);
        return;
    }
    copying->first = builder->prefab.joint_count;
    for (uint32_t i = 0; i < held->joint_count; i++) {
        const WuJoint *own = &held->joints[i];
        wu_builder_add_joint(builder, (WuJoint){"", i ? copying->first + own->parent : copying->joint,
                                                i ? own->frame : frame, .rest = own->rest});
    }
    wu_read_had_memory(copying->place,
                       wu_list_add(&copying->reader->idles, (WuHeldIdle){idle, copying->first}));
}

static bool copy_mesh(const Copying *copying, const WuMesh *source, WuDetail detail) {
    WuPrefabBuilder *builder = copying->reader->builder;
    WuMesh style = *source;
    style.skinned &= copying->first != 0;
    WuMeshBuilder *mesh = wu_builder_mesh(builder, style, wu_builder_level(builder, copying->joint, detail),
                                          source->vertex_count, source->index_count);
    if (!mesh) return false;
    wu_mesh_add_triangles(mesh, source->indices, source->index_count,
                          wu_matrix_determinant(&copying->placing) < 0);
    WuMatrix normals = wu_normal_matrix(&copying->placing);
    for (uint32_t i = 0; i < source->vertex_count; i++) {
        WuVertex vertex = source->vertices[i];
        vertex.position = wu_matrix_point(&copying->placing, vertex.position);
        vertex.normal = wu_normalize(wu_matrix_direction(&normals, vertex.normal));
        vertex.part = (uint8_t)copying->joint;
        for (int k = 0; k < 4; k++) vertex.joints[k] = (uint8_t)joint_for(copying, vertex.joints[k]);
        mesh->vertices.items[mesh->vertices.count++] = vertex;
    }
    return true;
}

static void copy_meshes(const Copying *copying, WuDetail coarsest) {
    WuPrefabReader *reader = copying->reader;
    for (WuDetail detail = WU_NEAR; detail < WU_DETAIL_COUNT && detail <= coarsest; detail++) {
        const WuMeshSet *level = &copying->held->levels[detail];
        for (uint32_t i = 0; i < level->mesh_count && wu_json_ok(copying->place); i++) {
            if (reader->builder->vertex_count + level->meshes[i].vertex_count > WU_MAX_PREFAB_VERTICES ||
                (reader->held_triangles += level->meshes[i].index_count / 3) > WU_MAX_MODEL_TRIANGLES)
                wu_json_fail(copying->place,
                             "with what it holds, the prefab has more than %d vertices or %d triangles",
                             WU_MAX_PREFAB_VERTICES, WU_MAX_MODEL_TRIANGLES);
            else wu_read_had_memory(copying->place, copy_mesh(copying, &level->meshes[i], detail));
        }
    }
}

static void copy_lights_and_emitters(const Copying *copying, const WuMatrix *frame) {
    WuPrefabBuilder *builder = copying->reader->builder;
    const WuPrefab *held = copying->held;
    if (builder->lights.count + held->light_count > WU_MAX_PREFAB_LIGHTS ||
        builder->emitters.count + held->emitter_count > WU_MAX_EMITTERS)
        wu_json_fail(copying->place, "more than %d lights or %d emitters", WU_MAX_PREFAB_LIGHTS,
                     WU_MAX_EMITTERS);
    for (uint32_t i = 0; i < held->light_count && wu_json_ok(copying->place); i++) {
        WuLight light = held->lights[i];
        light.position = wu_matrix_point(&copying->placing, light.position);
        wu_read_had_memory(copying->place, wu_list_add(&builder->lights, light));
    }
    for (uint32_t i = 0; i < held->emitter_count && wu_json_ok(copying->place); i++) {
        WuEmitter emitter = held->emitters[i];
        if (!copying->first) {
            WuMatrix within =
                wu_matrix_multiply(frame, &((const WuPrefabBuilder *)held)->at_rest[emitter.joint]);
            emitter.at = wu_matrix_point(&within, emitter.at);
            emitter.direction = wu_normalize(wu_matrix_direction(&within, emitter.direction));
        }
        emitter.joint = joint_for(copying, emitter.joint);
        wu_read_had_memory(copying->place, wu_list_add(&builder->emitters, emitter));
    }
}

static void copy_solids(const Copying *copying) {
    WuPrefabReader *reader = copying->reader;
    if (wu_builder_level(reader->builder, copying->joint, WU_NEAR) != 1u << WU_NEAR) return;
    for (uint32_t i = 0; i < copying->held->solid_count && wu_json_ok(copying->place); i++) {
        WuSolid solid = copying->held->solids[i];
        size_t corners = wu_solid_transform(&solid, &copying->placing, NULL);
        WuVec3 *room = corners ? wu_builder_allocate(reader->builder, corners, sizeof *room) : NULL;
        if (room) wu_solid_transform(&solid, &copying->placing, room);
        if (reader->solids.count == WU_MAX_PARTS)
            wu_json_fail(copying->place, "more than %d solids", WU_MAX_PARTS);
        wu_read_had_memory(copying->place, (room || !corners) && wu_list_add(&reader->solids, solid));
    }
}

void wu_read_held(WuPrefabReader *reader, WuJson part, uint32_t joint, WuMatrix frame, WuDetail detail) {
    WuJson prefab = wu_json_member(part, "prefab"), model = wu_json_member(part, "model");
    WuJson place = wu_json_present(prefab) ? prefab : model;
    if (!wu_json_present(place)) return;
    if (wu_json_present(prefab) && wu_json_present(model))
        wu_json_fail(model, "a part holds a \"prefab\" or a \"model\", not both");
    const WuPrefab *held = find_held(reader, part, place);
    if (held && held->sprite) wu_json_fail(place, "a prefab can't hold a sprite");
    if (!held || !wu_json_ok(place) || !wu_read_had_memory(place, take_sources(reader->builder, held))) return;
    frame.origin = wu_matrix_point(&frame, wu_read_vector(wu_json_member(part, "offset"), wu_vec3(0, 0, 0)));
    Copying copying = {reader, place, held, wu_matrix_multiply(&reader->builder->at_rest[joint], &frame),
                       .joint = joint};
    copy_joints(&copying, frame);
    copy_meshes(&copying, detail);
    copy_lights_and_emitters(&copying, &frame);
    copy_solids(&copying);
}

/* Its keys may be a held prefab's, which is about to go. */
static bool copy_track(WuPrefabBuilder *builder, WuTrack *track, float stretch) {
    WuKeyframe *keys = (builder->key_count += track->key_count) <= WU_MAX_PREFAB_KEYS
                           ? wu_builder_allocate(builder, track->key_count, sizeof *keys)
                           : NULL;
    for (uint32_t i = 0; keys && i < track->key_count; i++) {
        keys[i] = track->keys[i];
        keys[i].time *= stretch;
    }
    track->keys = keys;
    track->delay *= stretch;
    return keys != NULL;
}

bool wu_add_held_idles(WuPrefabReader *reader) {
    WuPrefabBuilder *builder = reader->builder;
    if (!reader->idles.count) return true;
    WuClip *idle = (WuClip *)wu_prefab_clip(
        &(WuPrefab){.clips = builder->clips.items, .clip_count = builder->clips.count}, "idle");
    if (!idle) {
        if (!wu_list_add(&builder->clips, (WuClip){"idle", reader->idles.items[0].clip->length, .loop = true}))
            return false;
        idle = &builder->clips.items[builder->clips.count - 1];
    }
    size_t count = idle->track_count;
    for (uint32_t i = 0; i < reader->idles.count; i++) count += reader->idles.items[i].clip->track_count;
    WuTrack *tracks = wu_builder_allocate(builder, count, sizeof *tracks);
    if (!tracks) return false;
    for (uint32_t i = 0; i < idle->track_count; i++) tracks[i] = idle->tracks[i];
    idle->tracks = tracks;
    for (const WuHeldIdle *held = reader->idles.items; held < reader->idles.items + reader->idles.count;
         held++) {
        for (uint32_t i = 0; i < held->clip->track_count; i++) {
            WuTrack track = held->clip->tracks[i];
            track.joint += held->first_joint;
            if (!copy_track(builder, &track, idle->length / held->clip->length)) return false;
            tracks[idle->track_count++] = track;
        }
    }
    return true;
}

void wu_forget_held(WuPrefabReader *reader) {
    for (uint32_t i = 0; i < reader->held.count; i++) wu_prefab_free(reader->held.items[i].prefab);
    free(reader->held.items);
    free(reader->idles.items);
    free(reader->solids.items);
}
