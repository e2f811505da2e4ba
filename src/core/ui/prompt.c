/* What to press: the name of an action's control, as it is printed on the player's own keyboard or pad. */
#include "input/input.h"
#include "ui/format.h"
#include <stdio.h>
#include <windup/player.h>

static const char *const usual_names[][2] = {{"MouseLeft", "Left click"},
                                             {"MouseMiddle", "Middle click"},
                                             {"MouseRight", "Right click"},
                                             {"WheelUp", "Wheel up"},
                                             {"WheelDown", "Wheel down"},
                                             {"Escape", "Esc"},
                                             {"Return", "Enter"},
                                             {"PadLeftShoulder", "LB"},
                                             {"PadRightShoulder", "RB"},
                                             {"PadLeftTrigger", "LT"},
                                             {"PadRightTrigger", "RT"},
                                             {"PadLeftStick", "LS"},
                                             {"PadRightStick", "RS"},
                                             {"PadUp", "D-pad up"},
                                             {"PadDown", "D-pad down"},
                                             {"PadLeft", "D-pad left"},
                                             {"PadRight", "D-pad right"},
                                             {"PadLeftStickUp", "Left stick up"},
                                             {"PadLeftStickDown", "Left stick down"},
                                             {"PadLeftStickLeft", "Left stick left"},
                                             {"PadLeftStickRight", "Left stick right"},
                                             {"PadRightStickUp", "Right stick up"},
                                             {"PadRightStickDown", "Right stick down"},
                                             {"PadRightStickLeft", "Right stick left"},
                                             {"PadRightStickRight", "Right stick right"},
                                             {"none", "-"},
                                             {"tap", "Tap"},
                                             {"left_stick", "Left stick"},
                                             {"right_stick", "Right stick"},
                                             {"d_pad", "D-pad"},
                                             {"arrows", "Arrows"}};

void wu_set_control_labels(WuWorld *world, WuControlLabels labels) {
    world->labels = labels;
    world->label_changes++;
}

const char *wu_control_label(WuContext *cx, const char *control) {
    if (!control || !*control) control = "none";
    const WuControlLabels *labels = &cx->world->labels;
    const char *label = labels->label ? labels->label(labels->user, wu_player(cx), control) : NULL;
    char key[2 * WU_NAME_SIZE];
    snprintf(key, sizeof key, "control.%s", label ? label : control);
    const char *translated = wu_find_text(cx, key);
    if (translated || label) return translated ? translated : label;
    for (size_t i = 0; i < WU_COUNT(usual_names); i++)
        if (strcmp(usual_names[i][0], control) == 0) return usual_names[i][1];
    return control + (strncmp(control, "Pad", 3) == 0 ? 3 : 0);
}

/* A stick is its four controls, unless they have a name together. False if there is no such stick. */
static bool name_stick(WuContext *cx, const char *stick, char *text, size_t size) {
    static const char *const ends[] = {"_up", "_left", "_down", "_right"};
    static const char *const wholes[][2] = {
        {"PadLeftStickUp PadLeftStickLeft PadLeftStickDown PadLeftStickRight", "left_stick"},
        {"PadRightStickUp PadRightStickLeft PadRightStickDown PadRightStickRight", "right_stick"},
        {"PadUp PadLeft PadDown PadRight", "d_pad"},
        {"Up Left Down Right", "arrows"},
        {"   ", "none"}};
    char controls[WU_COUNT(ends)][WU_NAME_SIZE], all[sizeof controls];
    for (size_t i = 0; i < WU_COUNT(ends); i++)
        if (!wu_input_first_control(cx, stick, ends[i], controls[i])) return false;
    snprintf(all, sizeof all, "%s %s %s %s", controls[0], controls[1], controls[2], controls[3]);
    for (size_t i = 0; i < WU_COUNT(wholes); i++)
        if (strcmp(all, wholes[i][0]) == 0)
            return snprintf(text, size, "%s", wu_control_label(cx, wholes[i][1])) >= 0;
    size_t used = 0;
    for (size_t i = 0; i < WU_COUNT(ends) && used < size; i++)
        used +=
            (size_t)snprintf(text + used, size - used, "%s%s", i ? " " : "", wu_control_label(cx, controls[i]));
    return true;
}

bool wu_spell_prompt(WuContext *cx, const char *action, char text[WU_PROMPT_SIZE]) {
    char control[WU_NAME_SIZE];
    if (!wu_input_first_control(cx, action, "", control)) return name_stick(cx, action, text, WU_PROMPT_SIZE);
    snprintf(text, WU_PROMPT_SIZE, "%s",
             wu_control_label(cx, wu_last_device(cx) == WU_TOUCHSCREEN ? "tap" : control));
    return true;
}

const char *wu_prompt_into(WuContext *cx, const char *action, char *storage) {
    *storage = 0;
    if (!action || !wu_spell_prompt(cx, action, storage))
        wu_report(cx, WU_ERROR_NAME, "no action or stick is named \"%s\"", action ? action : "");
    return storage;
}
