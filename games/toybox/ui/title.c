#include "ui/forms.h"

#include <string.h>

/* The name's first word is spelt in alphabet blocks, which the text parts with spaces. */
static void stack_blocks(WuContext *cx, const WuSettingChanged *change) {
    static const char *const styles[] = {"block_red",  "block_yellow", "block_green",
                                         "block_blue", "block_orange", "block_pink"};
    (void)change;
    Key letters;
    wu_format(cx, letters.text, sizeof letters.text, "title.blocks");
    int count = 0;
    for (char *letter = letters.text, *end = letter; end; letter = end ? end + 1 : NULL, count++) {
        if ((end = strchr(letter, ' '))) *end = 0;
        wu_set_count(cx, "blocks", count + 1);
        wu_set_plain_text(cx, wu_item("blocks", count, NULL), letter);
        wu_set_style(cx, wu_item("blocks", count, NULL), styles[count % (int)WU_COUNT(styles)]);
    }
}

static void on_reached(WuContext *cx, const TitleReached *title) {
    wu_set_visible(cx, "continue", title->can_continue);
    if (title->can_continue) wu_set_focus(cx, "continue");
    if (title->saved_clock[0])
        wu_set_text(cx, "continue", "title.continue_from", wu_word("time", title->saved_clock));
    if (title->best_seconds)
        wu_set_text(cx, "survival/line", "title.survival_best", wu_clock("time", title->best_seconds),
                    wu_number("kills", title->best_kills));
    if (title->best_score)
        wu_set_text(cx, "classic/line", "title.classic_best", wu_number("score", title->best_score));
}

static void title_open(WuContext *cx) {
    stack_blocks(cx, NULL);
    wu_listen(cx, WuSettingChanged, stack_blocks);
    wu_listen(cx, TitleReached, on_reached);
    wu_fire_on_use(cx, "survival", StartRequested, {.mode = MODE_SURVIVAL});
    wu_fire_on_use(cx, "together", StartRequested, {.mode = MODE_SURVIVAL, .together = true});
    wu_fire_on_use(cx, "classic", StartRequested, {.mode = MODE_CLASSIC});
    wu_signal_on_use(cx, "continue", ContinueRequested);
    wu_signal_on_use(cx, "quit", QuitRequested);
    wu_set_visible(cx, "quit", wu_can_quit(cx));
    wu_on_use(cx, "options", open_options);
    show_notices(cx);
}

static void title_update(WuContext *cx) {
    for (int i = 0; i < (int)wu_widget_value(cx, "blocks"); i++)
        wu_set_zoom(cx, wu_item("blocks", i, NULL), throb(wu_time_open(cx) - 0.2f * (float)i, 0.45f, 0.05f));
}

WU_DEFINE_FORM(TitleMenu, .layout = "ui/title", .group = MENU_GROUP, .modal = true, .open = title_open,
               .update = title_update, .cover = step_aside, .reveal = come_back, WU_NO_FIELDS);

void open_title(WuContext *cx) { wu_open(cx, TitleMenu, {0}); }
