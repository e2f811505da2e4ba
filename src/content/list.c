#include "list.h"

#include <stdlib.h>

void *wu_list_grow(void *items, uint32_t *capacity, uint64_t wanted, size_t stride) {
    uint64_t count = wanted + wanted / 2 + 8;
    void *grown = count * stride <= INT32_MAX ? realloc(items, (size_t)count * stride) : NULL;
    if (!grown) return items;
    *capacity = (uint32_t)count;
    return grown;
}
