#include "run/options.h"

#include "run/threads.h"
#include "run/timeline.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <windup/content.h>

static const WuFlag host_flags[WU_HOST_FLAGS] = {
    [WU_FLAG_HEADLESS] = {"headless", .help = "no window or sound, as fast as it goes"},
    [WU_FLAG_TICKS] = {"ticks", "N", .help = "stop after N ticks; 60 make a second"},
    [WU_FLAG_SKIP] = {"skip", "N", .help = "play N ticks at full speed before the window opens"},
    [WU_FLAG_SEED] = {"seed", "N", "for the random numbers", .maximum = INT64_MAX},
    [WU_FLAG_THREADS] = {"threads", "N", "for the crowd", .minimum = 1, .maximum = WU_MAX_THREADS},
    [WU_FLAG_SIZE] = {"size", "WxH", .help = "of the window or the screenshot (1280x720)"},
    [WU_FLAG_LANG] = {"lang", "CODE", .help = "the language, such as en or ko"},
    [WU_FLAG_AUTOPLAY] = {"autoplay", .help = "a bot plays, and the run ends with its round"},
    [WU_FLAG_SCRIPT] = {"script", "FILE", .help = "input from lines such as \"60 down W\""},
    [WU_FLAG_SCREENSHOT] = {"screenshot", "FILE.png", .help = "a picture of the last tick"},
    [WU_FLAG_TRACE] = {"trace", "FILE", .help = "every show, hide, transition and event, as JSON Lines"},
    [WU_FLAG_REPORT] = {"report", "FILE", .help = "the hash, timings and figures at exit, as JSON"},
    [WU_FLAG_RECORD] = {"record", "FILE", .help = "keep this run's input"},
    [WU_FLAG_REPLAY] = {"replay", "FILE", .help = "play a recording, and check it tick by tick"},
    [WU_FLAG_SAVE] = {"save", "FILE", .help = "keep the whole world as the run ends"},
    [WU_FLAG_LOAD] = {"load", "FILE", .help = "start from such a file; --ticks counts from the game's start"},
    [WU_FLAG_WATCH] = {"watch", .help = "when the program is rebuilt, go on in the new code"},
    [WU_FLAG_PLAYERS] = {"players", "N", "play together; with --autoplay, a bot for each", .minimum = 1,
                         .maximum = WU_MAX_PLAYERS},
    [WU_FLAG_RESIMULATE] = {"resimulate", "N", "after each tick, run the last N again and compare",
                            .minimum = 1, .maximum = WU_MOST_CLOSE_MARKS},
    [WU_FLAG_ASSET_DELAY] = {"asset-delay", "N", "assets arrive N ticks late, as in a window", .maximum = 3600},
    [WU_FLAG_ASSETS] = {"assets", "DIR", .help = "in place of the installed assets"},
    [WU_FLAG_PROFILE] = {"profile", "DIR", .help = "in place of the user's folder for settings and saves"},
    [WU_FLAG_HELP] = {"help", .help = "show this"},
    [WU_FLAG_TRIAL] = {"windup-trial", .value = "DIR"},
    [WU_FLAG_TAKE_OVER] = {"windup-take-over", .value = "DIR"},
};

/* These are words that a program may well want, so its own flag of that name stands in place of the host's. */
static bool gives_way(const WuApp *app, uint32_t index) {
    for (uint32_t i = 0; index >= WU_FLAG_SAVE && index <= WU_FLAG_ASSET_DELAY && i < app->flag_count; i++)
        if (app->flags[i].name && strcmp(app->flags[i].name, host_flags[index].name) == 0) return true;
    return false;
}

const WuFlag *wu_flag_at(const WuApp *app, uint32_t index) {
    if (index < WU_HOST_FLAGS) return &host_flags[index];
    index -= WU_HOST_FLAGS;
    return index < app->flag_count && index < WU_MAX_FLAGS ? &app->flags[index] : NULL;
}

