/* What the canvas puts in pixels, under GL and GL ES. */
#include "canvas/canvas.h"

#include "canvas/faces.h"
#include "pixels.h"
#include "render/gl.h"
#include "support/scratch.h"
#include <SDL.h>
#include <criterion/criterion.h>
#include <stb_image_write.h>
#include <sys/stat.h>

enum { SIZE = 200 };
static WuFonts *fonts;
static WuCanvas *canvas;
static uint8_t pixels[SIZE][SIZE][4];
static uint32_t draw_calls;
static const WuColor white = {1, 1, 1, 1}, red = {1, 0, 0, 1}, blue = {0, 0, 1, 1};

static void open_canvas(bool es) {
    open_scratch();
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    cr_assert_eq(SDL_Init(SDL_INIT_VIDEO), 0, "%s", SDL_GetError());
    const int attributes[][2] = {
        {SDL_GL_CONTEXT_PROFILE_MASK, es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE},
        {SDL_GL_CONTEXT_MAJOR_VERSION, 3},
        {SDL_GL_CONTEXT_MINOR_VERSION, es ? 0 : 3},
        {SDL_GL_RED_SIZE, 8}};
    for (size_t i = 0; i < WU_COUNT(attributes); i++) SDL_GL_SetAttribute(attributes[i][0], attributes[i][1]);
    cr_assert(SDL_GL_CreateContext(SDL_CreateWindow("", 0, 0, SIZE, SIZE, SDL_WINDOW_OPENGL)), "%s",
              SDL_GetError());
    WuProblem problem;
    fonts = wu_fonts_open(scratch, NULL, &problem);
    canvas = wu_canvas_create(scratch, fonts, &problem);
    cr_assert_not_null(canvas, "%s", problem.text);
}

static void open_gl(void) { open_canvas(false); }
static void open_es(void) { open_canvas(true); }

static void close_canvas(void) {
    wu_canvas_destroy(canvas);
    wu_fonts_close(fonts);
    close_scratch();
}

TestSuite(canvas, .init = open_gl, .fini = close_canvas);
TestSuite(canvas_es, .init = open_es, .fini = close_canvas);

static void begin(void) {
    glClear(GL_COLOR_BUFFER_BIT);
    wu_canvas_begin(canvas, SIZE, SIZE);
}

static void end(void) {
    draw_calls = wu_canvas_end(canvas);
    glReadPixels(0, 0, SIZE, SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    cr_assert_eq(glGetError(), GL_NO_ERROR);
}

static void draw(WuUiItem item, float scale) {
    if (item.opacity == 0) item.opacity = 1;
    begin();
    wu_canvas_item(canvas, &item, scale);
    end();
}

static void expect_pixel(int x, int y, uint32_t rgb) {
    const uint8_t *pixel = pixels[SIZE - 1 - y][x];
    for (int i = 0; i < 3; i++)
        cr_assert_leq(abs(pixel[i] - (int)(rgb >> (16 - 8 * i) & 255)), 4, "%d, %d is %02x%02x%02x, not %06x",
                      x, y, pixel[0], pixel[1], pixel[2], rgb);
}

/* The box round the pixels that have any of a channel, and how many have some but not all of it. */
typedef struct Ink {
    int left, top, right, bottom, solid, partial;
} Ink;

static Ink ink_of(int channel) {
    Ink ink = {SIZE, SIZE, 0, 0, 0, 0};
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            int value = pixels[SIZE - 1 - y][x][channel];
            if (value < 16) continue;
            ink = (Ink){SDL_min(ink.left, x),       SDL_min(ink.top, y),        SDL_max(ink.right, x + 1),
                        SDL_max(ink.bottom, y + 1), ink.solid + (value >= 240), ink.partial + (value < 240)};
        }
    }
    return ink;
}

static void check_box(void) {
    WuLook look = {
        .fill = {red, red}, .radius = 15, .border = 3, .border_color = white, .drop = 5, .shadow_color = blue};
    draw((WuUiItem){.rect = {10, 10, 80, 70}, .look = look}, 2);
    expect_pixel(21, 21, 0);
    expect_pixel(100, 18, 0);
    expect_pixel(100, 21, 0xFFFFFF);
    expect_pixel(100, 165, 0x0000FF);
    for (int x = 28; x < 172; x++) expect_pixel(x, 90, 0xFF0000);
    for (int y = 28; y < 152; y++) expect_pixel(100, y, 0xFF0000);
}

