#include "world/state.h"

#include "animation/looks.h"
#include "asset/asset.h"
#include "asset/table.h"
#include "entity/entity.h"
#include "event/event.h"
#include "input/input.h"
#include "kernel/saved.h"
#include "machine/machine.h"
#include "procedure/procedure.h"
#include "scene/scene.h"
#include "sound/sound.h"
#include "space/space.h"
#include "tile/tiles.h"
#include "tween/tweens.h"
#include "ui/forms.h"
#include "world/checkpoints.h"
#include <windup/world.h>

/* A store whose type has gone is loaded as one of these, so that the others keep their numbers. */
WU_DECLARE_KIND(WuLostKind, WU_NO_DATA);
WU_DEFINE_KIND(WuLostKind, WU_NO_FIELDS);
WU_DECLARE_FORM(WuLostForm, WU_NO_DATA);
WU_DEFINE_FORM(WuLostForm, WU_NO_FIELDS);

static const WuMachineDefinition *own_machine(const WuStore *store) {
    if (store->role == WU_ROLE_ENTITY) return &wu_store_kind(store)->machine;
    return store->role == WU_ROLE_FORM ? &((const WuFormType *)store->type)->machine
                                       : &WU_INFO(WuLostKind)->machine;
}

static WuStore *add_store(WuWorld *world, WuRole role, const WuType *type, const WuMachineType *machine) {
    WuContext root = wu_root_context(world);
    if (role == WU_ROLE_FORM)
        return wu_form_store(&root, type ? (const WuFormType *)type : WU_INFO(WuLostForm));
    if (role == WU_ROLE_ENTITY)
        return type ? wu_entity_store(&root, (const WuKind *)type, machine)
                    : wu_entity_store(&root, WU_INFO(WuLostKind), NULL);
    return wu_machine_store(&root, role, type ? type : WU_TYPE(WuLostKind),
                            type && machine ? &machine->machine : &WU_INFO(WuLostKind)->machine);
}

static const WuStore *code_store(WuCoder *coder, const WuStore *store) {
    WuRole role = store ? store->role : WU_ROLE_ENTITY;
    wu_code_within(coder, "role", role, WU_ROLE_FORM, WU_ROLE_ENTITY);
    WuNameSort sort = role == WU_ROLE_ENTITY ? WU_NAME_OF_WuKind
                      : role == WU_ROLE_FORM ? WU_NAME_OF_WuFormType
                                             : WU_NAME_OF_WuData;
    const char *lost = "";
    const WuType *type = wu_code_type(coder, "type", store ? store->type : NULL, sort, &lost);
    const WuMachineType *machine =
        store && store->machine != own_machine(store) ? (const WuMachineType *)store->machine : NULL;
    machine = wu_code_descriptor(coder, "machine", WU_LEGEND_MACHINES, machine,
                                 machine ? machine->machine.name : NULL);
    if (store || !wu_code_ok(coder)) return store;
    store = add_store(coder->world, role, type, machine);
    if (!store) wu_code_refuse(coder, "a machine is defined wrongly, or memory ran out");
    else if (!type || (role == WU_ROLE_MACHINE && !machine)) coder->actors->stores[store->index].lost = lost;
    return store;
}

/* Their order is the order of updates. The root's and the procedures' are made with the world. */
static void stores_state(WuCoder *coder) {
    const WuActors *actors = coder->world->actors;
    uint32_t count = actors->stores.count;
    wu_code_within(coder, "count", count, 2, UINT16_MAX + 1);
    if (wu_loading(coder)) {
        WuLoadedStore *stores = wu_code_allocate(coder, count, sizeof *stores);
        coder->actors = wu_code_allocate(coder, 1, sizeof *coder->actors);
        if (coder->actors) *coder->actors = (WuLoadedActors){stores, .store_count = count};
    }
    for (uint32_t i = 1; i < count && wu_code_ok(coder); i++) {
        const WuStore *store = i < actors->stores.count ? actors->stores.items[i] : NULL;
        if (i > 1) store = code_store(coder, store);
        if (store) wu_machine_numbering_state(coder, store);
    }
}

/* Each may rely on those before it. These names are in saves. */
static const struct {
    const char *name;
    void (*state)(WuCoder *coder);
} modules[] = {
    {"assets", wu_assets_state},
    {"stores", stores_state},
    {"actors", wu_actors_state},
    {"nodes", wu_nodes_state},
    {"clock", wu_clock_state},
    {"tables", wu_tables_state},
    {"owned", wu_owned_state},
    {"ties", wu_ties_state},
    {"timers", wu_timers_state},
    {"events", wu_events_state},
    {"machines", wu_machines_state},
    {"shared", wu_shared_state},
    {"plain machines", wu_plain_machines_state},
    {"input", wu_input_state},
    {"settings", wu_settings_state},
    {"bodies", wu_bodies_state},
    {"tiles", wu_tiles_state},
    {"ways", wu_ways_state},
    {"camera", wu_camera_state},
    {"entities", wu_entities_state},
    {"scenes", wu_scenes_state},
    {"looks", wu_looks_state},
    {"sounds", wu_sounds_state},
    {"forms", wu_forms_state},
    {"tweens", wu_tweens_state},
    {"checkpoints", wu_checkpoints_state},
    {"queue", wu_queue_state},
    {NULL, wu_rows_state}, /* All structs are in the section "data". */
    {NULL, wu_procedures_state},
    {NULL, wu_nodes_check_claims},
};

void wu_world_state(WuCoder *coder) {
    if (!wu_hashing(coder)) wu_legends_open(coder);
    for (size_t i = 0; i < WU_COUNT(modules) && wu_code_ok(coder); i++) {
        coder->latest = NULL;
        if (modules[i].name) wu_code_enter(coder, modules[i].name);
        modules[i].state(coder);
        if (modules[i].name) wu_code_leave(coder);
    }
}

static uint64_t hash_of(WuWorld *world, bool rules_only) {
    WuCoder coder = {WU_HASHING, .world = world, .rules_only = rules_only};
    wu_world_state(&coder);
    return coder.hasher.state;
}

uint64_t wu_world_hash(WuWorld *world) { return hash_of(world, true); }
uint64_t wu_world_hash_with_view(WuWorld *world) { return hash_of(world, false); }
