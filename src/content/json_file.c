/* Opening a JSON file, and finding a value's line and path again: jansson keeps neither. */
#include "json.h"

#include "words.h"
#include <errno.h>
#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define SPACE " \t\r\n"

/* Just past the bracket, text or bare word that begins here. */
static const char *past_token(const char *token) {
    if (*token != '"') return token + (strchr("[]{}", *token) ? 1 : strcspn(token, SPACE ",:[]{}\""));
    for (token++; *token && *token != '"'; token++) token += *token == '\\' && token[1];
    return token + (*token != 0);
}

static const char *next_token(const char *text) { return text + strspn(text, SPACE ",:"); }

/* Where the value with that number begins, counting from 0 in the order written. */
static const char *find_value(const char *text, size_t number) {
    for (text = next_token(text); *text; text = next_token(past_token(text))) {
        const char *end = past_token(text);
        bool is_value = *text != ']' && *text != '}' && end[strspn(end, SPACE)] != ':';
        if (is_value && number-- == 0) break;
    }
    return text;
}

typedef struct Path {
    char text[160];
    size_t length;
} Path;

static void add_step(Path *path, const char *key, size_t index) {
    char *end = path->text + path->length;
    size_t room = sizeof path->text - path->length;
    if (key) snprintf(end, room, "%s%.*s", path->length ? "." : "", wu_quoted_length(key), key);
    else snprintf(end, room, "[%zu]", index);
    path->length += strlen(end);
}

/* Walks the tree in the order written until it meets `wanted`, counting values and keeping the path. A member
 * is known by its parent and key, since every `true` in jansson is the same object. */
static bool find_place(json_t *value, WuJson wanted, Path *path, size_t *number) {
    void *member = json_object_iter(value);
    size_t length = path->length;
    for (size_t i = 0; member || i < json_array_size(value);
         i++, member = json_object_iter_next(value, member)) {
        const char *key = json_object_iter_key(member);
        ++*number;
        add_step(path, key, i);
        if (value == wanted.parent && (key ? wanted.key && strcmp(key, wanted.key) == 0 : i == wanted.index))
            return true;
        if (find_place(key ? json_object_iter_value(member) : json_array_get(value, i), wanted, path, number))
            return true;
        path->text[path->length = length] = 0;
    }
    return false;
}

/* As find_place, for an object or a list, which has an address of its own. */
static bool find_container(json_t *value, const json_t *container, WuJson *found) {
    void *member = json_object_iter(value);
    for (size_t i = 0; member || i < json_array_size(value);
         i++, member = json_object_iter_next(value, member)) {
        json_t *child = member ? json_object_iter_value(member) : json_array_get(value, i);
        *found = (WuJson){.parent = value, .key = json_object_iter_key(member), .index = i};
        if (child == container || find_container(child, container, found)) return true;
    }
    return false;
}

size_t wu_json_ordinal(WuJson place) {
    size_t number = 0;
    return place.parent && find_place(place.file->root, place, &(Path){0}, &number) ? number : 0;
}

WuJsonSpan wu_json_span(const char *text, size_t ordinal) {
    const char *start = find_value(strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text, ordinal),
               *end = start;
    for (int depth = 0; *end && (depth || end == start); end = past_token(end)) {
        end = next_token(end);
        if (!*end) break;
        depth += (*end == '[' || *end == '{') - (*end == ']' || *end == '}');
    }
    return (WuJsonSpan){(size_t)(start - text), (size_t)(end - text)};
}

static void fail_at(WuJsonFile *file, const char *at, const char *path, const char *cause) {
    WuTextPlace place = wu_text_place(file->text.data, (size_t)(at - file->text.data));
    wu_problem(file->problem, "%s:%u:%u: %s%s%s", file->path, place.line, place.column, path, *path ? ": " : "",
               cause);
    file->failed = true;
}

static bool fail_converted(WuJson place, const char *cause) {
    WuJsonFile *file = place.file;
    const json_t *mark = json_object_get(place.value, "//");
    const char *key = mark ? NULL : place.key;
    for (WuJson outer = place; !mark && outer.parent;) {
        mark = json_object_get(outer.parent, "//");
        if (!mark && !find_container(file->root, outer.parent, &outer)) break;
    }
    file->failed = true;
    return wu_problem(file->problem, "%s:%s%s%s: %s", file->path, mark ? json_string_value(mark) : "1:1",
                      key ? " " : "", key ? key : "", cause);
}

