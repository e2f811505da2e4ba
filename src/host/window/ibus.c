#include "window/ibus.h"

#ifdef SDL_VIDEO_DRIVER_X11
#include <SDL_syswm.h>

static const XKeyEvent *key_press_in(const SDL_Event *event) {
    const SDL_SysWMmsg *message = event->type == SDL_SYSWMEVENT ? event->syswm.msg : NULL;
    bool is_press = message && message->subsystem == SDL_SYSWM_X11 && message->msg.x11.event.type == KeyPress;
    return is_press ? &message->msg.x11.event.xkey : NULL;
}

/* SDL calls this just before it asks IBus, which lets a key through if it is told that Ctrl is down. */
static int SDLCALL restore_ctrl(void *user, SDL_Event *event) {
    (void)user;
    const XKeyEvent *key = key_press_in(event);
    SDL_Keymod others = SDL_GetModState() & ~(SDL_Keymod)KMOD_CTRL;
    if (key) SDL_SetModState(key->state & ControlMask ? others | KMOD_LCTRL : others);
    return 0;
}

void wu_ibus_watch(bool on) {
    SDL_EventState(SDL_SYSWMEVENT, on ? SDL_ENABLE : SDL_DISABLE);
    SDL_DelEventWatch(restore_ctrl, NULL);
    if (on) SDL_AddEventWatch(restore_ctrl, NULL);
}

SDL_Scancode wu_ibus_lost_key(const SDL_Event *event) {
    /* By X11's numbers for a keyboard under Linux. */
    static const SDL_Scancode keys[] = {
        [9] = SDL_SCANCODE_ESCAPE,  [22] = SDL_SCANCODE_BACKSPACE, [23] = SDL_SCANCODE_TAB,
        [36] = SDL_SCANCODE_RETURN, [104] = SDL_SCANCODE_KP_ENTER, [110] = SDL_SCANCODE_HOME,
        [111] = SDL_SCANCODE_UP,    [113] = SDL_SCANCODE_LEFT,     [114] = SDL_SCANCODE_RIGHT,
        [115] = SDL_SCANCODE_END,   [116] = SDL_SCANCODE_DOWN,     [119] = SDL_SCANCODE_DELETE};
    const XKeyEvent *key = key_press_in(event);
    SDL_Scancode code = key && key->keycode < SDL_arraysize(keys) ? keys[key->keycode] : SDL_SCANCODE_UNKNOWN;
    SDL_Event next;
    bool was_sent = code && SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1 &&
                    next.type == SDL_KEYDOWN;
    return was_sent ? SDL_SCANCODE_UNKNOWN : code;
}
#else
void wu_ibus_watch(bool on) { (void)on; }

SDL_Scancode wu_ibus_lost_key(const SDL_Event *event) {
    (void)event;
    return SDL_SCANCODE_UNKNOWN;
}
#endif
