/* One entry of "things": who it is, where it stands, and the copies and other things that it brings. */
#include "../words.h"
#include "reader.h"
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In the reader's table a name leads to a thing's index plus one, or to this if several have it. */
#define SEVERAL UINT32_MAX

/* One copy of an entry. */
typedef struct Copy {
    WuJson place;
    WuFrame frame;
    WuPlacement own; /* Within the frame. */
    char name[WU_THING_NAME_SIZE], id[WU_THING_NAME_SIZE];
    const WuThingExtras *extras;
} Copy;

static uint64_t within(uint64_t salt, const char *text) { return wu_digest_add(salt, wu_text_digest(text)); }
static uint64_t as_name(uint64_t digest) { return wu_digest_add(digest, 'n'); }
static uint64_t as_id(uint64_t digest) { return wu_digest_add(digest, 'i'); }
static uint64_t as_scene(uint64_t digest) { return wu_digest_add(digest, 's'); }

void wu_scene_name_fault(WuSceneReader *reader, const char *name) {
    WuProblem *problem = reader->problem;
    if (*name && problem && !reader->fault_is_named) wu_problem(problem, "%s (in \"%s\")", problem->text, name);
    reader->fault_is_named |= *name != 0;
}

static void note_name(WuSceneReader *reader, uint64_t digest, uint32_t value) {
    uint32_t *noted = wu_scene_note(reader, digest);
    if (noted) *noted = *noted ? SEVERAL : value;
}

/* In its own scene, and in those that hold that one without naming it. */
static void enter_name(WuSceneReader *reader, const WuNest *nest, uint64_t (*as)(uint64_t), const char *text,
                       uint32_t thing) {
    for (; *text && nest; nest = nest->named ? NULL : nest->outer)
        note_name(reader, as(within(nest->salt, text)), thing + 1);
}

static uint32_t find_thing(const WuSceneReader *reader, uint64_t salt, const char *name) {
    uint32_t found = wu_scene_noted(reader, as_id(within(salt, name)));
    if (!found) found = wu_scene_noted(reader, as_name(within(salt, name)));
    const char *slash = found ? NULL : strchr(name, '/');
    if (!slash) return found;
    char first[WU_THING_NAME_SIZE];
    snprintf(first, sizeof first, "%.*s", (int)(slash - name), name);
    found = wu_scene_noted(reader, as_scene(within(salt, first)));
    return found && found != SEVERAL ? find_thing(reader, reader->store->things.items[found - 1].key, slash + 1)
                                     : found;
}

uint32_t wu_scene_look_up(WuSceneReader *reader, WuJson place, uint64_t salt, const char *name) {
    enum { MOST_COMPARED = 2000 };
    uint32_t found = find_thing(reader, salt, name), count = 0;
    if (found && found != SEVERAL) return found;
    const char *names[MOST_COMPARED];
    for (uint32_t i = 0; i < reader->store->things.count && count < MOST_COMPARED; i++) {
        /* As this scene would write it. */
        const char *own = reader->store->things.items[i].name;
        while (own && *own && find_thing(reader, salt, own) != i + 1)
            own = strchr(own, '/') ? strchr(own, '/') + 1 : NULL;
        if (own && *own) names[count++] = own;
    }
    if (found) wu_json_fail(place, "several things are named \"%.*s\"", wu_quoted_length(name), name);
    else
        wu_json_fail(place, "no thing is named \"%.*s\"%s%s", wu_quoted_length(name), name, count ? "; " : "",
                     count ? wu_hint(name, names, count).text : "");
    wu_scene_ok(reader, place);
    return 0;
}

