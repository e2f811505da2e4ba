/* Blends on a plane, added layers, cues that open scopes, root motion, and parts that the rules read. */
#include "stage.h"

#include <stdio.h>

static WuEntity toy;
#define self wu_as(root, toy)

#define GAIT(name, x, z, more) \
    "'" name "': {'length': 1, 'loop': true, 'in_step': true, " more "'parts': {'leg': {'move': [[" #x \
    ", 0, " #z "]]}}},"

/* clang-format off */
static const char *const dancer =
    "{'parts': [{'name': 'leg'}, {'name': 'chest', 'at': [0, 1, 0], 'parts': ["
    "  {'name': 'arm', 'parts': [{'name': 'hand', 'at': [0, 0, 1]}]}, {'name': 'head'}]}], 'clips': {"
    GAIT("idle", 0, 0, "")
    GAIT("walk", 0, 1, "'cues': {'step': 0.5}, ")
    GAIT("run", 0, 2, "'cues': {'step': 0.4}, ")
    GAIT("back", 0, -1, "'cues': {'step': 0.99}, ")
    GAIT("left", 1, 0, "'cues': {'step': 0}, 'root_motion': {'move': [[0, 0, 0], [1, 0, 0]]}, ")
    GAIT("right", -1, 0, "")
    GAIT("aslant", 1, 1, "")
    GAIT("march", 0, 0, "'root_motion': {'move': [[0, 0, 0], [0, 0, 3]]}, ")
    "'aim': {'length': 1, 'loop': true, 'parts': {'arm': {'turn': [[0, 90, 0]]}}},"
    "'nod': {'length': 0.5, 'parts': {'head': {'move': [[0, 2, 0]]}, 'leg': {'move': [[4, 0, 0]]}}},"
    "'shrug': {'length': 1, 'loop': true, 'parts': {'chest': {'move': [[0, 1, 0]]}}},"
    "'swing': {'length': 0.5, 'cues': {'hit': {'at': 0.2, 'length': 0.1}, 'combo': {'at': 0.3, 'length': 0.2}},"
    "  'parts': {'arm': {'turn': [[0, 0, 0], [0, 180, 0]], 'ease': 'linear'}}},"
    "'whirl': {'length': 0.5, 'loop': true, 'in_step': true, 'cues': {'hit': {'at': 0.4, 'length': 0.2}}},"
    "'lunge': {'length': 0.5, 'root_motion': {'move': [[0, 0, 0], [0, 0, 2]], 'ease': 'out'}},"
    "'corner': {'length': 0.5, 'loop': true, 'in_step': true,"
    "  'root_motion': {'move': [[0, 0, 0], [1, 0, 1]], 'turn': [[0, 0, 0], [0, 90, 0]]}},"
    "'leap': {'length': 1, 'root_motion': 'chest', 'parts': {'chest': {'move': [[0, 0, 0], [0, 1, 4]]}}},"
    "'veer': {'length': 1, 'root_motion': {'part': 'arm', 'turns': true},"
    "  'parts': {'chest': {'move': [[0, 0, 0], [2, 0, 2]], 'turn': [[0, 0, 0], [0, 270, 0]]}}}}}";
/* clang-format on */

static void open_with_toy(void) {
    open_stage();
    provide("toy", dancer);
    toy = show_toy("toy", wu_vec3(0, 0, 0));
    step(10);
}

TestSuite(mixing, .init = open_with_toy, .fini = close_stage);

static WuVec3 part(const char *name) { return wu_part_position(root, toy, name); }

static int count_notes(const char *word) {
    int count = 0;
    for (const char *at = notes; (at = strstr(at, word)); at++) count++;
    notes[0] = 0;
    return count;
}

/* Blends. Each clip puts the leg at the clip's own point, so the leg shows the value that was mixed. */

static const WuBlendPoint2d plane[] = {{"idle", {0, 0}}, {"walk", {0, 1}},   {"back", {0, -1}}, {"run", {0, 2}},
                                       {"left", {1, 0}}, {"right", {-1, 0}}, {"aslant", {1, 1}}};

static WuVec3 blended(const WuBlendPoint2d *points, uint32_t count, float x, float y) {
    cr_assert(wu_play_blend_2d(self, points, count, (WuVec2){x, y}, 0));
    return part("leg");
}

