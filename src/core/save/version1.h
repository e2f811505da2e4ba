/* A version 1 save, once it has been read. It holds only entities, states and fields, so loading it runs the
 * game's show and enter hooks to make the rest. */
#ifndef WU_SAVE_VERSION1_H
#define WU_SAVE_VERSION1_H

#include "machine/machine.h"
#include "save/transfer.h"

/* A handle in it is {the entity's place plus one, 1}. */
typedef struct WuOldData {
    const WuDataPlan *plan; /* NULL if its type has gone. */
    void *object;
} WuOldData;

typedef struct WuOldStatus {
    const WuStatus *status;
    float seconds, amount;
} WuOldStatus;

typedef struct WuOldStates {
    WuSavedState *items;
    uint32_t count;
} WuOldStates;

typedef struct WuOldEntity {
    WuOldData data;
    const WuMachineType *machine; /* NULL: the kind's. */
    const char *asset;            /* May be NULL. */
    bool posed;
    WuPose pose;     /* Relative to the parent, if there is one. */
    uint32_t parent; /* A place plus one. */
    int procedure;   /* The state that it goes with, or WU_NO_STATE. */
    WuOldStates states;
    WuOldStatus *statuses;
    uint32_t status_count;
} WuOldEntity;

typedef struct WuOldSave {
    uint64_t game_time;
    WuRandom dice;
    WuOldStates states; /* Of the procedures. */
    WuOldData *shared;
    WuOldEntity *entities;
    uint32_t shared_count, entity_count;
} WuOldSave;

bool wu_read_version_1(WuCoder *coder, WuOldSave *old);

#endif
