/* The host: a window, sound, files and a command line for a game that is described in one struct.
 *
 *     static const WuApp app = {.name = "pong", .procedures = &flow, WU_ACTIONS(actions)};
 *     int main(int argc, char **argv) { return wu_main(&app, argc, argv); }
 *
 * In CMake, windup_assets(TARGET FOLDER) tells a program where its assets are. */
#ifndef WINDUP_HOST_H
#define WINDUP_HOST_H

#include <windup/windup.h>

WU_EXTERN_C_BEGIN

#define WU_MAX_FLAGS 32

/* A flag of the program's own. Its value becomes wu_option; a bad one gives usage and status 2. */
typedef struct WuFlag {
    const char *name;  /* "mode", for --mode. */
    const char *value; /* For the usage text. NULL: it takes none. "a|b": one of those. "N": a whole number. */
    const char *help;
    int64_t minimum, maximum; /* For "N". A maximum of 0 means INT32_MAX. */
    const char *asset;        /* A prefab's address: the flag's value is a file that stands in for it. */
} WuFlag;

/* The command line, as the game sees it. */
typedef struct WuOptions WuOptions;
/* The value of one of the program's flags: "" if it takes none, NULL if it wasn't given. */
const char *wu_option(const WuOptions *options, const char *name);
int64_t wu_option_number(const WuOptions *options, const char *name, int64_t fallback);
/* Whether the bot plays: --autoplay, or there is no display. */
bool wu_autoplay(const WuOptions *options);
/* --players, or 1. */
int wu_players_wanted(const WuOptions *options);

/* A bot's hands. What it holds, steers and points at stays so until it says otherwise. */
typedef struct WuBot WuBot;
void wu_bot_hold(WuBot *bot, const char *action, bool down);
/* Presses it for one tick, unless it is down already, when it comes up instead. Safe to call every tick. */
void wu_bot_tap(WuBot *bot, const char *action);
void wu_bot_steer(WuBot *bot, const char *stick, WuVec2 direction);
/* Keeps the pointer over a place in the world. */
void wu_bot_point(WuBot *bot, WuVec3 place);
/* A T (WU_DECLARE_DATA) of the bot's own, zeroed at first, and its own dice, seeded from --seed. */
#define wu_bot_memory(bot, T) ((T *)wu_bot_memory_data(bot, WU_TYPE(T)))
WuRandom *wu_bot_dice(WuBot *bot);
void *wu_bot_memory_data(WuBot *bot, const WuType *type);

/* The program's own figures, for `game` in the report. */
typedef struct WuFigures WuFigures;
void wu_figure(WuFigures *figures, const char *name, double value);
void wu_figure_flag(WuFigures *figures, const char *name, bool value);
void wu_figure_text(WuFigures *figures, const char *name, const char *value);

/* If the assets folder has this file, it is read in place of the address: for a player's own version of
 * something that the game has since moved. */
typedef struct WuStandIn {
    const char *address;
    const char *file; /* With its extension. */
} WuStandIn;

typedef struct WuApp {
    const char *name;  /* Of the program, and of its folder of assets and its profile's. Required. */
    const char *title; /* Of the window. Default: the name. */
    const WuMachineType *procedures;
    const WuAction *actions;
    uint32_t action_count;
    const WuFlag *flags;
    uint32_t flag_count;
    /* The assets folder, if --assets isn't given. Default: the one that windup_assets named. */
    const char *assets;
    /* What wu_ask_save keeps, in save.json in the profile folder. NULL: the program has no saves. */
    const WuSaveSchema *save;

    /* At tick 0 in the root's scope, with the settings in place and before the procedures start. */
    void (*setup)(WuContext *cx, const WuOptions *options);
    /* Before each step under --autoplay. It reads the world through the root's context and must not change it,
     * since a replay runs without it. Returning false ends the run. Under --players each has a bot, and the
     * context means that player once they have joined. */
    bool (*bot)(WuContext *cx, WuBot *bot);
    /* After the last step. */
    void (*figures)(WuContext *cx, WuFigures *figures);

    /* For a program too small to have `procedures`: runs each tick, as the one state of a machine would. */
    WuHook *update;
    /* For each frame that is drawn, and so never headless but for a screenshot. It reads the world through the
     * root's context and must not change it. See drawing.h. */
    void (*draw)(WuContext *cx, WuDrawing *drawing);

    const WuStandIn *stand_ins;
    uint32_t stand_in_count;
} WuApp;

