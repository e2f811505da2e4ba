/* A world with a slot in the scratch folder, which a test can quit and launch again. */
#ifndef TESTS_SAVES_PLAYING_H
#define TESTS_SAVES_PLAYING_H

#include "support/scratch.h"
#include "support/world.h"
#include <windup/slot.h>

extern WuSlot *slot;
extern const WuSaveSchema everything;

/* These two stay as they are for each later launch. The schema may be NULL. */
void launch(WuWorldDefinition definition, const WuSaveSchema *with);
void relaunch(void);
/* A suite's .fini. */
void quit_for_good(void);

void serve(void);
void ask(void (*request)(WuContext *));
/* Saves, launches again and loads, and expects the same hash. */
void save_and_continue(void);

#endif
