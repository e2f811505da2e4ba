/* The tiles are one thing, and so is each object that has a kind, a name or an asset, or that another refers
 * to.
 *
 * An editor's values say less than a scene's: a reference is a number, and a colour a text. So each is
 * converted by the field that it is for. */
#include "things.h"

#include "../digest.h"
#include "../words.h"
#include "object_solids.h"
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Converter {
    WuSceneReader *reader;
    WuMapFile *file;
    bool side_view;
    json_t *indices; /* Of the objects, by id. */
    json_t *wanted;  /* Has a member for each id that is referred to. */
    const WuMapObject *object;
    uint32_t points; /* That this object has made. */
    bool failed;
} Converter;

static json_t *place_of(const Converter *converter, WuVec2 pixel) {
    WuVec3 point = converter->side_view ? wu_vec3(pixel.x, converter->file->tiles.ground - pixel.y, 0)
                                        : wu_vec3(pixel.x, 0, pixel.y);
    return wu_vector_json(wu_times(point, WU_PIXELS(1)));
}

/* A place is given as a thing of its own, so that it moves with the scene. */
static json_t *add_point(Converter *converter, WuVec2 pixel) {
    char id[300];
    snprintf(id, sizeof id, "%s point %u", converter->object->id, (unsigned)++converter->points);
    converter->failed =
        converter->failed ||
        !wu_scene_add_thing(converter->reader, json_pack("{ssso}", "id", id, "at", place_of(converter, pixel)),
                            converter->object->where);
    return json_string(id);
}

static json_t *path_of(Converter *converter, const WuMapObject *object) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < object->path_count; i++)
        json_array_append_new(list, add_point(converter, object->path[i]));
    return list;
}

static json_t *reference_to(Converter *converter, const json_t *value, const WuField *field) {
    char number[32];
    snprintf(number, sizeof number, "#%.0f", fmin(fabs(json_number_value(value)), 1e10));
    const char *id = json_is_string(value) ? json_string_value(value) : number;
    if (!*id || strcmp(id, "#0") == 0) return NULL;
    const json_t *index = json_object_get(converter->indices, id);
    const WuMapObject *other = index ? &converter->file->objects.items[json_integer_value(index)] : NULL;
    if (other && other->path && field->type == WU_FIELD_VEC3 && wu_field_length(field) > 1)
        return path_of(converter, other);
    json_object_set_new(converter->wanted, id, json_true());
    return json_string(id);
}

/* Older maps have no types for their properties, and Tiled puts a colour's alpha first. */
static json_t *from_text(json_t *value, const WuField *field) {
    const char *text = json_string_value(value);
    double number;
    if (field->type == WU_FIELD_TEXT) return json_incref(value);
    if (!*text) return NULL;
    if (field->type == WU_FIELD_COLOR && strlen(text) == 9 && strspn(text + 1, "0123456789abcdefABCDEF") == 8)
        return json_sprintf("#%s%.2s", text + 3, text + 1);
    if (field->type == WU_FIELD_BOOL && (wu_same_name(text, "true") || wu_same_name(text, "false")))
        return json_boolean(wu_same_name(text, "true"));
    bool numeric = field->type <= WU_FIELD_DOUBLE && !field->names && !field->inner;
    return numeric && wu_parse_number(text, '.', &number) ? json_real(number) : json_incref(value);
}

static json_t *fields_of(Converter *converter, json_t *properties, const WuType *type);

/* NULL for a value that is empty. `field` is NULL if there is none, which the scene then reports. */
static json_t *value_for(Converter *converter, json_t *value, const WuField *field) {
    const json_t *path = json_object_get(value, "//file"), *point = json_object_get(value, "//point");
    char address[WU_ADDRESS_SIZE];
    if (json_is_null(value)) return NULL;
    if (json_is_string(path))
        return wu_scene_address_of(converter->reader, json_string_value(path), address)
                   ? json_string(address)
                   : json_incref(json_object_get(value, "//text"));
    if (!field) return json_incref(value);
    if (point) {
        double drop = converter->side_view ? json_number_value(json_object_get(value, "//foot")) : 0;
        return add_point(converter, (WuVec2){(float)json_number_value(json_array_get(point, 0)),
                                             (float)(json_number_value(json_array_get(point, 1)) + drop)});
    }
    if (json_is_array(value)) {
        json_t *list = json_array();
        for (size_t i = 0; i < json_array_size(value); i++)
            json_array_append_new(list, value_for(converter, json_array_get(value, i), field));
        return list;
    }
    if (json_is_object(value))
        return field->type == WU_FIELD_STRUCT ? fields_of(converter, value, field->inner) : json_incref(value);
    if (field->type == WU_FIELD_ENTITY || field->type == WU_FIELD_VEC3)
        return reference_to(converter, value, field);
    return json_is_string(value) ? from_text(value, field) : json_incref(value);
}

