/* Random machines and random requests, against a model that keeps a flag for each state and has no lanes. */
#include "support/world.h"
#include <stdio.h>

enum { MOST = 14, NONE = -1 };

static WuState states[MOST];
static char names[MOST][4];
static int count, parent[MOST], first[MOST];

/* The model. */
static bool active[MOST], finished[MOST];
static int last_child[MOST];
static char expected[sizeof notes];
static struct {
    int target, leaves;
    unsigned targets; /* A bit for it, and for each that goes with it in another region. */
    bool forced;
} pending[MOST];
static int pending_count;

static bool is_within(int state, int outer) {
    while (state != NONE && state != outer) state = parent[state];
    return state == outer;
}

static bool has_children(int state) {
    for (int i = 0; i < count; i++)
        if (parent[i] == state) return true;
    return false;
}

static void expect(char sign, int state) {
    size_t used = strlen(expected);
    snprintf(expected + used, sizeof expected - used, "%s%c%d", used ? " " : "", sign, state);
}

static void forget(int index) {
    memmove(&pending[index], &pending[index + 1], (size_t)(--pending_count - index) * sizeof *pending);
}

static void model_exit(int state) {
    for (int child = count - 1; child >= 0; child--)
        if (parent[child] == state && active[child]) model_exit(child);
    for (int i = pending_count - 1; i >= 0; i--)
        if (pending[i].leaves == state) forget(i);
    active[state] = finished[state] = false;
    expect('-', state);
}

static void model_enter(int state, unsigned targets, bool deep) {
    active[state] = true;
    if (parent[state] != NONE) last_child[parent[state]] = state;
    expect('+', state);
    bool remembers = deep || states[state].history;
    int chosen = remembers && last_child[state] != NONE ? last_child[state] : first[state];
    for (int child = 0; child < count; child++)
        for (int target = 0; target < count; target++)
            if (targets >> target & 1 && parent[child] == state && is_within(target, child)) chosen = child;
    for (int child = 0; child < count; child++)
        if (parent[child] == state && (states[state].parallel || child == chosen))
            model_enter(child, targets, deep || states[state].history == WU_DEEP_HISTORY);
}

/* The outermost state that going to `target` enters. */
static int top_of(int target) {
    while (parent[target] != NONE && !active[parent[target]]) target = parent[target];
    return target;
}

static bool model_waits(int index) {
    for (int i = 0; i < count && !pending[index].forced; i++)
        if (active[i] && states[i].must_finish && !finished[i] && is_within(i, pending[index].leaves))
            return true;
    return false;
}

static bool in_separate_regions(int a, int b) {
    if (is_within(a, b) || is_within(b, a)) return false;
    while (!is_within(b, a)) a = parent[a];
    return a != NONE && states[a].parallel && !active[a];
}

static bool model_join(int index, int target, bool forced) {
    for (int other = 0; other < count; other++)
        if (pending[index].targets >> other & 1 && !in_separate_regions(other, target)) return false;
    pending[index].targets |= 1u << (target & 31);
    pending[index].forced |= forced;
    return true;
}

static bool model_request(int target, bool forced) {
    if (active[target] && !has_children(target) && !states[target].reenter) return false;
    int top = top_of(target), leaves = top;
    for (int i = 0; i < count && !active[top]; i++)
        if (active[i] && parent[i] == parent[top]) leaves = i;
    for (int i = 0; i < pending_count; i++)
        if (pending[i].leaves == leaves && model_join(i, target, forced)) return true;
    for (int i = pending_count - 1; i >= 0; i--) {
        if (!is_within(leaves, pending[i].leaves) && !is_within(pending[i].leaves, leaves)) continue;
        if (forced) forget(i);
        else if (pending[i].leaves == leaves || !model_waits(i)) return false;
    }
    pending[pending_count].targets = 1u << (target & 31);
    pending[pending_count].target = target, pending[pending_count].leaves = leaves,
    pending[pending_count++].forced = forced;
    return true;
}

static int depth_of(int state) { return state == NONE ? 0 : 1 + depth_of(parent[state]); }

/* Of the requests that are free to go, an outer one goes before an inner one. */
static void model_settle(void) {
    for (;;) {
        int next = NONE;
        for (int i = 0; i < pending_count; i++)
            if (!model_waits(i) &&
                (next == NONE || depth_of(pending[i].leaves) < depth_of(pending[next].leaves)))
                next = i;
        if (next == NONE) return;
        int top = top_of(pending[next].target);
        unsigned targets = pending[next].targets;
        model_exit(pending[next].leaves);
        model_enter(top, targets, false);
    }
}

/* The machine under test. Each state owns a timer, a listener and a task, and they complain if it isn't active.
 */
WU_DECLARE_DATA(Probe, WU_NO_DATA);
WU_DEFINE_DATA(Probe, WU_NO_FIELDS);
WU_DECLARE_SIGNAL(RollCall);
WU_DEFINE_SIGNAL(RollCall);

