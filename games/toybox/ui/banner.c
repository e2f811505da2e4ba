/* Announcements, for a few seconds each. */
#include "ui/forms.h"

#define SHOWN_SECONDS 3.0f
#define FADE_SECONDS 0.4f

static void take_down(WuContext *cx) { wu_set_visible(cx, "banner", false); }

static void on_announced(WuContext *cx, const Announced *news) {
    Banner *banner = wu_self(cx, Banner);
    if (!wu_widget_visible(cx, "")) return; /* The menu that covers it shows the news. */
    take_down(cx); /* So that this one pops in too. */
    wu_set_text(cx, "banner", news->key);
    wu_set_visible(cx, "banner", true);
    if (!wu_timer_restart(cx, banner->timer, SHOWN_SECONDS)) banner->timer = wu_after(cx, SHOWN_SECONDS, take_down);
}

static void banner_open(WuContext *cx) { wu_listen(cx, Announced, on_announced); }

static void banner_update(WuContext *cx) {
    wu_set_opacity(cx, "banner", wu_timer_remaining(cx, wu_self(cx, Banner)->timer) / FADE_SECONDS);
}

WU_DEFINE_FORM(Banner, .layout = "ui/banner", .group = NOTICE_GROUP, .open = banner_open, .update = banner_update,
               .cover = step_aside, .reveal = come_back, WU_NO_FIELDS);