bool wu_json_fail(WuJson place, const char *format, ...) {
    WuJsonFile *file = place.file;
    if (file->failed || !(file->text.data || file->adopted)) return false;
    char cause[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (file->converted) return fail_converted(place, cause);

    /* What is absent has no line, so its parent's stands in. */
    WuJson present = place;
    if (!place.value && !find_container(file->root, place.parent, &present)) present.parent = NULL;
    Path steps = {0};
    size_t number = 0;
    if (!present.parent || !find_place(file->root, present, &steps, &number)) number = 0;
    if (!place.value && place.parent) add_step(&steps, place.key, place.index);
    if (!file->adopted) fail_at(file, find_value(file->text.data, number), steps.text, cause);
    else wu_problem(file->problem, "%s: %s%s%s", file->path, steps.text, steps.length ? ": " : "", cause);
    file->failed = true;
    return false;
}

/* jansson says what it expected. For the commonest slips, this says what was typed. */
static void fail_syntax(WuJsonFile *file, const json_error_t *error) {
    const char *text = file->text.data, *cause = error->text;
    const char *at = text + (error->position > 0 ? error->position - 1 : 0);
    const char *before = at;
    while (before > text && strchr(SPACE, *--before)) {
    }
    if (!text[strspn(text, SPACE)]) cause = "the file is empty";
    else if (json_error_code(error) == json_error_premature_end_of_input) cause = "the file ends too soon";
    else if (*at == '/' || *at == '#') cause = "JSON has no comments; use a key that begins with \"//\"";
    else if ((*at == '}' || *at == ']') && *before == ',') cause = "a comma comes before this closing bracket";
    else if (*at == '\'' || strstr(cause, "near '\xE2\x80")) cause = "text needs straight double quotes";
    fail_at(file, at, "", cause);
}

static bool refuse_at(WuJsonFile *file, const char *at, const char *before, int most, const char *after) {
    char cause[64];
    snprintf(cause, sizeof cause, "%s %d %s", before, most, after);
    fail_at(file, at, "", cause);
    return false;
}

/* jansson would spend seconds and gigabytes before anything could be counted in its tree. */
static bool is_within_limits(WuJsonFile *file) {
    uint32_t commas[WU_MAX_JSON_DEPTH + 1] = {0}, depth = 0;
    for (const char *at = file->text.data; *at; at++) {
        if (*at == '"') {
            at = past_token(at) - 1;
        } else if (*at == '[' || *at == '{') {
            if (depth == WU_MAX_JSON_DEPTH)
                return refuse_at(file, at, "nested more than", WU_MAX_JSON_DEPTH, "deep");
            commas[++depth] = 0;
        } else if (*at == ']' || *at == '}') {
            depth -= depth > 0;
        } else if (*at == ',' && ++commas[depth] == WU_MAX_JSON_ITEMS) {
            return refuse_at(file, at, "a list may have", WU_MAX_JSON_ITEMS, "items at most");
        }
    }
    return true;
}

static WuJson parse(WuJsonFile *file) {
    if (file->failed || !is_within_limits(file)) return (WuJson){.file = file};
    json_error_t error = {0};
    errno = 0;
    file->root = json_loadb(file->text.data, file->text.size, JSON_REJECT_DUPLICATES, &error);
    /* When memory runs out, jansson blames the text or says nothing. */
    if (!file->root && errno == ENOMEM)
        file->failed = !wu_problem(file->problem, "%s: out of memory", file->path);
    else if (!file->root) fail_syntax(file, &error);
    return (WuJson){.file = file, .value = file->root};
}

WuJson wu_json_open(WuJsonFile *file, const char *path, size_t limit, WuProblem *problem) {
    *file = (WuJsonFile){.path = path, .problem = problem};
    file->failed = !wu_file_read_text(path, limit, &file->text, problem);
    return parse(file);
}

WuJson wu_json_open_text(WuJsonFile *file, const char *name, const char *text, WuProblem *problem) {
    *file = (WuJsonFile){.path = name, .problem = problem, .text = {strdup(text), strlen(text)}};
    file->failed = !file->text.data;
    if (file->failed) wu_problem(problem, "%s: out of memory", name);
    return parse(file);
}

WuJson wu_json_adopt(WuJsonFile *file, const char *name, json_t *value, WuProblem *problem) {
    *file = (WuJsonFile){.path = name, .problem = problem, .root = value, .adopted = true};
    return (WuJson){.file = file, .value = value};
}

bool wu_json_close(WuJsonFile *file) {
    json_decref(file->root);
    file->root = NULL;
    wu_bytes_free(&file->text);
    return !file->failed;
}
