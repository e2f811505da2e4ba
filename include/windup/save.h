/* Saves: entities, states and fields by name, so that a save still opens after the game has changed.
 *
 *     const WuSaveSchema schema = {.procedure = "round", WU_SAVED_KINDS(Player, Enemy), WU_SAVED_DATA(Round),
 *                                  WU_SAVED_STATUSES(&frozen)};
 *
 * Give the schema to the host (WuApp.save) or to a slot (slot.h), and hooks can then ask to save and to load.
 *
 * Loading sets the game clock, shows the saved entities with their fields, and enters the saved states at their
 * ages. Those show and enter hooks run as ever, with wu_restoring true, and so make again what a save doesn't
 * hold: listeners, timers, tasks (from their start), bodies, orders and effects. They need no special care, for
 * a show of a saved kind is dropped meanwhile, and saved fields, poses and dice are put back after them. */
#ifndef WINDUP_SAVE_H
#define WINDUP_SAVE_H

#include <windup/entity.h>
#include <windup/random.h>
#include <windup/status.h>

WU_EXTERN_C_BEGIN

/* What a save holds. Each list ends in NULL, and may be NULL. */
typedef struct WuSaveSchema {
    /* The procedure state that is saved, with the states, entities and shared data below it. Loading leaves and
     * enters it, and what lies outside it stays. NULL: the whole world. */
    const char *procedure;
    /* An entity shown with an `.owner` is never saved: its maker makes it again. */
    const WuKind *const *kinds;
    const WuData *const *shared;
    const WuStatus *const *statuses;
    const WuMachineType *const *machines; /* Those that saved entities run in place of their kind's. */
    /* Optional. Sees each entity's and shared struct's fields as a file is read, with zeros for those that it
     * lacks. False makes the save a damaged one: for an index or a count that is out of range. */
    bool (*check)(const WuType *type, const void *data);
} WuSaveSchema;

#define WU_SAVED_INFO(unused, T) WU_INFO(T)
#define WU_SAVED_KINDS(...) .kinds = ((const WuKind *const[]){WU_EACH(WU_SAVED_INFO, 0, __VA_ARGS__), NULL})
#define WU_SAVED_DATA(...) .shared = ((const WuData *const[]){WU_EACH(WU_SAVED_INFO, 0, __VA_ARGS__), NULL})
#define WU_SAVED_STATUSES(...) .statuses = ((const WuStatus *const[]){__VA_ARGS__, NULL})
#define WU_SAVED_MACHINES(...) .machines = ((const WuMachineType *const[]){__VA_ARGS__, NULL})

/* Each is carried out between steps, and a later one replaces one that hasn't been. Stay in the saved procedure
 * until WuSaved comes. A load is answered by WuRestored or WuRestoreFailed. */
void wu_ask_save(WuContext *cx);
void wu_ask_load(WuContext *cx);
void wu_ask_discard(WuContext *cx);

WU_DECLARE_EVENT(WuSaved, { bool ok; });
WU_DECLARE_SIGNAL(WuRestored);
WU_DECLARE_SIGNAL(WuRestoreFailed);

typedef enum WuSlotStatus {
    WU_SLOT_EMPTY,
    WU_SLOT_FULL,
    WU_SLOT_DAMAGED, /* There was a save that can't be used. Its file is kept, and the log says where. */
} WuSlotStatus;
WuSlotStatus wu_slot_status(WuContext *cx);

/* The rest is for whoever keeps the saves: slot.h, or code of your own. Call it between steps. */

typedef enum WuSaveAsk { WU_ASK_NOTHING, WU_ASK_SAVE, WU_ASK_LOAD, WU_ASK_DISCARD } WuSaveAsk;
WuSaveAsk wu_save_asked(const WuWorld *world);
/* Ends the request, with WuSaved, or WuRestoreFailed if a load failed, and sets what wu_slot_status gives. */
void wu_save_answer(WuWorld *world, bool ok, WuSlotStatus status);

/* In a save, a handle is {the entity's place in WuSave.entities plus one, 1}, or null if it wasn't saved. */
typedef struct WuSavedData {
    const WuType *type;
    void *object;
    uint64_t
        missing; /* A bit for each of the first 64 fields that the save lacks: those are left to the hooks. */
} WuSavedData;

typedef struct WuSavedEntity {
    WuSavedData data;             /* Its type is a WuKind's. */
    const WuMachineType *machine; /* NULL: the kind's. */
    const char *asset;            /* May be NULL. */
    bool posed;
    WuPose pose; /* Relative to the parent, if there is one. */
    WuEntity parent;
    int procedure; /* The state that it goes with, or WU_NO_STATE. */
    WuSavedState *states;
    WuSavedStatus *statuses;
    uint32_t state_count, status_count;
} WuSavedEntity;

typedef struct WuSave {
    const WuSaveSchema *schema;
    const WuMachineDefinition *procedures;
    uint64_t game_time; /* In 65,536ths of a tick. */
    WuRandom dice;
    WuSavedState *states; /* Of the procedures. */
    WuSavedData *shared;
    WuSavedEntity *entities;
    uint32_t state_count, shared_count, entity_count;
} WuSave;

/* An empty save to fill in, for a world. NULL if memory runs out. Destroy it before the world. */
WuSave *wu_save_create(WuWorld *world, const WuSaveSchema *schema);
/* Zeroed memory for `count` items that lasts as long as the save, or NULL. */
void *wu_save_allocate(WuSave *save, size_t count, size_t size);
void wu_save_destroy(WuSave *save);

/* NULL, with the problem, outside the schema's procedure or if memory runs out. */
WuSave *wu_save_capture(WuWorld *world, const WuSaveSchema *schema, WuProblem *problem);

typedef enum WuRestoring {
    WU_RESTORE_DONE,    /* WuRestored has been fired. */
    WU_RESTORE_WAITING, /* Its assets are loading: call again after the next step. */
    WU_RESTORE_FAILED,  /* With the problem. The world is as it was. */
} WuRestoring;
WuRestoring wu_save_restore(WuWorld *world, const WuSave *save, WuProblem *problem);

WU_EXTERN_C_END

#endif
