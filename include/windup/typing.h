/* Text that the player types into a field, and text that types itself out. Paths are as in widget.h.
 *
 *     {"type": "field", "name": "name", "placeholder": "Your name", "max_length": 16}
 *
 *     static void on_name(WuContext *cx, const WuUse *use) { greet(cx, wu_field_text(cx, "name")); }
 *     wu_on_use(cx, "name", on_name);     Return was pressed in it
 */
#ifndef WINDUP_TYPING_H
#define WINDUP_TYPING_H

#include <windup/layout.h>

WU_EXTERN_C_BEGIN

/* In characters; and the bytes that hold that many, with the NUL. */
#define WU_MAX_FIELD_LENGTH 127
#define WU_TEXT_FIELD_SIZE 512

/* What a field holds: valid UTF-8 on one line, with what an input method is still composing. Good until the
 * field changes or its form closes. */
const char *wu_field_text(WuContext *cx, const char *path);
/* Keeps as much of `text` as the player could have typed. Giving it the text that it has changes nothing. */
bool wu_set_field_text(WuContext *cx, const char *path, const char *text);
/* Whether the keyboard goes to it. wu_set_focus makes it so. */
bool wu_field_is_typing(WuContext *cx, const char *path);
/* The player has changed a field's text. `item` is as in WuUse. */
WU_DECLARE_EVENT(WuFieldEdited, {
    char name[64];
    int item;
});

/* For a widget with a `typewriter`: whether some of its text is still to appear. */
bool wu_typewriter_running(WuContext *cx, const char *path);
/* Shows all of it at once. True if it was still running. */
bool wu_typewriter_finish(WuContext *cx, const char *path);
/* Types the same text out again. Another text starts by itself. */
bool wu_typewriter_restart(WuContext *cx, const char *path);

/* For a window of your own: what its input method and clipboard must know. Rectangles are as wu_pointer. */
typedef struct WuTypingView {
    const char *text;       /* Good until the next step. */
    uint32_t anchor, caret; /* The selection's fixed and moving ends, in bytes. */
    bool composing;
    WuAllow allow;
    WuRect rect;
    WuRect caret_rect; /* From where the text being composed begins. */
    uint32_t session;  /* Changes when the typing goes to another field. */
} WuTypingView;

/* False unless the keyboard goes to a field. */
bool wu_typing_view(WuWorld *world, WuTypingView *view);
/* Whether a tap on that point would start typing. A phone shows its keyboard only in direct answer to one. */
bool wu_typing_starts_at(WuWorld *world, WuVec2 point);

WU_EXTERN_C_END

#endif
