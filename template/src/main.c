/* The program: its controls, what it loads, and a bot for --autoplay. */
#include "game.h"

static const WuAction actions[] = {WU_MOVE_ACTIONS};

static void setup(WuContext *cx, const WuOptions *options) {
    (void)options;
    wu_use_table(cx, Actor, "tables/actors");
    wu_preload(cx, WU_ASSET_PREFAB, "effects/sparkle");
}

/* Runs straight for the star, until it is caught. */
static bool play(WuContext *cx, WuBot *bot) {
    const Round *round = wu_find_shared(cx, Round);
    if (!round) return true;
    WuVec3 here = wu_position(cx, round->player);
    WuEntity star = wu_nearest(cx, .center = here, .radius = INFINITY, .layers = STARS);
    WuVec3 way = wu_normalize(wu_subtract(wu_position(cx, star), here));
    wu_bot_steer(bot, "move", (WuVec2){way.x, -way.z});
    return !round->over;
}

static void figures(WuContext *cx, WuFigures *report) {
    const Round *round = wu_find_shared(cx, Round);
    if (!round) return;
    wu_figure(report, "score", round->score);
    wu_figure_flag(report, "over", round->over);
}

/* The name is that of the target in CMakeLists.txt. */
static const WuApp app = {.name = "mygame",
                          .title = "My Game",
                          .procedures = &flow,
                          WU_ACTIONS(actions),
                          .setup = setup,
                          .bot = play,
                          .figures = figures};

int main(int argc, char **argv) { return wu_main(&app, argc, argv); }
