/* A game of turns that can be undone, and a traveller who goes back ten seconds with a message. */
#include "playing.h"

WU_DECLARE_DATA(Match, { int moves[16], turn; });
WU_DEFINE_DATA(Match, WU_FIELDS(Match, moves, turn));
WU_DECLARE_KIND(Stone, { int turn; });
WU_DECLARE_EVENT(Omen, {
    int number;
    char text[12];
});
WU_DEFINE_EVENT(Omen, WU_FIELDS(Omen, number, text));

static void note_hide(WuContext *cx) { note("hide"); }
WU_DEFINE_KIND(Stone, .hide = note_hide, WU_FIELDS(Stone, turn));

static void on_omen(WuContext *cx, const Omen *omen) { note("%s:%d@%u", omen->text, omen->number, wu_now(cx)); }
static void mark_second(WuContext *cx) { wu_checkpoint(wu_as(cx, cx->self), "second", 11); }

static void match_enter(WuContext *cx) {
    static const WuAction actions[] = {{"move"}, {"undo"}, {"travel"}};
    wu_define_actions(cx, actions, WU_COUNT(actions));
    wu_share(cx, Match, {0});
    wu_listen(cx, Omen, on_omen);
    wu_every(cx, 1, mark_second);
    wu_checkpoint(cx, "turn", 4);
}

static void match_update(WuContext *cx) {
    Match *match = wu_shared(cx, Match);
    if (wu_pressed(cx, "move")) {
        match->moves[match->turn++ % 16] = (int)wu_random_below(wu_dice(cx), 1000);
        wu_show(cx, Stone, {match->turn});
        wu_checkpoint(cx, "turn", 4);
    }
    if (wu_pressed(cx, "undo") && !wu_rewind(cx, "turn", 1)) note("no undo");
    if (wu_pressed(cx, "travel")) wu_rewind_with(cx, "second", 10, Omen, {match->turn, "beware"});
}

static const WuState states[] = {{"match", .enter = match_enter, .update = match_update}, {"over"}};
static WU_DEFINE_MACHINE(game, WU_STATES(states));

static void set_up(void) {
    launch((WuWorldDefinition){.procedures = &game}, NULL);
    step(2);
}

TestSuite(checkpoints, .init = set_up, .fini = quit_for_good);

static void hold(const char *action, int ticks) {
    WuInput input = {0};
    wu_input_set(world, &input, action, 1);
    while (ticks--) wu_step(world, &input);
    step(1);
}

static void press(const char *action, int times) {
    while (times--) hold(action, 1);
}

static int turn(void) { return wu_shared(root, Match)->turn; }

Test(checkpoints, undo_goes_back_a_turn_at_a_time_as_far_as_are_kept_with_no_hook_run) {
    press("move", 6);
    int fourth = wu_shared(root, Match)->moves[3];
    press("undo", 3);
    cr_assert(turn() == 3 && wu_count(root, Stone) == 3 && wu_checkpoint_count(root, "turn") == 1);
    expect_notes("");
    press("undo", 1);
    expect_notes("no undo");
    press("move", 1);
    cr_assert_eq(wu_shared(root, Match)->moves[3], fourth, "the dice went back too");
    expect_no_errors();
}

Test(checkpoints, a_key_that_is_held_through_a_rewind_is_one_press) {
    press("move", 3);
    hold("undo", 30);
    cr_assert_eq(turn(), 2);
}

Test(checkpoints, a_message_is_carried_ten_seconds_back_and_settings_stay) {
    step(900);
    press("move", 2);
    wu_set_setting(root, "journeys", 1);
    cr_assert_float_eq(wu_checkpoint_age(root, "second", 10), 10.1, 0.01);
    press("travel", 1);
    expect_notes("beware:2@300");
    cr_assert(turn() == 0 && wu_setting(root, "journeys", 0) == 1 && wu_checkpoint_count(root, "second") == 1);
}

Test(checkpoints, they_end_with_their_scope_and_give_their_memory_back) {
    press("move", 3);
    size_t with = allocated_bytes;
    wu_goto(wu_procedures(root), 1);
    step(2);
    cr_assert(wu_checkpoint_count(root, "turn") == 0 && !wu_rewind(root, "turn", 0) && allocated_bytes < with);
}

Test(checkpoints, a_full_series_allocates_nothing) {
    step(1500);
    long before = allocations;
    step(600);
    cr_assert_eq(allocations, before);
}

/* The same presses each time, with something done between any two ticks. */
static uint64_t play_with(void (*interruption)(void)) {
    static const char *const actions[] = {"move", "move", "undo", "travel"};
    WuRandom dice = wu_random_seeded(9);
    uint64_t all = 0;
    relaunch();
    for (int tick = 0; tick < 1500; tick++) {
        WuInput input = {0};
        if (tick % 40 == 39) wu_input_set(world, &input, actions[wu_random_below(&dice, 4)], 1);
        wu_step(world, &input);
        all = all * 31 + wu_world_hash(world);
        if (interruption && tick % 331 == 330) interruption();
    }
    return all;
}

static void wander_and_come_back(void) {
    WuSnapshot *snapshot = wu_snapshot_create(world);
    wu_snapshot_save(snapshot);
    press("undo", 2);
    press("move", 9);
    step(700);
    wu_snapshot_restore(snapshot);
    wu_snapshot_destroy(snapshot);
}

Test(checkpoints, they_replay_and_survive_a_save_and_a_snapshot) {
    uint64_t unbroken = play_with(NULL);
    expect_within(notes, "beware");
    cr_assert_eq(play_with(NULL), unbroken);
    cr_assert_eq(play_with(save_and_continue), unbroken);
    cr_assert_eq(play_with(wander_and_come_back), unbroken);
}
