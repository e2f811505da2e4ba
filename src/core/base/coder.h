/* One description of each module's state serves the hash, saving and loading. It is a function that hands each
 * member to a coder, which reads the member to hash or save it, and writes it to load it:
 *
 *     wu_code_within(coder, "count", pool->count, 0, MOST);
 *     if (!wu_array_reserve(heap, pool, pool->count)) wu_code_starve(coder);
 *     for (uint32_t i = 0; i < pool->count && wu_code_ok(coder); i++) {
 *         wu_code(coder, "due", pool->items[i].due);
 *         wu_code_below(coder, "group", pool->items[i].group, group_count);
 *     }
 *     if (wu_loading(coder)) rebuild_caches(pool);
 *
 * A name is a string literal, and stands for one list of values in the present section. It is part of the save
 * format. If a save has no such list, the member keeps the value that it has, which is how members are added.
 *
 * A load starts from a world that has just been made, and is rolled back whole if it fails, so a description
 * needs no clean-up. But it must refuse any value that could make the world crash or hang later. After a
 * failure every value is its lowest, so test wu_code_ok before using one as an index.
 *
 * Describe values, never bytes or addresses, and nothing that depends on threads or on when a cache was filled.
 * A saved world has settled; a hashed one may have retired actors and queued jobs. */
#ifndef WU_BASE_CODER_H
#define WU_BASE_CODER_H

#include "base/hash.h"
#include "base/modules.h"
#include <float.h>
#include <windup/document.h>

typedef enum WuCoding { WU_HASHING, WU_SAVING, WU_LOADING } WuCoding;

typedef struct WuRowSpan {
    const char *first;
    uint32_t count;
} WuRowSpan;

/* All that one save or load shares between the worlds in it, which are the present one and its checkpoints. */
typedef struct WuTransfer {
    WuSave *save;
    WuSave *scratch; /* Memory that lasts as long as the transfer. */
    WuProblem *problem;
    bool failed;

    uint32_t version, saved_version; /* The game's own. */
    /* The present name of what a save calls `name`, or NULL if it was removed on purpose. `owner` may be NULL.
     * `exists` says whether something has that name now. */
    const char *(*renamed)(const struct WuTransfer *transfer, const char *owner, const char *name, bool exists);
    const struct WuName *listed; /* Names that the schema's lists add to the registry. */
    const WuSavePart *known;     /* Every name that the build which saved it had. */
    bool other_build;            /* This build has names that that one lacked. */
    /* Gives the rows of the table in use. False unless it has loaded. */
    bool (*table)(const WuWorld *world, const WuType *row_type, struct WuRowSpan *rows);
    /* Whether the schema accepts a struct that has been read. */
    bool (*check)(const struct WuTransfer *transfer, const WuType *type, const void *data);
    /* Whether shared data that goes with a procedure state (plus one) stays as it is through a load. */
    bool (*stays)(const struct WuTransfer *transfer, const WuWorld *world, const WuType *type,
                  uint8_t procedure);

    struct WuCheckpointImage **checkpoint_images; /* By their records' places, once all have been read. */
    struct WuPassedOver *passed_over;             /* NULL unless it is a load. */
} WuTransfer;

/* What a load keeps of the world that it replaces. Each module copies its own part beforehand. */
typedef struct WuCarried {
    const struct WuCarriedAssets *assets;
    const struct WuCarriedInput *input;
    const struct WuCarriedSounds *sounds;
    const struct WuCarriedForms *forms;
    struct WuCarriedMachines *machines;
} WuCarried;

typedef struct WuCoder {
    WuCoding coding;
    WuWorld *world;
    WuHasher hasher;
    bool rules_only; /* A hash that leaves out what follows from the window, the language and the like. */

    WuTransfer *transfer; /* NULL while hashing. */
    WuSavePart *top;      /* This world's section. */
    WuSavePart *section;
    uint32_t absent;    /* How many sections deep it is in one that the save lacks. */
    WuSavePart *latest; /* The list that was used last, which a failure points to. */

    struct WuLegends *legends;
    struct WuLoadedActors *actors;
    struct WuLoadedNodes *nodes;
    struct WuLoadedAssets *assets;
    struct WuCodedWait *waits;
    uint32_t
        *meshes; /* Saving: the first node of each shared one. Loading: whether each node has brought one. */
    const WuCarried *carried;
} WuCoder;

