/* A game's sounds. */
#ifndef SYNTH_SOUNDS_H
#define SYNTH_SOUNDS_H

#include "instruments.h"

typedef struct Sound {
    const char *name;
    void (*play)(Track *track);
    double room;     /* How much echo. */
    double loop;     /* Its length in seconds, if it is a loop. */
    bool stereo;     /* For music, which has a larger room too. */
    double decibels; /* From the loudness that all start at, for a game with no sound table. */
} Sound;

#define SOUND(function, ...) \
    { .name = #function, .play = function, .room = __VA_ARGS__ }

/* Each game defines this. It ends with NULL, and each list with a NULL name. */
extern const Sound *const sound_lists[];

#endif
