/* The HUD, banners, the dialogue box, the menu and the offer of a revive. Each closes with the procedure that
 * opened it. */
#include "rpg.h"

#include <stdio.h>

static void show_errand(WuContext *cx) {
    static const char *const texts[] = {
        [CLEAR_ROAD] = "Grumpcaps {kills} / {all}", [ENTER_BARROW] = "North, to the barrow",
        [FIND_KEY] = "Find the key upstairs",       [UNLOCK_DOOR] = "Unlock the great door",
        [OPEN_CHEST] = "Open the king's chest",     [LEAVE_BARROW] = "Get out with the bell",
        [RETURN_BELL] = "Take the bell to Hoot",    [REST] = "The valley is safe"};
    wu_set_text(cx, "quest", texts[errand(cx)], wu_number("kills", wu_shared(cx, Valley)->kills),
                wu_number("all", game(cx)->quest_kills));
}

static void show_prompt(WuContext *cx) {
    WuEntity near = in_reach_of(cx, the_hero(cx), VILLAGERS | LOCKS);
    wu_set_visible(cx, "prompt", wu_pointer_captured(cx) && !wu_is_null(near));
    wu_set_text(cx, "prompt", wu_last_device(cx) == WU_TOUCHSCREEN ? "{verb}" : "F  {verb}",
                wu_word("verb", wu_get(cx, Villager, near) ? "Talk" : "Open"));
}

static void show_boss(WuContext *cx) {
    bool hunts = false;
    for (WuWalk walk = wu_walk(cx, Rat); !hunts && wu_next(&walk);) {
        const Rat *rat = wu_get(cx, Rat, walk.entity);
        const RatRow *row = wu_row_at(cx, RatRow, rat->row);
        hunts = *row->title && wu_in_state(wu_as(cx, walk.entity), HUNT);
        if (!hunts) continue;
        wu_set_plain_text(cx, "boss/title", row->title);
        wu_set_value(cx, "boss/health", (float)rat->hp / (float)row->hp);
    }
    wu_set_visible(cx, "boss", hunts);
}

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
    wu_set_visible(cx, "keys", state != TALK);
    wu_set_visible(cx, "keys/drag", !level(cx)->indoors);
    wu_set_plain_text(cx, "keys/hint", level(cx)->hint);
    show_prompt(cx);
    show_errand(cx);
    show_boss(cx);
}
WU_DEFINE_FORM(Hud, .layout = "ui/hud", .open = hud_update, .update = hud_update);

WU_DECLARE_FORM(Banner, { char text[48]; });

static void banner_update(WuContext *cx) {
    float left = game(cx)->banner_seconds - wu_time_open(cx);
    wu_set_plain_text(cx, "text", wu_self(cx, Banner)->text);
    wu_set_opacity(cx, "text", wu_smoothstep(left * 2));
    if (left <= 0) wu_close(cx, wu_this_form(cx));
}
WU_DEFINE_FORM(Banner, .layout = "ui/banner", .open = banner_update, .update = banner_update,
               WU_FIELDS(Banner, text));

void announce(WuContext *cx, const char *text) {
    Banner banner = {0};
    snprintf(banner.text, sizeof banner.text, "%s", text);
    wu_close(cx, wu_find_form(cx, Banner));
    wu_open_form(wu_in(cx, wu_shared(cx, Valley)->scene), WU_INFO(Banner), &(WuOpen){.data = &banner});
}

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
