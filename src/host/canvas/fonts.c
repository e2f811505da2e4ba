#include "canvas/fonts.h"

#include "canvas/distance.h"
#include "canvas/faces.h"
#include <stdlib.h>

/* Makes a stand-in's letters look as large as the others'. */
#define STAND_IN_SCALE 0.9f

/* A glyph is kept at one of two sizes, in pixels. The field round it reaches a fifth of that. */
static const int raster_sizes[] = {50, 130};
enum { SPREAD_DIVISOR = 5, KNOWN_GLYPHS = 4096, LARGEST_RASTER = 512 };
#define SMALL_RASTER_UP_TO 64.0f
/* How much fatter a stand-in is drawn beside the body font and the title font, as a share of the size. */
static const float stand_in_weights[WU_FONT_COUNT] = {0.006f, 0.019f};

struct WuFonts {
    WuFace faces[WU_FACE_COUNT];
    WuGlyph known[KNOWN_GLYPHS];
};

static bool open_faces(WuFonts *fonts, const char *assets, WuProblem *problem) {
    for (size_t i = 0; i < WU_FACE_COUNT; i++)
        if (!wu_face_open(&fonts->faces[i], i, assets, problem)) return false;
    const WuFace *body = &fonts->faces[WU_FONT_BODY];
    return body->data || wu_problem(problem, "%s/%s is missing, and this build has no font of its own", assets,
                                    body->address);
}

WuFonts *wu_fonts_open(const char *assets, WuProblem *problem) {
    WuFonts *fonts = calloc(1, sizeof *fonts);
    if (fonts ? open_faces(fonts, assets, problem) : wu_problem(problem, "out of memory")) return fonts;
    wu_fonts_close(fonts);
    return NULL;
}

void wu_fonts_close(WuFonts *fonts) {
    for (size_t i = 0; fonts && i < WU_FACE_COUNT; i++) wu_face_close(&fonts->faces[i]);
    free(fonts);
}

static uint8_t face_with(const WuFonts *fonts, WuFont font, uint32_t code) {
    if (!fonts->faces[font].data) font = WU_FONT_BODY;
    if (wu_face_has(&fonts->faces[font], code)) return (uint8_t)font;
    for (uint8_t face = WU_FONT_COUNT; face < WU_FACE_COUNT; face++)
        if (wu_face_has(&fonts->faces[face], code)) return face;
    return WU_FONT_BODY;
}

static float scale_of(WuGlyph glyph) { return glyph.face >= WU_FONT_COUNT ? STAND_IN_SCALE : 1; }
static float weight_of(WuGlyph glyph) { return glyph.face >= WU_FONT_COUNT ? stand_in_weights[glyph.font] : 0; }

WuGlyph wu_fonts_glyph(WuFonts *fonts, WuFont font, uint32_t code) {
    WuGlyph *glyph = &fonts->known[(code * WU_FONT_COUNT + font) % KNOWN_GLYPHS];
    if (glyph->code == code && glyph->font == font) return *glyph;
    *glyph = (WuGlyph){.code = code, .font = (uint8_t)font, .face = face_with(fonts, font, code)};
    const stbtt_fontinfo *outlines = &fonts->faces[glyph->face].font;
    int advance = 0;
    stbtt_GetCodepointHMetrics(outlines, (int)code, &advance, NULL);
    /* In whole pixels of the larger raster, upwards, which sets the letters a hair apart. */
    float raster = (float)raster_sizes[1];
    float pixels = ceilf((float)advance * stbtt_ScaleForMappingEmToPixels(outlines, raster) - 0.01f);
    glyph->advance = pixels / raster * scale_of(*glyph) + weight_of(*glyph);
    return *glyph;
}

static const WuSprite *rasterise(const stbtt_fontinfo *outlines, int code, int size, WuAtlas *atlas,
                                 uint64_t key) {
    float scale = stbtt_ScaleForMappingEmToPixels(outlines, (float)size);
    int left = 0, top = 0, right = 0, bottom = 0, spread = size / SPREAD_DIVISOR;
    stbtt_GetCodepointBitmapBox(outlines, code, scale, scale, &left, &top, &right, &bottom);
    int width = right - left, height = bottom - top;
    bool has_ink = width > 0 && height > 0 && width <= LARGEST_RASTER && height <= LARGEST_RASTER;
    uint8_t *coverage = has_ink ? calloc((size_t)width, (size_t)height) : NULL, *pixels = NULL;
    if (coverage) {
        stbtt_MakeCodepointBitmap(outlines, coverage, width, height, width, scale, scale, code);
        pixels = wu_distance_field((WuCoverage){coverage, width, height, width}, spread);
    }
    WuSprite *sprite =
        wu_atlas_add(atlas, key, pixels ? width + 2 * spread : 0, pixels ? height + 2 * spread : 0, pixels);
    sprite->bearing = (WuVec2){(float)(left - spread), (float)(top - spread)};
    free(pixels);
    free(coverage);
    return sprite;
}

void wu_fonts_draw(WuFonts *fonts, WuAtlas *atlas, WuGlyph glyph, WuVec2 pen, float size, float fatten,
                   WuColor color) {
    bool large = size > SMALL_RASTER_UP_TO;
    int spread = raster_sizes[large] / SPREAD_DIVISOR;
    uint64_t key = (uint64_t)glyph.code << 8 | (uint64_t)glyph.face << 1 | large;
    const WuSprite *sprite = wu_atlas_find(atlas, key);
    if (!sprite)
        sprite = rasterise(&fonts->faces[glyph.face].font, (int)glyph.code, raster_sizes[large], atlas, key);

    float scale = size * scale_of(glyph) / (float)raster_sizes[large];
    fatten = wu_clamp(fatten + weight_of(glyph) * size, 0, wu_max(0, (float)(spread - 1) * scale - 0.7f));
    /* Only as much of the field as will show: each pixel costs. */
    float unused = wu_max(0.5f, (float)spread - (fatten + 0.7f) / scale);
    WuRect whole = {pen.x + sprite->bearing.x * scale, pen.y + sprite->bearing.y * scale,
                    sprite->texels.width * scale, sprite->texels.height * scale};
    wu_batch_add(atlas->batch, &(WuQuad){.kind = WU_QUAD_GLYPH,
                                         .area = wu_rect_grown(whole, -unused * scale),
                                         .texels = wu_rect_grown(sprite->texels, -unused),
                                         .fill = {color, color},
                                         .radius = fatten,
                                         .border = (float)(2 * spread) * scale});
}
