/* What hooks have asked of the save slots, and what they are told of them. It lies outside the world's heap,
 * since neither a load nor a rewind takes it back. */
#ifndef WU_SAVE_SLOTS_H
#define WU_SAVE_SLOTS_H

#include "base/coder.h"
#include <windup/save.h>

enum { WU_MOST_REQUESTS = 16 };

typedef struct WuAsked {
    WuSaveRequest request;
    bool by_hook; /* So a player's fingers may be on the keys. */
} WuAsked;

typedef struct WuSaves {
    WuAsked asked[WU_MOST_REQUESTS];
    uint32_t asked_count;
    WuSlotInfo slots[WU_MAX_SLOTS]; /* Newest first. */
    uint32_t slot_count;
    WuPassedOver passed_over;
} WuSaves;

/* Made at first use. NULL, reported, if memory runs out. */
WuSaves *wu_saves(WuWorld *world);
/* After a rewind: fires WuSaved if the world that has come back is waiting for it. */
void wu_answer_again(WuWorld *world);

#endif
