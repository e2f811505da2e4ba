/* A world whose assets a test writes into the scratch folder. JSON here has ' for ". */
#ifndef TESTS_SPRITES_STAGE_H
#define TESTS_SPRITES_STAGE_H

#include "support/scratch.h"
#include "support/world.h"
#include <stdio.h>
#include <windup/content.h>

WU_DECLARE_KIND(Toy, WU_NO_DATA);

extern WuCatalog *catalog;
extern WuProblem problem;

void open_stage(void);
void close_stage(void);

/* An opaque colour, 0xRRGGBB, that is different for each pixel of a sheet of up to 64 by 64. */
uint32_t coded(int x, int y, int sheet);
const char *put_sheet(const char *name, int width, int height, int sheet);
const char *put_json(const char *name, const char *json);

/* Shown at once. */
WuEntity show(const char *address, float x, float y, float z);
/* One tick, in a window of that size, with the pointer on that pixel. */
void step_in(int width, int height, float x, float y);
/* Lists the sprites in a window of 320 by 180. */
extern WuDrawnSprite listed[4096];
uint32_t list_sprites(float blend);

#define expect_near(value, expected) \
    cr_assert_float_eq(value, expected, 0.002, "%s is %g, not %g", #value, (double)(value), (double)(expected))

#endif
