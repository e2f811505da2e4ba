#include "greeter.h"

#include <stdio.h>
#include <string.h>

static const WuAction actions[] = {{"jump", "W, Space", "PadX"}, WU_MOVE_ACTIONS};

WU_DECLARE_EVENT(Holds, { char text[WU_TEXT_FIELD_SIZE]; });
WU_DEFINE_EVENT(Holds, WU_FIELDS(Holds, text));
WU_DECLARE_EVENT(Greeted, { char text[WU_TEXT_FIELD_SIZE]; });
WU_DEFINE_EVENT(Greeted, WU_FIELDS(Greeted, text));
WU_DECLARE_SIGNAL(Jumped);
WU_DEFINE_SIGNAL(Jumped);

static void on_edited(WuContext *cx, const WuFieldEdited *edited) {
    Holds holds = {""};
    snprintf(holds.text, sizeof holds.text, "%s", wu_field_text(cx, edited->name));
    wu_fire_from(cx, Holds, &holds);
}

/* The name "b" asks for help. */
static void greet(WuContext *cx, const WuUse *use) {
    Greeter *self = wu_self(cx, Greeter);
    if (strcmp(wu_field_text(cx, "name"), "b") == 0)
        wu_log(cx, WU_WARNING, "move with %s", wu_prompt(cx, "move"));
    Greeted greeted = {""};
    snprintf(self->name, sizeof self->name, "%s", wu_field_text(cx, "name"));
    snprintf(greeted.text, sizeof greeted.text, "%s", self->name);
    wu_set_text(cx, "answer", "greeting", wu_word("name", self->name), wu_number("n", ++self->greetings));
    WuRect rect = wu_widget_rect(cx, "answer");
    self->width = rect.width;
    self->height = rect.height;
    wu_fire_from(cx, Greeted, &greeted);
}

static void open_form(WuContext *cx) {
    wu_on_use(cx, "", greet);
    wu_listen(cx, WuFieldEdited, on_edited);
}

static void update(WuContext *cx) {
    if (!wu_pressed(cx, "jump")) return;
    wu_self(cx, Greeter)->jumps++;
    wu_signal(cx, Jumped);
}

WU_DEFINE_FORM(Greeter, .layout = "ui/greeter", .open = open_form, .update = update,
               WU_FIELDS(Greeter, name, greetings, jumps, width, height));

static void enter(WuContext *cx) {
    wu_use_strings(cx, "strings/greeter");
    wu_open(cx, Greeter, {0});
}

static const WuState states[] = {{"asking", .enter = enter}};
WU_DEFINE_MACHINE(greeter_flow, WU_STATES(states));

const WuApp greeter = {.name = "greeter", .procedures = &greeter_flow, WU_ACTIONS(actions)};
