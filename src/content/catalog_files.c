#include "catalog_files.h"

#include "platform/files.h"
#include "sound_file.h"
#include <stdio.h>
#include <string.h>

/* Links can make a folder endless. */
enum { DEEPEST_FOLDER = 8 };

static const struct {
    const char *noun;
    const char *extensions[16];
} types[] = {
    [WU_ASSET_PREFAB] = {"prefab",
                         {".json", ".glb", ".gltf", ".fbx", ".glb.packed", ".gltf.packed", ".fbx.packed",
                          ".png"}},
    [WU_ASSET_LAYOUT] = {"layout", {".json"}},
    [WU_ASSET_SOUND] = {"sound", {WU_SOUND_ENDINGS}},
    [WU_ASSET_TABLE] = {"table", {".csv"}},
    [WU_ASSET_STRINGS] = {"strings table", {".csv"}},
    [WU_ASSET_FILE] = {"file", {""}},
    [WU_ASSET_SCENE] = {"scene",
                        {".json", ".tmx", ".tmj", ".ldtk", ".glb", ".gltf", ".glb.packed", ".gltf.packed",
                         ".csv"}},
};

static bool join(WuPath *path, const char *folder, const char *name, const char *extension) {
    return snprintf(path->text, sizeof path->text, "%s/%s%s", folder, name, extension) < WU_PATH_SIZE;
}

uint64_t wu_file_stamp(const char *path) {
    WuFileStatus status;
    if (!wu_file_status(path, &status)) return 0;
    const uint64_t parts[] = {status.changed, status.size, status.identity};
    uint64_t stamp = 0;
    for (size_t i = 0; i < WU_COUNT(parts); i++) stamp = (stamp ^ parts[i]) * 0x9E3779B97F4A7C15u;
    return stamp | 1;
}

/* Addresses come from tables, which must not reach files outside the folder. */
static bool stays_inside(const char *address) { return address[0] != '/' && !strstr(address, "../"); }

/* A JSON file has no parts. */
static bool locate_file(const WuShelves *shelves, WuAssetType type, const char *address, bool for_part,
                        WuPath *path) {
    for (size_t i = 0; i < WU_COUNT(shelves->folders) && stays_inside(address); i++) {
        const char *folder = shelves->folders[i].text;
        for (const char *const *extension = types[type].extensions; folder[0] && *extension; extension++) {
            if (for_part && strcmp(*extension, ".json") == 0) continue;
            if (join(path, folder, address, *extension) && wu_file_stamp(path->text)) return true;
        }
    }
    path->text[0] = 0;
    return false;
}

bool wu_shelves_locate_own(const WuShelves *shelves, WuAssetType type, const char *address, WuPath *path) {
    if (locate_file(shelves, type, address, false, path)) return true;
    const char *mark = type == WU_ASSET_SCENE || type == WU_ASSET_PREFAB ? strrchr(address, '#') : NULL;
    char file[WU_ADDRESS_SIZE];
    snprintf(file, sizeof file, "%.*s", mark ? (int)(mark - address) : 0, address);
    return mark && locate_file(shelves, type, file, true, path);
}

/* A file's own name may have a '#' in it. */
const char *wu_address_part(const char *address, const char *path) {
    const char *mark = address ? strrchr(address, '#') : NULL;
    char file[WU_ADDRESS_SIZE];
    snprintf(file, sizeof file, "%.*s", mark ? (int)(mark - address) : 0, mark ? address : "");
    return mark && strstr(path, file) && !strstr(path, address) ? mark + 1 : NULL;
}

bool wu_shelves_locate(const WuShelves *shelves, WuAssetType type, const char *address, WuPath *path) {
    for (const WuSubstitute *substitute = shelves->substitutes; substitute; substitute = substitute->next) {
        if (strcmp(substitute->address, address) != 0) continue;
        *path = substitute->path;
        return true;
    }
    return wu_shelves_locate_own(shelves, type, address, path);
}

typedef struct Search {
    WuAssetType type;
    const char *wanted;
    size_t prefix; /* The length of the folder's path, with its slash. */
    uint32_t distance;
    char nearest[WU_ADDRESS_SIZE];
} Search;

static void consider(Search *search, const char *file) {
    const char *dot = strrchr(file, search->type == WU_ASSET_FILE ? 0 : '.');
    if (!dot || dot - file >= WU_ADDRESS_SIZE) return;
    char address[WU_ADDRESS_SIZE];
    snprintf(address, sizeof address, "%.*s", (int)(dot - file), file);
    for (const char *const *extension = types[search->type].extensions; *extension; extension++) {
        if (strcmp(dot, *extension) != 0) continue;
        /* Someone who left the folder out is nearer than the count of its letters. */
        const char *slash = strrchr(address, '/');
        uint32_t distance = wu_name_distance(address, search->wanted);
        uint32_t without_folder = slash ? wu_name_distance(slash + 1, search->wanted) + 1 : distance;
        if (without_folder < distance) distance = without_folder;
        /* So is someone who left out both endings of "wall.gltf.glb". */
        size_t length = strlen(search->wanted);
        if (strncmp(address, search->wanted, length) == 0 && address[length] == '.') distance = 0;
        if (distance > search->distance) return;
        if (distance == search->distance && strcmp(address, search->nearest) > 0) return;
        search->distance = distance;
        memcpy(search->nearest, address, sizeof address);
    }
}

typedef struct Level {
    Search *search;
    const char *folder;
    int depth;
} Level;

static void visit(void *user, const char *name) {
    const Level *level = user;
    WuPath path;
    if (name[0] == '.' || !join(&path, level->folder, name, "")) return;
    consider(level->search, path.text + level->search->prefix);
    if (level->depth < DEEPEST_FOLDER)
        wu_folder_list(path.text, visit, &(Level){level->search, path.text, level->depth + 1});
}

static bool explain_workbook(const WuShelves *shelves, const char *address, WuProblem *problem) {
    static const char *const workbooks[] = {".xlsx", ".xls", ".ods", ".numbers"};
    for (size_t i = 0; i < WU_COUNT(workbooks); i++) {
        WuPath path;
        if (join(&path, shelves->folders[0].text, address, workbooks[i]) && wu_file_stamp(path.text))
            return !wu_problem(problem, "%s: this is a workbook; save it as CSV, in UTF-8", path.text);
    }
    return false;
}

void wu_shelves_explain(const WuShelves *shelves, WuAssetType type, const char *address, WuProblem *problem) {
    if ((type == WU_ASSET_TABLE || type == WU_ASSET_STRINGS) && explain_workbook(shelves, address, problem))
        return;
    Search search = {type, address, .distance = UINT32_MAX};
    for (size_t i = 0; i < WU_COUNT(shelves->folders) && shelves->folders[i].text[0]; i++) {
        search.prefix = strlen(shelves->folders[i].text) + 1;
        wu_folder_list(shelves->folders[i].text, visit, &(Level){&search, shelves->folders[i].text, 0});
    }
    wu_problem(problem, "%s/%s%s: there is no %s \"%s\"", shelves->folders[0].text, address,
               types[type].extensions[0], types[type].noun, address);
    if (search.nearest[0]) wu_problem(problem, "%s; the nearest is \"%s\"", problem->text, search.nearest);
    else if (type == WU_ASSET_PREFAB)
        wu_problem(problem, "%s, nor %s.png or a model of that name", problem->text, address);
}
