/* What a run does between its start and its finish. */
#include "run/run.h"

#include "run/trace.h"

enum { NOTICE_TURNS = 10 * WU_TICKS_PER_SECOND };

void wu_run_show(WuRun *run, const char *text) {
    wu_problem(&run->notice, "%s", text);
    run->notice_ends = run->turns + NOTICE_TURNS;
}

static void announce(WuRun *run, WuLevel level, const char *text) {
    WuLogger logger = run->definition.logger;
    WuLogLine line = {level, WU_OK, wu_tick(wu_root(run->world)), "", "", text};
    if (run->inspector) run->hooks.inspector->log(run->inspector, &line);
    if (logger.write) logger.write(logger.user, &line);
    else fprintf(stderr, "%s: %s\n", run->app->name, text);
    wu_run_show(run, text);
}

void wu_run_notify(WuRun *run, const char *text) { announce(run, WU_WARNING, text); }

void wu_run_fail(WuRun *run, const char *text) {
    announce(run, WU_ERROR, text);
    run->failed = true;
}

static void on_trace(void *user, WuWorld *world, const WuTrace *trace) {
    WuRun *run = user;
    WuObserver theirs = run->definition.observer;
    /* The world that --load is about to replace. */
    if (run->timeline.seeking && !run->timeline.started) return;
    if (run->inspector) run->hooks.inspector->trace(run->inspector, trace, run->timeline.steps);
    if (run->timeline.seeking) return;
    if (run->trace) wu_trace_write(run->trace, world, trace);
    if (theirs.trace) theirs.trace(theirs.user, world, trace);
}

static void on_phase(void *user, WuPhase phase) {
    WuRun *run = user;
    WuObserver theirs = run->definition.observer;
    if (run->inspector) run->hooks.inspector->phase(run->inspector, phase);
    if (theirs.phase) theirs.phase(theirs.user, phase);
}

static void on_ray(void *user, const WuRayTrace *ray) {
    WuRun *run = user;
    WuObserver theirs = run->definition.observer;
    if (run->inspector) run->hooks.inspector->ray(run->inspector, ray, run->timeline.steps);
    if (theirs.ray && !run->timeline.seeking) theirs.ray(theirs.user, ray);
}

void wu_run_log(void *user, const WuLogLine *line) {
    WuRun *run = user;
    WuLogger theirs = run->definition.logger;
    if (run->resimulating) return;
    if (run->inspector && !run->timeline.seeking) run->hooks.inspector->log(run->inspector, line);
    (theirs.write ? theirs.write : wu_log_to_stderr)(theirs.user, line);
}

void wu_run_observe(WuRun *run) {
    WuObserver theirs = run->definition.observer;
    bool traced = run->inspector || run->trace || theirs.trace, timed = run->inspector || theirs.phase;
    wu_observe(run->world, (WuObserver){traced ? on_trace : NULL, timed ? on_phase : NULL, run,
                                        run->inspector || theirs.ray ? on_ray : NULL});
}

static void toggle_fullscreen(WuRun *run) {
    bool full = wu_setting(wu_root(run->world), WU_SETTING_FULLSCREEN, 0) != 0;
    WuRecord record = {WU_RECORD_SETTING, .setting = {WU_SETTING_FULLSCREEN, .number = full ? 0 : 1}};
    wu_timeline_apply(&run->timeline, &record);
    run->hands.wants_fullscreen_toggled = false;
}

/* False if the bot has had enough. */
static bool step_afresh(WuRun *run) {
    int bots = wu_autoplay(&run->options) && run->app->bot ? wu_bot_count(run) : 0;
    for (int i = 0; i < bots; i++)
        if (!wu_bot_think(&run->bots[i], run->app)) return false;
    WuInput input = wu_hands_next(run);
    for (int i = 0; i < bots; i++) wu_bot_apply(&run->bots[i], &input);
    if (run->hands.wants_fullscreen_toggled) toggle_fullscreen(run);
    wu_timeline_step(&run->timeline, &input);
    return true;
}

static void play_tape(WuRun *run) {
    WuProblem problem;
    bool agrees = wu_timeline_play(&run->timeline, &problem);
    /* Whoever is looking into a replay wants to see its last tick. */
    bool watched = run->set_up == WU_FOR_WINDOW && run->hooks.inspector->is_open(run->inspector);
    if (watched && !wu_timeline_has_future(&run->timeline)) run->paused = true;
    if (agrees || run->failed) return;
    wu_run_fail(run, problem.text);
    /* In a window, the tick that differs is there to be looked at. */
    if (run->set_up == WU_FOR_WINDOW) run->hooks.inspector->stop_here(run);
    else run->over = true;
}

