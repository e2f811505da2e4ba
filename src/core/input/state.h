/* What the files of this folder share. Sets of actions are words with one bit for each. */
#ifndef WU_INPUT_STATE_H
#define WU_INPUT_STATE_H

#include "input/input.h"

enum { WU_BUILT_IN_ACTIONS = 10, WU_DOWN_STRENGTH = 128 };

typedef struct WuInputState {
    bool quiet;  /* Another tick with no input would change nothing. */
    bool paused; /* In the last tick. */
    bool moved, over_ui;
    bool typing; /* A text field has the keyboard. */
    uint8_t capture_class, free_class, rebind_class;
    uint32_t captures, frees;

    WuInput now;
    uint64_t down; /* On the device, cancelled or not. */
    uint64_t held, pressed, released, cancelled, taken;
    WuEntity takers[WU_MAX_ACTIONS];
    uint32_t pressed_at[WU_MAX_ACTIONS];

    const WuAction *actions[WU_MAX_ACTIONS];
    uint32_t action_count;
    uint32_t rebind_node; /* Its data is the action and the device. */

    WU_ARRAY(WuSetting) settings;
    uint32_t revision;
} WuInputState;

static inline uint64_t wu_action_bit(uint32_t index) { return (uint64_t)1 << index; }

/* NaN counts as 0. */
void wu_actions_create(WuWorld *world);
/* The index of the action called `name` followed by `suffix`, or -1, which has then been reported. */
int wu_action_find(WuContext *cx, const char *name, const char *suffix);

void wu_pointer_create(WuWorld *world);
void wu_pointer_begin_tick(WuInputState *state, const WuInput *input);

void wu_typing_begin_tick(WuInputState *state, const WuInput *input);
bool wu_key_works_menus_while_typing(const char *control);
WuEditType wu_edit_of_key(const char *control);
/* Takes account of another key that is down. */
void wu_edit_modify(WuEdit *edit, const char *held);

void wu_bindings_create(WuWorld *world);
const char *wu_binding_at(const WuWorld *world, uint32_t action, WuDevice device);
bool wu_binding_has(const char *list, const char *control);
bool wu_bindings_overlap(const char *a, const char *b);
/* Answers wu_rebind, if that is waiting for such a control. */
void wu_bindings_answer(WuWorld *world, const char *control);
bool wu_control_answers(const WuWorld *world, const char *control);
WuDevice wu_control_device(const char *control);

WuSetting *wu_setting_find(const WuWorld *world, const char *name);

#endif
