/* A text field's side of the window: the system's input method and clipboard, or in a page the browser's. */
#ifndef WU_WINDOW_TYPING_H
#define WU_WINDOW_TYPING_H

#include <SDL.h>
#include <windup/host.h>

typedef struct WuTypist {
    bool on;
    uint32_t session;
    SDL_Rect place;
    /* What the input method is composing; and what it was when the field took that as it stood. */
    char composed[WU_TYPED_SIZE], abandoned[WU_TYPED_SIZE];
} WuTypist;

/* Before the window is made, and after. */
void wu_typist_prepare(void);
void wu_typist_open(WuTypist *typist, WuRun *run);
void wu_typist_close(WuRun *run);
/* Before a frame's events, and after its ticks. */
void wu_typist_listen(WuTypist *typist, WuRun *run);
void wu_typist_follow(WuTypist *typist, WuRun *run);
/* Copying needs the selection as the keys before it leave it, so that event waits for their ticks. */
bool wu_typist_must_wait(const WuTypist *typist, const WuRun *run, const SDL_Event *event);
/* False if the event is no business of a field's. */
bool wu_typist_handle(WuTypist *typist, WuRun *run, const SDL_Event *event);

#endif
