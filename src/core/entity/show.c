/* Showing: a handle at once, and a row and the show hook at a settle point, once the asset is ready. */
#include "animation/looks.h"
#include "asset/asset.h"
#include "base/copy.h"
#include "entity/state.h"
#include "input/input.h"
#include "machine/machine.h"
#include "space/space.h"
#include <stdio.h>
#include <windup/pose.h>
#include <windup/scope.h>

WU_DEFINE_EVENT(WuShown, WU_FIELDS(WuShown, entity));
WU_DEFINE_EVENT(WuShowFailed, WU_FIELDS(WuShowFailed, entity, asset));

/* A show on its way, with the starting data after it. */
typedef struct WuArrival {
    _Alignas(16) WuEntity entity;
    int first_state;
    uint32_t size; /* With the data. */
} WuArrival;

WuStore *wu_entity_store(WuContext *cx, const WuKind *kind, const WuMachineType *machine) {
    WuWorld *world = cx->world;
    WuEntities *entities = world->entities;
    if (kind->update && kind->batch) {
        wu_report(cx, WU_ERROR_DEFINITION, "%s has both an update and a batch hook", kind->type.name);
        return NULL;
    }
    if (!wu_array_reserve(world->heap, &entities->updating, entities->updating.count + 1)) return NULL;
    WuStore *store =
        wu_machine_store(cx, WU_ROLE_ENTITY, &kind->type, machine ? &machine->machine : &kind->machine);
    if (!store) return NULL;
    if (kind->update || kind->batch) entities->updating.items[entities->updating.count++] = store;
    if (!machine && !wu_map_get(&entities->by_kind, kind))
        wu_map_add(world->heap, &entities->by_kind, kind, store->index);
    return store;
}

static WuStore *find_or_add_store(WuContext *cx, const WuKind *kind, const WuMachineType *machine) {
    WuStore *store = wu_machine_find_store(cx->world, WU_ROLE_ENTITY, &kind->type,
                                           machine ? &machine->machine : &kind->machine);
    return store ? store : wu_entity_store(cx, kind, machine);
}

static WuStore *store_for(WuContext *cx, const WuKind *kind, const WuMachineType *machine) {
    uint32_t index = machine ? 0 : wu_map_get(&cx->world->entities->by_kind, kind);
    if (!index) return find_or_add_store(cx, kind, machine);
    return cx->world->entities->latest = cx->world->actors->stores.items[index];
}

static bool give_asset(WuContext *cx, WuEntity entity, const char *address) {
    WuWorld *world = cx->world;
    WuAsset asset = wu_asset_intern(cx, WU_ASSET_PREFAB, address, NULL);
    if (!asset.index || !wu_array_reserve(world->heap, &world->entities->assets, entity.index + 1))
        return false;
    world->entities->assets.items[entity.index] = asset;
    wu_actor_find(world, entity)->flags |= WU_ACTOR_HAS_ASSET;
    wu_asset_acquire(world, asset);
    return true;
}

static bool give_pose(WuContext *cx, WuEntity entity, const WuShow *show) {
    WuVec3 at = show->position;
    if (!(fabsf(at.x) <= WU_MAX_COORDINATE && fabsf(at.y) <= WU_MAX_COORDINATE &&
          fabsf(at.z) <= WU_MAX_COORDINATE && isfinite(show->yaw) && show->scale >= 0 &&
          show->scale <= WU_MAX_COORDINATE))
        return wu_report(cx, WU_ERROR_ARGUMENT, "a show's pose must be finite, and within %g m",
                         (double)WU_MAX_COORDINATE);
    return wu_space_add(cx->world, entity, (WuPose){at, show->yaw, .scale = show->scale > 0 ? show->scale : 1});
}

void wu_entities_set_adopter(WuWorld *world, WuAdopter *adopter) { world->entities->adopter = adopter; }

/* Unless it has been given an owner, it goes with the scene of its parent, or else of its maker. */
static bool join_scene(WuContext *cx, WuEntity entity, const WuShow *show) {
    WuEntity member = wu_is_null(show->parent) ? cx->self : show->parent;
    const WuActor *slot = wu_actor_find(cx->world, member);
    return !slot || !(slot->flags & WU_ACTOR_IN_SCENE) || !wu_is_null(show->owner) ||
           cx->world->entities->adopter(cx->world, entity, member);
}

