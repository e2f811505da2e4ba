/* wu_main: a window if there can be one, and otherwise a headless run. */
#include "run/run.h"

#include "file.h"
#include "platform/files.h"
#include "window/display.h"
#include "window/window.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { FAILED = 1, BAD_USAGE = 2 };

/* In a new folder, since nothing says that the present one is ours to write in. */
static bool choose_screenshot(WuOptions *options, WuProblem *problem) {
    char folder[WU_PATH_SIZE], path[WU_PATH_SIZE];
    if (!wu_folder_make_temporary(options->app->name, folder))
        return wu_problem(problem, "%s: can't make this folder: %s", folder, strerror(errno));
    if (!wu_path_join(path, folder, "/screenshot.png", problem)) return false;
    return wu_options_set(options, WU_FLAG_SCREENSHOT, path, problem);
}

/* A game that nobody can see would run for ever, so it shows what it can and ends. */
static bool do_without_display(WuOptions *options, WuProblem *problem) {
    char *const *values = options->values;
    bool for_bot = options->app->bot && !values[WU_FLAG_SCRIPT] && !values[WU_FLAG_REPLAY];
    printf("There is no display, so %s.\n",
           for_bot ? "the bot plays a round without one" : "this runs headless");
    fflush(stdout);
    if (for_bot && !wu_options_set(options, WU_FLAG_AUTOPLAY, "", problem)) return false;
    return values[WU_FLAG_SCREENSHOT] || choose_screenshot(options, problem);
}

static int complain(const WuApp *app, const WuProblem *problem, int status) {
    fprintf(stderr, "%s: %s\n", app && app->name ? app->name : "windup", problem->text);
    if (status == BAD_USAGE) wu_options_usage(app, stderr);
    return status;
}

static int run_headless(WuRun *run, bool name_screenshot) {
    wu_run_steps(run, UINT32_MAX);
    wu_print_result(stdout, run->app, run->world);
    const char *path = run->options.values[WU_FLAG_SCREENSHOT];
    if (name_screenshot) {
        WuProblem problem;
        if (wu_run_screenshot(run, path, &problem)) printf("Screenshot: %s\n", path);
        else wu_run_fail(run, problem.text);
        free(run->options.values[WU_FLAG_SCREENSHOT]);
        run->options.values[WU_FLAG_SCREENSHOT] = NULL;
    }
    return wu_run_finish(run);
}

static int run_in_window(WuRun *run) {
    WuProblem problem;
    WuWindow window;
    wu_run_steps(run, (uint32_t)wu_options_number(&run->options, WU_FLAG_SKIP, 0));
    if (wu_window_open(&window, run, &problem)) wu_window_loop(&window);
    else wu_run_fail(run, problem.text);
    wu_window_close(&window);
    return wu_run_finish(run);
}

static int run_program(WuOptions *options) {
    const WuApp *app = options->app;
    WuProblem problem;
    bool headless = options->values[WU_FLAG_HEADLESS], unseen = !headless && !wu_display_exists();
    if (unseen && !do_without_display(options, &problem)) {
        wu_options_free(options);
        return complain(app, &problem, FAILED);
    }
    WuSetUp set_up = headless || unseen ? WU_FOR_HEADLESS : WU_FOR_WINDOW;
    WuRun *run = wu_run_create(options, &(WuRunDefinition){0}, set_up, &problem);
    if (!run) return complain(app, &problem, FAILED);
    return set_up == WU_FOR_WINDOW ? run_in_window(run) : run_headless(run, unseen);
}

int wu_main(const WuApp *app, int argc, char **argv) {
    WuProblem problem;
    if (!wu_app_check(app, &problem)) return complain(app, &problem, FAILED);
    WuOptions options = {.app = app};
    bool understood = wu_options_read(&options, argc > 1 ? (const char *const *)argv + 1 : NULL, &problem);
    if (!understood || options.values[WU_FLAG_HELP]) {
        wu_options_free(&options);
        if (understood) wu_options_usage(app, stdout);
        return understood ? 0 : complain(app, &problem, BAD_USAGE);
    }
    int status = run_program(&options);
    wu_display_quit();
    return status;
}
