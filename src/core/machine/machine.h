/* Machines, for the folders whose actors have one. */
#ifndef WU_MACHINE_MACHINE_H
#define WU_MACHINE_MACHINE_H

#include "kernel/actor.h"
#include <windup/machine.h>

bool wu_machines_create(WuWorld *world);
bool wu_tasks_create(WuWorld *world);
uint32_t wu_tasks_count(const WuWorld *world);

/* A new store whose actors run `machine`, which may have no states. NULL, reported, if it is malformed. */
WuStore *wu_machine_store(WuContext *cx, WuRole role, const WuType *type, const WuMachineDefinition *machine);
/* Such a store, or NULL if there is none. */
WuStore *wu_machine_find_store(const WuWorld *world, WuRole role, const WuType *type,
                               const WuMachineDefinition *machine);

/* Enters `first` (WU_NO_STATE: the machine's own) in a placed actor, unless it has been retired. Runs hooks. */
void wu_machine_begin(WuWorld *world, WuEntity actor, int first);
/* Exits every active state of a retired actor, innermost first. Runs hooks. */
void wu_machine_end(WuWorld *world, WuEntity actor);

/* The names of a store's states, as soon as the store is there. */
void wu_machine_numbering_state(WuCoder *coder, const WuStore *store);
void wu_machines_state(WuCoder *coder);
/* The present number of a state that a save names, or WU_NO_STATE, which is noted as passed over. */
int wu_machine_match_state(WuCoder *coder, const WuMachineDefinition *machine, const char *owner,
                           const char *name);
/* Fills in an actor's active states, plus one, outermost first, and returns how many: WU_MAX_STATES at most. */
uint32_t wu_machine_active_states(WuWorld *world, WuEntity actor, uint8_t *states);
/* After a load, for a machine whose definition has changed: timeouts, tasks and requests. Runs hooks. */
void wu_machine_follow_changes(WuWorld *world, WuEntity actor);
/* Whether a load has left any task with no place in its code; and starts those again. Runs hooks. */
bool wu_tasks_are_adrift(const WuWorld *world);
void wu_tasks_restart_adrift(WuWorld *world);

/* A plain machine's struct lies outside the world, unless it is within shared data. These find it in the first
 * case, by where the world that is being replaced has it, and at the end of a load write it there. */
struct WuCarriedMachines *wu_plain_machines_carry(WuWorld *world, WuSave *scratch);
void wu_plain_machines_commit(WuCoder *coder);
void wu_plain_machines_state(WuCoder *coder);
/* From the procedures' create function: what gives each shared struct in turn, and false past the last. */
typedef bool WuSharedReader(const WuWorld *world, uint32_t index, const WuType **type, void **data);
void wu_plain_machines_look_in(WuWorld *world, WuSharedReader *shared);

/* An active state, as a version 1 save holds it. */
typedef struct WuSavedState {
    int state;
    uint32_t ticks; /* Since it was entered. */
} WuSavedState;

/* Exits what stands in the way of entering `state` afresh (WU_NO_STATE: everything). Runs hooks. */
void wu_machine_leave_for(WuWorld *world, WuEntity actor, int state);
/* After that, or in place of wu_machine_begin: enters saved states, at their ages, and whatever else must
 * then be active. Runs hooks. */
void wu_machine_resume(WuWorld *world, WuEntity actor, const WuSavedState *states, uint32_t count);
/* wu_now has jumped by this much, modulo 2^32. Active states keep their ages. */
void wu_machines_shift_time(WuWorld *world, uint32_t ticks);

/* Whether a task waits for this event, or an active state has a row on it, or has listened for it since it was
 * entered just now. It looks at everything, so it is slow. */
bool wu_machines_wait_for(WuWorld *world, const WuEventType *type);

/* As a tick begins: lets the states entered since the last one update. */
void wu_machines_begin_tick(WuWorld *world);
/* Runs conditions and updates for every actor of one role, grouped by state. */
void wu_machines_update(WuWorld *world, WuRole role);
/* Stops every plain machine. */
void wu_machines_shut_down(WuWorld *world);

/* Starts a task in the scope of `cx` and runs it to its first wait. Runs a hook. */
void wu_task_run_now(WuContext *cx, WuHook *hook, bool finishes_state);

#endif
