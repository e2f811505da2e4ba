/* What hooks ask of the save slot, and the memory of a save. */
#include "world/saves.h"

#include "kernel/actor.h"
#include "machine/machine.h"
#include <windup/scope.h>

WU_DEFINE_EVENT(WuSaved, WU_FIELDS(WuSaved, ok));
WU_DEFINE_SIGNAL(WuRestored);
WU_DEFINE_SIGNAL(WuRestoreFailed);

enum { CHUNK_BYTES = 65536 };

typedef struct Chunk {
    _Alignas(16) struct Chunk *next;
    size_t size, used; /* With this header. */
} Chunk;

typedef struct OwnedSave {
    WuSave save;
    WuHeap *heap;
    Chunk *chunks;
} OwnedSave;

bool wu_saves_create(WuWorld *world) {
    world->saves = wu_heap_allocate(world->heap, sizeof(WuSaves), WU_BLOCK_STATE);
    return world->saves != NULL;
}

void wu_ask_save(WuContext *cx) { cx->world->saves->asked = WU_ASK_SAVE; }

void wu_ask_load(WuContext *cx) { cx->world->saves->asked = WU_ASK_LOAD; }

void wu_ask_discard(WuContext *cx) { cx->world->saves->asked = WU_ASK_DISCARD; }

WuSlotStatus wu_slot_status(WuContext *cx) {
    return cx->world->saves->asked == WU_ASK_DISCARD ? WU_SLOT_EMPTY : cx->world->saves->status;
}

WuSaveAsk wu_save_asked(const WuWorld *world) { return world->saves->asked; }

void wu_save_answer(WuWorld *world, bool ok, WuSlotStatus status) {
    WuSaves *saves = world->saves;
    if (saves->asked == WU_ASK_SAVE) wu_fire(wu_root(world), WuSaved, {ok});
    if (saves->asked == WU_ASK_LOAD && !ok) wu_signal(wu_root(world), WuRestoreFailed);
    wu_scope_end(wu_root(world), saves->assets);
    *saves = (WuSaves){.status = status};
}

WuSave *wu_save_create(WuWorld *world, const WuSaveSchema *schema) {
    OwnedSave *owned = schema ? wu_heap_resize_raw(world->heap, NULL, 0, sizeof *owned) : NULL;
    if (!owned) return NULL;
    const WuStore *procedures = wu_actor_store(world, wu_actor_find(world, world->actors->procedures));
    *owned = (OwnedSave){.save = {.schema = schema, .procedures = procedures->machine}, .heap = world->heap};
    return &owned->save;
}

void *wu_save_allocate(WuSave *save, size_t count, size_t size) {
    OwnedSave *owned = (OwnedSave *)save;
    if (size && count > SIZE_MAX / 2 / size) return NULL;
    size_t bytes = (count * size + 15) & ~(size_t)15;
    Chunk *chunk = owned->chunks;
    if (!chunk || chunk->used + bytes > chunk->size) {
        size_t chunk_size = sizeof *chunk + (bytes > CHUNK_BYTES ? bytes : CHUNK_BYTES);
        chunk = wu_heap_resize_raw(owned->heap, NULL, 0, chunk_size);
        if (!chunk) return NULL;
        *chunk = (Chunk){owned->chunks, chunk_size, sizeof *chunk};
        owned->chunks = chunk;
    }
    chunk->used += bytes;
    return memset((char *)chunk + chunk->used - bytes, 0, bytes);
}

void wu_save_destroy(WuSave *save) {
    OwnedSave *owned = (OwnedSave *)save;
    if (!owned) return;
    for (Chunk *chunk = owned->chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        wu_heap_resize_raw(owned->heap, chunk, chunk->size, 0);
    }
    wu_heap_resize_raw(owned->heap, owned, sizeof *owned, 0);
}

bool wu_schema_procedure(const WuSave *save, int *state, WuProblem *problem) {
    const char *name = save->schema->procedure;
    *state = wu_machine_find_state(save->procedures, name);
    return !name || *state != WU_NO_STATE ||
           wu_problem(problem, "the saved procedure \"%s\" is no state", name);
}

bool wu_schema_has_kind(const WuSaveSchema *schema, const WuType *kind) {
    for (const WuKind *const *each = schema->kinds; each && *each; each++)
        if (&(*each)->type == kind) return true;
    return false;
}

bool wu_schema_has_status(const WuSaveSchema *schema, const WuStatus *status) {
    for (const WuStatus *const *each = schema->statuses; each && *each; each++)
        if (*each == status) return true;
    return false;
}
