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
/* Starts that file in place of this process, with `arguments` (the name first, NULL last). It flushes stdio but
 * runs no other clean-up. It returns only if that can't be done, as in a browser, with errno set. */
void wu_program_restart(char *const *arguments);

/* Makes the folder for a program's settings and saves, and gives its path with no "/" at the end. */
bool wu_user_folder(const char *program, char folder[WU_PATH_SIZE]);

#endif
