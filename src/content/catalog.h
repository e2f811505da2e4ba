/* The catalog, for the host: what recordings and rewind need beyond windup/content.h. */
#ifndef WU_CONTENT_CATALOG_H
#define WU_CONTENT_CATALOG_H

#include "prefab.h"
#include <windup/content.h>

/* Both before the first request. A held catalog answers as a background one does, but has no thread: an asset
 * arrives only when wu_catalog_deliver says so. */
void wu_catalog_set_importer(WuCatalog *catalog, WuModelImporter *importer);
void wu_catalog_hold(WuCatalog *catalog);

/* For a tool, before the first request: scenes' kinds and fields are passed over. */
void wu_catalog_do_without_game(WuCatalog *catalog);

/* The last part of wu_catalog_poll: frees what scenes have discarded, once no snapshot has it. */
void wu_catalog_collect(WuCatalog *catalog, const WuWorld *world);
/* The first two: an asset that the world waits for and that has been read, or index 0; and
 * its answer. Delivering one that nobody waits for does nothing. */
WuAsset wu_catalog_next_arrival(WuCatalog *catalog, const WuWorld *world);
void wu_catalog_deliver(WuCatalog *catalog, WuWorld *world, WuAsset asset);
/* Delivers all that the world waits for, in an order that doesn't depend on which is read first. */
void wu_catalog_wait(WuCatalog *catalog, WuWorld *world);

/* A file that has arrived once is answered at once from then on, which the world can tell. So before restoring
 * a snapshot, put back the count of arrivals that went with it. */
uint32_t wu_catalog_arrivals(const WuCatalog *catalog);
void wu_catalog_set_arrivals(WuCatalog *catalog, uint32_t count);

/* An address that has been asked for, and a hash of the files behind it: 0 if there are none. */
typedef struct WuFingerprint {
    WuAssetType type;
    char address[WU_ADDRESS_SIZE];
    uint64_t hash;
} WuFingerprint;

/* In the order first asked for; false past the last. */
bool wu_catalog_fingerprint(const WuCatalog *catalog, uint32_t index, WuFingerprint *fingerprint);
/* False, with the reason, if the files now differ. */
bool wu_catalog_matches(const WuCatalog *catalog, const WuFingerprint *fingerprint, WuProblem *problem);

/* As wu_scene_move_thing. `told` says which file was written, or why none was. */
bool wu_catalog_move_thing(const WuCatalog *catalog, const char *address, uint64_t key, WuPose pose,
                           WuProblem *told);

/* Whether a table has no rows to give, because its file has been broken or missing from the start. */
bool wu_catalog_lacks_table(const WuCatalog *catalog);

#endif
