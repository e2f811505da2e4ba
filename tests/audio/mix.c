/* What comes out of the mixer, for tones whose levels are known. */
#include "studio.h"

/* Of the tone below: an amplitude of a half. */
#define TONE_DECIBELS (-9.03f)
#define TONE_SLOPE (0.5f * 2 * WU_PI * 240 / WU_MIX_RATE)

static void open_with_tones(void) {
    open_scratch();
    put_tone("tone.wav", WU_MIX_RATE, 0.5f, 240, 0.5f);
    put_tone("coarse.wav", 22050, 0.5f, 440, 0.5f);
    size_t size;
    const char *ogg = contents_of(SOURCE_DIR "/tests/audio/fixtures/tone.ogg", &size);
    put_bytes("vorbis.ogg", ogg, size);
    put_text("sounds.csv", "id,cap,gap\ntone,32,0\ncoarse,,\nvorbis,,\n");
    open_studio(scratch, "/dev/null");
    wu_use_table(root, WuSoundRow, "sounds");
    play(1);
    expect_no_errors();
}

TestSuite(mix, .init = open_with_tones, .fini = close_studio);

Test(mix, wav_and_ogg_play_once_at_their_own_level_and_pitch) {
    static const char *const files[] = {"tone", "coarse", "vorbis"};
    cr_assert_eq(peak_of(record(5)), 0);
    for (int i = 0; i < 3; i++) {
        wu_play_sound(root, files[i]);
        record(2);
        Take take = record(25);
        cr_assert_float_eq(decibels_of(take), TONE_DECIBELS, 0.3, "%s: %f", files[i], decibels_of(take));
        cr_assert_float_eq(hertz_of(take), i ? 440 : 240, 4);
        record(6);
        cr_assert_eq(peak_of(record(10)), 0);
    }
    cr_assert_eq(logged_lines, 0, "%s", logged);
}

Test(mix, semitones_change_the_pitch) {
    wu_loop_sound(root, "tone", .semitones = 12);
    cr_assert_float_eq(hertz_of(record(60)), 480, 3);
}

Test(mix, a_slider_changes_the_level_by_its_decibels) {
    wu_loop_sound(root, "tone", .group = WU_MUSIC);
    for (int slider = 0; slider > -80; slider -= 13) {
        wu_set_volume(root, WU_MUSIC, (float)slider);
        wu_set_volume(root, WU_EFFECTS, (float)(-80 - slider));
        record(3);
        cr_assert_float_eq(decibels_of(record(30)), TONE_DECIBELS + (float)slider, 0.05, "at %d", slider);
    }
}

Test(mix, mute_and_the_end_of_a_slider_are_silence) {
    wu_loop_sound(root, "tone");
    cr_assert_gt(peak_of(record(10)), 0.49f);
    wu_set_muted(root, NULL, true);
    record(3);
    wu_play_sound(root, "coarse");
    cr_assert_eq(peak_of(record(40)), 0);
    wu_set_muted(root, NULL, false);
    cr_assert_gt(peak_of(record(10)), 0.49f);
    wu_set_volume(root, WU_EFFECTS, WU_SILENCE);
    record(3);
    cr_assert_eq(peak_of(record(10)), 0);
}

Test(mix, looping_muting_and_stopping_never_click) {
    Take all = record(2);
    WuSoundLoop loop = wu_loop_sound(root, "tone");
    all.count += record(70).count;
    for (int i = 0; i < 6; i++) {
        wu_set_muted(root, NULL, i % 2 == 0);
        all.count += record(3).count;
    }
    wu_loop_end(root, loop);
    all.count += record(5).count;
    cr_assert(peak_of(all) > 0.49f && steepest_of(all) < TONE_SLOPE * 1.05f, "%f", steepest_of(all));
}

Test(mix, the_limiter_turns_a_pile_down_without_flattening_it_and_then_lets_go) {
    for (int i = 0; i < 32; i++) wu_play_sound(root, "tone");
    cr_assert_leq(peak_of(record(5)), 0.9f);
    Take loud = record(20);
    cr_assert_float_eq(peak_of(loud), WU_LIMITER_CEILING, 0.01);
    /* A sine's mean is 3 dB under its peak; a clipped one's is nearer. */
    cr_assert_float_eq(decibels_of(loud), 20 * log10f(WU_LIMITER_CEILING) - 3.01f, 0.15);
    record(100);
    wu_play_sound(root, "tone");
    cr_assert_float_eq(peak_of(record(20)), 0.5f, 0.001);
}

Test(mix, the_limiter_holds_against_bursts_of_noise_and_numbers_that_are_none) {
    static WuAudioFrame frames[WU_MIX_RATE * 4];
    WuRandom dice = wu_random_seeded(3);
    float level = 0;
    for (size_t i = 0; i < WU_COUNT(frames); i++) {
        if (wu_random_chance(&dice, 0.002f)) level = wu_random_between(&dice, 0, (float)i / 3000);
        frames[i] = (WuAudioFrame){wu_random_between(&dice, -level, level), wu_random_between(&dice, -1, 1)};
    }
    frames[WU_COUNT(frames) - 5000] = (WuAudioFrame){NAN, INFINITY};
    wu_limit(&(WuLimiter){0}, frames, WU_COUNT(frames));
    Take take = {frames, WU_COUNT(frames)};
    cr_assert(isfinite(decibels_of(take)) && peak_of(take) <= 0.9f, "%f", peak_of(take));
}

Test(mix, hard_35_a_fade_that_a_pause_interrupts_is_heard_to_its_end) {
    WuSoundLoop music = wu_loop_sound(root, "tone", .group = WU_MUSIC, .fade_out = 1);
    record(10);
    wu_loop_end(root, music);
    float before = decibels_of(record(20));
    wu_pause(root);
    float during = decibels_of(record(20));
    cr_assert(during < before - 6 && during > before - 12, "%f then %f", before, during);
    record(23);
    cr_assert_eq(peak_of(record(10)), 0);
}

Test(mix, a_rewind_brings_back_what_was_sounding) {
    wu_play_sound(root, "tone");
    record(10);
    WuSnapshot *snapshot = wu_snapshot_create(world);
    wu_snapshot_save(snapshot);
    record(30);
    cr_assert_eq(peak_of(record(5)), 0);
    wu_snapshot_restore(snapshot);
    cr_assert_gt(peak_of(record(18)), 0.49f);
    record(5);
    cr_assert_eq(peak_of(record(5)), 0);
}

Test(mix, a_voice_whose_age_jumps_ahead_goes_on_from_there) {
    WuSnapshot *before = wu_snapshot_create(world), *after = wu_snapshot_create(world);
    wu_snapshot_save(before);
    wu_play_sound(root, "tone");
    record(25);
    wu_snapshot_save(after);
    wu_snapshot_restore(before);
    wu_play_sound(root, "tone");
    record(2);
    wu_snapshot_restore(after);
    cr_assert_gt(peak_of(record(4)), 0.49f);
    record(2);
    cr_assert_eq(peak_of(record(2)), 0);
}

Test(mix, a_saved_file_replaces_a_loop_that_is_playing) {
    wu_loop_sound(root, "tone");
    play(5);
    put_tone("tone.wav", WU_MIX_RATE, 0.25f, 600, 0.5f);
    for (int i = 0; i < 3; i++) wu_catalog_reload(catalog, world);
    play(1);
    cr_assert_float_eq(hertz_of(record(60)), 600, 3);
}
