/* 2D frames of 1280 by 720 against SDL_Renderer: N animated sprites of 16 by 16 from four sheets, in no order,
 * and a scrolling map of N by N tiles. SDL gets its best case: the four sheets in one texture, and batching.
 * Both must end on the same picture.
 *
 * Time outside the driver is the thread's processor time. For Windup that is a tick and a frame with GL's heavy
 * calls emptied; for SDL it is the queueing alone, without its flush. A whole frame is by the wall clock, until
 * the picture is finished. */
#include "bench.h"

#include "platform/files.h"
#include "render/gl.h"
#include "render/renderer.h"
#include <SDL.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <windup/content.h>
#include <windup/windup.h>

enum { WIDTH = 1280, HEIGHT = 720, CELL = 16, SHEETS = 4, FRAMES = 4, SIDE = CELL * FRAMES, TICKS_A_FRAME = 6 };
typedef enum Job { STILL, MOVING, MAP } Job;

typedef struct Sprite {
    int x, y, across, down; /* In pixels, and pixels a tick. */
    int sheet, phase;
} Sprite;

static void require(bool worked, const char *cause) {
    if (worked) return;
    fprintf(stderr, "windup-bench: sprites: %s\n", cause);
    exit(1);
}

static Sprite sprite_of(const Trial *trial, Job job, uint32_t index) {
    uint32_t dice = bench_dice(trial->seed, index);
    Sprite sprite = {0};
    sprite.x = (int)bench_below(&dice, WIDTH - CELL);
    sprite.y = (int)bench_below(&dice, HEIGHT - CELL);
    sprite.sheet = (int)bench_below(&dice, SHEETS);
    sprite.phase = (int)bench_below(&dice, FRAMES);
    if (job == MOVING)
        sprite.across = sprite.x < WIDTH / 2 ? 1 : -1, sprite.down = sprite.y < HEIGHT / 2 ? 1 : -1;
    return sprite;
}

static uint32_t tile_of(const Trial *trial, uint32_t index) { return bench_dice(trial->seed, index) >> 28; }

/* The sheets, one under another: discs that grow from frame to frame. */
static const uint32_t *paint_sheets(void) {
    static uint32_t pixels[SIDE * SIDE];
    for (uint32_t i = 0; i < WU_COUNT(pixels); i++) {
        uint32_t column = i % SIDE, row = i / SIDE;
        float away = hypotf((float)(column % CELL) - 7.5f, (float)(row % CELL) - 7.5f);
        uint32_t radius = 5 + column / CELL;
        pixels[i] =
            away < (float)radius ? 0xff000000u | row * 4 << 16 | column * 4 << 8 | (uint32_t)(away * 30) : 0;
    }
    return pixels;
}

static SDL_Window *open_window(Uint32 flags) {
    SDL_setenv("SDL_VIDEODRIVER", "offscreen", 0);
    require(SDL_InitSubSystem(SDL_INIT_VIDEO) == 0, SDL_GetError());
    SDL_Window *window = SDL_CreateWindow("sprites", 0, 0, WIDTH, HEIGHT, flags);
    require(window, SDL_GetError());
    return window;
}

