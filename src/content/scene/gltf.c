/* A glTF file as a scene. A node whose `extras` say so becomes a thing, and all other meshes are one piece of
 * scenery. Their prefabs are parts of the same file: "crypt#" for the scenery, and "crypt#Door" for a node. */
#include "../platform/threads.h"
#include "../prefab.h"
#include "../words.h"
#include "reader.h"
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NONE WU_MODEL_NONE

static const char *const thing_keys[] = {"kind",     "asset", "scene", "state", "fields",
                                         "solid",    "zone",  "light", "body",  "see_through",
                                         "remember", "id",    "note",  "hidden"};

typedef struct Node {
    json_t *extras; /* An object. */
    bool own;       /* It is a thing, and no part of what is above it. */
    bool unseen;    /* Its mesh, and those below it, are only there for their shape or as a stand-in. */
    bool has_children, is_bone, has_meshes;
    uint32_t owner;           /* The nearest own node, from itself up. */
    WuSolidity solid;         /* Of a piece of scenery. */
    uint32_t namesakes, copy; /* How many nodes have its name, and which of them it is, from 1. */
    json_t *thing;
} Node;

typedef struct Level {
    WuModel *model;
    Node *nodes;
    json_t *settings;
} Level;

/* A scene's prefabs are read one by one after it, and share its model rather than each reading the file. */
typedef struct Shared {
    struct Shared *next;
    WuModel *model;
    uint64_t stamp;
} Shared;
static Shared *shared_models;
static WuLock shared_lock = WU_LOCK_INIT;

static uint64_t stamp_of(const WuModel *model) {
    uint64_t stamp = 0;
    for (uint32_t i = 0; i < model->files.count; i++)
        stamp = wu_digest_add(stamp, wu_file_stamp(model->files.items[i]));
    return stamp;
}

static void stop_sharing(void *object) {
    Shared *shared = object, **link = &shared_models;
    wu_lock(&shared_lock);
    while (*link != shared) link = &(*link)->next;
    *link = shared->next;
    wu_unlock(&shared_lock);
    wu_model_release(shared->model);
    free(shared);
}

static bool share(WuSceneReader *reader, WuModel *model) {
    Shared *shared = malloc(sizeof *shared);
    if (!shared) return wu_scene_starve(reader);
    uint64_t stamp = stamp_of(model);
    wu_model_hold(model);
    wu_lock(&shared_lock);
    *shared = (Shared){shared_models, model, stamp};
    shared_models = shared;
    wu_unlock(&shared_lock);
    return wu_scene_own(reader, shared, stop_sharing);
}

static WuModel *open_model(const char *path, WuModelImporter *importer, WuProblem *problem) {
    WuModel *model = NULL;
    wu_lock(&shared_lock);
    for (const Shared *each = shared_models; each && !model; each = each->next)
        if (strcmp(each->model->path, path) == 0 && stamp_of(each->model) == each->stamp) model = each->model;
    if (model) wu_model_hold(model);
    wu_unlock(&shared_lock);
    if (!model && !importer) wu_problem(problem, "%s: this program reads no model files", path);
    return model || !importer ? model : importer(path, problem);
}

/* Blender's properties are numbers and texts, so an object or a list may be given as its JSON in a text. */
static json_t *read_extras(const char *text) {
    json_t *extras = json_loads(text, 0, NULL);
    if (!json_is_object(extras)) {
        json_decref(extras);
        return json_object();
    }
    for (void *at = json_object_iter(extras); at; at = json_object_iter_next(extras, at)) {
        const char *inner = json_string_value(json_object_iter_value(at));
        json_t *parsed = inner && (*inner == '{' || *inner == '[') ? json_loads(inner, 0, NULL) : NULL;
        if (parsed) json_object_iter_set_new(extras, at, parsed);
    }
    return extras;
}

static bool has(const json_t *extras, const char *key) { return json_object_get(extras, key) != NULL; }

