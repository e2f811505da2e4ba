#include "support/world.h"

TestSuite(tweens, .init = open_world, .fini = close_world);

WU_DECLARE_DATA(Gem, { WuColor glow; });
WU_DEFINE_DATA(Gem, WU_FIELDS(Gem, glow));
WU_DECLARE_KIND(Crown, {
    int score;
    float share;
    Gem gems[3];
    bool worn;
});
WU_DEFINE_KIND(Crown, WU_FIELDS(Crown, score, WU_RANGE(share, 0, 1), WU_STRUCT(gems, Gem), worn));

static WuEntity show_crown(void) {
    WuEntity crown = wu_show(root, Crown, {0}, .asset = "crown");
    step(1);
    return crown;
}

static float x_of(WuEntity entity) { return wu_position(root, entity).x; }

Test(tweens, each_easing_goes_from_0_to_1_with_no_jump_and_in_mirrors_out) {
    for (WuEase ease = 0; ease < WU_EASE_COUNT; ease++) {
        cr_assert(wu_ease(ease, 0) == 0 && wu_ease(ease, 1) == 1 && wu_ease(ease, NAN) == 0);
        for (int i = 0; i < 10000 && ease != WU_EASE_STEP; i++) {
            float jump = fabsf(wu_ease(ease, (float)(i + 1) / 10000) - wu_ease(ease, (float)i / 10000));
            if (jump > 0.02f) cr_assert_fail("%s at %d", wu_ease_names[ease], i);
        }
    }
    cr_assert_float_eq(wu_ease(WU_EASE_IN_CUBIC, 0.5f), 0.125, 1e-6);
    cr_assert_float_eq(wu_ease(WU_EASE_OUT_SINE, 1 / 3.0f), 0.5, 1e-6);
    cr_assert_float_eq(wu_ease(WU_EASE_IN_OUT, 0.25f), 0.125, 1e-6);
    cr_assert_float_eq(wu_ease(WU_EASE_IN_ELASTIC, 0.8f), 1 - wu_ease(WU_EASE_ELASTIC, 0.2f), 1e-5);
    cr_assert_str_eq(wu_ease_names[WU_EASE_IN_OUT_ELASTIC], "in_out_elastic");
}

Test(tweens, one_follows_game_time_and_arrives_exactly) {
    WuEntity crown = show_crown();
    WuTween tween = wu_tween_position(root, crown, wu_vec3(0.7f, 0, 0), 1, .ease = WU_EASE_LINEAR);
    step(30);
    cr_assert_float_eq(x_of(crown), 0.35, 1e-6);
    WuHold hold = wu_pause(root);
    wu_tween_scale(root, crown, 2, 0.5f, .real_time = true);
    step(30);
    cr_assert(fabsf(x_of(crown) - 0.35f) < 1e-6f && wu_pose(root, crown).scale == 2);
    wu_release(root, hold);
    wu_scale_time(root, 0.5f);
    step(59);
    cr_assert(wu_tween_running(root, tween));
    step(1);
    cr_assert(!wu_tween_running(root, tween) && x_of(crown) == 0.7f);
    expect_no_errors();
}

Test(tweens, it_ends_with_its_scope_or_its_target_and_can_be_finished) {
    WuEntity crown = show_crown();
    WuScope scope = wu_scope_open(root);
    wu_tween_position(wu_in(root, scope), crown, wu_vec3(6, 0, 0), 1, .ease = WU_EASE_LINEAR);
    step(10);
    wu_scope_end(root, scope);
    step(10);
    cr_assert_float_eq(x_of(crown), 1, 1e-6);
    WuTween late = wu_tween_position(root, crown, wu_vec3(2, 0, 0), 1, .by = true, .delay = 5);
    cr_assert(wu_tween_finish(root, late) && !wu_tween_finish(root, late));
    cr_assert_float_eq(x_of(crown), 3, 1e-6);
    WuTween endless = wu_tween_yaw(root, crown, 7, 1, .by = true, .repeats = WU_FOREVER);
    step(500);
    cr_assert(wu_tween_running(root, endless));
    wu_hide(root, crown);
    step(1);
    cr_assert(!wu_tween_running(root, endless) && wu_is_null(wu_tween_scale(root, crown, 2, 1)));
    expect_no_errors();
}

Test(tweens, a_new_one_takes_over_as_it_begins_and_pulses_come_back_to_rest) {
    WuEntity crown = show_crown();
    WuTween first = wu_tween_position(root, crown, wu_vec3(6, 0, 0), 1, .ease = WU_EASE_LINEAR);
    wu_tween_position(root, crown, wu_vec3(-1, 0, 0), 0.1f, .by = true, .delay = 0.5f);
    step(30);
    cr_assert(wu_tween_running(root, first));
    step(60);
    cr_assert_float_eq(x_of(crown), 2, 1e-6);
    for (int i = 0; i < 6; i++) {
        wu_tween_scale(root, crown, 2, 0.2f, .from = i < 3, .yoyo = i >= 3, .repeats = i == 5);
        step(5);
        cr_assert_gt(wu_pose(root, crown).scale, 1.2f);
    }
    step(43);
    cr_assert_eq(wu_pose(root, crown).scale, 1);
    cr_assert_eq(wu_census(world).owned, 0);
}

