/* What is under way when the game is saved happens once, and when it would have. */
#include "playing.h"

WU_DECLARE_SIGNAL(Struck);
WU_DEFINE_SIGNAL(Struck);
WU_DECLARE_EVENT(Loot, {
    int coins;
    char name[8];
});
WU_DEFINE_EVENT(Loot, WU_FIELDS(Loot, coins, name));

enum { ALIVE, CASTING, LOOTING, REWARDED, DEAD };

static void note_state(WuContext *cx) { note("%s@%u", wu_state_name(cx), wu_now(cx)); }
static void note_loot(WuContext *cx) { note("%d %s", wu_payload(cx, Loot)->coins, wu_payload(cx, Loot)->name); }
static void note_bomb(WuContext *cx) { note("bomb@%u", wu_now(cx)); }
static void arm_bomb(WuContext *cx, const Loot *loot) { wu_after(cx, 2, note_bomb); }

static void cast(WuContext *cx) {
    WU_BEGIN(cx);
    WU_WAIT(cx, 1);
    WU_END(cx);
}

static void count_visit(WuContext *cx) {
    wu_set_setting(cx, "visits", wu_setting(cx, "visits", 0) + 1);
    wu_listen(cx, Loot, arm_bomb);
}

static void reward(WuContext *cx) {
    WU_BEGIN(cx);
    note("reward");
    WU_END(cx);
}

static const WuState states[] = {
    [ALIVE] = {"alive"},
    [CASTING] = {"casting", .task = cast, .must_finish = true},
    [LOOTING] = {"looting", .update = note_loot, .exit = note_loot},
    [REWARDED] = {"rewarded", .enter = count_visit, .task = reward},
    [DEAD] = {"dead", .enter = note_state},
};
static const WuTransition rows[] = {{"alive", "dead", WU_ON(Struck), .delay = 1}};
static WU_DEFINE_MACHINE(life, WU_STATES(states), WU_TRANSITIONS(rows));

static void set_up(void) { launch((WuWorldDefinition){.procedures = &life}, NULL); }

TestSuite(pending, .init = set_up, .fini = quit_for_good);

Test(pending, hard_37_a_delayed_row_is_taken_when_it_would_have_been) {
    wu_signal(root, Struck);
    step(20);
    save_and_continue();
    step(60);
    expect_notes("dead@60");
}

Test(pending, hard_37_so_is_a_request_behind_must_finish) {
    wu_goto(wu_procedures(root), CASTING);
    step(10);
    wu_goto(wu_procedures(root), DEAD);
    step(10);
    save_and_continue();
    step(60);
    expect_notes("dead@60");
}

Test(pending, hard_38_a_state_still_has_its_payload) {
    wu_goto_with(wu_procedures(root), LOOTING, Loot, {12, "ruby"});
    step(2);
    save_and_continue();
    step(1);
    expect_notes("12 ruby");
}

Test(pending, hard_39_a_reward_a_timer_and_a_count_happen_once_however_often_it_is_loaded) {
    wu_goto(wu_procedures(root), REWARDED);
    step(10);
    wu_fire(root, Loot, {1});
    expect_notes("reward");
    for (int load = 0; load < 5; load++) {
        step(20);
        expect_notes("");
        save_and_continue();
    }
    step(200);
    expect_notes("bomb@130");
    cr_assert_eq(wu_setting(root, "visits", 0), 1);
}

typedef struct Counting {
    int left;
    float sum;
} Counting;

static void count_down(WuContext *cx) {
    Counting *counting = wu_locals(cx, Counting);
    WU_BEGIN(cx);
    while (counting->left--) {
        WU_WAIT_EVENT(cx, Loot);
        counting->sum += (float)wu_received(cx, Loot)->coins;
    }
    note("%g", counting->sum);
    WU_END(cx);
}

Test(pending, a_task_keeps_locals_of_a_type_that_was_never_declared) {
    wu_start_with(root, count_down, Counting, {3, 0.5f});
    for (int coins = 1; coins <= 3; coins++) {
        save_and_continue();
        wu_fire(root, Loot, {coins});
    }
    step(1);
    expect_notes("6.5");
}

static void echo(WuContext *cx, const Loot *loot) {
    if (loot->coins) wu_fire(cx, Loot, {loot->coins - 1});
    else note("quiet");
}

Test(pending, the_rest_of_a_cascade_that_was_put_off_is_saved_with_the_queue) {
    wu_listen(root, Loot, echo);
    wu_fire(root, Loot, {5000});
    step(1);
    ask(wu_ask_save);
    expect_notes("");
    relaunch();
    ask(wu_ask_load);
    expect_notes("");
    step(100);
    expect_notes("quiet");
}

WU_DECLARE_DATA(Door, { int ticks_open; });
WU_DEFINE_DATA(Door, WU_FIELDS(Door, ticks_open));
WU_DECLARE_DATA(House, { Door doors[3]; });
WU_DEFINE_DATA(House, WU_FIELDS(House, WU_STRUCT(doors, Door)));

static void stay_open(WuContext *cx) { wu_self(cx, Door)->ticks_open++; }
static const WuState door_states[] = {{"open", .update = stay_open}};
static WU_DEFINE_MACHINE(swinging, WU_STATES(door_states));

Test(pending, a_plain_machine_over_shared_data_finds_its_struct) {
    wu_machine_start(root, &swinging, Door, &wu_share(root, House, {0})->doors[2]);
    step(10);
    int before = wu_shared(root, House)->doors[2].ticks_open;
    save_and_continue();
    step(5);
    cr_assert(before > 0 && wu_shared(root, House)->doors[2].ticks_open == before + 5);
}

Test(pending, one_over_a_struct_outside_the_world_takes_over_the_running_ones) {
    static Door first, second;
    wu_machine_start(root, &swinging, Door, &first);
    step(10);
    ask(wu_ask_save);
    int before = first.ticks_open;
    relaunch();
    ask(wu_ask_load);
    expect_logged("swinging now runs over a copy of its Door");
    relaunch();
    wu_machine_start(root, &swinging, Door, &second);
    ask(wu_ask_load);
    step(5);
    cr_assert(second.ticks_open == before + 5 && first.ticks_open == before && !logged[0], "%s", logged);
}

static void unnamed_hook(WuContext *cx) { note("unnamed"); }
static void named_hook(WuContext *cx) { note("named"); }
WU_NAME_HOOK(named_hook);

Test(pending, a_hook_that_came_through_a_pointer_needs_a_name_and_the_error_says_how) {
    WuHook *hooks[] = {named_hook, unnamed_hook};
    for (int i = 0; i < 2; i++) wu_after(root, 1, hooks[i]);
    ask(wu_ask_save);
    expect_logged("WU_NAME_HOOK");
    relaunch();
    ask(wu_ask_load);
    step(60);
    expect_notes("named");
    cr_assert_not_null(wu_passed_over(root, 0));
}

typedef struct Pointing {
    const char *text;
} Pointing;

static void speak(WuContext *cx) {
    WU_BEGIN(cx);
    WU_WAIT(cx, 1);
    note("%s", wu_locals(cx, Pointing)->text ? "text" : "none");
    WU_END(cx);
}

Test(pending, a_pointer_among_a_tasks_locals_is_an_error_and_is_never_loaded) {
    wu_start_with(root, speak, Pointing, {"hello"});
    ask(wu_ask_save);
    expect_logged("of type Pointing, hold a pointer");
    relaunch();
    ask(wu_ask_load);
    step(61);
    expect_notes("none");
}
