/* A recording: all that reached a world from outside, as a tape of records. Rewind keeps one in memory, and
 * --record also writes it to a file. docs/debugging.md gives the format. */
#ifndef WU_CONTENT_RECORDING_H
#define WU_CONTENT_RECORDING_H

#include "catalog.h"
#include <stdio.h>
#include <windup/input.h>
#include <windup/save.h>
#include <windup/settings.h>

#define WU_MAX_RECORDING_BYTES ((size_t)128 << 20)

/* From WU_RECORD_PROGRAM on, these are the tags in the file. */
typedef enum WuRecordType {
    WU_RECORD_STEP,
    WU_RECORD_PROGRAM = 128, /* text: its name; number: its build */
    WU_RECORD_FLAG,          /* text: one argument of the command line */
    WU_RECORD_SEED,          /* number */
    WU_RECORD_BACKGROUND,    /* Assets were loaded in the background. */
    WU_RECORD_SETTING,       /* setting */
    WU_RECORD_TEXT,          /* text: the next part of a save. It serves each load until other parts come. */
    WU_RECORD_SLOT,          /* slot: as it is to be listed */
    WU_RECORD_START,         /* The world is set up and settled. */
    WU_RECORD_ARRIVAL,       /* number: an asset's index */
    WU_RECORD_CONTENT,       /* content */
    WU_RECORD_CHECK,         /* number: 16 bits of the hash after a step */
    WU_RECORD_END,           /* number: the whole hash */
    WU_RECORD_CAPTURE,       /* The world was saved. */
    WU_RECORD_LOAD,          /* The text is to be loaded; before WU_RECORD_START, as by --load. */
    WU_RECORD_RESTORE,       /* One try at that. */
    WU_RECORD_ANSWER,        /* number: whether the oldest request was met; slot.status */
    WU_RECORD_LIMIT,
} WuRecordType;

typedef struct WuRecord {
    WuRecordType type;
    uint64_t number;
    union {
        WuInput input;
        WuSetting setting;
        WuFingerprint content;
        WuSlotInfo slot;
        char text[WU_PATH_SIZE];
    };
} WuRecord;

/* A place on the tape. Each step's input is stored as its difference from the one before. */
typedef struct WuCursor {
    size_t offset;
    WuInput input;
} WuCursor;

/* Zeroed is empty. */
typedef struct WuRecording {
    uint8_t *bytes; /* From `start` to `end` of the tape. */
    size_t start, end, capacity;
    FILE *file;
    const char *path;
    size_t written;
    int error; /* The errno that stopped the writing, or 0. */
} WuRecording;

/* Also writes an empty recording to a file from now on. The path must last as long. */
bool wu_recording_create(WuRecording *recording, const char *path, WuProblem *problem);
/* Reads a file, and drops a last record that a crash cut short. False if it is no recording, or is damaged. */
bool wu_recording_open(WuRecording *recording, const char *path, WuProblem *problem);
/* Hands what is new to the system, so that it outlives a crash. */
void wu_recording_flush(WuRecording *recording);
/* Ends the file; the tape in memory goes on. False if any of it couldn't be written. */
bool wu_recording_close(WuRecording *recording, WuProblem *problem);
void wu_recording_free(WuRecording *recording);

/* Both move the cursor on. Writing drops whatever lay after it, and is false if memory runs out. Reading is
 * false at the end. */
bool wu_recording_write(WuRecording *recording, WuCursor *cursor, const WuRecord *record);
bool wu_recording_read(const WuRecording *recording, WuCursor *cursor, WuRecord *record);
/* Says that nothing before `offset` will be read again. */
void wu_recording_forget(WuRecording *recording, size_t offset);

#endif
