/* What this folder's files share.
 *
 * A clip is a start time and nothing more, so playing one costs nothing a tick. The few entities that need more
 * (a clock of their own, a blend, added layers, cues, root motion, a stretch) have an extra record, and only
 * those are stepped. */
#ifndef WU_ANIMATION_STATE_H
#define WU_ANIMATION_STATE_H

#include "animation/looks.h"
#include "animation/sprites.h"
#include "body/view.h"
#include "kernel/node.h"
#include <windup/animation.h>
#include <windup/draw.h>

/* Times are moments of game time. They wrap after 310 hours, so only their differences mean anything. */
#define WU_MOMENT_SHIFT 6
#define WU_MOMENTS_PER_SECOND (WU_TICKS_PER_SECOND << WU_MOMENT_SHIFT)
/* Seconds. A cue's time or a clip's length, as a float, may be a hair past the tick that it was written for. */
#define WU_CLIP_SLACK (0.25 / WU_MOMENTS_PER_SECOND)
/* A prefab that reaches further than this from its origin can't be culled by where that origin is. */
#define WU_LARGE_RADIUS 6.0f

enum { WU_LOOK_STYLED = 1, WU_LOOK_SEE_THROUGH = 2, WU_LOOK_FLASHED = 4, WU_LOOK_LAYER_HELD = 8 };

/* By actor index. Clips are their index plus one, and their times are on the entity's own clock. */
typedef struct WuEntityLook {
    uint32_t generation; /* Of the entity that it is for. */
    uint32_t asset;      /* 0 until it is shown. */
    uint32_t extra;      /* An index plus one. */
    uint32_t born, flashed;
    uint32_t main_start, layer_start;
    uint16_t fade;         /* Moments. */
    uint16_t fading_phase; /* How far through it the fading clip was at `main_start`, of 65,535. */
    uint16_t layer_end;    /* Ticks from its start until it has faded out. */
    uint8_t layer_fade;    /* Ticks. */
    uint8_t main, fading, layer, layer_joint;
    uint8_t flags;
} WuEntityLook;

/* A blend along a line has every y at 0. */
typedef struct WuBlend {
    WuVec2 points[WU_MAX_BLEND_POINTS];
    uint8_t clips[WU_MAX_BLEND_POINTS];
    uint32_t count;
    bool planar;
    uint8_t cued; /* The clip whose cues are sent: see cues.c. */
    WuVec2 value, target;
    float rate;
    /* From `value`: the clips that are mixed and their shares, greatest first. A clip of 0 has no share. */
    uint8_t mixed[3];
    float shares[3];
} WuBlend;

/* Its times are as a look has them for the layer of wu_play_layer, which it keeps more tightly. */
typedef struct WuPlayedLayer {
    uint32_t start;
    uint16_t end;
    uint8_t fade, clip, joint;
    bool held, additive;
    float weight;
    WuScope node; /* Which owns its cues' scopes. It has ended if the layer is fading out early. */
    double heard;
} WuPlayedLayer;

typedef struct WuAddedLayers {
    WuPlayedLayer items[WU_MAX_ADDED_LAYERS]; /* Oldest first. */
    uint32_t count;
} WuAddedLayers;

typedef struct WuLookExtra {
    WuEntity owner;
    /* Its own clock read `own_then` at the world's `then`, and runs `scale` times as fast. */
    uint32_t then, own_then;
    float scale;
    /* If `retimed`, the main clip had gone round `cycles` times at its own time `anchor`. */
    bool retimed;
    bool within_cues; /* Some cue's scope may be open. */
    uint32_t anchor;
    float speed;
    double cycles;
    double travelled; /* The main clip's root motion has been made up to this many rounds. */
    /* Cells, or NULL. */
    WuBlend *blend;
    WuAddedLayers *layers;
    /* Cues from these points on have not been sent. Below 0: the layer is fading out, and sends no more. */
    double main_heard, layer_heard;
    WuVec3 stretch;
} WuLookExtra;

typedef struct WuKnownPrefab {
    const WuPrefab *prefab;
    uint8_t idle;
    bool kept; /* By a burst. */
} WuKnownPrefab;

/* The numbers from the light to the entity kept in view are in saves. */
typedef enum WuLookClass {
    WU_CLASS_LAYER,
    WU_CLASS_ANIMATION_SCALE,
    WU_CLASS_TINT,
    WU_CLASS_OPACITY,
    WU_CLASS_PIN,
    WU_CLASS_LIGHT,
    WU_CLASS_LIGHTING,
    WU_CLASS_KEPT_IN_VIEW,
    WU_CLASS_ADDED_LAYER,
    WU_CLASS_CUE,
    WU_CLASS_HIDDEN_PART,
    WU_LOOK_CLASSES,
} WuLookClass;

/* What a scope has set for the whole scene. Its node's data is `serial`, low half first. */
typedef struct WuSceneSetting {
    uint64_t serial;
    uint32_t node;
    WuLookClass kind;
    union {
        WuLight light;
        WuLighting lighting;
        WuEntity kept;
    };
    float share;
} WuSceneSetting;

