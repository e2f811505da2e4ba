#include "support/space.h"
#include "support/terrain.h"

TestSuite(ground, .init = open_world, .fini = close_world);

static Terrain terrain;

static void steer(WuEntity entity, float x, float z) { wu_steer(wu_as(root, entity), wu_vec3(x, 0, z)); }

static WuEntity walker_at(WuVec3 position, WuBody body) {
    WuEntity entity = thing_at(position.x, position.y, position.z);
    cr_assert(wu_set_body(root, entity, &body), "%s", logged);
    return entity;
}

static WuObstacle add_terrain(bool mesh, float height) {
    shape_terrain(&terrain, height);
    WuSolid solid = terrain_solid(&terrain, mesh);
    return wu_add_solid(root, &solid);
}

static WuObstacle add_quad(WuVec3 a, WuVec3 b, WuVec3 c, WuVec3 d) {
    const WuVec3 corners[] = {a, b, c, a, c, d};
    return wu_solid(root, .vertices = corners, .vertex_count = 6);
}

static float grade_of(float degrees) { return wu_sin(WU_DEGREES(degrees)) / wu_cos(WU_DEGREES(degrees)); }

Test(ground, any_radius_walks_up_a_ramp_onto_a_box_and_down_again_with_its_feet_on_the_slope) {
    wu_solid(root, .position = {0, 0, 5}, .size = {400, 7, 10}, .ramp = true);
    wu_solid(root, .position = {0, 0, 60}, .size = {400, 7, 100});
    const float radii[] = {0.05f, 0.4f, 1, 3, 9};
    for (size_t i = 0; i < WU_COUNT(radii); i++) {
        WuEntity body = body_at(0, -15, radii[i]);
        for (int way = 1; way >= -1; way -= 2) {
            steer(body, 0, 6 * (float)way);
            for (int tick = 0; tick < 400; tick++) {
                step(1);
                cr_assert(wu_grounded(root, body), "radius %g at %g", radii[i], at(body).z);
                expect_near(at(body).y, wu_clamp(0.7f * at(body).z, 0, 7), 2e-3);
            }
            expect_near(at(body).z, way > 0 ? 25 : -15, 0.01);
        }
        wu_hide(root, body);
    }
}

Test(ground, a_ramp_is_a_wall_from_its_sides_and_its_high_end) {
    wu_solid(root, .size = {4, 3, 6}, .ramp = true, .yaw = WU_DEGREES(90));
    WuEntity behind = body_at(8, 0, 0.5f), beside = body_at(1, 8, 0.5f), low = body_at(-2.8f, -8, 0.5f);
    steer(behind, -3, 0), steer(beside, 0, -3), steer(low, 0, 3);
    step(300);
    expect_point(at(behind), 3.5f, 0, 0, 0.01);
    expect_point(at(beside), 1, 0, 2.5f, 0.01);
    expect_point(at(low), -2.8f, 0, 7, 0.01);
}

Test(ground, each_body_has_its_own_slope_and_step) {
    wu_solid(root, .position = {0, 0, 2}, .size = {20, 4 * grade_of(55), 4}, .ramp = true);
    wu_solid(root, .position = {0, 0, -12}, .size = {20, 0.6f, 20});
    WuEntity person = walker_at(wu_vec3(-4, 0, -1), (WuBody){0.4f});
    WuEntity goat =
        walker_at(wu_vec3(4, 0, -1), (WuBody){0.4f, .step_height = 0.7f, .max_slope = WU_DEGREES(60)});
    steer(person, 0, 2), steer(goat, 0, 2);
    step(120);
    expect_point(at(person), -4, 0, -0.4f, 0.01);
    expect_point(at(goat), 4, 3 * grade_of(55), 3, 0.01);
    steer(person, 0, -2), steer(goat, 0, -2);
    step(240);
    expect_point(at(person), -4, 0, -1.6f, 0.01);
    expect_point(at(goat), 4, 0.6f, -5, 0.01);
}

