/* Memory runs out once, at each of the real game's allocations in turn. */
#include "app.h"
#include "flow.h"
#include "player.h"
#include "support/environment.h"
#include "survival/build.h"
#include <criterion/criterion.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUND_TICKS = 360 };

static struct {
    long ticks_after; /* How long a game goes on once it has been refused memory. */
    long tick, last_tick, allocations, casualties, first_casualty;
    size_t bytes;
    bool refused;
} trial = {.last_tick = ROUND_TICKS};

/* The process forks, and the copy is refused, so that no trial has to play up to its allocation. */
static bool refuse_in_a_copy(void) {
    trial.allocations++;
    pid_t copy = fork();
    if (copy == 0) {
        alarm(120);
        if (trial.tick + trial.ticks_after < ROUND_TICKS) trial.last_tick = trial.tick + trial.ticks_after;
        return trial.refused = true;
    }
    int status = 0;
    if ((waitpid(copy, &status, 0) < 0 || status != 0) && !trial.casualties++)
        trial.first_casualty = trial.allocations;
    return false;
}

static void *resize(void *user, void *memory, size_t old_size, size_t new_size) {
    if (new_size && !trial.refused && refuse_in_a_copy()) return NULL;
    trial.bytes += new_size - old_size;
    if (new_size) return realloc(memory, new_size);
    free(memory);
    return NULL;
}

static void ignore(void *user, const WuLogLine *line) {}

/* The bot fights with every card. The round is saved and loaded, offers a card, is lost, and starts again. */
static void direct(WuContext *cx, long tick) {
    if (tick == 150) wu_signal(cx, ContinueRequested);
    if (tick == 350) wu_signal(cx, RestartRequested);
    if (!wu_in_state(wu_procedures(cx), ACTION) || !living_player(cx)) return;
    for (Card card = CARD_CHAIN; tick == 10 && card < CARD_COUNT; card++) take_card(cx, card);
    if (tick == 140) wu_signal(cx, SaveAndQuitRequested);
    if (tick == 160) gain_experience(cx, 20);
    if (tick > 160) hurt_player(cx, 1e6f);
}

/* Gives a bit for each procedure that the round came through. */
static uint32_t play(void) {
    WuRunDefinition definition = {WU_ARGUMENTS("--character", "girl", "--autoplay"), .allocator = {resize},
                                  .logger = {ignore}};
    WuRun *run = wu_run_start(&toybox, &definition, NULL);
    uint32_t seen = 0;
    for (; run && trial.tick < trial.last_tick && wu_run_steps(run, 1); trial.tick++) {
        WuContext *cx = wu_root(wu_run_world(run));
        for (int state = 0; state <= PAUSED; state++)
            seen |= (uint32_t)wu_in_state(wu_procedures(cx), state) << state;
        direct(cx, trial.tick);
    }
    wu_run_finish(run);
    return seen;
}

/* TICKS_AFTER_FAULT=400 plays each trial to the round's end. */
Test(allocations, each_can_fail_in_turn_through_a_round_of_toybox) {
    trial.ticks_after = number_from_environment("TICKS_AFTER_FAULT", 5);
    uint32_t seen = play();
    if (trial.refused) _exit(trial.bytes != 0);
    cr_log_info("%ld allocations", trial.allocations);
    cr_assert_eq(trial.casualties, 0, "%ld of %ld trials crashed, hung or leaked; the first was number %ld",
                 trial.casualties, trial.allocations, trial.first_casualty);
    uint32_t wanted = 1 << TITLE | 1 << ACTION | 1 << CHOOSING | 1 << OVER;
    cr_assert(trial.allocations > 100 && (seen & wanted) == wanted, "seen %x of %x", seen, wanted);
}
