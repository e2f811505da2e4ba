/* Which list of a save goes with which field, and which of its values with which element. */
#include "base/data.h"

#include "base/coverage.h"
#include <stdio.h>

/* What a list's shape starts with. These numbers are in saves. */
enum { NUMBERS = 0, HANDLES = 1, TEXTS = 2, NAMES = 3 };

static int64_t sort_of(const WuField *field) {
    if (field->names || field->inner) return NAMES;
    if (field->type == WU_FIELD_TEXT) return TEXTS;
    return field->type == WU_FIELD_ENTITY || field->type == WU_FIELD_HANDLE ? HANDLES : NUMBERS;
}

static WuPartType list_type(const WuField *field) {
    if (sort_of(field) >= TEXTS) return WU_PART_TEXTS;
    return field->type == WU_FIELD_FLOAT    ? WU_PART_FLOATS
           : field->type == WU_FIELD_DOUBLE ? WU_PART_DOUBLES
                                            : WU_PART_INTEGERS;
}

static const char *dotted(WuCoder *coder, const char *owner, const char *name) {
    size_t size = strlen(owner) + strlen(name) + 2;
    char *both = wu_code_allocate(coder, size, 1);
    if (both) snprintf(both, size, "%s%s%s", owner, *owner ? "." : "", name);
    return both ? both : "";
}

static void add_dimension(WuCoder *coder, WuLeaf *leaf, uint32_t length, uint32_t stride) {
    if (leaf->rank == WU_MOST_DIMENSIONS) {
        wu_code_refuse(coder, "%s lies within more than %d structs and arrays", leaf->owner,
                       WU_MOST_DIMENSIONS - 1);
        return;
    }
    leaf->lengths[leaf->rank] = length;
    leaf->strides[leaf->rank++] = stride;
}

/* A single value is an array of one, so that it can become a longer one. */
static void add_dimensions(WuCoder *coder, WuLeaf *leaf, const WuField *field) {
    uint32_t size = field->size, element = wu_field_element_size(field), before = leaf->rank;
    for (size_t i = 0; i < WU_COUNT(field->strides); i++) {
        uint32_t stride = field->strides[i] > element ? field->strides[i] : element;
        if (stride < size) add_dimension(coder, leaf, size / stride, stride);
        size = stride;
    }
    if (leaf->rank == before) add_dimension(coder, leaf, 1, element);
}

static void mark_transient(WuDataPlan *plan, const WuLeaf *outer, uint32_t dimension, uint32_t offset,
                           uint32_t size) {
    if (dimension == outer->rank) memset(plan->sources + offset, WU_FROM_REBUILD, size);
    for (uint32_t i = 0; dimension < outer->rank && i < outer->lengths[dimension]; i++)
        mark_transient(plan, outer, dimension + 1, offset + i * outer->strides[dimension], size);
}

/* Returns where the next leaf is to be linked. */
static WuLeaf **add_leaves(WuCoder *coder, WuDataPlan *plan, const WuType *type, const WuLeaf *outer,
                           WuLeaf **link) {
    for (const WuField *field = type->fields; field && field < type->fields + type->field_count; field++) {
        if (field->type == WU_FIELD_TRANSIENT) {
            mark_transient(plan, outer, 0, outer->offset + field->offset, field->size);
            continue;
        }
        WuLeaf *leaf = wu_code_allocate(coder, 1, sizeof *leaf);
        if (!leaf) break;
        *leaf = *outer;
        leaf->name = dotted(coder, outer->name, field->name);
        leaf->owner = dotted(coder, type->name, field->name);
        leaf->offset += field->offset;
        add_dimensions(coder, leaf, field);
        if (field->type == WU_FIELD_STRUCT) {
            link = add_leaves(coder, plan, field->inner, leaf, link);
            continue;
        }
        uint32_t size = wu_field_element_size(field);
        bool floats = field->type >= WU_FIELD_VEC2 && field->type <= WU_FIELD_COLOR;
        leaf->element = *field;
        leaf->element.type = floats ? WU_FIELD_FLOAT : field->type;
        leaf->element.size = floats ? sizeof(float) : size;
        leaf->element.offset = 0;
        memset(leaf->element.strides, 0, sizeof leaf->element.strides);
        add_dimension(coder, leaf, size / leaf->element.size, leaf->element.size);
        *link = leaf;
        link = &leaf->next;
    }
    return link;
}

