/* exact-continue SEED SAVE STATE TICKS: loads a chaos world, and prints its hash now and after each tick. STATE
 * holds the test's own dice and handles. The test `exact` runs it, as a new process with new addresses. */
#include "exact/worlds.h"
#include "save_file.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
    if (argc != 5) return 2;
    Stage stage;
    stage_open(&stage, strtoull(argv[1], NULL, 10), (WuAllocator){0});
    chaos.rewinds = false;
    WuProblem problem = {"the test's own state can't be read"};
    WuBytes text = {0};
    WuSaveLabel label;
    WuSave *save = wu_save_create(stage.world, NULL);
    FILE *state = fopen(argv[3], "rb");
    wu_settle(stage.world);
    uint32_t before[HOOK_KINDS];
    memcpy(before, chaos.hooks, sizeof before);
    bool loaded =
        wu_file_read_text(argv[2], WU_MAX_SAVE_BYTES, &text, &problem) &&
        wu_save_from_text(save, &label, argv[2], text.data, &problem) == WU_READ_WHOLE &&
        stage_load(&stage, save, &problem) &&
        (memcmp(before, chaos.hooks, sizeof before) == 0 || wu_problem(&problem, "the load ran a hook")) &&
        state && fread(&chaos, sizeof chaos, 1, state) == 1;
    if (!loaded) fprintf(stderr, "%s\n", problem.text);
    for (long left = strtol(argv[4], NULL, 10); loaded && left >= 0; left--) {
        printf("%016" PRIx64 "\n", wu_world_hash_with_view(stage.world));
        if (left) chaos_step(stage.world);
    }
    if (state) fclose(state);
    wu_bytes_free(&text);
    wu_save_destroy(save);
    stage_close(&stage);
    if (loaded && chaos.fault[0] && !chaos.rewinds) fprintf(stderr, "%s\n", chaos.fault);
    return !loaded || (chaos.fault[0] && !chaos.rewinds);
}
