/* Where a glTF file keeps its numbers and images: buffers, views into them, and accessors. */
#include "gltf_reader.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A float holds any index below this exactly. */
#define MOST_ELEMENTS (1 << 24)

enum { INT8 = 5120, UINT8, INT16, UINT16, UINT32 = 5125, FLOAT32 };

bool wu_gltf_did(const WuGltf *gltf, WuJson place, bool done) {
    if (!done) wu_json_fail(place, "%s", gltf->model->cause.text);
    return done;
}

WuJson wu_gltf_item(const WuGltf *gltf, const char *list, WuJson reference) {
    int64_t index = wu_json_integer(reference, -1, 0, INT32_MAX);
    if (index < 0) return (WuJson){.file = reference.file};
    WuJson item = wu_json_item(wu_json_member(gltf->root, list), (size_t)index);
    if (!item.value) wu_json_fail(reference, "there is no %s[%d]", list, (int)index);
    return item;
}

WuJson wu_gltf_extension(WuJson object, const char *name) {
    return wu_json_member(wu_json_member(object, "extensions"), name);
}

static bool holds_data(const char *uri) { return strncmp(uri, "data:", 5) == 0; }

/* A space in a file's name is written "%20". */
static const char *file_name(WuJson place, char name[WU_PATH_SIZE]) {
    const char *from = wu_json_text(place, "", WU_PATH_SIZE);
    for (char *to = name; (*to = *from); to++, from++) {
        if (*from != '%' || !isxdigit((unsigned char)from[1]) || !isxdigit((unsigned char)from[2])) continue;
        *to = (char)strtol((char[]){from[1], from[2], 0}, NULL, 16);
        from += 2;
    }
    return name;
}

static WuBytes decode_data(WuJson place) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *text = strstr(wu_json_text(place, "", SIZE_MAX), ";base64,");
    text = text ? text + strlen(";base64,") : "?";
    size_t length = strspn(text, digits);
    if (text[length + strspn(text + length, "=")]) wu_json_fail(place, "its data isn't base64");
    WuBytes bytes = {wu_json_ok(place) ? malloc(length / 4 * 3 + 3) : NULL, 0};
    if (!bytes.data) wu_json_fail(place, "out of memory");
    uint8_t values[UINT8_MAX + 1] = {0};
    for (uint8_t i = 0; digits[i]; i++) values[(uint8_t)digits[i]] = i;
    uint32_t bits = 0;
    for (size_t i = 0; bytes.data && i < length; i++) {
        bits = bits << 6 | values[(uint8_t)text[i]];
        if (i % 4) bytes.data[bytes.size++] = (char)(uint8_t)(bits >> (6 - i % 4 * 2));
    }
    return bytes;
}

void wu_gltf_name_files(WuGltf *gltf) {
    static const char *const lists[] = {"buffers", "images"};
    char name[WU_PATH_SIZE];
    for (size_t i = 0; i < WU_COUNT(lists); i++) {
        WuJson list = wu_json_member(gltf->root, lists[i]);
        wu_json_item_count(list, WU_MAX_MODEL_IMAGES);
        for (WuJson item = {0}; wu_json_next_item(list, &item);) {
            WuJson uri = wu_json_member(item, "uri");
            if (!holds_data(wu_json_text(uri, "data:", SIZE_MAX)))
                wu_gltf_did(gltf, uri, wu_model_file(gltf->model, file_name(uri, name)));
        }
    }
}

static WuGltfBytes buffer_bytes(WuGltf *gltf, WuJson reference) {
    WuJson buffer = wu_gltf_item(gltf, "buffers", reference), uri = wu_json_member(buffer, "uri");
    if (!wu_json_present(uri)) return wu_json_present(buffer) && !buffer.index ? gltf->chunk : (WuGltfBytes){0};
    WuBytes *bytes = &gltf->buffers[buffer.index];
    if (!bytes->data && holds_data(wu_json_text(uri, "", SIZE_MAX))) {
        *bytes = decode_data(uri);
    } else if (!bytes->data) {
        char name[WU_PATH_SIZE];
        const char *path = wu_model_file(gltf->model, file_name(uri, name));
        wu_gltf_did(gltf, uri,
                    path &&
                        wu_file_read(path, WU_MAX_MODEL_BYTES - gltf->byte_count, bytes, &gltf->model->cause));
        gltf->byte_count += bytes->size;
    }
    return (WuGltfBytes){(const uint8_t *)bytes->data, bytes->size};
}

