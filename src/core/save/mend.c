/* After a world has been read: what a changed game needs before it can go on. The hooks that this runs see
 * wu_restoring, and whatever they do to saved fields, poses and dice is undone, so that nothing is paid twice.
 */
#include "save/transfer.h"

#include "entity/entity.h"
#include "kernel/queue.h"
#include "machine/machine.h"
#include "procedure/procedure.h"
#include "world/checkpoints.h"
#include <windup/form.h>
#include <windup/pose.h>
#include <windup/scope.h>

/* A struct as it was before any hook ran. */
typedef struct Kept {
    struct Kept *next;
    const WuDataPlan *plan;
    void *data;
    WuEntity actor; /* Null for shared data. */
    WuScope node;   /* Of shared data. */
    bool posed;
    WuEntity parent;
    WuPose pose;
} Kept;

typedef struct Mend {
    WuMending mending;
    WuWorld *world;
    uint32_t slot_count; /* Of the actors that were loaded. */
    Kept *kept;
    WuRandom dice;
} Mend;

static bool has_kind(const WuRestorer *restorer, const WuType *kind) {
    return !wu_name_is_new(((const WuMending *)restorer)->coder->transfer, kind->name);
}

/* The newest that was loaded. */
static const Kept *kept_shared(const Mend *mend, const WuType *type) {
    const Kept *kept = mend->kept;
    while (kept && !(wu_is_null(kept->actor) && kept->plan->type == type)) kept = kept->next;
    return kept;
}

static void fill_shared(const WuRestorer *restorer, const WuType *type, void *object) {
    const Kept *kept = kept_shared((const Mend *)restorer, type);
    if (kept) wu_plan_copy(kept->plan, WU_FROM_SAVE, object, kept->data);
}

static bool has_mark(const Mend *mend, uint32_t actor, uint8_t mark) {
    return actor < mend->slot_count && mend->mending.coder->actors->marks[actor] & mark;
}

static bool is_lost(const WuCoder *coder, uint32_t node) {
    return node < coder->nodes->count && coder->nodes->marks[node] & WU_MARK_LOST &&
           wu_node_at(coder->world, node)->generation & 1;
}

static bool is_shared_data(const WuWorld *world, uint32_t node) {
    return wu_node_at(world, node)->class_index == world->procedures->shared_class &&
           *((const WuShared *)wu_node_at(world, node)->data.cell)->type->name;
}

/* Shared data outlives a state that has gone, since the one that is entered in its place may want it. */
static void end_lost_nodes(Mend *mend) {
    WuCoder *coder = mend->mending.coder;
    WuWorld *world = mend->world;
    for (uint32_t node = 1; node < coder->nodes->count; node++)
        if (is_lost(coder, node) && !is_shared_data(world, node)) wu_offer(coder, &mend->mending.lost, node);
    for (uint32_t node = 1; node < coder->nodes->count; node++) {
        if (!is_lost(coder, node)) continue;
        if (is_shared_data(world, node)) wu_node_at(world, node)->state = 0;
        else wu_node_end(world, node);
    }
    /* Their places may be taken now. */
    for (uint32_t node = 1; node < coder->nodes->count; node++)
        if (!is_lost(coder, node)) coder->nodes->marks[node] = 0;
}

/* If its place has been taken. Otherwise it stays, for the life of its actor. */
static void end_orphaned_data(Mend *mend) {
    WuContext root = wu_root_context(mend->world);
    for (const Kept *kept = mend->kept; kept; kept = kept->next) {
        const WuNode *node = wu_node_find(mend->world, kept->node.index, kept->node.generation,
                                          mend->world->procedures->shared_class);
        if (node && is_lost(mend->mending.coder, kept->node.index) &&
            wu_find_shared_data(&root, kept->plan->type) != (const WuShared *)node->data.cell + 1)
            wu_node_end(mend->world, kept->node.index);
    }
}

static void end_lost_actors(Mend *mend) {
    WuContext root = wu_root_context(mend->world);
    for (uint32_t i = 1; i < mend->slot_count; i++) {
        WuEntity actor = wu_actor_at(mend->world, i);
        if (!has_mark(mend, i, WU_MARK_LOST)) continue;
        wu_hide(&root, actor);
        wu_close(&root, (WuForm){actor.index, actor.generation});
        wu_machine_stop(&root, (WuMachine){actor.index, actor.generation});
    }
}

