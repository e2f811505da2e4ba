#include "sheets.h"

#include <stb_rect_pack.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE = 2048, LARGEST_SHARED = PAGE / 2 };
/* Texels that are never worth dropping: 64 MB. */
#define ALWAYS_KEPT ((uint64_t)16 << 20)

typedef struct WuSheetPage {
    GLuint texture;
    stbrp_context packing;
    stbrp_node nodes[PAGE];
} WuSheetPage;

GLuint wu_flat_texture(int width, int height, const uint8_t *pixels) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

void wu_sheets_free(WuSheets *sheets) {
    if (sheets->textures.count) glDeleteTextures((GLsizei)sheets->textures.count, sheets->textures.items);
    free(sheets->textures.items);
    free(sheets->stored.items);
    free(sheets->page);
    *sheets = (WuSheets){0};
}

void wu_sheets_begin_frame(WuSheets *sheets) {
    if (sheets->texels_stored > ALWAYS_KEPT && sheets->texels_stored > 4 * sheets->texels_used)
        wu_sheets_free(sheets);
    memset(sheets->recent, 0, sizeof sheets->recent);
    sheets->texels_used = 0;
    sheets->frame++;
}

/* With `border` clear pixels all round. */
static uint8_t *premultiplied(const WuSheet *sheet, size_t border) {
    size_t pitch = (sheet->width + 2 * border) * 4;
    uint8_t *pixels = calloc(sheet->height + 2 * border, pitch);
    const uint8_t *from = sheet->pixels;
    for (size_t y = 0; pixels && y < sheet->height; y++) {
        uint8_t *to = pixels + (y + border) * pitch + border * 4;
        for (size_t x = 0; x < sheet->width; x++, from += 4, to += 4) {
            for (int i = 0; i < 3; i++) to[i] = (uint8_t)((from[i] * from[3] + 127) / 255);
            to[3] = from[3];
        }
    }
    return pixels;
}

static bool find_room(WuSheets *sheets, stbrp_rect *rect) {
    if (sheets->page && stbrp_pack_rects(&sheets->page->packing, rect, 1)) return true;
    if (!sheets->page && !(sheets->page = malloc(sizeof *sheets->page))) return false;
    WuSheetPage *page = sheets->page;
    sheets->textures.items[sheets->textures.count++] = page->texture = wu_flat_texture(PAGE, PAGE, NULL);
    stbrp_init_target(&page->packing, PAGE, PAGE, page->nodes, PAGE);
    return stbrp_pack_rects(&page->packing, rect, 1);
}

static WuSheetPlace upload(WuSheets *sheets, const WuSheet *sheet) {
    bool shares = sheet->width <= LARGEST_SHARED && sheet->height <= LARGEST_SHARED;
    WuSheetPlace place = {.identity = sheet->identity};
    uint8_t *pixels = wu_list_room(&sheets->textures, 1) ? premultiplied(sheet, shares) : NULL;
    stbrp_rect rect = {.w = (stbrp_coord)(sheet->width + 2), .h = (stbrp_coord)(sheet->height + 2)};
    if (pixels && !shares) {
        place.texture = wu_flat_texture((int)sheet->width, (int)sheet->height, pixels);
        sheets->textures.items[sheets->textures.count++] = place.texture;
    } else if (pixels && find_room(sheets, &rect)) {
        place = (WuSheetPlace){sheet->identity, sheets->page->texture, (uint16_t)(rect.x + 1),
                               (uint16_t)(rect.y + 1)};
        glBindTexture(GL_TEXTURE_2D, place.texture);
        glTexSubImage2D(GL_TEXTURE_2D, 0, rect.x, rect.y, rect.w, rect.h, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    }
    free(pixels);
    return place;
}

const WuSheetPlace *wu_sheets_find(WuSheets *sheets, const WuSheet *sheet) {
    WuSheetPlace *recent = &sheets->recent[sheet->identity % WU_RECENT_SHEETS];
    uint64_t texels = (uint64_t)sheet->width * sheet->height;
    uint32_t i = 0;
    while (i < sheets->stored.count && sheets->stored.items[i].place.identity != sheet->identity) i++;
    if (i == sheets->stored.count) {
        *recent = (WuSheetPlace){.identity = sheet->identity};
        if (!wu_list_room(&sheets->stored, 1)) return recent;
        sheets->stored.items[sheets->stored.count++] =
            (WuStoredSheet){upload(sheets, sheet), sheets->frame - 1};
        sheets->texels_stored += texels;
    }
    WuStoredSheet *stored = &sheets->stored.items[i];
    if (stored->used != sheets->frame) sheets->texels_used += texels;
    stored->used = sheets->frame;
    *recent = stored->place;
    return recent;
}