Test(ground, a_slope_of_just_the_limit_can_be_walked) {
    wu_solid(root, .position = {0, 0, 5}, .size = {4, 10, 10}, .ramp = true);
    WuEntity body = body_at(0, -1, 0.4f);
    steer(body, 0, 3);
    step(120);
    expect_point(at(body), 0, 5, 5, 0.01);
}

Test(ground, a_body_slides_off_a_steep_slope_and_cannot_jump_up_it) {
    wu_solid(root, .position = {0, 0, 5}, .size = {20, 20, 10}, .ramp = true);
    WuEntity body = walker_at(wu_vec3(0, 15, 6), (WuBody){0.4f});
    steer(body, 0, 4);
    step(180);
    for (int tick = 0; tick < 600; tick++) {
        wu_jump(root, body, 5);
        step(1);
        cr_assert_lt(at(body).y, 1.4f);
    }
}

Test(ground, a_body_rests_in_a_gully_and_can_jump_there) {
    wu_floor(root, .bottomless = true);
    add_quad(wu_vec3(-2, 6, -9), wu_vec3(0, 0, -9), wu_vec3(0, 0, 9), wu_vec3(-2, 6, 9));
    add_quad(wu_vec3(2, 6, -9), wu_vec3(0, 0, -9), wu_vec3(0, 0, 9), wu_vec3(2, 6, 9));
    WuEntity body = walker_at(wu_vec3(0.5f, 40, 0), (WuBody){0.5f});
    step(400);
    WuVec3 rest = at(body);
    expect_point(rest, 0, 1.5f, 0, 0.1);
    step(60);
    expect_point(at(body), rest.x, rest.y, rest.z, 0.005);
    cr_assert(wu_jump(root, body, 4));
}

static void expect_on_the_hills(bool mesh) {
    wu_floor(root, .width = 56, .depth = 56, .bottomless = mesh);
    cr_assert_not(wu_is_null(add_terrain(mesh, 2)), "%s", logged);
    WuEntity bodies[40];
    for (int i = 0; i < 40; i++)
        bodies[i] = body_at((float)(i % 8) * 6 - 21, floorf((float)i / 8) * 9 - 18, 0.2f + 0.03f * (float)i);
    step(60);
    for (int tick = 0; tick < 900; tick++) {
        for (int i = 0; i < 40 && tick % 100 == 0; i++)
            wu_steer(wu_as(root, bodies[i]), wu_times(wu_heading((float)(i * 7 + tick)), 2 + (float)i));
        step(1);
        for (int i = 0; i < 40; i++) {
            cr_assert(wu_grounded(root, bodies[i]), "body %d in tick %d, at (%g, %g, %g)", i, tick,
                      at(bodies[i]).x, at(bodies[i]).y, at(bodies[i]).z);
            WuHit hit = wu_ray(root, .from = wu_add(at(bodies[i]), wu_vec3(0, 9, 0)), .direction.y = -1,
                               .solids_only = true);
            expect_near(at(bodies[i]).y, hit.point.y, 1e-3);
            expect_near(at(bodies[i]).y, wu_ground_at(root, at(bodies[i])).point.y, 1e-3);
        }
    }
}

Test(ground, bodies_keep_to_a_height_field_above_and_below_zero) { expect_on_the_hills(false); }
Test(ground, bodies_keep_to_a_mesh) { expect_on_the_hills(true); }

