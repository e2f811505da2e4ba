#ifndef TESTS_TOYBOX_ASSETS_H
#define TESTS_TOYBOX_ASSETS_H

/* The test's own copy if it has changed anything, or else the game's. */
const char *assets_folder(void);
void remove_scratch(void);

#endif