bool wu_app_check(const WuApp *app, WuProblem *problem) {
    if (!app || !app->name || !app->name[0]) return wu_problem(problem, "a WuApp needs a name");
    if (app->update && app->procedures)
        return wu_problem(problem,
                          "a WuApp has an `update` or `procedures`, not both: make it a state's update");
    if (app->flag_count > WU_MAX_FLAGS)
        return wu_problem(problem, "a WuApp has %d flags at most", WU_MAX_FLAGS);
    for (uint32_t i = 0; i < app->flag_count; i++) {
        const char *name = app->flags[i].name;
        if (!name) return wu_problem(problem, "a WuFlag needs a name");
        for (uint32_t earlier = 0; earlier < WU_HOST_FLAGS + i; earlier++) {
            if (strcmp(wu_flag_at(app, earlier)->name, name) != 0 || gives_way(app, earlier)) continue;
            return wu_problem(problem, "there are two flags named --%s", name);
        }
    }
    return true;
}

/* Where the number ends, or NULL if none within the range starts there. */
static const char *read_whole(const char *text, int64_t minimum, int64_t maximum, int64_t *number) {
    char *end;
    errno = 0;
    *number = strtoll(text, &end, 10);
    return errno || end == text || *number < minimum || *number > maximum ? NULL : end;
}

static bool read_size(const char *text, int *width, int *height) {
    int64_t across, down;
    const char *rest = read_whole(text, WU_MIN_VIEW, WU_MAX_VIEW, &across);
    rest =
        rest && (*rest == 'x' || *rest == 'X') ? read_whole(rest + 1, WU_MIN_VIEW, WU_MAX_VIEW, &down) : NULL;
    if (!rest || *rest) return false;
    *width = (int)across;
    *height = (int)down;
    return true;
}

static bool is_choice(const char *choices, const char *value) {
    for (size_t length;; choices += length + 1) {
        length = strcspn(choices, "|");
        if (length == strlen(value) && strncmp(choices, value, length) == 0) return true;
        if (!choices[length]) return false;
    }
}

static bool check_value(const WuFlag *flag, const char *value, WuProblem *problem) {
    if (!flag->value) return !*value || wu_problem(problem, "--%s takes no value", flag->name);
    if (!*value) return wu_problem(problem, "--%s needs a value: %s", flag->name, flag->value);
    size_t longest = flag == &host_flags[WU_FLAG_LANG] ? WU_NAME_SIZE : WU_PATH_SIZE - 2 * WU_NAME_SIZE;
    if (strlen(value) >= longest) return wu_problem(problem, "the value of --%s is too long", flag->name);
    if (strcmp(flag->value, "N") == 0) {
        int64_t number, maximum = flag->maximum ? flag->maximum : INT32_MAX;
        const char *rest = read_whole(value, flag->minimum, maximum, &number);
        return (rest && !*rest) ||
               wu_problem(problem, "--%s takes a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"",
                          flag->name, flag->minimum, maximum, value);
    }
    if (flag == &host_flags[WU_FLAG_SIZE] && !read_size(value, &(int){0}, &(int){0})) {
        return wu_problem(problem,
                          "--size takes a width and a height from %d to %d, as in 1280x720, not \"%s\"",
                          WU_MIN_VIEW, WU_MAX_VIEW, value);
    }
    return !strchr(flag->value, '|') || is_choice(flag->value, value) ||
           wu_problem(problem, "--%s takes %s, not \"%s\"", flag->name, flag->value, value);
}

bool wu_options_set(WuOptions *options, uint32_t index, const char *value, WuProblem *problem) {
    if (!check_value(wu_flag_at(options->app, index), value, problem)) return false;
    free(options->values[index]);
    options->values[index] = strdup(value);
    return options->values[index] || wu_problem(problem, "out of memory");
}

static bool find_flag(const WuApp *app, const char *argument, uint32_t *index, WuProblem *problem) {
    if (strcmp(argument, "-h") == 0) argument = "--help";
    size_t dashes = strspn(argument, "-");
    char name[WU_SETTING_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument + dashes, "="), argument + dashes);
    const WuFlag *flag, *nearest = host_flags;
    for (*index = 0; (flag = wu_flag_at(app, *index)); ++*index) {
        if (dashes == 2 && strcmp(flag->name, name) == 0 && !gives_way(app, *index)) return true;
        if (wu_name_distance(flag->name, name) < wu_name_distance(nearest->name, name)) nearest = flag;
    }
    if (wu_name_distance(nearest->name, name) > 2) return wu_problem(problem, "\"%s\" isn't a flag", argument);
    return wu_problem(problem, "\"%s\" isn't a flag; did you mean --%s?", argument, nearest->name);
}

