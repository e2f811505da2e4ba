#include "save/slots.h"

#include "asset/asset.h"
#include "kernel/actor.h"
#include "world/checkpoints.h"
#include "world/driver.h"

_Static_assert(WU_COUNT(((WuPassedOver *)0)->lines) == WU_MAX_PASSED_OVER, "save.h states this limit");

_Static_assert(sizeof(((WuCheckpoints *)0)->unanswered) == WU_SLOT_NAME_SIZE, "it holds a slot's name");

WU_DEFINE_EVENT(WuSaved, WU_FIELDS(WuSaved, ok, slot, WU_TRANSIENT(loaded)));
WU_DEFINE_EVENT(WuRestored, WU_FIELDS(WuRestored, passed_over));
WU_DEFINE_SIGNAL(WuRestoreFailed);

WuSaves *wu_saves(WuWorld *world) {
    if (world->saves) return world->saves;
    world->saves = wu_heap_resize_raw(world->heap, NULL, 0, sizeof(WuSaves));
    world->driver->saves_size = sizeof(WuSaves);
    world->driver->after_rewind = wu_answer_again;
    return world->saves ? memset(world->saves, 0, sizeof(WuSaves)) : NULL;
}

/* The count of requests if there is none for that slot. */
static uint32_t request_for(const WuSaves *saves, const char *slot) {
    uint32_t place = 0;
    while (place < saves->asked_count && strcmp(saves->asked[place].request.slot, slot) != 0) place++;
    return place;
}

/* Cuts it between two characters. */
static void copy_line(char *to, const char *line) {
    size_t length = 0;
    while (line && line[length] && length < WU_SLOT_LINE_SIZE - 1) length++;
    while (length && (line[length] & 0xC0) == 0x80) length--;
    if (length) memcpy(to, line, length);
}

static bool ask(WuContext *cx, WuSaveAsk what, const char *slot, const char *line) {
    if (!slot || !*slot || strlen(slot) >= WU_SLOT_NAME_SIZE)
        return wu_report(cx, WU_ERROR_ARGUMENT, "a slot needs a name of 1 to %d bytes", WU_SLOT_NAME_SIZE - 1);
    /* A hook that a load runs again has had its answer long ago. */
    WuSaves *saves = cx->world->actors->restoring ? NULL : wu_saves(cx->world);
    if (!saves) return false;
    uint32_t place = request_for(saves, slot);
    if (place == WU_MOST_REQUESTS)
        return wu_report(cx, WU_ERROR_LIMIT, "more than %d slots are to be saved or loaded at once",
                         WU_MOST_REQUESTS);
    /* An autosave that falls due must not undo what the player has just asked for. */
    if (place < saves->asked_count && what == WU_ASK_AUTOSAVE && saves->asked[place].request.ask != what)
        return true;
    WuAsked asked = {{.ask = what}, cx->world->driver->busy};
    memcpy(asked.request.slot, slot, strlen(slot));
    copy_line(asked.request.line, line);
    saves->asked_count += place == saves->asked_count;
    saves->asked[place] = asked;
    if (what == WU_ASK_SAVE) memcpy(cx->world->checkpoints->unanswered, asked.request.slot, WU_SLOT_NAME_SIZE);
    return true;
}

bool wu_ask_save_slot(WuContext *cx, const char *slot, const char *line) {
    return ask(cx, WU_ASK_SAVE, slot, line);
}
bool wu_ask_autosave(WuContext *cx, const char *slot, const char *line) {
    return ask(cx, WU_ASK_AUTOSAVE, slot, line);
}
bool wu_ask_load_slot(WuContext *cx, const char *slot) { return ask(cx, WU_ASK_LOAD, slot, NULL); }
bool wu_ask_discard_slot(WuContext *cx, const char *slot) { return ask(cx, WU_ASK_DISCARD, slot, NULL); }
void wu_ask_save(WuContext *cx) { wu_ask_save_slot(cx, WU_DEFAULT_SLOT, NULL); }
void wu_ask_load(WuContext *cx) { wu_ask_load_slot(cx, WU_DEFAULT_SLOT); }
void wu_ask_discard(WuContext *cx) { wu_ask_discard_slot(cx, WU_DEFAULT_SLOT); }

