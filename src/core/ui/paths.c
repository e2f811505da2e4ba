/* Paths: as hashes, as text, and from text to a widget. */
#include "base/text.h"
#include "ui/tree.h"
#include <stdio.h>

enum { DIGITS_SIZE = 12 };

static WuWidgetPath extend(WuWidgetPath path, const char *name, size_t length) {
    const uint64_t prime = 0x100000001B3u;
    path = (path ^ '/') * prime;
    for (size_t i = 0; i < length; i++) path = (path ^ (unsigned char)name[i]) * prime;
    return path;
}

static const char *digits_of(uint32_t number, char digits[DIGITS_SIZE]) {
    char *first = &digits[DIGITS_SIZE - 1];
    for (*first = 0; !*first || number; number /= 10) *--first = (char)('0' + number % 10);
    return first;
}

/* The number that a step of a path is, or -1. */
static int number_in(const char *step, size_t length) {
    if (!length || length > 9 || (step[0] == '0' && length > 1)) return -1;
    int number = 0;
    for (size_t i = 0; i < length; i++) {
        if (step[i] < '0' || step[i] > '9') return -1;
        number = number * 10 + (step[i] - '0');
    }
    return number;
}

static size_t step_length(const char *path) {
    size_t length = 0;
    while (path[length] && path[length] != '/') length++;
    return length;
}

WuWidgetPath wu_path_with_name(WuWidgetPath path, const char *name) { return extend(path, name, strlen(name)); }
WuWidgetPath wu_path_with_number(WuWidgetPath path, uint32_t number) {
    return wu_path_with_name(path, digits_of(number, (char[DIGITS_SIZE]){0}));
}
WuWidgetPath wu_path(const char *path) {
    return path[0] ? wu_path_with_name(WU_ROOT_PATH, path) : WU_ROOT_PATH;
}

static WuWidget *step_into(const WuTree *tree, const WuWidget *widget, const char *step, size_t length) {
    if (widget->spec->type != WU_LIST) return wu_tree_find(tree, extend(widget->id, step, length));
    uint32_t index = (uint32_t)number_in(step, length);
    return index < widget->child_count ? widget->children[index] : NULL;
}

WuWidget *wu_tree_seek(const WuTree *tree, const char *path) {
    WuWidget *widget = tree->root;
    for (bool more = path[0]; widget && more; path++) {
        size_t length = step_length(path);
        widget = step_into(tree, widget, path, length);
        path += length;
        more = *path;
    }
    return widget;
}

static bool is_item(const WuWidget *widget) { return widget->parent && widget->parent->spec->type == WU_LIST; }

/* NULL if paths pass through it. */
static const char *step_of(const WuWidget *widget, char digits[DIGITS_SIZE]) {
    return is_item(widget) ? digits_of(widget->index, digits) : widget->spec->name;
}

WuWidgetPath wu_widget_path(const WuWidget *widget) {
    if (!widget->parent) return WU_ROOT_PATH;
    WuWidgetPath path = wu_widget_path(widget->parent);
    const char *step = step_of(widget, (char[DIGITS_SIZE]){0});
    return step ? wu_path_with_name(path, step) : path;
}

int wu_widget_item(const WuWidget *widget) {
    while (widget && !is_item(widget)) widget = widget->parent;
    return widget ? (int)widget->index : -1;
}

/* Adds a step, which may be NULL or empty, and gives the new length. */
static size_t append(char *path, size_t length, const char *step) {
    if (step && step[0] && length && length < WU_WIDGET_PATH_SIZE - 1) path[length++] = '/';
    while (step && *step && length < WU_WIDGET_PATH_SIZE - 1) path[length++] = *step++;
    path[length] = 0;
    return length;
}

const char *wu_item_path(const char *list, int index, const char *inner, char *storage) {
    const char *number = digits_of((uint32_t)index, (char[DIGITS_SIZE]){0});
    append(storage, append(storage, append(storage, 0, list), number), inner);
    return storage;
}

static size_t spell(const WuWidget *widget, char *path) {
    return append(path, widget->parent ? spell(widget->parent, path) : 0,
                  step_of(widget, (char[DIGITS_SIZE]){0}));
}

void wu_widget_spell_path(const WuWidget *widget, char path[WU_WIDGET_PATH_SIZE]) { spell(widget, path); }

