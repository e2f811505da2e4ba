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

/* 0 while the GL context is lost. Each time that it comes back, emptied, it has a new number. */
uint32_t wu_page_context(void);
/* The name of what draws, which a browser leaves out of GL_RENDERER. False if it isn't known. */
bool wu_page_renderer(char *name, size_t size);

#endif
