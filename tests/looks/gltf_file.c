#include "gltf_file.h"

#include <stb_image_write.h>
#include <stdio.h>

static char buffer[1 << 18], accessors[8192];
static size_t buffer_size;

void add_accessor(const void *bytes, size_t size, size_t count, const char *rest) {
    size_t length = strlen(accessors);
    (void)snprintf(accessors + length, sizeof accessors - length,
                   "%s{'bufferView': 0, 'byteOffset': %zu, 'count': %zu, %s}", length ? ", " : "", buffer_size,
                   count, rest);
    cr_assert_leq(buffer_size + size, sizeof buffer);
    memcpy(buffer + buffer_size, bytes, size);
    buffer_size += (size + 3) / 4 * 4;
}

void add_float_array(size_t width, const float *numbers, size_t count) {
    static const char *const types[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4"};
    char rest[64];
    (void)snprintf(rest, sizeof rest, "'componentType': 5126, 'type': '%s'", types[width]);
    add_accessor(numbers, count * sizeof *numbers, count / width, rest);
}

void add_square(void) {
    add_floats(3, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0);
    add_floats(3, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1);
    add_floats(2, 0, 1, 1, 1, 0, 0, 1, 0);
}

void write_row(const char *name, const uint32_t *pixels, int count) {
    cr_assert(stbi_write_png(write_bytes(name, "", 0), count, 1, 4, pixels, 0));
}

const char *write_model(const char *name, const char *members) {
    char bin[64], json[1 << 16];
    (void)snprintf(bin, sizeof bin, "%s.bin", name);
    write_bytes(bin, buffer, buffer_size);
    (void)snprintf(json, sizeof json,
                   "{'asset': {'version': '2.0'}, 'buffers': [{'uri': '%s', 'byteLength': %zu}],\n"
                   "'bufferViews': [{'buffer': 0, 'byteLength': %zu}],\n'accessors': [%s],\n%s}",
                   bin, buffer_size, buffer_size, accessors, members);
    buffer_size = 0;
    accessors[0] = 0;
    return write_json(name, json);
}
