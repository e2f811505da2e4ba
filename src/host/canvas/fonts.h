/* A game's fonts: their metrics, for the world and the canvas alike, and their glyphs in the atlas. */
#ifndef WU_CANVAS_FONTS_H
#define WU_CANVAS_FONTS_H

#include "canvas/atlas.h"
#include <windup/typeset.h>

typedef struct WuFonts WuFonts;

/* The folders may hold fonts of the game's own, as faces.h says. It needs no GL. */
WuFonts *wu_fonts_open(const char *assets, const char *built, WuProblem *problem);
void wu_fonts_close(WuFonts *fonts);
/* NULL if there is no body font. */
const WuFontMetrics *wu_fonts_metrics(const WuFonts *fonts);
/* Draws a glyph that was measured in `font`, `fatten` pixels fatter all round. */
void wu_fonts_draw(WuFonts *fonts, WuAtlas *atlas, WuFont font, const WuGlyph *glyph, float size, float fatten,
                   WuColor color);

#endif
