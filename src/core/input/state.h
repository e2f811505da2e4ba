/* What the files of this folder share. Sets of actions are words with one bit for each. */
#ifndef WU_INPUT_STATE_H
#define WU_INPUT_STATE_H

#include "input/input.h"

enum { WU_CLICK_ACTION, WU_ACCEPT_ACTION, WU_CANCEL_ACTION, WU_BUILT_IN_ACTIONS = 10 };
enum { WU_DOWN_STRENGTH = 128, WU_SEATS = 1 + WU_MAX_PLAYERS };
#define WU_BUILT_IN_BITS (((uint64_t)1 << WU_BUILT_IN_ACTIONS) - 1)

typedef struct WuRumble {
    float strength;
    uint32_t began, ticks;
} WuRumble;

/* One player's input. Seat 0 has the devices that are nobody's, so in a game for one it is the only seat. */
typedef struct WuSeat {
    bool joined, unplugged, moved;
    uint8_t device, keys;
    WuVec2 pointer, look;
    uint64_t down; /* On the device, cancelled or not. */
    uint64_t held, pressed, released, cancelled, taken;
    uint64_t last_pressed;
    uint64_t suspended; /* Cancelled by a pause, and down ever since. */
    uint32_t playing_until, last_press, asked_until, wary_since, wary_until; /* Ticks: see guard_menu. */
    WuRumble rumble;
    uint8_t strengths[WU_MAX_ACTIONS];
    WuEntity takers[WU_MAX_ACTIONS];
    uint32_t pressed_at[WU_MAX_ACTIONS];
} WuSeat;

typedef struct WuInputState {
    bool quiet;  /* Another tick with no input would change nothing. */
    bool paused; /* In the last tick. */
    bool over_ui;
    bool typing; /* A text field has the keyboard. */
    uint8_t capture_class, free_class, rebind_class, welcome_class, closed_class, claim_class;
    uint8_t most_players; /* 0 unless players are welcome. */
    uint8_t seat_count;   /* No later seat is taken. */
    uint32_t captures, frees;
    float aspect, height;
    WuEdit edit;
    char typed[WU_TYPED_SIZE];

    WuSeat seats[WU_SEATS];
    WU_ARRAY(uint32_t) first_claims; /* By actor: see ownership.c. */
    WuStateNesting *state_contains;

    const WuAction *actions[WU_MAX_ACTIONS];
    uint32_t action_count;
    uint32_t rebind_node; /* Its data is the action, and the device plus 256 times the player. */

    WU_ARRAY(WuSetting) settings;
    uint32_t revision;
} WuInputState;

static inline uint64_t wu_action_bit(uint32_t index) { return (uint64_t)1 << index; }

static inline uint64_t wu_actions_down(const uint8_t *strengths, uint32_t count) {
    uint64_t down = 0;
    for (uint32_t i = 0; i < count; i++) down |= strengths[i] >= WU_DOWN_STRENGTH ? wu_action_bit(i) : 0;
    return down;
}

typedef struct WuSeats {
    WuSeat *first, *end;
} WuSeats;

/* Those that a context means: its player's, or for anyone all. */
static inline WuSeats wu_seats_of(WuContext *cx) {
    WuInputState *state = cx->world->input;
    int player = wu_player(cx);
    return (WuSeats){state->seats + player, state->seats + (player ? player + 1 : state->seat_count)};
}
#define WU_EACH_SEAT(seat, cx) \
    for (WuSeats each = wu_seats_of(cx); each.first; each.first = NULL) \
        for (WuSeat *seat = each.first; seat < each.end; seat++)

void wu_players_create(WuWorld *world);
void wu_ownership_create(WuWorld *world);
void wu_seats_count(WuInputState *state);
/* True if a player has lost their last device. */
bool wu_players_begin_tick(WuWorld *world, const WuInput *input);
/* Whether a key is the second player's, when two share the keyboard. */
bool wu_key_is_on_right(const char *control);

void wu_actions_create(WuWorld *world);
/* -1 if there is none. */
int wu_action_search(const WuInputState *state, const char *name, const char *suffix);
/* The index of the action called `name` followed by `suffix`, or -1, which has then been reported. */
int wu_action_find(WuContext *cx, const char *name, const char *suffix);

void wu_pointer_create(WuWorld *world);
void wu_seat_point(const WuInputState *state, WuSeat *seat, WuVec2 pointer, WuVec2 look, uint8_t device);
void wu_view_begin_tick(WuInputState *state, const WuInput *input);

void wu_typing_begin_tick(WuInputState *state, const WuInput *input);
bool wu_key_works_menus_while_typing(const char *control);
WuEditType wu_edit_of_key(const char *control);
/* Takes account of another key that is down. */
void wu_edit_modify(WuEdit *edit, const char *held);

void wu_bindings_create(WuWorld *world);
const char *wu_binding_at(const WuWorld *world, int player, uint32_t action, WuDevice device);
bool wu_binding_has(const char *list, const char *control);
bool wu_bindings_overlap(const char *a, const char *b);
/* Answers wu_rebind, if that is waiting for such a control. */
void wu_bindings_answer(WuWorld *world, const char *control);
bool wu_control_answers(const WuWorld *world, int player, const char *control);
WuDevice wu_control_device(const char *control);

WuSetting *wu_setting_find(const WuWorld *world, const char *name);

#endif
