#include "instruments.h"

#include <math.h>
#include <string.h>

enum { MOST_OVERTONES = 48, CONTROL_FRAMES = 32 };
/* Overtones fade out towards this pitch, since hundreds of sharp sounds a minute would tire the ear. */
#define HIGHEST_OVERTONE 7000.0

static double given(double value, double fallback) { return value != 0 ? value : fallback; }

static double loudness(const Note *note, double time) {
    double rise = sin(fmin(time / given(note->attack, 0.004), 1) * TURN / 4);
    double left = fmax(1 - time / note->seconds, 0), release = fmin(left * note->seconds / 0.02, 1);
    double wobble = 1 - note->tremolo * (0.5 - 0.5 * cos(TURN * note->rate * time));
    return given(note->level, 1) * rise * rise * pow(left, given(note->decay, 2)) * release * wobble;
}

/* A curve through the logarithms of the pitches, which is how the ear hears a glide. */
static double pitch(const Note *note, double time) {
    double t = time / note->seconds, from = log(note->from), to = log(given(note->to, note->from));
    double bend = note->via != 0 ? log(note->via) - (from + to) / 2 : 0;
    double vibrato = note->vibrato * log(2) / 12 * sin(TURN * note->rate * time);
    return exp(from + (to - from) * t + bend * 4 * t * (1 - t) + vibrato);
}

/* How much of an overtone a mouth lets through: a peak at each of the vowel's two formants. */
static double through_mouth(const Note *note, double time, double hertz) {
    static const double formants[][2] = {
        [AH] = {780, 1200}, [EH] = {560, 1850}, [EE] = {310, 2300}, [OH] = {470, 850}, [OO] = {320, 720}};
    const double *first = formants[note->vowel], *last = formants[note->then ? note->then : note->vowel];
    double passed = 0;
    for (int i = 0; i < 2; i++) {
        double formant = given(note->mouth, 1) * (first[i] + (last[i] - first[i]) * time / note->seconds);
        double away = (hertz - formant) / (70 + formant * 0.1);
        passed += (i ? 0.6 : 1) / (1 + away * away);
    }
    return passed;
}

static int weigh_overtones(const Note *note, double time, double weights[MOST_OVERTONES]) {
    double base = pitch(note, time);
    int count = 0;
    for (; count < MOST_OVERTONES; count++) {
        double hertz = base * (count + 1), fade = count ? 1 - hertz / HIGHEST_OVERTONE : 1;
        weights[count] =
            fade * (note->vowel ? through_mouth(note, time, hertz) / sqrt(count + 1) + (count ? 0 : 0.2)
                                : pow(note->bright, count));
        if (weights[count] < 0.0005) break;
    }
    return count;
}

void play_tone(Track *track, Note note) {
    double weights[MOST_OVERTONES], phase = 0, stride = 0, level = 0, slope = 0;
    int count = 0;
    for (size_t i = 0, start = frames_in(note.at); i < frames_in(note.seconds); i++) {
        if (i % CONTROL_FRAMES == 0) {
            double time = (double)i / RATE;
            count = weigh_overtones(&note, time, weights);
            stride = TURN * pitch(&note, time) / RATE;
            slope = (loudness(&note, time + (double)CONTROL_FRAMES / RATE) - level) / CONTROL_FRAMES;
        }
        /* sin((n + 1)x) = 2 cos(x) sin(nx) - sin((n - 1)x) */
        double sample = 0, below = 0, overtone = sin(phase), doubled = 2 * cos(phase);
        for (int n = 0; n < count; n++) {
            double above = doubled * overtone - below;
            sample += weights[n] * overtone;
            below = overtone;
            overtone = above;
        }
        track_add(track, start + i, sample * level, note.pan);
        phase += stride;
        level += slope;
    }
}