void wu_rebuild_transients(WuWorld *world) {
    for (uint32_t i = 0; i < world->procedures->shared.count; i++) {
        WuShared *shared = world->procedures->shared.items[i];
        WuContext cx;
        if (shared->type->rebuild && wu_node_context(world, shared->node, &cx))
            shared->type->rebuild(&cx, shared + 1);
    }
    for (uint32_t i = 0; i < world->actors->stores.count; i++) {
        const WuStore *store = world->actors->stores.items[i];
        for (uint32_t row = 0; store->type && store->type->rebuild && row < store->count; row++) {
            if (wu_is_null(store->owners[row])) continue;
            WuContext cx = wu_actor_context(world, store->owners[row].index);
            store->type->rebuild(&cx, cx.data);
        }
    }
}

static Kept *keep(Mend *mend, const WuType *type, const void *data) {
    WuCoder *coder = mend->mending.coder;
    const WuDataPlan *plan = wu_loaded_plan(coder, type);
    void *copy = plan ? wu_code_allocate(coder, 1, type->size) : NULL;
    Kept *kept = copy ? wu_code_allocate(coder, 1, sizeof *kept) : NULL;
    if (!kept) return NULL;
    *kept = (Kept){mend->kept, plan, .data = memcpy(copy, data, type->size)};
    return mend->kept = kept;
}

static void keep_all(Mend *mend) {
    WuWorld *world = mend->world;
    WuContext root = wu_root_context(world);
    mend->dice = world->clock->dice;
    for (uint32_t i = 1; i < mend->slot_count; i++) {
        WuContext cx = wu_actor_context(world, i);
        Kept *kept = cx.type ? keep(mend, cx.type, cx.data) : NULL;
        if (!kept) continue;
        kept->actor = cx.self;
        kept->posed = world->actors->slots.items[i].flags & WU_ACTOR_POSED;
        kept->parent = wu_parent(&root, cx.self);
        if (kept->posed) kept->pose = wu_local_pose(&root, cx.self);
    }
    for (uint32_t i = 0; i < world->procedures->shared.count; i++) {
        const WuShared *shared = world->procedures->shared.items[i];
        Kept *kept = keep(mend, shared->type, shared + 1);
        if (kept) kept->node = WU_NODE_HANDLE(WuScope, world, shared->node);
    }
}

static void put_pose_back(WuContext *root, const Kept *kept) {
    WuPose now = wu_local_pose(root, kept->actor);
    if (!wu_same(wu_parent(root, kept->actor), kept->parent)) return;
    if (wu_distance(now.position, kept->pose.position) > 0)
        wu_set_position(root, kept->actor, kept->pose.position);
    if (now.yaw != kept->pose.yaw) wu_set_yaw(root, kept->actor, kept->pose.yaw);
    if (now.scale != kept->pose.scale) wu_set_scale(root, kept->actor, kept->pose.scale);
}

static void put_all_back(const Mend *mend) {
    WuWorld *world = mend->world;
    WuContext root = wu_root_context(world);
    world->clock->dice = mend->dice;
    for (const Kept *kept = mend->kept; kept; kept = kept->next) {
        const WuNode *node =
            wu_node_find(world, kept->node.index, kept->node.generation, world->procedures->shared_class);
        void *data = node ? (WuShared *)node->data.cell + 1 : wu_as(&root, kept->actor)->data;
        if (data) wu_plan_copy(kept->plan, WU_FROM_SAVE, data, kept->data);
        if (data && kept->posed) put_pose_back(&root, kept);
        /* And into what a state that was entered afresh has shared in its place. */
        data =
            kept_shared(mend, kept->plan->type) == kept ? wu_find_shared_data(&root, kept->plan->type) : NULL;
        if (data) wu_plan_copy(kept->plan, WU_FROM_SAVE, data, kept->data);
    }
}

/* A game whose procedure state has been renamed with no word of it is better continued there than at its title.
 */
