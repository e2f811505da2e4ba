/* The game's own sounds, and its mix. */
#include "studio.h"
#include <glob.h>

static void open_toybox(void) {
    open_scratch();
    open_studio(TOYBOX_ASSETS, "/dev/null");
    wu_use_table(root, WuSoundRow, "tables/sounds");
    play(1);
    cr_assert_eq(logged_lines, 0, "%s", logged);
}

TestSuite(toybox_sounds, .init = open_toybox, .fini = close_studio);

static void expect_clean(const char *name, Take take) {
    WuAudioFrame first = take.frames[0], last = take.frames[take.count - 1];
    cr_assert(peak_of(take) > 0.3f && peak_of(take) < 0.8f, "%s peaks at %f", name, peak_of(take));
    if (strstr(name, "loop") || strstr(name, "music")) {
        float usual =
            fmaxf(steepest_of((Take){take.frames, 50}), steepest_of((Take){take.frames + take.count - 50, 50}));
        cr_assert(fabsf(first.left - last.left) <= usual, "%s clicks as it loops", name);
        cr_assert_gt(decibels_of((Take){take.frames + take.count - 9600, 9600}), -45, "%s has a gap", name);
    } else {
        cr_assert(fabsf(first.left) < 0.001f && fabsf(last.left) < 0.001f, "%s clicks", name);
        cr_assert_lt(take.count, 5 * WU_MIX_RATE, "%s was cut off", name);
    }
}

Test(toybox_sounds, each_has_a_row_a_fair_level_and_no_click) {
    glob_t found;
    cr_assert_eq(glob(BUILT_DIR "/sounds/*.wav", 0, NULL, &found), 0);
    cr_assert_eq(found.gl_pathc, wu_row_count(root, WuSoundRow));
    for (size_t i = 0; i < found.gl_pathc; i++) {
        WuSoundFormat format;
        WuSoundFile *file = wu_sound_open(found.gl_pathv[i], &format, NULL);
        cr_assert_not_null(file);
        WuAudioFrame *frames = calloc(format.frames, sizeof *frames);
        wu_sound_decode(file, 0, frames, format.frames);
        expect_clean(strrchr(found.gl_pathv[i], '/'), (Take){frames, format.frames});
        free(frames);
        wu_sound_close(file);
    }
    globfree(&found);
}

Test(toybox_sounds, the_music_sits_under_the_effects) {
    wu_loop_sound(root, "sounds/music");
    float music = decibels_of(record(300));
    cr_assert(music > -32 && music < -24, "%f", music);
    wu_play_sound(root, "sounds/player_hurt");
    cr_assert_gt(decibels_of(record(10)), music + 6);
}

/* How much of `part` is in `whole`: 1 if it is all there, whatever else is. */
static double share_of(Take part, Take whole) {
    double shared = 0, own = 0;
    for (size_t i = 0; i < part.count && i < whole.count; i++) {
        shared += part.frames[i].left * whole.frames[i].left;
        own += part.frames[i].left * part.frames[i].left;
    }
    return shared / own;
}

Test(toybox_sounds, hard_34_two_hundred_deaths_a_tick_neither_clip_nor_drown_the_warning) {
    wu_play_sound(root, "sounds/warning");
    Take alone = record(90);
    record(120);

    wu_loop_sound(root, "sounds/music");
    wu_play_sound(root, "sounds/warning");
    Take flood = record(1);
    for (int tick = 1; tick < 90; tick++) {
        for (uint32_t i = 0; i < wu_row_count(root, WuSoundRow); i++) {
            const char *address = wu_row_at(root, WuSoundRow, i)->id;
            int count =
                strstr(address, "_death") || strstr(address, "_hurt") || strstr(address, "_hit") ? 200 : 0;
            while (count--) wu_play_sound_at(root, wu_vec3((float)(count % 20) - 10, 0, 3), address);
        }
        flood.count += record(1).count;
    }
    cr_assert(peak_of(flood) <= 0.9f && decibels_of(flood) > decibels_of(alone), "%f", peak_of(flood));
    cr_assert_gt(share_of(alone, flood), 0.4, "%f", share_of(alone, flood));
}
