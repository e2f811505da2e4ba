/* The bot of --autoplay. It sees what is on screen and plays through the same actions as a person. */
#ifndef TOYBOX_BOT_BOT_H
#define TOYBOX_BOT_BOT_H

#include <windup/host.h>

/* False a moment after the round is over. */
bool play_bot(WuContext *cx, WuBot *bot);

/* The stick that leads away from toys and towards what they dropped, given the one that it holds now. */
WuVec2 choose_step(WuContext *cx, WuVec2 present);

#endif