/* An entity that asks for neither a look nor a place costs space nothing. */
static bool equip(WuContext *cx, WuEntity entity, const WuShow *show) {
    return (!wu_show_has_pose(show) || give_pose(cx, entity, show)) &&
           (wu_is_null(show->parent) || wu_attach(cx, entity, show->parent)) &&
           (wu_is_null(show->owner) ||
            (wu_tie(wu_in(cx, show->owner), cx->world->entities->owned_class, entity) &&
             wu_pass_player_on(wu_in(cx, show->owner), entity))) &&
           (!show->asset || give_asset(cx, entity, show->asset));
}

static WuEntity make(WuContext *cx, WuStore *store, const WuShow *show) {
    WuEntity entity = wu_actor_create(cx, store);
    if (wu_is_null(entity) || equip(cx, entity, show)) return entity;
    wu_hide(cx, entity);
    return (WuEntity){0};
}

WuEntity wu_entity_make(WuContext *cx, const WuKind *kind, const WuShow *show) {
    WuStore *store = store_for(cx, kind, show->machine);
    return store ? make(cx, store, show) : (WuEntity){0};
}

WU_NOINLINE static void fail(WuWorld *world, WuEntity entity) {
    WuContext root = wu_root_context(world);
    WuShowFailed failed = {.entity = entity};
    snprintf(failed.asset, sizeof failed.asset, "%s", wu_asset_address(world, wu_entity_asset(world, entity)));
    wu_hide(&root, entity);
    wu_fire_from(&root, WuShowFailed, &failed);
}

/* The row comes last, because a row is what says that the show hook has run. */
WU_INLINE bool appear(WuContext *cx, WuEntity entity, const WuActor *slot, const void *data) {
    WuWorld *world = cx->world;
    WuStore *store = wu_actor_store(world, slot);
    if (WU_UNLIKELY(!wu_store_make_room(world, store)) ||
        (slot->flags & WU_ACTOR_HAS_ASSET && !wu_looks_add(world, entity, wu_entity_asset(world, entity)))) {
        fail(world, entity);
        return false;
    }
    cx->self = entity;
    cx->data = wu_store_place(world, store, entity, data);
    cx->type = store->type;
    if (slot->flags & WU_ACTOR_HAS_ASSET) wu_entity_take_solids(world, entity);
    wu_trace(world, (WuTrace){.op = WU_TRACE_SHOW, .entity = entity});
    WuHook *hook = ((const WuKind *)store->type)->show;
    if (hook) hook(cx);
    return true;
}

bool wu_entity_appear(WuWorld *world, WuEntity entity, const void *data) {
    const WuActor *slot = wu_actor_alive(world, entity);
    WuContext cx = wu_void_context(world);
    return slot && appear(&cx, entity, slot, data);
}

static bool is_on_its_way(const WuWorld *world, const WuArrival *arrival) {
    const WuActor *slot = wu_actor_alive(world, arrival->entity);
    return slot && !(slot->flags & WU_ACTOR_PLACED);
}

static void drop_cancelled_shows(WuWorld *world) {
    WuEntities *entities = world->entities;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < entities->waiting.count; i++) {
        WuArrival *arrival = entities->waiting.items[i];
        if (is_on_its_way(world, arrival)) entities->waiting.items[kept++] = arrival;
        else wu_cell_give(world->heap, arrival, arrival->size);
    }
    entities->waiting.count = kept;
}

static bool wait_for_asset(WuWorld *world, const WuArrival *arrival) {
    WuEntities *entities = world->entities;
    if (entities->waiting.count == entities->waiting.capacity) drop_cancelled_shows(world);
    if (!wu_array_reserve(world->heap, &entities->waiting, entities->waiting.count + 1)) return false;
    WuArrival *copy = wu_cell_take(world->heap, arrival->size);
    if (copy) entities->waiting.items[entities->waiting.count++] = memcpy(copy, arrival, arrival->size);
    return copy != NULL;
}

WU_NOINLINE static bool is_ready(WuWorld *world, const WuArrival *arrival) {
    WuAssetStatus status = wu_asset_status(world, wu_entity_asset(world, arrival->entity));
    if (status == WU_ASSET_READY) return true;
    if (status != WU_ASSET_LOADING || !wait_for_asset(world, arrival)) fail(world, arrival->entity);
    return false;
}

