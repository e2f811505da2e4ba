/* A thing's kind, its fields by name, and its references to other things. */
#include "../words.h"
#include "reader.h"
#include <float.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BETWEEN_WORDS "_- "

static int lowered(char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; }

/* Editors have their own habits: MaxHp, max_hp and "Max HP" are one name. */
static bool is_alike(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, BETWEEN_WORDS);
        b += strspn(b, BETWEEN_WORDS);
        if (!*a || lowered(*a) != lowered(*b)) return !*a && !*b;
    }
}

/* The one that is spelled so, else the first that is alike, else -1. `names` may have NULL gaps. */
static int find_name(const char *name, const char *const *names, uint32_t count) {
    for (int exactly = 1; exactly >= 0; exactly--)
        for (uint32_t i = 0; i < count; i++)
            if (names[i] && (exactly ? strcmp(names[i], name) == 0 : is_alike(names[i], name))) return (int)i;
    return -1;
}

static int compare_kinds(const void *a, const void *b) {
    return strcmp((*(const WuKind *const *)a)->type.name, (*(const WuKind *const *)b)->type.name);
}

/* In the order of their names, so that the result doesn't depend on the linker's. */
static bool list_kinds(WuSceneReader *reader) {
    uint32_t count = wu_list_kinds(NULL, 0);
    if (!wu_list_room(&reader->kinds, count) || !wu_list_room(&reader->kind_names, count))
        return wu_scene_starve(reader);
    reader->kinds.count = wu_list_kinds(reader->kinds.items, count);
    qsort((void *)reader->kinds.items, count, sizeof(const WuKind *), compare_kinds);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = reader->kinds.items[i]->type.name;
        reader->kind_names.items[i] = strcmp(name, "WuLostKind") == 0 ? NULL : name;
    }
    return true;
}

const WuKind *wu_scene_kind(WuSceneReader *reader, const char *name) {
    if (reader->shelves->without_game || (!reader->kinds.count && !list_kinds(reader))) return NULL;
    int found = find_name(name, reader->kind_names.items, reader->kinds.count);
    return found < 0 ? NULL : reader->kinds.items[found];
}

const WuField *wu_scene_field(const WuType *type, const char *name) {
    const WuField *found = type ? wu_field_find(type, name) : NULL;
    for (uint32_t i = 0; type && !found && i < type->field_count; i++)
        if (is_alike(type->fields[i].name, name)) found = &type->fields[i];
    return found;
}

const WuKind *wu_scene_read_kind(WuSceneReader *reader, WuJson place) {
    const char *name = wu_json_text(place, NULL, WU_THING_NAME_SIZE);
    const WuKind *kind = name ? wu_scene_kind(reader, name) : NULL;
    if (kind || !name || reader->shelves->without_game || reader->failed) return kind;
    wu_json_fail(place, "the game has no kind \"%s\"; %s", name,
                 wu_hint(name, reader->kind_names.items, reader->kinds.count).text);
    return NULL;
}

/* Where a value goes. */
typedef struct Target {
    WuSceneReader *reader;
    const WuFieldsToRead *how;
    char *data;
    uint32_t offset; /* Of the struct that the field is in. */
    const WuField *field;
} Target;

static void drop_earlier_links(const Target *target, uint32_t element) {
    const WuSceneReader *reader = target->reader;
    for (uint32_t i = target->how->first_reference; i < reader->references.count; i++) {
        WuReference *earlier = &reader->references.items[i];
        if (earlier->owner == target->how->thing && earlier->link.field == target->field &&
            earlier->link.offset == target->offset && earlier->link.element == element)
            earlier->link.field = NULL;
    }
}

/* A row's id may be a number. */
static void add_link(const Target *target, uint32_t element, WuJson place) {
    WuReference reference = {
        place, target->how->salt, target->how->thing, {target->field, target->offset, .element = element}};
    char number[24];
    bool is_row = target->field->inner != NULL, is_number = is_row && wu_json_is_number(place);
    if (is_number)
        snprintf(number, sizeof number, "%lld", (long long)wu_json_integer(place, 0, INT64_MIN, INT64_MAX));
    const char *text = is_number ? number : wu_json_text(place, "", WU_THING_NAME_SIZE);
    if (is_row) reference.link.row = wu_scene_copy_text(target->reader, "", text);
    if (*text && !wu_list_add(&target->reader->references, reference)) wu_scene_starve(target->reader);
}

