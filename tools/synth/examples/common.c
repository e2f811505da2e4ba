#include "common.h"

#include <math.h>
#include <string.h>

void click(Track *track) {
    thump(track, 0, 0.04, .from = 620), chime(track, 0, 0.12, .from = 1568, .level = 0.3);
}

void swing(Track *track) {
    hiss(track, 0, 0.2, .from = 500, .via = 2200, .to = 700, .attack = 0.07, .decay = 1.2, .bright = 0.6);
}

void hit(Track *track) {
    thump(track, 0, 0.11, .from = 170);
    tone(track, 0, 0.13, .from = 520, .to = 240, .level = 0.5, .bright = 0.4);
}

void pop(Track *track) {
    tone(track, 0, 0.08, .from = 260, .to = 900, .decay = 1);
    hiss(track, 0.04, 0.35, .from = 2400, .to = 700, .level = 0.25, .attack = 0.01);
    scatter(track, play_tone, 5, 0.25, .at = 0.06, .seconds = 0.04, .from = 600, .to = 900, .level = 0.3);
}

void heal(Track *track) {
    tune(track, play_tone, "G4 B4 D5 G5", 0.08, .seconds = 0.55, .attack = 0.04, .bright = 0.12);
    tune(track, play_chime, "B5 D6", 0.1, .at = 0.28, .seconds = 0.9, .level = 0.4);
}

void fanfare(Track *track) {
    tune(track, play_tone, "G4 C5 E5 G5 - E5 G5 - - - - -", 0.105, .attack = 0.012, .decay = 0.7,
         .bright = 0.55);
    tune(track, play_tone, "E4 G4 C5 E5 - C5 E5 - - - - -", 0.105, .level = 0.5, .decay = 0.7, .bright = 0.4);
    tune(track, play_chime, "C6 E6 G6 C7", 0.06, .at = 0.63, .seconds = 1.1, .level = 0.5);
}

void fall(Track *track) {
    tune(track, play_tone, "E4 D#4 D4 C#4 - - -", 0.2, .attack = 0.03, .decay = 0.6, .vowel = OO, .then = AH,
         .vibrato = 0.3, .rate = 6);
    thump(track, 0.6, 0.3, .from = 70, .level = 0.6);
}

void coin(Track *track) { tune(track, play_chime, "B5 E6", 0.07, .seconds = 0.7); }

void land(Track *track) {
    thump(track, 0, 0.08, .from = 120);
    hiss(track, 0, 0.1, .from = 1100, .to = 450, .level = 0.25);
}

void play_chords(Track *track, Instrument *instrument, const char *chords, const char *pattern, double step,
                 Note style) {
    static const int semitones_from_a3[] = {0, 2, -9, -7, -5, -4, -2};
    for (int bar = 0; *chords; bar++) {
        size_t length = strcspn(chords, " ");
        int root = semitones_from_a3[*chords - 'A'] + (chords[1] == '#') - (chords[1] == 'b');
        int third = chords[length - 1] == 'm' ? 3 : 4;
        for (int i = 0; i < 8; i++) {
            char sign = pattern[i];
            if (sign == '-' || sign == '.') continue;
            int above = sign == '3' ? third : sign == '5' ? 7 : sign == '8' ? 12 : 0;
            Note note = style;
            note.at += (bar * 8 + i) * step;
            if (style.seconds == 0) note.seconds = (double)(1 + strspn(pattern + i + 1, "-")) * step;
            note.from = 220 * pow(2, (root + above) / 12.0) * (style.from > 0 ? style.from : 1);
            instrument(track, note);
        }
        chords += length + strspn(chords + length, " ");
    }
}

void drums(Track *track, const char *pattern, double step, double level) {
    for (size_t i = 0; frames_in(((double)i + 0.5) * step) < track->length; i++) {
        double at = (double)i * step;
        char sign = pattern[i % strlen(pattern)];
        if (sign == 'K') thump(track, at, 0.18, .from = 72, .level = level);
        if (sign == 'S')
            hiss(track, at, 0.13, .from = 2100, .to = 1400, .level = level * 0.4, .decay = 3, .pan = -0.2);
        if (sign == 'S') thump(track, at, 0.07, .from = 210, .level = level * 0.4);
        if (sign == 'h')
            hiss(track, at, 0.05, .from = 6500, .level = level * 0.16, .attack = 0.008, .pan = 0.4);
    }
}
