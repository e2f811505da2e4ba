/* From an address to its file, and from the file to data. Nothing here is shared, so any thread may call it. */
#ifndef WU_CONTENT_CATALOG_FILES_H
#define WU_CONTENT_CATALOG_FILES_H

#include "prefab.h"
#include <windup/content.h>

typedef struct WuPath {
    char text[WU_PATH_SIZE];
} WuPath;

typedef struct WuSubstitute {
    struct WuSubstitute *next;
    char address[WU_ADDRESS_SIZE];
    WuPath path;
} WuSubstitute;

/* Where to look. An unused folder is "". */
typedef struct WuShelves {
    WuPath folders[2];
    WuSubstitute *substitutes;
    WuModelImporter *importer;
    bool without_game; /* In a tool, which knows no kinds: those of a scene and their fields are passed over. */
} WuShelves;

/* False, with "" as the path, if there is no such file. */
bool wu_shelves_locate(const WuShelves *shelves, WuAssetType type, const char *address, WuPath *path);
/* What follows a '#' in the address of part of that file, as in "world#Level_1"; or NULL. */
const char *wu_address_part(const char *address, const char *path);
/* Says which file was looked for, and the nearest address that has one. */
void wu_shelves_explain(const WuShelves *shelves, WuAssetType type, const char *address, WuProblem *problem);

/* Changes whenever the file is saved; 0 if there is none. */
uint64_t wu_file_stamp(const char *path);

/* The file that an address has in the folders, whether or not another stands in for it. */
bool wu_shelves_locate_own(const WuShelves *shelves, WuAssetType type, const char *address, WuPath *path);

/* Zeroed, with the problem, on failure. */
WuAssetData wu_asset_read(const WuShelves *shelves, const WuAssetRequest *request, const char *path,
                          WuProblem *problem);
void wu_asset_free(WuAssetType type, WuAssetData data);
/* Each other file that the data was read from; NULL past the last. */
const char *wu_asset_companion(WuAssetType type, WuAssetData data, uint32_t index);

static inline bool wu_asset_present(WuAssetData data) { return data.prefab != NULL; }

#endif
