/* The strings in a game's C files. */
#include "state.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define WU_MAX_SOURCE_BYTES (64 * WU_MEGABYTE)

/* Where a string can only be an address: as one of these calls' first string, or as one of these members. */
typedef struct Place {
    const char *before;
    Kinds kinds;
} Place;
static const Place calls[] = {{"wu_burst", PREFAB_KINDS},
                              {"wu_draw_sprite", PREFAB_KINDS},
                              {"wu_loop_sound", 1 << KIND_SOUND},
                              {"wu_play_sound", 1 << KIND_SOUND},
                              {"wu_play_sound_at", 1 << KIND_SOUND},
                              {"wu_play_music", 1 << KIND_SOUND},
                              {"wu_preload", ANY_KIND},
                              {"wu_load_scene", SCENE_KINDS},
                              {"wu_change_scene", SCENE_KINDS},
                              {"wu_preload_scene", SCENE_KINDS},
                              {"wu_use_strings", 1 << KIND_CSV},
                              {"wu_use_table", 1 << KIND_CSV}};
static const Place members[] = {{".asset=", PREFAB_KINDS}, {".layout=", 1 << KIND_JSON}};

typedef struct Scanner {
    Packer *packer;
    const char *path, *at;
    unsigned line;
    char before[32];       /* The last of the code so far, without its spaces. */
    int depth, call_depth; /* Of brackets; and that within one of `calls` which has had no string, or 0. */
    Kinds call_kinds;
    WU_LIST(char) text;
} Scanner;

static void advance(Scanner *scanner, const char *to) {
    for (; scanner->at < to; scanner->at++) scanner->line += *scanner->at == '\n';
}

static void skip_space_and_comments(Scanner *scanner) {
    for (const char *start = NULL; start != scanner->at;) {
        start = scanner->at;
        advance(scanner, start + strspn(start, " \t\r\n"));
        const char *at = scanner->at, *end = strncmp(at, "/*", 2) == 0 ? strstr(at + 2, "*/") : NULL;
        if (end) advance(scanner, end + 2);
        else if (strncmp(at, "//", 2) == 0) advance(scanner, at + strcspn(at, "\n"));
    }
}

static void add_byte(Scanner *scanner, uint32_t byte) { need_memory(wu_list_add(&scanner->text, (char)byte)); }

static void add_utf8(Scanner *scanner, uint32_t code) {
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    add_byte(scanner, more ? 0xFF80u >> more | code >> 6 * more : code);
    while (more--) add_byte(scanner, 0x80 | (code >> 6 * more & 0x3F));
}

static uint32_t read_digits(Scanner *scanner, int base, size_t most) {
    char digits[9] = "", *end = digits;
    strncat(digits, scanner->at, most);
    unsigned long number = isxdigit((unsigned char)digits[0]) ? strtoul(digits, &end, base) : 0;
    scanner->at += end - digits;
    return (uint32_t)number;
}

/* From just after a backslash. */
static void read_escape(Scanner *scanner) {
    char letter = *scanner->at;
    if (letter >= '0' && letter <= '7') {
        add_byte(scanner, read_digits(scanner, 8, 3));
        return;
    }
    advance(scanner, scanner->at + (letter != 0));
    if (letter == 'x') add_byte(scanner, read_digits(scanner, 16, 2));
    else if (letter == 'u' || letter == 'U') add_utf8(scanner, read_digits(scanner, 16, letter == 'u' ? 4 : 8));
    else if (letter != '\n') add_byte(scanner, isalpha((unsigned char)letter) ? '\n' : (uint8_t)letter);
}

static void read_quoted(Scanner *scanner) {
    char quote = *scanner->at++;
    while (*scanner->at && *scanner->at != quote && *scanner->at != '\n') {
        char next = *scanner->at++;
        if (next == '\\') read_escape(scanner);
        else add_byte(scanner, (uint8_t)next);
    }
    scanner->at += *scanner->at == quote;
}

