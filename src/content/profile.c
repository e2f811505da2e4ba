#include <windup/profile.h>

#include "json.h"
#include "user_file.h"
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <windup/world.h>

struct WuProfile {
    char path[WU_PATH_SIZE];
    json_t *document; /* All of the file, with the keys that mean nothing here. */
    json_t *known;    /* The world's settings when they were last loaded, saved or ignored. */
    json_t *incoming; /* Its keys are the settings in which the file has moved on from the world. */
    uint32_t revision;
    uint64_t stamp; /* Of the file that `document` is. */
};

WuProfile *wu_profile_open(const char *folder) {
    WuProfile *profile = folder && *folder ? calloc(1, sizeof *profile) : NULL;
    if (!profile) return NULL;
    profile->document = json_pack("{s:i, s:{}}", "version", WU_PROFILE_VERSION, "settings");
    profile->incoming = json_object();
    const char *name = folder[strlen(folder) - 1] == '/' ? "profile.json" : "/profile.json";
    if (profile->document && profile->incoming && wu_path_join(profile->path, folder, name, NULL))
        return profile;
    wu_profile_close(profile);
    return NULL;
}

void wu_profile_close(WuProfile *profile) {
    if (!profile) return;
    json_decref(profile->document);
    json_decref(profile->known);
    json_decref(profile->incoming);
    free(profile);
}

static json_t *stored(const WuProfile *profile) { return json_object_get(profile->document, "settings"); }

/* The settings that Windup acts on. They are a player's choices, where the last one made is the one that
 * counts.
 */
static bool is_preference(const char *name) {
    static const char *const families[] = {
        "volume",           WU_SETTING_MUTE,    "keys", "pad", WU_SETTING_FULLSCREEN,
        WU_SETTING_QUALITY, WU_SETTING_LANGUAGE};
    size_t length = strcspn(name, ".");
    for (size_t i = 0; i < WU_COUNT(families); i++)
        if (strlen(families[i]) == length && strncmp(families[i], name, length) == 0) return true;
    return false;
}

static void adopt(WuProfile *profile, json_t *document) {
    const char *name;
    json_t *value;
    json_object_foreach(json_object_get(document, "settings"), name, value) {
        if (!is_preference(name) && !json_equal(value, json_object_get(stored(profile), name)))
            json_object_set_new(profile->incoming, name, json_null());
    }
    json_decref(profile->document);
    profile->document = json_incref(document);
}

static WuReading read_document(void *user, const char *path, WuProblem *problem) {
    WuProfile *profile = user;
    WuJsonFile file;
    WuJson root = wu_json_open(&file, path, WU_MAX_PROFILE_BYTES, problem);
    WuJson version = wu_json_required(root, "version");
    bool later = wu_json_integer(version, 1, 1, INT32_MAX) > WU_PROFILE_VERSION;
    if (later) wu_json_fail(version, "a later release wrote this profile, so it is neither used nor changed");
    wu_json_member_count(wu_json_required(root, "settings"), UINT32_MAX);
    if (wu_json_ok(root)) adopt(profile, root.value);
    return wu_json_close(&file) ? WU_READ_WHOLE : later ? WU_READ_REFUSED : WU_READ_DAMAGED;
}

/* False for what no setting can hold, which stays in the file for whoever wrote it. */
static bool to_setting(const char *name, const json_t *value, WuSetting *setting) {
    if (!*name || strlen(name) >= sizeof setting->name || json_string_length(value) >= sizeof setting->text)
        return false;
    *setting = (WuSetting){.is_text = json_is_string(value), .number = json_number_value(value)};
    memcpy(setting->name, name, strlen(name));
    if (setting->is_text) memcpy(setting->text, json_string_value(value), json_string_length(value));
    if (json_is_true(value)) setting->number = 1;
    return setting->is_text || json_is_number(value) || json_is_boolean(value);
}

static json_t *of_number(double number) {
    bool whole = number == floor(number) && fabs(number) < 0x1p53;
    return whole ? json_integer((json_int_t)number) : json_real(number);
}

/* jansson refuses a text that isn't UTF-8, so such a setting is left out. */
static json_t *of_setting(const WuSetting *setting) {
    return setting->is_text ? json_string(setting->text) : of_number(setting->number);
}

static bool is_full(const WuWorld *world) { return wu_setting_at(world, WU_MAX_SETTINGS - 1) != NULL; }

bool wu_profile_load(WuProfile *profile, WuWorld *world, WuProblem *notice) {
    WuProblem found;
    WuFileLock *lock = wu_user_file_lock(profile->path, false);
    wu_user_file_read(profile->path, read_document, profile, &found);
    profile->stamp = wu_user_file_stamp(profile->path);
    wu_file_unlock(lock);
    json_object_clear(profile->incoming);
    const char *name;
    json_t *value;
    json_object_foreach(stored(profile), name, value) {
        WuSetting setting;
        if (is_full(world) || !to_setting(name, value, &setting)) continue;
        if (setting.is_text) wu_set_setting_text(wu_root(world), name, setting.text);
        else wu_set_setting(wu_root(world), name, setting.number);
    }
    wu_profile_ignore_changes(profile, world);
    return !found.text[0] || wu_problem(notice, "%s", found.text);
}

