/* The host's own sound, with the device stopped so that the test can take a tick's worth at a time. */
#include "audio/audio.c" // NOLINT(bugprone-suspicious-include): its callback is static.

#include "app.h"
#include "run/run.h"
#include "sample.h"

enum { TICKS = 900, FRAMES = WU_MIX_RATE / WU_TICKS_PER_SECOND };

static void capture(const char *flag, WuAudioFrame *frames) {
    const char *const arguments[] = {"--autoplay", "--mode=survival", "--players=4", "--seed=2", flag, NULL};
    cr_assert(try_app(&toybox, arguments), "%s", problem.text);
    run->audio = wu_audio_open();
    cr_assert(run->audio && run->audio->device);
    SDL_PauseAudioDevice(run->audio->device, 1);
    for (size_t tick = 0; tick < TICKS; tick++) {
        cr_assert(wu_run_steps(run, 1), "%s", logged);
        render(run->audio, (Uint8 *)(frames + tick * FRAMES), FRAMES * sizeof *frames);
    }
    cr_assert_eq(wu_player_count(root), 4);
    cr_assert_eq(finish(), 0, "%s", logged);
}

Test(resimulated, four_bots_sound_the_same_sample_for_sample, .init = enter_scratch, .fini = leave_scratch) {
    static WuAudioFrame plain[TICKS * FRAMES], again[TICKS * FRAMES], silence[FRAMES];
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    capture(NULL, plain);
    capture("--resimulate=8", again);
    SDL_Quit();
    cr_assert_arr_neq(plain + WU_COUNT(plain) - FRAMES, silence, sizeof silence);
    cr_assert_arr_eq(plain, again, sizeof plain);
}
