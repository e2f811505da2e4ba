/* The values that all of Tiled's things have: shapes, colours and custom properties. */
#include "tiled.h"

#include "../words.h"
#include <jansson.h>
#include <stdio.h>
#include <string.h>

enum { ELLIPSE_POINTS = 16 };

WuJson wu_tiled_member(WuTiledObject object, const char *key) {
    WuJson own = wu_map_member(object.own, key);
    return own.value || !object.base.value ? own : wu_map_member(object.base, key);
}

WuTiledFrame wu_tiled_frame(WuTiledObject object) {
    float angle = WU_DEGREES(fmodf(wu_map_pixels(wu_tiled_member(object, "rotation"), 0), 360));
    float sine = wu_sin(angle), cosine = wu_cos(angle);
    /* Quarter turns are exact. */
    if (fabsf(sine * cosine) < 1e-5f) sine = floorf(sine + 0.5f), cosine = floorf(cosine + 0.5f);
    return (WuTiledFrame){
        {wu_map_pixels(wu_json_member(object.own, "x"), 0), wu_map_pixels(wu_json_member(object.own, "y"), 0)},
        {cosine, sine},
        {-sine, cosine}};
}

WuVec2 wu_tiled_direction(const WuTiledFrame *frame, WuVec2 own) {
    return (WuVec2){frame->x_axis.x * own.x + frame->y_axis.x * own.y,
                    frame->x_axis.y * own.x + frame->y_axis.y * own.y};
}

WuVec2 wu_tiled_point(const WuTiledFrame *frame, WuVec2 own) {
    WuVec2 turned = wu_tiled_direction(frame, own);
    return (WuVec2){frame->origin.x + turned.x, frame->origin.y + turned.y};
}

/* An ellipse fills its box. A capsule is a circle as wide as the box's shorter side, drawn out along the other.
 */
static WuVec2 point_round(WuVec2 size, uint32_t index, bool capsule) {
    float angle = ((float)index + (capsule ? 0.5f : 0)) * (2 * WU_PI / ELLIPSE_POINTS), x = wu_cos(angle),
          y = wu_sin(angle);
    WuVec2 half = {size.x / 2, size.y / 2}, radii = half;
    if (capsule) radii.x = radii.y = wu_min(half.x, half.y);
    return (WuVec2){half.x + x * radii.x + copysignf(half.x - radii.x, x),
                    half.y + y * radii.y + copysignf(half.y - radii.y, y)};
}

WuTiledShape wu_tiled_shape(WuMapFile *file, WuTiledObject object, WuVec2 offset) {
    WuJson polygon = wu_tiled_member(object, "polygon"),
           list = polygon.value ? polygon : wu_tiled_member(object, "polyline");
    WuVec2 size = {wu_map_pixels(wu_tiled_member(object, "width"), 0),
                   wu_map_pixels(wu_tiled_member(object, "height"), 0)};
    bool capsule = wu_json_bool(wu_tiled_member(object, "capsule"), false);
    bool curved = capsule || wu_json_bool(wu_tiled_member(object, "ellipse"), false);
    WuTiledShape shape = {
        .open = list.value && !polygon.value, .round = curved && size.x == size.y, .drawn = list.value != NULL};
    if (shape.drawn) shape.count = wu_json_item_count(list, WU_MAX_OUTLINE_POINTS);
    else if (size.x > 0 && size.y > 0) shape.count = curved ? ELLIPSE_POINTS : 4;
    shape.points = shape.count ? wu_map_allocate(file, object.own, shape.count, sizeof *shape.points) : NULL;
    if (!shape.points) return (WuTiledShape){0};
    WuTiledFrame frame = wu_tiled_frame(object);
    frame.origin = (WuVec2){frame.origin.x + offset.x, frame.origin.y + offset.y};
    for (uint32_t i = 0; i < shape.count; i++) {
        WuVec2 own = {i == 1 || i == 2 ? size.x : 0, i >= 2 ? size.y : 0};
        if (shape.drawn)
            own = (WuVec2){wu_map_pixels(wu_json_required(wu_json_item(list, i), "x"), 0),
                           wu_map_pixels(wu_json_required(wu_json_item(list, i), "y"), 0)};
        else if (curved) own = point_round(size, i, capsule && !shape.round);
        shape.points[i] = wu_tiled_point(&frame, own);
    }
    return shape;
}

