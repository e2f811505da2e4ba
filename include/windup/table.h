/* Tables: const rows of a struct, from a CSV file whose columns are its fields.
 *
 *     WU_DECLARE_ROW(EnemyRow, { char id[24]; int hp; float speed; });                      in a header
 *     WU_DEFINE_ROW(EnemyRow, WU_FIELDS(EnemyRow, id, hp, speed),                           in one .c file
 *                   WU_COLUMNS({"hp", WU_ABOVE(0)}, {"speed", WU_BETWEEN(0, 20), .fallback = "3.5"}));
 *
 *     wu_use_table(cx, EnemyRow, "tables/enemies");
 *     int hp = wu_row(cx, EnemyRow, "zombunny")->hp;                                        once it has loaded
 *
 * A file that breaks a rule fails to load, with its line, column and cause. A row's pointer stays good for the
 * life of the world, but after a reload only a new lookup gives the new values. */
#ifndef WINDUP_TABLE_H
#define WINDUP_TABLE_H

#include <windup/asset.h>

WU_EXTERN_C_BEGIN

typedef enum WuRangeType { WU_RANGE_ANY, WU_RANGE_FROM, WU_RANGE_ABOVE } WuRangeType;

/* A rule for one field, or for several with ", " between their names. Where two disagree, the later one holds.
 */
typedef struct WuColumn {
    const char *fields;
    WuRangeType range;
    double low, high;
    /* For an enum, the names of its values from 0; for text, all that it may be. */
    const char *const *names;
    uint32_t name_count;
    /* What an empty cell or a missing column stands for. Without it only a text's cell may be empty. */
    const char *fallback;
} WuColumn;

/* Inside a WuColumn. */
#define WU_BETWEEN(least, most) .range = WU_RANGE_FROM, .low = (least), .high = (most)
#define WU_AT_LEAST(least) WU_BETWEEN(least, HUGE_VAL)
#define WU_ABOVE(bound) .range = WU_RANGE_ABOVE, .low = (bound), .high = HUGE_VAL
#define WU_ONE_OF(array) .names = (array), .name_count = WU_COUNT(array)

/* What a check finds wrong with a row; zeroed if nothing is. */
typedef struct WuRowFault {
    const char *column;
    const char *cause;
} WuRowFault;
/* It may run on another thread, and sees nothing but the row. */
typedef WuRowFault WuRowCheck(const void *row);

/* A field called `id`, of text or an integer, must be filled in and differ from row to row. */
typedef struct WuRowType {
    WuType type;
    const void *blank;
    const WuColumn *columns;
    uint32_t column_count;
    /* Ids that must be there. Their rows come first, in this order, so that an enum can index the table. */
    const char *const *ids;
    uint32_t id_count;
    WuRowCheck *check;
} WuRowType;

#define WU_DECLARE_ROW(T, ...) WU_DECLARE(WuRowType, T, __VA_ARGS__)
#define WU_DEFINE_ROW(T, ...) \
    static const T wu_blank_##T; \
    WU_DEFINE(WuRowType, T, .blank = &wu_blank_##T, __VA_ARGS__)
/* Inside WU_DEFINE_ROW. A check is a `WuRowFault function(const T *row)`. */
#define WU_COLUMNS(...) \
    .columns = (const WuColumn[]){__VA_ARGS__}, .column_count = WU_COUNT(((const WuColumn[]){__VA_ARGS__}))
#define WU_IDS(array) .ids = (array), .id_count = WU_COUNT(array)
#define WU_CHECK(T, function) .check = _Generic((function), WuRowFault(*)(const T *) : (WuRowCheck *)(function))

/* Loads a table, and makes it the one for rows of T for as long as the scope lasts; the newest rules. It counts
 * in wu_assets_loading until it arrives. False for a bad address. */
#define wu_use_table(cx, T, address) wu_use_table_of(cx, WU_INFO(T), address)
/* The row with that id, or at that index. Where there is none, that is an error and the row is all zeros. */
#define wu_row(cx, T, id) ((const T *)wu_row_of(cx, WU_INFO(T), id))
#define wu_row_at(cx, T, index) ((const T *)wu_row_of_index(cx, WU_INFO(T), index))
/* For a row that need not be there: NULL, or -1, and no error. */
#define wu_find_row(cx, T, id) ((const T *)wu_find_row_of(cx, WU_INFO(T), id))
#define wu_row_index(cx, T, id) wu_row_index_of(cx, WU_INFO(T), id)
/* 0 unless the table has loaded. */
#define wu_row_count(cx, T) wu_row_count_of(cx, WU_INFO(T))

bool wu_use_table_of(WuContext *cx, const WuRowType *type, const char *address);
const void *wu_row_of(WuContext *cx, const WuRowType *type, const char *id);
const void *wu_row_of_index(WuContext *cx, const WuRowType *type, uint32_t index);
const void *wu_find_row_of(WuContext *cx, const WuRowType *type, const char *id);
int wu_row_index_of(WuContext *cx, const WuRowType *type, const char *id);
uint32_t wu_row_count_of(WuContext *cx, const WuRowType *type);

/* A table, as a loader gives it. */
typedef struct WuRowKey {
    const char *id;
    uint32_t row;
} WuRowKey;

typedef struct WuTable {
    const void *rows;
    uint32_t count;
    const WuRowKey *keys; /* One for each row, in strcmp's order; NULL if rows have no id. */
} WuTable;

WU_EXTERN_C_END

#endif
