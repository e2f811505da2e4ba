/* A scene file from the top, whatever its format, and the scenes within it. */
#include "../map/things.h"
#include "../platform/files.h"
#include "../prefab/reader.h"
#include "reader.h"
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SETTING_KEYS "version", "floor", "lighting", "remember", "preload", "note"

/* Kept until the whole scene has been read, since a reference is checked last. */
static WuJsonFile *add_open_file(WuSceneReader *reader, const char *path) {
    size_t size = strlen(path) + 1;
    WuJsonFile *file = wu_list_room(&reader->open, 1) ? calloc(1, sizeof *file + size) : NULL;
    if (!file) return wu_scene_starve(reader), NULL;
    file->path = memcpy(file + 1, path, size);
    return reader->open.items[reader->open.count++] = file;
}

static bool is_address(WuSceneReader *reader, WuAssetType type, const char *address, WuPath *path,
                       WuProblem *cause) {
    if (wu_shelves_locate(reader->shelves, type, address, path)) return true;
    wu_shelves_explain(reader->shelves, type, address, cause);
    /* Without the path that was tried, since the place of the fault comes first. */
    const char *words = strstr(cause->text, ": there is no ");
    if (words) memmove(cause->text, words + 2, strlen(words + 2) + 1);
    return false;
}

static const char *keep_prefab(WuSceneReader *reader, const char *address, WuProblem *cause) {
    WuSceneStore *store = reader->store;
    uint64_t digest = wu_digest_add(wu_text_digest(address), 'p');
    uint32_t known = wu_scene_noted(reader, digest);
    if (known) return store->prefabs.items[known - 1];
    if (!is_address(reader, WU_ASSET_PREFAB, address, &(WuPath){""}, cause)) return NULL;
    const char *copy = wu_scene_copy_text(reader, "", address);
    uint32_t *noted = wu_scene_note(reader, digest);
    if (!noted || !wu_list_add(&store->prefabs, copy)) return wu_problem(cause, "out of memory"), NULL;
    *noted = store->prefabs.count;
    return copy;
}

const char *wu_scene_read_prefab(WuSceneReader *reader, WuJson place) {
    const char *address = wu_json_text(place, NULL, WU_ADDRESS_SIZE);
    WuProblem cause;
    const char *kept = address ? keep_prefab(reader, address, &cause) : NULL;
    if (address && !kept) wu_json_fail(place, "%s", cause.text);
    return kept;
}

bool wu_scene_add_prefab(WuSceneReader *reader, const char *address, const char *where) {
    WuProblem cause;
    if (keep_prefab(reader, address, &cause)) return true;
    reader->failed = true;
    return wu_problem(reader->problem, "%s: %s", where, cause.text);
}

/* The floor and the lighting are the outermost scene's. */
static void read_settings(WuSceneReader *reader, WuJson root) {
    WuSceneData *data = &reader->store->data;
    WuJson floor = wu_json_member(root, "floor"), lighting = wu_json_member(root, "lighting");
    WuJson preload = wu_json_member(root, "preload");
    wu_scene_spend(reader, root, json_object_size(root.value) + json_array_size(preload.value));
    reader->frame.forgets = !wu_json_bool(wu_json_member(root, "remember"), !reader->frame.forgets);
    for (WuJson address = {0}; wu_json_next_item(preload, &address);) wu_scene_read_prefab(reader, address);
    if (reader->frame.nest->outer) return;
    reader->settings_digest += wu_digest_add(wu_scene_digest(reader, floor), wu_scene_digest(reader, lighting));
    if (wu_json_present(floor)) data->floor = wu_scene_read_floor(reader, floor);
    WuLighting *read = wu_json_present(lighting) ? wu_scene_allocate(reader, 1, sizeof *read) : NULL;
    if (read) wu_read_lighting(&(WuPrefabReader){.palette.file = root.file}, lighting, read);
    if (read) data->lighting = read;
}

static void check_version(WuJson root) {
    WuJson version = wu_json_member(root, "version");
    if (wu_json_integer(version, 1, 1, INT32_MAX) > 1)
        wu_json_fail(version, "this scene is from a newer Windup; this one reads version 1");
}

/* A scene that is placed many times is parsed once. */
static bool read_json(WuSceneReader *reader, const char *path, const char *part, WuProblem *problem) {
    uint64_t digest = wu_digest_add(wu_text_digest(path), 'j');
    uint32_t known = wu_scene_noted(reader, digest), *noted = wu_scene_note(reader, digest);
    WuJsonFile *file = known ? reader->open.items[known - 1] : noted ? add_open_file(reader, path) : NULL;
    if (*part) return wu_problem(problem, "%s: a JSON scene has no part \"%s\"", path, part);
    if (!file || !noted) return false;
    if (!known) *noted = reader->open.count;
    WuJson root = known ? (WuJson){.file = file, .value = file->root}
                        : wu_json_open(file, file->path, WU_MAX_JSON_BYTES, problem);
    /* Tiled can save a map under this extension too. */
    if (wu_json_present(wu_json_member(root, "tilesets")))
        return wu_read_map_scene(reader, path, part, problem);
    check_version(root);
    if (wu_json_present(wu_json_member(root, "parts")) || wu_json_present(wu_json_member(root, "model")))
        wu_json_fail(root, "this is a prefab, not a scene: name it as a thing's \"asset\"");
    wu_json_keys(root, SETTING_KEYS, "things");
    read_settings(reader, root);
    WuFrame frame = reader->frame;
    for (WuJson thing = {0};
         wu_scene_ok(reader, root) && wu_json_next_item(wu_json_member(root, "things"), &thing);)
        wu_scene_read_thing(reader, thing, frame, &(WuThingExtras){0});
    return wu_scene_ok(reader, root);
}

