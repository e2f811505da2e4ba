/* One description of the format serves to write it and to read it. After a fault nothing more is done. */
#include "packed.h"

#include "making.h"
#include <string.h>

_Static_assert(sizeof(WuVertex) == 52 && sizeof(WuKeyframe) == 20 && sizeof(WuModelBone) == 52 &&
                   sizeof(WuTransform) == 40 && sizeof(WuSampler) == 20 && sizeof(WuEase) == 4,
               "a change to these is a new WU_PACKED_VERSION");

typedef struct Coder {
    WuModel *model;
    FILE *out; /* NULL while reading. */
    const uint8_t *at, *end;
    bool failed;
} Coder;

static bool require(Coder *coder, bool holds, const char *cause) {
    if (!holds && !coder->failed) wu_problem(&coder->model->cause, "%s", cause);
    coder->failed |= !holds;
    return !coder->failed;
}

/* Asked before memory is set aside, so that a small file can't claim much of it. */
static bool has_left(Coder *coder, size_t count, size_t size) {
    return require(coder, coder->out || count <= (size_t)(coder->end - coder->at) / size, "it is cut short");
}

static void code_bytes(Coder *coder, void *bytes, size_t size) {
    if (!has_left(coder, size, 1) || !size) return;
    if (coder->out) {
        require(coder, fwrite(bytes, size, 1, coder->out) == 1, "it can't be written");
    } else {
        memcpy(bytes, coder->at, size);
        coder->at += size;
    }
}
#define code(coder, value) code_bytes(coder, &(value), sizeof(value))

static void code_flag(Coder *coder, bool *flag) {
    uint8_t byte = *flag;
    code(coder, byte);
    *flag = byte;
}

static uint32_t code_count(Coder *coder, uint32_t count, size_t most) {
    code(coder, count);
    return require(coder, count <= most, "a count in it is damaged") ? count : 0;
}

/* Gives the items, with a zeroed one after them. After a fault there are none. */
static const void *code_array(Coder *coder, const void *items, uint32_t *count, size_t size) {
    *count = code_count(coder, *count, WU_MAX_MODEL_BYTES / size);
    if (has_left(coder, *count, size) && !coder->out) items = wu_model_allocate(coder->model, *count + 1, size);
    if (require(coder, items != NULL, "out of memory")) code_bytes(coder, (void *)items, *count * size);
    else *count = 0;
    return items;
}

static const char *code_text(Coder *coder, const char *text) {
    text = code_array(coder, text, &(uint32_t){text ? (uint32_t)strlen(text) : 0}, 1);
    return text ? text : "";
}

/* Codes a list's count, and then each item as `item`, which is zeroed while reading. */
#define EACH(coder, list, most, item) \
    for (uint32_t count_ = code_count(coder, (list)->count, most), i_ = 0; \
         i_ < count_ && \
         require(coder, (coder)->out || wu_list_add(list, (__typeof__(*(item))){0}), "out of memory") && \
         ((item) = &(list)->items[i_]); \
         i_++)

static void code_images(Coder *coder) {
    WuModel *model = coder->model;
    uint32_t count = code_count(coder, model->images.count, WU_MAX_MODEL_IMAGES);
    for (uint32_t i = 0; i < count && !coder->failed; i++) {
        WuModelImage *image = coder->out ? model->images.items[i] : wu_model_allocate(model, 1, sizeof *image);
        if (!require(coder, image && (coder->out || wu_list_add(&model->images, image)), "out of memory") ||
            !image)
            return;
        image->index = i;
        image->name = code_text(coder, image->name);
        image->file = code_array(coder, image->file, &image->size, 1);
    }
}

/* From 1, and 0 for none. */
static const WuTexture *code_texture(Coder *coder, const WuTexture *texture) {
    uint32_t number = texture ? ((const WuModelImage *)texture)->index + 1 : 0;
    number = code_count(coder, number, coder->model->images.count);
    return number ? &coder->model->images.items[number - 1]->texture : NULL;
}

