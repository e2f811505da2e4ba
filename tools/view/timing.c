/* How long frames take. Clips play on from frame to frame, as they do in a game. */
#include "view.h"

#include "render/gl.h"
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define ROUNDS 5
#define USUAL_FRAMES 20
/* At 12 a frame, this paints a crowd's impostors. */
#define MOST_WARM_UP 200

/* Milliseconds a frame: on the clock, and of all processors together. */
typedef struct Timing {
    double wall, work;
} Timing;

static void draw_next(WuRenderer *renderer, const Options *options, Cell *cell, WuViewport viewport) {
    cell->time += 1.0f / 60;
    draw_cell(renderer, options, cell, viewport);
    glFinish();
}

static Timing time_of(WuRenderer *renderer, const Options *options, Cell *cell, WuViewport viewport) {
    uint32_t frames = options->frames ? options->frames : USUAL_FRAMES;
    /* Shaders are built, meshes uploaded and impostors painted when they are first drawn. */
    for (int i = 0; i < MOST_WARM_UP && (!i || wu_renderer_stats(renderer).painted); i++)
        draw_next(renderer, options, cell, viewport);
    uint64_t start = SDL_GetPerformanceCounter();
    clock_t processor_start = clock();
    for (uint32_t i = 0; i < frames; i++) draw_next(renderer, options, cell, viewport);
    double seconds = (double)(SDL_GetPerformanceCounter() - start) / (double)SDL_GetPerformanceFrequency();
    return (Timing){seconds * 1000 / frames,
                    (double)(clock() - processor_start) / CLOCKS_PER_SEC * 1000 / frames};
}

void time_frames(WuRenderer *renderer, const Options *options, const Cell *cell, WuViewport viewport) {
    Cell playing = *cell;
    Timing timing = time_of(renderer, options, &playing, viewport);
    printf("%.2f ms a frame, and %.2f ms of all processors, on %s\n", timing.wall, timing.work,
           (const char *)glGetString(GL_RENDERER));
}

static int by_size(const void *a, const void *b) {
    double one = *(const double *)a, other = *(const double *)b;
    return (one > other) - (one < other);
}

static double median(double *times) {
    qsort(times, ROUNDS, sizeof *times, by_size);
    return times[ROUNDS / 2];
}

/* The crowds take turns, so that a machine that gets busy slows them alike. */
static void race_at(WuRenderer *renderer, const Options *options, Cell cell, WuViewport viewport,
                    const char *quality) {
    double walls[MOST_SUBJECTS][ROUNDS], works[MOST_SUBJECTS][ROUNDS];
    Timing first = {0};
    for (int round = 0; round < ROUNDS; round++) {
        for (uint32_t i = 0; i < options->subject_count; i++) {
            cell.walker = &options->subjects[i];
            if (cell.walker->pose.scale != 0) continue;
            Timing timing = time_of(renderer, options, &cell, viewport);
            walls[i][round] = timing.wall;
            works[i][round] = timing.work;
            if (round < ROUNDS - 1) continue;
            timing = (Timing){median(walls[i]), median(works[i])};
            if (first.wall == 0) first = timing;
            WuRenderStats stats = wu_renderer_stats(renderer);
            printf("%-8s %9.2f %6.2fx %9.2f %6.2fx %10u %9u  %s\n", quality, timing.wall,
                   timing.wall / first.wall, timing.work, timing.work / first.work, stats.triangles,
                   stats.impostors, cell.walker->path);
        }
    }
}

void race_crowds(WuRenderer *renderer, const Options *options, const Cell *cell, WuViewport viewport) {
    printf("%u of each, at %dx%d, on %s\n", options->crowd, viewport.width, viewport.height,
           (const char *)glGetString(GL_RENDERER));
    printf("%-8s %17s %17s %10s %9s\n", "quality", "ms a frame", "ms of processors", "triangles", "impostors");
    for (WuQuality quality = WU_QUALITY_LOW; quality <= WU_QUALITY_HIGH; quality++) {
        if (options->quality && quality != options->quality) continue;
        wu_renderer_set_quality(renderer, quality);
        race_at(renderer, options, *cell, viewport, quality_names[quality - WU_QUALITY_LOW]);
    }
}
