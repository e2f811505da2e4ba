/* A save is made before it is answered, so the world in it has never heard WuSaved. Nor has one in a checkpoint
 * from that tick. When such a world comes back, it is answered if something in it would otherwise wait for
 * ever. But not if that was a "Save and quit", since then every load would quit again. */
#include "save/transfer.h"

#include "kernel/queue.h"
#include "machine/machine.h"
#include "procedure/procedure.h"
#include "save/slots.h"
#include "world/checkpoints.h"

static void fire_answer(WuWorld *world) {
    WuSaved saved = {.ok = true, .loaded = true};
    memcpy(saved.slot, world->checkpoints->unanswered, sizeof saved.slot);
    wu_fire_from(wu_root(world), WuSaved, &saved);
}

void wu_answer_again(WuWorld *world) {
    if (*world->checkpoints->unanswered && wu_machines_wait_for(world, WU_INFO(WuSaved))) fire_answer(world);
    *world->checkpoints->unanswered = 0;
}

static void try_answer(WuCoder *coder, void *quits) {
    WuWorld *world = coder->world;
    int state;
    fire_answer(world);
    wu_queue_settle(world);
    wu_schema_procedure(world, coder->transfer->save->schema, &state, NULL);
    *(bool *)quits = wu_quit_requested(world, NULL) ||
                     (state != WU_NO_STATE && !wu_in_state(wu_procedures(wu_root(world)), state));
}

void wu_answer_unless_it_quits(WuCoder *coder, const WuRestorer *restorer) {
    WuWorld *world = coder->world;
    bool quits = !*world->checkpoints->unanswered || !wu_machines_wait_for(world, WU_INFO(WuSaved));
    world->actors->restoring = restorer;
    if (!quits) wu_in_a_copy(coder, try_answer, &quits);
    world->actors->restoring = NULL;
    if (!quits) fire_answer(world);
    *world->checkpoints->unanswered = 0;
}
