/* From a save's tree to JSON. jansson writes each name and list by itself, so that a list has its own precision
 * and its own line, and only one list at a time is held twice. */
#include "save_file.h"

#include "json.h"
#include "list.h"
#include "words.h"
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* A longer list is written as a list of such pieces, which keeps each within WU_MAX_JSON_ITEMS. */
enum { PIECE = 100000 };

typedef struct Writer {
    WU_LIST(char) text;
    uint64_t values;
    WuProblem *problem;
    bool failed;
} Writer;

static void fail(Writer *writer, const char *cause) {
    if (!writer->failed) wu_problem(writer->problem, "%s", cause);
    writer->failed = true;
}

static int add_bytes(const char *bytes, size_t size, void *user) {
    Writer *writer = user;
    if (writer->text.count + size > WU_MAX_SAVE_BYTES) fail(writer, "it would pass WU_MAX_SAVE_BYTES");
    else if (!wu_list_room(&writer->text, size + 1)) fail(writer, "out of memory");
    if (writer->failed) return -1;
    memcpy(writer->text.items + writer->text.count, bytes, size);
    writer->text.count += (uint32_t)size;
    writer->text.items[writer->text.count] = 0;
    return 0;
}

static void add(Writer *writer, const char *text) { add_bytes(text, strlen(text), writer); }

/* Takes over `json`, which is NULL if it couldn't be made. */
static void add_json(Writer *writer, json_t *json, size_t flags) {
    if (json_dump_callback(json, add_bytes, writer, flags | JSON_COMPACT | JSON_ENCODE_ANY) != 0)
        fail(writer, "memory ran out, or a text isn't UTF-8");
    json_decref(json);
}

static json_t *of_value(WuPartType type, WuSaveValue value) {
    if (type == WU_PART_TEXTS)
        return wu_save_is_spelt_number(value.text) ? json_sprintf("_%s", value.text) : json_string(value.text);
    if (type == WU_PART_INTEGERS) {
        if (value.integer >= -WU_EXACT_IN_JSON && value.integer <= WU_EXACT_IN_JSON)
            return json_integer(value.integer);
        char digits[20];
        snprintf(digits, sizeof digits, "0x%016" PRIx64, (uint64_t)value.integer);
        return json_string(digits);
    }
    const char *name = value.real == 0 && signbit(value.real) ? "-0" : wu_save_real_name(value.real);
    return name ? json_string(name) : json_real(value.real);
}

/* Nine digits would turn a float of ten into another whole number, which could then pass for an integer. */
static bool needs_only_nine_digits(const WuSavePart *list) {
    for (uint32_t i = 0; list->type == WU_PART_FLOATS && i < list->count && (list->values || !i); i++) {
        double size = fabs(wu_save_value(list, i).real);
        if (size >= 1e9 && size < HUGE_VAL) return false;
    }
    return list->type == WU_PART_FLOATS;
}

static json_t *of_values(const WuSavePart *list, uint32_t first, uint32_t end) {
    json_t *array = json_array();
    for (uint32_t i = first; i < end; i++) {
        if (json_array_append_new(array, of_value(list->type, wu_save_value(list, i))) == 0) continue;
        json_decref(array);
        return NULL;
    }
    return array;
}

static void add_list(Writer *writer, const WuSavePart *list) {
    size_t flags = needs_only_nine_digits(list) ? JSON_REAL_PRECISION(9) : 0;
    writer->values += list->count;
    if (writer->values > WU_MAX_SAVE_VALUES) {
        fail(writer, "it would pass WU_MAX_SAVE_VALUES");
    } else if (!list->values && list->count > 4) {
        add_json(writer,
                 json_pack("[o, {s:I}]", of_value(list->type, list->only), "times", (json_int_t)list->count),
                 flags);
    } else if (list->count <= PIECE) {
        add_json(writer, of_values(list, 0, list->count), flags);
    } else {
        for (uint32_t first = 0; first < list->count && !writer->failed; first += PIECE) {
            add(writer, first ? "," : "[");
            add_json(writer, of_values(list, first, list->count - first < PIECE ? list->count : first + PIECE),
                     flags);
        }
        add(writer, "]");
    }
}

static void add_section(Writer *writer, const WuSavePart *section, uint32_t depth) {
    /* The file's own object is above it, and a list's short form below. */
    if (depth + 3 > WU_MAX_JSON_DEPTH) fail(writer, "its sections would be nested too deep");
    add(writer, "{");
    for (const WuSavePart *part = section->first; part && !writer->failed; part = part->next) {
        add(writer, part == section->first ? "\n" : ",\n");
        for (uint32_t i = 0; i < depth; i++) add(writer, " ");
        add_json(writer, json_string(part->name), 0);
        add(writer, ":");
        if (part->type == WU_PART_SECTION) add_section(writer, part, depth + 1);
        else add_list(writer, part);
    }
    add(writer, "}");
}

/* All but its closing brace, since the rest of the file belongs to the same object. */
static void add_label(Writer *writer, const WuSaveLabel *label) {
    add_json(writer,
             json_pack("{s:s, s:i, s:s%, s:I, s:s%, s:I, s:I}", "format", WU_SAVE_FORMAT, "version",
                       WU_SAVE_VERSION, "slot", label->slot, wu_utf8_span(label->slot), "time",
                       (json_int_t)label->time, "line", label->line, wu_utf8_span(label->line), "release",
                       (json_int_t)label->release, "copy", (json_int_t)label->copy),
             0);
    if (!writer->failed) writer->text.count--;
}

static json_t *checks_of(const WuSave *save) {
    json_t *checks = json_object();
    for (const WuSavePart *part = save->root.first; part; part = part->next) {
        if (json_object_set_new(checks, part->name, json_string(wu_save_part_check(part).text)) == 0) continue;
        json_decref(checks);
        return NULL;
    }
    return checks;
}

char *wu_save_to_text(const WuSave *save, const WuSaveLabel *label, WuProblem *problem) {
    Writer writer = {.problem = problem};
    add_label(&writer, label);
    add(&writer, ",\n\"checks\":");
    add_json(&writer, checks_of(save), 0);
    add(&writer, ",\n\"world\":");
    add_section(&writer, &save->root, 1);
    add(&writer, "}\n");
    if (!writer.failed) return writer.text.items;
    free(writer.text.items);
    return NULL;
}
