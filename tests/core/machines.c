#include "support/world.h"

TestSuite(machines, .init = open_world, .fini = close_world);

WU_DECLARE_DATA(Board, { bool flag; });
WU_DEFINE_DATA(Board, WU_FIELDS(Board, flag));
WU_DECLARE_EVENT(Poke, { int force; });
WU_DEFINE_EVENT(Poke, WU_FIELDS(Poke, force));

static Board board;
static WuMachine running;
#define it wu_as_machine(root, running)

static void note_change(void *user, WuWorld *traced, const WuTrace *trace) {
    if (trace->op == WU_TRACE_ENTER || trace->op == WU_TRACE_EXIT)
        note("%c%s", trace->op == WU_TRACE_ENTER ? '+' : '-', trace->state);
}

static void start_machine(const WuMachineType *machine) {
    wu_observe(world, (WuObserver){.trace = note_change});
    running = wu_machine_start(root, machine, Board, &board);
    wu_settle(world);
}

#define start(...) \
    static const WuMachineType machine = {.machine.name = "test", __VA_ARGS__}; \
    start_machine(&machine)

enum { A, B, C, D, E, F, G };

static void go(int state) {
    wu_goto(it, state);
    wu_settle(world);
}

static void go_to_a(WuContext *cx) { wu_goto(cx, A); }
static void go_to_b(WuContext *cx) { wu_goto(cx, B); }
static void go_to_c(WuContext *cx) { wu_goto(cx, C); }
static void note_tick(WuContext *cx) { note("%u", wu_tick(cx)); }
static bool is_flagged(WuContext *cx) { return wu_self(cx, Board)->flag; }

Test(machines, hard_13_an_enter_that_redirects_is_finished_first) {
    static const WuState states[] = {{"ground"}, {"air", .enter = go_to_a}};
    start(WU_STATES(states));
    go(B);
    expect_notes("+ground -ground +air -air +ground");
    cr_assert_eq(wu_previous_state(it), B);
}

Test(machines, hard_14_endless_redirects_stop_in_a_valid_state) {
    static const WuState states[] = {{"a", .enter = go_to_b}, {"b", .enter = go_to_a}};
    start(WU_STATES(states));
    expect_logged("redirect to each other for ever: ");
    expect_logged("a -> b -> a -> b");
    cr_assert(wu_in_state(it, A) != wu_in_state(it, B));
    notes[0] = 0;
    step(3);
    expect_notes("");
}

static void ask_twice(WuContext *cx) {
    bool first = wu_goto(cx, B), second = wu_goto(cx, C);
    note("%d%d", first, second);
}

Test(machines, hard_15_the_first_request_wins_and_the_new_state_updates_next_tick) {
    static const WuState states[] = {{"idle", .update = ask_twice}, {"attack", .update = note_tick}, {"walk"}};
    start(WU_STATES(states));
    step(2);
    expect_notes("+idle 10 -idle +attack 2");
}

Test(machines, a_forced_request_beats_an_earlier_one) {
    static const WuState states[] = {{"idle"}, {"walk"}, {"dead"}};
    start(WU_STATES(states));
    wu_goto(it, B);
    cr_assert(wu_force(it, C));
    cr_assert_not(wu_goto(it, B));
    wu_settle(world);
    expect_notes("+idle -idle +dead");
}

static void arm_timer(WuContext *cx) { wu_after(cx, 1, note_tick); }
static void wait_a_second(WuContext *cx) {
    WU_BEGIN(cx);
    WU_WAIT(cx, 1);
    note("task%u", wu_tick(cx));
    WU_END(cx);
}

Test(machines, hard_16_a_second_hit_reenters_only_a_state_marked_so) {
    static const WuState states[] = {
        {"alive", .first = "hurt"},
        {"hurt", "alive", .enter = arm_timer, .task = wait_a_second, .reenter = true},
        {"stunned", "alive", .enter = arm_timer}};
    start(WU_STATES(states));
    step(30);
    go(B);
    step(70);
    expect_notes("+alive +hurt -hurt +hurt 90 task90");
    go(C);
    step(30);
    go(C);
    step(70);
    expect_notes("-hurt +stunned 160");
    cr_assert_float_eq(wu_time_in_state(it), 100 / 60.0, 1e-6);
}

