/* The controls, for the start of the first round. */
#include "ui/forms.h"

#define SHOWN_SECONDS 12.0f

static void name_controls(WuContext *cx, const WuRestored *restored) {
    static const char *const actions[] = {"move", "fire", "next_weapon", "sheep", "pause"};
    (void)restored;
    for (size_t i = 0; i < WU_COUNT(actions); i++)
        set_control(cx, key_of("", actions[i], "/key").text, actions[i]);
}

static void hints_open(WuContext *cx) {
    name_controls(cx, NULL);
    wu_listen(cx, WuRestored,
              name_controls); /* An older save has the names of the controls that it was made with. */
}

static void hints_update(WuContext *cx) {
    wu_set_text(cx, "aim/key", wu_last_device(cx) == WU_GAMEPAD ? "{control:aim}" : "hints.mouse");
    float left = SHOWN_SECONDS - wu_time_in_state(cx);
    wu_set_opacity(cx, "", left);
    if (left <= 0) wu_close(cx, wu_this_form(cx));
}

/* The state keeps game time, so a pause doesn't use the hints up. */
static const WuState states[] = {{.name = "shown", .enter = hints_open, .update = hints_update}};

WU_DEFINE_FORM(Hints, .layout = "ui/hints", .group = HUD_GROUP, .pause = step_aside, .resume = come_back,
               WU_STATES(states), WU_NO_FIELDS);
