/* What a bot does becomes part of a tick's input, beside whatever a person does. */
#ifndef WU_RUN_BOT_H
#define WU_RUN_BOT_H

#include <windup/host.h>

struct WuBot {
    WuWorld *world;
    WuRandom dice;
    struct WuBotMemory *memories;
    WuInput held, tapped, last;
    WuVec3 place;
    bool pointing;
};

WuBot wu_bot_make(WuWorld *world, uint64_t seed);
void wu_bot_free(WuBot *bot);
/* Adds the bot's hands to `input`, and forgets its taps. */
void wu_bot_apply(WuBot *bot, WuInput *input);

#endif
