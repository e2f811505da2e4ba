/* assimp's scene to a prefab's joints and clips. Its meshes are in model_meshes.c. */
#include "model.h"

#ifdef WU_HAS_ASSIMP

#include "model_scene.h"
#include "platform/threads.h"
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DEEPEST_NODE 200

/* assimp keeps its last error in one string for the whole process. */
static WuLock assimp_lock = WU_LOCK_INIT;

WuMatrix wu_model_matrix(const struct aiMatrix4x4 *m) {
    return (WuMatrix){
        {m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
}

/* assimp refers to nodes by name, and Blender lets a bone and a mesh share one. It is the bone that is meant.
 */
const WuModelNode *wu_model_node(const WuModelScene *model, const struct aiString *name) {
    const WuModelNode *found = NULL;
    for (const WuModelNode *node = model->nodes.items; node < model->nodes.items + model->nodes.count; node++)
        if ((!found || (found->node->mNumMeshes && !node->node->mNumMeshes)) &&
            strcmp(node->node->mName.data, name->data) == 0)
            found = node;
    return found;
}

static bool is_animated(const struct aiScene *scene, const struct aiNode *node) {
    for (uint32_t a = 0; a < scene->mNumAnimations; a++)
        for (uint32_t c = 0; c < scene->mAnimations[a]->mNumChannels; c++)
            if (strcmp(scene->mAnimations[a]->mChannels[c]->mNodeName.data, node->mName.data) == 0) return true;
    return false;
}

/* Its bones place a skin, so the node that holds it is nothing to animate or attach to. */
static bool is_bare_skin(const struct aiScene *scene, const struct aiNode *node) {
    for (uint32_t i = 0; i < node->mNumMeshes; i++)
        if (!scene->mMeshes[node->mMeshes[i]]->mNumBones) return false;
    return node->mNumMeshes && !node->mNumChildren;
}

static uint32_t count_nodes(const struct aiNode *node, uint32_t depth) {
    uint32_t count = 1;
    for (uint32_t i = 0; i < node->mNumChildren && count <= WU_MAX_MODEL_NODES; i++)
        count += depth < DEEPEST_NODE ? count_nodes(node->mChildren[i], depth + 1) : WU_MAX_MODEL_NODES;
    return count;
}

static WuTransform decomposed(const struct aiMatrix4x4 *matrix) {
    struct aiVector3D scale, position;
    struct aiQuaternion rotation;
    aiDecomposeMatrix(matrix, &scale, &rotation, &position);
    return (WuTransform){
        wu_model_vector(position), {rotation.x, rotation.y, rotation.z, rotation.w}, wu_model_vector(scale)};
}

/* Every node is a joint, so that anything can be attached to it. Where there are too many for that, only those
 * that move are. `frame` is the node's parent within `joint`. */
static bool add_nodes(WuModelScene *model, const struct aiNode *node, uint32_t joint, WuMatrix frame,
                      bool all) {
    WuPrefabBuilder *builder = model->builder;
    bool own = !is_bare_skin(model->scene, node) && (all || is_animated(model->scene, node));
    if (own) {
        WuJoint added = {wu_builder_name(builder, node->mName.data), joint, frame,
                         decomposed(&node->mTransformation), wu_identity};
        if (!added.name) return wu_problem(&model->cause, "out of memory");
        joint = wu_builder_add_joint(builder, added);
        if (!joint) return wu_problem(&model->cause, "more than %d of its nodes move", WU_MAX_JOINTS - 1);
        frame = wu_identity;
    } else {
        WuMatrix local = wu_model_matrix(&node->mTransformation);
        frame = wu_matrix_multiply(&frame, &local);
    }
    WuModelNode placed = {node, joint, own, wu_matrix_multiply(&builder->at_rest[joint], &frame)};
    if (!wu_list_add(&model->nodes, placed)) return wu_problem(&model->cause, "out of memory");
    for (uint32_t i = 0; i < node->mNumChildren; i++)
        if (!add_nodes(model, node->mChildren[i], joint, frame, all)) return false;
    return true;
}

static WuKeyframe key_of(const struct aiNodeAnim *source, WuChannel channel, uint32_t i, double rate) {
    if (channel == WU_CHANNEL_ROTATION) {
        struct aiQuatKey key = source->mRotationKeys[i];
        return (WuKeyframe){(float)(key.mTime / rate),
                            {key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w}};
    }
    struct aiVectorKey key = channel == WU_CHANNEL_SCALE ? source->mScalingKeys[i] : source->mPositionKeys[i];
    return (WuKeyframe){(float)(key.mTime / rate), {key.mValue.x, key.mValue.y, key.mValue.z, 0}};
}

static bool read_track(WuModelScene *model, const struct aiNodeAnim *source, double rate, WuTrack *track) {
    if ((model->builder->key_count += track->key_count) > WU_MAX_PREFAB_KEYS)
        return wu_problem(&model->cause, "its clips have more than %d keys", WU_MAX_PREFAB_KEYS);
    WuKeyframe *keys = wu_builder_allocate(model->builder, track->key_count, sizeof *keys);
    if (!keys) return wu_problem(&model->cause, "out of memory");
    track->keys = keys;
    for (uint32_t i = 0; i < track->key_count; i++) {
        keys[i] = key_of(source, track->channel, i, rate);
        if (!isfinite(keys[i].time + keys[i].value[0] + keys[i].value[1] + keys[i].value[2] + keys[i].value[3]))
            return wu_problem(&model->cause, "a key of \"%.64s\" isn't finite", source->mNodeName.data);
    }
    return true;
}

/* Exporters write "Armature|Walk" for what the artist named "Walk". */
static const char *clip_name(const struct aiAnimation *animation) {
    const char *bar = strrchr(animation->mName.data, '|');
    return bar && bar[1] ? bar + 1 : animation->mName.length ? animation->mName.data : "idle";
}

/* Neither format says whether a clip loops, so they all do until a prefab says otherwise. */
static bool add_clip(WuModelScene *model, const struct aiAnimation *animation) {
    double rate = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : 25;
    WuTrack *tracks = wu_builder_allocate(model->builder, animation->mNumChannels, 3 * sizeof *tracks);
    WuClip clip = {.name = wu_builder_name(model->builder, clip_name(animation)),
                   .loop = true,
                   .tracks = tracks,
                   .length = wu_max((float)(animation->mDuration / rate), WU_SHORTEST_MODEL_CLIP)};
    if (!tracks || !clip.name) return wu_problem(&model->cause, "out of memory");
    if (clip.length > WU_MAX_CLIP_SECONDS)
        return wu_problem(&model->cause, "the clip \"%s\" is longer than %d s", clip.name, WU_MAX_CLIP_SECONDS);
    for (uint32_t c = 0; c < animation->mNumChannels; c++) {
        const struct aiNodeAnim *source = animation->mChannels[c];
        const WuModelNode *node = wu_model_node(model, &source->mNodeName);
        const uint32_t counts[] = {[WU_CHANNEL_POSITION] = source->mNumPositionKeys,
                                   [WU_CHANNEL_ROTATION] = source->mNumRotationKeys,
                                   [WU_CHANNEL_SCALE] = source->mNumScalingKeys};
        for (WuChannel channel = 0; node && node->own && channel < WU_COUNT(counts); channel++) {
            if (!counts[channel]) continue;
            WuTrack *track = &tracks[clip.track_count++];
            *track = (WuTrack){
                .key_count = counts[channel], .joint = node->joint, .channel = channel, .ease = WU_EASE_LINEAR};
            if (!read_track(model, source, rate, track)) return false;
        }
    }
    return wu_list_add(&model->builder->clips, clip) || wu_problem(&model->cause, "out of memory");
}

static bool convert(WuModelScene *model) {
    const struct aiScene *scene = model->scene;
    /* This is also what assimp makes of some files that have been cut short. */
    if (!scene->mRootNode || !scene->mNumMeshes)
        return wu_problem(&model->cause, "it has no meshes; is it cut short?");
    uint32_t nodes = count_nodes(scene->mRootNode, 0);
    if (nodes > WU_MAX_MODEL_NODES)
        return wu_problem(&model->cause, "it has more than %d nodes, or they are more than %d deep",
                          WU_MAX_MODEL_NODES, DEEPEST_NODE);
    if (scene->mNumAnimations > WU_MAX_CLIPS)
        return wu_problem(&model->cause, "it has more than %d clips", WU_MAX_CLIPS);
    if (!add_nodes(model, scene->mRootNode, 0, wu_identity, nodes <= WU_MAX_JOINTS * 3 / 4) ||
        !wu_model_add_meshes(model))
        return false;
    for (uint32_t i = 0; i < scene->mNumAnimations; i++)
        if (!add_clip(model, scene->mAnimations[i])) return false;
    return true;
}

/* assimp reads many more formats, some of them carelessly, and doesn't notice that a .glb has lost its end. */
static bool check_file(const char *path, WuProblem *problem) {
    const char *dot = strrchr(path, '.');
    if (!dot || (strcasecmp(dot, ".glb") != 0 && strcasecmp(dot, ".gltf") != 0 && strcasecmp(dot, ".fbx") != 0))
        return wu_problem(problem, "%s: a prefab is a .json file, and a model a .glb, .gltf or .fbx file",
                          path);
    WuBytes file;
    if (!wu_file_read(path, WU_MAX_MODEL_BYTES, &file, problem)) return false;
    size_t size = file.size, stated = strcasecmp(dot, ".glb") == 0 ? 12 : 1;
    if (size >= 12 && memcmp(file.data, "glTF", 4) == 0) {
        const uint8_t *length = (const uint8_t *)file.data + 8;
        stated = length[0] | (size_t)length[1] << 8 | (size_t)length[2] << 16 | (size_t)length[3] << 24;
    }
    wu_bytes_free(&file);
    return size >= stated ||
           wu_problem(problem, "%s: it is cut short, at %zu bytes of at least %zu", path, size, stated);
}

static const struct aiScene *read_scene(const char *path, WuProblem *cause) {
    unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_JoinIdenticalVertices |
                     aiProcess_GenSmoothNormals | aiProcess_LimitBoneWeights | aiProcess_GlobalScale;
    wu_lock(&assimp_lock);
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    const struct aiScene *scene = aiImportFileExWithProperties(path, steps, NULL, settings);
    if (!scene) wu_problem(cause, "%.300s", aiGetErrorString());
    aiReleasePropertyStore(settings);
    wu_unlock(&assimp_lock);
    return scene;
}

bool wu_import_scene(WuModelImport *import, WuProblem *problem) {
    if (!check_file(import->path, problem)) return false;
    WuModelScene model = {.import = import, .builder = import->builder};
    model.scene = read_scene(import->path, &model.cause);
    bool converted = model.scene && convert(&model);
    aiReleaseImport(model.scene);
    free(model.nodes.items);
    free(model.images.items);
    return converted || wu_problem(problem, "%s: %s", import->path, model.cause.text);
}

#endif
