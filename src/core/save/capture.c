/* From a world to a save. Each checkpoint is a world too, and is put in the heap for as long as it takes to
 * write. */
#include "save/transfer.h"

#include "procedure/procedure.h"
#include "world/checkpoints.h"
#include "world/state.h"
#include <stdio.h>

static void save_world(const WuCoder *outer, WuSavePart *section) {
    WuCoder coder = wu_coder(WU_SAVING, outer->world, outer->transfer, section);
    if (section) wu_world_state(&coder);
}

static void save_checkpoints(WuCoder *coder) {
    WuWorld *world = coder->world;
    uint32_t count = world->checkpoints->records.count;
    WuCheckpointRecord *records = count ? wu_code_allocate(coder, count, sizeof *records) : NULL;
    WuSavePart *all = records ? wu_code_part(coder, coder->top, "earlier worlds", WU_PART_SECTION) : NULL;
    if (!all) return;
    memcpy(records, world->checkpoints->records.items, count * sizeof *records);
    WuHeapImage present = {0};
    if (!wu_image_save(world->heap, &present)) wu_code_starve(coder);
    for (uint32_t i = 0; i < count && wu_code_ok(coder); i++) {
        if (!records[i].image) continue;
        char name[16];
        snprintf(name, sizeof name, "%u", (unsigned)i);
        wu_image_restore(world->heap, &records[i].image->heap);
        save_world(coder, wu_code_part(coder, all, name, WU_PART_SECTION));
    }
    if (present.count) wu_image_restore(world->heap, &present);
    wu_image_free(world->heap, &present);
}

static bool is_in_procedure(WuWorld *world, const WuSaveSchema *schema, WuProblem *problem) {
    int state;
    return wu_schema_procedure(world, schema, &state, problem) &&
           (state == WU_NO_STATE || wu_in_state(wu_procedures(wu_root(world)), state) ||
            wu_problem(problem, "there is nothing to save outside \"%s\"", schema->procedure));
}

static WuSave *capture(WuWorld *world, const WuSaveSchema *schema, bool whole, WuProblem *problem) {
    wu_problem(problem, "a save needs memory, and a world that is between steps");
    WuSave *save = wu_world_is_idle(world, "wu_save_capture") ? wu_save_create(world, schema) : NULL;
    if (!save) return NULL;
    wu_settle(world);
    save->whole = whole;
    WuTransfer transfer = {0};
    bool saved = (whole || is_in_procedure(world, save->schema, problem)) &&
                 wu_transfer_open(&transfer, world, save, problem);
    if (saved) {
        WuCoder coder = wu_coder(WU_SAVING, world, &transfer, &save->root);
        wu_code_heading(&coder);
        save_world(&coder, &save->root);
        save_checkpoints(&coder);
        saved = !transfer.failed;
    }
    wu_transfer_close(&transfer);
    if (!saved) wu_save_destroy(save);
    return saved ? save : NULL;
}

WuSave *wu_save_capture(WuWorld *world, const WuSaveSchema *schema, WuProblem *problem) {
    return capture(world, schema, false, problem);
}

WuSave *wu_save_capture_whole(WuWorld *world, const WuSaveSchema *schema, WuProblem *problem) {
    return capture(world, schema, true, problem);
}
