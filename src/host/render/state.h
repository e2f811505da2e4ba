/* What the renderer's files share. A frame goes plan (plan.c), then the passes (passes.c). */
#ifndef WU_RENDER_STATE_H
#define WU_RENDER_STATE_H

#include "gl.h"
#include "list.h"
#include "prefab.h"
#include "renderer.h"

#define WU_DRAWN_LIGHTS 8
/* Joints in a row of the pose texture. No pose straddles two rows. */
#define WU_POSE_ROW 512
#define WU_POSE_CACHE 4096
#define WU_PREFAB_HINTS 2048
/* A prefab with no more than this many in view is not a crowd, and keeps its detail whatever the budget. */
#define WU_FEW 6

enum { WU_UNIT_IMAGE, WU_UNIT_POSES, WU_UNIT_SHADOW, WU_UNIT_LIGHT, WU_UNIT_IMPOSTORS, WU_UNIT_EMISSION };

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

/* A program is a WuShading plus any of these. Two are multiplied: TEXTURED by 1, 2 or 3 for an image that is
 * opaque, translucent or cut out, and PATTERN by a WuPattern. */
enum {
    WU_SHADER_POSED = 16,
    WU_SHADER_SKINNED = 32,
    WU_SHADER_PARTED = 64, /* Its pose also says which parts are hidden. */
    WU_SHADER_TEXTURED = 128,
    WU_SHADER_CUT_OUT = 3 * WU_SHADER_TEXTURED,
    WU_SHADER_EMISSIVE = 512,
    WU_SHADER_PATTERN = 1024,
    WU_SHADER_VARIANTS = 8192,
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

/* A side is a way of looking at a mesh: along each of its axes in turn, 0 is against it, 1 square to it and 2
 * with it, as the digits of a number in base 3. */
enum { WU_NO_SIDE = 13, WU_SIDES = 27 };

typedef struct WuGpuMesh {
    const WuMesh *source;
    GLuint vertex_array, vertices, texture, emission;
    /* Its indices: for no side, and if it `overlaps`, from far to near for each side that it has been seen
     * from. */
    GLuint orders[WU_SIDES];
    uint32_t starts[WU_TRIANGLE_SHAPES + 1]; /* Where the indices of each shape of triangle start. */
    uint32_t shader;
    bool translucent, spare;
    bool overlaps; /* The order of its triangles shows. */
    bool is_floor; /* It has a top with no underside, so the top must cast its shadow. */
    WuVec3 centre;
    float flat_radius; /* 0 unless it lies flat. */
} WuGpuMesh;

/* In the renderer's list it is known by its digest, and in a prefab's by its texture. */
typedef struct WuGpuImage {
    const WuTexture *texture;
    uint64_t digest;
    WuSampler sampler;
    GLuint name;
    uint32_t users;
    size_t bytes;
} WuGpuImage;

typedef struct WuGpuPrefab {
    const WuPrefab *prefab; /* It may have been freed, unless it is in view. */
    uint32_t serial;
    WuGpuMesh
        *levels[WU_DETAIL_COUNT]; /* Each is uploaded when it is first drawn, and ends with a zeroed one. */
    WU_LIST(WuGpuImage) images;
    size_t bytes; /* Of its buffers. */
    float size;   /* The longest side of its box. */
    uint32_t in_view;
    bool posed;     /* Its vertices aren't always where its meshes have them. */
    bool is_ground; /* All its triangles count as broad, so that they take shadows and no seam shows. */
    bool kept;      /* While the list is swept. */
} WuGpuPrefab;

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
    bool faded;    /* Its solid meshes are see-through. */
    uint32_t side; /* That its meshes' triangles are sorted for. */
    bool parted;   /* Its parts are hidden otherwise than the prefab says. */
    bool casts;
} WuDrawBatch;

