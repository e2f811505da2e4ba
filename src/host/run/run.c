/* A run's start and finish. */
#include "run/run.h"

#include "file.h"
#include "image_file.h"
#include "platform/threads.h"
#include "render/model.h"
#include "run/control_names.h"
#include "run/heading.h"
#include "run/watch.h"
#include "run/whole.h"
#include <SDL.h>
#include <errno.h>
#include <string.h>

/* How long a headless run goes on when nothing else would end it. */
enum { AIMLESS_TURNS = 60 * WU_TICKS_PER_SECOND };
/* How long a new build must get along with the world before --watch hands it over. */
enum { TRIAL_TURNS = 10 };

static const char *flag(const WuRun *run, WuHostFlag which) { return run->options.values[which]; }

static bool open_inputs(WuRun *run, WuHeading *heading, WuProblem *problem) {
    const char *script = flag(run, WU_FLAG_SCRIPT), *replay = flag(run, WU_FLAG_REPLAY);
    if (script && !wu_script_read(script, wu_control_find, &run->hands.script, problem)) return false;
    /* A person wants a new game each time; a script or a headless run wants the same one. */
    bool in_person = run->set_up == WU_FOR_WINDOW && !script;
    int64_t seed = in_person ? (int64_t)(SDL_GetPerformanceCounter() % 1000000000) : 0;
    *heading = (WuHeading){(uint64_t)wu_options_number(&run->options, WU_FLAG_SEED, seed),
                           .background = in_person && !flag(run, WU_FLAG_SKIP)};
    run->timeline.replaying = replay != NULL;
    return !replay || (wu_recording_open(&run->timeline.tape, replay, problem) &&
                       wu_heading_read(&run->timeline, &run->options, heading, problem));
}

static bool open_catalog(WuRun *run, bool background, WuProblem *problem) {
    WuFolders *folders = &run->folders;
    wu_find_assets(&run->options, folders);
    if (!folders->assets[0] && !folders->built[0]) return true;
    WuCatalogDefinition definition = {folders->assets, folders->built[0] ? folders->built : NULL, background};
    if (!folders->assets[0]) definition.folder = folders->built;
    run->catalog = run->timeline.catalog = wu_catalog_open(&definition, problem);
    if (!run->catalog) return false;
    wu_catalog_set_importer(run->catalog, wu_import_model);
    if (background && run->timeline.replaying) wu_catalog_hold(run->catalog);
    for (uint32_t i = 0; i < run->app->stand_in_count; i++) {
        const WuStandIn *stand_in = &run->app->stand_ins[i];
        char path[2 * WU_PATH_SIZE];
        snprintf(path, sizeof path, "%s/%s", definition.folder, stand_in->file);
        if (wu_file_exists(path) && !wu_catalog_substitute(run->catalog, stand_in->address, path))
            return wu_problem(problem, "out of memory");
    }
    const WuFlag *each;
    for (uint32_t index = WU_HOST_FLAGS; (each = wu_flag_at(run->app, index)); index++) {
        const char *file = run->options.values[index];
        if (!each->asset || !file || wu_catalog_substitute(run->catalog, each->asset, file)) continue;
        return wu_problem(problem, "out of memory");
    }
    return true;
}

static bool open_output(const char *path, const char *mode, FILE **file, WuProblem *problem) {
    return !path || (*file = fopen(path, mode)) ||
           wu_problem(problem, "%s: can't write this: %s", path, strerror(errno));
}

static void close_output(WuRun *run, const char *path, FILE **file) {
    if (!*file) return;
    bool lost = ferror(*file);
    WuProblem problem;
    if (fclose(*file) != 0 || lost) {
        wu_problem(&problem, "%s: couldn't write all of this: %s", path, strerror(errno));
        wu_run_fail(run, problem.text);
    }
    *file = NULL;
}

static bool open_outputs(WuRun *run, WuHeading heading, WuProblem *problem) {
    const char *record = flag(run, WU_FLAG_RECORD);
    if (!open_output(flag(run, WU_FLAG_TRACE), flag(run, WU_FLAG_TAKE_OVER) ? "a" : "w", &run->trace, problem))
        return false;
    if (!open_output(flag(run, WU_FLAG_REPORT), "w", &run->report.file, problem)) return false;
    if (record && !wu_recording_create(&run->timeline.tape, record, problem)) return false;
    if (record) wu_heading_write(&run->timeline, &run->options, heading);
    return true;
}

/* Stands in for the catalog of a program that has no folder. */
static void refuse_asset(void *user, WuWorld *world, const WuAssetRequest *request) {
    WuRun *run = user;
    WuProblem problem;
    wu_problem(&problem,
               "\"%s\" can't be loaded: no assets/%s or ../share/%s/assets is beside the program, and "
               "--assets wasn't given",
               request->address, run->app->name, run->app->name);
    wu_asset_failed(world, request->asset, problem.text);
    run->failed = true;
    run->over = run->set_up != WU_FOR_TESTS;
}

