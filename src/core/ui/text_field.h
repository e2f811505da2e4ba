/* Text fields, and which of them has the keyboard. */
#ifndef WU_UI_TEXT_FIELD_H
#define WU_UI_TEXT_FIELD_H

#include "ui/brush.h"
#include "ui/editor.h"

/* A cell among a widget's extras. A field that has never been used has none. */
typedef struct WuTextField {
    WuEditor editor;
    uint32_t touched_at; /* The caret blinks from here. */
    uint32_t clicked_at, clicked_place;
    uint8_t clicks; /* In quick succession. */
    float scroll;   /* It follows from the fonts and the view, so it isn't hashed. */
} WuTextField;

/* text_field.c */
/* NULL if memory runs out. */
WuTextField *wu_text_field(WuHeap *heap, WuWidget *widget);
const char *wu_text_in_field(const WuWidget *widget);
/* The pointer or a finger comes down at `x`, which lies as the widget's `rect` does, or drags there. */
void wu_text_field_press(WuContext *cx, WuWidget *widget, float x);
void wu_text_field_drag(WuContext *cx, WuWidget *widget, float x);
/* After a change to its text or caret. */
void wu_text_field_touched(WuContext *cx, WuWidget *widget);
/* For "fit": that of its text or its placeholder, whichever is larger. */
WuVec2 wu_text_field_size(WuContext *cx, const WuTree *tree, const WuWidget *widget);
/* The caret, with what is being composed. */
WuRect wu_text_field_caret(WuContext *cx, const WuTree *tree, const WuWidget *widget);
void wu_text_field_draw(const WuBrush *brush);
void wu_text_field_state(WuCoder *coder, WuWidgetExtras *extras);

/* typing.c */
/* The field that has the keyboard, if it is in this form. */
WuWidget *wu_typed_field(const WuWorld *world, const WuOpenForm *form);
/* Gives a field its form's focus, and with that the keyboard unless another form keeps it. */
void wu_typing_begin(WuContext *cx, WuWidget *widget);
/* In a tick: before the pointer, between that and the keys, and after those. */
void wu_typing_take_edit(WuWorld *world);
void wu_typing_take_keys(WuWorld *world);
void wu_typing_follow_focus(WuWorld *world);
void wu_typing_state(WuCoder *coder);

#endif
