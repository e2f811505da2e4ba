#include "run/bot.h"

#include <stdlib.h>
#include <string.h>

typedef struct WuBotMemory {
    struct WuBotMemory *next;
    const WuType *type;
    max_align_t data[];
} WuBotMemory;

_Static_assert(WU_MAX_PLAYERS <= WU_SAVE_SHELVES, "a shelf for each bot");

WuBot wu_bot_make(WuWorld *world, uint64_t seed, int player) {
    return (WuBot){world, player, .dice = wu_random_seeded(~seed ^ (uint64_t)(player - 1) << 56)};
}

void wu_bot_free(WuBot *bot) {
    for (WuBotMemory *next; bot->memories; bot->memories = next) {
        next = bot->memories->next;
        free(bot->memories);
    }
}

void *wu_bot_memory_data(WuBot *bot, const WuType *type) {
    WuBotMemory *memory = bot->memories;
    while (memory && memory->type != type) memory = memory->next;
    if (memory) return memory->data;
    memory = calloc(1, sizeof *memory + type->size);
    if (!memory) return wu_self_mismatch(wu_root(bot->world), type); /* An error, and stand-in memory. */
    memory->next = bot->memories;
    memory->type = type;
    bot->memories = memory;
    return memory->data;
}

WuRandom *wu_bot_dice(WuBot *bot) { return &bot->dice; }

void wu_bot_hold(WuBot *bot, const char *action, bool down) {
    wu_input_set(bot->world, &bot->held, action, down ? 1 : 0);
}

void wu_bot_tap(WuBot *bot, const char *action) { wu_input_set(bot->world, &bot->tapped, action, 1); }

void wu_bot_steer(WuBot *bot, const char *stick, WuVec2 direction) {
    wu_input_set_stick(bot->world, &bot->held, stick, direction);
}

void wu_bot_point(WuBot *bot, WuVec3 place) {
    bot->place = place;
    bot->pointing = true;
}

static int seat_of(const WuBot *bot) {
    return wu_player_joined(wu_root(bot->world), bot->player) ? bot->player : WU_ANYONE;
}

bool wu_bot_think(WuBot *bot, const WuApp *app) {
    WuContext *root = wu_root(bot->world);
    if (seat_of(bot)) return app->bot(wu_as_player(root, bot->player), bot);
    return bot->player > 1 || app->bot(root, bot);
}

void wu_bot_apply(WuBot *bot, WuInput *input) {
    WuPlayerInput *own = &input->players[bot->player - 1];
    own->joins |= wu_player_may_join(bot->world, bot->player);
    own->unplugged = false;
    if (!seat_of(bot) && bot->player > 1) return;
    uint8_t *actions = seat_of(bot) ? own->actions : input->actions;
    for (size_t i = 0; i < WU_MAX_ACTIONS; i++) {
        uint8_t strength = bot->held.actions[i];
        if (bot->tapped.actions[i]) strength = bot->last.actions[i] > UINT8_MAX / 2 ? 0 : UINT8_MAX;
        bot->last.actions[i] = strength;
        if (strength > actions[i]) actions[i] = strength;
    }
    memset(bot->tapped.actions, 0, sizeof bot->tapped.actions);
    if (!bot->pointing) return;
    WuVec2 screen;
    if (wu_to_screen(wu_root(bot->world), bot->place, &screen)) bot->last.pointer = screen;
    *(seat_of(bot) ? &own->pointer : &input->pointer) = bot->last.pointer;
    *(seat_of(bot) ? &own->device : &input->device) = WU_MOUSE;
}

/* All that outlasts a tick. */
WU_DECLARE_DATA(WuBotHands, {
    WuRandom dice;
    uint8_t held[WU_MAX_ACTIONS], last[WU_MAX_ACTIONS];
    WuVec2 pointer;
    WuVec3 place;
    bool pointing;
});
WU_DEFINE_DATA(WuBotHands, WU_FIELDS(WuBotHands, dice, held, last, pointer, place, pointing));

bool wu_bot_save(const WuBot *bot, WuSave *save) {
    uint32_t shelf = (uint32_t)bot->player - 1;
    WuBotHands hands = {bot->dice, .pointer = bot->last.pointer, bot->place, bot->pointing};
    memcpy(hands.held, bot->held.actions, sizeof hands.held);
    memcpy(hands.last, bot->last.actions, sizeof hands.last);
    bool saved = wu_save_attach(bot->world, save, shelf, WU_TYPE(WuBotHands), &hands);
    for (const WuBotMemory *memory = bot->memories; saved && memory; memory = memory->next)
        saved = wu_save_attach(bot->world, save, shelf, memory->type, memory->data);
    return saved;
}

void wu_bot_load(WuBot *bot, WuSave *save, const WuType *others) {
    uint32_t shelf = (uint32_t)bot->player - 1;
    WuBotHands hands;
    if (wu_save_read_attached(bot->world, save, shelf, WU_TYPE(WuBotHands), &hands)) {
        bot->dice = hands.dice;
        memcpy(bot->held.actions, hands.held, sizeof hands.held);
        memcpy(bot->last.actions, hands.last, sizeof hands.last);
        bot->last.pointer = hands.pointer;
        bot->place = hands.place;
        bot->pointing = hands.pointing;
    }
    const WuType *type;
    for (uint32_t i = 0; (type = wu_save_attached_type(save, shelf, i)); i++) {
        if (type != WU_TYPE(WuBotHands) && type != others)
            wu_save_read_attached(bot->world, save, shelf, type, wu_bot_memory_data(bot, type));
    }
}
