/* Fonts to glyphs in the atlas. */
#ifndef WU_CANVAS_FONTS_H
#define WU_CANVAS_FONTS_H

#include "canvas/atlas.h"

typedef struct WuFonts WuFonts;

typedef struct WuGlyph {
    uint32_t code;
    uint8_t font, face;
    float advance; /* As a share of the text's size. */
} WuGlyph;

/* `assets` may hold fonts of the game's own, as faces.h says. */
WuFonts *wu_fonts_open(const char *assets, WuProblem *problem);
void wu_fonts_close(WuFonts *fonts);
/* From the first face that has the character. */
WuGlyph wu_fonts_glyph(WuFonts *fonts, WuFont font, uint32_t code);
/* Draws one with its origin at `pen`, `fatten` pixels fatter all round. */
void wu_fonts_draw(WuFonts *fonts, WuAtlas *atlas, WuGlyph glyph, WuVec2 pen, float size, float fatten,
                   WuColor color);

#endif