WU_INLINE void arrive(WuContext *cx, const WuArrival *arrival) {
    WuWorld *world = cx->world;
    WuEntity entity = arrival->entity;
    const WuActor *slot = &world->actors->slots.items[entity.index];
    if (WU_UNLIKELY(slot->generation != entity.generation || slot->flags & WU_ACTOR_RETIRED)) return;
    if (WU_UNLIKELY(slot->flags & WU_ACTOR_HAS_ASSET) && !is_ready(world, arrival)) return;
    const WuStore *store = wu_actor_store(world, slot);
    if (!appear(cx, entity, slot, arrival + 1)) return;
    if (store->chart) wu_machine_begin(world, entity, arrival->first_state);
    if (WU_UNLIKELY(*world->entities->shown_wanted)) wu_fire(cx, WuShown, {entity});
}

void wu_entity_announce(WuWorld *world, WuEntity entity) {
    WuContext cx = wu_actor_context(world, entity.index);
    if (*world->entities->shown_wanted) wu_fire(&cx, WuShown, {entity});
}

static void arrive_stretch(WuWorld *world, const void *job);
static const char *name_arrival(const WuWorld *world, const void *job);
static void arrival_state(WuCoder *coder, const void *job);
static const WuJobClass arriving = {arrive_stretch, name_arrival, arrival_state, "show"};

void wu_showing_create(WuWorld *world) { wu_job_class(world, &arriving); }

/* All but its data. Gives its store, or NULL after a failure. */
static const WuStore *code_arrival(WuCoder *coder, WuArrival *arrival) {
    const WuWorld *world = coder->world;
    if (!wu_code_actor(coder, "entity", &arrival->entity.index, WU_ACTOR_ENTITY)) return NULL;
    uint32_t index = arrival->entity.index;
    const WuStore *store = wu_actor_store(world, &world->actors->slots.items[index]);
    uint8_t first = (uint8_t)(arrival->first_state + 1);
    wu_code_state(coder, "first state", store, &first);
    *arrival = (WuArrival){wu_actor_at(world, index), first - 1, (uint32_t)sizeof(WuArrival) + store->stride};
    if (!wu_code_require(coder,
                         is_on_its_way(world, arrival) && !(coder->actors->marks[index] & WU_MARK_CLAIMED),
                         "this entity is shown twice"))
        return NULL;
    if (wu_loading(coder)) coder->actors->marks[index] |= WU_MARK_CLAIMED;
    return store;
}

static void arrival_state(WuCoder *coder, const void *job) {
    WuArrival arrival = job ? *(const WuArrival *)job : (WuArrival){0};
    bool wanted = job && is_on_its_way(coder->world, job);
    const WuStore *store = wu_code(coder, "wanted", wanted) ? code_arrival(coder, &arrival) : NULL;
    if (!store) return;
    void *data =
        job ? (WuArrival *)job + 1 : wu_code_job(coder, &arriving, &arrival, sizeof arrival, store->stride);
    if (data) wu_code_data(coder, store->type, data);
}

void wu_waiting_shows_state(WuCoder *coder) {
    WuWorld *world = coder->world;
    WuEntities *entities = world->entities;
    uint32_t count = 0;
    for (uint32_t i = 0; i < entities->waiting.count; i++)
        count += is_on_its_way(world, entities->waiting.items[i]);
    wu_code_within(coder, "waiting count", count, 0, world->actors->slots.count);
    if (!wu_array_reserve(world->heap, &entities->waiting, count)) wu_code_starve(coder);
    for (uint32_t i = 0; count && wu_code_ok(coder); i++) {
        WuArrival *kept = wu_loading(coder) ? NULL : entities->waiting.items[i], loaded = {0};
        if (kept && !is_on_its_way(world, kept)) continue;
        const WuStore *store = code_arrival(coder, kept ? kept : &loaded);
        if (store && !kept && (kept = wu_cell_take(world->heap, loaded.size)) != NULL) {
            *kept = loaded;
            entities->waiting.items[entities->waiting.count++] = kept;
        }
        if (store && kept) wu_code_data(coder, store->type, kept + 1);
        else wu_code_starve(coder);
        count--;
    }
}