typedef struct WuPlayedBurst {
    uint64_t start; /* Game time. */
    WuAsset asset;
    WuBurst burst;
} WuPlayedBurst;

typedef struct WuPlayedBeam {
    uint64_t start;
    WuBeam beam;
} WuPlayedBeam;

typedef struct WuLooks {
    WU_ARRAY(WuEntityLook) looks;
    WU_ARRAY(WuSpriteStyle) sprites;
    WU_ARRAY(WuLookExtra) extras;
    WU_ARRAY(WuKnownPrefab) prefabs;   /* By asset. */
    WU_ARRAY(WuSceneSetting) settings; /* Oldest first. */
    uint8_t classes[WU_LOOK_CLASSES];
    bool travels;                     /* Some prefab has had root motion. */
    uint64_t setting_count;           /* Ever made. */
    uint32_t serial;                  /* Of the newest tint or pin. */
    uint32_t burst_count, beam_count; /* Ever played; the rings hold the latest. */
    WuPlayedBurst bursts[WU_MAX_BURSTS];
    WuPlayedBeam beams[WU_MAX_BEAMS];
} WuLooks;

extern const WuNodeClass wu_hidden_part_class, wu_layer_class, wu_animation_scale_class, wu_tint_class,
    wu_opacity_class, wu_pin_class, wu_light_class, wu_lighting_class, wu_kept_in_view_class,
    wu_added_layer_class, wu_cue_class;

static inline uint32_t wu_moment_at(uint64_t game_time) {
    return (uint32_t)(game_time >> (WU_CLOCK_SHIFT - WU_MOMENT_SHIFT));
}

static inline uint32_t wu_moment(const WuWorld *world) { return wu_moment_at(world->clock->game_time); }

/* Seconds from the moment that is drawn to the end of the tick. */
static inline float wu_view_lag(const WuWorld *world, const WuView *view) {
    return (1 - wu_clamp(view->blend, 0, 1)) * world->clock->dt;
}

static inline const WuPrefab *wu_known_prefab(const WuLooks *looks, uint32_t asset) {
    return asset < looks->prefabs.count ? looks->prefabs.items[asset].prefab : NULL;
}

static inline WuLookExtra *wu_extra_of(const WuLooks *looks, const WuEntityLook *look) {
    return look->extra ? &looks->extras.items[look->extra - 1] : NULL;
}

/* NULL for clip 0. */
static inline const WuClip *wu_clip_of(const WuWorld *world, const WuEntityLook *look, uint8_t number) {
    return number ? &wu_known_prefab(world->looks, look->asset)->clips[number - 1] : NULL;
}

static inline bool wu_clip_travels(const WuClip *clip) {
    return clip && (clip->travel.key_count || clip->turn.key_count);
}

/* How white it is, from 0 to 1, `lag` seconds ago. */
static inline float wu_look_flash(const WuWorld *world, const WuEntityLook *look, float lag) {
    if (!(look->flags & WU_LOOK_FLASHED)) return 0;
    float age = (float)(wu_moment(world) - look->flashed) / WU_MOMENTS_PER_SECOND - lag;
    return wu_clamp(1 - age / WU_FLASH_SECONDS, 0, 1);
}

static inline WuSpriteStyle wu_sprite_style(const WuLooks *looks, WuEntity entity) {
    bool has = entity.index < looks->sprites.count &&
               looks->sprites.items[entity.index].generation == entity.generation;
    return has ? looks->sprites.items[entity.index] : (WuSpriteStyle){0};
}

/* NULL if the entity has none. */
static inline WuEntityLook *wu_look_find(const WuLooks *looks, WuEntity entity) {
    WuEntityLook *look = entity.index < looks->looks.count ? &looks->looks.items[entity.index] : NULL;
    return look && entity.generation && look->generation == entity.generation ? look : NULL;
}

static inline bool wu_is_finite_vector(WuVec3 v) { return isfinite(v.x + v.y + v.z); }
static inline bool wu_is_finite_color(WuColor color) { return isfinite(color.r + color.g + color.b + color.a); }

/* looks.c. Each that gives NULL has reported why, unless the entity has gone. */
/* A clip's index plus one, or 0. */
uint8_t wu_clip_number(const WuPrefab *prefab, const char *name);
WuEntityLook *wu_look_for(WuWorld *world, WuEntity entity);
/* The record of `cx->self`, made if need be. */
WuEntityLook *wu_look_of_self(WuContext *cx, const char *call);
WuLookExtra *wu_extra_for(WuWorld *world, WuEntity entity, WuEntityLook *look);
bool wu_extra_is_large(const WuLooks *looks, const WuLookExtra *extra);
WuKnownPrefab *wu_know_prefab(WuWorld *world, WuAsset asset);
/* The node of that class which the scope of `cx` owns, or 0. */
uint32_t wu_scope_look_node(const WuContext *cx, WuLookClass kind);
/* Replaces that node's data, or adds one. */
bool wu_set_scope_node(WuContext *cx, WuLookClass kind, WuNodeData data);

