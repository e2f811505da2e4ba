#include "app.h"

#include <string.h>

#include "bot/bot.h"
#include "flow.h"
#include "player.h"
#include "saving.h"
#include "survival/build.h"

static const WuAction actions[] = {
    WU_MOVE_ACTIONS,
    {"aim_up", "", "PadRightStickUp"},
    {"aim_down", "", "PadRightStickDown"},
    {"aim_left", "", "PadRightStickLeft"},
    {"aim_right", "", "PadRightStickRight"},
    {"fire", "MouseLeft, Right Shift", "PadRightTrigger"},
    {"next_weapon", "Tab, WheelUp, WheelDown, /", "PadRightShoulder"},
    {"sheep", "1, .", "PadLeftShoulder"},
    {"pause", "Escape", "PadStart"},
    {"restart", "R", "PadY"},
    {"card_1", "1", ""},
    {"card_2", "2", ""},
    {"card_3", "3", ""},
};

static const WuFlag flags[] = {
    {.name = "mode", .value = "classic|survival", .help = "skip the title"},
    {.name = "character", .value = "girl|boy", .help = "skip the title and the selection"},
    {.name = "horde",
     .value = "N",
     .help = "Survival with N enemies kept alive, and a player who cannot die",
     .minimum = 1,
     .maximum = MAX_HORDE},
};

/* A room that someone has made as a table takes the place of ours. */
static const WuStandIn room_tables[] = {{"scenes/bedroom", "tables/bedroom.csv"},
                                        {"scenes/playroom", "tables/playroom.csv"},
                                        {"scenes/title", "tables/title.csv"}};

static void setup(WuContext *cx, const WuOptions *options) {
    const char *mode = wu_option(options, "mode");
    const char *character = wu_option(options, "character");
    int horde = (int)wu_option_number(options, "horde", 0);
    bool classic = mode && strcmp(mode, mode_ids[MODE_CLASSIC]) == 0 && !horde;
    bool boy = character && strcmp(character, character_ids[BOY]) == 0;
    bool several = wu_players_wanted(options) > 1 && !classic && !horde;
    use_tables(cx);
    wu_share(cx, Session,
             {.mode = classic ? MODE_CLASSIC : MODE_SURVIVAL,
              .who = boy ? BOY : GIRL,
              .horde = horde,
              .together = several,
              .skips_title = mode || character || horde || several,
              .skips_selection = character || horde});
}

static void figures(WuContext *cx, WuFigures *out) {
    const Round none = {0};
    const Round *round = wu_find_shared(cx, Round) ? wu_shared(cx, Round) : &none;
    int hp = 0, awake = 0;
    for (WuWalk walk = wu_walk(cx, Player); wu_next(&walk);) {
        hp += wu_get(cx, Player, walk.entity)->hp;
        awake += is_awake(cx, walk.entity);
    }
    const Build *build = wu_find_shared(cx, Build);
    wu_figure(out, "score", round->score);
    wu_figure(out, "kills", round->kills);
    wu_figure(out, "hp", hp);
    wu_figure(out, "awake", awake);
    wu_figure(out, "enemies", round->enemies);
    wu_figure(out, "level", build ? build->level : 1);
    wu_figure_flag(out, "over", round->over);
    wu_figure_flag(out, "won", round->outcome == OUTCOME_WON);
    wu_figure(out, "seconds", round_seconds(round));
}

const WuApp toybox = {
    .name = "toybox",
    .title = "Toybox Nightmare",
    .procedures = &flow,
    WU_ACTIONS(actions),
    WU_FLAGS(flags),
    WU_STAND_INS(room_tables),
    .save = &saved_round,
    .setup = setup,
    .bot = play_bot,
    .figures = figures,
};
