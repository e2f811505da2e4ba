/* The forms behind ui.h, and what they share. */
#ifndef TOYBOX_UI_FORMS_H
#define TOYBOX_UI_FORMS_H

#include "events.h"
#include "ui/ui.h"

/* Groups, from the back. */
#define HUD_GROUP "hud"
#define DIALOG_GROUP "dialog"
#define MENU_GROUP "menu"

/* In WU_FIELDS. */
#define DEVICE_FIELD WU_RANGE(device, WU_KEYBOARD, WU_TOUCHSCREEN)

WU_DECLARE_FORM(LoadingScreen, { uint32_t most_loading; });
WU_DECLARE_FORM(TitleMenu, WU_NO_DATA);
WU_DECLARE_FORM(PauseMenu, WU_NO_DATA);
WU_DECLARE_FORM(OptionsMenu, WU_NO_DATA);
WU_DECLARE_FORM(BindingsMenu, WU_NO_DATA);
WU_DECLARE_FORM(CardsDialog, { WuDevice device; });
WU_DECLARE_FORM(ResultsDialog, { WuDevice device; });

/* The prompt, health and score. It opens the four below when play begins. */
WU_DECLARE_FORM(Hud, {
    bool first_round;
    float health, trail; /* As shares of the most. The trail shows what the last hits took. */
    uint32_t hurt_at, scored_at;
    bool flashing;
    int unshown_gain;
});
WU_DECLARE_FORM(WeaponBelt, {
    WuDevice device;
    float cooldown;
    uint32_t ready_at;
});
WU_DECLARE_FORM(NightHud, WU_NO_DATA);
WU_DECLARE_FORM(Hints, { WuDevice device; });
WU_DECLARE_FORM(Banner, { uint32_t until; });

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

/* The key of the name of an action's first control, such as "Left click". */
Key control_name(WuContext *cx, const char *action, WuDevice device);
void set_control(WuContext *cx, const char *path, const char *action, WuDevice device);
/* Sets `device` to the one in use, with the mouse as part of the keyboard. True if that is a change. */
bool follow_device(WuContext *cx, WuDevice *device);

/* For wu_set_zoom: swells by `amount` and shrinks again, `rate` times a second. */
float throb(float seconds, float rate, float amount);

#endif
