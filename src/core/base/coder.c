#include "base/coder.h"

#include "base/document.h"
#include "base/log.h"
#include "base/text.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

WuCoder wu_coder(WuCoding coding, WuWorld *world, WuTransfer *transfer, WuSavePart *top) {
    return (WuCoder){coding, world, .transfer = transfer, .top = top, .section = top};
}

static void add_path(WuTextBuilder *text, const WuSavePart *part) {
    if (!part->parent) return;
    add_path(text, part->parent);
    wu_text_add(text, "%s%s", part->parent->parent ? "." : "", part->name);
}

static void fail(WuCoder *coder, WuSaveVerdict verdict, const char *cause) {
    WuTransfer *transfer = coder->transfer;
    if (!transfer || transfer->failed) return;
    transfer->failed = true;
    WuSave *save = transfer->save;
    const WuSavePart *part = coder->latest ? coder->latest : coder->section;
    uint32_t coded = wu_loading(coder) ? part->read : part->count;
    save->verdict = verdict;
    save->fault = part;
    save->fault_index = coded ? coded - 1 : 0;
    char path[200];
    WuTextBuilder text = wu_text_builder(path, sizeof path);
    add_path(&text, part);
    if (part->count > 1) wu_text_add(&text, "[%u]", (unsigned)save->fault_index);
    wu_problem(transfer->problem, "%s%s%s", path, *path ? ": " : "", cause);
}

#define FORMAT(text, format) \
    va_list arguments; \
    va_start(arguments, format); \
    vsnprintf(text, sizeof(text), format, arguments); \
    va_end(arguments)

bool wu_code_fail(WuCoder *coder, const char *format, ...) {
    char cause[280];
    FORMAT(cause, format);
    fail(coder, WU_SAVE_DAMAGED, cause);
    return false;
}

bool wu_code_refuse(WuCoder *coder, const char *format, ...) {
    char cause[280];
    FORMAT(cause, format);
    fail(coder, WU_SAVE_REFUSED, cause);
    return false;
}

bool wu_code_starve(WuCoder *coder) { return wu_code_refuse(coder, "out of memory"); }

void wu_code_pass_over(WuCoder *coder, const char *format, ...) {
    WuPassedOver *passed = coder->transfer->passed_over;
    if (!passed || passed->count == WU_COUNT(passed->lines)) return;
    FORMAT(passed->lines[passed->count], format);
    uint32_t first = 0;
    while (strcmp(passed->lines[first], passed->lines[passed->count]) != 0) first++;
    passed->count += first == passed->count;
}

void wu_code_complain(WuCoder *coder, const char *format, ...) {
    char message[512];
    FORMAT(message, format);
    wu_log_write(coder->world->log,
                 (WuLogLine){.level = WU_ERROR, .code = WU_ERROR_DEFINITION, .message = message}, true);
}

void *wu_code_allocate(WuCoder *coder, size_t count, size_t size) {
    void *memory = wu_code_ok(coder) ? wu_save_allocate(coder->transfer->scratch, count, size) : NULL;
    if (!memory) wu_code_starve(coder);
    return memory;
}

WuSavePart *wu_code_part(WuCoder *coder, WuSavePart *section, const char *name, WuPartType type) {
    if (!section || !wu_code_ok(coder)) return NULL;
    WuSavePart *part = wu_save_find_part(section, name);
    if (!part && wu_saving(coder)) {
        part = wu_save_add_part(coder->transfer->save, section, name, type);
        if (!part) wu_code_starve(coder);
    }
    /* An empty list in a file has no type. */
    if (!part || (part->type == WU_PART_SECTION) == (type == WU_PART_SECTION) || !(part->count || part->first))
        return part;
    coder->latest = part;
    wu_code_fail(coder, "expected %s", type == WU_PART_SECTION ? "an object" : "a list");
    return NULL;
}

