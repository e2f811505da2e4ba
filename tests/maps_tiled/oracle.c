/* Seeded random maps, drawn by windup-view and by Tiled's tmxrasterizer; and again after Tiled has exported
 * them as JSON. Opaque tiles must agree to the bit. Where colours are mixed, the two round differently. */
#include "support/environment.h"
#include "support/scratch.h"
#include <criterion/criterion.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <stdarg.h>
#include <stdio.h>
#include <windup/windup.h>
#include <zlib.h>
#include <zstd.h>

TestSuite(tiled, .init = open_scratch, .fini = close_scratch);

enum { XML, CSV, BASE64, ZLIB, GZIP, ZSTD, ENCODINGS };

static WuRandom dice;
static FILE *map;
static int columns, rows, encoding;
static bool infinite, mixed, tinted; /* Tiled lightens translucent pixels as it tints them, so none is both. */
static uint32_t gids[256], gid_count;

static int roll(int low, int high) { return low + (int)wu_random_below(&dice, (uint32_t)(high - low + 1)); }

static void paint(const char *name, int width, int height) {
    static uint8_t pixels[128 * 128 * 4];
    for (int i = 0; i < width * height; i++) {
        int sort = roll(0, 9);
        const uint8_t pixel[] = {roll(0, 255), roll(0, 255), roll(0, 255),
                                 sort < 2                        ? 0
                                 : sort == 2 && mixed && !tinted ? roll(64, 254)
                                                                 : 255};
        memcpy(pixels + 4 * i, sort == 3 ? (const uint8_t[]){255, 0, 255, 255} : pixel, 4);
    }
    cr_assert(stbi_write_png(in_scratch(name), width, height, 4, pixels, 0));
}

static void write_sheet(FILE *file, int first_gid, int width, int height) {
    char name[32];
    int margin = roll(0, 2), spacing = roll(0, 2), across = roll(1, 4), down = roll(1, 3);
    snprintf(name, sizeof name, "sheet %d.png", first_gid);
    paint(name, margin + across * (width + spacing) + roll(0, 2), margin + down * (height + spacing));
    fprintf(file, " name=\"%s\" tilewidth=\"%d\" tileheight=\"%d\" margin=\"%d\" spacing=\"%d\">\n", name,
            width, height, margin, spacing);
    if (roll(0, 1)) fprintf(file, "<tileoffset x=\"%d\" y=\"%d\"/>\n", roll(-5, 5), roll(-5, 5));
    fprintf(file, "<image source=\"%s\"%s/></tileset>\n", name, roll(0, 1) ? " trans=\"ff00ff\"" : "");
    for (int i = 0; i < across * down; i++) gids[gid_count++] = (uint32_t)(first_gid + i);
}

static void write_sets(int width, int height) {
    gid_count = 0;
    fputs("<tileset firstgid=\"1\"", map);
    write_sheet(map, 1, width, height);
    fputs("<tileset firstgid=\"40\" source=\"apart.tsx\"/>\n", map);
    FILE *apart = fopen(in_scratch("apart.tsx"), "w");
    fputs("<tileset", apart);
    write_sheet(apart, 40, roll(4, 24), roll(4, 24));
    fclose(apart);
    fputs("<tileset firstgid=\"90\" name=\"collection\" tilewidth=\"30\" tileheight=\"30\">\n", map);
    for (int id = roll(0, 3); id < 9; id += roll(1, 4)) {
        char name[32];
        snprintf(name, sizeof name, "tile%d.png", id);
        paint(name, roll(3, 30), roll(3, 30));
        fprintf(map, "<tile id=\"%d\"><image source=\"%s\"/></tile>\n", id, name);
        gids[gid_count++] = (uint32_t)(90 + id);
    }
    fputs("</tileset>\n", map);
}

static size_t pack(const uint32_t *cells, size_t size, uint8_t *packed, size_t room) {
    if (encoding == BASE64) return memcpy(packed, cells, size), size;
    if (encoding == ZSTD) return ZSTD_compress(packed, room, cells, size, 3);
    z_stream stream = {.next_in = (uint8_t *)cells, .avail_in = size, .next_out = packed, .avail_out = room};
    deflateInit2(&stream, 6, Z_DEFLATED, encoding == GZIP ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
    deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    return stream.total_out;
}

static void write_cells(int count) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t cells[1024];
    for (int i = 0; i < count; i++) {
        cells[i] = roll(0, 2) ? 0 : gids[roll(0, (int)gid_count - 1)] | (uint32_t)roll(0, 7) << 29;
        if (encoding == XML) fprintf(map, cells[i] ? "<tile gid=\"%u\"/>\n" : "<tile/>\n", cells[i]);
        if (encoding == CSV) fprintf(map, "%s%u", i ? "," : "\n", cells[i]);
    }
    uint8_t packed[8192] = {0};
    size_t size = encoding >= BASE64 ? pack(cells, 4 * (size_t)count, packed, sizeof packed - 2) : 0;
    packed[size] = packed[size + 1] = 0;
    for (size_t i = 0; i < size; i += 3)
        for (size_t k = 0; k < 4; k++)
            fputc(i + k > size
                      ? '='
                      : digits[(packed[i] << 16 | packed[i + 1] << 8 | packed[i + 2]) >> (18 - 6 * k) & 63],
                  map);
}

