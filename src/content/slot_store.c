/* Finding and reading the slots' files. */
#include "slot_store.h"

#include "digest.h"
#include "platform/process.h"
#include "slot_names.h"
#include "words.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <windup/world.h>

static bool is_default(const WuSlotEntry *entry) { return strcmp(entry->info.name, WU_DEFAULT_SLOT) == 0; }

void wu_entry_set_text(WuSlotEntry *entry, char *text) {
    free(entry->text);
    entry->text = text;
    entry->in_memory = !entry->path[0];
}

void wu_entry_rest(WuSlotEntry *entry) {
    if (!entry->in_memory && !entry->must_keep && !is_default(entry)) wu_entry_set_text(entry, NULL);
}

void wu_slot_info_fill(WuSlotInfo *info, const WuSaveLabel *label) {
    memcpy(info->line, label->line, sizeof info->line);
    info->status = WU_SLOT_FULL;
    info->newer = false;
    info->time = label->time;
    const struct tm *local = label->time ? localtime(&(time_t){(time_t)label->time}) : NULL;
    if (!local || !strftime(info->date, sizeof info->date, "%Y-%m-%d %H:%M", local)) info->date[0] = 0;
}

WuSlotEntry *wu_store_entry(WuSlotStore *store, const char *name, WuProblem *problem) {
    for (uint32_t i = 0; i < store->entries.count; i++)
        if (strcmp(store->entries.items[i]->info.name, name) == 0) return store->entries.items[i];
    WuSlotEntry *entry = calloc(1, sizeof *entry);
    wu_problem(problem, "out of memory");
    if (!entry || (store->path[0] && !wu_slot_path(entry->path, store->path, name, problem)) ||
        !wu_list_add(&store->entries, entry)) {
        free(entry);
        return NULL;
    }
    snprintf(entry->info.name, sizeof entry->info.name, "%s", name);
    entry->reading = WU_READ_MISSING;
    return entry;
}

static WuReading check_text(const WuSlotStore *store, const char *name, const char *text, WuSaveLabel *label,
                            WuProblem *problem) {
    WuSave *save = wu_save_create(store->world, store->schema);
    WuReading reading = wu_save_from_text(save, label, name, text, problem);
    if (reading == WU_READ_WHOLE && !wu_save_check(store->world, save, problem))
        reading = wu_save_blame(save, name, text, problem);
    wu_save_destroy(save);
    return reading;
}

bool wu_store_hold(WuSlotStore *store, WuSlotEntry *entry, const char *text, WuProblem *problem) {
    WuSaveLabel label;
    if (check_text(store, "the save", text, &label, problem) != WU_READ_WHOLE) return false;
    char *copy = strdup(text);
    if (!copy) return wu_problem(problem, "out of memory");
    wu_entry_set_text(entry, copy);
    wu_slot_info_fill(&entry->info, &label);
    entry->in_memory = true;
    entry->trusted = entry->must_keep = false;
    return true;
}

/* One look at a slot's file and its twin. */
typedef struct Look {
    const WuSlotStore *store;
    WuSlotEntry *entry;
    bool checks; /* Without, any text is taken, since a load is about to find what is wrong with it. */
    bool newer;
    WuSaveLabel label;
} Look;

static WuReading read_file(void *user, const char *path, WuProblem *problem) {
    Look *look = user;
    WuSlotEntry *entry = look->entry;
    WuBytes text;
    if (!wu_file_read_text(path, WU_MAX_SAVE_BYTES, &text, problem)) return WU_READ_DAMAGED;
    WuReading reading = WU_READ_WHOLE;
    WuSaveLabel label = {0};
    if (!look->checks) {
        if (!wu_save_read_label(text.data, &label)) label = (WuSaveLabel){0};
    } else if (entry->faulted == wu_text_digest(text.data)) {
        wu_save_read_label(text.data, &label);
        *problem = entry->fault_problem;
        reading = entry->fault;
    } else {
        reading = check_text(look->store, path, text.data, &label, problem);
    }
    look->newer |= (reading == WU_READ_REFUSED || reading == WU_READ_DOUBTFUL) && errno != ENOMEM;
    if (reading != WU_READ_DAMAGED) look->label = label;
    if (reading != WU_READ_WHOLE) {
        wu_bytes_free(&text);
        return reading;
    }
    wu_entry_set_text(entry, text.data);
    wu_path_join(entry->from, path, "", NULL);
    return reading;
}

