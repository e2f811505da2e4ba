#include "common.h"

#define STEP 0.24
#define CHORDS "G G C D Em C D G"

static void music(Track *track) {
    tune(track, play_tone,
         "G4 - B4 - D5 - - B4 | D5 E5 D5 B4 G4 - - . | E5 - E5 - G5 - E5 C5 | D5 - A4 - F#4 - - . | "
         "G4 - B4 - E5 - - D5 | C5 - E5 - G5 - E5 - | D5 C5 B4 A4 F#4 - A4 - | G4 - - - - . . .",
         STEP, .attack = 0.03, .decay = 0.6, .level = 0.6, .bright = 0.22, .vibrato = 0.12, .rate = 5.5,
         .pan = 0.2);
    accompany(track, play_tone, CHORDS, "R.5.R.5.", STEP, .from = 0.5, .level = 0.7, .bright = 0.45);
    accompany(track, play_chime, CHORDS, ".3.8.3.8", STEP, .from = 2, .seconds = 0.4, .level = 0.2,
              .pan = -0.4);
    drums(track, "K.S.K.Sh", STEP, 0.4);
}

static void sharpen(Track *track) {
    hiss(track, 0, 0.22, .from = 2500, .to = 6000, .attack = 0.1, .decay = 0.6, .bright = 0.9, .level = 0.5);
    tune(track, play_chime, "D7", 0, .at = 0.2, .seconds = 0.8);
}

SOUNDS(MUSIC(music, 0.12, 64 * STEP), SOUND(swing, 0, .decibels = -9), SOUND(hit, 0.05, .decibels = -4),
       SOUND(coin, 0.15, .decibels = -4), SOUND(sharpen, 0.15, .decibels = -5),
       SOUND(fanfare, 0.2, .decibels = -3));
