/* The tree of parts, to joints, pieces and lights. */
#include "reader.h"

#include <string.h>

#define SMALLEST 0.0001f

/* What a part gets from the one above it. */
typedef struct Place {
    uint32_t joint, depth;
    WuMatrix frame; /* Within that joint. */
    WuMaterial material;
    WuDetail detail;
} Place;

static const char *const shape_names[] = {"sphere", "dome", "box",   "capsule", "cylinder", "cone",
                                          "torus",  "disc", "plane", "wedge",   "star"};

/* One of the keys that only some shapes have. `shapes` holds their names. */
static WuJson shape_key(WuJson part, WuShapeKind kind, const char *key, const char *shapes) {
    WuJson value = wu_json_member(part, key);
    if (wu_json_present(value) && (kind == WU_SHAPE_NONE || !strstr(shapes, shape_names[kind])))
        wu_json_fail(value, "only a %s has this", shapes);
    return value;
}

static WuShape read_shape(WuJson part) {
    static const char *const fades[] = {"out", "in"};
    WuShapeKind kind = (WuShapeKind)wu_json_choice(wu_json_member(part, "shape"), WU_SHAPE_NONE, shape_names);
    WuJson size = wu_json_member(part, "size");
    WuShape shape = {.kind = kind, .size = wu_read_size(size, 1, 0)};
    if (kind == WU_SHAPE_DISC || kind == WU_SHAPE_PLANE) shape.size.y = 1;
    float shortest = wu_min(shape.size.y, wu_min(shape.size.x, shape.size.z));
    if (shortest < SMALLEST) wu_json_fail(size, "each side must be at least %g", (double)SMALLEST);

    shape.taper = wu_json_float(shape_key(part, kind, "taper", "sphere, box, capsule, cylinder or cone"),
                                kind == WU_SHAPE_CONE ? 0.0f : 1.0f, 0, 100);
    shape.round = wu_json_float(shape_key(part, kind, "round", "box or cylinder"),
                                kind == WU_SHAPE_CONE ? 0 : shortest * 0.12f, 0, WU_MAX_PREFAB_NUMBER);
    shape.round = wu_min(shape.round, shortest / 2);
    shape.hole =
        wu_json_float(shape_key(part, kind, "hole", "disc or star"), kind == WU_SHAPE_STAR ? 0.5f : 0, 0, 1);
    shape.arc = WU_DEGREES(wu_json_float(shape_key(part, kind, "arc", "torus or disc"), 360, 0.1f, 360));
    shape.fade = (WuShapeFade)wu_json_choice(shape_key(part, kind, "fade", "disc"), WU_FADE_NONE, fades);
    WuJson sides = shape_key(part, kind, "sides", "cylinder, cone or disc"),
           points = shape_key(part, kind, "points", "star");
    shape.sides = (uint32_t)(kind == WU_SHAPE_STAR ? wu_json_integer(points, 5, 2, WU_MAX_SHAPE_SIDES)
                                                   : wu_json_integer(sides, 0, 3, WU_MAX_SHAPE_SIDES));
    return shape;
}

static void read_light(WuPrefabReader *reader, WuJson light, WuVec3 position) {
    if (!wu_json_present(light)) return;
    wu_read_keys(light, "color", "range", "strength", "note");
    WuLight added = {.position = position,
                     .color = wu_read_color(reader, wu_json_member(light, "color"), wu_rgb(0xffe0b0)),
                     .range = wu_read_length(light, "range", 10),
                     .strength = wu_read_length(light, "strength", 1)};
    if (reader->builder->lights.count == WU_MAX_PREFAB_LIGHTS)
        wu_json_fail(light, "more than %d lights", WU_MAX_PREFAB_LIGHTS);
    wu_read_had_memory(light, wu_list_add(&reader->builder->lights, added));
}

/* Moves `place` into a part: a joint of its own if it has a name. */
static void enter(WuPrefabReader *reader, WuJson part, Place *place, WuTransform rest) {
    WuJson name = wu_json_member(part, "name");
    WuVec3 angles = wu_read_angles(wu_json_member(part, "turn"));
    rest.rotation = wu_quaternion_from_angles(angles);
    WuJson hidden = wu_json_member(part, "hidden");
    if (!wu_json_present(name)) {
        if (wu_json_bool(hidden, false)) wu_json_fail(hidden, "a hidden part needs a \"name\" to be shown by");
        WuMatrix local = wu_matrix_from_transform(&rest);
        place->frame = wu_matrix_multiply(&place->frame, &local);
        return;
    }
    WuJoint joint = {wu_read_name(reader, name, wu_json_text(name, "", SIZE_MAX)),
                     place->joint,
                     place->frame,
                     rest,
                     wu_identity,
                     wu_json_bool(hidden, false)};
    place->joint = wu_builder_add_joint(reader->builder, joint);
    place->frame = wu_identity;
    reader->angles[place->joint] = angles;
    if (!place->joint) wu_json_fail(name, "more than %d named parts", WU_MAX_JOINTS - 1);
}

static void read_part(WuPrefabReader *reader, WuJson part, Place place);

