#include "window/window.h"

#include "platform/page.h"
#include "run/watch.h"
#include "window/display.h"

#define RELOAD_SECONDS 0.25

/* A hidden tab gets no more frames, and may be closed without another word. */
static int SDLCALL save_when_hidden(void *user, SDL_Event *event) {
    const WuWindow *window = user;
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_HIDDEN)
        wu_stored_save(window->run);
    return 0;
}

bool wu_window_open(WuWindow *window, WuRun *run, WuProblem *problem) {
    *window = (WuWindow){.run = run};
    wu_typist_prepare();
    run->display = wu_display_open(run, problem);
    if (!run->display) return false;
    wu_typist_open(&window->typist, run);
    wu_pads_open(&window->pads);
    wu_labels_read(&window->labels, run, &window->pads);
    run->audio = wu_audio_open();
    /* So that a phone starts in its own layouts, before the first touch. */
    if (wu_page_is_touchscreen()) wu_run_lift(run, 0);
    if (WU_IN_PAGE) SDL_AddEventWatch(save_when_hidden, window);
    return true;
}

void wu_window_close(WuWindow *window) {
    if (WU_IN_PAGE) SDL_DelEventWatch(save_when_hidden, window);
    wu_typist_close(window->run);
    wu_set_control_labels(window->run->world, (WuControlLabels){0});
    wu_pads_close(&window->pads);
}

bool wu_window_frame(WuWindow *window, double seconds) {
    WuRun *run = window->run;
    wu_window_take_events(window);
    window->since_reload += seconds;
    if (!WU_IN_PAGE && window->since_reload >= RELOAD_SECONDS) {
        window->since_reload = 0;
        wu_run_reload(run);
    }
    if (wu_watch_holds(run)) seconds = 0;
    window->owed = fmin(window->owed + seconds * WU_TICKS_PER_SECOND, WU_MAX_CATCH_UP);
    uint32_t due = (uint32_t)window->owed;
    window->owed -= due;
    bool going = !window->closed && wu_run_steps(run, due);
    wu_typist_follow(&window->typist, run);
    if (run->trace) fflush(run->trace);
    if (going) wu_display_show(run->display, wu_run_blend(run, (float)window->owed));
    return going;
}

bool wu_window_timed_frame(WuWindow *window) {
    double start = wu_clock_milliseconds(), last = window->last_start > 0 ? window->last_start : start;
    window->last_start = start;
    if (!wu_window_frame(window, (start - last) / 1000)) return false;
    double spent = wu_clock_milliseconds() - start;
    WuReport *report = &window->run->report;
    wu_report_time(report, &report->frames, spent);
    /* With vertical sync there is none to spare; without it, frames that nobody sees would use a core. */
    double spare = 1000 * wu_display_period(window->run->display) - spent - 1;
    if (spare >= 1) wu_sleep_milliseconds(spare);
    return true;
}
