/* A prefab as data: joints, clips, meshes and emitters. Games don't need this; loaders and renderers do.
 *
 * The simulation reads only the joints' names and the clips' names, lengths, cues and root motion, and for
 * wu_part_pose the joints and tracks. A loader of your own may leave the rest zeroed. A radius of 0 is never
 * culled. */
#ifndef WINDUP_PREFAB_H
#define WINDUP_PREFAB_H

#include <windup/body.h>
#include <windup/ease.h>
#include <windup/looks.h>
#include <windup/matrix.h>

WU_EXTERN_C_BEGIN

#define WU_MAX_JOINTS 256
#define WU_MAX_CLIPS 250
#define WU_MAX_EMITTER_PARTICLES 1000
/* Where a joint rests at a smaller scale than this, its meshes and `unbind` are as if the scale were 1. */
#define WU_NO_SIZE 1e-6f

/* A named part, or a model's node. Joint 0 is the prefab itself, and parents come before their children. */
typedef struct WuJoint {
    const char *name; /* Mirrored and repeated parts share one. */
    uint32_t parent;
    WuMatrix frame;   /* The space that `rest` is in, within the parent's. */
    WuTransform rest; /* Where no clip says otherwise. */
    WuMatrix unbind;  /* From the meshes' space to this joint's. */
    bool hidden;      /* With all below it, until wu_show_part. */
} WuJoint;

/* A bit for each joint. */
typedef struct WuPartSet {
    uint64_t bits[WU_MAX_JOINTS / 64];
} WuPartSet;

typedef enum WuChannel {
    WU_CHANNEL_POSITION,
    WU_CHANNEL_ANGLES,   /* As wu_quaternion_from_angles, so that two keys can be whole turns apart. */
    WU_CHANNEL_ROTATION, /* A quaternion. */
    WU_CHANNEL_SCALE,
} WuChannel;

typedef struct WuKeyframe {
    float time;
    float value[4];
} WuKeyframe;

typedef struct WuTrack {
    const WuKeyframe *keys; /* In order of time. */
    uint32_t key_count;
    uint32_t joint;
    WuChannel channel;
    WuEase ease;
    float delay; /* Seconds. */
} WuTrack;

typedef struct WuClipCue {
    const char *name;
    float time;
    float length; /* Of the scope that it opens, or 0 for none. */
} WuClipCue;

typedef struct WuClip {
    const char *name;
    float length; /* Above 0. */
    bool loop;
    bool in_step; /* A loop that starts from its beginning, not from each entity's own phase. */
    const WuTrack *tracks;
    uint32_t track_count;
    WuTrack opacity;       /* Of the whole prefab, if it has keys. */
    const WuClipCue *cues; /* In order of time. */
    uint32_t cue_count;
    /* Root motion, if they have keys: the entity's way in X and Z, and its yaw as Y. `tracks` leave it out. */
    WuTrack travel, turn;
} WuClip;

typedef enum WuPattern {
    WU_PATTERN_NONE,
    WU_PATTERN_STRIPES,
    WU_PATTERN_CHECKS,
    WU_PATTERN_DOTS,
    WU_PATTERN_STARS,
    WU_PATTERN_PLANKS,
    WU_PATTERN_RINGS,
} WuPattern;

/* Bytes are shares of 255, but for `pattern`, `part` and `joints`. Colours are sRGB. */
typedef struct WuVertex {
    WuVec3 position, normal;
    WuVec2 uv; /* In the mesh's image, from its top left, or in repeats of the pattern. */
    uint8_t color[4];
    uint8_t second_color[3], pattern; /* The pattern's colour, or the light that an emissive mesh gives off. */
    uint8_t glow, gloss, additive;
    uint8_t part;                  /* The joint that it is hidden with. */
    uint8_t joints[4], weights[4]; /* The heaviest first. */
} WuVertex;

typedef struct WuTexture {
    const uint8_t *pixels; /* RGBA, top row first. */
    uint32_t width, height;
} WuTexture;

typedef enum WuWrap { WU_WRAP_REPEAT, WU_WRAP_MIRROR, WU_WRAP_CLAMP } WuWrap;
typedef enum WuFilter { WU_FILTER_LINEAR, WU_FILTER_NEAREST, WU_FILTER_NONE } WuFilter;

/* How a texture is read. */
typedef struct WuSampler {
    WuWrap across, down;
    WuFilter magnify, minify, mipmaps; /* Only the last may be none. */
} WuSampler;

/* Triangles, anticlockwise from outside, that can be drawn together. */
typedef struct WuMesh {
    const WuVertex *vertices;
    const uint32_t *indices;
    uint32_t vertex_count, index_count;
    const WuTexture *texture; /* May be NULL. */
    WuPattern pattern;
    bool translucent; /* Only then does its texture's alpha blend. */
    bool cut_out;     /* Has holes where that alpha, times the vertex's, is below `cutoff`. */
    bool skinned;     /* Otherwise each vertex follows its first joint alone. */
    bool two_sided;
    bool emissive;             /* It gives off its vertices' `second_color`, times `emission`. */
    float cutoff;              /* 0 means a half. */
    const WuTexture *emission; /* May be NULL. */
    WuSampler sampler, emission_sampler;
} WuMesh;

typedef enum WuDetail { WU_NEAR, WU_MIDDLE, WU_FAR, WU_CROWD, WU_DETAIL_COUNT } WuDetail;

