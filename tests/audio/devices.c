#include "studio.h"
#include <SDL.h>

TestSuite(devices, .init = open_scratch, .fini = close_studio);

/* Plays until the disk driver has written something other than silence. */
static void expect_sound_in(const char *name) {
    for (int tries = 0; tries < 20000; tries++) {
        play(1);
        size_t size = 0;
        const char *bytes = contents_of(in_scratch(name), &size);
        for (size_t i = 0; i < size; i++)
            if (bytes[i]) return;
        SDL_Delay(1);
    }
    cr_assert_fail("nothing was heard: %s", logged);
}

Test(devices, with_none_the_game_plays_on_and_one_plugged_in_later_is_used) {
    open_studio(scratch, in_scratch("no/such/device"));
    wu_loop_sound(root, "sounds/frost_loop");
    play(100);
    cr_assert_eq(logged_lines, 1);
    expect_logged("no audio device, so there is no sound");

    SDL_setenv("SDL_DISKAUDIOFILE", in_scratch("headphones"), 1);
    SDL_PushEvent(&(SDL_Event){.type = SDL_AUDIODEVICEADDED});
    expect_sound_in("headphones");
    expect_no_errors();
}

Test(devices, with_no_driver_the_game_plays_on) {
    open_studio(scratch, "/dev/null");
    wu_audio_close(audio);
    SDL_setenv("SDL_AUDIODRIVER", "none-such", 1);
    audio = wu_audio_open();
    wu_play_sound(root, "sounds/gem");
    play(10);
    expect_logged("no audio device");
    expect_no_errors();
}

Test(devices, one_that_is_lost_is_replaced_and_loops_go_on) {
    /* The driver takes a failed write for an unplugged device. */
    open_studio(scratch, "/dev/full");
    SDL_setenv("SDL_DISKAUDIOFILE", in_scratch("speakers"), 1);
    wu_loop_sound(root, "sounds/frost_loop");
    expect_sound_in("speakers");
    expect_no_errors();
}

Test(devices, hard_74_a_file_that_cannot_be_decoded_is_refused_as_it_loads) {
    put_tone("odd.wav", 8000, 0.1f, 440, 0.5f);
    size_t size;
    char *bytes = contents_of(in_scratch("odd.wav"), &size);
    bytes[20] = 0x77; /* Its encoding. */
    put_bytes("odd.wav", bytes, size);
    open_studio(scratch, "/dev/null");
    wu_loop_sound(root, "odd");
    play(20);
    cr_assert_eq(logged_lines, 1);
    expect_logged("odd.wav: is damaged, or is not");
}

Test(devices, hard_75_another_output_is_unplugged_and_the_sound_goes_on) {
    put_tone("tone.wav", WU_MIX_RATE, 1, 240, 0.5f);
    open_studio(scratch, "/dev/null");
    wu_play_sound(root, "tone");
    record(5);
    Take take = record(5);
    SDL_PushEvent(&(SDL_Event){.adevice = {.type = SDL_AUDIODEVICEREMOVED, .which = 0}});
    take.count += record(30).count;
    cr_assert_float_eq(decibels_of(take), -9.03, 0.02);
    cr_assert_lt(steepest_of(take), 0.016f);
}
