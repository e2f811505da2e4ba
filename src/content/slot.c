/* Answers the world's requests from a store. All that this does to the world is a record, so a replay needs
 * neither the files nor the clock, and meets the same full disk. */
#include "slot.h"

#include "slot_store.h"
#include <stdlib.h>
#include <string.h>
#include <windup/world.h>

/* A listener that answers each WuSaved with another request must not hold the frame for ever. */
enum { MOST_AT_ONCE = 16 };
#define PACKED "slots_in_memory"

struct WuSlot {
    WuWorld *world;
    const WuSaveSchema *schema;
    WuSlotHost host;
    WuSlotStore *store;
    /* While a save's assets are on their way. */
    WuSave *loading;
    WuSlotEntry *source;
};

static void announce(void *user, const char *detail, const char *plain) {
    WuSlot *slot = user;
    wu_log(wu_root(slot->world), WU_WARNING, "%s", detail);
    if (slot->host.show) slot->host.show(slot->host.user, plain);
}

static void note(const WuSlot *slot, const WuRecord *record, const char *text) {
    if (slot->host.note) slot->host.note(slot->host.user, record, text);
}

static void stop_loading(WuSlot *slot) {
    wu_save_destroy(slot->loading);
    slot->loading = NULL;
    slot->source = NULL;
}

/* Leaves `loading` NULL unless the text is whole. */
static WuReading start_loading(WuSlot *slot, const char *name, const char *text, WuProblem *problem) {
    stop_loading(slot);
    slot->loading = wu_save_create(slot->world, slot->schema);
    WuReading reading = wu_save_from_text(slot->loading, &(WuSaveLabel){0}, name, text, problem);
    if (reading != WU_READ_WHOLE) stop_loading(slot);
    return reading;
}

void wu_slot_repeat(WuSlot *slot, const WuRecord *record, const char *text) {
    WuProblem problem;
    if (record->type == WU_RECORD_SLOT) wu_save_list_slot(slot->world, &record->slot);
    if (record->type == WU_RECORD_ANSWER) {
        wu_save_answer(slot->world, record->number, record->slot.status);
        /* So that what a listener asks for next is served before the tick ends, and no request spans two. */
        wu_settle(slot->world);
    }
    if (record->type == WU_RECORD_CAPTURE)
        wu_save_destroy(wu_save_capture(slot->world, slot->schema, &problem));
    if (record->type == WU_RECORD_LOAD) start_loading(slot, "the save", text, &problem);
    if (record->type == WU_RECORD_RESTORE && slot->loading &&
        wu_save_restore(slot->world, slot->loading, &problem) != WU_RESTORE_WAITING)
        stop_loading(slot);
}

static void act(WuSlot *slot, const WuRecord *record) {
    note(slot, record, NULL);
    wu_slot_repeat(slot, record, NULL);
}

static void list(WuSlot *slot, const WuSlotInfo *info) {
    act(slot, &(WuRecord){WU_RECORD_SLOT, .slot = *info});
}

/* If there are too many, the newest. */
void wu_slot_list_all(WuSlot *slot) {
    if (!slot) return;
    wu_store_finish(slot->store, true);
    WuSlotEntry **entries = slot->store->entries.items;
    uint32_t count = slot->store->entries.count, first = count;
    for (uint32_t listed = 0; first && listed < WU_MAX_SLOTS;)
        listed += entries[--first]->info.status != WU_SLOT_EMPTY;
    for (uint32_t i = first; i < count; i++)
        if (entries[i]->info.status != WU_SLOT_EMPTY) list(slot, &entries[i]->info);
}

WuSlot *wu_slot_open_for_host(WuWorld *world, const WuSaveSchema *schema, const char *path, WuSlotHost host) {
    WuSlot *slot = schema ? malloc(sizeof *slot) : NULL;
    WuSlotStore *store = malloc(sizeof *store);
    if (store) *store = (WuSlotStore){world, schema, .timeless = host.timeless, announce, slot};
    WuProblem problem = {""};
    if (!slot || !store || (path && !wu_path_join(store->path, path, "", &problem))) {
        if (problem.text[0]) wu_log(wu_root(world), WU_WARNING, "%s", problem.text);
        free(slot);
        free(store);
        return NULL;
    }
    *slot = (WuSlot){world, schema, host, .store = store};
    wu_store_open(store);
    wu_slot_list_all(slot);
    return slot;
}

