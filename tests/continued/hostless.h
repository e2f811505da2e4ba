/* Gives an example that has no host the flags that check-saves uses. Each defines these functions. */
#ifndef TESTS_CONTINUED_HOSTLESS_H
#define TESTS_CONTINUED_HOSTLESS_H

#include <windup/windup.h>

WuWorld *open_game(void);
void close_game(void);
/* The input depends on the tick alone, which counts from open_game. */
void step_game(uint32_t tick);
/* The text is from malloc. */
char *save_game(void);
bool load_game(const char *text);

#endif