/* A translucent mesh of one instance, or with no mesh all the solid ones of a faded instance. */
typedef struct WuBlended {
    WuGpuMesh *mesh;
    float depth;
    uint32_t batch, instance, rank, side;
    bool crowd;
} WuBlended;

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
    uint64_t parts;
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
    uint32_t prefab_hints[WU_PREFAB_HINTS]; /* By a prefab's address: where it may be in that list. */
    bool unswept;                           /* It has grown since it was last swept. */
    WU_LIST(WuGpuImage) images;
    size_t bytes;
    WU_LIST(WuPlanned) planned, emitting; /* Those with meshes, and those with particles. */
    WU_LIST(WuDrawnInstance) instances;
    WU_LIST(WuDrawBatch) batches;
    WU_LIST(WuBlended) blended;
    WU_LIST(WuPosedJoint) joints;
    WuCachedPose pose_cache[WU_POSE_CACHE];
    WU_LIST(WuSpriteVertex) sprites;
    WU_LIST(WuDrawable) drawables;
    WU_LIST(WuLight) lights;
    WU_LIST(WuDrawnSprite) cards;
    WU_LIST(WuDrawnSolid) solids;
    struct WuSolidLook *solid_looks;
    WuLighting prefab_lighting; /* The last that was in view. */
};

/* shaders.c: builds the program if this is its first use. False, with the problem, if it doesn't build. */
bool wu_shader_use(WuRenderer *renderer, uint32_t shader);
/* Sets the alpha below which the program in use cuts holes. */
void wu_shader_cut_at(const WuRenderer *renderer, uint32_t shader, float cutoff);

/* meshes.c: the prefab's place in `prefabs`, or -1 if memory runs out. */
int wu_gpu_prefab(WuRenderer *renderer, const WuPrefab *prefab);
/* Frees what is kept for prefabs that the world no longer has. Places in `prefabs` change. */
void wu_gpu_sweep(WuRenderer *renderer, const WuWorld *world);
/* NULL if memory runs out. */
WuGpuMesh *wu_gpu_level(WuRenderer *renderer, uint32_t prefab, WuDetail detail);
void wu_gpu_mesh_draw(WuRenderer *renderer, WuGpuMesh *mesh, const WuDrawBatch *batch, uint32_t first,
                      uint32_t end);
/* Frees its meshes and images, which are uploaded again if it is drawn. */
void wu_gpu_prefab_free(WuRenderer *renderer, WuGpuPrefab *prefab);
/* Points an attribute at the bound array buffer. Bytes are read as shares of 255. */
void wu_gpu_attribute(GLuint location, GLint count, GLenum type, size_t stride, size_t offset);

/* textures.c: a new texture, bound to WU_UNIT_IMAGE. */
GLuint wu_gpu_texture(const WuTexture *texture, GLint wrap);
void wu_bind_texture(GLenum unit, GLuint texture);
/* One that the prefab uses until it is freed; white for NULL. */
GLuint wu_gpu_image(WuRenderer *renderer, WuGpuPrefab *prefab, const WuTexture *texture, WuSampler sampler);
void wu_gpu_image_release(WuRenderer *renderer, GLuint name);

/* sorted.c: fills in `blended` from the batches, and adds an instance for each. */
void wu_sort_blended(WuRenderer *renderer);
/* A mesh's indices from far to near, seen from a side. The caller frees them; NULL if memory runs out. */
uint32_t *wu_sort_triangles(const WuMesh *mesh, uint32_t side);

/* solids.c: adds the solids that have a colour to `drawables`. */
void wu_solids_draw(WuRenderer *renderer, const WuWorld *world, const WuView *view);
void wu_solids_free(WuRenderer *renderer);

/* flat.c. The first is for a 3D frame, over which sprites may be drawn. */
void wu_flat_begin_frame(WuRenderer *renderer);
void wu_flat_free(WuRenderer *renderer);
/* Gives the order for wu_quads_draw, from back to front. NULL if sprites can't be drawn. */
struct WuQuads *wu_flat_sort(WuRenderer *renderer, const WuDrawnSprite *sprites, uint32_t count,
                             const uint64_t **order);
/* cards.c: with blending and the depth test on. */
void wu_draw_cards(WuRenderer *renderer, const WuScene *scene, WuViewport viewport);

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
bool wu_plan_instance(WuRenderer *renderer, const WuDrawable *drawable, bool posed, bool shares_pose);
/* 0 if its parts are hidden as its prefab says, and else a digest of those that aren't. */
uint64_t wu_parts_digest(const WuDrawable *drawable);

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
