/* Measuring text and breaking it into lines. The world does this to size a label, and a renderer to draw one,
 * so the two agree. The host does it all for you; you need this only with a renderer of your own.
 *
 *     WuTypeset set;
 *     wu_typeset(&metrics, list.language, &list.items[0], &set);
 *     for (uint32_t i = 0; i < set.count; i++) draw_glyph(set.glyphs[i].code, set.glyphs[i].at, set.size);
 */
#ifndef WINDUP_TYPESET_H
#define WINDUP_TYPESET_H

#include <windup/layout.h>
#include <windup/text.h>

WU_EXTERN_C_BEGIN

/* From one baseline to the next, as a share of the text's size. */
#define WU_LINE_SPACING 1.2f
/* The code of a glyph that is an icon. */
#define WU_ICON_CODE 0xFFFCu

typedef struct WuGlyph {
    uint32_t code;
    /* A font's metrics fill in these four. Lengths are shares of the text's size. */
    float advance;
    float kerning; /* Moves it towards or away from the glyph before, unless it begins a line. */
    uint8_t face;  /* Any number that tells the renderer which font has it. */
    bool missing;  /* No font has it. */

    uint16_t offset;        /* Of its first byte in the text. */
    WuVec2 at;              /* Its left end, on the baseline. */
    bool parts, clings;     /* A line may begin with it though no space comes before; and never may. */
    const WuTextMark *mark; /* The icon that it is, or the colour that it has; or NULL. */
} WuGlyph;

/* `measure` is given a text's glyphs with their codes set and all else zero. It must give the same answer every
 * time and on every machine. A world with no metrics takes a letter to be 0.55 wide, and a Chinese, Japanese or
 * Korean character 1. */
typedef struct WuFontMetrics {
    void (*measure)(void *user, WuFont font, const char *language, WuGlyph *glyphs, uint32_t count);
    void *user;
} WuFontMetrics;

typedef struct WuTypeset {
    float size;    /* What the text has shrunk to. */
    WuVec2 extent; /* Of all its lines. */
    uint32_t count;
    WuGlyph glyphs[WU_TEXT_SIZE + WU_MAX_TEXT_MARKS];
} WuTypeset;

/* Places the glyphs of a WU_UI_TEXT item in its rectangle, wrapped, shrunk and aligned, and leaves out those
 * that have not been typed out yet. `metrics` may be NULL. */
void wu_typeset(const WuFontMetrics *metrics, const char *language, const WuUiItem *item, WuTypeset *set);

WU_EXTERN_C_END

#endif
