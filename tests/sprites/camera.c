#include "stage.h"

TestSuite(camera_2d, .init = open_stage, .fini = close_stage);

Test(camera_2d, the_scale_is_whole_and_all_that_was_asked_for_is_in_view) {
    wu_camera_2d(root, .view = WU_SIDE_VIEW, .width = 320, .height = 180);
    for (int width = 320; width < 4000; width += 37) {
        for (int height = 180; height < 2200; height += 41) {
            WuPixelView view = wu_pixel_view(wu_camera(root), (float)width, (float)height);
            cr_assert_eq(view.scale, (float)(width / 320 < height / 180 ? width / 320 : height / 180));
            cr_assert(view.corner.x == floorf(view.corner.x) && view.size.x >= 320 && view.size.y >= 180);
        }
    }
    cr_assert_eq(wu_pixel_view(wu_camera(root), 160, 90).scaling, WU_SCALE_ANY);
    wu_zoom_camera(root, 2);
    cr_assert_eq(wu_pixel_view(wu_camera(root), 1200, 700).scale, 6);
    wu_zoom_camera(root, 0.9f);
    cr_assert_eq(wu_pixel_view(wu_camera(root), 1280, 720).scale, 4);
}

Test(camera_2d, it_waits_for_the_dead_zones_edge_and_never_shows_past_its_bounds) {
    WuEntity hero = wu_show(root, Toy, {0}, .position = {30, 10, 0});
    wu_settle(world);
    wu_camera_2d(root, .view = WU_SIDE_VIEW, .follows = hero, .dead_zone = {4, 2}, .high = {60, 30, 0});
    wu_set_position(root, hero, wu_vec3(31.9f, 9.1f, 0));
    step(1);
    cr_assert(wu_camera(root).target.x == 30 && wu_camera(root).target.y == 10);
    wu_set_position(root, hero, wu_vec3(35, 12, 0));
    step(1);
    cr_assert(wu_camera(root).target.x == 33 && wu_camera(root).target.y == 11);
    for (int corner = 0; corner < 2; corner++) {
        wu_set_position(root, hero, corner ? wu_vec3(99, 99, 0) : wu_vec3(-9, -9, 0));
        step(1);
        for (int width = 500; width < 2000; width += 7) {
            WuPixelView view = wu_pixel_view(wu_camera(root), (float)width, (float)width * 0.61f);
            cr_assert(view.corner.x >= 0 && view.corner.x + view.size.x <= 960.01f, "%d", width);
            cr_assert(view.corner.y >= -480 && view.corner.y + view.size.y <= 0.01f, "%d", width);
        }
    }
    wu_bound_camera(root, wu_vec3(0, 0, 0), wu_vec3(10, 30, 0));
    expect_near(wu_pixel_view(wu_camera(root), 320, 180).center.x, 80);
}

Test(camera_2d, it_ends_with_its_scope_and_the_older_rig_rules_again) {
    wu_camera_2d(root, .offset = {3, 0, 4}, .zoom = 2);
    cr_assert_eq(wu_camera(root).flat.plane, WU_TOP_VIEW);
    WuScope scope = wu_scope_open(root);
    wu_floor(wu_in(root, scope), .side_view = true);
    wu_camera_2d(wu_in(root, scope), .ease = 0.5f);
    wu_pan_camera(root, wu_vec3(9, 0, 0));
    step(30);
    cr_assert_eq(wu_camera(root).flat.plane, WU_SIDE_VIEW);
    expect_near(wu_camera(root).target.x, 6);
    wu_scope_end(root, scope);
    step(1);
    cr_assert(wu_camera(root).flat.zoom == 2 && wu_camera(root).target.z == 4);
    expect_no_errors();
    cr_assert(!wu_zoom_camera(root, NAN) && !wu_zoom_camera(root, 65) &&
              wu_is_null(wu_camera_2d(root, .width = -1)));
    cr_assert_eq(wu_error_count(world), 3);
}

