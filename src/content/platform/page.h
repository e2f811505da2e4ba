/* The web page that a game runs in. The bodies are in the page's library.js. Elsewhere there is no page, and
 * each call does nothing. */
#ifndef WU_PLATFORM_PAGE_H
#define WU_PLATFORM_PAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __EMSCRIPTEN__
#define WU_IN_PAGE 1
#else
#define WU_IN_PAGE 0
#endif

/* Whether the command line came from the page's address, which anyone may have written. */
bool wu_page_from_link(void);
/* Copies a file of the user's folder, or its absence, to the browser's storage. */
void wu_page_keep(const char *path);

/* The player can enter and leave full screen, and free the pointer, without the game being asked. */
bool wu_page_is_fullscreen(void);
void wu_page_set_fullscreen(bool fullscreen);
bool wu_page_has_pointer(void);
/* Whether a finger is what the player points with. */
bool wu_page_is_touchscreen(void);

/* The browser edits a copy of the text field that has the keyboard. library.js reads and writes these two
 * structs as words of 32 bits. */
typedef struct WuPageField {
    const char *text;
    uint32_t anchor, caret; /* In bytes. */
    uint32_t is_composing, allow, session;
    float x, y, width, height; /* From 0 to 1 of the view. */
} WuPageField;

typedef struct WuPageEdit {
    int32_t anchor, caret; /* In characters: what is selected first, or -1. */
    int32_t types, is_composing;
} WuPageEdit;

/* NULL: no field has the keyboard. */
void wu_page_show_field(const WuPageField *field);
/* Brings up a phone's keyboard, if a tap is being handled. */
void wu_page_open_keyboard(void);
/* False if nothing more has been done to the copy. */
bool wu_page_next_edit(WuPageEdit *edit, char *text, size_t size);

/* 0 while the GL context is lost. Each time that it comes back, emptied, it has a new number. */
uint32_t wu_page_context(void);
/* The name of what draws, which a browser leaves out of GL_RENDERER. False if it isn't known. */
bool wu_page_renderer(char *name, size_t size);

#endif
