/* Machines, for the folders whose actors have one. */
#ifndef WU_MACHINE_MACHINE_H
#define WU_MACHINE_MACHINE_H

#include "kernel/actor.h"

bool wu_machines_create(WuWorld *world);
bool wu_tasks_create(WuWorld *world);

/* A new store whose actors run `machine`, which may have no states. NULL, reported, if it is malformed. */
WuStore *wu_machine_store(WuContext *cx, WuRole role, const WuType *type, const WuMachineDefinition *machine);
/* The index of a state by name, or WU_NO_STATE. */
int wu_machine_find_state(const WuMachineDefinition *machine, const char *name);

/* Enters `first` (WU_NO_STATE: the machine's own) in a placed actor, unless it has been retired. Runs hooks. */
void wu_machine_begin(WuWorld *world, WuEntity actor, int first);
/* Exits every active state of a retired actor, innermost first. Runs hooks. */
void wu_machine_end(WuWorld *world, WuEntity actor);

/* As a tick begins: lets the states entered since the last one update. */
void wu_machines_begin_tick(WuWorld *world);
/* Runs conditions and updates for every actor of one role, grouped by state. */
void wu_machines_update(WuWorld *world, WuRole role);
/* Stops every plain machine. */
void wu_machines_shut_down(WuWorld *world);

/* Starts a task in the scope of `cx` and runs it to its first wait. Runs a hook. */
void wu_task_run_now(WuContext *cx, WuHook *hook, bool finishes_state);

#endif
