/* One process plays on and on. It must log nothing, and its memory must stop growing. */
#include "app.h"
#include "bot/bot.h"
#include "flow.h"
#include "support/bytes_held.h"
#include "support/environment.h"
#include "support/world.h"

enum { PARTS = 8, TICKS_A_MINUTE = 60 * WU_TICKS_PER_SECOND };

static void refuse_complaints(void *user, const WuLogLine *line) {
    if (line->level >= WU_WARNING) cr_assert_fail("%s at tick %u: %s", line->kind, line->tick, line->message);
}

static bool play_for_ever(WuContext *cx, WuBot *bot) {
    if (!play_bot(cx, bot)) wu_bot_tap(bot, "restart");
    return true;
}

/* Pools grow to their busiest moment, so a later round may still add a little. A leak adds to every part. */
static void soak(const char *mode, long minutes) {
    WuApp app = toybox;
    app.bot = play_for_ever;
    WuRunDefinition definition = {WU_ARGUMENTS("--mode", mode, "--autoplay"), .allocator = counting_allocator(),
                                  .logger = {refuse_complaints}};
    WuRun *run = wu_run_start(&app, &definition, NULL);
    size_t held[PARTS];
    for (int part = 0; part < PARTS; part++) {
        cr_assert(run && wu_run_steps(run, minutes * TICKS_A_MINUTE / PARTS));
        held[part] = bytes_held();
        cr_log_info("%s, minute %.1f, round %d: %zu KB", mode, (double)minutes * (part + 1) / PARTS,
                    wu_shared(wu_root(wu_run_world(run)), Session)->rounds, held[part] >> 10);
    }
    size_t half_way = held[PARTS / 2 - 1];
    cr_assert_leq(held[PARTS - 1], half_way + half_way / 200, "%zu bytes became %zu", half_way,
                  held[PARTS - 1]);
    cr_assert_eq(wu_run_finish(run), 0);
    cr_assert_eq(allocated_bytes, 0);
}

Test(soak, classic_logs_nothing_and_stops_growing) {
    soak("classic", number_from_environment("SOAK_MINUTES", 6));
}

/* A night gets busier until dawn, so this needs several nights. */
Test(soak, survival_logs_nothing_and_stops_growing) {
    long minutes = number_from_environment("SOAK_MINUTES", 0);
    if (!minutes) cr_skip_test("scripts/soak.sh runs this");
    soak("survival", minutes);
}
