/* Writes small glTF files on the stage. Accessors are numbered from 0 in the order that they are added. */
#ifndef TESTS_LOOKS_GLTF_FILE_H
#define TESTS_LOOKS_GLTF_FILE_H

#include "stage.h"

/* `rest` is more of its JSON, such as "'componentType': 5126, 'type': 'VEC3'". */
void add_accessor(const void *bytes, size_t size, size_t count, const char *rest);
#define add_floats(width, ...) \
    add_float_array(width, (float[]){__VA_ARGS__}, WU_COUNT(((float[]){__VA_ARGS__})))
void add_float_array(size_t width, const float *numbers, size_t count);
/* Three accessors: the corners, normals and image coordinates of a square metre that faces +Z, from its origin
 * to (1, 1). SQUARE is a primitive's members for it, if those are the first. */
void add_square(void);
#define SQUARE "'attributes': {'POSITION': 0, 'NORMAL': 1, 'TEXCOORD_0': 2}, 'mode': 5"
/* A row of pixels, each as 0xAABBGGRR. */
void write_row(const char *name, const uint32_t *pixels, int count);
/* With the accessors so far, which are then forgotten. Gives its path. */
const char *write_model(const char *name, const char *members);

#endif
