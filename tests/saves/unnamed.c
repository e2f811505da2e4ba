/* A game with no names for its hooks and with members that it doesn't list, as one in C++ or one written for
 * version 1 saves may be. Each is an error, and the game still continues, from what its hooks make. */
#include "playing.h"

WU_DECLARE_SIGNAL(Knock);
WU_DEFINE_SIGNAL(Knock);
WU_DECLARE_KIND(Gate, {
    int knocks;
    const char *motto;
    WuTimer alarm;
});

static void on_knock(WuContext *cx, const void *knock) {
    Gate *gate = wu_self(cx, Gate);
    note("%s:%d", gate->motto, ++gate->knocks);
    wu_timer_restart(cx, gate->alarm, 1);
}

static void sound_alarm(WuContext *cx) { note("alarm@%u", wu_now(cx)); }

static void gate_show(WuContext *cx) {
    WuHook *hook = sound_alarm;
    wu_self(cx, Gate)->motto = "hold";
    wu_self(cx, Gate)->alarm = wu_every(cx, 5, hook);
    wu_listen_event(cx, WU_INFO(Knock), on_knock);
}
WU_DEFINE_KIND(Gate, .show = gate_show, WU_FIELDS(Gate, knocks));

Test(unnamed, listeners_timers_and_unlisted_members_come_from_the_show_hook, .fini = quit_for_good) {
    launch((WuWorldDefinition){0}, NULL);
    wu_show(root, Gate, {.knocks = 4});
    step(10);
    ask(wu_ask_save);
    expect_logged("Gate.motto is not among the fields");
    expect_logged("WU_NAME_HOOK");
    relaunch();
    ask(wu_ask_load);
    wu_signal(root, Knock);
    step(100);
    expect_notes("hold:5 alarm@70");
}
