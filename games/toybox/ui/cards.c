/* An offer of cards: one dialog for a lone child, and in Together a hand for each player. */
#include "ui/forms.h"

/* The second of a double click mustn't take a card of the next offer unread. */
#define DOUBLE_CLICK_SECONDS 0.3f
#define HANDS_WIDTH 952.0f
#define WIDEST_HAND 320.0f
#define HAND_GAP 8.0f

static void show_card_text(WuContext *cx, const char *list, int slot, const char *part,
                           const OfferedCard *card) {
    Key key = key_of(key_of("card.", card_ids[card->card], ".").text, part, "");
    const Power *power = &card->power;
    wu_set_text(cx, wu_item(list, slot, part), key.text, wu_number("amount", power->amount),
                wu_number("count", power->count), wu_number("radius", power->radius),
                wu_number("seconds", power->seconds));
}

static void show_card(WuContext *cx, const char *list, int slot, const OfferedCard *card) {
    const char *family = family_ids[card->family], *pips = wu_item(list, slot, "pips");
    show_card_text(cx, list, slot, "name", card);
    show_card_text(cx, list, slot, "text", card);
    show_card_text(cx, list, slot, "numbers", card);
    set_icon(cx, wu_item(list, slot, "icon"), card_ids[card->card]);
    wu_set_style(cx, wu_item(list, slot, "picture"), family);
    wu_set_text(cx, wu_item(list, slot, "family"), key_of("family.", family, "").text);
    wu_set_visible(cx, wu_item(list, slot, "new"), card->level == 1 && card->max_level > 0);
    wu_set_count(cx, pips, card->max_level);
    for (int pip = 0; pip < card->level && pip < card->max_level; pip++)
        wu_set_style(cx, wu_item(pips, pip, NULL), pip + 1 < card->level ? "pip_held" : "pip_next");
}

static void show_keys(WuContext *cx) {
    bool by_keys = wu_last_device(cx) == WU_KEYBOARD || wu_last_device(cx) == WU_MOUSE;
    for (int slot = 0; slot < OFFER_SIZE && slot < (int)wu_widget_value(cx, "cards"); slot++) {
        set_control(cx, wu_item("cards", slot, "key"), card_actions[slot]);
        wu_set_visible(cx, wu_item("cards", slot, "key"), by_keys);
    }
}

static void show_heading(WuContext *cx, const CardsOffered *offer) {
    wu_set_text(cx, "heading", offer->from_chest ? "cards.chest" : "cards.level_up");
    wu_set_text(cx, "advice", offer->waiting ? "cards.pick_more" : "cards.pick",
                wu_number("count", offer->waiting));
}

static void show_cards(WuContext *cx, const char *list, const CardsOffered *offer) {
    wu_set_count(cx, list, offer->count);
    for (int slot = 0; slot < offer->count; slot++) show_card(cx, list, slot, &offer->cards[slot]);
}

static void on_offer(WuContext *cx, const CardsOffered *offer) {
    show_heading(cx, offer);
    show_cards(cx, "cards", offer);
    show_keys(cx);
}

static void choose(WuContext *cx, int slot, bool follows_another) {
    if (follows_another && wu_time_open(cx) < DOUBLE_CLICK_SECONDS) return;
    wu_play_sound(cx, "sounds/card_take");
    wu_fire(cx, CardChosen, {.slot = slot, .player = wu_player(cx)});
}

static void on_card(WuContext *cx, const WuUse *use) {
    choose(cx, use->item, wu_self(cx, CardsDialog)->follows);
}

static void cards_open(WuContext *cx) {
    wu_play_sound(cx, "sounds/card_deal");
    wu_listen(cx, CardsOffered, on_offer);
    wu_on_use(cx, "cards", on_card);
}

WU_DEFINE_FORM(CardsDialog, .layout = "ui/cards", .group = DIALOG_GROUP, .modal = true, .pauses_below = true,
               .open = cards_open, .update = show_keys, .cover = step_aside, .reveal = come_back,
               WU_FIELDS(CardsDialog, follows));

void open_cards(WuContext *cx) { wu_open(cx, CardsDialog, {.follows = wu_paused(cx)}); }

static void on_hand_dealt(WuContext *cx, const CardsOffered *offer) {
    if (offer->player == wu_player(cx)) show_cards(cx, "hand/cards", offer);
}

static void on_hand_card(WuContext *cx, const WuUse *use) {
    choose(cx, use->item, wu_self(cx, CardHand)->follows);
}

/* The card stays on show until the others have chosen too. */
static void on_hand_played(WuContext *cx, const CardChosen *choice) {
    CardHand *hand = wu_self(cx, CardHand);
    int count = (int)wu_widget_value(cx, "hand/cards");
    if (choice->player != wu_player(cx) || hand->chosen || choice->slot >= count) return;
    hand->chosen = true;
    for (int slot = 0; slot < count; slot++) {
        wu_set_enabled(cx, wu_item("hand/cards", slot, NULL), slot == choice->slot);
        wu_set_opacity(cx, wu_item("hand/cards", slot, NULL), slot == choice->slot ? 1 : 0.25f);
    }
    wu_set_text(cx, "hand/how", "cards.waiting");
}

static void hand_open(WuContext *cx) {
    float count = wu_max(1, (float)wu_player_count(cx)), width = wu_min(HANDS_WIDTH / count, WIDEST_HAND);
    wu_set_widget_size(cx, "hand", (WuVec2){width - HAND_GAP, -1});
    wu_set_widget_position(cx, "hand", (WuVec2){((float)place_in_party(cx) - (count - 1) / 2) * width, 56});
    wu_set_style(cx, "hand", player_style("plate", wu_player(cx)).text);
    wu_set_style(cx, "hand/name", player_style("tag", wu_player(cx)).text);
    wu_set_text(cx, "hand/name", "lobby.player", wu_number("player", wu_player(cx)));
    wu_listen(cx, CardsOffered, on_hand_dealt);
    wu_listen(cx, CardChosen, on_hand_played);
    wu_on_use(cx, "hand/cards", on_hand_card);
}

WU_DEFINE_FORM(CardHand, .layout = "ui/hand", .group = DIALOG_GROUP, .modal = true, .open = hand_open,
               .cover = step_aside, .reveal = come_back, WU_FIELDS(CardHand, follows, chosen));

static void table_open(WuContext *cx) {
    wu_play_sound(cx, "sounds/card_deal");
    wu_listen(cx, CardsOffered, show_heading);
}

WU_DEFINE_FORM(CardTable, .layout = "ui/card_table", .group = DIALOG_GROUP, .pauses_below = true,
               .open = table_open, .cover = step_aside, .reveal = come_back, WU_NO_FIELDS);

void open_hands(WuContext *cx) {
    wu_open(cx, CardTable, {0});
    for (int player = 1; player <= MAX_CHILDREN; player++)
        if (wu_player_joined(cx, player))
            wu_open(wu_as_player(cx, player), CardHand, {.follows = wu_paused(cx)});
}
