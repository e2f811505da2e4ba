/* The purse, the shop, the way to the gate, and the hero's states with the present one lit. */
#include "idle.h"

static void buy(WuContext *cx, const WuUse *use) {
    (void)use;
    wu_signal(cx, Buy);
}

static void flip_auto_buy(WuContext *cx, const WuUse *use) { wu_fire(cx, AutoBuy, {.on = use->value > 0}); }

static void hud_open(WuContext *cx) {
    wu_on_use(cx, "buy", buy);
    wu_on_use(cx, "auto_buy", flip_auto_buy);
}

static void hud_update(WuContext *cx) {
    const Journey *journey = wu_shared(cx, Journey);
    const WuMachineDefinition *machine = &WU_INFO(Hero)->machine;
    for (int i = 0; i < (int)machine->state_count; i++)
        wu_set_style(cx, machine->states[i].name, wu_in_state(wu_as(cx, journey->hero), i) ? "lit" : NULL);

    wu_set_text(cx, "stage", "Stage {stage}", wu_number("stage", journey->stage));
    wu_set_value(cx, "way", wu_position(cx, journey->hero).z / road(cx)->length);
    wu_set_text(cx, "gold", "{gold} gold", wu_number("gold", journey->gold));
    wu_set_text(cx, "damage", "Damage {damage}", wu_number("damage", damage(cx)));
    wu_set_text(cx, "buy",
                wu_last_device(cx) == WU_TOUCHSCREEN ? "Sharpen for {price}" : "Sharpen for {price}  (B)",
                wu_number("price", price(cx)));
    wu_set_enabled(cx, "buy", journey->gold >= price(cx));
    wu_set_value(cx, "auto_buy", journey->saving_up ? 0.0f : 1.0f);
}
WU_DEFINE_FORM(Hud, .layout = "ui/hud", .open = hud_open, .update = hud_update);

static void close_banner(WuContext *cx) { wu_close(cx, wu_this_form(cx)); }

static void banner_open(WuContext *cx) {
    wu_set_text(cx, "stage", "Stage {stage}", wu_number("stage", wu_self(cx, Banner)->stage));
    wu_after(cx, road(cx)->banner_seconds, close_banner);
}
WU_DEFINE_FORM(Banner, .layout = "ui/banner", .open = banner_open, WU_FIELDS(Banner, stage));
