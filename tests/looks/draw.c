#include "stage.h"

static const char *const ball =
    "{'parts': [{'name': 'hand', 'at': [1, 1, 0], 'mirror': 'x', 'scale': 0.5, 'shape': 'sphere'}],"
    "'clips': {'wave': {'length': 1, 'parts': {'hand': {'move': [[0, 2, 0]]}}}}}";
static const WuView from_the_front = {.blend = 1, .camera = {.position = {0, 10, 14}}, .aspect = 1.5f};
static WuEntity toy;
#define self wu_as(root, toy)

static void open_with_toy(void) {
    open_stage();
    provide("ball", ball);
    toy = show_toy("ball", wu_vec3(0, 0, 0));
}

TestSuite(draw, .init = open_with_toy, .fini = close_stage);

static bool is_seen(WuEntity entity) { return drawn_in(entity, from_the_front).prefab != NULL; }

Test(draw, only_what_is_in_view_is_listed) {
    provide("floor", "{'parts': [{'shape': 'plane', 'size': 200}]}");
    WuEntity aside = show_toy("ball", wu_vec3(40, 0, 0)), behind = show_toy("ball", wu_vec3(0, 0, 30));
    WuEntity floor = show_toy("floor", wu_vec3(90, 0, 90)), loading = show_toy("late", wu_vec3(0, 0, 0));
    cr_assert(is_seen(toy) && is_seen(floor));
    cr_assert_not(is_seen(aside) || is_seen(behind) || is_seen(loading));
    cr_assert_eq(wu_draw_list(world, &from_the_front, NULL, 0), 2);
    cr_assert_eq(wu_draw_list(world, &(WuView){0}, NULL, 0), 4);
    wu_hide(root, toy);
    wu_hide(root, floor);
    cr_assert_eq(wu_draw_list(world, &from_the_front, NULL, 0), 0);
}

Test(draw, what_is_scaled_or_stretched_into_view_is_listed) {
    WuEntity giant = show_toy("ball", wu_vec3(90, 0, 0)), beam = show_toy("ball", wu_vec3(-90, 0, 0));
    wu_stretch(wu_as(root, beam), wu_vec3(100, 1, 1));
    step(2);
    cr_assert(is_seen(beam));
    expect_at(drawn(beam).transform.x, 100, 0, 0);
    wu_set_scale(root, giant, 100);
    cr_assert(is_seen(giant));
}

Test(draw, a_frame_between_ticks_is_between_their_poses) {
    wu_set_velocity(root, toy, wu_vec3(60, 0, 0));
    step(2);
    expect_at(drawn_in(toy, (WuView){.blend = 0.25f}).transform.origin, 1.25f, 0, 0);
}

Test(draw, the_newest_tint_shows_and_each_ends_with_its_scope) {
    WuScope one = wu_scope_open(self), other = wu_scope_open(self);
    wu_tint(wu_in(root, other), wu_rgb(0x00ff00));
    wu_tint(wu_in(root, one), wu_rgb(0x0000ff));
    wu_tint(wu_in(root, one), wu_rgb(0xff0000));
    cr_assert_eq(drawn(toy).tint.r, 1);
    wu_scope_end(root, one);
    cr_assert_eq(drawn(toy).tint.g, 1);
    wu_scope_end(root, other);
    cr_assert_eq(drawn(toy).tint.a, 0);
}

Test(draw, opacities_multiply_and_nothing_clear_is_listed) {
    WuScope scope = wu_scope_open(self);
    wu_opacity(self, 0.1f);
    wu_opacity(self, 0.5f);
    wu_opacity(wu_in(root, scope), 0.5f);
    expect_near(drawn(toy).opacity, 0.25f);
    wu_opacity(wu_in(root, scope), 0);
    cr_assert_null(drawn(toy).prefab);
}

Test(draw, a_flash_dies_away) {
    cr_assert_eq(drawn(toy).flash, 0);
    wu_flash(self);
    step(3);
    expect_near(drawn(toy).flash, 2 / 3.0f);
    step(7);
    cr_assert_eq(drawn(toy).flash, 0);
}

Test(draw, looks_given_while_loading_are_kept_and_never_reach_the_slots_next_entity) {
    WuEntity cancelled = show_toy("late", wu_vec3(0, 0, 0));
    wu_stretch(wu_as(root, cancelled), wu_vec3(9, 9, 9));
    wu_flash(wu_as(root, cancelled));
    wu_hide(root, cancelled);
    wu_settle(world);
    WuEntity late = show_toy("late", wu_vec3(0, 0, 0));
    wu_tint(wu_as(root, late), wu_rgb(0xff0000));
    wu_stretch(wu_as(root, late), wu_vec3(1, 2, 1));
    provide("late", ball);
    step(1);
    WuDrawable drawable = drawn(late);
    cr_assert(drawable.tint.r == 1 && drawable.flash == 0 && drawable.transform.x.x == 1 &&
              drawable.transform.y.y == 2);
}

