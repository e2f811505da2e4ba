#include "common.h"

#define STEP 0.28
#define GARDEN "Em C G D Em C Am B"
#define FROST_STEP 0.21
#define FROST "Bm Bm G F# Bm Em F# F#"

static void garden(Track *track) {
    tune(track, play_chime,
         "B4 - E5 F#5 G5 - F#5 E5 | G5 - - E5 C5 - E5 - | D5 - G5 A5 B5 - A5 G5 | F#5 - - - A5 - . . | "
         "B5 - G5 - E5 - G5 B5 | C6 - B5 G5 E5 - G5 - | A5 - E5 - C5 - E5 - | D#5 - F#5 - B4 - - -",
         STEP, .seconds = 2, .level = 0.7, .pan = 0.2);
    accompany(track, play_tone, GARDEN, "R5853585", STEP, .seconds = 0.7, .level = 0.25, .decay = 3,
              .bright = 0.45, .pan = -0.35);
    accompany(track, play_tone, GARDEN, "R-------", STEP, .from = 0.5, .level = 0.4, .attack = 0.05, .decay = 1,
              .bright = 0.25);
}

/* A layer for the garden's tune, a quarter as long. */
static void danger(Track *track) { drums(track, "KK.hS.h.KK.hS.SS", STEP, 1); }

static void frost(Track *track) {
    tune(track, play_tone,
         "B4 - - - F#5 - - - | F5 - F#5 - D5 - B4 - | G5 - - - D5 - G5 - | F#5 - C#5 - A#4 - - - | "
         "B5 - - - F#5 - D5 - | G5 - F#5 - E5 - B4 - | C#5 - D5 - E5 - G5 - | F#5 - - - - - - -",
         FROST_STEP, .level = 0.5, .attack = 0.06, .decay = 0.4, .vowel = OO, .then = OH, .vibrato = 0.2,
         .rate = 5.5);
    accompany(track, play_tone, FROST, "RR8RR8R5", FROST_STEP, .from = 0.5, .level = 0.6, .bright = 0.6);
    accompany(track, play_chime, FROST, "8.5.3.5.", FROST_STEP, .from = 4, .seconds = 0.9, .level = 0.2,
              .pan = 0.5);
    drums(track, "K..KS..h", FROST_STEP, 0.6);
}

static void deal(Track *track) { hiss(track, 0, 0.1, .from = 2200, .to = 5000, .attack = 0.04, .decay = 1); }
static void lift(Track *track) {
    hiss(track, 0, 0.05, .from = 3000), tone(track, 0, 0.06, .from = 500, .to = 700, .level = 0.4);
}
static void guard(Track *track) { thump(track, 0, 0.1, .from = 240), thump(track, 0.07, 0.16, .from = 160); }
static void sting(Track *track) { scatter(track, play_tone, 6, 0.3, .seconds = 0.06, .from = 260, .to = 520); }
static void spark(Track *track) { tune(track, play_chime, "E6 B6 G6 E7", 0.05, .seconds = 0.7); }
static void undo(Track *track) {
    tone(track, 0, 0.2, .from = 900, .to = 380, .attack = 0.14, .decay = 0.5, .bright = 0.2);
}
static void refuse(Track *track) { tune(track, play_tone, "E3 . D#3 -", 0.06, .decay = 0.6, .bright = 0.5); }

static void bite(Track *track) {
    scatter(track, play_hiss, 4, 0.12, .seconds = 0.05, .from = 900);
    thump(track, 0, 0.2, .from = 90);
}

SOUNDS(MUSIC(garden, 0.25, 64 * STEP), MUSIC(danger, 0.1, 16 * STEP), MUSIC(frost, 0.25, 64 * FROST_STEP),
       SOUND(deal, 0, .decibels = -14), SOUND(lift, 0, .decibels = -12), SOUND(hit, 0.1, .decibels = -3),
       SOUND(guard, 0.1, .decibels = -4), SOUND(sting, 0.1, .decibels = -7), SOUND(spark, 0.25, .decibels = -7),
       SOUND(heal, 0.2, .decibels = -5), SOUND(bite, 0.1, .decibels = -2), SOUND(pop, 0.15, .decibels = -4),
       SOUND(undo, 0.1, .decibels = -9), SOUND(refuse, 0, .decibels = -9), SOUND(click, 0, .decibels = -9),
       SOUND(fanfare, 0.25, .decibels = -2), SOUND(fall, 0.25));
