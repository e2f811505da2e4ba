/* A game's own structs in a save, field by field. */
#ifndef WU_BASE_DATA_H
#define WU_BASE_DATA_H

#include "base/legend.h"

enum { WU_MOST_DIMENSIONS = 16 };

/* One field, or one field of the structs within a field: a list in the save. Its elements are numbered through
 * every array on the way to it, and last through the parts of a vector or colour. */
typedef struct WuLeaf {
    struct WuLeaf *next;
    const char *name;  /* "cards.suit" */
    const char *owner; /* Of an enum's values, as a rename gives it: "Card.suit". */
    WuField element;   /* One element, at offset 0. */
    uint32_t offset, rank, lengths[WU_MOST_DIMENSIONS], strides[WU_MOST_DIMENSIONS];
    /* How the save has it. With no list, it lacks the field. */
    WuSavePart *list;
    uint32_t saved_count,
        saved_lengths[WU_MOST_DIMENSIONS + 1]; /* The first is of dimensions that have gone. */
} WuLeaf;

typedef enum WuSource { WU_FROM_HOOKS, WU_FROM_SAVE, WU_FROM_REBUILD } WuSource;

/* How one type is read or written. */
typedef struct WuDataPlan {
    const WuType *type;
    WuLeaf *leaves;
    WuSavePart *section, *count;
    uint8_t *sources; /* A WuSource for each byte. */
    bool incomplete;  /* The save lacks some that aren't padding. */
} WuDataPlan;

/* Hashes, saves or loads a struct, which a load expects zeroed. Its type must have been through wu_code_type.
 */
void wu_code_data(WuCoder *coder, const WuType *type, void *object);
/* The same, with no complaint if its fields don't cover it. */
void wu_code_loose_data(WuCoder *coder, const WuType *type, void *object);
/* NULL unless one of that type has been loaded. */
const WuDataPlan *wu_loaded_plan(WuCoder *coder, const WuType *type);
/* Reads every struct in a world's save, to see that the game can use it. */
void wu_code_check_data(WuCoder *coder);
/* Reads a struct of a version 1 save, where each has a section of its own, and a handle is {number, 1}. */
const WuDataPlan *wu_code_old_data(WuCoder *coder, WuSavePart *section, const WuType *type, void *object);

/* Copies the bytes that have that source. */
void wu_plan_copy(const WuDataPlan *plan, WuSource source, void *to, const void *from);
/* Shows each entity and other handle in a struct to `visit`, which may change it. */
typedef void WuHandleVisitor(void *user, WuFieldType type, size_t offset, WuEntity *handle);
void wu_visit_handles(const WuType *type, void *object, WuHandleVisitor *visit, void *user);

/* data_values.c: one element of a leaf. `place` is NULL if the game has no room for it now. */
void wu_leaf_put(WuCoder *coder, const WuDataPlan *plan, const WuLeaf *leaf, const char *place);
void wu_leaf_take(WuCoder *coder, const WuDataPlan *plan, const WuLeaf *leaf, char *place);

/* fields.c: of those that the field's type can hold. */
int64_t wu_field_nearest_integer(const WuField *field, int64_t integer);

#endif