/* Two flags that name one file would destroy it. */
static bool check_files(const WuOptions *options, WuProblem *problem) {
    char *const *values = options->values;
    if (values[WU_FLAG_RECORD] && values[WU_FLAG_REPLAY]) {
        return wu_problem(problem, "--record and --replay can't be used together");
    }
    if (values[WU_FLAG_WATCH] && values[WU_FLAG_REPLAY]) {
        return wu_problem(problem, "--watch and --replay can't be used together");
    }
    /* A run may save over the file that it has loaded. */
    for (int a = WU_FLAG_SCRIPT; a < WU_FLAG_SAVE; a++) {
        for (int b = a + 1; values[a] && b <= WU_FLAG_LOAD; b++) {
            if (!values[b] || strcmp(values[a], values[b]) != 0 || strncmp(values[a], "/dev/", 5) == 0)
                continue;
            return wu_problem(problem, "--%s and --%s name the same file", host_flags[a].name,
                              host_flags[b].name);
        }
    }
    return true;
}

bool wu_options_read(WuOptions *options, const char *const *arguments, WuProblem *problem) {
    for (uint32_t index; arguments && *arguments; arguments++) {
        if (!find_flag(options->app, *arguments, &index, problem)) return false;
        const char *equals = strchr(*arguments, '='), *value = equals ? equals + 1 : "";
        bool value_follows = !equals && arguments[1] && strncmp(arguments[1], "--", 2) != 0;
        if (value_follows && wu_flag_at(options->app, index)->value) value = *++arguments;
        if (!wu_options_set(options, index, value, problem)) return false;
    }
    return check_files(options, problem);
}

void wu_options_free(WuOptions *options) {
    for (size_t i = 0; i < WU_COUNT(options->values); i++) free(options->values[i]);
    *options = (WuOptions){.app = options->app};
}

static void list_flags(const WuApp *app, uint32_t first, uint32_t count, FILE *stream) {
    if (count) fputc('\n', stream);
    for (uint32_t index = first; index < first + count; index++) {
        const WuFlag *flag = wu_flag_at(app, index);
        char form[128];
        snprintf(form, sizeof form, "--%s %s", flag->name, flag->value ? flag->value : "");
        if (!gives_way(app, index)) fprintf(stream, "  %-24s %s\n", form, flag->help ? flag->help : "");
    }
}

void wu_options_usage(const WuApp *app, FILE *stream) {
    fprintf(stream, "usage: %s [flags]\n", app->name);
    list_flags(app, WU_HOST_FLAGS, app->flag_count, stream);
    list_flags(app, 0, WU_FLAG_HELP + 1, stream);
    fputs("\nIn the window, F1 opens the inspector and F11 fills the screen.\n", stream);
}

int64_t wu_options_number(const WuOptions *options, uint32_t index, int64_t fallback) {
    return options->values[index] ? strtoll(options->values[index], NULL, 10) : fallback;
}

void wu_options_size(const WuOptions *options, int *width, int *height) {
    const char *size = options->values[WU_FLAG_SIZE];
    read_size(size ? size : "1280x720", width, height);
}

const char *wu_option(const WuOptions *options, const char *name) {
    const WuFlag *flag;
    for (uint32_t index = WU_HOST_FLAGS; name && (flag = wu_flag_at(options->app, index)); index++) {
        if (strcmp(flag->name, name) == 0) return options->values[index];
    }
    return NULL;
}

int64_t wu_option_number(const WuOptions *options, const char *name, int64_t fallback) {
    const char *value = wu_option(options, name);
    return value ? strtoll(value, NULL, 10) : fallback;
}

bool wu_autoplay(const WuOptions *options) { return options->values[WU_FLAG_AUTOPLAY] != NULL; }

int wu_players_wanted(const WuOptions *options) { return (int)wu_options_number(options, WU_FLAG_PLAYERS, 1); }