Test(ground, a_basement_and_a_pit) {
    wu_floor(root, .bottomless = true);
    wu_solid(root, .position = {0, -0.2f, -5}, .size = {10, 0.2f, 10});
    wu_solid(root, .position = {0, -4, 4}, .size = {4, 4, 8}, .ramp = true, .yaw = WU_PI);
    wu_solid(root, .position = {0, -5, 0}, .size = {20, 1, 24});
    WuEntity body = body_at(0, -3, 0.4f);
    steer(body, 0, 3);
    step(240);
    expect_point(at(body), 0, -4, 9, 0.01);
    cr_assert(wu_is_free(root, wu_vec3(4, -4, -5), 0.4f));
    cr_assert_not(wu_is_free(root, wu_vec3(0, 0, 20), 0.4f));
    cr_assert_not(wu_ground_at(root, wu_vec3(0, 0, 20)).found);
    expect_near(wu_ground_at(root, wu_vec3(4, -1, -5)).point.y, -4, 0);
    expect_near(wu_ground_at(root, wu_vec3(4, -0.1f, -5)).point.y, 0, 0);
    step(240);
    cr_assert_not(wu_grounded(root, body));
    cr_assert_lt(at(body).y, -30);
}

Test(ground, a_mesh_has_storeys_ceilings_and_stairs) {
    for (int i = 0; i < 10; i++) {
        float z = 0.25f * (float)i, y = 0.2f * (float)i, back = i == 9 ? 9 : z + 0.25f;
        add_quad(wu_vec3(-2, y, z), wu_vec3(2, y, z), wu_vec3(2, y + 0.2f, z), wu_vec3(-2, y + 0.2f, z));
        add_quad(wu_vec3(-2, y + 0.2f, z), wu_vec3(2, y + 0.2f, z), wu_vec3(2, y + 0.2f, back),
                 wu_vec3(-2, y + 0.2f, back));
    }
    WuEntity climber = body_at(0, -2, 0.45f), low = walker_at(wu_vec3(-6, 0, 7), (WuBody){0.4f, 1.5f});
    WuEntity tall = walker_at(wu_vec3(6, 0, 4), (WuBody){0.4f, 2.2f});
    steer(climber, 0, 3), steer(low, 2, 0), steer(tall, -2, 0);
    step(180);
    expect_point(at(climber), 0, 2, 7, 0.01);
    expect_point(at(low), 0, 0, 7, 0.01);
    expect_point(at(tall), 2.4f, 0, 4, 0.01);
    steer(low, 0, 0);
    wu_jump(root, low, 50);
    step(1);
    expect_near(at(low).y, 0.5, 2e-3);
}

Test(ground, one_way_solids_are_jumped_through_landed_on_and_dropped_from) {
    const WuVec3 sheet[] = {{5, 2, -3}, {15, 2, -3}, {10, 2, 6}};
    wu_solid(root, .position = {0, 1.5f, 0}, .size = {4, 0.5f, 4}, .one_way = true);
    wu_solid(root, .vertices = sheet, .vertex_count = 3, .one_way = true);
    for (int i = 0; i < 2; i++) {
        float x = 10 * (float)i;
        WuEntity body = walker_at(wu_vec3(x, 0, 0), (WuBody){0.4f, 2.5f});
        expect_point(at(body), x, 0, 0, 0);
        cr_assert_not(wu_drop_through(root, body));
        wu_jump(root, body, 6.1f);
        step(120);
        cr_assert_eq(at(body).y, 0);
        wu_jump(root, body, 7);
        step(120);
        cr_assert_eq(at(body).y, 2);
        cr_assert(wu_drop_through(root, body));
        step(60);
        expect_point(at(body), x, 0, 0, 0);
        cr_assert(wu_in_sight(root, wu_vec3(x, 1, 0), wu_vec3(x, 5, 0)));
        cr_assert_not(wu_in_sight(root, wu_vec3(x, 5, 0), wu_vec3(x, 1, 0)));
    }
}

