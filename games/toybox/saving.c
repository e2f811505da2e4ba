#include "saving.h"

#include <stdio.h>

#include "flow.h"
#include "party.h"
#include "survival/gadgets.h"

/* Each card that has a level is in the list, which is what keeps the list within its array. */
static bool lists_its_cards(const Build *build) {
    int held = 0;
    for (Card card = 0; card < CARD_COUNT; card++) held += build->levels[card] > 0;
    return build->taken_count == held;
}

/* What no field's own range can say. */
static bool is_sound(const WuType *type, const void *data) {
    if (type == WU_TYPE(Build)) return lists_its_cards(data);
    for (int i = 0; type == WU_TYPE(Party) && i < MAX_CHILDREN; i++)
        if (!lists_its_cards(&((const Party *)data)->builds[i])) return false;
    return type != WU_TYPE(Gadget) || is_gadget(((const Gadget *)data)->card);
}

/* What stands on the floor in a save whose room was built from a table. */
WU_DECLARE_KIND(Prop, WU_NO_DATA);
WU_DEFINE_KIND(Prop, .group = "scenery", WU_NO_FIELDS);

const WuSaveSchema saved_round = {
    .procedure = "round",
    .version = 1,
    .check = is_sound,
    WU_RENAMES({"PropRules", .to = NULL}, {"seen_upright", .to = NULL}, {"WeaponBelt.device", .to = NULL},
               {"CardsDialog.device", .to = NULL}, {"ResultsDialog.device", .to = NULL},
               {"Hints.device", .to = NULL}, {"frame_children", .to = NULL}, {"show_keys", .to = NULL},
               {"show_hints", .to = NULL})};

static bool save_is_newer(WuContext *cx) {
    const WuSlotInfo *slot = wu_slot_find(cx, WU_DEFAULT_SLOT);
    return slot && slot->newer;
}

static void explain_refusal(WuContext *cx) {
    announce(cx, save_is_newer(cx) ? "announce.load_newer" : "announce.load_failed");
}

/* The session outlasts a load, and says what "Restart" starts. */
static void on_continue(WuContext *cx, const ContinueRequested *event) {
    (void)event;
    Session *session = wu_shared(cx, Session);
    *session = (Session){.mode = MODE_SURVIVAL, .rounds = session->rounds};
    wu_ask_load(cx);
}

static void on_load_failed(WuContext *cx, const WuRestoreFailed *event) {
    (void)event;
    publish_bests(cx);
    explain_refusal(cx);
}

void allow_continuing(WuContext *cx) {
    wu_listen(cx, ContinueRequested, on_continue);
    wu_listen(cx, WuRestoreFailed, on_load_failed);
    if (wu_slot_status(cx) == WU_SLOT_DAMAGED) explain_refusal(cx);
}

static void on_save(WuContext *cx, const SaveAndQuitRequested *event) {
    (void)event;
    int seconds = round_seconds(wu_shared(cx, Round));
    char clock[WU_SLOT_LINE_SIZE];
    snprintf(clock, sizeof clock, "%d:%02d", seconds / 60, seconds % 60);
    if (can_save(cx)) wu_ask_save_slot(cx, WU_DEFAULT_SLOT, clock);
}

static void on_saved(WuContext *cx, const WuSaved *saved) {
    if (saved->ok) wu_signal(cx, TitleRequested);
    else announce(cx, save_is_newer(cx) ? "announce.save_kept" : "announce.save_failed");
}

static void on_restored(WuContext *cx, const WuRestored *restored) {
    wu_shared(cx, Round)->continued = true;
    if (restored->passed_over) announce(cx, "announce.load_partial");
}

static void on_ended(WuContext *cx, const RoundEnded *event) {
    (void)event;
    if (wu_shared(cx, Round)->continued) wu_ask_discard(cx);
}

void allow_saving(WuContext *cx) {
    wu_listen(cx, SaveAndQuitRequested, on_save);
    wu_listen(cx, WuSaved, on_saved);
    wu_listen(cx, WuRestored, on_restored);
    wu_listen(cx, RoundEnded, on_ended);
}
