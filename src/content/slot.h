/* Slots, for the host: what recordings, --save and --load need beyond windup/slot.h. */
#ifndef WU_CONTENT_SLOT_H
#define WU_CONTENT_SLOT_H

#include "recording.h"
#include <windup/slot.h>

typedef struct WuSlotHost {
    /* Told of each thing that is about to be done to the world. A load comes with its text. */
    void (*note)(void *user, const WuRecord *record, const char *text);
    /* Given what the player should see. It has been logged already. */
    void (*show)(void *user, const char *notice);
    void *user;
    bool timeless; /* Saves have no time, so that a run is the same whenever it is made. */
} WuSlotHost;

WuSlot *wu_slot_open_for_host(WuWorld *world, const WuSaveSchema *schema, const char *path, WuSlotHost host);
/* Does to the world again what `note` was told of, and touches no file. */
void wu_slot_repeat(WuSlot *slot, const WuRecord *record, const char *text);
/* Tells the world of every slot again, after it has been put back in time. */
void wu_slot_list_all(WuSlot *slot);
/* Waits until an autosave is in its file. `slot` may be NULL, here and below. */
void wu_slot_flush(WuSlot *slot);

/* Slots that have no files go into a save of the whole run, and come out of it again. */
bool wu_slot_pack(WuSlot *slot, WuSave *save);
void wu_slot_unpack(WuSlot *slot, const WuSave *save);

#endif
