/* Checksums that depend on what a save's values are, and not on how they are spelt. */
#include "save_file.h"

#include "digest.h"
#include <inttypes.h>
#include <string.h>

const char *wu_save_real_name(double real) {
    return isfinite(real) ? NULL : isnan(real) ? "nan" : real > 0 ? "inf" : "-inf";
}

bool wu_save_is_integer(double real) {
    return fabs(real) <= (double)WU_EXACT_IN_JSON && real == floor(real) && (real != 0 || !signbit(real));
}

bool wu_save_is_spelt_number(const char *text) {
    text += strspn(text, "_");
    return strcmp(text, "-0") == 0 ||
           (strncmp(text, "0x", 2) == 0 && strspn(text + 2, "0123456789abcdef") == 16 && !text[18]);
}

/* A float is written with nine digits, so it is read as a double that is off by up to five parts in a billion.
 * The reader can't tell it from a true double, so on both sides whatever is that near a float counts as it. */
static double as_written(double real) {
    double nearest = fabs(real) < 0x1.ffffffp127 ? (double)(float)real : real;
    return fabs(real - nearest) <= fabs(real) * 6e-9 ? nearest : real;
}

static uint64_t digest_value(WuPartType type, WuSaveValue value) {
    if (type == WU_PART_INTEGERS) return (uint64_t)value.integer;
    const char *text = type == WU_PART_TEXTS ? value.text : wu_save_real_name(value.real);
    if (text) return wu_text_digest(text);
    /* A whole number is written exactly, and a tool that re-indents JSON may write 2.0 as 2. */
    double real = value.real == floor(value.real) ? value.real : as_written(value.real);
    if (wu_save_is_integer(real)) return (uint64_t)(int64_t)real;
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    return wu_digest_add(0, bits);
}

/* By runs of equal values, so that a list in its short form costs one step and still agrees with its long form.
 */
static uint64_t add_list(uint64_t digest, const WuSavePart *list) {
    uint64_t last = 0;
    for (uint32_t i = 0; i < list->count && (list->values || i == 0); i++) {
        uint64_t value = digest_value(list->type, wu_save_value(list, i));
        if (i == 0 || value != last) digest = wu_digest_add(wu_digest_add(digest, i), value);
        last = value;
    }
    return wu_digest_add(digest, list->count);
}

/* A section's parts are summed, since they are found by name and a tool may sort them. */
static uint64_t digest_part(const WuSavePart *part) {
    uint64_t name = wu_text_digest(part->name), sum = UINT64_MAX;
    if (part->type != WU_PART_SECTION) return add_list(name, part);
    for (const WuSavePart *child = part->first; child; child = child->next) sum += digest_part(child);
    return wu_digest_add(name, sum);
}

WuSaveCheck wu_save_part_check(const WuSavePart *part) {
    WuSaveCheck check;
    snprintf(check.text, sizeof check.text, "%016" PRIx64, digest_part(part));
    return check;
}
