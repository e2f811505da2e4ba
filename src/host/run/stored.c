/* What a player keeps from run to run: settings and saves. Both are input, so a recording holds them. */
#include "run/run.h"

#include "file.h"
#include "platform/page.h"
#include <string.h>

/* NULL if the run is to touch none. */
static const char *find_folder(WuRun *run, char *storage) {
    const char *given = run->options.values[WU_FLAG_PROFILE];
    if (given || run->set_up != WU_FOR_WINDOW) return given;
    if (wu_user_folder(run->app->name, storage)) return storage;
    wu_run_notify(run, "there is no folder for the profile, so settings and saves won't be kept");
    return NULL;
}

/* They are gathered in a spare world, so that the real one is given each just once, as it is in a replay. */
static bool gather_settings(WuRun *run, const char *folder) {
    WuWorld *spare = wu_world_create(NULL);
    if (!spare) return false;
    char language[WU_NAME_SIZE] = "en";
    if (run->set_up != WU_FOR_TESTS) wu_system_language(language, sizeof language);
    wu_set_setting_text(wu_root(spare), WU_SETTING_LANGUAGE, language);

    WuProblem notice;
    run->profile = folder ? wu_profile_open(folder) : NULL;
    if (run->profile && !wu_profile_load(run->profile, spare, &notice)) wu_run_notify(run, notice.text);
    const char *asked = run->options.values[WU_FLAG_LANG];
    if (asked) wu_set_setting_text(wu_root(spare), WU_SETTING_LANGUAGE, asked);
    if (WU_IN_PAGE && run->set_up == WU_FOR_WINDOW) wu_set_setting(wu_root(spare), WU_SETTING_CAN_QUIT, 0);

    const WuSetting *setting;
    for (uint32_t i = 0; (setting = wu_setting_at(spare, i)); i++) {
        wu_timeline_apply(&run->timeline, &(WuRecord){WU_RECORD_SETTING, .setting = *setting});
    }
    wu_world_destroy(spare);
    if (run->profile) wu_profile_ignore_changes(run->profile, run->world);
    return run->profile || !folder;
}

static void note_for_slot(void *user, const WuRecord *record, const char *text) {
    WuRun *run = user;
    wu_timeline_note_slot(&run->timeline, record, text);
}

static void show_for_slot(void *user, const char *notice) { wu_run_show(user, notice); }

static bool open_slot(WuRun *run, const char *folder, WuProblem *problem) {
    if (!run->app->save) return true;
    char path[WU_PATH_SIZE];
    if (folder && !wu_path_join(path, folder, "/save.json", problem)) return false;
    WuSlotHost host = {note_for_slot, show_for_slot, run, .timeless = !folder && run->set_up != WU_FOR_WINDOW};
    run->timeline.slot = wu_slot_open_for_host(run->world, run->app->save, folder ? path : NULL, host);
    return run->timeline.slot || wu_problem(problem, "out of memory");
}

static bool from_folder(WuRun *run, const char *world, WuProblem *problem) {
    char storage[WU_PATH_SIZE];
    const char *folder = find_folder(run, storage);
    if (!gather_settings(run, folder)) return wu_problem(problem, "out of memory");
    if (!open_slot(run, folder, problem)) return false;
    if (world) wu_timeline_note_slot(&run->timeline, &(WuRecord){.type = WU_RECORD_LOAD}, world);
    wu_timeline_note(&run->timeline, &(WuRecord){.type = WU_RECORD_START});
    return true;
}

static void replay_setting(WuRun *run, WuRecord *record) {
    const char *language = run->options.values[WU_FLAG_LANG];
    if (language && strcmp(record->setting.name, WU_SETTING_LANGUAGE) == 0) {
        snprintf(record->setting.text, sizeof record->setting.text, "%s", language);
    }
    wu_timeline_apply(&run->timeline, record);
}

static bool from_tape(WuRun *run, const char **world, WuProblem *problem) {
    WuTimeline *timeline = &run->timeline;
    const char *given = *world;
    *world = NULL;
    if (!open_slot(run, NULL, problem)) return false;
    WuRecord record;
    while (wu_recording_read(&timeline->tape, &timeline->cursor, &record) && record.type != WU_RECORD_START) {
        if (record.type == WU_RECORD_SETTING) replay_setting(run, &record);
        if (record.type == WU_RECORD_SLOT || (record.type == WU_RECORD_TEXT && !*world))
            wu_timeline_apply(timeline, &record);
        if (record.type == WU_RECORD_LOAD) *world = wu_timeline_take_text(timeline);
    }
    return !given || (*world && strcmp(given, *world) == 0) ||
           wu_problem(problem, "%s: can't replay this: it didn't start from the file that --load names",
                      timeline->tape.path);
}

bool wu_stored_open(WuRun *run, const char **world, WuProblem *problem) {
    return run->timeline.replaying ? from_tape(run, world, problem) : from_folder(run, *world, problem);
}

void wu_stored_after_load(WuRun *run) {
    const char *language = run->options.values[WU_FLAG_LANG];
    if (language) wu_set_setting_text(wu_root(run->world), WU_SETTING_LANGUAGE, language);
    if (run->profile) wu_profile_ignore_changes(run->profile, run->world);
}

void wu_stored_save(WuRun *run) {
    WuProblem problem;
    if (!run->profile || wu_timeline_has_future(&run->timeline)) return;
    if (wu_profile_save(run->profile, run->world, &problem)) return;
    if (strcmp(problem.text, run->notice.text) != 0) wu_run_notify(run, problem.text);
}

void wu_stored_follow(WuRun *run) {
    wu_stored_save(run);
    if (!run->profile || run->paused || wu_timeline_has_future(&run->timeline)) return;
    WuRecord record = {.type = WU_RECORD_SETTING};
    while (wu_profile_next_change(run->profile, run->world, &record.setting))
        wu_timeline_apply(&run->timeline, &record);
}
