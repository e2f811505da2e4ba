/* A task is a node. What it waits on, a timer or a listener, is that node's child, so it sleeps for nothing and
 * ends with its scope like anything else. */
#include "machine/task.h"

#include "base/registry.h"
#include "event/event.h"
#include "kernel/timer.h"
#include "machine/instance.h"

/* An hour. */
enum { MOST_TICKS_BEHIND = 3600 * WU_TICKS_PER_SECOND };

static void give_back(WuWorld *world, WuTaskRecord *task) {
    wu_cell_give(world->heap, task->locals, task->locals_size);
    wu_cell_give(world->heap, task, sizeof *task);
}

/* A task that ends itself keeps its locals until it returns. */
static void release(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    if (data.cell != world->tasks->running) give_back(world, data.cell);
}

static WuRecipe recipe_of(const WuWorld *world, uint32_t node) {
    const WuTaskRecord *task = wu_node_at(world, node)->data.cell;
    if (task->origin != WU_TASK_STARTED) return (WuRecipe){0};
    return (WuRecipe){(WuAnyHook *)task->hook, .bytes = task->locals, .size = task->locals_size,
                      .handle = WU_NODE_HANDLE(WuEntity, world, node)};
}

static WuEntity make(WuContext *cx, const WuRecipe *recipe) {
    WuTask task = wu_start_task(cx, (WuHook *)recipe->hook, recipe->bytes, recipe->size);
    return (WuEntity){task.index, task.generation};
}

static const WuJobClass starting;

bool wu_tasks_create(WuWorld *world) {
    static const WuNodeClass node_class = {
        .name = "task", .release = release, .state = wu_task_state, .recipe = recipe_of, .make = make};
    WuTasks *tasks = world->tasks = wu_heap_allocate(world->heap, sizeof *tasks, WU_BLOCK_STATE);
    if (tasks) tasks->node_class = wu_node_class(world, &node_class);
    wu_job_class(world, &starting);
    return tasks != NULL;
}

uint32_t wu_tasks_count(const WuWorld *world) { return world->nodes->live[world->tasks->node_class]; }

static const WuNode *find(const WuWorld *world, WuTask task) {
    return wu_node_find(world, task.index, task.generation, world->tasks->node_class);
}

static void run(WuWorld *world, uint32_t node) {
    WuTasks *tasks = world->tasks;
    WuContext cx;
    if (!wu_node_context(world, node, &cx)) return;
    WuTaskRecord *task = tasks->running = wu_node_at(world, node)->data.cell;
    tasks->handle = WU_NODE_HANDLE(WuTask, world, node);
    do {
        tasks->waits = tasks->skipped = false;
        task->hook(&cx);
    } while (WU_UNLIKELY(tasks->skipped) && wu_node_context(world, node, &cx));
    tasks->running = NULL;
    tasks->received_type = NULL;
    if (!find(world, tasks->handle)) {
        give_back(world, task);
    } else if (!tasks->waits) {
        if (task->origin == WU_TASK_OF_STATE) wu_finish(&cx);
        wu_node_end(world, node);
    }
}

static uint32_t add(WuContext *cx, WuHook *hook, WuTaskOrigin origin) {
    uint32_t node = wu_node_add_cell(cx, cx->world->tasks->node_class, sizeof(WuTaskRecord));
    if (node)
        *(WuTaskRecord *)wu_node_at(cx->world, node)->data.cell =
            (WuTaskRecord){.hook = hook, .started = wu_now(cx), .origin = (uint8_t)origin};
    return node;
}

void wu_task_run_now(WuContext *cx, WuHook *hook, bool finishes_state) {
    uint32_t node = add(cx, hook, finishes_state ? WU_TASK_OF_STATE : WU_TASK_OF_STATUS);
    if (node) run(cx->world, node);
}

/* It runs through the waits that its age covers. The load that calls this undoes what it pays on the way. */
static void catch_up(WuWorld *world, uint32_t node) {
    const WuTaskRecord *task = wu_node_at(world, node)->data.cell;
    uint32_t age = wu_clock_now(world->clock) - task->started;
    world->tasks->behind = age < MOST_TICKS_BEHIND ? age : MOST_TICKS_BEHIND;
    run(world, node);
    world->tasks->behind = 0;
}

void wu_state_task_make_up(WuContext *cx, WuHook *hook, uint32_t ticks) {
    WuWorld *world = cx->world;
    uint32_t node = wu_node_first(world, cx->self, world->tasks->node_class);
    for (; node; node = wu_node_next(world, node)) {
        const WuNode *at = wu_node_at(world, node);
        if (at->state == cx->state && ((const WuTaskRecord *)at->data.cell)->origin == WU_TASK_OF_STATE) return;
    }
    node = add(cx, hook, WU_TASK_OF_STATE);
    if (!node) return;
    ((WuTaskRecord *)wu_node_at(world, node)->data.cell)->started -= ticks;
    catch_up(world, node);
}

