/* Where saves are kept: in files, or only in memory. It sees to it that nothing a player has is lost, and never
 * changes the world. slot.c does that, so that a replay can do without any of this. */
#ifndef WU_CONTENT_SLOT_STORE_H
#define WU_CONTENT_SLOT_STORE_H

#include "list.h"
#include "save_file.h"

typedef struct WuSlotEntry {
    WuSlotInfo info;
    char path[WU_PATH_SIZE]; /* "" for none. */
    char *text;              /* Of a named slot that has a file, only while it is in use. */
    char from[WU_PATH_SIZE]; /* The path or its twin: where the text was read or written. */
    bool in_memory;          /* The text isn't the file's. */

    WuReading reading;
    WuProblem notice;
    uint32_t copy;    /* That wrote the file. */
    uint64_t changed; /* Orders the slots that were saved in one second. */
    /* Stamps of the file: as last read or written; and as this copy of the game found, loaded or wrote it. */
    uint64_t read, own;
    bool trusted;   /* It was loaded or written here, so it needs no check before it is replaced. */
    bool must_keep; /* It holds more than was loaded, and no lasting copy has been made yet. */

    /* The digest of a text in which a load found what a check can't, and what that was. */
    uint64_t faulted;
    WuReading fault;
    WuProblem fault_problem;
} WuSlotEntry;

/* The first text is for the log, and the second for the player. */
typedef void WuSlotAnnouncer(void *user, const char *detail, const char *plain);

typedef struct WuSlotStore {
    WuWorld *world;
    const WuSaveSchema *schema;
    char path[WU_PATH_SIZE]; /* Of the default slot; "" for none. */
    bool timeless;           /* Saves have no time, so that a run is the same whenever it is made. */
    WuSlotAnnouncer *announce;
    void *user;

    WU_LIST(WuSlotEntry *) entries; /* The oldest save first. */
    uint32_t copy;
    struct WuSlotWriting *writing;
    WuSlotEntry *unwritten; /* Its write has failed, and wu_store_take_failure hasn't said so yet. */
    WuProblem why_unwritten;
} WuSlotStore;

/* After the first group of members has been filled in: reads the default slot, and the others' first lines. */
void wu_store_open(WuSlotStore *store);
void wu_store_close(WuSlotStore *store);
/* Adds an empty one if need be. NULL, with the problem, if it can't. */
WuSlotEntry *wu_store_entry(WuSlotStore *store, const char *name, WuProblem *problem);
/* Checks a text as a file would be, and holds it in place of the slot's file, which is left alone. */
bool wu_store_hold(WuSlotStore *store, WuSlotEntry *entry, const char *text, WuProblem *problem);

/* Has the slot's text ready for a load; false, with the problem, if there is none. One of the next two follows.
 */
bool wu_store_fetch(WuSlotStore *store, WuSlotEntry *entry, WuProblem *problem);
void wu_store_loaded(WuSlotStore *store, WuSlotEntry *entry, bool in_full);
/* Sets the file aside if it is damaged. True if the entry's text is now its backup's, to be tried instead. */
bool wu_store_not_loaded(WuSlotStore *store, WuSlotEntry *entry, WuReading fault, const WuProblem *problem);

/* Takes over `save` and starts to write it, on another thread if `in_background`. Gives what the slot will then
 * be listed as; or NULL, with the problem, if it may not be replaced. */
const WuSlotInfo *wu_store_write(WuSlotStore *store, WuSlotEntry *entry, WuSave *save, const char *line,
                                 bool in_background, WuProblem *problem);
/* Ends the write that is under way, if it is done or `wait`. Wait before any of the calls above and below. */
void wu_store_finish(WuSlotStore *store, bool wait);
/* The slot whose write has failed, with the problem; or NULL. */
WuSlotEntry *wu_store_take_failure(WuSlotStore *store, WuProblem *problem);

bool wu_store_discard(WuSlotStore *store, WuSlotEntry *entry, WuProblem *problem);

/* For slot_change.c, from slot_store.c. */

/* Reads and checks the file, whose lock the caller holds. */
void wu_store_examine(WuSlotStore *store, WuSlotEntry *entry);
/* Makes the copy that `must_keep` asks for. */
bool wu_store_keep_old(WuSlotStore *store, WuSlotEntry *entry, WuProblem *problem);
/* Takes over `text`, which may be NULL. */
void wu_entry_set_text(WuSlotEntry *entry, char *text);
/* Frees the text if it can be read again. */
void wu_entry_rest(WuSlotEntry *entry);
void wu_slot_info_fill(WuSlotInfo *info, const WuSaveLabel *label);

/* What the last look at the file found wrong, in words for a player. */
WuProblem wu_entry_plainly(const WuSlotEntry *entry);

#endif
