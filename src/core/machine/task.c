/* A task is a node. What it waits on, a timer or a listener, is that node's child, so it sleeps for nothing and
 * ends with its scope like anything else. */
#include "event/event.h"
#include "kernel/node.h"
#include "kernel/queue.h"
#include "kernel/timer.h"
#include "machine/machine.h"
#include <windup/task.h>

/* A cell. */
typedef struct Task {
    WuHook *hook;
    void *locals; /* A cell too. */
    uint32_t locals_size;
    int point;
    WuTimer timer;
    WuListener listener;
    const WuEventType *awaited;
    bool finishes_state;
} Task;

/* No hook runs inside another, so one task runs at most. */
typedef struct WuTasks {
    Task *running;
    WuTask handle;
    bool waits; /* The running task has reached a wait. */
    const WuEventType *received_type;
    const void *received;
    uint8_t node_class;
} WuTasks;

static void give_back(WuWorld *world, Task *task) {
    wu_cell_give(world->heap, task->locals, task->locals_size);
    wu_cell_give(world->heap, task, sizeof *task);
}

/* A task that ends itself keeps its locals until it returns. */
static void release(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    if (data.cell != world->tasks->running) give_back(world, data.cell);
}

bool wu_tasks_create(WuWorld *world) {
    static const WuNodeClass node_class = {.name = "task", .release = release};
    WuTasks *tasks = world->tasks = wu_heap_allocate(world->heap, sizeof *tasks, WU_BLOCK_STATE);
    if (tasks) tasks->node_class = wu_node_class(world, &node_class);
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
    Task *task = tasks->running = wu_node_at(world, node)->data.cell;
    tasks->handle = WU_NODE_HANDLE(WuTask, world, node);
    tasks->waits = false;
    task->hook(&cx);
    tasks->running = NULL;
    tasks->received_type = NULL;
    if (!find(world, tasks->handle)) {
        give_back(world, task);
    } else if (!tasks->waits) {
        if (task->finishes_state) wu_finish(&cx);
        wu_node_end(world, node);
    }
}

static uint32_t add(WuContext *cx, WuHook *hook, bool finishes_state) {
    uint32_t node = wu_node_add_cell(cx, cx->world->tasks->node_class, sizeof(Task));
    if (node)
        *(Task *)wu_node_at(cx->world, node)->data.cell =
            (Task){.hook = hook, .finishes_state = finishes_state};
    return node;
}

void wu_task_run_now(WuContext *cx, WuHook *hook, bool finishes_state) {
    uint32_t node = add(cx, hook, finishes_state);
    if (node) run(cx->world, node);
}

static void run_start(WuWorld *world, const void *job) {
    WuTask task = *(const WuTask *)job;
    if (find(world, task)) run(world, task.index);
}

static const char *name_start(const WuWorld *world, const void *job) {
    (void)world, (void)job;
    return "starting a task";
}

static bool make_locals(WuWorld *world, Task *task, size_t size) {
    task->locals = wu_cell_take(world->heap, size);
    if (task->locals) task->locals_size = (uint32_t)size;
    return task->locals != NULL;
}

WuTask wu_start_task(WuContext *cx, WuHook *task, const void *locals, size_t size) {
    static const WuJobClass starting = {run_start, name_start};
    WuWorld *world = cx->world;
    if (!task) wu_report(cx, WU_ERROR_ARGUMENT, "a task needs a hook");
    uint32_t node = task ? add(cx, task, false) : 0;
    if (!node) return (WuTask){0};
    Task *added = wu_node_at(world, node)->data.cell;
    WuTask *job =
        !locals || make_locals(world, added, size) ? wu_queue_push(world, &starting, sizeof *job) : NULL;
    if (!job) {
        wu_node_end(world, node);
        return (WuTask){0};
    }
    if (locals) memcpy(added->locals, locals, size);
    return *job = WU_NODE_HANDLE(WuTask, world, node);
}

