/* Sprite sheets as textures. Small ones share pages, so that sprites of many sheets, in any order, are one draw
 * call.
 */
#ifndef WU_RENDER_SHEETS_H
#define WU_RENDER_SHEETS_H

#include "gl.h"
#include "list.h"
#include <windup/sprite.h>

#define WU_RECENT_SHEETS 64

/* Where a sheet's top left is. Its pixels are premultiplied. */
typedef struct WuSheetPlace {
    uint64_t identity;
    GLuint texture; /* 0 if memory ran out. */
    uint16_t x, y;
} WuSheetPlace;

typedef struct WuStoredSheet {
    WuSheetPlace place;
    uint32_t used; /* The last frame that drew it. */
} WuStoredSheet;

/* Zeroed is empty. */
typedef struct WuSheets {
    WuSheetPlace recent[WU_RECENT_SHEETS]; /* Of this frame, by the low bits of the identity. */
    WU_LIST(WuStoredSheet) stored;
    WU_LIST(GLuint) textures;
    struct WuSheetPage *page; /* The one that is being filled. */
    uint32_t frame;
    uint64_t texels_stored, texels_used;
} WuSheets;

/* It is never told that a sheet has been freed. So once most of what it holds is idle, it drops everything, and
 * what is still wanted is uploaded again. */
void wu_sheets_begin_frame(WuSheets *sheets);
void wu_sheets_free(WuSheets *sheets);
/* Uploads it if need be, which changes the bound texture. */
const WuSheetPlace *wu_sheets_find(WuSheets *sheets, const WuSheet *sheet);

static inline const WuSheetPlace *wu_sheet_place(WuSheets *sheets, const WuSheet *sheet) {
    const WuSheetPlace *recent = &sheets->recent[sheet->identity % WU_RECENT_SHEETS];
    return recent->identity == sheet->identity ? recent : wu_sheets_find(sheets, sheet);
}

/* A new, bound texture of RGBA pixels, which may be NULL, that is filtered and doesn't wrap. */
GLuint wu_flat_texture(int width, int height, const uint8_t *pixels);

#endif
