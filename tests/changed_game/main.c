/* changed-game-N save|load|play [FILE]: a small game that prints what happens in it after tick 100. It gets
 * there by playing, and then may save, or by loading. */
#include "changes.h"
#include <stdio.h>
#include <string.h>
#include <windup/slot.h>
#include <windup/windup.h>

#ifndef CHANGE
#define CHANGE UNCHANGED
#endif

enum { SAVED_AT = 100, LAST_TICK = 420 };

#if CHANGE == RENAMES_DECLARED || CHANGE == FIELD_RENAMED
#define gold coins
#endif
#if CHANGE == RENAMES_DECLARED || CHANGE == KIND_RENAMED
#define Dog Hound
#endif
#if CHANGE == RENAMES_DECLARED || CHANGE == HOOKS_RENAMED
#define collect_tax levy
#define on_bell hear_bell
#endif
#if CHANGE == RENAMES_DECLARED
#define Purse Treasury
#define deliver carry
#define poisoned sick
#define GUARD_PREFAB "people/guard"
#else
#define GUARD_PREFAB "guard"
#endif
#if CHANGE == RENAMES_DECLARED || CHANGE == STATE_RENAMED
#define CHASING "hunting"
#else
#define CHASING "chasing"
#endif
#if CHANGE == FORM_RENAMED
#define Menu Panel
#endif
#if CHANGE == PROCEDURE_RENAMED
#define ROUND "siege"
#else
#define ROUND "round"
#endif
/* Has the names above replaced before a macro of Windup's turns them into text. */
#define RENAMED(macro, ...) macro(__VA_ARGS__)

#if CHANGE == ENUM_REORDERED
typedef enum Mood { ANGRY, BORED, CALM } Mood;
static const char *const moods[] = {"angry", "bored", "calm"};
#else
typedef enum Mood { CALM, ANGRY } Mood;
static const char *const moods[] = {"calm", "angry"};
#endif

#if CHANGE == FIELDS_ADDED_REMOVED_AND_MOVED
#define GUARD_BODY \
    { \
        WuEntity dog; \
        int armour; \
        Mood mood; \
        int wounds[2]; \
        int hp; \
    }
#define GUARD_FIELDS dog, armour, WU_ENUM(mood, moods), wounds, hp
#elif CHANGE == FIELDS_NARROWED
#define GUARD_BODY \
    { \
        int hp; \
        int8_t spare; \
        int wounds[2]; \
        Mood mood; \
        WuEntity dog; \
    }
#define GUARD_FIELDS WU_RANGE(hp, 0, 50), spare, wounds, WU_ENUM(mood, moods), dog
#elif CHANGE == FIELDS_RETYPED
#define GUARD_BODY \
    { \
        double hp; \
        int spare; \
        uint8_t wounds[3]; \
        Mood mood; \
        WuEntity dog; \
    }
#define GUARD_FIELDS hp, spare, wounds, WU_ENUM(mood, moods), dog
#else
#define GUARD_BODY \
    { \
        int hp; \
        int spare; \
        int wounds[2]; \
        Mood mood; \
        WuEntity dog; \
    }
#define GUARD_FIELDS hp, spare, wounds, WU_ENUM(mood, moods), dog
#endif

RENAMED(WU_DECLARE_DATA, Purse, {
    int gold;
    WuEntity guard;
    WuListener prize;
});
RENAMED(WU_DEFINE_DATA, Purse, RENAMED(WU_FIELDS, Purse, gold, guard, prize));
RENAMED(WU_DECLARE_KIND, Guard, GUARD_BODY);
RENAMED(WU_DECLARE_KIND, Dog, { int bones; });
RENAMED(WU_DECLARE_FORM, Menu, WU_NO_DATA);
RENAMED(WU_DEFINE_FORM, Menu, WU_NO_FIELDS);
WU_DECLARE_SIGNAL(Bell);
WU_DEFINE_SIGNAL(Bell);

#define PURSE(cx) RENAMED(wu_shared, cx, Purse)

