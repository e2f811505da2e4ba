/* What a world knows of each address. */
#ifndef WU_ASSET_RECORDS_H
#define WU_ASSET_RECORDS_H

#include "asset/asset.h"
#include <windup/scope.h>

enum { WU_ASSET_BUCKETS = 1024, WU_ASSET_WATCHERS = 8 };

typedef struct WuAssetRecord {
    char *address; /* A cell, so that it never moves. */
    const WuType *row_type;
    WuAssetData data;
    WuAssetType type;
    WuAssetStatus status;
    uint32_t users;
    uint32_t address_hash, next_in_bucket;
    uint32_t due;       /* The tick at which the loader is to be asked, if that is delayed; else 0. */
    bool has_arrived;   /* Once. A delay is for the first time only, as a catalog keeps what it has read. */
    bool asked_by_load; /* It began to load while wu_restoring. */
    bool of_scene;      /* A scene has kept it, so it is discarded when its last user goes. */
    bool discarded;     /* Since it last arrived. */
    bool replaced;      /* By a live edit that the watchers are still to hear of. */
} WuAssetRecord;

typedef struct WuAssets {
    WuLoader loader;
    uint32_t delay;
    WU_ARRAY(WuAssetRecord) records; /* Asset i is record i - 1. */
    uint32_t loading;
    WuScope awaited; /* Keeps what a load is waiting for. */
    uint32_t buckets[WU_ASSET_BUCKETS];
    WuAssetWatcher *watchers[WU_ASSET_WATCHERS], *discard_watcher;
    uint8_t watcher_count, node_class;
} WuAssets;

typedef struct WuCarriedAsset {
    WuAssetRecord record;
    char address[WU_ADDRESS_SIZE];
} WuCarriedAsset;

struct WuCarriedAssets {
    uint32_t count;
    WuCarriedAsset items[];
};

void wu_asset_set_status(WuWorld *world, WuAssetRecord *record, WuAssetStatus status, WuAssetData data);
void wu_asset_tell_release(const WuWorld *world, WuAsset asset, bool discard);
void wu_kept_asset_state(WuCoder *coder, uint32_t node, WuEntity owner);

#endif
