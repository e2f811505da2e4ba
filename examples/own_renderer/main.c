/* The window and the loop: device events in, fixed steps, and a picture between the last two. */
#include "paint.h"
#include "picnic.h"

#include <stdio.h>
#include <string.h>

enum { MOST_STEPS_A_FRAME = 8 };

static void take_event(Session *session, const SDL_Event *event) {
    WuControls *controls = session->controls;
    bool key = (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) && !event->key.repeat;
    bool click = event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP;
    if (event->type == SDL_QUIT ||
        (key && event->key.state && event->key.keysym.scancode == SDL_SCANCODE_ESCAPE))
        wu_signal(wu_root(session->world), Quit);
    else if (key) wu_controls_set(controls, SDL_GetScancodeName(event->key.keysym.scancode), event->key.state);
    else if (click && event->button.button == SDL_BUTTON_LEFT)
        wu_controls_set(controls, "MouseLeft", event->button.state);
    else if (event->type == SDL_MOUSEMOTION)
        wu_controls_pointer(controls, (float)event->motion.x, (float)event->motion.y);
    else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
        wu_controls_lose_focus(controls);
}

static int play(Session *session, SDL_Renderer *renderer) {
    int status = 0;
    float steps_due = 1;
    SDL_AudioDeviceID speaker = open_speaker();
    wu_controls_resize(session->controls, CANVAS_WIDTH, CANVAS_HEIGHT);
    if (strcmp(SDL_GetPlatform(), "Emscripten") == 0)
        wu_set_setting(wu_root(session->world), WU_SETTING_CAN_QUIT, 0);
    for (Uint64 before = SDL_GetTicks64(); !wu_quit_requested(session->world, &status);) {
        for (SDL_Event event; SDL_PollEvent(&event);) take_event(session, &event);
        Uint64 now = SDL_GetTicks64();
        steps_due = wu_min(steps_due + (float)(now - before) * WU_TICKS_PER_SECOND / 1000, MOST_STEPS_A_FRAME);
        before = now;
        while (steps_due >= 1) {
            session_step(session);
            sound_world(speaker, session->world);
            steps_due--;
        }
        draw_world(renderer, session->world, steps_due);
        SDL_RenderPresent(renderer);
        SDL_Delay(1); /* In case there is no vertical sync to wait for. */
    }
    return status;
}

static int complain(const char *cause) {
    fprintf(stderr, "own_renderer: %s\n", cause);
    return 1;
}

static int play_in_window(Session *session) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return complain(SDL_GetError());
    /* SDL falls back on a driver that nobody can see. */
    if (!SDL_getenv("SDL_VIDEODRIVER") && strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0)
        return complain("there is no display");
    SDL_Window *window =
        SDL_CreateWindow("Picnic Patrol", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, CANVAS_WIDTH,
                         CANVAS_HEIGHT, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    SDL_Renderer *renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (!renderer) return complain(SDL_GetError());
    SDL_RenderSetLogicalSize(renderer, CANVAS_WIDTH, CANVAS_HEIGHT); /* Mouse events are scaled to match. */
    int status = play(session, renderer);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    return status;
}

/* A name within a folder that SDL found, which this frees. */
static const char *path_in(char *folder, const char *name, char path[WU_PATH_SIZE]) {
    snprintf(path, WU_PATH_SIZE, "%s%s", folder ? folder : "", name);
    SDL_free(folder);
    return path;
}

int main(int argc, char **argv) {
    char assets_path[WU_PATH_SIZE], save_path[WU_PATH_SIZE];
    const char *assets = NULL, *save = NULL;
    for (int i = 1; i < argc; i += 2) {
        if (i + 1 < argc && strcmp(argv[i], "--assets") == 0) assets = argv[i + 1];
        else if (i + 1 < argc && strcmp(argv[i], "--save") == 0) save = argv[i + 1];
        else {
            fputs("usage: own_renderer [--assets DIR] [--save FILE]\n", stderr);
            return 2;
        }
    }
    if (!assets) assets = path_in(SDL_GetBasePath(), "assets/own_renderer", assets_path);
    if (!save) save = path_in(SDL_GetPrefPath("windup", "own_renderer"), "save.json", save_path);

    Session session;
    WuProblem problem;
    int status =
        session_open(&session, assets, save, &problem) ? play_in_window(&session) : complain(problem.text);
    session_close(&session);
    SDL_Quit();
    return status;
}