Test(mixing, a_plane_mixes_the_clips_that_make_its_value) {
    for (int i = 0; i <= 10; i++)
        for (int j = 0; j <= 10; j++)
            expect_at(blended(plane, WU_COUNT(plane), (float)i / 10, (float)j / 10), (float)i / 10, 0,
                      (float)j / 10);
    expect_at(blended(plane, WU_COUNT(plane), -0.2f, -0.7f), -0.2f, 0, -0.7f);
    cr_assert_str_eq(wu_clip_name(self), "back");
}

Test(mixing, a_value_beyond_a_plane_counts_as_the_nearest_on_it) {
    expect_at(blended(plane, WU_COUNT(plane), 9, 0.25f), 1, 0, 0.25f);
    expect_at(blended(plane, WU_COUNT(plane), -1, -1), -0.5f, 0, -0.5f);
    expect_at(blended(plane, 1, 5, 5), 0, 0, 0);
    /* The first four lie on one line, and only neighbours are mixed. */
    expect_at(blended(plane, 4, 3, 1.25f), 0, 0, 1.25f);
    cr_assert_str_eq(drawn(toy).animation.main.clip->name, "walk");
    cr_assert_str_eq(drawn(toy).animation.blend.clip->name, "run");
}

Test(mixing, a_pose_never_jumps_as_the_value_crosses_a_square_of_points) {
    static const WuBlendPoint2d square[] = {
        {"run", {0, 0}}, {"back", {1, 0}}, {"left", {1, 1}}, {"right", {0, 1}}};
    WuVec3 last = blended(square, 4, 0.9f, 0.5f);
    for (int i = 1; i <= 628; i++) {
        WuVec3 now =
            blended(square, 4, 0.5f + 0.4f * wu_cos((float)i / 100), 0.5f + 0.4f * wu_sin((float)i / 100));
        cr_assert_lt(wu_distance(now, last), 0.04f, "at %d", i);
        last = now;
    }
}

Test(mixing, a_planes_value_changes_over_the_fade) {
    blended(plane, WU_COUNT(plane), 0, 0);
    for (int i = 0; i < 6; i++, step(1))
        wu_play_blend_2d(self, plane, WU_COUNT(plane), (WuVec2){-0.4f, 0.8f}, 0.2f);
    expect_at(part("leg"), -0.2f, 0, 0.4f);
    step(7);
    expect_at(part("leg"), -0.4f, 0, 0.8f);
}

Test(mixing, hard_68_one_step_each_round_when_the_leading_clip_changes_between_two_footsteps) {
    static const WuBlendPoint gaits[] = {{"walk", 0}, {"run", 1}};
    for (int faster = 0; faster < 2; faster++) {
        for (int change = 1; change < 58; change++) {
            wu_play_clip(self, "idle", 0);
            for (int i = 0; i < 58; i++, step(1))
                wu_play_blend(self, gaits, 2, (i >= change) == faster ? 0.55f : 0.45f, 0);
            cr_assert_eq(count_notes("step"), 1, "when it changes at tick %d", change);
        }
    }
}

Test(mixing, hard_68_one_step_each_round_however_the_lead_changes) {
    static const WuBlendPoint2d gaits[] = {
        {"walk", {0, 0}}, {"run", {1, 0}}, {"back", {0, 1}}, {"left", {1, 1}}};
    WuRandom dice = wu_random_seeded(68);
    int steps = 0;
    for (int tick = 1; tick <= 6000; tick++) {
        WuVec2 value = {wu_random_between(&dice, 0, 1), wu_random_between(&dice, 0, 1)};
        wu_play_blend_2d(self, gaits, 4, value, 0);
        step(1);
        steps += count_notes("step");
        /* After the steps of the walk and the run, and long before the one that may end the round. */
        if (tick % 60 == 40)
            cr_assert(steps == tick / 60 || steps == tick / 60 + 1, "%d by tick %d", steps, tick);
    }
}

/* Layers */

