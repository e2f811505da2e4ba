/* What the keyboard does while a text field has it. */
#include "input/state.h"

static bool is_among(const char *control, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(control, names[i]) == 0) return true;
    return false;
}

bool wu_key_works_menus_while_typing(const char *control) {
    static const char *const names[] = {"Return", "Keypad Enter", "Escape", "Tab", "Up", "Down"};
    return is_among(control, names, WU_COUNT(names));
}

WuEditType wu_edit_of_key(const char *control) {
    static const char *const names[] = {
        [WU_EDIT_LEFT] = "Left", [WU_EDIT_RIGHT] = "Right",         [WU_EDIT_HOME] = "Home",
        [WU_EDIT_END] = "End",   [WU_EDIT_BACKSPACE] = "Backspace", [WU_EDIT_DELETE] = "Delete"};
    for (size_t i = WU_EDIT_LEFT; i < WU_COUNT(names); i++)
        if (strcmp(control, names[i]) == 0) return (WuEditType)i;
    return WU_EDIT_NOTHING;
}

void wu_edit_modify(WuEdit *edit, const char *held) {
    static const char *const shifts[] = {"Left Shift", "Right Shift"};
    static const char *const words[] = {"Left Ctrl", "Right Ctrl", "Left Option", "Right Option"};
    edit->extends |= is_among(held, shifts, WU_COUNT(shifts));
    edit->by_word |= is_among(held, words, WU_COUNT(words));
}

void wu_typing_begin_tick(WuInputState *state, const WuInput *input) {
    if (!state->typing || !input->edit.type || !memchr(input->typed, 0, sizeof input->typed)) return;
    state->edit = input->edit;
    memcpy(state->typed, input->typed, sizeof input->typed);
}

WuEdit wu_input_take_edit(WuWorld *world, const char **typed) {
    WuEdit edit = world->input->edit;
    world->input->edit = (WuEdit){0};
    *typed = world->input->typed;
    return edit;
}

void wu_input_restore_typing(WuWorld *world, bool typing) { world->input->typing = typing; }

bool wu_input_was_clicked(const WuWorld *world) {
    for (int i = 0; i < world->input->seat_count; i++)
        if (world->input->seats[i].pressed & wu_action_bit(WU_CLICK_ACTION)) return true;
    return false;
}
