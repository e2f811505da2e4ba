/* A run: one world and all that feeds it and watches it, with or without a window.
 *
 * A turn is a sixtieth of a second. It holds one tick, unless the inspector has paused or slowed the world. */
#ifndef WU_RUN_RUN_H
#define WU_RUN_RUN_H

#include "audio/audio.h"
#include "canvas/fonts.h"
#include "run/bot.h"
#include "run/hooks.h"
#include "run/options.h"
#include "run/report.h"
#include "run/system.h"
#include "run/threads.h"
#include "run/timeline.h"
#include "script.h"
#include <windup/profile.h>

typedef enum WuSetUp {
    WU_FOR_TESTS, /* Headless, and the same on every machine. */
    WU_FOR_HEADLESS,
    WU_FOR_WINDOW,
} WuSetUp;

/* Where a person's, a script's and a test's doings go. */
typedef struct WuHands {
    WuControls *controls;
    WuVec2 size, pointer; /* In the window's units. */
    WuVec3 place;
    bool pointing;
    WuScript script;
    size_t next_line;
    bool wants_fullscreen_toggled;
} WuHands;

/* As it last was while it didn't fill the screen. */
typedef struct WuWindowPlace {
    bool known;
    int x, y;
    WuVec2 size;
} WuWindowPlace;

typedef struct WuWatch WuWatch;

struct WuRun {
    const WuApp *app;
    WuOptions options;
    WuRunDefinition definition;
    WuSetUp set_up;
    WuRunHooks hooks;
    WuFolders folders;
    uint64_t seed;

    WuState only_state; /* These two are the procedures of a program that has an `update`. */
    WuMachineType only_machine;
    WuWorld *world;
    WuCatalog *catalog;
    WuFonts *fonts;
    WuThreads *threads;
    WuProfile *profile;
    WuTimeline timeline;
    WuHands hands;
    WuBot bots[WU_MAX_PLAYERS];

    FILE *trace;
    WuReport report;
    WuAudio *audio;
    WuDisplay *display; /* Headless, it is made for the first screenshot. */
    WuInspector *inspector;
    WuWindowPlace window;
    WuWatch *watch;

    uint32_t turns, last_turn;
    uint32_t slowness; /* Turns to a tick. */
    bool paused;
    bool over, failed;
    bool resimulating;

    /* For the player to read, until that turn. */
    WuProblem notice;
    uint32_t notice_ends;
};

/* Takes the options over, whether it succeeds or not. */
WuRun *wu_run_begin(WuOptions *options, const WuRunDefinition *definition, WuSetUp set_up, WuRunHooks hooks,
                    WuProblem *problem);
static inline int wu_bot_count(const WuRun *run) { return wu_players_wanted(&run->options); }
/* False once the run is over. */
bool wu_run_turn(WuRun *run);
/* How far to draw between the last two ticks, when that much of a turn has gone by. */
float wu_run_blend(const WuRun *run, float part_of_turn);
/* One tick on: along the tape after a rewind, or else a new one. */
void wu_run_step(WuRun *run);
/* To any step of the history, or the nearest that it has. */
void wu_run_seek(WuRun *run, int64_t step);
/* Takes in the files that have been saved. */
void wu_run_reload(WuRun *run);
/* Tells the world's observers again, after one has come. */
void wu_run_observe(WuRun *run);

/* The world's logger, whose user is the run. */
void wu_run_log(void *user, const WuLogLine *line);
/* Each puts a line on the screen. The second also logs it, and the third makes the status 1 as well. */
void wu_run_show(WuRun *run, const char *text);
void wu_run_notify(WuRun *run, const char *text);
void wu_run_fail(WuRun *run, const char *text);

/* Gives a new world the player's settings and slots: from the profile folder, or as a recording had them.
 * `world` is the text of the save that the run is to start from, or NULL; in a replay it becomes the
 * recording's. */
bool wu_stored_open(WuRun *run, const char **world, WuProblem *problem);
/* The settings that came with that save aren't the player's doing. */
void wu_stored_after_load(WuRun *run);
/* Writes the settings that have changed. */
void wu_stored_save(WuRun *run);
/* The same, and then takes in those that another copy of the game has changed. */
void wu_stored_follow(WuRun *run);

/* A device's control, by its proper name. The inspector and the host's own keys come before the game. */
void wu_hands_set(WuRun *run, uint32_t pad, const char *control, float strength);
/* Does the script's lines for this turn. */
void wu_hands_follow_script(WuRun *run);
/* After a load: leaves the keys and the pointer as the script had them by this turn. */
void wu_hands_catch_up(WuRun *run);
WuInput wu_hands_next(WuRun *run);

#endif
