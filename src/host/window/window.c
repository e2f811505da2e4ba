#include "window/window.h"

#include "run/run.h"
#include "window/display.h"

#define RELOAD_SECONDS 0.25

bool wu_window_open(WuWindow *window, WuRun *run, WuProblem *problem) {
    *window = (WuWindow){.run = run};
    run->display = wu_display_open(run, problem);
    if (!run->display) return false;
    /* With text input on, a Korean or Japanese input method would swallow the keys. */
    SDL_StopTextInput();
    wu_pads_open(&window->pads);
    run->audio = wu_audio_open();
    return true;
}

void wu_window_close(WuWindow *window) { wu_pads_close(&window->pads); }

bool wu_window_frame(WuWindow *window, double seconds) {
    WuRun *run = window->run;
    wu_window_take_events(window);
    window->since_reload += seconds;
    if (window->since_reload >= RELOAD_SECONDS) {
        window->since_reload = 0;
        wu_run_reload(run);
    }
    window->owed = fmin(window->owed + seconds * WU_TICKS_PER_SECOND, WU_MAX_CATCH_UP);
    uint32_t due = (uint32_t)window->owed;
    window->owed -= due;
    bool going = !window->closed && wu_run_steps(run, due);
    if (run->trace) fflush(run->trace);
    if (going) wu_display_show(run->display, wu_run_blend(run, (float)window->owed));
    return going;
}

void wu_window_loop(WuWindow *window) {
    WuReport *report = &window->run->report;
    double last = wu_clock_milliseconds();
    for (double start = last; wu_window_frame(window, (start - last) / 1000);) {
        double spent = wu_clock_milliseconds() - start;
        wu_report_time(report, &report->frames, spent);
        /* With vertical sync there is none to spare; without it, frames that nobody sees would use a core. */
        double spare = 1000 * wu_display_period(window->run->display) - spent - 1;
        if (spare >= 1) SDL_Delay((Uint32)spare);
        last = start;
        start = wu_clock_milliseconds();
    }
}
