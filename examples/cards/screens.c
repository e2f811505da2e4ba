/* The small forms: the garden behind everything, the title, the reward and the ending. */
#include "cards.h"

WU_DEFINE_FORM(Backdrop, .layout = "ui/backdrop", WU_NO_FIELDS);

static void open_saves(WuContext *cx, const WuUse *use) {
    (void)use;
    wu_open(cx, Menu, {.page = SAVES_PAGE});
}

static void open_options(WuContext *cx, const WuUse *use) {
    (void)use;
    wu_open(cx, Menu, {.page = OPTIONS_PAGE});
}

static void quit(WuContext *cx, const WuUse *use) {
    (void)use;
    wu_quit(cx, 0);
}

static void title_open(WuContext *cx) {
    wu_set_visible(cx, "quit", wu_can_quit(cx));
    wu_signal_on_use(cx, "begin", Begin);
    wu_on_use(cx, "load", open_saves);
    wu_on_use(cx, "options", open_options);
    wu_on_use(cx, "quit", quit);
    wu_tween_widget_turn(cx, "witch", 0.04f, 1.6f, .yoyo = true, .repeats = WU_FOREVER,
                         .ease = WU_EASE_IN_OUT_SINE);
}
WU_DEFINE_FORM(Title, .layout = "ui/title", .navigable = true, .open = title_open, WU_NO_FIELDS);

static void on_offer(WuContext *cx, const WuUse *use) { wu_fire(cx, Take, {use->item}); }

static void reward_open(WuContext *cx) {
    const Journey *journey = wu_shared(cx, Journey);
    for (int i = 0; i < OFFERS && journey->offers[i]; i++) {
        wu_insert_item(cx, "offers", i);
        show_card(cx, "offers", i, journey->offers[i]);
    }
    wu_set_text(cx, "rest", "reward.rest", wu_number("hp", journey->witch.hp),
                wu_number("full", rules(cx)->hp));
    wu_set_focus(cx, "offers/0");
    wu_on_use(cx, "offers", on_offer);
    wu_on_use(cx, "skip", on_offer);
}
WU_DEFINE_FORM(Reward, .layout = "ui/reward", .modal = true, .open = reward_open, WU_NO_FIELDS);

static void ending_open(WuContext *cx) {
    const Journey *journey = wu_shared(cx, Journey);
    wu_set_text(cx, "heading", journey->witch.hp ? "won" : "lost");
    wu_set_text(cx, "story", journey->witch.hp ? "won.story" : "lost.story", wu_number("n", journey->night));
    wu_set_image(cx, "art", journey->witch.hp ? "ui/witch" : "pests/slug");
    wu_signal_on_use(cx, "leave", Leave);
}
WU_DEFINE_FORM(Ending, .layout = "ui/ending", .modal = true, .open = ending_open, WU_NO_FIELDS);
