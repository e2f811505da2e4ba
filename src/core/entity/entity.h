/* Entities and statuses, for the folders above. */
#ifndef WU_ENTITY_ENTITY_H
#define WU_ENTITY_ENTITY_H

#include "kernel/actor.h"
#include <windup/entity.h>
#include <windup/status.h>

bool wu_entities_create(WuWorld *world);
/* The entities phase. Runs hooks. */
void wu_entities_update(WuWorld *world);
void wu_entities_hash(const WuWorld *world, WuHasher *hasher);
/* Index 0 for none. It lasts until the hide hook has returned. */
WuAsset wu_entity_asset(const WuWorld *world, WuEntity entity);
/* Whether it was shown with an `.owner`. */
bool wu_entity_has_owner(const WuWorld *world, WuEntity entity);

/* The two halves of a show, for loading a save. The first gives a handle, with its asset, pose and ties. */
WuEntity wu_entity_make(WuContext *cx, const WuKind *kind, const WuShow *show);
/* The second gives it a row and runs its show hook, once its asset is ready. False if it has gone. */
bool wu_entity_appear(WuWorld *world, WuEntity entity, const void *data);

bool wu_statuses_create(WuWorld *world);
/* Runs the end hook of each status that a retired entity has. */
void wu_statuses_end(WuWorld *world, WuEntity entity);
/* Fills in up to `capacity` of an entity's statuses, newest first, and returns how many there are. */
uint32_t wu_statuses_list(WuWorld *world, WuEntity entity, WuSavedStatus *statuses, uint32_t capacity);

static inline const WuKind *wu_store_kind(const WuStore *store) {
    return store->role == WU_ROLE_ENTITY ? (const WuKind *)store->type : NULL;
}

#endif
