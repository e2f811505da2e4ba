/* The procedures: a journey is five nights, and a night is turns until one side has fallen. */
#include "cards.h"

WU_DEFINE_SIGNAL(Begin);
WU_DEFINE_SIGNAL(Leave);
WU_DEFINE_SIGNAL(EndTurn);
WU_DEFINE_SIGNAL(Undo);
WU_DEFINE_SIGNAL(Undone);
WU_DEFINE_SIGNAL(Refused);
WU_DEFINE_EVENT(Play, WU_FIELDS(Play, place, pest));
WU_DEFINE_EVENT(Take, WU_FIELDS(Take, offer));

WU_DECLARE_DATA(Counter, { int done; });
WU_DEFINE_DATA(Counter, WU_FIELDS(Counter, WU_RANGE(done, 0, MOST_IN_HAND)));

static void on_touched(WuContext *cx, const WuWidgetTouched *touched) {
    if (touched->touch == WU_TOUCH_PICK_UP) wu_play_sound(cx, "sounds/lift");
    if (touched->touch == WU_TOUCH_PRESS || touched->touch == WU_TOUCH_CHANGE)
        wu_play_sound(cx, "sounds/click");
}

static void garden_enter(WuContext *cx) {
    wu_open(cx, Backdrop, {0});
    wu_listen(cx, WuWidgetTouched, on_touched);
    wu_play_music(cx, "sounds/garden");
}

static void title_enter(WuContext *cx) { wu_open(cx, Title, {0}); }

/* Asking for the garden's tune again lets it go on, and gives the night a handle for its drums. */
static void night_enter(WuContext *cx) {
    bool boss = wu_row_at(cx, NightRow, (uint32_t)wu_shared(cx, Journey)->night)->boss;
    start_battle(cx);
    WuSoundLoop music = wu_play_music(cx, boss ? "sounds/frost" : "sounds/garden");
    if (!boss) wu_shared(cx, Battle)->music = music;
    wu_open(cx, Board, {0});
}

static void turn_enter(WuContext *cx) {
    Battle *battle = wu_shared(cx, Battle);
    start_turn(cx);
    battle->turn = wu_scope(cx);
    if (wu_shared(cx, Journey)->witch.hp * 2 <= rules(cx)->hp && !wu_is_null(battle->music))
        wu_loop_sound(cx, "sounds/danger", .with = battle->music, .fade_in = 1, .fade_out = 2);
}

static void deal(WuContext *cx) {
    Counter *cards = wu_locals(cx, Counter);
    WU_BEGIN(cx);
    for (; cards->done < rules(cx)->hand; cards->done++) {
        WU_WAIT(cx, rules(cx)->deal_seconds);
        draw_card(cx);
    }
    WU_WAIT(cx, rules(cx)->card_seconds);
    WU_END(cx);
}

static void on_play(WuContext *cx, const Play *play) {
    if (play_card(cx, play->place, play->pest)) wu_goto(cx, PLAYING);
    else wu_signal(cx, Refused);
}

bool can_undo(WuContext *cx) {
    return wu_in_state(wu_procedures(cx), CHOOSING) && wu_checkpoint_count(cx, "card") > 1;
}

static void on_undo(WuContext *cx, const Undo *undo) {
    (void)undo;
    if (can_undo(cx)) wu_rewind_with(cx, "card", 1, Undone, {0});
}

/* The whole of undo: the world is kept whenever there is a card to choose, until the turn ends. */
static void choosing_enter(WuContext *cx) {
    wu_checkpoint(wu_in(cx, wu_shared(cx, Battle)->turn), "card", MOST_CARDS);
    wu_listen(cx, Play, on_play);
    wu_listen(cx, Undo, on_undo);
}

static void let_it_land(WuContext *cx) {
    WU_BEGIN(cx);
    WU_WAIT(cx, rules(cx)->card_seconds);
    WU_END(cx);
}

