/* A growable array on libc's heap. Zeroed is empty; free `items` when done. */
#ifndef WU_CONTENT_LIST_H
#define WU_CONTENT_LIST_H

#include <windup/types.h>

#define WU_LIST(T) \
    struct { \
        T *items; \
        uint32_t count, capacity; \
    }

/* Makes room for `more` items after the last, which may move them. False if memory runs out. */
#define wu_list_room(list, more) \
    ((uint64_t)(list)->count + (more) <= (list)->capacity || \
     ((list)->items = wu_list_grow((list)->items, &(list)->capacity, (uint64_t)(list)->count + (more), \
                                   sizeof *(list)->items), \
      (uint64_t)(list)->count + (more) <= (list)->capacity))
/* Adds the value of the last argument. False if memory runs out. */
#define wu_list_add(list, ...) (wu_list_room(list, 1) && ((list)->items[(list)->count++] = (__VA_ARGS__), true))

/* Returns the items, moved or not, and raises `capacity` if it could. */
void *wu_list_grow(void *items, uint32_t *capacity, uint64_t wanted, size_t stride);

#endif
