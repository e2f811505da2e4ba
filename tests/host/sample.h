/* A small program for the host's tests, and a scratch folder that holds its assets. */
#ifndef TESTS_HOST_SAMPLE_H
#define TESTS_HOST_SAMPLE_H

#include "support/scratch.h"
#include "support/world.h"
#include <jansson.h>
#include <windup/host.h>

/* WASD moves a toy at the speed in tables/rules, and a spark comes twice a second. L shows toys/late, Escape
 * pauses under ui/menu, F5 to F9 are free, and K aborts. O and P save and load, I and U do so with an autosave,
 * and C and B make a checkpoint and go back to it. Its figures are x, presses, releases, clicks, sparks,
 * late (the tick at which that was shown) and mode. */
extern const WuApp sample;
WU_DECLARE_ROW(Rule, {
    char id[16];
    float speed;
});
WU_DECLARE_KIND(Trinket, { int unused; });
/* From this tick on the sample behaves otherwise, as a program with a hidden input would. */
extern uint32_t drift_from;

/* A suite's .init and .fini. The test runs in the folder, whose name has spaces and Korean in it. */
void enter_scratch(void);
void leave_scratch(void);
void put(const char *path, const char *text);
/* Good until the next call. "" if there is no such file. */
const char *contents(const char *path);
long size_of(const char *path);
/* Good until the next call. */
json_t *json_in(const char *path);

/* Each sets `run`, `world` and `root`. The assets are the scratch folder's. */
extern WuRun *run;
extern WuProblem problem;
#define try_start(...) try_app(&sample, (const char *const[]){"--assets", "assets", __VA_ARGS__, NULL})
#define start(...) cr_assert(try_start(__VA_ARGS__), "%s", problem.text)
#define PLAIN "--headless"
bool try_app(const WuApp *app, const char *const *arguments);
int finish(void);
#define figure(name) wu_run_figure(run, name)

/* wu_main, with what it prints in out.txt and err.txt. */
#define run_main(...) call_main(&sample, (const char *const[]){"sample", __VA_ARGS__, NULL})
int call_main(const WuApp *app, const char *const *arguments);

#endif
