#include "common.h"

#define MEADOW_STEP 0.165
#define MEADOW "C Am F G C Am F G F G Em Am Dm G C C"
#define CAVE_STEP 0.3
#define CAVE "Am F C Em Am F E E"

static void meadow(Track *track) {
    tune(track, play_tone,
         "E5 . G5 . C6 - G5 E5 | A5 - - G5 E5 - C5 . | F5 . A5 . C6 - A5 F5 | G5 - D5 - B4 - . . | "
         "E5 . G5 . C6 - D6 E6 | C6 - A5 - E5 - A5 . | A5 G5 F5 . C5 - F5 . | G5 - - - . . G5 G#5 | "
         "A5 - - F5 C6 - A5 . | B5 - - G5 D6 - B5 . | G5 - E5 . B5 - G5 . | A5 - C6 - E6 - . . | "
         "F6 E6 D6 . A5 - F5 . | G5 A5 B5 . D6 - B5 . | C6 - G5 . E5 . G5 . | C6 - - - . . . .",
         MEADOW_STEP, .level = 0.42, .decay = 0.7, .bright = 0.5, .vibrato = 0.08, .rate = 6, .pan = 0.15);
    accompany(track, play_tone, MEADOW, "R.8.5.8.", MEADOW_STEP, .from = 0.5, .level = 0.7, .decay = 0.8,
              .bright = 0.3);
    accompany(track, play_tone, MEADOW, ".3.5.3.5", MEADOW_STEP, .from = 2, .level = 0.16, .bright = 0.6,
              .pan = -0.4);
    drums(track, "KhShKKSh", MEADOW_STEP, 0.45);
}

static void cave(Track *track) {
    for (int echo = 0; echo < 3; echo++)
        tune(track, play_tone,
             "E5 - . A5 C6 - . . | A5 - . F5 C5 - . . | E5 - G5 . E6 - D6 . | B5 - - - . . . . | "
             "C6 - . A5 E5 - . . | F5 - A5 . C6 - . . | B5 - G#5 . E5 - F5 . | E5 - - - . . . .",
             CAVE_STEP, .at = echo * 1.5 * CAVE_STEP, .level = 0.45 / (1 + 2 * echo), .bright = 0.35,
             .pan = echo == 1 ? -0.6 : echo * 0.3);
    accompany(track, play_tone, CAVE, "R--R5--.", CAVE_STEP, .from = 0.5, .level = 0.6, .decay = 1,
              .bright = 0.3);
    accompany(track, play_chime, CAVE, "R58.358.", CAVE_STEP, .seconds = 0.8, .level = 0.2);
}

static void jump(Track *track) { tone(track, 0, 0.14, .from = 300, .to = 760, .decay = 0.8, .bright = 0.55); }

static void stomp(Track *track) {
    thump(track, 0, 0.08, .from = 150);
    tone(track, 0, 0.18, .from = 500, .via = 220, .to = 700, .decay = 0.8, .bright = 0.5);
}

static void spring(Track *track) {
    tone(track, 0, 0.45, .from = 170, .via = 420, .to = 520, .decay = 1.2, .bright = 0.45, .vibrato = 2,
         .rate = 19);
}
static void hurt(Track *track) {
    tone(track, 0, 0.5, .from = 520, .to = 90, .decay = 0.8, .bright = 0.8, .vibrato = 1.5, .rate = 28);
}
static void lantern(Track *track) { tune(track, play_chime, "C5 G5 E6", 0.11, .seconds = 1.4); }

SOUNDS(MUSIC(meadow, 0.08, 128 * MEADOW_STEP), MUSIC(cave, 0.35, 64 * CAVE_STEP),
       SOUND(jump, 0, .decibels = -9), SOUND(land, 0, .decibels = -10), SOUND(coin, 0.1, .decibels = -5),
       SOUND(stomp, 0.05, .decibels = -3), SOUND(spring, 0.05, .decibels = -4),
       SOUND(hurt, 0.05, .decibels = -4), SOUND(lantern, 0.3, .decibels = -3),
       {"goal", fanfare, 0.2, .decibels = -1}, SOUND(click, 0, .decibels = -8));
