/* plain_machine, saved and loaded through the core. The door is the program's own struct, outside the world. */
#define main example_main
#include "plain_machine/main.c" // NOLINT(bugprone-suspicious-include): its machine is static.
#undef main

#include "hostless.h"
#include "save_file.h"

static Door own_door;
static WuWorld *own_world;

WuWorld *open_game(void) {
    own_world = wu_world_create(NULL);
    if (own_world) wu_machine_start(wu_root(own_world), &door_machine, Door, &own_door);
    return own_world;
}

void close_game(void) { wu_world_destroy(own_world); }

void step_game(uint32_t tick) {
    if (tick % 90 == 30) wu_signal(wu_root(own_world), Knock);
    wu_step(own_world, NULL);
}

char *save_game(void) {
    WuSave *save = wu_save_capture_whole(own_world, NULL, NULL);
    char *text = save ? wu_save_to_text(save, &(WuSaveLabel){0}, NULL) : NULL;
    wu_save_destroy(save);
    return text;
}

bool load_game(const char *text) {
    WuSave *save = wu_save_create(own_world, NULL);
    WuProblem problem = {0};
    bool loaded = save && wu_save_from_text(save, &(WuSaveLabel){0}, "door", text, &problem) == WU_READ_WHOLE &&
                  wu_save_restore(own_world, save, &problem) == WU_RESTORE_DONE;
    if (!loaded) fprintf(stderr, "%s\n", problem.text);
    wu_save_destroy(save);
    return loaded;
}
