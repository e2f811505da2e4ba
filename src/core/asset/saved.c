/* Assets in the hash and in saves. A world numbers them in order of first use, and renderers rely on that for
 * its whole life. So their numbers are not state: a save names them by address, and a load keeps the present
 * ones. */
#include "kernel/saved.h"
#include "asset/records.h"
#include "base/legend.h"

typedef struct WuLoadedAssets {
    WuAsset *assets; /* By the save's number, from 1. */
    uint32_t count;
} WuLoadedAssets;

const WuCarriedAssets *wu_assets_carry(const WuWorld *world, WuSave *scratch) {
    uint32_t count = world->assets->records.count;
    WuCarriedAssets *carried = wu_save_allocate(scratch, 1, sizeof *carried + count * sizeof(WuCarriedAsset));
    for (uint32_t i = 0; carried && i < count; i++) {
        WuCarriedAsset *each = &carried->items[carried->count++];
        each->record = world->assets->records.items[i];
        memcpy(each->address, each->record.address, strlen(each->record.address) + 1);
    }
    return carried;
}

bool wu_assets_keep_numbers(WuWorld *world, const WuCarriedAssets *carried) {
    WuContext root = wu_root_context(world);
    for (uint32_t i = world->assets->records.count; i < carried->count; i++) {
        const WuCarriedAsset *each = &carried->items[i];
        if (!wu_asset_intern(&root, each->record.type, each->address, each->record.row_type).index)
            return false;
    }
    return true;
}

void wu_assets_follow(WuWorld *world, const WuCarriedAssets *carried) {
    for (uint32_t i = 0; i < carried->count && i < world->assets->records.count; i++) {
        const WuAssetRecord *before = &carried->items[i].record, *now = &world->assets->records.items[i];
        if (before->status != WU_ASSET_READY) continue;
        if (now->status == WU_ASSET_READY && now->data.prefab != before->data.prefab)
            wu_asset_loaded(world, (WuAsset){i + 1}, before->data);
        else if (now->status == WU_ASSET_UNLOADED)
            wu_asset_tell_release(world, (WuAsset){i + 1}, before->of_scene);
    }
    wu_assets_ask_again(world);
}

static bool is_wanted_table(const WuAssetRecord *record) {
    return record->type == WU_ASSET_TABLE && record->status == WU_ASSET_LOADING && record->asked_by_load;
}

bool wu_assets_want_tables(const WuCarriedAssets *carried) {
    for (uint32_t i = 0; i < carried->count; i++)
        if (is_wanted_table(&carried->items[i].record)) return true;
    return false;
}

void wu_assets_await_tables(WuWorld *world, const WuCarriedAssets *carried, bool at_once) {
    for (uint32_t i = 0; i < carried->count; i++)
        if (is_wanted_table(&carried->items[i].record)) wu_assets_await(world, (WuAsset){i + 1}, at_once);
}

/* Gives its number in the present world, or 0 if its type of row has gone. */
static WuAsset code_identity(WuCoder *coder, WuAssetRecord *record) {
    char address[WU_ADDRESS_SIZE] = "";
    if (record->address) memcpy(address, record->address, strlen(record->address) + 1);
    wu_code_text(coder, "address", address);
    wu_code_within(coder, "type", record->type, WU_ASSET_PREFAB, WU_ASSET_SCENE);
    const char *lost = NULL;
    record->row_type = wu_code_type(coder, "row type", record->row_type, WU_NAME_OF_WuRowType, &lost);
    wu_code_within(coder, "status", record->status, WU_ASSET_UNLOADED, WU_ASSET_FAILED);
    wu_code(coder, "has arrived", record->has_arrived);
    wu_code(coder, "due", record->due);
    wu_code(coder, "of a scene", record->of_scene);
    wu_code(coder, "discarded", record->discarded);
    if (!wu_loading(coder) || !wu_code_require(coder, *address, "an address is empty")) return (WuAsset){0};
    const char *now = coder->transfer->renamed(coder->transfer, NULL, address, false);
    if (lost || !now || (record->type == WU_ASSET_TABLE) != (record->row_type != NULL)) return (WuAsset){0};
    WuContext root = wu_root_context(coder->world);
    return wu_asset_intern(&root, record->type, now, record->row_type);
}

static uint32_t code_count(WuCoder *coder) {
    enum { MOST_ASSETS = 1000000 };
    uint32_t count = wu_loading(coder) ? 0 : coder->world->assets->records.count;
    return wu_hashing(coder) ? count : wu_code_within(coder, "count", count, 0, MOST_ASSETS);
}

