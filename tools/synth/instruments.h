/* What the sounds are made of. Times are in seconds and pitches in hertz; a member left zero has no effect, or
 * takes the default beside it. */
#ifndef SYNTH_INSTRUMENTS_H
#define SYNTH_INSTRUMENTS_H

#include "track.h"

typedef enum Vowel { NO_VOWEL, AH, EH, EE, OH, OO } Vowel;

typedef struct Note {
    double at, seconds;
    double from, via, to; /* The pitch glides through those that are given. */
    double level;         /* 1 */
    double attack;        /* 0.004 */
    double decay;         /* 2. The level goes as the time left to this power, so 0.3 holds and 5 is a tap. */
    double vibrato;       /* In semitones. */
    double tremolo;       /* From 0 to 1. */
    double rate;          /* Of both. */
    double bright;        /* A tone's overtones, from 0 (a sine) to 0.9 (brass); or how narrow a hiss is. */
    Vowel vowel, then;    /* A tone's mouth at its start and its end. */
    double mouth;         /* 1. A small creature's is higher. */
    double pan;
} Note;

/* A pitched sound, and a band of noise round a pitch. */
#define tone(track, ...) play_tone(track, (Note){__VA_ARGS__})
#define hiss(track, ...) play_hiss(track, (Note){__VA_ARGS__})
/* One tine of a music box, which takes `seconds` to die away. */
#define chime(track, ...) play_chime(track, (Note){__VA_ARGS__})
/* A soft blow on something hollow. */
#define thump(track, ...) play_thump(track, (Note){__VA_ARGS__})

typedef void Instrument(Track *track, Note note);
Instrument play_tone, play_hiss, play_chime, play_thump;

/* Plays a score such as "C5 E5 - . G#5 | Bb5", one sign every `step` seconds: a dash holds the note before it,
 * a dot is a rest, and bar lines are for the reader. A note lasts `.seconds` if that is given. `.from`, if
 * given, multiplies each pitch. */
#define tune(track, instrument, score, step, ...) play_tune(track, instrument, score, step, (Note){__VA_ARGS__})
void play_tune(Track *track, Instrument *instrument, const char *score, double step, Note style);

/* `count` of a note at random times within `span`, each up to an octave higher and quieter than the one before.
 */
#define scatter(track, instrument, count, span, ...) \
    play_scatter(track, instrument, count, span, (Note){__VA_ARGS__})
void play_scatter(Track *track, Instrument *instrument, int count, double span, Note note);

#endif
