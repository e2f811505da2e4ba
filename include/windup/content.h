/* The asset catalog: answers a world's requests from a folder. It needs no window.
 *
 *     WuCatalog *catalog = wu_catalog_open(&(WuCatalogDefinition){.folder = "assets"}, &problem);
 *     WuWorld *world = wu_world_create(&(WuWorldDefinition){.loader = wu_catalog_loader(catalog)});
 *
 * An address is a file's path in the folder, in its exact case and without its extension: .json for a prefab or
 * layout, .csv for a table or strings, .wav or .ogg for a sound. */
#ifndef WINDUP_CONTENT_H
#define WINDUP_CONTENT_H

#include <windup/asset.h>
#include <windup/log.h>

WU_EXTERN_C_BEGIN

#define WU_PATH_SIZE 1024

typedef struct WuCatalog WuCatalog;

typedef struct WuCatalogDefinition {
    const char *folder;
    /* A second folder to look in, for assets that the build makes. May be NULL. */
    const char *extra_folder;
    /* Reads on another thread, and answers in wu_catalog_poll. Otherwise each request is answered at once. */
    bool background;
} WuCatalogDefinition;

/* NULL, with the problem, if the folder can't be read. */
WuCatalog *wu_catalog_open(const WuCatalogDefinition *definition, WuProblem *problem);
/* After the world has been destroyed. */
void wu_catalog_close(WuCatalog *catalog);
/* Before the address is first used: reads it from `path`, which may be anywhere. False if that is too long or
 * memory runs out. */
bool wu_catalog_substitute(WuCatalog *catalog, const char *address, const char *path);
/* For one world. */
WuLoader wu_catalog_loader(WuCatalog *catalog);

/* Between steps: gives the world what has been read in the background, and frees what only scenes that have
 * ended were using. */
void wu_catalog_poll(WuCatalog *catalog, WuWorld *world);
/* Between steps, a few times a second: reads again each file that was saved since. A broken one leaves the old
 * content in place. True if the world was given anything new. */
bool wu_catalog_reload(WuCatalog *catalog, WuWorld *world);
/* What is wrong with a file that is broken or missing now, or NULL. Good until the next call on the catalog. */
const char *wu_catalog_problem(const WuCatalog *catalog);
/* The file behind an asset that has loaded, for a renderer or mixer of your own; else NULL. */
const char *wu_catalog_path(const WuCatalog *catalog, WuAsset asset);

WU_EXTERN_C_END

#endif
