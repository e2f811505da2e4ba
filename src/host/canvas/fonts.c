#include "canvas/fonts.h"

#include "canvas/distance.h"
#include "canvas/faces.h"
#include <stdlib.h>

/* Makes a stand-in's letters look as large as the others'. */
#define STAND_IN_SCALE 0.9f

/* A glyph is kept at one of two sizes, in pixels. The field round it reaches a fifth of that. */
static const int raster_sizes[] = {50, 130};
enum { SPREAD_DIVISOR = 5, KNOWN_GLYPHS = 4096, KNOWN_PAIRS = 4096, LARGEST_RASTER = 512 };
#define SMALL_RASTER_UP_TO 64.0f
/* How much fatter a stand-in is drawn beside the body font and the title font, as a share of the size. */
static const float stand_in_weights[WU_FONT_COUNT] = {0.006f, 0.019f};
#define MISSING_ADVANCE 0.66f

/* A font's tables are slow to search, so what was last found in them is kept by a hash of its key. */
typedef struct KnownGlyph {
    uint32_t key;
    float advance;
    uint16_t index; /* In its face. */
    uint8_t face;
} KnownGlyph;

typedef struct KnownPair {
    uint64_t key;
    float kerning;
} KnownPair;

struct WuFonts {
    WuFontMetrics metrics;
    WuFaces faces;
    KnownGlyph glyphs[KNOWN_GLYPHS];
    KnownPair pairs[KNOWN_PAIRS];
};

static float scale_of(uint8_t face) { return face >= WU_FONT_COUNT ? STAND_IN_SCALE : 1; }

/* A language's font was chosen by the game, and the strokes of its densest characters would run together. */
static float weight_of(const WuFonts *fonts, uint8_t face, WuFont font) {
    return face >= WU_FONT_COUNT && !fonts->faces.items[face].language[0] ? stand_in_weights[font] : 0;
}

static KnownGlyph find_glyph(WuFonts *fonts, WuFont font, uint8_t first, uint32_t code) {
    uint32_t key = (uint32_t)first << 24 | (code * WU_FONT_COUNT + font);
    KnownGlyph *known = &fonts->glyphs[key % KNOWN_GLYPHS];
    if (known->key == key) return *known;
    uint8_t face = wu_faces_choose(&fonts->faces, font, first, code);
    /* Few fonts have the narrow space that French puts in its numbers, and a plain one will do. */
    if (face == fonts->faces.count && wu_is_blank_character(code))
        face = wu_faces_choose(&fonts->faces, font, first, code = ' ');
    *known = (KnownGlyph){key, MISSING_ADVANCE, 0, face};
    if (face == fonts->faces.count) return *known;
    const stbtt_fontinfo *outlines = &fonts->faces.items[face].font;
    int advance = 0;
    known->index = (uint16_t)stbtt_FindGlyphIndex(outlines, (int)code);
    stbtt_GetGlyphHMetrics(outlines, known->index, &advance, NULL);
    /* In whole pixels of the larger raster, upwards, which sets the letters a hair apart. */
    float raster = (float)raster_sizes[1];
    float pixels = ceilf((float)advance * stbtt_ScaleForMappingEmToPixels(outlines, raster) - 0.01f);
    known->advance = pixels / raster * scale_of(face) + weight_of(fonts, face, font);
    return *known;
}

static float find_kerning(WuFonts *fonts, KnownGlyph before, KnownGlyph glyph) {
    if (before.face != glyph.face || !before.index) return 0;
    uint64_t key = (uint64_t)glyph.face << 32 | (uint64_t)before.index << 16 | glyph.index;
    KnownPair *known = &fonts->pairs[(key * 0x9E3779B97F4A7C15u >> 40) % KNOWN_PAIRS];
    if (known->key == key) return known->kerning;
    const stbtt_fontinfo *outlines = &fonts->faces.items[glyph.face].font;
    float units = (float)stbtt_GetGlyphKernAdvance(outlines, before.index, glyph.index);
    *known = (KnownPair){key, units * stbtt_ScaleForMappingEmToPixels(outlines, scale_of(glyph.face))};
    return known->kerning;
}

static void measure(void *user, WuFont font, const char *language, WuGlyph *glyphs, uint32_t count) {
    WuFonts *fonts = user;
    uint8_t first = wu_faces_for_language(&fonts->faces, language);
    KnownGlyph before = {0};
    for (WuGlyph *glyph = glyphs; glyph < glyphs + count; glyph++) {
        KnownGlyph known = find_glyph(fonts, font, first, glyph->code);
        glyph->advance = known.advance;
        glyph->kerning = find_kerning(fonts, before, known);
        glyph->face = known.face;
        glyph->missing = !known.index;
        before = known;
    }
}

WuFonts *wu_fonts_open(const char *assets, const char *built, WuProblem *problem) {
    WuFonts *fonts = calloc(1, sizeof *fonts);
    if (fonts) fonts->metrics = (WuFontMetrics){measure, fonts};
    if (fonts ? wu_faces_open(&fonts->faces, assets, built, problem) : wu_problem(problem, "out of memory"))
        return fonts;
    wu_fonts_close(fonts);
    return NULL;
}

void wu_fonts_close(WuFonts *fonts) {
    if (fonts) wu_faces_close(&fonts->faces);
    free(fonts);
}

const WuFontMetrics *wu_fonts_metrics(const WuFonts *fonts) {
    return fonts->faces.items[WU_FONT_BODY].data ? &fonts->metrics : NULL;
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

void wu_fonts_draw(WuFonts *fonts, WuAtlas *atlas, WuFont font, const WuGlyph *glyph, float size, float fatten,
                   WuColor color) {
    if (wu_is_blank_character(glyph->code)) return;
    bool large = size > SMALL_RASTER_UP_TO;
    int spread = raster_sizes[large] / SPREAD_DIVISOR;
    uint64_t key = (uint64_t)glyph->code << 8 | (uint64_t)glyph->face << 1 | large;
    const WuSprite *sprite = wu_atlas_find(atlas, key);
    if (!sprite)
        sprite =
            rasterise(&fonts->faces.items[glyph->face].font, (int)glyph->code, raster_sizes[large], atlas, key);

    float scale = size * scale_of(glyph->face) / (float)raster_sizes[large];
    fatten = wu_clamp(fatten + weight_of(fonts, glyph->face, font) * size, 0,
                      wu_max(0, (float)(spread - 1) * scale - 0.7f));
    /* Only as much of the field as will show: each pixel costs. */
    float unused = wu_max(0.5f, (float)spread - (fatten + 0.7f) / scale);
    WuRect whole = {glyph->at.x + sprite->bearing.x * scale, glyph->at.y + sprite->bearing.y * scale,
                    sprite->texels.width * scale, sprite->texels.height * scale};
    wu_batch_add(atlas->batch, &(WuQuad){.kind = WU_QUAD_GLYPH,
                                         .area = wu_rect_grown(whole, -unused * scale),
                                         .texels = wu_rect_grown(sprite->texels, -unused),
                                         .fill = {color, color},
                                         .radius = fatten,
                                         .border = (float)(2 * spread) * scale});
}
