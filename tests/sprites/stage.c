#include "stage.h"

#include <stb_image_write.h>

WU_DEFINE_KIND(Toy, WU_NO_FIELDS);

WuCatalog *catalog;
WuProblem problem;
WuDrawnSprite listed[4096];

void open_stage(void) {
    open_scratch();
    catalog = wu_catalog_open(&(WuCatalogDefinition){.folder = scratch}, &problem);
    open_world_with((WuWorldDefinition){.loader = wu_catalog_loader(catalog)});
}

void close_stage(void) {
    close_world();
    wu_catalog_close(catalog);
    close_scratch();
}

uint32_t coded(int x, int y, int sheet) {
    return (uint32_t)((4 * x + 1) << 16 | (4 * y + 2) << 8 | (37 * sheet + 11) % 256);
}

const char *put_sheet(const char *name, int width, int height, int sheet) {
    uint8_t *pixels = malloc((size_t)width * height * 4);
    for (int i = 0; i < width * height; i++) {
        uint32_t color = coded(i % width % 64, i / width % 64, sheet);
        memcpy(pixels + (size_t)4 * i, (uint8_t[]){color >> 16, color >> 8, color, 255}, 4);
    }
    cr_assert(stbi_write_png(in_scratch(name), width, height, 4, pixels, 0));
    free(pixels);
    return in_scratch(name);
}

const char *put_json(const char *name, const char *json) {
    char *text = strdup(json);
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    const char *path = put_text(name, text);
    free(text);
    return path;
}

WuEntity show(const char *address, float x, float y, float z) {
    WuEntity toy = wu_show(root, Toy, {0}, .asset = address, .position = {x, y, z});
    wu_settle(world);
    return toy;
}

void step_in(int width, int height, float x, float y) {
    wu_step(world, &(WuInput){.pointer = {x / (float)width, y / (float)height},
                              .aspect = (float)width / (float)height,
                              .height = (float)height});
}

uint32_t list_sprites(float blend) {
    WuPixelView view = wu_pixel_view(wu_camera_view(world, blend), 320, 180);
    return wu_sprite_list(world, &view, blend, listed, WU_COUNT(listed));
}
