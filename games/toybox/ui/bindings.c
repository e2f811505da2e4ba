/* The menu that rebinds controls. */
#include "ui/forms.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *action;
    bool by_keys, by_pad;
} rows[] = {
    {"move_up", true, true},    {"move_down", true, true}, {"move_left", true, true},
    {"move_right", true, true}, {"fire", true, true},      {"next_weapon", true, true},
    {"sheep", true, true},      {"pause", true, true},     {"restart", true, true},
    {"aim_up", false, true},    {"aim_down", false, true}, {"aim_left", false, true},
    {"aim_right", false, true}, {"card_1", true, false},   {"card_2", true, false},
    {"card_3", true, false},
};

static void show_binding(WuContext *cx, int row, const char *button, WuDevice device, bool enabled) {
    const char *path = wu_item("rows", row, button);
    const char *list = wu_binding(cx, rows[row].action, device), *end = strstr(list, ", ");
    char first[WU_NAME_SIZE];
    snprintf(first, sizeof first, "%.*s", (int)(end ? (size_t)(end - list) : strlen(list)), list);
    wu_set_plain_text(cx, path, wu_control_label(cx, first));
    wu_set_enabled(cx, path, enabled);
}

static void show_bindings(WuContext *cx, const WuSettingChanged *change) {
    (void)change;
    wu_set_count(cx, "rows", WU_COUNT(rows));
    for (int i = 0; i < (int)WU_COUNT(rows); i++) {
        wu_set_text(cx, wu_item("rows", i, "action"), key_of("action.", rows[i].action, "").text);
        show_binding(cx, i, "keys", WU_KEYBOARD, rows[i].by_keys);
        show_binding(cx, i, "pad", WU_GAMEPAD, rows[i].by_pad);
    }
}

static void on_binding(WuContext *cx, const WuUse *use) {
    if (use->item >= (int)WU_COUNT(rows) || wu_rebinding(cx)) return;
    const char *action = rows[use->item].action;
    bool pad = strcmp(use->name, "pad") == 0;
    wu_set_text(cx, "waiting/prompt", pad ? "bindings.press_pad" : "bindings.press_key",
                wu_phrase("action", key_of("action.", action, "").text));
    wu_set_visible(cx, "waiting", wu_rebind(cx, action, pad ? WU_GAMEPAD : WU_KEYBOARD));
}

static void on_rebound(WuContext *cx, const WuRebound *answer) {
    (void)answer;
    wu_set_visible(cx, "waiting", false);
}

static void on_reset(WuContext *cx, const WuUse *use) {
    (void)use;
    if (!wu_rebinding(cx)) wu_reset_bindings(cx);
}

static void bindings_open(WuContext *cx) {
    show_bindings(cx, NULL);
    wu_listen(cx, WuSettingChanged, show_bindings);
    wu_listen(cx, WuRebound, on_rebound);
    wu_on_use(cx, "rows", on_binding);
    wu_on_use(cx, "reset", on_reset);
    close_on_back(cx);
}

WU_DEFINE_FORM(BindingsMenu, .layout = "ui/bindings", .group = MENU_GROUP, .modal = true, .open = bindings_open,
               WU_NO_FIELDS);
