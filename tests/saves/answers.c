/* The world in a save has asked to be saved, and hasn't yet heard the answer. */
#include "playing.h"

enum { TITLE, ROUND, PLAYING, BY_ROW, BY_LISTENER, BY_TASK, QUITTING };

static void ask_and_pause(WuContext *cx) {
    wu_pause(cx);
    wu_ask_save(cx);
}

static void play_on(WuContext *cx, const WuSaved *saved) { wu_goto(cx, PLAYING); }

static void ask_and_listen(WuContext *cx) {
    ask_and_pause(cx);
    wu_listen(cx, WuSaved, play_on);
}

static void ask_and_wait(WuContext *cx) {
    WU_BEGIN(cx);
    ask_and_pause(cx);
    WU_WAIT_EVENT(cx, WuSaved);
    wu_goto(cx, PLAYING);
    WU_END(cx);
}

static void note_answer(WuContext *cx, const WuSaved *saved) {
    if (!wu_restoring(cx)) note("%s%s", saved->slot, saved->loaded ? " again" : "");
}

static void round_enter(WuContext *cx) { wu_listen(cx, WuSaved, note_answer); }

static const WuState states[] = {
    [TITLE] = {"title"},
    [ROUND] = {"round", .first = "playing", .enter = round_enter},
    [PLAYING] = {"playing", "round"},
    [BY_ROW] = {"by row", "round", .enter = ask_and_pause},
    [BY_LISTENER] = {"by listener", "round", .enter = ask_and_listen},
    [BY_TASK] = {"by task", "round", .task = ask_and_wait},
    [QUITTING] = {"quitting", "round", .enter = ask_and_pause},
};
static const WuTransition rows[] = {{"by row", "playing", WU_ON(WuSaved)},
                                    {"quitting", "title", WU_ON(WuSaved)}};
static WU_DEFINE_MACHINE(waiter, WU_STATES(states), WU_TRANSITIONS(rows));
static const WuSaveSchema in_round = {.procedure = "round"};

static void set_up(void) {
    launch((WuWorldDefinition){.procedures = &waiter}, &in_round);
    wu_goto(wu_procedures(root), ROUND);
    step(10);
}

TestSuite(answers, .init = set_up, .fini = quit_for_good);

static int state_after(int state) {
    wu_goto(wu_procedures(root), state);
    step(1);
    serve();
    return wu_state(wu_procedures(root));
}

Test(answers, whatever_waits_for_the_answer_hears_it_in_the_loaded_game_too) {
    for (int state = BY_ROW; state <= BY_TASK; state++) {
        cr_assert_eq(state_after(state), PLAYING);
        uint64_t hash = wu_world_hash(world);
        relaunch();
        ask(wu_ask_load);
        expect_notes("save again");
        cr_assert_eq(wu_world_hash(world), hash, "state %d", state);
        step(1);
        cr_assert_not(wu_paused(root));
    }
}

Test(answers, and_after_a_rewind_to_that_tick) {
    wu_checkpoint(root, "mark", 1);
    cr_assert_eq(state_after(BY_ROW), PLAYING);
    wu_rewind(root, "mark", 0);
    step(1);
    expect_notes("save save again");
    cr_assert_eq(wu_state(wu_procedures(root)), PLAYING);
}

Test(answers, a_listener_that_was_there_before_is_not_told_twice) {
    ask(wu_ask_save);
    ask(wu_ask_load);
    expect_notes("save");
}

Test(answers, save_and_quit_does_not_quit_again) {
    cr_assert_eq(state_after(QUITTING), TITLE);
    ask(wu_ask_load);
    expect_notes("save");
    cr_assert(wu_in_state(wu_procedures(root), ROUND));
}
