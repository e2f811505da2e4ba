/* From a save to a world. The present world is first copied, then put back to how it was made, and then filled
 * from the save; so a load that fails at any point is undone by restoring that copy. */
#include "save/transfer.h"

#include "asset/asset.h"
#include "base/document.h"
#include "entity/instances.h"
#include "input/input.h"
#include "machine/machine.h"
#include "procedure/procedure.h"
#include "save/slots.h"
#include "sound/sound.h"
#include "ui/forms.h"
#include "world/checkpoints.h"
#include "world/state.h"
#include <stdlib.h>

/* Shared data that stays as it is. */
typedef struct Staying {
    struct Staying *next;
    const WuType *type;
    const WuType **kinds; /* By offset / 4: the type of what each of its entity handles named. */
    void *data;
} Staying;

typedef struct Load {
    WuCoder coder; /* Of the present world, whose parts are the root's. */
    WuCarried carried;
    WuOffers root;
    Staying *staying;
} Load;

static const WuType *type_of(const WuWorld *world, WuEntity entity) {
    const WuActor *slot = wu_actor_alive(world, entity);
    return slot ? wu_actor_store(world, slot)->type : NULL;
}

typedef struct HandleVisit {
    const WuWorld *world;
    const Staying *staying;
} HandleVisit;

static void note_kind(void *user, WuFieldType type, size_t offset, WuEntity *handle) {
    const HandleVisit *visit = user;
    if (type == WU_FIELD_ENTITY) visit->staying->kinds[offset / 4] = type_of(visit->world, *handle);
}

/* What was shown before the save has the same handle in both worlds. Any other handle would name a stranger. */
static void clear_if_stale(void *user, WuFieldType type, size_t offset, WuEntity *handle) {
    const HandleVisit *visit = user;
    const WuType *kind = visit->staying->kinds[offset / 4];
    if (type == WU_FIELD_ENTITY && (!kind || kind != type_of(visit->world, *handle))) *handle = (WuEntity){0};
}

static bool stays(const WuCoder *coder, const WuShared *shared) {
    return coder->transfer->stays(coder->transfer, coder->world, shared->type,
                                  wu_shared_procedure(coder->world, shared));
}

static void copy_staying(Load *load) {
    WuCoder *coder = &load->coder;
    for (uint32_t i = 0; i < coder->world->procedures->shared.count; i++) {
        const WuShared *shared = coder->world->procedures->shared.items[i];
        if (!stays(coder, shared)) continue;
        Staying copy = {load->staying, shared->type,
                        wu_code_allocate(coder, shared->type->size / 4, sizeof(WuType *)),
                        wu_code_allocate(coder, 1, shared->type->size)};
        Staying *staying = wu_code_allocate(coder, 1, sizeof *staying);
        if (!staying) return;
        *staying = copy;
        memcpy(staying->data, shared + 1, shared->type->size);
        wu_visit_handles(shared->type, staying->data, note_kind, &(HandleVisit){coder->world, staying});
        load->staying = staying;
    }
}

static void put_staying_back(const Load *load, const WuCoder *coder) {
    for (uint32_t i = 0; i < coder->world->procedures->shared.count; i++) {
        WuShared *shared = coder->world->procedures->shared.items[i];
        const Staying *staying = load->staying;
        while (staying && staying->type != shared->type) staying = staying->next;
        if (!staying || !stays(coder, shared)) continue;
        memcpy(shared + 1, staying->data, shared->type->size);
        wu_visit_handles(shared->type, shared + 1, clear_if_stale, &(HandleVisit){coder->world, staying});
    }
}

