/* Plays a character example through its input, and keeps what its hero did. */
#ifndef TESTS_EXAMPLES_PLAY_H
#define TESTS_EXAMPLES_PLAY_H

#include "support/world.h"
#include <windup/host.h>

extern WuRun *run;
/* The hero's states are noted as they are entered. This is the most that one tick has seen. */
extern int most_entries_in_a_tick;
/* If set, hears all that the world traces. */
extern void (*watcher)(const WuTrace *trace);

/* Starts the example and runs until its hero is there, with the notes cleared. `flag` may be NULL. */
void begin_play(const char *flag, const char *value);
/* Checks that no error was logged. */
void end_play(void);

WuEntity hero(void);
const char *state(void);
WuVec3 place(void);
void play(int ticks);
void hold(const char *key);
void let_go(const char *key);
/* Takes two ticks. */
void tap(const char *key);
/* Returns how many ticks it took, and fails past `most`. */
int play_until(const char *wanted, int most);
/* The clips that the hero is drawn with. */
WuAnimation animation(void);
/* A form's context, through which its widgets can be read; void if it isn't open. */
#define form(T) wu_as_form(root, wu_find_form(root, T))
void click(WuContext *form, const char *widget);
/* The name of the HUD's chip that is lit. */
const char *lit_state(void);
void expect_in_readme(const char *text);
void expect_graph_in_readme(const WuMachineDefinition *machine);

#define expect_state(wanted) cr_assert_str_eq(state(), wanted)
#define expect_near(value, wanted, margin) \
    cr_assert_float_eq(value, wanted, margin, "%s is %g, not %g", #value, (double)(value), (double)(wanted))

#endif
