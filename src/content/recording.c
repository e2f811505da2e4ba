/* One description of each record serves for both writing and reading, so the two can't disagree. */
#include "recording.h"

#include "file.h"
#include "platform/files.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char magic[] = "Windup recording 2\n";
enum {
    MAGIC_LENGTH = sizeof magic - 1,
    LONGEST_RECORD = sizeof(WuRecord) + (size_t)2 * WU_MAX_ACTIONS * (1 + WU_MAX_PLAYERS)
};

/* A step's tag says which parts of the input follow. */
enum { ACTIONS = 1, POINTER = 2, LOOK = 4, ASPECT = 8, DEVICE = 16, FOCUS_LOST = 32, CONTROL = 64 };

typedef struct Coder {
    uint8_t *at, *end;
    bool writing;
    bool cut, damaged;
} Coder;

static uint64_t code_number(Coder *coder, uint64_t number, int size) {
    coder->cut |= coder->end - coder->at < size;
    if (coder->cut) return 0;
    uint64_t found = 0;
    for (int i = 0; i < size; i++, coder->at++) {
        if (coder->writing) *coder->at = (uint8_t)(number >> 8 * i);
        found |= (uint64_t)*coder->at << 8 * i;
    }
    return found;
}

static uint8_t code_byte(Coder *coder, uint32_t byte, uint32_t limit) {
    uint64_t found = code_number(coder, byte, 1);
    coder->damaged |= found >= limit;
    return coder->damaged ? 0 : (uint8_t)found;
}

static void code_float(Coder *coder, float *value) {
    uint32_t bits;
    memcpy(&bits, value, sizeof bits);
    bits = (uint32_t)code_number(coder, bits, sizeof bits);
    memcpy(value, &bits, sizeof bits);
}

static void code_vec2(Coder *coder, WuVec2 *value) {
    code_float(coder, &value->x);
    code_float(coder, &value->y);
}

static void code_text(Coder *coder, char *text, size_t size) {
    for (size_t i = 0; i < size; i++) {
        text[i] = (char)code_number(coder, (uint8_t)text[i], 1);
        if (!text[i]) return;
    }
    text[size - 1] = 0;
    coder->damaged = true;
}

static bool differ(WuVec2 a, WuVec2 b) { return a.x != b.x || a.y != b.y; }

/* A bit for each that has changed. */
static uint32_t changed_fingers(const WuInput *before, const WuInput *input) {
    uint32_t changed = 0;
    for (uint32_t i = 0; i < WU_MAX_FINGERS; i++)
        if (before->fingers[i].down != input->fingers[i].down ||
            differ(before->fingers[i].at, input->fingers[i].at))
            changed |= 1u << i;
    return changed;
}

static uint8_t standing(const WuPlayerInput *player) {
    return (uint8_t)((player->device & 3) | (player->keys & 3) << 2 | player->joins << 4 |
                     player->unplugged << 5);
}

static bool points_anew(const WuPlayerInput *before, const WuPlayerInput *player) {
    return differ(before->pointer, player->pointer) || differ(before->look, player->look);
}

static uint32_t changed_players(const WuInput *before, const WuInput *input) {
    uint32_t changed = 0;
    for (uint32_t i = 0; i < WU_MAX_PLAYERS; i++) {
        const WuPlayerInput *was = &before->players[i], *now = &input->players[i];
        if (memcmp(was->actions, now->actions, sizeof now->actions) != 0 || points_anew(was, now) ||
            standing(was) != standing(now))
            changed |= 1u << i;
    }
    return changed;
}

static uint32_t step_tag(const WuInput *before, const WuInput *input) {
    return (memcmp(before->actions, input->actions, sizeof input->actions) != 0 ||
                    changed_players(before, input)
                ? ACTIONS
                : 0) |
           (differ(before->pointer, input->pointer) ? POINTER : 0) |
           (differ((WuVec2){0, 0}, input->look) ? LOOK : 0) |
           (before->aspect != input->aspect || before->height != input->height ? ASPECT : 0) |
           (before->device != input->device || changed_fingers(before, input) ? DEVICE : 0) |
           (input->focus_lost ? FOCUS_LOST : 0) | (input->control[0] || input->edit.type ? CONTROL : 0);
}

