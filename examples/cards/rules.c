/* What cards and pests do. Each deed fires Happened, from which the board makes its log, motion and sound. */
#include "cards.h"

static const char *const deeds[] = {"drew",    "played",  "discarded", "attacked", "hurt",
                                    "blocked", "guarded", "poisoned",  "healed",   "fell"};

WU_DEFINE_DATA(Pile, WU_FIELDS(Pile, WU_ROW(cards, CardRow), WU_RANGE(count, 0, MOST_CARDS)));
WU_DEFINE_DATA(Fighter,
               WU_FIELDS(Fighter, WU_RANGE(hp, 0, 999), WU_RANGE(block, 0, 1e6), WU_RANGE(poison, 0, 1e6)));
WU_DEFINE_DATA(Pest, WU_FIELDS(Pest, WU_ROW(row, PestRow), WU_STRUCT(fighter, Fighter),
                               WU_RANGE(move, 0, MOVES - 1)));
WU_DEFINE_DATA(Journey, WU_FIELDS(Journey, WU_STRUCT(deck, Pile), WU_STRUCT(witch, Fighter),
                                  WU_RANGE(night, 0, 999), WU_ROW(offers, CardRow)));
WU_DEFINE_DATA(Battle, WU_FIELDS(Battle, WU_STRUCT(draw, Pile), WU_STRUCT(hand, Pile), WU_STRUCT(discard, Pile),
                                 WU_STRUCT(pests, Pest), WU_RANGE(pest_count, 0, MOST_PESTS),
                                 WU_RANGE(magic, 0, 1e6), turn, music));
WU_DEFINE_EVENT(Happened, WU_FIELDS(Happened, WU_ENUM(deed, deeds), who, amount, WU_ROW(card, CardRow)));

static int least(int a, int b) { return a < b ? a : b; }

static void put(Pile *pile, const CardRow *card) {
    if (pile->count < MOST_CARDS) pile->cards[pile->count++] = card;
}

static const CardRow *take(Pile *pile, int place) {
    const CardRow *card = pile->cards[place];
    for (pile->count--; place < pile->count; place++) pile->cards[place] = pile->cards[place + 1];
    pile->cards[pile->count] = NULL;
    return card;
}

static const CardRow *take_any(WuContext *cx, Pile *pile) {
    return take(pile, (int)wu_random_below(wu_dice(cx), (uint32_t)pile->count));
}

void start_journey(WuContext *cx) {
    Journey *journey = wu_share(cx, Journey, {.witch.hp = rules(cx)->hp});
    for (uint32_t i = 0; i < wu_row_count(cx, CardRow); i++)
        for (int copy = 0; copy < wu_row_at(cx, CardRow, i)->starting; copy++)
            put(&journey->deck, wu_row_at(cx, CardRow, i));
}

void start_battle(WuContext *cx) {
    const Journey *journey = wu_shared(cx, Journey);
    const NightRow *night = wu_row_at(cx, NightRow, (uint32_t)journey->night);
    Battle *battle = wu_share(cx, Battle, {.draw = journey->deck});
    for (int i = 0; i < MOST_PESTS && night->pest[i][0]; i++) {
        const PestRow *row = wu_row(cx, PestRow, night->pest[i]);
        battle->pests[battle->pest_count++] = (Pest){row, {.hp = row->hp}, .move = i};
    }
}

void start_turn(WuContext *cx) {
    wu_shared(cx, Journey)->witch.block = 0;
    wu_shared(cx, Battle)->magic = rules(cx)->magic;
}

void draw_card(WuContext *cx) {
    Battle *battle = wu_shared(cx, Battle);
    if (!battle->draw.count) battle->draw = battle->discard, battle->discard = (Pile){0};
    if (!battle->draw.count || battle->hand.count == MOST_IN_HAND) return;
    const CardRow *card = take_any(cx, &battle->draw);
    wu_fire(cx, Happened, {DREW, WITCH, battle->hand.count, card});
    put(&battle->hand, card);
}

