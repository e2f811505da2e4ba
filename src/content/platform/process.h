/* The running program: its clock, its file, its player's folder, and starting it again. */
#ifndef WU_PLATFORM_PROCESS_H
#define WU_PLATFORM_PROCESS_H

#include <windup/content.h>

/* Since some moment in the past. It never goes back. For the date, libc's time() serves everywhere. */
double wu_clock_milliseconds(void);
/* Returns at once in a browser, which must not be kept waiting. */
void wu_sleep_milliseconds(double milliseconds);

/* No other running program has it. */
uint32_t wu_process_id(void);
/* The file that the program was started from, even if a build has replaced it since. */
bool wu_program_path(char path[WU_PATH_SIZE]);
/* Lets a build replace that file while the program runs, where the system would not. */
void wu_program_let_go(void);
/* Starts a program in place of this process. `arguments` has its path first and NULL last. It flushes stdio but
 * runs no other clean-up. It returns only if that can't be done, as in a browser, with errno set. */
void wu_program_restart(char *const *arguments);

/* Another program, started likewise, that prints into the file `output`. NULL, with errno set, if it can't be.
 */
typedef struct WuChild WuChild;
WuChild *wu_child_start(char *const *arguments, const char *output);
/* Never waits. `status` is what it returned, or below zero for the signal or exception that ended it. */
bool wu_child_has_ended(WuChild *child, int *status);
/* Such as "Segmentation fault", for a status below zero. */
const char *wu_crash_name(int status);
/* Stops it if it is still running, and frees it. `child` may be NULL. */
void wu_child_end(WuChild *child);

/* Makes the folder for a program's settings and saves, and gives its path with no "/" at the end. */
bool wu_user_folder(const char *program, char folder[WU_PATH_SIZE]);

#endif
