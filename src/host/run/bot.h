/* What a bot does becomes part of a tick's input, beside whatever a person does. */
#ifndef WU_RUN_BOT_H
#define WU_RUN_BOT_H

#include <windup/host.h>

struct WuBot {
    WuWorld *world;
    int player; /* Whom it plays as, once that player has joined. */
    WuRandom dice;
    struct WuBotMemory *memories;
    WuInput held, tapped, last;
    WuVec3 place;
    bool pointing;
};

WuBot wu_bot_make(WuWorld *world, uint64_t seed, int player);
void wu_bot_free(WuBot *bot);
/* Lets the game's bot decide, as its player. Until that has joined, the first plays as anyone and the others
 * wait. False if it has had enough. */
bool wu_bot_think(WuBot *bot, const WuApp *app);
/* Adds the bot's hands to `input`, joins if it can, and forgets its taps. */
void wu_bot_apply(WuBot *bot, WuInput *input);
/* Its dice, hands and memories. Saving is false if memory runs out; loading leaves what the save lacks. */
bool wu_bot_save(const WuBot *bot, WuSave *save);
/* Every attached type but `others` is the bot's. */
void wu_bot_load(WuBot *bot, WuSave *save, const WuType *others);

#endif