static json_t *collect(const WuWorld *world) {
    json_t *settings = json_object();
    const WuSetting *setting;
    for (uint32_t i = 0; (setting = wu_setting_at(world, i)) != NULL; i++)
        json_object_set_new(settings, setting->name, of_setting(setting));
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

static bool write_document(const WuProfile *profile, const json_t *document, WuProblem *problem) {
    size_t size = json_dumpb(document, NULL, 0, JSON_INDENT(2));
    if (size >= WU_MAX_PROFILE_BYTES)
        return wu_problem(problem, "%s: would pass the limit of %d bytes", profile->path, WU_MAX_PROFILE_BYTES);
    char *text = size ? malloc(size + 1) : NULL;
    if (!text || json_dumpb(document, text, size, JSON_INDENT(2)) != size) {
        free(text);
        return wu_problem(problem, "%s: out of memory", profile->path);
    }
    text[size] = '\n';
    bool written = wu_user_file_write(profile->path, text, size + 1, problem);
    free(text);
    return written;
}

/* This copy has moved a number from `base` to `ours`, and the file has `theirs`. Nothing says what the number
 * means, but two moves the same way are two records, of which the further stands, be it a score that rises or a
 * lap time that falls. Moves in opposite ways are choices, or a reset, and the later one stands. */
static double merge_numbers(const char *name, double base, double ours, double theirs) {
    if (strncmp(name, WU_SETTING_COUNT, strlen(WU_SETTING_COUNT)) == 0 && ours > base)
        return theirs + (ours - base);
    if (ours > base && theirs > base) return fmax(ours, theirs);
    return ours < base && theirs < base ? fmin(ours, theirs) : ours;
}

static json_t *merge(WuProfile *profile, const char *name, json_t *ours) {
    const json_t *base = json_object_get(profile->known, name),
                 *theirs = json_object_get(stored(profile), name);
    if (is_preference(name) || !json_is_number(ours) || !json_is_number(theirs) || json_equal(base, theirs))
        return json_incref(ours);
    json_object_set_new(profile->incoming, name, json_null());
    return of_number(
        merge_numbers(name, json_number_value(base), json_number_value(ours), json_number_value(theirs)));
}

/* The file is read again first, to keep what a second copy of the game or an editor has put there since. The
 * changes go into a copy, so that after a failed write they aren't taken for someone else's. */
static bool store(WuProfile *profile, json_t *changes, WuProblem *notice) {
    if (!wu_may_replace(wu_user_file_read(profile->path, read_document, profile, notice))) return false;
    json_t *document = json_deep_copy(profile->document), *value;
    bool good = document != NULL;
    const char *name;
    json_object_foreach(changes, name, value) {
        good = good && json_object_set_new(json_object_get(document, "settings"), name,
                                           merge(profile, name, value)) == 0;
    }
    good = good ? write_document(profile, document, notice)
                : wu_problem(notice, "%s: out of memory", profile->path);
    json_decref(good ? profile->document : document);
    if (!good) return false;
    profile->document = document;
    profile->stamp = wu_user_file_stamp(profile->path);
    return true;
}

bool wu_profile_save(WuProfile *profile, const WuWorld *world, WuProblem *problem) {
    if (profile->revision == wu_settings_revision(world)) return true;
    WuProblem notice = {""};
    json_t *changes = collect_changes(profile, world);
    if (!changes) return wu_problem(problem, "%s: out of memory", profile->path);
    bool done = json_object_size(changes) == 0;
    if (!done) {
        WuFileLock *lock = wu_user_file_lock(profile->path, true);
        done = store(profile, changes, &notice);
        wu_file_unlock(lock);
    }
    if (done) wu_profile_ignore_changes(profile, world);
    json_decref(changes);
    return !notice.text[0] || wu_problem(problem, "%s", notice.text);
}

bool wu_profile_next_change(WuProfile *profile, const WuWorld *world, WuSetting *setting) {
    /* What this copy has yet to save must be merged first. */
    if (!wu_profile_save(profile, world, NULL)) return false;
    uint64_t stamp = wu_user_file_stamp(profile->path);
    /* A file is replaced in one step, so a look needs no lock. Damage is left for the next save to find. */
    if (stamp != profile->stamp) read_document(profile, profile->path, NULL);
    profile->stamp = stamp;
    for (void *next; (next = json_object_iter(profile->incoming));) {
        const char *name = json_object_iter_key(next);
        const json_t *value = json_object_get(stored(profile), name),
                     *known = json_object_get(profile->known, name);
        bool wanted =
            !json_equal(value, known) && (known || !is_full(world)) && to_setting(name, value, setting);
        json_object_del(profile->incoming, name);
        if (wanted) return json_object_set_new(profile->known, setting->name, of_setting(setting)) == 0;
    }
    return false;
}