Test(ground, a_moving_solid_carries_and_turns_what_stands_on_it) {
    WuEntity raft = thing_at(0, 1, 0);
    wu_solid(root, .size = {6, 0.5f, 6}, .follows = raft);
    wu_solid(root, .position = {2.9f, 0.5f, 0}, .size = {0.2f, 1, 6}, .follows = raft);
    wu_solid(root, .position = {-1.5f, 0.5f, 0}, .size = {2, 1, 4}, .ramp = true, .follows = raft);
    WuEntity rider = walker_at(wu_vec3(2.4f, 1.5f, 0), (WuBody){0.4f}),
             sloped = walker_at(wu_vec3(-1.5f, 2, 0), (WuBody){0.4f});
    const WuVec3 velocities[] = {{3, 1, 0}, {-90, 200, 40}, {20, -150, 0}};
    for (int leg = 0; leg < 3; leg++) {
        wu_set_velocity(root, raft, velocities[leg]);
        for (int tick = 0; tick < 60; tick++) {
            wu_set_yaw(root, raft, wu_yaw(root, raft) + 0.02f);
            step(1);
            cr_assert(wu_grounded(root, rider) && wu_grounded(root, sloped));
        }
        WuVec3 one = wu_add(at(raft), wu_rotate(wu_vec3(2.4f, 0.5f, 0), wu_yaw(root, raft)));
        WuVec3 other = wu_add(at(raft), wu_rotate(wu_vec3(-1.5f, 1, 0), wu_yaw(root, raft)));
        expect_point(at(rider), one.x, one.y, one.z, 0.01);
        expect_point(at(sloped), other.x, other.y, other.z, 0.01);
        expect_near(wu_yaw(root, rider), wu_yaw(root, raft), 1e-3);
        cr_assert_eq(wu_speed(root, rider), 0);
    }
}

Test(ground, a_moving_solid_shoves_bodies_catches_them_and_leaves_them_at_a_wall) {
    WuEntity door = thing_at(0, 0, 0), lift = thing_at(20, -50, 0), belt = thing_at(40, 0, 0);
    wu_solid(root, .size = {0.2f, 2, 4}, .follows = door);
    wu_solid(root, .size = {4, 0.1f, 4}, .follows = lift);
    wu_solid(root, .size = {20, 0.2f, 4}, .follows = belt);
    wu_solid(root, .position = {43, 0.3f, 0}, .size = {1, 2, 4});
    WuEntity shoved = body_at(2, 0, 0.5f), falling = walker_at(wu_vec3(20, 30, 0), (WuBody){0.5f});
    WuEntity stopped = walker_at(wu_vec3(40, 0.2f, 0), (WuBody){0.5f});
    wu_set_velocity(root, door, wu_vec3(5, 0, 0));
    wu_set_velocity(root, lift, wu_vec3(0, 300, 0));
    wu_set_velocity(root, belt, wu_vec3(5, 0, 0));
    step(60);
    expect_point(at(shoved), 5.6f, 0, 0, 0.01);
    expect_point(at(falling), 20, 250.1f, 0, 0.01);
    expect_point(at(stopped), 42, 0.2f, 0, 0.01);
    wu_hide(root, lift);
    step(60);
    expect_near(at(falling).y, 250.1f, 0.01);
}

Test(ground, a_fast_solid_does_not_pass_through_a_body) {
    WuEntity train = thing_at(0, 0, 0), body = body_at(10, 0, 0.3f);
    wu_solid(root, .size = {0.1f, 2, 4}, .follows = train);
    wu_set_velocity(root, train, wu_vec3(170, 0, 0));
    step(30);
    expect_point(at(body), 85.35f, 0, 0, 0.01);
}

Test(ground, a_walker_is_not_stopped_by_the_solid_that_follows_it) {
    WuEntity tortoise = body_at(0, 0, 0.8f);
    wu_solid(root, .size.y = 1.7f, .radius = 0.8f, .follows = tortoise);
    WuEntity rider = walker_at(wu_vec3(0, 3, 0), (WuBody){0.3f});
    step(60);
    steer(tortoise, 0, 2);
    step(120);
    expect_point(at(tortoise), 0, 0, 4, 0.01);
    expect_point(at(rider), 0, 1.7f, 4, 0.01);
}

