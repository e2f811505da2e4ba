#include "saving.h"

#include "enemies/enemy.h"
#include "flow.h"
#include "player.h"
#include "sheep.h"
#include "survival/build.h"
#include "survival/drops.h"
#include "survival/gadgets.h"
#include "survival/shots.h"
#include "weapons/weapons.h"

/* Far above any night's, and far enough below overflow. */
#define LARGEST_TALLY 1000000000
#define LARGEST_WORTH 1e7f
#define MOST_SHEEP_CALLS 10000

static bool is_within(int64_t value, int64_t most) { return value >= 0 && value <= most; }

static bool are_cards(const uint8_t *cards, int count) {
    for (int i = 0; i < count; i++)
        if (cards[i] >= CARD_COUNT) return false;
    return true;
}

static bool is_sound_build(const Build *build) {
    int held = 0;
    for (Card card = 0; card < CARD_COUNT; card++) held += build->levels[card] > 0;
    return build->level > 0 && is_within(build->level, LARGEST_TALLY) && build->experience >= 0 &&
           build->experience <= LARGEST_WORTH && build->taken_count == held && are_cards(build->taken, held) &&
           is_within(build->offers, LARGEST_TALLY) && is_within(build->chest_offers, LARGEST_TALLY) &&
           is_within(build->dealt_count, OFFER_SIZE) && are_cards(build->dealt, build->dealt_count);
}

static bool is_sound_round(const Round *round) {
    return round->mode == MODE_SURVIVAL && round->horde == 0 && is_within(round->score, LARGEST_TALLY) &&
           is_within(round->kills, LARGEST_TALLY) && is_within(round->enemies, WU_MAX_ENTITIES) &&
           is_within(round->sheep_points, LARGEST_TALLY) && is_within(round->sheep_calls, MOST_SHEEP_CALLS);
}

static bool is_sound_player(const Player *player) {
    return player->who < CHARACTER_COUNT && player->weapon < WEAPON_COUNT &&
           is_within(player->hp, LARGEST_TALLY);
}

static bool is_sound_shot(const Shot *shot) {
    return shot->source < SOURCE_COUNT && is_within(shot->hits, LARGEST_TALLY);
}
static bool is_sound_gadget(const Gadget *gadget) { return is_gadget(gadget->card) && gadget->made >= 0; }
static bool is_sound_drop(const Drop *item) {
    return item->treat <= CHEST && is_within(item->worth, (int)LARGEST_WORTH);
}

/* Whatever indexes an array, bounds a loop or is counted up. */
static bool is_sound(const WuType *type, const void *data) {
    if (type == WU_TYPE(Build)) return is_sound_build(data);
    if (type == WU_TYPE(Round)) return is_sound_round(data);
    if (type == WU_TYPE(Player)) return is_sound_player(data);
    if (type == WU_TYPE(Shot)) return is_sound_shot(data);
    if (type == WU_TYPE(Gadget)) return is_sound_gadget(data);
    return type != WU_TYPE(Drop) || is_sound_drop(data);
}

const WuSaveSchema saved_round = {
    .procedure = "round",
    WU_SAVED_KINDS(Player, Enemy, Sheep, Drop, Gadget, Shot, Jack, Bomb, Cloud, Glob),
    WU_SAVED_DATA(Round, Build, Loot),
    WU_SAVED_STATUSES(&frozen, &stinking, &slimed, &safe),
    WU_SAVED_MACHINES(&boss_machine),
    .check = is_sound,
};

static void on_continue(WuContext *cx, const ContinueRequested *event) {
    (void)event;
    Session *session = wu_shared(cx, Session);
    *session = (Session){.mode = MODE_SURVIVAL, .rounds = session->rounds};
    wu_ask_load(cx);
}

static void on_load_failed(WuContext *cx, const WuRestoreFailed *event) {
    (void)event;
    publish_bests(cx);
    announce(cx, "announce.load_failed");
}

void allow_continuing(WuContext *cx) {
    wu_listen(cx, ContinueRequested, on_continue);
    wu_listen(cx, WuRestoreFailed, on_load_failed);
    if (wu_slot_status(cx) == WU_SLOT_DAMAGED) announce(cx, "announce.load_failed");
}

static void on_save(WuContext *cx, const SaveAndQuitRequested *event) {
    (void)event;
    if (can_save(cx)) wu_ask_save(cx);
}

static void on_saved(WuContext *cx, const WuSaved *saved) {
    if (saved->ok) wu_signal(cx, TitleRequested);
    else announce(cx, "announce.save_failed");
}

static void on_ended(WuContext *cx, const RoundEnded *event) {
    (void)event;
    wu_ask_discard(cx);
}

static void on_restored(WuContext *cx, const WuRestored *event) {
    (void)event;
    publish_round(cx);
    publish_player(cx);
    wu_listen(cx, RoundEnded, on_ended);
}

void allow_saving(WuContext *cx) {
    wu_listen(cx, SaveAndQuitRequested, on_save);
    wu_listen(cx, WuSaved, on_saved);
    wu_listen(cx, WuRestored, on_restored);
}
