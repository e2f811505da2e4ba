/* The menus and the HUD. Each closes with the procedure or the level that opened it. */
#include "platformer.h"

static void on_touched(WuContext *cx, const WuWidgetTouched *touched) {
    wu_play_sound(cx, "sounds/click", .decibels = touched->touch == WU_TOUCH_FOCUS ? -8.0f : 0);
}

static void go_on(WuContext *cx, const WuUse *use) {
    (void)use;
    wu_ask_load(cx);
}

static void quit(WuContext *cx, const WuUse *use) {
    (void)use;
    wu_quit(cx, 0);
}

static void title_open(WuContext *cx) {
    bool saved = wu_slot_status(cx) == WU_SLOT_FULL;
    wu_set_visible(cx, "continue", saved);
    wu_set_visible(cx, "quit", wu_can_quit(cx));
    wu_set_focus(cx, saved ? "continue" : "start");
    wu_on_use(cx, "continue", go_on);
    wu_signal_on_use(cx, "start", StartRequested);
    wu_on_use(cx, "quit", quit);
    wu_listen(cx, WuWidgetTouched, on_touched);
}
WU_DEFINE_FORM(TitleMenu, .layout = "ui/title", .modal = true, .open = title_open, WU_NO_FIELDS);

static void hud_update(WuContext *cx) {
    Hud *hud = wu_self(cx, Hud);
    uint32_t coins = wu_shared(cx, Journey)->coins;
    if (coins != hud->coins) {
        wu_set_widget_scale(cx, "icon", 1.5f);
        wu_tween_widget_scale(cx, "icon", 1, 0.2f);
    }
    hud->coins = coins;
    wu_set_text(cx, "coins", "{coins}", wu_number("coins", coins));
}
WU_DEFINE_FORM(Hud, .layout = "ui/hud", .open = hud_update, .update = hud_update, WU_FIELDS(Hud, coins));

static void fade_banner(WuContext *cx) {
    WU_BEGIN(cx);
    WU_WAIT(cx, 3);
    WU_WAIT_TWEEN(cx, wu_tween_widget_opacity(cx, "banner", 0, 0.6f));
    wu_close(cx, wu_this_form(cx));
    WU_END(cx);
}

static void banner_open(WuContext *cx) {
    const Journey *journey = wu_shared(cx, Journey);
    wu_set_plain_text(cx, "banner/name", wu_map_text(cx, journey->level, "title", ""));
    wu_set_visible(cx, "banner/keys", !journey->levels && wu_last_device(cx) != WU_GAMEPAD);
    wu_start(cx, fade_banner);
}
WU_DEFINE_FORM(Banner, .layout = "ui/banner", .open = banner_open, WU_NO_FIELDS);

static void resume(WuContext *cx) { wu_signal(cx, ResumeRequested); }

static void pause_open(WuContext *cx) {
    wu_signal_on_use(cx, "resume", ResumeRequested);
    wu_on_cancel(cx, resume);
    wu_signal_on_use(cx, "title", TitleRequested);
    wu_listen(cx, WuWidgetTouched, on_touched);
}
WU_DEFINE_FORM(PauseMenu, .layout = "ui/pause", .modal = true, .open = pause_open, WU_NO_FIELDS);

static void ending_open(WuContext *cx) {
    const Journey *journey = wu_shared(cx, Journey);
    wu_set_text(cx, "score", "Coins {coins}      Tumbles {tumbles}      Seconds {seconds}",
                wu_number("coins", journey->coins), wu_number("tumbles", journey->tumbles),
                wu_number("seconds", floor(journey->ticks * (double)WU_TICK_SECONDS)));
    wu_signal_on_use(cx, "title", TitleRequested);
    wu_listen(cx, WuWidgetTouched, on_touched);
}
WU_DEFINE_FORM(Ending, .layout = "ui/ending", .modal = true, .open = ending_open, WU_NO_FIELDS);