Test(ground, nothing_falls_through_at_any_speed) {
    wu_floor(root, .width = 56, .depth = 56, .bottomless = true);
    WuRandom *dice = wu_dice(root);
    for (int round = 0; round < 4; round++) {
        WuObstacle hills = add_terrain(round & 1, round < 2 ? 2 : 9);
        WuEntity bodies[60];
        for (int i = 0; i < 60; i++)
            bodies[i] = walker_at(wu_vec3((float)i * 0.8f - 24, 20, (float)(i % 7) * 6 - 18),
                                  (WuBody){0.05f + 0.015f * (float)i});
        for (int tick = 0; tick < 60; tick++) {
            for (int i = tick % 10; i < 60; i += 10) {
                float most = i % 9 == 2 ? WU_MAX_COORDINATE : i % 3 ? 100 : 8;
                wu_set_velocity(root, bodies[i],
                                wu_vec3(wu_random_between(dice, -most, most), wu_random_between(dice, -most, 9),
                                        wu_random_between(dice, -most, most)));
            }
            step(1);
            for (int i = 0; i < 60; i++)
                cr_assert_geq(at(bodies[i]).y, wu_ground_at(root, at(bodies[i])).point.y - 2e-3f,
                              "round %d, body %d, tick %d: at (%g, %g, %g) under %g", round, i, tick,
                              at(bodies[i]).x, at(bodies[i]).y, at(bodies[i]).z,
                              wu_ground_at(root, at(bodies[i])).point.y);
        }
        for (int i = 0; i < 60; i++) wu_hide(root, bodies[i]);
        wu_obstacle_end(root, hills);
    }
}

Test(ground, a_mesh_with_holes_slivers_and_nan_is_used_as_far_as_it_can_be) {
    wu_floor(root, .bottomless = true);
    const WuVec3 corners[] = {{-5, 0, -5},        {0, 0, -5},  {0, 0, 5},    {0, 0, 5},       {-5, 0, -5},
                              {-5, 0, 5},                                    /* Both windings. */
                              {0.2f, 0, -5},      {9, 0, 0},   {0.2f, 0, 5}, /* Past a crack. */
                              {1, 0, 1},          {1, 0, 1},   {2, 0, 2},    {-1, 0, -4},     {-1, 1e-6f, 0},
                              {-1 + 1e-7f, 0, 4}, {NAN, 0, 0}, {1, 0, 0},    {0, 0, INFINITY}};
    cr_assert_not(
        wu_is_null(wu_solid(root, .vertices = corners, .vertex_count = WU_COUNT(corners), .name = "cave")));
    expect_logged("mesh \"cave\": triangle 5 has a corner that is not a number");
    expect_no_errors();
    WuEntity body = body_at(-4, 0, 0.4f);
    steer(body, 2, 0);
    for (int tick = 0; tick < 240; tick++) {
        step(1);
        cr_assert(wu_grounded(root, body));
    }
    expect_point(at(body), 4, 0, 0, 0.01);
}

Test(ground, what_cannot_be_used_is_refused_by_name) {
    const WuVec3 line[] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}};
    const uint32_t indices[] = {0, 1, 2, 0, 1, 3};
    const float heights[] = {0, 1, 2, NAN};
    const struct {
        WuSolid solid;
        const char *cause;
    } bad[] = {
        {{.vertices = line, .vertex_count = 3, .name = "a"},
         "mesh \"a\" has no triangle to use: 1 have no area"},
        {{.vertices = line, .vertex_count = 2, .name = "b"},
         "mesh \"b\" needs three corners for each triangle"},
        {{.vertices = line, .vertex_count = 3, .indices = indices, .index_count = 6},
         "triangle 1 names vertex 3"},
        {{.vertices = line, .vertex_count = 3, .indices = indices, .index_count = UINT32_MAX},
         "the most is 4000000"},
        {{.vertices = line, .vertex_count = 3, .size = {2, 2, 2}}, "can't have a size"},
        {{.vertex_count = 3}, "has no vertices"},
        {{.heights = heights, .columns = 2, .rows = 2, .size = {1, 1, 1}, .name = "%s"},
         "\"%s\": the height in column 1 of row 1"},
        {{.heights = heights, .columns = 4, .rows = 1, .size = {1, 1, 1}}, "4 columns and 1 rows"},
        {{.heights = heights, .columns = 65536, .rows = 65536}, "at most 16777216 heights"},
        {{.ramp = true}, "ramp \"unnamed\" needs its width and depth"},
        {{.size = {1, -1, 1}, .name = "keep"},
         "solid \"keep\": size.y is -1, and must be a number from 0 to 100000"},
        {{.size = {1, 1, 1}, .color.a = 1}, "which has no colour"},
        {{.ramp = true, .radius = 1}, "only one of"},
    };
    for (size_t i = 0; i < WU_COUNT(bad); i++) {
        cr_assert(wu_is_null(wu_add_solid(root, &bad[i].solid)));
        expect_logged(bad[i].cause);
    }
    cr_assert_not(wu_body(root, thing_at(0, 0, 0), .radius = 1, .max_slope = 45));
    expect_logged("given in radians");
}

