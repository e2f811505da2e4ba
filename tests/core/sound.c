#include "support/world.h"

static const WuSoundRow rows[] = {
    {"alarm", WU_EFFECTS, .priority = 9, .cap = 1, .range = 12},
    {"free", WU_EFFECTS, .cap = 64, .range = 12},
    {"pop", WU_EFFECTS, .decibels = -6, .cap = 3, .gap = 0.1f, .variation = 2, .range = 10},
};
static const WuRowKey keys[] = {{"alarm", 0}, {"free", 1}, {"pop", 2}};
static const WuTable table = {rows, WU_COUNT(rows), keys};
static const WuSoundInfo half_second = {0.5f};
static WuAsset slow;

static void answer(void *user, WuWorld *asking, const WuAssetRequest *request) {
    if (strcmp(request->address, "slow") == 0) slow = request->asset;
    else if (request->type == WU_ASSET_TABLE)
        wu_asset_loaded(asking, request->asset, (WuAssetData){.table = &table});
    else if (strcmp(request->address, "lost") == 0) wu_asset_failed(asking, request->asset, "no such sound");
    else wu_asset_loaded(asking, request->asset, (WuAssetData){.sound = &half_second});
}

static void open_with_sounds(void) {
    open_world_with((WuWorldDefinition){.loader.request = answer});
    wu_use_table(root, WuSoundRow, "sounds");
}

TestSuite(sound, .init = open_with_sounds, .fini = close_world);

static WuVoice voices[WU_MAX_VOICES];

static uint32_t heard_after(int ticks) {
    step(ticks);
    return wu_voices(world, voices);
}

static bool is_heard(const char *address) {
    for (uint32_t i = 0, count = heard_after(0); i < count; i++)
        if (strcmp(wu_asset_address(world, voices[i].asset), address) == 0) return true;
    return false;
}

#define expect_decibels(gain, decibels) cr_assert_float_eq(20 * log10f(gain), decibels, 0.01)

Test(sound, a_one_shot_outlasts_its_scope_and_ends_with_its_file) {
    WuScope scope = wu_scope_open(root);
    cr_assert(wu_play_sound(wu_in(root, scope), "beep"));
    wu_scope_end(root, scope);
    cr_assert(heard_after(1) == 1 && voices[0].age == 0 && voices[0].speed == 1 && !voices[0].loop);
    expect_decibels(voices[0].left, 0);
    cr_assert(heard_after(30) == 1 && voices[0].age == 30);
    cr_assert_eq(heard_after(3), 0);
}

Test(sound, a_table_loads_its_sounds_ahead) {
    step(1);
    cr_assert_eq(wu_asset_count(world), 1 + WU_COUNT(rows));
    cr_assert_eq(wu_asset_status(world, (WuAsset){4}), WU_ASSET_READY);
}

Test(sound, levels_add_in_decibels_and_mute_is_zero) {
    wu_loop_sound(root, "pop", .decibels = -3);
    wu_set_volume(root, WU_EFFECTS, -10);
    wu_set_volume(root, WU_MUSIC, -40);
    wu_set_volume(root, NULL, -1);
    heard_after(1);
    expect_decibels(voices[0].right, -20);
    wu_set_muted(root, WU_EFFECTS, true);
    cr_assert(heard_after(1) == 1 && voices[0].right == 0);
    wu_set_muted(root, WU_EFFECTS, false);
    wu_set_setting(root, WU_SETTING_VOLUME WU_EFFECTS, -80);
    cr_assert(heard_after(1) == 1 && voices[0].right == 0);
    wu_set_setting(root, WU_SETTING_VOLUME WU_EFFECTS, 1e300);
    cr_assert_eq(wu_volume(root, WU_EFFECTS), 0);
}

Test(sound, a_gap_drops_repeats_and_a_cap_replaces_the_oldest) {
    uint32_t counts[19];
    for (int tick = 0; tick < 19; tick++) {
        for (int i = 0; i < 50; i++) wu_play_sound(root, "pop");
        counts[tick] = heard_after(1);
    }
    cr_assert(counts[0] == 1 && counts[5] == 1 && counts[6] == 2 && counts[12] == 3 && counts[18] == 3);
    for (int i = 0; i < 3; i++) cr_assert_lt(voices[i].age, 18);
}

