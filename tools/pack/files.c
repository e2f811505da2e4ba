/* Which files the assets folders hold, and of what kind each is. */
#include "canvas/faces.h"
#include "sound_file.h"
#include "state.h"
#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

/* Links can make a folder endless. */
#define WU_MAX_PACKED_DEPTH 16

static const struct {
    const char *ending;
    FileKind kind;
} kinds[] = {
    {".json", KIND_JSON},
    {".csv", KIND_CSV},
    {".txt", KIND_TEXT},
    {".png", KIND_IMAGE},
    {".wav", KIND_SOUND},
    {".ogg", KIND_SOUND},
    {".mp3", KIND_SOUND},
    {".flac", KIND_SOUND},
    {".glb", KIND_MODEL},
    {".gltf", KIND_MODEL},
    {".fbx", KIND_MODEL},
    {".tmx", KIND_MAP},
    {".tmj", KIND_MAP},
    {".ldtk", KIND_MAP},
    /* What editors keep beside the files that they export. */
    {"~", KIND_LEFT_OUT},
    {".bak", KIND_LEFT_OUT},
    {".blend", KIND_LEFT_OUT},
    {".blend1", KIND_LEFT_OUT},
    {".psd", KIND_LEFT_OUT},
    {".xcf", KIND_LEFT_OUT},
    {".kra", KIND_LEFT_OUT},
    {".aseprite", KIND_LEFT_OUT},
    {".ase", KIND_LEFT_OUT},
    {".tiled-project", KIND_LEFT_OUT},
    {".tiled-session", KIND_LEFT_OUT},
    {".xlsx", KIND_LEFT_OUT},
    {".ods", KIND_LEFT_OUT},
    {"Thumbs.db", KIND_LEFT_OUT},
};

static int is_visible(const struct dirent *entry) { return entry->d_name[0] != '.'; }
static int by_bytes(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

typedef struct Walk {
    Packer *packer;
    const char *root;
    bool (*passes_over)(const char *folder);
    Visit *visit;
} Walk;

/* False if the folder is endless, which ends the walk. */
static bool walk_folder(const Walk *route, const char *folder, int depth) {
    if (depth > WU_MAX_PACKED_DEPTH)
        return fault(route->packer, "%s: folders nest %d deep at most", folder, WU_MAX_PACKED_DEPTH);
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, by_bytes);
    if (count < 0) fault(route->packer, "%s: the folder can't be read: %s", folder, strerror(errno));
    bool goes_on = true;
    for (int i = 0; i < count; free(entries[i++])) {
        char path[WU_PATH_SIZE];
        struct stat status;
        if (!goes_on) continue;
        if (snprintf(path, sizeof path, "%s/%s", folder, entries[i]->d_name) >= WU_PATH_SIZE)
            fault(route->packer, "%s...: a path may have %d bytes at most", path, WU_PATH_SIZE - 1);
        else if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
            route->visit(route->packer, route->root, path);
        else if (!route->passes_over || !route->passes_over(path))
            goes_on = walk_folder(route, path, depth + 1);
    }
    free(entries);
    return goes_on;
}

void walk(Packer *packer, const char *root, bool (*passes_over)(const char *folder), Visit *visit) {
    char *trimmed = copy_text(root);
    for (size_t end = strlen(trimmed); end > 1 && trimmed[end - 1] == '/';) trimmed[--end] = 0;
    walk_folder(&(Walk){packer, trimmed, passes_over, visit}, trimmed, 0);
    free(trimmed);
}

static FileKind kind_of(const char *name) {
    if (strstr(name, "/backups/") && (has_ending(name, ".ldtk") || has_ending(name, ".ldtkl")))
        return KIND_LEFT_OUT;
    if (wu_is_face_address(name) || has_ending(name, ".ttf" LICENCE_ENDING)) return KIND_FONT;
    for (size_t i = 0; i < WU_COUNT(kinds); i++)
        if (has_ending(name, kinds[i].ending)) return kinds[i].kind;
    return KIND_OTHER;
}

