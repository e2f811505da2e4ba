/* What the renderer puts on the screen, pixel by pixel. */
#include "stage.h"

#include "render/gl.h"
#include "render/renderer.h"
#include "window/screenshot.h"
#include <SDL.h>
#include <stb_image_write.h>

enum { BACKGROUND = 0x203040 };
static WuRenderer *renderer;
static uint8_t pixels[400 * 400 * 4];
static int width, height;

static void open_renderer(bool es) {
    open_stage();
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    cr_assert_eq(SDL_Init(SDL_INIT_VIDEO), 0, "%s", SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, es ? 0 : 3);
    cr_assert_not_null(SDL_GL_CreateContext(SDL_CreateWindow("", 0, 0, 16, 16, SDL_WINDOW_OPENGL)));
    renderer = wu_renderer_create(&problem);
    cr_assert_not_null(renderer, "%s", problem.text);
}

static void open_gl(void) { open_renderer(false); }
static void open_es(void) { open_renderer(true); }

static void close_renderer(void) {
    wu_renderer_destroy(renderer);
    close_stage();
}

TestSuite(pixels, .init = open_gl, .fini = close_renderer);
TestSuite(pixels_es, .init = open_es, .fini = close_renderer);

static WuPixelView draw(int across, int down) {
    WuScreenshot shot;
    width = across, height = down;
    cr_assert(wu_screenshot_begin(&shot, width, height, &problem));
    wu_renderer_draw(renderer, world, 1, width, height);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    cr_assert_eq(glGetError(), GL_NO_ERROR);
    wu_screenshot_end(&shot);
    bool fatal;
    cr_assert_null(wu_renderer_refusal(renderer, &fatal), "%s", wu_renderer_refusal(renderer, &fatal));
    return wu_pixel_view(wu_camera_view(world, 1), (float)width, (float)height);
}

static uint32_t at(int x, int y) {
    const uint8_t *pixel = pixels + ((size_t)(height - 1 - y) * width + x) * 4;
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

static int modulo(int value, int by) { return (value % by + by) % by; }

/* A floor of 8 by 8 cells, cut from the middle of a sheet so that any bleeding shows. */
static void lay_tiles(WuScaling scaling, float far) {
    put_sheet("sheet.png", 24, 24, 0);
    put_json("tile.json", "{'sprite': {'file': 'sheet.png', 'cell': 8, 'pivot': 'top_left'}, 'clips': {'idle': "
                          "{'frames': [4]}}}");
    for (int i = 0; i < 24 * 24; i++)
        show("tile", far + (float)(i % 24 - 12) / 2, 0, (float)(i / 24 % 24 - 12) / 2);
    wu_camera_2d(root, .view = WU_TOP_VIEW, .width = 48, .height = 32, .scaling = scaling,
                 .background = wu_rgb(0xff00ff));
}

static const int sizes[][2] = {{48, 32},   {95, 63},   {96, 64},   {145, 97},
                               {199, 131}, {241, 399}, {337, 225}, {400, 270}};

static void expect_whole_pixels(WuScaling scaling, float far) {
    lay_tiles(scaling, far);
    for (int i = 0; i < 24; i++) {
        wu_pan_camera(root, wu_vec3(far + (float)i * 0.0391f, 0, (float)i * -0.0217f));
        step(1);
        WuPixelView view = draw(sizes[i % 8][0], sizes[i % 8][1]);
        int scale = (int)view.scale, left = (int)lroundf(view.corner.x * view.scale),
            top = (int)lroundf(view.corner.y * view.scale);
        if (scaling == WU_SCALE_PIXELS) cr_assert(left % scale == 0 && top % scale == 0);
        int wrong = 0;
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++)
                wrong += at(x, y) != coded(8 + modulo(left + x, 8 * scale) / scale,
                                           8 + modulo(top + y, 8 * scale) / scale, 0);
        cr_assert_eq(wrong, 0, "%d pixels are wrong at %dx%d", wrong, width, height);
    }
}

Test(pixels, each_pixel_of_the_art_is_an_exact_square_of_its_colour_at_any_size) {
    expect_whole_pixels(WU_SCALE_PIXELS, 0);
}
Test(pixels, so_it_is_when_the_camera_moves_by_the_windows_pixels) { expect_whole_pixels(WU_SCALE_WHOLE, 0); }
Test(pixels, and_ten_kilometres_out) { expect_whole_pixels(WU_SCALE_WHOLE, 10000); }
Test(pixels_es, each_pixel_is_exact) { expect_whole_pixels(WU_SCALE_PIXELS, 0); }

Test(pixels, any_other_scale_shows_no_seam_and_nothing_of_the_next_cell) {
    lay_tiles(WU_SCALE_ANY, 0);
    for (int i = 0; i < 24; i++) {
        wu_pan_camera(root, wu_vec3((float)i * 0.0391f, 0, (float)i * -0.0217f));
        wu_zoom_camera(root, 0.6f + (float)i * 0.047f);
        step(1);
        draw(sizes[i % 8][0], sizes[i % 8][1]);
        int wrong = 0;
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                uint32_t red = at(x, y) >> 16, green = at(x, y) >> 8 & 255;
                wrong += red < 33 || red > 61 || green < 34 || green > 62 || (at(x, y) & 255) != 11;
            }
        }
        cr_assert_eq(wrong, 0, "%d pixels are wrong at %dx%d", wrong, width, height);
    }
}