Test(ground, rays_hit_surfaces_where_their_triangles_are) {
    wu_floor(root, .bottomless = true);
    WuRandom *dice = wu_dice(root);
    WuRay rays[400];
    WuHit hits[400];
    for (int mesh = 0; mesh < 2; mesh++) {
        WuObstacle hills = add_terrain(mesh, 4);
        for (int i = 0; i < 400; i++) {
            WuVec3 from = {wu_random_between(dice, -29, 29), wu_random_between(dice, 4.1f, 9),
                           wu_random_between(dice, -29, 29)};
            /* Half are aimed at a vertex, where a crack would be. */
            WuVec3 to = i % 2 ? wu_vec3(from.z, -5, -from.x)
                              : terrain.vertices[(5 + i % 31) * TERRAIN_SIDE + 5 + i % 29];
            if (!mesh) rays[i] = (WuRay){from, wu_subtract(to, from)};
            WuHit hit = wu_cast_ray(root, &rays[i]);
            cr_assert(hit.solid, "ray %d", i);
            expect_near(hit.point.y, wu_ground_at(root, hit.point).point.y, 2e-3);
            cr_assert_lt(wu_dot(hit.normal, rays[i].direction), 0);
            cr_assert(wu_in_sight(root, rays[i].from, hit.point), "ray %d", i);
            cr_assert(wu_in_sight(root, hit.point, wu_add(hit.point, wu_vec3(0, 1, 0))));
            if (mesh && i % 2) expect_near(hit.distance, hits[i].distance, 2e-3);
            hits[i] = hit;
        }
        wu_obstacle_end(root, hills);
    }
}

Test(ground, rays_give_the_normals_of_a_ramp) {
    wu_solid(root, .size = {2, 4, 4}, .ramp = true);
    expect_point(wu_ray(root, .from = {0, 2, -9}, .direction.z = 1).normal, 0, 0.7071f, -0.7071f, 1e-3);
    expect_point(wu_ray(root, .from = {0, 2, 9}, .direction.z = -1).normal, 0, 0, 1, 1e-3);
    expect_point(wu_ray(root, .from = {9, 1, 0}, .direction.x = -1).point, 1, 1, 0, 1e-3);
    cr_assert_not(wu_ray(root, .from = {9, 3, 0}, .direction.x = -1).solid);
    cr_assert_eq(wu_ray(root, .from = {0, 1, 1}, .direction.y = 1).distance, 0);
    expect_point(wu_ground_at(root, wu_vec3(0, 0, 1)).normal, 0, 0.7071f, -0.7071f, 1e-3);
}