static bool is_on(const json_t *value) { return json_is_true(value) || json_number_value(value) != 0; }

static bool is_text(const json_t *value, const char *text) {
    return json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}

static bool is_zone_by_box(const json_t *extras) {
    const json_t *zone = json_object_get(extras, "zone");
    return is_text(zone, "box") || is_on(zone);
}

static bool says_no(const json_t *value) {
    return value && !is_on(value) && (json_is_boolean(value) || json_is_number(value));
}

static WuSolidity solidity_in(const json_t *extras, WuSolidity inherited) {
    const json_t *solid = json_object_get(extras, "solid");
    return is_text(solid, "box")    ? WU_SOLID_BY_BOX
           : is_text(solid, "mesh") ? WU_SOLID_BY_MESH
           : solid                  ? WU_SOLID_NEVER
                                    : inherited;
}

/* A "solid" that is neither a word that we know nor a no is left for the thing's reader to judge. */
static bool has_own_solid(const json_t *extras) {
    return solidity_in(extras, WU_SOLID_AS_PREFAB) == WU_SOLID_NEVER &&
           !says_no(json_object_get(extras, "solid"));
}

static void classify(const Level *level, uint32_t index) {
    const WuModelNode *source = &level->model->nodes.items[index];
    Node *node = &level->nodes[index];
    const Node *parent = source->parent == NONE ? NULL : &level->nodes[source->parent];
    const json_t *extras = node->extras;
    bool replaced = has(extras, "asset") || has(extras, "scene") || is_zone_by_box(extras);
    node->own = replaced || has(extras, "kind");
    node->owner = node->own ? index : parent ? parent->owner : NONE;
    node->unseen =
        replaced || is_on(json_object_get(extras, "hidden")) || (!node->own && parent && parent->unseen);
    node->solid = solidity_in(extras, parent ? parent->solid : solidity_in(level->settings, WU_SOLID_NEVER));
    if (source->mesh != NONE && node->owner != NONE && !node->unseen)
        level->nodes[node->owner].has_meshes = true;
}

static void close_level(const Level *level) {
    for (uint32_t i = 0; level->nodes && i < level->model->nodes.count; i++) {
        json_decref(level->nodes[i].extras);
        json_decref(level->nodes[i].thing);
    }
    free(level->nodes);
    json_decref(level->settings);
    wu_model_release(level->model);
}

/* Close it whether or not this works. */
static bool open_level(Level *level, const char *path, WuModelImporter *importer, WuProblem *problem) {
    *level = (Level){.model = open_model(path, importer, problem)};
    const WuModel *model = level->model;
    if (!model) return false;
    level->settings = read_extras(model->extras);
    level->nodes = calloc(model->nodes.count + 1, sizeof(Node));
    json_t *counts = json_object();
    bool whole = level->nodes && level->settings && counts;
    for (uint32_t i = 0; whole && i < model->nodes.count; i++) {
        const WuModelNode *source = &model->nodes.items[i];
        Node *node = &level->nodes[i];
        node->extras = read_extras(source->extras);
        node->copy = (uint32_t)json_integer_value(json_object_get(counts, source->name)) + 1;
        whole =
            node->extras && json_object_set_new_nocheck(counts, source->name, json_integer(node->copy)) == 0;
        if (source->parent != NONE) level->nodes[source->parent].has_children = true;
        classify(level, i);
    }
    for (uint32_t i = 0; whole && i < model->nodes.count; i++)
        level->nodes[i].namesakes =
            (uint32_t)json_integer_value(json_object_get(counts, model->nodes.items[i].name));
    for (uint32_t i = 0; whole && i < model->skins.count; i++)
        for (uint32_t k = 0; k < model->skins.items[i].bone_count; k++)
            level->nodes[model->skins.items[i].bones[k].node].is_bone = true;
    json_decref(counts);
    return whole || wu_problem(problem, "%s: out of memory", path);
}

static bool is_number(const char *text) { return *text && !text[strspn(text, "0123456789")]; }