Test(mixing, layers_add_up_and_each_ends_with_its_own_scope) {
    WuScope aiming = wu_scope_open(self), shrugging = wu_scope_open(self);
    cr_assert(wu_layer(wu_in(root, aiming), .clip = "aim"));
    cr_assert(wu_layer(wu_in(root, shrugging), .clip = "shrug", .fade = 0.1f));
    wu_play_layer(self, "walk", NULL, 0);
    cr_assert(wu_layer(self, .clip = "nod", .part = "chest"));
    step(6);
    expect_at(part("hand"), 1, 2, 0);
    expect_at(part("head"), 0, 4, 0);
    expect_at(part("leg"), 0, 0, 1);
    wu_scope_end(root, shrugging);
    step(3);
    expect_at(part("hand"), 1, 1.5f, 0);
    step(60);
    expect_at(part("head"), 0, 1, 0);
    expect_at(part("hand"), 1, 1, 0);
    wu_scope_end(root, aiming);
    expect_at(part("hand"), 0, 1, 1);
}

Test(mixing, a_layer_has_a_weight_and_may_add_to_what_is_under_it) {
    wu_play_clip(self, "aslant", 0);
    wu_layer(self, .clip = "back", .weight = 0.5f);
    expect_at(part("leg"), 0.5f, 0, 0);
    step(10);
    wu_layer(self, .clip = "back", .additive = true);
    expect_at(part("leg"), 1, 0, 0);
    cr_assert_eq(drawn(toy).animation.more_count, 1);
    expect_near(drawn(toy).animation.more[0].time, 10.0f / 60);
    wu_play_clip(self, "aim", 0);
    wu_layer(self, .clip = "aim", .additive = true);
    expect_at(part("hand"), 0, 1, -1);
}

Test(mixing, past_the_limit_a_fading_layer_gives_way_and_else_the_oldest) {
    WuScope scope = wu_scope_open(self);
    wu_layer(self, .clip = "aim");
    wu_layer(wu_in(root, scope), .clip = "shrug", .fade = 1);
    wu_layer(self, .clip = "right");
    step(60);
    wu_scope_end(root, scope);
    wu_layer(self, .clip = "nod");
    expect_at(part("hand"), 1, 1, 0);
    wu_layer(self, .clip = "aslant");
    expect_at(part("hand"), 0, 1, 1);
    expect_no_errors();
}

Test(mixing, layers_that_are_over_leave_nothing_and_allocate_nothing) {
    uint32_t owned = wu_census(world).owned;
    long before = 0;
    for (int i = 0; i < 50; i++) {
        if (i == 2) before = allocations;
        wu_layer(self, .clip = "swing", .fade = 0.1f);
        step(i % 2 ? 60 : 14);
    }
    cr_assert_eq(wu_census(world).owned, owned);
    cr_assert_eq(allocations, before);
}

/* Cues with a length */

static void on_touched(WuContext *cx, const WuZoneEntered *touched) { note("touched@%u", wu_tick(cx)); }

static void open_window(WuContext *cx, const WuCue *cue) {
    if (strcmp(cue->name, "hit") != 0) return;
    wu_zone(wu_in(cx, cue->scope), .follows = toy, .position.z = 1, .radius = 0.5f);
    wu_listen(wu_in(cx, cue->scope), WuZoneEntered, on_touched);
}

static WuEntity add_foe(WuVec3 position) {
    WuEntity foe = show_toy(NULL, position);
    wu_body(root, foe, .radius = 0.3f);
    wu_listen(self, WuCue, open_window);
    return foe;
}

static int ticks_within(const char *cue, int ticks) {
    int within = 0;
    for (; ticks; ticks--) step(1), within += wu_within_cue(self, cue);
    return within;
}

Test(mixing, a_hit_window_touches_once_whoever_comes_while_it_is_open) {
    WuEntity foe = add_foe(wu_vec3(5, 0, 1));
    wu_play_clip(self, "swing", 0);
    step(15);
    wu_teleport(root, foe, wu_vec3(0, 0, 1));
    step(30);
    expect_notes("hit@22 touched@26 combo@28");
    wu_teleport(root, foe, wu_vec3(5, 0, 1));
    wu_play_clip(self, "swing", 0);
    step(18);
    wu_teleport(root, foe, wu_vec3(0, 0, 1));
    step(30);
    cr_assert_eq(count_notes("touched"), 0);
}

