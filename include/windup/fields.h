/* A struct names its fields once, and that list serves the hash, traces, the inspector, tables and saves.
 *
 *     WU_DECLARE_DATA(Round, { int score; WuEntity player; int cards[16]; });   in a header
 *     WU_DEFINE_DATA(Round, WU_FIELDS(Round, score, player, cards));            in one .c file
 *
 * A member left off the list (a pointer, a timer) is kept by snapshots, but not hashed or saved. */
#ifndef WINDUP_FIELDS_H
#define WINDUP_FIELDS_H

#include <windup/macros.h>
#include <windup/math.h>

WU_EXTERN_C_BEGIN

typedef enum WuFieldType {
    WU_FIELD_BOOL,
    WU_FIELD_UINT8,
    WU_FIELD_INT16,
    WU_FIELD_UINT16,
    WU_FIELD_INT32,
    WU_FIELD_UINT32, /* An enum is this or WU_FIELD_INT32. */
    WU_FIELD_INT64,
    WU_FIELD_UINT64,
    WU_FIELD_FLOAT,
    WU_FIELD_DOUBLE,
    WU_FIELD_VEC2,
    WU_FIELD_VEC3,
    WU_FIELD_COLOR,
    WU_FIELD_ENTITY,
    WU_FIELD_TEXT, /* A char array: one NUL-terminated UTF-8 string. */
} WuFieldType;

/* One value, or a fixed array of them. */
typedef struct WuField {
    const char *name;
    WuFieldType type;
    uint32_t offset;
    uint32_t size;
} WuField;

/* The first member of every descriptor: of data, events, kinds, forms and table rows. */
struct WuType {
    const char *name;
    uint32_t size;
    const WuField *fields;
    uint32_t field_count;
};

/* A plain struct: game-wide data, or the blackboard of a plain machine. */
typedef struct WuData {
    WuType type;
} WuData;

/* One element of a field, widened. `type` tells which member holds it: `integer` for bool and the integers
 * (a uint64_t keeps its bits), `real` for float and double, and `floats` for vectors and colours. */
typedef struct WuValue {
    WuFieldType type;
    int64_t integer;
    double real;
    float floats[4];
    WuEntity entity;
    const char *text; /* Points into the struct, and is cut at `length`. */
    uint32_t length;  /* Of `text` in bytes, or of `floats`. */
} WuValue;

/* The field of that name, or NULL. */
const WuField *wu_field_find(const WuType *type, const char *name);
/* How many elements a field has: 1 unless it is an array. Text is one element. */
uint32_t wu_field_length(const WuField *field);
WuValue wu_field_get(const WuField *field, const void *object, uint32_t element);
/* Stores the member of `value` that the field's type uses. False, with nothing stored, if it doesn't fit. */
bool wu_field_set(const WuField *field, void *object, uint32_t element, const WuValue *value);
/* Writes a field for people to read, cut to fit. */
void wu_field_format(const WuField *field, const void *object, char *text, size_t size);

#define WU_INFO(T) (&wu_info_##T)
#define WU_TYPE(T) (&wu_info_##T.type)

/* Declares struct T with the given body, and its descriptor. */
#define WU_DECLARE(Descriptor, T, ...) \
    typedef struct T __VA_ARGS__ T; \
    extern const Descriptor wu_info_##T
#define WU_DEFINE(Descriptor, T, ...) \
    const Descriptor wu_info_##T = {.type.name = #T, .type.size = sizeof(T), __VA_ARGS__}

/* The body of a kind or form that keeps nothing. It needs no WU_FIELDS, and is started with {0}. */
/* clang-format off */
#define WU_NO_DATA { char unused; }
/* clang-format on */

#define WU_DECLARE_DATA(T, ...) WU_DECLARE(WuData, T, __VA_ARGS__)
#define WU_DEFINE_DATA(T, ...) WU_DEFINE(WuData, T, __VA_ARGS__)

/* Lists up to 40 members, nested ones too (`stats.speed`). A member of another type is a compile error. */
#define WU_FIELDS(T, ...) \
    .type.fields = (const WuField[]){WU_EACH(WU_FIELD, T, __VA_ARGS__)}, \
    .type.field_count = WU_ARGUMENT_COUNT(__VA_ARGS__)
#define WU_NO_FIELDS .type.field_count = 0

/* clang-format off */
#define WU_FIELD(T, member) {#member, WU_FIELD_TYPE(&((T *)0)->member), offsetof(T, member), sizeof(((T *)0)->member)}
#define WU_FIELD_CASE(C, type) C *: type, C(*)[]: type
#define WU_FIELD_TYPE(pointer) _Generic(pointer, \
    WU_FIELD_CASE(bool, WU_FIELD_BOOL), WU_FIELD_CASE(uint8_t, WU_FIELD_UINT8), \
    WU_FIELD_CASE(int16_t, WU_FIELD_INT16), WU_FIELD_CASE(uint16_t, WU_FIELD_UINT16), \
    WU_FIELD_CASE(int32_t, WU_FIELD_INT32), WU_FIELD_CASE(uint32_t, WU_FIELD_UINT32), \
    WU_FIELD_CASE(int64_t, WU_FIELD_INT64), WU_FIELD_CASE(uint64_t, WU_FIELD_UINT64), \
    WU_FIELD_CASE(float, WU_FIELD_FLOAT), WU_FIELD_CASE(double, WU_FIELD_DOUBLE), \
    WU_FIELD_CASE(WuVec2, WU_FIELD_VEC2), WU_FIELD_CASE(WuVec3, WU_FIELD_VEC3), \
    WU_FIELD_CASE(WuColor, WU_FIELD_COLOR), WU_FIELD_CASE(WuEntity, WU_FIELD_ENTITY), \
    char(*)[]: WU_FIELD_TEXT)
/* clang-format on */

WU_EXTERN_C_END

#endif
