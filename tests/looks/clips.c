#include "stage.h"

static WuEntity toy;
#define self wu_as(root, toy)

/* Each clip says where it is by moving a part along its own axis. */
static const char *const walker =
    "{'parts': [{'name': 'leg'}, {'name': 'chest', 'parts': [{'name': 'arm'}]}], 'clips': {"
    "'idle': {'length': 2, 'loop': true},"
    "'walk': {'length': 1, 'loop': true, 'in_step': true, 'parts': {'leg': {'move': [[1, 0, 0]]}}},"
    "'run': {'length': 0.5, 'loop': true, 'in_step': true, 'cues': {'step': [0, 0.25]}, 'parts': {'leg': "
    "{'move': [[3, 0, 0]]}}},"
    "'die': {'length': 1, 'parts': {'leg': {'move': [[0, 0, 0], [0, 1, 0]], 'ease': 'linear'}}},"
    "'swing': {'length': 0.4, 'cues': {'hit': 0.2, 'end': 0.4}, 'parts': {'arm': {'move': [[0, 0, 1]]}, 'leg': "
    "{'move': [[0, 0, 1]]}}}}}";

static void open_with_toy(void) {
    open_stage();
    provide("toy", walker);
    toy = show_toy("toy", wu_vec3(0, 0, 0));
    step(10);
}

TestSuite(clips, .init = open_with_toy, .fini = close_stage);

static WuVec3 part(const char *name) {
    WuDrawable drawable = drawn(toy);
    return joint_position(drawable.prefab, drawable.animation, name);
}

Test(clips, idle_plays_from_the_start_at_each_entitys_own_phase) {
    cr_assert_str_eq(wu_clip_name(self), "idle");
    WuEntity one = show_toy("toy", wu_vec3(0, 0, 0)), other = show_toy("toy", wu_vec3(0, 0, 0));
    cr_assert_neq(drawn(one).animation.main.time, drawn(other).animation.main.time);
    cr_assert_not(wu_clip_finished(self));
}

Test(clips, a_clip_runs_once_and_holds_its_last_pose) {
    cr_assert(wu_play_clip(self, "die", 0));
    step(59);
    cr_assert_not(wu_clip_finished(self));
    step(1);
    cr_assert(wu_clip_finished(self));
    step(100);
    expect_at(part("leg"), 0, 1, 0);
    expect_near(wu_clip_length(self, "swing"), 0.4f);
}

Test(clips, a_loop_that_is_playing_carries_on) {
    wu_play_clip(self, "walk", 0);
    step(30);
    wu_play_clip(self, "walk", 0);
    expect_near(drawn(toy).animation.main.time, 0.5f);
}

Test(clips, a_frame_between_ticks_is_between_their_times) {
    wu_play_clip(self, "die", 0);
    step(30);
    cr_assert_float_eq(drawn_in(toy, (WuView){.blend = 0.5f}).animation.main.time, 29.5f / 60, 1e-4);
}

Test(clips, a_cross_fade_goes_from_one_pose_to_the_other) {
    wu_play_clip(self, "walk", 0.2f);
    expect_at(part("leg"), 0, 0, 0);
    step(6);
    expect_at(part("leg"), 0.5f, 0, 0);
    step(6);
    expect_at(part("leg"), 1, 0, 0);
}

static const WuBlendPoint gaits[] = {{"idle", 0}, {"walk", 3}, {"run", 6}};

Test(clips, a_blend_mixes_the_clips_on_either_side_in_step) {
    cr_assert(wu_play_blend(self, gaits, 3, 5.25f, 0));
    step(6);
    expect_at(part("leg"), 2.5f, 0, 0);
    cr_assert_str_eq(wu_clip_name(self), "run");
    WuAnimation animation = drawn(toy).animation;
    expect_near(animation.main.time / 0.5f, animation.blend.time);
    expect_near(animation.blend.time, 0.175f);
    wu_play_blend(self, gaits, 3, -9, 0);
    expect_at(part("leg"), 0, 0, 0);
}

Test(clips, a_blends_value_changes_over_the_fade) {
    wu_play_blend(self, gaits, 3, 0, 0);
    wu_play_blend(self, gaits, 3, 3, 0.2f);
    step(3);
    wu_play_blend(self, gaits, 3, 3, 0.2f);
    step(3);
    expect_at(part("leg"), 0.5f, 0, 0);
    step(20);
    expect_at(part("leg"), 1, 0, 0);
}

Test(clips, a_layer_moves_only_the_parts_below_its_own_and_then_fades) {
    wu_play_clip(self, "walk", 0);
    cr_assert(wu_play_layer(self, "swing", "chest", 0.1f));
    step(12);
    expect_at(part("arm"), 0, 0, 1);
    expect_at(part("leg"), 1, 0, 0);
    step(15);
    expect_at(part("arm"), 0, 0, 0.5f);
    step(3);
    expect_at(part("arm"), 0, 0, 0);
    expect_notes("hit@22 end@34");
}

Test(clips, a_layer_ends_with_its_scope_and_sends_no_more_cues) {
    WuScope scope = wu_scope_open(self);
    wu_play_layer(wu_in(root, scope), "swing", NULL, 0.1f);
    step(8);
    wu_scope_end(root, scope);
    expect_at(part("leg"), 0, 0, 1);
    step(6);
    expect_at(part("leg"), 0, 0, 0);
    step(60);
    expect_notes("");
}

