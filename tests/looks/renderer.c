#include "screen.h"

#include "render/gl.h"
#include <SDL.h>

static void open_renderer(bool es) {
    open_screen(es);
    provide("floor", "{'lighting': {'sun_direction': [-1, 1, 0], 'vignette': 0},"
                     "'parts': [{'shape': 'plane', 'size': 200, 'color': '#808080'}]}");
    provide("ball",
            "{'parts': [{'name': 'ball', 'shape': 'sphere', 'size': 2, 'at': [0, 3, 0], 'color': '#ff0000'}],"
            "'clips': {'away': {'length': 1, 'loop': true, 'parts': {'ball': {'move': [[-4, 0, 0]]}}}}}");
    show_toy("floor", wu_vec3(0, 0, 0));
}

static void open_gl(void) { open_renderer(false); }
static void open_es(void) { open_renderer(true); }

TestSuite(renderer, .init = open_gl, .fini = close_screen);
TestSuite(renderer_es, .init = open_es, .fini = close_screen);

static void expect_a_posed_ball_and_its_shadow(WuQuality quality) {
    wu_renderer_set_quality(renderer, quality);
    float lit = seen_at(3, 0, 0).g;
    WuEntity ball = show_toy("ball", wu_vec3(0, 0, 0));
    cr_assert(is_red(seen_at(0, 3, 0)));
    cr_assert_lt(seen_at(3, 0, 0).g, lit - 0.05f);
    wu_play_clip(wu_as(root, ball), "away", 0);
    cr_assert(is_red(seen_at(-4, 3, 0)) && !is_red(seen_at(0, 3, 0)));
    expect_near(seen_at(3, 0, 0).g, lit);
    wu_hide(root, ball);
}

Test(renderer, each_quality_draws_a_posed_prefab_and_its_shadow) {
    for (WuQuality quality = WU_QUALITY_LOW; quality <= WU_QUALITY_HIGH; quality++)
        expect_a_posed_ball_and_its_shadow(quality);
}

Test(renderer_es, the_same_shaders_serve_es) {
    cr_assert(wu_gl.is_es);
    expect_a_posed_ball_and_its_shadow(WU_QUALITY_LOW);
    expect_a_posed_ball_and_its_shadow(WU_QUALITY_HIGH);
}

Test(renderer, tints_flashes_and_opacity_reach_the_picture) {
    WuEntity ball = show_toy("ball", wu_vec3(0, 0, 0));
    WuColor solid = seen_at(0, 3, 0);
    wu_opacity(wu_as(root, ball), 0.5f);
    WuColor faded = seen_at(0, 3, 0);
    cr_assert(faded.g > solid.g + 0.1f && faded.r > faded.g + 0.15f);
    wu_opacity(wu_as(root, ball), 1);
    wu_tint(wu_as(root, ball), wu_rgb(0x0000ff));
    cr_assert_gt(seen_at(0, 3, 0).b, seen_at(0, 3, 0).r + 0.2f);
    wu_flash(wu_as(root, ball));
    cr_assert_gt(seen_at(0, 3, 0).g, 0.6f);
}

Test(renderer, a_spotlight_lights_only_its_cone) {
    float inside = seen_at(0, 0, 0).r, outside = seen_at(4, 0, 0).r;
    wu_light(root, .position = {0, 5, 0}, .cone = 0.4f, .range = 20);
    cr_assert_gt(seen_at(0, 0, 0).r, inside + 0.1f);
    expect_near(seen_at(4, 0, 0).r, outside);
}

Test(renderer, particles_and_beams_reach_the_picture) {
    provide("puff",
            "{'particles': [{'count': 1, 'speed': 0, 'size': 2, 'look': 'ball', 'colors': ['#ff0000']}]}");
    wu_burst(root, "puff", .position = {3, 2, 0});
    wu_beam(root, .from = {-3, 1, -3}, .to = {-3, 1, 3}, .width = 1);
    cr_assert(is_red(seen_at(3, 2, 0)));
    cr_assert_gt(seen_at(-3, 1, 0).b, 0.9f);
}

Test(renderer, draw_calls_and_poses_dont_grow_with_a_crowd) {
    WuRenderStats stats[2];
    wu_renderer_set_quality(renderer, WU_QUALITY_LOW);
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < (round ? 2000 : 20); i++)
            show_toy("ball", wu_vec3((float)(i % 5 - 2), 0, (float)(i % 4)));
        wu_renderer_draw(renderer, world, 1, SIZE, SIZE);
        stats[round] = wu_renderer_stats(renderer);
    }
    cr_assert_eq(stats[1].drawn, 2021);
    cr_assert_leq(stats[1].draw_calls, stats[0].draw_calls);
    cr_assert_leq(stats[1].poses, 20);
}

Test(renderer, particles_beside_the_camera_dont_use_up_the_budget) {
    provide("puff",
            "{'particles': [{'count': 50, 'speed': 0, 'size': 2, 'look': 'ball', 'colors': ['#ff0000']}]}");
    wu_renderer_set_quality(renderer, WU_QUALITY_LOW);
    wu_burst(root, "puff", .position = {30, 7, 8});
    wu_burst(root, "puff", .position = {0, 2, 0});
    cr_assert(is_red(seen_at(0, 2, 0)));
}

Test(renderer, a_large_crowd_becomes_impostors_that_look_like_its_meshes) {
    wu_renderer_set_quality(renderer, WU_QUALITY_LOW);
    WuEntity moved = show_toy("ball", wu_vec3(0, 0, 0)), tinted = show_toy("ball", wu_vec3(4, 0, 0));
    wu_play_clip(wu_as(root, moved), "away", 0);
    wu_tint(wu_as(root, tinted), wu_rgb(0x0000ff));
    WuColor mesh = seen_at(-4, 3, 0);
    for (int i = 0; i < 2000; i++) show_toy("ball", wu_vec3(0, 0, -12));
    WuColor impostor = seen_at(-4, 3, 0);
    cr_assert_float_eq(impostor.r, mesh.r, 0.2, "%g and %g", impostor.r, mesh.r);
    cr_assert_gt(wu_renderer_stats(renderer).painted, 0);
    cr_assert(is_red(seen_at(-4, 3, 0)) && !is_red(seen_at(0, 3, 0)));
    cr_assert_gt(seen_at(4, 3, 0).b, seen_at(4, 3, 0).r + 0.2f);
    cr_assert_eq(wu_renderer_stats(renderer).impostors, 2002);
    cr_assert_eq(wu_renderer_stats(renderer).painted, 0);
}

GLuint wu_gpu_texture(const WuTexture *texture, GLint wrap);

Test(renderer, an_image_wider_than_the_driver_takes_is_made_to_fit) {
    GLint most = 0, width = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    uint8_t *pixels = calloc(most + 1, 4);
    wu_gpu_texture(&(WuTexture){pixels, most + 1, 1}, GL_REPEAT);
    free(pixels);
    __typeof__(glGetTexLevelParameteriv) *measure = SDL_GL_GetProcAddress("glGetTexLevelParameteriv");
    measure(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
    cr_assert(glGetError() == GL_NO_ERROR && width == most);
}
