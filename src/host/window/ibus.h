/* The keys that IBus keeps from SDL. In Korean mode its Hangul engine claims every key, and sends those that it
 * has no use for back in a message that SDL 2 doesn't read. Backspace, Return and Ctrl would then be dead, so
 * they are taken from X11's own events. On other systems these calls do nothing. */
#ifndef WU_WINDOW_IBUS_H
#define WU_WINDOW_IBUS_H

#include <SDL.h>
#include <stdbool.h>

void wu_ibus_watch(bool on);
/* The editing key that an event stands for, if SDL has not sent that key after it; else SDL_SCANCODE_UNKNOWN.
 */
SDL_Scancode wu_ibus_lost_key(const SDL_Event *event);

#endif
