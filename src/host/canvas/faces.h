/* The font files that text is drawn from: the game's own, or else those built into the library. */
#ifndef WU_CANVAS_FACES_H
#define WU_CANVAS_FACES_H

#include "file.h"
#include <stb_truetype.h>

#define WU_MAX_FONT_BYTES (64 * WU_MEGABYTE)
/* The first are the WuFonts. The rest fill in, in order, for characters that those lack. */
#define WU_FACE_COUNT 4

/* The files among its assets that a game can have for them. */
extern const char *const wu_face_addresses[WU_FACE_COUNT];

typedef struct WuFace {
    const char *address;
    const uint8_t *data; /* NULL if there is no font for this face. */
    size_t size;
    stbtt_fontinfo font;
    const char *licence; /* Of a built-in font, if it is known; else "". */
    WuBytes own;         /* What `data` points to, if it is the game's. */
} WuFace;

/* Only a broken file is a problem: a face with no font is left empty. Close it in either case. */
bool wu_face_open(WuFace *face, size_t index, const char *assets, WuProblem *problem);
void wu_face_close(WuFace *face);
bool wu_face_has(const WuFace *face, uint32_t code);

#endif
