/* The small values that every part of a prefab file is made of. */
#include "reader.h"

#include "../words.h"
#include <jansson.h>
#include <string.h>

#define MOST_MEMBERS 100

bool wu_read_is_small(WuJson object) {
    return json_object_size(object.value) <= MOST_MEMBERS ||
           wu_json_fail(object, "more than %d keys and comments", MOST_MEMBERS);
}

bool wu_read_had_memory(WuJson place, bool had) { return had || wu_json_fail(place, "out of memory"); }

float wu_read_length(WuJson object, const char *key, float fallback) {
    return wu_json_float(wu_json_member(object, key), fallback, 0, WU_MAX_PREFAB_NUMBER);
}

WuVec3 wu_read_vector(WuJson place, WuVec3 fallback) {
    return wu_json_vec3(place, fallback, -WU_MAX_PREFAB_NUMBER, WU_MAX_PREFAB_NUMBER);
}

WuVec3 wu_read_angles(WuJson place) { return wu_times(wu_read_vector(place, wu_vec3(0, 0, 0)), WU_DEGREES(1)); }

WuVec3 wu_read_size(WuJson place, float fallback, float least) {
    if (wu_json_is_list(place)) return wu_json_vec3(place, wu_vec3(1, 1, 1), least, WU_MAX_PREFAB_NUMBER);
    float size = wu_json_float(place, fallback, least, WU_MAX_PREFAB_NUMBER);
    return wu_vec3(size, size, size);
}

WuVec2 wu_read_pair(WuJson place, float fallback, float least, float most) {
    if (wu_json_is_list(place)) return wu_json_vec2(place, (WuVec2){fallback, fallback}, least, most);
    float both = wu_json_float(place, fallback, least, most);
    return (WuVec2){both, both};
}

const char *wu_read_name(WuPrefabReader *reader, WuJson place, const char *name) {
    if (!name[0] || strlen(name) >= WU_PREFAB_NAME_SIZE)
        wu_json_fail(place, "a name has from 1 to %d bytes", WU_PREFAB_NAME_SIZE - 1);
    for (const char *at = name; *at; at++)
        if ((unsigned char)*at < ' ') wu_json_fail(place, "a name can't hold a tab, a line break or the like");
    const char *copy = wu_builder_name(reader->builder, name);
    return wu_read_had_memory(place, copy) ? copy : "";
}

void wu_read_unknown(WuJson place, const char *what, const char *name, const char *const *names, size_t count) {
    wu_json_fail(place, "no %s is named \"%.*s\"%s%s", what, wu_quoted_length(name), name, count ? "; " : "",
                 count ? wu_hint(name, names, count).text : "");
}

uint32_t wu_read_joint(WuPrefabReader *reader, WuJson place, const char *name) {
    const WuPrefab *prefab = &reader->builder->prefab;
    int joint = wu_prefab_joint(prefab, name);
    if (joint > 0) return (uint32_t)joint;
    const char *names[WU_MAX_JOINTS];
    for (uint32_t i = 1; i < prefab->joint_count; i++) names[i - 1] = prefab->joints[i].name;
    wu_read_unknown(place, "part", name, names, prefab->joint_count - 1);
    return 0;
}
