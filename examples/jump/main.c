#include "jump.h"

static const WuAction actions[] = {
    WU_MOVE_ACTIONS,
    {"jump", "Space, Right Shift", "PadA"},
    {"swap", "Tab, Return", "PadY"},
    {"together", "2", "PadStart"},
    {"quit", "Escape", "PadBack"},
};

/* Loaded ahead, so that the first of each is seen on time. */
static const char *const prefabs[] = {"characters/tortoise", "effects/dust", "effects/sparkle",
                                      "effects/confetti"};

static void setup(WuContext *cx, const WuOptions *options) {
    wu_share(cx, Garden, {.together = wu_players_wanted(options) > 1});
    wu_use_table(cx, Character, "tables/characters");
    wu_use_table(cx, Platform, "tables/platforms");
    wu_use_table(cx, StarPlace, "tables/stars");
    wu_use_table(cx, Level, "tables/levels");
    for (size_t i = 0; i < WU_COUNT(prefabs); i++) wu_preload(cx, WU_ASSET_PREFAB, prefabs[i]);
}

static void figures(WuContext *cx, WuFigures *report) {
    const Garden *garden = wu_shared(cx, Garden);
    if (wu_is_null(garden->heroes[0])) return;
    wu_figure(report, "stars", garden->stars);
    wu_figure(report, "players", wu_player_count(cx));
    wu_figure_text(report, "state", wu_state_name(wu_as(cx, garden->heroes[0])));
}

const WuApp app = {.name = "jump",
                   .title = "Jump",
                   .procedures = &garden_procedures,
                   WU_ACTIONS(actions),
                   .setup = setup,
                   .bot = play_by_itself,
                   .figures = figures};

int main(int argc, char **argv) { return wu_main(&app, argc, argv); }