Test(machines, hard_17_requests_wait_for_a_swing_unless_forced) {
    static const WuState states[] = {{"swing", .task = wait_a_second, .must_finish = true}, {"walk"}, {"dead"}};
    start(WU_STATES(states));
    go(B);
    cr_assert_not(wu_goto(it, C));
    step(60);
    expect_notes("+swing task60 -swing +walk");
    go(A);
    go(B);
    wu_force(it, C);
    step(100);
    expect_notes("-walk +swing -swing +dead");
}

Test(machines, a_waiting_request_lets_inner_states_go_on) {
    static const WuState states[] = {
        {"combo", .first = "one"}, {"one", "combo", .must_finish = true}, {"two", "combo"}, {"walk"}};
    start(WU_STATES(states));
    go(D);
    wu_force(it, C);
    wu_settle(world);
    expect_notes("+combo +one -one +two");
    wu_force(it, B);
    wu_settle(world);
    go(D);
    wu_finish(it);
    wu_settle(world);
    expect_notes("-two +one -one -combo +walk");
}

Test(machines, hard_18_a_delayed_event_beats_a_later_timeout) {
    static const WuState states[] = {{"wait"}, {"late", .enter = note_tick}, {"poked", .enter = note_tick}};
    static const WuTransition rows[] = {{"wait", "late", .after = 8},
                                        {"wait", "poked", WU_ON(Poke), .delay = 4}};
    start(WU_STATES(states), WU_TRANSITIONS(rows));
    step(60);
    wu_fire(root, Poke, {1});
    step(60);
    wu_fire(root, Poke, {2});
    step(600);
    expect_notes("+wait -wait +poked 300");
    cr_assert_eq(wu_payload(it, Poke)->force, 1);
    go(A);
    step(600);
    expect_notes("-poked +wait -wait +late 1200");
    cr_assert_eq(wu_census(world).timers, 0);
}

static const WuState nested[] = {
    [A] = {"outer", .first = "inner", .history = WU_HISTORY},
    [B] = {"inner", "outer", .first = "leaf"},
    [C] = {"leaf", "inner"},
    [D] = {"twig", "inner"},
    [E] = {"side", "outer"},
    [F] = {"away"},
};

Test(machines, hard_19_stopping_exits_innermost_first_and_a_new_start_is_fresh) {
    start(WU_STATES(nested));
    go(E);
    go(D);
    notes[0] = 0;
    cr_assert(wu_machine_stop(root, running));
    cr_assert_not(wu_machine_stop(root, running));
    start_machine(&machine);
    expect_notes("-twig -inner -outer +outer +inner +leaf");
    cr_assert_eq(wu_previous_state(it), WU_NO_STATE);
}

Test(machines, hard_20_an_unknown_target_is_an_error_and_changes_nothing) {
    start(WU_STATES(nested));
    cr_assert_not(wu_goto(it, 6));
    cr_assert_not(wu_force(it, -1));
    step(1);
    expect_notes("+outer +inner +leaf");
    expect_logged("name [test/@0] there is no state 6 to go to");
    cr_assert_str_eq(wu_state_name(it), "leaf");
}

Test(machines, going_to_an_ancestor_reenters_it) {
    start(WU_STATES(nested));
    go(D);
    notes[0] = 0;
    go(B);
    expect_notes("-twig -inner +inner +leaf");
}

Test(machines, history_resumes_one_level_and_deep_history_all) {
    start(WU_STATES(nested));
    go(E);
    go(F);
    go(A);
    cr_assert_eq(wu_state(it), E);
    go(D);
    go(F);
    go(A);
    cr_assert_eq(wu_state(it), C);

    static WuState deep[WU_COUNT(nested)];
    static const WuMachineType deep_machine = {WU_STATES(deep)};
    memcpy(deep, nested, sizeof deep);
    deep[A].history = WU_DEEP_HISTORY;
    start_machine(&deep_machine);
    go(D);
    go(F);
    go(A);
    cr_assert_eq(wu_state(it), D);
}

static const WuState regions[] = {
    [A] = {"body", .parallel = true},
    [B] = {"legs", "body", .first = "stand"},
    [C] = {"stand", "legs"},
    [D] = {"run", "legs"},
    [E] = {"arms", "body", .first = "rest"},
    [F] = {"rest", "arms"},
    [G] = {"wave", "arms"},
    {"dead"},
};

