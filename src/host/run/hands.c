/* Keys, buttons and the pointer on their way to the world, from a window, a script or a test alike. */
#include "run/run.h"

#include "run/control_names.h"
#include <string.h>

void wu_hands_set(WuRun *run, uint32_t pad, const char *control, float strength) {
    /* A release always goes on, so that nothing sticks if the inspector opened in between. */
    if (strength > 0 && run->hooks.inspector->press(run, control)) return;
    if (strength <= 0) run->hooks.inspector->release(run, control);
    if (strcmp(control, "F11") == 0) run->hands.wants_fullscreen_toggled ^= strength > 0;
    else wu_controls_set_pad(run->hands.controls, pad, control, strength);
}

bool wu_run_pad(WuRun *run, int pad, const char *control, float strength) {
    const char *name = control && pad >= 1 && pad <= WU_MAX_PADS ? wu_control_find(control, NULL) : NULL;
    if (name) wu_hands_set(run, (uint32_t)pad - 1, name, strength);
    return name != NULL;
}

bool wu_run_plug(WuRun *run, int pad, bool plugged_in) {
    if (pad < 1 || pad > WU_MAX_PADS) return false;
    wu_controls_plug(run->hands.controls, (uint32_t)pad - 1, plugged_in);
    return true;
}

bool wu_run_push(WuRun *run, const char *control, float strength) {
    return wu_run_pad(run, 1, control, strength);
}

bool wu_run_key(WuRun *run, const char *control, bool down) { return wu_run_push(run, control, down ? 1 : 0); }

bool wu_run_tap(WuRun *run, const char *control) {
    return wu_run_key(run, control, true) && wu_run_key(run, control, false);
}

void wu_run_type(WuRun *run, const char *text) { wu_controls_type(run->hands.controls, text); }

static void move_pointer(WuHands *hands, WuVec2 pointer) {
    hands->pointer = pointer;
    wu_controls_pointer(hands->controls, pointer.x, pointer.y);
}

void wu_run_pointer(WuRun *run, float x, float y) {
    run->hands.pointing = false;
    move_pointer(&run->hands, (WuVec2){x, y});
    run->hooks.inspector->pointer_moved(run);
}

static void keep_pointing(WuRun *run) {
    WuHands *hands = &run->hands;
    WuCamera camera = wu_camera(wu_root(run->world));
    WuVec2 screen;
    if (!hands->pointing || !wu_camera_project(camera, hands->size.x / hands->size.y, hands->place, &screen))
        return;
    move_pointer(hands, (WuVec2){screen.x * hands->size.x, screen.y * hands->size.y});
}

void wu_run_point(WuRun *run, WuVec3 place) {
    run->hands.place = place;
    run->hands.pointing = true;
    keep_pointing(run);
}

void wu_run_look(WuRun *run, float x, float y) { wu_controls_look(run->hands.controls, x, y); }

void wu_run_touch(WuRun *run, int64_t finger, float x, float y) {
    run->hands.pointing = false;
    wu_controls_touch(run->hands.controls, finger, x, y);
}

void wu_run_lift(WuRun *run, int64_t finger) {
    run->hands.pointing = false;
    wu_controls_lift(run->hands.controls, finger);
}

void wu_run_resize(WuRun *run, int width, int height) {
    if (width <= 0 || height <= 0) return;
    run->hands.size = (WuVec2){(float)width, (float)height};
    wu_controls_resize(run->hands.controls, (float)width, (float)height);
}

void wu_run_lose_focus(WuRun *run) { wu_controls_lose_focus(run->hands.controls); }

static void obey(WuRun *run, const WuScriptLine *line) {
    switch (line->verb) {
    case WU_DO_DOWN:
    case WU_DO_UP:
    case WU_DO_TAP:
        if (line->verb != WU_DO_UP) wu_hands_set(run, line->pad, line->control, 1);
        if (line->verb != WU_DO_DOWN) wu_hands_set(run, line->pad, line->control, 0);
        break;
    case WU_DO_PLUG:
    case WU_DO_UNPLUG: wu_controls_plug(run->hands.controls, line->pad, line->verb == WU_DO_PLUG); break;
    case WU_DO_POINT: wu_run_point(run, wu_vec3(line->at.x, 0, line->at.y)); break;
    case WU_DO_POINTER: wu_run_pointer(run, line->at.x, line->at.y); break;
    case WU_DO_TOUCH: wu_run_touch(run, line->finger, line->at.x, line->at.y); break;
    case WU_DO_LIFT: wu_run_lift(run, line->finger); break;
    case WU_DO_TYPE: wu_run_type(run, line->text); break;
    case WU_DO_COMPOSE:
        wu_controls_edit(run->hands.controls, (WuEdit){.type = WU_EDIT_COMPOSE}, line->text);
        break;
    case WU_DO_LOOK: wu_run_look(run, line->at.x, line->at.y); break;
    }
}

void wu_hands_follow_script(WuRun *run) {
    WuHands *hands = &run->hands;
    while (hands->next_line < hands->script.count && hands->script.lines[hands->next_line].tick <= run->turns) {
        obey(run, &hands->script.lines[hands->next_line++]);
    }
}

static bool is_hosts(const WuScriptLine *line) {
    return line->verb <= WU_DO_TAP && (strcmp(line->control, "F1") == 0 || strcmp(line->control, "F11") == 0);
}

/* The lines are done again with no step between, since a change may wait some ticks in the controls' queue. */
void wu_hands_catch_up(WuRun *run) {
    WuHands *hands = &run->hands;
    const WuScript *script = &hands->script;
    uint32_t calm = script->count ? script->lines[script->count - 1].tick + WU_MAX_CONTROL_CHANGES : 0;
    for (uint32_t turn = 1; turn <= run->turns && turn <= calm; turn++) {
        for (; hands->next_line < script->count && script->lines[hands->next_line].tick <= turn;
             hands->next_line++)
            if (!is_hosts(&script->lines[hands->next_line])) obey(run, &script->lines[hands->next_line]);
        wu_hands_next(run);
    }
}

WuInput wu_hands_next(WuRun *run) {
    keep_pointing(run);
    return wu_controls_next(run->hands.controls);
}
