/* windup-pack: turns a game's assets into the folder that is shipped. It first reads everything and reports
 * every fault, and writes only if there is none. */
#ifndef PACK_PACK_H
#define PACK_PACK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

typedef struct PackOrder {
    const char *assets;
    const char *built; /* May be NULL. */
    const char *output;
    const char *licences; /* NULL: fonts/LICENCES.txt in the output. */
    const char *const *sources;
    size_t source_count;
    FILE *summary, *faults;
} PackOrder;

/* False if there was a fault. An earlier output then stays as it was. */
bool pack(const PackOrder *order);

#endif