Test(canvas, a_box_has_round_corners_a_border_a_shadow_and_no_seam) { check_box(); }
Test(canvas_es, draws_the_same_box) { check_box(); }

Test(canvas, a_see_through_gradient_is_blended_once) {
    draw((WuUiItem){.rect = {0, 0, SIZE, SIZE}, .look = {.fill = {red, blue}, .radius = 20}, .opacity = 0.5f},
         1);
    for (int x = 2; x < SIZE - 2; x++) expect_pixel(x, 100, 0x400040);
    expect_pixel(100, 2, 0x7E0002);
}

Test(canvas, an_arc_goes_clockwise_from_the_top) {
    WuUiItem arc = {WU_UI_ARC, {0, 0, SIZE, SIZE}, {.fill = {red, red}, .border = 40}};
    const int quarters[][2] = {{157, 43}, {157, 157}, {43, 157}, {43, 43}};
    for (int shown = 1; shown <= 4; shown++) {
        arc.amount = (float)shown / 4;
        draw(arc, 1);
        for (int i = 0; i < 4; i++) expect_pixel(quarters[i][0], quarters[i][1], i < shown ? 0xFF0000 : 0);
        expect_pixel(110, 90, 0);
    }
}

static WuUiItem words(const char *text, WuRect rect, float size) {
    return (WuUiItem){WU_UI_TEXT, rect, {.ink = white, .text_size = size}, .text = text};
}

Test(canvas, text_shrinks_and_wraps_to_stay_inside) {
    const char *texts[] = {
        "The quick brown fox jumps over the lazy dog", "장난감들이 깨어났어요. 새벽까지 버티세요!",
        "Unbreakableunbreakableunbreakableunbreakable", "bad \xFF\xE2\x82 bytes and %s%n here too"};
    for (size_t i = 0; i < 2 * WU_COUNT(texts); i++) {
        WuUiItem item = words(texts[i / 2], (WuRect){40, 60, 120, 80}, 60);
        item.look.wrap = i % 2;
        draw(item, 1);
        Ink ink = ink_of(0);
        cr_assert(ink.left >= 39 && ink.right <= 161 && ink.top >= 58 && ink.bottom <= 143, "%s", item.text);
        cr_assert(item.look.wrap ? ink.bottom - ink.top > 40 : ink.right - ink.left > 110, "%s", item.text);
    }
}

Test(canvas, text_is_aligned_and_outlined) {
    WuUiItem item = words("Hi", (WuRect){20, 0, 160, SIZE}, 40);
    item.look =
        (WuLook){.ink = red, .text_size = 40, .align = WU_ALIGN_RIGHT, .outline = 5, .outline_color = blue};
    draw(item, 1);
    Ink fill = ink_of(0), outline = ink_of(2);
    cr_assert(fill.right > 174 && fill.right <= 180, "%d", fill.right);
    cr_assert_leq(abs(fill.top + fill.bottom - SIZE), 3);
    cr_assert_leq(abs(fill.left - outline.left - 5), 1);
}

Test(canvas, hard_71_a_character_that_no_font_has_is_an_empty_box) {
    draw(words("😀", (WuRect){0, 0, SIZE, SIZE}, 100), 1);
    Ink ink = ink_of(0);
    cr_assert(ink.right - ink.left > 40 && ink.bottom - ink.top > 60);
    expect_pixel(100, 100, 0);
    for (int y = ink.top + 4; y < ink.bottom - 4; y++) expect_pixel(ink.left + 3, y, 0xFFFFFF);
    for (int x = ink.left + 4; x < ink.right - 4; x++) expect_pixel(x, ink.top + 3, 0xFFFFFF);
}