static WuDataPlan *new_plan(WuCoder *coder, const WuType *type, WuSavePart *section) {
    uint8_t *sources = wu_code_allocate(coder, type->size, 1);
    WuDataPlan *plan = wu_code_allocate(coder, 1, sizeof *plan);
    if (!plan) return NULL;
    *plan = (WuDataPlan){type, .section = section, .sources = sources};
    add_leaves(coder, plan, type, &(WuLeaf){.name = ""}, &plan->leaves);
    return wu_code_ok(coder) ? plan : NULL;
}

static uint32_t count_of(const WuLeaf *leaf) {
    uint32_t count = 1;
    for (uint32_t i = 0; i < leaf->rank; i++) count *= leaf->lengths[i];
    return count;
}

/* Where a list's value goes in the struct, or -1 if its array has become too short. */
static ptrdiff_t offset_of(const WuLeaf *leaf, uint32_t index) {
    ptrdiff_t offset = (ptrdiff_t)leaf->offset;
    for (uint32_t dimension = leaf->rank; index && dimension--;) {
        uint32_t at = index % leaf->saved_lengths[dimension + 1];
        if (at >= leaf->lengths[dimension]) return -1;
        offset += (ptrdiff_t)at * (ptrdiff_t)leaf->strides[dimension];
        index /= leaf->saved_lengths[dimension + 1];
    }
    return index ? -1 : offset;
}

static void assume_same_shape(WuLeaf *leaf) {
    leaf->saved_count = count_of(leaf);
    memcpy(leaf->saved_lengths + 1, leaf->lengths, sizeof leaf->lengths);
}

static void write_shapes(WuCoder *coder, WuDataPlan *plan) {
    WuSavePart *shapes = wu_code_part(coder, plan->section, "#shapes", WU_PART_SECTION);
    for (WuLeaf *leaf = plan->leaves; leaf; leaf = leaf->next) {
        if (wu_save_find_part(shapes, leaf->name)) continue; /* It is listed twice. */
        WuSavePart *shape = wu_code_part(coder, shapes, leaf->name, WU_PART_INTEGERS);
        wu_code_put(coder, shape, (WuSaveValue){.integer = sort_of(&leaf->element)});
        for (uint32_t i = 0; i < leaf->rank; i++)
            wu_code_put(coder, shape, (WuSaveValue){.integer = leaf->lengths[i]});
        leaf->list = wu_code_part(coder, plan->section, leaf->name, list_type(&leaf->element));
        assume_same_shape(leaf);
    }
}

/* False if the field is now of a sort that can't hold what was saved. Dimensions are matched from the last. */
static bool read_shape(WuCoder *coder, WuSavePart *shape, WuLeaf *leaf) {
    enum { MOST_VALUES = 1 << 28 };
    coder->latest = shape;
    if (!wu_code_require(coder,
                         shape && shape->type == WU_PART_INTEGERS && shape->count > 1 &&
                             shape->count <= WU_MOST_DIMENSIONS + 1,
                         "a field has no shape"))
        return false;
    leaf->saved_count = 1;
    for (uint32_t i = 0; i <= leaf->rank; i++) leaf->saved_lengths[i] = 1;
    for (uint32_t i = shape->count - 1, dimension = leaf->rank; i; i--, dimension -= dimension > 0) {
        int64_t length = wu_save_value(shape, i).integer;
        if (length < 1 || length > MOST_VALUES / leaf->saved_count)
            return wu_code_fail(coder, "no array is so long");
        leaf->saved_lengths[dimension] *= (uint32_t)length;
        leaf->saved_count *= (uint32_t)length;
    }
    int64_t saved = wu_save_value(shape, 0).integer, now = sort_of(&leaf->element);
    return saved == now || (now == NAMES && saved != HANDLES) || (now == TEXTS && saved == NAMES);
}

/* The field of `type` that a list's name starts with, after renames, and the rest of that name. Else NULL, with
 * `removed` set if that was on purpose. */
