/* Opening a map, and the files that it names. */
#include "builder.h"

#include "../digest.h"
#include "../words.h"
#include <stdio.h>
#include <string.h>

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(wu_path_name(path), '.');
    return dot && wu_same_name(dot + 1, extension);
}

bool wu_is_map_file(const char *path) {
    if (!has_extension(path, "json"))
        return has_extension(path, "tmx") || has_extension(path, "tmj") || has_extension(path, "ldtk");
    WuBytes text = {0};
    bool map = wu_file_read(path, WU_MAX_MAP_BYTES, &text, NULL) && strstr(text.data, "\"tilesets\"") &&
               (strstr(text.data, "\"tilewidth\"") || strstr(text.data, "\"jsonVersion\""));
    wu_bytes_free(&text);
    return map;
}

/* So that one file has one path, however it is reached. */
static void drop_detours(char *path) {
    char *out = path;
    for (const char *in = path; *in;) {
        size_t length = strcspn(in, "/"), whole = length + (in[length] == '/');
        char *last = out > path ? out - 1 : out;
        while (last > path && last[-1] != '/') last--;
        bool back = length == 2 && strncmp(in, "..", 2) == 0;
        if (back && out - last > 1 && strncmp(last, "../", 3) != 0 && strncmp(last, "./", 2) != 0) out = last;
        else if (length != 1 || *in != '.' || in == path) out = (char *)memmove(out, in, whole) + whole;
        in += whole;
    }
    *out = 0;
}

bool wu_map_resolve(WuJson place, const char *text, char path[WU_PATH_SIZE]) {
    const char *from = place.file->path;
    bool whole = text[0] == '/' || (text[0] && text[1] == ':');
    if (snprintf(path, WU_PATH_SIZE, "%.*s%s", whole ? 0 : (int)(wu_path_name(from) - from), from, text) >=
        WU_PATH_SIZE)
        return wu_json_fail(place, "the path is longer than %d bytes", WU_PATH_SIZE - 1);
    for (char *slash = strchr(path, '\\'); slash; slash = strchr(slash, '\\')) *slash = '/';
    drop_detours(path);
    return true;
}

const char *wu_map_path(WuMapFile *file, WuJson place) {
    const char *text = wu_json_text(place, "", WU_PATH_SIZE);
    char path[WU_PATH_SIZE];
    if (!*text) return wu_json_fail(place, "no file is named"), NULL;
    if (!wu_map_resolve(place, text, path)) return NULL;
    for (uint32_t i = 0; i < file->files.count; i++)
        if (strcmp(file->files.items[i], path) == 0) return file->files.items[i];
    const char *kept = wu_map_copy(file, place, path);
    if (!*kept || !wu_map_has_memory(place, wu_list_add(&file->files, kept))) return NULL;
    return wu_file_exists(path) || wu_json_fail(place, "there is no file %s", path) ? kept : NULL;
}

WuJson wu_map_open(WuMapFile *file, WuJsonFile *json, const char *path, WuProblem *problem) {
    bool xml = has_extension(path, "tmx") || has_extension(path, "tsx") || has_extension(path, "tx") ||
               has_extension(path, "xml");
    WuJson root = xml ? wu_xml_open(json, path, problem) : wu_json_open(json, path, WU_MAX_MAP_BYTES, problem);
    if (wu_json_ok(root))
        file->tiles.digest = wu_digest_add(file->tiles.digest, wu_text_digest(json->text.data));
    return root;
}

bool wu_map_close(WuJsonFile *json, WuJson place) {
    place.file->failed |= !wu_json_close(json);
    return wu_json_ok(place);
}

bool wu_map_read(WuMapFile *file, const char *path, const char *part, WuProblem *problem) {
    *file = (WuMapFile){.tiles.digest = wu_text_digest(part)};
    WuJsonFile json;
    WuJson root = wu_map_open(file, &json, path, problem);
    wu_map_begin(file, root);
    if (has_extension(path, "ldtk") || wu_json_present(wu_json_member(root, "jsonVersion")))
        wu_read_ldtk(file, root, part);
    else if (*part && strcmp(part, WU_EVERY_LEVEL) != 0)
        wu_json_fail(root, "only an LDtk project has parts, such as \"#%s\"", part);
    else wu_read_tiled(file, root);
    if (wu_json_ok(root)) wu_map_finish(file, root);
    return wu_json_close(&json);
}
