/* A save slot: one versioned file that answers wu_ask_save, wu_ask_load and wu_ask_discard. It is part of the
 * content library, and the host has one already.
 *
 *     WuSlot *slot = wu_slot_open(world, &schema, "save.json");
 *     while (running) {
 *         wu_step(world, &input);
 *         wu_slot_serve(slot);
 *     }
 */
#ifndef WINDUP_SLOT_H
#define WINDUP_SLOT_H

#include <windup/save.h>

WU_EXTERN_C_BEGIN

#define WU_MAX_SAVE_BYTES ((size_t)128 << 20)

typedef struct WuSlot WuSlot;

/* Reads the file, if there is one, and tells the world what it found. A damaged file is set aside, and one from
 * a later release is left alone; either is logged as a warning. With a NULL path, saves last as long as the
 * slot. NULL if memory runs out. */
WuSlot *wu_slot_open(WuWorld *world, const WuSaveSchema *schema, const char *path);
/* Before the world is destroyed. */
void wu_slot_close(WuSlot *slot);
/* Between steps: does what the world has asked. No crash or full disk loses the last good save. */
void wu_slot_serve(WuSlot *slot);

/* The save as it stands in the file, or NULL. Good until the slot next changes. */
const char *wu_slot_text(const WuSlot *slot);
/* Puts a save into the slot, and leaves its file alone: how a replay starts. False, with the problem, if the
 * text is no save. */
bool wu_slot_set_text(WuSlot *slot, const char *text, WuProblem *problem);

WU_EXTERN_C_END

#endif
