#include "offers.h"

#include <string.h>

#include "player.h"

WU_DEFINE_EVENT(CardTaken, WU_FIELDS(CardTaken, WU_ENUM(card, card_ids)));

bool offer_waits(WuContext *cx) {
    const Build *build = wu_shared(cx, Build);
    return build->offers + build->chest_offers > 0;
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
    const Build *build = wu_shared(cx, Build);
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
    Build *build = wu_shared(cx, Build);
    Card toy = toys_taken(cx) == 0 ? draw_card(cx, true) : CARD_SNACK;
    if (toy != CARD_SNACK) build->dealt[build->dealt_count++] = (uint8_t)toy;
    while (build->dealt_count < OFFER_SIZE) {
        Card card = draw_card(cx, false);
        build->dealt[build->dealt_count++] = (uint8_t)card;
        if (card == CARD_SNACK) break;
    }
    wu_play_sound(cx, build->chest_offers ? "sounds/chest" : "sounds/level_up");
}

static void on_chosen(WuContext *cx, const CardChosen *choice) {
    Build *build = wu_shared(cx, Build);
    if (choice->slot < 0 || choice->slot >= build->dealt_count) return;
    Card card = build->dealt[choice->slot];
    build->dealt_count = 0;
    if (build->chest_offers > 0) build->chest_offers--;
    else build->offers--;
    take_card(cx, card);
    grant_safety(cx); /* A moment to find the fight again. */
    wu_fire(cx, CardTaken, {.card = card});
}

void offer_cards(WuContext *cx) {
    const Build *build = wu_shared(cx, Build);
    if (build->dealt_count == 0) deal(cx); /* A version 1 save may hold a hand already. */
    CardsOffered offer = {.count = build->dealt_count,
                          .waiting = build->offers + build->chest_offers - 1,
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
    wu_fire_from(cx, CardsOffered, &offer);
    wu_listen(cx, CardChosen, on_chosen);
}