/* Pairs of an index and a strength, and then WU_MAX_ACTIONS; or one more than that, if players follow. */
static bool code_actions(Coder *coder, const uint8_t *before, uint8_t *actions, bool players_follow) {
    for (uint32_t index = 0; !coder->cut && !coder->damaged; index++) {
        while (coder->writing && index < WU_MAX_ACTIONS && actions[index] == before[index]) index++;
        index = code_byte(coder, index + (index == WU_MAX_ACTIONS && players_follow), WU_MAX_ACTIONS + 2);
        if (index >= WU_MAX_ACTIONS) return index > WU_MAX_ACTIONS;
        actions[index] = (uint8_t)code_number(coder, actions[index], 1);
    }
    return false;
}

/* A byte that says which players follow. Each has a byte of how they stand, their actions, and perhaps a
 * pointer. */
static void code_players(Coder *coder, const WuInput *before, WuInput *input) {
    enum { POINTS = 64 };
    _Static_assert(WU_MAX_PLAYERS <= 8, "a bit for each player");
    uint32_t changed = (uint32_t)code_number(coder, changed_players(before, input), 1);
    for (uint32_t i = 0; i < WU_MAX_PLAYERS; i++) {
        WuPlayerInput *player = &input->players[i];
        if (!(changed >> i & 1)) continue;
        uint8_t bits = code_byte(
            coder, standing(player) | (points_anew(&before->players[i], player) ? POINTS : 0u), 2 * POINTS);
        player->device = bits & 3, player->keys = bits >> 2 & 3, player->joins = bits & 16,
        player->unplugged = bits & 32;
        coder->damaged |= code_actions(coder, before->players[i].actions, player->actions, false);
        if (bits & POINTS) code_vec2(coder, &player->pointer), code_vec2(coder, &player->look);
    }
}

/* The device, with WITH_FINGERS added if a byte follows that says which fingers do. */
static void code_device(Coder *coder, const WuInput *before, WuInput *input) {
    enum { WITH_FINGERS = WU_TOUCHSCREEN + 1 };
    _Static_assert(WU_MAX_FINGERS <= 8, "a bit for each finger");
    uint32_t changed = changed_fingers(before, input);
    uint8_t byte = code_byte(coder, input->device + (changed ? WITH_FINGERS : 0u), 2 * WITH_FINGERS);
    input->device = byte % WITH_FINGERS;
    if (byte >= WITH_FINGERS) changed = (uint32_t)code_number(coder, changed, 1);
    for (uint32_t i = 0; i < WU_MAX_FINGERS; i++) {
        if (!(changed >> i & 1)) continue;
        input->fingers[i].down = code_byte(coder, input->fingers[i].down, 2);
        code_vec2(coder, &input->fingers[i].at);
    }
}

/* The aspect, with a minus sign if the height follows. */
static void code_view(Coder *coder, WuInput *input) {
    float aspect = copysignf(input->aspect, input->height != 0 ? -1.0f : 1.0f);
    code_float(coder, &aspect);
    input->aspect = fabsf(aspect);
    if (signbit(aspect)) code_float(coder, &input->height);
    else input->height = 0;
}

/* A control is never empty, so a 0 in its place says that an edit comes first. */
static void code_control(Coder *coder, WuInput *input) {
    WuEdit *edit = &input->edit;
    if (coder->writing ? edit->type != WU_EDIT_NOTHING : coder->at < coder->end && !*coder->at) {
        code_byte(coder, 0, 1);
        edit->type = code_byte(coder, edit->type, WU_EDIT_DELETE + 1);
        uint8_t bits =
            code_byte(coder, (uint32_t)(edit->extends | edit->by_word << 1 | edit->has_range << 2), 8);
        edit->extends = bits & 1, edit->by_word = bits & 2, edit->has_range = bits & 4;
        uint8_t *const numbers[] = {&edit->anchor, &edit->caret, &edit->back};
        for (size_t i = 0; i < WU_COUNT(numbers); i++)
            *numbers[i] = (uint8_t)code_number(coder, *numbers[i], 1);
        code_text(coder, input->typed, sizeof input->typed);
    }
    code_text(coder, input->control, sizeof input->control);
}

