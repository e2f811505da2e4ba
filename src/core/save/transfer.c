/* What a game's schema means to the coder. */
#include "save/transfer.h"

#include "asset/table.h"
#include "base/document.h"
#include "procedure/procedure.h"

WuSave *wu_save_create(WuWorld *world, const WuSaveSchema *schema) {
    static const WuSaveSchema everything = {0};
    WuSave *save = wu_document_create(world->heap->allocator);
    if (save) save->schema = schema ? schema : &everything;
    return save;
}

/* The part of `dotted` after "owner.", or NULL. With no owner, all of it. */
static const char *within(const char *dotted, const char *owner) {
    if (!owner) return dotted;
    return strncmp(dotted, owner, strlen(owner)) == 0 && dotted[strlen(owner)] == '.'
               ? dotted + strlen(owner) + 1
               : NULL;
}

/* In the list's order, so that a thing can be renamed again, and two can swap names by way of a third. */
static const char *renamed(const WuTransfer *transfer, const char *owner, const char *name, bool exists) {
    for (const WuRename *each = transfer->save->schema->renames; name && each && each->from; each++) {
        const char *from = within(each->from, owner);
        bool applies = each->version ? transfer->saved_version < each->version : !exists;
        if (!from || !applies || strcmp(from, name) != 0) continue;
        name = each->to && within(each->to, owner) ? within(each->to, owner) : each->to;
    }
    return name;
}

bool wu_schema_lists(const WuSaveSchema *schema, const WuType *type) {
    for (const WuKind *const *each = schema->kinds; each && *each; each++)
        if (&(*each)->type == type) return true;
    for (const WuData *const *each = schema->shared; each && *each; each++)
        if (&(*each)->type == type) return true;
    return false;
}

/* A whole world may be saved at any moment, which a check that is written for the game's own saves won't
 * expect. */
static bool check(const WuTransfer *transfer, const WuType *type, const void *data) {
    const WuSaveSchema *schema = transfer->save->schema;
    if (!schema->check || transfer->save->whole) return true;
    if (schema->kinds || schema->shared) return !wu_schema_lists(schema, type) || schema->check(type, data);
    return schema->check(type, data);
}

static bool stays(const WuTransfer *transfer, const WuWorld *world, const WuType *type, uint8_t procedure) {
    const WuSaveSchema *schema = transfer->save->schema;
    return !transfer->save->whole && !wu_procedure_is_within(world, procedure, schema->procedure) &&
           !wu_schema_lists(schema, type);
}

static void list_name(WuCoder *coder, WuNameSort sort, const char *text, const void *descriptor) {
    WuName *name = text && !wu_name_of_descriptor(descriptor) ? wu_code_allocate(coder, 1, sizeof *name) : NULL;
    if (!name) return;
    *name = (WuName){.sort = sort, .name = text, .descriptor = descriptor, .next = coder->transfer->listed};
    coder->transfer->listed = name;
}

bool wu_transfer_open(WuTransfer *transfer, WuWorld *world, WuSave *save, WuProblem *problem) {
    const WuSaveSchema *schema = save->schema;
    *transfer = (WuTransfer){save,
                             wu_document_create(world->heap->allocator),
                             problem,
                             .version = schema->version,
                             .renamed = renamed,
                             .table = wu_table_rows,
                             .check = check,
                             .stays = stays};
    save->verdict = WU_SAVE_USABLE;
    save->fault = NULL;
    wu_document_rewind(&save->root);
    WuCoder coder = wu_coder(WU_LOADING, world, transfer, &save->root);
    if (!transfer->scratch) return wu_code_starve(&coder);
    for (const WuKind *const *each = schema->kinds; each && *each; each++)
        list_name(&coder, WU_NAME_OF_WuKind, (*each)->type.name, *each);
    for (const WuData *const *each = schema->shared; each && *each; each++)
        list_name(&coder, WU_NAME_OF_WuData, (*each)->type.name, *each);
    for (const WuStatus *const *each = schema->statuses; each && *each; each++)
        list_name(&coder, WU_NAME_OF_STATUS, (*each)->name, *each);
    for (const WuMachineType *const *each = schema->machines; each && *each; each++)
        list_name(&coder, WU_NAME_OF_MACHINE, (*each)->machine.name, *each);
    return !transfer->failed;
}

void wu_transfer_close(WuTransfer *transfer) { wu_save_destroy(transfer->scratch); }

bool wu_code_heading(WuCoder *coder) {
    WuTransfer *transfer = coder->transfer;
    transfer->saved_version = wu_saving(coder) ? transfer->version : 0;
    wu_code(coder, "game version", transfer->saved_version);
    if (transfer->saved_version > transfer->version)
        wu_code_refuse(coder, "this save is from version %u of the game, and this is version %u",
                       (unsigned)transfer->saved_version, (unsigned)transfer->version);
    wu_code_known_names(coder);
    return wu_code_require(coder, wu_save_find_part(coder->top, "actors"), "this is not a save of a world");
}

const WuStore *wu_procedures_store(const WuWorld *world) {
    return wu_actor_store(world, wu_actor_find(world, world->actors->procedures));
}

bool wu_schema_procedure(const WuWorld *world, const WuSaveSchema *schema, int *state, WuProblem *problem) {
    *state = wu_machine_find_state(wu_procedures_store(world)->machine, schema->procedure);
    return !schema->procedure || *state != WU_NO_STATE ||
           wu_problem(problem, "the saved procedure \"%s\" is no state", schema->procedure);
}