static WuJson adopt(WuSceneReader *reader, json_t *value, const char *where) {
    WuJsonFile *file = value && !reader->failed ? add_open_file(reader, where) : NULL;
    if (file) return wu_json_adopt(file, file->path, value, reader->problem);
    json_decref(value);
    wu_scene_starve(reader);
    return (WuJson){0};
}

bool wu_scene_add_foreign(WuSceneReader *reader, json_t *thing, const char *where, WuThingExtras extras) {
    WuJson place = adopt(reader, thing, where);
    if (place.file) wu_scene_read_thing(reader, place, reader->frame, &extras);
    return !reader->failed;
}

bool wu_scene_add_thing(WuSceneReader *reader, json_t *thing, const char *where) {
    return wu_scene_add_foreign(reader, thing, where, (WuThingExtras){0});
}

bool wu_scene_add_tiles(WuSceneReader *reader, json_t *thing, const char *where, const struct WuTileMap *tiles,
                        uint64_t digest) {
    return wu_scene_add_foreign(reader, thing, where, (WuThingExtras){tiles, .digest = digest});
}

bool wu_scene_add_settings(WuSceneReader *reader, json_t *settings, const char *where) {
    WuJson root = adopt(reader, settings, where);
    if (!root.file) return false;
    check_version(root);
    wu_json_keys(root, SETTING_KEYS);
    read_settings(reader, root);
    return wu_scene_ok(reader, root);
}

bool wu_scene_is_side_view(WuSceneReader *reader) {
    reader->asked_side_view = true;
    return reader->side_view;
}

bool wu_scene_address_of(const WuSceneReader *reader, const char *path, char address[WU_ADDRESS_SIZE]) {
    WuPath whole;
    snprintf(whole.text, sizeof whole.text, "%s", path);
    wu_path_resolve(whole.text);
    for (size_t i = 0; i < WU_COUNT(reader->shelves->folders); i++) {
        WuPath folder = reader->shelves->folders[i];
        if (folder.text[0]) wu_path_resolve(folder.text);
        size_t length = strlen(folder.text);
        if (!length || strncmp(whole.text, folder.text, length) != 0 || whole.text[length] != '/') continue;
        const char *name = whole.text + length + 1, *dot = strrchr(wu_path_name(name), '.');
        return snprintf(address, WU_ADDRESS_SIZE, "%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)),
                        name) < WU_ADDRESS_SIZE;
    }
    return false;
}

static WuSceneSource *source_for(const char *path) {
    static const struct {
        const char *extension;
        WuSceneSource *read;
    } sources[] = {
        {".json", read_json},
        {".tmx", wu_read_map_scene},
        {".tmj", wu_read_map_scene},
        {".ldtk", wu_read_map_scene},
        {".glb", wu_read_gltf_scene},
        {".gltf", wu_read_gltf_scene},
        {".packed", wu_read_gltf_scene},
        {".csv", wu_read_table_scene},
    };
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < WU_COUNT(sources); i++)
        if (strcmp(dot, sources[i].extension) == 0) return sources[i].read;
    return read_json;
}

static void read_file(WuSceneReader *reader, const char *path, WuFrame frame) {
    WuFrame outer = reader->frame;
    reader->frame = frame;
    const char *part = wu_address_part(frame.nest->address, path);
    if (!source_for(path)(reader, path, part ? part : "", reader->problem)) reader->failed = true;
    reader->frame = outer;
}

static void refuse_circle(WuJson place, const WuNest *nest) {
    char chain[300] = "", longer[sizeof chain];
    const WuNest *each = nest;
    do {
        if (snprintf(longer, sizeof longer, " holds \"%s\"%s", each->address, chain) >= (int)sizeof longer)
            break;
        memcpy(chain, longer, sizeof chain);
        each = each->outer;
    } while (strcmp(each->address, nest->address) != 0);
    wu_json_fail(place, "a scene can't hold itself: \"%s\"%s", nest->address, chain);
}