/* Goes back to a step of the history, or forward along the tape, unheard and untraced. */
static void travel(WuRun *run, uint32_t from, uint32_t to) {
    WuTimeline *timeline = &run->timeline;
    timeline->seeking = true;
    wu_history_approach(timeline, from);
    if (run->inspector) run->hooks.inspector->forget_after(run->inspector, timeline->steps);
    while (timeline->steps < to && wu_timeline_has_future(timeline)) play_tape(run);
    timeline->seeking = false;
}

/* What rollback will do over a network. */
static void resimulate(WuRun *run) {
    WuTimeline *timeline = &run->timeline;
    uint32_t now = timeline->steps, oldest = wu_history_oldest(timeline);
    if (oldest >= now) return;
    uint64_t hash = wu_world_hash_with_view(run->world);
    double start = wu_clock_milliseconds();
    run->resimulating = true;
    travel(run, oldest, now);
    run->resimulating = false;
    wu_report_time(&run->report, &run->report.resimulations, wu_clock_milliseconds() - start);
    if (wu_world_hash_with_view(run->world) == hash) return;
    WuProblem problem;
    wu_problem(&problem,
               "ticks %u to %u came out differently when run again: a rule depends on something outside the "
               "world, such as a static variable, rand() or the time",
               oldest + 1, now);
    wu_run_fail(run, problem.text);
    run->over = true;
}

static void take_tick(WuRun *run, bool along_tape) {
    uint32_t before = run->timeline.steps;
    if (along_tape) play_tape(run);
    else if (!step_afresh(run)) run->over = true;
    if (run->timeline.steps == before) return;
    wu_report_time(&run->report, &run->report.ticks, run->timeline.step_milliseconds);
    if (run->timeline.close_marks && !run->over) resimulate(run);
    wu_audio_update(run->audio, run->world, run->catalog);
}

void wu_run_step(WuRun *run) {
    bool ahead = wu_timeline_has_future(&run->timeline);
    if (ahead || !run->timeline.replaying) take_tick(run, ahead);
}

void wu_run_seek(WuRun *run, int64_t step) {
    WuTimeline *timeline = &run->timeline;
    if (step > timeline->newest) step = timeline->newest;
    if (step < wu_history_oldest(timeline)) step = wu_history_oldest(timeline);
    travel(run, (uint32_t)step, (uint32_t)step);
    wu_audio_update(run->audio, run->world, run->catalog);
}

static bool is_over(const WuRun *run) {
    if (run->over || run->turns >= run->last_turn || wu_quit_requested(run->world, NULL)) return true;
    /* With its script spent, nobody is left to resume a headless run. */
    bool deserted = run->set_up == WU_FOR_HEADLESS && run->hands.next_line == run->hands.script.count;
    if (run->paused && deserted) return true;
    if (run->timeline.replaying) return !wu_timeline_has_future(&run->timeline) && !run->paused;
    /* Without its rules a game would wait for ever. In a window the file can still be mended. */
    return run->set_up == WU_FOR_HEADLESS && wu_error_count(run->world) && run->catalog &&
           wu_catalog_lacks_table(run->catalog);
}

bool wu_run_turn(WuRun *run) {
    if (is_over(run)) return false;
    run->turns++;
    wu_hands_follow_script(run);
    if (!run->paused && run->turns % run->slowness == 0) take_tick(run, run->timeline.replaying);
    if (run->turns % WU_TICKS_PER_SECOND == 0 && run->set_up == WU_FOR_WINDOW) wu_stored_follow(run);
    return !is_over(run);
}

bool wu_run_steps(WuRun *run, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks && wu_run_turn(run);) i++;
    return !is_over(run);
}

float wu_run_blend(const WuRun *run, float part_of_turn) {
    return run->paused ? 1 : ((float)(run->turns % run->slowness) + part_of_turn) / (float)run->slowness;
}

void wu_run_reload(WuRun *run) {
    WuTimeline *timeline = &run->timeline;
    if (!run->catalog || timeline->replaying || !wu_catalog_reload(run->catalog, run->world)) return;
    if (timeline->tape.file) {
        WuProblem problem;
        if (wu_recording_close(&timeline->tape, &problem)) {
            wu_problem(&problem, "%s: the recording ends here, because its content was edited",
                       timeline->tape.path);
        }
        wu_run_notify(run, problem.text);
    }
    if (run->paused) wu_settle(run->world);
    /* The old ticks would come out differently with the new content. */
    wu_history_begin(timeline);
}

WuWorld *wu_run_world(WuRun *run) { return run->world; }
double wu_run_figure(WuRun *run, const char *name) { return wu_figure_now(run->app, run->world, name); }