Test(machines, parallel_regions_move_apart_and_leave_together) {
    static const WuTransition rows[] = {{"stand", "run", WU_ON(Poke)}, {"rest", "wave", WU_ON(Poke)}};
    start(WU_STATES(regions), WU_TRANSITIONS(rows));
    expect_notes("+body +legs +stand +arms +rest");
    wu_fire(root, Poke, {0});
    step(1);
    expect_notes("-stand +run -rest +wave");
    go(G + 1);
    expect_notes("-wave -arms -run -legs -body +dead");
    go(G);
    expect_notes("-dead +body +legs +stand +arms +wave");
}

static bool is_hard(WuContext *cx) { return wu_payload(cx, Poke)->force > 5; }

Test(machines, one_event_makes_one_transition_and_its_guard_reads_it) {
    static const WuState states[] = {{"a"}, {"b"}, {"c"}};
    static const WuTransition rows[] = {{"a", "b", WU_ON(Poke), WU_WHEN(is_hard)}, {"b", "c", WU_ON(Poke)}};
    start(WU_STATES(states), WU_TRANSITIONS(rows));
    wu_fire(root, Poke, {1});
    wu_send(root, root->self, Poke, {9});
    wu_send(root, it->self, Poke, {9});
    wu_settle(world);
    expect_notes("+a -a +b");
}

static void flag_on_poke(WuContext *cx, const Poke *poke) { wu_self(cx, Board)->flag = true; }
static void listen_for_pokes(WuContext *cx) { wu_listen(cx, Poke, flag_on_poke); }

Test(machines, rows_hear_an_event_after_its_listeners_and_before_the_next_event) {
    static const WuState states[] = {{"a", .enter = listen_for_pokes}, {"b"}, {"c"}};
    static const WuTransition rows[] = {{"a", "b", WU_ON(Poke), WU_WHEN(is_flagged)}, {"b", "c", WU_ON(Poke)}};
    start(WU_STATES(states), WU_TRANSITIONS(rows));
    wu_fire(root, Poke, {0});
    wu_fire(root, Poke, {0});
    wu_settle(world);
    expect_notes("+a -a +b -b +c");
    cr_assert_eq(wu_census(world).listeners, 0);
}

Test(machines, an_any_state_row_fires_once_and_a_guarded_timeout_waits_for_both) {
    static const WuState states[] = {{"a"}, {"dead", .enter = note_tick}, {"gone", .enter = note_tick}};
    static const WuTransition rows[] = {{WU_ANY_STATE, "dead", WU_WHEN(is_flagged)}};
    start(WU_STATES(states), WU_TRANSITIONS(rows));
    step(5);
    board.flag = true;
    step(5);
    expect_notes("+a -a +dead 6");

    static const WuTransition guarded_rows[] = {{"a", "gone", WU_WHEN(is_flagged), .after = 1}};
    static const WuMachineType guarded = {WU_STATES(states), WU_TRANSITIONS(guarded_rows)};
    start_machine(&guarded);
    step(100);
    expect_notes("+a -a +gone 70");
}

Test(machines, a_finished_row_follows_the_end_of_a_task) {
    static const WuState states[] = {{"a", .task = wait_a_second}, {"b"}};
    static const WuTransition rows[] = {{"a", "b", .finished = true}};
    start(WU_STATES(states), WU_TRANSITIONS(rows));
    step(60);
    expect_notes("+a task60 -a +b");
}

static void note_payload(WuContext *cx) { note("%d", wu_payload(cx, Poke) ? wu_payload(cx, Poke)->force : 0); }

Test(machines, a_payload_lasts_as_long_as_the_states_entered_with_it) {
    static const WuState states[] = {{"a"},
                                     {"b", .first = "c", .enter = note_payload, .exit = note_payload},
                                     {"c", "b", .enter = note_payload},
                                     {"d", "b", .enter = note_payload}};
    start(WU_STATES(states));
    wu_goto_with(it, D, Poke, {1});
    wu_force_with(it, B, Poke, {7});
    wu_settle(world);
    go(D);
    go(A);
    expect_notes("+a -a +b 7 +c 7 -c +d 0 -d -b 7 +a");
    cr_assert_eq(wu_census(world).owned, 2);
}

Test(machines, a_parent_can_pick_its_child_and_an_exit_can_ask_for_nothing) {
    static const WuState states[] = {
        {"top", .first = "b", .enter = go_to_c}, {"b", "top"}, {"c", "top", .exit = go_to_a}, {"d"}};
    start(WU_STATES(states));
    go(D);
    expect_notes("+top +c -c -top +d");
}