/* One with no name is known by what and where it is, so that adding others before it changes nothing. */
static uint64_t make_key(WuSceneReader *reader, const Copy *copy) {
    const char *identity = *copy->id ? copy->id : copy->name;
    uint64_t key = within(copy->frame.nest->salt, identity);
    if (!*identity) {
        static const char *const keys[] = {"kind", "asset", "scene"};
        for (size_t i = 0; i < WU_COUNT(keys); i++)
            key = within(key, wu_json_text(wu_json_member(copy->place, keys[i]), "", SIZE_MAX));
        key = wu_digest_vec3(wu_digest_add(key, copy->frame.group), copy->own.pose.position);
    }
    uint32_t *noted = wu_scene_note(reader, key), before = noted ? (*noted)++ : 0;
    if (before && *identity)
        wu_json_fail(wu_json_member(copy->place, *copy->id ? "id" : "name"), "another thing has this %s",
                     *copy->id ? "id" : "name");
    return before ? wu_digest_add(key, before) : key;
}

static uint64_t digest_keys(WuSceneReader *reader, WuJson place, const char *const *keys, size_t count) {
    uint64_t digest = 0;
    for (size_t i = 0; i < count; i++) {
        WuJson member = wu_json_member(place, keys[i]);
        if (member.value) digest += within(wu_scene_digest(reader, member), keys[i]);
    }
    return digest;
}

/* Of all but its pose, its notes, and the things that it holds. */
static void set_digests(WuSceneReader *reader, const Copy *copy, WuThing *thing) {
    static const char *const data[] = {"kind", "state", "fields", "offers"};
    static const char *const rest[] = {"asset", "solid", "zone", "light", "body", "see_through"};
    uint64_t parent = thing->parent ? reader->store->things.items[thing->parent - 1].key : 0;
    uint64_t of_data = digest_keys(reader, copy->place, data, WU_COUNT(data));
    thing->data_digest = wu_digest_add(of_data, parent);
    uint64_t digest = wu_digest_vec3(wu_digest_float(copy->extras->digest, thing->pose.scale), thing->stretch);
    digest = wu_digest_add(wu_digest_add(digest, parent), thing->forgets + 2u * thing->moves);
    thing->digest = digest + of_data + digest_keys(reader, copy->place, rest, WU_COUNT(rest));
}

static const char *read_state(WuSceneReader *reader, WuJson place, const WuKind *kind) {
    if (!wu_json_present(place) || reader->shelves->without_game) return NULL;
    const char *names[WU_MAX_STATES];
    uint32_t count = kind && kind->machine.state_count <= WU_MAX_STATES ? kind->machine.state_count : 0;
    for (uint32_t i = 0; i < count; i++) names[i] = kind->machine.states[i].name;
    if (!count) return wu_json_fail(place, "only a thing whose kind has states can start in one"), NULL;
    int state = wu_json_choose(place, -1, names, count);
    return state < 0 ? NULL : names[state];
}

static bool is_in_range(const WuPlacement *placement) {
    WuVec3 at = placement->pose.position, scale = wu_times(placement->stretch, placement->pose.scale);
    const float most = WU_MAX_COORDINATE;
    return fabsf(at.x) <= most && fabsf(at.y) <= most && fabsf(at.z) <= most &&
           wu_max(scale.x, wu_max(scale.y, scale.z)) <= most &&
           wu_min(scale.x, wu_min(scale.y, scale.z)) >= 1 / most;
}

static WuThing describe(WuSceneReader *reader, const Copy *copy, const WuPlacement *placement) {
    WuJson place = copy->place;
    bool has_kind = wu_json_present(wu_json_member(place, "kind"));
    WuThing thing = {.key = make_key(reader, copy),
                     .name =
                         *copy->name ? wu_scene_copy_text(reader, copy->frame.nest->prefix, copy->name) : "",
                     .pose = placement->pose,
                     .stretch = placement->stretch,
                     .parent = copy->frame.parent,
                     .known = has_kind || *copy->name || *copy->id,
                     .moves = has_kind || *copy->name || copy->frame.parent,
                     .tiles = copy->extras->tiles};
    if (strlen(thing.name) >= WU_THING_NAME_SIZE)
        wu_json_fail(place, "its name, with those of the scenes that it is in, has more than %d bytes",
                     WU_THING_NAME_SIZE - 1);
    if (!is_in_range(placement))
        wu_json_fail(place, "with the things that it is in, its place or scale is out of range");
    thing.kind = wu_scene_read_kind(reader, wu_json_member(place, "kind"));
    thing.asset = wu_scene_read_prefab(reader, wu_json_member(place, "asset"));
    thing.state = read_state(reader, wu_json_member(place, "state"), thing.kind);
    thing.forgets = !wu_json_bool(wu_json_member(place, "remember"), !copy->frame.forgets);
    thing.see_through = wu_json_bool(wu_json_member(place, "see_through"), false);
    set_digests(reader, copy, &thing);
    if (wu_scene_ok(reader, place)) wu_scene_read_fixtures(reader, place, &thing);
    if (copy->extras->solid_count) {
        thing.solids = copy->extras->solids;
        thing.solid_count = copy->extras->solid_count;
    }
    return thing;
}

