/* What the renderer's files share. A frame goes plan (plan.c), then the passes (passes.c). */
#ifndef WU_RENDER_STATE_H
#define WU_RENDER_STATE_H

#include "gl.h"
#include "list.h"
#include "renderer.h"

#define WU_DRAWN_LIGHTS 8
/* Joints in a row of the pose texture. No pose straddles two rows. */
#define WU_POSE_ROW 512
#define WU_POSE_CACHE 4096
/* A prefab with no more than this many in view is not a crowd, and keeps its detail whatever the budget. */
#define WU_FEW 6

enum { WU_UNIT_IMAGE, WU_UNIT_POSES, WU_UNIT_SHADOW, WU_UNIT_LIGHT, WU_UNIT_IMPOSTORS };

/* What a quality means. */
typedef struct WuBudget {
    uint32_t triangles, particles;
    float particle_screens; /* How many times over particles may cover the picture. */
    float near_pixels;      /* The size on screen from which the finest level is drawn. */
    int shadow_size, samples;
    WuDetail shadow_detail; /* The finest meshes that are drawn into the shadow map. */
    WuDetail last_caster;   /* Of a crowd, the coarsest level that casts a shadow. */
    /* A software renderer can't light every pixel. With this, broad surfaces such as floors and walls take
     * their light from a picture of a quarter the width and height, and all else is lit at its vertices. */
    bool light_map;
    bool impostors;
} WuBudget;

/* How a program finds its colour. */
typedef enum WuShading {
    WU_SHADE_VERTICES,
    WU_SHADE_FEW_PIXELS, /* With harder shadows, for the little that a light map leaves to the pixels. */
    WU_SHADE_PIXELS,
    WU_SHADE_FROM_LIGHT_MAP,
    WU_SHADE_INTO_LIGHT_MAP,
    WU_SHADE_DEPTH,
    WU_SHADE_INTO_SHADOW_MAP,
    WU_SHADE_SPRITES,
    WU_SHADE_IMPOSTORS,
} WuShading;

/* A program is a WuShading plus any of these. The last two are multiplied: by 1, 2 or 3 for an image that is
 * opaque, translucent or cut out, and by a WuPattern. */
enum {
    WU_SHADER_POSED = 16,
    WU_SHADER_SKINNED = 32,
    WU_SHADER_TEXTURED = 64,
    WU_SHADER_PATTERN = 256,
    WU_SHADER_VARIANTS = 2048,
};

/* The uniform block of shaders.c, member for member. */
typedef struct WuFrameUniforms {
    float view_matrix[4][4], shadow_matrix[4][4];
    float eye[4], sky[4], ground[4], sun[4], sun_direction[4], rim[4], background[4];
    float to_light_map[4]; /* Pixels times the first two, less the others, run from 0 to 1. */
    float fog_start, fog_rate, shadow_strength, vignette;
    float light_count, shadow_texel, shadow_lift;
    float huddle; /* For an impostor's picture, 1 over its height; else 0. */
    struct {
        float position[3], inverse_range_squared;
        float color[3], cone_edge;
        float direction[3], cone_sharpness;
    } lights[WU_DRAWN_LIGHTS];
} WuFrameUniforms;

/* With a light map, each is lit in its own way: at its corners, by the pixel, or from the map. */
typedef enum WuTriangleShape { WU_SMALL, WU_SLIVER, WU_BROAD, WU_TRIANGLE_SHAPES } WuTriangleShape;

typedef struct WuGpuMesh {
    GLuint vertex_array, buffers[2], texture;
    uint32_t starts[WU_TRIANGLE_SHAPES + 1]; /* Where the indices of each shape of triangle start. */
    uint32_t shader;
    bool translucent;
} WuGpuMesh;

typedef struct WuGpuPrefab {
    const WuPrefab *prefab;
    WuGpuMesh
        *levels[WU_DETAIL_COUNT]; /* Each is uploaded when it is first drawn, and ends with a zeroed one. */
    WU_LIST(struct WuGpuTexture) textures;
    float size; /* The longest side of its box. */
    uint32_t in_view;
    bool is_ground; /* All its triangles count as broad, so that they take shadows and no seam shows. */
} WuGpuPrefab;

typedef struct WuGpuTexture {
    const WuTexture *texture;
    GLuint name;
} WuGpuTexture;

/* The shaders' attributes for one drawable. */
typedef struct WuDrawnInstance {
    float rows[3][4];
    WuColor tint;
    float flash, opacity, column, row;
} WuDrawnInstance;

/* Instances of one level of one prefab, which take one draw call for each of its meshes. */
typedef struct WuDrawBatch {
    uint32_t prefab; /* In `prefabs`. */
    uint32_t first, count;
    WuDetail detail;
    bool faded; /* Its solid meshes are see-through. */
    bool casts;
} WuDrawBatch;

typedef struct WuPlanned {
    uint64_t order;
    uint32_t drawable, prefab;
    float pixels, distance;
    const struct WuImpostor *impostor; /* If it has one, `prefab` is the card. */
} WuPlanned;

typedef struct WuPosedJoint {
    float rows[3][4];
} WuPosedJoint;

typedef struct WuCachedPose {
    const WuPrefab *prefab;
    const WuClip *clip;
    uint32_t moment, frame, first_joint;
} WuCachedPose;

typedef struct WuSpriteVertex {
    WuVec3 position;
    WuVec2 uv;
    uint8_t color[4]; /* Premultiplied. */
} WuSpriteVertex;

