/* From JSON of either version to a save's tree; and from a fault in that tree back to its place in the file. */
#include "save_file.h"

#include "json.h"
#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

typedef struct Reader {
    WuSave *save;
    uint64_t values;
    bool out_of_memory;
} Reader;

WuReading wu_save_starved(const char *name, WuProblem *problem) {
    wu_problem(problem, "%s: out of memory", name);
    errno = ENOMEM; /* The world's allocator may not have set it. */
    return WU_READ_REFUSED;
}

static bool had_memory(Reader *reader, WuJson place, bool enough) {
    if (!enough && wu_json_ok(place)) reader->out_of_memory = !wu_json_fail(place, "out of memory");
    return enough;
}

/* NULL unless it is one of the three texts that stand for a real. */
static const double *named_real(const json_t *json) {
    static const double reals[] = {(double)INFINITY, -(double)INFINITY, (double)NAN};
    for (size_t i = 0; json_is_string(json) && i < WU_COUNT(reals); i++)
        if (strcmp(json_string_value(json), wu_save_real_name(reals[i])) == 0) return &reals[i];
    return NULL;
}

enum { INTEGER = 1, REAL = 2, NAMED_REAL = 4, TEXT = 8, OBJECT = 16 };

/* Version 1 spelt no number as a text, and wrote integers of any size. */
static unsigned sort_of(const json_t *json, uint32_t version) {
    const char *text = json_string_value(json);
    if (text && version > 1 && *text != '_' && wu_save_is_spelt_number(text))
        return *text == '-' ? REAL : INTEGER;
    if (text) return named_real(json) ? NAMED_REAL : TEXT;
    if (json_is_real(json)) return wu_save_is_integer(json_real_value(json)) ? INTEGER : REAL;
    /* A larger one is a real that a tool has written out in full. */
    json_int_t integer = json_integer_value(json);
    return version == 1 || (integer >= -WU_EXACT_IN_JSON && integer <= WU_EXACT_IN_JSON) ? INTEGER : REAL;
}

/* Which of those a value is, or a list holds at any depth. */
static unsigned survey(const json_t *json, uint32_t version) {
    if (!json_is_array(json)) return json_is_object(json) ? OBJECT : sort_of(json, version);
    unsigned found = 0;
    for (size_t i = 0, count = json_array_size(json); i < count; i++)
        found |= survey(json_array_get(json, i), version);
    return found;
}

static WuPartType type_for(unsigned found) {
    if (found && !(found & (INTEGER | REAL))) return WU_PART_TEXTS;
    return found & (REAL | NAMED_REAL) ? WU_PART_DOUBLES : WU_PART_INTEGERS;
}

static WuSaveValue value_of(const Reader *reader, WuJson place, WuPartType type) {
    const json_t *json = place.value;
    const char *text = json_string_value(json);
    bool spelt = text && reader->save->version > 1 && wu_save_is_spelt_number(text);
    if (type == WU_PART_TEXTS) return (WuSaveValue){.text = spelt ? text + 1 : text};
    double real = json_is_true(json) ? 1 : json_number_value(json);
    const double *named = named_real(json);
    if (named) real = *named;
    else if (spelt && *text == '-') real = -0.0;
    else if (spelt && *text == '0' && type == WU_PART_INTEGERS)
        return (WuSaveValue){.integer = (int64_t)strtoull(text, NULL, 16)};
    else if (text) wu_json_fail(place, "expected a number, found text");
    if (type != WU_PART_INTEGERS) return (WuSaveValue){.real = real};
    return (WuSaveValue){.integer = json_is_integer(json) ? json_integer_value(json) : (int64_t)real};
}

static void read_values(Reader *reader, WuJson place, WuSavePart *list) {
    if (!json_is_array(place.value)) {
        had_memory(reader, place, wu_save_add_value(reader->save, list, value_of(reader, place, list->type)));
        return;
    }
    for (WuJson item = {0}; wu_json_next_item(place, &item);) read_values(reader, item, list);
}

/* [VALUE, {"times": COUNT}] */
static bool is_short_form(const json_t *json) {
    const json_t *value = json_array_get(json, 0);
    return json_array_size(json) == 2 && json_is_object(json_array_get(json, 1)) && !json_is_object(value) &&
           !json_is_array(value);
}

