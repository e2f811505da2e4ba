#include "quest.h"

#include "support/world.h"

WU_DEFINE_DATA(Quest, WU_FIELDS(Quest, gold, heroes_shown, hero, name));
WU_DEFINE_EVENT(Go, WU_FIELDS(Go, state));

static void note_blessing_end(WuContext *cx) { note("unblessed@%u:%g", wu_now(cx), wu_status_amount(cx)); }
WU_DEFINE_STATUS(blessed, .end = note_blessing_end);

static void note_enter(WuContext *cx) {
    note("%s%s@%u", wu_restoring(cx) ? "re" : "", wu_state_name(cx), wu_now(cx));
}

static const WuState hero_states[] = {
    [AWAKE] = {"awake", .first = "walking"},
    [WALKING] = {"walking", "awake"},
    [FIGHTING] = {"fighting", "awake", .enter = note_enter},
    [ASLEEP] = {"asleep", .enter = note_enter},
};
static const WuTransition hero_rows[] = {{"fighting", "asleep", .after = 2}};

/* Written with no thought of saves. */
static void hero_show(WuContext *cx) {
    Hero *hero = wu_self(cx, Hero);
    hero->hp = 100;
    hero->pet = wu_show(cx, Pet, {cx->self}, .parent = cx->self, .position = {1, 0, 0}, .machine = &tame);
    hero->sword = wu_show(cx, Sword, {5}, .owner = wu_scope(cx));
    wu_shared(cx, Quest)->heroes_shown++;
    wu_random_bits(wu_dice(cx));
}
WU_DEFINE_KIND(Hero, .show = hero_show, WU_STATES(hero_states), WU_TRANSITIONS(hero_rows),
               WU_FIELDS(Hero, hp, stamina, home, pet, sword, seed, brave));
WU_DEFINE_KIND(Pet, WU_FIELDS(Pet, master));
WU_DEFINE_KIND(Sword, WU_FIELDS(Sword, edge));

static const WuState pet_states[] = {{"heel"}, {"fetch"}};
WU_DEFINE_MACHINE(tame, WU_STATES(pet_states));

static void on_go(WuContext *cx, const Go *go) { wu_goto(cx, go->state); }
static void on_saved(WuContext *cx, const WuSaved *saved) { note(saved->ok ? "saved" : "unsaved"); }
static void on_restored(WuContext *cx, const WuRestored *restored) { note("restored"); }
static void on_restore_failed(WuContext *cx, const WuRestoreFailed *failed) { note("unrestored"); }

static void app_enter(WuContext *cx) {
    wu_listen(cx, Go, on_go);
    wu_listen(cx, WuSaved, on_saved);
    wu_listen(cx, WuRestored, on_restored);
    wu_listen(cx, WuRestoreFailed, on_restore_failed);
}

static void round_enter(WuContext *cx) {
    Quest *quest = wu_share(cx, Quest, {.gold = 1});
    quest->hero = wu_show(cx, Hero, {0}, .asset = "hero");
}

static const WuState flow_states[] = {
    [APP] = {"app", .first = "title", .enter = app_enter},
    [TITLE] = {"title", "app"},
    [ROUND] = {"round", "app", .first = "day", .enter = round_enter},
    [DAY] = {"day", "round"},
    [NIGHT] = {"night", "round", .enter = note_enter},
};
WU_DEFINE_MACHINE(flow, WU_STATES(flow_states));

const WuSaveSchema schema = {.procedure = "round",
                             WU_SAVED_KINDS(Hero, Pet, Sword),
                             WU_SAVED_DATA(Quest),
                             WU_SAVED_STATUSES(&blessed),
                             WU_SAVED_MACHINES(&tame)};
