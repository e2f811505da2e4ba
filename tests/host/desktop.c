/* The real toybox program in a real window, on an X server of the test's own, driven by xdotool. Each step
 * waits for the trace to show its effect, so a slow machine only takes longer. */
#include "sample.h"

#include "app.h"
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *program = BIN_DIR "/toybox";
enum { WIDTH = 640, HEIGHT = 360 };

static pid_t server, game;
static FILE *trace;
static char line[4096];
static void (*while_waiting)(void);

#define spawn(...) spawn_with((const char *const[]){__VA_ARGS__, NULL})
static pid_t spawn_with(const char *const *arguments) {
    pid_t child = fork();
    if (child) return child;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (freopen("out.txt", "a", stdout) && freopen("err.txt", "a", stderr))
        execvp(arguments[0], (char **)arguments);
    _exit(127);
}

static int status_of(pid_t *child) {
    int status = -1;
    waitpid(*child, &status, 0);
    *child = 0;
    return status;
}

static void xdotool(const char *format, ...) WU_PRINTF(1);
static void xdotool(const char *format, ...) {
    char text[256];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    const char *arguments[32] = {"xdotool", strtok(text, " ")};
    for (int i = 2; arguments[i - 1]; i++) arguments[i] = strtok(NULL, " ");
    cr_assert_eq(status_of(&(pid_t){spawn_with(arguments)}), 0, "xdotool %s: %s", format, contents("err.txt"));
}

static void start_server(void) {
    enter_scratch();
    int ends[2];
    char text[16], display[16] = ":";
    cr_assert_eq(pipe(ends), 0);
    snprintf(text, sizeof text, "%d", ends[1]);
    server = spawn("Xvfb", "-displayfd", text, "-nolisten", "tcp", "-noreset", "-screen", "0", "640x360x24");
    close(ends[1]);
    FILE *answer = fdopen(ends[0], "r");
    cr_assert_eq(fscanf(answer, "%14s", display + 1), 1, "Xvfb didn't start: %s", contents("err.txt"));
    fclose(answer);
    setenv("DISPLAY", display, 1);
    /* SDL starts D-Bus for the screen saver, and that leaks a buffer. */
    put("suppressions", "leak:libdbus-1\n");
    setenv("LSAN_OPTIONS", "suppressions=suppressions:print_suppressions=0", 1);
    put("trace", "");
    trace = fopen("trace", "r");
}

static void stop_server(void) {
    pid_t *children[] = {&game, &server};
    for (size_t i = 0; i < WU_COUNT(children); i++) {
        if (*children[i] > 0 && kill(*children[i], SIGTERM) == 0) status_of(children[i]);
    }
    if (trace) fclose(trace);
    leave_scratch();
}

/* Waits for the whole of the trace's next line. */
static void next_line(const char *wanted) {
    line[0] = 0;
    for (size_t length = 0; !length || line[length - 1] != '\n'; length = strlen(line)) {
        if (fgets(line + length, (int)(sizeof line - length), trace)) continue;
        cr_assert_eq(waitpid(game, NULL, WNOHANG), 0, "the game ended before %s: %s", wanted,
                     contents("err.txt"));
        clearerr(trace);
        if (while_waiting) while_waiting();
        usleep(while_waiting ? 200000 : 20000);
    }
}

static void await(const char *first, const char *second) {
    do next_line(second);
    while (!strstr(line, first) || !strstr(line, second));
}

static void await_event(const char *type) { await("\"op\":\"event\"", type); }

static void await_state(const char *state) {
    char wanted[64];
    snprintf(wanted, sizeof wanted, "\"kind\":\"flow\",\"asset\":\"\",\"state\":\"%s\"", state);
    await("\"op\":\"enter\"", wanted);
}

static long number_in_line(const char *name) {
    json_t *json = json_loads(line, 0, NULL);
    cr_assert(json_is_integer(json_object_get(json, name)), "%s in %s", name, line);
    long number = (long)json_integer_value(json_object_get(json, name));
    json_decref(json);
    return number;
}

/* Ends the game as closing its window does, and replays what it recorded. */
static void quit_and_replay(void) {
    kill(game, SIGTERM);
    cr_assert_eq(status_of(&game), 0, "%s", contents("err.txt"));
    char hash[32];
    snprintf(hash, sizeof hash, "%s", json_string_value(json_object_get(json_in("report.json"), "hash")));
    cr_assert_eq(json_integer_value(json_object_get(json_in("report.json"), "errors")), 0, "%s",
                 contents("err.txt"));
    game = spawn(program, "--headless", "--replay", "tape");
    cr_assert_eq(status_of(&game), 0, "%s", contents("err.txt"));
    expect_within(contents("out.txt"), hash);
}

#define start_game(...) \
    game = spawn(program, "--size=640x360", "--seed=1", "--trace=trace", "--report=report.json", \
                 "--record=tape", __VA_ARGS__)

/* Where a place is in the window once the camera has settled, from a headless run of the same game. */
static WuVec2 pixel_of(const char *flag, WuVec3 place) {
    const char *const arguments[] = {"--size=640x360", "--mode=classic", flag, NULL};
    cr_assert(try_app(&toybox, arguments), "%s", problem.text);
    wu_run_steps(run, 200);
    WuVec2 screen;
    cr_assert(wu_to_screen(root, place, &screen));
    finish();
    return (WuVec2){screen.x * WIDTH, screen.y * HEIGHT};
}

