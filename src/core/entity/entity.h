/* Entities and statuses, for the folders above. */
#ifndef WU_ENTITY_ENTITY_H
#define WU_ENTITY_ENTITY_H

#include "kernel/actor.h"
#include <windup/entity.h>
#include <windup/prefab.h>
#include <windup/status.h>

bool wu_entities_create(WuWorld *world);
/* The entities phase. Runs hooks. */
void wu_entities_update(WuWorld *world);
/* Once space has been through the coder. */
void wu_entities_state(WuCoder *coder);
/* A new store, even if the kind has one. `machine` may be NULL. NULL, reported, on failure. */
WuStore *wu_entity_store(WuContext *cx, const WuKind *kind, const WuMachineType *machine);
/* Index 0 for none. It lasts until the hide hook has returned. */
WuAsset wu_entity_asset(const WuWorld *world, WuEntity entity);
/* Whether it was shown with an `.owner`. */
bool wu_entity_has_owner(const WuWorld *world, WuEntity entity);

/* The two halves of a show, for a scene or a version 1 save. The first gives a handle, with its asset, pose and
 * ties. */
WuEntity wu_entity_make(WuContext *cx, const WuKind *kind, const WuShow *show);
/* The second gives it a row and runs its show hook, once its asset is ready. False if it has gone. */
bool wu_entity_appear(WuWorld *world, WuEntity entity, const void *data);

/* Has a new entity go with the scene of one that is WU_ACTOR_IN_SCENE. False cancels the show. */
typedef bool WuAdopter(WuWorld *world, WuEntity entity, WuEntity member);
void wu_entities_set_adopter(WuWorld *world, WuAdopter *adopter);
/* Fires WuShown, if anyone has wanted it. */
void wu_entity_announce(WuWorld *world, WuEntity entity);

/* How an entity's solids fit it, beyond its pose as they are made. */
typedef struct WuSolidFit {
    WuVec3 stretch;
    bool moves; /* They follow it. */
} WuSolidFit;
/* Before it appears: how it is to be solid by its prefab, which has loaded. A live edit makes those again. */
void wu_entity_set_solidity(WuWorld *world, WuEntity entity, WuSolidity solidity, WuSolidFit fit);
/* A solid in the scope of `cx`, given in the space of `cx->self`. */
void wu_entity_add_solid(WuContext *cx, WuSolid solid, WuSolidFit fit);

bool wu_statuses_create(WuWorld *world);
/* Runs the end hook of each status that a retired entity has. */
void wu_statuses_end(WuWorld *world, WuEntity entity);

static inline const WuKind *wu_store_kind(const WuStore *store) {
    return store->role == WU_ROLE_ENTITY ? (const WuKind *)store->type : NULL;
}

#endif
