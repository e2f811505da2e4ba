/* The procedures are one actor with a machine. An entity costs its procedure nothing but a byte that names the
 * state, so the state finds its entities by one pass over all actors as it ends. */
#include "procedure/procedure.h"

#include "kernel/queue.h"
#include "kernel/saved.h"
#include "machine/machine.h"
#include <windup/entity.h>
#include <windup/scope.h>

/* Hide hooks may show more, which join the same state and are cancelled in the next pass. */
void wu_procedure_end_members(WuWorld *world, uint8_t state) {
    WuContext root = wu_root_context(world);
    for (bool ended = true; ended;) {
        ended = false;
        for (uint32_t i = 1; i < world->actors->slots.count; i++) {
            const WuActor *slot = &world->actors->slots.items[i];
            if (slot->procedure == state && wu_is_live_entity(slot)) wu_hide(&root, wu_actor_at(world, i));
        }
        for (uint32_t i = 1; i < world->actors->slots.count; i++) {
            const WuActor *slot = &world->actors->slots.items[i];
            if (slot->procedure != state || !(slot->flags & WU_ACTOR_RETIRED) ||
                i == world->actors->procedures.index)
                continue;
            wu_queue_end_now(world, wu_actor_at(world, i));
            ended = true;
        }
    }
}

/* Only a state's exit ends this node, so unlike other releases it may run hooks. Its rank puts those after the
 * state's listeners and timers have ended, and before its shared data has. */
static void release_members(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    wu_procedure_end_members(world, (uint8_t)data.ids[0]);
}

/* That of a state which has gone names none, since its entities are given to another. */
static void members_state(WuCoder *coder, uint32_t node, WuEntity owner) {
    WuNode *members = wu_node_at(coder->world, node);
    if (wu_code_require(coder, members->top && wu_same(owner, coder->world->actors->procedures),
                        "only a procedure has members"))
        members->data.ids[0] = members->state ? members->state : WU_EVERY_STATE;
}

bool wu_procedure_is_within(const WuWorld *world, uint8_t state, const char *outer) {
    const WuMachineDefinition *machine =
        wu_actor_store(world, wu_actor_find(world, world->actors->procedures))->machine;
    int above = state - 1, wanted = wu_machine_find_state(machine, outer);
    while (above != WU_NO_STATE && above != wanted)
        above = wu_machine_find_state(machine, machine->states[above].parent);
    return above == wanted;
}

/* The nearest of a saved state and its ancestors that is active now. */
static uint8_t surviving_state(WuContext *procedures, const WuLoadedStore *loaded, uint8_t saved) {
    for (uint32_t steps = 0; saved && saved <= loaded->state_count && steps < WU_MAX_STATES; steps++) {
        if (wu_in_state(procedures, loaded->states[saved] - 1)) return loaded->states[saved];
        saved = loaded->parents[saved];
    }
    return 0;
}

void wu_procedures_state(WuCoder *coder) {
    WuWorld *world = coder->world;
    if (!wu_loading(coder)) return;
    WuContext procedures = wu_actor_context(world, world->actors->procedures.index);
    const WuLoadedStore *loaded = &coder->actors->stores[wu_actor_find(world, procedures.self)->store];
    for (uint32_t i = 1; i < world->actors->slots.count; i++) {
        WuActor *slot = &world->actors->slots.items[i];
        uint8_t saved = slot->procedure;
        slot->procedure = surviving_state(&procedures, loaded, saved);
        if (saved && !slot->procedure) coder->actors->marks[i] |= WU_MARK_HOMELESS;
    }
}

static void entering(WuContext *cx) {
    wu_node_add(cx, cx->world->procedures->members_class, (WuNodeData){.ids = {cx->state}});
}

static void run_start(WuWorld *world, const void *job) {
    (void)job;
    wu_machine_begin(world, world->actors->procedures, WU_NO_STATE);
}

static const char *name_start(const WuWorld *world, const void *job) {
    (void)world, (void)job;
    return "starting the procedures";
}

bool wu_procedures_create(WuWorld *world, const WuMachineType *machine) {
    static const WuNodeClass members = {
        .name = "its entities", .release = release_members, .state = members_state, .rank = 1};
    static const WuMachineType none = {.machine.name = "procedures"};
    static const WuJobClass starting = {.run = run_start, .name = name_start};
    WuProcedures *procedures = world->procedures =
        wu_heap_allocate(world->heap, sizeof *procedures, WU_BLOCK_STATE);
    if (!procedures) return false;
    procedures->members_class = wu_node_class(world, &members);
    wu_shared_create(world);

    WuContext root = wu_root_context(world);
    WuStore *store =
        wu_machine_store(&root, WU_ROLE_PROCEDURE, NULL, machine ? &machine->machine : &none.machine);
    if (!store) return false;
    store->entering = entering;
    WuEntity actor = world->actors->procedures = wu_actor_create(&root, store);
    return !wu_is_null(actor) && wu_actor_place(world, actor, NULL) && wu_queue_push(world, &starting, 0);
}

WuContext *wu_context_of_procedures(WuContext *cx, WuContext *storage) {
    return wu_context_of_entity(cx, cx->world->actors->procedures, storage);
}

void wu_quit(WuContext *cx, int status) {
    WuProcedures *procedures = cx->world->procedures;
    if (!procedures->quitting) procedures->status = status;
    procedures->quitting = true;
}

bool wu_quit_requested(const WuWorld *world, int *status) {
    if (status && world->procedures->quitting) *status = world->procedures->status;
    return world->procedures->quitting;
}
