/* A font of strokes, so that the example needs no font library. */
#include "paint.h"

/* Points on a grid 4 wide and 6 high, as XY from the top left. A space lifts the pen. */
/* clang-format off */
static const char *const glyphs[128] = {
    ['A'] = "062046 1434",           ['B'] = "06003041423303 3344453606", ['C'] = "4130100105163645",
    ['D'] = "00063645413000",        ['E'] = "40000646 0333",             ['F'] = "400006 0333",
    ['G'] = "41301001051636454323",  ['H'] = "0006 4046 0343",            ['I'] = "1030 2026 1636",
    ['J'] = "4045361605",            ['K'] = "0006 401346 0313",          ['L'] = "000646",
    ['M'] = "0600234046",            ['N'] = "06004640",                  ['O'] = "103041453616050110",
    ['P'] = "06003041433404",        ['Q'] = "103041453616050110 2446",   ['R'] = "06003041423303 2346",
    ['S'] = "413010010213334445361605", ['T'] = "0040 2026",              ['U'] = "000516364540",
    ['V'] = "002640",                ['W'] = "0016233640",                ['X'] = "0046 4006",
    ['Y'] = "002340 2326",           ['Z'] = "00400646",                  ['0'] = "103041453616050110",
    ['1'] = "112026 1636",           ['2'] = "01103041420646",            ['3'] = "01103041423323 334445361605",
    ['4'] = "36300444",              ['5'] = "4000023243453606",          ['6'] = "3010010516364544331304",
    ['7'] = "004016",                ['8'] = "13020110304142331304051636454433",
    ['9'] = "1636454130100102133342", ['+'] = "2125 0343",                ['-'] = "1333",
    ['/'] = "3016",                  ['!'] = "2024 2626",                 ['.'] = "2626",
    [','] = "2617",                  [':'] = "2222 2525",
};
/* clang-format on */

enum { ADVANCE = 6, GAP = 2, HEIGHT = 6, EM = 9 };

static void stroke(SDL_Renderer *renderer, const char *text, WuVec2 origin, float unit, float width,
                   WuColor color) {
    for (; *text; text++, origin.x += ADVANCE * unit) {
        const char *path = (unsigned char)*text < WU_COUNT(glyphs) ? glyphs[SDL_toupper(*text)] : NULL;
        for (; path && path[2]; path += 2) {
            if (path[2] == ' ') path += 3;
            WuVec2 from = {origin.x + (float)(path[0] - '0') * unit, origin.y + (float)(path[1] - '0') * unit};
            WuVec2 to = {origin.x + (float)(path[2] - '0') * unit, origin.y + (float)(path[3] - '0') * unit};
            paint_line(renderer, from, to, width, color);
        }
    }
}

void paint_text(SDL_Renderer *renderer, const char *text, WuRect rect, const WuLook *look, float opacity) {
    float units = (float)SDL_strlen(text) * ADVANCE - GAP;
    float unit = wu_min(look->text_size * look->zoom / EM, rect.width / units);
    float spare = rect.width - units * unit, width = unit * (look->font == WU_FONT_TITLE ? 1.5f : 1.25f);
    WuVec2 origin = {rect.x + spare / 2, rect.y + (rect.height - HEIGHT * unit) / 2};
    if (look->align != WU_ALIGN_CENTER) origin.x = look->align == WU_ALIGN_LEFT ? rect.x : rect.x + spare;
    WuColor outline = look->outline_color, ink = look->ink;
    outline.a *= opacity * opacity;
    ink.a *= opacity;
    if (look->outline > 0) stroke(renderer, text, origin, unit, width + 2 * look->outline, outline);
    stroke(renderer, text, origin, unit, width, ink);
}
