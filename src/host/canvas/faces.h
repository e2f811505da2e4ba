/* The font files that text is drawn from: the game's own, or else those built into the library. */
#ifndef WU_CANVAS_FACES_H
#define WU_CANVAS_FACES_H

#include "file.h"
#include <stb_truetype.h>
#include <windup/layout.h>

#define WU_MAX_FONT_BYTES (64 * WU_MEGABYTE)
/* With the four that are built in. */
#define WU_MAX_FONTS 32

typedef struct WuFace {
    char address[40];    /* Among the assets, whether or not the game has that file. */
    char language[16];   /* That it is for, or "". */
    const uint8_t *data; /* NULL if there is no font for this face. */
    size_t size;
    stbtt_fontinfo font;
    const char *licence; /* Of a built-in font, if it is known; else "". */
    WuBytes own;         /* What `data` points to, if it is the game's. */
} WuFace;

/* The first are the WuFonts. The rest fill in, in order, for characters that those lack: the faces for
 * languages, and then the numbered ones. */
typedef struct WuFaces {
    WuFace items[WU_MAX_FONTS];
    uint8_t count;
} WuFaces;

/* Whether a file among the assets is one of the faces. */
bool wu_is_face_address(const char *address);
/* From a game's two folders, of which either may be NULL or "". Only a broken file is a problem: a face with no
 * font is left empty. Close them in either case. */
bool wu_faces_open(WuFaces *faces, const char *assets, const char *built, WuProblem *problem);
void wu_faces_close(WuFaces *faces);
/* One of the spaces, which have a width and no shape. */
bool wu_is_blank_character(uint32_t code);
/* The face for a language, or 0. */
uint8_t wu_faces_for_language(const WuFaces *faces, const char *language);
/* The face that a character is drawn from, or `count` if none has it. `first` is tried before the other
 * fallbacks, unless it is 0. */
uint8_t wu_faces_choose(const WuFaces *faces, WuFont font, uint8_t first, uint32_t code);

#endif
