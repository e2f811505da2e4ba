/* Procedures and what they share, for the world. */
#ifndef WU_PROCEDURE_PROCEDURE_H
#define WU_PROCEDURE_PROCEDURE_H

#include "kernel/actor.h"
#include <windup/procedure.h>

/* A cell, with the data after it. */
typedef struct WuShared {
    _Alignas(16) const WuType *type;
    uint32_t node;
} WuShared;

typedef struct WuProcedures {
    WU_ARRAY(WuShared *) shared; /* Oldest first. */
    bool quitting;
    int status;
    uint8_t members_class, shared_class;
} WuProcedures;

/* Queues their start. `machine` may be NULL. False if it is malformed or memory runs out. */
bool wu_procedures_create(WuWorld *world, const WuMachineType *machine);
/* Ends every entity that goes with a procedure state (plus one; 0 for the root), here and now. Runs hooks. */
void wu_procedure_end_members(WuWorld *world, uint8_t state);

void wu_shared_create(WuWorld *world);
/* Once the machines have been through the coder. */
void wu_procedures_state(WuCoder *coder);
void wu_shared_state(WuCoder *coder);
/* Whether what goes with a procedure state (plus one; 0 for the root) lies within the one of that name. */
bool wu_procedure_is_within(const WuWorld *world, uint8_t state, const char *outer);
/* The procedure state, plus one, that a shared struct goes with. */
uint8_t wu_shared_procedure(const WuWorld *world, const WuShared *shared);

#endif