Test(canvas, marks_colour_a_text_put_an_icon_in_it_and_hide_its_end) {
    stbi_write_png(in_scratch("dot.png"), 1, 1, 4, "\0\xFF\0\xFF", 0);
    const WuTextMark marks[] = {
        {WU_MARK_ICON, 1, .image = "dot"}, {WU_MARK_COLOR, 1, blue}, {WU_MARK_UNTYPED, 2}};
    WuUiItem item = {WU_UI_TEXT,    {0, 0, SIZE, SIZE}, {.ink = red, .text_size = 50},
                     .text = "HHH", .marks = marks,     3};
    draw(item, 1);
    Ink first = ink_of(0), icon = ink_of(1), second = ink_of(2);
    cr_assert(first.right < icon.left && icon.right < second.left && icon.right - icon.left > 50);
    cr_assert_leq(abs(second.solid - first.solid), first.solid / 4);
    cr_assert_gt(SIZE - second.right, first.left + 20);
}

Test(canvas, large_text_has_edges_a_pixel_wide) {
    draw(words("I", (WuRect){0, 0, 20, 20}, 20), 10);
    Ink ink = ink_of(0);
    cr_assert_gt(ink.bottom - ink.top, 120);
    cr_assert_lt(ink.partial, 2 * (ink.bottom - ink.top + ink.right - ink.left) * 5 / 4);
}

Test(canvas, korean_has_glyphs_of_its_own_also_after_the_atlas_has_filled) {
    uint8_t first[SIZE][SIZE][4];
    draw(words("한", (WuRect){0, 0, SIZE, SIZE}, 100), 1);
    memcpy(first, pixels, sizeof first);
    for (int code = 0xAC00; code < 0xAC00 + 200; code++) {
        char text[] = {(char)(0xE0 | code >> 12), (char)(0x80 | (code >> 6 & 63)), (char)(0x80 | (code & 63)),
                       0};
        draw(words(text, (WuRect){0, 0, SIZE, SIZE}, 100), 1);
        cr_assert_neq(memcmp(first, pixels, sizeof first), 0);
    }
    draw(words("한", (WuRect){0, 0, SIZE, SIZE}, 100), 1);
    for (size_t i = 0; i < sizeof first; i++)
        if (abs(((uint8_t *)first)[i] - ((uint8_t *)pixels)[i]) > 16) cr_assert_fail("byte %zu differs", i);
}

Test(canvas, an_image_keeps_its_shape_and_a_missing_one_is_named) {
    uint8_t flag[20][40][4];
    for (int i = 0; i < 20 * 40; i++)
        memcpy(flag[i / 40][i % 40], i % 40 < 20 ? "\xFF\xFF\0\xFF" : "\0\xFF\xFF\x80", 4);
    stbi_write_png(in_scratch("flag.png"), 40, 20, 4, flag, 0);
    draw((WuUiItem){WU_UI_IMAGE, {0, 0, SIZE, SIZE}, {.ink = {1, 0, 1, 1}}, .text = "flag"}, 1);
    expect_pixel(50, 40, 0);
    expect_pixel(50, 60, 0xFF0000);
    expect_pixel(150, 140, 0x000080);
    cr_assert_null(wu_canvas_problem(canvas));
    draw((WuUiItem){WU_UI_IMAGE, {0, 0, SIZE, SIZE}, {.ink = white}, .text = "lost"}, 1);
    expect_within(wu_canvas_problem(canvas), "lost.png");
}

Test(canvas, a_nine_slice_keeps_its_corners_and_stretches_the_rest) {
    uint8_t frame[12][12][4];
    for (int i = 0; i < 12 * 12; i++) {
        int edges = (i % 12 / 4 != 1) + (i / 12 / 4 != 1);
        memcpy(frame[i / 12][i % 12], edges == 2 ? "\xFF\0\0\xFF" : edges ? "\0\xFF\0\xFF" : "\0\0\xFF\xFF", 4);
    }
    stbi_write_png(in_scratch("frame.png"), 12, 12, 4, frame, 0);
    WuNineSlice slice = {"frame", 4, 4, 4, 4, .scale = 5, .tint = white};
    draw((WuUiItem){WU_UI_IMAGE, {0, 50, SIZE, 100}, {.nine_slice = &slice}, .text = "frame"}, 1);
    expect_pixel(0, 50, 0xFF0000);
    expect_pixel(16, 66, 0xFF0000);
    expect_pixel(199, 149, 0xFF0000);
    expect_pixel(21, 60, 0x00FF00);
    expect_pixel(190, 128, 0x00FF00);
    expect_pixel(21, 71, 0x0000FF);
    expect_pixel(178, 128, 0x0000FF);
    expect_pixel(100, 49, 0);
    draw((WuUiItem){WU_UI_IMAGE, {0, 0, SIZE, 20}, {.nine_slice = &slice}, .text = "frame"}, 1);
    expect_pixel(6, 14, 0xFF0000);
    expect_pixel(14, 4, 0x00FF00);
    cr_assert_null(wu_canvas_problem(canvas));
    slice.left = 9;
    draw((WuUiItem){WU_UI_IMAGE, {0, 0, SIZE, 20}, {.nine_slice = &slice}, .text = "frame"}, 1);
    expect_within(wu_canvas_problem(canvas),
                  "12 x 12 pixels, too small for a nine_slice with a border of [9, 4, 4, 4]");
}