Test(mixing, a_cues_scope_lasts_for_its_length_on_the_clips_clock) {
    wu_play_clip(self, "swing", 0);
    cr_assert_eq(ticks_within("hit", 60), 6);
    wu_play_clip(self, "swing", 0);
    wu_scale_animation(self, 0.5f);
    cr_assert_eq(ticks_within("combo", 90), 24);
    wu_scale_animation(self, 1);
    wu_play_clip(self, "whirl", 0);
    cr_assert_eq(ticks_within("hit", 66), 24);
    wu_play_clip(self, "idle", 0);
    wu_play_layer(self, "swing", NULL, 0);
    cr_assert_eq(ticks_within("combo", 60), 12);
    wu_layer(self, .clip = "swing");
    cr_assert_eq(ticks_within("combo", 60), 12);
}

Test(mixing, a_window_that_is_played_within_a_tick_still_hits) {
    add_foe(wu_vec3(0, 0, 1));
    wu_play_clip(self, "swing", 0);
    wu_set_clip_speed(self, 100);
    step(10);
    cr_assert_eq(count_notes("touched"), 1);
    wu_scale_animation(self, 100);
    wu_layer(self, .clip = "swing");
    step(10);
    cr_assert_eq(count_notes("touched"), 1);
}

Test(mixing, a_cues_scope_ends_at_once_with_its_own_clip_and_no_other) {
    WuScope scope = wu_scope_open(self);
    wu_play_clip(self, "whirl", 0);
    step(6);
    wu_layer(wu_in(root, scope), .clip = "swing", .fade = 0.1f);
    step(19);
    cr_assert(wu_within_cue(self, "hit") && wu_within_cue(self, "combo"));
    wu_play_clip(self, "idle", 1);
    cr_assert(!wu_within_cue(self, "hit") && wu_within_cue(self, "combo"));
    wu_scope_end(root, scope);
    cr_assert_not(wu_within_cue(self, "combo"));
    wu_play_clip(self, "swing", 0);
    step(13);
    provide("toy", dancer);
    cr_assert_not(wu_within_cue(self, "hit"));
}

static void follow_through(WuContext *cx, const WuCue *cue) {
    wu_play_layer(wu_in(cx, cue->scope), "aim", NULL, 0);
}

Test(mixing, a_layer_can_be_replaced_from_the_scope_of_its_own_cue) {
    wu_listen(self, WuCue, follow_through);
    wu_play_layer(self, "swing", NULL, 0);
    step(60);
    expect_at(part("hand"), 1, 1, 0);
}

/* Root motion */

static WuVec3 place(void) { return wu_position(root, toy); }

Test(mixing, root_motion_goes_the_clips_way_in_the_entitys_own_space_at_any_speed) {
    wu_set_yaw(root, toy, WU_PI / 2);
    wu_play_clip(self, "lunge", 0);
    step(60);
    expect_at(place(), 2, 0, 0);
    wu_set_scale(root, toy, 2);
    wu_play_clip(self, "lunge", 0);
    wu_set_clip_speed(self, 7);
    step(60);
    expect_at(place(), 6, 0, 0);
}

Test(mixing, a_loop_that_turns_walks_round_a_square) {
    wu_play_clip(self, "corner", 0);
    wu_scale_animation(self, 3);
    step(19);
    expect_at(place(), 2, 0, 0);
    expect_near(fabsf(wu_yaw(root, toy)), WU_PI);
    step(20);
    expect_at(place(), 0, 0, 0);
}

Test(mixing, root_motion_climbs_ramps_and_stops_at_walls) {
    wu_solid(root, .position = {0, 0, 3}, .size = {2, 1, 4}, .ramp = true);
    wu_solid(root, .position = {0, 0, 4.55f}, .size = {2, 5, 0.1f});
    wu_body(root, toy, .radius = 0.5f);
    wu_play_clip(self, "march", 0);
    wu_set_clip_speed(self, 20);
    step(60);
    expect_at(place(), 0, 0.75f, 4);
    cr_assert(wu_grounded(root, toy));
}

