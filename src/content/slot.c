/* The slot holds its save as text, so that loading reads no file, and a replay can stand in for one. */
#include "save_file.h"

#include <stdlib.h>
#include <string.h>
#include <windup/world.h>

struct WuSlot {
    WuWorld *world;
    const WuSaveSchema *schema;
    char path[WU_PATH_SIZE]; /* "" for none. */
    char *text;
    WuSave *loading; /* While its assets are on their way. */
    bool damaged;
    bool locked; /* The file is there and can't be read, so it must not be replaced. */
};

static WuSlotStatus status_of(const WuSlot *slot) {
    return slot->text ? WU_SLOT_FULL : slot->damaged ? WU_SLOT_DAMAGED : WU_SLOT_EMPTY;
}

/* Takes over `text`, which may be NULL. */
static void hold(WuSlot *slot, char *text) {
    wu_save_destroy(slot->loading);
    slot->loading = NULL;
    free(slot->text);
    slot->text = text;
}

/* Gives NULL for `*save` unless the text is whole. */
static WuReading parse(const WuSlot *slot, const char *name, const char *text, WuSave **save,
                       WuProblem *problem) {
    wu_problem(problem, "%s: out of memory", name);
    *save = wu_save_create(slot->world, slot->schema);
    WuReading reading = *save ? wu_save_from_text(*save, name, text, problem) : WU_READ_REFUSED;
    if (reading != WU_READ_WHOLE) {
        wu_save_destroy(*save);
        *save = NULL;
    }
    return reading;
}

/* Takes over `text`, and keeps it if it is a save. */
static WuReading hold_if_whole(WuSlot *slot, const char *name, char *text, WuProblem *problem) {
    WuSave *save;
    WuReading reading = parse(slot, name, text, &save, problem);
    wu_save_destroy(save);
    if (reading == WU_READ_WHOLE) hold(slot, text);
    else free(text);
    return reading;
}

static WuReading read_file(void *slot, const char *path, WuProblem *problem) {
    WuBytes text;
    if (!wu_file_read_text(path, WU_MAX_SAVE_BYTES, &text, problem)) return WU_READ_DAMAGED;
    WuReading reading = hold_if_whole(slot, path, text.data, problem);
    if (reading == WU_READ_WHOLE) problem->text[0] = 0;
    return reading;
}

WuSlot *wu_slot_open(WuWorld *world, const WuSaveSchema *schema, const char *path) {
    WuSlot *slot = schema ? calloc(1, sizeof *slot) : NULL;
    if (!slot) return NULL;
    slot->world = world;
    slot->schema = schema;
    if (path) {
        WuProblem notice = {""};
        WuReading reading = wu_path_join(slot->path, path, "", &notice)
                                ? wu_user_file_read(path, read_file, slot, &notice)
                                : WU_READ_REFUSED;
        slot->locked = !wu_may_replace(reading);
        slot->damaged = slot->locked || reading == WU_READ_DAMAGED;
        if (notice.text[0]) wu_log(wu_root(world), WU_WARNING, "%s", notice.text);
    }
    wu_save_answer(world, false, status_of(slot));
    return slot;
}

void wu_slot_close(WuSlot *slot) {
    if (!slot) return;
    hold(slot, NULL);
    free(slot);
}

static bool write_file(const WuSlot *slot, const char *text, WuProblem *problem) {
    size_t size = strlen(text);
    if (slot->locked) return wu_problem(problem, "%s holds a save that this release can't read", slot->path);
    if (size > WU_MAX_SAVE_BYTES)
        return wu_problem(problem, "it is larger than %zu MB", WU_MAX_SAVE_BYTES >> 20);
    return !slot->path[0] || wu_user_file_write(slot->path, text, size, problem);
}

static bool save(WuSlot *slot, WuProblem *problem) {
    WuSave *captured = wu_save_capture(slot->world, slot->schema, problem);
    char *text = captured ? wu_save_to_text(captured, problem) : NULL;
    wu_save_destroy(captured);
    if (!text || !write_file(slot, text, problem)) {
        free(text);
        return false;
    }
    hold(slot, text);
    return true;
}

static WuRestoring load(WuSlot *slot, WuProblem *problem) {
    wu_problem(problem, "there is no save");
    if (!slot->loading && slot->text) parse(slot, slot->path, slot->text, &slot->loading, problem);
    WuRestoring result =
        slot->loading ? wu_save_restore(slot->world, slot->loading, problem) : WU_RESTORE_FAILED;
    if (result == WU_RESTORE_WAITING) return result;
    wu_save_destroy(slot->loading);
    slot->loading = NULL;
    return result;
}

static bool discard(WuSlot *slot, WuProblem *problem) {
    hold(slot, NULL);
    slot->damaged = slot->locked;
    return slot->locked || !slot->path[0] || wu_user_file_remove(slot->path) ||
           wu_problem(problem, "%s can't be removed", slot->path);
}

void wu_slot_serve(WuSlot *slot) {
    WuSaveAsk ask = slot ? wu_save_asked(slot->world) : WU_ASK_NOTHING;
    if (ask == WU_ASK_NOTHING) return;
    WuContext *root = wu_root(slot->world);
    WuProblem problem;
    bool ok;
    if (ask == WU_ASK_SAVE) {
        /* An entity whose asset is on its way has no data to save yet. */
        if (wu_assets_loading(root)) return;
        ok = save(slot, &problem);
    } else if (ask == WU_ASK_LOAD) {
        WuRestoring result = load(slot, &problem);
        if (result == WU_RESTORE_WAITING) return;
        ok = result == WU_RESTORE_DONE;
    } else {
        ok = discard(slot, &problem);
    }
    static const char *const verbs[] = {
        [WU_ASK_SAVE] = "save", [WU_ASK_LOAD] = "load", [WU_ASK_DISCARD] = "discard the save"};
    if (!ok) wu_log(root, WU_WARNING, "could not %s: %s", verbs[ask], problem.text);
    wu_save_answer(slot->world, ok, status_of(slot));
}

const char *wu_slot_text(const WuSlot *slot) { return slot ? slot->text : NULL; }

bool wu_slot_set_text(WuSlot *slot, const char *text, WuProblem *problem) {
    char *copy = slot && text ? strdup(text) : NULL;
    if (!copy) return wu_problem(problem, "there is no slot, no text or no memory");
    if (hold_if_whole(slot, "the save", copy, problem) != WU_READ_WHOLE) return false;
    wu_save_answer(slot->world, false, status_of(slot));
    return true;
}
