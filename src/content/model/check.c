/* What must hold of any model before it is used, whichever reader made it. */
#include "making.h"

static bool is_finite(WuVec3 v) { return isfinite(v.x) && isfinite(v.y) && isfinite(v.z); }

static bool is_finite_matrix(const WuMatrix *m) {
    return is_finite(m->x) && is_finite(m->y) && is_finite(m->z) && is_finite(m->origin);
}

static bool damaged(WuModel *model, const char *what) {
    return wu_problem(&model->cause, "%s is damaged", what);
}

static bool is_sampler(WuSampler sampler) {
    return (unsigned)sampler.across <= WU_WRAP_CLAMP && (unsigned)sampler.down <= WU_WRAP_CLAMP &&
           (unsigned)sampler.magnify < WU_FILTER_NONE && (unsigned)sampler.minify < WU_FILTER_NONE &&
           (unsigned)sampler.mipmaps <= WU_FILTER_NONE;
}

static bool check_level(WuModel *model, const WuModelLevel *level) {
    const WuMesh *mesh = &level->mesh;
    if (mesh->index_count % 3 || !(level->error >= 0) || !(mesh->cutoff >= 0 && mesh->cutoff <= 2) ||
        !is_sampler(mesh->sampler) || !is_sampler(mesh->emission_sampler))
        return damaged(model, "a mesh");
    for (uint32_t i = 0; i < mesh->index_count; i++)
        if (mesh->indices[i] >= mesh->vertex_count) return damaged(model, "a triangle");
    for (const WuVertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count; vertex++) {
        int weight = vertex->weights[0] + vertex->weights[1] + vertex->weights[2] + vertex->weights[3];
        if (!(wu_length(vertex->position) < WU_MODEL_REACH))
            return wu_problem(&model->cause, "a vertex is out of range");
        if (vertex->pattern != WU_PATTERN_NONE || (weight && weight != UINT8_MAX))
            return damaged(model, "a vertex");
    }
    return true;
}

static bool check_meshes(WuModel *model) {
    for (uint32_t i = 0; i < model->meshes.count; i++)
        if ((uint64_t)model->meshes.items[i].first + model->meshes.items[i].count > model->surfaces.count)
            return damaged(model, "a mesh");
    for (uint32_t i = 0; i < model->surfaces.count; i++)
        for (uint32_t k = 0; k < model->surfaces.items[i].level_count; k++)
            if (!check_level(model, &model->surfaces.items[i].levels[k])) return false;
    return true;
}

static bool check_skins(WuModel *model) {
    for (uint32_t i = 0; i < model->skins.count; i++) {
        const WuModelSkin *skin = &model->skins.items[i];
        for (uint32_t k = 0; k < skin->bone_count; k++)
            if (skin->bones[k].node >= model->nodes.count || !is_finite_matrix(&skin->bones[k].unbind))
                return damaged(model, "a skin");
    }
    return true;
}

static bool is_index(uint32_t index, uint32_t count) { return index < count || index == WU_MODEL_NONE; }

static bool place_nodes(WuModel *model) {
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        WuModelNode *node = &model->nodes.items[i];
        if (!is_index(node->parent, i) || !is_index(node->mesh, model->meshes.count) ||
            !is_index(node->skin, model->skins.count))
            return damaged(model, "a node");
        node->placing = wu_matrix_from_transform(&node->rest);
        if (node->parent != WU_MODEL_NONE)
            node->placing = wu_matrix_multiply(&model->nodes.items[node->parent].placing, &node->placing);
        if (!is_finite_matrix(&node->placing))
            return wu_problem(&model->cause, "the node \"%.64s\" is out of range", node->name);
    }
    return true;
}

static bool check_clip(WuModel *model, const WuClip *clip) {
    if (!(clip->length >= WU_SHORTEST_MODEL_CLIP && clip->length <= WU_MAX_CLIP_SECONDS))
        return wu_problem(&model->cause, "the clip \"%.64s\" must last from %g to %d s", clip->name,
                          (double)WU_SHORTEST_MODEL_CLIP, WU_MAX_CLIP_SECONDS);
    for (const WuTrack *track = clip->tracks; track < clip->tracks + clip->track_count; track++) {
        if (track->joint >= model->nodes.count || !track->key_count ||
            (unsigned)track->channel > WU_CHANNEL_SCALE || track->channel == WU_CHANNEL_ANGLES ||
            (track->ease != WU_EASE_LINEAR && track->ease != WU_EASE_STEP))
            return damaged(model, "a clip");
        for (const WuKeyframe *key = track->keys; key < track->keys + track->key_count; key++) {
            float size = fabsf(key->time);
            for (int i = 0; i < 4; i++) size += fabsf(key->value[i]);
            if (!(size < WU_MODEL_REACH) || (key > track->keys && key->time < key[-1].time))
                return wu_problem(&model->cause, "in the clip \"%.64s\", a key of \"%.64s\" is out of %s",
                                  clip->name, model->nodes.items[track->joint].name,
                                  size < WU_MODEL_REACH ? "order" : "range");
        }
    }
    return true;
}

bool wu_model_finish(WuModel *model) {
    if (!check_meshes(model) || !check_skins(model) || !place_nodes(model)) return false;
    for (uint32_t i = 0; i < model->clips.count; i++)
        if (!check_clip(model, &model->clips.items[i])) return false;
    return true;
}
