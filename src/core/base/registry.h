/* Every name in the program: see windup/names.h. It is complete before main, and never changes. */
#ifndef WU_BASE_REGISTRY_H
#define WU_BASE_REGISTRY_H

#include <windup/fields.h>

/* Zeroed is before the first. */
typedef struct WuNameWalk {
    const WuName *name;
    size_t next_entry;
} WuNameWalk;

bool wu_names_next(WuNameWalk *walk);

static inline bool wu_names_a_type(const WuName *name) { return name->sort >= WU_NAME_OF_WuData; }

/* NULL if there is none. */
const WuName *wu_name_of_hook(WuAnyHook *hook);
const WuName *wu_name_of_descriptor(const void *descriptor);
const WuName *wu_name_of_type(const char *name);

/* The shortest end of its file's path that tells a name from others that are spelled alike, since the start
 * differs from one machine to the next. Sets `shared` if there are such others. */
const char *wu_name_file(const WuName *name, bool *shared);
bool wu_name_is_in(const WuName *name, const char *file);

/* One of Windup's own hooks, under a name that stays the same when its code moves. `parent` is the class of
 * node that it must run within, or NULL. */
#define WU_NAME_OWN_HOOK(function, which, text, parent) \
    WU_REGISTER(function, which, .name = "windup: " text, .hook = (WuAnyHook *)(function), \
                .descriptor = (parent))

#endif