/* So is one whose wait has gone with its type of event. */
static WuTaskRecord *adrift_at(const WuWorld *world, uint32_t node) {
    const WuNode *at = find(world, WU_NODE_HANDLE(WuTask, world, node));
    WuTaskRecord *task = at ? at->data.cell : NULL;
    return task && (task->adrift || (task->wait && !at->first_child)) ? task : NULL;
}

/* One that has only lost its timer or listener had lost it before the save, and so stays as it was. */
bool wu_tasks_are_adrift(const WuWorld *world) {
    for (uint32_t node = 1; node < world->nodes->slots.count; node++) {
        const WuTaskRecord *task = adrift_at(world, node);
        if (task && task->adrift) return true;
    }
    return false;
}

void wu_tasks_restart_adrift(WuWorld *world) {
    for (uint32_t node = 1; node < world->nodes->slots.count; node++) {
        WuTaskRecord *task = adrift_at(world, node);
        if (!task) continue;
        while (wu_node_at(world, node)->first_child) wu_node_end(world, wu_node_at(world, node)->first_child);
        task->adrift = false;
        task->wait = NULL;
        catch_up(world, node);
    }
}

static void run_start(WuWorld *world, const void *job) {
    WuTask task = *(const WuTask *)job;
    if (find(world, task)) run(world, task.index);
}

static const char *name_start(const WuWorld *world, const void *job) {
    (void)world, (void)job;
    return "starting a task";
}

static void start_state(WuCoder *coder, const void *job) {
    WuTask task = job ? *(const WuTask *)job : (WuTask){0};
    wu_code_handle(coder, "task", task);
    wu_code_job(coder, &starting, &task, sizeof task, 0);
}

static const WuJobClass starting = {run_start, name_start, start_state, "task"};

static bool make_locals(WuWorld *world, WuTaskRecord *task, size_t size) {
    task->locals = wu_cell_take(world->heap, size);
    if (task->locals) task->locals_size = (uint32_t)size;
    return task->locals != NULL;
}

WuTask wu_start_task(WuContext *cx, WuHook *task, const void *locals, size_t size) {
    return wu_start_task_with(cx, task, locals, size, NULL);
}

WuTask wu_start_task_with(WuContext *cx, WuHook *task, const void *locals, size_t size, const char *type) {
    WuWorld *world = cx->world;
    if (!task) wu_report(cx, WU_ERROR_ARGUMENT, "a task needs a hook");
    uint32_t node = task ? add(cx, task, WU_TASK_STARTED) : 0;
    if (!node) return (WuTask){0};
    WuTaskRecord *added = wu_node_at(world, node)->data.cell;
    WuTask *job =
        !locals || make_locals(world, added, size) ? wu_queue_push(world, &starting, sizeof *job) : NULL;
    if (!job) {
        wu_node_end(world, node);
        return (WuTask){0};
    }
    if (locals) memcpy(added->locals, locals, size);
    added->locals_type = type;
    return *job = WU_NODE_HANDLE(WuTask, world, node);
}

bool wu_task_cancel(WuContext *cx, WuTask task) {
    return wu_node_end_handle(cx->world, task.index, task.generation, cx->world->tasks->node_class);
}

bool wu_task_running(WuContext *cx, WuTask task) {
    WuContext owner;
    return find(cx->world, task) && wu_node_context(cx->world, task.index, &owner);
}

static WuTaskRecord *running(WuContext *cx) {
    WuTaskRecord *task = cx->world->tasks->running;
    if (!task) wu_report(cx, WU_ERROR_CONTEXT, "only a task can wait or have locals; start it with wu_start");
    return task;
}

WuEntity *wu_task_awaited(WuContext *cx) {
    WuTaskRecord *task = running(cx);
    return task ? &task->awaited : wu_stand_in(cx->world, sizeof(WuEntity));
}

/* A loaded task's locals may be of a type that has changed since. What fits is kept. */
static bool resize_locals(WuContext *cx, WuTaskRecord *task, size_t size) {
    WuTaskRecord old = *task;
    if (!make_locals(cx->world, task, size)) return *task = old, false;
    if (old.locals) memcpy(task->locals, old.locals, size < old.locals_size ? size : old.locals_size);
    wu_cell_give(cx->world->heap, old.locals, old.locals_size);
    if (old.locals)
        wu_warn_once(cx,
                     "a task's locals, of type %s, have changed size since they were saved; declare that type "
                     "with WU_DECLARE_DATA to have them matched by name",
                     task->locals_type);
    return true;
}

