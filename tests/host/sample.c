#include "sample.h"

#include <stdlib.h>

uint32_t drift_from = UINT32_MAX;

WU_DEFINE_ROW(Rule, WU_FIELDS(Rule, id, speed));
WU_DECLARE_DATA(Tally, {
    WuEntity toy;
    int presses, releases, clicks, sparks, late, drift, mode;
});
WU_DEFINE_DATA(Tally, WU_FIELDS(Tally, toy, presses, releases, clicks, sparks, late, drift, mode));
WU_DECLARE_EVENT(Fired, {
    int tick;
    WuVec3 from;
    bool loud;
    char word[8];
    float spread[2];
});
WU_DEFINE_EVENT(Fired, WU_FIELDS(Fired, tick, from, loud, word, spread));
WU_DECLARE_SIGNAL(Resumed);
WU_DEFINE_SIGNAL(Resumed);

static void trinket_show(WuContext *cx) {
    if (wu_find_shared(cx, Tally)) wu_shared(cx, Tally)->late = (int)wu_tick(cx);
}
WU_DEFINE_KIND(Trinket, .show = trinket_show, WU_FIELDS(Trinket, unused));

static void fade(WuContext *cx) { wu_hide(cx, cx->self); }
static void spark_show(WuContext *cx) { wu_after(cx, 1, fade); }
WU_DECLARE_KIND(Spark, { int unused; });
WU_DEFINE_KIND(Spark, .group = "sparks", .show = spark_show, WU_FIELDS(Spark, unused));

static void toy_show(WuContext *cx) { wu_body(cx, cx->self, .radius = 0.5f); }

static void toy_update(WuContext *cx) {
    Tally *tally = wu_shared(cx, Tally);
    WuVec2 stick = wu_stick(cx, "move");
    wu_set_velocity(cx, cx->self, wu_times(wu_vec3(stick.x, 0, -stick.y), wu_row(cx, Rule, "toy")->speed));
    tally->presses += wu_pressed(cx, "fire");
    tally->releases += wu_released(cx, "fire");
    tally->clicks += wu_clicked(cx, cx->self);
    tally->drift = wu_tick(cx) >= drift_from;
    if (wu_pressed(cx, "fire")) wu_fire(cx, Fired, {7, {1, 2, 3.5f}, true, "pop", {0.25f, NAN}});
    if (wu_pressed(cx, "late")) wu_show(cx, Trinket, {0}, .asset = "toys/late");
    if (wu_pressed(cx, "save")) wu_ask_save(cx);
    if (wu_pressed(cx, "load")) wu_ask_load(cx);
    if (wu_pressed(cx, "autosave")) wu_ask_autosave(cx, "auto", "so far");
    if (wu_pressed(cx, "resume")) wu_ask_load_slot(cx, "auto");
    if (wu_pressed(cx, "mark")) wu_checkpoint(cx, "mark", 1);
    if (wu_pressed(cx, "back")) wu_rewind(cx, "mark", 0);
    if (wu_pressed(cx, "crash")) abort();
}

static bool is_steered(WuContext *cx) { return wu_stick(cx, "move").x != 0; }
static bool is_left(WuContext *cx) { return !is_steered(cx); }
static const WuState toy_states[] = {{"idle"}, {"walk"}};
static const WuTransition toy_rows[] = {{"idle", "walk", WU_WHEN(is_steered)},
                                        {"walk", "idle", WU_WHEN(is_left)}};
WU_DECLARE_KIND(Toy, { int hp; });
WU_DEFINE_KIND(Toy, .group = "toys", .show = toy_show, .update = toy_update, WU_STATES(toy_states),
               WU_TRANSITIONS(toy_rows), WU_FIELDS(Toy, hp));

static void resume(WuContext *cx, const WuUse *use) { wu_signal(cx, Resumed); }
static void menu_open(WuContext *cx) { wu_on_use(cx, "resume", resume); }
WU_DECLARE_FORM(Menu, WU_NO_DATA);
WU_DEFINE_FORM(Menu, .layout = "ui/menu", .modal = true, .open = menu_open, WU_NO_FIELDS);

