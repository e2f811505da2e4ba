/* A model's meshes, put into the prefab's space with every joint at rest. */
#include "model.h"

#ifdef WU_HAS_ASSIMP

#include "model_scene.h"
#include <stdlib.h>

/* What moves a vertex: up to four joints, and where they put it at rest. */
typedef struct Binding {
    WuMatrix placing;
    float weights[4], total;
    uint8_t joints[4], count;
} Binding;

static void bind(Binding *binding, uint32_t joint, const WuMatrix *placing, float weight) {
    if (binding->count == 4 || !(weight > 0)) return;
    binding->joints[binding->count] = (uint8_t)joint;
    binding->weights[binding->count++] = weight;
    binding->total += weight;
    WuMatrix *sum = &binding->placing;
    float share = weight / binding->total;
    *sum = (WuMatrix){wu_mix(sum->x, placing->x, share), wu_mix(sum->y, placing->y, share),
                      wu_mix(sum->z, placing->z, share), wu_mix(sum->origin, placing->origin, share)};
}

static void bind_vertices(const WuModelScene *model, const WuModelNode *node, const struct aiMesh *mesh,
                          Binding *bindings) {
    for (uint32_t b = 0; b < mesh->mNumBones; b++) {
        const struct aiBone *bone = mesh->mBones[b];
        const WuModelNode *mover = wu_model_node(model, &bone->mName);
        if (!mover) continue;
        WuMatrix offset = wu_model_matrix(&bone->mOffsetMatrix),
                 placing = wu_matrix_multiply(&mover->at_rest, &offset);
        for (uint32_t w = 0; w < bone->mNumWeights; w++) {
            const struct aiVertexWeight *weight = &bone->mWeights[w];
            if (weight->mVertexId < mesh->mNumVertices)
                bind(&bindings[weight->mVertexId], mover->joint, &placing, weight->mWeight);
        }
    }
    for (uint32_t i = 0; i < mesh->mNumVertices; i++)
        if (!bindings[i].count) bind(&bindings[i], node->joint, &node->at_rest, 1);
}

/* The weights must add up to exactly 255, or the vertex would shrink towards the origin. */
static void store_weights(WuVertex *vertex, const Binding *binding) {
    float sum = 0;
    for (int i = 0, given = 0; i < 4; given += vertex->weights[i++]) {
        sum += binding->weights[i];
        vertex->joints[i] = binding->joints[i < binding->count ? i : 0];
        vertex->weights[i] = (uint8_t)((int)(sum / binding->total * 255 + 0.5f) - given);
    }
}

/* assimp turns V upwards, and rewrites glTF's texture transform to turn about the middle of the image. That is
 * inexact once there is a rotation, so this gets glTF's offset back and applies the transform as glTF does. */
static WuVec2 mapped(struct aiVector3D uv, const struct aiUVTransform *mapping) {
    struct aiVector2D scale = mapping->mScaling;
    float sine = sinf(-mapping->mRotation), cosine = cosf(mapping->mRotation);
    WuVec2 offset = {mapping->mTranslation.x - scale.x / 2 * (sine - cosine + 1),
                     scale.y / 2 * (sine + cosine - 1) + 1 - scale.y - mapping->mTranslation.y};
    float u = uv.x * scale.x, v = (1 - uv.y) * scale.y;
    return (WuVec2){u * cosine + v * sine + offset.x, v * cosine - u * sine + offset.y};
}

static WuVertex vertex_of(const struct aiMesh *mesh, uint32_t i, const Binding *binding,
                          const WuModelMaterial *material) {
    WuMatrix normals = wu_normal_matrix(&binding->placing);
    WuVertex vertex = {.position = wu_matrix_point(&binding->placing, wu_model_vector(mesh->mVertices[i])),
                       .normal =
                           wu_normalize(wu_matrix_direction(&normals, wu_model_vector(mesh->mNormals[i]))),
                       .glow = (uint8_t)(material->glow * 255),
                       .gloss = (uint8_t)(material->gloss * 255)};
    if (mesh->mTextureCoords[material->uv_channel])
        vertex.uv = mapped(mesh->mTextureCoords[material->uv_channel][i], &material->mapping);
    struct aiColor4D own = mesh->mColors[0] ? mesh->mColors[0][i] : (struct aiColor4D){1, 1, 1, 1};
    WuColor color = {powf(own.r * material->color.r, 1 / 2.2f), powf(own.g * material->color.g, 1 / 2.2f),
                     powf(own.b * material->color.b, 1 / 2.2f),
                     material->translucent ? own.a * material->color.a : 1};
    wu_color_bytes(color, vertex.color, 4);
    store_weights(&vertex, binding);
    return vertex;
}

static bool add_side(WuModelScene *model, const struct aiMesh *mesh, const Binding *bindings,
                     const WuModelMaterial *material, bool back) {
    if (model->builder->vertex_count + mesh->mNumVertices > WU_MAX_PREFAB_VERTICES ||
        mesh->mNumFaces > 4 * WU_MAX_PREFAB_VERTICES)
        return wu_problem(&model->cause, "it has more than %d vertices", WU_MAX_PREFAB_VERTICES);
    WuMesh style = {.texture = material->texture,
                    .translucent = material->translucent,
                    .cut_out = material->cut_out,
                    .skinned = mesh->mNumBones > 0};
    WuMeshBuilder *built =
        wu_builder_mesh(model->builder, style, WU_EVERY_LEVEL, mesh->mNumVertices, mesh->mNumFaces * 3);
    if (!built) return wu_problem(&model->cause, "out of memory");
    bool mirrored = wu_matrix_determinant(&bindings[0].placing) < 0;
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++)
        if (face->mNumIndices == 3) wu_mesh_add_triangles(built, face->mIndices, 3, mirrored != back);
    for (uint32_t i = 0; i < mesh->mNumVertices; i++) {
        WuVertex vertex = vertex_of(mesh, i, &bindings[i], material);
        if (!(wu_length(vertex.position) < WU_MODEL_REACH))
            return wu_problem(&model->cause, "a vertex of \"%.64s\" is out of range", mesh->mName.data);
        if (back) vertex.normal = wu_times(vertex.normal, -1);
        built->vertices.items[built->vertices.count++] = vertex;
    }
    return true;
}

static bool add_mesh(WuModelScene *model, const WuModelNode *node, const struct aiMesh *mesh) {
    /* Points and lines have no normals. */
    if (!mesh->mNormals || !mesh->mNumVertices) return true;
    WuModelMaterial material;
    if (!wu_model_material(model, mesh->mMaterialIndex, &material)) return false;
    Binding *bindings = calloc(mesh->mNumVertices, sizeof *bindings);
    if (!bindings) return wu_problem(&model->cause, "out of memory");
    bind_vertices(model, node, mesh, bindings);
    bool added = add_side(model, mesh, bindings, &material, false) &&
                 (!material.two_sided || add_side(model, mesh, bindings, &material, true));
    free(bindings);
    return added;
}

bool wu_model_add_meshes(WuModelScene *model) {
    for (const WuModelNode *node = model->nodes.items; node < model->nodes.items + model->nodes.count; node++)
        for (uint32_t i = 0; i < node->node->mNumMeshes; i++)
            if (!add_mesh(model, node, model->scene->mMeshes[node->node->mMeshes[i]])) return false;
    return model->builder->vertex_count || wu_problem(&model->cause, "it has no triangles");
}

#endif