static bool create_world(WuRun *run, WuProblem *problem) {
    const WuApp *app = run->app;
    if (app->procedures && !wu_machine_check(&app->procedures->machine, problem)) return false;
    run->fonts = wu_fonts_open(run->folders.assets, run->folders.built, problem);
    if (!run->fonts) return false;
    run->only_state = (WuState){"main", .update = app->update};
    run->only_machine.machine = (WuMachineDefinition){"main", &run->only_state, .state_count = 1};
    int spare_cores = run->set_up == WU_FOR_WINDOW ? SDL_clamp((int)wu_core_count() / 2, 1, 8) : 1;
    run->threads = wu_threads_create((uint32_t)wu_options_number(&run->options, WU_FLAG_THREADS, spare_cores));
    run->world = run->timeline.world = wu_world_create(&(WuWorldDefinition){
        .seed = run->seed,
        .procedures = app->update ? &run->only_machine : app->procedures,
        .allocator = run->definition.allocator,
        .logger = {wu_run_log, run, run->definition.logger.level},
        .loader = run->catalog ? wu_catalog_loader(run->catalog) : (WuLoader){refuse_asset, .user = run},
        .parallel = wu_threads_parallel(run->threads),
        .asset_delay = (uint32_t)wu_options_number(&run->options, WU_FLAG_ASSET_DELAY, 0),
        .fonts = wu_fonts_metrics(run->fonts),
    });
    run->hands.controls = run->world ? wu_controls_create(run->world, run->definition.allocator) : NULL;
    if (!run->hands.controls) return wu_problem(problem, "out of memory");
    if (!wu_define_actions(wu_root(run->world), app->actions, app->action_count)) {
        return wu_problem(problem, "the program's actions are defined wrongly");
    }
    for (uint32_t i = 0; i < app->action_count; i++) {
        if (!wu_check_bindings(&app->actions[i], problem)) return false;
    }
    for (int i = 0; i < WU_MAX_PLAYERS; i++) run->bots[i] = wu_bot_make(run->world, run->seed, i + 1);
    return true;
}

static uint32_t last_turn(const WuRun *run) {
    const WuScript *script = &run->hands.script;
    if (flag(run, WU_FLAG_TRIAL)) return run->turns + TRIAL_TURNS;
    bool ends_itself = run->timeline.replaying || run->watch || (wu_autoplay(&run->options) && run->app->bot);
    uint32_t scripted = script->count ? script->lines[script->count - 1].tick : 0;
    uint32_t aimless = AIMLESS_TURNS + (scripted > run->turns ? scripted : run->turns);
    uint32_t fallback = run->set_up == WU_FOR_HEADLESS && !ends_itself ? aimless : UINT32_MAX;
    return (uint32_t)wu_options_number(&run->options, WU_FLAG_TICKS, fallback);
}

/* `world` is the text of the save to start from, or NULL. */
static bool set_up_world(WuRun *run, const char *name, const char *world, WuProblem *problem) {
    if (!wu_stored_open(run, &world, problem)) return false;
    wu_recording_flush(&run->timeline.tape);
    /* A program may need its setup for what lies outside the world. What a load then replaces is not traced. */
    run->timeline.seeking = world != NULL;
    if (run->app->setup) run->app->setup(wu_root(run->world), &run->options);
    wu_settle(run->world);
    run->timeline.started = true;
    if (!world) return true;
    if (!wu_whole_load(run, run->timeline.replaying ? run->timeline.tape.path : name, world, problem))
        return false;
    run->timeline.seeking = false;
    wu_stored_after_load(run);
    wu_settle(run->world);
    return true;
}

static bool start_world(WuRun *run, WuProblem *problem) {
    const char *taken = flag(run, WU_FLAG_TAKE_OVER), *handed = taken ? taken : flag(run, WU_FLAG_TRIAL);
    const char *path = flag(run, WU_FLAG_LOAD);
    char handed_path[WU_PATH_SIZE];
    if (handed && !wu_path_join(handed_path, handed, WU_HANDED_WORLD, problem)) return false;
    if (handed) path = handed_path;
    WuBytes text = {0};
    bool started = (!path || wu_file_read_text(path, WU_MAX_SAVE_BYTES, &text, problem)) &&
                   set_up_world(run, path, text.data, problem);
    wu_bytes_free(&text);
    if (!started || !taken) return started;
    wu_watch_clean_up(taken);
    wu_log(wu_root(run->world), WU_INFO, "the new build has taken over");
    return true;
}

static bool begin(WuRun *run, WuProblem *problem) {
    WuHeading heading;
    if (!open_inputs(run, &heading, problem) || !open_catalog(run, heading.background, problem)) return false;
    if (run->timeline.replaying && !wu_heading_check_content(&run->timeline, problem)) return false;
    run->seed = heading.seed;
    if (run->set_up == WU_FOR_WINDOW) run->inspector = run->hooks.inspector->create();
    if (!create_world(run, problem) || !open_outputs(run, heading, problem)) return false;
    int width, height;
    wu_options_size(&run->options, &width, &height);
    wu_run_resize(run, width, height);
    run->window.size = run->hands.size;
    wu_run_observe(run);
    if (heading.other_build) {
        wu_problem(problem, "%s: another build recorded this, so it plays only as far as the hashes agree",
                   run->timeline.tape.path);
        wu_run_notify(run, problem->text);
    }

    if (flag(run, WU_FLAG_WATCH)) run->watch = wu_watch_open(problem);
    if ((flag(run, WU_FLAG_WATCH) && !run->watch) || !start_world(run, problem)) return false;
    run->last_turn = last_turn(run);
    run->timeline.close_marks = (uint32_t)wu_options_number(&run->options, WU_FLAG_RESIMULATE, 0);
    if (run->set_up == WU_FOR_WINDOW || run->timeline.close_marks) wu_history_begin(&run->timeline);
    return true;
}