static WuContext stashed;
static void stash(WuContext *cx) { stashed = *cx; }

Test(machines, a_request_from_a_state_that_was_left_is_void) {
    static const WuState states[] = {{"a", .enter = stash}, {"b"}, {"c"}};
    start(WU_STATES(states));
    go(B);
    cr_assert_not(wu_goto(&stashed, C));
    expect_no_errors();
}

static void note_outer(WuContext *cx) { note("outer"); }
WU_DEFINE_LOOP(note_ticks, note_tick);

Test(machines, parents_update_first_and_nothing_updates_in_a_pause) {
    static const WuState states[] = {{"child", "parent", .loop = note_ticks},
                                     {"parent", .first = "child", .update = note_outer}};
    start(WU_STATES(states));
    step(1);
    wu_pause(root);
    step(3);
    expect_notes("+parent +child outer 1");
}

WU_DECLARE_KIND(Jumper, { int unused; });
static const WuState jumper_states[] = {{"idle", .update = go_to_b}, {"jump"}, {"sit"}};
WU_DEFINE_KIND(Jumper, WU_STATES(jumper_states), WU_NO_FIELDS);

Test(machines, one_kind_can_run_several_sets_of_the_same_states) {
    static const WuMachineType grounded = {WU_STATES(jumper_states), .machine.without = "jump"};
    WuEntity light = wu_show(root, Jumper, {0}), heavy = wu_show(root, Jumper, {0}, .machine = &grounded);
    WuEntity seated = wu_show(root, Jumper, {0}, .state = "sit");
    step(2);
    cr_assert_str_eq(wu_state_name(wu_as(root, light)), "jump");
    cr_assert_str_eq(wu_state_name(wu_as(root, heavy)), "idle");
    cr_assert_str_eq(wu_state_name(wu_as(root, seated)), "sit");
    cr_assert_eq(wu_count(root, Jumper), 3);
    expect_no_errors();
}

Test(machines, a_plain_machine_ends_with_its_scope_and_at_shutdown) {
    static const WuMachineType machine = {WU_STATES(nested), .machine.first = "away"};
    start_machine(&machine);
    WuScope scope = wu_scope_open(root);
    wu_machine_start(wu_in(root, scope), &machine, Board, &board);
    step(1);
    cr_assert_eq(wu_census(world).machines, 2);
    wu_scope_end(root, scope);
    step(1);
    expect_notes("+away +away -away");
    close_world();
    expect_notes("-away");
}

static void note_poke(WuContext *cx, const Poke *poke) { note("poke%d", poke->force); }
static void note_pokes(WuContext *cx) { wu_listen(cx, Poke, note_poke); }

Test(machines, a_listener_ends_with_the_state_that_made_it) {
    static const WuState states[] = {{"a", .enter = note_pokes}, {"b"}};
    start(WU_STATES(states));
    for (int force = 1; force <= 3; force++) {
        wu_fire(root, Poke, {force});
        wu_settle(world);
        go(force % 2 ? B : A);
    }
    expect_notes("+a poke1 -a +b -b +a poke3 -a +b");
}

WU_DECLARE_DATA(Puppet, WU_NO_DATA);
WU_DEFINE_DATA(Puppet, WU_NO_FIELDS);

Test(machines, hard_78_from_outside_a_request_into_each_region_is_made) {
    enum { LIMP, ALIVE, LEGS, STANDING, RUNNING, ARMS, RESTING, AIMING };
    static const WuState puppet_states[] = {{"limp"},
                                            {"alive", .parallel = true},
                                            {"legs", "alive", "standing"},
                                            {"standing", "legs"},
                                            {"running", "legs"},
                                            {"arms", "alive", "resting"},
                                            {"resting", "arms"},
                                            {"aiming", "arms"}};
    static const WuMachineType puppet = {{.states = puppet_states, .state_count = WU_COUNT(puppet_states)}};
    WuMachine machine = wu_machine_start(root, &puppet, Puppet, &(Puppet){0});
    step(1);
    WuContext *cx = wu_as_machine(root, machine);
    cr_assert(wu_goto(cx, RUNNING) && wu_goto(cx, AIMING));
    cr_assert_not(wu_goto(cx, RESTING));
    step(1);
    cr_assert(wu_in_state(cx, RUNNING) && wu_in_state(cx, AIMING));
    expect_no_errors();
}