/* Two state-variable band-pass filters in a row. One alone lets too much treble through. */
void play_hiss(Track *track, Note note) {
    double band[2] = {0}, low[2] = {0}, damping = 1.6 * (1 - note.bright);
    for (size_t i = 0, start = frames_in(note.at); i < frames_in(note.seconds); i++) {
        double time = (double)i / RATE, tuning = tan(TURN / 2 * fmin(pitch(&note, time), 12000) / RATE);
        double sample = track_random(track);
        for (int stage = 0; stage < 2; stage++) {
            double passed = (band[stage] + tuning * (sample - low[stage])) / (1 + tuning * (tuning + damping));
            low[stage] += 2 * tuning * passed;
            band[stage] = 2 * passed - band[stage];
            sample = passed * damping;
        }
        /* A low or narrow band holds less of the noise, so it is raised to match a tone of the same level. */
        track_add(track, start + i, sample * loudness(&note, time) / sqrt(tuning * damping), note.pan);
    }
}

/* A tine is a bar held at one end, whose overtones are far from harmonic and die quickly. Its neighbour, a
 * little out of tune, gives the shimmer. */
void play_chime(Track *track, Note note) {
    static const struct {
        double ratio, level, ring;
    } partials[] = {{1, 1, 1}, {1.003, 0.3, 0.8}, {2, 0.1, 0.4}, {3.01, 0.04, 0.2}, {6.27, 0.14, 0.1}};
    for (size_t p = 0; p < sizeof partials / sizeof *partials; p++) {
        double stride = TURN * note.from * partials[p].ratio / RATE;
        size_t length = stride < TURN / 4 ? frames_in(note.seconds * partials[p].ring) : 0;
        double kept = pow(0.0005, 1 / ((double)length + 1)), turn_x = kept * cos(stride),
               turn_y = kept * sin(stride);
        double x = given(note.level, 1) * partials[p].level, y = 0;
        for (size_t i = 0, start = frames_in(note.at); i < length; i++) {
            track_add(track, start + i, i < RATE / 1000 ? y * (double)i * 1000 / RATE : y, note.pan);
            double next_x = x * turn_x - y * turn_y;
            y = x * turn_y + y * turn_x;
            x = next_x;
        }
    }
}

void play_thump(Track *track, Note note) {
    tone(track, note.at, note.seconds, .from = note.from * 1.8, .via = note.from * 0.8, .to = note.from * 0.6,
         .level = note.level, .attack = 0.002, .decay = 3, .bright = 0.25, .pan = note.pan);
    hiss(track, note.at, note.seconds / 2, .from = note.from * 6, .to = note.from * 3,
         .level = given(note.level, 1) * 0.3, .attack = 0.001, .decay = 4, .pan = note.pan);
}

static double pitch_of(const char *name) {
    static const int semitones_from_a4[] = {0, 2, -9, -7, -5, -4, -2};
    int accidental = (name[1] == '#') - (name[1] == 'b'), octave = name[accidental ? 2 : 1] - '4';
    return 440 * pow(2, octave + (semitones_from_a4[name[0] - 'A'] + accidental) / 12.0);
}

static const char *next_sign(const char *sign) {
    sign += strcspn(sign, " ");
    return sign + strspn(sign, " |");
}

void play_tune(Track *track, Instrument *instrument, const char *score, double step, Note style) {
    for (int steps = 0; *score; score = next_sign(score), steps++) {
        if (*score == '-' || *score == '.') continue;
        int held = 1;
        for (const char *sign = next_sign(score); *sign == '-'; sign = next_sign(sign)) held++;
        Note note = style;
        note.at += steps * step;
        note.seconds = given(style.seconds, held * step);
        note.from = pitch_of(score) * given(style.from, 1);
        note.level = given(style.level, 1) * (1 + 0.1 * track_random(track));
        instrument(track, note);
    }
}

void play_scatter(Track *track, Instrument *instrument, int count, double span, Note note) {
    for (int i = 0; i < count; i++) {
        Note one = note;
        double higher = pow(2, 0.5 + 0.5 * track_random(track));
        one.at += span * (i + 0.5 + 0.5 * track_random(track)) / count;
        one.from *= higher;
        one.to *= higher;
        one.level = given(note.level, 1) * (track->loop ? 1 : 1 - 0.8 * i / count);
        instrument(track, one);
    }
}