typedef struct WuMeshSet {
    const WuMesh *meshes;
    uint32_t mesh_count, triangles;
} WuMeshSet;

typedef enum WuParticleLook {
    WU_PARTICLE_SOFT,
    WU_PARTICLE_BALL,
    WU_PARTICLE_STAR,
    WU_PARTICLE_SQUARE,
    WU_PARTICLE_RING,
    WU_PARTICLE_SPARK,
} WuParticleLook;

/* As docs/prefabs.md has it, with angles in radians. */
typedef struct WuEmitter {
    uint32_t count;
    float rate, delay;
    float life[2], speed[2], size[2];
    uint32_t joint;
    WuVec3 at, area, direction;
    float spread, gravity, drag, opacity;
    WuColor colors[4];
    uint32_t color_count;
    WuColor to; /* Unused if its alpha is 0. */
    WuParticleLook look;
    bool flat, additive, trail;
} WuEmitter;

typedef enum WuSolidity {
    WU_SOLID_AS_PREFAB, /* With the prefab's `solids`, if it has any. */
    WU_SOLID_NEVER,
    WU_SOLID_BY_BOX,
    WU_SOLID_BY_MESH,
} WuSolidity;

typedef struct WuPrefab {
    const WuJoint *joints;
    const WuClip *clips;
    const WuEmitter *emitters;
    const WuLight *lights;
    uint32_t joint_count, clip_count, emitter_count, light_count;
    const WuLighting *lighting; /* May be NULL. */
    WuMeshSet levels[WU_DETAIL_COUNT];
    WuVec3 low, high;           /* The box round its meshes at rest. */
    float radius;               /* From its origin to the furthest that any of it, or its light, reaches. */
    float shadow;               /* The radius of its contact shadow; 0 if it casts none. */
    WuVec3 foot_low, foot_high; /* The box round its lower part, which gives that shadow its place and shape. */
    float duration;             /* Of a burst. */
    const struct WuSpriteArt *sprite; /* NULL unless it is a picture: see sprite.h. */
    /* The meshes of its hidden joints, which `levels` and the boxes leave out. */
    WuMeshSet spare[WU_DETAIL_COUNT];
    bool flat;       /* It has no shadow for being flat, but as an upper floor it keeps the sun off. */
    uint32_t serial; /* Tells it from a freed prefab that had its address. 0 if it outlasts the renderer. */
    const WuSolid *solids; /* What each entity that is shown with it gets, in the prefab's space. */
    uint32_t solid_count;
} WuPrefab;

typedef struct WuClipSample {
    const WuClip *clip; /* NULL: the rest pose. */
    float time;         /* Within the clip. */
    float share;        /* Unused in `main`. */
} WuClipSample;

typedef enum WuMixing { WU_MIX_BLEND, WU_MIX_LAYER, WU_MIX_ADDITIVE } WuMixing;

/* A blend's third clip, or an added layer. It is small because every drawable has room for all of them. */
typedef struct WuMixedClip {
    float time;
    uint8_t clip;   /* Its index in the prefab. */
    uint8_t joint;  /* A layer moves this and those below it. */
    uint8_t share;  /* Of 255. */
    uint8_t mixing; /* A WuMixing. */
} WuMixedClip;

/* All that decides a pose. Into `main` are mixed `blend`, a blend's third clip, `fading`, `layer` and the added
 * layers, in that order. */
typedef struct WuAnimation {
    WuClipSample main, blend, fading, layer;
    uint32_t layer_joint;
    uint32_t more_count;
    WuMixedClip more[4];
} WuAnimation;

/* NULL, or -1, if it has none of that name. "arm.2" is the second joint named "arm". */
const WuClip *wu_prefab_clip(const WuPrefab *prefab, const char *name);
int wu_prefab_joint(const WuPrefab *prefab, const char *name);
/* Fills in `joint_count` matrices, from each joint's space to the prefab's. */
void wu_prefab_pose(const WuPrefab *prefab, const WuAnimation *animation, WuMatrix *joints);
/* One joint's matrix, less the scale and mirroring that it has at rest: the space of what is pinned to it. */
WuMatrix wu_joint_socket(const WuPrefab *prefab, const WuAnimation *animation, uint32_t joint);
/* Fills in `joint_count` flags: whether each joint, or one above it, is hidden. Those in `toggled` are the
 * opposite of what the prefab says. */
void wu_prefab_hidden_parts(const WuPrefab *prefab, const WuPartSet *toggled, bool *hidden);
/* The solid that is the box round its meshes at rest, or that is those meshes. Both leave out the joints for
 * which `left_out`, which may be NULL, is true. The second fills in three of `corners` for each triangle,
 * unless that is NULL. */
WuSolid wu_prefab_box(const WuPrefab *prefab, const bool *left_out);
WuSolid wu_prefab_mesh(const WuPrefab *prefab, const bool *left_out, WuVec3 *corners);
/* Moves a solid by a matrix, and gives 0. A mesh, or what would no longer be upright and so becomes one, needs
 * room for its corners: with `room` NULL it is left as it is, and this gives how many. */
size_t wu_solid_transform(WuSolid *solid, const WuMatrix *matrix, WuVec3 *room);
/* 1 unless the clip fades the prefab. */
float wu_clip_opacity(WuClipSample sample);

WU_EXTERN_C_END

#endif
