#include "support/loader.h"

static void request(void *user, WuWorld *asking, const WuAssetRequest *asked) {
    note("ask:%s", asked->address);
}

static void release(void *user, WuAsset asset) { note("release:%s", wu_asset_address(world, asset)); }

WuLoader slow_loader(void) { return (WuLoader){request, release}; }

static WuAsset find(const char *address) {
    WuAsset asset = {wu_asset_count(world)};
    while (asset.index && strcmp(wu_asset_address(world, asset), address) != 0) asset.index--;
    cr_assert_neq(asset.index, 0, "%s was never asked for", address);
    return asset;
}

void finish_loading(const char *address) { wu_asset_loaded(world, find(address), (WuAssetData){0}); }

void fail_loading(const char *address) { wu_asset_failed(world, find(address), NULL); }
