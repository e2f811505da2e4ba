/* Checkpoints, for the step, snapshots and saves.
 *
 * Which checkpoints there are is state: each is a node and a record in the heap. What each holds is an image of
 * the heap, which can't lie within the heap, so the images are kept apart and freed once no record names them.
 */
#ifndef WU_WORLD_CHECKPOINTS_H
#define WU_WORLD_CHECKPOINTS_H

#include "base/blocks.h"
#include "kernel/node.h"
#include <windup/checkpoint.h>

typedef struct WuCheckpointImage {
    struct WuCheckpointImage *next;
    WuHeapImage heap;
    uint32_t pins; /* Snapshots that name it. */
    bool named;
} WuCheckpointImage;

typedef struct WuCheckpointRecord {
    char series[WU_SERIES_NAME_SIZE];
    WuScope node;
    uint32_t keep;
    uint64_t game_time;
    bool taken;
    /* Good in the present world only: in an image, it may have been freed since. */
    WuCheckpointImage *image;
} WuCheckpointRecord;

typedef struct WuCheckpoints {
    bool has_work;                        /* For the end of the step. */
    WU_ARRAY(WuCheckpointRecord) records; /* Oldest first. */
    WuScope target;                       /* Of a rewind that has been asked for. */
    const WuEventType *message_type;
    void *message; /* A cell. */
    uint8_t node_class;
    /* The slot that this world has asked to be saved in and not heard of, or "". Requests are outside the heap,
     * so only this tells an image or a save that is waiting for its answer. */
    char unanswered[64];
} WuCheckpoints;

bool wu_checkpoints_create(WuWorld *world);
/* The records, and none of the images. */
void wu_checkpoints_state(WuCoder *coder);
/* At the end of a step: rewinds, or takes what was asked for. A rewind's message runs hooks. */
void wu_checkpoints_work(WuWorld *world);

/* An image of the world as it is, or NULL if memory runs out. It lasts until the next sweep, unless a record
 * names it by then. */
WuCheckpointImage *wu_checkpoint_image(WuWorld *world);
void wu_checkpoints_sweep(WuWorld *world);
/* After the last hook and the last snapshot. */
void wu_checkpoints_destroy(WuWorld *world);

#endif
