/* The things that rules, tables, icons, texts and saves all name. Add to each list at its end only: version 1
 * saves hold the numbers, and an array with a place for each card or source is saved in this order. */
#ifndef TOYBOX_NAMES_H
#define TOYBOX_NAMES_H

#include <windup/math.h>

#define ID_SIZE 24
#define OFFER_SIZE 3   /* Cards. */
#define MAX_CHILDREN 4 /* In one night. */
/* The most that a save may hold in a counter: far above any night's, and far enough below overflow. */
#define LARGEST_TALLY 1000000000

#define SETTING_SHAKE "shake"
#define SETTING_AUTO_FIRE "auto_fire"

typedef enum Mode { MODE_CLASSIC, MODE_SURVIVAL, MODE_COUNT } Mode;
typedef enum Outcome { OUTCOME_LOST, OUTCOME_WON, OUTCOME_NO_PLAYER, OUTCOME_COUNT } Outcome;
typedef enum Character { GIRL, BOY, CHARACTER_COUNT } Character;
typedef enum Weapon { LIGHTNING, FROST, STINK, SLIME, WEAPON_COUNT } Weapon;

/* What dealt damage. The weapons come first, in their own order. */
typedef enum Source {
    SOURCE_LIGHTNING,
    SOURCE_FROST,
    SOURCE_STINK,
    SOURCE_SLIME,
    SOURCE_TOPS,
    SOURCE_NIGHTLIGHT,
    SOURCE_MARBLES,
    SOURCE_PLANES,
    SOURCE_JACK,
    SOURCE_TRAIN,
    SOURCE_COUNT,
} Source;

/* What a card improves: one of the four weapons, a toy that fights by itself, or the child. */
typedef enum Family {
    FAMILY_LIGHTNING,
    FAMILY_FROST,
    FAMILY_STINK,
    FAMILY_SLIME,
    FAMILY_TOY,
    FAMILY_CHILD,
    FAMILY_COUNT,
} Family;

typedef enum Card {
    CARD_SNACK, /* Offered when the pool runs dry. */
    CARD_CHAIN,
    CARD_FORK,
    CARD_THUNDERSTORM,
    CARD_FROSTBITE,
    CARD_SHATTER,
    CARD_BLIZZARD,
    CARD_LINGER,
    CARD_ROTTEN,
    CARD_SKUNK,
    CARD_SPREAD,
    CARD_VOLLEY,
    CARD_OOZE,
    CARD_TOPS,
    CARD_NIGHTLIGHT,
    CARD_MARBLES,
    CARD_PLANES,
    CARD_JACK,
    CARD_TRAIN,
    CARD_MILK,
    CARD_SLIPPERS,
    CARD_SUGAR,
    CARD_CAPE,
    CARD_MAGNET,
    CARD_BLANKET,
    CARD_LENS,
    CARD_TEDDY,
    CARD_COUNT,
} Card;

/* Ids, as tables, icons ("icons/ID"), texts and saves spell them. */
extern const char *const mode_ids[MODE_COUNT];
extern const char *const outcome_ids[OUTCOME_COUNT];
extern const char *const character_ids[CHARACTER_COUNT];
extern const char *const weapon_ids[WEAPON_COUNT];
extern const char *const source_ids[SOURCE_COUNT];
extern const char *const family_ids[FAMILY_COUNT];
extern const char *const card_ids[CARD_COUNT];

/* The action that takes each card of an offer. */
extern const char *const card_actions[OFFER_SIZE];

/* What tells the players apart in Together. The styles in ui/theme.json have the same. */
WuColor player_color(int player);

#endif
