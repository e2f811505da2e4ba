/* Names for what a save must find again in another process: types, machines, statuses, hooks and waits.
 *
 * The WU_DEFINE macros name what they define, and wu_after, wu_listen, wu_start and their like name the
 * function that they are given. Only a hook that reaches them through a pointer needs a line of its own:
 *
 *     static void explode(WuContext *cx) { ... }
 *     WU_NAME_HOOK(explode);
 */
#ifndef WINDUP_NAMES_H
#define WINDUP_NAMES_H

#include <windup/types.h>

WU_EXTERN_C_BEGIN

/* At file scope, for a timer's hook, a task, a listener or a widget's hook. */
#define WU_NAME_HOOK(function) \
    WU_REGISTER(function, \
                _Generic((function), WuHook * \
                         : WU_NAME_OF_HOOK, default \
                         : WU_NAME_OF_LISTENER), \
                .name = #function, .hook = (WuAnyHook *)(function))

/* The rest is what the macros use. C++, which can't use them, fills in a WuName and calls wu_name_add. */

typedef enum WuNameSort {
    WU_NAME_OF_HOOK,
    WU_NAME_OF_LISTENER, /* A hook that takes an event or a widget's use. */
    WU_NAME_OF_WAIT,
    WU_NAME_OF_MACHINE,
    WU_NAME_OF_STATUS,
    WU_NAME_OF_WuData,
    WU_NAME_OF_WuEventType,
    WU_NAME_OF_WuKind,
    WU_NAME_OF_WuFormType,
    WU_NAME_OF_WuRowType,
} WuNameSort;

typedef void WuAnyHook(void);

typedef struct WuName {
    WuNameSort sort;
    int line;         /* Of a wait. */
    const char *name; /* For a wait, its function's. */
    const char *file;
    const char *detail; /* A listener's type of event, a wait as it is written, or a struct's body. */
    WuAnyHook *hook;
    const void *descriptor;
    const struct WuName *next;
} WuName;

/* Before any world is made, and once for each name, which must last as long as the program. */
void wu_name_add(WuName *name);

#if defined(__GNUC__)
#if defined(__APPLE__)
#define WU_NAMES_SECTION "__DATA,wu_names"
#else
#define WU_NAMES_SECTION "wu_names"
#endif

/* Inside a function, where no constructor can stand: the linker gathers a pointer to each record. Emscripten
 * drops one that nothing refers to, which the volatile prevents. */
#define WU_GATHERED(record, ...) \
    static const WuName record = __VA_ARGS__; \
    static const WuName *const record##_entry __attribute__((used, section(WU_NAMES_SECTION))) = &record
#define WU_RECORD(record, ...) \
    WU_GATHERED(record, __VA_ARGS__); \
    const WuName *const *volatile record##_kept __attribute__((unused)) = &record##_entry

#define WU_REGISTER_WITH(id, statement, ...) \
    __attribute__((constructor)) static void wu_register_##id(void) { \
        static WuName wu_name = {.file = __FILE__, .sort = __VA_ARGS__}; \
        statement; \
        wu_name_add(&wu_name); \
    } \
    struct WuName
#else
#define WU_RECORD(record, ...) static const WuName record = __VA_ARGS__
#define WU_REGISTER_WITH(id, statement, ...) struct WuName
#endif

/* This may stand inside a function too, except with Emscripten. */
#if defined(__GNUC__) && !defined(__EMSCRIPTEN__)
#define WU_REGISTER(id, ...) WU_GATHERED(wu_name_of_##id, {.file = __FILE__, .sort = __VA_ARGS__})
#else
#define WU_REGISTER(id, ...) WU_REGISTER_WITH(id, (void)0, __VA_ARGS__)
#endif

/* `function`, and a record of its name if it is a function of that type and not a pointer to one. */
#if defined(__GNUC__) && !defined(__cplusplus)
#define WU_NAMED(function, Type, which, about) \
    __extension__({ \
        WU_RECORD(wu_hook_name, \
                  {.sort = (which), \
                   .name = #function, \
                   .file = __FILE__, \
                   .detail = (about), \
                   .hook = (WuAnyHook *)__builtin_choose_expr( \
                       __builtin_types_compatible_p(__typeof__(function), Type), function, (WuAnyHook *)0)}); \
        function; \
    })
#else
#define WU_NAMED(function, Type, which, about) (function)
#endif
#define WU_NAMED_HOOK(function) WU_NAMED(function, WuHook, WU_NAME_OF_HOOK, NULL)

WU_EXTERN_C_END

#endif