/* A search of the layout for the widget that a wrong path was meant for. */
typedef struct Guess {
    const char *wrong;
    const char *last; /* Its last step that is no number. */
    size_t last_length;
    char path[WU_WIDGET_PATH_SIZE], best[WU_WIDGET_PATH_SIZE];
    int best_score;
} Guess;

static bool is_step(const char *step, size_t length, const char *name) {
    return name && strncmp(step, name, length) == 0 && !name[length];
}

static const char *next_step(const char *path) {
    return path + step_length(path) + (path[step_length(path)] != 0);
}

static bool mentions(const char *path, const char *name) {
    while (*path && !is_step(path, step_length(path), name)) path = next_step(path);
    return *path;
}

/* The number in a path after so many others, or else 0. */
static uint32_t nth_number(const char *path, int skipped) {
    for (; *path; path = next_step(path)) {
        int number = number_in(path, step_length(path));
        if (number >= 0 && !skipped--) return (uint32_t)number;
    }
    return 0;
}

/* Of those with the last name, the best has most names on its way that the wrong path mentions. */
static void guess_among(Guess *guess, const WuLayoutWidget *first, uint32_t count, bool are_items,
                        size_t length, int lists, int score) {
    for (uint32_t i = 0; i < count && first[i].descendants < count - i; i += 1 + first[i].descendants) {
        const WuLayoutWidget *spec = &first[i];
        const char *step =
            are_items ? digits_of(nth_number(guess->wrong, lists), (char[DIGITS_SIZE]){0}) : spec->name;
        size_t longer = append(guess->path, length, step);
        int own_score = score + mentions(guess->wrong, spec->name);
        if (own_score > guess->best_score && is_step(guess->last, guess->last_length, spec->name)) {
            guess->best_score = own_score;
            memcpy(guess->best, guess->path, sizeof guess->best);
        }
        guess_among(guess, spec + 1, spec->descendants, spec->type == WU_LIST, longer, lists + are_items,
                    own_score);
    }
}

/* Lists the names that can follow a widget in a path. */
static void add_names(WuTextBuilder *text, const WuWidget *parent, size_t empty) {
    for (uint32_t i = 0; i < parent->child_count && text->length < text->size; i++) {
        const WuWidget *child = parent->children[i];
        if (child->spec->name) wu_text_add(text, "%s%s", text->length > empty ? ", " : "", child->spec->name);
        else if (child->spec->type != WU_LIST) add_names(text, child, empty);
    }
}

void wu_path_hint(const WuTree *tree, const char *path, char *hint, size_t size) {
    Guess guess = {.wrong = path, .last = ""};
    const WuWidget *reached = tree->root;
    const char *stuck = NULL;
    for (const char *step = path; *step; step = next_step(step)) {
        size_t length = step_length(step);
        if (number_in(step, length) < 0) guess.last = step, guess.last_length = length;
        const WuWidget *next = stuck ? NULL : step_into(tree, reached, step, length);
        if (next) reached = next;
        else if (!stuck) stuck = step;
    }
    char known[WU_WIDGET_PATH_SIZE];
    spell(reached, known);
    WuTextBuilder text = wu_text_builder(hint, size);
    bool in_list = reached->spec->type == WU_LIST;
    if (in_list && stuck && number_in(stuck, step_length(stuck)) >= 0) {
        wu_text_add(&text, "; \"%s\" hasn't that many items: call wu_set_count first", known);
        return;
    }
    guess_among(&guess, tree->layout->widgets, tree->layout->widget_count, false, 0, 0, 0);
    if (guess.best[0] && strcmp(guess.best, known) != 0 && strcmp(guess.best, path) != 0) {
        wu_text_add(&text, "; did you mean \"%s\"?", guess.best);
    } else if (in_list) {
        wu_text_add(&text, "; a list's items go by number, as in \"%s/0\"", known);
    } else if (guess.best[0] && is_item(reached)) {
        wu_text_add(&text, "; did you mean \"%s\"?", known);
    } else {
        wu_text_add(&text, known[0] ? "; \"%s\" has: " : "; it has: %s", known);
        size_t empty = text.length;
        add_names(&text, reached, empty);
        if (text.length == empty) hint[0] = 0;
    }
}