static void code_step(Coder *coder, uint32_t tag, WuInput *before, WuInput *input) {
    if (!coder->writing) *input = *before;
    if (tag & ACTIONS && code_actions(coder, before->actions, input->actions, changed_players(before, input)))
        code_players(coder, before, input);
    if (tag & POINTER) code_vec2(coder, &input->pointer);
    if (tag & LOOK) code_vec2(coder, &input->look);
    if (tag & ASPECT) code_view(coder, input);
    if (tag & DEVICE) code_device(coder, before, input);
    if (tag & CONTROL) code_control(coder, input);
    input->focus_lost = tag & FOCUS_LOST;
    *before = (WuInput){
        .pointer = input->pointer, .aspect = input->aspect, .device = input->device, .height = input->height};
    memcpy(before->actions, input->actions, sizeof input->actions);
    memcpy(before->players, input->players, sizeof input->players);
    memcpy(before->fingers, input->fingers, sizeof input->fingers);
}

static void code_setting(Coder *coder, WuSetting *setting) {
    code_text(coder, setting->name, sizeof setting->name);
    setting->is_text = code_byte(coder, setting->is_text, 2);
    if (setting->is_text) {
        code_text(coder, setting->text, sizeof setting->text);
        return;
    }
    uint64_t bits;
    memcpy(&bits, &setting->number, sizeof bits);
    bits = code_number(coder, bits, sizeof bits);
    memcpy(&setting->number, &bits, sizeof bits);
}

static void code_content(Coder *coder, WuFingerprint *content) {
    content->type = code_byte(coder, content->type, WU_ASSET_SCENE + 1);
    code_text(coder, content->address, sizeof content->address);
    content->hash = code_number(coder, content->hash, 8);
}

static void code_slot(Coder *coder, WuSlotInfo *slot) {
    code_text(coder, slot->name, sizeof slot->name);
    code_text(coder, slot->line, sizeof slot->line);
    code_text(coder, slot->date, sizeof slot->date);
    slot->status = code_byte(coder, slot->status, WU_SLOT_DAMAGED + 1);
    slot->newer = code_byte(coder, slot->newer, 2);
    slot->time = (int64_t)code_number(coder, (uint64_t)slot->time, 8);
}

static void code_record(Coder *coder, WuInput *before, WuRecord *record) {
    uint32_t tag = coder->writing && !record->type ? step_tag(before, &record->input) : record->type;
    tag = code_byte(coder, tag, WU_RECORD_LIMIT);
    record->type = tag < WU_RECORD_PROGRAM ? WU_RECORD_STEP : (WuRecordType)tag;
    switch (record->type) {
    case WU_RECORD_STEP: code_step(coder, tag, before, &record->input); break;
    case WU_RECORD_PROGRAM:
        record->number = code_number(coder, record->number, 8);
        code_text(coder, record->text, sizeof record->text);
        break;
    case WU_RECORD_TEXT:
    case WU_RECORD_FLAG: code_text(coder, record->text, sizeof record->text); break;
    case WU_RECORD_SETTING: code_setting(coder, &record->setting); break;
    case WU_RECORD_CONTENT: code_content(coder, &record->content); break;
    case WU_RECORD_SLOT: code_slot(coder, &record->slot); break;
    case WU_RECORD_ANSWER:
        record->number = code_byte(coder, (uint32_t)record->number, 2);
        record->slot.status = code_byte(coder, record->slot.status, WU_SLOT_DAMAGED + 1);
        break;
    case WU_RECORD_CHECK: record->number = code_number(coder, record->number, 2); break;
    case WU_RECORD_ARRIVAL: record->number = code_number(coder, record->number, 4); break;
    case WU_RECORD_SEED:
    case WU_RECORD_END: record->number = code_number(coder, record->number, 8); break;
    default: break;
    }
}

static Coder decode(const WuRecording *recording, WuCursor *cursor, WuRecord *record) {
    uint8_t *from = recording->bytes + (cursor->offset - recording->start);
    Coder coder = {from, .end = from + (recording->end - cursor->offset)};
    memset(record, 0, sizeof *record);
    code_record(&coder, &cursor->input, record);
    if (!coder.cut && !coder.damaged) cursor->offset += (size_t)(coder.at - from);
    return coder;
}

bool wu_recording_read(const WuRecording *recording, WuCursor *cursor, WuRecord *record) {
    if (cursor->offset >= recording->end) return false;
    decode(recording, cursor, record);
    return true;
}

