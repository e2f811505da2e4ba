/* Assets by address. The core opens no file: it asks the world's loader, and keeps what it is told. */
#ifndef WINDUP_ASSET_H
#define WINDUP_ASSET_H

#include <windup/event.h>

WU_EXTERN_C_BEGIN

/* The longest address, with its NUL. */
#define WU_ADDRESS_SIZE 96

/* An address that a world has met: numbered from 1 in order of first use, for the life of the world. */
typedef struct WuAsset {
    uint32_t index;
} WuAsset;

typedef enum WuAssetType {
    WU_ASSET_PREFAB,
    WU_ASSET_LAYOUT,
    WU_ASSET_SOUND,
    WU_ASSET_TABLE,
    WU_ASSET_STRINGS,
    WU_ASSET_FILE, /* One of the game's own, as it is. Its address has its extension. */
    WU_ASSET_SCENE,
} WuAssetType;

typedef enum WuAssetStatus {
    WU_ASSET_UNLOADED,
    WU_ASSET_LOADING,
    WU_ASSET_READY,
    WU_ASSET_FAILED,
} WuAssetStatus;

/* What the simulation reads of an asset. It stays the loader's, and must last while
 * wu_asset_data_in_use says so. A renderer that needs no clips may answer a prefab with NULL. */
typedef union WuAssetData {
    const struct WuPrefab *prefab;
    const struct WuLayout *layout;
    const struct WuSoundInfo *sound;
    const struct WuTable *table;
    const struct WuStrings *strings;
    const struct WuFile *file;
    const struct WuSceneData *scene;
} WuAssetData;

typedef struct WuAssetRequest {
    WuAsset asset;
    WuAssetType type;
    const char *address;    /* Good until the callback returns. */
    const WuType *row_type; /* For a table: its WuRowType's first member. */
    bool discarded;         /* Since it last arrived. */
} WuAssetRequest;

/* `request` is answered with wu_asset_loaded or wu_asset_failed: before it returns, or later between steps.
 * `release`, which may be NULL, says that the last user of a loaded asset has gone. With a zeroed loader
 * every asset is ready at once, with NULL data. */
typedef struct WuLoader {
    void (*request)(void *user, WuWorld *world, const WuAssetRequest *request);
    void (*release)(void *user, WuAsset asset);
    void *user;
    /* May be NULL. After `release`, for what a scene has used: it may not be wanted again for a long time. */
    void (*discard)(void *user, WuAsset asset);
} WuLoader;

/* Answers a request. Answering a ready asset again replaces its data and fires WuAssetReloaded. */
void wu_asset_loaded(WuWorld *world, WuAsset asset, WuAssetData data);
/* Logs `cause` as an error and fires WuAssetFailed. The next use of the address asks again. */
void wu_asset_failed(WuWorld *world, WuAsset asset, const char *cause);

/* Loads an asset ahead of its use, and keeps it for as long as the scope lasts. Index 0 on bad input. */
WuAsset wu_preload(WuContext *cx, WuAssetType type, const char *address);
/* How many assets are on their way, for a loading screen. */
uint32_t wu_assets_loading(WuContext *cx);

#define WU_MAX_FILE_BYTES ((size_t)64 << 20)
typedef struct WuFile {
    const char *bytes; /* With a NUL after the last, so that a text file is a C string. */
    size_t size;
} WuFile;
/* A WU_ASSET_FILE that wu_preload keeps, good until the hook returns. NULL while it loads, or if it has failed;
 * and for any other address, which is an error. */
const WuFile *wu_file(WuContext *cx, const char *address);

WuAssetStatus wu_asset_status(const WuWorld *world, WuAsset asset);
/* Zeroed unless it is ready. */
WuAssetData wu_asset_data(const WuWorld *world, WuAsset asset);
/* "" for index 0. Good for the life of the world, unless an older snapshot is restored. */
const char *wu_asset_address(const WuWorld *world, WuAsset asset);
WuAssetType wu_asset_type(const WuWorld *world, WuAsset asset);
/* Between steps: whether the world, or any of its snapshots and checkpoints, has this data. */
bool wu_asset_data_in_use(const WuWorld *world, WuAssetData data);
/* The highest index in use. */
uint32_t wu_asset_count(const WuWorld *world);

WU_DECLARE_EVENT(WuAssetFailed, { char address[WU_ADDRESS_SIZE]; });
WU_DECLARE_EVENT(WuAssetReloaded, { char address[WU_ADDRESS_SIZE]; });

WU_EXTERN_C_END

#endif