bool wu_task_cancel(WuContext *cx, WuTask task) {
    return wu_node_end_handle(cx->world, task.index, task.generation, cx->world->tasks->node_class);
}

bool wu_task_running(WuContext *cx, WuTask task) {
    WuContext owner;
    return find(cx->world, task) && wu_node_context(cx->world, task.index, &owner);
}

static Task *running(WuContext *cx) {
    Task *task = cx->world->tasks->running;
    if (!task) wu_report(cx, WU_ERROR_CONTEXT, "only a task can wait or have locals; start it with wu_start");
    return task;
}

void *wu_task_locals(WuContext *cx, size_t size) {
    Task *task = running(cx);
    if (!task || (!task->locals && !make_locals(cx->world, task, size))) return wu_stand_in(cx->world, size);
    if (task->locals_size == size) return task->locals;
    wu_report(cx, WU_ERROR_TYPE, "a task's locals are %u bytes, but were asked for as %u",
              (unsigned)task->locals_size, (unsigned)size);
    return wu_stand_in(cx->world, size);
}

const void *wu_task_received(WuContext *cx, const WuEventType *type) {
    const WuTasks *tasks = cx->world->tasks;
    return type && tasks->received_type == type ? tasks->received : NULL;
}

int wu_task_resume_point(WuContext *cx) {
    const Task *task = running(cx);
    return task ? task->point : 0;
}

void wu_task_lost(WuContext *cx) {
    const Task *task = running(cx);
    if (task)
        wu_report(cx, WU_ERROR_TASK, "a task can't resume at its wait on line %d: is that inside a switch?",
                  task->point);
}

/* Gives the context within the running task's node. NULL if there is no task, or it has ended itself. */
static Task *begin_wait(WuContext *cx, int point, WuContext *within) {
    WuTasks *tasks = cx->world->tasks;
    Task *task = running(cx);
    if (!task || !find(cx->world, tasks->handle)) return NULL;
    task->point = point;
    wu_node_context(cx->world, tasks->handle.index, within);
    *within = wu_context_within(within, tasks->handle.index);
    return task;
}

static void wake(WuContext *cx) { run(cx->world, cx->node); }

static void sleep_on(WuContext *cx, int point, WuTimerClock clock, uint32_t ticks) {
    WuContext within;
    Task *task = begin_wait(cx, point, &within);
    if (!task) return;
    if (!wu_timer_rearm(cx->world, task->timer, clock, ticks))
        task->timer = wu_timer_arm(&within, clock, ticks, wake);
    cx->world->tasks->waits = !wu_is_null(task->timer);
}

void wu_task_wait(WuContext *cx, int point, float seconds) {
    sleep_on(cx, point, WU_GAME_CLOCK, wu_clock_ticks(seconds));
}

void wu_task_wait_real(WuContext *cx, int point, float seconds) {
    sleep_on(cx, point, WU_REAL_CLOCK, wu_clock_ticks(seconds));
}

void wu_task_yield(WuContext *cx, int point) {
    const WuActor *slot = wu_actor_find(cx->world, cx->self);
    WuRole role = slot ? wu_actor_store(cx->world, slot)->role : WU_ROLE_ROOT;
    sleep_on(cx, point, role == WU_ROLE_FORM || role == WU_ROLE_PROCEDURE ? WU_REAL_CLOCK : WU_RUNNING_CLOCK,
             1);
}

static void wake_with(WuContext *cx, const void *event) {
    const Task *task = wu_node_at(cx->world, cx->node)->data.cell;
    wu_listener_end(cx, task->listener);
    cx->world->tasks->received_type = task->awaited;
    cx->world->tasks->received = event;
    wake(cx);
}

void wu_task_wait_event(WuContext *cx, int point, const WuEventType *type) {
    WuContext within;
    Task *task = begin_wait(cx, point, &within);
    if (!task) return;
    task->awaited = type;
    task->listener = wu_listen_live(&within, type, wake_with);
    cx->world->tasks->waits = !wu_is_null(task->listener);
}
