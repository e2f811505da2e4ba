/* What a thing has beside its looks and its fields: solids, a zone, a light and a body. And a scene's floor. */
#include "../prefab/reader.h"
#include "reader.h"

#define MOST WU_MAX_COORDINATE
#define MOST_SOLIDS 4096

static WuVec3 read_at(WuJson object) { return wu_read_vector(wu_json_member(object, "at"), wu_vec3(0, 0, 0)); }

static float read_degrees(WuJson object, const char *key, float low, float high) {
    return WU_DEGREES(wu_json_float(wu_json_member(object, key), 0, low, high));
}

static uint32_t read_layers(WuJson object) {
    return (uint32_t)wu_json_integer(wu_json_member(object, "layers"), 0, 0, UINT32_MAX);
}

/* A box has a "size", and a cylinder a "radius" and a "height". */
static void read_extent(WuJson object, WuVec3 *size, float *radius) {
    WuJson box = wu_json_member(object, "size"), height = wu_json_member(object, "height");
    *radius = wu_read_length(object, "radius", 0);
    *size = wu_read_size(box, 0, 0);
    if (wu_json_present(height) && *radius == 0)
        wu_json_fail(height, "this goes with a \"radius\"; a box has a \"size\"");
    size->y = wu_json_float(height, size->y, 0, MOST);
}

static void read_heights(WuSceneReader *reader, WuJson rows, WuSolid *solid) {
    if (!wu_json_present(rows)) return;
    solid->rows = wu_json_item_count(rows, WU_MAX_HEIGHTS);
    solid->columns = wu_json_item_count(wu_json_item(rows, 0), WU_MAX_HEIGHTS / (solid->rows + !solid->rows));
    if (solid->rows < 2 || solid->columns < 2)
        wu_json_fail(rows, "a height field needs two rows of two heights");
    if (!(solid->size.x > 0 && solid->size.z > 0)) wu_json_fail(rows, "a height field needs a \"size\"");
    float *heights = wu_json_ok(rows)
                         ? wu_scene_allocate(reader, (size_t)solid->rows * solid->columns, sizeof *heights)
                         : NULL;
    for (WuJson row = {0}; heights && wu_json_next_item(rows, &row);)
        wu_json_floats(row, heights + row.index * solid->columns, solid->columns, -MOST, MOST);
    solid->heights = heights;
}

static void read_mesh(WuSceneReader *reader, WuJson object, WuSolid *solid) {
    WuJson points = wu_json_member(object, "vertices"), corners = wu_json_member(object, "indices");
    if (!wu_json_present(points) && !wu_json_present(corners)) return;
    solid->vertex_count = wu_json_item_count(wu_json_required(object, "vertices"), 3 * WU_MAX_TRIANGLES);
    solid->index_count = wu_json_item_count(corners, 3 * WU_MAX_TRIANGLES);
    uint32_t count = wu_json_present(corners) ? solid->index_count : solid->vertex_count;
    if (!count || count % 3)
        wu_json_fail(wu_json_present(corners) ? corners : points,
                     "a mesh needs three corners for each triangle, and has %u", (unsigned)count);
    if (wu_length(solid->size) > 0) wu_json_fail(object, "a mesh has no \"size\": its vertices are in metres");
    WuVec3 *vertices = wu_scene_allocate(reader, solid->vertex_count, sizeof *vertices);
    uint32_t *indices =
        solid->index_count ? wu_scene_allocate(reader, solid->index_count, sizeof *indices) : NULL;
    for (WuJson point = {0}; vertices && wu_json_next_item(points, &point);)
        vertices[point.index] = wu_read_vector(point, wu_vec3(0, 0, 0));
    for (WuJson corner = {0}; indices && wu_json_next_item(corners, &corner);)
        indices[corner.index] = (uint32_t)wu_json_integer(corner, 0, 0, (int64_t)solid->vertex_count - 1);
    solid->vertices = vertices;
    solid->indices = indices;
}

static WuSolid read_solid(WuSceneReader *reader, WuJson object) {
    wu_json_keys(object, "at", "turn", "size", "radius", "height", "ramp", "heights", "vertices", "indices",
                 "one_way", "color", "note");
    WuJson color = wu_json_member(object, "color");
    WuSolid solid = {read_at(object), .yaw = read_degrees(object, "turn", -MOST, MOST)};
    solid.ramp = wu_json_bool(wu_json_member(object, "ramp"), false);
    solid.one_way = wu_json_bool(wu_json_member(object, "one_way"), false);
    solid.color = wu_json_color(color, (WuColor){0});
    read_extent(object, &solid.size, &solid.radius);
    read_heights(reader, wu_json_member(object, "heights"), &solid);
    read_mesh(reader, object, &solid);
    int surfaces = solid.ramp + (solid.heights != NULL) + (solid.vertices != NULL);
    if (surfaces + (solid.radius > 0) > 1)
        wu_json_fail(object, "a solid can have only one of \"radius\", \"ramp\", \"heights\" and \"vertices\"");
    if (solid.ramp ? !(solid.size.x > 0 && solid.size.z > 0)
                   : !solid.vertices && solid.radius == 0 && wu_length(solid.size) == 0)
        wu_json_fail(object, "\"size\" is missing");
    if (!surfaces && solid.color.a > 0)
        wu_json_fail(color, "a box or a cylinder isn't drawn: give the thing an \"asset\"");
    return solid;
}

