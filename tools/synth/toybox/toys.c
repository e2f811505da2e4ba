/* The voices of the child, the sheep and the enemies. */
#include "lists.h"

/* A stuffed toy landing on the carpet; `pitch` is lower for a larger one. */
static void flop(Track *track, double at, double pitch) {
    thump(track, at, 18 / pitch, .from = pitch, .level = 0.8);
    hiss(track, at, 0.22, .from = 900, .to = 350, .level = 0.18, .attack = 0.015);
}

static void player_hurt(Track *track) {
    thump(track, 0, 0.12, .from = 130);
    tone(track, 0.01, 0.24, .from = 430, .via = 500, .to = 320, .attack = 0.015, .decay = 0.8, .vowel = AH,
         .then = OO, .mouth = 1.3);
}

static void player_death(Track *track) {
    tone(track, 0, 0.75, .from = 520, .via = 450, .to = 230, .attack = 0.03, .decay = 0.7, .vowel = AH,
         .then = OO, .mouth = 1.3, .vibrato = 0.5, .rate = 7);
    flop(track, 0.6, 85);
}

static void sheep(Track *track) {
    tone(track, 0, 0.09, .from = 270, .to = 330, .level = 0.6, .attack = 0.03, .decay = 0.2, .vowel = OO,
         .then = EH);
    tone(track, 0.06, 0.7, .from = 350, .via = 360, .to = 300, .attack = 0.03, .decay = 0.6, .vowel = EH,
         .then = AH, .mouth = 1.2, .vibrato = 0.9, .tremolo = 0.65, .rate = 11);
    tune(track, play_chime, "E6 . E6", 0.09, .seconds = 0.5, .level = 0.2);
}

/* A rubber squeaker. */
static void zombunny_hurt(Track *track) {
    tone(track, 0, 0.11, .from = 950, .via = 1500, .to = 1250, .attack = 0.015, .decay = 1, .bright = 0.3);
    thump(track, 0, 0.06, .from = 200, .level = 0.7);
}

static void zombunny_death(Track *track) {
    tone(track, 0, 0.3, .from = 1350, .via = 1150, .to = 480, .attack = 0.01, .decay = 1.2, .bright = 0.3,
         .vibrato = 0.8, .rate = 21);
    flop(track, 0.02, 150);
}

/* The growler in a teddy's chest. */
static void growl(Track *track, double seconds, double pitch, double fall) {
    tone(track, 0, seconds, .from = pitch, .via = pitch * 1.1, .to = pitch * fall, .attack = seconds / 8,
         .decay = 0.9, .vowel = AH, .then = OO, .mouth = 0.45 + pitch / 350, .tremolo = 0.6,
         .rate = 20 + pitch / 10);
}

static void zombear_hurt(Track *track) {
    growl(track, 0.18, 165, 0.8);
    thump(track, 0, 0.08, .from = 150, .level = 0.6);
}

static void zombear_death(Track *track) {
    growl(track, 0.48, 160, 0.5);
    flop(track, 0.03, 115);
}

static void big_ted_hurt(Track *track) { growl(track, 0.3, 95, 0.8); }

static void big_ted_death(Track *track) {
    growl(track, 1.5, 100, 0.42);
    flop(track, 0.4, 62);
    flop(track, 0.85, 52);
}

static void quack(Track *track, double at, double seconds, double pitch) {
    tone(track, at, seconds, .from = pitch, .via = pitch * 1.08, .to = pitch * 0.72, .attack = 0.012,
         .decay = 0.7, .vowel = EH, .then = AH, .mouth = 1.55, .tremolo = 0.35, .rate = 75);
}

static void zombie_duck_hurt(Track *track) { quack(track, 0, 0.14, 300); }

static void zombie_duck_death(Track *track) {
    quack(track, 0, 0.11, 320);
    quack(track, 0.13, 0.28, 240);
    flop(track, 0.03, 135);
}

/* A bulb horn. */
static void honk(Track *track, double at, double pitch) {
    tone(track, at, 0.14, .from = pitch * 0.88, .via = pitch, .to = pitch * 0.95, .attack = 0.015, .decay = 0.5,
         .bright = 0.68);
}

static void clown_hurt(Track *track) { honk(track, 0, 440); }

/* And a slide whistle. */
static void clown_death(Track *track) {
    honk(track, 0, 350);
    tone(track, 0.1, 0.4, .from = 1250, .via = 850, .to = 330, .attack = 0.04, .decay = 0.7, .vibrato = 0.4,
         .rate = 9);
    flop(track, 0.03, 125);
}

static void trumpet(Track *track, double seconds, double pitch, double fall) {
    tone(track, 0, seconds, .from = pitch * 0.75, .via = pitch, .to = pitch * fall, .attack = seconds / 8,
         .decay = 0.7, .bright = 0.78, .vibrato = 0.5, .tremolo = 0.4, .rate = 31);
}

static void hellephant_hurt(Track *track) {
    trumpet(track, 0.22, 400, 0.95);
    thump(track, 0, 0.12, .from = 100);
}

static void hellephant_death(Track *track) {
    trumpet(track, 0.8, 410, 0.4);
    flop(track, 0.3, 70);
}

static void nightmare_hurt(Track *track) { trumpet(track, 0.32, 210, 0.9); }

static void nightmare_death(Track *track) {
    trumpet(track, 1.8, 240, 0.3);
    growl(track, 1.9, 80, 0.5);
    flop(track, 0.5, 58);
    flop(track, 1.05, 48);
}

static void boss_roar(Track *track) {
    growl(track, 1.15, 78, 0.85);
    growl(track, 1.1, 112, 0.8);
    hiss(track, 0, 1.1, .from = 350, .via = 800, .to = 300, .level = 0.4, .attack = 0.25, .decay = 1,
         .bright = 0.5);
}

static void boss_charge(Track *track) {
    for (int i = 0; i < 8; i++) thump(track, i * 0.15, 0.17, .from = i % 2 ? 72 : 88, .level = 1 - i * 0.08);
    hiss(track, 0, 1.2, .from = 200, .via = 600, .level = 0.25, .attack = 0.3, .decay = 1);
}

const Sound toy_sounds[] = {
    SOUND(player_hurt, 0.06),
    SOUND(player_death, 0.2),
    SOUND(sheep, 0.12),
    SOUND(zombunny_hurt, 0),
    SOUND(zombunny_death, 0.04),
    SOUND(zombear_hurt, 0),
    SOUND(zombear_death, 0.04),
    SOUND(zombie_duck_hurt, 0),
    SOUND(zombie_duck_death, 0.04),
    SOUND(clown_hurt, 0),
    SOUND(clown_death, 0.04),
    SOUND(hellephant_hurt, 0.04),
    SOUND(hellephant_death, 0.1),
    SOUND(big_ted_hurt, 0.08),
    SOUND(big_ted_death, 0.2),
    SOUND(nightmare_hurt, 0.08),
    SOUND(nightmare_death, 0.25),
    SOUND(boss_roar, 0.25),
    SOUND(boss_charge, 0.1),
    {0},
};
