#include "common.h"

#define STEP 0.25
#define CHORDS "F Dm Bb C F Dm C F"

static void music(Track *track) {
    tune(track, play_chime,
         "A5 - C6 - F5 . A5 G5 | F5 - D5 - A5 - - . | Bb5 A5 G5 F5 D5 - F5 - | G5 - E5 - C5 - . . | "
         "A5 - C6 - F6 - C6 A5 | D6 - A5 - F5 - A5 - | G5 A5 Bb5 G5 E5 - G5 - | F5 - - - . . . .",
         STEP, .seconds = 1.3, .pan = 0.15);
    accompany(track, play_tone, CHORDS, "R-..5-..", STEP, .from = 0.5, .level = 0.6, .bright = 0.35);
    accompany(track, play_chime, CHORDS, "..35..35", STEP, .from = 2, .seconds = 0.5, .level = 0.25,
              .pan = -0.4);
    drums(track, "..h...hh", STEP, 0.6);
}

static void hop(Track *track) {
    tone(track, 0, 0.18, .from = 260, .via = 480, .to = 620, .decay = 1, .bright = 0.3);
}
static void star(Track *track) { tune(track, play_chime, "F5 A5 C6 F6", 0.05, .seconds = 0.8); }

SOUNDS(MUSIC(music, 0.15, 64 * STEP), SOUND(hop, 0.05, .decibels = -6), SOUND(land, 0, .decibels = -8),
       SOUND(star, 0.2, .decibels = -3), SOUND(pop, 0.1, .decibels = -5), SOUND(fanfare, 0.2));