/* In a window of 1000 by 650 the scale is 3, and the origin is at pixel (501, 324). */
Test(camera_2d, picking_from_the_side_follows_the_whole_scale) {
    wu_camera_2d(root, .view = WU_SIDE_VIEW);
    WuEntity back = wu_show(root, Toy, {0}, .position = {9, 1, 0}),
             front = wu_show(root, Toy, {0}, .position = {9.5f, 1, 1});
    wu_settle(world);
    wu_body(root, back, .radius = 0.5f, .height = 2, .ghost = true);
    wu_body(root, front, .radius = 0.25f, .height = 1, .ghost = true, .layers = 2);
    wu_solid(root, .position = {9, 0, 3}, .size = {9, 9, 1});
    step_in(1000, 650, 501 + 9.4f * 48, 324 - 1.5f * 48);
    expect_near(wu_pointer_on_floor(root).x, 9.4f);
    expect_near(wu_pointer_on_floor(root).y, 1.5f);
    cr_assert(wu_hovered(root, front) && wu_same(wu_pointed_at(root, 1), back));
    step_in(1000, 650, 501 + 9.4f * 48, 324 - 2.9f * 48);
    cr_assert(wu_hovered(root, back));
    step_in(1000, 650, 501 + 8.48f * 48, 324 - 2.9f * 48);
    cr_assert(wu_is_null(wu_pointed_at(root, 0)));
    WuVec2 screen;
    cr_assert(wu_to_screen(root, wu_vec3(1, 1, 0), &screen));
    expect_near(screen.x * 1000, 549);
    cr_assert(wu_on_screen(root, wu_vec3(10.3f, 0, 0), 0) && !wu_on_screen(root, wu_vec3(10.5f, 0, 0), 0));
    for (int i = 0; i < 40; i++) {
        WuVec3 point = wu_off_screen(root, (float)i / 40, 1);
        cr_assert(point.z == 0 && !wu_on_screen(root, point, 0.6f) && wu_on_screen(root, point, 1.01f));
    }
}

Test(camera_2d, from_above_a_body_is_picked_where_it_is_drawn) {
    wu_camera_2d(root, .view = WU_TOP_VIEW);
    WuEntity toy = wu_show(root, Toy, {0}, .position = {2, 0, 3});
    wu_settle(world);
    wu_body(root, toy, .radius = 0.4f, .height = 2);
    static const struct {
        float z;
        bool hit;
    } points[] = {{3.45f, false}, {3.35f, true}, {1.05f, true}, {0.95f, false}};
    for (size_t i = 0; i < WU_COUNT(points); i++) {
        step_in(1280, 720, 640 + 2 * 64, 360 + points[i].z * 64);
        expect_near(wu_pointer_on_floor(root).z, points[i].z);
        cr_assert_eq(wu_hovered(root, toy), points[i].hit, "%zu", i);
    }
    step_in(1280, 720, 640 + 2 * 64, 360 + 2 * 64);
    WuRay ray = wu_pointer_ray(root);
    cr_assert(wu_same(wu_cast_ray(root, &ray).entity, toy));
}

Test(camera_2d, a_followed_hero_keeps_its_pixel_and_a_far_layer_never_steps_back) {
    put_sheet("hero.png", 8, 8, 0);
    put_json("hill.json", "{'sprite': {'file': 'hero.png', 'parallax': 0.3, 'layer': -1}}");
    WuEntity hero = show("hero", 0, 0, 0);
    show("hill", 8, 0, 0);
    wu_set_velocity(root, hero, wu_vec3(2.37f, 0, 0));
    wu_camera_2d(root, .view = WU_SIDE_VIEW, .follows = hero, .ease = 0.13f);
    step(120);
    float first = NAN, hill = INFINITY;
    for (int frame = 0; frame < 600; frame++) {
        if (frame % 3 == 0) step(1);
        float blend = (float)(frame % 3 + 1) / 3,
              left = wu_pixel_view(wu_camera_view(world, blend), 320, 180).corner.x;
        cr_assert_eq(list_sprites(blend), 2);
        if (!frame) first = listed[0].corner.x - left;
        cr_assert_eq(listed[0].corner.x - left, first, "frame %d", frame);
        cr_assert_leq(listed[1].corner.x - left, hill, "frame %d", frame);
        hill = listed[1].corner.x - left;
    }
    expect_near(hill, roundf(156 + (128 - wu_camera(root).target.x * 16) * 0.3f));
}

Test(camera_2d, a_sprite_follows_its_heading_by_mirroring_or_turning) {
    put_sheet("art.png", 8, 4, 0);
    put_json("fox.json", "{'sprite': {'file': 'art.png', 'faces': 'right'}}");
    put_json("ship.json", "{'sprite': {'file': 'art.png', 'faces': 'up', 'rotates': true}}");
    wu_camera_2d(root, .view = WU_TOP_VIEW);
    WuEntity toys[] = {show("art", 0, 0, 0), show("fox", 0, 0, 0), show("ship", 0, 0, 0)};
    for (int i = 0; i < 3; i++) wu_face(root, toys[i], wu_vec3(-1, 0, 0));
    cr_assert_eq(list_sprites(1), 3, "%s", logged);
    cr_assert(listed[0].across.x == 8 && listed[1].across.x == -8);
    cr_assert(listed[2].across.x == 0 && listed[2].across.y == -8 && listed[2].down.x == 4);
}