static void click(void) { xdotool("click 1"); }

static void choose_the_girl(void) {
    WuVec2 girl = pixel_of(NULL, wu_vec3(-2, 0.9f, 0));
    await("\"op\":\"show\"", "\"kind\":\"Choice\",\"asset\":\"characters/girl\"");
    xdotool("mousemove %.0f %.0f", girl.x, girl.y);
    while_waiting = click; /* The camera may still be on its way. */
    await_event("CharacterSelected");
    while_waiting = NULL;
    cr_assert_not_null(strstr(line, "\"who\":\"girl\""), "%s", line);
}

TestSuite(desktop, .init = start_server, .fini = stop_server);

Test(desktop, keys_and_clicks_go_through_selection_kills_and_death_to_a_clean_second_round) {
    start_game("--profile=mine");
    await_state("title");
    await_event("\"WuFormOpened\"");
    xdotool("mousemove 5 5 key Down Return");
    await_event("StartRequested");
    cr_assert_not_null(strstr(line, "\"mode\":\"classic\""), "the second choice on the title is Classic");
    choose_the_girl();

    /* Towards the corner that the first zombunny comes from. */
    WuVec2 aim = pixel_of("--character=girl", wu_vec3(-3.7f, 0, 2.7f));
    xdotool("mousemove %.0f %.0f mousedown 1", aim.x, aim.y);
    do await_event("ScoreChanged");
    while (number_in_line("kills") == 0);
    xdotool("mouseup 1 key Tab");
    await_event("WeaponChanged");
    xdotool("search --maxdepth 0 --name .* windowfocus");
    await_event("WuFocusLost");
    xdotool("search --name Toybox windowfocus key --window 0 Escape");
    await_state("no_menu");
    await_event("RoundEnded");
    cr_assert(strstr(line, "\"outcome\":\"lost\"") && number_in_line("score") > 0);

    xdotool("key r");
    choose_the_girl();
    long began = number_in_line("tick");
    await("\"op\":\"show\"", "\"asset\":\"enemies/");
    cr_assert_eq(number_in_line("tick") - began, 300);
    quit_and_replay();
    json_t *figures = json_object_get(json_in("report.json"), "game");
    cr_assert(json_is_false(json_object_get(figures, "over")));
    cr_assert_eq(json_integer_value(json_object_get(figures, "score")), 0);
    cr_assert_eq(json_integer_value(json_object_get(figures, "kills")), 0);
    cr_assert_gt(json_integer_value(json_object_get(figures, "hp")), 0);
}

Test(desktop, a_round_with_pauses_a_resize_and_cards_replays_headless_to_the_same_hash) {
    start_game("--mode=survival", "--character=boy", "--autoplay");
    await("\"op\":\"show\"", "\"asset\":\"enemies/");
    xdotool("mousemove 100 100 key Escape");
    await_state("paused");
    xdotool("search --name Toybox windowsize 480 340 key --window 0 Escape");
    await_state("no_menu");
    await_event("CardTaken");
    quit_and_replay();
    cr_assert_geq(json_integer_value(json_object_get(json_object_get(json_in("report.json"), "game"), "level")),
                  2);
}

static void await_text(const char *type, const char *text) {
    char wanted[128];
    snprintf(wanted, sizeof wanted, "\"text\":\"%s\"", text);
    await(type, wanted);
}

/* Keys that come before the window has turned text input on are lost, as they would be in any program. */
static void type_a_letter(void) { xdotool("mousemove 320 45 click 1 key End key x"); }

Test(desktop, a_name_is_typed_selected_cut_and_pasted_and_replays) {
    program = BIN_DIR "/greeter";
    start_game("--profile=mine");
    await_event("\"WuFormOpened\"");
    while_waiting = type_a_letter;
    await_event("\"Holds\"");
    while_waiting = NULL;
    xdotool("key ctrl+a W o l f space 1");
    await_text("\"Holds\"", "Wolf 1");
    xdotool("key BackSpace Home ctrl+shift+Right ctrl+x End ctrl+v ctrl+v Return");
    await_text("\"Greeted\"", " WolfWolf");
    cr_assert_null(strstr(contents("trace"), "Jumped"));
    xdotool("key Escape sleep 0.5 key w");
    await_event("\"Jumped\"");
    quit_and_replay();
}

Test(desktop, hard_82_prompts_name_what_is_printed_on_a_french_keyboard) {
    cr_assert_eq(status_of(&(pid_t){spawn("setxkbmap", "fr")}), 0, "%s", contents("err.txt"));
    program = BIN_DIR "/greeter";
    start_game("--profile=mine");
    await_event("\"WuFormOpened\"");
    while_waiting = type_a_letter;
    await_event("\"Holds\"");
    while_waiting = NULL;
    xdotool("key BackSpace End shift+Home b Return");
    await_text("\"Greeted\"", "b");
    expect_within(contents("err.txt"), "move with Z Q S D");
    quit_and_replay();
}
