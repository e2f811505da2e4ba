/* What only assimp can decode, FBX and Draco's compression, to a model. */
#include "model.h"

#include "model/making.h"

#ifndef WU_HAS_ASSIMP

bool wu_assimp_read(WuModel *model) {
    return wu_problem(&model->cause,
                      "this build reads neither FBX nor Draco, because it was made without assimp");
}

#else

#include "platform/threads.h"
#include <assimp/GltfMaterial.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stdlib.h>
#include <string.h>

/* assimp keeps its last error in one string for the whole process. */
static WuLock assimp_lock = WU_LOCK_INIT;

typedef struct Import {
    WuModel *model;
    const struct aiScene *scene;
    WU_LIST(const struct aiNode *) nodes; /* Beside the model's. */
    WU_LIST(WuModelBone) bones;           /* Of the node that is being read. */
} Import;

static WuVec3 vector_of(struct aiVector3D v) { return wu_vec3(v.x, v.y, v.z); }

static WuMatrix matrix_of(const struct aiMatrix4x4 *m) {
    return (WuMatrix){
        {m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
}

/* assimp refers to nodes by name, and Blender lets a bone and a mesh share one. It is the bone that is meant.
 */
static uint32_t node_named(const Import *import, const struct aiString *name) {
    const struct aiNode *const *nodes = import->nodes.items;
    uint32_t found = WU_MODEL_NONE;
    for (uint32_t i = 0; i < import->nodes.count; i++)
        if ((found == WU_MODEL_NONE || (nodes[found]->mNumMeshes && !nodes[i]->mNumMeshes)) &&
            strcmp(nodes[i]->mName.data, name->data) == 0)
            found = i;
    return found;
}

static bool add_nodes(Import *import, const struct aiNode *node, uint32_t parent, uint32_t depth) {
    WuModel *model = import->model;
    uint32_t index = model->nodes.count;
    if (index == WU_MAX_MODEL_NODES || depth == WU_MAX_MODEL_DEPTH)
        return wu_problem(&model->cause, "it has more than %d nodes, or they are more than %d deep",
                          WU_MAX_MODEL_NODES, WU_MAX_MODEL_DEPTH);
    WuMatrix local = matrix_of(&node->mTransformation);
    WuModelNode added = {wu_model_text(model, node->mName.data), "", parent, WU_MODEL_NONE, WU_MODEL_NONE,
                         .rest = wu_model_transform(&local)};
    bool had = wu_model_had_memory(model, added.name && wu_list_add(&model->nodes, added) &&
                                              wu_list_add(&import->nodes, node));
    for (uint32_t i = 0; had && i < node->mNumChildren; i++)
        had = add_nodes(import, node->mChildren[i], index, depth + 1);
    return had;
}

static const WuTexture *image_named(const Import *import, const char *name) {
    WuModel *model = import->model;
    for (uint32_t i = 0; i < model->images.count; i++)
        if (strcmp(model->images.items[i]->name, name) == 0) return &model->images.items[i]->texture;
    /* One inside the file goes by its name, or by its number after a star. Its width is its file's size. */
    for (uint32_t i = 0; i < import->scene->mNumTextures; i++) {
        const struct aiTexture *inside = import->scene->mTextures[i];
        if (!inside->mHeight &&
            (name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                            : strcmp(wu_path_name(inside->mFilename.data), wu_path_name(name)) == 0))
            return wu_model_image(model, name, (const uint8_t *)inside->pcData, inside->mWidth);
    }
    return wu_model_image(model, name, NULL, 0);
}

static void name_what_is_left_out(WuModel *model, const struct aiMaterial *source) {
    if (aiGetMaterialTextureCount(source, aiTextureType_NORMALS) ||
        aiGetMaterialTextureCount(source, aiTextureType_HEIGHT))
        wu_model_leave_out(model, "normal maps");
    if (aiGetMaterialTextureCount(source, aiTextureType_SPECULAR) ||
        aiGetMaterialTextureCount(source, aiTextureType_SHININESS) ||
        aiGetMaterialTextureCount(source, aiTextureType_METALNESS))
        wu_model_leave_out(model, "maps of metal and roughness");
    if (aiGetMaterialTextureCount(source, aiTextureType_EMISSIVE)) wu_model_leave_out(model, "emission maps");
}

/* FBX doesn't say what an image's alpha means, and most often it cuts holes. */
static WuModelMaterial material_of(WuModel *model, const struct aiMaterial *source) {
    struct aiColor4D color = {1, 1, 1, 1}, light = {0};
    struct aiString mode = {0};
    float roughness = 1, opacity = 1, cutoff = 0.5f;
    int two_sided = 0;
    aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &color);
    if (!aiGetMaterialTextureCount(source, aiTextureType_EMISSIVE))
        aiGetMaterialColor(source, AI_MATKEY_COLOR_EMISSIVE, &light);
    aiGetMaterialFloatArray(source, AI_MATKEY_OPACITY, &opacity, NULL);
    aiGetMaterialFloatArray(source, AI_MATKEY_ROUGHNESS_FACTOR, &roughness, NULL);
    aiGetMaterialFloatArray(source, AI_MATKEY_GLTF_ALPHACUTOFF, &cutoff, NULL);
    aiGetMaterialIntegerArray(source, AI_MATKEY_TWOSIDED, &two_sided, NULL);
    aiGetMaterialString(source, AI_MATKEY_GLTF_ALPHAMODE, &mode);
    name_what_is_left_out(model, source);
    bool blends = mode.length ? strcmp(mode.data, "BLEND") == 0 : opacity < 1;
    return (WuModelMaterial){.style = {.translucent = blends,
                                       .cut_out = !blends && cutoff > 0 && strcmp(mode.data, "OPAQUE") != 0,
                                       .cutoff = wu_clamp(cutoff, 0, 2),
                                       .two_sided = two_sided != 0,
                                       .emissive = light.r + light.g + light.b > 0},
                             .color = {color.r, color.g, color.b, opacity},
                             .emission = {light.r, light.g, light.b},
                             .roughness = roughness};
}

/* assimp's V runs upwards, and its transform turns about the middle of the image. */
static WuVec2 mapped(struct aiVector3D uv, const struct aiUVTransform *mapping) {
    struct aiVector2D scale = mapping->mScaling;
    float sine = sinf(-mapping->mRotation), cosine = cosf(mapping->mRotation);
    WuVec2 offset = {mapping->mTranslation.x - scale.x / 2 * (sine - cosine + 1),
                     scale.y / 2 * (sine + cosine - 1) + 1 - scale.y - mapping->mTranslation.y};
    float u = uv.x * scale.x, v = (1 - uv.y) * scale.y;
    return (WuVec2){u * cosine + v * sine + offset.x, v * cosine - u * sine + offset.y};
}

static bool paint_vertices(const Import *import, const struct aiMesh *source, WuMesh *mesh,
                           WuVertex *vertices) {
    const struct aiMaterial *paint = import->scene->mMaterials[source->mMaterialIndex];
    WuModelMaterial material = material_of(import->model, paint);
    struct aiString name;
    struct aiUVTransform mapping = {.mScaling = {1, 1}};
    unsigned set = 0, count = sizeof mapping / sizeof(float);
    if (aiGetMaterialTexture(paint, aiTextureType_DIFFUSE, 0, &name, NULL, &set, NULL, NULL, NULL, NULL) ==
        aiReturn_SUCCESS) {
        material.style.texture = image_named(import, name.data);
        if (!material.style.texture) return false;
        aiGetMaterialFloatArray(paint, AI_MATKEY_UVTRANSFORM(aiTextureType_DIFFUSE, 0), &mapping.mTranslation.x,
                                &count);
    }
    const struct aiVector3D *uvs = source->mTextureCoords[set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? set : 0];
    for (uint32_t i = 0; i < source->mNumVertices; i++) {
        struct aiColor4D own = source->mColors[0] ? source->mColors[0][i] : (struct aiColor4D){1, 1, 1, 1};
        /* Only a blended material means anything by its vertices' alpha. */
        vertices[i] =
            wu_model_vertex(&material, (WuColor){own.r, own.g, own.b, material.style.translucent ? own.a : 1});
        vertices[i].position = vector_of(source->mVertices[i]);
        vertices[i].normal = wu_normalize(vector_of(source->mNormals[i]));
        if (uvs) vertices[i].uv = mapped(uvs[i], &mapping);
    }
    *mesh = material.style;
    return true;
}

/* Its place among the node's bones, which its meshes share. */
static bool find_bone(Import *import, WuModelBone bone, uint32_t *index) {
    for (*index = 0; *index < import->bones.count; ++*index)
        if (import->bones.items[*index].node == bone.node) return true;
    if (*index == WU_MAX_MODEL_BONES)
        return wu_problem(&import->model->cause, "a skin may use %d joints at most", WU_MAX_MODEL_BONES);
    return wu_model_had_memory(import->model, wu_list_add(&import->bones, bone));
}

static bool bind_vertices(Import *import, const struct aiMesh *source, WuVertex *vertices) {
    WuModelPull *pulls = calloc(source->mNumVertices, sizeof *pulls);
    if (!pulls) return wu_model_had_memory(import->model, false);
    bool bound = true;
    for (uint32_t b = 0, index = 0; bound && b < source->mNumBones; b++) {
        const struct aiBone *bone = source->mBones[b];
        uint32_t node = node_named(import, &bone->mName);
        if (node == WU_MODEL_NONE) continue;
        bound = find_bone(import, (WuModelBone){node, matrix_of(&bone->mOffsetMatrix)}, &index);
        for (uint32_t w = 0; w < bone->mNumWeights; w++)
            if (bone->mWeights[w].mVertexId < source->mNumVertices)
                wu_model_pull(import->model, &pulls[bone->mWeights[w].mVertexId], (uint8_t)index,
                              bone->mWeights[w].mWeight);
    }
    for (uint32_t i = 0; i < source->mNumVertices; i++) wu_model_bind(&vertices[i], &pulls[i]);
    free(pulls);
    return bound;
}

static bool add_surface(Import *import, const struct aiMesh *source) {
    WuModel *model = import->model;
    if (source->mPrimitiveTypes & (aiPrimitiveType_POINT | aiPrimitiveType_LINE))
        wu_model_leave_out(model, "points and lines");
    if (source->mNumAnimMeshes) wu_model_leave_out(model, "morph targets");
    if (!source->mNormals || !source->mNumVertices) return true;
    if (!wu_model_count_mesh(model, source->mNumVertices, (size_t)source->mNumFaces * 3)) return false;
    WuVertex *vertices = wu_model_allocate(model, source->mNumVertices, sizeof *vertices);
    uint32_t *indices = wu_model_allocate(model, source->mNumFaces, 3 * sizeof *indices);
    WuMesh mesh;
    if (!vertices || !indices || !paint_vertices(import, source, &mesh, vertices) ||
        !bind_vertices(import, source, vertices))
        return false;
    for (const struct aiFace *face = source->mFaces; face < source->mFaces + source->mNumFaces; face++)
        for (uint32_t i = 0; face->mNumIndices == 3 && i < 3; i++)
            indices[mesh.index_count++] = face->mIndices[i];
    mesh.vertices = vertices;
    mesh.vertex_count = source->mNumVertices;
    mesh.indices = indices;
    mesh.skinned = source->mNumBones > 0;
    return wu_model_add_surface(model, &mesh);
}

static bool add_mesh(Import *import, const struct aiNode *source, WuModelNode *node) {
    WuModel *model = import->model;
    if (!source->mNumMeshes) return true;
    node->mesh = model->meshes.count;
    import->bones.count = 0;
    if (!wu_model_had_memory(model, wu_list_add(&model->meshes, (WuModelMesh){model->surfaces.count, 0})))
        return false;
    for (uint32_t i = 0; i < source->mNumMeshes; i++)
        if (!add_surface(import, import->scene->mMeshes[source->mMeshes[i]])) return false;
    if (!import->bones.count) return true;
    node->skin = model->skins.count;
    WuModelSkin skin = {wu_model_copy(model, import->bones.items, import->bones.count, sizeof(WuModelBone)),
                        import->bones.count};
    return wu_model_had_memory(model, skin.bones && wu_list_add(&model->skins, skin));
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

static bool add_clip(const Import *import, const struct aiAnimation *animation) {
    WuModel *model = import->model;
    double rate = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : 25;
    WuClip *clip = wu_model_add_clip(model, animation->mName.data, (float)(animation->mDuration / rate),
                                     animation->mNumChannels * 3);
    bool added = clip != NULL;
    for (uint32_t c = 0; added && c < animation->mNumChannels; c++) {
        const struct aiNodeAnim *source = animation->mChannels[c];
        const uint32_t counts[] = {[WU_CHANNEL_POSITION] = source->mNumPositionKeys,
                                   [WU_CHANNEL_ROTATION] = source->mNumRotationKeys,
                                   [WU_CHANNEL_SCALE] = source->mNumScalingKeys};
        uint32_t node = node_named(import, &source->mNodeName);
        for (WuChannel channel = 0; added && node != WU_MODEL_NONE && channel < WU_COUNT(counts); channel++) {
            WuKeyframe *keys = calloc(counts[channel] + 1, sizeof *keys);
            for (uint32_t i = 0; keys && i < counts[channel]; i++) keys[i] = key_of(source, channel, i, rate);
            added = wu_model_had_memory(model, keys) &&
                    wu_model_add_track(model, clip,
                                       (WuTrack){keys, counts[channel], node, channel, .ease = WU_EASE_LINEAR});
            free(keys);
        }
    }
    return added;
}

static bool convert(Import *import) {
    const struct aiScene *scene = import->scene;
    /* This is also what assimp makes of some files that have been cut short. */
    if (!scene->mRootNode || (!scene->mNumMeshes && !scene->mNumAnimations))
        return wu_problem(&import->model->cause, "it has no meshes; is it cut short?");
    if (scene->mNumLights) wu_model_leave_out(import->model, "lights");
    bool read = add_nodes(import, scene->mRootNode, WU_MODEL_NONE, 0);
    for (uint32_t i = 0; read && i < import->nodes.count; i++)
        read = add_mesh(import, import->nodes.items[i], &import->model->nodes.items[i]);
    for (uint32_t i = 0; read && i < scene->mNumAnimations; i++) read = add_clip(import, scene->mAnimations[i]);
    return read;
}

bool wu_assimp_read(WuModel *model) {
    unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_JoinIdenticalVertices |
                     aiProcess_GenSmoothNormals | aiProcess_GlobalScale;
    wu_lock(&assimp_lock);
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    /* Or it would make up a mesh for a file that has only clips. */
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    Import import = {.model = model, .scene = aiImportFileExWithProperties(model->path, steps, NULL, settings)};
    if (!import.scene) wu_problem(&model->cause, "%.300s", aiGetErrorString());
    aiReleasePropertyStore(settings);
    wu_unlock(&assimp_lock);
    bool converted = import.scene && convert(&import);
    aiReleaseImport(import.scene);
    free(import.nodes.items);
    free(import.bones.items);
    return converted;
}

#endif
