#include "run/heading.h"

#include "run/system.h"
#include <string.h>

/* The flags that the world or WuApp.setup can see. */
static bool shapes_the_run(uint32_t index) {
    return index == WU_FLAG_AUTOPLAY || index == WU_FLAG_PLAYERS || index == WU_FLAG_ASSET_DELAY ||
           index >= WU_HOST_FLAGS;
}

void wu_heading_write(WuTimeline *timeline, const WuOptions *options, WuHeading heading) {
    WuRecord record = {WU_RECORD_PROGRAM, .number = wu_build_digest()};
    snprintf(record.text, sizeof record.text, "%s", options->app->name);
    wu_timeline_note(timeline, &record);
    const WuFlag *flag;
    for (uint32_t index = 0; (flag = wu_flag_at(options->app, index)); index++) {
        if (!shapes_the_run(index) || !options->values[index]) continue;
        record.type = WU_RECORD_FLAG;
        snprintf(record.text, sizeof record.text, "--%s=%s", flag->name, options->values[index]);
        wu_timeline_note(timeline, &record);
    }
    wu_timeline_note(timeline, &(WuRecord){WU_RECORD_SEED, .number = heading.seed});
    if (heading.background) wu_timeline_note(timeline, &(WuRecord){.type = WU_RECORD_BACKGROUND});
}

static bool check_program(const WuRecord *record, const WuApp *app, WuHeading *heading, WuProblem *cause) {
    heading->other_build = record->number != wu_build_digest();
    return strcmp(record->text, app->name) == 0 ||
           wu_problem(cause, "it is a recording of \"%.60s\", not of %s", record->text, app->name);
}

static bool adopt_flags(WuOptions *options, const WuOptions *recorded, WuProblem *cause) {
    const WuFlag *flag;
    for (uint32_t index = 0; (flag = wu_flag_at(options->app, index)); index++) {
        const char *given = options->values[index], *then = recorded->values[index];
        if (!shapes_the_run(index)) continue;
        if (given && !then) return wu_problem(cause, "it was recorded without --%s", flag->name);
        if (given && strcmp(given, then) != 0) {
            return wu_problem(cause, "it was recorded with --%s %s", flag->name, then);
        }
        if (then && !wu_options_set(options, index, then, cause)) return false;
    }
    return true;
}

bool wu_heading_read(WuTimeline *timeline, WuOptions *options, WuHeading *heading, WuProblem *problem) {
    WuOptions recorded = {.app = options->app};
    WuProblem cause;
    WuRecord record;
    bool usable = true;
    *heading = (WuHeading){0};
    for (WuCursor next = {0}; usable && wu_recording_read(&timeline->tape, &next, &record);) {
        if (record.type == WU_RECORD_PROGRAM) usable = check_program(&record, options->app, heading, &cause);
        else if (record.type == WU_RECORD_SEED) heading->seed = record.number;
        else if (record.type == WU_RECORD_BACKGROUND) heading->background = true;
        else if (record.type != WU_RECORD_FLAG) break;
        else usable = wu_options_read(&recorded, (const char *const[]){record.text, NULL}, &cause);
        timeline->cursor = next;
    }
    usable = usable && adopt_flags(options, &recorded, &cause);
    wu_options_free(&recorded);
    if (usable && (uint64_t)wu_options_number(options, WU_FLAG_SEED, (int64_t)heading->seed) != heading->seed) {
        usable = wu_problem(&cause, "it was recorded with --seed %llu", (unsigned long long)heading->seed);
    }
    return usable || wu_problem(problem, "%s: can't replay this: %s", timeline->tape.path, cause.text);
}

bool wu_heading_check_content(const WuTimeline *timeline, WuProblem *problem) {
    WuProblem cause = {"there is no assets folder"};
    WuRecord record;
    for (WuCursor cursor = {0}; wu_recording_read(&timeline->tape, &cursor, &record);) {
        if (record.type != WU_RECORD_CONTENT) continue;
        if (timeline->catalog && wu_catalog_matches(timeline->catalog, &record.content, &cause)) continue;
        return wu_problem(problem, "%s: can't replay this: it was recorded with other content: %s",
                          timeline->tape.path, cause.text);
    }
    return true;
}