static bool is_being_discarded(const WuSaves *saves, const char *slot) {
    uint32_t place = request_for(saves, slot);
    return place < saves->asked_count && saves->asked[place].request.ask == WU_ASK_DISCARD;
}

const WuSlotInfo *wu_slot_at(WuContext *cx, uint32_t index) {
    const WuSaves *saves = cx->world->saves;
    for (uint32_t i = 0; saves && i < saves->slot_count; i++)
        if (!is_being_discarded(saves, saves->slots[i].name) && index-- == 0) return &saves->slots[i];
    return NULL;
}

/* The count of slots if there is none. */
static uint32_t place_of(const WuSaves *saves, const char *slot) {
    uint32_t place = 0;
    while (place < saves->slot_count && strcmp(saves->slots[place].name, slot) != 0) place++;
    return place;
}

const WuSlotInfo *wu_slot_find(WuContext *cx, const char *slot) {
    const WuSaves *saves = cx->world->saves;
    if (!saves || !slot || is_being_discarded(saves, slot)) return NULL;
    return place_of(saves, slot) < saves->slot_count ? &saves->slots[place_of(saves, slot)] : NULL;
}

WuSlotStatus wu_slot_status(WuContext *cx) {
    const WuSlotInfo *slot = wu_slot_find(cx, WU_DEFAULT_SLOT);
    return slot ? slot->status : WU_SLOT_EMPTY;
}

const char *wu_passed_over(WuContext *cx, uint32_t index) {
    const WuSaves *saves = cx->world->saves;
    return saves && index < saves->passed_over.count ? saves->passed_over.lines[index] : NULL;
}

bool wu_save_list_slot(WuWorld *world, const WuSlotInfo *slot) {
    if (!world->saves && slot->status == WU_SLOT_EMPTY) return true;
    WuSaves *saves = wu_saves(world);
    if (!saves) return false;
    WuSlotInfo listed = *slot, *slots = saves->slots;
    listed.name[sizeof listed.name - 1] = listed.line[sizeof listed.line - 1] =
        listed.date[sizeof listed.date - 1] = 0;
    uint32_t place = place_of(saves, listed.name);
    if (place < saves->slot_count)
        memmove(slots + place, slots + place + 1, (--saves->slot_count - place) * sizeof *slots);
    if (listed.status == WU_SLOT_EMPTY) return true;
    if (saves->slot_count == WU_MAX_SLOTS) return false;
    for (place = saves->slot_count++; place && slots[place - 1].time <= listed.time; place--)
        slots[place] = slots[place - 1];
    slots[place] = listed;
    return true;
}

WuSaveRequest wu_save_request(const WuWorld *world) {
    return wu_save_asked(world) ? world->saves->asked[0].request
                                : (WuSaveRequest){WU_ASK_NOTHING, WU_DEFAULT_SLOT, ""};
}

WuSaveAsk wu_save_asked(const WuWorld *world) {
    return world->saves && world->saves->asked_count ? world->saves->asked[0].request.ask : WU_ASK_NOTHING;
}

static void set_status(WuWorld *world, const char *name, WuSlotStatus status) {
    WuSaves *saves = world->saves;
    uint32_t place = saves ? place_of(saves, name) : 0;
    if (saves && place < saves->slot_count && status != WU_SLOT_EMPTY) {
        saves->slots[place].status = status;
        return;
    }
    WuSlotInfo slot = {.status = status};
    memcpy(slot.name, name, sizeof slot.name);
    wu_save_list_slot(world, &slot);
}

void wu_save_answer(WuWorld *world, bool ok, WuSlotStatus status) {
    WuSaveRequest request = wu_save_request(world);
    WuSaves *saves = world->saves;
    if (request.ask) memmove(saves->asked, saves->asked + 1, --saves->asked_count * sizeof *saves->asked);
    set_status(world, request.slot, status);
    if (strcmp(world->checkpoints->unanswered, request.slot) == 0) *world->checkpoints->unanswered = 0;
    WuSaved saved = {.ok = ok};
    memcpy(saved.slot, request.slot, sizeof saved.slot);
    if (request.ask == WU_ASK_SAVE) wu_fire_from(wu_root(world), WuSaved, &saved);
    if (request.ask == WU_ASK_LOAD && !ok) wu_signal(wu_root(world), WuRestoreFailed);
    wu_assets_stop_awaiting(world);
}
