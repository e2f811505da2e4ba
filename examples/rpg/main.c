#include "rpg.h"

static const WuAction actions[] = {
    {"move_up", "W", "PadLeftStickUp"},
    {"move_down", "S", "PadLeftStickDown"},
    {"move_left", "A", "PadLeftStickLeft"},
    {"move_right", "D", "PadLeftStickRight"},
    {"look_up", "Up", "PadRightStickUp"},
    {"look_down", "Down", "PadRightStickDown"},
    {"look_left", "Left", "PadRightStickLeft"},
    {"look_right", "Right", "PadRightStickRight"},
    {"run", "Left Shift", "PadLeftTrigger"},
    {"attack", "MouseLeft", "PadX"},
    {"talk", "F", "PadA"},
    {"revive", "R", "PadY"},
    {"menu", "Escape", "PadStart"},
};

static const WuFlag flags[] = {
    {"hero", "FILE", "play as a glTF or FBX model, or another prefab", .asset = "characters/hero"},
};

/* Loaded ahead, so that the first of each is seen on time. */
static const char *const prefabs[] = {"effects/dust", "effects/hit", "effects/spores", "effects/swoosh",
                                      "effects/sparkle"};

static void click(WuContext *cx, const WuWidgetTouched *touched) {
    if (touched->touch == WU_TOUCH_PRESS) wu_play_sound(cx, "sounds/click");
}

static void setup(WuContext *cx, const WuOptions *options) {
    (void)options;
    wu_use_table(cx, HeroRow, "tables/hero");
    wu_use_table(cx, Swing, "tables/swings");
    wu_use_table(cx, MonsterRow, "tables/monsters");
    wu_use_table(cx, VillagerRow, "tables/villagers");
    wu_use_table(cx, Line, "tables/lines");
    wu_use_table(cx, RatRow, "tables/rats");
    wu_use_table(cx, Game, "tables/game");
    wu_use_table(cx, WuSoundRow, "tables/sounds");
    wu_use_table(cx, Level, "tables/levels");
    for (size_t i = 0; i < WU_COUNT(prefabs); i++) wu_preload(cx, WU_ASSET_PREFAB, prefabs[i]);
    wu_listen(cx, WuWidgetTouched, click);
}

static void figures(WuContext *cx, WuFigures *report) {
    const Valley *valley = wu_find_shared(cx, Valley);
    const Hero *hero = valley ? wu_get(cx, Hero, valley->hero) : NULL;
    if (!hero) return;
    wu_figure(report, "hp", hero->hp);
    wu_figure(report, "stamina", hero->stamina);
    wu_figure(report, "kills", valley->kills);
    wu_figure_flag(report, "won", valley->bell_home);
    wu_figure_text(report, "scene", wu_scene_address(cx, valley->scene));
    wu_figure_text(report, "state", wu_state_name(wu_as(cx, valley->hero)));
}

const WuApp app = {.name = "rpg",
                   .title = "RPG",
                   .procedures = &valley_procedures,
                   WU_ACTIONS(actions),
                   WU_FLAGS(flags),
                   .save = &saves,
                   .setup = setup,
                   .bot = play_by_itself,
                   .figures = figures};

int main(int argc, char **argv) { return wu_main(&app, argc, argv); }
