/* Machines over the user's own structs. */
#include "kernel/tie.h"
#include "machine/instance.h"
#include <windup/scope.h>

static void run_stop(WuWorld *world, const void *job) {
    WuEntity actor = *(const WuEntity *)job;
    wu_machine_end(world, actor);
    wu_actor_destroy(world, actor);
}

static bool stop(WuWorld *world, WuEntity actor) {
    static const WuJobClass stopping = {.run = run_stop};
    const WuActor *slot = wu_actor_alive(world, actor);
    return slot && wu_actor_store(world, slot)->role == WU_ROLE_MACHINE &&
           wu_queue_ending(world, actor, &stopping);
}

static void stop_with_owner(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    stop(world, data.entity);
}

void wu_plain_machines_create(WuWorld *world) {
    static const WuNodeClass plain = {
        .name = "machine", .release = stop_with_owner, .listed = true, .ties = true};
    wu_job_class(world, &wu_plain_starting);
    world->machines->plain_class = wu_node_class(world, &plain);
}

static void run_start(WuWorld *world, const void *job) {
    const WuPlainStart *start = job;
    if (!wu_actor_alive(world, start->actor)) return;
    if (wu_actor_place(world, start->actor, &start->data)) wu_machine_begin(world, start->actor, WU_NO_STATE);
    else stop(world, start->actor);
}

static const char *name_start(const WuWorld *world, const void *job) {
    (void)world, (void)job;
    return "starting a machine";
}

const WuJobClass wu_plain_starting = {run_start, name_start, wu_plain_start_state, "machine"};

WuMachine wu_machine_start_data(WuContext *cx, const WuMachineType *machine, const WuType *type, void *data) {
    WuWorld *world = cx->world;
    if (!machine || !type || !data) {
        wu_report(cx, WU_ERROR_ARGUMENT, "a plain machine needs a definition and a struct");
        return (WuMachine){0};
    }
    WuStore *store = wu_machine_find_store(world, WU_ROLE_MACHINE, type, &machine->machine);
    if (!store) store = wu_machine_store(cx, WU_ROLE_MACHINE, type, &machine->machine);
    WuEntity actor = store ? wu_actor_create(cx, store) : (WuEntity){0};
    if (wu_is_null(actor)) return (WuMachine){0};
    WuPlainStart *start = wu_tie(cx, world->machines->plain_class, actor)
                              ? wu_queue_push(world, &wu_plain_starting, sizeof *start)
                              : NULL;
    if (!start) {
        stop(world, actor);
        return (WuMachine){0};
    }
    *start = (WuPlainStart){actor, data};
    return (WuMachine){actor.index, actor.generation};
}

bool wu_machine_stop(WuContext *cx, WuMachine machine) {
    return stop(cx->world, (WuEntity){machine.index, machine.generation});
}

WuContext *wu_context_of_machine(WuContext *cx, WuMachine machine, WuContext *storage) {
    return wu_context_of_entity(cx, (WuEntity){machine.index, machine.generation}, storage);
}

void wu_machines_shut_down(WuWorld *world) {
    for (uint32_t i = 1; i < world->actors->slots.count; i++) stop(world, wu_actor_at(world, i));
}
