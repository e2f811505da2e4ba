/* A villager's dialogue is a task, so it stops by itself if the hero falls in the middle of it. */
#include "rpg.h"

#include <string.h>

WU_DEFINE_SIGNAL(NextLine);

static const VillagerRow *row_of(WuContext *cx) {
    return wu_row_at(cx, VillagerRow, wu_self(cx, Villager)->row);
}

static bool is_mine(WuContext *cx, const Line *line) {
    return strcmp(line->villager, row_of(cx)->id) == 0 && line->quest == quest(cx);
}

static void speak(WuContext *cx) {
    Valley *valley = wu_shared(cx, Valley);
    WU_BEGIN(cx);
    wu_face(cx, cx->self, wu_position(cx, valley->hero));
    wu_play_clip(cx, "talk", hero_row(cx)->idle_fade);
    for (valley->line = 0; valley->line < wu_row_count(cx, Line); valley->line++) {
        if (!is_mine(cx, wu_row_at(cx, Line, valley->line))) continue;
        wu_play_sound(cx, "sounds/talk");
        WU_WAIT_EVENT(cx, NextLine);
    }
    if (row_of(cx)->heals) heal_hero(cx, hero_row(cx)->hp);
    if (wu_remove(cx, valley->hero, &carrying_bell)) wu_signal(cx, BellReturned);
    wu_signal(cx, TalkEnded);
    WU_END(cx);
}

static void stand(WuContext *cx) { wu_play_clip(cx, "idle", hero_row(cx)->idle_fade); }
static bool is_addressed(WuContext *cx) { return wu_same(wu_payload(cx, TalkBegan)->villager, cx->self); }

static const WuState states[] = {{"standing", .enter = stand}, {"speaking", .task = speak}};
static const WuTransition transitions[] = {
    {"standing", "speaking", WU_ON(TalkBegan), WU_WHEN(is_addressed)},
    {"speaking", "standing", .finished = true},
    {"speaking", "standing", WU_ON(HeroDied)},
};

static void villager_show(WuContext *cx) {
    wu_body(cx, cx->self, .radius = row_of(cx)->radius, .layers = VILLAGERS, .firm = true);
}

WU_DEFINE_KIND(Villager, .show = villager_show, WU_STATES(states), WU_TRANSITIONS(transitions),
               WU_FIELDS(Villager, WU_ROW(row, VillagerRow)));
