/* Sprite prefabs: a bare PNG, one that a prefab file cuts into cells, and Aseprite's exported JSON. */
#ifndef WU_PREFAB_SPRITE_H
#define WU_PREFAB_SPRITE_H

#include "reader.h"
#include <windup/sprite.h>

#define WU_MAX_SPRITE_FRAMES 16384
/* In one clip, with its repeats. */
#define WU_MAX_CLIP_FRAMES 16384

bool wu_path_is_image(const char *path);
/* NULL, with the problem, on failure. */
const WuPrefab *wu_picture_read(const char *path, WuProblem *problem);

/* Whether it is a prefab with a "sprite", or Aseprite's. */
bool wu_json_is_sprite(WuJson root);
/* Reads all of such a file, and finishes the prefab. */
void wu_read_sprite(WuPrefabReader *prefab, WuJson root);

/* The rest is for sprite.c and aseprite.c. Frames' offsets count from their cell's top left until it is
 * finished.
 */
typedef struct WuSpriteReader {
    WuPrefabReader *prefab;
    WuSpriteArt *art;
    WuSpriteFrame *frames;
    float *seconds;     /* Each frame's own. */
    WuVec2 *pivots;     /* Likewise, in its cell. */
    WuFrameClip *clips; /* With room for WU_MAX_CLIPS. */
    WuVec2 cell;        /* The size of a frame before it was trimmed. */
} WuSpriteReader;

/* Each is false after a fault at `place`. */
/* Reads the sheet from a file that `place`'s file names. */
bool wu_sprite_load_sheet(WuSpriteReader *reader, WuJson place, const char *name);
bool wu_sprite_make_frames(WuSpriteReader *reader, WuJson place, uint32_t count);

/* A clip as it is being listed: each key's `end` is its own seconds. */
typedef WU_LIST(WuFrameKey) WuFrameKeys;
bool wu_frame_keys_add(WuFrameKeys *keys, WuJson place, uint32_t frame, float seconds);
/* Adds a clip, or replaces the one of that name, and frees the keys. NULL after a fault. */
WuClip *wu_sprite_add_clip(WuSpriteReader *reader, WuJson place, const char *name, WuFrameKeys *keys,
                           bool loop);

/* aseprite.c */
bool wu_json_is_aseprite(WuJson root);
void wu_read_aseprite(WuSpriteReader *reader, WuJson root);

#endif
