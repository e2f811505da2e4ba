/* What every screen needs, and the small things that several share. */
#include "ui/forms.h"

#include <stdio.h>

static void on_touch(WuContext *cx, const WuWidgetTouched *event) {
    static const char *const sounds[] = {[WU_TOUCH_FOCUS] = "sounds/menu_move",
                                         [WU_TOUCH_PRESS] = "sounds/menu_accept",
                                         [WU_TOUCH_CHANGE] = "sounds/menu_tick",
                                         [WU_TOUCH_CANCEL] = "sounds/menu_back"};
    wu_play_sound(cx, sounds[event->touch]);
}

void preload_ui(WuContext *cx) {
    static const char *const groups[] = {HUD_GROUP, DIALOG_GROUP, MENU_GROUP};
    static const WuFormType *const forms[] = {
        WU_INFO(LoadingScreen), WU_INFO(TitleMenu),     WU_INFO(PauseMenu), WU_INFO(OptionsMenu),
        WU_INFO(BindingsMenu),  WU_INFO(CardsDialog),   WU_INFO(Hud),       WU_INFO(WeaponBelt),
        WU_INFO(NightHud),      WU_INFO(ResultsDialog), WU_INFO(Hints),     WU_INFO(Banner),
        WU_INFO(LobbyPlace),    WU_INFO(ChildHud),      WU_INFO(CardHand),  WU_INFO(CardTable),
        WU_INFO(SheepHud)};
    wu_use_strings(cx, "strings/game");
    for (size_t i = 0; i < WU_COUNT(groups); i++) wu_form_group(cx, groups[i], (int)i);
    for (size_t i = 0; i < WU_COUNT(forms); i++) wu_preload(cx, WU_ASSET_LAYOUT, forms[i]->layout);
    wu_listen(cx, WuWidgetTouched, on_touch);
}

Key key_of(const char *before, const char *id, const char *after) {
    Key key;
    int length = snprintf(key.text, sizeof key.text, "%s%s%s", before, id, after);
    return length < (int)sizeof key.text ? key : (Key){""};
}

void set_icon(WuContext *cx, const char *path, const char *id) {
    wu_set_image(cx, path, key_of("icons/", id, "").text);
}

void set_control(WuContext *cx, const char *path, const char *action) {
    wu_set_text(cx, path, key_of("{control:", action, "}").text);
}

Key player_style(const char *style, int player) {
    return key_of(style, "_", (char[]){(char)('0' + player), 0});
}

int place_in_party(WuContext *cx) {
    int place = 0;
    for (int player = 1; player < wu_player(cx); player++) place += wu_player_joined(cx, player);
    return place;
}

float throb(float seconds, float rate, float amount) {
    return 1 + amount * (1 - wu_cos(seconds * rate * 2 * WU_PI)) / 2;
}
