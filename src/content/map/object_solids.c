#include "object_solids.h"

#include <jansson.h>

/* Metres that they reach in the direction that the map doesn't show. */
#define THICKNESS 4.0f

json_t *wu_vector_json(WuVec3 vector) {
    return json_pack("[fff]", (double)vector.x, (double)vector.y, (double)vector.z);
}

/* From its entity: halfway through from the side, and on the floor from above. */
static WuVec3 offset_of(const WuMapObject *object, WuVec2 pixel, bool side_view) {
    WuVec2 anchor = wu_object_anchor(object, side_view);
    float x = WU_PIXELS(pixel.x - anchor.x), down = WU_PIXELS(pixel.y - anchor.y);
    return side_view ? wu_vec3(x, -down, 0) : wu_vec3(x, 0, down);
}

static json_t *box_of(const WuMapObject *object, WuPixelBox box, bool round, bool side_view) {
    WuVec2 size = {WU_PIXELS(box.high.x - box.low.x), WU_PIXELS(box.high.y - box.low.y)};
    WuVec2 under = {(box.low.x + box.high.x) / 2, side_view ? box.high.y : (box.low.y + box.high.y) / 2};
    json_t *at = wu_vector_json(offset_of(object, under, side_view));
    if (round)
        return json_pack("{sosfsf}", "at", at, "radius", (double)size.x / 2, "height", (double)THICKNESS);
    return json_pack(
        "{soso}", "at", at, "size",
        wu_vector_json(side_view ? wu_vec3(size.x, size.y, THICKNESS) : wu_vec3(size.x, THICKNESS, size.y)));
}

json_t *wu_object_box(const WuMapObject *object, bool side_view) {
    WuVec2 middle = object->middle, half = {object->size.x / 2, object->size.y / 2};
    return box_of(object,
                  (WuPixelBox){{middle.x - half.x, middle.y - half.y}, {middle.x + half.x, middle.y + half.y}},
                  false, side_view);
}

/* Two triangles for each edge. */
static json_t *fence_of(const WuMapObject *object, const WuMapOutline *outline, bool side_view) {
    static const uint32_t ends[] = {0, 1, 1, 0, 1, 0};
    static const float sides[] = {0, 0, 1, 0, 1, 1};
    json_t *vertices = json_array();
    for (uint32_t i = 0; i < 6 * outline->point_count; i++) {
        WuVec3 point =
            offset_of(object, outline->points[(i / 6 + ends[i % 6]) % outline->point_count], side_view);
        if (side_view) point.z = (sides[i % 6] - 0.5f) * THICKNESS;
        else point.y = sides[i % 6] * THICKNESS;
        json_array_append_new(vertices, wu_vector_json(point));
    }
    return json_pack("{so}", "vertices", vertices);
}

static json_t *solid_of(const WuMapObject *object, const WuMapOutline *outline, bool side_view) {
    WuPixelBox box = {outline->points[0], outline->points[0]};
    bool square = outline->point_count == 4, round = outline->round && !side_view;
    for (uint32_t i = 0; i < outline->point_count; i++) {
        WuVec2 point = outline->points[i], next = outline->points[(i + 1) % outline->point_count];
        box = (WuPixelBox){{wu_min(box.low.x, point.x), wu_min(box.low.y, point.y)},
                           {wu_max(box.high.x, point.x), wu_max(box.high.y, point.y)}};
        square &= point.x == next.x || point.y == next.y;
    }
    json_t *solid =
        square || round ? box_of(object, box, round, side_view) : fence_of(object, outline, side_view);
    json_object_set_new(solid, "one_way", json_boolean(outline->one_way));
    return solid;
}

json_t *wu_object_solids(const WuMapFile *file, const WuMapObject *object, bool side_view) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < object->outline_count; i++) {
        const WuMapOutline *outline = &file->outlines.items[object->first_outline + i];
        if (side_view || !outline->one_way) json_array_append_new(list, solid_of(object, outline, side_view));
    }
    return list;
}