static void make_spark(WuContext *cx) {
    float x = wu_random_between(wu_dice(cx), 3, 6);
    wu_show(cx, Spark, {0}, .position = {x, 0, 0});
    wu_shared(cx, Tally)->sparks++;
}

static void game_enter(WuContext *cx) {
    wu_share(cx, Tally, {.mode = (int)wu_setting(cx, "mode", 0)});
    wu_shared(cx, Tally)->toy = wu_show(cx, Toy, {10}, .asset = "toys/ball");
    wu_solid(cx, .position = {10, 0, 0}, .size = {0.2f, 2, 20});
    wu_every(cx, 0.5f, make_spark);
}

static void paused_enter(WuContext *cx) {
    wu_pause(cx);
    wu_open(cx, Menu, {0});
}

static bool is_loaded(WuContext *cx) { return wu_row_count(cx, Rule) > 0; }
static bool wants_pause(WuContext *cx) { return wu_pressed(cx, "pause"); }
static const WuState states[] = {
    {"loading"},
    {"game", .first = "playing", .enter = game_enter},
    {"playing", .parent = "game"},
    {"paused", .parent = "game", .enter = paused_enter},
};
static const WuTransition rows[] = {
    {"loading", "game", WU_WHEN(is_loaded)},
    {"playing", "paused", WU_WHEN(wants_pause)},
    {"playing", "paused", WU_ON(WuFocusLost)},
    {"paused", "playing", WU_ON(Resumed)},
};
static WU_DEFINE_MACHINE(procedures, WU_STATES(states), WU_TRANSITIONS(rows));

static void setup(WuContext *cx, const WuOptions *options) {
    const char *mode = wu_option(options, "mode");
    if (mode) wu_set_setting(cx, "mode", mode[0] == 'h' ? 2 : 1);
    if (wu_option(options, "quit")) wu_quit(cx, (int)wu_option_number(options, "quit", 0));
    wu_use_table(cx, Rule, "tables/rules");
}

WU_DECLARE_DATA(Plan, { int thoughts; });
WU_DEFINE_DATA(Plan, WU_FIELDS(Plan, thoughts));

static bool bot(WuContext *cx, WuBot *hands) {
    wu_bot_steer(hands, "move", (WuVec2){wu_random_between(wu_bot_dice(hands), 0, 1), 0});
    wu_bot_tap(hands, "fire");
    wu_bot_point(hands, wu_vec3(2, 0, 1));
    return ++wu_bot_memory(hands, Plan)->thoughts <= 101;
}

static void figures(WuContext *cx, WuFigures *out) {
    const Tally *tally = wu_find_shared(cx, Tally);
    if (!tally) return;
    wu_figure(out, "x", wu_position(cx, tally->toy).x);
    wu_figure(out, "presses", tally->presses);
    wu_figure(out, "releases", tally->releases);
    wu_figure(out, "clicks", tally->clicks);
    wu_figure(out, "sparks", tally->sparks);
    wu_figure(out, "late", tally->late);
    wu_figure(out, "mode", tally->mode);
    wu_figure_flag(out, "paused", wu_paused(cx));
    wu_figure_text(out, "language", wu_setting_text(cx, WU_SETTING_LANGUAGE, ""));
}

static const WuAction actions[] = {
    WU_MOVE_ACTIONS,
    {"fire", "MouseLeft, Left Shift, Keypad #", "PadX, PadRightTrigger"},
    {"pause", "Escape", "PadStart"},
    {"late", "L"},
    {"save", "O"},
    {"load", "P"},
    {"autosave", "I"},
    {"resume", "U"},
    {"mark", "C"},
    {"back", "B"},
    {"crash", "K"},
};

static const WuFlag flags[] = {
    {"mode", "easy|hard", "how hard"},
    {"quit", "N", "end at once with this status", 0, 9},
    {"ball", "FILE", "another ball", .asset = "toys/ball"},
};

static const WuSaveSchema schema = {.procedure = "game", WU_SAVED_KINDS(Toy), WU_SAVED_DATA(Tally)};

const WuApp sample = {"sample",        .procedures = &procedures, WU_ACTIONS(actions),
                      WU_FLAGS(flags), .save = &schema,           .setup = setup,
                      .bot = bot,      .figures = figures};
