#include "canvas/atlas.h"

#include <string.h>

static WuSprite *slot_for(WuAtlas *atlas, uint64_t key) {
    uint64_t slot = key * 0x9E3779B97F4A7C15u >> 40;
    while (atlas->sprites[slot % WU_ATLAS_SLOTS].key && atlas->sprites[slot % WU_ATLAS_SLOTS].key != key)
        slot++;
    return &atlas->sprites[slot % WU_ATLAS_SLOTS];
}

WuSprite *wu_atlas_find(WuAtlas *atlas, uint64_t key) {
    WuSprite *sprite = slot_for(atlas, key);
    return sprite->key ? sprite : NULL;
}

static void make_room(WuAtlas *atlas, int width, int height) {
    if (atlas->x + width > WU_ATLAS_SIZE) {
        atlas->y += atlas->shelf_height;
        atlas->x = atlas->shelf_height = 0;
    }
    if (atlas->y + height <= WU_ATLAS_SIZE && atlas->count < WU_ATLAS_SLOTS / 2) return;
    wu_batch_flush(atlas->batch); /* What waits there still needs the old texels. */
    memset(atlas->sprites, 0, sizeof atlas->sprites);
    atlas->x = atlas->y = atlas->shelf_height = 0;
    atlas->count = 0;
}

WuSprite *wu_atlas_add(WuAtlas *atlas, uint64_t key, int width, int height, const uint8_t *pixels) {
    make_room(atlas, width, height);
    if (pixels) wu_batch_upload(atlas->batch, atlas->x, atlas->y, width, height, pixels);
    WuSprite *sprite = slot_for(atlas, key);
    *sprite = (WuSprite){.key = key, .texels = {(float)atlas->x, (float)atlas->y, (float)width, (float)height}};
    atlas->x += width;
    if (height > atlas->shelf_height) atlas->shelf_height = height;
    atlas->count++;
    return sprite;
}
