#include "level.h"

#include <stb_image_write.h>
#include <stdio.h>

WuCatalog *catalog;
WuSlot *slot;
WuScope level;

static void start(void) {
    static const WuSaveSchema everything = {0};
    WuProblem problem;
    catalog = wu_catalog_open(&(WuCatalogDefinition){.folder = scratch}, &problem);
    open_world_with((WuWorldDefinition){.loader = wu_catalog_loader(catalog)});
    slot = wu_slot_open(world, &everything, in_scratch("save.json"));
    wu_settle(world);
}

static void stop(void) {
    wu_slot_close(slot);
    close_world();
    wu_catalog_close(catalog);
    logged[0] = 0;
}

void open_levels(void) {
    open_scratch();
    start();
}

void close_levels(void) {
    stop();
    close_scratch();
}

void start_again(void) {
    stop();
    start();
}

static void write_shape(FILE *file, int id, const char *name, int side, const char *eighths) {
    fprintf(file, " <tile id=\"%d\" type=\"%s\"><objectgroup><object x=\"0\" y=\"0\"><polygon points=\"", id,
            name);
    for (; *eighths; eighths += 2)
        fprintf(file, "%d,%d ", (eighths[0] - '0') * side / 8, (eighths[1] - '0') * side / 8);
    fputs("\"/></object></objectgroup></tile>\n", file);
}

static void write_tiles(int side) {
    uint8_t *pixels = calloc((size_t)12 * side * side, 4);
    cr_assert(stbi_write_png(in_scratch("tiles.png"), 12 * side, side, 4, pixels, 0));
    free(pixels);
    FILE *file = fopen(in_scratch("tiles.tsx"), "w");
    fprintf(
        file,
        "<tileset name=\"tiles\" tilewidth=\"%d\" tileheight=\"%d\">\n <image source=\"tiles.png\"/>\n"
        " <tile id=\"0\" type=\"brick\"><properties><property name=\"solid\" type=\"bool\" value=\"true\"/>\n"
        "  <property name=\"hardness\" type=\"int\" value=\"3\"/><property name=\"sound\" value=\"thud\"/>\n"
        " </properties></tile>\n"
        " <tile id=\"3\" type=\"plank\"><properties><property name=\"one_way\" type=\"bool\" value=\"true\"/>"
        "</properties></tile>\n"
        " <tile id=\"8\"><objectgroup><object x=\"0\" y=\"0\" width=\"%d\" height=\"%d\"><ellipse/></object>"
        "</objectgroup></tile>\n"
        " <tile id=\"9\" type=\"water\"><animation><frame tileid=\"9\" duration=\"100\"/>"
        "<frame tileid=\"10\" duration=\"400\"/></animation></tile>\n <tile id=\"11\" type=\"grass\"/>\n",
        side, side, side, side);
    write_shape(file, 1, "rock", side, "00808808");
    write_shape(file, 2, "slab", side, "04848808");
    write_shape(file, 4, "slope", side, "088088");
    write_shape(file, 5, "foot", side, "088488");
    write_shape(file, 6, "shoulder", side, "04808808");
    write_shape(file, 7, "hump", side, "08173555778848");
    fputs("</tileset>\n", file);
    fclose(file);
}

static uint32_t gid_of(char cell) {
    static const char plain[] = " #%_=/abno~ .";
    if (cell == '\\') return 5 | WU_FLIP_X;
    if (cell == 'c' || cell == 'd') return (cell == 'c' ? 7 : 6) | WU_FLIP_X;
    if (cell == 'F' || cell == '7') return 5 | WU_FLIP_Y | (cell == 'F' ? WU_FLIP_X : 0);
    return (uint32_t)(strchr(plain, cell) - plain);
}

void write_level(Plan plan) {
    int side = plan.side ? plan.side : 16, count = (int)strlen(plan.cells), rows = count / plan.columns;
    cr_assert_eq(count % plan.columns, 0);
    write_tiles(side);
    FILE *file = fopen(in_scratch("level.tmx"), "w");
    fprintf(file,
            "<map orientation=\"orthogonal\" width=\"%d\" height=\"%d\" tilewidth=\"%d\" tileheight=\"%d\">\n"
            " <tileset firstgid=\"1\" source=\"tiles.tsx\"/>\n",
            plan.columns, rows, side, side);
    for (int layer = 0; layer <= plan.seams; layer++) {
        fprintf(file, " <layer name=\"%s\" width=\"%d\" height=\"%d\"><data encoding=\"csv\">",
                layer ? "Odd" : "Ground", plan.columns, rows);
        for (int i = 0; i < count; i++) {
            bool here = !plan.seams || (i % plan.columns + i / plan.columns) % 2 == layer;
            fprintf(file, "%s%u", i ? "," : "", here ? gid_of(plan.cells[i]) : 0);
        }
        fputs("</data></layer>\n", file);
    }
    fprintf(file, "%s</map>\n", plan.more ? plan.more : "");
    fclose(file);
}

void load_level(const char *address, bool side_view) {
    if (side_view) wu_floor(root, .side_view = true, .gravity = 50);
    level = wu_load_scene(root, address);
    wu_settle(world);
}

void save_and_start_again(void) {
    wu_ask_save(root);
    wu_slot_serve(slot);
    wu_settle(world);
    expect_no_errors();
    start_again();
    wu_ask_load(root);
    wu_slot_serve(slot);
    wu_settle(world);
}

uint32_t list_tiles(WuPlane plane, WuVec2 corner, WuVec2 size, WuDrawnSprite *items, uint32_t capacity) {
    WuPixelView view = {
        plane, WU_SCALE_PIXELS, 1, 1, corner, size, {corner.x + size.x / 2, corner.y + size.y / 2}};
    return wu_tile_list(world, &view, 1, items, capacity);
}