/* A list also fills in the field that has its name and "_count". It takes over the value. */
static void set_field(json_t *fields, const WuType *type, const char *name, json_t *value) {
    char count[300];
    snprintf(count, sizeof count, "%s_count", name);
    if (json_is_array(value) && wu_scene_field(type, count) && !json_object_get(fields, count))
        json_object_set_new(fields, count, json_integer((json_int_t)json_array_size(value)));
    if (value) json_object_set_new(fields, name, value);
}

static bool is_ours(const char *name) {
    static const char *const ours[] = {"asset", "solid", "one_way", "zone", "state", "name"};
    for (size_t i = 0; i < WU_COUNT(ours); i++)
        if (wu_same_name(name, ours[i])) return true;
    return false;
}

static json_t *fields_of(Converter *converter, json_t *properties, const WuType *type) {
    json_t *fields = json_object();
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at)) {
        const char *name = json_object_iter_key(at);
        const WuField *field = wu_scene_field(type, name);
        if (field || !is_ours(name))
            set_field(fields, type, name, value_for(converter, json_object_iter_value(at), field));
    }
    return fields;
}

/* One of our own properties, unless the kind has a field that takes it. */
static json_t *own_property(const WuMapObject *object, const WuType *type, const char *name) {
    for (void *at = json_object_iter(object->properties); at;
         at = json_object_iter_next(object->properties, at))
        if (wu_same_name(json_object_iter_key(at), name) && !wu_scene_field(type, name))
            return json_object_iter_value(at);
    return NULL;
}

static bool is_on(const WuMapObject *object, const WuType *type, const char *name) {
    const json_t *value = own_property(object, type, name);
    return json_is_true(value) || (json_is_string(value) && wu_same_name(json_string_value(value), "true"));
}

static bool lacks(const json_t *fields, const WuType *type, const char *name, WuFieldType wanted) {
    const WuField *field = wu_scene_field(type, name);
    return field && field->type == wanted && !json_object_get(fields, name);
}

/* What its shape says goes into fields of these names, if the kind has them. */
static json_t *all_fields_of(Converter *converter, const WuType *type) {
    const WuMapObject *object = converter->object;
    json_t *fields = fields_of(converter, object->properties, type);
    if (lacks(fields, type, "size", WU_FIELD_VEC2))
        set_field(fields, type, "size",
                  json_pack("[ff]", (double)WU_PIXELS(object->size.x), (double)WU_PIXELS(object->size.y)));
    if (object->path && lacks(fields, type, "path", WU_FIELD_VEC3))
        set_field(fields, type, "path", path_of(converter, object));
    if (object->text && lacks(fields, type, "text", WU_FIELD_TEXT))
        set_field(fields, type, "text", json_string(object->text));
    if (object->flipped && lacks(fields, type, "flipped", WU_FIELD_BOOL))
        set_field(fields, type, "flipped", json_true());
    return fields;
}

/* The outlines that it would have given the map are its entity's. LDtk's entities have only a box. */
static void add_solids(const Converter *converter, json_t *thing, const WuType *type) {
    const WuMapObject *object = converter->object;
    bool one_way = is_on(object, type, "one_way");
    for (uint32_t i = 0; i < object->outline_count; i++)
        converter->file->outlines.items[object->first_outline + i].entity = true;
    if (wu_scene_field(type, "solid") || wu_scene_field(type, "one_way")) return;
    if (object->outline_count) {
        json_object_set_new(thing, "solid", wu_object_solids(converter->file, object, converter->side_view));
    } else if (one_way ? converter->side_view : is_on(object, type, "solid")) {
        json_object_set_new(thing, "solid", wu_object_box(object, converter->side_view));
        json_object_set_new(json_object_get(thing, "solid"), "one_way", json_boolean(one_way));
    }
}

/* Its tile is no longer scenery. With `drawn`, this gives a map of that one tile. */
static const WuTileMap *take_stamp(const Converter *converter, bool drawn) {
    const WuMapObject *object = converter->object;
    const WuTileMap *tiles = &converter->file->tiles;
    const WuMapLayer *layer = tiles->layers;
    if (!object->stamp) return NULL;
    while (layer->key != object->layer_key) layer++;
    WuStamp *stamp = (WuStamp *)&layer->stamps[object->stamp - 1];
    stamp->entity = true;
    WuTileMap *picture =
        drawn && !layer->hidden ? wu_scene_allocate(converter->reader, 1, sizeof *picture) : NULL;
    if (picture)
        *picture = (WuTileMap){.sets = tiles->sets,
                               .slots = tiles->slots,
                               .layers = layer,
                               .picture = stamp,
                               .anchor = wu_object_anchor(object, converter->side_view)};
    return picture;
}