static bool carry(Load *load) {
    WuCoder *coder = &load->coder;
    WuWorld *world = coder->world;
    WuSave *scratch = coder->transfer->scratch;
    WuCarried *carried = &load->carried;
    *carried = (WuCarried){.assets = wu_assets_carry(world, scratch)};
    carried->input = wu_input_carry(world, scratch);
    carried->sounds = wu_sounds_carry(world, scratch);
    carried->forms = wu_forms_carry(world, scratch);
    carried->machines = wu_plain_machines_carry(world, scratch);
    coder->carried = carried;
    copy_staying(load);
    wu_offer_since(coder, &load->root, world->actors->root.index, 0);
    return carried->assets && carried->input && carried->sounds && carried->forms && carried->machines
               ? wu_code_ok(coder)
               : wu_code_starve(coder);
}

static void read_world(const Load *load, WuCoder *coder) {
    wu_image_restore(coder->world->heap, &coder->world->driver->blank);
    wu_world_state(coder);
    if (wu_code_ok(coder)) put_staying_back(load, coder);
    if (wu_code_ok(coder)) wu_mend(coder, &load->root);
}

static WuSavePart *first_earlier_world(const WuSave *save) {
    const WuSavePart *all = wu_save_find_part(&save->root, "earlier worlds");
    return all ? all->first : NULL;
}

/* By their records' places. */
static WuCheckpointImage **read_earlier_worlds(Load *load) {
    WuCoder *coder = &load->coder;
    WuCheckpointImage **images = wu_code_allocate(coder, 2 * (size_t)WU_MAX_CHECKPOINTS, sizeof *images);
    for (WuSavePart *part = first_earlier_world(coder->transfer->save); part && wu_code_ok(coder);
         part = part->next) {
        unsigned long place = strtoul(part->name, NULL, 10);
        WuCoder *inner = wu_code_allocate(coder, 1, sizeof *inner);
        if (!inner) break;
        *inner = wu_coder(WU_LOADING, coder->world, coder->transfer, part);
        inner->carried = coder->carried;
        if (!wu_code_require(inner, place < 2 * (size_t)WU_MAX_CHECKPOINTS && !images[place],
                             "this is no checkpoint's number"))
            break;
        read_world(load, inner);
        if (wu_code_ok(coder) && !(images[place] = wu_checkpoint_image(coder->world))) wu_code_starve(coder);
    }
    return images;
}

bool wu_hooks_want_tables(WuCoder *coder) {
    const WuCarriedAssets *assets = wu_assets_carry(coder->world, coder->transfer->scratch);
    return assets ? wu_assets_want_tables(assets) : wu_code_starve(coder);
}

void wu_roll_back(WuCoder *coder, const WuHeapImage *image) {
    WuWorld *world = coder->world;
    const WuCarriedAssets *assets = wu_code_ok(coder) ? wu_assets_carry(world, coder->transfer->scratch) : NULL;
    wu_image_restore(world->heap, image);
    if (assets && wu_assets_keep_numbers(world, assets))
        wu_assets_await_tables(world, assets, coder->transfer->save->whole);
    wu_instances_restored(world);
}

static void commit(Load *load) {
    WuWorld *world = load->coder.world;
    const WuSaves *saves = world->saves;
    wu_plain_machines_commit(&load->coder);
    if (wu_save_asked(world) == WU_ASK_LOAD && saves->asked[0].by_hook)
        wu_input_keep_devices(world, load->carried.input);
    wu_assets_follow(world, load->carried.assets);
    wu_instances_restored(world);
    if (!load->coder.transfer->save->whole) wu_settings_tell_changes(world, load->carried.input);
}

static WuRestoring replace_world(Load *load) {
    WuCoder *coder = &load->coder;
    WuWorld *world = coder->world;
    WuHeapImage before = {0};
    if (!carry(load) || !(wu_image_save(world->heap, &before) || wu_code_starve(coder)))
        return WU_RESTORE_FAILED;
    /* The objects stay with the old world's claims until it is sure that that world has gone. */
    struct WuInstancePool *pool = world->instance_pool;
    world->instance_pool = NULL;
    coder->transfer->checkpoint_images = read_earlier_worlds(load);
    if (wu_code_ok(coder)) read_world(load, coder);
    bool waits = wu_code_ok(coder) && wu_hooks_want_tables(coder);
    world->instance_pool = pool;
    if (waits || !wu_code_ok(coder)) wu_roll_back(coder, &before);
    else commit(load);
    wu_image_free(world->heap, &before);
    wu_checkpoints_sweep(world);
    return !wu_code_ok(coder) ? WU_RESTORE_FAILED : waits ? WU_RESTORE_WAITING : WU_RESTORE_DONE;
}