WuSlot *wu_slot_open(WuWorld *world, const WuSaveSchema *schema, const char *path) {
    return wu_slot_open_for_host(world, schema, path, (WuSlotHost){0});
}

/* The world was told that the slot was full when its autosave began. */
static void finish_autosave(WuSlot *slot, bool wait) {
    WuProblem problem;
    wu_store_finish(slot->store, wait);
    const WuSlotEntry *entry = wu_store_take_failure(slot->store, &problem);
    if (!entry) return;
    wu_problem(&problem, "could not save: %s", problem.text);
    announce(slot, problem.text, problem.text);
    list(slot, &entry->info);
}

void wu_slot_flush(WuSlot *slot) {
    if (slot) finish_autosave(slot, true);
}

void wu_slot_close(WuSlot *slot) {
    if (!slot) return;
    finish_autosave(slot, true);
    stop_loading(slot);
    wu_store_close(slot->store);
    free(slot->store);
    free(slot);
}

/* `info` is NULL for a slot that couldn't be looked at. */
static void answer(WuSlot *slot, const WuSlotInfo *info, bool ok) {
    /* Listing a slot again would put it before others of the same second. */
    const WuSlotInfo *listed = info ? wu_slot_find(wu_root(slot->world), info->name) : NULL;
    bool same = listed && listed->time == info->time && listed->newer == info->newer &&
                strcmp(listed->line, info->line) == 0;
    if (info && !same) list(slot, info);
    act(slot, &(WuRecord){WU_RECORD_ANSWER, ok, .slot.status = info ? info->status : WU_SLOT_EMPTY});
}

/* What a game does wrongly is only logged. What a player loses by is shown too. */
static void refuse(WuSlot *slot, const WuSlotEntry *entry, const char *verb, WuProblem *problem, bool show) {
    wu_problem(problem, "could not %s: %s", verb, problem->text);
    bool for_its_file = entry && !wu_may_replace(entry->reading);
    if (show) announce(slot, problem->text, for_its_file ? wu_entry_plainly(entry).text : problem->text);
    else wu_log(wu_root(slot->world), WU_WARNING, "%s", problem->text);
    answer(slot, entry ? &entry->info : NULL, false);
}

static void save(WuSlot *slot) {
    WuProblem problem;
    note(slot, &(WuRecord){.type = WU_RECORD_CAPTURE}, NULL);
    WuSave *captured = wu_save_capture(slot->world, slot->schema, &problem);
    /* That settled the world, and a hook may have changed its mind. */
    WuSaveRequest request = wu_save_request(slot->world);
    bool in_background = request.ask == WU_ASK_AUTOSAVE;
    WuSlotEntry *entry = wu_store_entry(slot->store, request.slot, captured ? &problem : NULL);
    if (!captured || !entry || !(in_background || request.ask == WU_ASK_SAVE)) {
        if (in_background || request.ask == WU_ASK_SAVE) refuse(slot, entry, "save", &problem, false);
        wu_save_destroy(captured);
        return;
    }
    const WuSlotInfo *info =
        wu_store_write(slot->store, entry, captured, request.line, in_background, &problem);
    if (info && !in_background) {
        wu_store_finish(slot->store, true);
        info = wu_store_take_failure(slot->store, &problem) ? NULL : &entry->info;
    }
    if (info) list(slot, info);
    if (info) answer(slot, info, true);
    else refuse(slot, entry, "save", &problem, true);
}

/* One try at the entry's text. `fault` is for WU_RESTORE_FAILED. */
static WuRestoring restore(WuSlot *slot, WuSlotEntry *entry, WuReading *fault, WuProblem *problem) {
    const char *name = entry->in_memory ? "the save" : entry->from;
    if (slot->source != entry) {
        note(slot, &(WuRecord){.type = WU_RECORD_LOAD}, entry->text);
        *fault = start_loading(slot, name, entry->text, problem);
        if (!slot->loading) return WU_RESTORE_FAILED;
        slot->source = entry;
    }
    note(slot, &(WuRecord){.type = WU_RECORD_RESTORE}, NULL);
    WuRestoring result = wu_save_restore(slot->world, slot->loading, problem);
    if (result == WU_RESTORE_FAILED) *fault = wu_save_blame(slot->loading, name, entry->text, problem);
    if (result == WU_RESTORE_DONE) {
        bool in_full = slot->loading->version == WU_SAVE_VERSION && !wu_passed_over(wu_root(slot->world), 0);
        wu_store_loaded(slot->store, entry, in_full);
    }
    if (result != WU_RESTORE_WAITING) stop_loading(slot);
    return result;
}

