/* Saves. A loaded game goes on exactly as if it had never stopped: a save holds the whole world, and loading
 * puts it back without running a hook. After the game has changed, things are matched by name.
 *
 *     const WuSaveSchema schema = {.procedure = "round", WU_RENAMES({"Hero.gold", "coins"})};
 *
 * Give the schema to the host (WuApp.save) or to a slot (slot.h), and hooks can then ask to save and to load.
 */
#ifndef WINDUP_SAVE_H
#define WINDUP_SAVE_H

#include <windup/document.h>
#include <windup/entity.h>
#include <windup/random.h>
#include <windup/status.h>

WU_EXTERN_C_BEGIN

/* `from` is what older saves call a type, machine, hook, status or asset: "Pet". For a field, a state or a
 * row, put the present name of its type or machine first ("Hero.gold", "flow.cave", "CardRow.sword"), and for
 * an enum's value that of its field ("Card.suit.cups"). */
typedef struct WuRename {
    const char *from;
    const char *to; /* The new name alone. NULL: it was removed on purpose. */
    /* If something else now has the old name: the schema's first `version` that has the new one. */
    uint32_t version;
} WuRename;

/* Every member may be left zero. Each list ends in NULL. */
typedef struct WuSaveSchema {
    /* The procedure state in which the game can be saved. Data that is shared outside it, such as a session's,
     * stays as it is through a load. NULL: the game can always be saved, and a load replaces all data. */
    const char *procedure;

    /* What version 1 saves of this game held. Such a save is loaded by running show and enter hooks, during
     * which a show of these kinds is dropped. Listed data is always loaded, and a listed status has a name. */
    const WuKind *const *kinds;
    const WuData *const *shared;
    const WuStatus *const *statuses;
    const WuMachineType *const *machines;
    /* Sees each entity's and shared struct's fields as a file is read (of the listed types only, if there are
     * any), with zeros for those that it lacks. False refuses the save, and its file is left alone. */
    bool (*check)(const WuType *type, const void *data);

    /* Raise it with each release of the game. A save with a higher one is neither loaded nor replaced. */
    uint32_t version;
    const WuRename *renames;
} WuSaveSchema;

/* Inside a WuSaveSchema. */
#define WU_RENAMES(...) .renames = ((const WuRename[]){__VA_ARGS__, {NULL, NULL, 0}})
#define WU_SAVED_INFO(unused, T) WU_INFO(T)
#define WU_SAVED_KINDS(...) .kinds = ((const WuKind *const[]){WU_EACH(WU_SAVED_INFO, 0, __VA_ARGS__), NULL})
#define WU_SAVED_DATA(...) .shared = ((const WuData *const[]){WU_EACH(WU_SAVED_INFO, 0, __VA_ARGS__), NULL})
#define WU_SAVED_STATUSES(...) .statuses = ((const WuStatus *const[]){__VA_ARGS__, NULL})
#define WU_SAVED_MACHINES(...) .machines = ((const WuMachineType *const[]){__VA_ARGS__, NULL})

/* The longest name of a slot and line of text, with their NULs; and the most slots. */
#define WU_SLOT_NAME_SIZE 64
#define WU_SLOT_LINE_SIZE 128
#define WU_MAX_SLOTS 256
#define WU_DEFAULT_SLOT "save"

/* Requests are carried out in order, between steps. A later one for the same slot replaces one that hasn't
 * been. A save is answered by WuSaved, and a load by WuRestored or WuRestoreFailed. These three mean the slot
 * WU_DEFAULT_SLOT. */
void wu_ask_save(WuContext *cx);
void wu_ask_load(WuContext *cx);
void wu_ask_discard(WuContext *cx);
/* A slot's name is any text, such as the player types. `line` is for the list of slots, is cut to fit, and may
 * be NULL. False, and an error, for a name that is empty or too long. */
bool wu_ask_save_slot(WuContext *cx, const char *slot, const char *line);
bool wu_ask_load_slot(WuContext *cx, const char *slot);
bool wu_ask_discard_slot(WuContext *cx, const char *slot);
/* Saves with no answer and no wait: another thread writes the file, and a failure is logged. */
bool wu_ask_autosave(WuContext *cx, const char *slot, const char *line);

WU_DECLARE_EVENT(WuSaved, {
    bool ok;
    char slot[WU_SLOT_NAME_SIZE];
    bool loaded; /* The game has been loaded or rewound to where it was waiting for this answer. */
});
WU_DECLARE_EVENT(WuRestored, {
    uint32_t passed_over; /* How many things in the save this build has no place for. */
});
WU_DECLARE_SIGNAL(WuRestoreFailed);

