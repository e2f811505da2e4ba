/* The player's profile: a world's settings (options, bindings, best scores), kept in FOLDER/profile.json. It is
 * part of the content library, and the host does all of this for you.
 *
 *     WuProfile *profile = wu_profile_open(folder);
 *     wu_profile_load(profile, world, &notice);       before the first step
 *     wu_profile_save(profile, world, &problem);      every second or so, and at the end
 *
 * No crash or full disk loses the last good profile, and keys that this release doesn't know survive. */
#ifndef WINDUP_PROFILE_H
#define WINDUP_PROFILE_H

#include <windup/log.h>
#include <windup/settings.h>

WU_EXTERN_C_BEGIN

#define WU_PROFILE_VERSION 1
#define WU_MAX_PROFILE_BYTES (1 << 20)
/* Of a setting whose name starts with this, what two copies of a game add at the same time is summed. */
#define WU_SETTING_COUNT "count."

typedef struct WuProfile WuProfile;

/* Touches no file yet. NULL if memory runs out or the folder's name is too long. */
WuProfile *wu_profile_open(const char *folder);
/* Saves nothing. `profile` may be NULL. */
void wu_profile_close(WuProfile *profile);

/* Sets what the profile holds in the world; having none yet is fine. False, with a notice for the player, if a
 * file was damaged (it is set aside, and the backup is used) or can't be used. The game goes on either way. */
bool wu_profile_load(WuProfile *profile, WuWorld *world, WuProblem *notice);
/* The world's settings as they stand are not the player's doing (a --lang flag, the system's language), and
 * aren't saved unless they change. */
void wu_profile_ignore_changes(WuProfile *profile, const WuWorld *world);
/* Saves the settings that have changed, making the folder if need be; with none it returns true at once. False,
 * with the problem, if they can't be saved (the next call tries again) or a damaged file had to be set aside.
 */
bool wu_profile_save(WuProfile *profile, const WuWorld *world, WuProblem *problem);
/* Gives a setting that another copy of the game has changed, to be set in this world; false if there is none.
 * Call it after a save until it is false. Volumes, bindings, the language and the window's settings are left
 * out, since each copy keeps its own for as long as it runs. */
bool wu_profile_next_change(WuProfile *profile, const WuWorld *world, WuSetting *setting);

WU_EXTERN_C_END

#endif
