/* What the files of this folder share. */
#ifndef WU_ENTITY_STATE_H
#define WU_ENTITY_STATE_H

#include "base/map.h"
#include "entity/entity.h"
#include "kernel/queue.h"
#include "kernel/saved.h"
#include "kernel/tie.h"

typedef struct WuEntities {
    WuMap by_kind;                        /* To the index of the store that runs the kind's own machine. */
    WuStore *latest;                      /* What that map gave last. */
    WU_ARRAY(WuStore *) updating;         /* Those whose kind has an update or a batch hook. */
    WU_ARRAY(WuAsset) assets;             /* By actor index, for those that are WU_ACTOR_HAS_ASSET. */
    WU_ARRAY(struct WuArrival *) waiting; /* Cells: the shows whose assets are loading, in order. */
    bool *shown_wanted;
    WuAdopter *adopter;
    uint8_t child_class, owned_class, solidity_class;
} WuEntities;

/* Both sorts of job begin with a WuEntity. If the stretch goes on with jobs of this size, this finds a later
 * one's slot; if not, the guess is harmless. */
WU_INLINE void wu_fetch_later_slot(const WuWorld *world, const void *job) {
    if (world->actors->slots.count <= WU_TOO_MANY_FOR_THE_CACHE) return;
    const WuJobBuffer *jobs = &world->queue->draining;
    size_t at =
        (size_t)((const char *)job - jobs->items) + WU_LOOK_AHEAD * (size_t)((const WuJobHeader *)job)[-1].size;
    if (at >= jobs->count) return;
    uint32_t index;
    memcpy(&index, jobs->items + at, sizeof index);
    WU_PREFETCH(world->actors->slots.items, index * sizeof(WuActor));
}

/* show.c */
void wu_showing_create(WuWorld *world);
void wu_waiting_shows_state(WuCoder *coder);
void wu_entities_asset_arrived(WuWorld *world, WuAsset asset);
/* solidity.c */
void wu_solidity_create(WuWorld *world);
/* Gives it the solids of its prefab, unless it has been told otherwise. */
void wu_entity_take_solids(WuWorld *world, WuEntity entity);
/* hide.c */
void wu_hiding_create(WuWorld *world);
void wu_hide_tied(WuWorld *world, WuEntity owner, WuNodeData data);

#endif
