/* LDtk's entities, and their fields. */
#include "ldtk.h"

#include <jansson.h>
#include <string.h>

static json_t *point_of(WuJson value, const WuMapLayer *layer) {
    double x = (double)wu_map_pixels(wu_json_required(value, "cx"), 0),
           y = (double)wu_map_pixels(wu_json_required(value, "cy"), 0);
    if (!layer) return json_null();
    return json_pack("{s[ff]sf}", "//point", (double)layer->offset.x + (x + 0.5) * (double)layer->cell.x,
                     (double)layer->offset.y + (y + 0.5) * (double)layer->cell.y, "//foot",
                     (double)layer->cell.y / 2);
}

/* What is in a level that isn't being read is left null. */
static json_t *value_of(const WuLdtk *ldtk, WuJson value, const char *type, const WuMapLayer *layer) {
    char path[WU_PATH_SIZE];
    if (!value.value || json_is_null(value.value)) return json_null();
    if (wu_json_is_list(value)) {
        json_t *list = json_array();
        for (WuJson item = {0}; wu_json_next_item(value, &item);)
            wu_map_has_memory(item, json_array_append_new(list, value_of(ldtk, item, type, layer)) == 0);
        return list;
    }
    if (strcmp(type, "Point") == 0) return point_of(value, layer);
    if (strcmp(type, "EntityRef") == 0)
        return json_object_get(ldtk->levels, wu_ldtk_text(value, "levelIid"))
                   ? json_string(wu_ldtk_text(value, "entityIid"))
                   : json_null();
    if (strcmp(type, "FilePath") != 0) return json_incref(value.value);
    const char *text = wu_json_text(value, "", WU_PATH_SIZE);
    if (!wu_map_resolve((WuJson){.file = ldtk->definitions.file}, text, path)) return json_null();
    return json_pack("{soso}", "//file", json_string_nocheck(path), "//text", json_string(text));
}

json_t *wu_ldtk_fields(const WuLdtk *ldtk, WuJson owner, const WuMapLayer *layer) {
    json_t *fields = json_object();
    for (WuJson field = {0}; wu_json_next_item(wu_map_member(owner, "fieldInstances"), &field);) {
        char type[32] = "";
        const char *written = wu_ldtk_text(field, "__type");
        if (strncmp(written, "Array<", 6) == 0) written += 6;
        if (strcspn(written, ">") < sizeof type) memcpy(type, written, strcspn(written, ">"));
        if (strcmp(type, "Tile") == 0) continue;
        json_t *value = value_of(ldtk, wu_json_member(field, "__value"), type, layer);
        wu_map_has_memory(field, json_object_set_new(fields, wu_ldtk_text(field, "__identifier"), value) == 0);
    }
    return fields;
}

static void add_picture(WuLdtk *ldtk, WuJson place, WuVec2 at, WuVec2 pivot, WuMapObject *object) {
    uint32_t id = wu_ldtk_picture(ldtk, wu_json_member(place, "__tile"));
    if (!id) return;
    WuJson definition = wu_ldtk_definition(ldtk, "entities", wu_json_required(place, "defUid"));
    const char *mode = wu_ldtk_text(definition, "tileRenderMode");
    WuVec2 own = wu_tile_type(&ldtk->file->tiles, id)->size, size = object->size;
    float fit = wu_min(size.x / own.x, size.y / own.y);
    if (strcmp(mode, "FitInside") == 0) size = (WuVec2){own.x * fit, own.y * fit};
    else if (strncmp(mode, "FullSize", 8) == 0) size = own;
    WuStamp stamp = wu_tile_stamp(id, size, (WuVec2){at.x - pivot.x * size.x, at.y + (1 - pivot.y) * size.y});
    stamp.opacity = wu_json_float(wu_map_member(definition, "tileOpacity"), 1, 0, 1);
    if (wu_map_add_stamp(ldtk->file, place, stamp)) object->stamp = ldtk->file->stamps.count;
}

void wu_ldtk_read_entities(WuLdtk *ldtk, WuJson place, const WuMapLayer *layer, const char *level) {
    WuMapFile *file = ldtk->file;
    for (WuJson entity = {0}; wu_json_next_item(wu_map_member(place, "entityInstances"), &entity);) {
        WuVec2 at = wu_json_vec2(wu_json_required(entity, "px"), (WuVec2){0, 0}, -WU_MAX_MAP_REACH,
                                 WU_MAX_MAP_REACH),
               pivot = wu_json_vec2(wu_json_member(entity, "__pivot"), (WuVec2){0, 0}, -16, 16);
        WuMapObject object = {
            .id = wu_map_copy(file, entity, wu_json_text(wu_json_required(entity, "iid"), "", 256)),
            .kind = wu_map_copy(file, entity, wu_ldtk_text(entity, "__identifier")),
            .size = {wu_json_float(wu_json_member(entity, "width"), 0, 0, WU_MAX_MAP_REACH),
                     wu_json_float(wu_json_member(entity, "height"), 0, 0, WU_MAX_MAP_REACH)},
            .properties = wu_ldtk_fields(ldtk, entity, layer),
            .layer_key = layer->key};
        const char *name = json_string_value(json_object_get(object.properties, "name"));
        object.name = wu_map_copy(file, entity, name ? name : "");
        object.where = wu_map_print(file, entity, "%s: level \"%s\": the %s at (%.0f, %.0f)", place.file->path,
                                    level, object.kind, (double)at.x, (double)at.y);
        object.middle = (WuVec2){layer->offset.x + at.x + (0.5f - pivot.x) * object.size.x,
                                 layer->offset.y + at.y + (0.5f - pivot.y) * object.size.y};
        object.foot = (WuVec2){object.middle.x, object.middle.y + object.size.y / 2};
        if (wu_map_member(entity, "__tile").value) add_picture(ldtk, entity, at, pivot, &object);
        object.stands = object.stamp || pivot.y == 1;
        wu_map_add_object(file, entity, object);
    }
}
