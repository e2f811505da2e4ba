/* What the files on saves share. */
#ifndef WU_WORLD_SAVES_H
#define WU_WORLD_SAVES_H

#include "world/driver.h"
#include <windup/save.h>

typedef struct WuSaves {
    WuSaveAsk asked;
    WuSlotStatus status;
    WuScope assets; /* Keeps a save's assets while they load. */
} WuSaves;

/* The schema's procedure state, or WU_NO_STATE for the whole world. False, with the problem, if it is unknown.
 */
bool wu_schema_procedure(const WuSave *save, int *state, WuProblem *problem);
bool wu_schema_has_kind(const WuSaveSchema *schema, const WuType *kind);
bool wu_schema_has_status(const WuSaveSchema *schema, const WuStatus *status);

#endif
