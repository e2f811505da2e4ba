#include "run/timeline.h"

#include "run/report.h"

enum { CHECK_MASK = 0xFFFF };

/* A save's file is no part of any snapshot, so rewind can't go back past a tick that used it. */
static void serve_slot(WuTimeline *timeline) {
    if (wu_save_asked(timeline->world) == WU_ASK_NOTHING) return;
    wu_history_clear(timeline);
    if (timeline->slot) {
        wu_slot_serve(timeline->slot);
        return;
    }
    wu_report(wu_root(timeline->world), WU_ERROR_DEFINITION, "saving and loading need a schema in WuApp.save");
    wu_save_answer(timeline->world, false, WU_SLOT_EMPTY);
}

static void carry_out(WuTimeline *timeline, const WuRecord *record) {
    WuContext *root = wu_root(timeline->world);
    if (record->type == WU_RECORD_STEP) {
        double start = wu_clock_milliseconds();
        timeline->steps++;
        wu_step(timeline->world, &record->input);
        timeline->step_milliseconds = wu_clock_milliseconds() - start;
        serve_slot(timeline);
    } else if (record->type == WU_RECORD_SETTING) {
        const WuSetting *setting = &record->setting;
        if (setting->is_text) wu_set_setting_text(root, setting->name, setting->text);
        else wu_set_setting(root, setting->name, setting->number);
    } else if (record->type == WU_RECORD_ARRIVAL && timeline->catalog) {
        wu_catalog_deliver(timeline->catalog, timeline->world, (WuAsset){(uint32_t)record->number});
    }
}

bool wu_timeline_has_future(const WuTimeline *timeline) { return timeline->cursor.offset < timeline->tape.end; }

void wu_timeline_note(WuTimeline *timeline, const WuRecord *record) {
    if (timeline->replaying || !(timeline->remembers || timeline->tape.file)) return;
    if (wu_timeline_has_future(timeline)) {
        wu_history_cut(timeline, timeline->steps);
        timeline->fingerprints = 0; /* Some were in what is now lost. */
    }
    wu_recording_write(&timeline->tape, &timeline->cursor, record);
}

void wu_timeline_apply(WuTimeline *timeline, const WuRecord *record) {
    wu_timeline_note(timeline, record);
    /* Before the step, so that if it crashes, the replay does too. */
    if (record->type == WU_RECORD_STEP) wu_recording_flush(&timeline->tape);
    carry_out(timeline, record);
}

static void note_content(WuTimeline *timeline) {
    WuRecord record = {.type = WU_RECORD_CONTENT};
    while (timeline->tape.file && timeline->catalog &&
           wu_catalog_fingerprint(timeline->catalog, timeline->fingerprints, &record.content)) {
        wu_timeline_note(timeline, &record);
        timeline->fingerprints++;
    }
}

void wu_timeline_step(WuTimeline *timeline, const WuInput *input) {
    WuAsset asset;
    while (timeline->catalog && wu_assets_loading(wu_root(timeline->world)) &&
           (asset = wu_catalog_next_arrival(timeline->catalog, timeline->world)).index) {
        wu_timeline_apply(timeline, &(WuRecord){WU_RECORD_ARRIVAL, .number = asset.index});
    }
    note_content(timeline);
    wu_timeline_apply(timeline, &(WuRecord){WU_RECORD_STEP, .input = *input});
    if (timeline->tape.file) {
        uint64_t check = wu_world_hash(timeline->world) & CHECK_MASK;
        wu_timeline_note(timeline, &(WuRecord){WU_RECORD_CHECK, .number = check});
    }
    wu_history_keep(timeline);
}

static bool agrees(WuTimeline *timeline, const WuRecord *record) {
    if (record->type == WU_RECORD_CHECK) return (wu_world_hash(timeline->world) & CHECK_MASK) == record->number;
    if (record->type != WU_RECORD_END) return true;
    timeline->ended = wu_world_hash(timeline->world) == record->number;
    return timeline->ended;
}

static bool follows_step(WuRecordType type) {
    return type == WU_RECORD_CHECK || type == WU_RECORD_END || type == WU_RECORD_CONTENT;
}

bool wu_timeline_play(WuTimeline *timeline, WuProblem *problem) {
    bool stepped = false, same = true;
    WuRecord record;
    for (WuCursor next = timeline->cursor; wu_recording_read(&timeline->tape, &next, &record);) {
        if (stepped && !follows_step(record.type)) break;
        timeline->cursor = next;
        carry_out(timeline, &record);
        stepped |= record.type == WU_RECORD_STEP;
        same = same && agrees(timeline, &record);
    }
    wu_history_keep(timeline);
    return same || wu_problem(problem, "%s: the world first differs from the recording at tick %u",
                              timeline->tape.path, timeline->steps);
}

bool wu_timeline_close(WuTimeline *timeline, WuProblem *problem) {
    if (!timeline->tape.file) return true;
    wu_timeline_note(timeline, &(WuRecord){WU_RECORD_END, .number = wu_world_hash(timeline->world)});
    note_content(timeline);
    return wu_recording_close(&timeline->tape, problem);
}
