#ifndef CARDS_H
#define CARDS_H

#include <windup/host.h>

enum { MOST_CARDS = 32, MOST_IN_HAND = 10, MOST_PESTS = 3, MOVES = 3, OFFERS = 3 };

/* tables.c */
WU_DECLARE_ROW(CardRow, {
    char id[16];
    int starting; /* How many the first deck has. Those with none are rewards. */
    int cost, damage, hits, poison;
    bool all;
    int block, heal, draw, magic;
});
WU_DECLARE_ROW(PestRow, {
    char id[16];
    int hp;
    int attack[MOVES], guard[MOVES]; /* Its moves, in turn. */
});
WU_DECLARE_ROW(NightRow, {
    char id[16];
    char pest[MOST_PESTS][16];
    bool boss;
});
WU_DECLARE_ROW(RulesRow, {
    char id[16];
    int hp, rest, hand, magic;
    float deal_seconds, card_seconds, pest_seconds, dawn_seconds;
});
const RulesRow *rules(WuContext *cx);
void use_tables(WuContext *cx);

/* rules.c: all that a card or a pest does. The forms only hear of it. */
WU_DECLARE_DATA(Pile, {
    const CardRow *cards[MOST_CARDS];
    int count;
});
WU_DECLARE_DATA(Fighter, { int hp, block, poison; });
WU_DECLARE_DATA(Pest, {
    const PestRow *row;
    Fighter fighter;
    int move;
});
WU_DECLARE_DATA(Journey, {
    Pile deck;
    Fighter witch;
    int night;
    const CardRow *offers[OFFERS];
});
WU_DECLARE_DATA(Battle, {
    Pile draw, hand, discard;
    Pest pests[MOST_PESTS];
    int pest_count, magic;
    WuScope turn; /* It owns what can be undone. */
    WuSoundLoop music;
});

enum { WITCH = -1 };
typedef enum Deed { DREW, PLAYED, DISCARDED, ATTACKED, HURT, BLOCKED, GUARDED, POISONED, HEALED, FELL } Deed;
WU_DECLARE_EVENT(Happened, {
    Deed deed;
    int who;    /* A pest's number, or WITCH. */
    int amount; /* For a card, its place in the hand. */
    const CardRow *card;
});

void start_journey(WuContext *cx);
void start_battle(WuContext *cx);
void start_turn(WuContext *cx);
void draw_card(WuContext *cx);
void discard_hand(WuContext *cx);
bool needs_target(const CardRow *card);
/* False, with nothing done, if the rules don't allow it. */
bool play_card(WuContext *cx, int place, int pest);
void take_pest_turn(WuContext *cx, int who);
bool garden_is_clear(WuContext *cx);
void make_offers(WuContext *cx);

/* flow.c: the procedures, and what the forms ask of them. */
enum { LOADING, GARDEN, TITLE, JOURNEY, NIGHT, TURN, DEALING, CHOOSING, PLAYING, PESTS, DAWN, REWARD, ENDING };
extern const WuMachineType flow;
WU_DECLARE_SIGNAL(Begin);
WU_DECLARE_SIGNAL(Leave);
WU_DECLARE_SIGNAL(EndTurn);
WU_DECLARE_SIGNAL(Undo);
WU_DECLARE_SIGNAL(Undone);
WU_DECLARE_SIGNAL(Refused);
WU_DECLARE_EVENT(Play, { int place, pest; });
WU_DECLARE_EVENT(Take, { int offer; });
bool can_undo(WuContext *cx);

/* board.c, menu.c and screens.c */
WU_DECLARE_FORM(Backdrop, WU_NO_DATA);
WU_DECLARE_FORM(Title, WU_NO_DATA);
WU_DECLARE_FORM(Board, { bool carrying; });
WU_DECLARE_FORM(Reward, WU_NO_DATA);
WU_DECLARE_FORM(Ending, WU_NO_DATA);
WU_DECLARE_FORM(Menu, {
    int page;
    char to_delete[WU_SLOT_NAME_SIZE];
});
enum { SAVES_PAGE, OPTIONS_PAGE };

/* A key or an address that is made of a row's id: "card.", "thorn". */
typedef struct Name {
    char text[48];
} Name;
Name name_of(const char *start, const char *id);
void show_card(WuContext *cx, const char *list, int place, const CardRow *card);

bool play_by_itself(WuContext *cx, WuBot *bot);

#endif
