#include "platformer.h"

static const WuAction actions[] = {
    {"move_left", "A, Left", "PadLeftStickLeft, PadLeft"},
    {"move_right", "D, Right", "PadLeftStickRight, PadRight"},
    {"down", "S, Down", "PadLeftStickDown, PadDown"},
    {"jump", "Space, W, Up, Z", "PadA"},
    {"pause", "Escape", "PadStart"},
};

static const WuFlag flags[] = {{.name = "level", .value = "meadow|cave", .help = "where a new game starts"}};

/* Loaded ahead, so that the first of each is seen on time. */
static const char *const effects[] = {"effects/dust",    "effects/poof",      "effects/prize",
                                      "effects/sparkle", "effects/splinters", "effects/confetti"};

static void setup(WuContext *cx, const WuOptions *options) {
    const char *level = wu_option(options, "level");
    wu_share(cx, Session, {.starts_in_cave = level && level[0] == 'c'});
    wu_use_table(cx, Tuning, "tables/tuning");
    wu_use_table(cx, WuSoundRow, "tables/sounds");
    for (size_t i = 0; i < WU_COUNT(effects); i++) wu_preload(cx, WU_ASSET_PREFAB, effects[i]);
}

/* A window that is taller than the level shows deep earth below it, and not more sky. */
static void draw(WuContext *cx, WuDrawing *drawing) {
    (void)cx;
    wu_draw_from_point(drawing, wu_vec3(0, 0, 0), 2);
    wu_draw_rectangle(drawing, -10000, 0, 20000, 10000, wu_rgb(0x2b1b3d));
}

static void figures(WuContext *cx, WuFigures *report) {
    const Journey *journey = wu_find_shared(cx, Journey);
    if (!journey) return;
    wu_figure(report, "coins", journey->coins);
    wu_figure(report, "tumbles", journey->tumbles);
    wu_figure(report, "levels", journey->levels);
    wu_figure(report, "x", wu_position(cx, journey->hero).x);
    wu_figure_flag(report, "home", journey->home);
}

const WuApp app = {.name = "platformer",
                   .title = "Pip's Lanterns",
                   .procedures = &flow,
                   WU_ACTIONS(actions),
                   WU_FLAGS(flags),
                   .save = &(const WuSaveSchema){.procedure = "journey"},
                   .setup = setup,
                   .bot = play_by_itself,
                   .figures = figures,
                   .draw = draw};

int main(int argc, char **argv) { return wu_main(&app, argc, argv); }
