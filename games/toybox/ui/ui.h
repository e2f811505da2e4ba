/* The game's screens. Each opens in the caller's scope and closes with it. They speak only events.h. */
#ifndef TOYBOX_UI_UI_H
#define TOYBOX_UI_UI_H

#include <windup/windup.h>

/* Once, in the outermost procedure: strings, layouts, the order of forms and their sounds. */
void preload_ui(WuContext *cx);

void open_loading(WuContext *cx);
void open_title(WuContext *cx);
/* For the whole round: the selection prompt, then the mode's HUD, the controls, damage numbers and banners. */
void open_hud(WuContext *cx);
void open_pause_menu(WuContext *cx);
/* Afresh for each offer. */
void open_cards(WuContext *cx);
/* Together: a plate for each place in the lobby; and afresh for each offer, every player's cards side by side.
 */
void open_lobby(WuContext *cx);
void open_hands(WuContext *cx);
/* "Game Over!" in Classic, and the results in Survival. */
void open_results(WuContext *cx);

#endif
