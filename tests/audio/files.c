#include "content/sound_file.h"
#include "studio.h"

TestSuite(sound_files, .init = open_scratch, .fini = close_scratch);

static void expect_whole_or_refused(const char *path, float seconds) {
    WuProblem problem;
    WuSoundInfo *info = wu_sound_read(path, &problem);
    cr_assert_not_null(info, "%s", problem.text);
    cr_assert_float_eq(info->seconds, seconds, 0.001);
    wu_sound_free(info);

    size_t size;
    const char *bytes = contents_of(path, &size);
    for (size_t length = 0; length < size; length += length < 100 ? 1 : 37) {
        cr_assert_null(wu_sound_read(put_bytes("cut", bytes, length), &problem), "%zu", length);
        if (length >= 12) expect_within(problem.text, "cut: is cut short");
    }
}

Test(sound_files, the_length_of_wav_and_ogg_is_read_and_a_cut_file_is_refused) {
    put_tone("tone.wav", 8000, 0.25f, 440, 0.5f);
    expect_whole_or_refused(in_scratch("tone.wav"), 0.25f);
    expect_whole_or_refused(SOURCE_DIR "/tests/audio/fixtures/tone.ogg", 0.5f);
}

Test(sound_files, another_format_or_too_long_a_sound_is_refused) {
    WuProblem problem;
    cr_assert_null(wu_sound_read(put_text("song.wav", "words, and no sound"), &problem));
    expect_within(problem.text, "song.wav: is damaged, or is not WAV, Ogg Vorbis, MP3 or FLAC");
    put_tone("long.wav", 2, 3601, 0, 0);
    cr_assert_null(wu_sound_read(in_scratch("long.wav"), &problem));
    expect_within(problem.text, "lasts 3601 seconds, and the limit is 3600");
}

Test(sound_files, a_wav_lasts_as_long_as_the_mixer_would_make_it) {
    enum { BYTE_RATE = 28 };
    WuProblem problem;
    size_t size;
    put_tone("long.wav", 2, 3601, 0, 0);
    char *bytes = contents_of(in_scratch("long.wav"), &size);
    bytes[BYTE_RATE + 1] = 100;
    cr_assert_null(wu_sound_read(put_bytes("wrong.wav", bytes, size), &problem));
    expect_within(problem.text, "lasts 3601 seconds");
}
