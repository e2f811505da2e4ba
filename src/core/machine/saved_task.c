/* Tasks in the hash and in saves. A wait is known by its place among its function's waits and by how it is
 * written, never by its line, so a task goes on after most edits of its code. */
#include "kernel/saved.h"
#include "machine/chart.h"
#include "machine/task.h"

typedef struct SavedWait {
    const char *function, *file, *text;
    bool shared;                /* Another file has a function of that name. */
    uint32_t place, count;      /* Among the function's waits. */
    const char *before, *after; /* The texts of its neighbours there, or "". */
} SavedWait;

static bool is_wait_of(const WuName *name, const char *function, const char *file) {
    return name->sort == WU_NAME_OF_WAIT && strcmp(name->name, function) == 0 &&
           (!file || wu_name_is_in(name, file));
}

static SavedWait describe_wait(const WuName *wait) {
    SavedWait saved = {wait->name, .text = wait->detail};
    saved.file = wu_name_file(wait, &saved.shared);
    const WuName *before = NULL, *after = NULL;
    for (WuNameWalk walk = {0}; wu_names_next(&walk);) {
        const WuName *other = walk.name;
        if (!is_wait_of(other, wait->name, wait->file)) continue;
        saved.count++;
        saved.place += other->line < wait->line;
        if (other->line < wait->line && (!before || other->line > before->line)) before = other;
        if (other->line > wait->line && (!after || other->line < after->line)) after = other;
    }
    saved.before = before ? before->detail : "";
    saved.after = after ? after->detail : "";
    return saved;
}

/* How much speaks for its being the saved one; 0 if nothing does. A number that was tuned is likelier than a
 * wait that has moved, unless a neighbour has moved with it. */
static int likeness(const SavedWait *saved, const SavedWait *now) {
    bool in_place = now->count == saved->count && now->place == saved->place;
    /* Each event is a sort of wait to itself. */
    bool same_sort =
        strncmp(now->text, "event ", 6) != 0 && strncmp(now->text, saved->text, strcspn(now->text, " ")) == 0;
    if (strcmp(now->text, saved->text) != 0) return in_place && same_sort ? 3 : 0;
    return 2 + 8 * in_place + 2 * (strcmp(now->before, saved->before) == 0) +
           2 * (strcmp(now->after, saved->after) == 0);
}

/* Of two that are as likely it gives the later, so that nothing is paid twice, and sets `unsure`. */
static const WuName *match_wait(const SavedWait *saved, const char *function, const char *file, bool *unsure) {
    const WuName *best = NULL;
    int most = 1;
    for (WuNameWalk walk = {0}; wu_names_next(&walk);) {
        if (!is_wait_of(walk.name, function, file)) continue;
        SavedWait now = describe_wait(walk.name);
        if (!file && now.shared) return NULL;
        int like = likeness(saved, &now);
        if (like < most) continue;
        *unsure = like == most && best && best->line != walk.name->line;
        if (like > most || !best || walk.name->line > best->line) best = walk.name;
        most = like;
    }
    return best;
}

static const WuName *find_wait(WuCoder *coder, const SavedWait *saved) {
    if (!saved->function || !saved->file || !saved->text || !saved->before || !saved->after) return NULL;
    bool unsure = false;
    const WuName *wait = match_wait(saved, saved->function, saved->file, &unsure);
    const char *function = coder->transfer->renamed(coder->transfer, NULL, saved->function, wait != NULL);
    if (function && function != saved->function) wait = match_wait(saved, function, saved->file, &unsure);
    if (function && !wait && !saved->shared) wait = match_wait(saved, function, NULL, &unsure);
    if (!wait)
        wu_code_pass_over(coder, "the task \"%s\" no longer has the wait that it was at, so it has begun again",
                          saved->function);
    else if (unsure)
        wu_code_pass_over(coder,
                          "the task \"%s\" now has several waits like the one that it was at, and goes on "
                          "from line %d",
                          saved->function, wait->line);
    return wait;
}

/* A crowd's tasks are at a handful of waits, so each is described once, the first time that it comes up. */
typedef struct WuCodedWait {
    struct WuCodedWait *next;
    const WuName *wait;
    uint32_t number;
} WuCodedWait;

/* False if it has gone. */
static bool code_wait(WuCoder *coder, WuTaskRecord *task) {
    WuCodedWait *known = coder->waits;
    uint32_t count = known ? known->number : 0;
    while (wu_saving(coder) && known && known->wait != task->wait) known = known->next;
    uint32_t number = !task->wait ? 0 : known ? known->number : count + 1;
    wu_code_within(coder, "wait", number, 0, count < UINT16_MAX ? count + 1 : count);
    if (number > count && (known = wu_code_allocate(coder, 1, sizeof *known)) != NULL) {
        SavedWait saved = task->wait ? describe_wait(task->wait) : (SavedWait){0};
        wu_code_enter(coder, "waits");
        saved.function = wu_code_string(coder, "function", saved.function);
        saved.file = wu_code_string(coder, "file", saved.file);
        saved.text = wu_code_string(coder, "text", saved.text);
        wu_code(coder, "shared", saved.shared);
        wu_code(coder, "place", saved.place);
        wu_code(coder, "count", saved.count);
        saved.before = wu_code_string(coder, "before", saved.before);
        saved.after = wu_code_string(coder, "after", saved.after);
        wu_code_leave(coder);
        *known = (WuCodedWait){coder->waits, wu_loading(coder) ? find_wait(coder, &saved) : task->wait, number};
        coder->waits = known;
    }
    while (known && known->number != number) known = known->next;
    if (wu_loading(coder)) task->wait = known ? known->wait : NULL;
    return task->wait || !number;
}