/* Gives each world of a save, with its legends read. */
static void each_world(WuCoder *coder, void (*visit)(WuCoder *coder)) {
    WuSavePart *part = coder->top;
    for (WuSavePart *next = first_earlier_world(coder->transfer->save); part && wu_code_ok(coder);
         next = next ? next->next : NULL) {
        WuCoder inner = wu_coder(WU_LOADING, coder->world, coder->transfer, part);
        wu_legends_open(&inner);
        visit(&inner);
        wu_document_rewind(part);
        part = next;
    }
}

static WuRestoring restore_version_2(WuCoder *coder) {
    if (!wu_code_heading(coder)) return WU_RESTORE_FAILED;
    if (!wu_assets_awaiting(coder->world)) each_world(coder, wu_assets_preload_saved);
    if (!wu_code_ok(coder)) return WU_RESTORE_FAILED;
    return wu_assets_still_awaited(coder->world) ? WU_RESTORE_WAITING : replace_world(&(Load){.coder = *coder});
}

static bool has_a_known_version(WuCoder *coder) {
    uint32_t version = coder->transfer->save->version;
    return version == 1 || version == WU_SAVE_VERSION ||
           wu_code_refuse(coder, "this save is from a later release");
}

static void report(WuWorld *world, const WuSave *save, const WuPassedOver *passed_over) {
    world->saves->passed_over = *passed_over;
    for (uint32_t i = 0; i < passed_over->count; i++)
        wu_log(wu_root(world), WU_WARNING, "passed over in the save: %s", passed_over->lines[i]);
    if (!save->whole) wu_fire(wu_root(world), WuRestored, {passed_over->count});
}

WuRestoring wu_save_restore(WuWorld *world, WuSave *save, WuProblem *problem) {
    wu_problem(problem, "loading needs a save, memory, and a world that is between steps");
    if (save) save->verdict = WU_SAVE_REFUSED;
    int procedure;
    if (!save || !wu_world_is_idle(world, "wu_save_restore") || !wu_saves(world) ||
        !wu_schema_procedure(world, save->schema, &procedure, problem))
        return WU_RESTORE_FAILED;
    wu_settle(world);
    if (wu_assets_still_awaited(world)) return WU_RESTORE_WAITING;
    WuTransfer transfer;
    WuCoder coder = wu_coder(WU_LOADING, world, &transfer, &save->root);
    WuRestoring result = WU_RESTORE_FAILED;
    if (wu_transfer_open(&transfer, world, save, problem) && has_a_known_version(&coder) &&
        (transfer.passed_over = wu_code_allocate(&coder, 1, sizeof *transfer.passed_over)) != NULL) {
        world->driver->busy = true;
        result = save->version == 1 ? wu_restore_version_1(&coder) : restore_version_2(&coder);
        world->driver->busy = false;
    }
    if (result != WU_RESTORE_WAITING) wu_assets_stop_awaiting(world);
    if (result == WU_RESTORE_DONE) report(world, save, transfer.passed_over);
    wu_transfer_close(&transfer);
    wu_root(world); /* Its dt is the loaded tick's. */
    return result;
}

bool wu_save_check(WuWorld *world, WuSave *save, WuProblem *problem) {
    WuTransfer transfer;
    WuCoder coder = wu_coder(WU_LOADING, world, &transfer, &save->root);
    if (wu_transfer_open(&transfer, world, save, problem) && has_a_known_version(&coder)) {
        if (save->version == 1) wu_check_version_1(&coder);
        else if (wu_code_heading(&coder)) each_world(&coder, wu_code_check_data);
    }
    wu_transfer_close(&transfer);
    return !transfer.failed;
}
