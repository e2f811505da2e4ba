/* Scenes: files that place prefabs, solids, zones, lights and entities of the game's kinds.
 *
 *     wu_remember_scenes(cx);
 *     WuScope level = wu_load_scene(cx, "levels/village");
 *     wu_change_scene(cx, level, "levels/crypt", .fade = 0.4f, .bring = hero, .to = "entrance");
 *
 * A loaded scene is a scope, so wu_scope_end unloads it, and what is made through wu_in or with it as `.owner`
 * goes with the level. Each thing in it is an entity, and what those entities show goes with the scene too. */
#ifndef WINDUP_SCENE_H
#define WINDUP_SCENE_H

#include <windup/body.h>
#include <windup/entity.h>
#include <windup/prefab.h>
#include <windup/zone.h>

WU_EXTERN_C_BEGIN

/* In one scene, with those of the scenes that it holds. */
#define WU_MAX_SCENE_THINGS 250000
/* The longest name of a thing, with the names of the scenes that it is in, and its NUL. */
#define WU_THING_NAME_SIZE 128

typedef struct WuSceneLoad {
    WuVec3 position; /* Of the scene's origin. */
    float yaw;
    /* Real seconds in which the picture goes black, and again in which it comes back. */
    float fade;
    /* An entity to keep, with what is attached to it, and the name of the thing at whose place it arrives. If
     * the old scene placed it, it stands in for the new scene's thing of the same name and kind, and without
     * `to` it arrives there. */
    WuEntity bring;
    const char *to;
} WuSceneLoad;

/* After the address come any members of WuSceneLoad. It reads the file and its prefabs, and then places all its
 * things at one settle point. WuSceneLoaded or WuSceneFailed follows. Null, and an error, for bad input. */
#define wu_load_scene(cx, ...) WU_SCENE_CALL(wu_load_scene_with, (cx), __VA_ARGS__, )
/* Puts another scene in a loaded one's place, under the same handle. The old one stays until the new one is
 * ready, and for good if that fails. While the picture is black and waits for files, the game is paused. False
 * if the scene has ended, or for bad input. */
#define wu_change_scene(cx, scene, ...) WU_SCENE_CALL(wu_change_scene_with, (cx, scene), __VA_ARGS__, )
/* Reads a scene and its prefabs ahead of their use, and keeps them for as long as the scope lasts. It places
 * nothing, and the handle serves wu_scene_ready and wu_scene_progress. */
WuScope wu_preload_scene(WuContext *cx, const char *address);
WuScope wu_load_scene_with(WuContext *cx, const char *address, const WuSceneLoad *load);
bool wu_change_scene_with(WuContext *cx, WuScope scene, const char *address, const WuSceneLoad *load);

/* Fired after the show hooks of its things. A live edit fires WuAssetReloaded instead. */
WU_DECLARE_EVENT(WuSceneLoaded, {
    WuScope scene;
    char address[WU_ADDRESS_SIZE];
});
WU_DECLARE_EVENT(WuSceneFailed, {
    WuScope scene;
    char address[WU_ADDRESS_SIZE];
});

/* Whether its things are there, and no change is on its way. */
bool wu_scene_ready(WuContext *cx, WuScope scene);
/* The share of its files that have arrived, for a loading bar. It is 1 only once the scene is ready. */
float wu_scene_progress(WuContext *cx, WuScope scene);
/* Of the scene that is there now, or "". */
const char *wu_scene_address(WuContext *cx, WuScope scene);
/* Where it was loaded. */
WuPose wu_scene_origin(WuContext *cx, WuScope scene);
/* How black the picture is, from 0 to 1, for a renderer of your own. */
float wu_scene_darkness(const WuWorld *world);

/* The thing of that name: "door", or "east/door" within a scene named "east". Null if it has been hidden. A
 * name that the scene lacks is an error, which gives the nearest. */
WuEntity wu_scene_find(WuContext *cx, WuScope scene, const char *name);
/* The scene that an entity goes with, or null. */
WuScope wu_scene_of(WuContext *cx, WuEntity entity);
/* The name that its scene gave an entity, or "". Good until the hook returns. */
const char *wu_thing_name(WuContext *cx, WuEntity entity);

/* For as long as this scope lasts, scenes that are loaded from now on remember what became of their things:
 * which have been hidden, and the fields, poses and states of the others. The newest call rules. */
bool wu_remember_scenes(WuContext *cx);
/* Its next visit is as its first. False if nothing of it was remembered. */
bool wu_forget_scene(WuContext *cx, const char *address);

/* The rest is a scene as a loader gives it. Games don't need it. */

/* A member of a thing's data that is filled in as it is placed: a WuEntity or a WuVec3 from another thing, or a
 * table's row. */
typedef struct WuThingLink {
    const WuField *field;
    uint32_t offset; /* Of the struct that the field is in. */
    uint32_t element;
    uint32_t thing;  /* An index. */
    const char *row; /* An id, or NULL. */
} WuThingLink;

typedef struct WuThing {
    uint64_t key;         /* Differs from thing to thing, and stays the same when the file is edited. */
    uint64_t digest;      /* Changes when anything but its pose does. */
    uint64_t data_digest; /* Changes when its kind, fields, first state or parent do. */
    const char *name;     /* "" if it has none. */
    const WuKind *kind;   /* NULL for scenery. */
    const void *data;     /* NULL: zeros. */
    const char *asset, *state;
    WuPose pose;     /* In the scene, or relative to its parent. */
    WuVec3 stretch;  /* As wu_stretch. Its solids and zone are stretched too. */
    uint32_t parent; /* The index plus one of an earlier thing that it is attached to, or 0. */
    bool forgets, see_through;
    bool known; /* It has a name, an id or a kind, so the game may move it or refer to it. */
    bool moves; /* Its solids and zone follow it. */
    WuSolidity solidity;
    uint32_t link_count, solid_count;
    const WuThingLink *links;
    /* Each of these is relative to the thing, and may be NULL. */
    const WuSolid *solids;
    const WuZoneShape *zone;
    const WuLight *light;
    const WuBody *body;
    const struct WuTileMap *tiles;
} WuThing;

typedef struct WuSceneData {
    uint64_t digest; /* Changes when anything does. Never 0. */
    const WuThing *things;
    const uint32_t *by_key;     /* The index of each thing, in the order of their keys. */
    const uint32_t *by_name;    /* The index of each named thing, in strcmp's order. */
    const char *const *prefabs; /* All that it waits for and keeps, once each. */
    uint32_t thing_count, name_count, prefab_count;
    const WuFloor *floor;       /* May be NULL. */
    const WuLighting *lighting; /* May be NULL. */
    bool reads_tables;          /* Some link is to a row. */
    /* The same things as they stand in a side view, if that differs; else NULL. */
    const struct WuSceneData *from_side;
} WuSceneData;

/* NULL if it has none with that key, or `scene` is NULL. */
const WuThing *wu_scene_thing(const WuSceneData *scene, uint64_t key);
/* The thing that an entity was placed as, or NULL. `asset`, which may be NULL, is given its scene's. */
const WuThing *wu_thing_of(const WuWorld *world, WuEntity entity, WuAsset *asset);
/* The kinds that the program defines, in no stated order: fills in up to `capacity`, and returns how many. */
uint32_t wu_list_kinds(const WuKind **kinds, uint32_t capacity);

/* clang-format off */
#define WU_SCENE_CALL(function, first, address, ...) \
    function(WU_UNWRAP first, address, &(struct { char none; WuSceneLoad load; }){0, {__VA_ARGS__}}.load)
/* clang-format on */

WU_EXTERN_C_END

#endif
