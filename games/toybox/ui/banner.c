/* Announcements, for a few seconds each. */
#include "ui/forms.h"

#define SHOWN_SECONDS 3.0f
#define FADE_SECONDS 0.4f

static void on_announced(WuContext *cx, const Announced *news) {
    if (!wu_widget_visible(cx, "")) return; /* The menu that covers it shows the news. */
    wu_self(cx, Banner)->until = wu_now(cx) + wu_ticks(SHOWN_SECONDS);
    wu_set_visible(cx, "banner", false); /* So that one that follows another pops in too. */
    wu_set_visible(cx, "banner", true);
    wu_set_text(cx, "banner", news->key);
}

static void banner_open(WuContext *cx) { wu_listen(cx, Announced, on_announced); }

static void banner_update(WuContext *cx) {
    float left = wu_seconds_until(cx, wu_self(cx, Banner)->until);
    wu_set_visible(cx, "banner", left > 0);
    wu_set_opacity(cx, "banner", left / FADE_SECONDS);
}

WU_DEFINE_FORM(Banner, .layout = "ui/banner", .group = HUD_GROUP, .open = banner_open, .update = banner_update,
               .pause = step_aside, .resume = come_back, WU_FIELDS(Banner, until));