WU_INLINE bool wu_hashing(const WuCoder *coder) { return coder->coding == WU_HASHING; }
WU_INLINE bool wu_saving(const WuCoder *coder) { return coder->coding == WU_SAVING; }
WU_INLINE bool wu_loading(const WuCoder *coder) { return coder->coding == WU_LOADING; }
WU_INLINE bool wu_codes_view(const WuCoder *coder) { return !coder->rules_only; }
WU_INLINE bool wu_code_ok(const WuCoder *coder) { return wu_hashing(coder) || !coder->transfer->failed; }

/* A coder for one world of a transfer, whose parts are in `top`. */
WuCoder wu_coder(WuCoding coding, WuWorld *world, WuTransfer *transfer, WuSavePart *top);
void wu_code_enter(WuCoder *coder, const char *name);
void wu_code_leave(WuCoder *coder);

/* Each fails the transfer, unless it has failed already, and returns false. The first says that the value just
 * read is damaged, the second that it belongs to another build, and the third that memory has run out. */
bool wu_code_fail(WuCoder *coder, const char *format, ...) WU_PRINTF(2);
bool wu_code_refuse(WuCoder *coder, const char *format, ...) WU_PRINTF(2);
bool wu_code_starve(WuCoder *coder);
/* Whether the transfer is still good. The condition is tested only while loading, and only if it has been. */
#define wu_code_require(coder, condition, cause) \
    (wu_code_ok(coder) && (!wu_loading(coder) || (condition) || wu_code_fail(coder, "%s", cause)))
/* Notes, once for each wording, something in the save that this build has no place for. */
void wu_code_pass_over(WuCoder *coder, const char *format, ...) WU_PRINTF(2);
/* Logs an error about something that the save can't hold. The save goes on. */
void wu_code_complain(WuCoder *coder, const char *format, ...) WU_PRINTF(2);
/* Zeroed memory that lasts as long as the transfer, or NULL once it has failed. */
void *wu_code_allocate(WuCoder *coder, size_t count, size_t size);

/* Members, by type. `wu_code` takes a bool or an integer with any value. */
#define wu_code(coder, name, member) \
    wu_code_within(coder, name, member, \
                   _Generic(+(member), int \
                            : WU_LEAST(member), unsigned : 0, default \
                            : INT64_MIN), \
                   _Generic((member), bool : 1, uint8_t \
                            : UINT8_MAX, uint16_t \
                            : UINT16_MAX, int \
                            : INT32_MAX, uint32_t \
                            : UINT32_MAX, int64_t \
                            : INT64_MAX, uint64_t \
                            : INT64_MAX))
#define WU_LEAST(member) _Generic((member), int : INT32_MIN, default : 0)
#define wu_code_within(coder, name, member, low, high) \
    ((member) = (__typeof__(member))wu_code_integer(coder, name, (int64_t)(member), low, high))
#define wu_code_below(coder, name, member, limit) wu_code_within(coder, name, member, 0, (int64_t)(limit)-1)
#define wu_code_float(coder, name, member, low, high) \
    ((member) = \
         (float)wu_code_real(coder, name, WU_PART_FLOATS, (double)(member), (double)(low), (double)(high)))
#define wu_code_finite(coder, name, member) wu_code_float(coder, name, member, -FLT_MAX, FLT_MAX)
#define wu_code_double(coder, name, member, low, high) \
    ((member) = wu_code_real(coder, name, WU_PART_DOUBLES, member, low, high))
/* A vector, a colour, or any struct or array of nothing but floats, each from -`most` to `most`. */
#define wu_code_floats(coder, name, member, most) \
    wu_code_float_run(coder, name, &(member), sizeof(member), most)
#define wu_code_handle(coder, name, member) \
    wu_code_handle_parts(coder, name, &(member).index, &(member).generation)
