/* A game that counts its ticks, in four builds. The second counts them elsewhere, and ends after twenty. */
#include <stdio.h>
#include <stdlib.h>
#include <windup/host.h>

static enum { FIRST, SECOND, CRASHING, OLDER } build = BUILD;

WU_DECLARE_KIND(Runner, { int first, second, held, bot; });

static void run(WuContext *cx) {
    Runner *self = wu_self(cx, Runner);
    if (build == CRASHING) abort();
    if (build == FIRST && ++self->first % 10 == 0) fputs("running\n", stderr);
    if (build == SECOND && ++self->second == 20) wu_quit(cx, 0);
    self->held += wu_held(cx, "held");
    self->bot += wu_held(cx, "bot");
}
WU_DEFINE_KIND(Runner, .update = run, WU_FIELDS(Runner, first, second, held, bot));

static void setup(WuContext *cx, const WuOptions *options) { wu_show(cx, Runner, {0}); }

WU_DECLARE_DATA(Memory, { int thoughts; });
WU_DEFINE_DATA(Memory, WU_FIELDS(Memory, thoughts));

/* It takes hold once, and would let go if it forgot having done so. */
static bool bot(WuContext *cx, WuBot *hands) {
    if (!wu_bot_memory(hands, Memory)->thoughts++) wu_bot_hold(hands, "bot", build == FIRST);
    return true;
}

static void figures(WuContext *cx, WuFigures *out) {
    WuWalk walk = wu_walk(cx, Runner);
    wu_next(&walk);
    const Runner *runner = wu_get(cx, Runner, walk.entity);
    int ticks = (int)wu_tick(cx);
    wu_figure(out, "second", runner->second);
    wu_figure_flag(out, "unbroken",
                   runner->first > 0 && runner->first + runner->second == ticks && runner->held == ticks &&
                       runner->bot == ticks);
}

int main(int argc, char **argv) {
    static const WuAction actions[] = {{"held", "H"}, {"bot", "B"}};
    static WuSaveSchema schema;
    schema.version = build == OLDER ? 1 : 2;
    static const WuApp app = {"runner",       WU_ACTIONS(actions), .save = &schema,
                              .setup = setup, .bot = bot,          .figures = figures};
    return wu_main(&app, argc, argv);
}