void wu_assets_preload_saved(WuCoder *coder) {
    wu_code_enter(coder, "assets");
    for (uint32_t left = code_count(coder); left && wu_code_ok(coder); left--) {
        WuAssetRecord saved = {0};
        WuAsset asset = code_identity(coder, &saved);
        if (saved.status == WU_ASSET_READY) wu_assets_await(coder->world, asset, coder->transfer->save->whole);
    }
    wu_code_leave(coder);
}

static void adopt(WuCoder *coder, WuAsset asset, const WuAssetRecord *saved) {
    const WuCarriedAssets *carried = coder->carried->assets;
    WuAssetRecord *record = &coder->world->assets->records.items[asset.index - 1];
    const WuAssetRecord *present =
        asset.index <= carried->count ? &carried->items[asset.index - 1].record : NULL;
    bool wanted = saved->status == WU_ASSET_READY, ready = present && present->status == WU_ASSET_READY;
    if (wanted && !ready) wu_code_pass_over(coder, "the asset \"%s\" can't be loaded", record->address);
    if (record->status == WU_ASSET_READY) return; /* Two have been renamed to one. */
    record->has_arrived = saved->has_arrived;
    record->of_scene = saved->of_scene;
    record->discarded = saved->discarded;
    record->due = saved->status == WU_ASSET_LOADING ? saved->due : 0;
    wu_asset_set_status(coder->world, record, wanted && !ready ? WU_ASSET_FAILED : saved->status,
                        wanted && ready ? present->data : (WuAssetData){0});
}

void wu_assets_state(WuCoder *coder) {
    WuWorld *world = coder->world;
    uint32_t count = code_count(coder);
    if (wu_loading(coder)) {
        if (!wu_assets_keep_numbers(world, coder->carried->assets)) wu_code_starve(coder);
        WuAsset *assets = wu_code_allocate(coder, count + 1, sizeof *assets);
        coder->assets = wu_code_allocate(coder, 1, sizeof *coder->assets);
        if (coder->assets) *coder->assets = (WuLoadedAssets){assets, count};
    }
    for (uint32_t i = 0; i < count && wu_code_ok(coder); i++) {
        WuAssetRecord record = wu_loading(coder) ? (WuAssetRecord){0} : world->assets->records.items[i];
        WuHasher outer = wu_code_item(coder);
        WuAsset asset = code_identity(coder, &record);
        wu_code_item_end(coder, outer,
                         record.status != WU_ASSET_UNLOADED || record.has_arrived || record.discarded);
        if (!asset.index) continue;
        coder->assets->assets[i + 1] = asset;
        adopt(coder, asset, &record);
    }
}

uint32_t wu_coded_asset_count(const WuCoder *coder) {
    if (!wu_code_ok(coder)) return 0;
    return wu_loading(coder) ? coder->assets->count : coder->world->assets->records.count;
}

WuAsset wu_coded_asset(WuCoder *coder, uint32_t number) {
    if (wu_hashing(coder) && number)
        wu_hash_integer(&coder->hasher, coder->world->assets->records.items[number - 1].address_hash);
    return wu_loading(coder) ? coder->assets->assets[number] : (WuAsset){number};
}

bool wu_code_asset(WuCoder *coder, const char *name, WuAsset *asset, WuAssetType type) {
    uint32_t number = asset->index;
    if (!wu_hashing(coder)) wu_code_within(coder, name, number, 0, wu_coded_asset_count(coder));
    if (!wu_loading(coder)) return number != 0;
    if (!wu_code_ok(coder)) return false;
    *asset = wu_coded_asset(coder, number);
    return asset->index &&
           wu_code_require(coder, wu_asset_type(coder->world, *asset) == type, "it is another sort of asset");
}

void wu_code_hold(WuCoder *coder, WuAsset asset) {
    if (wu_loading(coder) && asset.index) coder->world->assets->records.items[asset.index - 1].users++;
}

void wu_kept_asset_state(WuCoder *coder, uint32_t node, WuEntity owner) {
    (void)owner;
    uint32_t *index = &wu_node_at(coder->world, node)->data.ids[0];
    uint32_t number = *index;
    if (!wu_hashing(coder)) wu_code_within(coder, "asset", number, 0, wu_coded_asset_count(coder));
    *index = wu_coded_asset(coder, number).index;
    wu_code_hold(coder, (WuAsset){*index});
}