static void begin_layer(const char *element) {
    fprintf(map, "<%s name=\"%d\"", element, roll(0, 3));
    if (roll(0, 1)) fprintf(map, " offsetx=\"%d\" offsety=\"%d\"", roll(-9, 9), roll(-9, 9));
    if (!roll(0, 9)) fputs(" visible=\"0\"", map);
    if (!roll(0, 3)) fputs(" parallaxx=\"0.5\"", map);
    if (mixed && roll(0, 1)) fprintf(map, " opacity=\"0.%d\"", roll(5, 9));
    if (tinted && roll(0, 1)) fprintf(map, " tintcolor=\"#%06x\"", roll(0, 0xFFFFFF));
}

static void write_tile_layer(void) {
    static const char *const attributes[] = {"",
                                             " encoding=\"csv\"",
                                             " encoding=\"base64\"",
                                             " encoding=\"base64\" compression=\"zlib\"",
                                             " encoding=\"base64\" compression=\"gzip\"",
                                             " encoding=\"base64\" compression=\"zstd\""};
    begin_layer("layer");
    fprintf(map, " width=\"%d\" height=\"%d\"><data%s>", columns, rows, attributes[encoding]);
    if (!infinite) write_cells(columns * rows);
    for (int i = 0, first = roll(0, 3); infinite && i < 2; i++) {
        fprintf(map, "<chunk x=\"%d\" y=\"%d\" width=\"16\" height=\"16\">", (first + i) % 2 * 16 - 16,
                (first + i) % 4 / 2 * 32 - 16);
        write_cells(256);
        fputs("</chunk>\n", map);
    }
    fputs("</data></layer>\n", map);
}

static void write_layers(int depth) {
    write_tile_layer();
    if (depth < 2 && roll(0, 2)) {
        begin_layer("group");
        fputs(">\n", map);
        write_layers(depth + 1);
        fputs("</group>\n", map);
    }
    if (roll(0, 1)) write_tile_layer();
    if (roll(0, 2)) return;
    begin_layer("imagelayer");
    fputs("><image source=\"sheet 1.png\"/></imagelayer>\n", map);
}

static void write_map(uint64_t seed) {
    static const char *const orders[] = {"right-down", "left-down", "right-up", "left-up"};
    dice = wu_random_seeded(seed);
    columns = roll(8, 30), rows = roll(8, 20), encoding = (int)(seed % ENCODINGS);
    infinite = seed % 4 == 1, mixed = seed % 5 == 2, tinted = seed % 10 == 2;
    int width = roll(6, 18), height = roll(0, 1) ? width : roll(6, 18);
    map = fopen(in_scratch("map.tmx"), "w");
    fprintf(map,
            "<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"%s\" width=\"%d\" height=\"%d\" "
            "tilewidth=\"%d\" "
            "tileheight=\"%d\" infinite=\"%d\">\n",
            orders[roll(0, 3)], columns, rows, width, height, infinite);
    write_sets(width, height);
    write_layers(0);
    fputs("</map>\n", map);
    fclose(map);
}

static void run(const char *command) {
    char line[1024];
    snprintf(line, sizeof line, "cd '%s' && QT_QPA_PLATFORM=offscreen HOME=. XDG_CONFIG_HOME=. %s > log 2>&1",
             scratch, command);
    cr_assert_eq(system(line), 0, "%s: %s", command, contents_of(in_scratch("log"), NULL));
}

static void expect_the_same(uint64_t seed, const char *name) {
    int width, height, own_width, own_height;
    uint8_t *theirs = stbi_load(in_scratch("tiled.png"), &width, &height, NULL, 4),
            *ours = stbi_load(in_scratch(name), &own_width, &own_height, NULL, 4);
    cr_assert(theirs && ours && width == own_width && height == own_height, "map %d: %dx%d, not %dx%d",
              (int)seed, own_width, own_height, width, height);
    for (int i = 0; i < 4 * width * height; i++) {
        int a = ours[i] * (i % 4 == 3 ? 255 : ours[i | 3]), b = theirs[i] * (i % 4 == 3 ? 255 : theirs[i | 3]);
        if (abs(a - b) > (mixed ? 5 * 255 : 0))
            cr_assert_fail("map %d, %s: at (%d, %d), channel %d is %d, not %d", (int)seed, name, i / 4 % width,
                           i / 4 / width, i % 4, ours[i], theirs[i]);
    }
    stbi_image_free(theirs);
    stbi_image_free(ours);
}

/* TILED_MAPS=200 runs it for longer. */
Test(tiled, draws_random_maps_as_we_do) {
    for (uint64_t seed = (uint64_t)number_from_environment("TILED_FIRST", 1);
         seed <= (uint64_t)number_from_environment("TILED_MAPS", 9); seed++) {
        write_map(seed);
        run("tmxrasterizer --no-smoothing map.tmx tiled.png");
        run("'" BIN_DIR "/windup-view' map.tmx -o xml.png");
        expect_the_same(seed, "xml.png");
        run("tiled --export-map json map.tmx map.tmj");
        run("'" BIN_DIR "/windup-view' map.tmj -o json.png");
        expect_the_same(seed, "json.png");
    }
}