static const WuField *find_field(const WuTransfer *transfer, const WuType *type, const char **name,
                                 bool *removed) {
    char start[200];
    for (size_t length = strlen(*name); length && length < sizeof start;) {
        snprintf(start, sizeof start, "%.*s", (int)length, *name);
        const char *now = transfer->renamed(transfer, type->name, start, wu_field_find(type, start) != NULL);
        const WuField *field = wu_field_find(type, now);
        *removed = !now || (field && field->type == WU_FIELD_TRANSIENT);
        if (*removed) return NULL;
        if (field && (field->type == WU_FIELD_STRUCT) == ((*name)[length] == '.')) {
            *name += length + ((*name)[length] == '.');
            return field;
        }
        while (--length && (*name)[length] != '.') {
        }
    }
    return NULL;
}

static WuLeaf *find_leaf(WuCoder *coder, const WuDataPlan *plan, const char *saved, bool *removed) {
    const char *name = "";
    const WuField *field = NULL;
    for (const WuType *type = plan->type; !field || field->type == WU_FIELD_STRUCT; type = field->inner) {
        field = find_field(coder->transfer, type, &saved, removed);
        if (!field) return NULL;
        name = dotted(coder, name, field->name);
    }
    WuLeaf *leaf = plan->leaves;
    while (leaf && (leaf->list || strcmp(leaf->name, name) != 0)) leaf = leaf->next;
    return leaf;
}

/* A version 1 save has no shapes, and no array in it has two dimensions. */
static bool assume_old_shape(WuLeaf *leaf, const WuSavePart *list) {
    assume_same_shape(leaf);
    leaf->saved_count = list->count;
    return true;
}

static void match_lists(WuCoder *coder, WuDataPlan *plan) {
    WuSavePart *shapes = wu_code_part(coder, plan->section, "#shapes", WU_PART_SECTION);
    bool is_old = coder->transfer->save->version == 1;
    for (WuSavePart *list = plan->section ? plan->section->first : NULL; list && wu_code_ok(coder);
         list = list->next) {
        if (list->name[0] == '#') continue;
        bool removed = false;
        WuLeaf *leaf = list->count ? find_leaf(coder, plan, list->name, &removed) : NULL;
        if (leaf && (is_old ? assume_old_shape(leaf, list)
                            : read_shape(coder, wu_save_find_part(shapes, list->name), leaf)))
            leaf->list = list;
        else if (leaf) wu_code_pass_over(coder, "%s.%s is now of another type", plan->type->name, list->name);
        else if (!removed) wu_code_pass_over(coder, "%s has no field \"%s\" now", plan->type->name, list->name);
    }
    for (const WuLeaf *leaf = plan->leaves; leaf && wu_code_ok(coder); leaf = leaf->next) {
        uint32_t found = 0;
        coder->latest = leaf->list;
        if (leaf->list && leaf->saved_count > leaf->list->count) wu_code_fail(coder, "the list ends too soon");
        for (uint32_t i = 0; leaf->list && i < leaf->saved_count && found < count_of(leaf) && wu_code_ok(coder);
             i++) {
            ptrdiff_t offset = offset_of(leaf, i);
            if (offset >= 0) memset(plan->sources + offset, WU_FROM_SAVE, leaf->element.size);
            found += offset >= 0;
        }
        plan->incomplete |= found < count_of(leaf);
    }
}

static WuDataPlan *plan_for(WuCoder *coder, const WuType *type, bool loose) {
    WuLegendEntry *entry = wu_legend_entry(coder, WU_LEGEND_TYPES, (uintptr_t)type, type->name);
    if (!entry || entry->plan) return entry ? entry->plan : NULL;
    WuSavePart *all = wu_code_part(coder, coder->top, "data", WU_PART_SECTION);
    WuDataPlan *plan = entry->plan =
        new_plan(coder, type, wu_code_part(coder, all, entry->saved_name, WU_PART_SECTION));
    if (!plan) return NULL;
    plan->count = wu_code_part(coder, plan->section, "#count", WU_PART_INTEGERS);
    WuProblem problem;
    plan->incomplete = !loose && !wu_type_is_covered(type, &problem);
    if (wu_loading(coder)) match_lists(coder, plan);
    else write_shapes(coder, plan);
    if (wu_saving(coder)) wu_code_put(coder, plan->count, (WuSaveValue){.integer = 0});
    if (wu_saving(coder) && plan->incomplete) wu_code_complain(coder, "%s", problem.text);
    return plan;
}

