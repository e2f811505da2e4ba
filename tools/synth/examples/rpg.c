#include "common.h"

#define VILLAGE_STEP 0.3
#define VILLAGE "D G D A Bm G A D G D Em A D G A D"
#define DUNGEON_STEP 0.32
#define DUNGEON "Dm Dm Bb A Dm Gm A A"

static void music_village(Track *track) {
    tune(track, play_tone,
         "F#5 - A5 - D5 - E5 F#5 | G5 - B5 - - - A5 G5 | F#5 - D5 - A4 - D5 - | E5 - - - - - . . | "
         "D5 - F#5 - B5 - A5 F#5 | G5 - D5 - B4 - D5 - | E5 F#5 E5 D5 C#5 - E5 - | D5 - - - - - . . | "
         "B5 - - A5 G5 - B5 - | A5 - - F#5 D5 - - . | G5 - F#5 - E5 - B4 - | C#5 - E5 - A5 - - . | "
         "F#5 - A5 - D6 - - A5 | B5 - G5 - D5 - G5 - | F#5 - E5 - C#5 - E5 - | D5 - - - - - . .",
         VILLAGE_STEP, .level = 0.5, .attack = 0.05, .decay = 0.5, .bright = 0.12, .vibrato = 0.14, .rate = 5,
         .pan = 0.2);
    accompany(track, play_chime, VILLAGE, "R5853585", VILLAGE_STEP, .seconds = 1.6, .level = 0.35, .pan = -0.3);
    accompany(track, play_tone, VILLAGE, "R---5---", VILLAGE_STEP, .from = 0.5, .level = 0.4, .bright = 0.3);
}

static void music_dungeon(Track *track) {
    accompany(track, play_tone, DUNGEON, "R.3.5..3", DUNGEON_STEP, .from = 0.5, .decay = 3, .bright = 0.5);
    accompany(track, play_tone, DUNGEON, "5-------", DUNGEON_STEP, .level = 0.16, .attack = 1, .decay = 0.6,
              .vowel = OO, .vibrato = 0.1, .rate = 4, .pan = 0.4);
    tune(track, play_chime,
         ". . . . A5 . . . | F5 . E5 . D5 . . . | . . . . F5 . G5 . | E5 . . . C#5 . . . | "
         ". . . . A5 . D6 . | Bb5 . A5 . G5 . . . | E5 . F5 . E5 . . . | . . . . . . . .",
         DUNGEON_STEP, .seconds = 2.2, .level = 0.4, .pan = -0.3);
    scatter(track, play_tone, 11, 64 * DUNGEON_STEP, .seconds = 0.06, .from = 800, .to = 1500, .level = 0.2,
            .pan = 0.6);
}

static void step(Track *track) {
    thump(track, 0, 0.05, .from = 110, .level = 0.6);
    hiss(track, 0, 0.08, .from = 1500, .to = 800, .level = 0.3, .attack = 0.01);
}

static void stone_step(Track *track) { thump(track, 0, 0.045, .from = 300); }

static void slam(Track *track) {
    thump(track, 0, 0.35, .from = 65);
    hiss(track, 0, 0.4, .from = 1200, .to = 200, .level = 0.45, .decay = 3);
}

static void hurt(Track *track) {
    tone(track, 0, 0.2, .from = 620, .via = 880, .to = 500, .attack = 0.012, .decay = 0.9, .vowel = EE,
         .then = AH, .mouth = 1.4);
    thump(track, 0, 0.1, .from = 140, .level = 0.7);
}

static void talk(Track *track) {
    tune(track, play_tone, "E4 A4 F#4", 0.055, .vowel = AH, .then = OO, .mouth = 1.3, .decay = 0.6);
}
static void huh(Track *track) {
    tone(track, 0, 0.3, .from = 130, .via = 135, .to = 210, .attack = 0.05, .decay = 0.4, .vowel = OO);
}

static void alert(Track *track) {
    tune(track, play_tone, "D5 G#5 - - -", 0.07, .decay = 1.5, .bright = 0.65);
    tune(track, play_tone, "G#4 D5 - - -", 0.07, .decay = 1.5, .bright = 0.65, .level = 0.7);
}

static void creak(Track *track, double at, double seconds, double pitch) {
    tone(track, at, seconds, .from = pitch, .via = pitch * 1.1, .to = pitch * 1.7, .level = 0.6, .attack = 0.08,
         .decay = 0.4, .vowel = OH, .then = EH, .tremolo = 0.4, .rate = 13);
}

static void bow(Track *track) { creak(track, 0, 0.6, 42); }

static void shoot(Track *track) {
    tone(track, 0, 0.25, .from = 210, .to = 170, .attack = 0.002, .decay = 4, .bright = 0.7);
    hiss(track, 0, 0.2, .from = 4000, .to = 1500, .level = 0.3, .bright = 0.7);
}

static void thunk(Track *track) {
    thump(track, 0, 0.07, .from = 260);
    tone(track, 0.02, 0.25, .from = 150, .level = 0.4, .bright = 0.4, .tremolo = 0.9, .rate = 32);
}

static void key(Track *track) { tune(track, play_chime, "A6 D7 F#6 A6 D7", 0.055, .seconds = 0.8); }
static void locked(Track *track) { scatter(track, play_thump, 5, 0.3, .seconds = 0.04, .from = 280); }

static void door(Track *track) {
    thump(track, 0, 0.05, .from = 500), thump(track, 0.09, 0.08, .from = 240);
    creak(track, 0.25, 0.9, 68);
}

static void chest(Track *track) {
    creak(track, 0, 0.4, 90);
    tune(track, play_chime, "D5 F#5 A5 D6 E6 F#6 A6 D7", 0.075, .at = 0.4, .seconds = 1.2, .level = 0.7);
}

static void spikes(Track *track) {
    hiss(track, 0, 0.09, .from = 3000, .to = 7000, .bright = 0.85, .attack = 0.03);
    chime(track, 0.07, 0.25, .from = 2900, .level = 0.5);
}

static void stairs(Track *track) {
    hiss(track, 0, 0.8, .from = 900, .via = 700, .to = 180, .attack = 0.3, .decay = 1, .bright = 0.5);
}

SOUNDS(MUSIC(music_village, 0.2, 128 * VILLAGE_STEP), MUSIC(music_dungeon, 0.35, 64 * DUNGEON_STEP),
       SOUND(step, 0, .decibels = -17), SOUND(stone_step, 0.25, .decibels = -17),
       SOUND(swing, 0, .decibels = -8), SOUND(slam, 0.1, .decibels = -2), SOUND(hit, 0.05, .decibels = -3),
       SOUND(hurt, 0.05), SOUND(pop, 0.1, .decibels = -4), SOUND(talk, 0, .decibels = -8),
       SOUND(heal, 0.2, .decibels = -4), SOUND(fall, 0.2), SOUND(click, 0, .decibels = -8),
       {"quest", fanfare, 0.2, .decibels = -2}, SOUND(huh, 0.2, .decibels = -4),
       SOUND(alert, 0.2, .decibels = -3), SOUND(bow, 0.1, .decibels = -8), SOUND(shoot, 0.15, .decibels = -4),
       SOUND(thunk, 0.15, .decibels = -6), SOUND(key, 0.2, .decibels = -3), SOUND(locked, 0.2, .decibels = -4),
       SOUND(door, 0.25, .decibels = -3), SOUND(chest, 0.25, .decibels = -2),
       SOUND(spikes, 0.2, .decibels = -8), SOUND(stairs, 0.2, .decibels = -8));
