/* Forms, for the world. */
#ifndef WU_UI_FORMS_H
#define WU_UI_FORMS_H

#include "base/coder.h"
#include <windup/form.h>
#include <windup/input.h>

bool wu_forms_create(WuWorld *world);
/* Before a tick's input is read: follows the fingers, and gives the input with what they and the mouse hold
 * down on forms added. That is `input`, which may be NULL, or `storage`. */
const WuInput *wu_forms_take_fingers(WuWorld *world, const WuInput *input, WuInput *storage);
/* The forms phase of every tick, paused or not: input, then update hooks. Their machines update next. */
void wu_forms_step(WuWorld *world);
/* As a tick ends, when code has set all that it will: moves what glides, and ends dead entities' items. */
void wu_forms_end_tick(WuWorld *world);
/* Closes every form, at the next settle point. */
void wu_forms_shut_down(WuWorld *world);
void wu_forms_state(WuCoder *coder);
/* For a load: a copy, or NULL if memory runs out; and a new store, or NULL, reported. */
const struct WuCarriedForms *wu_forms_carry(const WuWorld *world, WuSave *scratch);
struct WuStore *wu_form_store(WuContext *cx, const WuFormType *type);
/* Game time has jumped from `before`. Floating texts keep their ages. */
void wu_forms_shift_time(WuWorld *world, uint64_t before);
/* The layout of a form, for wu_describe. Index 0 for anything else. */
WuAsset wu_form_layout(const WuWorld *world, WuEntity self);

/* Names a widget in plain data. It stays with a list's item when its number changes, and lasts through reloads
 * and saves. */
typedef struct WuWidgetRef {
    WuEntity form;
    uint64_t id;
} WuWidgetRef;

/* The last three are the x of a value. */
typedef enum WuWidgetProperty {
    WU_WIDGET_POSITION,
    WU_WIDGET_SIZE,
    WU_WIDGET_SCALE,
    WU_WIDGET_TURN,
    WU_WIDGET_OPACITY,
} WuWidgetProperty;

/* `cx` is the form's. False, with a warning, if its layout lacks the path. */
bool wu_widget_ref(WuContext *cx, const char *path, WuWidgetRef *ref);
/* Both are false once the widget has gone. A value is brought within what the property can be. */
bool wu_widget_read(WuWorld *world, WuWidgetRef ref, WuWidgetProperty property, WuVec2 *value);
bool wu_widget_write(WuWorld *world, WuWidgetRef ref, WuWidgetProperty property, WuVec2 value);

#endif
