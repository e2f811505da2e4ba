/* Maps drawn as text, written as Tiled's files into the scratch folder, and loaded from there as a game would.
 *
 *     #  a solid cell       %  the same, by a shape      _  its lower half     =  one way
 *     /  \  slopes          a b  a gentle one, up        c d  down             n  a hump
 *     F  7  slopes in a ceiling     o  a round post      ~  animated water     .  grass, which stops nothing
 */
#ifndef TESTS_MAPS_LEVEL_H
#define TESTS_MAPS_LEVEL_H

#include "support/scratch.h"
#include "support/space.h"
#include <windup/content.h>
#include <windup/slot.h>

extern WuCatalog *catalog;
extern WuSlot *slot;
extern WuScope level;

/* A suite's .init and .fini. */
void open_levels(void);
void close_levels(void);
/* Another world on the same files. */
void start_again(void);

typedef struct Plan {
    const char *cells; /* Row by row from the top, with nothing between the rows. */
    int columns;
    int side;         /* Of a tile, in pixels. 0 means 16. */
    bool seams;       /* The cells go in two layers, as on a chess board, so that none are joined. */
    const char *more; /* XML that follows the layers. */
} Plan;

/* Writes "level.tmx", whose layer is "Ground", and "tiles.tsx". */
void write_level(Plan plan);
/* Sets `level`. */
void load_level(const char *address, bool side_view);
#define play_level(side_view, ...) (write_level((Plan){__VA_ARGS__}), load_level("level", side_view))

/* Saves, starts again and loads. */
void save_and_start_again(void);
/* What a 2D camera would list of a rectangle of the plane's pixels. */
uint32_t list_tiles(WuPlane plane, WuVec2 corner, WuVec2 size, WuDrawnSprite *items, uint32_t capacity);

#endif
