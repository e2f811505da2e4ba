/* The tick. */
#include "animation/looks.h"
#include "asset/asset.h"
#include "entity/entity.h"
#include "entity/instances.h"
#include "input/input.h"
#include "kernel/queue.h"
#include "kernel/timer.h"
#include "machine/machine.h"
#include "scene/scene.h"
#include "sound/sound.h"
#include "space/space.h"
#include "tween/tweens.h"
#include "ui/forms.h"
#include "world/checkpoints.h"
#include "world/driver.h"

/* Settles what the last phase queued, and begins the next. */
WU_INLINE void begin(WuWorld *world, WuPhase phase) {
    wu_queue_settle(world);
    if (WU_UNLIKELY(world->observer.phase != NULL)) world->observer.phase(world->observer.user, phase);
}

WU_INLINE void update_machines(WuWorld *world, WuRole role) {
    if (world->actors->updating_roles >> role & 1) wu_machines_update(world, role);
}

static void take_input(WuWorld *world, const WuInput *input) {
    WuInput touched;
    wu_input_begin_tick(world, wu_forms_take_fingers(world, input, &touched));
}

void wu_step(WuWorld *world, const WuInput *input) {
    if (WU_UNLIKELY(world->driver->busy) && !wu_world_is_idle(world, "wu_step")) return;
    world->driver->busy = true;

    if (WU_UNLIKELY(world->driver->asset_delay)) wu_assets_ask_due(world);
    begin(world, WU_PHASE_INPUT);
    wu_clock_advance(world->clock);
    bool running = !world->clock->paused;
    world->driver->root.dt = world->clock->dt;
    if (WU_UNLIKELY(world->queue->postponed.count)) wu_queue_resume(world);
    if (world->actors->updating_roles) wu_machines_begin_tick(world);
    if (input || wu_input_was_given(world)) take_input(world, input);
    wu_space_begin_tick(world);

    begin(world, WU_PHASE_FORMS);
    wu_forms_step(world);
    update_machines(world, WU_ROLE_FORM);

    begin(world, WU_PHASE_PROCEDURES);
    wu_space_read_pointer(world);
    update_machines(world, WU_ROLE_PROCEDURE);

    begin(world, WU_PHASE_TIMERS);
    wu_timers_step(world);
    wu_scenes_step(world);

    begin(world, WU_PHASE_MACHINES);
    if (running) update_machines(world, WU_ROLE_MACHINE);
    if (running) update_machines(world, WU_ROLE_ENTITY);

    begin(world, WU_PHASE_ENTITIES);
    if (running) wu_entities_update(world);
    wu_queue_settle(world);
    wu_tweens_step(world);

    begin(world, WU_PHASE_MOVEMENT);
    if (running) wu_looks_move(world);
    if (running) wu_space_step(world);

    begin(world, WU_PHASE_ANIMATION);
    wu_looks_step(world);
    wu_queue_settle(world);
    wu_forms_end_tick(world);
    wu_sounds_step(world);
    wu_instances_tick(world);

    begin(world, WU_PHASE_COUNT);
    if (WU_UNLIKELY(world->checkpoints->has_work)) wu_checkpoints_work(world);
    world->driver->busy = false;
}

void wu_settle(WuWorld *world) {
    if (!wu_world_is_idle(world, "wu_settle")) return;
    world->driver->busy = true;
    wu_queue_settle(world);
    world->driver->busy = false;
}
