/* Forms: the screens, menus and HUDs of a game. A form's look is a layout file, and its code listens and fires
 * events, so that the game plays the same without it.
 *
 *     static void pause_open(WuContext *cx) { wu_signal_on_use(cx, "resume", ResumeRequested); }
 *
 *     WU_DECLARE_FORM(PauseMenu, WU_NO_DATA);
 *     WU_DEFINE_FORM(PauseMenu, .layout = "ui/pause", .modal = true, .open = pause_open, WU_NO_FIELDS);
 *
 *     wu_open(cx, PauseMenu, {0});   in the state that it should last as long as
 */
#ifndef WINDUP_FORM_H
#define WINDUP_FORM_H

#include <windup/asset.h>
#include <windup/machine.h>
#include <windup/typing.h>
#include <windup/widget.h>

WU_EXTERN_C_BEGIN

/* Open or loading at once, and groups in one world. */
#define WU_MAX_FORMS 256
#define WU_MAX_FORM_GROUPS 32

WU_HANDLE(WuForm);

/* Forms lie in one order for drawing and input: by their group's depth, then by when they were asked for. */
typedef struct WuFormType {
    WuType type;
    const char *layout; /* An address. NULL: no widgets. */
    const char *group;  /* NULL: the unnamed group. */
    /* Takes the pointer everywhere, and the keys and gamepad that move the focus. Nothing below gets any. */
    bool modal;
    bool navigable;    /* Takes those keys and that gamepad though it isn't modal. */
    bool pauses_below; /* Forms below it get no input and no update hook. */
    bool multiple;     /* Each wu_open makes another. Otherwise opening it again refocuses the open one. */

    WuHook *open;   /* At a settle point once the layout has loaded, before the machine starts. */
    WuHook *update; /* Every tick, top form first, also while the game is paused. */
    WuHook *close;  /* Exactly once for each open hook, after the machine's exits. */
    WuHook *cover;  /* Another of its group, or a modal form, now lies above it. */
    WuHook *reveal;
    WuHook *pause; /* A form with `pauses_below` now lies above it. */
    WuHook *resume;
    WuHook *refocus; /* It was brought to the top of its group. */
    WuMachineDefinition machine;
} WuFormType;

#define WU_DECLARE_FORM(T, ...) WU_DECLARE(WuFormType, T, __VA_ARGS__)
#define WU_DEFINE_FORM(T, ...) WU_DEFINE(WuFormType, T, __VA_ARGS__)

/* Sets a group's depth, which is 0 until then. Higher is nearer the player. The name must outlast the world. */
bool wu_form_group(WuContext *cx, const char *group, int depth);

typedef struct WuOpen {
    const void *data;   /* Copied. NULL: zeros. */
    const char *layout; /* In place of the type's. */
} WuOpen;

/* Returns a handle at once, or null if it is refused. The form starts fresh, and closes with the scope. After T
 * come its starting data in braces, then any members of WuOpen. WuFormOpened or WuFormFailed follows. */
#define wu_open(cx, T, ...) wu_open_form(cx, WU_INFO(T), &(WuOpen){.data = &(T)__VA_ARGS__})
WuForm wu_open_form(WuContext *cx, const WuFormType *type, const WuOpen *open);
/* Takes it out of drawing, input and delivery at once; its hooks run at the next settle point. Closing it while
 * it loads cancels the opening. True the first time only. */
bool wu_close(WuContext *cx, WuForm form);
/* Brings it to the top of its group. False if it has closed. */
bool wu_refocus(WuContext *cx, WuForm form);

WU_DECLARE_EVENT(WuFormOpened, { char layout[WU_ADDRESS_SIZE]; });
WU_DECLARE_EVENT(WuFormFailed, { char layout[WU_ADDRESS_SIZE]; });

/* The form whose hook this is, or null. */
WuForm wu_this_form(WuContext *cx);
/* The topmost T that is open or loading, or null. */
#define wu_find_form(cx, T) wu_find_form_of(cx, WU_INFO(T))
WuForm wu_find_form_of(WuContext *cx, const WuFormType *type);
/* From its open hook to wu_close. */
bool wu_is_open(WuContext *cx, WuForm form);
/* A form's context, for its widgets, its data and wu_send's target (its `self`). Void once it has closed. */
#define wu_as_form(cx, form) wu_context_of_form(cx, form, &(WuContext){0})
WuContext *wu_context_of_form(WuContext *cx, WuForm form, WuContext *storage);
/* Seconds of real time since the open hook of this hook's form. */
float wu_time_open(WuContext *cx);

WU_EXTERN_C_END

#endif
