/* A model's images, whichever file the model comes from. */
#ifndef WU_RENDER_MODEL_IMAGE_H
#define WU_RENDER_MODEL_IMAGE_H

#include "prefab/builder.h"

#define WU_MAX_MODEL_BYTES (256 * WU_MEGABYTE)
#define WU_MAX_TEXTURE_SIDE 8192
#define WU_MAX_MODEL_TEXELS (128 << 20)

/* What each texture of an imported model is the first member of. */
typedef struct WuModelTexture {
    WuTexture texture;
    bool translucent;
    /* Only if the import `keeps_files`: the PNG or JPEG file, and its path unless it was inside the model. */
    const uint8_t *file;
    size_t file_size;
    char path[WU_PATH_SIZE];
} WuModelTexture;

/* Decodes an image's file into the import's builder. NULL, with a cause that gives `name`, on failure. */
WuModelTexture *wu_model_texture(WuModelImport *import, const char *name, const uint8_t *file, size_t size,
                                 WuProblem *cause);
/* In place. glTF writes a space in a file's name as "%20". */
void wu_model_unescape(char *name);

#endif