/* One to one, with the origin at pixel (16, 16). */
static void look_closely(void) {
    wu_camera_2d(root, .view = WU_SIDE_VIEW, .width = 32, .height = 32, .background = wu_rgb(BACKGROUND));
}

Test(pixels, flips_and_quarter_turns_keep_every_pixel) {
    put_sheet("art.png", 6, 4, 0);
    look_closely();
    WuContext *toy = wu_as(root, show("art", 0, 0, 0));
    for (int way = 0; way < 4; way++) {
        wu_flip_sprite(toy, way == 1, way == 2);
        wu_turn_sprite(toy, way == 3 ? WU_PI / 2 : 0);
        draw(32, 32);
        for (int i = 0; i < 24; i++) {
            int x = i % 6, y = i / 6;
            uint32_t seen[] = {at(13 + x, 12 + y), at(18 - x, 12 + y), at(13 + x, 19 - y), at(12 + y, 18 - x)};
            cr_assert_eq(seen[way], coded(x, y, 0), "way %d, pixel %d", way, i);
        }
    }
    cr_assert_eq(at(0, 0), BACKGROUND);
}

Test(pixels, layers_come_before_depth_and_many_sheets_are_one_call) {
    look_closely();
    WuEntity toys[9];
    for (int i = 0; i < 9; i++) {
        char name[16];
        sprintf(name, "art%d.png", i);
        put_sheet(name, 2, 2, i);
        name[4] = 0;
        toys[i] = show(name, 0, 0, (float)(i * 4 % 9) * 0.37f - 2);
    }
    draw(32, 32);
    cr_assert_eq(at(15, 14), coded(0, 0, 2));
    cr_assert_eq(wu_renderer_stats(renderer).draw_calls, 1);
    wu_set_sprite_layer(wu_as(root, toys[2]), -1);
    draw(32, 32);
    cr_assert_eq(at(15, 14), coded(0, 0, 4));
    wu_set_sprite_layer(wu_as(root, toys[0]), 300);
    wu_set_sprite_layer(wu_as(root, toys[1]), 200);
    draw(32, 32);
    cr_assert_eq(at(15, 14), coded(0, 0, 0));
}

static void expect_color(uint32_t seen, int red, int green, int blue) {
    cr_assert(abs((int)(seen >> 16) - red) <= 1 && abs((int)(seen >> 8 & 255) - green) <= 1 &&
                  abs((int)(seen & 255) - blue) <= 1,
              "%06x", seen);
}

Test(pixels, tints_flashes_and_opacity_work_on_what_is_opaque) {
    static const uint8_t art[] = {200, 100, 40, 255, 200, 100, 40, 128, 200, 100, 40, 0, 0, 0, 0, 255};
    stbi_write_png(in_scratch("art.png"), 4, 1, 4, art, 0);
    look_closely();
    WuContext *toy = wu_as(root, show("art", 0, 0, 0));
    draw(32, 32);
    cr_assert(at(14, 15) == 0xc86428 && at(16, 15) == BACKGROUND);
    expect_color(at(15, 15), 116, 74, 52);
    wu_tint(toy, wu_rgb(0x80ff00));
    wu_opacity(toy, 0.5f);
    draw(32, 32);
    expect_color(at(14, 15), 66, 74, 32);
    wu_opacity(toy, 1);
    wu_flash(toy);
    draw(32, 32);
    cr_assert(at(14, 15) == 0xffffff && at(17, 15) == 0xffffff && at(16, 15) == BACKGROUND);
}

Test(pixels, a_large_repeating_sky_fills_the_view_wherever_the_camera_is) {
    put_sheet("sky.png", 1088, 64, 3);
    put_json("far.json",
             "{'sprite': {'file': 'sky.png', 'parallax': 0.5, 'repeat': 'xy', 'pivot': 'top_left'}}");
    look_closely();
    show("far", 0, 0, 0);
    wu_pan_camera(root, wu_vec3(-407, 55, 0));
    step(1);
    draw(32, 32);
    for (int i = 0; i < 32 * 32; i++)
        cr_assert_eq(at(i % 32, i / 32),
                     coded(modulo(i % 32 - 16 - 407 * 8, 64), modulo(i / 32 - 16 - 55 * 8, 64), 3));
}

Test(pixels, a_3d_camera_draws_a_card_behind_what_is_nearer) {
    put_sheet("art.png", 16, 16, 0);
    put_json("wall.json", "{'parts': [{'shape': 'box', 'size': [4, 4, 0.1], 'color': '#ff0000', 'glow': 1}]}");
    wu_cut_camera(root, (WuCamera){.position = {0, 0, 2}, .fov = WU_DEGREES(90)});
    wu_flip_sprite(wu_as(root, show("art", 0, 0, 0)), true, false);
    show("wall", 2, 0, 1);
    show("wall", 0, 0, -1);
    for (WuQuality quality = WU_QUALITY_LOW; quality <= WU_QUALITY_HIGH; quality++) {
        wu_renderer_set_quality(renderer, quality);
        draw(128, 128);
        cr_assert(at(48, 32) == coded(15, 0, 0) && at(61, 63) == coded(9, 15, 0), "%06x", at(48, 32));
        cr_assert(at(70, 50) >> 16 > 200 && at(40, 50) >> 16 > 200);
    }
}