/* Members come round in the same order for each item, so the list is nearly always the one after the last. */
static WuSavePart *find(WuCoder *coder, const char *name, WuPartType type) {
    if (coder->absent || coder->transfer->failed) return NULL;
    WuSavePart *part = coder->latest && coder->latest->parent == coder->section ? coder->latest : NULL;
    while (part && part->key != name) part = part->next;
    if (!part) part = coder->section->first;
    while (part && part->key != name) part = part->next;
    if (!part) part = wu_code_part(coder, coder->section, name, type);
    if (part) part->key = name;
    coder->latest = part;
    return part;
}

void wu_code_enter(WuCoder *coder, const char *name) {
    if (wu_hashing(coder)) return;
    WuSavePart *section = find(coder, name, WU_PART_SECTION);
    if (section) coder->section = section;
    else coder->absent++;
}

void wu_code_leave(WuCoder *coder) {
    if (wu_hashing(coder)) return;
    if (coder->absent) coder->absent--;
    else coder->section = coder->section->parent;
}

void wu_code_put(WuCoder *coder, WuSavePart *list, WuSaveValue value) {
    if (list && !wu_save_add_value(coder->transfer->save, list, value)) wu_code_starve(coder);
}

bool wu_code_take(WuCoder *coder, WuSavePart *list, WuSaveValue *value) {
    coder->latest = list;
    if (list->read == list->count) return wu_code_fail(coder, "the list ends too soon");
    *value = wu_save_value(list, list->read++);
    return true;
}

bool wu_value_as_real(const WuSavePart *list, WuSaveValue value, double *real) {
    if (list->type == WU_PART_INTEGERS) *real = (double)value.integer;
    else if (list->type != WU_PART_TEXTS) *real = value.real;
    else if (strcmp(value.text, "inf") == 0) *real = (double)INFINITY;
    else if (strcmp(value.text, "-inf") == 0) *real = -(double)INFINITY;
    else if (strcmp(value.text, "nan") == 0) *real = (double)NAN;
    else return false;
    return true;
}

int64_t wu_transfer_integer(WuCoder *coder, const char *name, int64_t value, int64_t low, int64_t high) {
    WuSavePart *list = find(coder, name, WU_PART_INTEGERS);
    WuSaveValue coded = {.integer = value};
    if (wu_saving(coder)) wu_code_put(coder, list, coded);
    else if (list && wu_code_take(coder, list, &coded) && list->type != WU_PART_INTEGERS)
        wu_code_fail(coder, "expected a whole number");
    if (WU_UNLIKELY(coded.integer < low || coded.integer > high))
        wu_code_fail(coder, "%s%s%lld is not from %lld to %lld", list ? "" : name,
                     list ? "" : " is missing, and ", (long long)coded.integer, (long long)low,
                     (long long)high);
    return wu_saving(coder) ? value : coder->transfer->failed ? low : coded.integer;
}

double wu_transfer_real(WuCoder *coder, const char *name, WuPartType type, double value, double low,
                        double high) {
    WuSavePart *list = find(coder, name, type);
    WuSaveValue coded = {.real = value};
    double real = value;
    if (wu_saving(coder)) wu_code_put(coder, list, coded);
    else if (list && wu_code_take(coder, list, &coded) && !wu_value_as_real(list, coded, &real))
        wu_code_fail(coder, "expected a number");
    /* Nine digits may lie a hair beyond the float that they stand for, and so beyond a bound. */
    if (type == WU_PART_FLOATS && fabs(real) < 0x1.ffffffp127) real = (double)(float)real;
    if (WU_UNLIKELY(!(real >= low && real <= high)))
        wu_code_fail(coder, "%g is not from %g to %g", real, low, high);
    return wu_saving(coder) ? value : coder->transfer->failed ? low : real;
}