static void tell(WuContext *cx, const char *what) {
    if (wu_now(cx) > SAVED_AT) printf("%u %s\n", wu_now(cx), what);
}

static void pay(WuContext *cx, const char *what, int amount) {
    PURSE(cx)->gold += amount;
    tell(cx, what);
}

/* Its listener ends before the save. */
static void pay_prize(WuContext *cx, const Bell *bell) { pay(cx, "prize", 1000000); }
static void collect_tax(WuContext *cx) { pay(cx, "tax", 1); }
static void ring(WuContext *cx) { wu_signal(cx, Bell); }
#if CHANGE != LISTENER_REMOVED
static void on_bell(WuContext *cx, const Bell *bell) { pay(cx, "bell", 1000); }
#endif
#if CHANGE == HOOKS_ADDED
static void cover_ears(WuContext *cx, const Bell *bell) { tell(cx, "ears"); }
static void yawn(WuContext *cx) { tell(cx, "yawn"); }
#endif

/* It is saved in its wait of two seconds. */
static void deliver(WuContext *cx) {
    WU_BEGIN(cx);
#if CHANGE == WAITS_RETUNED || CHANGE == LIKE_WAIT_ADDED
    WU_WAIT(cx, 2);
#endif
#if CHANGE != WAITS_RETUNED
    WU_WAIT(cx, 0.5f);
#endif
#if CHANGE == WAITS_ADDED
    WU_WAIT_UNTIL(cx, wu_now(cx) > 0);
#endif
    pay(cx, "first parcel", 10);
#if CHANGE == WAIT_REWRITTEN || CHANGE == WAITS_RETUNED
    WU_WAIT(cx, 1.0f + 1.0f);
#elif CHANGE != WAIT_REMOVED
    WU_WAIT(cx, 2);
#endif
#if CHANGE == WAITS_ADDED
    tell(cx, "rest");
    WU_WAIT(cx, 0.25f);
#endif
    pay(cx, "second parcel", 100);
    WU_WAIT_EVENT(cx, Bell);
    tell(cx, "home");
    WU_END(cx);
}

static void recover(WuContext *cx) { tell(cx, "well"); }
RENAMED(WU_DEFINE_STATUS, poisoned, .end = recover);

static void announce(WuContext *cx) { tell(cx, wu_state_name(cx)); }

static void chase(WuContext *cx) {
    Guard *guard = wu_self(cx, Guard);
    guard->hp -= 30;
    guard->wounds[1]++;
    guard->mood = ANGRY;
    wu_apply(cx, cx->self, &poisoned, 3);
    wu_listener_end(cx, PURSE(cx)->prize);
    pay(cx, "bounty", 10000);
}

static const WuState guard_states[] = {
#if CHANGE == STATES_ADDED_AND_MOVED
    {"asleep", .enter = announce},      {"dancing", "awake", .enter = announce},
    {CHASING, "awake", .enter = chase}, {"watching", "awake", .enter = announce},
    {"awake", .first = "watching"},
#else
    {"awake", .first = "watching"},
    {"watching", "awake", .enter = announce},
    {CHASING, "awake", .enter = chase},
    {"asleep", .enter = announce},
#endif
};
static const WuTransition guard_rows[] = {
#if CHANGE == STATES_ADDED_AND_MOVED
    {"asleep", "dancing", .after = 1},
#endif
    {"watching", CHASING, .after = 1},
    {CHASING, "asleep", .after = CHANGE == TIMEOUT_LONGER ? 3 : 2},
};

static void guard_show(WuContext *cx) {
    Guard *guard = wu_self(cx, Guard);
    guard->hp = 100;
    guard->dog = RENAMED(wu_show, cx, Dog, {3});
#if CHANGE == FIELDS_ADDED_REMOVED_AND_MOVED
    guard->armour = 7;
#elif CHANGE == UNCHANGED
    guard->spare = -1000;
#elif CHANGE == HOOKS_ADDED
    wu_listen(cx, Bell, cover_ears);
    wu_every(cx, 5, yawn);
#endif
    RENAMED(wu_start, cx, deliver);
}

