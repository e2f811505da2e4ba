/* An offer of cards. */
#include "ui/forms.h"

/* A click meant for a toy, or the second of a double click, mustn't take a card unread. */
#define DEALING_SECONDS 0.3f

static void show_card_text(WuContext *cx, int slot, const char *part, const OfferedCard *card) {
    Key key = key_of(key_of("card.", card_ids[card->card], ".").text, part, "");
    const Power *power = &card->power;
    wu_set_text(cx, wu_item("cards", slot, part), key.text, wu_number("amount", power->amount),
                wu_number("count", power->count), wu_number("radius", power->radius),
                wu_number("seconds", power->seconds));
}

static void show_card(WuContext *cx, int slot, const OfferedCard *card) {
    const char *family = family_ids[card->family], *pips = wu_item("cards", slot, "pips");
    show_card_text(cx, slot, "name", card);
    show_card_text(cx, slot, "text", card);
    show_card_text(cx, slot, "numbers", card);
    set_icon(cx, wu_item("cards", slot, "icon"), card_ids[card->card]);
    wu_set_style(cx, wu_item("cards", slot, "picture"), family);
    wu_set_text(cx, wu_item("cards", slot, "family"), key_of("family.", family, "").text);
    wu_set_visible(cx, wu_item("cards", slot, "new"), card->level == 1 && card->max_level > 0);
    wu_set_count(cx, pips, card->max_level);
    for (int pip = 0; pip < card->level && pip < card->max_level; pip++)
        wu_set_style(cx, wu_item(pips, pip, NULL), pip + 1 < card->level ? "pip_held" : "pip_next");
}

static void show_keys(WuContext *cx) {
    bool by_keys = wu_self(cx, CardsDialog)->device == WU_KEYBOARD;
    for (int slot = 0; slot < OFFER_SIZE && slot < (int)wu_widget_value(cx, "cards"); slot++) {
        set_control(cx, wu_item("cards", slot, "key"), card_actions[slot], WU_KEYBOARD);
        wu_set_visible(cx, wu_item("cards", slot, "key"), by_keys);
    }
}

static void on_offer(WuContext *cx, const CardsOffered *offer) {
    wu_set_text(cx, "heading", offer->from_chest ? "cards.chest" : "cards.level_up");
    wu_set_text(cx, "advice", offer->waiting ? "cards.pick_more" : "cards.pick",
                wu_number("count", offer->waiting));
    wu_set_count(cx, "cards", offer->count);
    for (int slot = 0; slot < offer->count; slot++) show_card(cx, slot, &offer->cards[slot]);
    show_keys(cx);
}

static void on_card(WuContext *cx, const WuUse *use) {
    if (wu_time_open(cx) < DEALING_SECONDS) return;
    wu_play_sound(cx, "sounds/card_take");
    wu_fire(cx, CardChosen, {.slot = use->item});
}

static void cards_open(WuContext *cx) {
    follow_device(cx, &wu_self(cx, CardsDialog)->device);
    wu_play_sound(cx, "sounds/card_deal");
    wu_listen(cx, CardsOffered, on_offer);
    wu_on_use(cx, "cards", on_card);
}

static void cards_update(WuContext *cx) {
    if (follow_device(cx, &wu_self(cx, CardsDialog)->device)) show_keys(cx);
}

static void cards_reveal(WuContext *cx) {
    come_back(cx);
    show_keys(cx);
}

WU_DEFINE_FORM(CardsDialog, .layout = "ui/cards", .group = DIALOG_GROUP, .modal = true, .pauses_below = true,
               .open = cards_open, .update = cards_update, .cover = step_aside, .reveal = cards_reveal,
               WU_FIELDS(CardsDialog, DEVICE_FIELD));

void open_cards(WuContext *cx) { wu_open(cx, CardsDialog, {0}); }
