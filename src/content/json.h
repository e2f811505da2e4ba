/* Reading a JSON file so that each fault names its file, line, column and path.
 *
 * The first fault is kept. From then on every value is absent and every getter gives its fallback, so a reader
 * goes straight through and asks once, as it closes:
 *
 *     WuJsonFile file;
 *     WuJson root = wu_json_open(&file, path, WU_MAX_JSON_BYTES, problem);
 *     wu_json_keys(root, "size", "parts");
 *     float size = wu_json_float(wu_json_member(root, "size"), 1, 0, 100);
 *     for (WuJson part = {0}; wu_json_next_item(wu_json_required(root, "parts"), &part);) read_part(part);
 *     return wu_json_close(&file);         bunny.json:7:18: parts[2].shape: "bax" is unknown; did you mean
 * "box"?
 */
#ifndef WU_CONTENT_JSON_H
#define WU_CONTENT_JSON_H

#include "file.h"
#include <windup/math.h>

#define WU_MAX_JSON_BYTES (8 * WU_MEGABYTE)
/* Objects and lists within each other. */
#define WU_MAX_JSON_DEPTH 100
/* In one list or object: as many as a save can have entities. */
#define WU_MAX_JSON_ITEMS 4000000

typedef struct WuJsonFile {
    const char *path;
    WuProblem *problem;
    WuBytes text;
    struct json_t *root;
    bool failed, adopted;
    /* The tree was made from another format. Its objects say where they came from, in a member "//". */
    bool converted;
} WuJsonFile;

/* A place in a file, which is empty if `value` is NULL. It and its texts are good until the file is closed. */
typedef struct WuJson {
    WuJsonFile *file;
    struct json_t *value;
    struct json_t *parent;
    const char *key; /* In an object; else NULL. */
    size_t index;    /* In a list. */
} WuJson;

/* Gives the root. Close the file whether or not this worked. A repeated key is a fault. */
WuJson wu_json_open(WuJsonFile *file, const char *path, size_t limit, WuProblem *problem);
/* The same for text in memory. `name` stands for the path in a fault. */
WuJson wu_json_open_text(WuJsonFile *file, const char *name, const char *text, WuProblem *problem);
/* The same for a jansson value, whose reference it takes over. A fault then has no line and column. */
WuJson wu_json_adopt(WuJsonFile *file, const char *name, struct json_t *value, WuProblem *problem);
/* False if there has been a fault. */
bool wu_json_close(WuJsonFile *file);
/* A fault of the reader's own finding, at that place. Always returns false. */
bool wu_json_fail(WuJson place, const char *format, ...) WU_PRINTF(2);
static inline bool wu_json_ok(WuJson place) { return !place.file->failed; }
static inline bool wu_json_present(WuJson place) { return place.value && wu_json_ok(place); }

/* For editing a file in place: how many values are written before this one, and where that value lies in the
 * file's own bytes. */
typedef struct WuJsonSpan {
    size_t start, end;
} WuJsonSpan;
size_t wu_json_ordinal(WuJson place);
WuJsonSpan wu_json_span(const char *text, size_t ordinal);

/* For a value that may take several forms. These find no fault. */
bool wu_json_is_object(WuJson place);
bool wu_json_is_list(WuJson place);
bool wu_json_is_text(WuJson place);
bool wu_json_is_number(WuJson place);
bool wu_json_is_bool(WuJson place);

/* From here on, an absent value is no fault, and one of the wrong type or out of range is. */

/* An object may have only these keys, and any that begin with "//", which are comments. */
#define wu_json_keys(object, ...) wu_json_only_keys(object, (const char *const[]){__VA_ARGS__, NULL})
bool wu_json_only_keys(WuJson object, const char *const *keys);
WuJson wu_json_member(WuJson object, const char *key);
/* The same, but a fault if the object lacks it. */
WuJson wu_json_required(WuJson object, const char *key);
WuJson wu_json_item(WuJson list, size_t index);
/* How many items a list has, or members an object has, comments aside. More than `most` is a fault. */
uint32_t wu_json_item_count(WuJson list, uint32_t most);
uint32_t wu_json_member_count(WuJson object, uint32_t most);
/* Walk in the file's order, from a zeroed WuJson. A member's name is its `key`; comments are passed over. */
bool wu_json_next_item(WuJson list, WuJson *item);
bool wu_json_next_member(WuJson object, WuJson *member);

bool wu_json_bool(WuJson place, bool fallback);
double wu_json_number(WuJson place, double fallback, double low, double high);
float wu_json_float(WuJson place, float fallback, float low, float high);
int64_t wu_json_integer(WuJson place, int64_t fallback, int64_t low, int64_t high);
/* `size` is the room for it, with its NUL. */
const char *wu_json_text(WuJson place, const char *fallback, size_t size);
/* The index of the text among `names`, which may have NULL gaps. */
#define wu_json_choice(place, fallback, names) wu_json_choose(place, fallback, names, WU_COUNT(names))
int wu_json_choose(WuJson place, int fallback, const char *const *names, size_t count);
/* A list of exactly `count` numbers. False, with `numbers` as it was, if it is absent. */
bool wu_json_floats(WuJson place, float *numbers, uint32_t count, float low, float high);
WuVec2 wu_json_vec2(WuJson place, WuVec2 fallback, float low, float high);
WuVec3 wu_json_vec3(WuJson place, WuVec3 fallback, float low, float high);
/* "#RGB", "#RRGGBB" or "#RRGGBBAA". */
WuColor wu_json_color(WuJson place, WuColor fallback);

#endif