/* playback.c */
uint32_t wu_own_moment(const WuWorld *world, const WuEntityLook *look);
/* How many times the main clip has gone round, `lag` seconds of game time ago. */
double wu_main_cycles(const WuWorld *world, const WuEntityLook *look, uint32_t seed, float lag);
/* Makes the present moment the one that `cycles` counts from, before the main clip's pace changes. */
void wu_retime(WuWorld *world, WuEntityLook *look, WuLookExtra *extra);
uint32_t wu_look_seed(WuEntity entity);
WuAnimation wu_look_animation(const WuWorld *world, WuEntity entity, const WuEntityLook *look, float lag);
/* Seconds on the entity's own clock from `start` to `lag` seconds of game time ago. Never negative. */
double wu_own_seconds(const WuWorld *world, const WuEntityLook *look, uint32_t start, float lag);
/* The share that the clip which is fading out has left, and how many times it has gone round. */
float wu_fading_share(const WuWorld *world, const WuEntityLook *look, float lag);
double wu_fading_cycles(const WuWorld *world, const WuEntityLook *look, float lag);
WuPlayedLayer wu_base_layer(const WuEntityLook *look);
/* With no clip once it has faded out. */
WuClipSample wu_layer_sample(const WuWorld *world, const WuEntityLook *look, const WuPlayedLayer *layer,
                             float lag);
/* Moves a blend on, sends cues and ends their scopes. False once no clip needs the extra record. */
bool wu_playback_step(WuWorld *world, WuEntityLook *look, WuLookExtra *extra);

/* clips.c */
/* An entity that has a prefab, and its parts that the calls need. All NULL otherwise. */
typedef struct WuClipPlayer {
    WuEntityLook *look;
    const WuPrefab *prefab;
} WuClipPlayer;
WuClipPlayer wu_clip_player(WuContext *cx, const char *call);
/* These three report what is wrong. A clip's index plus one, or 0; a joint's index, or -1. */
uint8_t wu_find_clip(WuContext *cx, WuClipPlayer player, const char *name);
int wu_find_part(WuContext *cx, const WuEntityLook *look, const char *name);
bool wu_check_up_to(WuContext *cx, const char *what, float value, float most);
void wu_start_main(WuContext *cx, WuEntityLook *look, uint8_t clip, float fade);
/* Cues and root motion count from now, for a main clip that has changed. False if memory runs out. */
bool wu_follow_main(WuWorld *world, WuEntity entity, WuEntityLook *look);

/* blends.c */
/* Works out which clips are mixed, after the value has changed. */
void wu_blend_weigh(WuBlend *blend);
void wu_blend_step(WuWorld *world, WuEntityLook *look, WuLookExtra *extra);
void wu_blend_drop(WuWorld *world, WuLookExtra *extra);

/* layers.c */
/* Drops the added layers that have faded out, and sends the cues of all. True if any needs more steps. */
bool wu_layers_step(WuWorld *world, WuEntityLook *look, WuLookExtra *extra);
/* Ends the added ones at once. */
void wu_layers_drop(WuWorld *world, WuLookExtra *extra);
/* The added layer that a node stands for, or NULL. */
WuPlayedLayer *wu_layer_of_node(const WuLookExtra *extra, uint32_t node);

/* cues.c. Each that sends cues returns whether any is left to come. */
bool wu_send_main_cues(WuWorld *world, const WuEntityLook *look, WuLookExtra *extra);
bool wu_send_layer_cues(WuWorld *world, const WuEntityLook *look, WuLookExtra *extra, WuPlayedLayer *layer);
typedef enum WuCuesEnding { WU_CUES_PLAYED, WU_CUES_OF_MAIN, WU_CUES_ALL } WuCuesEnding;
/* Ends the scopes of those cues. */
void wu_end_cues(WuWorld *world, const WuEntityLook *look, WuLookExtra *extra, WuCuesEnding which);

/* root_motion.c: whether the entity has any still to make. */
bool wu_has_root_motion(const WuWorld *world, const WuEntityLook *look, const WuLookExtra *extra);

/* styles.c: fills in the tint and opacity, and gives the part that it is pinned to, or NULL. */
const char *wu_look_style(const WuWorld *world, uint32_t index, WuDrawable *drawable);
/* hidden_parts.c: from an entity's first node of that class. */
WuPartSet wu_toggled_parts(const WuWorld *world, uint32_t first_node, const WuPrefab *prefab);
/* bursts.c: false if that slot of the ring is empty or over. */
bool wu_burst_drawable(const WuWorld *world, const WuView *view, uint32_t slot, WuDrawable *drawable);
/* draw.c */
WuMatrix wu_placing_matrix(const WuPlacing *placing, const WuView *view);
/* For a shown entity that has a look, in view or not, and without its ground. */
WuDrawable wu_describe_entity(const WuWorld *world, const WuView *view, uint32_t index);
/* scene.c: null if there is none. */
WuEntity wu_kept_in_view(const WuWorld *world);

#endif
