/* A struct names its fields once, and that list serves the hash, traces, the inspector, tables and saves.
 *
 *     WU_DECLARE_DATA(Round, { int score; WuEntity player; int cards[16]; });   in a header
 *     WU_DEFINE_DATA(Round, WU_FIELDS(Round, score, player, cards));            in one .c file
 *
 * A member may be any integer, bool, float, double, vector, colour, handle or WuRandom, a char array of text,
 * or an array of those in up to three dimensions. For anything else, wrap its name:
 *
 *     WU_FIELDS(Hand, WU_STRUCT(cards, Card), WU_RANGE(count, 0, 40), WU_ENUM(trump, suit_names),
 *               WU_ROW(owner, PlayerRow), WU_TRANSIENT(texture))
 *
 * A member that is left off the list is an error when its type is first saved. */
#ifndef WINDUP_FIELDS_H
#define WINDUP_FIELDS_H

#include <windup/macros.h>
#include <windup/math.h>
#include <windup/names.h>

WU_EXTERN_C_BEGIN

typedef enum WuFieldType {
    WU_FIELD_BOOL,
    WU_FIELD_INT8,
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
    WU_FIELD_TEXT,   /* A char array: one NUL-terminated UTF-8 string. */
    WU_FIELD_HANDLE, /* Any but an entity's. */
    WU_FIELD_ROW,    /* A pointer to a table's row. */
    WU_FIELD_STRUCT,
    WU_FIELD_TRANSIENT,
} WuFieldType;

#ifdef __cplusplus
#define WU_OPTIONAL = {}
#else
#define WU_OPTIONAL
#endif

/* One value, or a fixed array of them. */
typedef struct WuField {
    const char *name;
    WuFieldType type;
    uint32_t offset;
    uint32_t size;
    uint32_t
        strides[3] WU_OPTIONAL; /* The sizes of member[0], member[0][0] and so on, as far as those exist. */
    const WuType *inner WU_OPTIONAL;      /* A struct's type; or for a row's pointer or index, the row's. */
    const char *const *names WU_OPTIONAL; /* Of an enum's values, from 0. */
    uint32_t name_count WU_OPTIONAL;
    bool ranged WU_OPTIONAL;
    double low WU_OPTIONAL, high WU_OPTIONAL;
} WuField;

/* The first member of every descriptor: of data, events, kinds, forms and table rows. */
struct WuType {
    const char *name;
    uint32_t size;
    const WuField *fields;
    uint32_t field_count;
    void (*rebuild)(WuContext *cx, void *data) WU_OPTIONAL; /* See WU_REBUILD. */
};

/* A plain struct: game-wide data, or the blackboard of a plain machine. */
typedef struct WuData {
    WuType type;
} WuData;

/* One element of a field, widened. `type` tells which member holds it: `integer` for bool and the integers
 * (a uint64_t keeps its bits), `real` for float and double, `floats` for vectors and colours, `entity` for
 * any handle, and `inner` for a struct or a row's pointer. */
typedef struct WuValue {
    WuFieldType type;
    int64_t integer;
    double real;
    float floats[4];
    WuEntity entity;
    const char *text; /* Points into the struct, and is cut at `length`. */
    uint32_t length;  /* Of `text` in bytes, or of `floats`. */
    const void *inner;
} WuValue;

/* The field of that name, or NULL. */
const WuField *wu_field_find(const WuType *type, const char *name);
/* How many elements a field has, in all dimensions: 1 unless it is an array. A text is one element. */
uint32_t wu_field_length(const WuField *field);
uint32_t wu_field_element_size(const WuField *field);
WuValue wu_field_get(const WuField *field, const void *object, uint32_t element);
/* Stores the member of `value` that the field's type uses. False, with nothing stored, if it doesn't fit,
 * or the field is a struct or transient. */
bool wu_field_set(const WuField *field, void *object, uint32_t element, const WuValue *value);
/* Writes a field for people to read, cut to fit. */
void wu_field_format(const WuField *field, const void *object, char *text, size_t size);

#define WU_INFO(T) (&wu_info_##T)
#define WU_TYPE(T) (&wu_info_##T.type)

/* Declares struct T with the given body, and its descriptor. The body is kept as text too, so that a save can
 * name a member that WU_FIELDS has left out. */
#define WU_DECLARE(Descriptor, T, ...) \
    typedef struct T __VA_ARGS__ T; \
    static const char *const wu_body_##T WU_UNUSED = #__VA_ARGS__; \
    extern const Descriptor wu_info_##T