Test(mixing, a_pause_or_a_freeze_holds_root_motion_and_loses_none_of_a_stopped_clips) {
    wu_body(root, toy, .radius = 0.5f);
    wu_play_clip(self, "lunge", 0);
    step(5);
    WuVec3 before = place();
    WuScope scope = wu_scope_open(self);
    wu_pause(wu_in(root, scope));
    step(20);
    wu_scope_end(root, scope);
    scope = wu_scope_open(self);
    wu_scale_animation(wu_in(root, scope), 0);
    wu_scale_speed(wu_in(root, scope), 0);
    step(20);
    expect_at(place(), 0, 0, before.z);
    wu_scope_end(root, scope);
    step(60);
    expect_at(place(), 0, 0, 2);
}

Test(mixing, blends_and_fades_share_root_motion) {
    wu_play_blend(self, (WuBlendPoint[]){{"left", 0}, {"march", 1}}, 2, 0.75f, 0);
    step(59);
    expect_at(place(), 0.25f, 0, 2.25f);
    wu_play_clip(self, "idle", 1);
    step(120);
    cr_assert_float_eq(place().z, 2.25f + 1.5f, 0.1f);
}

Test(mixing, root_motion_from_a_part_moves_the_entity_and_leaves_the_picture_as_it_was) {
    wu_play_clip(self, "leap", 0);
    step(30);
    expect_at(wu_subtract(part("chest"), place()), 0, 1.5f, 0);
    step(40);
    expect_at(place(), 0, 0, 4);
    wu_play_clip(self, "veer", 0);
    step(70);
    expect_at(place(), 2, 0, 6);
    expect_near(wu_yaw(root, toy), -WU_PI / 2);
    expect_at(part("hand"), 1, 1, 6);
}

/* Parts */

Test(mixing, a_part_is_where_it_is_drawn) {
    WuEntity held = wu_show(root, Toy, {0}, .asset = "toy", .parent = toy, .position = {0, 0.5f, 0}, .yaw = 1);
    step(1);
    wu_pin(wu_as(root, held), "hand");
    wu_teleport(root, toy, wu_vec3(3, 0, 2));
    wu_set_yaw(root, toy, 0.7f);
    wu_set_scale(root, toy, 2);
    wu_stretch(self, wu_vec3(1, 3, 1));
    wu_play_clip(self, "swing", 0);
    wu_play_clip(wu_as(root, held), "aim", 0);
    step(15);
    for (int i = 0; i < 2; i++) {
        WuDrawable seen = drawn(i ? held : toy);
        WuVec3 hand = wu_matrix_point(&seen.transform, joint_position(seen.prefab, seen.animation, "hand"));
        expect_at(wu_part_position(root, seen.entity, "hand"), hand.x, hand.y, hand.z);
    }
    expect_near(wu_part_pose(root, toy, "hand").yaw, 0.7f + WU_PI / 2);
}

Test(mixing, all_of_it_goes_on_exactly_after_a_save_at_any_tick) {
    add_foe(wu_vec3(0.2f, 0, 1.2f));
    for (int saved_at = 1; saved_at < 40; saved_at += 3) {
        wu_play_blend_2d(self, plane, WU_COUNT(plane), (WuVec2){0.1f, 0.9f}, 0);
        wu_play_blend_2d(self, plane, WU_COUNT(plane), (WuVec2){0.9f, 0.2f}, 0.5f);
        wu_layer(self, .clip = "swing", .fade = 0.1f, .weight = 0.7f, .additive = true);
        wu_play_layer(self, "whirl", NULL, 0);
        step(saved_at);
        WuSave *save = wu_save_capture_whole(world, NULL, &problem);
        uint64_t hashes[2];
        WuVec3 hands[2];
        for (int i = 0; i < 2; i++) {
            if (i) cr_assert_eq(wu_save_restore(world, save, &problem), WU_RESTORE_DONE, "%s", problem.text);
            hands[i] = part("hand");
            step(25);
            hashes[i] = wu_world_hash(world);
        }
        wu_save_destroy(save);
        cr_assert(hashes[0] == hashes[1] && wu_distance(hands[0], hands[1]) == 0, "saved at %d", saved_at);
    }
    expect_no_errors();
}

