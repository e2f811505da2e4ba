/* Sounds that several examples have, and the band that plays their music. */
#ifndef SYNTH_EXAMPLES_COMMON_H
#define SYNTH_EXAMPLES_COMMON_H

#include "sounds.h"

void click(Track *track);
void swing(Track *track);
void hit(Track *track);
void pop(Track *track);
void heal(Track *track);
void fanfare(Track *track);
void fall(Track *track);
void coin(Track *track);
void land(Track *track);

/* Bars of eight steps. `chords` has one for each, such as "C Am F# Bbm". In `pattern`, a step is R, 3, 5 or 8
 * for that note of the chord, a dash to hold, or a dot to rest. `.from` multiplies the pitches, whose roots lie
 * in the octave below middle C. */
#define accompany(track, instrument, chords, pattern, step, ...) \
    play_chords(track, instrument, chords, pattern, step, (Note){__VA_ARGS__})
void play_chords(Track *track, Instrument *instrument, const char *chords, const char *pattern, double step,
                 Note style);
/* To the end of the track. In `pattern`, a step is K for a low drum, S for a snare, h for a shaker, or a dot.
 */
void drums(Track *track, const char *pattern, double step, double level);

#define MUSIC(function, amount, seconds) \
    SOUND(function, amount, .loop = (seconds), .stereo = true, .decibels = -9)
#define SOUNDS(...) const Sound *const sound_lists[] = {(const Sound[]){__VA_ARGS__, {0}}, NULL}

#endif
