#include "support/world.h"

static WuAsset slow;

static void answer(void *user, WuWorld *asking, const WuAssetRequest *request) {
    if (strcmp(request->address, "slow") == 0) slow = request->asset;
    else wu_asset_loaded(asking, request->asset, (WuAssetData){0});
}

static void open_with_loader(void) { open_world_with((WuWorldDefinition){.loader.request = answer}); }

TestSuite(music, .init = open_with_loader, .fini = close_world);

/* Zeroed if it isn't listed. */
static WuVoice voice_of(const char *address) {
    WuVoice voices[WU_MAX_VOICES];
    for (uint32_t i = 0, count = wu_voices(world, voices); i < count; i++)
        if (strcmp(wu_asset_address(world, voices[i].asset), address) == 0) return voices[i];
    return (WuVoice){0};
}

Test(music, the_newest_is_heard_and_the_one_before_comes_back_where_it_was) {
    wu_play_music(root, "village");
    step(100);
    cr_assert_eq(voice_of("village").left, 1);
    WuScope fight = wu_scope_open(root);
    wu_play_music(wu_in(root, fight), "battle");
    step(30);
    cr_assert_float_eq(voice_of("village").left, 0.707, 0.01);
    cr_assert_float_eq(voice_of("battle").left, 0.707, 0.01);
    step(600);
    cr_assert(!voice_of("village").id && voice_of("battle").left == 1);
    wu_scope_end(root, fight);
    step(1);
    cr_assert_eq(voice_of("village").age, 99);
    step(60);
    cr_assert(!voice_of("battle").id && voice_of("village").left == 1);
    expect_no_errors();
}

Test(music, a_piece_that_the_next_scope_asks_for_too_goes_on) {
    WuSoundLoop first = wu_play_music(root, "theme");
    step(100);
    WuVoice before = voice_of("theme");
    wu_loop_end(root, first);
    WuSoundLoop second = wu_play_music(root, "theme");
    step(10);
    WuSoundLoop third = wu_play_music(root, "theme");
    step(10);
    wu_loop_end(root, third);
    step(10);
    WuVoice after = voice_of("theme");
    cr_assert(after.id == before.id && after.age == before.age + 30 && after.left == 1);
    wu_loop_end(root, second);
    step(61);
    cr_assert_not(voice_of("theme").id);
}

Test(music, layers_begin_together_take_no_voice_of_the_group_and_follow_their_leader) {
    static const char *const names[] = {"a", "b", "c", "d", "slow"};
    WuSoundLoop theme = wu_play_music(root, "theme");
    for (size_t i = 0; i < WU_COUNT(names); i++) wu_loop_sound(root, names[i], .with = theme);
    step(20);
    cr_assert_not(voice_of("theme").id);
    wu_asset_loaded(world, slow, (WuAssetData){0});
    step(20);
    wu_loop_sound(root, "late", .with = theme, .fade_in = 1);
    step(1);
    for (size_t i = 0; i < WU_COUNT(names); i++) cr_assert_eq(voice_of(names[i]).age, 20);
    cr_assert(voice_of("late").age == 20 && voice_of("late").piece == voice_of("theme").piece);

    WuSoundLoop other = wu_play_music(root, "other");
    step(100);
    cr_assert_not(voice_of("a").id);
    wu_loop_end(root, other);
    step(100);
    cr_assert(voice_of("a").left == 1 && voice_of("a").age == voice_of("theme").age);
    wu_loop_end(root, theme);
    step(61);
    cr_assert_eq(wu_voices(world, (WuVoice[WU_MAX_VOICES]){0}), 0);
    cr_assert(wu_is_null(wu_loop_sound(root, "a", .with = theme)));
    expect_no_errors();
}

Test(music, it_ducks_under_a_sound_and_for_a_scope_and_comes_back) {
    wu_play_music(root, "theme");
    wu_play_sound(root, "speech", .duck = -12);
    step(40);
    cr_assert_float_eq(voice_of("theme").left, 0.251, 0.002);
    cr_assert_eq(voice_of("speech").left, 1);
    step(200);
    cr_assert_eq(voice_of("theme").left, 1);

    WuScope deep = wu_scope_open(root), light = wu_scope_open(root);
    cr_assert(wu_duck(wu_in(root, deep), WU_MUSIC, -20) && wu_duck(wu_in(root, light), WU_MUSIC, -6));
    step(40);
    cr_assert_float_eq(voice_of("theme").left, 0.1, 0.002);
    wu_scope_end(root, deep);
    step(200);
    cr_assert_float_eq(voice_of("theme").left, 0.501, 0.002);
    wu_scope_end(root, light);
    step(200);
    cr_assert_eq(voice_of("theme").left, 1);
    expect_no_errors();
    cr_assert_not(wu_duck(root, WU_MUSIC, 3) || wu_duck(root, "none", -3));
}

Test(music, hard_73_a_slider_at_its_middle_is_half_as_loud) {
    static const float stops[][2] = {{1, 0}, {0.5f, -10}, {0.25f, -20}, {0, WU_SILENCE}};
    for (size_t i = 0; i < WU_COUNT(stops); i++) {
        cr_assert(wu_set_loudness(root, WU_MUSIC, stops[i][0]));
        cr_assert_eq(wu_volume(root, WU_MUSIC), stops[i][1]);
        cr_assert_float_eq(wu_loudness(root, WU_MUSIC), stops[i][0], 1e-5);
    }
}
