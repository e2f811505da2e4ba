/* A packed model: what an import made of a glTF or FBX file, number for number, so that a shipped game needs no
 * assimp and plays the same. windup-pack writes one as NAME.glb.packed in place of NAME.glb.
 *
 * After the mark come these, as they lie in memory on a little-endian machine:
 *
 *     WuPackedModel
 *     for each texture     uint32_t size, and a PNG or JPEG file of that size
 *     for each joint       WuPackedJoint; joint 0, the prefab itself, is left out
 *     for each mesh        WuPackedMesh, its WuVertex array, and its uint32_t indices
 *     for each clip        WuPackedClip, and for each track a WuPackedTrack and its WuKeyframe array */
#ifndef WU_RENDER_MODEL_PACKED_H
#define WU_RENDER_MODEL_PACKED_H

#include "prefab.h"
#include <windup/animation.h>

#define WU_PACKED_MARK "WUMODEL\n"
#define WU_PACKED_VERSION 1
#define WU_PACKED_ENDING ".packed"

typedef struct WuPackedModel {
    uint32_t version, texture_count, joint_count, mesh_count, clip_count;
} WuPackedModel;

typedef struct WuPackedJoint {
    char name[WU_PREFAB_NAME_SIZE];
    uint32_t parent;
    WuMatrix frame;
    WuTransform rest;
} WuPackedJoint;

typedef struct WuPackedMesh {
    uint32_t texture; /* From 1, or 0 for none. */
    uint32_t vertex_count, index_count;
    uint8_t translucent, cut_out, skinned, unused;
} WuPackedMesh;

typedef struct WuPackedClip {
    char name[WU_PREFAB_NAME_SIZE];
    float length;
    uint32_t track_count;
} WuPackedClip;

typedef struct WuPackedTrack {
    uint32_t joint, channel, ease, key_count;
} WuPackedTrack;

_Static_assert(sizeof(WuPackedJoint) == 156 && sizeof(WuVertex) == 52 && sizeof(WuKeyframe) == 20,
               "a change to these is a new WU_PACKED_VERSION");

/* Checks every count, index and number. */
WuModelImporter wu_import_packed_model;

#endif
