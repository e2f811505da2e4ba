/* A status is two nodes. The inner one is its scope, which can end inside any hook. The outer one is its
 * record, which stays until the end hook has run at a settle point, and so makes sure that it runs exactly
 * once. */
#include "entity/entity.h"
#include "kernel/queue.h"
#include "kernel/saved.h"
#include "kernel/timer.h"
#include "machine/machine.h"
#include <stdio.h>
#include <windup/player.h>
#include <windup/scope.h>

/* A cell: the outer node's data. */
typedef struct Record {
    const WuStatus *status;
    WuTimer timer; /* Null if it lasts until removed. */
    WuScope scope; /* Null once it is over. */
    float amount;
    bool begun;
    uint8_t player; /* Whose its scope was as that ended. Only its end hook asks, so no save holds it. */
} Record;

typedef struct WuStatuses {
    float ending_amount; /* Of the status whose end hook is running. */
    uint8_t record_class, scope_class;
} WuStatuses;

static Record *record_at(const WuWorld *world, uint32_t node) { return wu_node_at(world, node)->data.cell; }

/* Jobs name a record by its node's index and generation. */
static Record *find_record(const WuWorld *world, WuNodeData handle) {
    const WuNode *node = wu_node_find(world, handle.ids[0], handle.ids[1], world->statuses->record_class);
    return node ? node->data.cell : NULL;
}

static void note_player(WuWorld *world, Record *record) {
    WuContext root = wu_root_context(world);
    if (record->status->end && !wu_is_null(record->scope))
        record->player = (uint8_t)wu_player(wu_in(&root, record->scope));
}

static void end_scope_of(WuWorld *world, uint32_t node) {
    note_player(world, record_at(world, node));
    wu_node_end(world, record_at(world, node)->scope.index);
}

static void conclude(WuWorld *world, uint32_t node) {
    note_player(world, record_at(world, node));
    Record record = *record_at(world, node);
    WuContext cx = wu_actor_context(world, wu_node_actor(world, node));
    record_at(world, node)->begun = false;
    wu_node_end(world, node);
    if (!record.begun || !record.status->end) return;
    world->statuses->ending_amount = record.amount;
    record.status->end(record.player ? wu_as_player(&cx, record.player) : &cx);
    world->statuses->ending_amount = 0;
}

static void run_end(WuWorld *world, const void *job) {
    const WuNodeData *handle = job;
    if (find_record(world, *handle)) conclude(world, handle->ids[0]);
}

static void release_scope(WuWorld *world, WuEntity owner, WuNodeData handle) {
    static const WuJobClass ending = {.run = run_end};
    Record *record = find_record(world, handle);
    record->scope = (WuScope){0};
    /* An entity that is going concludes its statuses itself. */
    WuNodeData *job = wu_actor_alive(world, owner) ? wu_queue_push(world, &ending, sizeof *job) : NULL;
    if (job) *job = handle;
}

static void release_record(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    wu_cell_give(world->heap, data.cell, sizeof(Record));
}

static void describe(WuWorld *world, WuNodeData data, char *text, size_t size) {
    (void)world;
    const char *name = ((const Record *)data.cell)->status->name;
    snprintf(text, size, "%s", name ? name : "");
}

static void record_state(WuCoder *coder, uint32_t node, WuEntity owner) {
    static const WuStatus lost = {0};
    Record *record = wu_code_cell(coder, node, sizeof *record);
    if (!record || !wu_code_require(coder,
                                    wu_node_at(coder->world, node)->top &&
                                        wu_shown(&(WuContext){.world = coder->world}, owner),
                                    "only a shown entity has a status"))
        return;
    record->status = wu_code_descriptor(coder, "status", WU_LEGEND_STATUSES, record->status,
                                        record->status ? record->status->name : NULL);
    if (!record->status) wu_node_lose(coder, node);
    if (!record->status) record->status = &lost;
    wu_code_handle(coder, "timer", record->timer);
    wu_code(coder, "begun", record->begun);
    /* An amount may be any float at all. */
    uint32_t bits;
    memcpy(&bits, &record->amount, sizeof bits);
    if (wu_hashing(coder)) wu_hash_float(&coder->hasher, record->amount);
    else wu_code(coder, "amount bits", bits);
    memcpy(&record->amount, &bits, sizeof bits);
}