/* Bytes can't be told from addresses for certain. This finds the usual ones, to the program's own texts and to
 * what the world holds, where addresses are wide enough for no number to pass for one. */
static bool seems_to_hold_a_pointer(const WuWorld *world, const WuTaskRecord *task) {
    const uintptr_t near = (uintptr_t)1 << 24;
    for (size_t at = 0; sizeof(uintptr_t) == 8 && at + 8 <= task->locals_size; at += 8) {
        uintptr_t word;
        memcpy(&word, (const char *)task->locals + at, sizeof word);
        bool is_wide = (uint64_t)word >> 40 != 0;
        if (is_wide && (word - (uintptr_t)task->hook + near < 2 * near ||
                        word - (uintptr_t)world + near < 2 * near || wu_heap_contains(world->heap, word)))
            return true;
    }
    return false;
}

static const WuType *declared_type(const WuTaskRecord *task) {
    const WuName *name = task->locals_type ? wu_name_of_type(task->locals_type) : NULL;
    const WuType *type = name ? name->descriptor : NULL;
    return type && type->size == task->locals_size ? type : NULL;
}

static void code_bytes(WuCoder *coder, WuTaskRecord *task) {
    const char *type = wu_code_string(coder, "locals name", task->locals_type);
    if (wu_loading(coder)) task->loaded_locals = true;
    if (wu_loading(coder) && type) task->locals_type = wu_code_lasting(coder, type);
    for (uint32_t i = 0; i < task->locals_size && wu_code_ok(coder); i++)
        wu_code(coder, "locals bytes", ((uint8_t *)task->locals)[i]);
}

/* False if they have been lost. */
static bool code_locals(WuCoder *coder, WuTaskRecord *task) {
    const WuType *type = declared_type(task);
    bool declared = type != NULL,
         whole = type || !wu_saving(coder) || !seems_to_hold_a_pointer(coder->world, task);
    if (!whole)
        wu_code_complain(coder,
                         "a task's locals, of type %s, hold a pointer, which no save can keep: declare "
                         "that type with WU_DECLARE_DATA and list its fields",
                         task->locals_type ? task->locals_type : "unknown");
    uint32_t size = whole ? task->locals_size : 0;
    wu_code(coder, "locals whole", whole);
    if (!whole) wu_code_pass_over(coder, "a task's locals held a pointer, so it has begun again");
    wu_code_within(coder, "locals size", size, 0, WU_MOST_SAVED);
    if (!size) return whole;
    if (wu_code(coder, "locals declared", declared)) {
        type = wu_code_type(coder, "locals type", type, WU_NAME_OF_WuData, NULL);
        if (!type) return false;
        size = type->size;
        task->locals_type = type->name;
    }
    if (wu_loading(coder)) task->locals = wu_cell_take(coder->world->heap, size);
    if (!task->locals) return wu_code_starve(coder);
    task->locals_size = size;
    if (type) wu_code_data(coder, type, task->locals);
    else code_bytes(coder, task);
    return true;
}

static WuHook *hook_of_origin(const WuWorld *world, uint32_t node, WuEntity owner, uint8_t origin) {
    const WuNode *at = wu_node_at(world, node);
    const WuChart *chart = wu_actor_store(world, wu_actor_find(world, owner))->chart;
    const WuNodeClass *parent = wu_node_parent_class(world, node);
    if (origin == WU_TASK_OF_STATE) return at->state ? wu_chart_state(chart, at->state)->task : NULL;
    return parent && parent->task ? parent->task(world, at->parent) : NULL;
}

void wu_task_state(WuCoder *coder, uint32_t node, WuEntity owner) {
    WuTaskRecord *task = wu_code_cell(coder, node, sizeof *task);
    if (!task) return;
    wu_code_within(coder, "origin", task->origin, WU_TASK_STARTED, WU_TASK_OF_STATUS);
    wu_code(coder, "started", task->started);
    wu_code_handle(coder, "timer", task->timer);
    wu_code_handle(coder, "listener", task->listener);
    wu_code_handle(coder, "awaited", task->awaited);
    /* Bytes of no known type may be padding, which differs from run to run. */
    if (wu_hashing(coder)) return;
    if (task->origin == WU_TASK_STARTED)
        task->hook = (WuHook *)wu_code_node_hook(coder, node, (WuAnyHook *)task->hook, NULL);
    else if (wu_loading(coder)) task->hook = hook_of_origin(coder->world, node, owner, task->origin);
    if (!task->hook) wu_node_lose(coder, node);
    bool found = code_wait(coder, task);
    found &= code_locals(coder, task);
    if (wu_loading(coder)) task->adrift = !found;
}