static void cut_file(WuRecording *recording, size_t offset) {
    recording->written = offset;
    if (!wu_file_truncate(recording->file, MAGIC_LENGTH + offset)) recording->error = errno;
}

bool wu_recording_write(WuRecording *recording, WuCursor *cursor, const WuRecord *record) {
    if (recording->file && cursor->offset < recording->written) cut_file(recording, cursor->offset);
    size_t used = cursor->offset - recording->start;
    if (used + LONGEST_RECORD > recording->capacity) {
        size_t capacity = 2 * (used + LONGEST_RECORD);
        uint8_t *bytes = realloc(recording->bytes, capacity);
        if (!bytes) {
            recording->error = ENOMEM;
            return false;
        }
        recording->bytes = bytes;
        recording->capacity = capacity;
    }
    uint8_t *from = recording->bytes + used;
    Coder coder = {from, from + LONGEST_RECORD, .writing = true};
    WuRecord copy = *record;
    code_record(&coder, &cursor->input, &copy);
    recording->end = cursor->offset += (size_t)(coder.at - from);
    return true;
}

void wu_recording_flush(WuRecording *recording) {
    size_t length = recording->end - recording->written;
    if (!recording->file || !length) return;
    const uint8_t *fresh = recording->bytes + (recording->written - recording->start);
    if (!recording->error && (fwrite(fresh, 1, length, recording->file) != length || fflush(recording->file))) {
        recording->error = errno;
    }
    recording->written = recording->end;
}

void wu_recording_forget(WuRecording *recording, size_t offset) {
    wu_recording_flush(recording);
    if (offset <= recording->start) return;
    memmove(recording->bytes, recording->bytes + (offset - recording->start), recording->end - offset);
    recording->start = offset;
}

bool wu_recording_create(WuRecording *recording, const char *path, WuProblem *problem) {
    recording->path = path;
    recording->file = fopen(path, "wb");
    if (recording->file && fputs(magic, recording->file) >= 0) return true;
    return wu_problem(problem, "%s: can't write the recording: %s", path, strerror(errno));
}

bool wu_recording_close(WuRecording *recording, WuProblem *problem) {
    if (!recording->file) return true;
    wu_recording_flush(recording);
    if (fclose(recording->file) != 0 && !recording->error) recording->error = errno;
    recording->file = NULL;
    return !recording->error || wu_problem(problem, "%s: can't write the recording: %s", recording->path,
                                           strerror(recording->error));
}

void wu_recording_free(WuRecording *recording) {
    wu_recording_close(recording, NULL);
    free(recording->bytes);
    *recording = (WuRecording){0};
}

static bool check_records(WuRecording *recording, WuProblem *problem) {
    WuCursor cursor = {0};
    bool started = false;
    for (WuRecord record; cursor.offset < recording->end;) {
        bool first = cursor.offset == 0;
        Coder coder = decode(recording, &cursor, &record);
        if (coder.cut) break;
        bool early = !started && record.type == WU_RECORD_STEP;
        bool again = started && record.type == WU_RECORD_START;
        if (coder.damaged || early || again || first != (record.type == WU_RECORD_PROGRAM)) {
            return wu_problem(problem, "%s: the recording is damaged near byte %zu", recording->path,
                              MAGIC_LENGTH + cursor.offset);
        }
        started |= record.type == WU_RECORD_START;
    }
    recording->end = cursor.offset;
    return started || wu_problem(problem, "%s: the recording ends before its first tick", recording->path);
}

bool wu_recording_open(WuRecording *recording, const char *path, WuProblem *problem) {
    WuBytes file;
    if (!wu_file_read(path, WU_MAX_RECORDING_BYTES, &file, problem)) return false;
    *recording = (WuRecording){(uint8_t *)file.data, .capacity = file.size, .path = path};
    if (file.size < MAGIC_LENGTH || memcmp(file.data, magic, MAGIC_LENGTH) != 0) {
        return wu_problem(problem, "%s: this isn't a recording that this version of Windup made", path);
    }
    recording->end = file.size - MAGIC_LENGTH;
    memmove(recording->bytes, recording->bytes + MAGIC_LENGTH, recording->end);
    return check_records(recording, problem);
}