static int64_t read_enum(const WuField *field, WuJson place) {
    if (wu_json_is_number(place)) return wu_json_integer(place, 0, 0, (int64_t)field->name_count - 1);
    int found = find_name(wu_json_text(place, "", SIZE_MAX), field->names, field->name_count);
    return found >= 0 ? found : wu_json_choose(place, 0, field->names, field->name_count);
}

/* As Blender has it, a colour may be three or four shares. */
static void read_color(WuJson place, float *shares) {
    WuColor color = wu_json_is_list(place) ? (WuColor){.a = 1} : wu_json_color(place, (WuColor){0});
    memcpy(shares, &color, sizeof color);
    if (wu_json_is_list(place)) wu_json_floats(place, shares, json_array_size(place.value) == 4 ? 4 : 3, 0, 1);
}

static WuValue read_value(const WuField *field, WuJson place) {
    WuValue value = {0};
    if (field->ranged) wu_json_number(place, 0, field->low, field->high);
    switch (field->type) {
    case WU_FIELD_BOOL:
        value.integer = wu_json_is_number(place) ? wu_json_integer(place, 0, 0, 1) : wu_json_bool(place, false);
        break;
    case WU_FIELD_FLOAT:
    case WU_FIELD_DOUBLE: value.real = wu_json_number(place, 0, -DBL_MAX, DBL_MAX); break;
    case WU_FIELD_VEC2: wu_json_floats(place, value.floats, 2, -FLT_MAX, FLT_MAX); break;
    case WU_FIELD_VEC3: wu_json_floats(place, value.floats, 3, -FLT_MAX, FLT_MAX); break;
    case WU_FIELD_COLOR: read_color(place, value.floats); break;
    case WU_FIELD_TEXT:
        value.text = wu_json_text(place, "", wu_field_element_size(field));
        value.length = (uint32_t)strlen(value.text);
        break;
    case WU_FIELD_HANDLE:
    case WU_FIELD_TRANSIENT: wu_json_fail(place, "only the game's code can set this field"); break;
    default:
        value.integer =
            field->names ? read_enum(field, place)
                         : wu_json_integer(place, 0, field->type == WU_FIELD_UINT64 ? 0 : INT64_MIN, INT64_MAX);
    }
    return value;
}

static void read_struct(Target target, const WuType *type, const char *prefix, WuJson object);

static void read_element(const Target *target, uint32_t element, WuJson place) {
    const WuField *field = target->field;
    char *object = target->data + target->offset;
    if (field->type == WU_FIELD_STRUCT) {
        Target inner = *target;
        inner.offset += field->offset + element * wu_field_element_size(field);
        if (!json_is_null(place.value)) read_struct(inner, field->inner, "", place);
        return;
    }
    bool is_link = field->inner || field->type == WU_FIELD_ENTITY ||
                   (field->type == WU_FIELD_VEC3 && wu_json_is_text(place));
    drop_earlier_links(target, element);
    if (json_is_null(place.value)) {
        wu_field_set(field, object, element, &(WuValue){0});
    } else if (is_link) {
        add_link(target, element, place);
    } else {
        WuValue value = read_value(field, place);
        if (wu_json_ok(place) && !wu_field_set(field, object, element, &value))
            wu_json_fail(place, "%g doesn't fit this field's type", json_number_value(place.value));
    }
}

/* `size` is of what the list stands for: the whole field, or one of its rows. A short list leaves zeros. */
static void read_elements(const Target *target, uint32_t dimension, uint32_t first, WuJson place) {
    const WuField *field = target->field;
    uint32_t size = dimension ? field->strides[dimension - 1] : field->size,
             element = wu_field_element_size(field);
    bool is_list_of_one = wu_json_is_list(place) && json_array_size(place.value) <= 1;
    if (dimension == WU_COUNT(field->strides) || field->type == WU_FIELD_TRANSIENT ||
        (size == element && !is_list_of_one)) {
        read_element(target, first, place);
        return;
    }
    uint32_t stride = field->strides[dimension] > element ? field->strides[dimension] : element;
    uint32_t count = json_is_null(place.value) ? 0 : wu_json_item_count(place, size / stride);
    for (uint32_t i = 0; i < count; i++)
        read_elements(target, dimension + 1, first + i * (stride / element), wu_json_item(place, i));
}

