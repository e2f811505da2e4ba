/* How things look: tints, flashes, bursts, beams and light. None of it changes the game.
 *
 *     static void frozen_begin(WuContext *cx) { wu_tint(cx, wu_rgb(0x9fdcff)); }
 *     wu_burst(cx, "effects/puff", .position = where);
 *
 * Calls with no entity among their arguments act on `cx->self`, even while it loads; pass wu_as for another.
 * A number that isn't finite is an error, and the call returns false or null. */
#ifndef WINDUP_LOOKS_H
#define WINDUP_LOOKS_H

#include <windup/math.h>

WU_EXTERN_C_BEGIN

/* Each channel of `a` moved `share` of the way to that of `b`. */
WuColor wu_color_mix(WuColor a, WuColor b, float share);

/* Each of these two lasts as long as the scope, and a second call in one scope replaces the first. */
/* Dyes it, by as much as the colour's alpha; white parts take the colour exactly. The newest tint shows. */
bool wu_tint(WuContext *cx, WuColor color);
/* From 0, not drawn, to 1. Those of several scopes multiply. */
bool wu_opacity(WuContext *cx, float opacity);

/* Turns it white, dying away over WU_FLASH_SECONDS. */
#define WU_FLASH_SECONDS 0.15f
bool wu_flash(WuContext *cx);
/* Scales its picture along its own axes, until it is stretched again. */
bool wu_stretch(WuContext *cx, WuVec3 scale);
/* Draws an attached entity on a named part or joint of its parent, for as long as the scope lasts: a sword in a
 * hand. Its pose counts from there. Queries and wu_pose still take it as relative to the parent's origin. */
bool wu_pin(WuContext *cx, const char *part);

/* Hides a named part or a model's node, with all below it, for as long as the scope lasts; or shows one that
 * the prefab or an older call hides. Of the calls that name a part, the newest rules. */
bool wu_hide_part(WuContext *cx, const char *part);
bool wu_show_part(WuContext *cx, const char *part);

/* Makes it turn faint whenever it stands between the camera and the entity that is kept in view. */
bool wu_see_through(WuContext *cx);
/* Names that entity, for as long as the scope lasts. The newest call rules. */
bool wu_keep_in_view(WuContext *cx, WuEntity entity);

/* Bursts and beams are fire-and-forget: no entity, no handle. Past these counts the oldest give way. */
#define WU_MAX_BURSTS 512
#define WU_MAX_BEAMS 256

typedef struct WuBurst {
    WuVec3 position;
    float yaw;
    float scale;  /* 0 means 1. */
    WuColor tint; /* As wu_tint. */
} WuBurst;
/* Plays a prefab's particles and `idle` clip once. The prefab stays loaded from then on; a burst made before it
 * has arrived is seen late or not at all, so wu_preload it. */
#define wu_burst(cx, address, ...) wu_add_burst(cx, address, &(WuBurst){__VA_ARGS__})
bool wu_add_burst(WuContext *cx, const char *address, const WuBurst *burst);

typedef struct WuBeam {
    WuVec3 from, to;
    WuColor color; /* Of the glow round its white core. Zeroed means pale blue. */
    float width;   /* 0 means 0.15. */
    float jag;     /* How far it strays from the straight line, as lightning does. */
    float seconds; /* 0 means 0.2. */
} WuBeam;
#define wu_beam(cx, ...) wu_add_beam(cx, &(WuBeam){__VA_ARGS__})
bool wu_add_beam(WuContext *cx, const WuBeam *beam);

/* A point light, or with a cone a spotlight. It shines for as long as the scope lasts. */
WU_HANDLE(WuLamp);
typedef struct WuLight {
    WuVec3 position;
    WuEntity entity;  /* If not null, `position` and `direction` are relative to it. */
    WuColor color;    /* Zeroed means warm white. */
    float strength;   /* 0 means 1. */
    float range;      /* Where it has died away. 0 means 10. */
    WuVec3 direction; /* Zeroed means down. */
    float cone;       /* From its axis to its edge, in radians. 0 shines all round. */
} WuLight;
#define wu_light(cx, ...) wu_add_light(cx, &(WuLight){__VA_ARGS__})
WuLamp wu_add_light(WuContext *cx, const WuLight *light);
/* Moves or changes a light. False if it has ended. */
bool wu_set_light(WuContext *cx, WuLamp lamp, const WuLight *light);
/* True the first time only. */
bool wu_light_end(WuContext *cx, WuLamp lamp);

typedef struct WuLighting {
    WuColor sky, ground; /* Ambient light, from above and from below. */
    WuColor sun;
    WuVec3 sun_direction; /* Towards it. */
    WuColor rim;
    WuColor background;       /* Also the fog's colour. */
    float fog_start, fog_end; /* Metres from the camera. An end of 0 means no fog. */
    float shadow, vignette;   /* From 0, none, to 1. */
} WuLighting;
extern const WuLighting wu_daylight, wu_night, wu_dawn;

/* The scene has the lighting of a prefab in view, or else daylight. This mixes another into that by `share`,
 * from 0 to 1, for as long as the scope lasts. A second call in one scope replaces the first:
 *
 *     wu_light_scene(cx, &wu_dawn, elapsed / night_length);
 */
bool wu_light_scene(WuContext *cx, const WuLighting *lighting, float share);

WU_EXTERN_C_END

#endif
