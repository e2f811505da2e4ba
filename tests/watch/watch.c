/* --watch, on a real process whose file is replaced under it. */
#include "support/scratch.h"
#include <criterion/criterion.h>
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t game;

/* As a linker does it. `part` is how much of the file is written. */
static void build(const char *name, double part) {
    char path[512];
    size_t size;
    snprintf(path, sizeof path, BIN_DIR "/watched-%s", name);
    const char *bytes = contents_of(path, &size);
    remove("game");
    put_bytes("game", bytes, (size_t)((double)size * part));
    chmod("game", 0755);
}

static const char *output(void) {
    const char *text = contents_of("output", NULL);
    return text ? text : "";
}

/* Waits until the game has printed that, after all that was waited for before. */
static void await(const char *text) {
    static size_t seen;
    const char *printed, *found;
    for (int waits = 0; !(found = strstr((printed = output()) + seen, text)); waits++) {
        cr_assert_lt(waits, 6000, "\"%s\" never came in: %s", text, printed);
        usleep(20000);
    }
    seen = (size_t)(found - printed) + strlen(text);
}

static void start(void) {
    open_scratch();
    cr_assert_eq(chdir(scratch), 0);
    setenv("TMPDIR", scratch, 1);
    put_text("script", "1 down H\n");
    build("FIRST", 1);
    game = fork();
    if (game == 0) {
        int file = open("output", O_WRONLY | O_CREAT | O_APPEND, 0600);
        dup2(file, STDOUT_FILENO);
        dup2(file, STDERR_FILENO);
        execl("./game", "game", "--headless", "--watch", "--autoplay", "--script=script", "--record=tape",
              NULL);
        _exit(127);
    }
    await("running");
}

static void stop(void) {
    if (game && kill(game, SIGKILL) == 0) waitpid(game, NULL, 0);
    close_scratch();
}

TestSuite(watch, .init = start, .fini = stop);

static void expect_the_second_build_to_take_over(void) {
    build("SECOND", 1);
    await("the recording ends here, because the program was rebuilt");
    await("the new build has taken over");
    await("second 20, unbroken true");
    int status;
    cr_assert(waitpid(game, &status, 0) == game && status == 0, "%s", output());
    game = 0;
    glob_t left = {0};
    cr_assert_eq(glob("runner-*", 0, NULL, &left), GLOB_NOMATCH);
}

Test(watch, a_rebuilt_program_goes_on_with_the_world_the_script_and_the_bot) {
    expect_the_second_build_to_take_over();
}

Test(watch, whatever_is_wrong_with_a_build_the_old_one_goes_on_and_says_why) {
    remove("game");
    await("the old build goes on: the program's file is gone");
    build("SECOND", 0.02);
    await("the old build goes on: ");
    await("running");
    build("CRASHING", 1);
    await("the old build goes on: the new one crashed when it was tried: Aborted");
    await("running");
    build("OLDER", 1);
    await("the old build goes on: the new one ended with status 1 when it was tried: runner: ");
    await("running");
    expect_the_second_build_to_take_over();
}
