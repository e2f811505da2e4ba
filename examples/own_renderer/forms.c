/* The title, the HUD and the ending. Windup lays them out and takes their clicks, and draw.c paints them. */
#include "picnic.h"

#include <string.h>

static void on_button(WuContext *cx, const WuUse *use) {
    if (strcmp(use->name, "continue") == 0) wu_ask_load(cx);
    else if (strcmp(use->name, "new") == 0) wu_signal(cx, NewRound);
    else if (strcmp(use->name, "call") == 0) wu_signal(cx, CallWave);
    else if (strcmp(use->name, "quit") == 0) wu_signal(cx, Quit);
    else if (use->item >= 0) wu_fire(cx, Choose, {(uint32_t)use->item});
}

static void title_update(WuContext *cx) {
    wu_set_visible(cx, "continue", wu_slot_status(cx) == WU_SLOT_FULL);
    wu_set_visible(cx, "damaged", wu_slot_status(cx) == WU_SLOT_DAMAGED);
    wu_set_visible(cx, "quit", wu_can_quit(cx));
}

static void title_open(WuContext *cx) {
    title_update(cx);
    wu_set_focus(cx, wu_slot_status(cx) == WU_SLOT_FULL ? "continue" : "new");
    wu_on_use(cx, "", on_button);
}
WU_DEFINE_FORM(Title, .layout = "ui/title", .modal = true, .open = title_open, .update = title_update);

static void show_hint(WuContext *cx) {
    Plan plan = plan_at_pointer(cx);
    if (wu_shared(cx, Round)->unsaved) wu_set_text(cx, "hint", "Could not save. Esc quits anyway");
    else if (plan.tower && !wu_is_null(plan.replaces))
        wu_set_text(cx, "hint", "Click: {name} for {price}", wu_word("name", plan.tower->name),
                    wu_number("price", plan.tower->price));
    else if (wu_count(cx, Tower) == 0) wu_set_text(cx, "hint", "Click the grass to build");
    else if (wu_in_state(wu_procedures(cx), WAVE)) wu_set_text(cx, "hint", "Hold F to hurry");
    else wu_set_text(cx, "hint", "Click a tower to improve it");
}

static void hud_update(WuContext *cx) {
    const Round *round = wu_shared(cx, Round);
    const WaveRow *last = wu_row_at(cx, WaveRow, wu_row_count(cx, WaveRow) - 1);
    wu_set_text(cx, "coins", "{n}", wu_number("n", round->coins));
    wu_set_text(cx, "slices", "{n}", wu_number("n", round->slices));
    wu_set_text(cx, "wave", "Wave {n}/{all}", wu_number("n", round->wave), wu_number("all", last->wave));
    wu_set_visible(cx, "call", wu_in_state(wu_procedures(cx), WAITING));
    show_hint(cx);
    for (int i = 0; i < SHOP_SIZE; i++) {
        const TowerRow *row = wu_row_at(cx, TowerRow, (uint32_t)i);
        wu_set_image(cx, wu_item("shop", i, "picture"), row->id);
        wu_set_text(cx, wu_item("shop", i, "name"), "{key} {name}", wu_number("key", i + 1),
                    wu_word("name", row->name));
        wu_set_text(cx, wu_item("shop", i, "price"), "{n}", wu_number("n", row->price));
        wu_set_opacity(cx, wu_item("shop", i, "price"), round->coins < row->price ? 0.4f : 1);
        wu_set_style(cx, wu_item("shop", i, NULL), (uint32_t)i == round->choice ? "chosen" : NULL);
    }
}

static void hud_open(WuContext *cx) {
    wu_set_count(cx, "shop", SHOP_SIZE);
    wu_on_use(cx, "", on_button);
    hud_update(cx);
}
WU_DEFINE_FORM(Hud, .layout = "ui/hud", .open = hud_open, .update = hud_update);

static void ending_open(WuContext *cx) {
    wu_set_text(cx, "result", wu_shared(cx, Round)->slices ? "The cake is safe!" : "They ate the cake!");
    wu_set_visible(cx, "quit", wu_can_quit(cx));
    wu_on_use(cx, "", on_button);
}
WU_DEFINE_FORM(Ending, .layout = "ui/ending", .modal = true, .open = ending_open);