static void read_short_form(Reader *reader, WuJson place, WuSavePart *list) {
    int64_t count =
        wu_json_integer(wu_json_required(wu_json_item(place, 1), "times"), 0, 0, WU_MAX_SAVE_VALUES);
    if (!wu_json_ok(place)) return;
    WuSaveValue value = value_of(reader, wu_json_item(place, 0), list->type);
    had_memory(reader, place, wu_save_repeat_value(reader->save, list, value, (uint32_t)count));
}

static void read_part(Reader *reader, WuJson place, WuSavePart *section, const char *name);

static void read_section(Reader *reader, WuJson place, WuSavePart *section) {
    for (WuJson member = {0}; wu_json_next_member(place, &member);)
        read_part(reader, member, section, member.key);
}

static void read_numbered_sections(Reader *reader, WuJson list, WuSavePart *section) {
    for (WuJson item = {0}; wu_json_next_item(list, &item);) {
        char name[16];
        snprintf(name, sizeof name, "%" PRIu32, (uint32_t)item.index);
        WuSavePart *part = wu_save_add_part(reader->save, section, name, WU_PART_SECTION);
        if (had_memory(reader, item, part)) read_section(reader, item, part);
    }
}

static void read_part(Reader *reader, WuJson place, WuSavePart *section, const char *name) {
    bool repeats = reader->save->version > 1 && is_short_form(place.value);
    unsigned found = survey(repeats ? json_array_get(place.value, 0) : place.value, reader->save->version);
    WuSavePart *part =
        wu_save_add_part(reader->save, section, name, found & OBJECT ? WU_PART_SECTION : type_for(found));
    if (!had_memory(reader, place, part) || !part) return;
    if (json_is_object(place.value)) read_section(reader, place, part);
    else if (found & OBJECT) read_numbered_sections(reader, place, part);
    else if (repeats) read_short_form(reader, place, part);
    else read_values(reader, place, part);
    reader->values += part->count;
    if (reader->values > WU_MAX_SAVE_VALUES)
        wu_json_fail(place, "a save may hold %d values at most, repeats included", WU_MAX_SAVE_VALUES);
}

static void verify(const WuSave *save, WuJson checks, WuJson world) {
    if (!wu_json_present(checks)) return;
    for (const WuSavePart *part = save->root.first; part; part = part->next) {
        if (strcmp(wu_json_text(wu_json_member(checks, part->name), "", SIZE_MAX),
                   wu_save_part_check(part).text) != 0)
            wu_json_fail(wu_json_member(world, part->name),
                         "this section has been damaged or edited: it doesn't match its entry in \"checks\"");
    }
    for (WuJson check = {0}; wu_json_next_member(checks, &check);) wu_json_required(world, check.key);
}

static void copy_text(char *to, size_t size, WuJson place) {
    snprintf(to, size, "%s", wu_json_text(place, "", size));
}

/* A later release may have changed all but the format and the version. */
static void read_label(WuJson root, WuSaveLabel *label) {
    *label = (WuSaveLabel){0};
    if (strcmp(wu_json_text(wu_json_member(root, "format"), "", SIZE_MAX), WU_SAVE_FORMAT) != 0)
        wu_json_fail(root, "this is not a save");
    label->version = (uint32_t)wu_json_integer(wu_json_required(root, "version"), 0, 1, INT32_MAX);
    if (label->version != WU_SAVE_VERSION) return;
    label->release = (uint32_t)wu_json_integer(wu_json_member(root, "release"), 0, 0, UINT32_MAX);
    label->copy = (uint32_t)wu_json_integer(wu_json_member(root, "copy"), 0, 0, UINT32_MAX);
    label->time = wu_json_integer(wu_json_member(root, "time"), 0, 0, (int64_t)1 << 37);
    copy_text(label->slot, sizeof label->slot, wu_json_member(root, "slot"));
    copy_text(label->line, sizeof label->line, wu_json_member(root, "line"));
}

static const char *past_byte_order_mark(const char *text) {
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
}

