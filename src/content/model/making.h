/* What the readers of model files share. Each call that gives false or NULL has set the model's `cause`. */
#ifndef WU_MODEL_MAKING_H
#define WU_MODEL_MAKING_H

#include "model.h"

/* NULL if memory runs out. */
WuModel *wu_model_create(const char *path);
/* Returns `had`. If that is false, the cause is that memory ran out. */
bool wu_model_had_memory(WuModel *model, bool had);
/* Zeroed memory, and copies, that last as long as the model. */
void *wu_model_allocate(WuModel *model, size_t count, size_t size);
void *wu_model_copy(WuModel *model, const void *items, size_t count, size_t size);
const char *wu_model_text(WuModel *model, const char *text);
/* Adds to the list of what won't be drawn, unless it is there. */
void wu_model_leave_out(WuModel *model, const char *what);
/* Checks every index and number, and works out the nodes' `placing`. */
bool wu_model_finish(WuModel *model);

/* The path of a file that the model names, which joins its `files`. */
const char *wu_model_file(WuModel *model, const char *name);
/* An image whose bytes are copied, or with none are read from the file that `name` names. */
const WuTexture *wu_model_image(WuModel *model, const char *name, const uint8_t *bytes, size_t size);

/* A matrix that only scales, turns and moves. */
WuTransform wu_model_transform(const WuMatrix *matrix);

/* Colours are linear. */
typedef struct WuModelMaterial {
    WuMesh style;
    WuColor color;
    WuVec3 emission;
    float roughness;
    bool unlit;
} WuModelMaterial;
/* A vertex with the material's colours, and `own` multiplied in. */
WuVertex wu_model_vertex(const WuModelMaterial *material, WuColor own);

/* The four bones that pull hardest on a vertex, the hardest first. Zeroed is none. */
typedef struct WuModelPull {
    float weights[4];
    uint8_t bones[4];
} WuModelPull;
void wu_model_pull(WuModel *model, WuModelPull *pull, uint8_t bone, float weight);
void wu_model_bind(WuVertex *vertex, const WuModelPull *pull);

/* Counts so many more towards the model's limits. */
bool wu_model_count_mesh(WuModel *model, size_t vertices, size_t indices);
/* Adds to the newest of its meshes. The arrays must be the model's own. */
bool wu_model_add_surface(WuModel *model, const WuMesh *mesh);

/* An empty clip with room for so many tracks, which is good until the next is added. `name` may be "". */
WuClip *wu_model_add_clip(WuModel *model, const char *name, float length, uint32_t tracks);
/* Copies a linear or stepped track into the clip. */
bool wu_model_add_track(WuModel *model, WuClip *clip, WuTrack track);

#endif