Test(tweens, the_yaw_goes_the_short_way_round) {
    WuEntity crown = show_crown();
    wu_set_yaw(root, crown, 3);
    wu_tween_yaw(root, crown, -3, 1);
    step(30);
    cr_assert_float_eq(fabsf(wu_yaw(root, crown)), WU_PI, 1e-4);
}

Test(tweens, a_tint_and_an_opacity_stay_until_the_scope_ends) {
    WuEntity crown = show_crown();
    WuScope scope = wu_scope_open(wu_as(root, crown));
    wu_tween_tint(wu_in(root, scope), wu_rgb(0xff0000), 1);
    wu_tween_opacity(wu_in(root, scope), 0.5f, 1);
    WuDrawable drawn;
    step(30);
    wu_draw_list(world, &(WuView){0}, &drawn, 1);
    cr_assert(drawn.tint.r == 1 && fabsf(drawn.tint.a - 0.5f) < 0.01f && drawn.opacity == 0.75f);
    step(60);
    wu_draw_list(world, &(WuView){0}, &drawn, 1);
    cr_assert(drawn.tint.a == 1 && drawn.opacity == 0.5f);
    wu_scope_end(root, scope);
    wu_draw_list(world, &(WuView){0}, &drawn, 1);
    cr_assert(drawn.tint.a == 0 && drawn.opacity == 1);
}

Test(tweens, fields_are_rounded_kept_in_range_and_found_within_structs) {
    WuEntity crown = show_crown();
    WuContext *cx = wu_as(root, crown);
    wu_share(root, Gem, {{0}});
    wu_tween_field(cx, Crown, score, 1000, 1, .ease = WU_EASE_LINEAR);
    wu_tween_field(cx, Crown, share, 1, 1, .ease = WU_EASE_BACK);
    wu_tween_field(cx, Crown, gems[2].glow, wu_rgb(0x00ff00), 1);
    wu_tween_field(cx, Gem, glow, wu_rgb(0x0000ff), 1);
    step(40);
    const Crown *data = wu_get(root, Crown, crown);
    cr_assert(data->score == 667 && data->share == 1);
    step(20);
    cr_assert(data->gems[2].glow.g == 1 && data->gems[1].glow.g == 0 && wu_shared(root, Gem)->glow.b == 1);
    expect_no_errors();
    cr_assert(wu_is_null(wu_tween_field(cx, Crown, worn, true, 1)));
    cr_assert(wu_is_null(wu_tween_field(cx, Crown, gems[0].glow.r, 1, 1)));
    cr_assert(wu_is_null(wu_tween_field(root, Crown, score, 1, 1)));
    cr_assert(wu_is_null(wu_tween_scale(root, crown, NAN, 1)));
    expect_logged("among the WU_FIELDS of Crown");
    expect_logged("Crown is neither this context's data nor shared");
}

static void hop_twice(WuContext *cx) {
    WU_BEGIN(cx);
    WU_WAIT_TWEEN(cx, wu_tween_position(cx, cx->self, wu_vec3(1, 0, 0), 0.5f, .by = true));
    note("%u", wu_tick(cx));
    WU_WAIT_TWEEN(cx, wu_tween_position(cx, cx->self, wu_vec3(1, 0, 0), 0.5f, .by = true));
    note("%u", wu_tick(cx));
    WU_END(cx);
}

Test(tweens, a_task_waits_for_one) {
    WuEntity crown = show_crown();
    wu_start(wu_as(root, crown), hop_twice);
    step(100);
    expect_notes("32 62");
    cr_assert_eq(x_of(crown), 2);
}

Test(tweens, thousands_replace_each_other_and_allocate_nothing_once_warm) {
    static WuEntity crowns[2000];
    for (size_t i = 0; i < WU_COUNT(crowns); i++) crowns[i] = wu_show(root, Crown, {0}, .asset = "crown");
    long warm = 0;
    for (int round = 0; round < 5; round++) {
        if (round == 2) warm = allocations;
        for (size_t i = 0; i < WU_COUNT(crowns); i++)
            wu_tween_position(root, crowns[i], wu_vec3((float)i + (float)round, 0, 0), 0.2f,
                              .delay = (float)(i % 3) / 60);
        step(4);
        cr_assert_eq(wu_census(world).owned, WU_COUNT(crowns));
    }
    step(12);
    cr_assert_eq(allocations, warm);
    for (size_t i = 0; i < WU_COUNT(crowns); i++)
        if (x_of(crowns[i]) != (float)i + 4) cr_assert_fail("%zu", i);
}