/* The "fields" of a nested scene are those of its things, by their names. */
static void read_nested(WuSceneReader *reader, const Copy *copy, WuFrame frame, uint32_t index) {
    WuJson address = wu_json_member(copy->place, "scene");
    const WuThing *thing = &reader->store->things.items[index];
    const WuNest *outer = frame.nest;
    WuNest nest = {outer, wu_json_text(address, "", WU_ADDRESS_SIZE),
                   *thing->name ? wu_scene_copy_text(reader, thing->name, "/") : outer->prefix, thing->key,
                   *thing->name != 0};
    uint32_t first_reference = reader->references.count;
    enter_name(reader, outer, as_scene, copy->name, index);
    frame.nest = &nest;
    frame.group = 0;
    wu_scene_read_nested(reader, address, frame);
    for (WuJson fields = {0}; wu_json_next_member(wu_json_member(copy->place, "fields"), &fields);) {
        uint32_t found = wu_scene_look_up(reader, fields, nest.salt, fields.key);
        if (!found || !wu_scene_spend(reader, fields, (reader->references.count - first_reference) / 16))
            return;
        wu_scene_read_fields(reader, fields, (WuFieldsToRead){found - 1, first_reference, .salt = outer->salt});
        WuThing *changed = &reader->store->things.items[found - 1];
        uint64_t digest = wu_scene_digest(reader, fields);
        changed->data_digest = wu_digest_add(changed->data_digest, digest);
        changed->digest = wu_digest_add(changed->digest, digest);
    }
}

/* What a thing with a kind holds is attached to it. What any other holds is only placed from it. */
static void read_contents(WuSceneReader *reader, const Copy *copy, const WuPlacement *placement,
                          uint32_t index) {
    WuJson place = copy->place;
    const WuThing *thing = &reader->store->things.items[index];
    bool attaches = wu_json_present(wu_json_member(place, "kind"));
    WuFrame frame = copy->frame;
    frame.placement = attaches ? (WuPlacement){{.scale = 1}, {1, 1, 1}} : *placement;
    frame.parent = attaches ? index + 1 : frame.parent;
    frame.group = thing->key;
    frame.forgets = thing->forgets;
    if (wu_json_present(wu_json_member(place, "scene"))) {
        if (attaches)
            wu_json_fail(
                place, "a thing can't have both a \"kind\" and a \"scene\": list the scene in its \"things\"");
        read_nested(reader, copy, frame, index);
    } else {
        WuFieldsToRead how = {index, reader->references.count, frame.nest->salt, .optional = true};
        wu_scene_read_fields(reader, wu_json_member(place, "offers"), how);
        how.optional = false;
        how.first_reference =
            wu_json_present(wu_json_member(place, "offers")) ? how.first_reference : UINT32_MAX;
        wu_scene_read_fields(reader, wu_json_member(place, "fields"), how);
    }
    for (WuJson child = {0};
         wu_scene_ok(reader, place) && wu_json_next_item(wu_json_member(place, "things"), &child);)
        wu_scene_read_thing(reader, child, frame, &(WuThingExtras){0});
}

