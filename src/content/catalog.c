/* An entry is one address, read once and kept. In the background its first answer is an "arrival" between
 * steps; after that it is answered at once. What a scene has discarded is freed once no snapshot has it, and
 * arrives anew the next time, freed or not: so the world can't tell when that happened. */
#include "catalog.h"

#include "catalog_files.h"
#include "digest.h"
#include "file.h"
#include "platform/files.h"
#include "platform/process.h"
#include "platform/threads.h"
#include "scene.h"
#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windup/world.h>

/* Data that a reload replaced. Snapshots and the renderer may still point to it. */
typedef struct Retired {
    struct Retired *next;
    WuAssetData data;
} Retired;

typedef struct Entry {
    struct Entry *next, *next_unread;
    WuAssetRequest request;
    char address[WU_ADDRESS_SIZE];
    uint32_t arrival; /* Its place in `arrived`, if that place holds it. */
    bool discarded, freed;

    /* The reading thread owns what follows until it sets `read`. */
    atomic_bool read;
    WuAssetData data;
    Retired *retired;
    WuPath path;
    uint64_t stamp;
    WuProblem problem; /* "" if the file is sound. */
} Entry;

typedef struct Entries {
    Entry **items;
    uint32_t capacity;
} Entries;

struct WuCatalog {
    WuShelves shelves;
    bool background, held;

    Entry *first, *last;
    Entries by_asset; /* Whom each index last asked for. A restored snapshot can number them otherwise. */
    Entries arrived;
    uint32_t arrivals;
    uint32_t collect_in; /* Calls until it next looks for what can be freed; 0 if there is nothing. */

    WuThread *reader;
    WuLock lock; /* Over the next three. */
    Entry *unread, *last_unread;
    bool closing;
    WuSignal work;
};

static bool put(Entries *entries, uint32_t index, Entry *entry) {
    if (index >= entries->capacity) {
        uint32_t capacity = index * 2 + 64;
        Entry **items = realloc(entries->items, capacity * sizeof *items);
        if (!items) return false;
        memset(items + entries->capacity, 0, (capacity - entries->capacity) * sizeof *items);
        *entries = (Entries){items, capacity};
    }
    entries->items[index] = entry;
    return true;
}

static Entry *at(const Entries *entries, uint32_t index) {
    return index < entries->capacity ? entries->items[index] : NULL;
}

static uint64_t stamp_of(const Entry *entry, const WuPath *path) {
    uint64_t stamp = 0;
    const char *file;
    for (uint32_t i = 0; (file = wu_asset_companion(entry->request.type, entry->data, i)) != NULL; i++)
        stamp = wu_digest_add(stamp, wu_file_stamp(file));
    return wu_file_stamp(path->text) + stamp;
}

/* True if that gave new data. The stamp is taken first, so a save during the read is noticed later. */
static bool read_entry(const WuShelves *shelves, Entry *entry) {
    WuAssetData data = {0};
    bool found = wu_shelves_locate(shelves, entry->request.type, entry->address, &entry->path);
    uint64_t own_stamp = wu_file_stamp(entry->path.text);
    if (found) data = wu_asset_read(shelves, &entry->request, entry->path.text, &entry->problem);
    else wu_shelves_explain(shelves, entry->request.type, entry->address, &entry->problem);

    Retired *retired = wu_asset_present(data) ? malloc(sizeof *retired) : NULL;
    if (retired) {
        *retired = (Retired){entry->retired, entry->data};
        entry->retired = retired;
        entry->data = data;
        entry->problem.text[0] = 0;
    } else if (wu_asset_present(data)) {
        wu_asset_free(entry->request.type, data);
        wu_problem(&entry->problem, "%s: out of memory", entry->path.text);
    }
    entry->stamp = own_stamp + stamp_of(entry, &(WuPath){""});
    atomic_store(&entry->read, true);
    return retired != NULL;
}

static void read_in_background(void *user) {
    WuCatalog *catalog = user;
    wu_lock(&catalog->lock);
    while (!catalog->closing) {
        Entry *entry = catalog->unread;
        if (!entry) {
            wu_signal_wait(&catalog->work, &catalog->lock);
            continue;
        }
        catalog->unread = entry->next_unread;
        wu_unlock(&catalog->lock);
        read_entry(&catalog->shelves, entry);
        wu_lock(&catalog->lock);
    }
    wu_unlock(&catalog->lock);
}

