/* check-saves POINTS TICKS PROGRAM [FLAG...]
 *
 * Plays a program without a break, for TICKS at most. Then plays the same game in legs, each a new process that
 * loads what the one before it saved. Every tick must have the unbroken run's hash, as far as a recording holds
 * it, and the last tick all 64 bits; and nothing may be logged. A leg ends at each of POINTS seeded ticks. With
 * --asset-delay one also ends half-way through each of the first waits, as what has arrived asks for more. */
#include "recording.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <windup/random.h>

enum { MOST_TICKS = 100000, MOST_FLAGS = 32, WAITS = 3 };

typedef struct Run {
    uint32_t ticks;
    uint16_t checks[MOST_TICKS];
    uint64_t hash;
} Run;

static char folder[] = "/tmp/windup-saves-XXXXXX";
static char **program;

/* The folder is left, to look into. */
__attribute__((format(printf, 1, 2))) static _Noreturn void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "; see %s\n", folder);
    exit(1);
}

static void execute(uint32_t from, uint32_t until, bool saves) {
    char ticks[16];
    snprintf(ticks, sizeof ticks, "%u", until);
    const char *line[MOST_FLAGS + 10] = {program[0], "--headless", "--ticks", ticks, "--record", "run.rec"};
    int count = 6, status = 0;
    for (int i = 1; program[i]; i++) line[count++] = program[i];
    if (from) line[count++] = "--load", line[count++] = "before.json";
    if (saves) line[count++] = "--save", line[count++] = "after.json";
    pid_t child = fork();
    if (child == 0) {
        if (freopen("/dev/null", "w", stdout) && freopen("log.txt", "w", stderr)) execv(line[0], (char **)line);
        _exit(127);
    }
    if (child < 0 || waitpid(child, &status, 0) != child) fail("%s can't be started", line[0]);
    char logged[2048] = "";
    FILE *log = fopen("log.txt", "r");
    if (log) logged[fread(logged, 1, sizeof logged - 1, log)] = 0, fclose(log);
    if (status != 0 || logged[0])
        fail("%sticks %u to %u ended with wait status %d", logged, from, until, status);
}

static void play(Run *run, uint32_t from, uint32_t until, bool saves) {
    execute(from, until, saves);
    memset(run, 0, sizeof *run);
    WuRecording tape = {0};
    WuProblem problem;
    if (!wu_recording_open(&tape, "run.rec", &problem)) fail("%s", problem.text);
    WuRecord record;
    for (WuCursor cursor = {.offset = tape.start}; wu_recording_read(&tape, &cursor, &record);) {
        if (record.type == WU_RECORD_CHECK && run->ticks < MOST_TICKS)
            run->checks[run->ticks++] = (uint16_t)record.number;
        if (record.type == WU_RECORD_END) run->hash = record.number;
    }
    wu_recording_free(&tape);
}

static void choose_points(const Run *unbroken, uint32_t count, bool *is_point) {
    if (count >= unbroken->ticks / 2) fail("%u ticks are too few for %u points", unbroken->ticks, count);
    for (WuRandom dice = wu_random_seeded(12); count;) {
        uint32_t tick = 1 + wu_random_below(&dice, unbroken->ticks - 1);
        count -= !is_point[tick];
        is_point[tick] = true;
    }
    for (char **flag = program; flag[1]; flag++) {
        uint32_t delay = strcmp(*flag, "--asset-delay") == 0 ? (uint32_t)strtoul(flag[1], NULL, 10) : 0;
        for (uint32_t wait = 0; delay > 1 && wait < WAITS && (wait + 1) * delay < unbroken->ticks; wait++)
            is_point[wait * delay + delay / 2] = true;
    }
}

int main(int argc, char **argv) {
    static Run unbroken, leg;
    static bool is_point[MOST_TICKS + 1];
    if (argc < 4 || argc > MOST_FLAGS) fail("usage: check-saves POINTS TICKS PROGRAM [FLAG...]");
    if (!mkdtemp(folder) || chdir(folder) != 0) fail("there is no folder to work in");
    program = argv + 3;
    play(&unbroken, 0, (uint32_t)strtoul(argv[2], NULL, 10), false);
    choose_points(&unbroken, (uint32_t)strtoul(argv[1], NULL, 10), is_point);

    uint32_t saves = 0;
    for (uint32_t from = 0, until = 1; until <= unbroken.ticks; until++) {
        if (!is_point[until] && until < unbroken.ticks) continue;
        play(&leg, from, until, is_point[until]);
        for (uint32_t i = 0; i < until - from; i++)
            if (i >= leg.ticks || leg.checks[i] != unbroken.checks[from + i])
                fail("loaded at tick %u, the game differs from the unbroken run at tick %u", from,
                     from + i + 1);
        if (is_point[until] && rename("after.json", "before.json") != 0) fail("no save at tick %u", until);
        saves += is_point[until];
        from = until;
    }
    if (!leg.hash || leg.hash != unbroken.hash) fail("the last hash is not the unbroken run's");
    printf("%u ticks agree across %u saves\n", unbroken.ticks, saves);
    return remove("before.json") || remove("run.rec") || remove("log.txt") || rmdir(folder);
}
