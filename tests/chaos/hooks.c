/* The kinds, forms and machines. Each hook checks that it may run, and then makes random calls. */
#include "chaos.h"
#include <stdio.h>

Chaos chaos;

WU_DEFINE_DATA(Pot, WU_FIELDS(Pot, coins));
WU_DEFINE_EVENT(Shout, WU_FIELDS(Shout, loudness));
WU_DEFINE_EVENT(Rumour, .retained = true, WU_FIELDS(Rumour, about));

void chaos_require(bool holds, const char *promise) {
    if (!holds && !chaos.fault[0]) snprintf(chaos.fault, sizeof chaos.fault, "%s", promise);
}

void chaos_run_hook(WuContext *cx, HookKind kind) {
    chaos_require(!chaos.in_hook, "no hook runs inside another");
    chaos.in_hook = true;
    chaos.hooks[kind]++;
    WuContext before = *cx;
    bool frequent =
        kind == HOOK_UPDATE || kind == HOOK_STATE_UPDATE || kind == HOOK_CONDITION || kind == HOOK_LISTENER;
    for (uint32_t calls = frequent ? roll(12) == 0 : roll(4); calls && chaos.budget-- > 0; calls--)
        chaos_call(cx);
    if (cx->type == WU_TYPE(Imp))
        chaos_require(wu_same(wu_self(cx, Imp)->self, cx->self), "a hook's data is its own throughout");
    chaos_require(wu_same(before.self, cx->self) && before.state == cx->state, "a context stays as it was");
    chaos.in_hook = false;
}

static uint32_t state_bit(const WuContext *cx) { return cx->state ? 1u << (cx->state - 1) : 0; }
#define ACTOR(cx) (&chaos.actors[(cx)->self.index % MOST_ACTORS])

static void run_owned(WuContext *cx, HookKind kind) {
    chaos_require(!wu_is_null(wu_as(cx, cx->self)->self), "nothing runs for one that has been hidden");
    chaos_require((ACTOR(cx)->states & state_bit(cx)) == state_bit(cx), "nothing outlives its state");
    chaos_require(!cx->node || wu_scope_alive(cx, wu_scope(cx)), "nothing outlives its scope");
    chaos_run_hook(cx, kind);
}

void chaos_timer(WuContext *cx) { run_owned(cx, HOOK_TIMER); }
void chaos_listener(WuContext *cx, const void *event) { run_owned(cx, HOOK_LISTENER); }
WU_NAME_HOOK(chaos_listener);

void chaos_task(WuContext *cx) {
    int *left = wu_locals(cx, int);
    run_owned(cx, HOOK_TASK);
    WU_BEGIN(cx);
    for (*left = (int)roll(3); *left; --*left) {
        WU_WAIT(cx, 0.05f);
        WU_YIELD(cx);
        WU_WAIT_EVENT(cx, Shout);
        WU_WAIT_REAL(cx, 0.05f);
    }
    WU_END(cx);
}

static void begin(WuContext *cx, HookKind kind) {
    chaos_require(!ACTOR(cx)->generation, "a show or open hook runs once, after the slot's last hide hook");
    ACTOR(cx)->generation = cx->self.generation;
    run_owned(cx, kind);
}

static void end(WuContext *cx, HookKind kind) {
    chaos_require(ACTOR(cx)->generation == cx->self.generation,
                  "a hide or close hook follows its show or open hook");
    chaos_require(!ACTOR(cx)->states && !ACTOR(cx)->statuses, "states and statuses end before the hide hook");
    ACTOR(cx)->generation = 0;
    chaos_run_hook(cx, kind);
}

static void show(WuContext *cx) {
    *(WuEntity *)cx->data = cx->self;
    begin(cx, HOOK_SHOW);
}
static void hide(WuContext *cx) { end(cx, HOOK_HIDE); }
static void update(WuContext *cx) { run_owned(cx, HOOK_UPDATE); }
static void open_form(WuContext *cx) { begin(cx, HOOK_OPEN); }
static void close_form(WuContext *cx) { end(cx, HOOK_CLOSE); }
static void form_hook(WuContext *cx) { run_owned(cx, HOOK_FORM); }