Test(sound, pitch_varies_within_its_bounds_without_the_worlds_dice) {
    WuRandom before = *wu_dice(root);
    float low = 2, high = 0;
    for (int i = 0; i < 30; i++) {
        wu_play_sound(root, "pop");
        heard_after(1);
        low = wu_min(low, voices[0].speed);
        high = wu_max(high, voices[0].speed);
        step(40);
    }
    cr_assert(low >= 0.89f && low < 0.95f && high > 1.05f && high <= 1.123f);
    cr_assert_eq(wu_dice(root)->state, before.state);
}

Test(sound, hard_34_a_warning_survives_a_flood_and_gets_in_during_one) {
    for (int round = 0; round < 2; round++) {
        wu_play_sound(root, "alarm");
        for (int i = 0; i < 200; i++) wu_play_sound(root, "free");
        cr_assert(heard_after(1) == 32 && is_heard("alarm"));
        step(31);
        for (int i = 0; i < 200; i++) wu_play_sound(root, "free");
        step(5);
    }
}

Test(sound, groups_do_not_take_each_others_voices) {
    cr_assert(wu_sound_group(root, "speech", .voices = 1));
    wu_play_sound(root, "hello", .group = "speech");
    wu_play_sound(root, "goodbye", .group = "speech");
    for (int i = 0; i < 200; i++) wu_play_sound(root, "free");
    cr_assert(heard_after(1) == 33 && is_heard("goodbye") && !is_heard("hello"));
    cr_assert_not(wu_sound_group(root, "crowd", .voices = 28));
    expect_logged("64 voices in all");
}

Test(sound, a_loop_ends_with_its_scope) {
    WuScope scope = wu_scope_open(root);
    WuSoundLoop loop = wu_loop_sound(wu_in(root, scope), "hum");
    cr_assert(heard_after(600) == 1 && voices[0].loop);
    wu_scope_end(root, scope);
    cr_assert(heard_after(0) == 0 && !wu_loop_end(root, loop) && !wu_fade_loop(root, loop, 0, 1));
    cr_assert(wu_is_null(wu_loop_sound(wu_in(root, scope), "hum")) && heard_after(1) == 0);
}

Test(sound, a_loop_without_a_voice_waits_for_one) {
    WuSoundLoop first = wu_loop_sound(root, "alarm");
    wu_loop_sound(root, "alarm", .decibels = -20);
    cr_assert_eq(heard_after(10), 1);
    expect_decibels(voices[0].left, 0);
    cr_assert(wu_loop_end(root, first));
    cr_assert_eq(heard_after(1), 1);
    expect_decibels(voices[0].left, -20);
}

Test(sound, hard_35_fades_finish_during_a_pause) {
    WuSoundLoop music = wu_loop_sound(root, "song", .group = WU_MUSIC, .fade_in = 1, .fade_out = 0.5f);
    heard_after(30);
    expect_decibels(voices[0].left, -12.04);
    wu_pause(root);
    heard_after(30);
    expect_decibels(voices[0].left, 0);
    wu_fade_loop(root, music, -9, 0.5f);
    heard_after(30);
    expect_decibels(voices[0].left, -9);
    wu_loop_end(root, music);
    cr_assert(heard_after(29) == 1 && voices[0].left < 0.001f);
    cr_assert_eq(heard_after(1), 0);
}

Test(sound, a_pause_silences_loops_of_effects_and_lets_one_shots_finish) {
    wu_loop_sound(root, "hum");
    wu_play_sound(root, "beep");
    WuHold hold = wu_pause(root);
    cr_assert(heard_after(1) == 2 && voices[0].left == 0 && voices[1].left > 0.99f);
    wu_release(root, hold);
    cr_assert(heard_after(1) == 2 && voices[0].left > 0.99f);
}

Test(sound, position_sets_level_and_side) {
    wu_play_sound_at(root, wu_vec3(20, 0, 0), "pop");
    wu_play_sound_at(root, wu_vec3(-3, 0, 0), "beep");
    wu_play_sound_at(root, wu_vec3(0, 0, 500), "alarm");
    cr_assert_eq(heard_after(1), 2);
    expect_decibels(voices[0].right, -6 - 12.04);
    cr_assert(voices[0].left < voices[0].right / 2 && voices[1].right < voices[1].left);
}

