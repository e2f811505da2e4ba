/* The four weapons, and the toys that fight on the child's side. */
#include "lists.h"

static void lightning_fire(Track *track) {
    tone(track, 0, 0.24, .from = 1900, .via = 520, .to = 210, .bright = 0.55, .vibrato = 2.5, .rate = 62);
    hiss(track, 0, 0.2, .from = 3600, .to = 1100, .level = 0.6, .tremolo = 0.9, .rate = 85);
    thump(track, 0, 0.16, .from = 110, .level = 0.8);
}

static void lightning_hit(Track *track) {
    scatter(track, play_hiss, 6, 0.13, .seconds = 0.03, .from = 1700, .attack = 0.001, .bright = 0.5);
    tone(track, 0, 0.15, .from = 150, .to = 110, .level = 0.5, .bright = 0.8, .tremolo = 0.6, .rate = 50);
}

static void thunder(Track *track) {
    hiss(track, 0, 0.16, .from = 2600, .to = 600, .attack = 0.002, .tremolo = 0.7, .rate = 70);
    hiss(track, 0.02, 1.1, .from = 260, .to = 70, .level = 1.2, .attack = 0.03, .tremolo = 0.5, .rate = 9);
    thump(track, 0, 0.4, .from = 75);
}

static void frost_fire(Track *track) {
    hiss(track, 0, 0.32, .from = 900, .to = 3400, .attack = 0.04, .bright = 0.4);
    tune(track, play_chime, "E6 B6", 0.05, .seconds = 0.4, .level = 0.35);
}

/* Gusts that overlap, with ice ticking in them. */
static void frost_loop(Track *track) {
    for (int i = 0; i < 12; i++) {
        double centre = 1700 + 400 * track_random(track);
        hiss(track, i * 0.25, 1, .from = centre, .via = centre * 1.2, .level = 0.6, .attack = 0.6, .decay = 1,
             .bright = 0.65);
        hiss(track, i * 0.25, 1, .from = 600, .level = 0.5, .attack = 0.6, .decay = 1);
    }
    scatter(track, play_chime, 20, 3, .seconds = 0.3, .from = 2300, .level = 0.2);
}

static void freeze(Track *track) {
    scatter(track, play_hiss, 7, 0.16, .seconds = 0.02, .from = 2200, .level = 0.5, .attack = 0.001);
    tune(track, play_chime, "A6 C7 E7", 0.045, .at = 0.04, .seconds = 0.6, .level = 0.6);
}

static void shatter(Track *track) {
    hiss(track, 0, 0.14, .from = 3800, .to = 2000, .level = 0.6, .attack = 0.001, .decay = 4);
    scatter(track, play_chime, 12, 0.25, .seconds = 0.25, .from = 1900, .level = 0.5);
    thump(track, 0, 0.08, .from = 240, .level = 0.6);
}

static void blizzard(Track *track) {
    hiss(track, 0, 1, .from = 420, .via = 1500, .to = 650, .attack = 0.22, .decay = 1.2, .bright = 0.8);
    hiss(track, 0, 0.9, .from = 1500, .via = 3000, .level = 0.4, .attack = 0.2);
    tune(track, play_chime, "E7 C7 B6 A6 E6", 0.09, .at = 0.15, .seconds = 0.7, .level = 0.3);
}

/* A cork from a tube. */
static void stink_fire(Track *track) {
    tone(track, 0, 0.13, .from = 150, .via = 330, .to = 420, .bright = 0.3, .decay = 1.5);
    hiss(track, 0, 0.07, .from = 700, .level = 0.4, .bright = 0.6);
    tone(track, 0.08, 0.35, .from = 700, .via = 1050, .to = 900, .level = 0.12, .attack = 0.08);
}

/* A whoopee cushion. */
static void stink_hit(Track *track) {
    thump(track, 0, 0.16, .from = 100);
    tone(track, 0.02, 0.5, .from = 120, .via = 78, .to = 52, .level = 1.3, .decay = 0.9, .vowel = OH,
         .then = OO, .vibrato = 2, .tremolo = 0.6, .rate = 27);
    hiss(track, 0.02, 0.7, .from = 1100, .to = 380, .level = 0.3, .attack = 0.08);
}