const WuPrefab *wu_scene_read_model_part(const char *path, const char *part, WuModelImporter *importer,
                                         WuProblem *problem) {
    Level level;
    bool *left_out =
        open_level(&level, path, importer, problem) ? calloc(level.model->nodes.count + 1, 1) : NULL;
    uint32_t top = NONE, count = left_out ? level.model->nodes.count : 0;
    for (uint32_t i = count; *part && i--;)
        if (is_number(part) ? strtoul(part, NULL, 10) == i
                            : strcmp(level.model->nodes.items[i].name, part) == 0)
            top = i;
    for (uint32_t i = 0; i < count; i++)
        left_out[i] = (top == NONE || i > top) && (level.nodes[i].own || level.nodes[i].unseen);
    const WuPrefab *prefab = NULL;
    if (left_out && *part && top == NONE) wu_problem(problem, "%s has no node \"%s\"", path, part);
    else if (left_out) prefab = wu_prefab_from_model(level.model, top, left_out, problem);
    else if (level.nodes) wu_problem(problem, "%s: out of memory", path);
    free(left_out);
    close_level(&level);
    return prefab;
}

/* The triangles of a node's own mesh, in its space. It gives how many corners, and fills them in unless NULL.
 */
static uint32_t corners_of(const WuModel *model, const WuModelNode *node, WuVec3 *corners) {
    WuModelMesh run = node->mesh == NONE ? (WuModelMesh){0} : model->meshes.items[node->mesh];
    uint32_t count = 0;
    for (uint32_t s = run.first; s < run.first + run.count; s++) {
        const WuMesh *mesh = &model->surfaces.items[s].levels[0].mesh;
        for (uint32_t i = 0; corners && i < mesh->index_count; i++)
            corners[count + i] = mesh->vertices[mesh->indices[i]].position;
        count += mesh->index_count;
    }
    return count;
}

/* An empty is Blender's cube, 2 m each way. */
static WuSolid box_of(const WuModel *model, const WuModelNode *node) {
    WuMesh meshes[1];
    WuPrefab shape = {.levels[WU_NEAR] = {meshes, .mesh_count = 1}};
    WuModelMesh run = node->mesh == NONE ? (WuModelMesh){0} : model->meshes.items[node->mesh];
    WuVec3 low = {-1, -1, -1}, high = {1, 1, 1};
    for (uint32_t s = 0; s < run.count; s++) {
        meshes[0] = model->surfaces.items[run.first + s].levels[0].mesh;
        WuSolid box = wu_prefab_box(&shape, (const bool[WU_MAX_JOINTS]){false});
        WuVec3 one = wu_along(box.position, wu_flat(box.size), -0.5f), other = wu_add(one, box.size);
        low = s ? wu_vec3(wu_min(low.x, one.x), wu_min(low.y, one.y), wu_min(low.z, one.z)) : one;
        high = s ? wu_vec3(wu_max(high.x, other.x), wu_max(high.y, other.y), wu_max(high.z, other.z)) : other;
    }
    return (WuSolid){{(low.x + high.x) / 2, low.y, (low.z + high.z) / 2}, .size = wu_subtract(high, low)};
}

static bool is_solid_by(const Level *level, uint32_t index, WuSolidity by) {
    const Node *node = &level->nodes[index];
    bool has_shape = level->model->nodes.items[index].mesh != NONE ||
                     (by == WU_SOLID_BY_BOX && !node->has_children && has(node->extras, "solid"));
    return node->owner == NONE && node->solid == by && has_shape;
}

static uint64_t digest_solid(uint64_t digest, const WuSolid *solid) {
    digest = wu_digest_float(wu_digest_vec3(wu_digest_vec3(digest, solid->position), solid->size), solid->yaw);
    for (uint32_t i = 0; i < solid->vertex_count; i++) digest = wu_digest_vec3(digest, solid->vertices[i]);
    return digest;
}

