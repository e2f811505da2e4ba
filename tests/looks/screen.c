#include "screen.h"

#include "render/gl.h"
#include <SDL.h>

WuRenderer *renderer;

void open_screen(bool es) {
    open_stage();
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    cr_assert_eq(SDL_Init(SDL_INIT_VIDEO), 0, "%s", SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, es ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    cr_assert_not_null(SDL_GL_CreateContext(SDL_CreateWindow("", 0, 0, SIZE, SIZE, SDL_WINDOW_OPENGL)), "%s",
                       SDL_GetError());
    renderer = wu_renderer_create(&problem);
    cr_assert_not_null(renderer, "%s", problem.text);
}

void close_screen(void) {
    wu_renderer_destroy(renderer);
    close_stage();
}

WuColor seen_at(float x, float y, float z) {
    WuVec2 screen;
    uint8_t pixel[4];
    wu_renderer_draw(renderer, world, 1, SIZE, SIZE);
    wu_camera_project(wu_camera(root), 1, wu_vec3(x, y, z), &screen);
    glReadPixels((int)(screen.x * SIZE), (int)((1 - screen.y) * SIZE), 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    cr_assert_eq(glGetError(), GL_NO_ERROR);
    return wu_rgb((uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]));
}
