#include "run/timeline.h"

#include "digest.h"
#include "run/report.h"
#include <stdlib.h>
#include <string.h>

enum { CHECK_MASK = 0xFFFF };

static void refuse_requests(WuTimeline *timeline) {
    while (wu_save_asked(timeline->world) != WU_ASK_NOTHING) {
        wu_report(wu_root(timeline->world), WU_ERROR_DEFINITION,
                  "saving and loading need a schema in WuApp.save");
        wu_save_answer(timeline->world, false, WU_SLOT_EMPTY);
    }
}

/* A slot's file is no part of any snapshot, so rewind stops at a tick that used it. An autosave doesn't count,
 * or a game that makes them often could hardly be rewound. */
static void guard_history(WuTimeline *timeline, const WuRecord *record) {
    bool answered = record->type == WU_RECORD_ANSWER && wu_save_asked(timeline->world) != WU_ASK_AUTOSAVE;
    if (answered || record->type == WU_RECORD_RESTORE) wu_history_clear(timeline);
}

static void add_text(WuTimeline *timeline, const char *part) {
    if (timeline->text_is_whole) timeline->text.count = 0;
    timeline->text_is_whole = false;
    size_t length = strlen(part);
    if (!wu_list_room(&timeline->text, length + 1)) return;
    memcpy(timeline->text.items + timeline->text.count, part, length + 1);
    timeline->text.count += (uint32_t)length;
}

const char *wu_timeline_take_text(WuTimeline *timeline) {
    timeline->text_is_whole = true;
    return timeline->text.count ? timeline->text.items : "";
}

static void carry_out(WuTimeline *timeline, const WuRecord *record) {
    WuContext *root = wu_root(timeline->world);
    if (record->type == WU_RECORD_STEP) {
        double start = wu_clock_milliseconds();
        timeline->steps++;
        wu_step(timeline->world, &record->input);
        timeline->step_milliseconds = wu_clock_milliseconds() - start;
        if (!timeline->slot) refuse_requests(timeline);
        if (timeline->catalog) wu_catalog_collect(timeline->catalog, timeline->world);
    } else if (record->type == WU_RECORD_SETTING) {
        const WuSetting *setting = &record->setting;
        if (setting->is_text) wu_set_setting_text(root, setting->name, setting->text);
        else wu_set_setting(root, setting->name, setting->number);
        if (timeline->started) wu_settle(timeline->world);
    } else if (record->type == WU_RECORD_ARRIVAL && timeline->catalog) {
        wu_catalog_deliver(timeline->catalog, timeline->world, (WuAsset){(uint32_t)record->number});
    } else if (record->type == WU_RECORD_TEXT) {
        add_text(timeline, record->text);
    } else if (timeline->slot) {
        guard_history(timeline, record);
        wu_slot_repeat(timeline->slot, record,
                       record->type == WU_RECORD_LOAD ? wu_timeline_take_text(timeline) : NULL);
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

/* A game that is loaded again and again from one save puts it on the tape once. */
static void note_text(WuTimeline *timeline, const char *text) {
    uint64_t digest = wu_text_digest(text);
    WuRecord part = {.type = WU_RECORD_TEXT};
    for (size_t left = strlen(text); digest != timeline->text_digest;) {
        size_t length = left < sizeof part.text ? left : sizeof part.text - 1;
        memcpy(part.text, text, length);
        part.text[length] = 0;
        wu_timeline_note(timeline, &part);
        text += length;
        left -= length;
        if (!left) timeline->text_digest = digest;
    }
}

void wu_timeline_note_slot(WuTimeline *timeline, const WuRecord *record, const char *text) {
    guard_history(timeline, record);
    if (text && timeline->tape.file) note_text(timeline, text);
    wu_timeline_note(timeline, record);
    wu_recording_flush(&timeline->tape);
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
    /* The past that is being played on from may not know of the last autosaves. */
    if (wu_timeline_has_future(timeline)) wu_slot_list_all(timeline->slot);
    WuAsset asset;
    while (timeline->catalog && wu_assets_loading(wu_root(timeline->world)) &&
           (asset = wu_catalog_next_arrival(timeline->catalog, timeline->world)).index) {
        wu_timeline_apply(timeline, &(WuRecord){WU_RECORD_ARRIVAL, .number = asset.index});
    }
    note_content(timeline);
    wu_timeline_apply(timeline, &(WuRecord){WU_RECORD_STEP, .input = *input});
    wu_slot_serve(timeline->slot);
    wu_settle(timeline->world);
    if (timeline->tape.file) {
        uint64_t check = wu_world_hash(timeline->world) & CHECK_MASK;
        wu_timeline_note(timeline, &(WuRecord){WU_RECORD_CHECK, .number = check});
    }
    wu_history_keep(timeline);
}

static bool agrees(WuTimeline *timeline, const WuRecord *record) {
    if (record->type != WU_RECORD_CHECK && record->type != WU_RECORD_END) return true;
    wu_settle(timeline->world);
    if (record->type == WU_RECORD_CHECK) return (wu_world_hash(timeline->world) & CHECK_MASK) == record->number;
    timeline->ended = wu_world_hash(timeline->world) == record->number;
    return timeline->ended;
}

static bool follows_step(WuRecordType type) {
    return type != WU_RECORD_STEP && type != WU_RECORD_SETTING && type != WU_RECORD_ARRIVAL;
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
    wu_settle(timeline->world);
    wu_history_keep(timeline);
    return same || wu_problem(problem, "%s: the world first differs from the recording at tick %u",
                              timeline->tape.path, timeline->steps);
}

bool wu_timeline_close(WuTimeline *timeline, WuProblem *problem) {
    wu_slot_flush(timeline->slot);
    if (!timeline->tape.file) return true;
    wu_timeline_note(timeline, &(WuRecord){WU_RECORD_END, .number = wu_world_hash(timeline->world)});
    note_content(timeline);
    return wu_recording_close(&timeline->tape, problem);
}

void wu_timeline_free(WuTimeline *timeline) {
    wu_recording_free(&timeline->tape);
    free(timeline->text.items);
}
