/* Toybox Nightmare's sounds. Each list ends with a NULL name. */
#ifndef SYNTH_SOUNDS_H
#define SYNTH_SOUNDS_H

#include "instruments.h"

typedef struct Sound {
    const char *name;
    void (*play)(Track *track);
    double room; /* How much echo. */
    double loop; /* Its length in seconds, if it is a loop. */
    bool stereo; /* For music, which has a larger room too. */
} Sound;

#define SOUND(function, ...) \
    { .name = #function, .play = function, .room = __VA_ARGS__ }

extern const Sound weapon_sounds[], toy_sounds[], jingles[], lullabies[];

#endif
