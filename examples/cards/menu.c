/* Two tabs: saves under names that the player types, and the options. */
#include "cards.h"

#include <string.h>

#define NAME "pages/saving/name"

static void close_menu(WuContext *cx) { wu_close(cx, wu_this_form(cx)); }

static void on_back(WuContext *cx, const WuUse *use) {
    (void)use;
    close_menu(cx);
}

/* A save is made with this menu open, so a loaded game has it open too. */
static void on_restored(WuContext *cx, const WuRestored *restored) {
    (void)restored;
    close_menu(cx);
}

static void on_save(WuContext *cx, const WuUse *use) {
    (void)use;
    const Journey *journey = wu_shared(cx, Journey);
    char line[WU_SLOT_LINE_SIZE];
    wu_format(cx, line, sizeof line, "save.line", wu_number("n", journey->night + 1),
              wu_number("hp", journey->witch.hp));
    if (*wu_field_text(cx, NAME)) wu_ask_save_slot(cx, wu_field_text(cx, NAME), line);
}

static void on_saved(WuContext *cx, const WuSaved *saved) {
    wu_set_text(cx, "notice", saved->ok ? "save.done" : "save.failed", wu_word("name", saved->slot));
}

static void on_load_failed(WuContext *cx, const WuRestoreFailed *failed) {
    (void)failed;
    wu_set_text(cx, "notice", "load.failed");
}

/* Deleting takes two presses, and the first says so. */
static void on_slot(WuContext *cx, const WuUse *use) {
    const WuSlotInfo *slot = wu_slot_at(cx, (uint32_t)use->item);
    Menu *menu = wu_self(cx, Menu);
    if (!slot) return;
    if (strcmp(use->name, "load") == 0) {
        wu_ask_load_slot(cx, slot->name);
    } else if (strcmp(menu->to_delete, slot->name) == 0) {
        wu_ask_discard_slot(cx, slot->name);
        menu->to_delete[0] = 0;
        wu_set_text(cx, "notice", "");
    } else {
        memcpy(menu->to_delete, slot->name, sizeof menu->to_delete);
        wu_set_text(cx, "notice", "delete.again", wu_word("name", slot->name));
    }
}

static void menu_update(WuContext *cx) {
    int count = 0;
    while (wu_slot_at(cx, (uint32_t)count)) count++;
    wu_set_count(cx, "pages/slots", count);
    wu_set_visible(cx, "pages/none", count == 0);
    for (int i = 0; i < count; i++) {
        const WuSlotInfo *slot = wu_slot_at(cx, (uint32_t)i);
        wu_set_plain_text(cx, wu_item("pages/slots", i, "name"), slot->name);
        wu_set_text(cx, wu_item("pages/slots", i, "line"), "{line}   {date}", wu_word("line", slot->line),
                    wu_word("date", slot->date));
        wu_set_enabled(cx, wu_item("pages/slots", i, "load"), slot->status == WU_SLOT_FULL);
    }
    if (wu_find_shared(cx, Journey))
        wu_set_text(cx, "pages/saving/save",
                    wu_slot_find(cx, wu_field_text(cx, NAME)) ? "save.replace" : "save");
}

static void on_language(WuContext *cx, const WuUse *use) {
    wu_set_setting_text(cx, WU_SETTING_LANGUAGE, wu_language_at(cx, (uint32_t)use->value));
}

/* Each slider is named for its group. */
static void on_volume(WuContext *cx, const WuUse *use) { wu_set_loudness(cx, use->name, use->value); }
static void on_fullscreen(WuContext *cx, const WuUse *use) {
    wu_set_setting(cx, WU_SETTING_FULLSCREEN, use->value);
}

static void open_options(WuContext *cx) {
    for (uint32_t i = 0; wu_language_at(cx, i); i++)
        if (strcmp(wu_language_at(cx, i), wu_language(cx)) == 0) wu_set_value(cx, "pages/language", (float)i);
    wu_set_value(cx, "pages/" WU_MUSIC, wu_loudness(cx, WU_MUSIC));
    wu_set_value(cx, "pages/" WU_EFFECTS, wu_loudness(cx, WU_EFFECTS));
    wu_set_value(cx, "pages/fullscreen", (float)wu_setting(cx, WU_SETTING_FULLSCREEN, 0));
    wu_on_use(cx, "pages/language", on_language);
    wu_on_use(cx, "pages/" WU_MUSIC, on_volume);
    wu_on_use(cx, "pages/" WU_EFFECTS, on_volume);
    wu_on_use(cx, "pages/fullscreen", on_fullscreen);
}

static void menu_open(WuContext *cx) {
    const Journey *journey = wu_find_shared(cx, Journey);
    char name[WU_SLOT_NAME_SIZE];
    wu_format(cx, name, sizeof name, "save.name", wu_number("n", journey ? journey->night + 1 : 0));
    wu_set_field_text(cx, NAME, name);
    wu_set_visible(cx, "pages/saving", journey != NULL);
    wu_set_visible(cx, "leave", journey != NULL);
    wu_set_value(cx, "pages", (float)wu_self(cx, Menu)->page);
    wu_pause(cx);
    wu_on_use(cx, "pages/saving", on_save);
    wu_on_use(cx, "pages/slots", on_slot);
    wu_on_use(cx, "back", on_back);
    wu_signal_on_use(cx, "leave", Leave);
    wu_on_cancel(cx, close_menu);
    wu_listen(cx, WuSaved, on_saved);
    wu_listen(cx, WuRestored, on_restored);
    wu_listen(cx, WuRestoreFailed, on_load_failed);
    open_options(cx);
    menu_update(cx);
}

WU_DEFINE_FORM(Menu, .layout = "ui/menu", .modal = true, .pauses_below = true, .open = menu_open,
               .update = menu_update, WU_FIELDS(Menu, page, to_delete));