static void start_reading(WuCatalog *catalog, Entry *entry, bool at_once) {
    entry->freed = false;
    if (catalog->background && !catalog->held && !catalog->reader) {
        catalog->reader = wu_thread_start(read_in_background, catalog);
    }
    if (!catalog->reader || at_once) {
        read_entry(&catalog->shelves, entry);
        return;
    }
    wu_lock(&catalog->lock);
    entry->next_unread = NULL;
    *(catalog->unread ? &catalog->last_unread->next_unread : &catalog->unread) = entry;
    catalog->last_unread = entry;
    wu_signal_send(&catalog->work);
    wu_unlock(&catalog->lock);
}

static Entry *add_entry(WuCatalog *catalog, const WuAssetRequest *request) {
    Entry *entry = calloc(1, sizeof *entry);
    if (!entry) return NULL;
    snprintf(entry->address, sizeof entry->address, "%s", request->address);
    entry->request = *request;
    entry->request.address = entry->address;
    entry->freed = true;
    *(catalog->last ? &catalog->last->next : &catalog->first) = entry;
    return catalog->last = entry;
}

static void free_data(Entry *entry) {
    wu_asset_free(entry->request.type, entry->data);
    for (Retired *next; entry->retired; entry->retired = next) {
        next = entry->retired->next;
        wu_asset_free(entry->request.type, entry->retired->data);
        free(entry->retired);
    }
    entry->data = (WuAssetData){0};
}

static bool answers(const Entry *entry, const WuAssetRequest *request) {
    return entry->request.type == request->type && entry->request.row_type == request->row_type &&
           strcmp(entry->address, request->address) == 0;
}

static Entry *find_entry(WuCatalog *catalog, const WuAssetRequest *request) {
    Entry *entry = at(&catalog->by_asset, request->asset.index);
    if (entry && answers(entry, request)) return entry;
    for (entry = catalog->first; entry && !answers(entry, request);) entry = entry->next;
    return entry ? entry : add_entry(catalog, request);
}

/* The entry behind one of the world's assets, if it has been read. */
static Entry *entry_of(const WuCatalog *catalog, const WuWorld *world, WuAsset asset) {
    Entry *entry = at(&catalog->by_asset, asset.index);
    bool same = entry && entry->request.type == wu_asset_type(world, asset) &&
                strcmp(entry->address, wu_asset_address(world, asset)) == 0;
    return same && atomic_load(&entry->read) ? entry : NULL;
}

static bool has_arrived(const WuCatalog *catalog, const Entry *entry) {
    return entry->arrival < catalog->arrivals && at(&catalog->arrived, entry->arrival) == entry;
}

static void answer(const Entry *entry, WuWorld *world, WuAsset asset) {
    if (wu_asset_present(entry->data)) wu_asset_loaded(world, asset, entry->data);
    else wu_asset_failed(world, asset, entry->problem.text);
    for (uint32_t i = 0; entry->request.type == WU_ASSET_PREFAB && wu_prefab_warning(entry->data.prefab, i);
         i++)
        wu_warn_once(wu_root(world), "%s", wu_prefab_warning(entry->data.prefab, i));
}

static void wait_until_read(const Entry *entry) {
    while (!entry->freed && !atomic_load(&entry->read)) wu_sleep_milliseconds(1);
}

static void request_asset(void *user, WuWorld *world, const WuAssetRequest *request) {
    WuCatalog *catalog = user;
    Entry *entry = find_entry(catalog, request);
    if (!entry || !put(&catalog->by_asset, request->asset.index, entry)) {
        wu_asset_failed(world, request->asset, "the catalog ran out of memory");
        return;
    }
    bool at_once = !catalog->background || (has_arrived(catalog, entry) && !request->discarded);
    entry->discarded = false;
    if (entry->freed) start_reading(catalog, entry, at_once);
    if (!at_once) return;
    wait_until_read(entry);
    answer(entry, world, request->asset);
}

static void discard_asset(void *user, WuAsset asset) {
    WuCatalog *catalog = user;
    Entry *entry = at(&catalog->by_asset, asset.index);
    if (entry && (entry->request.type == WU_ASSET_PREFAB || entry->request.type == WU_ASSET_SCENE))
        entry->discarded = true;
    catalog->collect_in = 1;
}

WuLoader wu_catalog_loader(WuCatalog *catalog) {
    return (WuLoader){.request = request_asset, .user = catalog, .discard = discard_asset};
}

static bool is_in_use(const Entry *entry, const WuWorld *world) {
    for (const Retired *old = entry->retired; old; old = old->next)
        if (wu_asset_present(old->data) && wu_asset_data_in_use(world, old->data)) return true;
    return wu_asset_data_in_use(world, entry->data);
}

