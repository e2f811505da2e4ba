#include "jump.h"

static const WuAction actions[] = {
    WU_MOVE_ACTIONS,
    {"jump", "Space", "PadA"},
    {"swap", "Tab", "PadY"},
    {"quit", "Escape", "PadBack"},
};

/* Loaded ahead, so that the first of each is seen on time. */
static const char *const prefabs[] = {"characters/tortoise", "effects/dust", "effects/sparkle",
                                      "effects/confetti"};

static void setup(WuContext *cx, const WuOptions *options) {
    (void)options;
    wu_use_table(cx, Character, "tables/characters");
    wu_use_table(cx, Platform, "tables/platforms");
    wu_use_table(cx, StarPlace, "tables/stars");
    wu_use_table(cx, Level, "tables/levels");
    for (size_t i = 0; i < WU_COUNT(prefabs); i++) wu_preload(cx, WU_ASSET_PREFAB, prefabs[i]);
}

static void figures(WuContext *cx, WuFigures *report) {
    const Garden *garden = wu_find_shared(cx, Garden);
    if (!garden) return;
    wu_figure(report, "stars", garden->stars);
    wu_figure_text(report, "state", wu_state_name(wu_as(cx, garden->hero)));
}

const WuApp app = {.name = "jump",
                   .title = "Jump",
                   .procedures = &garden_procedures,
                   WU_ACTIONS(actions),
                   .setup = setup,
                   .bot = play_by_itself,
                   .figures = figures};

int main(int argc, char **argv) { return wu_main(&app, argc, argv); }
