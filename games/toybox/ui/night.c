/* What Survival adds to the HUD: experience, the clock, the boss and the cards taken. */
#include "ui/forms.h"

static void on_experience(WuContext *cx, const ExperienceChanged *event) {
    wu_set_value(cx, "experience", (float)event->experience / wu_max(1, (float)event->needed));
    wu_set_text(cx, "level", "hud.level", wu_number("level", event->level));
}

static void on_clock(WuContext *cx, const ClockChanged *clock) {
    wu_set_text(cx, "middle/clock", "{time}", wu_clock("time", clock->seconds));
    wu_set_value(cx, "middle/night", (float)clock->seconds / wu_max(1, (float)clock->dawn));
}

static void on_boss(WuContext *cx, const BossChanged *boss) {
    wu_set_visible(cx, "middle/boss", boss->hp > 0);
    if (boss->hp <= 0) return;
    wu_set_value(cx, "middle/boss/health", (float)boss->hp / wu_max(1, (float)boss->max_hp));
    wu_set_text(cx, "middle/boss/health", key_of("boss.", boss->id, "").text);
    set_icon(cx, "middle/boss/icon", boss->id);
}

void show_build(WuContext *cx, const BuildChanged *build) {
    wu_set_count(cx, "build", build->count);
    for (int i = 0; i < build->count; i++) {
        const char *level = wu_item("build", i, "level");
        set_icon(cx, wu_item("build", i, "icon"), card_ids[build->cards[i]]);
        wu_set_text(cx, level, "{level}", wu_number("level", build->levels[i]));
        wu_set_style(cx, level, build->levels[i] == build->max_levels[i] ? "maxed" : NULL);
    }
}

static void on_build(WuContext *cx, const BuildChanged *build) {
    if (!build->player) show_build(cx, build);
}

/* In Together there is no portrait for the level to hang under. */
static void place_level(WuContext *cx, const RoundStarted *round) {
    if (round->together) wu_set_widget_position(cx, "level", (WuVec2){22, 36});
}

static void on_ended(WuContext *cx, const RoundEnded *round) {
    (void)round;
    wu_close(cx, wu_this_form(cx));
}

/* Dialogs put their headings there. */
static void clear_middle(WuContext *cx) { wu_set_visible(cx, "middle", false); }
static void fill_middle(WuContext *cx) { wu_set_visible(cx, "middle", true); }

static void night_open(WuContext *cx) {
    wu_listen(cx, ExperienceChanged, on_experience);
    wu_listen(cx, ClockChanged, on_clock);
    wu_listen(cx, BossChanged, on_boss);
    wu_listen(cx, BuildChanged, on_build);
    wu_listen(cx, RoundStarted, place_level);
    wu_listen(cx, RoundEnded, on_ended);
}

WU_DEFINE_FORM(NightHud, .layout = "ui/night", .group = HUD_GROUP, .open = night_open, .pause = clear_middle,
               .resume = fill_middle, WU_NO_FIELDS);
