/* The controls, for the start of the first round. */
#include "ui/forms.h"

#define SHOWN_SECONDS 12.0f

static void show_move_keys(WuContext *cx, WuDevice device) {
    if (device == WU_GAMEPAD) {
        wu_set_text(cx, "move/key", "hints.left_stick");
        return;
    }
    wu_set_text(cx, "move/key", "hints.move_keys", wu_phrase("up", control_name(cx, "move_up", device).text),
                wu_phrase("left", control_name(cx, "move_left", device).text),
                wu_phrase("down", control_name(cx, "move_down", device).text),
                wu_phrase("right", control_name(cx, "move_right", device).text));
}

static void show_hints(WuContext *cx, const WuSettingChanged *change) {
    static const char *const actions[] = {"fire", "next_weapon", "sheep", "pause"};
    (void)change;
    WuDevice device = wu_self(cx, Hints)->device;
    show_move_keys(cx, device);
    wu_set_text(cx, "aim/key", device == WU_GAMEPAD ? "hints.right_stick" : "hints.mouse");
    for (size_t i = 0; i < WU_COUNT(actions); i++)
        set_control(cx, key_of("", actions[i], "/key").text, actions[i], device);
}

static void hints_open(WuContext *cx) {
    show_hints(cx, NULL);
    wu_listen(cx, WuSettingChanged, show_hints);
}

static void hints_update(WuContext *cx) {
    if (follow_device(cx, &wu_self(cx, Hints)->device)) show_hints(cx, NULL);
    float left = SHOWN_SECONDS - wu_time_in_state(cx);
    wu_set_opacity(cx, "", left);
    if (left <= 0) wu_close(cx, wu_this_form(cx));
}

/* The state keeps game time, so a pause doesn't use the hints up. */
static const WuState states[] = {{.name = "shown", .enter = hints_open, .update = hints_update}};

WU_DEFINE_FORM(Hints, .layout = "ui/hints", .group = HUD_GROUP, .pause = step_aside, .resume = come_back,
               WU_STATES(states), WU_FIELDS(Hints, DEVICE_FIELD));