void wu_scene_read_nested(WuSceneReader *reader, WuJson place, WuFrame frame) {
    const WuNest *nest = frame.nest;
    for (const WuNest *outer = nest->outer; outer; outer = outer->outer)
        if (strcmp(outer->address, nest->address) == 0) refuse_circle(place, nest);
    WuPath path;
    WuProblem cause;
    WuFileStatus status = {0};
    if (!wu_scene_ok(reader, place)) return;
    if (!is_address(reader, WU_ASSET_SCENE, nest->address, &path, &cause))
        wu_json_fail(place, "%s", cause.text);
    else if (source_for(path.text) != read_json) wu_file_status(path.text, &status);
    if (wu_scene_spend(reader, place, 100 + status.size / 64) && wu_scene_add_file(reader, path.text))
        read_file(reader, path.text, frame);
    wu_scene_ok(reader, place);
}

/* A thing's index, with what it is sorted by. */
typedef struct Sorted {
    const WuThing *thing;
    uint32_t index;
} Sorted;

static int compare_keys(const void *a, const void *b) {
    uint64_t one = ((const Sorted *)a)->thing->key, other = ((const Sorted *)b)->thing->key;
    return (one > other) - (one < other);
}

static int compare_names(const void *a, const void *b) {
    const Sorted *one = a, *other = b;
    int order = strcmp(one->thing->name, other->thing->name);
    return order ? order : (one->index > other->index) - (one->index < other->index);
}

static const uint32_t *make_index(WuSceneReader *reader, bool by_name, uint32_t *count) {
    const WuSceneStore *store = reader->store;
    Sorted *sorted = calloc(store->things.count + 1, sizeof *sorted);
    if (!sorted) return wu_scene_starve(reader), NULL;
    for (uint32_t i = 0; i < store->things.count; i++)
        if (!by_name || *store->things.items[i].name) sorted[(*count)++] = (Sorted){&store->things.items[i], i};
    qsort(sorted, *count, sizeof *sorted, by_name ? compare_names : compare_keys);
    uint32_t *index = wu_scene_allocate(reader, *count, sizeof *index);
    for (uint32_t i = 0; index && i < *count; i++) index[i] = sorted[i].index;
    free(sorted);
    return index;
}

static void finish(WuSceneReader *reader) {
    WuSceneStore *store = reader->store;
    WuSceneData *data = &store->data;
    data->things = store->things.items;
    data->prefabs = store->prefabs.items;
    data->prefab_count = store->prefabs.count;
    data->by_key = make_index(reader, false, &data->thing_count);
    data->by_name = make_index(reader, true, &data->name_count);
    uint64_t digest = reader->settings_digest;
    for (uint32_t i = 0; i < data->prefab_count; i++)
        digest = wu_digest_add(digest, wu_text_digest(data->prefabs[i]));
    for (uint32_t i = 0; i < data->thing_count; i++) {
        const WuThing *thing = &data->things[i];
        digest = wu_digest_vec3(wu_digest_add(wu_digest_add(digest, thing->key), thing->digest),
                                thing->pose.position);
        digest = wu_digest_vec3(digest, wu_vec3(thing->pose.yaw, thing->pose.pitch, thing->pose.roll));
    }
    data->digest = digest | 1;
}

/* NULL on failure. */
static WuSceneStore *read_once(WuSceneReader *reader, const char *address, const char *path) {
    WuNest nest = {.address = address, .prefix = "", .named = true};
    reader->frame = (WuFrame){&nest, .placement = {{.scale = 1}, {1, 1, 1}}};
    reader->store = calloc(1, sizeof *reader->store);
    if (reader->store) read_file(reader, path, reader->frame);
    else wu_scene_starve(reader);
    if (!reader->failed) wu_scene_link(reader);
    if (!reader->failed) finish(reader);
    for (uint32_t i = 0; i < reader->open.count; i++) {
        wu_json_close(reader->open.items[i]);
        free(reader->open.items[i]);
    }
    free((void *)reader->open.items);
    free(reader->references.items);
    free((void *)reader->kinds.items);
    free((void *)reader->kind_names.items);
    free(reader->seen.slots);
    reader->frame.nest = NULL;
    if (reader->failed && reader->store) wu_scene_free(&reader->store->data);
    return reader->failed ? NULL : reader->store;
}

const WuSceneData *wu_scene_visit(const WuShelves *shelves, const char *address, const char *path,
                                  WuThingVisitor *visitor, void *user, WuProblem *problem) {
    WuSceneReader above = {.shelves = shelves, .problem = problem, .visitor = visitor, .visitor_user = user};
    WuSceneReader side = {.shelves = shelves, .problem = problem, .side_view = true};
    WuSceneStore *store = read_once(&above, address, path);
    if (!store || !above.asked_side_view) return store ? &store->data : NULL;
    side.from_above = store;
    const WuSceneStore *other = read_once(&side, address, path);
    if (!other) return wu_scene_free(&store->data), NULL;
    store->data.from_side = &other->data;
    store->data.digest = wu_digest_add(store->data.digest, other->data.digest) | 1;
    return &store->data;
}

const WuSceneData *wu_scene_read(const WuShelves *shelves, const char *address, const char *path,
                                 WuProblem *problem) {
    return wu_scene_visit(shelves, address, path, NULL, NULL, problem);
}
