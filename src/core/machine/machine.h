/* Machines, for the folders whose actors have one. */
#ifndef WU_MACHINE_MACHINE_H
#define WU_MACHINE_MACHINE_H

#include "kernel/actor.h"
#include <windup/machine.h>

bool wu_machines_create(WuWorld *world);
void wu_machines_hash(const WuWorld *world, WuHasher *hasher);
bool wu_tasks_create(WuWorld *world);
uint32_t wu_tasks_count(const WuWorld *world);

/* A new store whose actors run `machine`, which may have no states. NULL, reported, if it is malformed. */
WuStore *wu_machine_store(WuContext *cx, WuRole role, const WuType *type, const WuMachineDefinition *machine);
/* The same, unless there is such a store already. */
WuStore *wu_machine_find_store(WuContext *cx, WuRole role, const WuType *type,
                               const WuMachineDefinition *machine);

/* Enters `first` (WU_NO_STATE: the machine's own) in a placed actor, unless it has been retired. Runs hooks. */
void wu_machine_begin(WuWorld *world, WuEntity actor, int first);
/* Exits every active state of a retired actor, innermost first. Runs hooks. */
void wu_machine_end(WuWorld *world, WuEntity actor);

/* For saves. Fills in an actor's active states, outermost first, and returns how many: WU_MAX_STATES at most.
 */
uint32_t wu_machine_states(WuWorld *world, WuEntity actor, WuSavedState *states);
/* Exits what stands in the way of entering `state` afresh (WU_NO_STATE: everything). Runs hooks. */
void wu_machine_leave_for(WuWorld *world, WuEntity actor, int state);
/* After that, or in place of wu_machine_begin: enters saved states, at their ages. Runs hooks. */
void wu_machine_resume(WuWorld *world, WuEntity actor, const WuSavedState *states, uint32_t count);
/* wu_now has jumped by this much, modulo 2^32. Active states keep their ages. */
void wu_machines_shift_time(WuWorld *world, uint32_t ticks);

/* As a tick begins: lets the states entered since the last one update. */
void wu_machines_begin_tick(WuWorld *world);
/* Runs conditions and updates for every actor of one role, grouped by state. */
void wu_machines_update(WuWorld *world, WuRole role);
/* Stops every plain machine. */
void wu_machines_shut_down(WuWorld *world);

/* Starts a task in the scope of `cx` and runs it to its first wait. Runs a hook. */
void wu_task_run_now(WuContext *cx, WuHook *hook, bool finishes_state);

#endif
