#include "sample.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

WuRun *run;
WuProblem problem;

void put(const char *path, const char *text) {
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        char parent[256];
        snprintf(parent, sizeof parent, "%.*s", (int)(slash - path), path);
        mkdir(parent, 0700);
    }
    /* As editors do, and so that two saves within one tick of the file system's clock can be told apart. */
    FILE *file = fopen("new.tmp", "w");
    cr_assert_not_null(file);
    fputs(text, file);
    fclose(file);
    cr_assert_eq(rename("new.tmp", path), 0, "%s", path);
}

const char *contents(const char *path) {
    const char *text = contents_of(path, NULL);
    return text ? text : "";
}

long size_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : -1;
}

json_t *json_in(const char *path) {
    static json_t *json;
    json_decref(json);
    json = json_load_file(path, 0, NULL);
    cr_assert_not_null(json, "%s: %s", path, contents(path));
    return json;
}

void enter_scratch(void) {
    open_scratch();
    cr_assert_eq(chdir(scratch), 0);
    const char *const unset[] = {"DISPLAY",  "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "LANG",
                                 "LANGUAGE", "LC_ALL",          "LC_MESSAGES"};
    for (size_t i = 0; i < WU_COUNT(unset); i++) unsetenv(unset[i]);
    setenv("XDG_DATA_HOME", scratch, 1);
    setenv("XDG_RUNTIME_DIR", scratch, 1);
    setenv("TMPDIR", scratch, 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    put("assets/tables/rules.csv", "id,speed\ntoy,6\n");
    put("assets/toys/ball.json", "{\"parts\": [{\"shape\": \"sphere\", \"size\": 3, \"color\": \"#ff0000\"}]}");
    put("assets/toys/late.json", "{\"parts\": [{\"shape\": \"box\", \"size\": 0.2}]}");
    put("assets/ui/menu.json",
        "{\"widgets\": [{\"type\": \"button\", \"name\": \"resume\", \"size\": [200, 60], \"at\": [0, 200]}]}");
}

void leave_scratch(void) {
    if (run) finish();
    close_scratch();
}

bool try_app(const WuApp *app, const char *const *arguments) {
    run = wu_run_start(app, &(WuRunDefinition){arguments, counting_allocator(), capturing_logger()}, &problem);
    world = run ? wu_run_world(run) : NULL;
    root = run ? wu_root(world) : NULL;
    return run != NULL;
}

int finish(void) {
    int status = wu_run_finish(run);
    run = NULL;
    cr_expect_eq(allocated_bytes, 0);
    return status;
}

static int divert(int descriptor, const char *path) {
    int saved = dup(descriptor), file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    dup2(file, descriptor);
    close(file);
    return saved;
}

int call_main(const WuApp *app, const char *const *arguments) {
    int count = 0;
    while (arguments[count]) count++;
    int out = divert(STDOUT_FILENO, "out.txt"), err = divert(STDERR_FILENO, "err.txt");
    int status = wu_main(app, count, (char **)arguments);
    fflush(NULL);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    close(out);
    close(err);
    return status;
}
