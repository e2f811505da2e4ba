/* Entities: pooled by kind, shown and hidden by handle.
 *
 *     WU_DECLARE_KIND(Enemy, { int hp; });
 *     WU_DEFINE_KIND(Enemy, .group = "enemy", .show = enemy_show, WU_STATES(states), WU_FIELDS(Enemy, hp));
 *
 *     WuEntity bunny = wu_show(cx, Enemy, {.hp = 100}, .asset = "enemies/zombunny", .position = {-2, 0, 0});
 */
#ifndef WINDUP_ENTITY_H
#define WINDUP_ENTITY_H

#include <windup/asset.h>
#include <windup/machine.h>

WU_EXTERN_C_BEGIN

/* A kind's rows, side by side. An entity hidden during the hook keeps its row, with a null handle. */
typedef struct WuBatch {
    uint32_t count;
    const WuEntity *entities;
    void *rows; /* Through wu_rows. */
    const WuType *type;
} WuBatch;

typedef struct WuKind {
    WuType type;
    const char *group;
    WuHook *show; /* At a settle point once the asset has loaded, before the machine starts. */
    WuHook *update;
    /* In place of `update`: all at once. The context is the owning procedure's: see wu_as. */
    void (*batch)(WuContext *cx, const WuBatch *batch);
    WuHook *hide; /* Exactly once for each show hook, after the machine's exits. */
    WuMachineDefinition machine;
} WuKind;

#define WU_DECLARE_KIND(T, ...) WU_DECLARE(WuKind, T, __VA_ARGS__)
#define WU_DEFINE_KIND(T, ...) WU_DEFINE(WuKind, T, __VA_ARGS__)

typedef struct WuShow {
    const void *data;  /* Copied. NULL: zeros. */
    const char *asset; /* A prefab's address. NULL: nothing is drawn. */
    WuVec3 position;   /* The pose is relative to `parent`, if there is one. */
    float yaw;
    float scale;                  /* 0 means 1. */
    const char *state;            /* The first state, in place of the machine's own. */
    const WuMachineType *machine; /* In place of the kind's. */
    WuEntity parent;              /* As wu_attach. */
    /* It is hidden when this scope ends. Whatever the owner, it also goes with the procedure that showed it,
     * or that owns the entity or form that did. */
    WuScope owner;
} WuShow;

/* Returns a handle at once, or null if the show is refused. After T come its starting data in braces, then
 * any members of WuShow. WuShown or WuShowFailed follows. */
#define wu_show(cx, T, ...) wu_show_either(cx, WU_INFO(T), &(WuShow){.data = &(T)__VA_ARGS__})
#define wu_show_from(cx, T, pointer, ...) \
    wu_show_either(cx, WU_INFO(T), &(WuShow){.data = WU_POINTER_TO(T, pointer), __VA_ARGS__})
WuEntity wu_show_kind(WuContext *cx, const WuKind *kind, const WuShow *show);
/* The same for a show that is nothing but its data. */
WuEntity wu_show_data(WuContext *cx, const WuKind *kind, const void *data);
/* Takes it out of updates, queries and delivery at once; its hooks run at the next settle point. Hiding it
 * while it loads cancels the show. True the first time only. */
bool wu_hide(WuContext *cx, WuEntity entity);

/* The kind for what is only there to be seen, such as a room. Its group is "scenery". */
WU_DECLARE_KIND(WuScenery, WU_NO_DATA);

WU_DECLARE_EVENT(WuShown, { WuEntity entity; });
WU_DECLARE_EVENT(WuShowFailed, {
    WuEntity entity;
    char asset[WU_ADDRESS_SIZE];
});

/* Alive: from wu_show to wu_hide. Shown: from its show hook to wu_hide. */
bool wu_alive(WuContext *cx, WuEntity entity);
bool wu_shown(WuContext *cx, WuEntity entity);
/* An entity's data, good until the hook returns. NULL unless it is shown and a T. */
#define wu_get(cx, T, entity) ((T *)wu_entity_data(cx, WU_INFO(T), entity))
void *wu_entity_data(WuContext *cx, const WuKind *kind, WuEntity entity);
/* NULL, and index 0, once it has gone. */
const WuKind *wu_kind_of(WuContext *cx, WuEntity entity);
WuAsset wu_asset_of(WuContext *cx, WuEntity entity);

/* A batch's rows as an array of T. The wrong type is reported, and gives zeroed stand-in memory. */
#define wu_rows(cx, batch, T) ((T *)wu_batch_rows(cx, batch, WU_TYPE(T)))
void *wu_batch_rows(WuContext *cx, const WuBatch *batch, const WuType *type);

/* The child follows the parent, with its present pose taken as relative to it, and is hidden with it. False
 * if either has gone, or if that would make a cycle (an error). */
bool wu_attach(WuContext *cx, WuEntity child, WuEntity parent);
/* Leaves the child where it is in the world. */
bool wu_detach(WuContext *cx, WuEntity child);
WuEntity wu_parent(WuContext *cx, WuEntity child);

/* How many are alive, loading ones included, so that a cap holds at once. A NULL group means all. */
uint32_t wu_group_count(WuContext *cx, const char *group);
#define wu_count(cx, T) wu_kind_count(cx, WU_INFO(T))
uint32_t wu_kind_count(WuContext *cx, const WuKind *kind);
/* Returns how many it hid. */
uint32_t wu_hide_group(WuContext *cx, const char *group);

/* Visits shown entities. Showing and hiding on the way are safe.
 *
 *     for (WuWalk walk = wu_walk_group(cx, "enemy"); wu_next(&walk);) wu_send(cx, walk.entity, Hit, {50});
 */
typedef struct WuWalk {
    WuEntity entity;
    /* The rest is Windup's. */
    WuWorld *world;
    const char *group;
    const WuKind *kind;
    uint32_t store, row;
} WuWalk;
#define wu_walk(cx, T) wu_walk_kind(cx, WU_INFO(T))
WuWalk wu_walk_group(WuContext *cx, const char *group);
WuWalk wu_walk_kind(WuContext *cx, const WuKind *kind);
bool wu_next(WuWalk *walk);

WU_INLINE bool wu_show_has_pose(const WuShow *show) {
    return show->asset || show->position.x != 0 || show->position.y != 0 || show->position.z != 0 ||
           show->yaw != 0 || show->scale != 0;
}

/* The compiler can nearly always tell which it is. */
WU_INLINE WuEntity wu_show_either(WuContext *cx, const WuKind *kind, const WuShow *show) {
    bool more = wu_show_has_pose(show) || show->state || show->machine || !wu_is_null(show->parent) ||
                !wu_is_null(show->owner);
    return more ? wu_show_kind(cx, kind, show) : wu_show_data(cx, kind, show->data);
}

WU_EXTERN_C_END

#endif
