/* The bar along the bottom: pause, step, slow motion and rewind. */
#include "inspector/state.h"

#include <string.h>

enum { SLOWEST = 16 };
#define GAP 8.0f
#define READOUT_WIDTH 150.0f

static int64_t now(const WuRun *run) { return run->timeline.steps; }

static void go_to(WuRun *run, int64_t to) {
    run->paused = true;
    wu_run_seek(run, to);
}

static void toggle_pause(WuRun *run) { run->paused = !run->paused; }
static void back_a_second(WuRun *run) { go_to(run, now(run) - WU_TICKS_PER_SECOND); }
static void back_a_tick(WuRun *run) { go_to(run, now(run) - 1); }
static void slow_down(WuRun *run) { run->slowness = run->slowness < SLOWEST ? run->slowness * 2 : 1; }

static void step(WuRun *run) {
    run->paused = true;
    wu_run_step(run);
}

enum { PAUSE, SECOND_BACK, TICK_BACK, STEP, SPEED, BUTTON_COUNT };
static const struct {
    const char *key, *text;
    void (*press)(WuRun *run);
} buttons[BUTTON_COUNT] = {
    [PAUSE] = {"F5", "Pause", toggle_pause},      [SECOND_BACK] = {"F6", "-1 second", back_a_second},
    [TICK_BACK] = {"F7", "-1 tick", back_a_tick}, [STEP] = {"F8", "+1 tick", step},
    [SPEED] = {"F9", "Full speed", slow_down},
};

bool wu_inspect_time_key(WuRun *run, const char *control) {
    for (size_t i = 0; i < BUTTON_COUNT; i++) {
        if (strcmp(buttons[i].key, control) != 0) continue;
        buttons[i].press(run);
        return true;
    }
    return false;
}

static void button(WuPen *pen, WuRun *run, size_t index, WuRect rect) {
    bool on = (index == PAUSE && run->paused) || (index == SPEED && run->slowness > 1);
    WuLabel text = !on              ? wu_label("%s", buttons[index].text)
                   : index == PAUSE ? wu_label("Resume")
                                    : wu_label("1/%u speed", run->slowness);
    if (wu_pen_button(pen, rect, "", on)) buttons[index].press(run);
    WuRect inside = {rect.x + GAP, rect.y, rect.width - 2 * GAP, rect.height};
    wu_pen_text(pen, inside, WU_ALIGN_LEFT, WU_INK_TEXT, text.text);
    wu_pen_text(pen, inside, WU_ALIGN_RIGHT, WU_INK_DIM, buttons[index].key);
}

/* The track is the last thirty seconds, with the newest tick at its right end. */
static float place_of(const WuRun *run, WuRect track, int64_t to) {
    return track.x + track.width * (1 - (float)(run->timeline.newest - to) / WU_REWIND_TICKS);
}

static void scrubber(WuPen *pen, WuRun *run, WuRect area) {
    WuRect track = {area.x + GAP, area.y + area.height / 2 - 3, area.width - 2 * GAP, 6};
    run->inspector->scrubbing |= wu_pen_takes_click(pen, area);
    if (run->inspector->scrubbing) {
        float back = 1 - wu_clamp((pen->pointer.x - track.x) / track.width, 0, 1);
        go_to(run, (int64_t)run->timeline.newest - lroundf(back * WU_REWIND_TICKS));
    }
    float oldest = place_of(run, track, wu_history_oldest(&run->timeline)),
          here = place_of(run, track, now(run));
    wu_pen_box(pen, track, 3, WU_INK_WELL);
    wu_pen_box(pen, (WuRect){oldest, track.y, track.x + track.width - oldest, track.height}, 3, WU_INK_RAISED);
    wu_pen_box(pen, (WuRect){oldest, track.y, here - oldest, track.height}, 3, WU_INK_ACCENT);
    wu_pen_box(pen, (WuRect){here - 7, track.y - 4, 14, 14}, 7, WU_INK_TEXT);
}

void wu_inspect_time(WuPen *pen, WuRun *run, WuRect panel) {
    wu_pen_panel(pen, panel);
    WuRect rect = {panel.x + GAP, panel.y + GAP, 100, panel.height - 2 * GAP};
    for (size_t i = 0; i < BUTTON_COUNT; i++) {
        button(pen, run, i, rect);
        rect.x += rect.width + GAP / 2;
    }
    WuRect readout = {panel.x + panel.width - READOUT_WIDTH - 2 * GAP, rect.y, READOUT_WIDTH, rect.height};
    scrubber(pen, run, (WuRect){rect.x + GAP, rect.y, readout.x - rect.x - 2 * GAP, rect.height});

    double behind = (double)(run->timeline.newest - now(run)) / WU_TICKS_PER_SECOND;
    WuLabel when =
        behind > 0 ? wu_label("%.2f s ago", behind) : wu_label(run->timeline.replaying ? "replay" : "live");
    wu_pen_text(pen, readout, WU_ALIGN_LEFT, behind > 0 ? WU_INK_WARM : WU_INK_LIVE, when.text);
    wu_pen_text(pen, readout, WU_ALIGN_RIGHT, WU_INK_TEXT,
                wu_label("tick %u", wu_tick(wu_root(run->world))).text);
}