/* A char array. */
#define wu_code_text(coder, name, member) wu_code_characters(coder, name, member, sizeof(member))
/* The count of a WU_ARRAY, which a load makes room for. Its new items are zeroed. */
#define wu_code_count(coder, name, array, most) \
    do { \
        uint32_t coded_count = (array)->count; \
        wu_code_within(coder, name, coded_count, 0, most); \
        if (wu_array_reserve((coder)->world->heap, array, coded_count)) (array)->count = coded_count; \
        else wu_code_starve(coder); \
    } while (0)

/* For things in no particular order: what is coded between these two adds the same to the hash wherever it
 * stands among its like, or nothing unless it `counts`. */
WU_INLINE WuHasher wu_code_item(WuCoder *coder) {
    WuHasher outer = coder->hasher;
    coder->hasher = (WuHasher){0};
    return outer;
}

WU_INLINE void wu_code_item_end(WuCoder *coder, WuHasher outer, bool counts) {
    coder->hasher.state = outer.state + (counts ? coder->hasher.state : 0);
}

/* A text of any length, which may be NULL. A loaded one lasts as long as the transfer. */
const char *wu_code_string(WuCoder *coder, const char *name, const char *text);
/* A copy in the world's heap that is never freed, or "" if memory runs out. */
const char *wu_code_lasting(WuCoder *coder, const char *text);

/* What the macros call. */
int64_t wu_transfer_integer(WuCoder *coder, const char *name, int64_t value, int64_t low, int64_t high);
double wu_transfer_real(WuCoder *coder, const char *name, WuPartType type, double value, double low,
                        double high);
void wu_code_characters(WuCoder *coder, const char *name, char *text, size_t size);

WU_INLINE int64_t wu_code_integer(WuCoder *coder, const char *name, int64_t value, int64_t low, int64_t high) {
    if (!wu_hashing(coder)) return wu_transfer_integer(coder, name, value, low, high);
    wu_hash_integer(&coder->hasher, (uint64_t)value);
    return value;
}

WU_INLINE double wu_code_real(WuCoder *coder, const char *name, WuPartType type, double value, double low,
                              double high) {
    if (!wu_hashing(coder)) return wu_transfer_real(coder, name, type, value, low, high);
    wu_hash_double(&coder->hasher, value);
    return value;
}

WU_INLINE void wu_code_float_run(WuCoder *coder, const char *name, void *floats, size_t size, float most) {
    for (float *each = floats; size >= sizeof(float); each++, size -= sizeof(float))
        wu_code_float(coder, name, *each, -most, most);
}

WU_INLINE void wu_code_handle_parts(WuCoder *coder, const char *name, uint32_t *index, uint32_t *generation) {
    uint64_t both = (uint64_t)*generation << 32 | *index;
    wu_code(coder, name, both);
    *index = (uint32_t)both;
    *generation = (uint32_t)(both >> 32);
}

/* For the files that read and write lists by themselves. */

/* The part of that name in `section`, which saving adds if need be. NULL if the save lacks it, or has failed.
 */
WuSavePart *wu_code_part(WuCoder *coder, WuSavePart *section, const char *name, WuPartType type);
void wu_code_put(WuCoder *coder, WuSavePart *list, WuSaveValue value);
/* The next value of a list, in the list's own type. False, and a failure, if there is none left. */
bool wu_code_take(WuCoder *coder, WuSavePart *list, WuSaveValue *value);
/* False if a list's value is no number. A file holds what isn't finite as a text. */
bool wu_value_as_real(const WuSavePart *list, WuSaveValue value, double *real);
/* Any bytes as UTF-8, with \xHH for a byte that isn't that, a NUL or a backslash; and back, which gives the
 * length that they would take, and writes no more than `size`. */
void wu_code_put_bytes(WuCoder *coder, WuSavePart *list, const char *bytes, size_t length);
size_t wu_unescape(const char *text, char *bytes, size_t size);

/* What has been passed over. */
typedef struct WuPassedOver {
    uint32_t count;
    char lines[64][200];
} WuPassedOver;

#endif
