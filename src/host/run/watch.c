/* The old build saves the whole run, and has the new one load it and play a moment in a headless child. Only if
 * that goes well does it become the new build, which loads the same file. So whatever is wrong with a build,
 * the game that is being played is never lost. */
#include "run/watch.h"

#include "file.h"
#include "platform/files.h"
#include "platform/process.h"
#include "run/whole.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define LOOK_MILLISECONDS 100.0
/* A linker removes the file before it writes the new one. If it stays away this long, the link has failed. */
#define GONE_MILLISECONDS 2000.0
/* A trial gets this, and ten times as long as the save took. */
#define TRIAL_MILLISECONDS 10000.0
#define OUTPUT "/output.txt"

struct WuWatch {
    char program[WU_PATH_SIZE];
    WuFileStatus tried, seen; /* Of the file: when it was last tried or started from, and at the last look. */
    double next_look, seen_since;
    bool told; /* What is wrong with the file as `seen`. */

    WuChild *trial;
    double deadline;
    char folder[WU_PATH_SIZE];
};

static WuFileStatus status_of(const char *path) {
    WuFileStatus status = {0};
    wu_file_status(path, &status);
    return status;
}

static bool same(WuFileStatus a, WuFileStatus b) {
    return a.changed == b.changed && a.identity == b.identity && a.size == b.size;
}

WuWatch *wu_watch_open(WuProblem *problem) {
    WuWatch *watch = calloc(1, sizeof *watch);
    if (!watch || !wu_program_path(watch->program)) {
        wu_problem(problem, "--watch can't find the program's file: %s", strerror(errno));
        free(watch);
        return NULL;
    }
    wu_program_let_go();
    watch->tried = watch->seen = status_of(watch->program);
    return watch;
}

void wu_watch_clean_up(const char *folder) {
    char path[WU_PATH_SIZE];
    if (wu_path_join(path, folder, WU_HANDED_WORLD, NULL)) wu_file_remove(path);
    if (wu_path_join(path, folder, OUTPUT, NULL)) wu_file_remove(path);
    wu_file_remove(folder);
}

static void end_trial(WuWatch *watch) {
    wu_child_end(watch->trial);
    watch->trial = NULL;
    if (watch->folder[0]) wu_watch_clean_up(watch->folder);
    watch->folder[0] = 0;
}

void wu_watch_close(WuWatch *watch) {
    if (watch) end_trial(watch);
    free(watch);
}

/* The flags that say where a run begins are spent. A trial also gets none that would write a file. */
static bool is_passed_on(uint32_t flag, bool to_trial) {
    if (flag >= WU_HOST_FLAGS) return true;
    if (to_trial)
        return flag == WU_FLAG_AUTOPLAY || flag == WU_FLAG_ASSETS || flag == WU_FLAG_ASSET_DELAY ||
               flag == WU_FLAG_LANG || flag == WU_FLAG_SCRIPT;
    return flag != WU_FLAG_LOAD && flag != WU_FLAG_SKIP && flag != WU_FLAG_RECORD;
}

typedef struct Command {
    char *arguments[1 + WU_HOST_FLAGS + WU_MAX_FLAGS + 1];
    char text[WU_HOST_FLAGS + WU_MAX_FLAGS][2 * WU_PATH_SIZE];
} Command;

/* From malloc, or NULL. */
static Command *make_command(WuRun *run, bool for_trial) {
    Command *command = calloc(1, sizeof *command);
    if (!command) return NULL;
    char size[32], **next = command->arguments;
    snprintf(size, sizeof size, "%dx%d", (int)wu_clamp(run->window.size.x, WU_MIN_VIEW, WU_MAX_VIEW),
             (int)wu_clamp(run->window.size.y, WU_MIN_VIEW, WU_MAX_VIEW));
    *next++ = run->watch->program;
    const WuFlag *flag;
    for (uint32_t index = 0; (flag = wu_flag_at(run->app, index)); index++) {
        const char *value = is_passed_on(index, for_trial) ? run->options.values[index] : NULL;
        if (index == WU_FLAG_SIZE) value = size;
        if (index == WU_FLAG_HEADLESS && (for_trial || run->set_up != WU_FOR_WINDOW)) value = "";
        if (index == (for_trial ? WU_FLAG_TRIAL : WU_FLAG_TAKE_OVER)) value = run->watch->folder;
        if (!value) continue;
        snprintf(command->text[index], sizeof command->text[index], "--%s%s%s", flag->name, *value ? "=" : "",
                 value);
        *next++ = command->text[index];
    }
    return command;
}

static void keep_old_build(WuRun *run, const char *cause) {
    WuProblem notice;
    wu_problem(&notice, "the old build goes on: %s", cause);
    if (!run->watch->told) wu_run_notify(run, notice.text);
    run->watch->told = true;
    end_trial(run->watch);
}