Test(canvas, a_clip_cuts_its_own_item_only) {
    begin();
    wu_canvas_item(
        canvas,
        &(WuUiItem){.rect = {0, 0, 100, 50}, .look.fill = {red, red}, .opacity = 1, .clip = {10, 10, 20, 20}},
        2);
    wu_canvas_item(canvas, &(WuUiItem){.rect = {0, 60, 100, 40}, .look.fill = {blue, blue}, .opacity = 1}, 2);
    end();
    expect_pixel(20, 20, 0xFF0000);
    expect_pixel(59, 59, 0xFF0000);
    expect_pixel(19, 30, 0);
    expect_pixel(30, 60, 0);
    expect_pixel(150, 150, 0x0000FF);
}

Test(canvas, a_thousand_boxes_with_text_are_one_draw_call) {
    begin();
    for (int i = 0; i < 1000; i++) {
        int row = i / 40;
        WuVec2 at = {(float)(i % 40) * 5, (float)row * 8};
        wu_canvas_item(canvas, &(WuUiItem){.rect = {at.x, at.y, 4, 7}, .look.fill = {blue, blue}, .opacity = 1},
                       1);
        cr_assert_eq(wu_canvas_text(canvas, at, 6, white, "7"), wu_canvas_text_width(canvas, 6, "7"));
    }
    WuLook turned = {.fill = {red, red}, .radius = 4, .turn = WU_PI / 4};
    wu_canvas_item(canvas, &(WuUiItem){.rect = {60, 118, 120, 4}, .look = turned, .opacity = 1}, 1);
    end();
    cr_assert_eq(draw_calls, 1);
    expect_pixel(120, 120, 0xFF0000);
}

Test(canvas, a_broken_font_of_the_games_own_is_named) {
    WuProblem problem;
    mkdir(in_scratch("fonts"), 0700);
    put_text("fonts/title.ttf", "not a font");
    cr_assert_null(wu_fonts_open(scratch, NULL, &problem));
    expect_within(problem.text, "fonts/title.ttf");
}

Test(canvas, a_font_that_is_cut_short_anywhere_is_refused) {
    WuProblem problem;
    WuFaces faces;
    cr_assert(wu_faces_open(&faces, NULL, NULL, &problem));
    WuFace whole = faces.items[WU_FONT_BODY];
    for (size_t size = 0; size < whole.size - 4; size += size < 400 ? 13 : 4999) {
        cr_assert(wu_file_write(in_scratch("fonts/body.ttf"), (const char *)whole.data, size, &problem));
        cr_assert_null(wu_fonts_open(scratch, NULL, &problem), "at %zu bytes", size);
        expect_within(problem.text, "fonts/body.ttf");
    }
}

Test(canvas, a_smaller_image_has_the_mean_of_what_each_pixel_covers) {
    const uint8_t three[] = {0, 30, 255, 9, 90, 30, 0, 9, 180, 30, 255, 9};
    uint8_t two[8];
    wu_shrink_image(&(WuTexture){three, 3, 1}, two, 2, 1, 8);
    cr_assert_arr_eq(two, ((uint8_t[]){30, 30, 170, 9, 150, 30, 170, 9}), 8);
    wu_shrink_image(&(WuTexture){three, 1, 3}, two, 1, 2, 4);
    cr_assert_arr_eq(two, ((uint8_t[]){30, 30, 170, 9, 150, 30, 170, 9}), 8);
}
