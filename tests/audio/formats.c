/* Files as other programs write them, long music, and loop points. */
#include "studio.h"
#include "support/bytes_held.h"
#include <sndfile.h>

TestSuite(formats, .init = open_scratch, .fini = close_studio);

typedef float Wave(double seconds);
static float tone(double seconds) { return (float)sin(seconds * 440 * 2 * M_PI) / 2; }
static float upside_down(double seconds) { return -tone(seconds); }
/* A quarter of a second of a low tone, as much of a high one, and then the low one again. */
static float intro_and_loop(double seconds) {
    return tone(seconds >= 0.25 && seconds < 0.5 ? seconds * 2 : seconds);
}

static void put_wave(const char *name, SF_INFO info, double seconds, Wave *wave, const char *tags) {
    SNDFILE *file = sf_open(in_scratch(name), SFM_WRITE, &info);
    cr_assert_not_null(file, "%s: %s", name, sf_strerror(NULL));
    SF_INSTRUMENT marks = {.loop_count = 1,
                           .loops = {{SF_LOOP_FORWARD, info.samplerate / 4, info.samplerate / 2}}};
    if (tags) sf_command(file, SFC_SET_VBR_ENCODING_QUALITY, &(double){1}, sizeof(double));
    if (tags && *tags) sf_set_string(file, SF_STR_COMMENT, tags);
    else if (tags) sf_command(file, SFC_SET_INSTRUMENT, &marks, sizeof marks);
    for (int done = 0, total = (int)(seconds * info.samplerate); done < total;) {
        float block[2048];
        int count = 0;
        for (; count < 1024 && done < total; count++, done++)
            for (int ear = 0; ear < info.channels; ear++)
                block[count * info.channels + ear] = wave((double)done / info.samplerate);
        sf_writef_float(file, block, count);
    }
    sf_close(file);
}

#define FORMAT(rate, ears, bits) \
    (SF_INFO) { .samplerate = (rate), .channels = (ears), .format = (bits) }
#define VORBIS (SF_FORMAT_OGG | SF_FORMAT_VORBIS)
#define WAV (SF_FORMAT_WAV | SF_FORMAT_PCM_16)

/* Both sizes are unknown, as ffmpeg leaves them when it can't go back. */
static void put_piped(const char *name) {
    put_tone(name, 44100, 0.5f, 440, 0.5f);
    size_t size;
    char *bytes = contents_of(in_scratch(name), &size);
    memset(bytes + 4, 255, 4), memset(bytes + 40, 255, 4);
    put_bytes(name, bytes, size);
}

Test(formats, hard_74_a_piped_wav_a_wav_of_doubles_an_mp3_and_others_play) {
    static const char *const names[] = {"piped", "doubles", "song", "lossless", "adpcm", "opus"};
    put_piped("piped.wav");
    put_wave("doubles.wav", FORMAT(96000, 2, SF_FORMAT_WAVEX | SF_FORMAT_DOUBLE), 0.5, tone, NULL);
    put_wave("song.mp3", FORMAT(44100, 2, SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III), 0.5, tone, NULL);
    put_wave("lossless.flac", FORMAT(32000, 1, SF_FORMAT_FLAC | SF_FORMAT_PCM_24), 0.5, tone, NULL);
    put_wave("adpcm.wav", FORMAT(22050, 1, SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM), 0.5, tone, NULL);
    put_wave("opus.ogg", FORMAT(48000, 2, SF_FORMAT_OGG | SF_FORMAT_OPUS), 0.5, tone, NULL);
    open_studio(scratch, "/dev/null");
    for (size_t i = 0; i < WU_COUNT(names); i++) {
        WuAsset asset = wu_preload(root, WU_ASSET_SOUND, names[i]);
        cr_assert_eq(logged_lines, 0, "%s", logged);
        cr_assert_float_eq(wu_asset_data(world, asset).sound->seconds, 0.5, 0.03, "%s", names[i]);
        wu_play_sound(root, names[i]);
        record(4);
        Take take = record(23);
        cr_assert_float_eq(decibels_of(take), -9.03, 0.6, "%s: %f", names[i], decibels_of(take));
        cr_assert_float_eq(hertz_of(take), 440, 4, "%s", names[i]);
        record(8);
        cr_assert_eq(peak_of(record(3)), 0);
    }
}