static void scope_state(WuCoder *coder, uint32_t node, WuEntity owner) {
    (void)owner;
    const WuWorld *world = coder->world;
    WuNode *scope = wu_node_at(world, node);
    if (!wu_loading(coder) || !wu_code_require(coder,
                                               !scope->top && wu_node_at(world, scope->parent)->class_index ==
                                                                  world->statuses->record_class,
                                               "a status's scope has no status"))
        return;
    scope->data = (WuNodeData){.ids = {scope->parent, wu_node_at(world, scope->parent)->generation}};
    record_at(world, scope->parent)->scope = WU_NODE_HANDLE(WuScope, world, node);
}

static WuHook *task_of(const WuWorld *world, uint32_t scope) {
    return record_at(world, wu_node_at(world, scope)->parent)->status->task;
}

static const WuJobClass beginning;

bool wu_statuses_create(WuWorld *world) {
    static const WuNodeClass record = {
        .name = "status", .release = release_record, .describe = describe, .state = record_state};
    static const WuNodeClass scope = {.name = "scope",
                                      .release = release_scope,
                                      .state = scope_state,
                                      .id = "status scope",
                                      .task = task_of,
                                      .scope = true};
    WuStatuses *statuses = world->statuses = wu_heap_allocate(world->heap, sizeof *statuses, WU_BLOCK_STATE);
    if (!statuses) return false;
    statuses->record_class = wu_node_class(world, &record);
    statuses->scope_class = wu_node_class(world, &scope);
    wu_job_class(world, &beginning);
    return true;
}

void wu_statuses_end(WuWorld *world, WuEntity entity) {
    for (uint32_t node; (node = wu_node_first(world, entity, world->statuses->record_class)) != 0;)
        conclude(world, node);
}

/* The next record, from `node` on, of a status that is not over. A NULL status matches any. */
static uint32_t skip_to(const WuWorld *world, uint32_t node, const WuStatus *status) {
    for (; node; node = wu_node_next(world, node)) {
        const Record *record = record_at(world, node);
        if (!wu_is_null(record->scope) && (!status || record->status == status)) break;
    }
    return node;
}

static uint32_t first_stack(const WuWorld *world, WuEntity entity, const WuStatus *status) {
    if (!wu_actor_alive(world, entity)) return 0;
    return skip_to(world, wu_node_first(world, entity, world->statuses->record_class), status);
}

static uint32_t next_stack(const WuWorld *world, uint32_t node, const WuStatus *status) {
    return skip_to(world, wu_node_next(world, node), status);
}

static float seconds_left(WuContext *cx, const Record *record) {
    return wu_is_null(record->timer) ? INFINITY : wu_timer_remaining(cx, record->timer);
}

static void run_begin(WuWorld *world, const void *job) {
    Record *record = find_record(world, *(const WuNodeData *)job);
    if (!record) return;
    WuContext root = wu_root_context(world), *cx = wu_in(&root, record->scope);
    if (wu_is_null(cx->self)) return;
    record->begun = true;
    if (record->status->begin) record->status->begin(wu_in(&root, record->scope));
    if (record->status->task) wu_task_run_now(cx, record->status->task, false);
}

static const char *name_begin(const WuWorld *world, const void *job) {
    const Record *record = find_record(world, *(const WuNodeData *)job);
    return record && record->status->name ? record->status->name : "a status";
}

static void begin_state(WuCoder *coder, const void *job) {
    WuNodeData record = job ? *(const WuNodeData *)job : (WuNodeData){0};
    wu_code_handle(coder, "status", record.entity);
    wu_code_job(coder, &beginning, &record, sizeof record, 0);
}

static const WuJobClass beginning = {run_begin, name_begin, begin_state, "status"};