#define WU_DEFINE(Descriptor, T, ...) \
    const Descriptor wu_info_##T = {.type.name = #T, .type.size = sizeof(T), __VA_ARGS__}; \
    static const char *const wu_body_##T; \
    WU_REGISTER_WITH(T, wu_name.detail = wu_body_##T, WU_NAME_OF_##Descriptor, .name = #T, \
                     .descriptor = &wu_info_##T)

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

/* Inside WU_FIELDS. Each takes an array too. */
/* A struct that is declared with WU_DECLARE_DATA. */
#define WU_STRUCT(member, Inner) (WU_FIELD_OF_STRUCT, member, Inner)
/* A number that a save must have within a range, ends included: for an index or a count. */
#define WU_RANGE(member, low, high) (WU_FIELD_OF_RANGE, member, low, high)
/* An enum that is saved by name, so its values can be reordered. `names` is an array of them, from 0. */
#define WU_ENUM(member, names) (WU_FIELD_OF_ENUM, member, names)
/* A pointer to a table's row, or its index. It is saved by its id, so the table can be reordered. */
#define WU_ROW(member, Row) (WU_FIELD_OF_ROW, member, Row)
/* A member of any type that is neither hashed nor saved. After a load it is zero, until WU_REBUILD has run. */
#define WU_TRANSIENT(member) (WU_FIELD_OF_TRANSIENT, member)

/* Beside WU_FIELDS, for a kind, form or shared struct: a `void function(WuContext *cx, T *data)` that fills in
 * the transient members after a load. The context is its owner's. It must change nothing else. */
#define WU_REBUILD(T, function) \
    .type.rebuild = _Generic((function), void (*)(WuContext *, T *) : (void (*)(WuContext *, void *))(function))

/* Declared here so that a field can tell them by type. */
/* clang-format off */
#define WU_HANDLE_TYPES(F) \
    F(WuScope) F(WuTween) F(WuTimer) F(WuHold) F(WuListener) F(WuTask) F(WuMachine) F(WuClaim) F(WuForm) \
    F(WuLamp) F(WuSoundLoop) F(WuObstacle) F(WuOrder) F(WuRig) F(WuZone) F(WuWayMark)
/* clang-format on */
#define WU_DECLARE_HANDLE(Name) struct Name;
WU_HANDLE_TYPES(WU_DECLARE_HANDLE)
struct WuRandom;

/* clang-format off */
#define WU_FIELD(T, entry) WU_PASTE(WU_FIELD_IN_FORM_, WU_IS_LIST(entry))(T, entry)
#define WU_FIELD_IN_FORM_0(T, member) {WU_FIELD_PLACE(T, member), .type = WU_FIELD_TYPE(((T *)0)->member)}
#define WU_FIELD_IN_FORM_1(T, entry) WU_APPLY(T, WU_UNWRAP entry)
#define WU_FIELD_OF_STRUCT(T, member, Inner) {WU_FIELD_PLACE(T, member), .inner = WU_TYPE(Inner), \
    .type = _Generic(&WU_ELEMENT_3(((T *)0)->member), Inner *: WU_FIELD_STRUCT)}
#define WU_FIELD_OF_RANGE(T, member, least, most) {WU_FIELD_PLACE(T, member), \
    .type = WU_FIELD_TYPE(((T *)0)->member), .ranged = true, .low = (least), .high = (most)}
#define WU_FIELD_OF_ENUM(T, member, array) {WU_FIELD_PLACE(T, member), .names = (array), \
    .name_count = WU_COUNT(array), .type = _Generic(&WU_ELEMENT_3(((T *)0)->member), WU_INTEGER_CASES)}
#define WU_FIELD_OF_ROW(T, member, Row) {WU_FIELD_PLACE(T, member), .inner = WU_TYPE(Row), \
    .type = _Generic(&WU_ELEMENT_3(((T *)0)->member), const Row **: WU_FIELD_ROW, WU_INTEGER_CASES)}
#define WU_FIELD_OF_TRANSIENT(T, member) {#member, WU_FIELD_TRANSIENT, offsetof(T, member), \
    .size = sizeof(((T *)0)->member)}

#define WU_FIELD_PLACE(T, member) .name = #member, .offset = offsetof(T, member), \
    .size = sizeof(((T *)0)->member), .strides = {sizeof(WU_ELEMENT(((T *)0)->member)), \
    sizeof(WU_ELEMENT_2(((T *)0)->member)), sizeof(WU_ELEMENT_3(((T *)0)->member))}
#define WU_INTEGER_CASES signed char *: WU_FIELD_INT8, unsigned char *: WU_FIELD_UINT8, \
    short *: WU_FIELD_INT16, unsigned short *: WU_FIELD_UINT16, int *: WU_FIELD_INT32, unsigned *: WU_FIELD_UINT32, \
    long *: sizeof(long) == 8 ? WU_FIELD_INT64 : WU_FIELD_INT32, long long *: WU_FIELD_INT64, \
    unsigned long *: sizeof(long) == 8 ? WU_FIELD_UINT64 : WU_FIELD_UINT32, unsigned long long *: WU_FIELD_UINT64
#define WU_HANDLE_CASE(Name) struct Name *: WU_FIELD_HANDLE,
#define WU_FIELD_TYPE(member) _Generic(&(member), char *: WU_FIELD_INT8, default: _Generic(&WU_ELEMENT_3(member), \
    WU_HANDLE_TYPES(WU_HANDLE_CASE) WU_INTEGER_CASES, bool *: WU_FIELD_BOOL, char *: WU_FIELD_TEXT, \
    float *: WU_FIELD_FLOAT, double *: WU_FIELD_DOUBLE, WuVec2 *: WU_FIELD_VEC2, WuVec3 *: WU_FIELD_VEC3, \
    WuColor *: WU_FIELD_COLOR, WuEntity *: WU_FIELD_ENTITY, struct WuRandom *: WU_FIELD_UINT64))
/* clang-format on */

WU_EXTERN_C_END

#endif