void *wu_task_locals(WuContext *cx, size_t size, const char *type) {
    WuTaskRecord *task = running(cx);
    if (!task) return wu_stand_in(cx->world, size);
    bool may_resize = !task->locals || task->loaded_locals;
    task->loaded_locals = false;
    if (may_resize || !task->locals_type) task->locals_type = type;
    if (may_resize && task->locals_size != size && !resize_locals(cx, task, size))
        return wu_stand_in(cx->world, size);
    if (task->locals_size == size) return task->locals;
    wu_report(cx, WU_ERROR_TYPE, "a task's locals are %u bytes, but were asked for as %u",
              (unsigned)task->locals_size, (unsigned)size);
    return wu_stand_in(cx->world, size);
}

const void *wu_task_received(WuContext *cx, const WuEventType *type) {
    const WuTasks *tasks = cx->world->tasks;
    return type && tasks->received_type == type ? tasks->received : NULL;
}

/* After a load, its state may have been given another function than the one that it waited in. */
int wu_task_resume_point(WuContext *cx, const char *function) {
    const WuTaskRecord *task = running(cx);
    const WuName *wait = task ? task->wait : NULL;
    return wait && (wait->name == function || strcmp(wait->name, function) == 0) ? wait->line : 0;
}

void wu_task_lost(WuContext *cx) {
    const WuTaskRecord *task = running(cx);
    if (task && task->wait)
        wu_report(cx, WU_ERROR_TASK, "a task can't resume at its wait on line %d: is that inside a switch?",
                  task->wait->line);
}

/* Gives the context within the running task's node. NULL if there is no task, or it has ended itself. */
static WuTaskRecord *begin_wait(WuContext *cx, const WuName *wait, WuContext *within) {
    WuTasks *tasks = cx->world->tasks;
    WuTaskRecord *task = running(cx);
    if (!task || !find(cx->world, tasks->handle)) return NULL;
    task->wait = wait;
    wu_node_context(cx->world, tasks->handle.index, within);
    *within = wu_context_within(within, tasks->handle.index);
    return task;
}

static void wake(WuContext *cx) { run(cx->world, cx->node); }
WU_NAME_OWN_HOOK(wake, WU_NAME_OF_HOOK, "wake", "task");

static void sleep_on(WuContext *cx, const WuName *wait, WuTimerClock clock, uint32_t ticks) {
    WuContext within;
    WuTaskRecord *task = begin_wait(cx, wait, &within);
    if (!task) return;
    WuTasks *tasks = cx->world->tasks;
    if (WU_UNLIKELY(tasks->behind)) {
        ticks += !ticks;
        tasks->waits = tasks->skipped = tasks->behind >= ticks;
        uint32_t passed = tasks->skipped ? ticks : tasks->behind;
        tasks->behind -= passed;
        ticks -= passed;
        if (tasks->skipped) return;
    }
    if (!wu_timer_rearm(cx->world, task->timer, clock, ticks))
        task->timer = wu_timer_arm(&within, clock, ticks, wake);
    tasks->waits = !wu_is_null(task->timer);
}

void wu_task_wait(WuContext *cx, const WuName *wait, float seconds) {
    sleep_on(cx, wait, WU_GAME_CLOCK, wu_clock_ticks(seconds));
}

void wu_task_wait_real(WuContext *cx, const WuName *wait, float seconds) {
    sleep_on(cx, wait, WU_REAL_CLOCK, wu_clock_ticks(seconds));
}

void wu_task_yield(WuContext *cx, const WuName *wait) {
    const WuActor *slot = wu_actor_find(cx->world, cx->self);
    WuRole role = slot ? wu_actor_store(cx->world, slot)->role : WU_ROLE_ROOT;
    sleep_on(cx, wait, role == WU_ROLE_FORM || role == WU_ROLE_PROCEDURE ? WU_REAL_CLOCK : WU_RUNNING_CLOCK, 1);
}

static void wake_with(WuContext *cx, const void *event) {
    const WuTaskRecord *task = wu_node_at(cx->world, cx->node)->data.cell;
    wu_listener_end(cx, task->listener);
    cx->world->tasks->received_type = wu_event_being_delivered(cx->world);
    cx->world->tasks->received = event;
    wake(cx);
}
WU_NAME_OWN_HOOK(wake_with, WU_NAME_OF_LISTENER, "wake with an event", "task");

void wu_task_wait_event(WuContext *cx, const WuName *wait, const WuEventType *type) {
    WuContext within;
    WuTaskRecord *task = begin_wait(cx, wait, &within);
    if (!task) return;
    task->listener = wu_listen_live(&within, type, wake_with);
    cx->world->tasks->waits = !wu_is_null(task->listener);
}
