#include "entity/entity.h"
#include "event/event.h"
#include "kernel/node.h"
#include "kernel/timer.h"
#include "machine/machine.h"
#include "procedure/procedure.h"
#include "ui/forms.h"
#include "world/driver.h"
#include <windup/form.h>
#include <windup/inspect.h>

void wu_observe(WuWorld *world, WuObserver observer) { world->observer = observer; }

const char *wu_phase_name(WuPhase phase) {
    static const char *const names[WU_PHASE_COUNT] = {"input",    "forms",    "procedures", "timers",
                                                      "machines", "entities", "movement",   "animation"};
    return (size_t)phase < WU_COUNT(names) ? names[phase] : "";
}

static const char *or_empty(const char *text) { return text ? text : ""; }

static const WuFormType *form_type(const WuStore *store) {
    return store->role == WU_ROLE_FORM ? (const WuFormType *)store->type : NULL;
}

static const char *group_of(const WuStore *store) {
    if (form_type(store)) return or_empty(form_type(store)->group);
    return wu_store_kind(store) ? or_empty(wu_store_kind(store)->group) : "";
}

bool wu_describe(WuWorld *world, WuEntity entity, WuDescription *description) {
    *description = (WuDescription){.kind = "", .group = "", .asset = ""};
    const WuActor *slot = wu_actor_find(world, entity);
    if (!slot) return false;
    const WuStore *store = wu_actor_store(world, slot);
    WuAsset asset = form_type(store) ? wu_form_layout(world, entity) : wu_entity_asset(world, entity);
    *description = (WuDescription){
        .role = store->role,
        .kind = store->name,
        .group = group_of(store),
        .asset = wu_asset_address(world, asset),
        .type = store->type,
        .data = store->type && slot->flags & WU_ACTOR_PLACED ? wu_store_data(store, slot->row) : NULL,
        .machine = store->chart ? store->machine : NULL};
    return true;
}

static WuOwned describe_node(WuWorld *world, const WuStore *store, const WuNode *node) {
    const WuNodeClass *node_class = world->nodes->classes[node->class_index];
    WuOwned owned = {.what = node_class->name,
                     .state = node->state ? store->state_name(store, node->state) : ""};
    if (node_class->describe) node_class->describe(world, node->data, owned.detail, sizeof owned.detail);
    for (; !node->top; node = wu_node_at(world, node->parent)) owned.depth++;
    return owned;
}

uint32_t wu_list_owned(WuWorld *world, WuEntity entity, WuOwned *owned, uint32_t capacity) {
    const WuActor *slot = wu_actor_find(world, entity);
    uint32_t count = 0;
    for (uint32_t node = slot ? slot->first_node : 0; node; node = wu_node_following(world, node), count++)
        if (count < capacity)
            owned[count] = describe_node(world, wu_actor_store(world, slot), wu_node_at(world, node));
    return count;
}

/* Store 0 is the root's, which is no pool. */
static const WuStore *pool_at(const WuWorld *world, uint32_t index) {
    return index < world->actors->stores.count - 1 ? world->actors->stores.items[index + 1] : NULL;
}

bool wu_describe_pool(WuWorld *world, uint32_t index, WuPoolInfo *pool) {
    const WuStore *store = pool_at(world, index);
    if (store) *pool = (WuPoolInfo){store->role, store->name, group_of(store), store->alive, store->capacity};
    return store != NULL;
}

WuEntity wu_pool_member(WuWorld *world, uint32_t pool, uint32_t row) {
    const WuStore *store = pool_at(world, pool);
    return store && row < store->count && !wu_is_null(store->owners[row]) ? store->owners[row] : (WuEntity){0};
}

bool wu_describe_shared(WuWorld *world, uint32_t index, WuDescription *description) {
    if (index >= world->procedures->shared.count) return false;
    const WuShared *shared = world->procedures->shared.items[index];
    *description =
        (WuDescription){WU_ROLE_PROCEDURE, shared->type->name, "", "", shared->type, shared + 1, NULL};
    return true;
}

WuCensus wu_census(WuWorld *world) {
    WuCensus census = {.listeners = wu_listeners_count(world),
                       .timers = wu_timers_count(world),
                       .tasks = wu_tasks_count(world),
                       .holds = world->clock->holds,
                       .bytes = sizeof(WuDriver) + wu_heap_bytes(world->heap)};
    for (uint32_t i = 0; i < world->actors->stores.count; i++) {
        const WuStore *store = world->actors->stores.items[i];
        if (store->role == WU_ROLE_ENTITY) census.entities += store->alive;
        if (store->role == WU_ROLE_FORM) census.forms += store->alive;
        if (store->role == WU_ROLE_MACHINE) census.machines += store->alive;
    }
    for (uint8_t i = 0; i < world->nodes->class_count; i++) census.owned += world->nodes->live[i];
    return census;
}