/* One that is broken is kept, so that its problem is. */
void wu_catalog_collect(WuCatalog *catalog, const WuWorld *world) {
    enum { CALLS_BETWEEN_LOOKS = 30 };
    if (!catalog->collect_in || --catalog->collect_in) return;
    for (Entry *entry = catalog->first; entry; entry = entry->next) {
        if (!entry->discarded || !atomic_load(&entry->read) || entry->problem.text[0]) continue;
        if (is_in_use(entry, world)) {
            catalog->collect_in = CALLS_BETWEEN_LOOKS;
            continue;
        }
        free_data(entry);
        atomic_store(&entry->read, false);
        entry->discarded = false;
        entry->freed = true;
    }
}

WuAsset wu_catalog_next_arrival(WuCatalog *catalog, const WuWorld *world) {
    for (WuAsset asset = {1}; asset.index <= wu_asset_count(world); asset.index++) {
        if (wu_asset_status(world, asset) == WU_ASSET_LOADING && entry_of(catalog, world, asset)) return asset;
    }
    return (WuAsset){0};
}

void wu_catalog_deliver(WuCatalog *catalog, WuWorld *world, WuAsset asset) {
    Entry *entry = entry_of(catalog, world, asset);
    if (!entry || wu_asset_status(world, asset) != WU_ASSET_LOADING) return;
    if (!has_arrived(catalog, entry) && put(&catalog->arrived, catalog->arrivals, entry)) {
        entry->arrival = catalog->arrivals++;
    }
    answer(entry, world, asset);
}

void wu_catalog_poll(WuCatalog *catalog, WuWorld *world) {
    for (WuAsset asset; (asset = wu_catalog_next_arrival(catalog, world)).index;) {
        wu_catalog_deliver(catalog, world, asset);
    }
    wu_catalog_collect(catalog, world);
}

void wu_catalog_wait(WuCatalog *catalog, WuWorld *world) {
    for (WuAsset asset = {1}; asset.index <= wu_asset_count(world); asset.index++) {
        const Entry *entry = at(&catalog->by_asset, asset.index);
        if (entry) wait_until_read(entry);
        wu_catalog_deliver(catalog, world, asset);
    }
}

uint32_t wu_catalog_arrivals(const WuCatalog *catalog) { return catalog->arrivals; }
void wu_catalog_set_arrivals(WuCatalog *catalog, uint32_t count) { catalog->arrivals = count; }

static bool has_companions(WuAssetType type) {
    return type == WU_ASSET_LAYOUT || type == WU_ASSET_SCENE || type == WU_ASSET_PREFAB;
}

static bool needs_reading(const WuCatalog *catalog, const Entry *entry) {
    if (!atomic_load(&entry->read)) return false;
    /* What is broken may be another file, such as a theme, that we have never learned the name of. */
    if (entry->problem.text[0] && entry->path.text[0] && has_companions(entry->request.type)) return true;
    WuPath path;
    wu_shelves_locate(&catalog->shelves, entry->request.type, entry->address, &path);
    return stamp_of(entry, &path) != entry->stamp;
}

bool wu_catalog_reload(WuCatalog *catalog, WuWorld *world) {
    bool changed = false;
    for (Entry *entry = catalog->first; entry; entry = entry->next) {
        if (!needs_reading(catalog, entry)) continue;
        WuProblem before = entry->problem;
        if (!read_entry(&catalog->shelves, entry)) {
            if (strcmp(before.text, entry->problem.text) == 0) continue;
            wu_report(wu_root(world), WU_ERROR_ASSET, "%s", entry->problem.text);
            continue;
        }
        changed = true;
        for (WuAsset asset = {1}; asset.index <= wu_asset_count(world); asset.index++) {
            WuAssetStatus status = wu_asset_status(world, asset);
            bool answered = status == WU_ASSET_READY || status == WU_ASSET_FAILED;
            if (answered && entry_of(catalog, world, asset) == entry) answer(entry, world, asset);
        }
    }
    return changed;
}

const char *wu_catalog_problem(const WuCatalog *catalog) {
    for (const Entry *entry = catalog->first; entry; entry = entry->next) {
        if (atomic_load(&entry->read) && entry->problem.text[0]) return entry->problem.text;
    }
    return NULL;
}

bool wu_catalog_lacks_table(const WuCatalog *catalog) {
    for (const Entry *entry = catalog->first; entry; entry = entry->next) {
        bool failed = atomic_load(&entry->read) && !wu_asset_present(entry->data);
        if (failed && entry->request.type == WU_ASSET_TABLE) return true;
    }
    return false;
}

const char *wu_catalog_path(const WuCatalog *catalog, WuAsset asset) {
    const Entry *entry = at(&catalog->by_asset, asset.index);
    return entry && atomic_load(&entry->read) && wu_asset_present(entry->data) ? entry->path.text : NULL;
}