static void follow_plan(WuCoder *coder, const WuDataPlan *plan, char *object) {
    for (const WuLeaf *leaf = plan->leaves; leaf; leaf = leaf->next) {
        for (uint32_t i = 0; leaf->list && i < leaf->saved_count && wu_code_ok(coder); i++) {
            ptrdiff_t offset = offset_of(leaf, i);
            if (wu_saving(coder)) wu_leaf_put(coder, plan, leaf, object + offset);
            else wu_leaf_take(coder, plan, leaf, offset < 0 ? NULL : object + offset);
        }
    }
    if (!wu_code_ok(coder)) return;
    if (wu_saving(coder)) {
        if (plan->count) plan->count->only.integer++;
    } else if (!coder->transfer->check(coder->transfer, plan->type, object)) {
        coder->latest = plan->section;
        wu_code_refuse(coder, "this %s holds a value that the game can't use", plan->type->name);
    }
}

static void code_data(WuCoder *coder, const WuType *type, void *object, bool loose) {
    if (wu_hashing(coder)) wu_hash_fields(&coder->hasher, type, object);
    const WuDataPlan *plan = wu_hashing(coder) || !type ? NULL : plan_for(coder, type, loose);
    if (plan) follow_plan(coder, plan, object);
}

void wu_code_data(WuCoder *coder, const WuType *type, void *object) { code_data(coder, type, object, false); }

void wu_code_loose_data(WuCoder *coder, const WuType *type, void *object) {
    code_data(coder, type, object, true);
}

const WuDataPlan *wu_loaded_plan(WuCoder *coder, const WuType *type) {
    const WuLegendEntry *entry = type ? wu_legend_entry(coder, WU_LEGEND_TYPES, (uintptr_t)type, NULL) : NULL;
    return entry ? entry->plan : NULL;
}

void wu_code_check_data(WuCoder *coder) {
    for (uint32_t i = 0; wu_code_ok(coder) && i < coder->legends->all[WU_LEGEND_TYPES].count; i++) {
        const WuLegendEntry *entry = &coder->legends->all[WU_LEGEND_TYPES].entries[i];
        const WuDataPlan *plan = entry->address ? plan_for(coder, entry->name->descriptor, true) : NULL;
        char *object = plan && plan->count ? wu_code_allocate(coder, 1, plan->type->size) : NULL;
        if (!object) continue;
        /* With no list to run out, one is as good as any number. */
        int64_t count = plan->count->type == WU_PART_INTEGERS ? plan->count->only.integer : 0;
        bool reads = false;
        for (const WuLeaf *leaf = plan->leaves; leaf; leaf = leaf->next) reads |= leaf->list != NULL;
        for (int64_t done = 0; done < count && (reads || !done) && wu_code_ok(coder); done++)
            follow_plan(coder, plan, memset(object, 0, plan->type->size));
    }
}

const WuDataPlan *wu_code_old_data(WuCoder *coder, WuSavePart *section, const WuType *type, void *object) {
    WuDataPlan *plan = new_plan(coder, type, section);
    if (!plan) return NULL;
    match_lists(coder, plan);
    follow_plan(coder, plan, object);
    return plan;
}

void wu_plan_copy(const WuDataPlan *plan, WuSource source, void *to, const void *from) {
    for (uint32_t i = 0; i < plan->type->size; i++)
        if (plan->sources[i] == source) ((char *)to)[i] = ((const char *)from)[i];
}

static void visit_within(const WuType *type, char *object, size_t start, WuHandleVisitor *visit, void *user) {
    for (const WuField *field = type->fields; field && field < type->fields + type->field_count; field++) {
        bool is_handle = field->type == WU_FIELD_ENTITY || field->type == WU_FIELD_HANDLE;
        if (!is_handle && field->type != WU_FIELD_STRUCT) continue;
        for (size_t at = 0; at < field->size; at += wu_field_element_size(field)) {
            size_t offset = start + field->offset + at;
            if (is_handle) visit(user, field->type, offset, (WuEntity *)(void *)(object + offset));
            else visit_within(field->inner, object, offset, visit, user);
        }
    }
}

void wu_visit_handles(const WuType *type, void *object, WuHandleVisitor *visit, void *user) {
    visit_within(type, object, 0, visit, user);
}