Test(formats, hard_74_an_intro_plays_once_and_the_loop_has_no_seam) {
    static const char *const names[] = {"tagged", "timed", "marked", "listed", "long"};
    put_wave("tagged.ogg", FORMAT(44100, 1, VORBIS), 0.75, intro_and_loop, "LOOPSTART=11025 LOOPLENGTH=11025");
    put_wave("timed.ogg", FORMAT(48000, 2, VORBIS), 0.75, intro_and_loop, "loop_start=0:00.25 loop_end=0.5");
    put_wave("marked.wav", FORMAT(32000, 1, WAV), 0.75, intro_and_loop, "");
    put_wave("listed.wav", FORMAT(44100, 1, WAV), 0.75, intro_and_loop, NULL);
    put_wave("long.ogg", FORMAT(44100, 1, VORBIS), 7, intro_and_loop, "LOOPSTART=11025 LOOPEND=22050");
    put_text("sounds.csv", "id,loop_start,loop_end\nlisted,0.25,0.5\n");
    open_studio(scratch, "/dev/null");
    wu_use_table(root, WuSoundRow, "sounds");
    for (size_t i = 0; i < WU_COUNT(names); i++) {
        WuSoundLoop loop = wu_loop_sound(root, names[i]);
        record(2);
        float intro = hertz_of(record(11));
        cr_assert_float_eq(intro, 440, 8, "%s: %f", names[i], intro);
        record(5);
        Take take = record(70);
        cr_assert_float_eq(hertz_of(take), 880, 2, "%s: %f", names[i], hertz_of(take));
        cr_assert_lt(steepest_of(take), 1.5f * WU_PI * 880 / WU_MIX_RATE, "%s: %f", names[i],
                     steepest_of(take));
        wu_loop_end(root, loop);
        record(3);
    }
    cr_assert_eq(logged_lines, 0, "%s", logged);
}

Test(formats, a_piece_from_anywhere_is_as_in_the_whole) {
    static const char *const names[] = {"a.ogg", "a.flac", "a.mp3"};
    static const int kinds[] = {VORBIS, SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
                                SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III};
    static WuAudioFrame whole[3 * 44100 + 300], piece[300];
    open_studio(scratch, "/dev/null");
    WuRandom dice = wu_random_seeded(1);
    for (size_t i = 0; i < WU_COUNT(names); i++) {
        put_wave(names[i], FORMAT(44100, 2, kinds[i]), 3, intro_and_loop, NULL);
        WuSoundFormat format;
        WuSoundFile *file = wu_sound_open(in_scratch(names[i]), &format, NULL);
        wu_sound_decode(file, 0, whole, WU_COUNT(whole));
        for (int turn = 0; turn < 200; turn++) {
            uint32_t first = turn % 50 ? wu_random_below(&dice, format.frames) : (uint32_t)turn;
            wu_sound_decode(file, first, piece, WU_COUNT(piece));
            float worst = 0;
            for (size_t at = 0; at < WU_COUNT(piece); at++)
                worst = fmaxf(worst, fabsf(piece[at].left - whole[first + at].left));
            cr_assert_lt(worst, 0.001f, "%s at %u: %f", names[i], first, worst);
        }
        wu_sound_close(file);
    }
}

/* The layer is the other's negative, so they cancel only if they are at the same frame. */
Test(formats, a_layer_that_joins_late_is_in_step_to_the_frame) {
    put_wave("base.wav", FORMAT(44100, 1, WAV), 7, tone, NULL);
    put_wave("layer.wav", FORMAT(44100, 1, WAV), 1, upside_down, NULL);
    open_studio(scratch, "/dev/null");
    WuSoundLoop base = wu_play_music(root, "base");
    cr_assert_gt(peak_of(record(37)), 0.49f);
    play(3); /* The world runs ahead of the device. */
    wu_loop_sound(root, "layer", .with = base);
    record(4);
    cr_assert_lt(peak_of(record(450)), 0.002f);
}

Test(formats, a_cross_fade_keeps_its_power) {
    put_tone("low.wav", 48000, 1, 300, 0.4f);
    put_tone("high.wav", 48000, 1, 780, 0.4f);
    open_studio(scratch, "/dev/null");
    wu_play_music(root, "low");
    record(5);
    float level = decibels_of(record(10));
    wu_play_music(root, "high", .fade_in = 2);
    for (int i = 0; i < 13; i++) cr_assert_lt(fabsf(decibels_of(record(10)) - level), 0.3f);
    cr_assert_lt(fabsf(hertz_of(record(30)) - 780), 4);
}

static void expect_small(const char *name) {
    size_t size;
    contents_of(in_scratch(name), &size);
    open_studio(scratch, "/dev/null");
    size_t before = bytes_held();
    wu_play_music(root, "music");
    cr_assert_lt(fabsf(hertz_of(record(60)) - 440), 6);
    cr_assert_lt(bytes_held(), before + size + (1 << 20));
}

Test(formats, ten_minutes_of_wav_take_under_a_megabyte_beyond_their_file) {
    put_wave("music.wav", FORMAT(8000, 1, WAV), 600, tone, NULL);
    expect_small("music.wav");
}

Test(formats, ten_minutes_of_vorbis_take_under_a_megabyte_beyond_their_file) {
    put_wave("music.ogg", FORMAT(8000, 1, VORBIS), 600, tone, NULL);
    expect_small("music.ogg");
}
