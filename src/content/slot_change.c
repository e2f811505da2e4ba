/* Replacing and removing a slot's file. The file's lock is held from the look at what is there to the end of
 * the write, by whichever thread that takes. */
#include "slot_store.h"

#include "digest.h"
#include "platform/threads.h"
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct WuSlotWriting {
    WuSlotEntry *entry;
    WuSlotInfo info;
    WuThread *thread;

    /* The writing thread owns these until it sets `done`, and only reads the entry's path. */
    WuSave *save;
    WuSaveLabel label;
    WuFileLock *lock;
    char *text; /* NULL if it failed. */
    uint64_t stamp;
    WuProblem problem;
    atomic_bool done;
} WuSlotWriting;

/* A file that has never been loaded is checked again, since the tables that its rows name may have come since.
 */
static bool may_change(WuSlotStore *store, WuSlotEntry *entry, WuProblem *problem) {
    bool known = entry->trusted && entry->read == wu_user_file_stamp(entry->path);
    if (!known || !wu_may_replace(entry->reading)) wu_store_examine(store, entry);
    if (!wu_may_replace(entry->reading)) return wu_problem(problem, "%s", entry->notice.text);
    return wu_store_keep_old(store, entry, problem);
}

static bool is_anothers(const WuSlotEntry *entry) {
    return entry->reading == WU_READ_WHOLE && entry->read != entry->own;
}

/* Named for the copy that wrote it, so two that take turns at one slot leave two files and not one a turn. */
static bool keep_anothers(WuSlotStore *store, const WuSlotEntry *entry, WuProblem *problem) {
    char ending[32], path[WU_PATH_SIZE];
    bool named = entry->copy && entry->copy != store->copy;
    snprintf(ending, sizeof ending, ".other-%08" PRIx32,
             named ? entry->copy : (uint32_t)(wu_text_digest(entry->text) >> 32));
    if (!wu_path_join(path, entry->path, ending, problem)) return false;
    if (!wu_file_write(path, entry->text, strlen(entry->text), problem)) return false;
    wu_problem(problem, "another copy of the game had saved in this slot; that save is kept as %s", path);
    store->announce(store->user, problem->text,
                    "Another copy of the game had saved here. That save has been kept in the same folder.");
    return true;
}

static bool has_room(const WuSlotStore *store, const WuSlotEntry *wanted, WuProblem *problem) {
    uint32_t others = 0;
    for (uint32_t i = 0; i < store->entries.count; i++)
        others += store->entries.items[i]->info.status != WU_SLOT_EMPTY;
    return wanted->info.status != WU_SLOT_EMPTY || others < WU_MAX_SLOTS ||
           wu_problem(problem, "there are %d slots already, which is the most", WU_MAX_SLOTS);
}

static void write_save(void *user) {
    WuSlotWriting *writing = user;
    const char *path = writing->entry->path;
    char *text = wu_save_to_text(writing->save, &writing->label, &writing->problem);
    if (text && (!*path || wu_user_file_write(path, text, strlen(text), &writing->problem)))
        writing->text = text;
    else free(text);
    if (*path) writing->stamp = wu_user_file_stamp(path);
    wu_file_unlock(writing->lock);
    atomic_store(&writing->done, true);
}

static bool clear_the_way(WuSlotStore *store, WuSlotEntry *entry, WuProblem *problem) {
    return !entry->path[0] ||
           (may_change(store, entry, problem) && (!is_anothers(entry) || keep_anothers(store, entry, problem)));
}

const WuSlotInfo *wu_store_write(WuSlotStore *store, WuSlotEntry *entry, WuSave *save, const char *line,
                                 bool in_background, WuProblem *problem) {
    WuSlotWriting *writing = malloc(sizeof *writing);
    WuFileLock *lock = entry->path[0] ? wu_user_file_lock(entry->path, true) : NULL;
    wu_problem(problem, "out of memory");
    if (!writing || !has_room(store, entry, problem) || !clear_the_way(store, entry, problem)) {
        wu_file_unlock(lock);
        wu_save_destroy(save);
        free(writing);
        return NULL;
    }
    *writing = (WuSlotWriting){entry, entry->info, .save = save, .lock = lock};
    WuSaveLabel *label = &writing->label;
    *label =
        (WuSaveLabel){.release = store->schema->version, store->copy, .time = store->timeless ? 0 : time(NULL)};
    memcpy(label->slot, entry->info.name, sizeof label->slot);
    snprintf(label->line, sizeof label->line, "%s", line);
    wu_slot_info_fill(&writing->info, label);

    store->writing = writing;
    writing->thread = in_background ? wu_thread_start(write_save, writing) : NULL;
    if (!writing->thread) write_save(writing);
    return &writing->info;
}

static void make_newest(WuSlotStore *store, WuSlotEntry *entry) {
    WuSlotEntry **place = store->entries.items, **last = place + store->entries.count - 1;
    while (*place != entry) place++;
    memmove(place, place + 1, (size_t)(last - place) * sizeof *place);
    *last = entry;
}

void wu_store_finish(WuSlotStore *store, bool wait) {
    WuSlotWriting *writing = store->writing;
    if (!writing || !(wait || atomic_load(&writing->done))) return;
    wu_thread_join(writing->thread);
    WuSlotEntry *entry = writing->entry;
    if (writing->text) {
        wu_entry_set_text(entry, writing->text);
        memcpy(entry->from, entry->path, sizeof entry->from);
        entry->info = writing->info;
        entry->reading = WU_READ_WHOLE;
        entry->read = entry->own = writing->stamp;
        entry->trusted = true;
        entry->notice.text[0] = 0;
        make_newest(store, entry);
    } else {
        store->unwritten = entry;
        store->why_unwritten = writing->problem;
    }
    wu_entry_rest(entry);
    /* Here, since it uses the world's allocator, which may know of only one thread. */
    wu_save_destroy(writing->save);
    free(writing);
    store->writing = NULL;
}

WuSlotEntry *wu_store_take_failure(WuSlotStore *store, WuProblem *problem) {
    WuSlotEntry *entry = store->unwritten;
    if (entry) *problem = store->why_unwritten;
    store->unwritten = NULL;
    return entry;
}

static bool remove_file(WuSlotStore *store, WuSlotEntry *entry, WuProblem *problem) {
    if (!may_change(store, entry, problem)) return false;
    if (is_anothers(entry))
        return wu_problem(problem, "%s holds a newer save, from another copy of the game", entry->path);
    return wu_user_file_remove(entry->path) || wu_problem(problem, "%s can't be removed", entry->path);
}

bool wu_store_discard(WuSlotStore *store, WuSlotEntry *entry, WuProblem *problem) {
    WuFileLock *lock = entry->path[0] ? wu_user_file_lock(entry->path, false) : NULL;
    bool gone = !entry->path[0] || remove_file(store, entry, problem);
    wu_file_unlock(lock);
    if (gone) {
        wu_entry_set_text(entry, NULL);
        wu_slot_info_fill(&entry->info, &(WuSaveLabel){0});
        entry->info.status = WU_SLOT_EMPTY;
        entry->reading = WU_READ_MISSING;
        entry->read = entry->own = 0;
    }
    wu_entry_rest(entry);
    return gone;
}