Test(clips, the_end_of_a_replaced_layers_scope_leaves_the_new_one_alone) {
    WuScope scope = wu_scope_open(self);
    wu_play_layer(wu_in(root, scope), "swing", NULL, 0);
    wu_play_layer(self, "walk", NULL, 0);
    wu_scope_end(root, scope);
    step(600);
    expect_at(part("leg"), 1, 0, 0);
}

Test(clips, cues_come_once_each_round_and_stop_with_the_clip) {
    wu_play_clip(self, "run", 0);
    step(46);
    wu_play_clip(self, "walk", 1);
    step(60);
    expect_notes("step@11 step@25 step@40 step@55");
}

Test(clips, speed_lasts_until_another_clip_is_played) {
    wu_play_clip(self, "swing", 0);
    step(6);
    cr_assert(wu_set_clip_speed(self, 2));
    step(30);
    expect_notes("hit@19 end@25");
    wu_play_clip(self, "die", 0);
    step(30);
    expect_at(part("leg"), 0, 0.5f, 0);
}

Test(clips, a_freeze_stops_clips_and_cues_until_its_scope_ends) {
    wu_play_clip(self, "swing", 0);
    step(6);
    WuScope frozen = wu_scope_open(self), slowed = wu_scope_open(self);
    wu_scale_animation(wu_in(root, frozen), 0);
    wu_scale_animation(wu_in(root, slowed), 0.5f);
    step(100);
    expect_near(drawn(toy).animation.main.time, 0.1f);
    wu_scope_end(root, frozen);
    step(6);
    wu_scope_end(root, slowed);
    step(3);
    expect_notes("hit@125");
}

Test(clips, a_thawed_clip_goes_on_from_where_it_stood) {
    wu_play_clip(self, "die", 0);
    step(15);
    WuScope frozen = wu_scope_open(self);
    wu_scale_animation(wu_in(root, frozen), 0);
    step(100);
    wu_scope_end(root, frozen);
    step(15);
    expect_at(part("leg"), 0, 0.5f, 0);
}

Test(clips, a_pause_stops_them) {
    wu_play_clip(self, "swing", 0);
    wu_pause(root);
    step(60);
    expect_near(drawn(toy).animation.main.time, 0);
    expect_notes("");
}

Test(clips, a_snapshot_rewinds_them_and_they_are_in_the_hash) {
    WuSnapshot *snapshot = wu_snapshot_create(world);
    wu_play_clip(self, "swing", 0);
    wu_snapshot_save(snapshot);
    step(13);
    uint64_t hash = wu_world_hash(world);
    wu_snapshot_restore(snapshot);
    step(13);
    expect_notes("hit@22 hit@22");
    cr_assert_eq(wu_world_hash(world), hash);
    wu_play_clip(self, "die", 0);
    cr_assert_neq(wu_world_hash(world), hash);
}

Test(clips, a_reloaded_prefab_carries_on_with_the_clip_of_that_name) {
    wu_play_clip(self, "die", 0);
    wu_play_layer(self, "swing", "arm", 0);
    provide("toy", "{'parts': [{'name': 'leg'}], 'clips': {'die': {'length': 1, 'parts': {'leg': {'move': [[7, "
                   "0, 0]]}}}}}");
    step(1);
    expect_at(part("leg"), 7, 0, 0);
    provide("toy", "{}");
    cr_assert_str_eq(wu_clip_name(self), "");
}

Test(clips, misuse_is_reported_and_changes_nothing) {
    cr_assert_not(wu_play_clip(self, "wlak", 0));
    expect_logged("toy has no clip \"wlak\"; the nearest is \"walk\"");
    cr_assert_not(wu_play_clip(self, NULL, 0));
    cr_assert_not(wu_play_clip(self, "walk", NAN));
    cr_assert_not(wu_play_layer(self, "swing", "tail", 0));
    cr_assert_not(wu_play_blend(self, (WuBlendPoint[]){{"idle", 1}, {"walk", 0}}, 2, 0, 0));
    cr_assert_not(wu_play_blend(self, gaits, 0, 0, 0));
    cr_assert_not(wu_play_blend(self, gaits, 3, NAN, 0));
    cr_assert_not(wu_set_clip_speed(self, -1));
    cr_assert_not(wu_scale_animation(self, INFINITY));
    cr_assert_not(wu_play_clip(root, "walk", 0));
    cr_assert_eq(wu_error_count(world), 10);
    cr_assert_str_eq(wu_clip_name(self), "idle");
}

Test(clips, an_entity_with_no_prefab_or_that_has_gone_has_none_and_that_is_no_error) {
    WuEntity bare = show_toy(NULL, wu_vec3(0, 0, 0));
    cr_assert_not(wu_play_clip(wu_as(root, bare), "walk", 0));
    cr_assert(wu_clip_finished(wu_as(root, bare)));
    cr_assert(wu_has_clip(self, "walk"));
    wu_hide(root, toy);
    cr_assert_not(wu_has_clip(self, "walk"));
    expect_no_errors();
}
