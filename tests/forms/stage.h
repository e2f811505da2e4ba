/* A world whose layouts and strings the test writes, with hands to work its forms. */
#ifndef TESTS_FORMS_STAGE_H
#define TESTS_FORMS_STAGE_H

#include "content/layout.h"
#include "content/strings_table.h"
#include "support/scratch.h"
#include "support/world.h"

void open_stage(void);
void close_stage(void);

/* Writes a file into a folder of the test's own, and returns its path. In JSON, ' stands for ". */
const char *write_file(const char *name, const char *text);
/* What an address gives from now on. If the world has it already, that is a reload. */
void give_layout(const char *address, const char *json);
void give_strings(const char *address, const char *csv);
/* While this is set, requests wait for `deliver`. */
extern bool loading_is_slow;
void deliver(const char *address);

/* A form with no hooks of its own but one that notes each use, as "name item value". */
WU_DECLARE_FORM(Sheet, { int number; });
WU_DECLARE_FORM(Dialog, { int number; });
/* Opens one with these widgets, and makes it `form`. */
void open_sheet(const char *widgets);
void open_dialog(const char *widgets);
extern WuForm last_form;
#define form wu_as_form(root, last_form)

extern WuControls *controls;
void play(int ticks);
void set_key(const char *control, bool down);
void tap(const char *control);
/* On the canvas, which is 1280 x 720 until the view is resized. */
void point(float x, float y);
void point_at(const char *path);
void click(const char *path);
void touch(int finger, float x, float y);
void lift(int finger);
/* On the canvas. */
WuVec2 center_of(const char *path);
/* How many times the form's widgets have been measured or placed since this was last called. */
uint64_t visits(void);

const char *text_of(const char *path);
/* The item of the draw list with that shape and widget's name, or NULL. */
const WuUiItem *drawn(WuUiShape shape, const char *name);
/* The texts in the draw list, between bars. */
const char *drawn_texts(void);

void expect_rect(const char *path, float x, float y, float width, float height);
#define expect_text(path, expected) cr_assert_str_eq(text_of(path), expected, "it reads \"%s\"", text_of(path))
#define expect_focus(path) cr_assert(wu_widget_focused(form, path), "%s lacks the focus", path)

#endif