WuProblem wu_entry_plainly(const WuSlotEntry *entry) {
    const char *state = entry->info.newer ? "needs a newer build of the game, and is left as it is"
                        : entry->reading == WU_READ_REFUSED ? "can't be read, and is left as it is"
                        : entry->reading == WU_READ_DAMAGED ? "is damaged. Its file has been kept"
                        : entry->reading == WU_READ_TWIN_ONLY
                            ? "is damaged and can't be replaced, so its backup is in use"
                            : "was damaged, so its backup is in use";
    WuProblem plain;
    if (is_default(entry)) wu_problem(&plain, "The save %s.", state);
    else
        wu_problem(&plain, "The save \"%.*s\" %s.", (int)wu_utf8_span(entry->info.name), entry->info.name,
                   state);
    return plain;
}

static void read_entry(WuSlotStore *store, WuSlotEntry *entry, bool checks) {
    Look look = {store, entry, .checks = checks};
    WuProblem notice;
    uint64_t before = wu_user_file_stamp(entry->path);
    entry->must_keep &= before == entry->own;
    entry->trusted &= before == entry->own;
    wu_entry_set_text(entry, NULL);
    entry->reading = wu_user_file_read(entry->path, read_file, &look, &notice);
    /* Setting a damaged file aside changes the stamp, but not whose save it is. */
    entry->read = wu_user_file_stamp(entry->path);
    if (entry->own == before) entry->own = entry->read;

    bool was_damaged = entry->info.status == WU_SLOT_DAMAGED && !entry->info.newer;
    wu_slot_info_fill(&entry->info, &look.label);
    entry->copy = look.label.copy;
    entry->info.newer = entry->reading == WU_READ_REFUSED && look.newer;
    if (!entry->text)
        entry->info.status =
            entry->reading == WU_READ_MISSING && !was_damaged ? WU_SLOT_EMPTY : WU_SLOT_DAMAGED;
    if (entry->info.newer)
        wu_problem(&notice, "%s; it needs a newer build of the game, and is left as it is", notice.text);
    if (notice.text[0] && strcmp(notice.text, entry->notice.text) != 0)
        store->announce(store->user, notice.text, wu_entry_plainly(entry).text);
    entry->notice = notice;
}

void wu_store_examine(WuSlotStore *store, WuSlotEntry *entry) { read_entry(store, entry, true); }

static void read_with_lock(WuSlotStore *store, WuSlotEntry *entry, bool checks) {
    WuFileLock *lock = wu_user_file_lock(entry->path, false);
    read_entry(store, entry, checks);
    wu_file_unlock(lock);
}

static bool list_by_first_line(const WuSlotStore *store, WuSlotEntry *entry) {
    char start[WU_LABEL_BYTES] = "";
    WuFileStatus status;
    FILE *file = wu_file_open(entry->path, &status);
    if (!file) return false;
    if (status.is_file) start[fread(start, 1, sizeof start - 1, file)] = 0;
    fclose(file);
    WuSaveLabel label;
    if (!wu_save_read_label(start, &label)) return false;
    wu_slot_info_fill(&entry->info, &label);
    entry->info.newer = label.version > WU_SAVE_VERSION || label.release > store->schema->version;
    if (entry->info.newer) entry->info.status = WU_SLOT_DAMAGED;
    return true;
}

static void find_slot(void *user, const char *file) {
    WuSlotStore *store = user;
    char name[WU_SLOT_NAME_SIZE];
    if (wu_slot_of_file(name, store->path, file)) wu_store_entry(store, name, NULL);
    else if (wu_slot_file_is_misnamed(store->path, file))
        wu_log(wu_root(store->world), WU_WARNING,
               "%s is not listed as a save: rename it with only small letters and digits after \"slot-\"",
               file);
}