Test(draw, a_pinned_entity_follows_the_part_at_its_own_size) {
    wu_set_position(root, toy, wu_vec3(5, 0, 0));
    WuEntity sword = wu_show(root, Toy, {0}, .asset = "ball", .parent = toy, .position = {0, 0, 1});
    cr_assert(wu_pin(wu_as(root, sword), "hand.2"));
    wu_play_clip(self, "wave", 0);
    step(1);
    WuMatrix transform = drawn(sword).transform;
    expect_at(transform.origin, 4, 3, 1);
    expect_near(wu_matrix_determinant(&transform), 1);
    cr_assert_not(wu_pin(wu_as(root, sword), "foot"));
    expect_logged("ball has no part \"foot\"");
}

Test(draw, a_prop_fades_only_while_it_hides_the_entity_kept_in_view) {
    provide("wall", "{'parts': [{'shape': 'box', 'size': [4, 6, 1], 'at': [0, 3, 0]}]}");
    WuEntity front = show_toy("wall", wu_vec3(0, 0, 3)), back = show_toy("wall", wu_vec3(0, 0, -1));
    wu_see_through(wu_as(root, front));
    wu_see_through(wu_as(root, back));
    cr_assert_eq(drawn_in(front, from_the_front).opacity, 1);
    wu_keep_in_view(root, toy);
    cr_assert_lt(drawn_in(front, from_the_front).opacity, 0.3f);
    cr_assert_eq(drawn_in(back, from_the_front).opacity, 1);
    wu_set_position(root, toy, wu_vec3(5, 0, 0));
    cr_assert_eq(drawn_in(front, from_the_front).opacity, 1);
}

Test(draw, a_burst_is_listed_for_as_long_as_it_lasts) {
    provide("puff", "{'particles': [{'count': 3, 'life': 0.5}]}");
    wu_hide(root, toy);
    cr_assert(wu_burst(root, "puff", .position = {1, 0, 0}));
    step(29);
    WuDrawable burst = drawn((WuEntity){0});
    expect_at(burst.transform.origin, 1, 0, 0);
    cr_assert_eq(wu_particle_list(&burst, burst.prefab->emitters, NULL, NULL, 0), 3);
    step(2);
    cr_assert_eq(wu_draw_list(world, &from_the_front, NULL, 0), 0);
    for (int i = 0; i < 2 * WU_MAX_BURSTS; i++) wu_burst(root, "puff", .scale = 2);
    cr_assert_eq(wu_draw_list(world, &from_the_front, NULL, 0), WU_MAX_BURSTS);
}

Test(draw, particles_follow_from_the_drawables_age) {
    const WuPrefab *prefab =
        provide("jet", "{'particles': [{'rate': 10, 'life': 1, 'speed': 2, 'direction': [0, 0, 1], 'spread': 0,"
                       "'at': [0, 9, 0], 'gravity': 4, 'size': [1, 0], 'colors': ['#ff0000']}]}");
    WuEntity jet = show_toy("jet", wu_vec3(0, 0, 0));
    step(33);
    WuDrawable drawable = drawn(jet);
    WuParticle particles[16];
    cr_assert_eq(wu_particle_list(&drawable, prefab->emitters, NULL, particles, 16), 6);
    expect_at(particles[0].position, 0, 9 - 2 * 0.55f * 0.55f, 1.1f);
    expect_near(particles[0].size, 0.45f);
    cr_assert(particles[0].color.r == 1 && particles[0].color.g == 0);
    step(600);
    drawable = drawn(jet);
    cr_assert_eq(wu_particle_list(&drawable, prefab->emitters, NULL, particles, 16), 10);
}

Test(draw, a_beam_has_defaults_and_runs_out) {
    WuDrawnBeam beam;
    cr_assert(wu_beam(root, .to = {0, 0, 5}));
    step(6);
    cr_assert_eq(wu_beam_list(world, &from_the_front, &beam, 1), 1);
    expect_near(beam.progress, 0.5f);
    expect_near(beam.beam.width, 0.15f);
    step(7);
    cr_assert_eq(wu_beam_list(world, &from_the_front, &beam, 1), 0);
}

Test(draw, a_light_follows_its_entity_and_ends_with_its_scope) {
    WuLight lights[2];
    WuLamp lamp = wu_light(root, .range = 3);
    wu_light(self, .entity = toy, .position = {0, 2, 0});
    wu_set_position(root, toy, wu_vec3(5, 0, 0));
    cr_assert(wu_set_light(root, lamp, &(WuLight){.range = 4}));
    cr_assert_eq(wu_light_list(world, &from_the_front, lights, 2), 2);
    cr_assert(lights[0].range == 4 && lights[1].range == 10);
    expect_at(lights[1].position, 5, 2, 0);
    cr_assert(wu_light_end(root, lamp));
    cr_assert_not(wu_light_end(root, lamp) || wu_set_light(root, lamp, lights));
    wu_hide(root, toy);
    step(1);
    cr_assert_eq(wu_light_list(world, &from_the_front, lights, 2), 0);
}

