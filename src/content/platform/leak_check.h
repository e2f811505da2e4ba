/* Mesa keeps a few allocations in its globals, and is unloaded with the last window. LeakSanitizer would then
 * report them as lost, and fail every program that had drawn anything. */
#ifndef WU_PLATFORM_LEAK_CHECK_H
#define WU_PLATFORM_LEAK_CHECK_H

/* In a program that has LeakSanitizer, keeps the libraries that are loaded now until it exits. */
void wu_keep_drivers_for_leak_check(void);

#endif
