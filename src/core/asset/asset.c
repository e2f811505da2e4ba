#include "asset/records.h"

#include "base/blocks.h"
#include "kernel/node.h"
#include "kernel/queue.h"
#include <stdio.h>

WU_DEFINE_EVENT(WuAssetFailed, WU_FIELDS(WuAssetFailed, address));
WU_DEFINE_EVENT(WuAssetReloaded, WU_FIELDS(WuAssetReloaded, address));

static WuAssetRecord *find(const WuWorld *world, WuAsset asset) {
    return asset.index - 1 < world->assets->records.count ? &world->assets->records.items[asset.index - 1]
                                                          : NULL;
}

static void release_kept(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    wu_asset_release(world, (WuAsset){data.ids[0]});
}

static void describe_kept(WuWorld *world, WuNodeData data, char *text, size_t size) {
    snprintf(text, size, "%s", wu_asset_address(world, (WuAsset){data.ids[0]}));
}

static const WuJobClass arriving;

bool wu_assets_create(WuWorld *world, WuLoader loader, uint32_t delay) {
    static const WuNodeClass kept = {
        .name = "asset", .release = release_kept, .describe = describe_kept, .state = wu_kept_asset_state};
    WuAssets *assets = world->assets = wu_heap_allocate(world->heap, sizeof *assets, WU_BLOCK_STATE);
    if (!assets) return false;
    assets->loader = loader;
    assets->delay = delay;
    wu_job_class(world, &arriving);
    assets->node_class = wu_node_class(world, &kept);
    return true;
}

void wu_assets_watch(WuWorld *world, WuAssetWatcher *watcher) {
    world->assets->watchers[world->assets->watcher_count++] = watcher;
}

/* Gives the length too, which stops at WU_ADDRESS_SIZE. */
static uint32_t hash_address(const char *address, size_t *length) {
    uint32_t hash = 0;
    for (*length = 0; address && *length < WU_ADDRESS_SIZE && address[*length]; ++*length)
        hash = hash * 31 + (unsigned char)address[*length];
    return hash;
}

static WuAsset find_in_bucket(const WuAssets *assets, uint32_t index, WuAssetType type, const char *address,
                              const WuType *row_type) {
    for (; index; index = assets->records.items[index - 1].next_in_bucket) {
        const WuAssetRecord *record = &assets->records.items[index - 1];
        if (record->type == type && record->row_type == row_type && strcmp(record->address, address) == 0)
            break;
    }
    return (WuAsset){index};
}

WuAsset wu_asset_find(const WuWorld *world, WuAssetType type, const char *address) {
    size_t length;
    uint32_t first = world->assets->buckets[hash_address(address, &length) % WU_ASSET_BUCKETS];
    return find_in_bucket(world->assets, address ? first : 0, type, address, NULL);
}

void wu_assets_watch_discards(WuWorld *world, WuAssetWatcher *watcher) {
    world->assets->discard_watcher = watcher;
}

WuAsset wu_asset_intern(WuContext *cx, WuAssetType type, const char *address, const WuType *row_type) {
    WuAssets *assets = cx->world->assets;
    size_t length;
    uint32_t hash = hash_address(address, &length);
    if (!length || length == WU_ADDRESS_SIZE) {
        wu_report(cx, WU_ERROR_ARGUMENT, "an address must have 1 to %d bytes: \"%.*s\"", WU_ADDRESS_SIZE - 1,
                  (int)length, length ? address : "");
        return (WuAsset){0};
    }
    uint32_t *bucket = &assets->buckets[hash % WU_ASSET_BUCKETS];
    WuAsset found = find_in_bucket(assets, *bucket, type, address, row_type);
    if (found.index) return found;
    if (!wu_array_reserve(cx->world->heap, &assets->records, assets->records.count + 1)) return (WuAsset){0};
    char *copy = wu_cell_take(cx->world->heap, length + 1);
    if (!copy) return (WuAsset){0};
    memcpy(copy, address, length + 1);
    assets->records.items[assets->records.count++] = (WuAssetRecord){
        .address = copy, .row_type = row_type, .type = type, .address_hash = hash, .next_in_bucket = *bucket};
    *bucket = assets->records.count;
    return (WuAsset){*bucket};
}

void wu_asset_set_status(WuWorld *world, WuAssetRecord *record, WuAssetStatus status, WuAssetData data) {
    world->assets->loading -= record->status == WU_ASSET_LOADING;
    world->assets->loading += status == WU_ASSET_LOADING;
    record->status = status;
    record->data = data;
    if (status != WU_ASSET_LOADING) record->due = 0;
}

static void ask(WuWorld *world, WuAsset asset) {
    WuAssetRecord *record = find(world, asset);
    const WuLoader *loader = &world->assets->loader;
    record->due = 0;
    WuAssetRequest request = {asset, record->type, record->address, record->row_type, record->discarded};
    if (loader->request) loader->request(loader->user, world, &request);
    else wu_asset_loaded(world, asset, (WuAssetData){0});
}

