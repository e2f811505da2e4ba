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

WU_EXTERN_C_BEGIN

/* The longest name of a part, clip or cue, with its NUL. */
#define WU_PREFAB_NAME_SIZE 64
#define WU_MAX_FADE 4.0f
#define WU_MAX_BLEND_POINTS 8

/* Plays a clip until another is played. A loop that is already playing carries on; any other clip starts over
 * and then holds its last pose. */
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

/* Plays a clip over the main one, on those parts that it has keys for: a flinch, or a swing while running. A
 * `part` that isn't NULL confines it to that part and those below. It fades out when it is over or its scope
 * ends, and replaces any other layer. */
bool wu_play_layer(WuContext *cx, const char *name, const char *part, float fade);

/* How fast the main clip plays, from 0 to WU_MAX_CLIP_SPEED, until another is played. */
#define WU_MAX_CLIP_SPEED 100.0f
bool wu_set_clip_speed(WuContext *cx, float speed);
/* Multiplies the speed of all its clips, fades and cues for as long as the scope lasts; 0 freezes them. A
 * scope has one scale, so a second call replaces it. */
bool wu_scale_animation(WuContext *cx, float scale);

bool wu_has_clip(WuContext *cx, const char *name);
/* Seconds at normal speed. */
float wu_clip_length(WuContext *cx, const char *name);
/* The main clip's name, or "". Of a blend: the clip with the greater share. */
const char *wu_clip_name(WuContext *cx);
/* Whether the main clip has reached its end. A loop never does; with no clip it is true. */
bool wu_clip_finished(WuContext *cx);

/* Sent to the entity as its main clip or layer passes a cue. A clip that is fading out sends none. */
WU_DECLARE_EVENT(WuCue, { char name[WU_PREFAB_NAME_SIZE]; });

WU_EXTERN_C_END

#endif