static void batch(WuContext *cx, const WuBatch *rows) {
    chaos_run_hook(cx, HOOK_BATCH);
    for (uint32_t i = 0; i < rows->count; i++)
        chaos_require(wu_is_null(rows->entities[i]) ||
                          wu_same(wu_rows(cx, rows, Mote)[i].self, rows->entities[i]),
                      "rows keep their owners");
}

static void enter(WuContext *cx) {
    chaos_require(!(ACTOR(cx)->states & state_bit(cx)), "a state is left before it is entered again");
    ACTOR(cx)->states |= state_bit(cx);
    run_owned(cx, HOOK_ENTER);
}

static void leave(WuContext *cx) {
    chaos_require(ACTOR(cx)->states & state_bit(cx), "each exit has its enter");
    chaos_run_hook(cx, HOOK_EXIT);
    ACTOR(cx)->states &= ~state_bit(cx);
}

static void update_state(WuContext *cx) { run_owned(cx, HOOK_STATE_UPDATE); }

static bool now_and_then(WuContext *cx) {
    run_owned(cx, HOOK_CONDITION);
    return roll(40) == 0;
}

#define HOOKS .enter = enter, .update = update_state, .exit = leave
static const WuState states[STATE_COUNT] = {
    {"calm", .first = "rest", HOOKS, .history = WU_DEEP_HISTORY},
    {"rest", "calm", HOOKS, .reenter = true},
    {"work", "calm", HOOKS, .task = chaos_task, .must_finish = true},
    {"wild", HOOKS, .parallel = true},
    {"legs", "wild", .first = "hop", HOOKS},
    {"hop", "legs", HOOKS, .task = chaos_task},
    {"skip", "legs", HOOKS},
    {"arms", "wild", HOOKS},
    {"gone", HOOKS},
};
static const WuTransition rows[] = {
    {"rest", "work", WU_WHEN(now_and_then)},
    {"work", "wild", .finished = true},
    {"hop", "skip", WU_ON(Shout), .delay = 0.1f},
    {"wild", "calm", .after = 1.5f},
    {"gone", "calm", .after = 0.2f},
    {WU_ANY_STATE, "gone", WU_ON(Rumour), WU_WHEN(now_and_then), .force = true},
};
WU_DEFINE_MACHINE(chaos_machine, WU_STATES(states), WU_TRANSITIONS(rows));
WU_DEFINE_MACHINE(chaos_small_machine, WU_STATES(states), WU_TRANSITIONS(rows), .machine.without = "wild");

WU_DEFINE_KIND(Imp, .group = "imps", .show = show, .update = update, .hide = hide, WU_STATES(states),
               WU_TRANSITIONS(rows), WU_FIELDS(Imp, self, luck));
WU_DEFINE_KIND(Mote, .group = "motes", .show = show, .batch = batch, .hide = hide, WU_FIELDS(Mote, self));

#define FORM_HOOKS \
    .open = open_form, .update = update, .close = close_form, .cover = form_hook, .reveal = form_hook, \
    .pause = form_hook, .resume = form_hook, .refocus = form_hook
WU_DEFINE_FORM(Sheet, .multiple = true, FORM_HOOKS, WU_STATES(states), WU_TRANSITIONS(rows), WU_NO_FIELDS);
WU_DEFINE_FORM(Dialog, .layout = "ui/pause", .group = "menus", .modal = true, .pauses_below = true, FORM_HOOKS,
               WU_NO_FIELDS);

static void begin_status(WuContext *cx) {
    ACTOR(cx)->statuses++;
    run_owned(cx, HOOK_STATUS_BEGIN);
}

static void end_status(WuContext *cx) {
    chaos_require(ACTOR(cx)->statuses-- > 0, "each end of a status has its begin");
    chaos_run_hook(cx, HOOK_STATUS_END);
}

WU_DEFINE_STATUS(giddy, .begin = begin_status, .task = chaos_task, .end = end_status);
WU_DEFINE_STATUS(sore, .begin = begin_status, .end = end_status, .stacks = 3);
