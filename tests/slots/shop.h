/* A small game to save, and one or two running copies of it over the scratch folder. */
#ifndef TESTS_SLOTS_SHOP_H
#define TESTS_SLOTS_SHOP_H

#include "support/scratch.h"
#include "support/world.h"
#include <windup/slot.h>

WU_DECLARE_ROW(Ware, { char id[16]; });
typedef enum Suit { CUPS, SWORDS } Suit;
/* The schema's check refuses gold below zero. */
WU_DECLARE_DATA(Till, {
    int gold;
    Suit suit;
    const Ware *ware;
});
WU_DECLARE_KIND(Customer, { int patience; });

extern WuSaveSchema schema;
extern WuSlot *slot;
/* Of save.json. */
extern char path[512];

/* A suite's .init and .fini. */
void open_shop(void);
void close_shop(void);
/* Ends the game, clears the log and the notes, and starts it again. */
void relaunch(void);
/* Goes over to a second copy of the game, which is started the first time, or back. */
void switch_copies(void);
/* Gives the world its table of wares, with that one row. */
void stock(const char *ware);

/* Serves what has been asked. Answers are noted as "saved", "unsaved", "restored" and "unrestored". */
void serve(void);
#define till() wu_shared(root, Till)
/* These check the answer. */
void save_gold(const char *name, int gold);
int load_gold(const char *name);

/* Replaces the first `before` after `place` in a file of the scratch folder. */
void edit(const char *name, const char *place, const char *before, const char *after);
/* The same in the default slot's file and its backup, with checksums to match: as another build would write it.
 */
void rewrite(const char *place, const char *before, const char *after);
size_t files_like(const char *pattern);
/* Of the first such file. */
const char *contents_like(const char *pattern);

#endif