static Record *add_stack(WuWorld *world, WuEntity entity, const WuStatus *status) {
    WuContext cx = wu_actor_context(world, entity.index);
    uint32_t node = wu_node_add_cell(&cx, world->statuses->record_class, sizeof(Record));
    if (!node) return NULL;
    Record *record = record_at(world, node);
    record->status = status;
    cx = wu_context_within(&cx, node);
    WuNodeData handle = {.ids = {node, cx.node_generation}};
    uint32_t scope = wu_node_add(&cx, world->statuses->scope_class, handle);
    WuNodeData *job = scope ? wu_queue_push(world, &beginning, sizeof *job) : NULL;
    if (!job) {
        wu_node_end(world, node);
        return NULL;
    }
    *job = handle;
    record->scope = WU_NODE_HANDLE(WuScope, world, scope);
    return record;
}

static void expire(WuContext *cx) { end_scope_of(cx->world, wu_node_at(cx->world, cx->node)->parent); }
WU_NAME_OWN_HOOK(expire, WU_NAME_OF_HOOK, "end of a status", "status scope");

static void set_clock(WuContext *cx, Record *record, float seconds) {
    if (isinf(seconds) && seconds > 0) {
        wu_timer_cancel(cx, record->timer);
        record->timer = (WuTimer){0};
    } else if (!wu_timer_restart(cx, record->timer, seconds)) {
        record->timer = wu_timer_arm(wu_in(cx, record->scope), WU_GAME_CLOCK, wu_clock_ticks(seconds), expire);
        if (wu_is_null(record->timer)) wu_scope_end(cx, record->scope);
    }
}

WuScope wu_apply_amount(WuContext *cx, WuEntity entity, const WuStatus *status, float seconds, float amount) {
    WuWorld *world = cx->world;
    if (!status || isnan(seconds)) {
        wu_report(cx, WU_ERROR_ARGUMENT, "applying a status needs the status and a duration that is a number");
        return (WuScope){0};
    }
    if (!wu_shown(cx, entity) || world->actors->shutting_down) return (WuScope){0};
    Record *record = NULL;
    uint32_t stacks = 0;
    for (uint32_t node = first_stack(world, entity, status); node; node = next_stack(world, node, status)) {
        if (!stacks++ || seconds_left(cx, record_at(world, node)) <= seconds_left(cx, record))
            record = record_at(world, node);
    }
    if (!stacks || stacks < status->stacks) record = add_stack(world, entity, status);
    if (!record) return (WuScope){0};
    record->amount = amount;
    set_clock(cx, record, seconds);
    return record->scope;
}

WuScope wu_apply(WuContext *cx, WuEntity entity, const WuStatus *status, float seconds) {
    return wu_apply_amount(cx, entity, status, seconds, 0);
}

float wu_status_amount(WuContext *cx) {
    const WuWorld *world = cx->world;
    if (!cx->node || !wu_scope_alive(cx, (WuScope){cx->node, cx->node_generation}))
        return world->statuses->ending_amount;
    const WuNode *node = wu_node_at(world, cx->node);
    while (!node->top) node = wu_node_at(world, node->parent);
    return node->class_index == world->statuses->record_class ? ((const Record *)node->data.cell)->amount : 0;
}

uint32_t wu_has(WuContext *cx, WuEntity entity, const WuStatus *status) {
    uint32_t stacks = 0;
    for (uint32_t node = first_stack(cx->world, entity, status); node;
         node = next_stack(cx->world, node, status))
        stacks++;
    return stacks;
}

float wu_status_remaining(WuContext *cx, WuEntity entity, const WuStatus *status) {
    float longest = 0;
    for (uint32_t node = first_stack(cx->world, entity, status); node;
         node = next_stack(cx->world, node, status))
        longest = wu_max(longest, seconds_left(cx, record_at(cx->world, node)));
    return longest;
}

uint32_t wu_remove(WuContext *cx, WuEntity entity, const WuStatus *status) {
    uint32_t stacks = 0;
    for (uint32_t node = first_stack(cx->world, entity, status); node;
         node = next_stack(cx->world, node, status)) {
        end_scope_of(cx->world, node);
        stacks++;
    }
    return stacks;
}
