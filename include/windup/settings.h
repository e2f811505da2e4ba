/* Settings: named numbers and texts that outlast the world, such as volumes, bindings and best scores.
 *
 * They are part of the world. The host fills them in from the player's profile before the first tick, saves
 * what changes, and acts on the names below. A name that was never set gives the fallback, as does one of the
 * other type. */
#ifndef WINDUP_SETTINGS_H
#define WINDUP_SETTINGS_H

#include <windup/event.h>

WU_EXTERN_C_BEGIN

#define WU_MAX_SETTINGS 1024
/* The longest name and text, with their NULs. */
#define WU_SETTING_NAME_SIZE 64
#define WU_SETTING_TEXT_SIZE 128

#define WU_SETTING_FULLSCREEN "fullscreen" /* 0 or 1 */
#define WU_SETTING_QUALITY "quality"       /* 0 picks for the renderer; 1 low, 2 medium, 3 high */
#define WU_SETTING_LANGUAGE "language"     /* A code such as "ko". Until the player picks one, the system's. */
#define WU_SETTING_RUMBLE "rumble"         /* 0 or 1 */
#define WU_SETTING_MUTE "mute"             /* 0 or 1 */
#define WU_SETTING_VOLUME "volume."        /* Followed by a sound group's name: decibels. */
#define WU_SETTING_CAN_QUIT "can_quit"     /* The host makes it 0 in a browser, and never stores it. */

double wu_setting(WuContext *cx, const char *name, double fallback);
/* Good until a setting changes. */
const char *wu_setting_text(WuContext *cx, const char *name, const char *fallback);
/* WuSettingChanged follows if that is a change. False for NaN, infinity or past a limit (an error). */
bool wu_set_setting(WuContext *cx, const char *name, double number);
bool wu_set_setting_text(WuContext *cx, const char *name, const char *text);

/* False in a browser, where a game should show no Quit button. */
static inline bool wu_can_quit(WuContext *cx) { return wu_setting(cx, WU_SETTING_CAN_QUIT, 1) != 0; }

WU_DECLARE_EVENT(WuSettingChanged, { char name[WU_SETTING_NAME_SIZE]; });

typedef struct WuSetting {
    char name[WU_SETTING_NAME_SIZE];
    bool is_text;
    double number;
    char text[WU_SETTING_TEXT_SIZE];
} WuSetting;

/* For whoever stores them: each in the order first set, then NULL; and a number that each change raises. */
const WuSetting *wu_setting_at(const WuWorld *world, uint32_t index);
uint32_t wu_settings_revision(const WuWorld *world);

WU_EXTERN_C_END

#endif