/* Of the character that starts here, or 0 if it is no UTF-8 or must be escaped. */
static size_t character_length(const unsigned char *bytes, size_t room) {
    size_t length = *bytes < 0x80 ? 1 : *bytes < 0xC2 ? 0 : *bytes < 0xE0 ? 2 : *bytes < 0xF0 ? 3 : 4;
    if (length > room || !*bytes || *bytes == '\\' || *bytes > 0xF4) return 0;
    for (size_t i = 1; i < length; i++)
        if ((bytes[i] & 0xC0) != 0x80) return 0;
    bool overlong = length > 2 && ((*bytes == 0xE0 && bytes[1] < 0xA0) || (*bytes == 0xF0 && bytes[1] < 0x90));
    bool no_character =
        length > 2 && ((*bytes == 0xED && bytes[1] > 0x9F) || (*bytes == 0xF4 && bytes[1] > 0x8F));
    return overlong || no_character ? 0 : length;
}

void wu_code_put_bytes(WuCoder *coder, WuSavePart *list, const char *bytes, size_t length) {
    char small[1024], *text = length < sizeof small / 4 ? small : wu_code_allocate(coder, length + 1, 4),
                      *end = text;
    if (!text) return;
    for (size_t at = 0; at < length;) {
        size_t whole = character_length((const unsigned char *)bytes + at, length - at);
        memcpy(end, bytes + at, whole);
        end += whole ? whole : (size_t)snprintf(end, 5, "\\x%02X", (unsigned char)bytes[at]);
        at += whole ? whole : 1;
    }
    *end = 0;
    wu_code_put(coder, list, (WuSaveValue){.text = text});
}

size_t wu_unescape(const char *text, char *bytes, size_t size) {
    size_t length = 0;
    for (; *text; length++) {
        bool escaped = text[0] == '\\' && text[1] == 'x' && text[2] && text[3];
        char byte = *text;
        if (escaped) byte = (char)strtoul((const char[]){text[2], text[3], 0}, NULL, 16);
        if (length < size) bytes[length] = byte;
        text += escaped ? 4 : 1;
    }
    return length;
}

/* NULL if there is none to take. */
static const char *take_text(WuCoder *coder, WuSavePart *list) {
    WuSaveValue value = {0};
    if (!list || !wu_code_take(coder, list, &value)) return NULL;
    return list->type == WU_PART_TEXTS || wu_code_fail(coder, "expected a text") ? value.text : NULL;
}

void wu_code_characters(WuCoder *coder, const char *name, char *text, size_t size) {
    if (wu_hashing(coder)) {
        wu_hash_text(&coder->hasher, text);
    } else if (wu_saving(coder)) {
        wu_code_put_bytes(coder, find(coder, name, WU_PART_TEXTS), text, strlen(text));
    } else {
        const char *saved = take_text(coder, find(coder, name, WU_PART_TEXTS));
        if (saved && wu_unescape(saved, memset(text, 0, size), size - 1) >= size)
            wu_code_fail(coder, "the text is longer than %zu bytes", size - 1);
    }
}

/* NULL is a lone NUL, which no other text can be. */
const char *wu_code_string(WuCoder *coder, const char *name, const char *text) {
    if (wu_hashing(coder)) wu_hash_text(&coder->hasher, text);
    if (wu_saving(coder))
        wu_code_put_bytes(coder, find(coder, name, WU_PART_TEXTS), text ? text : "", text ? strlen(text) : 1);
    if (!wu_loading(coder)) return text;
    const char *saved = take_text(coder, find(coder, name, WU_PART_TEXTS));
    if (!saved || !strchr(saved, '\\')) return saved ? saved : text;
    char *copy = wu_code_allocate(coder, strlen(saved) + 1, 1);
    if (copy) wu_unescape(saved, copy, strlen(saved));
    return copy && *copy ? copy : NULL;
}

const char *wu_code_lasting(WuCoder *coder, const char *text) {
    char *copy = wu_cell_take(coder->world->heap, (text ? strlen(text) : 0) + 1);
    if (!copy) wu_code_starve(coder);
    else if (text) memcpy(copy, text, strlen(text) + 1);
    return copy ? copy : "";
}
