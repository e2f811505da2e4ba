/* From a hidden window to a PNG. */
#include "view.h"

#include "platform/leak_check.h"
#include "render/gl.h"
#include "window/video.h"
#include <SDL.h>
#include <stb_image_write.h>
#include <stdlib.h>

#define MOST_PIXELS (256 << 20)

bool open_context(const Options *options, WuProblem *problem) {
    wu_video_prefer_unseen(SDL_HINT_NORMAL);
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return wu_problem(problem, "%s", SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        options->es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, options->es ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_Window *window =
        SDL_CreateWindow("", 0, 0, options->width, options->height, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    if (!window || !SDL_GL_CreateContext(window)) return wu_problem(problem, "no OpenGL: %s", SDL_GetError());
    wu_keep_drivers_for_leak_check();
    return true;
}

/* The renderer's colours are multiplied by their alpha, and a PNG's aren't. */
static Pixel straight(Pixel pixel) {
    int alpha = SDL_max(SDL_max(pixel.r, pixel.g), SDL_max(pixel.b, pixel.a));
    if (!alpha) return pixel;
    return (Pixel){(uint8_t)((pixel.r * 255 + alpha / 2) / alpha),
                   (uint8_t)((pixel.g * 255 + alpha / 2) / alpha),
                   (uint8_t)((pixel.b * 255 + alpha / 2) / alpha), (uint8_t)alpha};
}

void read_row(Pixel *row, int y, int width) {
    glReadPixels(0, y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE, row);
    for (int x = 0; x < width; x++) row[x] = straight(row[x]);
}

bool begin_picture(Picture *picture, WuProblem *problem) {
    size_t pixels = (size_t)picture->width * (size_t)picture->height;
    picture->pixels = pixels <= MOST_PIXELS ? calloc(pixels, sizeof(Pixel)) : NULL;
    if (!picture->pixels)
        wu_problem(problem, "a picture of %dx%d is too large", picture->width, picture->height);
    return picture->pixels != NULL;
}

bool end_picture(Picture *picture, const char *path, WuProblem *problem) {
    bool written = path && (stbi_write_png(path, picture->width, picture->height, 4, picture->pixels, 0) ||
                            wu_problem(problem, "can't write %s", path));
    free(picture->pixels);
    return written;
}
