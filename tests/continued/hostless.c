#include "hostless.h"

#include "recording.h"
#include <stdlib.h>
#include <string.h>

static const char *flag(char **arguments, const char *name) {
    while (*arguments && strcmp(*arguments, name) != 0) arguments++;
    return *arguments ? arguments[1] : NULL;
}

static bool load_file(const char *path) {
    static char text[1 << 20];
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    text[fread(text, 1, sizeof text - 1, file)] = 0;
    return fclose(file) == 0 && load_game(text);
}

static bool save_file(const char *path) {
    char *text = save_game();
    FILE *file = text ? fopen(path, "wb") : NULL;
    if (file) fputs(text, file);
    free(text);
    return file && fclose(file) == 0;
}

int main(int argc, char **argv) {
    WuWorld *world = open_game();
    WuRecording tape = {0};
    WuCursor cursor = {0};
    if (!world || !flag(argv, "--ticks") || !wu_recording_create(&tape, flag(argv, "--record"), NULL)) return 2;
    uint32_t first = wu_tick(wu_root(world)), ticks = (uint32_t)strtoul(flag(argv, "--ticks"), NULL, 10);
    wu_recording_write(&tape, &cursor, &(WuRecord){WU_RECORD_PROGRAM, .text = "hostless"});
    wu_recording_write(&tape, &cursor, &(WuRecord){WU_RECORD_START});
    bool ok = !flag(argv, "--load") || load_file(flag(argv, "--load"));
    for (uint32_t tick = wu_tick(wu_root(world)) - first; ok && tick < ticks; tick++) {
        step_game(tick);
        wu_settle(world);
        wu_recording_write(&tape, &cursor,
                           &(WuRecord){WU_RECORD_CHECK, (uint16_t)wu_world_hash_with_view(world)});
    }
    wu_recording_write(&tape, &cursor, &(WuRecord){WU_RECORD_END, wu_world_hash_with_view(world)});
    ok = wu_recording_close(&tape, NULL) && ok && (!flag(argv, "--save") || save_file(flag(argv, "--save")));
    wu_recording_free(&tape);
    close_game();
    return !ok;
}
