/* The parts that more than one menu has. */
#include "ui/forms.h"

void step_aside(WuContext *cx) { wu_set_visible(cx, "", false); }
void come_back(WuContext *cx) { wu_set_visible(cx, "", true); }

static void go_back(WuContext *cx) { wu_close(cx, wu_this_form(cx)); }

static void on_back(WuContext *cx, const WuUse *use) {
    (void)use;
    go_back(cx);
}

void close_on_back(WuContext *cx) {
    wu_on_use(cx, "back", on_back);
    wu_on_cancel(cx, go_back);
}

static void on_notice(WuContext *cx, const Announced *notice) {
    wu_set_text(cx, "notice", notice->key);
    wu_set_visible(cx, "notice", true);
}

void show_notices(WuContext *cx) { wu_listen(cx, Announced, on_notice); }

static void on_sound(WuContext *cx, const WuUse *use) { wu_set_muted(cx, NULL, use->value == 0); }

/* Each slider is named for its group. */
static void on_volume(WuContext *cx, const WuUse *use) { wu_set_loudness(cx, use->name, use->value); }

static void show_volumes(WuContext *cx, const WuSettingChanged *change) {
    (void)change;
    wu_set_value(cx, "sound", wu_muted(cx, NULL) ? 0 : 1);
    wu_set_value(cx, WU_EFFECTS, wu_loudness(cx, WU_EFFECTS));
    wu_set_value(cx, WU_MUSIC, wu_loudness(cx, WU_MUSIC));
}

void offer_sound_controls(WuContext *cx) {
    show_volumes(cx, NULL);
    wu_listen(cx, WuSettingChanged, show_volumes);
    wu_on_use(cx, "sound", on_sound);
    wu_on_use(cx, WU_EFFECTS, on_volume);
    wu_on_use(cx, WU_MUSIC, on_volume);
}

void open_options(WuContext *cx, const WuUse *use) {
    (void)use;
    wu_open(cx, OptionsMenu, {0});
}
