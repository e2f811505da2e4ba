/* Moves a thing in the JSON file that places it. Only its numbers change, so the rest stays as it was typed. */
#include "../platform/files.h"
#include "reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Where one of its four numbers is written, by the order of the file's values; 0 if it isn't. */
typedef struct Number {
    size_t ordinal;
    double value, change;
} Number;

typedef struct Move {
    uint64_t key;
    WuPose pose;
    bool found, in_json;
    WuPath path;
    size_t object;
    Number at[3], turn;
} Move;

static Number number_at(WuJson place, float change) {
    return (Number){wu_json_present(place) ? wu_json_ordinal(place) : 0, wu_json_number(place, 0, -1e9, 1e9),
                    (double)change};
}

static void visit(void *user, const WuThing *thing, WuJson place, const WuFrame *frame) {
    Move *move = user;
    if (thing->key != move->key) return;
    move->found = true;
    move->in_json = !place.file->adopted;
    snprintf(move->path.text, sizeof move->path.text, "%s", place.file->path);
    WuMatrix outer = wu_placement_matrix(&frame->placement), inverse = wu_matrix_inverse(&outer);
    WuVec3 by = wu_matrix_direction(&inverse, wu_subtract(move->pose.position, thing->pose.position));
    WuJson at = wu_json_member(place, "at"), turn = wu_json_member(place, "turn");
    const float changes[] = {by.x, by.y, by.z};
    move->object = wu_json_ordinal(place);
    for (size_t i = 0; i < 3; i++) move->at[i] = number_at(wu_json_item(at, i), changes[i]);
    move->turn = number_at(wu_json_is_list(turn) ? wu_json_item(turn, 1) : turn,
                           wu_wrap_angle(move->pose.yaw - thing->pose.yaw) / WU_DEGREES(1));
}

static bool changes(Number number) { return fabs(number.change) >= 0.0005; }

typedef struct Digits {
    char text[32];
} Digits;

/* To a thousandth, whatever the locale. */
static Digits digits_of(Number number) {
    long long whole = llround((number.value + number.change) * 1000);
    Digits digits;
    size_t end = (size_t)snprintf(digits.text, sizeof digits.text, "%s%lld.%03lld", whole < 0 ? "-" : "",
                                  llabs(whole) / 1000, llabs(whole) % 1000);
    while (digits.text[end - 1] == '0') end--;
    digits.text[end - (digits.text[end - 1] == '.')] = 0;
    return digits;
}

static bool splice(WuBytes *file, size_t start, size_t end, const char *text) {
    size_t length = strlen(text), size = file->size - (end - start) + length;
    char *joined = malloc(size + 1);
    if (!joined) return false;
    memcpy(joined, file->data, start);
    snprintf(joined + start, size + 1 - start, "%s%s", text, file->data + end);
    free(file->data);
    *file = (WuBytes){joined, size};
    return true;
}

static bool replace(WuBytes *file, Number number) {
    if (!number.ordinal || !changes(number)) return true;
    WuJsonSpan span = wu_json_span(file->data, number.ordinal);
    return splice(file, span.start, span.end, digits_of(number).text);
}

/* After the object's last member, and on a line of its own if its first is. */
static bool add_member(WuBytes *file, size_t object, const char *member) {
    WuJsonSpan span = wu_json_span(file->data, object);
    const char *inside = file->data + span.start + 1;
    size_t end = span.end - 1, gap = strspn(inside, " \t\r\n");
    while (strchr(" \t\r\n", file->data[end - 1])) end--;
    bool is_empty = end == span.start + 1, has_lines = strcspn(inside, "\r\n") < gap && gap < 100;
    char text[256];
    snprintf(text, sizeof text, "%s%.*s%s", is_empty ? "" : ",", has_lines ? (int)gap : !is_empty,
             has_lines ? inside : " ", member);
    return splice(file, end, end, text);
}

/* Numbers are replaced first, since a new member changes the ordinals after it. */
static bool apply(WuBytes *file, const Move *move) {
    const Number *at = move->at;
    char member[140];
    if (!replace(file, at[0]) || !replace(file, at[1]) || !replace(file, at[2]) || !replace(file, move->turn))
        return false;
    snprintf(member, sizeof member, "\"at\": [%s, %s, %s]", digits_of(at[0]).text, digits_of(at[1]).text,
             digits_of(at[2]).text);
    if (!at->ordinal && (changes(at[0]) || changes(at[1]) || changes(at[2])) &&
        !add_member(file, move->object, member))
        return false;
    snprintf(member, sizeof member, "\"turn\": %s", digits_of(move->turn).text);
    return move->turn.ordinal || !changes(move->turn) || add_member(file, move->object, member);
}

bool wu_scene_move_thing(const WuShelves *shelves, const char *address, uint64_t key, WuPose pose,
                         WuPath *written, WuProblem *problem) {
    Move move = {key, .pose = pose};
    WuPath path;
    if (!wu_shelves_locate(shelves, WU_ASSET_SCENE, address, &path))
        return wu_problem(problem, "the scene \"%s\" has no file now", address);
    const WuSceneData *scene = wu_scene_visit(shelves, address, path.text, visit, &move, problem);
    wu_scene_free(scene);
    if (!scene) return false;
    if (!move.found) return wu_problem(problem, "%s no longer has this thing", path.text);
    if (!move.in_json)
        return wu_problem(problem, "%s: move this in the editor that made the file", move.path.text);
    WuBytes file;
    if (!wu_file_read(move.path.text, WU_MAX_JSON_BYTES, &file, problem)) return false;
    *written = move.path;
    /* A link to the file stays one. */
    wu_path_resolve(move.path.text);
    bool saved = (apply(&file, &move) || wu_problem(problem, "out of memory")) &&
                 wu_file_write(move.path.text, file.data, file.size, problem);
    wu_bytes_free(&file);
    return saved;
}
