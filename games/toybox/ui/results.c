/* The end of a round: "Game Over!" and the score in Classic, and the night's figures in Survival. */
#include "ui/forms.h"

static void show_figure(WuContext *cx, int index, const char *icon, const char *label, WuArgument value) {
    wu_set_count(cx, "figures", index + 1);
    set_icon(cx, wu_item("figures", index, "icon"), icon);
    wu_set_text(cx, wu_item("figures", index, "label"), label);
    wu_set_text(cx, wu_item("figures", index, "value"), "{value}", value);
}

/* Fills `order` with the sources that did any damage, the most first, and returns how many. */
static int rank_sources(const int64_t damage[SOURCE_COUNT], Source order[SOURCE_COUNT]) {
    int count = 0;
    for (Source source = 0; source < SOURCE_COUNT; source++) {
        if (damage[source] <= 0) continue;
        int place = count++;
        for (; place && damage[order[place - 1]] < damage[source]; place--) order[place] = order[place - 1];
        order[place] = source;
    }
    return count;
}

static void show_damage(WuContext *cx, const int64_t damage[SOURCE_COUNT]) {
    Source order[SOURCE_COUNT];
    int count = rank_sources(damage, order);
    wu_set_visible(cx, "damage", count > 0);
    wu_set_count(cx, "damage/rows", count);
    for (int i = 0; i < count; i++) {
        const char *id = source_ids[order[i]];
        set_icon(cx, wu_item("damage/rows", i, "icon"), id);
        wu_set_text(cx, wu_item("damage/rows", i, "name"), key_of("source.", id, "").text);
        wu_set_text(cx, wu_item("damage/rows", i, "amount"), "{amount}",
                    wu_number("amount", (double)damage[order[i]]));
        wu_set_value(cx, wu_item("damage/rows", i, "share"), (float)damage[order[i]] / (float)damage[order[0]]);
    }
}

static void show_round(WuContext *cx, const RoundEnded *round) {
    bool survival = round->mode == MODE_SURVIVAL;
    WuArgument time = wu_clock("value", round->seconds);
    if (survival) show_figure(cx, 0, "clock", "results.time", time);
    else show_figure(cx, 0, "star", "results.score", wu_number("value", round->score));
    show_figure(cx, 1, "skull", "results.kills", wu_number("value", round->kills));
    if (survival) show_figure(cx, 2, "gem", "results.level", wu_number("value", round->level));
    else show_figure(cx, 2, "clock", "results.time", time);
    if (survival) show_damage(cx, round->damage);

    wu_set_text(cx, "message", round->new_best ? "results.new_best" : "results.best",
                survival ? wu_clock("best", round->best) : wu_number("best", round->best));
    wu_set_style(cx, "message", round->new_best ? "record" : NULL);
    wu_set_visible(cx, "message", round->best > 0);
    if (round->new_best) wu_play_sound(cx, "sounds/new_best");
}

static void on_ended(WuContext *cx, const RoundEnded *round) {
    if (round->outcome == OUTCOME_WON) {
        wu_set_text(cx, "heading", "results.won");
        wu_set_style(cx, "heading", "won");
    }
    if (round->outcome == OUTCOME_NO_PLAYER) wu_set_text(cx, "message", "results.no_player");
    else show_round(cx, round);
}

static void results_open(WuContext *cx) {
    set_control(cx, "restart/key", "restart");
    wu_listen(cx, RoundEnded, on_ended);
    wu_signal_on_use(cx, "restart", RestartRequested);
    wu_signal_on_use(cx, "title", TitleRequested);
}

WU_DEFINE_FORM(ResultsDialog, .layout = "ui/results", .group = DIALOG_GROUP, .modal = true,
               .pauses_below = true, .open = results_open, WU_NO_FIELDS);

void open_results(WuContext *cx) { wu_open(cx, ResultsDialog, {0}); }