Test(sound, of_many_in_one_tick_the_nearest_is_heard) {
    for (int x = -40; x <= 40; x += 5) wu_play_sound_at(root, wu_vec3(x, 0, 0), "pop");
    cr_assert(heard_after(1) == 1 && voices[0].left == voices[0].right);
    expect_decibels(voices[0].left, -6);
}

WU_DECLARE_KIND(Squeaker, { int unused; });
WU_DEFINE_KIND(Squeaker, WU_NO_FIELDS);

Test(sound, a_sound_follows_its_entity_and_stays_where_that_was_last) {
    WuEntity toy = wu_show(root, Squeaker, {0}, .position = {-5, 0, 0});
    wu_play_sound(root, "beep", .entity = toy);
    cr_assert(heard_after(1) == 1 && voices[0].left > voices[0].right);
    wu_set_position(root, toy, wu_vec3(5, 0, 0));
    step(1);
    wu_hide(root, toy);
    cr_assert(heard_after(2) == 1 && voices[0].left < voices[0].right);
}

Test(sound, a_late_file_starts_its_loop_but_not_its_one_shot) {
    wu_play_sound(root, "slow");
    wu_loop_sound(root, "slow");
    cr_assert_eq(heard_after(60), 0);
    wu_asset_loaded(world, slow, (WuAssetData){.sound = &half_second});
    cr_assert(heard_after(1) == 1 && voices[0].loop && voices[0].age == 0);
}

Test(sound, a_loop_follows_a_row_that_arrives_or_changes_after_it_began) {
    static const WuSoundRow first = {"theme", WU_MUSIC, .decibels = -7, .cap = 1, .range = 12};
    static const WuSoundRow edited = {"theme", WU_MUSIC, .decibels = -3, .cap = 1, .range = 12};
    static const WuRowKey key = {"theme", 0};
    static const WuTable tables[] = {{&first, 1, &key}, {&edited, 1, &key}};
    wu_use_table(root, WuSoundRow, "slow");
    wu_loop_sound(root, "theme", .decibels = -1);
    wu_set_volume(root, WU_MUSIC, -10);
    step(3);
    wu_asset_loaded(world, slow, (WuAssetData){.table = &tables[0]});
    wu_pause(root);
    cr_assert_eq(heard_after(5), 1);
    expect_decibels(voices[0].left, -18);

    uint32_t id = voices[0].id;
    wu_asset_loaded(world, slow, (WuAssetData){.table = &tables[1]});
    cr_assert(heard_after(1) == 1 && voices[0].id == id);
    expect_decibels(voices[0].left, -14);
}

Test(sound, a_missing_file_is_one_error) {
    for (int i = 0; i < 10; i++) cr_assert(wu_play_sound(root, "lost") && heard_after(5) == 0);
    cr_assert_eq(wu_error_count(world), 1);
}

Test(sound, bad_arguments_are_errors) {
    cr_assert_not(wu_play_sound(root, NULL) || wu_start_sound(root, NULL));
    cr_assert_not(wu_play_sound(root, "beep", .decibels = NAN) ||
                  wu_play_sound_at(root, wu_vec3(INFINITY, 0, 0), "beep"));
    cr_assert_not(wu_set_volume(root, NULL, NAN) || wu_sound_group(root, "none", .voices = 0));
    cr_assert_not(wu_play_sound(root, "beep", .group = "musik") || wu_set_muted(root, "musik", true));
    expect_logged("there is no sound group \"musik\"");
    cr_assert(wu_error_count(world) == 8 && heard_after(1) == 0);
}

Test(sound, a_snapshot_holds_the_voices_and_playing_allocates_nothing) {
    WuSoundLoop loop = wu_loop_sound(root, "hum");
    wu_play_sound(root, "pop");
    step(10);
    WuSnapshot *snapshot = wu_snapshot_create(world);
    cr_assert(wu_snapshot_save(snapshot));
    uint64_t hash = wu_world_hash(world);
    long before = allocations;
    for (WuSoundLoop next = loop; wu_tick(root) < 200; step(1)) {
        wu_loop_end(root, next);
        next = wu_loop_sound(root, "hum");
        wu_play_sound(root, "pop");
    }
    cr_assert_eq(allocations, before);
    wu_snapshot_restore(snapshot);
    cr_assert(wu_world_hash(world) == hash && heard_after(0) == 2 && voices[0].age == 9 &&
              wu_loop_end(root, loop));
}
