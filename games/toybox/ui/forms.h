/* The forms behind ui.h, and what they share. */
#ifndef TOYBOX_UI_FORMS_H
#define TOYBOX_UI_FORMS_H

#include "events.h"
#include "ui/ui.h"

/* Groups, from the back. */
#define HUD_GROUP "hud"
#define DIALOG_GROUP "dialog"
#define MENU_GROUP "menu"

WU_DECLARE_FORM(LoadingScreen, { uint32_t most_loading; });
WU_DECLARE_FORM(TitleMenu, WU_NO_DATA);
WU_DECLARE_FORM(PauseMenu, WU_NO_DATA);
WU_DECLARE_FORM(OptionsMenu, WU_NO_DATA);
WU_DECLARE_FORM(BindingsMenu, WU_NO_DATA);
WU_DECLARE_FORM(CardsDialog, {
    bool follows; /* Another offer. */
});
WU_DECLARE_FORM(ResultsDialog, WU_NO_DATA);

/* The prompt, health and score. It opens the four below when play begins. */
WU_DECLARE_FORM(Hud, {
    bool first_round;
    float health, trail; /* As shares of the most. The trail shows what the last hits took. */
    uint32_t hurt_at, scored_at;
    bool flashing;
    int unshown_gain;
});
WU_DECLARE_FORM(WeaponBelt, {
    float cooldown;
    uint32_t ready_at;
});
WU_DECLARE_FORM(NightHud, WU_NO_DATA);
WU_DECLARE_FORM(Hints, WU_NO_DATA);
WU_DECLARE_FORM(Banner, { uint32_t until; });

/* Together. The first three are each one player's. */
WU_DECLARE_FORM(LobbyPlace, WU_NO_DATA);
WU_DECLARE_FORM(ChildHud, {
    float cooldown;
    uint32_t ready_at, hurt_at;
});
WU_DECLARE_FORM(CardHand, { bool follows, chosen; });
WU_DECLARE_FORM(CardTable, WU_NO_DATA); /* What the hands lie on. */
WU_DECLARE_FORM(SheepHud, WU_NO_DATA);

/* A text's key, or an icon's address. */
typedef struct Key {
    char text[3 * ID_SIZE];
} Key;
Key key_of(const char *before, const char *id, const char *after);
void set_icon(WuContext *cx, const char *path, const char *id);

/* Hooks for a form that gives way to the one above it. */
void step_aside(WuContext *cx);
void come_back(WuContext *cx);
/* Makes the widget "back", Escape and the gamepad's B close the form. */
void close_on_back(WuContext *cx);
/* Shows announcements in the widget "notice", for menus that hide the banner. */
void show_notices(WuContext *cx);
/* Wires the widgets "sound", "effects" and "music" to the present volumes. */
void offer_sound_controls(WuContext *cx);
void open_options(WuContext *cx, const WuUse *use);

/* Makes a widget name the player's own control for an action or a stick. */
void set_control(WuContext *cx, const char *path, const char *action);
/* Fills the list "build" with the cards taken. */
void show_build(WuContext *cx, const BuildChanged *build);

/* The name of the style that has a player's colour, such as "tag_2". */
Key player_style(const char *style, int player);
/* How many of those who have joined come before this form's player. */
int place_in_party(WuContext *cx);

/* For wu_set_zoom: swells by `amount` and shrinks again, `rate` times a second. */
float throb(float seconds, float rate, float amount);

#endif
