/* Random input across every menu. */
#include "screen.h"

#include "support/bytes_held.h"
#include "support/environment.h"

static void refuse_complaints(void *user, const WuLogLine *line) {
    if (line->level >= WU_WARNING) cr_assert_fail("%s at tick %u: %s", line->kind, line->tick, line->message);
}

static void begin(void) {
    stop();
    WuProblem problem;
    run = wu_run_start(&toybox, &(WuRunDefinition){.logger = {refuse_complaints}}, &problem);
    cr_assert(run, "%s", problem.text);
    cx = wu_root(wu_run_world(run));
}

static void do_something(WuRandom *dice) {
    static const char *const controls[] = {"Up",    "Down",    "Left",      "Right",     "Return",   "Escape",
                                           "Tab",   "1",       "R",         "PadA",      "PadB",     "PadStart",
                                           "PadUp", "PadDown", "MouseLeft", "MouseLeft", "WheelDown"};
    uint32_t roll = wu_random_below(dice, 100), x = wu_random_below(dice, 1280);
    const char *control = controls[wu_random_below(dice, WU_COUNT(controls))];
    if (roll < 65) wu_run_tap(run, control);
    else if (roll < 72) wu_run_key(run, control, x % 2);
    else if (roll < 92) wu_run_pointer(run, (float)x, (float)wu_random_below(dice, 720));
    else if (roll < 93) wu_run_resize(run, (int)x + 320, 720);
    else if (roll < 94) wu_run_lose_focus(run);
    else if (!in_procedure(ACTION)) return;
    else if (roll < 97 && in_survival(cx)) gain_experience(cx, 20);
    else hurt_player(cx, 100);
}

/* Ten fingers, on a phone that is turned now and then. */
static void touch_something(WuRandom *dice) {
    uint32_t roll = wu_random_below(dice, 100), finger = wu_random_below(dice, 10);
    if (roll < 70)
        wu_run_touch(run, finger, (float)wu_random_below(dice, 700), (float)wu_random_below(dice, 700));
    if (roll >= 30 && roll < 90) wu_run_lift(run, finger);
    else if (roll >= 90 && roll < 92) wu_run_resize(run, roll % 2 ? 390 : 700, roll % 2 ? 700 : 390);
    else if (roll >= 92) do_something(dice);
}

Test(random_input, fingers_give_no_error_and_a_world_that_is_drawn_has_the_same_hash, .fini = clean_up) {
    uint64_t hashes[2] = {0};
    for (int drawn_too = 0; drawn_too < 2; drawn_too++) {
        WuRandom dice = wu_random_seeded(11);
        int playing = 0;
        begin();
        for (int i = 0; i < 6000; i++) {
            touch_something(&dice);
            if (!wu_run_steps(run, 1)) begin();
            if (drawn_too) wu_ui_list(cx->world, 0.5f);
            playing += in_procedure(ACTION);
            if (i % 50 == 0) hashes[drawn_too] = hashes[drawn_too] * 31 + wu_world_hash_with_view(cx->world);
        }
        cr_assert_gt(playing, 100);
    }
    cr_assert_eq(hashes[0], hashes[1]);
}

/* TOYBOX_ACTIONS=1000000 makes a soak of it. */
Test(random_input, visits_every_form_with_no_error_or_warning, .fini = clean_up) {
    const WuFormType *forms[] = {WU_INFO(TitleMenu), WU_INFO(OptionsMenu), WU_INFO(BindingsMenu),
                                 WU_INFO(PauseMenu), WU_INFO(CardsDialog), WU_INFO(ResultsDialog),
                                 WU_INFO(NightHud),  WU_INFO(Hints)};
    int visits[WU_COUNT(forms)] = {0};
    long actions = number_from_environment("TOYBOX_ACTIONS", 16000);
    WuRandom dice = wu_random_seeded(7);
    size_t peaks[2] = {0}; /* Of memory, in each half. */
    begin();
    for (long i = 0; i < actions; i++) {
        do_something(&dice);
        if (!wu_run_steps(run, 1 + wu_random_below(&dice, 6))) begin();
        wu_ui_list(cx->world, 0.5f);
        /* A save logs a hook or a field that it can't hold, whichever form is open. */
        if (i % 250 == 0) wu_save_destroy(wu_save_capture_whole(cx->world, NULL, NULL));
        size_t held = i % 100 ? 0 : bytes_held(), *peak = &peaks[i >= actions / 2];
        if (held > *peak) *peak = held;
        for (size_t j = 0; j < WU_COUNT(forms); j++) visits[j] += wu_is_open(cx, wu_find_form_of(cx, forms[j]));
    }
    cr_log_info("%zu KB at most in the first half, %zu KB in the second", peaks[0] >> 10, peaks[1] >> 10);
    cr_assert_leq(peaks[1], peaks[0] + peaks[0] / 50);
    for (size_t j = 0; j < WU_COUNT(forms); j++)
        cr_assert_gt(visits[j], 0, "%s never opened", forms[j]->type.name);
}