static void read_solids(WuSceneReader *reader, WuJson place, WuThing *thing) {
    static const char *const ways[] = {[WU_SOLID_BY_BOX] = "box", [WU_SOLID_BY_MESH] = "mesh"};
    if (!wu_json_present(place)) return;
    thing->solidity = WU_SOLID_NEVER;
    if (wu_json_is_bool(place)) {
        if (wu_json_bool(place, false)) wu_json_fail(place, "say how: \"box\" or \"mesh\"");
    } else if (wu_json_is_text(place)) {
        thing->solidity = (WuSolidity)wu_json_choice(place, WU_SOLID_NEVER, ways);
        if (!thing->asset) wu_json_fail(place, "this needs an \"asset\" to take its shape from");
    } else {
        bool several = wu_json_is_list(place);
        uint32_t count = several ? wu_json_item_count(place, MOST_SOLIDS) : 1;
        WuSolid *solids = wu_scene_allocate(reader, count, sizeof *solids);
        for (uint32_t i = 0; solids && i < count; i++)
            solids[i] = read_solid(reader, several ? wu_json_item(place, i) : place);
        thing->solids = solids;
        thing->solid_count = count;
    }
}

/* With no kind there is nobody of its own to tell. */
static const WuZoneShape *read_zone(WuSceneReader *reader, WuJson place, bool has_kind) {
    static const char *const tells[] = {"owner", "body", "all"};
    WuZoneShape *zone = wu_json_present(place) ? wu_scene_allocate(reader, 1, sizeof *zone) : NULL;
    if (!zone) return NULL;
    wu_json_keys(place, "at", "turn", "size", "radius", "height", "layers", "tells", "note");
    zone->position = read_at(place);
    zone->yaw = read_degrees(place, "turn", -MOST, MOST);
    zone->layers = read_layers(place);
    zone->tells =
        (WuTell)wu_json_choice(wu_json_member(place, "tells"), has_kind ? WU_TELL_OWNER : WU_TELL_ALL, tells);
    read_extent(place, &zone->size, &zone->radius);
    if (zone->radius == 0 && wu_length(zone->size) == 0)
        wu_json_fail(place, "a zone needs a \"size\" or a \"radius\"");
    return zone;
}

static const WuLight *read_light(WuSceneReader *reader, WuJson place) {
    WuLight *light = wu_json_present(place) ? wu_scene_allocate(reader, 1, sizeof *light) : NULL;
    if (!light) return NULL;
    wu_json_keys(place, "at", "color", "range", "strength", "direction", "cone", "note");
    light->position = read_at(place);
    light->color = wu_json_color(wu_json_member(place, "color"), (WuColor){0});
    light->range = wu_read_length(place, "range", 0);
    light->strength = wu_read_length(place, "strength", 0);
    light->direction = wu_read_vector(wu_json_member(place, "direction"), wu_vec3(0, 0, 0));
    light->cone = read_degrees(place, "cone", 0, 180);
    return light;
}

static const WuBody *read_body(WuSceneReader *reader, WuJson place) {
    WuBody *body = wu_json_present(place) ? wu_scene_allocate(reader, 1, sizeof *body) : NULL;
    if (!body) return NULL;
    wu_json_keys(place, "radius", "height", "layers", "ghost", "firm", "step_height", "max_slope", "note");
    body->radius = wu_json_float(wu_json_required(place, "radius"), 1, 0.001f, WU_MAX_RADIUS);
    body->height = wu_read_length(place, "height", 0);
    body->layers = read_layers(place);
    body->ghost = wu_json_bool(wu_json_member(place, "ghost"), false);
    body->firm = wu_json_bool(wu_json_member(place, "firm"), false);
    body->step_height = wu_read_length(place, "step_height", 0);
    body->max_slope = read_degrees(place, "max_slope", 0, 85);
    return body;
}

void wu_scene_read_fixtures(WuSceneReader *reader, WuJson place, WuThing *thing) {
    read_solids(reader, wu_json_member(place, "solid"), thing);
    thing->zone =
        read_zone(reader, wu_json_member(place, "zone"), wu_json_present(wu_json_member(place, "kind")));
    thing->light = read_light(reader, wu_json_member(place, "light"));
    thing->body = read_body(reader, wu_json_member(place, "body"));
}

const WuFloor *wu_scene_read_floor(WuSceneReader *reader, WuJson place) {
    WuFloor *floor = wu_json_present(place) ? wu_scene_allocate(reader, 1, sizeof *floor) : NULL;
    if (!floor) return NULL;
    wu_json_keys(place, "at", "turn", "size", "gravity", "bottomless", "side_view", "note");
    WuJson edge = wu_json_member(place, "size");
    WuVec2 size = wu_read_pair(edge, 0, 0, WU_MAX_FLOOR);
    *floor = (WuFloor){read_at(place), size.x, size.y, .yaw = read_degrees(place, "turn", -MOST, MOST)};
    floor->gravity = wu_read_length(place, "gravity", 0);
    floor->bottomless = wu_json_bool(wu_json_member(place, "bottomless"), false);
    floor->side_view = wu_json_bool(wu_json_member(place, "side_view"), false);
    if (floor->side_view) floor->depth = 0;
    else if ((size.x > 0) != (size.y > 0)) wu_json_fail(edge, "a floor needs both a width and a depth");
    return floor;
}