/* Inside a WuApp. */
#define WU_ACTIONS(table) .actions = (table), .action_count = WU_COUNT(table)
#define WU_STAND_INS(table) .stand_ins = (table), .stand_in_count = WU_COUNT(table)
#define WU_FLAGS(table) .flags = (table), .flag_count = WU_COUNT(table)

/* Runs the program to its end. Returns 0; 1 for bad content or a failed run; 2 for bad usage. */
int wu_main(const WuApp *app, int argc, char **argv);

/* The same program a tick at a time, headless, for tests and tools.
 *
 *     WuRun *run = wu_run_start(&app, &(WuRunDefinition){WU_ARGUMENTS("--character", "girl")}, &problem);
 *     wu_run_key(run, "W", true);
 *     wu_run_steps(run, 60);
 */
typedef struct WuRun WuRun;

typedef struct WuRunDefinition {
    const char *const *arguments; /* A command line without the program's name, ending in NULL. May be NULL. */
    WuAllocator allocator;
    WuLogger logger;
    WuObserver observer; /* Called beside the host's own. */
} WuRunDefinition;
#define WU_ARGUMENTS(...) .arguments = ((const char *const[]){__VA_ARGS__, NULL})

/* NULL, with the problem, for bad usage or a file that can't be used. The world is at tick 0, settled. */
WuRun *wu_run_start(const WuApp *app, const WuRunDefinition *definition, WuProblem *problem);
/* Takes up to `ticks` steps. False once the run is over: by --ticks, wu_quit, the bot or a replay's end. */
bool wu_run_steps(WuRun *run, uint32_t ticks);
/* Writes the report and screenshot if they were asked for, frees the run and returns wu_main's status. */
int wu_run_finish(WuRun *run);
WuWorld *wu_run_world(WuRun *run);
/* One of the program's figures as it stands now; a flag is 0 or 1. NaN if there is none of that name. */
double wu_run_figure(WuRun *run, const char *name);
/* Draws the world as it stands to a PNG file. */
bool wu_run_screenshot(WuRun *run, const char *path, WuProblem *problem);

/* What a person would do, seen by the next step. False if no key, button or stick direction has that name. */
bool wu_run_key(WuRun *run, const char *control, bool down);
/* Down in the next step, and up in the one after. */
bool wu_run_tap(WuRun *run, const char *control);
/* Types UTF-8 into the text field that has the keyboard. */
void wu_run_type(WuRun *run, const char *text);
/* A stick direction or trigger, from 0 to 1. */
bool wu_run_push(WuRun *run, const char *control, float strength);
/* The same for one of several pads, numbered from 1; and pulling it out or putting it back. */
bool wu_run_pad(WuRun *run, int pad, const char *control, float strength);
bool wu_run_plug(WuRun *run, int pad, bool plugged_in);
/* In pixels of --size (1280x720 unless given). */
void wu_run_pointer(WuRun *run, float x, float y);
/* Keeps the pointer over a place in the world, until it is moved again. */
void wu_run_point(WuRun *run, WuVec3 place);
void wu_run_look(WuRun *run, float x, float y);
/* A finger, by any number, comes down on that pixel or moves there; and lifts. See wu_controls_touch. */
void wu_run_touch(WuRun *run, int64_t finger, float x, float y);
void wu_run_lift(WuRun *run, int64_t finger);
void wu_run_resize(WuRun *run, int width, int height);
void wu_run_lose_focus(WuRun *run);

WU_EXTERN_C_END

#endif