File *file_named(Packer *packer, const char *name) {
    for (uint32_t i = 0; i < packer->files.count; i++)
        if (strcmp(packer->files.items[i].name, name) == 0) return &packer->files.items[i];
    return NULL;
}

static size_t rank_of_sound(const File *file) {
    static const char *const endings[] = {WU_SOUND_ENDINGS};
    size_t rank = 0;
    while (rank < WU_COUNT(endings) && !has_ending(file->name, endings[rank])) rank++;
    return rank;
}

/* The catalog takes the first folder's sound, and in one folder the first ending. Once both are Ogg, only that
 * one can stay. */
static void choose_sound(Packer *packer, File *added) {
    for (File *other = packer->files.items; other < added; other++) {
        if (other->kind != KIND_SOUND || strcmp(other->address, added->address) != 0) continue;
        size_t root = (size_t)(added->name - added->path);
        bool same_folder = strncmp(other->path, added->path, root) == 0 && other->name == other->path + root;
        (same_folder && rank_of_sound(added) < rank_of_sound(other) ? other : added)->kind = KIND_LEFT_OUT;
    }
}

static bool windows_allows(const char *name) {
    static const char *const devices[] = {"con", "prn", "aux", "nul", "com", "lpt"};
    for (size_t length; *name; name += length + (name[length] == '/')) {
        length = strcspn(name, "/");
        size_t stem = strcspn(name, "./");
        if (strcspn(name, "<>:\"\\|?*") < length || (length && strchr(". ", name[length - 1]))) return false;
        for (size_t i = 0; i < WU_COUNT(devices); i++)
            if (strncasecmp(name, devices[i], 3) == 0 &&
                (i < 4 ? stem == 3 : stem == 4 && isdigit((unsigned char)name[3])))
                return false;
    }
    return true;
}

static void add_file(Packer *packer, const char *root, const char *path) {
    size_t start = strlen(root) + 1;
    if (file_named(packer, path + start)) return;
    for (uint32_t i = 0; i < packer->files.count; i++)
        if (strcasecmp(packer->files.items[i].name, path + start) == 0)
            fault(packer, "%s and %s differ only in case, so on Windows one would replace the other",
                  packer->files.items[i].path, path);
    File file = {.path = copy_text(path), .address = copy_text(path + start), .kind = kind_of(path + start)};
    file.name = file.path + start;
    if (file.kind != KIND_LEFT_OUT && !windows_allows(file.name))
        fault(packer, "%s: Windows allows no file of that name", path);
    char *dot = strrchr(file.address, '.');
    if (dot && !strchr(dot, '/')) *dot = 0;
    need_memory(wu_list_add(&packer->files, file));
    if (file.kind == KIND_SOUND) choose_sound(packer, &packer->files.items[packer->files.count - 1]);
}

void find_files(Packer *packer) {
    walk(packer, packer->order->assets, NULL, add_file);
    if (packer->order->built) walk(packer, packer->order->built, NULL, add_file);
}

/* Without "." and "..", and so by names alone: links are gone once the files are shipped. False if it goes
 * above where it starts. */
static bool straighten(const char *name, char straight[WU_PATH_SIZE]) {
    size_t end = 0;
    for (size_t length; *name; name += length + (name[length] == '/')) {
        length = strcspn(name, "/");
        if (length == 2 && strncmp(name, "..", 2) == 0) {
            if (!end) return false;
            while (end && straight[--end] != '/') continue;
        } else if (length > 1 || (length == 1 && *name != '.')) {
            if (end) straight[end++] = '/';
            memcpy(straight + end, name, length);
            end += length;
        }
    }
    straight[end] = 0;
    return true;
}

File *file_at(Packer *packer, const char *path) {
    char name[WU_PATH_SIZE];
    for (const File *file = packer->files.items; file < packer->files.items + packer->files.count; file++) {
        size_t root = (size_t)(file->name - file->path);
        if (strncmp(path, file->path, root) == 0)
            return straighten(path + root, name) ? file_named(packer, name) : NULL;
    }
    return NULL;
}
