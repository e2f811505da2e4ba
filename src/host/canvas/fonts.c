#include "canvas/fonts.h"

#include "canvas/distance.h"
#include <SDL_ttf.h>
#include <unistd.h>
#include <windup/content.h>

#ifndef WU_FONT_FOLDER
#define WU_FONT_FOLDER "/usr/share/fonts"
#endif

/* The first two are the WuFonts; the rest fill in for what those lack, in order. */
static const struct Face {
    const char *own_file, *system_file, *package;
    float scale; /* Makes its letters look as large as the others'. */
} faces[] = {
    {"body.ttf", "opentype/dosis/Dosis-Bold.otf", "fonts-dosis", 1},
    {"title.ttf", "opentype/cherrybomb/CherryBomb-Regular.otf", "fonts-cherrybomb", 1},
    {"fallback.ttf", "truetype/nanum/NanumSquareRoundB.ttf", "fonts-nanum", 0.9f},
    {"fallback.ttf", "truetype/nanum/NanumGothicBold.ttf", "fonts-nanum", 0.9f},
};

/* A glyph is kept at one of two sizes, in pixels. The field round it reaches a fifth of that. */
static const int raster_sizes[] = {50, 130};
enum { SPREAD_DIVISOR = 5, KNOWN_GLYPHS = 4096, LARGEST_RASTER = 512 };
#define SMALL_RASTER_UP_TO 64.0f
/* How much fatter a stand-in is drawn beside the body font and the title font, as a share of the size. */
static const float stand_in_weights[WU_FONT_COUNT] = {0.006f, 0.019f};

struct WuFonts {
    TTF_Font *opened[WU_COUNT(faces)][WU_COUNT(raster_sizes)];
    WuGlyph known[KNOWN_GLYPHS];
};

static bool open_face(WuFonts *fonts, size_t face, const char *assets, WuProblem *problem) {
    char path[WU_PATH_SIZE + 32];
    snprintf(path, sizeof path, "%s/fonts/%s", assets, faces[face].own_file);
    bool is_own = access(path, F_OK) == 0;
    if (!is_own) snprintf(path, sizeof path, "%s/%s", WU_FONT_FOLDER, faces[face].system_file);
    for (size_t i = 0; i < WU_COUNT(raster_sizes); i++) {
        TTF_Font *font = fonts->opened[face][i] = TTF_OpenFont(path, raster_sizes[i]);
        if (!font && is_own) return wu_problem(problem, "%s: %s", path, TTF_GetError());
        if (!font) return wu_problem(problem, "%s can't be read: install %s", path, faces[face].package);
        TTF_SetFontHinting(font, TTF_HINTING_NONE);
    }
    return true;
}

WuFonts *wu_fonts_open(const char *assets, WuProblem *problem) {
    WuFonts *fonts = calloc(1, sizeof *fonts);
    if (!fonts || TTF_Init() != 0) {
        wu_problem(problem, "fonts can't be used: %s", fonts ? TTF_GetError() : "out of memory");
        free(fonts);
        return NULL;
    }
    for (size_t face = 0; face < WU_COUNT(faces); face++) {
        if (open_face(fonts, face, assets, problem)) continue;
        wu_fonts_close(fonts);
        return NULL;
    }
    return fonts;
}

void wu_fonts_close(WuFonts *fonts) {
    if (!fonts) return;
    for (size_t face = 0; face < WU_COUNT(faces); face++)
        for (size_t i = 0; i < WU_COUNT(raster_sizes); i++)
            if (fonts->opened[face][i]) TTF_CloseFont(fonts->opened[face][i]);
    TTF_Quit();
    free(fonts);
}

static uint8_t face_with(const WuFonts *fonts, WuFont font, uint32_t code) {
    if (TTF_GlyphIsProvided32(fonts->opened[font][0], code)) return (uint8_t)font;
    for (size_t face = WU_FONT_COUNT; face < WU_COUNT(faces); face++)
        if (TTF_GlyphIsProvided32(fonts->opened[face][0], code)) return (uint8_t)face;
    return WU_FONT_BODY;
}

static float weight_of(WuGlyph glyph) { return glyph.face >= WU_FONT_COUNT ? stand_in_weights[glyph.font] : 0; }

WuGlyph wu_fonts_glyph(WuFonts *fonts, WuFont font, uint32_t code) {
    WuGlyph *glyph = &fonts->known[(code * WU_FONT_COUNT + font) % KNOWN_GLYPHS];
    if (glyph->code == code && glyph->font == font) return *glyph;
    *glyph = (WuGlyph){.code = code, .font = (uint8_t)font, .face = face_with(fonts, font, code)};
    int advance = 0;
    TTF_GlyphMetrics32(fonts->opened[glyph->face][1], code, NULL, NULL, NULL, NULL, &advance);
    glyph->advance = (float)advance / (float)raster_sizes[1] * faces[glyph->face].scale + weight_of(*glyph);
    return *glyph;
}

static const WuSprite *rasterise(TTF_Font *font, uint32_t code, int spread, WuAtlas *atlas, uint64_t key) {
    int left = 0, right = 0, bottom = 0, top = 0;
    TTF_GlyphMetrics32(font, code, &left, &right, &bottom, &top, NULL);
    /* With these colours a texel's palette index is its coverage. The surface holds the whole line's box. */
    SDL_Surface *surface =
        TTF_RenderGlyph32_Shaded(font, code, (SDL_Color){255, 255, 255, 255}, (SDL_Color){0, 0, 0, 255});
    SDL_Rect ink = {SDL_max(left, 0), SDL_max(TTF_FontAscent(font) - top, 0), right - left, top - bottom};
    uint8_t *pixels = NULL;
    if (surface && SDL_IntersectRect(&ink, &(SDL_Rect){0, 0, surface->w, surface->h}, &ink) &&
        SDL_max(ink.w, ink.h) <= LARGEST_RASTER) {
        const uint8_t *first = (const uint8_t *)surface->pixels + ink.y * surface->pitch + ink.x;
        pixels = wu_distance_field((WuCoverage){first, ink.w, ink.h, surface->pitch}, spread);
    }
    WuSprite *sprite =
        wu_atlas_add(atlas, key, pixels ? ink.w + 2 * spread : 0, pixels ? ink.h + 2 * spread : 0, pixels);
    sprite->bearing = (WuVec2){(float)(left - spread), (float)(-top - spread)};
    free(pixels);
    SDL_FreeSurface(surface);
    return sprite;
}

void wu_fonts_draw(WuFonts *fonts, WuAtlas *atlas, WuGlyph glyph, WuVec2 pen, float size, float fatten,
                   WuColor color) {
    bool large = size > SMALL_RASTER_UP_TO;
    int spread = raster_sizes[large] / SPREAD_DIVISOR;
    uint64_t key = (uint64_t)glyph.code << 8 | (uint64_t)glyph.face << 1 | large;
    const WuSprite *sprite = wu_atlas_find(atlas, key);
    if (!sprite) sprite = rasterise(fonts->opened[glyph.face][large], glyph.code, spread, atlas, key);

    float scale = size * faces[glyph.face].scale / (float)raster_sizes[large];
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