WU_DEFINE_KIND(Guard, .show = guard_show, WU_STATES(guard_states), WU_TRANSITIONS(guard_rows),
               .machine.first = "awake", RENAMED(WU_FIELDS, Guard, GUARD_FIELDS));
RENAMED(WU_DEFINE_KIND, Dog, WU_FIELDS(Dog, bones));

static void round_enter(WuContext *cx) {
    RENAMED(wu_share, cx, Purse, {.gold = 100000});
    PURSE(cx)->guard = wu_show(cx, Guard, {0}, .asset = GUARD_PREFAB);
    RENAMED(wu_every, cx, 1.5f, collect_tax);
#if CHANGE != LISTENER_REMOVED
    RENAMED(wu_listen, cx, Bell, on_bell);
#endif
    PURSE(cx)->prize = wu_listen(cx, Bell, pay_prize);
    RENAMED(wu_open, cx, Menu, {0});
    wu_after(cx, 4, ring);
}

static const WuState flow_states[] = {{"title"}, {ROUND, .enter = round_enter}};
WU_DEFINE_MACHINE(flow, WU_STATES(flow_states));

static const WuSaveSchema schema = {
    .procedure = ROUND,
    .version = CHANGE == FIELDS_NARROWED,
#if CHANGE == RENAMES_DECLARED
    WU_RENAMES({"Purse", "Treasury"}, {"Treasury.gold", "coins"}, {"Dog", "Hound"},
               {"Guard.chasing", "hunting"}, {"collect_tax", "levy"}, {"on_bell", "hear_bell"},
               {"deliver", "carry"}, {"poisoned", "sick"}, {"guard", "people/guard"}),
#endif
};

static void print_the_end(WuWorld *world) {
    WuContext *cx = wu_root(world);
    const Guard *guard = wu_get(cx, Guard, PURSE(cx)->guard);
    if (!wu_is_null(RENAMED(wu_find_form, cx, Menu))) printf("the menu is open\n");
    WuDrawable drawn[4];
    uint32_t count = wu_draw_list(world, &(WuView){.blend = 1}, drawn, WU_COUNT(drawn));
    printf("gold %d, hp %d, wounds %d, %s, dogs %u, its own %d, drawn as %s\n", PURSE(cx)->gold, (int)guard->hp,
           guard->wounds[1], moods[guard->mood], RENAMED(wu_count, cx, Dog), wu_alive(cx, guard->dog),
           count ? wu_asset_address(world, drawn[0].asset) : "nothing");
#if CHANGE == FIELDS_ADDED_REMOVED_AND_MOVED
    printf("armour %d\n", guard->armour);
#elif CHANGE == FIELDS_NARROWED
    printf("spare %d\n", guard->spare);
#endif
}

static void keep_quiet(void *user, const WuLogLine *line) {
    if (line->level == WU_ERROR) printf("error: %s\n", line->message);
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    WuWorld *world = wu_world_create(&(WuWorldDefinition){.procedures = &flow, .logger = {keep_quiet}});
    WuSlot *slot = wu_slot_open(world, &schema, argv[2]);
    WuContext *cx = wu_root(world);
    wu_settle(world);
    if (strcmp(argv[1], "load") == 0) {
        wu_ask_load(cx);
    } else {
        wu_goto(wu_procedures(cx), 1);
        while (wu_now(cx) < SAVED_AT) wu_step(world, NULL);
        if (strcmp(argv[1], "save") == 0) wu_ask_save(cx);
    }
    wu_slot_serve(slot);
    for (uint32_t i = 0; wu_passed_over(cx, i); i++) printf("passed over: %s\n", wu_passed_over(cx, i));
    bool playing = wu_in_state(wu_procedures(cx), 1);
    while (playing && wu_now(cx) < LAST_TICK) wu_step(world, NULL);
    if (playing) print_the_end(world);
    wu_slot_close(slot);
    wu_world_destroy(world);
    return !playing;
}
