/* Reads the real game's screens as a player does, and works them. */
#ifndef TESTS_TOYBOX_UI_SCREEN_H
#define TESTS_TOYBOX_UI_SCREEN_H

#include "toybox/play.h"
#include "ui/forms.h"

#define in(T) wu_as_form(cx, wu_find_form(cx, T))
#define is_up(T) wu_is_open(cx, wu_find_form(cx, T))

/* Every text that is drawn, each between bars. */
const char *on_screen(void);
bool shows(const char *text);
#define expect_shown(text) cr_assert(shows(text), "no \"%s\" in %s", text, on_screen())
#define expect_not_shown(text) cr_assert_not(shows(text), "\"%s\" is in %s", text, on_screen())
/* The last thing drawn for a widget of that name, or NULL. */
const WuUiItem *drawn(const char *name);

const char *text_of(WuContext *form, const char *path);
#define expect_text(form, path, text) \
    cr_assert_str_eq(text_of(form, path), text, "%s reads \"%s\"", path, text_of(form, path))
#define expect_focus(form, path) cr_assert(wu_widget_focused(form, path), "%s lacks the focus", path)

void click(WuContext *form, const char *path);
/* Taps each of the controls, between commas. */
void press(const char *controls);

void fell_the_player(void);
/* Enough experience for that many offers, and time for the first to be dealt. */
void earn_offers(int count);

#endif