static void call_at_random(WuContext *cx) {
    static const char *const clips[] = {"swing", "whirl", "swing", "lunge", "corner", "aim"};
    const char *clip = clips[wu_random_below(wu_dice(cx), WU_COUNT(clips))];
    float share = wu_random_between(wu_dice(cx), 0, 1);
    switch (wu_random_below(wu_dice(cx), 7)) {
    case 0: wu_play_clip(cx, clip, share / 4); break;
    case 1: wu_play_layer(cx, clip, NULL, share / 4); break;
    case 2: wu_play_blend_2d(cx, plane, WU_COUNT(plane), (WuVec2){share, 1 - share * 2}, 0.2f); break;
    case 3: wu_scale_animation(cx, share * 3 + 0.2f); break;
    case 4: wu_after(cx, share / 5, call_at_random); break;
    default: wu_layer(cx, .clip = clip, .fade = share / 4, .additive = share > 0.5f);
    }
}

static void call_in_cue(WuContext *cx, const WuCue *cue) {
    if (!wu_scope_alive(cx, cue->scope)) return;
    wu_after(wu_in(cx, cue->scope), 0.03f, call_at_random);
    call_at_random(wu_in(cx, cue->scope));
}

Test(mixing, random_calls_from_within_cues_scopes_go_on_exactly_after_a_save_and_leave_nothing) {
    wu_hide(root, toy);
    step(1);
    uint32_t owned = wu_census(world).owned;
    toy = show_toy("toy", wu_vec3(0, 0, 0));
    wu_listen(self, WuCue, call_in_cue);
    wu_every(self, 0.3f, call_at_random);
    for (int round = 0; round < 100; round++) {
        WuSave *save = wu_save_capture_whole(world, NULL, &problem);
        step(50);
        uint64_t hash = wu_world_hash(world);
        cr_assert_eq(wu_save_restore(world, save, &problem), WU_RESTORE_DONE, "%s", problem.text);
        wu_save_destroy(save);
        step(50);
        cr_assert_eq(wu_world_hash(world), hash, "in round %d", round);
        notes[0] = 0;
    }
    wu_hide(root, toy);
    step(1);
    cr_assert_eq(wu_census(world).owned, owned);
    expect_no_errors();
}

Test(mixing, misuse_is_reported_and_changes_nothing) {
    uint64_t hash = wu_world_hash(world);
    cr_assert_not(
        wu_play_blend_2d(self, (WuBlendPoint2d[]){{"idle", {1, 1}}, {"run", {1, 1}}}, 2, (WuVec2){0}, 0));
    expect_logged("a blend has \"idle\" and \"run\" at one place");
    cr_assert_not(wu_play_blend_2d(self, plane, 2, (WuVec2){0, NAN}, 0));
    cr_assert_not(wu_play_blend_2d(self, NULL, 2, (WuVec2){0}, 0));
    cr_assert_not(wu_layer(self, .clip = "aim", .weight = 2));
    cr_assert_not(wu_add_layer(self, NULL));
    expect_at(part("tail"), 0, 0, 0);
    expect_logged("toy has no part \"tail\"");
    cr_assert_eq(wu_error_count(world), 6);
    cr_assert_eq(wu_world_hash(world), hash);
}

Test(mixing, a_file_says_what_is_wrong_with_a_cue_or_root_motion) {
    static const char *const cases[][2] = {
        {"'cues': {'hit': {'at': 0.8, 'length': 0.5}}", "would end at 1.3 s"},
        {"'cues': {'hit': [{'at': 0.8}]}", "length"},
        {"'root_motion': {'move': [[0, 0, 0], [0, 1, 1]]}", "along X and Z"},
        {"'root_motion': {'mvoe': []}", "did you mean \"move\""},
        {"'root_motion': 'hpis'", "\"hips\""},
        {"'root_motion': true", "root_motion"}};
    for (size_t i = 0; i < WU_COUNT(cases); i++) {
        char json[256];
        snprintf(json, sizeof json, "{'parts': [{'name': 'hips'}], 'clips': {'a': {'length': 1, %s}}}",
                 cases[i][0]);
        cr_assert_null(try_prefab(json), "%s", json);
        expect_problem(cases[i][1]);
    }
}