static void close_window(SDL_Window *window) {
    SDL_DestroyWindow(window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

static void sum_picture(Trial *trial, const uint32_t *pixels, bool upside_down) {
    for (size_t row = 0; row < HEIGHT; row++)
        for (size_t column = 0; column < WIDTH; column++)
            trial->checksum = trial->checksum * 31 +
                              (pixels[(upside_down ? HEIGHT - 1 - row : row) * WIDTH + column] & 0xffffff);
}

static uint32_t frames_of(const Trial *trial, Job job, bool whole) {
    return job == MAP ? 60 : whole ? bench_ticks(trial->n, 100000, 4) : bench_ticks(trial->n, 200000, 12);
}

static double wall_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static void start_frame(Trial *trial, bool whole) {
    if (whole) trial->started = wall_seconds();
    else bench_start(trial);
}

/* The first frame, in which textures and shaders are made, doesn't count. */
static void stop_frame(Trial *trial, bool whole, uint32_t frame) {
    if (frame == 1) return;
    if (!whole) bench_stop(trial, 1);
    else trial->seconds += wall_seconds() - trial->started, trial->operations++;
}

/* Windup. */

static const char *in_folder(const char *folder, const char *name, int number) {
    static char path[2 * WU_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%d%s", folder, number, name);
    return path;
}

static void write_map(const Trial *trial, const char *folder) {
    require(stbi_write_png(in_folder(folder, ".png", SHEETS), SIDE, SIDE, 4, paint_sheets(), 0),
            "can't write a sheet");
    FILE *file = fopen(in_folder(folder, ".tmx", SHEETS), "w");
    require(file, "can't write a map");
    fprintf(file,
            "<map orientation='orthogonal' width='%u' height='%u' tilewidth='16' tileheight='16'><tileset "
            "firstgid='1' "
            "name='tiles' tilewidth='16' tileheight='16' tilecount='16' columns='4'><image source='4.png' "
            "width='64' "
            "height='64'/></tileset><layer name='ground' width='%u' height='%u'><data encoding='csv'>",
            trial->n, trial->n, trial->n, trial->n);
    for (uint32_t i = 0; i < trial->n * trial->n; i++)
        fprintf(file, "%s%u", i ? "," : "", tile_of(trial, i) + 1);
    fputs("</data></layer></map>", file);
    fclose(file);
}

static void write_sprite(const char *folder, int sheet) {
    const uint32_t *pixels = paint_sheets() + (size_t)sheet * SIDE * CELL;
    require(stbi_write_png(in_folder(folder, ".png", sheet), SIDE, CELL, 4, pixels, 0), "can't write a sheet");
    FILE *file = fopen(in_folder(folder, ".json", sheet), "w");
    require(file, "can't write a prefab");
    fprintf(file, "{\"sprite\": {\"file\": \"%d.png\", \"cell\": 16, \"pivot\": \"top_left\"}, \"clips\": {",
            sheet);
    for (int phase = 0; phase < FRAMES; phase++)
        fprintf(file, "%s\"%d\": {\"frames\": [%d, %d, %d, %d], \"loop\": true}", phase ? "," : "", phase,
                phase, (phase + 1) % FRAMES, (phase + 2) % FRAMES, (phase + 3) % FRAMES);
    fputs("}}", file);
    fclose(file);
}

static void remove_files(const char *folder) {
    static const char *const endings[] = {".png", ".json", ".tmx"};
    for (int i = 0; i < 3 * (SHEETS + 1); i++) remove(in_folder(folder, endings[i % 3], i / 3));
    remove(folder);
}

static void fill_world(const Trial *trial, Job job, WuWorld *world) {
    static const char *const numbers[] = {"0", "1", "2", "3", "4"};
    WuContext *cx = wu_root(world);
    wu_camera_2d(cx, .view = job == MAP ? WU_TOP_VIEW : WU_SIDE_VIEW, .width = WIDTH, .height = HEIGHT,
                 .offset = {WU_PIXELS(WIDTH) / 2, -WU_PIXELS(HEIGHT) / 2, 0});
    if (job == MAP) wu_load_scene(cx, numbers[SHEETS]);
    for (uint32_t i = 0; i < trial->n && job != MAP; i++) {
        Sprite sprite = sprite_of(trial, job, i);
        WuEntity entity = wu_show(cx, WuScenery, {0}, .asset = numbers[sprite.sheet],
                                  .position = {WU_PIXELS((float)sprite.x), WU_PIXELS((float)-sprite.y), 0});
        wu_settle(world);
        wu_play_clip(wu_as(cx, entity), numbers[sprite.phase], 0);
        if (job == MOVING)
            wu_set_velocity(cx, entity,
                            wu_times(wu_vec3((float)sprite.across, (float)-sprite.down, 0), WU_PIXELS(60)));
    }
    wu_settle(world);
    require(!wu_error_count(world), "the world has errors");
}

static void APIENTRY no_clear(GLbitfield mask) { (void)mask; }
static void APIENTRY no_upload(GLenum target, GLsizeiptr size, const void *data, GLenum usage) {
    (void)target, (void)size, (void)data, (void)usage;
}
static void APIENTRY no_draw(GLenum mode, GLsizei count, GLenum type, const void *indices) {
    (void)mode, (void)count, (void)type, (void)indices;
}

static void draw_with_windup(Trial *trial, Job job, bool whole, WuWorld *world) {
    WuProblem problem;
    WuRenderer *renderer = wu_renderer_create(&problem);
    require(renderer, problem.text);
    WuGl real = wu_gl;
    for (uint32_t frame = 1, last = frames_of(trial, job, whole); frame <= last; frame++) {
        start_frame(trial, whole);
        if (job == MAP)
            wu_pan_camera(wu_root(world), wu_vec3(WU_PIXELS(WIDTH / 2.0f + 3 * (float)frame), 0,
                                                  WU_PIXELS(HEIGHT / 2.0f + (float)frame)));
        wu_step(world, NULL);
        wu_renderer_draw(renderer, world, 1, WIDTH, HEIGHT);
        if (whole) glFinish();
        stop_frame(trial, whole, frame);
        if (!whole) wu_gl.Clear = no_clear, wu_gl.BufferData = no_upload, wu_gl.DrawElements = no_draw;
    }
    wu_gl = real;
    if (!whole) wu_renderer_draw(renderer, world, 1, WIDTH, HEIGHT);
    uint32_t *pixels = bench_allocate((size_t)WIDTH * HEIGHT, sizeof *pixels);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    sum_picture(trial, pixels, true);
    free(pixels);
    wu_renderer_destroy(renderer);
}

static void run_windup(Trial *trial, Job job, bool whole) {
    char folder[WU_PATH_SIZE];
    WuProblem problem;
    require(wu_folder_make_temporary("windup-bench", folder), "can't make a folder");
    if (job == MAP) write_map(trial, folder);
    for (int sheet = 0; sheet < SHEETS; sheet++) write_sprite(folder, sheet);
    WuCatalog *catalog = wu_catalog_open(&(WuCatalogDefinition){.folder = folder}, &problem);
    require(catalog, problem.text);
    WuWorld *world = wu_world_create(&(WuWorldDefinition){.loader = wu_catalog_loader(catalog)});
    fill_world(trial, job, world);
    remove_files(folder);
    SDL_Window *window = open_window(SDL_WINDOW_OPENGL);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GLContext context = SDL_GL_CreateContext(window);
    require(context, SDL_GetError());
    draw_with_windup(trial, job, whole, world);
    SDL_GL_DeleteContext(context);
    close_window(window);
    wu_world_destroy(world);
    wu_catalog_close(catalog);
}

/* SDL, with a call for each sprite, or with one list of triangles for them all. */

typedef struct Peer {
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    SDL_Vertex *vertices; /* NULL for a call each. */
    int *indices;
    int count;
} Peer;

WU_INLINE void peer_add(Peer *peer, int column, int row, int x, int y) {
    if (!peer->vertices) {
        SDL_RenderCopy(peer->renderer, peer->texture, &(SDL_Rect){column * CELL, row * CELL, CELL, CELL},
                       &(SDL_Rect){x, y, CELL, CELL});
        return;
    }
    SDL_Vertex *corners = &peer->vertices[4 * (size_t)peer->count++];
    for (int i = 0; i < 4; i++) {
        int right = i & 1, down = i >> 1;
        corners[i] = (SDL_Vertex){{(float)(x + right * CELL), (float)(y + down * CELL)},
                                  {255, 255, 255, 255},
                                  {(float)(column + right) / FRAMES, (float)(row + down) / SHEETS}};
    }
}

static void peer_frame(Peer *peer, const Trial *trial, Sprite *sprites, const uint8_t *tiles, int frame) {
    SDL_RenderClear(peer->renderer);
    peer->count = 0;
    for (Sprite *each = sprites; sprites && each < sprites + trial->n; each++)
        peer_add(peer, (frame / TICKS_A_FRAME + each->phase) % FRAMES, each->sheet, each->x += each->across,
                 each->y += each->down);
    int left = 3 * frame, top = frame, side = (int)trial->n;
    for (int row = top / CELL; tiles && row * CELL < top + HEIGHT && row < side; row++) {
        for (int column = left / CELL; column * CELL < left + WIDTH && column < side; column++) {
            int tile = tiles[row * side + column];
            peer_add(peer, tile % FRAMES, tile / FRAMES, column * CELL - left, row * CELL - top);
        }
    }
    if (peer->vertices)
        SDL_RenderGeometry(peer->renderer, peer->texture, peer->vertices, 4 * peer->count, peer->indices,
                           6 * peer->count);
}

static Peer open_peer(SDL_Window *window, uint32_t most_quads) {
    static const uint32_t corners[] = {0, 1, 2, 2, 1, 3};
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    Peer peer = {.renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED)};
    require(peer.renderer, SDL_GetError());
    peer.texture =
        SDL_CreateTexture(peer.renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, SIDE, SIDE);
    SDL_UpdateTexture(peer.texture, NULL, paint_sheets(), SIDE * 4);
    SDL_SetTextureBlendMode(peer.texture, SDL_BLENDMODE_BLEND);
    if (!most_quads) return peer;
    peer.vertices = bench_allocate(most_quads, sizeof(SDL_Vertex[4]));
    peer.indices = bench_allocate(most_quads, sizeof(int[6]));
    for (uint32_t i = 0; i < most_quads * 6; i++) peer.indices[i] = (int)(i / 6 * 4 + corners[i % 6]);
    return peer;
}

static void run_sdl(Trial *trial, Job job, bool whole, bool as_geometry) {
    enum { TILES_IN_VIEW = (WIDTH / CELL + 1) * (HEIGHT / CELL + 1) };
    SDL_Window *window = open_window(0);
    Peer peer = open_peer(window, as_geometry ? trial->n + TILES_IN_VIEW : 0);
    Sprite *sprites = job == MAP ? NULL : bench_allocate(trial->n, sizeof *sprites);
    uint8_t *tiles = job == MAP ? bench_allocate(trial->n, trial->n) : NULL;
    uint32_t *pixels = bench_allocate((size_t)WIDTH * HEIGHT, sizeof *pixels);
    for (uint32_t i = 0; sprites && i < trial->n; i++) sprites[i] = sprite_of(trial, job, i);
    for (uint32_t i = 0; tiles && i < trial->n * trial->n; i++) tiles[i] = (uint8_t)tile_of(trial, i);
    for (uint32_t frame = 1, last = frames_of(trial, job, whole); frame <= last; frame++) {
        /* Its queue has to be emptied, but nothing need be painted. */
        SDL_RenderSetClipRect(peer.renderer, whole || frame == last ? NULL : &(SDL_Rect){0, 0, 1, 1});
        start_frame(trial, whole);
        peer_frame(&peer, trial, sprites, tiles, (int)frame);
        if (!whole) stop_frame(trial, whole, frame);
        SDL_RenderReadPixels(peer.renderer, &(SDL_Rect){0, 0, 1, 1}, SDL_PIXELFORMAT_RGBA32, pixels, 4);
        if (whole) stop_frame(trial, whole, frame);
    }
    SDL_RenderReadPixels(peer.renderer, NULL, SDL_PIXELFORMAT_RGBA32, pixels, WIDTH * 4);
    sum_picture(trial, pixels, false);
    free(pixels), free(sprites), free(tiles), free(peer.vertices), free(peer.indices);
    SDL_DestroyRenderer(peer.renderer);
    close_window(window);
}

#define SPRITE_WORKLOAD(identifier, title, place, job, whole, target, ...) \
    static void identifier##_windup(Trial *trial) { run_windup(trial, job, whole); } \
    static void identifier##_copy(Trial *trial) { run_sdl(trial, job, whole, false); } \
    static void identifier##_geometry(Trial *trial) { run_sdl(trial, job, whole, true); } \
    WORKLOAD(identifier, .order = (place), .name = (title), .unit = (whole) ? "ms a frame" : "us a frame", \
             .sizes = {__VA_ARGS__}, .rounds = 5, \
             .entrants = {{"windup", .run = identifier##_windup}, \
                          {"sdl", .run = identifier##_copy, .targets = {target, target}}, \
                          {"sdl-geometry", .run = identifier##_geometry, .targets = {target, target}}})

SPRITE_WORKLOAD(sprites, "sprites", 160, STILL, false, 2, 1000, 100000);
SPRITE_WORKLOAD(sprites_frame, "sprites-frame", 161, STILL, true, 1, 1000, 100000);
SPRITE_WORKLOAD(sprites_moving, "sprites-moving", 162, MOVING, false, 0, 1000, 100000);
SPRITE_WORKLOAD(tile_map, "tile-map", 163, MAP, false, 2, 100, 1000);
SPRITE_WORKLOAD(tile_map_frame, "tile-map-frame", 164, MAP, true, 1, 100, 1000);
