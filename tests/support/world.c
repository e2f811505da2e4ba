#include "support/world.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

WuWorld *world;
WuContext *root;
char logged[16384], notes[16384];
int logged_lines;
long allocations, failing_allocation;
size_t allocated_bytes;

static void *count(void *user, void *memory, size_t old_size, size_t new_size) {
    if (new_size && ++allocations == failing_allocation) return NULL;
    allocated_bytes += new_size - old_size;
    if (new_size) return realloc(memory, new_size);
    free(memory);
    return NULL;
}

static void capture(void *user, const WuLogLine *line) {
    size_t used = strlen(logged);
    snprintf(logged + used, sizeof logged - used, "%s [%s/%s@%u] %s\n", wu_code_name(line->code), line->kind,
             line->state, line->tick, line->message);
    logged_lines++;
}

WuAllocator counting_allocator(void) { return (WuAllocator){.resize = count}; }
WuLogger capturing_logger(void) { return (WuLogger){.write = capture}; }

void open_world_with(WuWorldDefinition definition) {
    definition.allocator = counting_allocator();
    definition.logger = capturing_logger();
    world = wu_world_create(&definition);
    cr_assert_not_null(world, "%s", logged);
    root = wu_root(world);
}

void open_world(void) { open_world_with((WuWorldDefinition){0}); }

void close_world(void) {
    wu_world_destroy(world);
    world = NULL;
    cr_expect_eq(allocated_bytes, 0);
}

void step(int ticks) {
    for (int i = 0; i < ticks; i++) wu_step(world, NULL);
}

void note(const char *format, ...) {
    size_t used = strlen(notes);
    if (used && used + 1 < sizeof notes) notes[used++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notes + used, sizeof notes - used, format, arguments);
    va_end(arguments);
}
