/* The chaos worlds that are saved, as both the test and the program that continues them make them. */
#ifndef TESTS_EXACT_WORLDS_H
#define TESTS_EXACT_WORLDS_H

#include "chaos/chaos.h"
#include <windup/content.h>

typedef struct Stage {
    WuWorld *world;
    WuCatalog *catalog;
    uint32_t complaints; /* Errors about what a save can't hold. */
} Stage;

/* The seed also picks whether there are assets, whether they come late, and whether hooks rewind. */
void stage_open(Stage *stage, uint64_t seed, WuAllocator allocator);
void stage_close(Stage *stage);
/* Loads the whole world, once its assets are there. */
bool stage_load(Stage *stage, WuSave *save, WuProblem *problem);

#endif