static void destroy(WuRun *run) {
    wu_watch_close(run->watch);
    wu_history_clear(&run->timeline);
    wu_audio_close(run->audio);
    run->hooks.display->close(run->display);
    if (run->timeline.slot) wu_slot_close(run->timeline.slot);
    if (run->world) wu_world_destroy(run->world);
    if (run->trace) fclose(run->trace);
    if (run->report.file) fclose(run->report.file);
    run->hooks.inspector->destroy(run->inspector);
    wu_report_free(&run->report);
    for (int i = 0; i < WU_MAX_PLAYERS; i++) wu_bot_free(&run->bots[i]);
    wu_controls_destroy(run->hands.controls);
    wu_script_free(&run->hands.script);
    wu_timeline_free(&run->timeline);
    wu_profile_close(run->profile);
    wu_threads_destroy(run->threads);
    wu_catalog_close(run->catalog);
    wu_fonts_close(run->fonts);
    wu_options_free(&run->options);
    free(run);
}

WuRun *wu_run_begin(WuOptions *options, const WuRunDefinition *definition, WuSetUp set_up, WuRunHooks hooks,
                    WuProblem *problem) {
    WuRun *run = malloc(sizeof *run);
    if (!run) {
        wu_options_free(options);
        wu_problem(problem, "out of memory");
        return NULL;
    }
    *run = (WuRun){options->app, *options, *definition, set_up, hooks, .slowness = 1};
    if (begin(run, problem)) return run;
    destroy(run);
    return NULL;
}

bool wu_run_screenshot(WuRun *run, const char *path, WuProblem *problem) {
    return run->hooks.display->screenshot(run, path, problem);
}

static void save_whole(WuRun *run, const char *path) {
    WuProblem problem;
    uint32_t errors = wu_error_count(run->world);
    if (wu_whole_save(run, path, &problem)) {
        if (wu_error_count(run->world) == errors) return;
        wu_problem(&problem, "%s: this lacks part of the world, as the errors in the log say", path);
    }
    wu_run_fail(run, problem.text);
}

/* With nothing drawn, no image has been read. Those that a screenshot would show must at least be there. */
static void look_for_images(WuRun *run) {
    WuUiList list = wu_ui_list(run->world, 1);
    WuProblem problem, first = {""};
    char path[WU_PATH_SIZE];
    for (const WuUiItem *item = list.items; item && item < list.items + list.count; item++) {
        if (item->shape != WU_UI_IMAGE || wu_image_locate(run->folders.assets, item->text, path, &problem))
            continue;
        if (!first.text[0]) first = problem;
        else if (strcmp(first.text, problem.text) != 0) wu_warn_once(wu_root(run->world), "%s", problem.text);
    }
    if (first.text[0]) wu_run_fail(run, first.text);
}

static void write_results(WuRun *run) {
    WuProblem problem;
    WuTimeline *timeline = &run->timeline;
    const char *screenshot = flag(run, WU_FLAG_SCREENSHOT);
    if (!wu_timeline_close(timeline, &problem)) wu_run_fail(run, problem.text);
    wu_stored_save(run);
    if (flag(run, WU_FLAG_SAVE)) save_whole(run, flag(run, WU_FLAG_SAVE));
    if (screenshot && !wu_run_screenshot(run, screenshot, &problem)) wu_run_fail(run, problem.text);
    const char *undrawn = run->display ? run->hooks.display->problem(run->display) : NULL;
    if (undrawn) wu_run_fail(run, undrawn);
    if (!run->display) look_for_images(run);
    if (timeline->replaying && !timeline->ended && !wu_timeline_has_future(timeline) && !run->failed) {
        wu_problem(&problem, "%s: the recording was cut short, and agrees as far as it goes",
                   timeline->tape.path);
        wu_run_notify(run, problem.text);
    }
    if (run->report.file) wu_report_write(&run->report, run->app, run->world, run->seed);
    close_output(run, flag(run, WU_FLAG_REPORT), &run->report.file);
    close_output(run, flag(run, WU_FLAG_TRACE), &run->trace);
}

int wu_run_finish(WuRun *run) {
    if (!run) return 1;
    write_results(run);
    int status = 0;
    wu_quit_requested(run->world, &status);
    bool bad_content = run->catalog && wu_catalog_problem(run->catalog);
    if (!status && (run->failed || bad_content)) status = 1;
    /* A trial that has come this far has passed, whatever the game thinks of its own end. */
    if (flag(run, WU_FLAG_TRIAL)) status = 0;
    destroy(run);
    return status;
}
