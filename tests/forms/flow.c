/* Forms and pause holds that belong to procedures. */
#include "stage.h"

WU_DECLARE_SIGNAL(Begin);
WU_DECLARE_SIGNAL(Offer);
WU_DECLARE_SIGNAL(Pause);
WU_DECLARE_SIGNAL(Resume);
WU_DECLARE_SIGNAL(Leave);
WU_DEFINE_SIGNAL(Begin);
WU_DEFINE_SIGNAL(Offer);
WU_DEFINE_SIGNAL(Pause);
WU_DEFINE_SIGNAL(Resume);
WU_DEFINE_SIGNAL(Leave);

static void slow_down(WuContext *cx) { wu_scale_time(cx, 0.5f); }

static void hold_with_dialog(WuContext *cx) {
    wu_pause(cx);
    wu_open(cx, Dialog, {0});
}

static const WuState states[] = {
    {"title"},           {"round", .parallel = true, .enter = slow_down}, {"story", "round", "action"},
    {"action", "story"}, {"cards", "story", .enter = hold_with_dialog},   {"menu", "round", "closed"},
    {"closed", "menu"},  {"paused", "menu", .enter = hold_with_dialog},
};
static const WuTransition transitions[] = {
    {"title", "round", WU_ON(Begin)},    {"action", "cards", WU_ON(Offer)}, {"closed", "paused", WU_ON(Pause)},
    {"paused", "closed", WU_ON(Resume)}, {"round", "title", WU_ON(Leave)},
};
static WU_DEFINE_MACHINE(game, WU_STATES(states), WU_TRANSITIONS(transitions));

static void open_game(void) { open_world_with((WuWorldDefinition){.procedures = &game}); }

static uint32_t game_ticks_in(int ticks) {
    step(2);
    uint32_t before = wu_now(root);
    step(ticks);
    return wu_now(root) - before;
}

Test(form_flow, hard_25_two_menus_hold_the_pause_and_a_new_round_runs, .init = open_game, .fini = close_world) {
    step(1);
    wu_signal(root, Begin);
    cr_assert_eq(game_ticks_in(20), 10);
    wu_signal(root, Offer);
    wu_signal(root, Pause);
    cr_assert_eq(game_ticks_in(20), 0);
    cr_assert_eq(wu_census(world).forms, 2);

    wu_signal(root, Resume);
    cr_assert_eq(game_ticks_in(20), 0);
    cr_assert_eq(wu_census(world).forms, 1);

    wu_signal(root, Leave);
    cr_assert_eq(game_ticks_in(20), 20);
    cr_assert_eq(wu_census(world).forms, 0);
    wu_signal(root, Begin);
    cr_assert_eq(game_ticks_in(20), 10);
    cr_assert_not(wu_pointer_over_ui(root));
    expect_no_errors();
}