Test(camera_2d, bursts_particles_beams_and_meshes_are_listed) {
    put_sheet("art.png", 8, 4, 0);
    put_json("puff.json", "{'sprite': {'file': 'art.png', 'cell': 4}, 'clips': {'idle': {'fps': 10}},"
                          "'particles': [{'count': 5, 'life': 0.2, 'size': 0.125}]}");
    put_json("crate.json", "{'parts': [{'shape': 'box', 'size': 1, 'color': '#ff8000'}]}");
    wu_camera_2d(root, .view = WU_SIDE_VIEW);
    wu_burst(root, "puff", .position = {1, 1, 0});
    step(7);
    cr_assert(list_sprites(1) == 6 && listed[0].source.x == 4 && listed[1].across.x == 2);
    step(7);
    wu_beam(root, .to = {3, 0, 0});
    show("crate", 0, 0, 0);
    cr_assert(list_sprites(1) == 3 && listed[0].color[1] == 128 && listed[2].across.x == 48);
    expect_near(listed[0].across.x, 16);
}

Test(camera_2d, flips_layers_and_zoom_are_hashed_but_the_windows_height_is_not) {
    WuEntity toy = wu_show(root, Toy, {0}, .position = {1, 0, 0});
    wu_camera_2d(root, .view = WU_SIDE_VIEW);
    step_in(640, 360, 0, 0);
    WuSnapshot *snapshot = wu_snapshot_create(world);
    wu_snapshot_save(snapshot);
    uint64_t hashes[5];
    for (int i = 0; i < 5; i++) {
        wu_snapshot_restore(snapshot);
        if (i == 2) wu_flip_sprite(wu_as(root, toy), true, false);
        if (i == 3) wu_set_sprite_layer(wu_as(root, toy), 0);
        if (i == 4) wu_zoom_camera(root, 2);
        step_in(i ? 1280 : 640, i ? 720 : 360, 0, 0);
        hashes[i] = wu_world_hash(world);
        cr_assert_eq(hashes[i] == hashes[0], i < 2, "%d", i);
    }
    wu_snapshot_destroy(snapshot);
}

/* A stretch along Z changes nothing but the way that a sprite is listed, so each way is the other's oracle. */
Test(camera_2d, plain_and_stretched_sprites_are_listed_alike) {
    put_sheet("art.png", 28, 5, 0);
    put_json(
        "toy.json",
        "{'sprite': {'file': 'art.png', 'cell': [7, 5], 'faces': 'left', 'scale': 2}, 'clips': {"
        "'idle': {'fps': 7, 'loop': true}, 'once': {'times': [0.1, 0.03, 0.2, 0.05], 'cues': {'a': 0.3}}}}");
    WuRandom *dice = wu_dice(root);
    WuEntity pairs[40][2];
    for (int i = 0; i < 40; i++, step(1)) {
        WuVec3 at = {wu_random_between(dice, -14, 14), wu_random_between(dice, -3, 3),
                     wu_random_between(dice, -5, 5)};
        for (int stretched = 0; stretched < 2; stretched++) {
            WuContext *toy = wu_as(root, pairs[i][stretched] = show("toy", at.x, at.y, at.z));
            if (stretched) wu_stretch(toy, wu_vec3(1, 1, 2));
            if (i % 4 == 1) wu_tint(toy, (WuColor){1, 0.3f, 0.5f, 0.7f}), wu_opacity(toy, 0.6f), wu_flash(toy);
            if (i % 2) wu_set_velocity(toy, toy->self, wu_vec3(at.z, at.y / 3, 0.3f));
            if (i % 3) wu_play_clip(toy, "once", 0);
            if (i % 5 == 0) wu_flip_sprite(toy, true, i % 10);
            wu_set_yaw(toy, toy->self, (float)i);
        }
    }
    for (int frame = 0; frame < 120; frame++) {
        if (frame % 20 == 0)
            wu_camera_2d(root, .view = 1 + frame / 60, .scaling = frame / 20 % 3, .width = 100, .height = 60,
                         .follows = pairs[1][0]);
        if (frame % 7 == 0)
            wu_play_clip(wu_as(root, pairs[1][0]), "once", 0),
                wu_play_clip(wu_as(root, pairs[1][1]), "once", 0);
        step(1);
        uint32_t count = list_sprites(frame % 2 ? 1 : 0.25f), matched = 0;
        for (const WuDrawnSprite *one = listed; one + 1 < listed + count; one++) {
            if (one->depth != one[1].depth) continue;
            cr_assert(one->source.x == one[1].source.x && one->across.x == one[1].across.x &&
                          one->down.y == one[1].down.y,
                      "frame %d", frame);
            expect_near(one->corner.x, one[1].corner.x);
            expect_near(one->corner.y, one[1].corner.y);
            cr_assert(memcmp(one->color, one[1].color, 4) == 0 && one->flash == one[1].flash);
            matched++;
        }
        cr_assert_gt(matched, 0);
    }
}