static void code_level(Coder *coder, WuModelLevel *level) {
    WuMesh *mesh = &level->mesh;
    code(coder, level->error);
    bool *flags[] = {&level->rough,  &mesh->translucent, &mesh->cut_out,
                     &mesh->skinned, &mesh->two_sided,   &mesh->emissive};
    for (size_t i = 0; i < WU_COUNT(flags); i++) code_flag(coder, flags[i]);
    code(coder, mesh->cutoff);
    mesh->texture = code_texture(coder, mesh->texture);
    mesh->emission = code_texture(coder, mesh->emission);
    code(coder, mesh->sampler);
    code(coder, mesh->emission_sampler);
    mesh->vertices = code_array(coder, mesh->vertices, &mesh->vertex_count, sizeof *mesh->vertices);
    mesh->indices = code_array(coder, mesh->indices, &mesh->index_count, sizeof *mesh->indices);
}

static void code_clip(Coder *coder, WuClip *clip) {
    clip->name = code_text(coder, clip->name);
    clip->loop = true;
    code(coder, clip->length);
    clip->track_count = code_count(coder, clip->track_count, WU_MAX_PREFAB_KEYS);
    if (!has_left(coder, clip->track_count, sizeof(WuKeyframe))) return;
    if (!coder->out) clip->tracks = wu_model_allocate(coder->model, clip->track_count, sizeof *clip->tracks);
    WuTrack *tracks = (WuTrack *)clip->tracks;
    for (uint32_t i = 0; require(coder, tracks != NULL, "out of memory") && tracks && i < clip->track_count;
         i++) {
        code(coder, tracks[i].joint);
        code(coder, tracks[i].channel);
        code(coder, tracks[i].ease);
        tracks[i].keys = code_array(coder, tracks[i].keys, &tracks[i].key_count, sizeof(WuKeyframe));
    }
}

static bool code_model(Coder *coder) {
    WuModel *model = coder->model;
    char mark[] = WU_PACKED_MARK;
    uint32_t version = WU_PACKED_VERSION;
    code_bytes(coder, mark, sizeof mark - 1);
    require(coder, strcmp(mark, WU_PACKED_MARK) == 0, "this is no packed model");
    code(coder, version);
    require(coder, version == WU_PACKED_VERSION, "it was packed by another version of Windup; pack it again");
    model->extras = code_text(coder, model->extras);
    code_images(coder);
    WuModelNode *node;
    EACH(coder, &model->nodes, WU_MAX_MODEL_NODES, node) {
        node->name = code_text(coder, node->name);
        node->extras = code_text(coder, node->extras);
        code(coder, node->parent);
        code(coder, node->mesh);
        code(coder, node->skin);
        code(coder, node->rest);
    }
    WuModelMesh *mesh;
    EACH(coder, &model->meshes, WU_MAX_MODEL_NODES, mesh) code(coder, *mesh);
    WuModelSurface *surface;
    EACH(coder, &model->surfaces, WU_MAX_MODEL_SURFACES, surface) {
        surface->level_count = code_count(coder, surface->level_count, WU_MODEL_LEVELS);
        require(coder, surface->level_count > 0, "a mesh is damaged");
        for (uint32_t i = 0; i < surface->level_count; i++) code_level(coder, &surface->levels[i]);
    }
    WuModelSkin *skin;
    EACH(coder, &model->skins, WU_MAX_MODEL_NODES, skin) {
        skin->bones = code_array(coder, skin->bones, &skin->bone_count, sizeof *skin->bones);
    }
    WuClip *clip;
    EACH(coder, &model->clips, WU_MAX_CLIPS, clip) code_clip(coder, clip);
    return require(coder, coder->at == coder->end, "its end is damaged");
}

bool wu_packed_read(WuModel *model, WuProblem *problem) {
    WuBytes file;
    if (!wu_file_read(model->path, WU_MAX_MODEL_BYTES, &file, problem)) return false;
    const uint8_t *bytes = (const uint8_t *)file.data;
    bool whole = code_model(&(Coder){.model = model, .at = bytes, .end = bytes + file.size});
    wu_bytes_free(&file);
    return whole || wu_problem(problem, "%s: %s", model->path, model->cause.text);
}

bool wu_packed_write(WuModel *model, FILE *out) { return code_model(&(Coder){.model = model, .out = out}); }
