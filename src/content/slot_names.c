/* Only small letters and digits go into a file's name as they are. Any other run of bytes is spelt in
 * hexadecimal between underscores, so no two names share a file even where case is ignored or Unicode is
 * normalised, and none is a path, a device or a hidden file. */
#include "slot_names.h"

#include "user_file.h"
#include <stdlib.h>
#include <string.h>

#define PLAIN "abcdefghijklmnopqrstuvwxyz0123456789"
#define MARK ".slot-"
#define ENDING ".json"

static size_t stem_length(const char *path) {
    size_t length = strlen(path), ending = strlen(ENDING);
    return length > ending && strcmp(path + length - ending, ENDING) == 0 ? length - ending : length;
}

bool wu_slot_path(char path[WU_PATH_SIZE], const char *given, const char *slot, WuProblem *problem) {
    if (strcmp(slot, WU_DEFAULT_SLOT) == 0) return wu_path_join(path, given, "", problem);
    char stem[WU_PATH_SIZE], rest[3 * WU_SLOT_NAME_SIZE + sizeof MARK ENDING] = MARK,
                                                                      *end = rest + strlen(MARK);
    bool spelling = false;
    for (const unsigned char *byte = (const unsigned char *)slot; *byte; byte++) {
        bool plain = strchr(PLAIN, *byte) != NULL;
        if (plain == spelling) *end++ = '_';
        spelling = !plain;
        end += snprintf(end, 3, plain ? "%c" : "%02x", *byte);
    }
    memcpy(end, ENDING, sizeof ENDING);
    snprintf(stem, sizeof stem, "%.*s", (int)stem_length(given), given);
    return wu_path_join(path, stem, rest, problem);
}

static bool has_mark(const char *given, const char *file) {
    size_t stem = stem_length(given);
    return strncmp(file, given, stem) == 0 && strncmp(file + stem, MARK, strlen(MARK)) == 0;
}

bool wu_slot_file_is_misnamed(const char *given, const char *file) {
    return has_mark(wu_path_name(given), file) && file[stem_length(file)];
}

bool wu_slot_of_file(char slot[WU_SLOT_NAME_SIZE], const char *given, const char *file) {
    given = wu_path_name(given);
    size_t stem = stem_length(given), length = 0;
    if (!has_mark(given, file)) return false;
    bool spelling = false;
    for (const char *at = file + stem + strlen(MARK); *at && *at != '.' && length + 1 < WU_SLOT_NAME_SIZE;
         at++) {
        if (*at == '_') spelling = !spelling;
        else if (!spelling || !at[1]) slot[length++] = *at;
        else slot[length++] = (char)strtoul((char[]){at[0], at[1], 0}, NULL, 16), at++;
    }
    slot[length] = 0;
    /* Whatever was misread above shows here, since each name has one spelling. */
    char path[WU_PATH_SIZE];
    if (!*slot || strcmp(slot, WU_DEFAULT_SLOT) == 0 || !wu_slot_path(path, given, slot, NULL)) return false;
    length = strlen(path);
    return strncmp(file, path, length) == 0 && (!file[length] || strcmp(file + length, WU_TWIN_ENDING) == 0);
}