static void arrive_stretch(WuWorld *world, const void *job) {
    WuContext cx = wu_void_context(world);
    for (; job; job = wu_queue_next_alike(world, &arriving, job)) {
        wu_fetch_later_slot(world, job);
        arrive(&cx, job);
    }
}

void wu_entities_asset_arrived(WuWorld *world, WuAsset asset) {
    const WuEntities *entities = world->entities;
    /* An arrival that has failed may have been asked for again since. Then its shows go on waiting. */
    for (uint32_t i = 0; i < entities->waiting.count && wu_asset_status(world, asset) != WU_ASSET_LOADING;
         i++) {
        const WuArrival *arrival = entities->waiting.items[i];
        if (wu_entity_asset(world, arrival->entity).index != asset.index) continue;
        WuContext cx = wu_void_context(world);
        arrive(&cx, arrival);
        wu_queue_run_urgent(world);
    }
    drop_cancelled_shows(world);
}

static const char *name_arrival(const WuWorld *world, const void *job) {
    const WuActor *slot = wu_actor_find(world, ((const WuArrival *)job)->entity);
    return slot ? wu_actor_store(world, slot)->name : "a show";
}

WU_NOINLINE WuEntity wu_show_kind(WuContext *cx, const WuKind *kind, const WuShow *show) {
    static const WuShow bare = {0};
    if (!show) show = &bare;
    if (!kind) wu_report(cx, WU_ERROR_ARGUMENT, "a show needs a kind");
    WuStore *store = kind ? store_for(cx, kind, show->machine) : NULL;
    const WuRestorer *restorer = cx->world->actors->restoring;
    if (!store || (restorer && wu_is_null(show->owner) && restorer->has_kind(restorer, store->type)))
        return (WuEntity){0};
    int first_state = wu_machine_find_state(store->machine, show->state);
    if (show->state && first_state == WU_NO_STATE) {
        wu_report(cx, WU_ERROR_NAME, "%s has no state \"%s\" to start in", store->name, show->state);
        return (WuEntity){0};
    }
    WuEntity entity = make(cx, store, show);
    uint32_t size = (uint32_t)sizeof(WuArrival) + store->stride;
    bool made = !wu_is_null(entity) && join_scene(cx, entity, show);
    WuArrival *arrival = made ? wu_queue_push(cx->world, &arriving, size) : NULL;
    if (!arrival) {
        wu_hide(cx, entity);
        return (WuEntity){0};
    }
    *arrival = (WuArrival){entity, first_state, size};
    if (show->data) wu_copy(arrival + 1, show->data, store->stride);
    else memset(arrival + 1, 0, store->stride);
    return entity;
}

WU_NOINLINE static WuEntity show_data_in_full(WuContext *cx, const WuKind *kind, const void *data) {
    return wu_show_kind(cx, kind, &(WuShow){.data = data});
}

/* The usual case, with no call in it: the same kind as last time, a free slot, and room on the queue. */
WuEntity wu_show_data(WuContext *cx, const WuKind *kind, const void *data) {
    WuWorld *world = cx->world;
    WuActors *actors = world->actors;
    WuStore *store = world->entities->latest;
    const WuActor *maker = wu_actor_find(world, cx->self);
    if (WU_UNLIKELY(!store || (const WuKind *)store->type != kind || !data ||
                    !wu_is_small_copy(store->stride) || actors->restoring || actors->shutting_down ||
                    !actors->free_slots.count || !maker || maker->flags & WU_ACTOR_IN_SCENE ||
                    !wu_queue_has_room(world->queue, sizeof(WuArrival) + store->stride)))
        return show_data_in_full(cx, kind, data);
    uint32_t size = (uint32_t)sizeof(WuArrival) + store->stride;
    WuArrival *arrival = wu_queue_append(world->queue, &arriving, size);
    wu_copy_small(arrival + 1, data, size - sizeof(WuArrival));
    WuEntity entity = wu_actor_occupy(actors, cx, store, actors->free_slots.items[--actors->free_slots.count],
                                      WU_ACTOR_ENTITY);
    *arrival = (WuArrival){entity, WU_NO_STATE, size};
    return entity;
}