/* False while it waits for assets. */
static bool load(WuSlot *slot, WuSlotEntry *entry, WuProblem *problem) {
    WuRestoring result = WU_RESTORE_FAILED;
    bool has_text = entry && (slot->source == entry || wu_store_fetch(slot->store, entry, problem));
    /* The file, and then its backup. */
    for (int tries = 0; has_text && tries < 2 && result == WU_RESTORE_FAILED; tries++) {
        WuReading fault = WU_READ_DAMAGED;
        result = restore(slot, entry, &fault, problem);
        if (result == WU_RESTORE_FAILED) has_text = wu_store_not_loaded(slot->store, entry, fault, problem);
    }
    if (result == WU_RESTORE_DONE) answer(slot, &entry->info, true);
    if (result == WU_RESTORE_FAILED) refuse(slot, entry, "load", problem, false);
    return result != WU_RESTORE_WAITING;
}

static bool serve_one(WuSlot *slot) {
    WuSaveRequest request = wu_save_request(slot->world);
    if (request.ask != WU_ASK_LOAD) stop_loading(slot);
    if (request.ask == WU_ASK_NOTHING) return false;
    finish_autosave(slot, true);
    if (request.ask == WU_ASK_SAVE || request.ask == WU_ASK_AUTOSAVE) {
        save(slot);
        return true;
    }
    WuProblem problem;
    WuSlotEntry *entry = wu_store_entry(slot->store, request.slot, &problem);
    if (request.ask == WU_ASK_LOAD) return load(slot, entry, &problem);
    if (entry && wu_store_discard(slot->store, entry, &problem)) answer(slot, &entry->info, true);
    else refuse(slot, entry, "discard the save", &problem, true);
    return true;
}

void wu_slot_serve(WuSlot *slot) {
    if (!slot) return;
    finish_autosave(slot, false);
    for (int served = 0; served < MOST_AT_ONCE && serve_one(slot);) served++;
}

const char *wu_slot_text(const WuSlot *slot) {
    if (!slot) return NULL;
    wu_store_finish(slot->store, true);
    const WuSlotEntry *entry = wu_store_entry(slot->store, WU_DEFAULT_SLOT, NULL);
    return entry ? entry->text : NULL;
}

static bool hold(WuSlot *slot, const char *name, const char *text, WuProblem *problem) {
    finish_autosave(slot, true);
    stop_loading(slot);
    WuSlotEntry *entry = wu_store_entry(slot->store, name, problem);
    if (!entry || !wu_store_hold(slot->store, entry, text, problem)) return false;
    list(slot, &entry->info);
    return true;
}

bool wu_slot_set_text(WuSlot *slot, const char *text, WuProblem *problem) {
    WuProblem cause = {"there is no slot or no text"};
    return (slot && text && hold(slot, WU_DEFAULT_SLOT, text, &cause)) || wu_problem(problem, "%s", cause.text);
}

bool wu_slot_pack(WuSlot *slot, WuSave *save) {
    if (!slot || slot->store->path[0]) return true;
    WuSavePart *texts = wu_save_add_part(save, &save->root, PACKED, WU_PART_TEXTS);
    for (uint32_t i = 0; texts && i < slot->store->entries.count; i++) {
        const char *text = slot->store->entries.items[i]->text;
        if (text && !wu_save_add_value(save, texts, (WuSaveValue){.text = text})) return false;
    }
    return texts != NULL;
}

void wu_slot_unpack(WuSlot *slot, const WuSave *save) {
    const WuSavePart *texts = wu_save_find_part(&save->root, PACKED);
    if (!slot || slot->store->path[0] || !texts || texts->type != WU_PART_TEXTS) return;
    for (uint32_t i = 0; i < texts->count && i < WU_MAX_SLOTS; i++) {
        const char *text = wu_save_value(texts, i).text;
        WuSaveLabel label;
        WuProblem problem;
        bool named = wu_save_read_label(text, &label) && label.slot[0];
        if (!hold(slot, named ? label.slot : WU_DEFAULT_SLOT, text, &problem))
            announce(slot, problem.text, problem.text);
    }
}
