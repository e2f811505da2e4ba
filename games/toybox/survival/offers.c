#include "offers.h"

#include <string.h>

#include "player.h"

WU_DEFINE_EVENT(CardTaken, WU_FIELDS(CardTaken, WU_ENUM(card, card_ids)));

static int offers_left(const Build *build) { return build->offers + build->chest_offers; }

bool offer_waits(WuContext *cx) {
    EACH_PLAYER(player, cx) {
        if (offers_left(own_build(wu_as_player(cx, player))) > 0) return true;
    }
    return false;
}

static bool is_choosing(WuContext *cx, int player) {
    return own_build(wu_as_player(cx, player))->dealt_count > 0;
}

bool all_have_chosen(WuContext *cx) {
    EACH_PLAYER(player, cx) {
        if (is_choosing(cx, player)) return false;
    }
    return true;
}

void choose_for_the_absent(WuContext *cx) {
    int present = 0;
    EACH_PLAYER(player, cx) {
        if (wu_player_connected(cx, player) && is_choosing(cx, player)) return;
        present += wu_player_connected(cx, player);
    }
    EACH_PLAYER(player, cx) {
        if (present && is_choosing(cx, player)) wu_fire(cx, CardChosen, {.slot = 0, .player = player});
    }
}

static int toys_taken(WuContext *cx) {
    int count = 0;
    for (Card card = 0; card < CARD_COUNT; card++)
        count += has_card(cx, card) && card_rules(cx, card)->family == FAMILY_TOY;
    return count;
}

/* How likely a card is to be dealt next: 0 if it is out of the pool. Cards in hand come back more often, so
 * that a build can be finished. */
static uint32_t weight_of(WuContext *cx, Card card) {
    const Build *build = own_build(cx);
    const CardRules *rules = card_rules(cx, card);
    if (build->levels[card] >= rules->levels) return 0;
    if (build->levels[rules->needs] < rules->needs_level) return 0;
    if (memchr(build->dealt, (int)card, (size_t)build->dealt_count)) return 0;
    if (has_card(cx, card)) return (uint32_t)((float)rules->weight * tuning(cx)->held_card_weight);
    bool no_slot = card_rules(cx, card)->family == FAMILY_TOY && toys_taken(cx) >= mode_rules(cx)->toy_slots;
    return no_slot ? 0 : (uint32_t)rules->weight;
}

/* CARD_SNACK if there is none to draw. */
static Card draw_card(WuContext *cx, bool toys_only) {
    uint32_t weights[CARD_COUNT], total = 0;
    for (Card card = 0; card < CARD_COUNT; card++) {
        weights[card] = toys_only && card_rules(cx, card)->family != FAMILY_TOY ? 0 : weight_of(cx, card);
        total += weights[card];
    }
    uint32_t draw = wu_random_below(wu_dice(cx), total);
    for (Card card = 0; card < CARD_COUNT; card++) {
        if (draw < weights[card]) return card;
        draw -= weights[card];
    }
    return CARD_SNACK;
}

/* Until the player has a toy that fights by itself, each offer starts with one. */
static void deal(WuContext *cx) {
    Build *build = own_build(cx);
    Card toy = toys_taken(cx) == 0 ? draw_card(cx, true) : CARD_SNACK;
    if (toy != CARD_SNACK) build->dealt[build->dealt_count++] = (uint8_t)toy;
    while (build->dealt_count < OFFER_SIZE) {
        Card card = draw_card(cx, false);
        build->dealt[build->dealt_count++] = (uint8_t)card;
        if (card == CARD_SNACK) break;
    }
    wu_play_sound(cx, build->chest_offers ? "sounds/chest" : "sounds/level_up");
}

static void take_dealt(WuContext *cx, int slot) {
    Build *build = own_build(cx);
    if (slot < 0 || slot >= build->dealt_count) return;
    Card card = build->dealt[slot];
    build->dealt_count = 0;
    if (build->chest_offers > 0) build->chest_offers--;
    else build->offers--;
    take_card(cx, card);
    grant_safety(cx); /* A moment to find the fight again. */
    wu_fire(cx, CardTaken, {.card = card});
}

static void on_chosen(WuContext *cx, const CardChosen *choice) {
    take_dealt(wu_as_player(cx, choice->player), choice->slot);
}

static void make_offer(WuContext *cx) {
    const Build *build = own_build(cx);
    if (build->dealt_count == 0) deal(cx); /* A version 1 save may hold a hand already. */
    CardsOffered offer = {.count = build->dealt_count,
                          .player = wu_player(cx),
                          .waiting = offers_left(build) - 1,
                          .from_chest = build->chest_offers > 0};
    for (int slot = 0; slot < offer.count; slot++) {
        Card card = build->dealt[slot];
        int level = build->levels[card] + 1;
        offer.cards[slot] = (OfferedCard){.card = card,
                                          .family = card_rules(cx, card)->family,
                                          .level = level,
                                          .max_level = card_rules(cx, card)->levels,
                                          .power = power_at(cx, card, level)};
    }
    wu_fire_from(wu_player(cx) ? wu_as(cx, own_child(cx)) : cx, CardsOffered, &offer);
}

void offer_cards(WuContext *cx) {
    EACH_PLAYER(player, cx) make_offer(wu_as_player(cx, player));
    wu_listen(cx, CardChosen, on_chosen);
}
