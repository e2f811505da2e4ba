/* Tweens of a struct's members. A member is known by its offset, and in a save by the names that lead to it. */
#include "tween/state.h"

#include "base/legend.h"
#include <windup/procedure.h>

/* One element of a field, in a struct that begins at `base` within the outermost. */
typedef struct Member {
    const WuField *field;
    uint32_t element;
    size_t base;
} Member;

/* The field is NULL if none covers that offset. */
static Member member_at(const WuType *type, size_t base, size_t offset) {
    for (const WuField *field = type->fields; field && field < type->fields + type->field_count; field++) {
        size_t within = offset - base - field->offset;
        if (within < field->size)
            return (Member){field, (uint32_t)(within / wu_field_element_size(field)), base};
    }
    return (Member){0};
}

static size_t offset_of(Member member) {
    return member.base + member.field->offset + (size_t)member.element * wu_field_element_size(member.field);
}

static Member innermost(const WuType *type, size_t offset) {
    Member member = member_at(type, 0, offset);
    while (member.field && member.field->type == WU_FIELD_STRUCT)
        member = member_at(member.field->inner, offset_of(member), offset);
    return member;
}

static bool can_tween(const WuField *field) {
    return field && field->type > WU_FIELD_BOOL && field->type <= WU_FIELD_COLOR && !field->names &&
           !field->inner;
}

static WuTweenValue widen(WuValue value) {
    if (value.type <= WU_FIELD_UINT64) return (WuTweenValue){{(double)value.integer}};
    if (value.type <= WU_FIELD_DOUBLE) return (WuTweenValue){{value.real}};
    WuTweenValue wide = {0};
    for (uint32_t i = 0; i < value.length; i++) wide.parts[i] = (double)value.floats[i];
    return wide;
}

static char *data_of(WuContext *cx, const WuTweenTarget *target) {
    if (target->what == WU_TWEENED_SHARED_FIELD) return wu_find_shared_data(cx, target->type);
    return cx->type == target->type ? cx->data : NULL;
}

bool wu_field_target_read(WuContext *cx, const WuTweenTarget *target, WuTweenValue *value) {
    const char *data = data_of(cx, target);
    Member member = innermost(target->type, (size_t)target->id);
    if (data) *value = widen(wu_field_get(member.field, data + member.base, member.element));
    return data != NULL;
}

/* An overshoot that an integer can't hold leaves it as it was. */
bool wu_field_target_write(WuContext *cx, const WuTweenTarget *target, WuTweenValue value) {
    char *data = data_of(cx, target);
    if (!data) return false;
    Member member = innermost(target->type, (size_t)target->id);
    double low = member.field->ranged ? member.field->low : -9e18,
           high = member.field->ranged ? member.field->high : 9e18;
    WuValue narrow = {.real = fmin(fmax(value.parts[0], low), high)};
    narrow.integer = (int64_t)floor(fmin(fmax(narrow.real, -9e18), 9e18) + 0.5);
    for (size_t i = 0; i < WU_COUNT(narrow.floats); i++)
        narrow.floats[i] = (float)fmin(fmax(value.parts[i], low), high);
    wu_field_set(member.field, data + member.base, member.element, &narrow);
    return true;
}

WuTween wu_start_field_tween(WuContext *cx, const WuType *type, size_t offset, const void *to, size_t size,
                             const WuTweening *how) {
    const WuActor *owner = wu_actor_alive(cx->world, cx->self);
    if (!owner || !type || !to) return (WuTween){0};
    Member member = innermost(type, offset);
    if (!can_tween(member.field) || wu_field_element_size(member.field) != size) {
        wu_report(cx, WU_ERROR_TYPE,
                  "a tween needs a number, or all of a vector or colour, that is among the WU_FIELDS of %s",
                  type->name);
        return (WuTween){0};
    }
    bool own = cx->type == type;
    if (!own && !wu_find_shared_data(cx, type)) {
        wu_report(cx, WU_ERROR_TYPE, "a tween's %s is neither this context's data nor shared", type->name);
        return (WuTween){0};
    }
    WuTweening timing = how ? *how : (WuTweening){0};
    timing.real_time |= own && wu_actor_store(cx->world, owner)->role == WU_ROLE_FORM;
    WuField lone = {.type = member.field->type,
                    .size = (uint32_t)size,
                    .strides = {(uint32_t)size, (uint32_t)size, (uint32_t)size}};
    WuTweenTarget target = {own ? WU_TWEENED_OWN_FIELD : WU_TWEENED_SHARED_FIELD,
                            own ? cx->self : (WuEntity){0}, offset, type};
    return wu_tween_start(cx, target, widen(wu_field_get(&lone, to, 0)), &timing);
}

/* A list of names and elements, from the outermost struct inwards, that ends with no name. */
bool wu_field_target_state(WuCoder *coder, WuTweenTarget *target) {
    const WuType *type = target->type = wu_code_type(coder, "type", target->type, WU_NAME_OF_WuData, NULL);
    Member member = {0};
    for (size_t base = 0; wu_code_ok(coder);) {
        Member next =
            type && !wu_loading(coder) ? member_at(type, base, (size_t)target->id) : (Member){.base = base};
        const char *name = wu_code_string(coder, "field", next.field ? next.field->name : NULL);
        if (!name) break;
        wu_code(coder, "element", next.element);
        if (wu_loading(coder)) next.field = type ? wu_field_find(type, name) : NULL;
        member = next.field && next.element < wu_field_length(next.field) ? next : (Member){0};
        type = member.field && member.field->type == WU_FIELD_STRUCT ? member.field->inner : NULL;
        base = type ? offset_of(member) : 0;
    }
    if (can_tween(member.field)) target->id = offset_of(member);
    return can_tween(member.field);
}