/* All that is solid by its mesh is one solid, since a crowd is quickest on one large surface. */
static bool gather_solids(WuSceneReader *reader, const Level *level, WuThingExtras *extras) {
    const WuModel *model = level->model;
    uint64_t corner_count = 0, boxes = 0;
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        boxes += is_solid_by(level, i, WU_SOLID_BY_BOX);
        if (is_solid_by(level, i, WU_SOLID_BY_MESH))
            corner_count += corners_of(model, &model->nodes.items[i], NULL);
    }
    if (corner_count / 3 > WU_MAX_TRIANGLES)
        return wu_problem(reader->problem, "%s: its solid meshes have more than %d triangles", model->path,
                          WU_MAX_TRIANGLES);
    WuSolid *solids = wu_scene_allocate(reader, (size_t)boxes + 1, sizeof *solids);
    WuVec3 *corners = wu_scene_allocate(reader, (size_t)corner_count, sizeof *corners), *end = corners;
    if (!solids || !corners) return false;
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        const WuModelNode *node = &model->nodes.items[i];
        for (uint32_t left = is_solid_by(level, i, WU_SOLID_BY_MESH) ? corners_of(model, node, end) : 0; left;
             left--, end++)
            *end = wu_matrix_point(&node->placing, *end);
        if (!is_solid_by(level, i, WU_SOLID_BY_BOX)) continue;
        WuSolid *box = &solids[extras->solid_count++];
        *box = box_of(model, node);
        size_t needed = wu_solid_transform(box, &node->placing, NULL);
        WuVec3 *room = needed ? wu_scene_allocate(reader, needed, sizeof *room) : NULL;
        if (room) wu_solid_transform(box, &node->placing, room);
    }
    if (corner_count)
        solids[extras->solid_count++] = (WuSolid){.vertices = corners, .vertex_count = (uint32_t)corner_count};
    for (uint32_t i = 0; i < extras->solid_count; i++)
        extras->digest = digest_solid(extras->digest, &solids[i]);
    extras->solids = solids;
    return !reader->failed;
}

static bool add_scenery(WuSceneReader *reader, const Level *level) {
    WuThingExtras extras = {0};
    bool seen = false;
    for (uint32_t i = 0; i < level->model->nodes.count; i++)
        seen |= level->model->nodes.items[i].mesh != NONE && level->nodes[i].owner == NONE &&
                !level->nodes[i].unseen;
    if (!gather_solids(reader, level, &extras)) return false;
    json_t *thing = seen ? json_pack("{s:s+}", "asset", reader->frame.nest->address, "#") : json_object();
    return wu_scene_add_foreign(reader, thing, level->model->path, extras);
}

static json_t *json_of(WuVec3 v) { return json_pack("[fff]", (double)v.x, (double)v.y, (double)v.z); }

static bool set(json_t *object, const char *key, json_t *value) {
    return json_object_set_new(object, key, value) == 0;
}

/* Copies of a mesh share a prefab. A name stays the same when the file is exported again; a number may not. */
static json_t *address_of(const WuSceneReader *reader, const Level *level, uint32_t index) {
    const WuModelNode *nodes = level->model->nodes.items;
    uint32_t first = 0;
    while (first < index && (level->nodes[index].has_children || level->nodes[first].has_children ||
                             !level->nodes[first].has_meshes || nodes[first].mesh != nodes[index].mesh))
        first++;
    const char *file = reader->frame.nest->address, *name = nodes[first].name;
    bool by_name = *name && level->nodes[first].namesakes == 1 && !is_number(name) && !strpbrk(name, "#/") &&
                   strlen(file) + strlen(name) + 1 < WU_ADDRESS_SIZE;
    return by_name ? json_sprintf("%s#%s", file, name) : json_sprintf("%s#%u", file, (unsigned)first);
}

static bool is_thing_key(const char *key) {
    for (size_t i = 0; i < WU_COUNT(thing_keys); i++)
        if (strcmp(thing_keys[i], key) == 0) return true;
    return false;
}

