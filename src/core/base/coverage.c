/* C can't list a struct's members, so there are two tests. The text of its body names the members, but doesn't
 * see into other structs. A gap between fields that is too wide for padding shows the rest, unless what was
 * left out is small enough to hide in the padding of a nested struct. */
#include "base/coverage.h"

#include "base/registry.h"
#include <string.h>

#define WORD "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
#define ADVICE "so a save would lose it: list it in WU_FIELDS, or wrap it there in WU_TRANSIENT"

/* A field such as "stats.speed" or "cells[0]" lists each word in it. */
static bool is_listed(const WuType *type, const char *word, size_t length) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        for (const char *rest = type->fields[i].name; *rest; rest += strcspn(rest, WORD)) {
            size_t own = strspn(rest, WORD);
            if (own == length && memcmp(rest, word, length) == 0) return true;
            rest += own;
        }
    }
    return false;
}

/* Just past the bracket that closes the one at `text`. */
static const char *past_brackets(const char *text) {
    for (int depth = 0; *text; text++) {
        depth += (strchr("([{", *text) != NULL) - (strchr(")]}", *text) != NULL);
        if (depth == 0) return text + 1;
    }
    return text;
}

/* A member's name is the last word before a comma, a semicolon or a bit field's colon, brackets aside; or the
 * word after "(*". Members of a union or struct within it are left to the other test. */
static bool members_are_listed(const WuType *type, const char *body, WuProblem *problem) {
    const char *word = NULL;
    bool named = false;
    for (const char *at = body + strcspn(body, "{") + (strchr(body, '{') != NULL); *at;) {
        size_t length = strspn(at, WORD);
        if (length && !named && strncmp(at, "__", 2) != 0) word = at;
        if (*at == '(' && at[1] == '*' && !named) word = at + strcspn(at, WORD), named = true;
        if (*at == '{') word = NULL;
        named |= *at == ':' || *at == '[';
        if (*at == ',' || *at == ';') {
            if (word && !is_listed(type, word, strspn(word, WORD)))
                return wu_problem(problem, "%s.%.*s is not among the fields of %s, " ADVICE, type->name,
                                  (int)strspn(word, WORD), word, type->name);
            word = NULL;
            named = false;
        }
        at = length ? at + length : strchr("([{", *at) ? past_brackets(at) : at + 1;
    }
    return true;
}

/* The most that the compiler can have aligned a field to. */
static uint32_t alignment_of(const WuField *field) {
    uint32_t size = field->type == WU_FIELD_TEXT ? 1 : wu_field_element_size(field), most = 16;
    if (field->type >= WU_FIELD_VEC2 && field->type <= WU_FIELD_HANDLE) most = 4;
    if (field->type == WU_FIELD_STRUCT) most = 8;
    while (size % most) most /= 2;
    return most;
}

static bool has_no_gap(const WuType *type, WuProblem *problem) {
    uint32_t widest = 1;
    bool nested = false;
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (alignment_of(&type->fields[i]) > widest) widest = alignment_of(&type->fields[i]);
        nested |= strchr(type->fields[i].name, '.') != NULL;
    }
    for (uint32_t covered = 0; covered < type->size;) {
        const WuField *next = NULL;
        for (const WuField *field = type->fields; field && field < type->fields + type->field_count; field++)
            if (field->offset + field->size > covered && (!next || field->offset < next->offset)) next = field;
        uint32_t start = next ? next->offset : type->size;
        /* A nested struct is padded at both ends to its own widest member. */
        uint32_t padding = next && !nested ? alignment_of(next) : widest;
        if (start >= covered + padding)
            return wu_problem(problem, "what lies in bytes %u to %u of %s is not among its fields, " ADVICE,
                              (unsigned)covered, (unsigned)start - 1, type->name);
        covered = next ? next->offset + next->size : type->size;
    }
    return true;
}

bool wu_type_is_covered(const WuType *type, WuProblem *problem) {
    const WuName *name = wu_name_of_descriptor(type);
    const char *body = name ? name->detail : NULL;
    bool is_empty = body ? strcmp(body, "{ char unused; }") == 0 : type->size == 1;
    if (is_empty && !type->field_count) return true;
    if (body && !members_are_listed(type, body, problem)) return false;
    bool is_flat = body && !strchr(body + 1, '{');
    for (uint32_t i = 0; i < type->field_count; i++) {
        const WuField *field = &type->fields[i];
        if (field->type == WU_FIELD_STRUCT && !wu_type_is_covered(field->inner, problem)) return false;
        is_flat &= !strpbrk(field->name, ".[");
    }
    return is_flat || has_no_gap(type, problem);
}
