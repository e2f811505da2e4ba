#include <windup/profile.h>

#include "json.h"
#include "user_file.h"
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <windup/settings.h>
#include <windup/world.h>

struct WuProfile {
    char path[WU_PATH_SIZE];
    json_t *document; /* All of the file, with the keys that mean nothing here. */
    json_t *known;    /* The world's settings when they were last loaded, saved or ignored. */
    uint32_t revision;
};

WuProfile *wu_profile_open(const char *folder) {
    WuProfile *profile = folder && *folder ? calloc(1, sizeof *profile) : NULL;
    if (!profile) return NULL;
    profile->document = json_pack("{s:i, s:{}}", "version", WU_PROFILE_VERSION, "settings");
    const char *name = folder[strlen(folder) - 1] == '/' ? "profile.json" : "/profile.json";
    if (profile->document && wu_path_join(profile->path, folder, name, NULL)) return profile;
    wu_profile_close(profile);
    return NULL;
}

void wu_profile_close(WuProfile *profile) {
    if (!profile) return;
    json_decref(profile->document);
    json_decref(profile->known);
    free(profile);
}

static WuReading read_document(void *user, const char *path, WuProblem *problem) {
    WuProfile *profile = user;
    WuJsonFile file;
    WuJson root = wu_json_open(&file, path, WU_MAX_PROFILE_BYTES, problem);
    WuJson version = wu_json_required(root, "version");
    bool later = wu_json_integer(version, 1, 1, INT32_MAX) > WU_PROFILE_VERSION;
    if (later) wu_json_fail(version, "a later release wrote this profile, so it is neither used nor changed");
    wu_json_member_count(wu_json_required(root, "settings"), UINT32_MAX);
    if (wu_json_ok(root)) {
        json_decref(profile->document);
        profile->document = json_incref(root.value);
    }
    return wu_json_close(&file) ? WU_READ_WHOLE : later ? WU_READ_REFUSED : WU_READ_DAMAGED;
}

/* What no setting can hold stays in the file for whoever wrote it. */
static void apply(WuContext *cx, const char *name, const json_t *value) {
    if (!*name || strlen(name) >= WU_SETTING_NAME_SIZE || wu_setting_at(cx->world, WU_MAX_SETTINGS - 1)) return;
    if (json_is_number(value)) wu_set_setting(cx, name, json_number_value(value));
    else if (json_is_boolean(value)) wu_set_setting(cx, name, json_is_true(value));
    else if (json_is_string(value) && json_string_length(value) < WU_SETTING_TEXT_SIZE)
        wu_set_setting_text(cx, name, json_string_value(value));
}

bool wu_profile_load(WuProfile *profile, WuWorld *world, WuProblem *notice) {
    WuProblem found;
    wu_user_file_read(profile->path, read_document, profile, &found);
    const char *name;
    json_t *value;
    json_object_foreach(json_object_get(profile->document, "settings"), name, value) {
        apply(wu_root(world), name, value);
    }
    wu_profile_ignore_changes(profile, world);
    return !found.text[0] || wu_problem(notice, "%s", found.text);
}

/* jansson refuses a name or text that isn't UTF-8, so such a setting is left out. */
static json_t *collect(const WuWorld *world) {
    json_t *settings = json_object();
    const WuSetting *setting;
    for (uint32_t i = 0; (setting = wu_setting_at(world, i)) != NULL; i++) {
        bool whole = setting->number == floor(setting->number) && fabs(setting->number) < 0x1p53;
        json_object_set_new(settings, setting->name,
                            setting->is_text ? json_string(setting->text)
                            : whole          ? json_integer((json_int_t)setting->number)
                                             : json_real(setting->number));
    }
    return settings;
}

void wu_profile_ignore_changes(WuProfile *profile, const WuWorld *world) {
    json_decref(profile->known);
    profile->known = collect(world);
    profile->revision = wu_settings_revision(world);
}

static json_t *collect_changes(const WuProfile *profile, const WuWorld *world) {
    json_t *changes = collect(world), *value;
    const char *name;
    json_object_foreach(profile->known, name, value) {
        if (json_equal(value, json_object_get(changes, name))) json_object_del(changes, name);
    }
    return changes;
}

static bool write_document(const WuProfile *profile, WuProblem *problem) {
    size_t size = json_dumpb(profile->document, NULL, 0, JSON_INDENT(2));
    if (size >= WU_MAX_PROFILE_BYTES)
        return wu_problem(problem, "%s: would pass the limit of %d bytes", profile->path, WU_MAX_PROFILE_BYTES);
    char *text = size ? malloc(size + 1) : NULL;
    if (!text || json_dumpb(profile->document, text, size, JSON_INDENT(2)) != size) {
        free(text);
        return wu_problem(problem, "%s: out of memory", profile->path);
    }
    text[size] = '\n';
    bool written = wu_user_file_write(profile->path, text, size + 1, problem);
    free(text);
    return written;
}

/* The file is read again first, to keep what a second copy of the game or an editor has put there since. */
static bool store(WuProfile *profile, json_t *changes, WuProblem *notice) {
    if (wu_user_file_read(profile->path, read_document, profile, notice) == WU_READ_REFUSED) return false;
    if (json_object_update(json_object_get(profile->document, "settings"), changes) != 0)
        return wu_problem(notice, "%s: out of memory", profile->path);
    return write_document(profile, notice);
}

bool wu_profile_save(WuProfile *profile, const WuWorld *world, WuProblem *problem) {
    if (profile->revision == wu_settings_revision(world)) return true;
    WuProblem notice = {""};
    json_t *changes = collect_changes(profile, world);
    if ((changes && json_object_size(changes) == 0) || store(profile, changes, &notice))
        wu_profile_ignore_changes(profile, world);
    json_decref(changes);
    return !notice.text[0] || wu_problem(problem, "%s", notice.text);
}