static bool set_within(json_t *thing, const char *group, const char *key, json_t *value) {
    return (has(thing, group) || set(thing, group, json_object())) &&
           json_object_set(json_object_get(thing, group), key, value) == 0;
}

/* A kind's fields stand beside our keys. Add-ons keep things of their own there too, mostly as objects or under
 * a name that begins with '_', so elsewhere only a slip for one of our keys is a fault. */
static bool copy_extras(const Node *node, json_t *thing) {
    json_t *fields = json_object_get(node->extras, "fields");
    bool whole = !fields || set(thing, "fields", json_deep_copy(fields)), has_kind = has(node->extras, "kind");
    for (void *at = json_object_iter(node->extras); at && whole; at = json_object_iter_next(node->extras, at)) {
        const char *key = json_object_iter_key(at);
        json_t *value = json_object_iter_value(at);
        bool is_flag =
            strcmp(key, "remember") == 0 || strcmp(key, "see_through") == 0 || strcmp(key, "solid") == 0;
        if (*key == '_' || strcmp(key, "fields") == 0 || strcmp(key, "hidden") == 0) continue;
        if (is_flag && json_is_number(value)) whole = set(thing, key, json_boolean(is_on(value)));
        else if (is_thing_key(key)) whole = json_object_set(thing, key, value) == 0;
        else if (has_kind) whole = set_within(thing, json_is_object(value) ? "offers" : "fields", key, value);
    }
    return whole;
}

static const char *slip_in(const json_t *extras, const char **meant) {
    static const char *const keys[] = {"kind", "asset", "solid", "zone", "light"};
    for (void *at = has(extras, "kind") ? NULL : json_object_iter((json_t *)extras); at;
         at = json_object_iter_next((json_t *)extras, at))
        for (size_t i = 0; i < WU_COUNT(keys) && !is_thing_key(json_object_iter_key(at)); i++)
            if (wu_name_distance(json_object_iter_key(at), *meant = keys[i]) <= 1)
                return json_object_iter_key(at);
    return NULL;
}

static bool is_thing(const Level *level, uint32_t index) {
    const Node *node = &level->nodes[index];
    const WuModelNode *source = &level->model->nodes.items[index];
    bool is_marker = source->mesh == NONE && !node->has_children && !node->is_bone && *source->name;
    return node->own || is_marker || has_own_solid(node->extras) || has(node->extras, "zone") ||
           has(node->extras, "light") || has(node->extras, "body");
}

/* The node with a kind that it is attached to, or NONE. */
static uint32_t holder_of(const Level *level, uint32_t index) {
    do index = level->model->nodes.items[index].parent;
    while (index != NONE && !has(level->nodes[index].extras, "kind"));
    return index;
}

static bool set_placement(const Level *level, uint32_t index, json_t *thing) {
    const WuModelNode *nodes = level->model->nodes.items;
    uint32_t holder = holder_of(level, index);
    WuMatrix placing = nodes[index].placing;
    if (holder != NONE) {
        WuMatrix frame = wu_matrix_from_pose(wu_placement_of_matrix(&nodes[holder].placing).pose);
        frame = wu_matrix_inverse(&frame);
        placing = wu_matrix_multiply(&frame, &placing);
    }
    WuPlacement placement = wu_placement_of_matrix(&placing);
    WuPose pose = placement.pose;
    WuVec3 scale = wu_times(placement.stretch, pose.scale);
    const float least = WU_SMALLEST_SCALE;
    return set(thing, "at", json_of(pose.position)) &&
           set(thing, "turn",
               json_of(wu_times(wu_vec3(-pose.pitch, pose.yaw, pose.roll), 1 / WU_DEGREES(1)))) &&
           set(thing, "scale",
               json_of(wu_vec3(wu_max(scale.x, least), wu_max(scale.y, least), wu_max(scale.z, least))));
}