static int oldest_first(const void *a, const void *b) {
    const WuSlotEntry *first = *(WuSlotEntry *const *)a, *second = *(WuSlotEntry *const *)b;
    if (first->info.time != second->info.time) return first->info.time < second->info.time ? -1 : 1;
    if (first->changed != second->changed) return first->changed < second->changed ? -1 : 1;
    return strcmp(first->info.name, second->info.name);
}

void wu_store_open(WuSlotStore *store) {
    if (!store->path[0] || !wu_store_entry(store, WU_DEFAULT_SLOT, NULL)) return;
    uint64_t moment = (uint64_t)(wu_clock_milliseconds() * 1e6);
    store->copy = (uint32_t)wu_digest_add(wu_digest_add(0, wu_process_id()), moment) | 1;
    char folder[WU_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s.", (int)(wu_path_name(store->path) - store->path), store->path);
    wu_folder_list(folder, find_slot, store);
    for (uint32_t i = 0; i < store->entries.count; i++) {
        WuSlotEntry *entry = store->entries.items[i];
        WuFileStatus status = {0};
        wu_file_status(entry->path, &status);
        entry->changed = status.changed;
        entry->own = wu_user_file_stamp(entry->path);
        if (is_default(entry) || !list_by_first_line(store, entry)) read_with_lock(store, entry, true);
        wu_entry_rest(entry);
    }
    qsort(store->entries.items, store->entries.count, sizeof *store->entries.items, oldest_first);
}

void wu_store_close(WuSlotStore *store) {
    for (uint32_t i = 0; i < store->entries.count; i++) {
        free(store->entries.items[i]->text);
        free(store->entries.items[i]);
    }
    free(store->entries.items);
}

bool wu_store_fetch(WuSlotStore *store, WuSlotEntry *entry, WuProblem *problem) {
    entry->faulted = 0;
    bool current = entry->text && (entry->in_memory || entry->read == wu_user_file_stamp(entry->path));
    if (!current && entry->path[0]) read_with_lock(store, entry, false);
    return entry->text ||
           wu_problem(problem, "%s", entry->notice.text[0] ? entry->notice.text : "there is no save");
}

/* The copy is named for what it holds, so loading one save many times makes one. */
bool wu_store_keep_old(WuSlotStore *store, WuSlotEntry *entry, WuProblem *problem) {
    if (!entry->must_keep || !entry->text) return true;
    char ending[32], path[WU_PATH_SIZE];
    snprintf(ending, sizeof ending, ".old-%08" PRIx32, (uint32_t)(wu_text_digest(entry->text) >> 32));
    if (!wu_path_join(path, entry->path, ending, problem)) return false;
    if (!wu_file_exists(path) && !wu_file_write(path, entry->text, strlen(entry->text), problem)) return false;
    wu_log(wu_root(store->world), WU_INFO, "the save is kept as it was in %s", path);
    entry->must_keep = false;
    return true;
}

void wu_store_loaded(WuSlotStore *store, WuSlotEntry *entry, bool in_full) {
    if (entry->in_memory) return;
    entry->own = entry->read;
    entry->trusted = true;
    entry->must_keep = !in_full;
    /* If this fails, so does whatever would replace the file. */
    wu_store_keep_old(store, entry, NULL);
    wu_entry_rest(entry);
}

bool wu_store_not_loaded(WuSlotStore *store, WuSlotEntry *entry, WuReading fault, const WuProblem *problem) {
    if (entry->in_memory || (fault == WU_READ_REFUSED && errno == ENOMEM)) return false;
    entry->faulted = wu_text_digest(entry->text);
    entry->fault = fault;
    entry->fault_problem = *problem;
    entry->trusted = false;
    read_with_lock(store, entry, true);
    return entry->text != NULL;
}