void wu_assets_ask_again(WuWorld *world) {
    for (uint32_t i = 0; world->assets->loading && i < world->assets->records.count; i++) {
        const WuAssetRecord *record = &world->assets->records.items[i];
        if (record->status == WU_ASSET_LOADING && !(record->due && world->assets->delay))
            ask(world, (WuAsset){i + 1});
    }
}

/* By address, since the order of their numbers is not state, and the order of their arrival is. */
void wu_assets_ask_due(WuWorld *world) {
    while (world->assets->loading) {
        const WuAssetRecord *first = NULL, *records = world->assets->records.items;
        for (const WuAssetRecord *each = records; each < records + world->assets->records.count; each++)
            if (each->due && each->due <= world->clock->tick &&
                (!first || strcmp(each->address, first->address) < 0))
                first = each;
        if (!first) return;
        ask(world, (WuAsset){(uint32_t)(first - records) + 1});
    }
}

void wu_asset_acquire(WuWorld *world, WuAsset asset) {
    WuAssetRecord *record = find(world, asset);
    if (!record) return;
    record->users++;
    if (record->status == WU_ASSET_READY || record->status == WU_ASSET_LOADING) return;
    /* A load has waited for it already, and would otherwise wait again for ever. */
    if (record->status == WU_ASSET_FAILED && world->actors->restoring) return;
    wu_asset_set_status(world, record, WU_ASSET_LOADING, (WuAssetData){0});
    record->asked_by_load = world->actors->restoring != NULL;
    if (world->assets->delay && !record->has_arrived) record->due = world->clock->tick + world->assets->delay;
    else ask(world, asset);
}

void wu_asset_tell_release(const WuWorld *world, WuAsset asset, bool discard) {
    const WuLoader *loader = &world->assets->loader;
    if (loader->release) loader->release(loader->user, asset);
    if (discard && loader->discard) loader->discard(loader->user, asset);
}

static void unload(WuWorld *world, WuAsset asset) {
    WuAssetRecord *record = find(world, asset);
    bool discard = record->of_scene;
    wu_asset_set_status(world, record, WU_ASSET_UNLOADED, (WuAssetData){0});
    record->of_scene = false;
    record->discarded |= discard;
    record->has_arrived &= !discard;
    if (discard) world->assets->discard_watcher(world, asset);
    wu_asset_tell_release(world, asset, discard);
}

void wu_asset_release(WuWorld *world, WuAsset asset) {
    WuAssetRecord *record = find(world, asset);
    if (record && --record->users == 0 && record->status == WU_ASSET_READY) unload(world, asset);
}

static void tell_watchers(WuWorld *world, const void *job) {
    for (uint8_t i = 0; i < world->assets->watcher_count; i++) {
        world->assets->watchers[i](world, *(const WuAsset *)job);
        wu_queue_run_urgent(world);
    }
    find(world, *(const WuAsset *)job)->replaced = false;
}

bool wu_asset_was_replaced(const WuWorld *world, WuAsset asset) { return find(world, asset)->replaced; }

static const char *name_arrival(const WuWorld *world, const void *job) {
    return wu_asset_address(world, *(const WuAsset *)job);
}

static void arrival_state(WuCoder *coder, const void *job) {
    uint32_t number = job ? ((const WuAsset *)job)->index : 0;
    wu_code_within(coder, "asset", number, 0, wu_coded_asset_count(coder));
    WuAsset asset = wu_coded_asset(coder, number);
    if (asset.index) wu_code_job(coder, &arriving, &asset, sizeof asset, 0);
}

static const WuJobClass arriving = {tell_watchers, name_arrival, arrival_state, "asset"};

static void announce(WuWorld *world, WuAsset asset) {
    WuAsset *job = wu_queue_push(world, &arriving, sizeof *job);
    if (job) *job = asset;
}

/* WuAssetFailed and WuAssetReloaded are both just an address. */
static void fire_address(WuWorld *world, const WuEventType *type, const char *address) {
    char event[WU_ADDRESS_SIZE] = {0};
    snprintf(event, sizeof event, "%s", address);
    WuContext cx = wu_root_context(world);
    wu_fire_event(&cx, type, event);
}

void wu_asset_loaded(WuWorld *world, WuAsset asset, WuAssetData data) {
    WuAssetRecord *record = find(world, asset);
    if (!record) return;
    record->has_arrived |= record->status == WU_ASSET_LOADING;
    if (!record->users) {
        unload(world, asset);
        return;
    }
    bool reloaded = record->status == WU_ASSET_READY;
    record->replaced |= record->status != WU_ASSET_LOADING;
    record->discarded = false;
    wu_asset_set_status(world, record, WU_ASSET_READY, data);
    announce(world, asset);
    if (reloaded) fire_address(world, WU_INFO(WuAssetReloaded), record->address);
}