/* False if memory runs out. */
static bool make_thing(const WuSceneReader *reader, const Level *level, uint32_t index) {
    const WuModelNode *source = &level->model->nodes.items[index];
    Node *node = &level->nodes[index];
    json_t *thing = node->thing = json_object();
    if (!thing || !copy_extras(node, thing) || !set_placement(level, index, thing)) return false;
    if (*source->name && !set(thing, "name", json_string_nocheck(source->name))) return false;
    if (*source->name && node->namesakes > 1 && !has(thing, "id") &&
        !set(thing, "id", json_sprintf("%s #%u", source->name, (unsigned)node->copy)))
        return false;
    if (node->has_meshes && !set(thing, "asset", address_of(reader, level, index))) return false;
    WuSolid box = box_of(level->model, source);
    bool is_by_word = json_is_string(json_object_get(thing, "solid")) && !has_own_solid(node->extras);
    if (is_by_word && !node->own) json_object_del(thing, "solid");
    bool needs_box = is_by_word && node->own && !has(thing, "asset") && node->solid == WU_SOLID_BY_BOX;
    if (needs_box &&
        !set(thing, "solid", json_pack("{s:o,s:o}", "at", json_of(box.position), "size", json_of(box.size))))
        return false;
    if (is_zone_by_box(node->extras) &&
        !set(thing, "zone", json_pack("{s:o,s:o}", "at", json_of(box.position), "size", json_of(box.size))))
        return false;
    uint32_t holder = holder_of(level, index);
    json_t *outer = holder == NONE ? NULL : level->nodes[holder].thing;
    return !outer || ((has(outer, "things") || set(outer, "things", json_array())) &&
                      json_array_append(json_object_get(outer, "things"), thing) == 0);
}

static bool add_things(WuSceneReader *reader, const Level *level) {
    const WuModel *model = level->model;
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < model->nodes.count; i++) {
            char where[WU_PATH_SIZE];
            const char *name = model->nodes.items[i].name, *meant = "",
                       *slip = slip_in(level->nodes[i].extras, &meant);
            snprintf(where, sizeof where, "%s: node \"%.*s\"", model->path, wu_quoted_length(name), name);
            if (slip)
                return wu_problem(reader->problem, "%s: \"%s\" is unknown; did you mean \"%s\"?", where, slip,
                                  meant);
            if (!is_thing(level, i)) continue;
            if (pass == 0 && !make_thing(reader, level, i)) return wu_scene_starve(reader);
            if (pass == 1 && holder_of(level, i) == NONE &&
                !wu_scene_add_thing(reader, json_incref(level->nodes[i].thing), where))
                return false;
        }
    }
    return true;
}

static bool add_settings(WuSceneReader *reader, const Level *level) {
    static const char *const keys[] = {"floor", "lighting", "remember", "preload"};
    const char *path = level->model->path;
    if (has_own_solid(level->settings))
        return wu_problem(reader->problem, "%s: the scene's \"solid\" is \"box\" or \"mesh\"", path);
    json_t *settings = json_object();
    for (size_t i = 0; settings && i < WU_COUNT(keys); i++) {
        json_t *value = json_object_get(level->settings, keys[i]);
        if (value &&
            !set(settings, keys[i], json_is_number(value) ? json_boolean(is_on(value)) : json_incref(value))) {
            json_decref(settings);
            settings = NULL;
        }
    }
    return wu_scene_add_settings(reader, settings, path);
}

bool wu_read_gltf_scene(WuSceneReader *reader, const char *path, const char *part, WuProblem *problem) {
    if (*part) return wu_problem(problem, "%s: a part of a model is a prefab, not a scene", path);
    Level level;
    bool read = open_level(&level, path, reader->shelves->importer, problem) && share(reader, level.model);
    for (uint32_t i = 1; read && i < level.model->files.count; i++)
        read = wu_scene_add_file(reader, level.model->files.items[i]);
    read = read && add_settings(reader, &level) && add_scenery(reader, &level) && add_things(reader, &level);
    close_level(&level);
    return read;
}