void wu_tiled_add_outlines(WuMapFile *file, WuJson place, WuTiledShape shape, bool one_way) {
    if (!shape.open && shape.count >= 3)
        wu_map_has_memory(place, wu_list_add(&file->outlines, (WuMapOutline){shape.points, shape.count, one_way,
                                                                             .round = shape.round}));
    for (uint32_t i = 1; shape.open && i < shape.count; i++) {
        WuVec2 from = shape.points[i - 1], to = shape.points[i],
               *band = wu_map_allocate(file, place, 4, sizeof *band);
        if (!band) return;
        WuVec2 thick = 2 * fabsf(to.x - from.x) >= fabsf(to.y - from.y) ? (WuVec2){0, 1} : (WuVec2){1, 0};
        band[0] = from, band[1] = to;
        band[2] = (WuVec2){to.x + thick.x, to.y + thick.y},
        band[3] = (WuVec2){from.x + thick.x, from.y + thick.y};
        wu_map_has_memory(place,
                          wu_list_add(&file->outlines, (WuMapOutline){band, 4, one_way, .round = false}));
    }
}

static json_t *value_of(WuJson property) {
    WuJson value = wu_json_required(property, "value");
    const char *type = wu_json_text(wu_json_member(property, "type"), "", SIZE_MAX);
    char path[WU_PATH_SIZE];
    if (strcmp(type, "list") == 0) {
        json_t *list = json_array();
        for (WuJson item = {0}; wu_json_next_item(value, &item);)
            wu_map_has_memory(item, json_array_append_new(list, value_of(item)) == 0);
        return list;
    }
    if (strcmp(type, "int") == 0 || strcmp(type, "float") == 0 || strcmp(type, "object") == 0)
        wu_json_number(value, 0, -1e300, 1e300);
    if (strcmp(type, "bool") == 0) wu_json_bool(value, false);
    const char *text = strcmp(type, "file") == 0 ? wu_json_text(value, "", WU_PATH_SIZE) : "";
    if (!*text || !wu_map_resolve(value, text, path)) return json_incref(value.value);
    return json_pack("{soso}", "//file", json_string_nocheck(path), "//text", json_string(text));
}

void wu_tiled_add_properties(WuJson owner, json_t *properties) {
    for (WuJson each = {0}; wu_json_next_item(wu_json_member(owner, "properties"), &each);) {
        const char *name = wu_json_text(wu_json_required(each, "name"), "", 256);
        wu_map_has_memory(each, json_object_set_new(properties, name, value_of(each)) == 0);
    }
}

WuJson wu_tiled_property(WuJson owner, const char *name) {
    for (WuJson each = {0}; wu_json_next_item(wu_json_member(owner, "properties"), &each);)
        if (wu_same_name(wu_json_text(wu_json_required(each, "name"), "", 256), name))
            return wu_json_required(each, "value");
    return (WuJson){.file = owner.file};
}

bool wu_tiled_flag(WuJson owner, const char *name, bool fallback) {
    WuJson value = wu_tiled_property(owner, name);
    const char *text = wu_json_is_text(value) ? wu_json_text(value, "", SIZE_MAX) : "";
    if (wu_same_name(text, "true") || wu_same_name(text, "false")) return wu_same_name(text, "true");
    if (!wu_json_present(value) || wu_json_is_bool(value)) return wu_json_bool(value, fallback);
    return wu_json_fail(value, "the property \"%s\" must be a bool", name);
}

WuColor wu_tiled_color(WuJson place, WuColor fallback) {
    const char *text = wu_json_text(place, "", 16), *digits = text + (*text == '#');
    char turned[24];
    if (strlen(digits) == 8) snprintf(turned, sizeof turned, "#%s%.2s", digits + 2, digits);
    else snprintf(turned, sizeof turned, "#%s", digits);
    if (*text && !wu_parse_color(turned, &fallback))
        wu_json_fail(place, "\"%s\" is not a colour such as \"#ff8800\"", text);
    return fallback;
}

/* Only Tiled 1.9 calls it "class". */
const char *wu_tiled_class(WuJson owner) {
    const char *type = wu_json_text(wu_json_member(owner, "type"), "", 256);
    return *type ? type : wu_json_text(wu_json_member(owner, "class"), "", 256);
}
