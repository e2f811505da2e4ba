/* wu_main, as a start, frames and a finish, so that a browser can drive it: in a window if there can be one,
 * and otherwise headless. */
#include "main/start.h"

#include "file.h"
#include "platform/files.h"
#include "platform/launch.h"
#include "platform/page.h"
#include "platform/process.h"
#include "run/watch.h"
#include "window/video.h"
#include "window/window.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { FAILED = 1, BAD_USAGE = 2 };
/* A headless run lets a page answer its visitor this often. */
enum { HEADLESS_TURNS_A_FRAME = 600 };

typedef struct Host {
    WuRun *run;
    WuWindow window;
    bool unseen; /* A window was wanted, and there is no display. */
} Host;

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
    if (status == BAD_USAGE && !wu_page_from_link()) wu_options_usage(app, stderr);
    wu_messages_show_failure(problem->text);
    return status;
}

/* Anyone can send a player a link, so a link gets none of the flags that name files. */
static bool check_link(const WuOptions *options, WuProblem *problem) {
    for (uint32_t flag = 0; flag < WU_HOST_FLAGS && wu_page_from_link(); flag++) {
        bool allowed = flag == WU_FLAG_SEED || flag == WU_FLAG_LANG || flag == WU_FLAG_HEADLESS ||
                       flag == WU_FLAG_TICKS || flag == WU_FLAG_AUTOPLAY;
        if (options->values[flag] && !allowed)
            return wu_problem(problem, "--%s can't be given in a link", wu_flag_at(options->app, flag)->name);
    }
    return true;
}

/* Takes the options over. */
static bool start(Host *host, WuOptions *options, WuProblem *problem) {
    bool headless = options->values[WU_FLAG_HEADLESS];
    host->unseen = !headless && !wu_video_start();
    if (host->unseen && !do_without_display(options, problem)) {
        wu_options_free(options);
        return false;
    }
    WuSetUp set_up = headless || host->unseen ? WU_FOR_HEADLESS : WU_FOR_WINDOW;
    WuRun *run = host->run = wu_run_create(options, &(WuRunDefinition){0}, set_up, problem);
    if (!run || set_up == WU_FOR_HEADLESS) return run != NULL;
    wu_run_steps(run, (uint32_t)wu_options_number(&run->options, WU_FLAG_SKIP, 0));
    if (!wu_window_open(&host->window, run, problem)) wu_run_fail(run, problem->text);
    return true;
}

/* At a window's pace, since it is there to be rebuilt under. */
static bool watched_frame(WuRun *run) {
    wu_sleep_milliseconds(1000.0 / WU_TICKS_PER_SECOND);
    return wu_watch_holds(run) || wu_run_steps(run, 1);
}

static bool frame(void *user) {
    Host *host = user;
    if (host->run->set_up == WU_FOR_HEADLESS && host->run->watch) return watched_frame(host->run);
    if (host->run->set_up == WU_FOR_HEADLESS) return wu_run_steps(host->run, HEADLESS_TURNS_A_FRAME);
    return host->run->display && wu_window_timed_frame(&host->window);
}

static void name_screenshot(WuRun *run) {
    char **path = &run->options.values[WU_FLAG_SCREENSHOT];
    WuProblem problem;
    if (wu_run_screenshot(run, *path, &problem)) printf("Screenshot: %s\n", *path);
    else wu_run_fail(run, problem.text);
    free(*path);
    *path = NULL;
}

static int finish(void *user) {
    Host *host = user;
    WuRun *run = host->run;
    if (run->set_up == WU_FOR_WINDOW) wu_window_close(&host->window);
    else wu_print_result(stdout, run->app, run->world);
    if (host->unseen) name_screenshot(run);

    WuProblem cause = {"The game has stopped because of an error."};
    const char *broken = run->catalog ? wu_catalog_problem(run->catalog) : NULL;
    if (run->failed || broken) wu_problem(&cause, "%s", run->failed ? run->notice.text : broken);
    int status = wu_run_finish(run);
    SDL_Quit();
    if (status) wu_messages_show_failure(cause.text);
    return status;
}

int wu_main(const WuApp *app, int argc, char **argv) {
    WuProblem problem;
    if (!wu_app_check(app, &problem)) return complain(app, &problem, FAILED);
    WuOptions options = {.app = app};
    bool understood = wu_options_read(&options, argc > 1 ? (const char *const *)argv + 1 : NULL, &problem) &&
                      check_link(&options, &problem);
    wu_messages_open(app->name, app->title ? app->title : app->name,
                     !options.values[WU_FLAG_HEADLESS] && !options.values[WU_FLAG_HELP]);
    if (!understood || options.values[WU_FLAG_HELP]) {
        wu_options_free(&options);
        if (understood) wu_options_usage(app, stdout);
        return understood ? 0 : complain(app, &problem, BAD_USAGE);
    }
    Host host = {0};
    if (start(&host, &options, &problem)) return wu_frames_run((WuFrames){frame, finish, &host});
    SDL_Quit();
    return complain(app, &problem, FAILED);
}