static uint64_t hash_files(const WuCatalog *catalog, WuAssetType type, const char *address, WuPath *path) {
    if (!wu_shelves_locate(&catalog->shelves, type, address, path)) return 0;
    uint64_t hash = wu_file_digest(path->text);
    if (!has_companions(type)) return hash;
    WuProblem ignored;
    WuAssetRequest request = {.type = type, .address = address};
    WuAssetData data = wu_asset_read(&catalog->shelves, &request, path->text, &ignored);
    const char *file;
    for (uint32_t i = 0; (file = wu_asset_companion(type, data, i)) != NULL; i++) hash += wu_file_digest(file);
    wu_asset_free(type, data);
    return hash;
}

bool wu_catalog_fingerprint(const WuCatalog *catalog, uint32_t index, WuFingerprint *fingerprint) {
    const Entry *entry = catalog->first;
    for (; entry && index; index--) entry = entry->next;
    if (!entry) return false;
    fingerprint->type = entry->request.type;
    memcpy(fingerprint->address, entry->address, sizeof entry->address);
    fingerprint->hash = hash_files(catalog, entry->request.type, entry->address, &(WuPath){""});
    return true;
}

bool wu_catalog_matches(const WuCatalog *catalog, const WuFingerprint *fingerprint, WuProblem *problem) {
    WuPath path;
    if (hash_files(catalog, fingerprint->type, fingerprint->address, &path) == fingerprint->hash) return true;
    if (!path.text[0]) return wu_problem(problem, "\"%s\" is missing now", fingerprint->address);
    return wu_problem(problem, "%s %s", path.text, fingerprint->hash ? "has changed" : "was missing then");
}

bool wu_catalog_move_thing(const WuCatalog *catalog, const char *address, uint64_t key, WuPose pose,
                           WuProblem *told) {
    WuPath written;
    return wu_scene_move_thing(&catalog->shelves, address, key, pose, &written, told) &&
           !wu_problem(told, "%s has been written", written.text);
}

bool wu_catalog_substitute(WuCatalog *catalog, const char *address, const char *path) {
    WuSubstitute *substitute = malloc(sizeof *substitute);
    if (!substitute || !wu_path_join(substitute->path.text, path, "", NULL)) {
        free(substitute);
        return false;
    }
    snprintf(substitute->address, sizeof substitute->address, "%s", address);
    substitute->next = catalog->shelves.substitutes;
    catalog->shelves.substitutes = substitute;
    return true;
}

void wu_catalog_set_importer(WuCatalog *catalog, WuModelImporter *importer) {
    catalog->shelves.importer = importer;
}

void wu_catalog_do_without_game(WuCatalog *catalog) { catalog->shelves.without_game = true; }

void wu_catalog_hold(WuCatalog *catalog) { catalog->background = catalog->held = true; }

static bool set_folder(WuPath *folder, const char *path, WuProblem *problem) {
    if (!wu_folder_list(path, NULL, NULL))
        return wu_problem(problem, "%s: can't read the assets folder: %s", path, strerror(errno));
    if (!wu_path_join(folder->text, path, "", problem)) return false;
    for (size_t end = strlen(path); end > 1 && path[end - 1] == '/'; end--) folder->text[end - 1] = 0;
    return true;
}

WuCatalog *wu_catalog_open(const WuCatalogDefinition *definition, WuProblem *problem) {
    WuShelves shelves = {0};
    if (!set_folder(&shelves.folders[0], definition->folder ? definition->folder : "", problem)) return NULL;
    if (definition->extra_folder && !set_folder(&shelves.folders[1], definition->extra_folder, problem)) {
        return NULL;
    }
    WuCatalog *catalog = malloc(sizeof *catalog);
    if (!catalog) {
        wu_problem(problem, "out of memory");
        return NULL;
    }
    *catalog = (WuCatalog){shelves, definition->background, .lock = WU_LOCK_INIT, .work = WU_SIGNAL_INIT};
    return catalog;
}

void wu_catalog_close(WuCatalog *catalog) {
    if (!catalog) return;
    wu_lock(&catalog->lock);
    catalog->closing = true;
    wu_signal_send(&catalog->work);
    wu_unlock(&catalog->lock);
    wu_thread_join(catalog->reader);

    for (Entry *next; catalog->first; catalog->first = next) {
        next = catalog->first->next;
        free_data(catalog->first);
        free(catalog->first);
    }
    for (WuSubstitute *next; catalog->shelves.substitutes; catalog->shelves.substitutes = next) {
        next = catalog->shelves.substitutes->next;
        free(catalog->shelves.substitutes);
    }
    free(catalog->by_asset.items);
    free(catalog->arrived.items);
    free(catalog);
}
