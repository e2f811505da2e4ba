#include "json.h"

#include "words.h"
#include <jansson.h>
#include <string.h>

bool wu_json_is_object(WuJson place) { return wu_json_ok(place) && json_is_object(place.value); }
bool wu_json_is_list(WuJson place) { return wu_json_ok(place) && json_is_array(place.value); }
bool wu_json_is_text(WuJson place) { return wu_json_ok(place) && json_is_string(place.value); }
bool wu_json_is_number(WuJson place) { return wu_json_ok(place) && json_is_number(place.value); }
bool wu_json_is_bool(WuJson place) { return wu_json_ok(place) && json_is_boolean(place.value); }

/* True if the value is there and `fits`. One that is there and doesn't is a fault. */
static bool expect(WuJson place, bool fits, const char *wanted) {
    static const char *const found[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list",  [JSON_STRING] = "text",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null",
    };
    if (!place.value || !wu_json_ok(place)) return false;
    return fits || wu_json_fail(place, "expected %s, found %s", wanted, found[json_typeof(place.value)]);
}

static bool expect_object(WuJson place) { return expect(place, json_is_object(place.value), "an object"); }
static bool expect_list(WuJson place) { return expect(place, json_is_array(place.value), "a list"); }

WuJson wu_json_member(WuJson object, const char *key) {
    if (!expect_object(object)) return (WuJson){.file = object.file, .parent = object.parent, .key = key};
    return (WuJson){object.file, json_object_get(object.value, key), object.value, key, 0};
}

WuJson wu_json_required(WuJson object, const char *key) {
    WuJson member = wu_json_member(object, key);
    if (object.value && !member.value) wu_json_fail(object, "\"%s\" is missing", key);
    return member;
}

WuJson wu_json_item(WuJson list, size_t index) {
    if (!expect_list(list)) return (WuJson){.file = list.file, .parent = list.parent, .key = list.key};
    return (WuJson){list.file, json_array_get(list.value, index), list.value, NULL, index};
}

bool wu_json_next_item(WuJson list, WuJson *item) {
    *item = wu_json_item(list, item->file ? item->index + 1 : 0);
    return item->value != NULL;
}

bool wu_json_next_member(WuJson object, WuJson *member) {
    if (!expect_object(object)) return false;
    void *at = member->file ? json_object_iter_next(object.value, json_object_key_to_iter(member->key))
                            : json_object_iter(object.value);
    while (at && strncmp(json_object_iter_key(at), "//", 2) == 0) at = json_object_iter_next(object.value, at);
    if (!at) return false;
    size_t index = member->file ? member->index + 1 : 0;
    *member = (WuJson){object.file, json_object_iter_value(at), object.value, json_object_iter_key(at), index};
    return true;
}

bool wu_json_only_keys(WuJson object, const char *const *keys) {
    for (WuJson member = {0}; wu_json_next_member(object, &member);) {
        size_t i = 0;
        while (keys[i] && strcmp(keys[i], member.key) != 0) i++;
        if (!keys[i]) wu_json_fail(member, "unknown key; %s", wu_hint(member.key, keys, i).text);
    }
    return wu_json_ok(object);
}

static uint32_t limit_count(WuJson place, size_t count, uint32_t most) {
    if (count > most) wu_json_fail(place, "has %zu entries, and the limit is %u", count, (unsigned)most);
    return count > most ? 0 : (uint32_t)count;
}

uint32_t wu_json_item_count(WuJson list, uint32_t most) {
    return expect_list(list) ? limit_count(list, json_array_size(list.value), most) : 0;
}

uint32_t wu_json_member_count(WuJson object, uint32_t most) {
    size_t count = 0;
    for (WuJson member = {0}; wu_json_next_member(object, &member);) count++;
    return limit_count(object, count, most);
}

bool wu_json_bool(WuJson place, bool fallback) {
    return expect(place, json_is_boolean(place.value), "true or false") ? json_is_true(place.value) : fallback;
}

double wu_json_number(WuJson place, double fallback, double low, double high) {
    if (!expect(place, json_is_number(place.value), "a number")) return fallback;
    double number = json_number_value(place.value);
    if (number >= low && number <= high) return number;
    wu_json_fail(place, "%g must be from %g to %g", number, low, high);
    return fallback;
}

float wu_json_float(WuJson place, float fallback, float low, float high) {
    /* Rounded first, so that 0.1 is within a range that begins or ends at 0.1f. */
    double number = wu_json_number(place, (double)fallback, -3e38, 3e38);
    if (!wu_json_present(place)) return fallback;
    if ((float)number >= low && (float)number <= high) return (float)number;
    return (float)wu_json_number(place, (double)fallback, (double)low, (double)high);
}

int64_t wu_json_integer(WuJson place, int64_t fallback, int64_t low, int64_t high) {
    if (!expect(place, json_is_number(place.value), "a whole number")) return fallback;
    double real = json_number_value(place.value);
    bool whole = json_is_integer(place.value) || (real == floor(real) && fabs(real) < 0x1p63);
    int64_t number = json_is_integer(place.value) ? json_integer_value(place.value) : whole ? (int64_t)real : 0;
    if (whole && number >= low && number <= high) return number;
    if (real != floor(real) && high == INT64_MAX) wu_json_fail(place, "%g must be a whole number", real);
    else
        wu_json_fail(place, "%g must be a whole number from %lld to %lld", real, (long long)low,
                     (long long)high);
    return fallback;
}

const char *wu_json_text(WuJson place, const char *fallback, size_t size) {
    if (!expect(place, json_is_string(place.value), "text")) return fallback;
    size_t length = json_string_length(place.value);
    if (length < size) return json_string_value(place.value);
    wu_json_fail(place, "has %zu bytes, and the limit is %zu", length, size - 1);
    return fallback;
}

int wu_json_choose(WuJson place, int fallback, const char *const *names, size_t count) {
    const char *text = wu_json_text(place, NULL, SIZE_MAX);
    if (!text) return fallback;
    for (size_t i = 0; i < count; i++)
        if (names[i] && strcmp(names[i], text) == 0) return (int)i;
    wu_json_fail(place, "\"%.*s\" is unknown; %s", wu_quoted_length(text), text,
                 wu_hint(text, names, count).text);
    return fallback;
}

bool wu_json_floats(WuJson place, float *numbers, uint32_t count, float low, float high) {
    if (!expect(place, json_is_array(place.value), "a list of numbers")) return false;
    size_t found = json_array_size(place.value);
    if (found != count) return wu_json_fail(place, "expected %u numbers, found %zu", (unsigned)count, found);
    for (uint32_t i = 0; i < count; i++) numbers[i] = wu_json_float(wu_json_item(place, i), 0, low, high);
    return wu_json_ok(place);
}

WuVec2 wu_json_vec2(WuJson place, WuVec2 fallback, float low, float high) {
    float v[2] = {0};
    return wu_json_floats(place, v, 2, low, high) ? (WuVec2){v[0], v[1]} : fallback;
}

WuVec3 wu_json_vec3(WuJson place, WuVec3 fallback, float low, float high) {
    float v[3] = {0};
    return wu_json_floats(place, v, 3, low, high) ? (WuVec3){v[0], v[1], v[2]} : fallback;
}

WuColor wu_json_color(WuJson place, WuColor fallback) {
    if (!expect(place, json_is_string(place.value), "a colour such as \"#ff8800\"")) return fallback;
    const char *text = json_string_value(place.value);
    if (!wu_parse_color(text, &fallback))
        wu_json_fail(place, "\"%.*s\" is not a colour such as \"#ff8800\"", wu_quoted_length(text), text);
    return fallback;
}
