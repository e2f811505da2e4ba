/* The HUD and the game-over menu. How they look is in assets/ui. */
#include "game.h"

WU_DEFINE_SIGNAL(RestartRequested);

static void show_score(WuContext *cx) {
    wu_set_text(cx, "score", "Stars: {score}", wu_number("score", wu_shared(cx, Round)->score));
}
WU_DEFINE_FORM(Hud, .layout = "ui/hud", .open = show_score, .update = show_score);

static void quit(WuContext *cx, const WuUse *use) {
    (void)use;
    wu_quit(cx, 0);
}

static void game_over_open(WuContext *cx) {
    show_score(cx);
    wu_signal_on_use(cx, "again", RestartRequested);
    wu_on_use(cx, "quit", quit);
    wu_set_visible(cx, "quit", wu_can_quit(cx));
}
WU_DEFINE_FORM(GameOver, .layout = "ui/game_over", .modal = true, .open = game_over_open);
