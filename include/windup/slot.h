/* Keeps a world's saves in files, and answers its requests to save, load and discard (save.h). It is part of
 * the content library, and the host has one already.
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

/* Of a file; and of the values in it, repeats included. */
#define WU_MAX_SAVE_BYTES ((size_t)128 << 20)
#define WU_MAX_SAVE_VALUES 250000000

typedef struct WuSlot WuSlot;

/* `path` is the file of WU_DEFAULT_SLOT, and named slots lie beside it. Tells the world what is there. A
 * damaged file is set aside, and one from a later release is left alone; either is logged as a warning. With a
 * NULL path, saves are kept in memory until it is closed. NULL if memory runs out or the path is too long. */
WuSlot *wu_slot_open(WuWorld *world, const WuSaveSchema *schema, const char *path);
/* Before the world is destroyed. It waits for an autosave that is being written. */
void wu_slot_close(WuSlot *slot);
/* After every step: does what the world has asked. No crash or full disk loses the last good save. */
void wu_slot_serve(WuSlot *slot);

/* The default slot's save as it stands in the file, or NULL. Good until the slot is next served. */
const char *wu_slot_text(const WuSlot *slot);
/* Puts a save into the default slot, and leaves its file alone. False, with the problem, if the text is no save
 * that this game can use. */
bool wu_slot_set_text(WuSlot *slot, const char *text, WuProblem *problem);

WU_EXTERN_C_END

#endif
