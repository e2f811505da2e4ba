#include "run/bot.h"

#include <stdlib.h>
#include <string.h>

typedef struct WuBotMemory {
    struct WuBotMemory *next;
    const WuType *type;
    max_align_t data[];
} WuBotMemory;

WuBot wu_bot_make(WuWorld *world, uint64_t seed) { return (WuBot){world, .dice = wu_random_seeded(~seed)}; }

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

void wu_bot_apply(WuBot *bot, WuInput *input) {
    for (size_t i = 0; i < WU_MAX_ACTIONS; i++) {
        uint8_t strength = bot->held.actions[i];
        if (bot->tapped.actions[i]) strength = bot->last.actions[i] > UINT8_MAX / 2 ? 0 : UINT8_MAX;
        bot->last.actions[i] = strength;
        if (strength > input->actions[i]) input->actions[i] = strength;
    }
    memset(&bot->tapped, 0, sizeof bot->tapped);
    if (!bot->pointing) return;
    WuVec2 screen;
    if (wu_to_screen(wu_root(bot->world), bot->place, &screen)) bot->last.pointer = screen;
    input->pointer = bot->last.pointer;
    input->device = WU_MOUSE;
}