/* WU_FIELDS may list "stats.speed", which a file can also write as an object within an object. */
static void read_struct(Target target, const WuType *type, const char *prefix, WuJson object) {
    enum { MOST_FIELDS = 256 };
    const char *names[MOST_FIELDS];
    uint32_t count = type->field_count < MOST_FIELDS ? type->field_count : MOST_FIELDS;
    for (uint32_t i = 0; i < count; i++) names[i] = type->fields[i].name;
    for (WuJson member = {0}; wu_json_next_member(object, &member);) {
        char name[WU_THING_NAME_SIZE];
        size_t length = (size_t)snprintf(name, sizeof name - 1, "%s%s", prefix, member.key);
        int found = find_name(name, names, count);
        bool is_group = false;
        for (uint32_t i = 0; found < 0 && length < sizeof name - 2 && i < count; i++)
            is_group |= strncmp(names[i], name, length) == 0 && names[i][length] == '.';
        if (found >= 0) {
            target.field = &type->fields[found];
            read_elements(&target, 0, 0, member);
        } else if (is_group) {
            memcpy(name + length, ".", 2);
            read_struct(target, type, name, member);
        } else if (!target.how->optional) {
            wu_json_fail(member, "%s has no such field; %s", type->name,
                         count ? wu_hint(name, names, count).text : "it lists none in WU_FIELDS");
        }
    }
}

void wu_scene_read_fields(WuSceneReader *reader, WuJson fields, WuFieldsToRead how) {
    WuThing *thing = &reader->store->things.items[how.thing];
    if (!wu_json_present(fields) || reader->shelves->without_game) return;
    if (!thing->kind) {
        if (!how.optional && wu_json_member_count(fields, UINT32_MAX))
            wu_json_fail(fields, "only a thing with a \"kind\" has fields");
        return;
    }
    char *data = thing->data ? (char *)thing->data : wu_scene_allocate(reader, 1, thing->kind->type.size);
    thing->data = data;
    if (data && wu_scene_spend(reader, fields, thing->kind->type.size / 64))
        read_struct((Target){reader, &how, .data = data}, &thing->kind->type, "", fields);
}

/* What a field takes from another thing's place changes when that is moved. */
static void resolve(WuSceneReader *reader, WuReference *reference) {
    WuThing *things = reader->store->things.items, *owner = &things[reference->owner];
    owner->link_count++;
    reader->store->data.reads_tables |= reference->link.row != NULL;
    if (reference->link.row) return;
    uint32_t found =
        wu_scene_look_up(reader, reference->place, reference->salt, json_string_value(reference->place.value));
    if (!found) wu_scene_name_fault(reader, owner->name);
    if (!found) return;
    const WuThing *target = &things[reference->link.thing = found - 1];
    owner->data_digest = wu_digest_add(owner->data_digest, target->key);
    owner->digest = wu_digest_add(owner->digest, target->key);
    if (reference->link.field->type == WU_FIELD_VEC3)
        owner->digest = wu_digest_vec3(owner->digest, target->pose.position);
}

void wu_scene_link(WuSceneReader *reader) {
    WuReference *references = reader->references.items;
    for (uint32_t i = 0; i < reader->references.count && !reader->failed; i++)
        if (references[i].link.field) resolve(reader, &references[i]);
    for (uint32_t i = 0; i < reader->references.count && !reader->failed; i++) {
        WuThing *owner = &reader->store->things.items[references[i].owner];
        if (!references[i].link.field) continue;
        if (!owner->links) {
            owner->links = wu_scene_allocate(reader, owner->link_count, sizeof(WuThingLink));
            owner->link_count = 0;
        }
        if (owner->links) ((WuThingLink *)owner->links)[owner->link_count++] = references[i].link;
    }
}