void wu_asset_failed(WuWorld *world, WuAsset asset, const char *cause) {
    WuAssetRecord *record = find(world, asset);
    if (!record) return;
    WuContext cx = wu_root_context(world);
    if (cause) wu_report(&cx, WU_ERROR_ASSET, "%s", cause);
    else wu_report(&cx, WU_ERROR_ASSET, "\"%s\" could not be loaded", record->address);
    /* A failed reload keeps the old data. */
    if (record->status != WU_ASSET_LOADING) return;
    wu_asset_set_status(world, record, WU_ASSET_FAILED, (WuAssetData){0});
    announce(world, asset);
    fire_address(world, WU_INFO(WuAssetFailed), record->address);
}

bool wu_asset_keep(WuContext *cx, WuAsset asset) {
    if (!asset.index || !wu_node_add(cx, cx->world->assets->node_class, (WuNodeData){.ids = {asset.index}}))
        return false;
    wu_asset_acquire(cx->world, asset);
    return true;
}

void wu_assets_await(WuWorld *world, WuAsset asset, bool at_once) {
    WuContext root = wu_root_context(world);
    if (!wu_assets_awaiting(world)) world->assets->awaited = wu_scope_open(&root);
    if (wu_asset_keep(wu_in(&root, world->assets->awaited), asset) && at_once && find(world, asset)->due)
        ask(world, asset);
}

bool wu_assets_awaiting(WuWorld *world) {
    WuContext root = wu_root_context(world);
    return wu_scope_alive(&root, world->assets->awaited);
}

bool wu_asset_keep_for_scene(WuContext *cx, WuAsset asset) {
    if (!wu_asset_keep(cx, asset)) return false;
    return find(cx->world, asset)->of_scene = true;
}

WuKeptAssets wu_assets_kept_in(const WuWorld *world, WuScope scope) {
    WuKeptAssets assets = {0};
    const WuNode *node = wu_node_find(world, scope.index, scope.generation, world->nodes->scope_class);
    for (uint32_t kept = node ? node->first_child : 0; kept; kept = node->next) {
        node = wu_node_at(world, kept);
        if (node->class_index != world->assets->node_class) continue;
        assets.count++;
        assets.loading += wu_asset_status(world, (WuAsset){node->data.ids[0]}) == WU_ASSET_LOADING;
    }
    return assets;
}

bool wu_assets_still_awaited(const WuWorld *world) {
    return wu_assets_kept_in(world, world->assets->awaited).loading != 0;
}

bool wu_tables_are_loading(const WuWorld *world) {
    for (uint32_t i = 0; world->assets->loading && i < world->assets->records.count; i++) {
        const WuAssetRecord *record = &world->assets->records.items[i];
        if (record->type == WU_ASSET_TABLE && record->status == WU_ASSET_LOADING) return true;
    }
    return false;
}

void wu_assets_stop_awaiting(WuWorld *world) {
    WuContext root = wu_root_context(world);
    wu_scope_end(&root, world->assets->awaited);
}

WuAsset wu_preload(WuContext *cx, WuAssetType type, const char *address) {
    WuAsset asset = wu_asset_intern(cx, type, address, NULL);
    return wu_asset_keep(cx, asset) ? asset : (WuAsset){0};
}

const WuFile *wu_file(WuContext *cx, const char *address) {
    WuAsset asset = wu_asset_find(cx->world, WU_ASSET_FILE, address);
    if (wu_asset_status(cx->world, asset) == WU_ASSET_UNLOADED)
        wu_report(cx, WU_ERROR_ASSET, "\"%.95s\" isn't loaded: call wu_preload(cx, WU_ASSET_FILE, ...) first",
                  address ? address : "");
    return wu_asset_data(cx->world, asset).file;
}

uint32_t wu_assets_loading(WuContext *cx) { return cx->world->assets->loading; }

WuAssetStatus wu_asset_status(const WuWorld *world, WuAsset asset) {
    const WuAssetRecord *record = find(world, asset);
    return record ? record->status : WU_ASSET_UNLOADED;
}

WuAssetData wu_asset_data(const WuWorld *world, WuAsset asset) {
    const WuAssetRecord *record = find(world, asset);
    return record ? record->data : (WuAssetData){0};
}

const char *wu_asset_address(const WuWorld *world, WuAsset asset) {
    const WuAssetRecord *record = find(world, asset);
    return record ? record->address : "";
}

WuAssetType wu_asset_type(const WuWorld *world, WuAsset asset) {
    const WuAssetRecord *record = find(world, asset);
    return record ? record->type : WU_ASSET_PREFAB;
}

const WuType *wu_asset_row_type(const WuWorld *world, WuAsset asset) {
    const WuAssetRecord *record = find(world, asset);
    return record ? record->row_type : NULL;
}

uint32_t wu_asset_count(const WuWorld *world) { return world->assets->records.count; }

bool wu_assets_have_data(const WuWorld *world, const WuHeapImage *image, WuAssetData data) {
    const WuAssets *assets = image ? wu_image_copy_of(image, world->assets) : world->assets;
    if (!assets || !assets->records.count) return false;
    const WuAssetRecord *records =
        image ? wu_image_copy_of(image, assets->records.items) : assets->records.items;
    for (uint32_t i = 0; i < assets->records.count; i++)
        if (records[i].data.prefab == data.prefab) return true;
    return false;
}
