/* The procedures: the title, and a round of waves. */
#include "picnic.h"

WU_DEFINE_DATA(Round, WU_FIELDS(Round, coins, slices, wave, WU_ROW(choice, TowerRow), group, sent, next_at,
                                WU_TRANSIENT(quitting), WU_TRANSIENT(unsaved)));
WU_DEFINE_SIGNAL(NewRound);
WU_DEFINE_SIGNAL(CallWave);
WU_DEFINE_SIGNAL(Quit);
WU_DEFINE_EVENT(Choose, WU_FIELDS(Choose, WU_ROW(row, TowerRow)));

static void leave(WuContext *cx, const Quit *quit) {
    (void)quit;
    wu_quit(cx, 0);
}

static void title_enter(WuContext *cx) {
    wu_open(cx, Title, {0});
    wu_listen(cx, Quit, leave);
}

static void round_enter(WuContext *cx) {
    wu_share(cx, Round, {.coins = rules(cx)->coins, .slices = rules(cx)->slices});
    wu_open(cx, Hud, {0});
}

/* Towers go with the procedure that built them, so these still stand when the round is over. */
static void round_update(WuContext *cx) {
    if (wu_pressed(cx, WU_CLICK)) build(cx, plan_at_pointer(cx));
}

static void save_and_leave(WuContext *cx, const Quit *quit) {
    Round *round = wu_shared(cx, Round);
    round->quitting = true;
    if (round->unsaved) leave(cx, quit); /* The player has been told. */
    else wu_ask_save(cx);
}

static void on_saved(WuContext *cx, const WuSaved *saved) {
    Round *round = wu_shared(cx, Round);
    round->unsaved = !saved->ok;
    if (round->quitting && saved->ok) wu_quit(cx, 0);
    round->quitting = false;
}

static void on_choose(WuContext *cx, const Choose *choose) { wu_shared(cx, Round)->choice = choose->row; }

static void fast_forward(WuContext *cx) {
    WuHold *hold = wu_locals(cx, WuHold);
    WU_BEGIN(cx);
    for (;;) {
        WU_WAIT_UNTIL(cx, wu_held(cx, "hurry"));
        *hold = wu_scale_time(cx, rules(cx)->fast_forward);
        WU_WAIT_UNTIL(cx, !wu_held(cx, "hurry"));
        wu_release(cx, *hold);
    }
    WU_END(cx);
}

static void playing_enter(WuContext *cx) {
    wu_listen(cx, Quit, save_and_leave);
    wu_listen(cx, WuSaved, on_saved);
    wu_listen(cx, Choose, on_choose);
}

static void playing_update(WuContext *cx) {
    static const char *const keys[SHOP_SIZE] = {"tower_1", "tower_2", "tower_3"};
    for (uint32_t i = 0; i < SHOP_SIZE; i++) {
        if (wu_pressed(cx, keys[i])) wu_fire(cx, Choose, {i});
    }
    if (wu_pressed(cx, "call_wave")) wu_signal(cx, CallWave);
}

static const WaveRow *next_group(WuContext *cx) {
    uint32_t group = wu_shared(cx, Round)->group;
    return group < wu_row_count(cx, WaveRow) ? wu_row_at(cx, WaveRow, group) : NULL;
}

static void start_wave(WuContext *cx, const CallWave *call) {
    (void)call;
    if (next_group(cx)) wu_shared(cx, Round)->wave = next_group(cx)->wave;
    wu_play_sound(cx, "wave");
    wu_goto(cx, WAVE);
}

static void waiting_enter(WuContext *cx) { wu_listen(cx, CallWave, start_wave); }

static void wave_update(WuContext *cx) {
    Round *round = wu_shared(cx, Round);
    const WaveRow *group = next_group(cx);
    if (group && group->wave == round->wave) {
        if (wu_now(cx) < round->next_at) return;
        send_bug(cx, group);
        round->next_at = wu_now(cx) + wu_ticks(group->gap_seconds);
        if (++round->sent < group->count) return;
        round->sent = 0;
        round->group++;
    } else if (wu_count(cx, Bug) == 0 && wu_goto(cx, group ? WAITING : OVER)) {
        round->coins += rules(cx)->wave_bonus;
        wu_ask_save(cx);
    }
}

static void over_enter(WuContext *cx) {
    wu_ask_discard(cx);
    wu_pause(cx);
    wu_open(cx, Ending, {0});
    wu_listen(cx, Quit, leave);
}

static bool loaded(WuContext *cx) { return wu_assets_loading(cx) == 0; }
static bool cake_is_gone(WuContext *cx) { return wu_shared(cx, Round)->slices == 0; }

static const WuState states[] = {
    [LOADING] = {.name = "loading"},
    [TITLE] = {"title", .enter = title_enter},
    [ROUND] = {"round", .first = "playing", .enter = round_enter, .update = round_update},
    [PLAYING] = {"playing", .parent = "round", .first = "waiting", .enter = playing_enter,
                 .update = playing_update, .task = fast_forward},
    [WAITING] = {"waiting", .parent = "playing", .enter = waiting_enter},
    [WAVE] = {"wave", .parent = "playing", .update = wave_update},
    [OVER] = {"over", .parent = "round", .enter = over_enter},
};
static const WuTransition transitions[] = {
    {"loading", "title", WU_WHEN(loaded)},
    {"title", "round", WU_ON(NewRound)},
    {"playing", "over", WU_WHEN(cake_is_gone)},
    {"over", "round", WU_ON(NewRound)},
};
WU_DEFINE_MACHINE(picnic_procedures, WU_STATES(states), WU_TRANSITIONS(transitions));
