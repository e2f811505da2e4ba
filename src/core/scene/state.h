/* What this folder's files share.
 *
 * A loaded scene is a node. Under it hang the references to its assets, its floor and lighting, and a tie to
 * each entity that goes with it. It keeps no pointer into its file's data, only each thing's key and digests.
 * So placing it is always a comparison of what is there with what the file has now, and that one step serves a
 * first load, a change of level, a live edit, and a save from before the file was changed. */
#ifndef WU_SCENE_STATE_H
#define WU_SCENE_STATE_H

#include "asset/asset.h"
#include "entity/entity.h"
#include "kernel/saved.h"
#include "machine/machine.h"
#include "scene/scene.h"
#include <windup/scope.h>

/* What a thing was placed as. */
typedef struct WuThingStamp {
    uint64_t key, digest, data_digest, pose_digest;
} WuThingStamp;

typedef struct WuMember {
    WuThingStamp stamp;
    WuEntity entity; /* Dead or null once it has been hidden. */
    WuEntity parent; /* That it was placed on. */
    bool forgets, known;
    bool guest;   /* It was brought from another scene. */
    bool resumed; /* In states that were remembered. */
    bool unseen;  /* Its prefab failed to load. */
} WuMember;
typedef WU_ARRAY(WuMember) WuMembers;

/* A scene whose files are on their way. Its asset has index 0 if there is none. */
typedef struct WuComing {
    WuAsset asset;
    WuScope files;   /* Keeps them. */
    uint64_t digest; /* Of the data whose prefabs are among those, or 0. */
    bool edit;       /* It is the scene that is there, with new data. */
    WuScope pause;
    WuVec3 position;
    float yaw;
    WuEntity bring;
    char to[WU_THING_NAME_SIZE];
} WuComing;

/* A cell. */
typedef struct WuLoadedScene {
    WuScope handle;
    WuAsset asset;
    uint64_t digest; /* Of the data that has been placed, or 0. */
    WuVec3 position;
    float yaw;
    bool only_files, from_side;
    bool lacks_prefab, stale; /* One failed to load; and it may have been mended since. */
    WuScope files, settings;
    WuScope memory;    /* Its WuSceneMemory, or null. */
    WuMembers members; /* One for each thing, in the file's order, and then guests. */
    WuComing coming;
    uint32_t fade, dark; /* Ticks. */
} WuLoadedScene;

/* For an entity that is WU_ACTOR_IN_SCENE. */
typedef struct WuBelonging {
    WuLoadedScene *scene; /* NULL once its tie has ended. */
    uint32_t member;      /* An index plus one, or 0 if it wasn't placed. */
} WuBelonging;

/* What became of one thing. */
typedef struct WuRemembered {
    WuThingStamp stamp;
    WuEntity was;
    bool gone, detached;
    WuPose pose;
    const WuKind *kind;   /* NULL if it has no `data`. */
    uint64_t unknown;     /* A bit for each field that the save which it came from lacked. */
    void *data;           /* A cell. */
    WuSavedState *states; /* A cell, or NULL if its machine hadn't left its first states. */
    uint32_t state_count;
} WuRemembered;
typedef WU_ARRAY(WuRemembered) WuRecollection;

/* A cell, of a node under that of wu_remember_scenes. While the scene is loaded it has only what has gone. */
typedef struct WuSceneMemory {
    WuAsset asset;
    WuVec3 position;
    float yaw;
    WuRecollection things;
} WuSceneMemory;

typedef struct WuScenes {
    WU_ARRAY(WuLoadedScene *) loaded; /* Oldest first. */
    WU_ARRAY(WuBelonging) belongings; /* By actor index. */
    WU_ARRAY(WuScope) memories;       /* The nodes of wu_remember_scenes, oldest first. */
    WuTiler *tiler;
    uint8_t scene_class, tie_class, memories_class, memory_class;
} WuScenes;

static inline WuLoadedScene *wu_loaded_scene(const WuWorld *world, WuScope scene) {
    const WuNode *node = wu_node_find(world, scene.index, scene.generation, world->scenes->scene_class);
    return node ? node->data.cell : NULL;
}

static inline WuSceneMemory *wu_scene_memory(const WuWorld *world, WuScope memory) {
    const WuNode *node = wu_node_find(world, memory.index, memory.generation, world->scenes->memory_class);
    return node ? node->data.cell : NULL;
}

/* NULL unless it goes with a scene, or did until that ended. */
static inline WuBelonging *wu_belonging(const WuWorld *world, WuEntity entity) {
    const WuActor *slot = wu_actor_find(world, entity);
    return slot && slot->flags & WU_ACTOR_IN_SCENE ? &world->scenes->belongings.items[entity.index] : NULL;
}

static inline bool wu_same_scope(WuScope a, WuScope b) {
    return a.index == b.index && a.generation == b.generation;
}

/* loading.c. The data of an asset that is ready, which is empty if its loader gives none; else NULL. */
const WuSceneData *wu_scene_data(const WuWorld *world, WuAsset asset);

/* members.c */
void wu_members_create(WuWorld *world);
/* Notes that an entity goes with a scene; and the same with a tie. False if memory runs out. */
bool wu_scene_enrol(WuWorld *world, WuLoadedScene *scene, WuEntity entity, uint32_t member);
bool wu_scene_take(WuWorld *world, WuLoadedScene *scene, WuEntity entity, uint32_t member);
/* The first with that name; or NULL, which is reported. The asset is ready. */
const WuThing *wu_thing_named(WuContext *cx, WuAsset asset, const char *name);
/* Hides one as if its scene had ended, and remembers nothing of it. */
void wu_end_member(WuWorld *world, WuEntity entity);
/* Ends all that a scene holds, but for the files of what is coming and the entity that is to be brought. Runs
 * hooks. */
void wu_scene_clear(WuWorld *world, WuLoadedScene *scene);

/* placing.c. Makes the scene agree with its asset. `arrival` is what was coming. Runs hooks. */
void wu_scene_place(WuWorld *world, WuScope handle, const WuComing *arrival);

/* memory.c */
void wu_memories_create(WuWorld *world);
/* Where the newest wu_remember_scenes keeps a scene at that place. Null if there is none, or it is in use. */
WuScope wu_memory_for(WuWorld *world, const WuLoadedScene *scene);
/* A living member as it is now. What that takes is freed with the recollection that it is in. */
void wu_note_member(WuWorld *world, const WuMember *member, WuRemembered *remembered);
void wu_remember(WuWorld *world, const WuLoadedScene *scene, const WuMember *member, bool gone);
/* Takes all that is remembered, in the order of its keys, and leaves a copy of what has gone. */
WuRecollection wu_memory_take(WuWorld *world, WuScope scope);
const WuRemembered *wu_recollect(const WuRecollection *things, uint64_t key);
void wu_recollection_free(WuWorld *world, WuRecollection *things);
/* Enters remembered states, and drops what their hooks fire and show. Runs hooks. */
void wu_resume_quietly(WuWorld *world, WuEntity entity, const WuRemembered *remembered);

/* saved.c */
void wu_scene_memory_state(WuCoder *coder, uint32_t node, WuEntity owner);

#endif
