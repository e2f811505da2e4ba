#include "names.h"

const char *const mode_ids[MODE_COUNT] = {"classic", "survival"};
const char *const outcome_ids[OUTCOME_COUNT] = {"lost", "won", "no_player"};
const char *const character_ids[CHARACTER_COUNT] = {"girl", "boy"};
const char *const weapon_ids[WEAPON_COUNT] = {"lightning", "frost", "stink", "slime"};
const char *const source_ids[SOURCE_COUNT] = {"lightning",  "frost",   "stink",  "slime", "tops",
                                              "nightlight", "marbles", "planes", "jack",  "train"};
const char *const family_ids[FAMILY_COUNT] = {"lightning", "frost", "stink", "slime", "toy", "child"};
const char *const card_ids[CARD_COUNT] = {
    "snack", "chain",  "fork",     "thunderstorm", "frostbite", "shatter",    "blizzard", "linger", "rotten",
    "skunk", "spread", "volley",   "ooze",         "tops",      "nightlight", "marbles",  "planes", "jack",
    "train", "milk",   "slippers", "sugar",        "cape",      "magnet",     "blanket",  "lens",   "teddy"};
const char *const card_actions[OFFER_SIZE] = {"card_1", "card_2", "card_3"};

WuColor player_color(int player) {
    static const uint32_t colors[MAX_CHILDREN] = {0x4FC3FF, 0xFFD23F, 0xFF8AE0, 0x6CF08A};
    return wu_rgb(player >= 1 && player <= MAX_CHILDREN ? colors[player - 1] : 0xFFFFFF);
}
