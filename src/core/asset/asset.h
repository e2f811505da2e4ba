/* Assets, for the folders that use them: counted references, and word of an arrival. */
#ifndef WU_ASSET_ASSET_H
#define WU_ASSET_ASSET_H

#include "base/coder.h"
#include <windup/asset.h>

/* Called at a settle point after an asset has loaded, failed or been replaced. It may run hooks. */
typedef void WuAssetWatcher(WuWorld *world, WuAsset asset);

bool wu_assets_create(WuWorld *world, WuLoader loader, uint32_t delay);
/* Before a step, in a world with a delay: asks the loader for what is due. */
void wu_assets_ask_due(WuWorld *world);
/* From a module's create function. */
void wu_assets_watch(WuWorld *world, WuAssetWatcher *watcher);
/* The same for one watcher, which is called at once when an asset is discarded, and runs no hook. */
void wu_assets_watch_discards(WuWorld *world, WuAssetWatcher *watcher);
/* After a snapshot is restored: asks again for what was loading when it was taken. */
void wu_assets_ask_again(WuWorld *world);

/* Finds or adds an address, and loads nothing. Index 0, reported, for a bad address or no memory. */
WuAsset wu_asset_intern(WuContext *cx, WuAssetType type, const char *address, const WuType *row_type);
/* Index 0 if the world hasn't met that address. Not for tables. */
WuAsset wu_asset_find(const WuWorld *world, WuAssetType type, const char *address);
const WuType *wu_asset_row_type(const WuWorld *world, WuAsset asset);
/* The first reference asks the loader, which may answer before this returns. */
void wu_asset_acquire(WuWorld *world, WuAsset asset);
void wu_asset_release(WuWorld *world, WuAsset asset);
/* A reference that ends with the scope. */
bool wu_asset_keep(WuContext *cx, WuAsset asset);
/* The same, and the loader may free the asset once its last user has gone. */
bool wu_asset_keep_for_scene(WuContext *cx, WuAsset asset);
/* Of the references that a scope holds itself. */
typedef struct WuKeptAssets {
    uint32_t count, loading;
} WuKeptAssets;
WuKeptAssets wu_assets_kept_in(const WuWorld *world, WuScope scope);
bool wu_tables_are_loading(const WuWorld *world);
/* In a watcher: whether a live edit has replaced the asset, or mended it. */
bool wu_asset_was_replaced(const WuWorld *world, WuAsset asset);
/* Whether an asset has that data in an image of the world, or with NULL in the world itself. */
struct WuHeapImage;
bool wu_assets_have_data(const WuWorld *world, const struct WuHeapImage *image, WuAssetData data);

void wu_assets_state(WuCoder *coder);
/* An asset of that type, or none. False if there is none, or it has gone. */
bool wu_code_asset(WuCoder *coder, const char *name, WuAsset *asset, WuAssetType type);
/* Says that the member just coded holds a reference. */
void wu_code_hold(WuCoder *coder, WuAsset asset);
/* For what is kept by asset: each number from 1 to the count, as an item of its own. Index 0 if it has gone. */
uint32_t wu_coded_asset_count(const WuCoder *coder);
WuAsset wu_coded_asset(WuCoder *coder, uint32_t number);

/* A load waits for the assets that were ready when it was saved. These keep them meanwhile. */
void wu_assets_preload_saved(WuCoder *coder);
void wu_assets_await(WuWorld *world, WuAsset asset, bool at_once);
/* Whether any are kept so, and whether any of those are still on their way. */
bool wu_assets_awaiting(WuWorld *world);
bool wu_assets_still_awaited(const WuWorld *world);
void wu_assets_stop_awaiting(WuWorld *world);

/* For putting another world in this one's place. The copy is NULL if memory runs out. The second gives the
 * other world's assets the numbers that they have had, and the third has it follow what the loader has done
 * since. */
typedef struct WuCarriedAssets WuCarriedAssets;
const WuCarriedAssets *wu_assets_carry(const WuWorld *world, WuSave *scratch);
bool wu_assets_keep_numbers(WuWorld *world, const WuCarriedAssets *carried);
void wu_assets_follow(WuWorld *world, const WuCarriedAssets *carried);
/* Whether a table of the copy was loading because a hook had asked for it during the load; and awaits those. */
bool wu_assets_want_tables(const WuCarriedAssets *carried);
void wu_assets_await_tables(WuWorld *world, const WuCarriedAssets *carried, bool at_once);

#endif