static void slime_fire(Track *track) {
    tone(track, 0, 0.17, .from = 190, .via = 520, .to = 330, .vowel = OO, .then = EH, .vibrato = 2, .rate = 33);
    hiss(track, 0, 0.14, .from = 500, .to = 1900, .level = 0.4, .bright = 0.8);
}

static void slime_hit(Track *track) {
    thump(track, 0, 0.11, .from = 140, .level = 0.8);
    hiss(track, 0, 0.2, .from = 1900, .to = 350, .level = 0.8, .bright = 0.8, .tremolo = 0.7, .rate = 42);
    scatter(track, play_tone, 3, 0.18, .at = 0.05, .seconds = 0.05, .from = 300, .to = 620, .level = 0.5);
}

/* A bubble's pitch rises as it bursts. */
static void slime_loop(Track *track) {
    scatter(track, play_tone, 19, 2.5, .seconds = 0.08, .from = 170, .to = 400, .attack = 0.012,
            .bright = 0.15);
    scatter(track, play_tone, 11, 2.5, .seconds = 0.04, .from = 460, .to = 900, .level = 0.3);
    scatter(track, play_hiss, 10, 2.5, .seconds = 0.6, .from = 260, .level = 0.15, .attack = 0.3,
            .bright = 0.7);
}

/* Two teeth of a winding key. */
static void weapon_switch(Track *track) {
    thump(track, 0, 0.035, .from = 620);
    thump(track, 0.055, 0.045, .from = 880);
}

static void toy_throw(Track *track) {
    hiss(track, 0, 0.16, .from = 600, .via = 1700, .to = 1200, .attack = 0.05, .bright = 0.6);
    tone(track, 0, 0.06, .from = 480, .to = 760, .level = 0.4);
}

static void toy_hit(Track *track) { thump(track, 0, 0.07, .from = 380); }

/* The lid, the spring and the confetti. */
static void jack_pop(Track *track) {
    thump(track, 0, 0.22, .from = 105, .level = 1.4);
    tone(track, 0.02, 0.55, .from = 190, .via = 370, .to = 400, .bright = 0.45, .vibrato = 3, .rate = 17);
    scatter(track, play_hiss, 9, 0.35, .seconds = 0.025, .from = 1900, .level = 0.4);
}

static void train_whistle(Track *track) {
    static const char *const pipes[] = {"A4 . A4 - - -", "C5 . C5 - - -", "E5 . E5 - - -", "F#5 . F#5 - - -"};
    for (int i = 0; i < 4; i++) {
        tune(track, play_tone, pipes[i], 0.13, .attack = 0.04, .decay = 0.4, .bright = 0.2, .vibrato = 0.1,
             .rate = 6);
        tune(track, play_hiss, pipes[i], 0.13, .from = 2, .level = 0.2, .attack = 0.04, .decay = 0.4,
             .bright = 0.9);
    }
    for (int i = 0; i < 8; i++) hiss(track, i * 0.13, 0.1, .from = i % 2 ? 700 : 1100, .level = 0.9 - i * 0.1);
}

const Sound weapon_sounds[] = {
    SOUND(lightning_fire, 0.08),
    SOUND(lightning_hit, 0.05),
    SOUND(thunder, 0.2),
    SOUND(frost_fire, 0.1),
    SOUND(frost_loop, 0.1, .loop = 3),
    SOUND(freeze, 0.15),
    SOUND(shatter, 0.12),
    SOUND(blizzard, 0.25),
    SOUND(stink_fire, 0.06),
    SOUND(stink_hit, 0.08),
    SOUND(slime_fire, 0.05),
    SOUND(slime_hit, 0.05),
    SOUND(slime_loop, 0.05, .loop = 2.5),
    SOUND(weapon_switch, 0.03),
    SOUND(toy_throw, 0),
    SOUND(toy_hit, 0),
    SOUND(jack_pop, 0.12),
    SOUND(train_whistle, 0.2),
    {0},
};
