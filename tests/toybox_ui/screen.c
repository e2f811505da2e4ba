#include "screen.h"

#include <stdio.h>

const char *on_screen(void) {
    static char texts[16384];
    WuUiList list = wu_ui_list(cx->world, 1);
    size_t used = snprintf(texts, sizeof texts, "|");
    for (uint32_t i = 0; i < list.count && used < sizeof texts; i++)
        if (list.items[i].shape == WU_UI_TEXT)
            used += snprintf(texts + used, sizeof texts - used, "%s|", list.items[i].text);
    return texts;
}

bool shows(const char *text) {
    char whole[WU_TEXT_SIZE];
    snprintf(whole, sizeof whole, "|%s|", text);
    return strstr(on_screen(), whole) != NULL;
}

const WuUiItem *drawn(const char *name) {
    WuUiList list = wu_ui_list(cx->world, 1);
    for (uint32_t i = list.count; i--;)
        if (strcmp(list.items[i].name, name) == 0) return &list.items[i];
    return NULL;
}

const char *text_of(WuContext *form, const char *path) {
    static char text[WU_TEXT_SIZE];
    return wu_widget_text(form, path, text, sizeof text);
}

void click(WuContext *form, const char *path) {
    WuRect rect = wu_widget_rect(form, path);
    cr_assert_gt(rect.width, 0, "%s isn't on screen", path);
    wu_run_pointer(run, (rect.x + rect.width / 2) * 1280, (rect.y + rect.height / 2) * 720);
    steps(1);
    tap("MouseLeft");
}

void press(const char *controls) {
    for (char control[WU_NAME_SIZE]; *controls; controls += strspn(controls, ", ")) {
        controls += snprintf(control, sizeof control, "%.*s", (int)strcspn(controls, ","), controls);
        tap(control);
    }
}

void fell_the_player(void) {
    hurt_player(cx, 1e6f);
    ticks_until(in_procedure(OVER), 120);
    seconds(1);
}

void earn_offers(int count) {
    for (int i = 0; wu_shared(cx, Build)->offers < count && i < 10000; i++) gain_experience(cx, 1);
    seconds(0.6f);
    cr_assert(is_up(CardsDialog));
}
