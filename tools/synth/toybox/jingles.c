/* Rewards, warnings and menus. They are in the lullaby's A minor or its C major, so that they ring with it. */
#include "lists.h"

static void gem(Track *track) { chime(track, 0, 0.3, .from = 1318.5); }

static void big_gem(Track *track) { tune(track, play_chime, "A5 E6 A6", 0.045, .seconds = 0.6); }

static void pick_up(Track *track) {
    tone(track, 0, 0.07, .from = 440, .to = 880, .level = 0.7);
    tune(track, play_chime, "C6 G6", 0.07, .at = 0.02, .seconds = 0.6);
}

static void heal(Track *track) {
    tune(track, play_tone, "C5 E5 G5 C6", 0.075, .seconds = 0.5, .attack = 0.03, .bright = 0.15,
         .vibrato = 0.15, .rate = 6);
    tune(track, play_chime, "E6", 0, .at = 0.3, .seconds = 0.9, .level = 0.5);
}

static void magnet(Track *track) {
    tone(track, 0, 0.7, .from = 220, .to = 1320, .attack = 0.15, .decay = 0.8, .bright = 0.25, .tremolo = 0.7,
         .rate = 15);
    tune(track, play_chime, "A5 C6 E6 A6 C7 E7", 0.07, .at = 0.25, .seconds = 0.6, .level = 0.5);
}

/* The hinge, and then what is inside. */
static void chest(Track *track) {
    tone(track, 0, 0.24, .from = 55, .to = 95, .level = 0.7, .attack = 0.03, .decay = 0.4, .vowel = OH,
         .then = EH);
    thump(track, 0.23, 0.12, .from = 140);
    tune(track, play_chime, "F5 A5 C6 F6 G5 B5 D6 G6 C6 E6 G6 C7", 0.065, .at = 0.28, .seconds = 1.2,
         .level = 0.6);
}

static void level_up(Track *track) {
    tune(track, play_chime, "C5 E5 G5 C6 E6 . G6", 0.06, .seconds = 1.4);
    tune(track, play_tone, "C4 E4 G4 C5 - - C5 - - - - -", 0.06, .level = 0.4, .attack = 0.015, .decay = 1,
         .bright = 0.4);
}

static void sheep_ready(Track *track) { tune(track, play_chime, "G6 E6 G6 E6 C7", 0.085, .seconds = 0.8); }

/* The clock strikes, on a tritone. */
static void warning(Track *track) {
    for (int i = 0; i < 3; i++) {
        tune(track, play_chime, "A3", 0, .at = i * 0.5, .seconds = 2.6);
        tune(track, play_chime, "D#4", 0, .at = i * 0.5, .seconds = 2.4, .level = 0.8);
        tune(track, play_chime, "C5", 0, .at = i * 0.5, .seconds = 1.6, .level = 0.6);
        thump(track, i * 0.5, 0.3, .from = 70, .level = 0.8);
    }
    tune(track, play_tone, "A2 - Bb2 - A2 - -", 0.25, .level = 0.45, .attack = 0.08, .decay = 0.6,
         .bright = 0.75);
}

/* The lullaby's first bars, in the major at last. */
static void dawn(Track *track) {
    tune(track, play_chime, "E5 - A5 - C#6 - | B5 - - A5 E6 - | A6", 0.14, .seconds = 2.4, .pan = 0.2);
    tune(track, play_chime, "A3 E4 A4 C#5 E4 A4 | E3 B3 E4 G#4 B4 D5 | A3 E4 A4 C#5 E5 A5", 0.14,
         .seconds = 2.2, .level = 0.5, .pan = -0.2);
    for (int i = 0; i < 3; i++)
        tone(track, 2.3 + i * 0.14, 0.09, .from = 2700, .via = 3700, .to = 3100, .level = 0.12, .attack = 0.02,
             .pan = 0.6);
}

/* The music box runs down, and goes flat as it slows. */
static void game_over(Track *track) {
    static const char *const notes[] = {"E6", "C6", "A5", "F5", "D#5", "E5", "A4"};
    for (int i = 0; i < 7; i++)
        tune(track, play_chime, notes[i], 0, .at = i * (0.17 + i * 0.025), .seconds = 2,
             .from = 1 - i * i * 0.0004);
    tone(track, 1.92, 1.6, .from = 108.4, .level = 0.6, .bright = 0.35);
}

static void new_best(Track *track) {
    tune(track, play_chime, "G5 G5 G5 C6 - G5 C6 E6 - G6", 0.085, .seconds = 1.3);
    tune(track, play_chime, "E5 E5 E5 G5 - E5 G5 C6 - E6", 0.085, .seconds = 1.3, .level = 0.6);
}

/* The key is wound. */
static void chosen(Track *track) {
    for (int i = 0; i < 5; i++) thump(track, i * 0.05, 0.03, .from = 650 + i * 70, .level = 0.6);
    tune(track, play_chime, "E5 A5 E6", 0.08, .at = 0.27, .seconds = 1.2);
}

static void menu_move(Track *track) {
    tone(track, 0, 0.06, .from = 880, .attack = 0.002, .decay = 4, .bright = 0.15);
}

static void menu_tick(Track *track) { thump(track, 0, 0.04, .from = 760); }

static void menu_accept(Track *track) { tune(track, play_chime, "A5 E6", 0.06, .seconds = 0.55); }

static void menu_back(Track *track) { tune(track, play_chime, "E5 A4", 0.06, .seconds = 0.45); }

static void menu_open(Track *track) {
    hiss(track, 0, 0.16, .from = 500, .to = 1600, .level = 0.3, .attack = 0.06);
    tune(track, play_chime, "A4 E5", 0.07, .at = 0.03, .seconds = 0.7);
}

static void card_deal(Track *track) {
    for (int i = 0; i < 3; i++)
        hiss(track, i * 0.085, 0.075, .from = 1300, .to = 3000 + i * 300, .attack = 0.03);
}

static void card_take(Track *track) {
    hiss(track, 0, 0.08, .from = 1400, .to = 3200, .level = 0.4, .attack = 0.03);
    tune(track, play_chime, "G5 C6 E6", 0.045, .at = 0.04, .seconds = 0.9);
}

const Sound jingles[] = {
    SOUND(gem, 0.05),
    SOUND(big_gem, 0.15),
    SOUND(pick_up, 0.1),
    SOUND(heal, 0.2),
    SOUND(magnet, 0.2),
    SOUND(chest, 0.2),
    SOUND(level_up, 0.2),
    SOUND(sheep_ready, 0.2),
    SOUND(warning, 0.25),
    SOUND(new_best, 0.2),
    SOUND(menu_move, 0),
    SOUND(menu_tick, 0),
    SOUND(menu_accept, 0.1),
    SOUND(menu_back, 0.1),
    SOUND(menu_open, 0.1),
    SOUND(card_deal, 0.05),
    SOUND(card_take, 0.15),
    SOUND(dawn, 0.2, .stereo = true),
    SOUND(game_over, 0.25, .stereo = true),
    {.name = "select", .play = chosen, .room = 0.15},
    {0},
};