/* What the last load passed over, a sentence each, as the log has them; then NULL. */
#define WU_MAX_PASSED_OVER 64
const char *wu_passed_over(WuContext *cx, uint32_t index);

typedef enum WuSlotStatus {
    WU_SLOT_EMPTY,
    WU_SLOT_FULL,
    WU_SLOT_DAMAGED, /* There was a save that can't be used. Its file is kept, and the log says where. */
} WuSlotStatus;

typedef struct WuSlotInfo {
    char name[WU_SLOT_NAME_SIZE];
    char line[WU_SLOT_LINE_SIZE];
    WuSlotStatus status;
    bool newer;    /* It can't be used, or saved over, because it needs a newer build of the game. */
    int64_t time;  /* When it was saved, in seconds since 1970; 0 if that isn't known. */
    char date[20]; /* The same by the player's clock: "2027-01-31 18:05". */
} WuSlotInfo;

/* The slots that aren't empty, newest first; then NULL. Both are good until the next step. */
const WuSlotInfo *wu_slot_at(WuContext *cx, uint32_t index);
/* NULL if it is empty. */
const WuSlotInfo *wu_slot_find(WuContext *cx, const char *slot);
/* Of WU_DEFAULT_SLOT. */
WuSlotStatus wu_slot_status(WuContext *cx);

/* The rest is for whoever keeps the saves: slot.h, or code of your own. Call it between steps. */

typedef enum WuSaveAsk { WU_ASK_NOTHING, WU_ASK_SAVE, WU_ASK_LOAD, WU_ASK_DISCARD, WU_ASK_AUTOSAVE } WuSaveAsk;
typedef struct WuSaveRequest {
    WuSaveAsk ask;
    char slot[WU_SLOT_NAME_SIZE];
    char line[WU_SLOT_LINE_SIZE];
} WuSaveRequest;
/* The oldest request that hasn't been answered. With none, it is WU_ASK_NOTHING of WU_DEFAULT_SLOT. */
WuSaveRequest wu_save_request(const WuWorld *world);
WuSaveAsk wu_save_asked(const WuWorld *world);
/* Ends that request, with WuSaved, or WuRestoreFailed if a load failed, and sets its slot's status. */
void wu_save_answer(WuWorld *world, bool ok, WuSlotStatus status);
/* Puts a slot in the list, or takes it out if it is empty. False past WU_MAX_SLOTS or if memory runs out. */
bool wu_save_list_slot(WuWorld *world, const WuSlotInfo *slot);

/* An empty save to fill in from a file. `schema` may be NULL. NULL if memory runs out. */
WuSave *wu_save_create(WuWorld *world, const WuSaveSchema *schema);
/* Settles the world, and saves it. NULL, with the problem, outside the schema's procedure or if memory runs
 * out. What a save can't hold, such as a hook with no name, is logged as an error, and the rest is saved. */
WuSave *wu_save_capture(WuWorld *world, const WuSaveSchema *schema, WuProblem *problem);
/* The same in any state, and `whole`. */
WuSave *wu_save_capture_whole(WuWorld *world, const WuSaveSchema *schema, WuProblem *problem);

/* Finds what can be found without loading it: a newer version, or a field that the game can't use. False, with
 * the problem and the save's verdict. */
bool wu_save_check(WuWorld *world, WuSave *save, WuProblem *problem);

typedef enum WuRestoring {
    WU_RESTORE_DONE,
    WU_RESTORE_WAITING, /* Its assets are loading: call again once some have arrived. */
    WU_RESTORE_FAILED,  /* With the problem and the save's verdict. The world is as it was. */
} WuRestoring;
WuRestoring wu_save_restore(WuWorld *world, WuSave *save, WuProblem *problem);

/* Keeps a struct from outside the world with a save, such as a bot's memory: one of each type on each shelf. */
#define WU_SAVE_SHELVES 8
bool wu_save_attach(WuWorld *world, WuSave *save, uint32_t shelf, const WuType *type, const void *data);
/* The type of each attached struct that the program still has, then NULL. */
const WuType *wu_save_attached_type(const WuSave *save, uint32_t shelf, uint32_t index);
/* After the save has been loaded. False if it has no such struct, or that can't be read. */
bool wu_save_read_attached(WuWorld *world, WuSave *save, uint32_t shelf, const WuType *type, void *data);

WU_EXTERN_C_END

#endif