/* The camera of the frame that is being drawn. */
typedef struct WuEye {
    WuVec3 position, right, up, ahead;
    float distance;         /* To its target. */
    float pixels_per_metre; /* One metre away. */
    WuVec2 spread;          /* Half the view's width and height there. */
    float pixel_count;
} WuEye;

typedef struct WuFramebuffer {
    GLuint name, color, depth;
    int width, height;
} WuFramebuffer;

struct WuRenderer {
    WuQuality quality;
    const WuBudget *budget;
    WuRenderStats stats;
    uint32_t frame;
    WuEye eye;
    WuFrameUniforms uniforms;
    struct WuImpostors *impostors; /* NULL until there has been a large crowd. */
    bool crowded;
    struct WuFlat *flat; /* NULL until a sprite has been drawn. */

    GLuint programs[WU_SHADER_VARIANTS];
    bool tried[WU_SHADER_VARIANTS];
    WuProblem refusal;
    bool lacks_shader;
    GLuint uniform_buffer, instance_buffer, pose_texture, sprite_array, sprite_buffers[2], sprite_atlas;
    int pose_rows;
    uint32_t indexed_sprites;
    WuFramebuffer shadow_map, light_map, multisampled, resolved;

    WU_LIST(WuGpuPrefab) prefabs;
    WU_LIST(WuPlanned) planned, emitting; /* Those with meshes, and those with particles. */
    WU_LIST(WuDrawnInstance) instances;
    WU_LIST(WuDrawBatch) batches;
    WU_LIST(WuPosedJoint) joints;
    WuCachedPose pose_cache[WU_POSE_CACHE];
    WU_LIST(WuSpriteVertex) sprites;
    WU_LIST(WuDrawable) drawables;
    WU_LIST(WuLight) lights;
    WU_LIST(WuDrawnSolid) solids;
    struct WuSolidLook *solid_looks;
    const WuLighting *prefab_lighting; /* The last that was in view. */
};

/* shaders.c: builds the program if this is its first use. False, with the problem, if it doesn't build. */
bool wu_shader_use(WuRenderer *renderer, uint32_t shader);

/* meshes.c: the prefab's place in `prefabs`, or -1 if memory runs out. */
int wu_gpu_prefab(WuRenderer *renderer, const WuPrefab *prefab);
/* NULL if memory runs out. */
const WuGpuMesh *wu_gpu_level(WuGpuPrefab *prefab, WuDetail detail);
void wu_gpu_mesh_draw(WuRenderer *renderer, const WuGpuMesh *mesh, const WuDrawBatch *batch, uint32_t first,
                      uint32_t end);
void wu_gpu_prefab_free(WuGpuPrefab *prefab);
/* A new texture, bound to WU_UNIT_IMAGE. */
GLuint wu_gpu_texture(const WuTexture *texture, GLint wrap);
/* Points an attribute at the bound array buffer. Bytes are read as shares of 255. */
void wu_gpu_attribute(GLuint location, GLint count, GLenum type, size_t stride, size_t offset);

/* solids.c: adds the solids that have a colour to `drawables`. */
void wu_solids_draw(WuRenderer *renderer, const WuWorld *world, const WuView *view);
void wu_solids_free(WuRenderer *renderer);

/* flat.c. The first is for a 3D frame, over which sprites may be drawn. */
void wu_flat_begin_frame(WuRenderer *renderer);
void wu_flat_free(WuRenderer *renderer);

/* frame.c: sets `eye` and `uniforms`. */
void wu_frame_begin(WuRenderer *renderer, const WuScene *scene, WuViewport viewport);
/* Whether any of a sphere may be in view. */
bool wu_eye_sees(const WuEye *eye, WuVec3 centre, float radius);
void wu_frame_upload(const WuRenderer *renderer, const WuFrameUniforms *uniforms);
/* Uploads white light, and a camera that looks down by `pitch` from +Z and sees from `low` to `high`. */
void wu_frame_for_portrait(const WuRenderer *renderer, float pitch, WuVec2 low, WuVec2 high, float height);

/* plan.c: fills in `batches`, and uploads their instances and poses. */
void wu_plan_frame(WuRenderer *renderer, const WuScene *scene);
/* Adds to `instances`. False if there is no room. */
bool wu_plan_instance(WuRenderer *renderer, const WuDrawable *drawable, bool shares_pose);

/* passes.c: sets the viewport too. */
void wu_clear_viewport(WuViewport viewport, WuColor background);
void wu_draw_portrait(WuRenderer *renderer, const WuDrawBatch *batch);

/* targets.c: each binds its framebuffer, made or resized if need be. False if it can't be had. */
bool wu_bind_shadow_map(WuRenderer *renderer);
bool wu_bind_light_map(WuRenderer *renderer, int width, int height);
bool wu_bind_multisampled(WuRenderer *renderer, int width, int height);
void wu_resolve_multisampled(WuRenderer *renderer, GLuint target, WuViewport viewport);
void wu_targets_free(WuRenderer *renderer);

/* sprites.c and effects.c */
enum { WU_TILE_SHADOW = WU_PARTICLE_SPARK + 1, WU_TILE_BEAM, WU_TILE_COUNT };
void wu_sprites_create(WuRenderer *renderer);
/* A quad that reaches `across` and `along` each way from its centre. `color` is premultiplied. */
void wu_sprite_add(WuRenderer *renderer, uint32_t tile, WuVec3 centre, WuVec3 across, WuVec3 along,
                   WuColor color);
/* Draws those that were added, in one call. */
void wu_sprites_flush(WuRenderer *renderer);
void wu_draw_contact_shadows(WuRenderer *renderer, const WuScene *scene);
void wu_draw_effects(WuRenderer *renderer, const WuScene *scene);

#endif
