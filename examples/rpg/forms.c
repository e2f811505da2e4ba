/* The HUD, the dialogue box, the menu and the offer of a revive. Each closes with the procedure that opened it.
 */
#include "rpg.h"

static void hud_update(WuContext *cx) {
    const Valley *valley = wu_shared(cx, Valley);
    const Hero *hero = wu_get(cx, Hero, valley->hero);
    if (!hero) return;
    const WuMachineDefinition *machine = &WU_INFO(Hero)->machine;
    int state = wu_state(wu_as(cx, valley->hero));
    for (int i = 0; i < (int)machine->state_count; i++)
        wu_set_style(cx, machine->states[i].name, i == state ? "lit" : NULL);

    wu_set_value(cx, "hp", (float)hero->hp / (float)hero_row(cx)->hp);
    wu_set_value(cx, "stamina", hero->stamina / hero_row(cx)->stamina);
    wu_set_visible(cx, "exhausted", wu_has(cx, valley->hero, &exhausted));
    wu_set_visible(cx, "prompt", wu_pointer_captured(cx) && !wu_is_null(villager_in_reach(cx, valley->hero)));
    wu_set_visible(cx, "keys", state != TALK);

    if (valley->thanked) wu_set_text(cx, "quest", "The valley is safe");
    else if (quest(cx) == QUEST_DONE) wu_set_text(cx, "quest", "Go back to the village");
    else
        wu_set_text(cx, "quest", "Grumpcaps {kills} / {all}", wu_number("kills", valley->kills),
                    wu_number("all", level(cx)->quest_kills));
}
WU_DEFINE_FORM(Hud, .layout = "ui/hud", .open = hud_update, .update = hud_update);

static void dialogue_update(WuContext *cx) {
    const Line *line = wu_row_at(cx, Line, wu_shared(cx, Valley)->line);
    wu_set_plain_text(cx, "speaker", wu_row(cx, VillagerRow, line->villager)->name);
    wu_set_plain_text(cx, "line", line->text);
}
WU_DEFINE_FORM(Dialogue, .layout = "ui/dialogue", .update = dialogue_update);

static void quit(WuContext *cx, const WuUse *use) {
    (void)use;
    wu_quit(cx, 0);
}
static void menu_open(WuContext *cx) {
    wu_signal_on_use(cx, "resume", Resume);
    wu_on_use(cx, "quit", quit);
    wu_set_visible(cx, "quit", wu_can_quit(cx));
}
WU_DEFINE_FORM(Menu, .layout = "ui/menu", .navigable = true, .open = menu_open);

static void offer_open(WuContext *cx) {
    wu_signal_on_use(cx, "revive", Revive);
    wu_on_use(cx, "quit", quit);
    wu_set_visible(cx, "quit", wu_can_quit(cx));
}
WU_DEFINE_FORM(ReviveOffer, .layout = "ui/revive", .modal = true, .open = offer_open);