static json_t *begin_thing(const Converter *converter) {
    const WuMapObject *object = converter->object;
    json_t *thing = json_pack("{ssso}", "id", object->id, "at",
                              place_of(converter, wu_object_anchor(object, converter->side_view)));
    if (*object->name) json_object_set_new(thing, "name", json_string(object->name));
    return thing;
}

/* One with a kind, an asset or a zone. False if it has none of them. */
static bool add_actor(Converter *converter) {
    const WuMapObject *object = converter->object;
    bool actor = *object->kind && (!object->kind_of_tile || wu_scene_kind(converter->reader, object->kind));
    const WuKind *kind = actor ? wu_scene_kind(converter->reader, object->kind) : NULL;
    const WuType *type = kind ? &kind->type : NULL;
    json_t *named = own_property(object, NULL, "asset"),
           *asset = named ? value_for(converter, named, NULL) : NULL,
           *state = own_property(object, type, "state");
    if (json_is_string(asset) && !json_string_length(asset)) json_decref(asset), asset = NULL;
    if (!actor && !asset && !is_on(object, NULL, "zone")) return false;
    json_t *thing = begin_thing(converter);
    const WuTileMap *picture = actor || asset ? take_stamp(converter, !asset) : NULL;
    if (asset && object->degrees != 0)
        json_object_set_new(thing, "turn", wu_vector_json(wu_vec3(0, 0, -fmodf(object->degrees, 360))));
    if (asset) json_object_set_new(thing, "asset", asset);
    if (actor) json_object_set_new(thing, "kind", json_string(object->kind));
    if (kind) json_object_set_new(thing, "fields", all_fields_of(converter, type));
    if (kind && json_string_length(state)) json_object_set(thing, "state", state);
    if (actor) add_solids(converter, thing, type);
    if (is_on(object, type, "zone"))
        json_object_set_new(thing, "zone", wu_object_box(object, converter->side_view));
    if (converter->failed) json_decref(thing);
    /* The core looks a picture up as it draws, so a new one needn't replace its entity. */
    else if (picture)
        converter->failed = !wu_scene_add_tiles(converter->reader, thing, object->where, picture, 1);
    else converter->failed = !wu_scene_add_thing(converter->reader, thing, object->where);
    return true;
}

static void add_objects(Converter *converter) {
    const WuMapObject *objects = converter->file->objects.items;
    uint32_t count = converter->file->objects.count;
    bool *added = wu_scene_allocate(converter->reader, count + 1, sizeof *added);
    converter->failed |= !added;
    for (uint32_t i = 0; i < count; i++)
        json_object_set_new(converter->indices, objects[i].id, json_integer(i));
    for (uint32_t i = 0; added && i < count && !converter->failed; i++) {
        converter->object = &objects[i];
        converter->points = 0;
        added[i] = add_actor(converter);
    }
    for (uint32_t i = 0; added && i < count && !converter->failed; i++) {
        converter->object = &objects[i];
        if (!added[i] && (*objects[i].name || json_object_get(converter->wanted, objects[i].id)))
            converter->failed =
                !wu_scene_add_thing(converter->reader, begin_thing(converter), objects[i].where);
    }
}

static void release(void *file) {
    wu_map_free(file);
    free(file);
}

static WuMapFile *read_file(WuSceneReader *reader, const char *path, const char *part, WuProblem *problem) {
    uint64_t key = wu_digest_add(wu_text_digest(path), wu_text_digest(part)) | 1;
    WuMapFile *file = wu_scene_shared(reader, key);
    if (file) return file;
    file = calloc(1, sizeof *file);
    if (!file) return wu_problem(problem, "%s: out of memory", path), NULL;
    if (!wu_scene_share(reader, file, release, key)) return NULL;
    bool read = wu_map_read(file, path, part, problem);
    for (uint32_t i = 0; i < file->files.count; i++)
        if (!wu_scene_add_file(reader, file->files.items[i])) return NULL;
    return read ? file : NULL;
}

bool wu_read_map_scene(WuSceneReader *reader, const char *path, const char *part, WuProblem *problem) {
    Converter converter = {reader, read_file(reader, path, part, problem), wu_scene_is_side_view(reader),
                           .failed = false};
    /* The core mends a map in place when its file changes, which keeps the tiles that were changed in play. */
    if (!converter.file ||
        !wu_scene_add_tiles(reader, json_pack("{ss}", "id", "#tiles"), path, &converter.file->tiles, 1))
        return false;
    converter.indices = json_object();
    converter.wanted = json_object();
    add_objects(&converter);
    json_decref(converter.indices);
    json_decref(converter.wanted);
    return !converter.failed;
}