Test(draw, scene_lighting_is_mixed_in_for_as_long_as_its_scope_lasts) {
    WuScope scope = wu_scope_open(root);
    wu_light_scene(wu_in(root, scope), &wu_dawn, 1);
    wu_light_scene(wu_in(root, scope), &wu_dawn, 0.5f);
    expect_near(wu_scene_lighting(world, &wu_night).sun.r, (wu_night.sun.r + wu_dawn.sun.r) / 2);
    wu_scope_end(root, scope);
    cr_assert_eq(wu_scene_lighting(world, &wu_night).sun.r, wu_night.sun.r);
}

Test(draw, numbers_that_arent_finite_are_refused) {
    cr_assert_not(wu_tint(self, (WuColor){NAN, 0, 0, 1}) || wu_opacity(self, NAN) ||
                  wu_stretch(self, wu_vec3(1, INFINITY, 1)));
    cr_assert_not(wu_burst(root, "ball", .yaw = NAN) || wu_beam(root, .jag = NAN) ||
                  wu_light_scene(root, &wu_dawn, NAN));
    cr_assert(wu_is_null(wu_light(root, .range = NAN)));
    cr_assert_eq(wu_error_count(world), 7);
}

Test(draw, nothing_is_allocated_after_warm_up) {
    long warm = 0;
    for (int round = 0; round < 20; round++) {
        if (round == 2) warm = allocations;
        WuEntity other = show_toy("ball", wu_vec3(0, 0, 0));
        wu_play_layer(wu_as(root, other), "wave", NULL, 0.1f);
        wu_scale_animation(wu_as(root, other), 0);
        wu_tint(wu_as(root, other), wu_rgb(0));
        wu_light(wu_as(root, other), .entity = other);
        wu_burst(root, "ball", .scale = 1);
        step(2);
        wu_hide(root, other);
        step(1);
    }
    cr_assert_eq(allocations, warm);
}

Test(draw, a_tilt_is_drawn_and_passes_smoothly_over_the_top) {
    wu_point_along(root, toy, wu_vec3(0, 1, 0.1f));
    step(1);
    expect_at(drawn(toy).transform.z, 0, 0.995f, 0.0995f);
    wu_point_along(root, toy, wu_vec3(0, 1, -0.1f));
    expect_at(drawn(toy).transform.z, 0, 0.995f, -0.0995f);
    cr_assert_gt(drawn_in(toy, (WuView){.blend = 0.5f}).transform.z.y, 0.99f);
}

Test(draw, what_is_far_below_zero_is_listed_with_the_ground_for_its_shadow) {
    wu_floor(root, .bottomless = true);
    wu_solid(root, .position = {0, -51, -70}, .size = {10, 2, 10}, .ramp = true);
    WuEntity miner = show_toy("ball", wu_vec3(0, -49, -70));
    WuDrawable drawable = drawn_in(miner, from_the_front);
    cr_assert(drawable.prefab && drawable.ground.found);
    expect_at(drawable.ground.point, 0, -50, -70);
    expect_at(drawable.ground.normal, 0, 0.9806f, -0.196f);
}

Test(draw, a_coloured_solid_has_a_mesh_whose_faces_look_the_way_of_their_normals) {
    const float heights[] = {1, 2, 1, 2, 3, 2};
    const WuVec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 1}};
    wu_solid(root, .size = {1, 1, 1}, .ramp = true);
    wu_solid(root, .position.x = 5, .size = {4, 0, 2}, .heights = heights, .columns = 3, .rows = 2,
             .color = wu_rgb(0xFF0000));
    wu_solid(root, .position.x = 5, .vertices = corners, .vertex_count = 3, .color = wu_rgb(0xFF0000));
    WuDrawnSolid solids[3];
    cr_assert_eq(wu_solid_list(world, &from_the_front, solids, 3), 2);
    cr_assert_neq(solids[0].shape, solids[1].shape);
    for (const WuDrawnSolid *solid = solids; solid < solids + 2; solid++) {
        WuVertex vertices[64];
        uint32_t indices[64];
        wu_solid_mesh(world, solid, vertices, indices);
        expect_at(solid->transform.origin, 5, 0, 0);
        for (uint32_t i = 0; i < solid->index_count; i += 3) {
            const WuVertex *a = &vertices[indices[i]], *b = &vertices[indices[i + 1]],
                           *c = &vertices[indices[i + 2]];
            WuVec3 face =
                wu_cross(wu_subtract(b->position, a->position), wu_subtract(c->position, a->position));
            cr_assert(wu_dot(face, a->normal) > 0 && a->color[0] == 255);
            if (face.y == 0) cr_assert_gt(wu_dot(face, a->position), 0);
        }
    }
}
