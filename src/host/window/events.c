/* From SDL's events to a run's hands. */
#include "window/window.h"

#include "run/control_names.h"
#include "run/run.h"

/* SDL sends a release for each key that is down just before it says that focus was lost. */
static bool focus_loss_is_next(void) {
    SDL_Event waiting[WU_MAX_CONTROLS_DOWN];
    int count = SDL_PeepEvents(waiting, WU_COUNT(waiting), SDL_PEEKEVENT, SDL_WINDOWEVENT, SDL_WINDOWEVENT);
    for (int i = 0; i < count; i++) {
        if (waiting[i].window.event == SDL_WINDOWEVENT_FOCUS_LOST) return true;
    }
    return false;
}

/* A bot plays on in the background. */
static bool minds_focus(const WuRun *run) { return !wu_autoplay(&run->options); }

static void set_control(WuRun *run, const char *name, bool down) {
    if (name && (down || !minds_focus(run) || !focus_loss_is_next())) wu_hands_set(run, 0, name, down ? 1 : 0);
}

static void take_key(WuRun *run, const SDL_KeyboardEvent *key, bool typing) {
    bool down = key->state == SDL_PRESSED;
    bool alt_enter = down && key->keysym.scancode == SDL_SCANCODE_RETURN && key->keysym.mod & KMOD_ALT;
    const char *name = alt_enter ? "F11" : wu_key_name((int)key->keysym.scancode);
    bool is_function_key = key->keysym.scancode >= SDL_SCANCODE_F1 && key->keysym.scancode <= SDL_SCANCODE_F12;
    if (!key->repeat || (typing && !alt_enter && !is_function_key)) set_control(run, name, down);
}

static void take_wheel(WuRun *run, int notches) {
    const char *name = notches > 0 ? "WheelUp" : "WheelDown";
    for (int i = 0; i < SDL_min(abs(notches), WU_MAX_CATCH_UP); i++) wu_run_tap(run, name);
}

/* A trackpad reports fingers too, and SDL can make them up from the mouse. */
static void take_finger(WuRun *run, const SDL_TouchFingerEvent *finger) {
    if (finger->touchId == SDL_MOUSE_TOUCHID ||
        SDL_GetTouchDeviceType(finger->touchId) > SDL_TOUCH_DEVICE_DIRECT)
        return;
    if (finger->type == SDL_FINGERUP) wu_run_lift(run, finger->fingerId);
    else wu_run_touch(run, finger->fingerId, finger->x * run->hands.size.x, finger->y * run->hands.size.y);
}

/* SDL repeats a finger as the mouse, which these two pass over. */
static void take_motion(WuRun *run, const SDL_MouseMotionEvent *motion) {
    if (motion->which == SDL_TOUCH_MOUSEID) return;
    if (SDL_GetRelativeMouseMode()) wu_run_look(run, (float)motion->xrel, (float)motion->yrel);
    else wu_run_pointer(run, (float)motion->x, (float)motion->y);
}

static void take_button(WuRun *run, const SDL_MouseButtonEvent *button) {
    if (button->which == SDL_TOUCH_MOUSEID) return;
    /* The pointer may have been put there with no motion, as it is by a pen. */
    if (!SDL_GetRelativeMouseMode()) wu_run_pointer(run, (float)button->x, (float)button->y);
    set_control(run, wu_mouse_button_name(button->button), button->state == SDL_PRESSED);
}

static void take_window_event(WuRun *run, const SDL_WindowEvent *event) {
    if (event->event == SDL_WINDOWEVENT_SIZE_CHANGED) wu_run_resize(run, event->data1, event->data2);
    bool left = event->event == SDL_WINDOWEVENT_FOCUS_LOST || event->event == SDL_WINDOWEVENT_HIDDEN;
    if (left && minds_focus(run)) wu_run_lose_focus(run);
}

static bool next_event(WuWindow *window, SDL_Event *event) {
    *event = window->waiting;
    if (!event->type && !SDL_PollEvent(event)) return false;
    bool waits = wu_typist_must_wait(&window->typist, window->run, event);
    window->waiting = waits ? *event : (SDL_Event){0};
    return !waits;
}

void wu_window_take_events(WuWindow *window) {
    WuRun *run = window->run;
    wu_typist_listen(&window->typist, run);
    for (SDL_Event event; next_event(window, &event);) {
        if (wu_typist_handle(&window->typist, run, &event)) continue;
        switch (event.type) {
        case SDL_QUIT: window->closed = true; break;
        case SDL_WINDOWEVENT: take_window_event(run, &event.window); break;
        case SDL_KEYDOWN:
        case SDL_KEYUP: take_key(run, &event.key, window->typist.on); break;
        case SDL_MOUSEMOTION: take_motion(run, &event.motion); break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP: take_button(run, &event.button); break;
        case SDL_FINGERDOWN:
        case SDL_FINGERMOTION:
        case SDL_FINGERUP: take_finger(run, &event.tfinger); break;
        case SDL_KEYMAPCHANGED: wu_labels_read(&window->labels, run, &window->pads); break;
        case SDL_MOUSEWHEEL: take_wheel(run, event.wheel.y); break;
        default: wu_pads_handle(&window->pads, run, &event); break;
        }
    }
    wu_pads_update(&window->pads, run);
    wu_labels_follow_pads(&window->labels);
}
