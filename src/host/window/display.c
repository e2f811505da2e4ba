#include "window/display.h"

#include "canvas/drawing.h"
#include "inspector/inspector.h"
#include "platform/leak_check.h"
#include "platform/page.h"
#include "run/run.h"
#include "window/notice.h"
#include "window/screenshot.h"
#include "window/video.h"
#include <windup/scene.h>

struct WuDisplay {
    WuRun *run;
    SDL_Window *window;
    SDL_GLContext context;
    WuRenderer *renderer;
    WuCanvas *canvas;
    uint32_t page_context; /* The one that those two were made in. */
    WuDrawing *drawing;
    uint32_t hook_runs;
    bool video, fullscreen, captured, had_pointer, told_refusal;
    WuQuality quality;
};

static bool start_video(WuDisplay *display) {
    if (display->run->set_up != WU_FOR_WINDOW) {
        wu_video_prefer_unseen(SDL_HINT_OVERRIDE);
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
    display->window =
        SDL_CreateWindow(run->app->title ? run->app->title : run->app->name,
                         run->window.known ? run->window.x : (int)SDL_WINDOWPOS_CENTERED,
                         run->window.known ? run->window.y : (int)SDL_WINDOWPOS_CENTERED,
                         (int)run->hands.size.x, (int)run->hands.size.y, flags | SDL_WINDOW_OPENGL);
    /* Some window managers put the frame where the window was asked for, but move it rightly. */
    if (display->window && run->window.known)
        SDL_SetWindowPosition(display->window, run->window.x, run->window.y);
    display->context = display->window ? SDL_GL_CreateContext(display->window) : NULL;
    if (display->context || !display->window) return display->context != NULL;
    SDL_DestroyWindow(display->window);
    display->window = NULL;
    return false;
}

static bool create_painters(WuDisplay *display, WuProblem *problem) {
    display->page_context = wu_page_context();
    display->quality = WU_QUALITY_AUTO;
    display->renderer = wu_renderer_create(problem);
    display->canvas =
        display->renderer ? wu_canvas_create(display->run->folders.assets, display->run->fonts, problem) : NULL;
    return display->canvas != NULL;
}

static void destroy_painters(WuDisplay *display) {
    if (display->canvas) wu_canvas_destroy(display->canvas);
    if (display->renderer) wu_renderer_destroy(display->renderer);
    display->canvas = NULL;
    display->renderer = NULL;
}

static bool open_parts(WuDisplay *display, WuProblem *problem) {
    display->drawing = wu_drawing_create((WuAllocator){0});
    if (!display->drawing) return wu_problem(problem, "out of memory");
    if (!start_video(display) || !((!WU_IN_PAGE && create_window(display, SDL_GL_CONTEXT_PROFILE_CORE, 3)) ||
                                   create_window(display, SDL_GL_CONTEXT_PROFILE_ES, 0)))
        return wu_problem(problem, "can't start OpenGL 3.3 or OpenGL ES 3.0: %s", SDL_GetError());
    wu_keep_drivers_for_leak_check();
    /* Where this is refused, the window keeps the pace itself. A browser keeps it for us. */
    if (!WU_IN_PAGE) SDL_GL_SetSwapInterval(1);
    return create_painters(display, problem);
}

static void close_display(WuDisplay *display) {
    if (!display) return;
    if (display->context) SDL_GL_MakeCurrent(display->window, display->context);
    destroy_painters(display);
    wu_drawing_destroy(display->drawing);
    if (display->context) SDL_GL_DeleteContext(display->context);
    if (display->window) SDL_DestroyWindow(display->window);
    if (display->video) SDL_QuitSubSystem(SDL_INIT_VIDEO);
    free(display);
}

static const char *problem_of(const WuDisplay *display) {
    return display->canvas ? wu_canvas_problem(display->canvas) : NULL;
}

WuDisplay *wu_display_open(WuRun *run, WuProblem *problem) {
    WuDisplay *display = calloc(1, sizeof *display);
    if (!display) {
        wu_problem(problem, "out of memory");
        return NULL;
    }
    display->run = run;
    if (open_parts(display, problem)) return display;
    close_display(display);
    return NULL;
}

static void follow_quality(WuDisplay *display) {
    double setting = wu_setting(wu_root(display->run->world), WU_SETTING_QUALITY, WU_QUALITY_AUTO);
    WuQuality quality = setting >= 0 && setting <= WU_QUALITY_HIGH ? (WuQuality)setting : WU_QUALITY_AUTO;
    if (quality != display->quality) wu_renderer_set_quality(display->renderer, quality);
    display->quality = quality;
}

static void tell_refusal(WuDisplay *display) {
    WuRun *run = display->run;
    bool fatal;
    const char *refusal = wu_renderer_refusal(display->renderer, &fatal);
    /* A context that has just been lost refuses everything. */
    if (!refusal || wu_page_context() != display->page_context) return;
    if (fatal) wu_run_fail(run, refusal);
    else if (!display->told_refusal) wu_run_notify(run, refusal);
    display->told_refusal = true;
    run->over |= fatal;
}

/* A hook that changed the world would make a game depend on its frame rate, and spoil its recordings. Hashing
 * the world shows that, and costs too much to do often or in a large one. */
static void run_draw_hook(WuDisplay *display) {
    enum { CHECKED_EVERY = 128, SMALL_WORLD = 2000 };
    WuRun *run = display->run;
    WuContext *root = wu_root(run->world);
    bool checks = display->hook_runs++ % CHECKED_EVERY == 0 && wu_group_count(root, NULL) < SMALL_WORLD;
    uint64_t hash = checks ? wu_world_hash(run->world) : 0;
    run->app->draw(root, display->drawing);
    if (checks && hash != wu_world_hash(run->world))
        wu_run_fail(run, "the draw hook has changed the world, which it may only read; move that to an update");
}

static void draw_world(WuDisplay *display, WuCamera camera, float blend, int width, int height) {
    WuRun *run = display->run;
    wu_drawing_begin(display->drawing, run->world, camera, blend, (float)width, (float)height);
    if (run->app->draw) run_draw_hook(display);
    WuDrawingList list = wu_drawing_list(display->drawing);
    if (camera.flat.plane)
        wu_renderer_draw_flat(display->renderer, run->world, camera, blend, list.sprites, list.sprite_count,
                              width, height);
    else wu_renderer_draw_from(display->renderer, run->world, camera, blend, width, height);
}

/* Under the forms, so that one can show the progress of a load. */
static void draw_darkness(WuDisplay *display, WuVec2 pixels) {
    WuUiItem item = {WU_UI_BOX,
                     {-2, -2, pixels.x + 4, pixels.y + 4},
                     {.fill = {{0, 0, 0, 1}, {0, 0, 0, 1}}, .zoom = 1},
                     wu_smoothstep(wu_scene_darkness(display->run->world)),
                     .text = "",
                     .name = ""};
    if (item.opacity > 0) wu_canvas_item(display->canvas, &item, 1);
}

static void draw(WuDisplay *display, float blend, int width, int height) {
    WuRun *run = display->run;
    WuCamera camera = wu_inspector_camera(run, blend);
    follow_quality(display);
    draw_world(display, camera, blend, width, height);

    WuVec2 pixels = {(float)width, (float)height};
    wu_canvas_begin(display->canvas, width, height);
    wu_canvas_drawing(display->canvas, display->renderer, display->drawing);
    run->report.drawn = wu_renderer_stats(display->renderer);
    tell_refusal(display);
    draw_darkness(display, pixels);
    /* Forms place their markers by the game's camera. */
    if (!wu_inspector_is_flying(run->inspector)) wu_canvas_forms(display->canvas, run->world, blend);
    wu_drawing_begin(display->drawing, run->world, camera, blend, pixels.x, pixels.y);
    wu_inspector_sketch(run, display->drawing, blend);
    wu_canvas_drawing(display->canvas, display->renderer, display->drawing);
    wu_inspector_draw(run, display->canvas, pixels);
    /* A headless screenshot is of the game alone; its log has these. */
    const char *broken = run->catalog ? wu_catalog_problem(run->catalog) : NULL;
    const char *notice = run->turns < run->notice_ends ? run->notice.text : NULL;
    if (!broken) broken = problem_of(display);
    if (run->set_up == WU_FOR_WINDOW) wu_notice_draw(display->canvas, pixels, broken ? broken : notice, broken);
    run->report.drawn.draw_calls += wu_canvas_end(display->canvas);
}

static void follow_fullscreen(WuDisplay *display) {
    WuRun *run = display->run;
    bool wanted = wu_setting(wu_root(run->world), WU_SETTING_FULLSCREEN, 0) != 0 && !run->timeline.replaying;
    if (wanted != display->fullscreen) {
        if (WU_IN_PAGE) wu_page_set_fullscreen(wanted);
        else SDL_SetWindowFullscreen(display->window, wanted ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    } else if (WU_IN_PAGE && wu_page_is_fullscreen() != wanted) {
        run->hands.wants_fullscreen_toggled = true;
    }
    display->fullscreen = wanted;
}

static void follow_capture(WuDisplay *display) {
    WuRun *run = display->run;
    bool by_person = !run->timeline.replaying && !wu_autoplay(&run->options);
    bool captured =
        by_person && wu_pointer_captured(wu_root(run->world)) && !wu_inspector_is_open(run->inspector);
    if (captured != display->captured) SDL_SetRelativeMouseMode(captured);
    /* A browser keeps to itself the Escape that frees the pointer. */
    bool has_pointer = captured && wu_page_has_pointer();
    if (captured && display->had_pointer && !has_pointer) wu_run_lose_focus(run);
    display->captured = captured;
    display->had_pointer = has_pointer;
}

/* A browser may take the GL context away, as when a phone runs short of memory. False while it is gone. */
static bool follow_context(WuDisplay *display) {
    WuRun *run = display->run;
    if (wu_page_context() == display->page_context) return display->canvas != NULL;
    if (!wu_autoplay(&run->options)) wu_run_lose_focus(run);
    destroy_painters(display);
    display->page_context = wu_page_context();
    WuProblem problem;
    if (!display->page_context || create_painters(display, &problem)) return display->canvas != NULL;
    wu_run_fail(run, problem.text);
    run->over = true;
    return false;
}

static void follow_size(WuDisplay *display) {
    WuRun *run = display->run;
    int width, height;
    SDL_GetWindowSize(display->window, &width, &height);
    if (width != (int)run->hands.size.x || height != (int)run->hands.size.y) wu_run_resize(run, width, height);
    if (display->fullscreen) return;
    run->window = (WuWindowPlace){true, .size = run->hands.size};
    SDL_GetWindowPosition(display->window, &run->window.x, &run->window.y);
}

void wu_display_show(WuDisplay *display, float blend) {
    follow_fullscreen(display);
    follow_capture(display);
    follow_size(display);
    if (!follow_context(display)) return;
    int width, height;
    SDL_GL_GetDrawableSize(display->window, &width, &height);
    if (width <= 0 || height <= 0 || SDL_GetWindowFlags(display->window) & SDL_WINDOW_MINIMIZED) return;
    wu_controls_density(display->run->hands.controls, (float)height / display->run->hands.size.y);
    draw(display, blend, width, height);
    SDL_GL_SwapWindow(display->window);
}

double wu_display_period(const WuDisplay *display) {
    SDL_DisplayMode mode;
    bool known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(display->window), &mode) == 0;
    return 1.0 / (known && mode.refresh_rate > 0 ? mode.refresh_rate : WU_TICKS_PER_SECOND);
}

static bool take_screenshot(WuRun *run, const char *path, WuProblem *problem) {
    if (!run->display) run->display = wu_display_open(run, problem);
    WuDisplay *display = run->display;
    if (!display) return false;
    int width = (int)run->hands.size.x, height = (int)run->hands.size.y;
    if (run->set_up == WU_FOR_WINDOW) SDL_GL_GetDrawableSize(display->window, &width, &height);
    SDL_GL_MakeCurrent(display->window, display->context);
    WuScreenshot screenshot;
    bool saved = wu_screenshot_begin(&screenshot, width, height, problem);
    if (saved) draw(display, 1, width, height);
    saved = saved && wu_screenshot_save(&screenshot, path, problem);
    wu_screenshot_end(&screenshot);
    return saved;
}

const WuDisplayHooks wu_display_hooks = {take_screenshot, problem_of, close_display};
