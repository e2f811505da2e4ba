/* Synthesises a game's effects and music. */
#include "sounds.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_ONE_SHOT 6.0

static bool make(const Sound *sound, const char *folder, const char *ending) {
    Track track = {.loop = sound->loop > 0, .stereo = sound->stereo, .dice = 1};
    track.length = frames_in(track.loop ? sound->loop : LONGEST_ONE_SHOT);
    float *samples = calloc(2 * track.length, sizeof *samples);
    char path[4096];
    bool made =
        snprintf(path, sizeof path, "%s/%s.%s", folder, sound->name, ending) < (int)sizeof path && samples;
    if (made) {
        track.ears[0] = samples;
        track.ears[1] = samples + track.length;
        sound->play(&track);
        if (sound->room > 0) track_reverberate(&track, sound->room, sound->stereo ? 2.6 : 0.7);
        track_master(&track, sound->decibels);
        made = track_write(&track, path, strcmp(ending, "ogg") == 0);
    }
    if (!made) perror(path);
    free(samples);
    return made;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: %s FOLDER wav|ogg\n", argv[0]);
        return 2;
    }
    for (const Sound *const *list = sound_lists; *list; list++)
        for (const Sound *sound = *list; sound->name; sound++)
            if (!make(sound, argv[1], argv[2])) return 1;
    return 0;
}
