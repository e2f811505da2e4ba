/* A world for one test, with its log and allocations kept where the test can check them. */
#ifndef TESTS_SUPPORT_WORLD_H
#define TESTS_SUPPORT_WORLD_H

#include <criterion/criterion.h>
#include <windup/windup.h>

extern WuWorld *world;
extern WuContext *root;

/* Every line logged so far, and how many. */
extern char logged[16384];
extern int logged_lines;

/* Allocations so far and bytes held. The allocation numbered `failing_allocation` (from 1) returns NULL. */
extern long allocations, failing_allocation;
extern size_t allocated_bytes;
WuAllocator counting_allocator(void);
WuLogger capturing_logger(void);

/* Use as a suite's .init and .fini. Closing checks that no memory is left. */
void open_world(void);
void open_world_with(WuWorldDefinition definition);
void close_world(void);

void step(int ticks);

/* Hooks note what they did, and the test compares the lot. Checking clears the notes. */
extern char notes[16384];
void note(const char *format, ...) WU_PRINTF(1);
#define expect_notes(expected) \
    do { \
        cr_assert_str_eq(notes, expected, "noted \"%s\", expected \"%s\"", notes, expected); \
        notes[0] = 0; \
    } while (0)
#define expect_logged(text) \
    cr_assert_not_null(strstr(logged, text), "\"%s\" isn't in the log: %s", text, logged)
#define expect_no_errors() cr_assert_eq(wu_error_count(world), 0, "%s", logged)

#endif