static void enter_procedures(Mend *mend) {
    WuWorld *world = mend->world;
    const WuSave *save = mend->mending.coder->transfer->save;
    WuEntity procedures = world->actors->procedures;
    WuSavedState wanted = {WU_NO_STATE, 0};
    if (!has_mark(mend, procedures.index, WU_MARK_UNENTERED)) return;
    wu_schema_procedure(world, save->schema, &wanted.state, NULL);
    wu_machine_resume(world, procedures, &wanted, wanted.state != WU_NO_STATE && !save->whole);
    WuContext cx = wu_actor_context(world, procedures.index);
    if (!wu_in_state(&cx, wanted.state)) return;
    for (uint32_t i = 1; i < mend->slot_count; i++)
        if (has_mark(mend, i, WU_MARK_HOMELESS))
            world->actors->slots.items[i].procedure = (uint8_t)(wanted.state + 1);
}

static bool has_changed(const Mend *mend, uint32_t actor) {
    const WuActor *slot = &mend->world->actors->slots.items[actor];
    return slot->generation & 1 && slot->store < mend->mending.coder->actors->store_count &&
           mend->mending.coder->actors->stores[slot->store].changed;
}

static void follow_the_code(Mend *mend) {
    WuWorld *world = mend->world;
    for (uint32_t i = 1; i < mend->slot_count; i++)
        if (has_changed(mend, i)) wu_machine_follow_changes(world, wu_actor_at(world, i));
    wu_tasks_restart_adrift(world);
    enter_procedures(mend);
    for (uint32_t i = 1; i < mend->slot_count; i++)
        if (has_mark(mend, i, WU_MARK_UNENTERED)) wu_machine_resume(world, wu_actor_at(world, i), NULL, 0);
}

static bool lacks_fields(const WuCoder *coder) {
    const WuLegend *types = &coder->legends->all[WU_LEGEND_TYPES];
    for (uint32_t i = 0; i < types->count; i++)
        if (types->entries[i].plan && types->entries[i].plan->incomplete) return true;
    return false;
}

static bool needs_mending(const Mend *mend) {
    const WuCoder *coder = mend->mending.coder;
    for (uint32_t i = 1; i < mend->slot_count; i++)
        if (has_mark(mend, i, WU_MARK_LOST | WU_MARK_UNENTERED) || has_changed(mend, i)) return true;
    for (uint32_t node = 1; node < coder->nodes->count; node++)
        if (is_lost(coder, node)) return true;
    return coder->transfer->other_build || lacks_fields(coder) || wu_tasks_are_adrift(mend->world);
}

/* Only the present world's checkpoints have images. An earlier world's are found again at a rewind. */
static void give_checkpoints_their_images(WuCoder *coder) {
    const WuCheckpoints *all = coder->world->checkpoints;
    for (uint32_t i = 0; coder->transfer->checkpoint_images && i < all->records.count; i++) {
        WuCheckpointRecord *record = &all->records.items[i];
        record->image = record->taken ? coder->transfer->checkpoint_images[i] : NULL;
        if (record->taken && !record->image) wu_node_lose(coder, record->node.index);
    }
}

static void mend_all(Mend *mend) {
    WuCoder *coder = mend->mending.coder;
    WuWorld *world = mend->world;
    world->actors->restoring = &mend->mending.restorer;
    end_lost_nodes(mend);
    end_lost_actors(mend);
    wu_take_offers(&mend->mending, mend->mending.root);
    wu_rebuild_transients(world);
    if (coder->transfer->other_build || mend->mending.lost.first || lacks_fields(coder))
        wu_rehearse(&mend->mending);
    keep_all(mend);
    follow_the_code(mend);
    wu_queue_settle(world);
    put_all_back(mend);
    end_orphaned_data(mend);
    world->actors->restoring = NULL;
}

void wu_mend(WuCoder *coder, const WuOffers *root) {
    WuWorld *world = coder->world;
    Mend mend = {
        {{has_kind, fill_shared}, coder, .root = root}, world, .slot_count = world->actors->slots.count};
    give_checkpoints_their_images(coder);
    if (needs_mending(&mend)) mend_all(&mend);
    else wu_rebuild_transients(world);
    /* A checkpoint's world is answered when it is rewound to. */
    if (coder->top == &coder->transfer->save->root && !coder->transfer->save->whole)
        wu_answer_unless_it_quits(coder, &mend.mending.restorer);
}
