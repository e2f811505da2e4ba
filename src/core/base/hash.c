#include "base/hash.h"

static void hash_bytes(WuHasher *hasher, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) wu_hash_integer(hasher, (unsigned char)bytes[i]);
    wu_hash_integer(hasher, length);
}

void wu_hash_text(WuHasher *hasher, const char *text) { hash_bytes(hasher, text, text ? strlen(text) : 0); }

static void hash_value(WuHasher *hasher, const WuField *field, const WuValue *value) {
    switch (value->type) {
    case WU_FIELD_FLOAT:
    case WU_FIELD_DOUBLE: wu_hash_double(hasher, value->real); break;
    case WU_FIELD_VEC2:
    case WU_FIELD_VEC3:
    case WU_FIELD_COLOR:
        for (uint32_t i = 0; i < value->length; i++) wu_hash_float(hasher, value->floats[i]);
        break;
    case WU_FIELD_ROW:
    case WU_FIELD_STRUCT:
        if (value->inner) wu_hash_fields(hasher, field->inner, value->inner);
        break;
    case WU_FIELD_TRANSIENT: break;
    case WU_FIELD_HANDLE:
    case WU_FIELD_ENTITY: wu_hash_entity(hasher, value->entity); break;
    case WU_FIELD_TEXT: hash_bytes(hasher, value->text, value->length); break;
    default: wu_hash_integer(hasher, (uint64_t)value->integer);
    }
}

void wu_hash_fields(WuHasher *hasher, const WuType *type, const void *object) {
    for (uint32_t i = 0; type && i < type->field_count; i++) {
        for (uint32_t element = 0, length = wu_field_length(&type->fields[i]); element < length; element++) {
            WuValue value = wu_field_get(&type->fields[i], object, element);
            hash_value(hasher, &type->fields[i], &value);
        }
    }
}
