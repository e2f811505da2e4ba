/* The JSON reader's files. A fault is kept by the WuJsonFile, so these go straight through. */
#ifndef WU_PREFAB_READER_H
#define WU_PREFAB_READER_H

#include "../json.h"
#include "../prefab.h"
#include "pieces.h"
#include <windup/animation.h>

#define WU_MAX_PARTS 8192
#define WU_MAX_PART_DEPTH 32
#define WU_MAX_EMITTERS 16
#define WU_MAX_PREFAB_LIGHTS 16
/* Prefabs within prefabs; and different ones in all. */
#define WU_MAX_HELD_DEPTH 8
#define WU_MAX_HELD_FILES 256
#define WU_MAX_PREFAB_NUMBER 100000.0f

#define WU_MATERIAL_KEYS "color", "glow", "gloss", "opacity", "additive", "pattern"

typedef struct WuHeldPrefab {
    const WuPrefab *prefab;
    const struct json_t *settings; /* Of a model that is given with some; else NULL. */
    char path[WU_PATH_SIZE];
} WuHeldPrefab;

typedef struct WuHeldIdle {
    const WuClip *clip;
    uint32_t first_joint;
} WuHeldIdle;

typedef struct WuPrefabReader {
    WuPrefabBuilder *builder;
    WuModelImporter *importer;
    WuJson palette;
    WU_LIST(WuPiece) pieces;
    uint32_t part_count, key_count;
    uint32_t first_part_joint;    /* Those before it are the model's. */
    WuVec3 angles[WU_MAX_JOINTS]; /* Each part's `turn`, which clips add to. */

    const char *path;
    struct WuPrefabReader *outer; /* Of the prefab that holds this one. */
    WU_LIST(WuHeldPrefab) held;   /* Only the outermost has these. */
    WU_LIST(WuHeldIdle) idles;
    WU_LIST(WuSolid) solids;
    uint32_t held_triangles;
} WuPrefabReader;

/* read.c. `outer` may be NULL. */
const WuPrefab *wu_prefab_read_within(WuPrefabReader *outer, const char *path, WuModelImporter *importer,
                                      WuProblem *problem);

/* held.c: copies in what a part holds, at `frame` within its joint. */
void wu_read_held(WuPrefabReader *reader, WuJson part, uint32_t joint, WuMatrix frame, WuDetail detail);
/* After the prefab's own clips. False if memory or the room for keys runs out. */
bool wu_add_held_idles(WuPrefabReader *reader);
void wu_forget_held(WuPrefabReader *reader);
/* solids.c: once the builder has finished. */
void wu_read_solids(WuPrefabReader *reader, WuJson root);

/* values.c */
/* As wu_json_keys, for an object that is read again for each copy of a part, and so must be small. */
#define wu_read_keys(object, ...) ((void)(wu_read_is_small(object) && wu_json_keys(object, __VA_ARGS__)))
bool wu_read_is_small(WuJson object);
/* Returns `had`. If that is false, the fault is that memory ran out. */
bool wu_read_had_memory(WuJson place, bool had);
float wu_read_length(WuJson object, const char *key, float fallback);
WuVec3 wu_read_vector(WuJson place, WuVec3 fallback);
/* Degrees in the file, and radians here. */
WuVec3 wu_read_angles(WuJson place);
/* One number or three. */
WuVec3 wu_read_size(WuJson place, float fallback, float least);
/* One number or two. */
WuVec2 wu_read_pair(WuJson place, float fallback, float least, float most);
/* A copy that lasts as long as the prefab; "" after a fault. */
const char *wu_read_name(WuPrefabReader *reader, WuJson place, const char *name);
/* 0, and a fault, if no joint has that name. */
uint32_t wu_read_joint(WuPrefabReader *reader, WuJson place, const char *name);
/* A fault that suggests one of `names`. */
void wu_read_unknown(WuJson place, const char *what, const char *name, const char *const *names, size_t count);

/* materials.c */
extern const WuMaterial wu_plain_material;
void wu_read_palette(WuPrefabReader *reader, WuJson palette);
WuColor wu_read_color(const WuPrefabReader *reader, WuJson place, WuColor fallback);
/* The material that a colour or palette name stands for, or `inherited`, with the part's other keys on top. */
WuMaterial wu_read_material(const WuPrefabReader *reader, WuJson color, WuJson part,
                            const WuMaterial *inherited);

void wu_read_lighting(const WuPrefabReader *reader, WuJson place, WuLighting *lighting);
void wu_read_parts(WuPrefabReader *reader, WuJson parts);
void wu_read_clips(WuPrefabReader *reader, WuJson clips);
void wu_read_cues(WuPrefabReader *reader, WuJson place, WuClip *clip);
void wu_read_particles(WuPrefabReader *reader, WuJson particles);

/* models.c */
void wu_read_model(WuPrefabReader *reader, WuJson root);
/* The model that a text names. NULL if there is no text, or after a fault. */
const WuModel *wu_read_model_file(WuPrefabReader *reader, WuJson file);
/* A model file as a prefab, standing in for `original` unless that is NULL. */
const WuPrefab *wu_model_read(const char *path, const WuPrefab *original, WuModelImporter *importer,
                              WuProblem *problem);

/* borrowed.c: gives `clip` the tracks of `source`, stretched to its own length. False if memory runs out. */
bool wu_clip_borrow(WuPrefabBuilder *builder, WuClip *clip, const WuClip *source);
/* The same for the clip that `place` takes from a file or from the model's `own`, and gives it its length.
 * False if it takes none. */
bool wu_read_borrowed(WuPrefabReader *reader, WuJson place, const WuPrefab *own, WuClip *clip);

/* root_motion.c: takes a joint's way across the floor, and if it `turns` its yaw, out of a clip's pose, and
 * makes them the clip's root motion. False if memory or the room for keys runs out. */
bool wu_take_root_motion(WuPrefabBuilder *builder, WuClip *clip, uint32_t joint, bool turns);

/* stand_in.c: gives a model the original's names for clips and parts. False if memory runs out. */
bool wu_model_stand_in(WuPrefabBuilder *builder, const WuPrefab *original);

#endif
