/* Draws a tile map at one pixel to a pixel, from the list that a game draws, a window's worth at a time. */
#include "view.h"

#include "map/file.h"
#include "render/gl.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PIECE = 1024 };

/* As in Tiled, the picture grows to hold layers that are offset. */
static WuPixelBox frame_of(const WuMapFile *file) {
    const WuTileMap *map = &file->tiles;
    WuPixelBox frame = map->bounds;
    for (const WuMapLayer *layer = map->layers; !file->has_levels && layer < map->layers + map->layer_count;
         layer++) {
        frame.low.x = wu_min(frame.low.x, map->bounds.low.x + floorf(layer->offset.x));
        frame.low.y = wu_min(frame.low.y, map->bounds.low.y + floorf(layer->offset.y));
        frame.high.x = wu_max(frame.high.x, map->bounds.high.x + ceilf(layer->offset.x));
        frame.high.y = wu_max(frame.high.y, map->bounds.high.y + ceilf(layer->offset.y));
    }
    return frame;
}

static bool draw_piece(WuRenderer *renderer, const WuTileMap *map, bool scenery, WuVec2 corner) {
    WuPixelView view = {WU_SIDE_VIEW, WU_SCALE_PIXELS, 1, 1, corner, .size = {PIECE, PIECE}};
    uint32_t count = wu_map_list(map, &view, scenery, NULL, 0);
    WuDrawnSprite *sprites = calloc(count + 1, sizeof *sprites);
    if (!sprites) return false;
    wu_map_list(map, &view, scenery, sprites, count);
    wu_renderer_draw_sprites(renderer, &view, sprites, count, (WuColor){0}, PIECE, PIECE);
    free(sprites);
    return true;
}

static bool draw_map(const Options *options, const WuTileMap *map, WuVec2 corner, const Picture *picture,
                     WuProblem *problem) {
    WuRenderer *renderer = open_context(options, problem) ? wu_renderer_create(problem) : NULL;
    bool drawn = renderer != NULL;
    for (int top = 0; drawn && top < picture->height; top += PIECE) {
        for (int left = 0; drawn && left < picture->width; left += PIECE) {
            drawn = draw_piece(renderer, map, options->objects,
                               (WuVec2){corner.x + (float)left, corner.y + (float)top}) ||
                    wu_problem(problem, "out of memory");
            int width = picture->width - left < PIECE ? picture->width - left : PIECE;
            for (int y = 0; y < PIECE && top + y < picture->height; y++)
                read_row(picture->pixels + (ptrdiff_t)(top + y) * picture->width + left, PIECE - 1 - y, width);
        }
    }
    const char *refusal = renderer ? wu_renderer_refusal(renderer, &(bool){false}) : NULL;
    if (refusal) drawn = wu_problem(problem, "%s", refusal);
    if (renderer) wu_renderer_destroy(renderer);
    return drawn;
}

static bool make_map_picture(Options *options, const WuMapFile *file, WuProblem *problem) {
    WuPixelBox frame = frame_of(file);
    Picture picture = {.width = (int)wu_max(frame.high.x - frame.low.x, 1),
                       .height = (int)wu_max(frame.high.y - frame.low.y, 1)};
    options->width = options->height = PIECE;
    bool made =
        begin_picture(&picture, problem) && draw_map(options, &file->tiles, frame.low, &picture, problem);
    return end_picture(&picture, made ? options->output : NULL, problem);
}

/* Gives the level that follows a '#', or "". */
static const char *split(const char *argument, char path[WU_PATH_SIZE]) {
    const char *mark = wu_file_exists(argument) ? NULL : strrchr(wu_path_name(argument), '#');
    snprintf(path, WU_PATH_SIZE, "%.*s", mark ? (int)(mark - argument) : WU_PATH_SIZE - 1, argument);
    return mark ? mark + 1 : "";
}

bool is_map(const char *argument) {
    char path[WU_PATH_SIZE];
    split(argument, path);
    return wu_is_map_file(path);
}

bool view_map(Options *options, const char *argument, WuProblem *problem) {
    char path[WU_PATH_SIZE];
    const char *level = split(argument, path);
    WuMapFile file;
    bool done = wu_map_read(&file, path, level, problem);
    const WuTileMap *map = &file.tiles;
    if (done)
        printf("%s: %.0f x %.0f pixels; %u layers, %u tile sets, %u objects\n", argument,
               (double)(map->bounds.high.x - map->bounds.low.x),
               (double)(map->bounds.high.y - map->bounds.low.y), map->layer_count, map->set_count - 1,
               file.objects.count);
    done = done && (options->check || make_map_picture(options, &file, problem));
    wu_map_free(&file);
    return done;
}
