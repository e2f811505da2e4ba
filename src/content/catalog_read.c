/* Which reader goes with each type of asset. */
#include "catalog_files.h"

#include "file.h"
#include "layout.h"
#include "scene.h"
#include "sound_file.h"
#include "strings_table.h"
#include "table.h"
#include <stdlib.h>
#include <string.h>
#include <windup/sprite.h>

static const WuPrefab *read_prefab(const WuShelves *shelves, const char *address, const char *path,
                                   WuProblem *problem) {
    WuPath own;
    const char *part = wu_address_part(address, path);
    if (part) return wu_scene_read_model_part(path, part, shelves->importer, problem);
    if (wu_shelves_locate_own(shelves, WU_ASSET_PREFAB, address, &own) && strcmp(own.text, path) != 0) {
        return wu_prefab_read_as(path, own.text, shelves->importer, problem);
    }
    return wu_prefab_read(path, shelves->importer, problem);
}

static const WuFile *read_own_file(const char *path, WuProblem *problem) {
    WuBytes bytes;
    if (!wu_file_read(path, WU_MAX_FILE_BYTES, &bytes, problem)) return NULL;
    WuFile *file = malloc(sizeof *file);
    if (file) *file = (WuFile){bytes.data, bytes.size};
    else wu_problem(problem, "%s: out of memory", path), wu_bytes_free(&bytes);
    return file;
}

WuAssetData wu_asset_read(const WuShelves *shelves, const WuAssetRequest *request, const char *path,
                          WuProblem *problem) {
    WuAssetData data = {0};
    switch (request->type) {
    case WU_ASSET_PREFAB: data.prefab = read_prefab(shelves, request->address, path, problem); break;
    case WU_ASSET_LAYOUT: data.layout = wu_layout_read(path, problem); break;
    case WU_ASSET_SOUND: data.sound = wu_sound_read(path, problem); break;
    case WU_ASSET_FILE: data.file = read_own_file(path, problem); break;
    case WU_ASSET_STRINGS: data.strings = wu_strings_read(path, problem); break;
    case WU_ASSET_SCENE: data.scene = wu_scene_read(shelves, request->address, path, problem); break;
    case WU_ASSET_TABLE:
        if (request->row_type) data.table = wu_table_read(path, request->row_type, problem);
        else wu_problem(problem, "%s: a table is loaded with wu_use_table, which names its rows", path);
        break;
    }
    return data;
}

void wu_asset_free(WuAssetType type, WuAssetData data) {
    if (!wu_asset_present(data)) return;
    switch (type) {
    case WU_ASSET_PREFAB: wu_prefab_free(data.prefab); break;
    case WU_ASSET_LAYOUT: wu_layout_free((WuLayout *)data.layout); break;
    case WU_ASSET_SOUND: wu_sound_free((WuSoundInfo *)data.sound); break;
    case WU_ASSET_FILE: free((char *)data.file->bytes), free((WuFile *)data.file); break;
    case WU_ASSET_STRINGS: wu_strings_free((WuStrings *)data.strings); break;
    case WU_ASSET_SCENE: wu_scene_free(data.scene); break;
    case WU_ASSET_TABLE: wu_table_free((WuTable *)data.table); break;
    }
}

const char *wu_asset_companion(WuAssetType type, WuAssetData data, uint32_t index) {
    if (!wu_asset_present(data)) return NULL;
    switch (type) {
    case WU_ASSET_PREFAB:
        return !data.prefab->sprite ? wu_prefab_file(data.prefab, index)
               : index              ? NULL
                                    : data.prefab->sprite->path;
    case WU_ASSET_LAYOUT: return index ? NULL : wu_layout_theme(data.layout);
    case WU_ASSET_SCENE: return wu_scene_file(data.scene, index);
    default: return NULL;
    }
}
