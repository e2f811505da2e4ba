/* What is printed on the keyboard and the pads, for prompts. */
#ifndef WU_WINDOW_LABELS_H
#define WU_WINDOW_LABELS_H

#include "window/pads.h"

typedef struct WuLabels {
    WuRun *run;
    const WuPads *pads;
    char keys[SDL_SCANCODE_NONUSBACKSLASH + 1][4]; /* "" where a key's name says it already. */
    SDL_GameControllerType pad_types[1 + WU_MAX_PLAYERS];
} WuLabels;

/* At the start, and when the keyboard's layout changes. The world keeps `labels`. */
void wu_labels_read(WuLabels *labels, WuRun *run, const WuPads *pads);
/* Once a frame. */
void wu_labels_follow_pads(WuLabels *labels);

#endif
