#include "ui/forms.h"

static void resume(WuContext *cx) { wu_signal(cx, ResumeRequested); }

static void on_started(WuContext *cx, const RoundStarted *round) {
    wu_set_visible(cx, "save", round->can_save);
}

/* The menu is saved with "Save and quit" in focus, where one more press would leave again. */
static void on_continued(WuContext *cx, const WuRestored *event) {
    (void)event;
    wu_set_focus(cx, "resume");
    wu_set_visible(cx, "notice", false);
}

static void name_the_unplugged(WuContext *cx) {
    int player = 1;
    while (player <= MAX_CHILDREN && wu_player_joined(cx, player) == wu_player_connected(cx, player)) player++;
    wu_set_visible(cx, "unplugged", player <= MAX_CHILDREN);
    if (player > MAX_CHILDREN) return;
    wu_set_text(cx, "unplugged", "pause.unplugged", wu_number("player", player));
    wu_set_style(cx, "unplugged", player_style("tag", player).text);
}

static void pause_open(WuContext *cx) {
    wu_play_sound(cx, "sounds/menu_open");
    wu_listen(cx, RoundStarted, on_started);
    wu_listen(cx, WuRestored, on_continued);
    wu_signal_on_use(cx, "resume", ResumeRequested);
    wu_signal_on_use(cx, "save", SaveAndQuitRequested);
    wu_signal_on_use(cx, "restart", RestartRequested);
    wu_signal_on_use(cx, "title", TitleRequested);
    wu_signal_on_use(cx, "quit", QuitRequested);
    wu_set_visible(cx, "quit", wu_can_quit(cx));
    wu_on_use(cx, "options", open_options);
    wu_on_cancel(cx, resume);
    offer_sound_controls(cx);
    show_notices(cx);
}

WU_DEFINE_FORM(PauseMenu, .layout = "ui/pause", .group = MENU_GROUP, .modal = true, .pauses_below = true,
               .open = pause_open, .update = name_the_unplugged, .cover = step_aside, .reveal = come_back,
               WU_NO_FIELDS);

void open_pause_menu(WuContext *cx) { wu_open(cx, PauseMenu, {0}); }
