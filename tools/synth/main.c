/* Synthesises Toybox Nightmare's effects and music as WAV files. The build runs it. */
#include "sounds.h"

#include <stdio.h>
#include <stdlib.h>

#define LONGEST_ONE_SHOT 6.0

static bool make(const Sound *sound, const char *folder) {
    Track track = {.loop = sound->loop > 0, .stereo = sound->stereo, .dice = 1};
    track.length = frames_in(track.loop ? sound->loop : LONGEST_ONE_SHOT);
    float *samples = calloc(2 * track.length, sizeof *samples);
    char path[4096];
    bool made = snprintf(path, sizeof path, "%s/%s.wav", folder, sound->name) < (int)sizeof path && samples;
    if (made) {
        track.ears[0] = samples;
        track.ears[1] = samples + track.length;
        sound->play(&track);
        if (sound->room > 0) track_reverberate(&track, sound->room, sound->stereo ? 2.6 : 0.7);
        track_master(&track);
        made = track_write(&track, path);
    }
    if (!made) perror(path);
    free(samples);
    return made;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: toybox-synth FOLDER\n", stderr);
        return 2;
    }
    const Sound *const lists[] = {weapon_sounds, toy_sounds, jingles, lullabies};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        for (const Sound *sound = lists[i]; sound->name; sound++)
            if (!make(sound, argv[1])) return 1;
    return 0;
}