Test(ground, the_camera_and_the_pointer_respect_hills_and_valleys) {
    add_terrain(false, 4);
    WuEntity hero = body_at(-5, 0, 0.4f);
    step(120);
    cr_assert_lt(at(hero).y, -1);
    wu_orbit(root, .entity = hero, .distance = 12, .height = 1, .pitch = WU_DEGREES(-5));
    for (int tick = 0; tick < 300; tick++) {
        wu_turn_camera(root, 0.05f, 0.003f);
        step(1);
        WuCamera camera = wu_camera(root);
        cr_assert_geq(camera.position.y, wu_ground_at(root, camera.position).point.y + 0.249f);
        cr_assert_gt(wu_distance(camera.position, camera.target), 1.5f);
        cr_assert(wu_in_sight(root, camera.target, camera.position));
        WuVec3 picked = wu_screen_on_floor(root, (WuVec2){0.5f, 0.95f});
        if (tick > 100) expect_near(picked.y, wu_ground_at(root, picked).point.y, 2e-3);
    }
    for (int i = 0; i < 50; i++) {
        WuVec3 outside = wu_off_screen(root, (float)i / 50, 1);
        cr_assert_not(wu_on_screen(root, outside, 0));
        expect_near(outside.y, wu_ground_at(root, outside).point.y, 1e-3);
    }
}

Test(ground, hard_56_a_body_that_walks_into_a_corner_has_no_speed) {
    wu_solid(root, .position = {0, 0, 1}, .size = {20, 2, 1});
    wu_solid(root, .position = {1, 0, 0}, .size = {1, 2, 20});
    wu_solid(root, .position = {-1.8f, 0, -30}, .size = {0.2f, 2, 12}, .yaw = 0.3f);
    wu_solid(root, .position = {1.8f, 0, -30}, .size = {0.2f, 2, 12}, .yaw = -0.3f);
    WuEntity steered = body_at(-3, -3, 0.5f), thrown = body_at(5, 5, 0.5f), wedged = body_at(0.5f, -34, 0.5f);
    WuEntity sliding = body_at(3, -1, 0.5f);
    steer(steered, 4, 1), steer(wedged, 0, 4), steer(sliding, 1, 4);
    wu_set_velocity(root, thrown, wu_vec3(-3, 0, -2));
    step(300);
    expect_near(wu_speed(root, steered), 0, 0.01);
    expect_near(wu_speed(root, thrown), 0, 0.01);
    expect_near(wu_speed(root, wedged), 0, 0.01);
    expect_near(wu_speed(root, sliding), 1, 0.01);
}

Test(ground, a_giant_parts_a_crowd) {
    WuEntity giant = thing_at(0, 0, 0), small = body_at(41, 0, 0.4f);
    cr_assert(wu_body(root, giant, .radius = 40, .firm = true));
    steer(giant, 2, 0);
    step(300);
    cr_assert_gt(wu_distance_between(root, giant, small), 40);
    cr_assert_eq(wu_count_near(root, .center = {-29, 0, 0}, .radius = 0.1f, .touching = true), 1);
}

static uint32_t lines_of(WuSketchPart part) {
    static WuSketchLine lines[200];
    return wu_sketch_lines(world, &(WuSketch){.reach = 30, .parts = part}, lines, WU_COUNT(lines));
}

Test(ground, a_sketch_has_the_edges_of_what_is_within_reach) {
    wu_solid(root, .size = {1, 1, 1});
    wu_solid(root, .position = {100, 0, 0}, .size = {1, 1, 1});
    wu_solid(root, .position = {5, 0, 0}, .size = {1, 1, 2}, .ramp = true, .one_way = true);
    wu_zone(root, .position = {9, 0, 0}, .size = {2, 2, 2});
    cr_assert_eq(lines_of(WU_SKETCH_SOLID), 12);
    cr_assert_eq(lines_of(WU_SKETCH_ONE_WAY), 12);
    cr_assert_eq(lines_of(WU_SKETCH_ZONE), 12);
    body_at(9, 0, 0.5f);
    step(1);
    cr_assert(lines_of(WU_SKETCH_ZONE) == 0 && lines_of(WU_SKETCH_BUSY_ZONE) == 12);
    cr_assert_eq(lines_of(WU_SKETCH_BODY), 2 * 12 + 4 + 1);
    add_terrain(true, 2);
    cr_assert_eq(lines_of(WU_SKETCH_SOLID), 200);
}
