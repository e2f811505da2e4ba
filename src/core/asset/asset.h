/* Assets, for the folders that use them: counted references, and word of an arrival. */
#ifndef WU_ASSET_ASSET_H
#define WU_ASSET_ASSET_H

#include "base/hash.h"
#include "base/modules.h"
#include <windup/asset.h>

/* Called at a settle point after an asset has loaded, failed or been replaced. It may run hooks. */
typedef void WuAssetWatcher(WuWorld *world, WuAsset asset);

bool wu_assets_create(WuWorld *world, WuLoader loader);
void wu_assets_hash(const WuWorld *world, WuHasher *hasher);
/* From a module's create function. */
void wu_assets_watch(WuWorld *world, WuAssetWatcher *watcher);
/* After a snapshot is restored: asks again for what was loading when it was taken. */
void wu_assets_ask_again(WuWorld *world);

/* Finds or adds an address, and loads nothing. Index 0, reported, for a bad address or no memory. */
WuAsset wu_asset_intern(WuContext *cx, WuAssetType type, const char *address, const WuType *row_type);
/* The first reference asks the loader, which may answer before this returns. */
void wu_asset_acquire(WuWorld *world, WuAsset asset);
void wu_asset_release(WuWorld *world, WuAsset asset);
/* A reference that ends with the scope. */
bool wu_asset_keep(WuContext *cx, WuAsset asset);

#endif
