/* The music: a waltz in A minor for a music box, with a plucked bass, a clock and a ghost. */
#include "lists.h"

#include <string.h>

#define EIGHTH 0.27
#define BAR (6 * EIGHTH)
#define PART (8 * BAR)

#define OPENING "E5 - A5 - C6 - | B5 - - A5 E5 - | F5 - A5 - D#6 - | "
#define QUESTION OPENING "E6 - - - - - | D6 - F6 E6 D6 - | C6 - - B5 A5 - | B5 - D#5 - F#5 - | G#5 - - - E5 -"
#define ANSWER OPENING "E6 - - - G#5 - | F6 - D6 - Bb5 - | C6 - - A5 E5 - | E5 F5 G#5 - B5 - | A5 - - - - -"
#define BRIDGE \
    "F6 - - - E6 D6 | E6 - - - C6 - | D6 - A5 - F5 - | E5 - - - - - | " \
    "Ab5 - C6 - F6 - | E6 - - C6 A5 - | D#6 - C6 - A5 - | G#5 - B5 - D6 -"

typedef struct Chord {
    const char *name, *bass, *low, *high;
} Chord;

static const Chord chords[] = {
    {"Am", "A2", "C4", "E4"}, {"F", "F2", "C4", "A4"},   {"E", "E2", "B3", "G#4"},  {"Dm", "D3", "F4", "A4"},
    {"B", "B2", "D#4", "A4"}, {"Bb", "Bb2", "D4", "F4"}, {"Fm", "F2", "C4", "Ab4"},
};

static const struct {
    const char *melody;
    const char *harmony[8];
    bool clock, ghost;
} parts[] = {
    {QUESTION, {"Am", "Am", "F", "E", "Dm", "Am", "B", "E"}, false, false},
    {ANSWER, {"Am", "Am", "F", "E", "Bb", "Am", "E", "Am"}, true, false},
    {BRIDGE, {"Dm", "Am", "Dm", "Am", "Fm", "Am", "B", "E"}, true, true},
    {ANSWER, {"Am", "Am", "F", "E", "Bb", "Am", "E", "Am"}, false, true},
};

static void accompany(Track *track, const char *name, double at) {
    const Chord *chord = chords;
    while (strcmp(chord->name, name) != 0) chord++;
    tune(track, play_tone, chord->bass, 0, .at = at, .seconds = BAR, .level = 0.5, .attack = 0.012, .decay = 3,
         .bright = 0.42);
    for (int beat = 1; beat < 3; beat++) {
        double when = at + beat * 2 * EIGHTH, level = beat == 1 ? 0.3 : 0.22;
        tune(track, play_chime, chord->low, 0, .at = when, .seconds = 1.7, .level = level, .pan = -0.4);
        tune(track, play_chime, chord->high, 0, .at = when + 0.014, .seconds = 1.7, .level = level,
             .pan = -0.2);
    }
    /* The same notes breathe under the bar, and reach into the next. */
    tune(track, play_tone, chord->low, 0, .at = at, .seconds = BAR * 1.2, .level = 0.1, .attack = 0.9,
         .decay = 1, .vowel = OO, .vibrato = 0.08, .rate = 4.3, .pan = 0.5);
}

static void tick(Track *track, double at) {
    for (int beat = 0; beat < 24; beat++)
        thump(track, at + (2 * beat + 1) * EIGHTH, 0.035, .from = beat % 2 ? 640 : 860, .level = 0.16,
              .pan = beat % 2 ? -0.6 : 0.6);
}

static void music(Track *track) {
    for (int part = 0; part < 4; part++) {
        double at = part * PART;
        tune(track, play_chime, parts[part].melody, EIGHTH, .at = at, .seconds = 3.2, .level = 0.75,
             .pan = 0.15);
        for (int bar = 0; bar < 8; bar++) accompany(track, parts[part].harmony[bar], at + bar * BAR);
        if (parts[part].clock) tick(track, at);
        if (!parts[part].ghost) continue;
        tune(track, play_tone, parts[part].melody, EIGHTH, .at = at, .from = 0.5, .level = 0.2, .attack = 0.16,
             .decay = 0.4, .bright = 0.18, .vibrato = 0.3, .rate = 5.6, .pan = -0.3);
    }
}

const Sound lullabies[] = {SOUND(music, 0.22, .loop = 4 * PART, .stereo = true), {0}};