bool wu_save_read_label(const char *text, WuSaveLabel *label) {
    char line[WU_LABEL_BYTES];
    text = past_byte_order_mark(text);
    size_t length = strcspn(text, "\r\n");
    if (!length || length >= sizeof line || text[length - 1] != ',') return false;
    snprintf(line, sizeof line, "%.*s}", (int)length - 1, text);
    WuJsonFile file;
    read_label(wu_json_open_text(&file, "", line, NULL), label);
    return wu_json_close(&file) && label->version > 1;
}

/* Version 1 has its parts beside the format and the version. */
static WuJson world_of(WuJson root, uint32_t version) {
    return version == 1 ? root : wu_json_required(root, "world");
}

WuReading wu_save_from_text(WuSave *save, WuSaveLabel *label, const char *name, const char *text,
                            WuProblem *problem) {
    if (!save) return wu_save_starved(name, problem);
    errno = 0;
    Reader reader = {.save = save};
    WuJsonFile file;
    /* The first line is asked first, since a later release may pass this one's limits. */
    if (!wu_save_read_label(text, label) || label->version == WU_SAVE_VERSION) {
        WuJson root = wu_json_open_text(&file, name, past_byte_order_mark(text), problem);
        read_label(root, label);
        save->version = label->version;
        if (label->version <= WU_SAVE_VERSION)
            read_section(&reader, world_of(root, label->version), &save->root);
        if (label->version == WU_SAVE_VERSION)
            verify(save, wu_json_member(root, "checks"), world_of(root, label->version));
        wu_json_close(&file);
    }
    if (label->version > WU_SAVE_VERSION) {
        wu_problem(problem, "%s: this save is from a later release", name);
        return WU_READ_REFUSED;
    }
    if (!file.failed) return WU_READ_WHOLE;
    return reader.out_of_memory || errno == ENOMEM ? wu_save_starved(name, problem) : WU_READ_DAMAGED;
}

/* Of the nearest part that the file has, if the core has added or renamed this one. */
static WuJson place_of(WuJson world, const WuSavePart *part) {
    if (!part || !part->parent) return world;
    WuJson parent = place_of(world, part->parent);
    WuJson place = wu_json_is_list(parent)     ? wu_json_item(parent, strtoul(part->name, NULL, 10))
                   : wu_json_is_object(parent) ? wu_json_member(parent, part->name)
                                               : parent;
    return place.value ? place : parent;
}

/* Counts values off `index` through lists within lists, until it finds that one. */
static bool find_value(WuJson place, uint32_t *index, WuJson *found) {
    if (!wu_json_is_list(place)) {
        *found = place;
        return (*index)-- == 0;
    }
    for (WuJson item = {0}; wu_json_next_item(place, &item);)
        if (find_value(item, index, found)) return true;
    return false;
}

WuReading wu_save_blame(const WuSave *save, const char *name, const char *text, WuProblem *problem) {
    WuProblem cause = *problem;
    errno = 0;
    wu_problem(problem, "%s: %s", name, cause.text);
    if (save->fault) {
        /* The file is parsed again, which spares every sound load from holding it. */
        WuJsonFile file;
        WuJson root = wu_json_open_text(&file, name, past_byte_order_mark(text), problem);
        WuJson place = place_of(world_of(root, save->version), save->fault), value;
        uint32_t index = save->fault_index;
        bool in_list = save->fault->type != WU_PART_SECTION && !is_short_form(place.value);
        /* The core has begun with the part's path, and the file's own takes its place. */
        const char *colon = save->fault->parent ? strstr(cause.text, ": ") : NULL;
        wu_json_fail(in_list && find_value(place, &index, &value) ? value : place, "%s",
                     colon ? colon + 2 : cause.text);
        wu_json_close(&file);
    }
    if (save->verdict != WU_SAVE_REFUSED) return WU_READ_DAMAGED;
    if (strstr(cause.text, "out of memory")) return wu_save_starved(name, problem);
    /* Version 1 has no checksums, so only its backup can tell an edit from a newer build's value. */
    return save->version == 1 && save->fault ? WU_READ_DOUBTFUL : WU_READ_REFUSED;
}
