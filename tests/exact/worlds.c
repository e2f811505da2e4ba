#include "worlds.h"

#include <stdio.h>
#include <string.h>

static void count_complaints(void *user, const WuLogLine *line) {
    if (line->code != WU_ERROR_DEFINITION || !(strstr(line->message, "save") || strstr(line->message, "load")))
        return;
    ((Stage *)user)->complaints++;
    fprintf(stderr, "%s\n", line->message);
}

void stage_open(Stage *stage, uint64_t seed, WuAllocator allocator) {
    WuCatalogDefinition assets = {SOURCE_DIR "/games/toybox/assets", SOURCE_DIR "/examples/rpg/assets"};
    *stage = (Stage){.catalog = seed % 3 ? wu_catalog_open(&assets, NULL) : NULL};
    stage->world = chaos_open(
        (WuWorldDefinition){.seed = seed,
                            .allocator = allocator,
                            .logger = {count_complaints, stage},
                            .loader = stage->catalog ? wu_catalog_loader(stage->catalog) : (WuLoader){0},
                            .asset_delay = seed % 3 == 2 ? 7 : 0});
    chaos.rewinds = seed % 4 == 0;
}

void stage_close(Stage *stage) {
    chaos_close(stage->world);
    wu_catalog_close(stage->catalog);
}

bool stage_load(Stage *stage, WuSave *save, WuProblem *problem) {
    save->whole = true;
    return wu_save_restore(stage->world, save, problem) == WU_RESTORE_DONE;
}