void discard_hand(WuContext *cx) {
    Battle *battle = wu_shared(cx, Battle);
    while (battle->hand.count) put(&battle->discard, take(&battle->hand, 0));
    wu_fire(cx, Happened, {DISCARDED, .who = WITCH});
}

static Fighter *fighter_of(WuContext *cx, int who) {
    return who == WITCH ? &wu_shared(cx, Journey)->witch : &wu_shared(cx, Battle)->pests[who].fighter;
}

static void wound(WuContext *cx, int who, int amount) {
    Fighter *fighter = fighter_of(cx, who);
    if (!amount || !fighter->hp) return;
    fighter->hp -= least(amount, fighter->hp);
    wu_fire(cx, Happened, {HURT, who, .amount = amount});
    if (!fighter->hp) wu_fire(cx, Happened, {FELL, .who = who});
}

static void strike(WuContext *cx, int who, int damage) {
    int blocked = least(damage, fighter_of(cx, who)->block);
    fighter_of(cx, who)->block -= blocked;
    if (blocked) wu_fire(cx, Happened, {BLOCKED, who, .amount = blocked});
    wound(cx, who, damage - blocked);
}

static void gain(WuContext *cx, Deed deed, int who, int *number, int amount) {
    if (!amount || !fighter_of(cx, who)->hp) return;
    *number += amount;
    wu_fire(cx, Happened, {deed, who, .amount = amount});
}

bool needs_target(const CardRow *card) { return (card->damage || card->poison) && !card->all; }

bool play_card(WuContext *cx, int place, int pest) {
    Battle *battle = wu_shared(cx, Battle);
    Fighter *witch = fighter_of(cx, WITCH);
    if (place < 0 || place >= battle->hand.count) return false;
    const CardRow *card = battle->hand.cards[place];
    bool has_target = pest >= 0 && pest < battle->pest_count && fighter_of(cx, pest)->hp;
    if (card->cost > battle->magic || (needs_target(card) && !has_target)) return false;
    take(&battle->hand, place);
    battle->magic += card->magic - card->cost;
    wu_fire(cx, Happened, {PLAYED, WITCH, place, card});
    for (int who = 0; who < battle->pest_count; who++) {
        if (!card->all && who != pest) continue;
        for (int hit = 0; hit < card->hits; hit++) strike(cx, who, card->damage);
        gain(cx, POISONED, who, &fighter_of(cx, who)->poison, card->poison);
    }
    gain(cx, GUARDED, WITCH, &witch->block, card->block);
    if (card->heal) gain(cx, HEALED, WITCH, &witch->hp, least(card->heal, rules(cx)->hp - witch->hp));
    for (int drawn = 0; drawn < card->draw; drawn++) draw_card(cx);
    /* Tea is gone for the night once it is drunk, or the witch could heal for ever behind her block. */
    if (!card->heal) put(&battle->discard, card);
    return true;
}

void take_pest_turn(WuContext *cx, int who) {
    Pest *pest = &wu_shared(cx, Battle)->pests[who];
    pest->fighter.block = 0;
    wound(cx, who, pest->fighter.poison);
    pest->fighter.poison -= pest->fighter.poison > 0;
    if (!pest->fighter.hp) return;
    int attack = pest->row->attack[pest->move];
    if (attack) wu_fire(cx, Happened, {ATTACKED, who, .amount = attack});
    strike(cx, WITCH, attack);
    gain(cx, GUARDED, who, &pest->fighter.block, pest->row->guard[pest->move]);
    pest->move = (pest->move + 1) % MOVES;
}

bool garden_is_clear(WuContext *cx) {
    for (int who = 0; who < wu_shared(cx, Battle)->pest_count; who++)
        if (fighter_of(cx, who)->hp) return false;
    return true;
}

void make_offers(WuContext *cx) {
    Pile rewards = {0};
    for (uint32_t i = 0; i < wu_row_count(cx, CardRow); i++)
        if (!wu_row_at(cx, CardRow, i)->starting) put(&rewards, wu_row_at(cx, CardRow, i));
    for (int i = 0; i < OFFERS; i++)
        wu_shared(cx, Journey)->offers[i] = rewards.count ? take_any(cx, &rewards) : NULL;
}
