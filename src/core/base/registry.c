#include "base/registry.h"

#include <string.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker makes these for a section named as a variable could be.
 */
#if defined(__APPLE__)
extern const WuName *const __start_wu_names[] __asm__("section$start$__DATA$wu_names");
extern const WuName *const __stop_wu_names[] __asm__("section$end$__DATA$wu_names");
#else
extern const WuName *const __start_wu_names[], *const __stop_wu_names[];
#endif
/* NOLINTEND(bugprone-reserved-identifier) */

static const WuName *newest;

void wu_name_add(WuName *name) {
    name->next = newest;
    newest = name;
}

/* Those that constructors added, and then those that the linker gathered, between which it may have left zeros.
 */
bool wu_names_next(WuNameWalk *walk) {
    WU_RECORD(so_that_the_section_exists, {.sort = WU_NAME_OF_HOOK});
    if (!walk->next_entry) walk->name = walk->name ? walk->name->next : newest;
    if (!walk->next_entry && walk->name) return true;
    while (walk->next_entry < (size_t)(__stop_wu_names - __start_wu_names)) {
        walk->name = __start_wu_names[walk->next_entry++];
        if (walk->name && (walk->name->hook || walk->name->descriptor || walk->name->sort == WU_NAME_OF_WAIT))
            return true;
    }
    return false;
}

const WuName *wu_name_of_hook(WuAnyHook *hook) {
    for (WuNameWalk walk = {0}; hook && wu_names_next(&walk);)
        if (walk.name->hook == hook) return walk.name;
    return NULL;
}

const WuName *wu_name_of_descriptor(const void *descriptor) {
    for (WuNameWalk walk = {0}; descriptor && wu_names_next(&walk);)
        if (walk.name->descriptor == descriptor) return walk.name;
    return NULL;
}

const WuName *wu_name_of_type(const char *name) {
    for (WuNameWalk walk = {0}; wu_names_next(&walk);)
        if (wu_names_a_type(walk.name) && strcmp(walk.name->name, name) == 0) return walk.name;
    return NULL;
}

static bool is_separator(char c) { return c == '/' || c == '\\'; }

bool wu_name_is_in(const WuName *name, const char *file) {
    const char *path = name->file ? name->file : "";
    size_t length = strlen(file), whole = strlen(path);
    if (length > whole || (length < whole && !is_separator(path[whole - length - 1]))) return false;
    for (path += whole - length; *file; file++, path++)
        if (*file != *path && !(is_separator(*file) && is_separator(*path))) return false;
    return true;
}

static const char *one_folder_more(const char *path, const char *end) {
    if (end > path) end--;
    while (end > path && !is_separator(end[-1])) end--;
    return end;
}

const char *wu_name_file(const WuName *name, bool *shared) {
    const char *path = name->file ? name->file : "", *end = one_folder_more(path, path + strlen(path));
    *shared = false;
    for (WuNameWalk walk = {0}; wu_names_next(&walk);) {
        const WuName *other = walk.name;
        bool same_thing = name->sort == WU_NAME_OF_WAIT
                              ? wu_name_is_in(other, path)
                              : other->hook == name->hook && other->descriptor == name->descriptor;
        if (other->sort != name->sort || same_thing || strcmp(other->name, name->name) != 0) continue;
        *shared = true;
        while (end > path && !wu_name_is_in(other, path) && wu_name_is_in(other, end))
            end = one_folder_more(path, end);
    }
    return end;
}