static void add_copy(WuSceneReader *reader, const Copy *copy) {
    WuSceneStore *store = reader->store;
    uint32_t index = store->things.count;
    if (index == WU_MAX_SCENE_THINGS)
        wu_json_fail(copy->place, "more than %d things, with copies and nested scenes", WU_MAX_SCENE_THINGS);
    if (!wu_scene_spend(reader, copy->place, json_object_size(copy->place.value))) return;
    WuPlacement placement = wu_placement_within(&copy->frame.placement, copy->own);
    WuThing thing = describe(reader, copy, &placement);
    if (!wu_scene_ok(reader, copy->place) || !(wu_list_add(&store->things, thing) || wu_scene_starve(reader)))
        return;
    enter_name(reader, copy->frame.nest, as_name, copy->name, index);
    enter_name(reader, copy->frame.nest, as_id, copy->id, index);
    if (reader->visitor) reader->visitor(reader->visitor_user, &thing, copy->place, &copy->frame);
    read_contents(reader, copy, &placement, index);
}

/* Copies are "torch.1", "torch.2" and so on. */
static void name_copy(char text[WU_THING_NAME_SIZE], WuJson place, uint32_t number) {
    const char *name = wu_json_text(place, "", WU_THING_NAME_SIZE - 8);
    if (*name && number) snprintf(text, WU_THING_NAME_SIZE, "%s.%u", name, (unsigned)number);
    else snprintf(text, WU_THING_NAME_SIZE, "%s", name);
}

/* With one count, a row along "move". With three, a grid whose spacing along each axis that is. */
static void add_copies(WuSceneReader *reader, Copy copy) {
    WuJson repeat = wu_json_member(copy.place, "repeat"), count = wu_json_required(repeat, "count");
    wu_json_keys(repeat, "count", "move", "note");
    bool repeats = wu_json_present(repeat), is_grid = wu_json_is_list(count);
    if (is_grid && json_array_size(count.value) != 3) wu_json_fail(count, "expected one number, or three");
    uint64_t counts[3] = {1, 1, 1};
    for (uint32_t axis = 0; axis < (is_grid ? 3u : 1u); axis++)
        counts[axis] =
            (uint64_t)wu_json_integer(is_grid ? wu_json_item(count, axis) : count, 1, 1, WU_MAX_SCENE_THINGS);
    WuVec3 move =
        wu_json_vec3(wu_json_required(repeat, "move"), wu_vec3(0, 0, 0), -WU_MAX_COORDINATE, WU_MAX_COORDINATE);
    WuVec3 first = copy.own.pose.position;
    uint64_t total = counts[0] * counts[1] * counts[2];
    if (total > WU_MAX_SCENE_THINGS) wu_json_fail(count, "more than %d copies", WU_MAX_SCENE_THINGS);
    for (uint64_t i = 0; i < total && wu_scene_ok(reader, copy.place); i++) {
        uint64_t row = i / counts[0], layer = row / counts[1];
        WuVec3 steps = {(float)(i % counts[0]), (float)(row % counts[1]), (float)layer};
        copy.own.pose.position =
            is_grid ? wu_add(first, wu_scaled(steps, move)) : wu_along(first, move, steps.x);
        name_copy(copy.name, wu_json_member(copy.place, "name"), repeats ? (uint32_t)i + 1 : 0);
        name_copy(copy.id, wu_json_member(copy.place, "id"), repeats ? (uint32_t)i + 1 : 0);
        add_copy(reader, &copy);
    }
}

void wu_scene_read_thing(WuSceneReader *reader, WuJson place, WuFrame frame, const WuThingExtras *extras) {
    if (place.file->adopted) wu_json_keys(place, WU_THING_KEYS, "offers");
    else wu_json_keys(place, WU_THING_KEYS);
    if (++frame.depth > WU_MAX_SCENE_DEPTH)
        wu_json_fail(place, "things and scenes are nested more than %d deep", WU_MAX_SCENE_DEPTH);
    add_copies(reader, (Copy){place, frame, wu_read_placement(place), .extras = extras});
    const char *name = json_string_value(json_object_get(place.value, "name"));
    if (!wu_scene_ok(reader, place) && name && strlen(name) < WU_THING_NAME_SIZE && !place.file->adopted)
        wu_scene_name_fault(reader, name);
}