static Kinds kinds_here(const Scanner *scanner, const Place *places, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (has_ending(scanner->before, places[i].before)) return places[i].kinds;
    return NO_KIND;
}

static void remember(Scanner *scanner, char next) {
    size_t length = strlen(scanner->before);
    if (length == sizeof scanner->before - 1) memmove(scanner->before, scanner->before + 1, length--);
    scanner->before[length] = next;
    scanner->before[length + 1] = 0;
}

static void read_string(Scanner *scanner) {
    unsigned line = scanner->line;
    scanner->text.count = 0;
    for (; *scanner->at == '"'; skip_space_and_comments(scanner)) read_quoted(scanner);
    add_byte(scanner, 0);
    bool is_argument =
        scanner->call_depth && scanner->call_depth == scanner->depth && has_ending(scanner->before, ",");
    Kinds kinds = is_argument ? scanner->call_kinds : kinds_here(scanner, members, WU_COUNT(members));
    if (has_ending(scanner->before, "WU_ASSET_FILE,")) kinds = OWN_FILE;
    bool is_whole = *scanner->at && strchr(",)}", *scanner->at);
    bool goes_on = isalpha((unsigned char)*scanner->at); /* With a macro's text. */
    if (goes_on) add_characters(scanner->packer, scanner->text.items);
    else
        add_mention(scanner->packer, scanner->text.items, is_whole ? kinds : NO_KIND, "%s:%u", scanner->path,
                    line);
    if (is_argument) scanner->call_depth = 0;
    remember(scanner, '"');
}

static void read_code(Scanner *scanner) {
    char next = *scanner->at++;
    if (strchr("({[", next)) scanner->depth++;
    Kinds kinds = next == '(' ? kinds_here(scanner, calls, WU_COUNT(calls)) : NO_KIND;
    if (kinds) {
        scanner->call_depth = scanner->depth;
        scanner->call_kinds = kinds;
    }
    if (strchr(")}]", next) && scanner->depth-- == scanner->call_depth) scanner->call_depth = 0;
    remember(scanner, next);
    if (has_ending(scanner->before, "#include")) scanner->at += strcspn(scanner->at, "\n");
}

static void read_source(Packer *packer, const char *path) {
    WuBytes file;
    WuProblem problem;
    if (!wu_file_read(path, WU_MAX_SOURCE_BYTES, &file, &problem)) {
        fault(packer, "%s", problem.text);
        return;
    }
    Scanner scanner = {.packer = packer, .path = path, .at = file.data, .line = 1};
    for (skip_space_and_comments(&scanner); *scanner.at; skip_space_and_comments(&scanner)) {
        if (*scanner.at == '"') read_string(&scanner);
        else if (*scanner.at == '\'') read_quoted(&scanner);
        else read_code(&scanner);
    }
    free(scanner.text.items);
    wu_bytes_free(&file);
}

static void visit_source(Packer *packer, const char *root, const char *path) {
    static const char *const endings[] = {".c", ".h", ".inc", ".cc", ".cpp", ".hpp"};
    (void)root;
    for (size_t i = 0; i < WU_COUNT(endings); i++)
        if (has_ending(path, endings[i])) read_source(packer, path);
}

static bool holds(const char *folder, const char *name) {
    char path[WU_PATH_SIZE];
    return wu_path_join(path, folder, name, NULL) && wu_file_exists(path);
}

/* A build, a copy of Windup itself, or tests, which name missing assets on purpose. */
static bool is_not_the_game(const char *folder) {
    return holds(folder, "/CMakeCache.txt") || holds(folder, "/include/windup/windup.h") ||
           has_ending(folder, "/build") || has_ending(folder, "/test") || has_ending(folder, "/tests");
}

void read_sources(Packer *packer) {
    for (size_t i = 0; i < packer->order->source_count; i++) {
        const char *path = packer->order->sources[i];
        struct stat status;
        if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
            walk(packer, path, is_not_the_game, visit_source);
        else read_source(packer, path);
    }
}