/* `place` has the copy's own frame and material already. */
static void add_copy(WuPrefabReader *reader, WuJson part, Place place, WuTransform rest) {
    if (++reader->part_count > WU_MAX_PARTS)
        wu_json_fail(part, "more than %d parts, after mirroring and repeating", WU_MAX_PARTS);
    enter(reader, part, &place, rest);
    WuPiece piece = {read_shape(part), place.material,
                     wu_matrix_multiply(&reader->builder->at_rest[place.joint], &place.frame), place.joint,
                     place.detail};
    float scale = wu_matrix_scale(&piece.placing);
    if (!(scale < WU_MAX_PREFAB_NUMBER && scale > 1 / WU_MAX_PREFAB_NUMBER))
        wu_json_fail(part, "its scale, with those above it, is more than %g times too large or small",
                     (double)WU_MAX_PREFAB_NUMBER);
    read_light(reader, wu_json_member(part, "light"), piece.placing.origin);
    wu_read_held(reader, part, place.joint, place.frame, place.detail);
    piece.placing.origin =
        wu_matrix_point(&piece.placing, wu_read_vector(wu_json_member(part, "offset"), wu_vec3(0, 0, 0)));
    if (piece.shape.kind != WU_SHAPE_NONE) wu_read_had_memory(part, wu_list_add(&reader->pieces, piece));
    for (WuJson child = {0}; wu_json_next_item(wu_json_member(part, "parts"), &child);)
        read_part(reader, child, place);
}

static void add_repeats(WuPrefabReader *reader, WuJson part, Place place) {
    WuJson repeat = wu_json_member(part, "repeat"), colors = wu_json_member(repeat, "colors");
    wu_read_keys(repeat, "count", "move", "turn", "scale", "colors", "note");
    uint32_t count = (uint32_t)wu_json_integer(wu_json_required(repeat, "count"), 1, 1, WU_MAX_PARTS);
    uint32_t color_count = wu_json_item_count(colors, WU_MAX_PARTS);
    WuVec3 move = wu_read_vector(wu_json_member(repeat, "move"), wu_vec3(0, 0, 0));
    WuVec3 turn = wu_read_angles(wu_json_member(repeat, "turn"));
    WuVec3 scale = wu_read_size(wu_json_member(repeat, "scale"), 1, SMALLEST);
    WuTransform rest = {.position = wu_read_vector(wu_json_member(part, "at"), wu_vec3(0, 0, 0)),
                        .scale = wu_read_size(wu_json_member(part, "scale"), 1, SMALLEST)};
    for (uint32_t i = 0; i < count && wu_json_ok(part); i++) {
        Place copy = place;
        WuMatrix swing = wu_matrix_from_transform(&(WuTransform){
            .rotation = wu_quaternion_from_angles(wu_times(turn, (float)i)), .scale = {1, 1, 1}});
        copy.frame = wu_matrix_multiply(&place.frame, &swing);
        if (color_count)
            copy.material =
                wu_read_material(reader, wu_json_item(colors, i % color_count), part, &place.material);
        add_copy(reader, part, copy, rest);
        rest.position = wu_add(rest.position, move);
        rest.scale = wu_scaled(rest.scale, scale);
    }
}

/* Puts a part on one of the model's joints, in metres whatever the model's own scale. */
static void read_anchor(WuPrefabReader *reader, WuJson on, Place *place) {
    if (!wu_json_present(on)) return;
    place->joint = wu_read_joint(reader, on, wu_json_text(on, "", WU_PREFAB_NAME_SIZE));
    place->frame =
        wu_matrix_from_pose((WuPose){.scale = wu_matrix_scale(&reader->builder->joints[place->joint].unbind)});
}

static void read_part(WuPrefabReader *reader, WuJson part, Place place) {
    static const char *const details[] = {"near", "middle", "far", "crowd"};
    static const char *const mirrors[] = {NULL, "x", "z", "xz"}; /* A bit for each axis. */
    wu_read_keys(part, "name", "at", "turn", "scale", "shape", "size", "offset", "mirror", "repeat", "detail",
                 "light", "on", "hidden", "prefab", "model", "parts", "taper", "round", "sides", "arc", "hole",
                 "fade", "points", WU_MATERIAL_KEYS, "note");
    if (++place.depth > WU_MAX_PART_DEPTH)
        wu_json_fail(part, "parts are nested more than %d deep", WU_MAX_PART_DEPTH);
    read_anchor(reader, wu_json_member(part, "on"), &place);
    place.material = wu_read_material(reader, wu_json_member(part, "color"), part, &place.material);
    place.detail = (WuDetail)wu_json_choice(wu_json_member(part, "detail"), (int)place.detail, details);
    int mirror = wu_json_choice(wu_json_member(part, "mirror"), 0, mirrors);
    for (int flips = 0; flips <= mirror; flips++) {
        if (flips & ~mirror) continue;
        Place image = place;
        if (flips & 1) image.frame.x = wu_times(image.frame.x, -1);
        if (flips & 2) image.frame.z = wu_times(image.frame.z, -1);
        add_repeats(reader, part, image);
    }
}

void wu_read_parts(WuPrefabReader *reader, WuJson parts) {
    Place top = {.frame = wu_identity, .material = wu_plain_material, .detail = WU_DETAIL_COUNT};
    reader->first_part_joint = reader->builder->prefab.joint_count;
    for (WuJson part = {0}; wu_json_next_item(parts, &part);) read_part(reader, part, top);
    if (reader->held_triangles) wu_builder_measure(reader->builder);
    WuProblem cause;
    if (wu_json_ok(parts) &&
        !wu_pieces_build(reader->builder, reader->pieces.items, reader->pieces.count, &cause))
        wu_json_fail(parts, "%s", cause.text);
}
