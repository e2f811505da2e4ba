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

const WuSaveSchema saved_round = {
    .procedure = "round",
    WU_SAVED_KINDS(Player, Enemy, Sheep, Drop, Gadget, Shot, Jack, Bomb, Cloud, Glob),
    WU_SAVED_DATA(Round, Build, Loot),
    WU_SAVED_STATUSES(&frozen, &stinking, &slimed, &safe),
    WU_SAVED_MACHINES(&boss_machine),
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
