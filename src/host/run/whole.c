#include "run/whole.h"

#include "save_file.h"
#include <stdlib.h>
#include <string.h>

/* A table may name assets of its own, which a load asks for only once it has the table. */
enum { MOST_WAITS = 16 };

WU_DECLARE_DATA(WuRunState, {
    uint64_t seed;
    uint32_t turns, steps;
    /* The rest is used only when a new build takes over. */
    uint32_t slowness;
    bool inspecting, paused;
    WuWindowPlace window;
});
WU_DEFINE_DATA(WuRunState, WU_FIELDS(WuRunState, seed, turns, steps, WU_RANGE(slowness, 1, 1024), inspecting,
                                     paused, window.known, window.x, window.y, WU_TRANSIENT(window.size)));

static bool attach_run(WuRun *run, WuSave *save) {
    WuRunState state = {.seed = run->seed,
                        .turns = run->turns,
                        .steps = run->timeline.steps,
                        .slowness = run->slowness,
                        .inspecting = run->hooks.inspector->is_open(run->inspector),
                        .paused = run->paused,
                        .window = run->window};
    for (int i = 0; i < wu_bot_count(run); i++)
        if (!wu_bot_save(&run->bots[i], save)) return false;
    return wu_save_attach(run->world, save, 0, WU_TYPE(WuRunState), &state) &&
           wu_slot_pack(run->timeline.slot, save);
}

bool wu_whole_save(WuRun *run, const char *path, WuProblem *problem) {
    WuFileStatus status;
    /* A file is replaced by renaming, which must not happen to /dev/null. */
    if (wu_file_status(path, &status) && !status.is_file)
        return wu_problem(problem, "%s: is not a regular file", path);
    wu_slot_flush(run->timeline.slot);
    WuSave *save = wu_save_capture_whole(run->world, run->app->save, problem);
    bool whole = save && (attach_run(run, save) || wu_problem(problem, "out of memory"));
    WuSaveLabel label = {.release = run->app->save ? run->app->save->version : 0};
    char *text = whole ? wu_save_to_text(save, &label, problem) : NULL;
    wu_save_destroy(save);
    if (!text) return wu_problem(problem, "%s: the world can't be saved: %s", path, problem->text);
    bool written = wu_file_write(path, text, strlen(text), problem);
    free(text);
    return written;
}

/* Such as a title's "continue if there is a save", which belongs to the world that is about to go. */
static void drop_requests(WuWorld *world) {
    for (int dropped = 0; dropped < WU_MAX_SLOTS && wu_save_asked(world) != WU_ASK_NOTHING; dropped++) {
        WuSaveRequest request = wu_save_request(world);
        /* Until this is answered, a slot that is to be discarded can't be found. */
        if (request.ask == WU_ASK_DISCARD) wu_ask_save_slot(wu_root(world), request.slot, NULL);
        const WuSlotInfo *slot = wu_slot_find(wu_root(world), request.slot);
        wu_save_answer(world, true, slot ? slot->status : WU_SLOT_EMPTY);
        wu_settle(world);
    }
}

static bool restore(WuRun *run, WuSave *save, const char *name, const char *text, WuProblem *problem) {
    /* The schema's check is for the game's own saves, which have no run attached. */
    if (!wu_save_attached_type(save, 0, 0) && !wu_save_check(run->world, save, problem)) {
        wu_save_blame(save, name, text, problem);
        return false;
    }
    save->whole = save->version == WU_SAVE_VERSION;
    drop_requests(run->world);
    for (int waits = 0; waits < MOST_WAITS; waits++) {
        WuRestoring result = wu_save_restore(run->world, save, problem);
        if (result == WU_RESTORE_FAILED) wu_save_blame(save, name, text, problem);
        if (result != WU_RESTORE_WAITING) return result == WU_RESTORE_DONE;
        if (run->catalog) wu_catalog_wait(run->catalog, run->world);
    }
    return wu_problem(problem, "%s: its assets never arrive", name);
}

static void take_over(WuRun *run, const WuRunState *state) {
    run->window = (WuWindowPlace){state->window.known, state->window.x, state->window.y, run->window.size};
    if (state->inspecting) run->hooks.inspector->stop_here(run);
    run->paused = state->paused;
    run->slowness = state->slowness;
}

/* A slot's save has none of this, and starts from its own tick. */
static void resume_run(WuRun *run, WuSave *save) {
    uint32_t tick = wu_tick(wu_root(run->world));
    WuRunState state;
    if (!wu_save_read_attached(run->world, save, 0, WU_TYPE(WuRunState), &state))
        state = (WuRunState){run->seed, tick, tick, .slowness = 1};
    run->seed = state.seed;
    run->notice_ends += run->notice_ends ? state.turns : 0;
    run->turns = state.turns;
    run->timeline.steps = run->timeline.newest = state.steps;
    for (int i = 0; i < wu_bot_count(run); i++) wu_bot_load(&run->bots[i], save, WU_TYPE(WuRunState));
    wu_hands_catch_up(run);
    if (!run->timeline.replaying) wu_slot_unpack(run->timeline.slot, save);
    if (run->options.values[WU_FLAG_TAKE_OVER]) take_over(run, &state);
}

bool wu_whole_load(WuRun *run, const char *name, const char *text, WuProblem *problem) {
    WuSave *save = wu_save_create(run->world, run->app->save);
    bool loaded = wu_save_from_text(save, &(WuSaveLabel){0}, name, text, problem) == WU_READ_WHOLE &&
                  restore(run, save, name, text, problem);
    if (loaded) resume_run(run, save);
    wu_save_destroy(save);
    return loaded;
}
