#include "window/video.h"

/* SDL_HINT_VIDEODRIVER, which came in 2.0.22. An older SDL passes over it. */
#define DRIVER_HINT "SDL_VIDEODRIVER"

static bool has_driver(const char *name) {
    for (int i = 0; i < SDL_GetNumVideoDrivers(); i++) {
        if (strcmp(SDL_GetVideoDriver(i), name) == 0) return true;
    }
    return false;
}

bool wu_video_start(void) {
    /* Keeps a desktop's compositor on, as it is for any other window. */
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    /* On a dense screen Windows would stretch the picture. An SDL before 2.24 passes over this. */
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    const char *asked = SDL_getenv("SDL_VIDEODRIVER");
    /* Without this folder Wayland can't connect, and would print an error for being tried. */
    if (has_driver("wayland") && !SDL_getenv("XDG_RUNTIME_DIR")) SDL_SetHint(DRIVER_HINT, "x11,kmsdrm");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return false;
    const char *driver = SDL_GetCurrentVideoDriver();
    bool draws_nothing = strcmp(driver, "dummy") == 0 || strcmp(driver, "evdev") == 0;
    if (!draws_nothing && (strcmp(driver, "offscreen") != 0 || (asked && *asked))) return true;
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return false;
}

void wu_video_prefer_unseen(SDL_HintPriority priority) {
    if (has_driver("offscreen")) SDL_SetHintWithPriority(DRIVER_HINT, "offscreen", priority);
}
