#include "script.h"

#include "file.h"
#include "list.h"
#include "words.h"
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <windup/controls.h>

#define BLANKS " \t"
#define FURTHEST 1e6

static const char *const verbs[] = {
    [WU_DO_DOWN] = "down",       [WU_DO_UP] = "up",           [WU_DO_TAP] = "tap",
    [WU_DO_POINT] = "point",     [WU_DO_POINTER] = "pointer", [WU_DO_LOOK] = "look",
    [WU_DO_TOUCH] = "touch",     [WU_DO_LIFT] = "lift",       [WU_DO_TYPE] = "type",
    [WU_DO_COMPOSE] = "compose", [WU_DO_PLUG] = "plug",       [WU_DO_UNPLUG] = "unplug",
};

/* Takes the next word off the front; "" at the end of the line or at a comment. */
static char *next_word(char **rest) {
    char *word = *rest + strspn(*rest, BLANKS);
    if (*word == '#') *word = 0;
    *rest = word + strcspn(word, BLANKS);
    if (**rest) *(*rest)++ = 0;
    return word;
}

static bool read_tick(const char *word, uint32_t *tick, WuProblem *cause) {
    unsigned long long number = strtoull(word, NULL, 10);
    if (word[strspn(word, "0123456789")] || number > INT32_MAX) {
        return wu_problem(cause, "a line starts with a tick, a whole number from 0, but \"%.40s\" isn't one",
                          word);
    }
    *tick = (uint32_t)number;
    return true;
}

static bool read_verb(const char *word, WuVerb *verb, WuProblem *cause) {
    for (*verb = 0; *verb < WU_COUNT(verbs); ++*verb) {
        if (strcasecmp(word, verbs[*verb]) == 0) return true;
    }
    return wu_problem(cause,
                      "after the tick comes down, up, tap, point, pointer, look, touch, lift, type, compose or "
                      "pad, not \"%.40s\"",
                      word);
}

static bool read_number(const char *word, float *number, WuProblem *cause) {
    if (!*word) return wu_problem(cause, "this needs two numbers");
    double value;
    if (!wu_parse_number(word, '.', &value) || fabs(value) > FURTHEST) {
        return wu_problem(cause, "\"%.40s\" isn't a number like -2 or 0.5, of a million at most", word);
    }
    *number = (float)value;
    return true;
}

static bool read_finger(const char *word, WuScriptLine *line, WuProblem *cause) {
    if (*word && read_tick(word, &line->finger, NULL)) return true;
    return wu_problem(cause, "after \"%s\" comes a whole number for the finger, such as 1", verbs[line->verb]);
}

/* A name can hold spaces ("Left Shift"), and can be or end in the comment sign ("Keypad #"). */
static bool read_control(char *rest, WuControlFinder *find_control, WuScriptLine *line, WuProblem *cause) {
    char *name = rest + strspn(rest, BLANKS);
    if (!*name) return wu_problem(cause, "\"%s\" needs the name of a key or button", verbs[line->verb]);
    for (char *end = name + strlen(name); end && end > name; end = strrchr(name, '#')) {
        while (strchr(BLANKS, end[-1])) end--;
        *end = 0;
        line->control = find_control(name, cause);
        if (line->control) return true;
    }
    return false;
}

/* The rest of the line, comment sign and all, without the spaces round it unless it is in quotes. */
static bool read_text(char *rest, WuScriptLine *line, WuProblem *cause) {
    char *text = rest + strspn(rest, BLANKS), *end = text + strlen(text);
    while (end > text && strchr(BLANKS, end[-1])) end--;
    if (end == text) return wu_problem(cause, "\"%s\" needs a text", verbs[line->verb]);
    if (end - text >= 2 && *text == '"' && end[-1] == '"') text++, end--;
    *end = 0;
    line->text = text;
    return true;
}

/* What follows "pad": its number, and what it does. */
static bool read_pad_line(char *rest, WuControlFinder *find_control, WuScriptLine *line, WuProblem *cause) {
    if (!read_tick(next_word(&rest), &line->pad, NULL) || line->pad-- < 1 || line->pad >= WU_MAX_PADS)
        return wu_problem(cause, "after \"pad\" comes its number, from 1 to %d", WU_MAX_PADS);
    if (!read_verb(next_word(&rest), &line->verb, NULL) || line->verb > WU_DO_UNPLUG)
        return wu_problem(cause, "after a pad's number comes down, up, tap, unplug or plug");
    if (line->verb > WU_DO_TAP)
        return !*next_word(&rest) || wu_problem(cause, "nothing follows \"%s\"", verbs[line->verb]);
    if (!read_control(rest, find_control, line, cause) || !line->control) return false;
    return strncmp(line->control, "Pad", 3) == 0 ||
           wu_problem(cause, "a pad has no \"%s\"; its buttons are named like PadA", line->control);
}

static bool read_line(const char *tick, char *rest, WuControlFinder *find_control, WuScriptLine *line,
                      WuProblem *cause) {
    if (!read_tick(tick, &line->tick, cause)) return false;
    const char *verb = next_word(&rest);
    if (strcasecmp(verb, "pad") == 0) return read_pad_line(rest, find_control, line, cause);
    if (!read_verb(verb, &line->verb, cause)) return false;
    if (line->verb == WU_DO_PLUG || line->verb == WU_DO_UNPLUG)
        return wu_problem(cause, "say which pad, as in \"60 pad 2 %s\"", verbs[line->verb]);
    if (line->verb <= WU_DO_TAP) return read_control(rest, find_control, line, cause);
    if (line->verb >= WU_DO_TYPE) return read_text(rest, line, cause);
    if (line->verb >= WU_DO_TOUCH && !read_finger(next_word(&rest), line, cause)) return false;
    bool has_place = line->verb != WU_DO_LIFT;
    if (has_place && !read_number(next_word(&rest), &line->at.x, cause)) return false;
    if (has_place && !read_number(next_word(&rest), &line->at.y, cause)) return false;
    const char *more = next_word(&rest);
    return !*more || wu_problem(cause, "\"%.40s\" follows the %s", more, has_place ? "two numbers" : "finger");
}

static int by_tick(const void *a, const void *b) {
    const WuScriptLine *first = a, *second = b;
    if (first->tick != second->tick) return first->tick < second->tick ? -1 : 1;
    return first->number < second->number ? -1 : 1;
}

bool wu_script_read(const char *path, WuControlFinder *find_control, WuScript *script, WuProblem *problem) {
    WuBytes text;
    *script = (WuScript){0};
    if (!wu_file_read_text(path, WU_MAX_SCRIPT_BYTES, &text, problem)) return false;
    WuProblem cause;
    bool good = true;
    WU_LIST(WuScriptLine) lines = {0};
    uint32_t number = 0;
    for (char *rest = text.data, *next; good && rest; rest = next) {
        next = strchr(rest, '\n');
        if (next) *next++ = 0;
        WuScriptLine line = {.number = ++number};
        const char *tick = next_word(&rest);
        if (!*tick) continue;
        good = read_line(tick, rest, find_control, &line, &cause) &&
               (wu_list_add(&lines, line) || wu_problem(&cause, "out of memory"));
    }
    *script = (WuScript){lines.items, lines.count, text.data};
    if (!good) {
        wu_script_free(script);
        return wu_problem(problem, "%s:%u: %s", path, number, cause.text);
    }
    if (script->count) qsort(script->lines, script->count, sizeof *script->lines, by_tick);
    return true;
}

void wu_script_free(WuScript *script) {
    free(script->lines);
    free(script->file);
    *script = (WuScript){0};
}