static bool has_fallen(WuContext *cx) { return !wu_shared(cx, Journey)->witch.hp; }

static void pests_act(WuContext *cx) {
    Counter *pests = wu_locals(cx, Counter);
    const Battle *battle = wu_shared(cx, Battle);
    WU_BEGIN(cx);
    discard_hand(cx);
    for (; pests->done < battle->pest_count && !has_fallen(cx); pests->done++) {
        if (!battle->pests[pests->done].fighter.hp) continue;
        WU_WAIT(cx, rules(cx)->pest_seconds);
        take_pest_turn(cx, pests->done);
    }
    WU_WAIT(cx, rules(cx)->pest_seconds);
    WU_END(cx);
}

static void dawn(WuContext *cx) {
    Journey *journey = wu_shared(cx, Journey);
    WU_BEGIN(cx);
    wu_play_sound(cx, has_fallen(cx) ? "sounds/fall" : "sounds/fanfare", .duck = -14);
    WU_WAIT(cx, rules(cx)->dawn_seconds);
    journey->night += !has_fallen(cx);
    wu_goto(cx, has_fallen(cx) || (uint32_t)journey->night >= wu_row_count(cx, NightRow) ? ENDING : REWARD);
    WU_END(cx);
}

static void on_take(WuContext *cx, const Take *take) {
    Journey *journey = wu_shared(cx, Journey);
    if (take->offer >= 0 && journey->deck.count < MOST_CARDS)
        journey->deck.cards[journey->deck.count++] = journey->offers[take->offer];
    wu_goto(cx, NIGHT);
}

static void reward_enter(WuContext *cx) {
    Fighter *witch = &wu_shared(cx, Journey)->witch;
    witch->hp = witch->hp + rules(cx)->rest < rules(cx)->hp ? witch->hp + rules(cx)->rest : rules(cx)->hp;
    make_offers(cx);
    wu_open(cx, Reward, {0});
    wu_listen(cx, Take, on_take);
}

static void ending_enter(WuContext *cx) { wu_open(cx, Ending, {0}); }

static bool loaded(WuContext *cx) { return wu_assets_loading(cx) == 0; }
static bool night_is_over(WuContext *cx) { return has_fallen(cx) || garden_is_clear(cx); }

static const WuState states[] = {
    [LOADING] = {.name = "loading"},
    [GARDEN] = {"garden", .first = "title", .enter = garden_enter},
    [TITLE] = {"title", .parent = "garden", .enter = title_enter},
    [JOURNEY] = {"journey", .parent = "garden", .first = "night", .enter = start_journey},
    [NIGHT] = {"night", .parent = "journey", .first = "turn", .enter = night_enter},
    [TURN] = {"turn", .parent = "night", .first = "dealing", .enter = turn_enter},
    [DEALING] = {"dealing", .parent = "turn", .task = deal},
    [CHOOSING] = {"choosing", .parent = "turn", .enter = choosing_enter},
    [PLAYING] = {"playing", .parent = "turn", .task = let_it_land},
    [PESTS] = {"pests", .parent = "night", .task = pests_act},
    [DAWN] = {"dawn", .parent = "night", .task = dawn},
    [REWARD] = {"reward", .parent = "journey", .enter = reward_enter},
    [ENDING] = {"ending", .parent = "journey", .enter = ending_enter},
};
static const WuTransition transitions[] = {
    {"loading", "garden", WU_WHEN(loaded)},    {"title", "journey", WU_ON(Begin)},
    {"journey", "title", WU_ON(Leave)},        {"dealing", "choosing", .finished = true},
    {"choosing", "pests", WU_ON(EndTurn)},     {"playing", "dawn", WU_WHEN(night_is_over), .finished = true},
    {"playing", "choosing", .finished = true}, {"pests", "dawn", WU_WHEN(night_is_over), .finished = true},
    {"pests", "turn", .finished = true},
};
WU_DEFINE_MACHINE(flow, WU_STATES(states), WU_TRANSITIONS(transitions));
