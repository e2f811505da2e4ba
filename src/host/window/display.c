#include "window/display.h"

#include "canvas/canvas.h"
#include "inspector/inspector.h"
#include "run/run.h"
#include "window/leak_check.h"
#include "window/notice.h"
#include "window/screenshot.h"
#include <SDL.h>

struct WuDisplay {
    WuRun *run;
    SDL_Window *window;
    SDL_GLContext context;
    WuRenderer *renderer;
    WuCanvas *canvas;
    bool video, fullscreen, captured;
    WuQuality quality;
};

bool wu_display_exists(void) {
    /* Keeps a desktop's compositor on, as it is for any other window. */
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    const char *asked = SDL_getenv("SDL_VIDEODRIVER");
#ifdef __linux__
    /* Without this folder Wayland can't connect, and would print an error for being tried. */
    if (!SDL_getenv("XDG_RUNTIME_DIR")) SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,kmsdrm");
#endif
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return false;
    const char *driver = SDL_GetCurrentVideoDriver();
    bool draws_nothing = strcmp(driver, "dummy") == 0 || strcmp(driver, "evdev") == 0;
    if (!draws_nothing && (strcmp(driver, "offscreen") != 0 || (asked && *asked))) return true;
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return false;
}

void wu_display_quit(void) { SDL_Quit(); }

static bool start_video(WuDisplay *display) {
    if (display->run->set_up != WU_FOR_WINDOW) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    }
    display->video = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    return display->video;
}

static bool create_window(WuDisplay *display, SDL_GLprofile profile, int minor_version) {
    const WuRun *run = display->run;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, (int)profile);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor_version);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    Uint32 flags =
        run->set_up == WU_FOR_WINDOW ? SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI : SDL_WINDOW_HIDDEN;
    display->window = SDL_CreateWindow(run->app->title ? run->app->title : run->app->name,
                                       SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, (int)run->hands.size.x,
                                       (int)run->hands.size.y, flags | SDL_WINDOW_OPENGL);
    display->context = display->window ? SDL_GL_CreateContext(display->window) : NULL;
    if (display->context || !display->window) return display->context != NULL;
    SDL_DestroyWindow(display->window);
    display->window = NULL;
    return false;
}

static bool open_parts(WuDisplay *display, WuProblem *problem) {
    if (!start_video(display) || !(create_window(display, SDL_GL_CONTEXT_PROFILE_CORE, 3) ||
                                   create_window(display, SDL_GL_CONTEXT_PROFILE_ES, 0)))
        return wu_problem(problem, "can't start OpenGL 3.3 or OpenGL ES 3.0: %s", SDL_GetError());
    wu_keep_drivers_for_leak_check();
    SDL_GL_SetSwapInterval(1); /* Where that is refused, the loop keeps the pace itself. */
    display->renderer = wu_renderer_create(problem);
    display->canvas = display->renderer ? wu_canvas_create(display->run->folders.assets, problem) : NULL;
    return display->canvas != NULL;
}

WuDisplay *wu_display_open(WuRun *run, WuProblem *problem) {
    WuDisplay *display = calloc(1, sizeof *display);
    if (!display) {
        wu_problem(problem, "out of memory");
        return NULL;
    }
    display->run = run;
    if (open_parts(display, problem)) return display;
    wu_display_close(display);
    return NULL;
}

void wu_display_close(WuDisplay *display) {
    if (!display) return;
    if (display->context) SDL_GL_MakeCurrent(display->window, display->context);
    if (display->canvas) wu_canvas_destroy(display->canvas);
    if (display->renderer) wu_renderer_destroy(display->renderer);
    if (display->context) SDL_GL_DeleteContext(display->context);
    if (display->window) SDL_DestroyWindow(display->window);
    if (display->video) SDL_QuitSubSystem(SDL_INIT_VIDEO);
    free(display);
}

static void follow_quality(WuDisplay *display) {
    double setting = wu_setting(wu_root(display->run->world), WU_SETTING_QUALITY, WU_QUALITY_AUTO);
    WuQuality quality = setting >= 0 && setting <= WU_QUALITY_HIGH ? (WuQuality)setting : WU_QUALITY_AUTO;
    if (quality != display->quality) wu_renderer_set_quality(display->renderer, quality);
    display->quality = quality;
}

static void draw(WuDisplay *display, float blend, int width, int height) {
    WuRun *run = display->run;
    follow_quality(display);
    wu_renderer_draw(display->renderer, run->world, blend, width, height);
    run->report.drawn = wu_renderer_stats(display->renderer);

    WuVec2 pixels = {(float)width, (float)height};
    wu_canvas_begin(display->canvas, width, height);
    wu_canvas_forms(display->canvas, run->world, blend);
    wu_inspector_draw(run, display->canvas, pixels);
    /* A headless screenshot is of the game alone; its log has these. */
    const char *broken = run->catalog ? wu_catalog_problem(run->catalog) : NULL;
    const char *notice = run->turns < run->notice_ends ? run->notice.text : NULL;
    if (!broken) broken = wu_display_problem(display);
    if (run->set_up == WU_FOR_WINDOW) wu_notice_draw(display->canvas, pixels, broken ? broken : notice, broken);
    run->report.drawn.draw_calls += wu_canvas_end(display->canvas);
}

static void follow_world(WuDisplay *display) {
    WuRun *run = display->run;
    WuContext *root = wu_root(run->world);
    bool fullscreen = wu_setting(root, WU_SETTING_FULLSCREEN, 0) != 0 && !run->timeline.replaying;
    if (fullscreen != display->fullscreen) {
        SDL_SetWindowFullscreen(display->window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
    bool by_person = !run->timeline.replaying && !wu_autoplay(&run->options);
    bool captured = by_person && wu_pointer_captured(root) && !wu_inspector_is_open(run->inspector);
    if (captured != display->captured) SDL_SetRelativeMouseMode(captured);
    display->fullscreen = fullscreen;
    display->captured = captured;

    int width, height;
    SDL_GetWindowSize(display->window, &width, &height);
    if (width != (int)run->hands.size.x || height != (int)run->hands.size.y) wu_run_resize(run, width, height);
}

void wu_display_show(WuDisplay *display, float blend) {
    follow_world(display);
    int width, height;
    SDL_GL_GetDrawableSize(display->window, &width, &height);
    if (width <= 0 || height <= 0 || SDL_GetWindowFlags(display->window) & SDL_WINDOW_MINIMIZED) return;
    draw(display, blend, width, height);
    SDL_GL_SwapWindow(display->window);
}

double wu_display_period(const WuDisplay *display) {
    SDL_DisplayMode mode;
    bool known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(display->window), &mode) == 0;
    return 1.0 / (known && mode.refresh_rate > 0 ? mode.refresh_rate : WU_TICKS_PER_SECOND);
}

bool wu_display_screenshot(WuDisplay *display, const char *path, WuProblem *problem) {
    int width = (int)display->run->hands.size.x, height = (int)display->run->hands.size.y;
    if (display->run->set_up == WU_FOR_WINDOW) SDL_GL_GetDrawableSize(display->window, &width, &height);
    SDL_GL_MakeCurrent(display->window, display->context);
    WuScreenshot screenshot;
    bool saved = wu_screenshot_begin(&screenshot, width, height, problem);
    if (saved) draw(display, 1, width, height);
    saved = saved && wu_screenshot_save(&screenshot, path, problem);
    wu_screenshot_end(&screenshot);
    return saved;
}

const char *wu_display_problem(const WuDisplay *display) { return wu_canvas_problem(display->canvas); }
