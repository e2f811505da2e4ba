/* Clips over a prefab's parts. The world keeps only their clocks; a renderer poses what it draws.
 *
 *     static void chase_enter(WuContext *cx) { wu_play_clip(cx, "walk", 0.1f); }
 *     static void frozen_begin(WuContext *cx) { wu_scale_animation(cx, 0); }
 *
 * Each call acts on `cx->self`, from its show hook on; pass wu_as for another entity. A name that the prefab
 * lacks is an error, and changes nothing. An entity with no prefab data has no clips: the calls return false
 * or 0, and that is no error. `fade` is the seconds that the change takes, up to WU_MAX_FADE. */
#ifndef WINDUP_ANIMATION_H
#define WINDUP_ANIMATION_H

#include <windup/event.h>
#include <windup/math.h>

WU_EXTERN_C_BEGIN

/* The longest name of a part, clip or cue, with its NUL. */
#define WU_PREFAB_NAME_SIZE 64
#define WU_MAX_FADE 4.0f
#define WU_MAX_BLEND_POINTS 20
#define WU_MAX_ADDED_LAYERS 3

/* Plays a clip until another is played. A loop that is already playing carries on; any other clip starts over
 * and then holds its last pose. A clip with root motion also moves the entity, as far as solids let it. */
bool wu_play_clip(WuContext *cx, const char *name, float fade);

/* Plays the mix of the two clips on either side of `value`, in step with each other. Call it again whenever
 * the value changes. The points are in rising order.
 *
 *     static const WuBlendPoint gaits[] = {{"idle", 0}, {"walk", 3}, {"run", 6}};
 *     wu_play_blend(cx, gaits, WU_COUNT(gaits), wu_speed(cx, cx->self), 0.1f);
 */
typedef struct WuBlendPoint {
    const char *clip;
    float at;
} WuBlendPoint;
bool wu_play_blend(WuContext *cx, const WuBlendPoint *points, uint32_t count, float value, float fade);

/* The same on a plane: it mixes the three clips round `value`. A value beyond the points counts as the nearest
 * that is among them. No two points may be at one place.
 *
 *     static const WuBlendPoint2d steps[] = {
 *         {"idle", {0, 0}}, {"walk", {0, 3}}, {"back", {0, -2}}, {"left", {2, 0}}, {"right", {-2, 0}}};
 *     WuVec3 own = wu_rotate(wu_velocity(cx, cx->self), -wu_yaw(cx, cx->self));
 *     wu_play_blend_2d(cx, steps, WU_COUNT(steps), (WuVec2){own.x, own.z}, 0.1f);
 */
typedef struct WuBlendPoint2d {
    const char *clip;
    WuVec2 at;
} WuBlendPoint2d;
bool wu_play_blend_2d(WuContext *cx, const WuBlendPoint2d *points, uint32_t count, WuVec2 value, float fade);

/* Plays a clip over the main one, on those parts that it has keys for: a flinch, or a swing while running. A
 * `part` that isn't NULL confines it to that part and those below. It fades out when it is over or its scope
 * ends, and replaces the last that this call played. */
bool wu_play_layer(WuContext *cx, const char *name, const char *part, float fade);

typedef struct WuLayer {
    const char *clip;
    const char *part; /* As in wu_play_layer. */
    float fade;
    float weight;  /* Its share of the pose, up to 1. 0 means 1. */
    bool additive; /* It adds its difference from the rest pose to what is under it: a recoil, a lean. */
} WuLayer;
/* Adds a layer over all that is playing, and replaces none. It ends as wu_play_layer's does. If the scope has
 * that clip as a layer already, a loop carries on with the new weight, and any other clip starts over. Past
 * WU_MAX_ADDED_LAYERS, one that is fading out gives way, or else the oldest. */
#define wu_layer(cx, ...) wu_add_layer(cx, &(WuLayer){__VA_ARGS__})
bool wu_add_layer(WuContext *cx, const WuLayer *layer);

/* How fast the main clip plays, from 0 to WU_MAX_CLIP_SPEED, until another is played. */
#define WU_MAX_CLIP_SPEED 100.0f
bool wu_set_clip_speed(WuContext *cx, float speed);
/* Multiplies the speed of all its clips, fades and cues for as long as the scope lasts; 0 freezes them. A
 * scope has one scale, so a second call replaces it. */
bool wu_scale_animation(WuContext *cx, float scale);

bool wu_has_clip(WuContext *cx, const char *name);
/* Seconds at normal speed. */
float wu_clip_length(WuContext *cx, const char *name);
/* The main clip's name, or "". Of a blend: the clip with the greatest share. */
const char *wu_clip_name(WuContext *cx);
/* Whether the main clip has reached its end. A loop never does; with no clip it is true. */
bool wu_clip_finished(WuContext *cx);

/* Where a part or joint of any entity is in the world, as it is drawn at the end of this tick: with its clips,
 * stretch and pin. It costs one posing of the prefab. An entity with no prefab data, or without that part (an
 * error), gives its own pose. */
WuPose wu_part_pose(WuContext *cx, WuEntity entity, const char *part);
WuVec3 wu_part_position(WuContext *cx, WuEntity entity, const char *part);

/* Sent to the entity as its main clip or a layer passes a cue. A clip that is fading out sends none.
 *
 * A cue with a length opens a `scope`, which is null for any other. It ends when that length has been played,
 * which is a tick later at the soonest, or when the clip is replaced or its layer ends:
 *
 *     static void on_cue(WuContext *cx, const WuCue *cue) {
 *         wu_zone(wu_in(cx, cue->scope), .follows = cx->self, .position.z = 1, .radius = 0.8f, .layers = FOES);
 *     }
 */
WU_DECLARE_EVENT(WuCue, {
    char name[WU_PREFAB_NAME_SIZE];
    WuScope scope;
});
/* Whether a cue of that name has its scope open: a guard for a combo, or for a dodge that can't be hit. */
bool wu_within_cue(WuContext *cx, const char *name);

WU_EXTERN_C_END

#endif