static bool hand_over_world(WuRun *run, char output[WU_PATH_SIZE], WuProblem *problem) {
    WuWatch *watch = run->watch;
    char world[WU_PATH_SIZE];
    if (!wu_folder_make_temporary(run->app->name, watch->folder)) {
        wu_problem(problem, "%s: can't make this folder: %s", watch->folder, strerror(errno));
        watch->folder[0] = 0;
        return false;
    }
    return wu_path_join(output, watch->folder, OUTPUT, problem) &&
           wu_path_join(world, watch->folder, WU_HANDED_WORLD, problem) && wu_whole_save(run, world, problem);
}

static void begin_trial(WuRun *run) {
    WuWatch *watch = run->watch;
    WuProblem problem;
    char output[WU_PATH_SIZE];
    double start = wu_clock_milliseconds();
    if (!hand_over_world(run, output, &problem)) {
        watch->tried = watch->seen;
        keep_old_build(run, problem.text);
        return;
    }
    double now = wu_clock_milliseconds();
    watch->deadline = now + TRIAL_MILLISECONDS + 10 * (now - start);
    Command *command = make_command(run, true);
    watch->trial = command ? wu_child_start(command->arguments, output) : NULL;
    int error = errno;
    free(command);
    /* The linker may still have the file open, or not yet have made it a program, and ending that leaves no
     * mark on it. So for a while it is tried again, and nothing is said. */
    if (!watch->trial && (error == ETXTBSY || error == EACCES) && now < watch->seen_since + GONE_MILLISECONDS) {
        end_trial(watch);
        return;
    }
    watch->tried = watch->seen;
    if (watch->trial) return;
    wu_problem(&problem, "%s can't be started: %s", watch->program, strerror(error));
    keep_old_build(run, problem.text);
}

static void become_new_build(WuRun *run) {
    WuProblem problem;
    WuTimeline *timeline = &run->timeline;
    wu_stored_save(run);
    if (timeline->tape.file) {
        if (wu_timeline_close(timeline, &problem))
            wu_problem(&problem, "%s: the recording ends here, because the program was rebuilt",
                       timeline->tape.path);
        wu_run_notify(run, problem.text);
    }
    Command *command = make_command(run, false);
    if (command) wu_program_restart(command->arguments);
    wu_problem(&problem, "%s can't be started: %s", run->watch->program, strerror(errno));
    free(command);
    keep_old_build(run, problem.text);
}

/* All that the trial printed goes to the terminal, as it may be a sanitizer's report. Its last line is the
 * cause where the program has ended of its own accord. */
static void explain_failure(WuRun *run, int status) {
    char path[WU_PATH_SIZE];
    WuBytes output = {0};
    if (wu_path_join(path, run->watch->folder, OUTPUT, NULL)) wu_file_read(path, WU_MEGABYTE, &output, NULL);
    if (output.size) fputs(output.data, stderr);
    while (output.size && strchr("\r\n", output.data[output.size - 1])) output.data[--output.size] = 0;
    const char *line = !output.size                 ? ""
                       : strrchr(output.data, '\n') ? strrchr(output.data, '\n') + 1
                                                    : output.data;
    WuProblem cause;
    if (status < 0) wu_problem(&cause, "the new one crashed when it was tried: %s", wu_crash_name(status));
    else
        wu_problem(&cause, "the new one ended with status %d when it was tried%s%s", status, *line ? ": " : "",
                   line);
    wu_bytes_free(&output);
    keep_old_build(run, cause.text);
}

static void follow_trial(WuRun *run) {
    WuWatch *watch = run->watch;
    int status;
    if (!same(status_of(watch->program), watch->tried)) end_trial(watch);
    else if (!wu_child_has_ended(watch->trial, &status)) {
        if (wu_clock_milliseconds() > watch->deadline)
            keep_old_build(run, "the new one hung when it was tried");
    } else if (status != 0) explain_failure(run, status);
    else become_new_build(run);
}

/* A file is tried once two looks have found it the same. */
static void look(WuRun *run, double now) {
    WuWatch *watch = run->watch;
    WuFileStatus status = status_of(watch->program);
    watch->next_look = now + LOOK_MILLISECONDS;
    if (!same(status, watch->seen)) {
        watch->seen = status;
        watch->seen_since = now;
        watch->told = false;
    } else if (!status.size) {
        if (now > watch->seen_since + GONE_MILLISECONDS)
            keep_old_build(run, "the program's file is gone, as it is after a failed link");
    } else if (!same(status, watch->tried)) {
        begin_trial(run);
    }
}

bool wu_watch_holds(WuRun *run) {
    if (!run->watch) return false;
    double now = wu_clock_milliseconds();
    if (run->watch->trial) follow_trial(run);
    else if (now >= run->watch->next_look) look(run, now);
    return run->watch->trial != NULL;
}
