/* What a player keeps from run to run: settings and a save. Both are input, so a recording starts with them. */
#include "run/run.h"

#include "platform/page.h"
#include <stdlib.h>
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

static bool open_slot(WuRun *run, const char *folder) {
    if (!run->app->save) return true;
    char path[2 * WU_PATH_SIZE];
    snprintf(path, sizeof path, "%s/save.json", folder ? folder : "");
    run->timeline.slot = wu_slot_open(run->world, run->app->save, folder ? path : NULL);
    return run->timeline.slot != NULL;
}

static void note_slot(WuTimeline *timeline) {
    if (wu_slot_status(wu_root(timeline->world)) == WU_SLOT_DAMAGED) {
        wu_timeline_note(timeline, &(WuRecord){.type = WU_RECORD_DAMAGED_SAVE});
    }
    WuRecord part = {.type = WU_RECORD_SAVE};
    for (const char *rest = wu_slot_text(timeline->slot); rest && *rest; rest += strlen(part.text)) {
        snprintf(part.text, sizeof part.text, "%.*s", (int)sizeof part.text - 1, rest);
        wu_timeline_note(timeline, &part);
    }
}

static bool from_folder(WuRun *run, WuProblem *problem) {
    char storage[WU_PATH_SIZE];
    const char *folder = find_folder(run, storage);
    if (!gather_settings(run, folder) || !open_slot(run, folder)) return wu_problem(problem, "out of memory");
    if (run->timeline.slot && run->timeline.tape.file) note_slot(&run->timeline);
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

static bool from_tape(WuRun *run, WuProblem *problem) {
    WuTimeline *timeline = &run->timeline;
    char *save = calloc(timeline->tape.end + 1, 1), *end = save;
    bool damaged = false;
    WuRecord record;
    while (save && wu_recording_read(&timeline->tape, &timeline->cursor, &record) &&
           record.type != WU_RECORD_START) {
        if (record.type == WU_RECORD_SETTING) replay_setting(run, &record);
        if (record.type == WU_RECORD_SAVE) end = strchr(memcpy(end, record.text, strlen(record.text)), 0);
        damaged |= record.type == WU_RECORD_DAMAGED_SAVE;
    }
    bool ready = (save && open_slot(run, NULL)) || wu_problem(problem, "out of memory");
    if (ready && timeline->slot && end != save) ready = wu_slot_set_text(timeline->slot, save, problem);
    if (damaged) wu_save_answer(run->world, true, WU_SLOT_DAMAGED);
    free(save);
    return ready;
}

bool wu_stored_open(WuRun *run, WuProblem *problem) {
    return run->timeline.replaying ? from_tape(run, problem) : from_folder(run, problem);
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
