#include "ui/forms.h"

#include <string.h>

/* Each toggle is named for its setting. */
static const struct {
    const char *name;
    bool at_first;
} toggles[] = {{WU_SETTING_FULLSCREEN, false}, {SETTING_SHAKE, true}, {SETTING_AUTO_FIRE, false}};

static const char *const qualities[] = {"quality.auto", "quality.low", "quality.medium", "quality.high"};

static void show_choice(WuContext *cx, const char *list, int index, const char *key, bool chosen) {
    wu_set_text(cx, wu_item(list, index, NULL), key);
    wu_set_style(cx, wu_item(list, index, NULL), chosen ? "chosen" : NULL);
}

static void show_settings(WuContext *cx, const WuSettingChanged *change) {
    (void)change;
    for (size_t i = 0; i < WU_COUNT(toggles); i++)
        wu_set_value(cx, toggles[i].name, (float)wu_setting(cx, toggles[i].name, toggles[i].at_first));

    wu_set_count(cx, "quality", WU_COUNT(qualities));
    for (int i = 0; i < (int)WU_COUNT(qualities); i++)
        show_choice(cx, "quality", i, qualities[i], wu_setting(cx, WU_SETTING_QUALITY, 0) == i);

    int languages = 0;
    while (wu_language_at(cx, (uint32_t)languages)) languages++;
    wu_set_count(cx, "language", languages);
    for (int i = 0; i < languages; i++) {
        const char *code = wu_language_at(cx, (uint32_t)i);
        show_choice(cx, "language", i, key_of("language.", code, "").text, strcmp(code, wu_language(cx)) == 0);
    }
}

static void on_toggle(WuContext *cx, const WuUse *use) { wu_set_setting(cx, use->name, use->value); }
static void on_quality(WuContext *cx, const WuUse *use) { wu_set_setting(cx, WU_SETTING_QUALITY, use->item); }

static void on_language(WuContext *cx, const WuUse *use) {
    const char *code = wu_language_at(cx, (uint32_t)use->item);
    if (code) wu_set_setting_text(cx, WU_SETTING_LANGUAGE, code);
}

static void on_controls(WuContext *cx, const WuUse *use) {
    (void)use;
    wu_open(cx, BindingsMenu, {0});
}

static void options_open(WuContext *cx) {
    show_settings(cx, NULL);
    wu_listen(cx, WuSettingChanged, show_settings);
    for (size_t i = 0; i < WU_COUNT(toggles); i++) wu_on_use(cx, toggles[i].name, on_toggle);
    wu_on_use(cx, "quality", on_quality);
    wu_on_use(cx, "language", on_language);
    wu_on_use(cx, "controls", on_controls);
    offer_sound_controls(cx);
    close_on_back(cx);
}

WU_DEFINE_FORM(OptionsMenu, .layout = "ui/options", .group = MENU_GROUP, .modal = true, .open = options_open,
               .cover = step_aside, .reveal = come_back, WU_NO_FIELDS);