static uint64_t size_at(WuJson place) { return (uint64_t)wu_json_integer(place, 0, 0, UINT32_MAX); }

static WuGltfBytes view_bytes(WuGltf *gltf, WuJson view) {
    WuGltfBytes buffer = buffer_bytes(gltf, wu_json_required(view, "buffer"));
    uint64_t start = size_at(wu_json_member(view, "byteOffset")),
             size = size_at(wu_json_required(view, "byteLength"));
    if (start + size > buffer.size || !buffer.data)
        wu_json_fail(view, "it ends at byte %" PRIu64 ", and its buffer is cut short at %zu", start + size,
                     buffer.size);
    return wu_json_ok(view) && buffer.data ? (WuGltfBytes){buffer.data + start, (size_t)size}
                                           : (WuGltfBytes){0};
}

const WuTexture *wu_gltf_image(WuGltf *gltf, WuJson reference) {
    WuJson image = wu_gltf_item(gltf, "images", reference), uri = wu_json_member(image, "uri");
    if (!wu_json_present(image)) return NULL;
    const WuTexture **texture = &gltf->images[image.index];
    if (*texture) return *texture;
    char name[WU_PATH_SIZE];
    (void)snprintf(name, sizeof name, "images[%zu]", image.index);
    WuBytes data = {0};
    WuGltfBytes bytes = {0};
    if (!uri.value) {
        bytes = view_bytes(gltf, wu_gltf_item(gltf, "bufferViews", wu_json_required(image, "bufferView")));
    } else if (holds_data(wu_json_text(uri, "", SIZE_MAX))) {
        data = decode_data(uri);
        bytes = (WuGltfBytes){(const uint8_t *)data.data, data.size};
    } else {
        file_name(uri, name);
    }
    if (wu_json_ok(image)) *texture = wu_model_image(gltf->model, name, bytes.data, bytes.size);
    wu_bytes_free(&data);
    wu_gltf_did(gltf, image, *texture);
    return *texture;
}

typedef struct Format {
    int type;
    uint32_t width;
    bool normalized;
} Format;

static Format format_of(WuJson object, uint32_t width) {
    WuJson type = wu_json_required(object, "componentType");
    Format format = {(int)wu_json_integer(type, FLOAT32, INT8, FLOAT32), width,
                     wu_json_bool(wu_json_member(object, "normalized"), false)};
    if (format.type == UINT32 - 1) wu_json_fail(type, "glTF has no such type");
    return format;
}

/* A normalised integer is a share of its type's largest. */
static float number_at(const uint8_t *bytes, Format format) {
    union {
        int8_t int8;
        int16_t int16;
        uint16_t uint16;
        uint32_t uint32;
        float float32;
    } stored;
    if (format.type >= UINT32) memcpy(&stored, bytes, 4);
    else memcpy(&stored, bytes, format.type >= INT16 ? 2 : 1);
    switch (format.type) {
    case INT8: return format.normalized ? wu_max((float)stored.int8 / INT8_MAX, -1) : (float)stored.int8;
    case UINT8: return (float)*bytes / (format.normalized ? 255.0f : 1);
    case INT16: return format.normalized ? wu_max((float)stored.int16 / INT16_MAX, -1) : (float)stored.int16;
    case UINT16: return (float)stored.uint16 / (format.normalized ? 65535.0f : 1);
    case UINT32: return (float)stored.uint32;
    default: return stored.float32;
    }
}

