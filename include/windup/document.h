/* A save in memory, for whoever turns one into a file and back: slot.h, or code of your own.
 *
 * It is a tree of named parts. A part is a section, which holds other parts, or a list of values of one type.
 * Each member of the world's state is one list, with a value for each thing that has that member. */
#ifndef WINDUP_DOCUMENT_H
#define WINDUP_DOCUMENT_H

#include <windup/types.h>

WU_EXTERN_C_BEGIN

#define WU_SAVE_VERSION 2

typedef enum WuPartType {
    WU_PART_SECTION,
    WU_PART_INTEGERS,
    WU_PART_FLOATS, /* Reals that nine digits keep. */
    WU_PART_DOUBLES,
    WU_PART_TEXTS, /* Always UTF-8. */
} WuPartType;

typedef union WuSaveValue {
    int64_t integer;
    double real; /* May be infinite or NaN. */
    const char *text;
} WuSaveValue;

/* Read these, and change them through the calls below. */
typedef struct WuSavePart {
    const char *name;
    WuPartType type;
    struct WuSavePart *parent, *first, *last, *next;
    uint32_t count;
    WuSaveValue *values; /* NULL while they are all `only`. */
    WuSaveValue only;

    /* The rest is Windup's. */
    uint32_t capacity, read;
    const char *key;
} WuSavePart;

typedef enum WuSaveVerdict {
    WU_SAVE_USABLE,
    WU_SAVE_DAMAGED,
    /* Nothing may be wrong with it: another build of the game wrote it, or memory ran out. Leave it alone. */
    WU_SAVE_REFUSED,
} WuSaveVerdict;

typedef struct WuSave {
    WuSavePart root;
    const struct WuSaveSchema *schema;
    uint32_t version; /* Of the format: 1 or WU_SAVE_VERSION. */
    /* Set it to load the world as it was in every way, as --load does. Otherwise the player's settings and the
     * data outside the schema's procedure stay as they are, and WuRestored is fired. */
    bool whole;
    /* Set it if no checksum vouches for the values. Then an enum's must each have a name. */
    bool edited;

    /* After a check or a load has failed: why, and at which value of which part, if at any. */
    WuSaveVerdict verdict;
    const WuSavePart *fault;
    uint32_t fault_index;
} WuSave;

/* Each of these three fails, with NULL or false, only if memory runs out. Names and texts are copied. */
WuSavePart *wu_save_add_part(WuSave *save, WuSavePart *section, const char *name, WuPartType type);
bool wu_save_add_value(WuSave *save, WuSavePart *list, WuSaveValue value);
/* Fills an empty list with `count` times one value. */
bool wu_save_repeat_value(WuSave *save, WuSavePart *list, WuSaveValue value, uint32_t count);
/* NULL if `section` is, or has no part of that name. */
WuSavePart *wu_save_find_part(const WuSavePart *section, const char *name);

/* Zeroed memory for `count` items that lasts as long as the save, or NULL. */
void *wu_save_allocate(WuSave *save, size_t count, size_t size);
/* A save shares nothing with its world but the allocator, so another thread may read it meanwhile. */
void wu_save_destroy(WuSave *save);

static inline WuSaveValue wu_save_value(const WuSavePart *list, uint32_t index) {
    return list->values ? list->values[index] : list->only;
}

WU_EXTERN_C_END

#endif