static WuContext contexts[MOST];
static bool entered[MOST];
static int answers;

static void answer(WuContext *cx) {
    if (!active[cx->state - 1]) cr_assert_fail("state %d still owns something", cx->state - 1);
    answers++;
}
static void answer_call(WuContext *cx, const RollCall *call) { answer(cx); }
static void answer_each_tick(WuContext *cx) {
    WU_BEGIN(cx);
    for (;;) {
        WU_YIELD(cx);
        answer(cx);
    }
    WU_END(cx);
}

static void enter(WuContext *cx) {
    int state = cx->state - 1;
    if (entered[state] || (parent[state] != NONE && !entered[parent[state]]))
        cr_assert_fail("entered %d out of turn", state);
    entered[state] = true;
    note("+%d", state);
    contexts[state] = *cx;
    wu_every(cx, 0, answer);
    wu_listen(cx, RollCall, answer_call);
    wu_start(cx, answer_each_tick);
}

static void leave(WuContext *cx) {
    int state = cx->state - 1;
    for (int i = 0; i < count; i++)
        if (entered[i] != (i == state) && is_within(i, state)) cr_assert_fail("left %d out of turn", state);
    entered[state] = false;
    note("-%d", state);
}

static void invent_machine(WuRandom *random) {
    count = 2 + (int)wu_random_below(random, MOST - 1);
    pending_count = 0;
    for (int i = 0; i < count; i++) {
        snprintf(names[i], sizeof names[i], "%d", i % 100);
        parent[i] = (int)wu_random_below(random, (uint32_t)i + 1) - 1;
        first[i] = last_child[i] = NONE;
        states[i] = (WuState){names[i], parent[i] == NONE ? NULL : names[parent[i]], .enter = enter,
                              .exit = leave, .update = answer};
        states[i].history = (WuHistory)wu_random_below(random, 3);
        states[i].parallel = wu_random_chance(random, 0.3f);
        states[i].reenter = wu_random_chance(random, 0.3f);
        states[i].must_finish = wu_random_chance(random, 0.15f);
        if (parent[i] == NONE || states[parent[i]].parallel) continue;
        if (first[parent[i]] == NONE || wu_random_chance(random, 0.5f))
            first[parent[i]] = i, states[parent[i]].first = names[i];
    }
}

/* Separate regions may move in either order, so only a single request's exits and enters are compared. */
static void compare(uint64_t seed, bool in_order) {
    int active_count = 0;
    for (int i = 0; i < count; i++) {
        if (entered[i] != active[i])
            cr_assert_fail("seed %d: \"%s\" against \"%s\"", (int)seed, notes, expected);
        active_count += active[i];
    }
    if (in_order ? strcmp(notes, expected) != 0 : strlen(notes) != strlen(expected))
        cr_assert_fail("seed %d: \"%s\" against \"%s\"", (int)seed, notes, expected);
    notes[0] = expected[0] = 0;
    answers = 0;
    wu_signal(root, RollCall);
    step(1);
    if (answers != 4 * active_count)
        cr_assert_fail("seed %d: %d answers from %d states", (int)seed, answers, active_count);
}

static void play(uint64_t seed) {
    WuRandom random = wu_random_seeded(seed);
    invent_machine(&random);
    WuMachineType machine = {{.states = states, .state_count = (uint32_t)count}};
    WuMachine running = wu_machine_start(root, &machine, Probe, &(Probe){0});
    wu_settle(world);
    model_enter(0, 0, false);
    compare(seed, true);
    for (int turn = 0; turn < 60; turn++) {
        for (uint32_t calls = 1 + wu_random_below(&random, 3); calls; calls--) {
            int state = (int)wu_random_below(&random, (uint32_t)count);
            uint32_t what = wu_random_below(&random, 5);
            if (what == 0 && active[state]) finished[state] = true, wu_finish(&contexts[state]);
            if (what > 0 && wu_request(wu_as_machine(root, running), state, what == 1, NULL, NULL) !=
                                model_request(state, what == 1))
                cr_assert_fail("seed %d, turn %d: the request for %d", (int)seed, turn, state);
        }
        bool one_request = pending_count <= 1;
        wu_settle(world);
        model_settle();
        compare(seed, one_request);
    }
    wu_machine_stop(root, running);
    wu_settle(world);
    for (int i = 0; i < count; i++)
        if (parent[i] == NONE && active[i]) model_exit(i);
    compare(seed, true);
    cr_assert_eq(wu_census(world).owned, 0);
    expect_no_errors();
}

Test(machine_model, enters_and_exits_pair_up_and_nothing_outlives_its_state) {
    for (uint64_t seed = 1; seed <= 400; seed++) {
        open_world();
        play(seed);
        close_world();
    }
}