/* `source` has a view and an offset. Without a view, the numbers stay 0. */
static void read_numbers(WuGltf *gltf, WuJson source, Format format, uint32_t count, float *numbers) {
    WuJson view = wu_gltf_item(gltf, "bufferViews", wu_json_member(source, "bufferView"));
    if (!wu_json_present(view) || !count) return;
    WuGltfBytes bytes = view_bytes(gltf, view);
    size_t size = format.type >= UINT32 ? 4 : format.type >= INT16 ? 2 : 1;
    uint64_t start = size_at(wu_json_member(source, "byteOffset")),
             stride = (uint64_t)wu_json_integer(wu_json_member(view, "byteStride"), 0, 0, 252);
    if (!stride) stride = size * format.width;
    if (start + stride * (count - 1) + size * format.width > bytes.size)
        wu_json_fail(source, "it runs past the end of its view, which has %zu bytes", bytes.size);
    for (uint32_t i = 0; bytes.data && wu_json_ok(source) && i < count; i++)
        for (uint32_t k = 0; k < format.width; k++)
            *numbers++ = number_at(bytes.data + start + stride * i + size * k, format);
}

/* NULL after a fault. */
static float *allocate_numbers(WuGltf *gltf, WuJson place, size_t count) {
    if (wu_json_ok(place) && (gltf->number_count += count) > WU_MAX_GLTF_NUMBERS)
        wu_json_fail(place, "the accessors have more than %d numbers", WU_MAX_GLTF_NUMBERS);
    float *numbers = wu_json_ok(place) ? calloc(count + 1, sizeof *numbers) : NULL;
    if (!numbers) wu_json_fail(place, "out of memory");
    return numbers;
}

/* A sparse accessor lists some elements that take the place of its view's. */
static void read_sparse(WuGltf *gltf, WuJson sparse, Format format, const WuGltfArray *array) {
    uint32_t count = (uint32_t)wu_json_integer(wu_json_required(sparse, "count"), 0, 0, array->count);
    float *places = count ? allocate_numbers(gltf, sparse, (size_t)count * (format.width + 1)) : NULL;
    if (!places) return;
    WuJson indices = wu_json_required(sparse, "indices");
    read_numbers(gltf, indices, format_of(indices, 1), count, places);
    read_numbers(gltf, wu_json_required(sparse, "values"), format, count, places + count);
    for (uint32_t i = 0; i < count; i++) {
        if (places[i] >= 0 && places[i] < (float)array->count)
            memcpy(array->numbers + (size_t)places[i] * format.width, places + count + (size_t)i * format.width,
                   format.width * sizeof *places);
        else wu_json_fail(indices, "it names element %g of %u", (double)places[i], (unsigned)array->count);
    }
    free(places);
}

static WuGltfArray read_accessor(WuGltf *gltf, WuJson accessor) {
    static const char *const widths[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    WuGltfArray array = {
        .count = (uint32_t)wu_json_integer(wu_json_required(accessor, "count"), 0, 0, MOST_ELEMENTS),
        .width = (uint32_t)wu_json_choice(wu_json_required(accessor, "type"), 1, widths),
        .finite = true};
    Format format = format_of(accessor, array.width);
    size_t count = (size_t)array.count * array.width;
    array.numbers = allocate_numbers(gltf, accessor, count);
    if (!array.numbers) return (WuGltfArray){0};
    read_numbers(gltf, accessor, format, array.count, array.numbers);
    read_sparse(gltf, wu_json_member(accessor, "sparse"), format, &array);
    for (size_t i = 0; i < count; i++) {
        if (isfinite(array.numbers[i])) continue;
        array.numbers[i] = 0;
        array.finite = false;
    }
    return array;
}

WuGltfArray wu_gltf_array(WuGltf *gltf, WuJson reference, uint32_t least, uint32_t most) {
    WuJson accessor = wu_gltf_item(gltf, "accessors", reference);
    if (!wu_json_present(accessor)) return (WuGltfArray){0};
    WuGltfArray *array = &gltf->accessors[accessor.index];
    if (!array->numbers) *array = read_accessor(gltf, accessor);
    if (array->width < least || array->width > most)
        wu_json_fail(reference, "this needs %u numbers an element, and accessors[%zu] has %u", (unsigned)most,
                     accessor.index, (unsigned)array->width);
    return wu_json_ok(reference) ? *array : (WuGltfArray){0};
}

WuGltfArray wu_gltf_finite_array(WuGltf *gltf, WuJson reference, uint32_t width) {
    WuGltfArray array = wu_gltf_array(gltf, reference, width, width);
    if (array.finite) return array;
    if (array.numbers) wu_json_fail(reference, "one of its numbers isn't finite");
    return (WuGltfArray){0};
}
