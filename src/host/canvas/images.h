/* The image files of forms. */
#ifndef WU_CANVAS_IMAGES_H
#define WU_CANVAS_IMAGES_H

#include <windup/log.h>

#define WU_MAX_IMAGE_SIZE 4096
#define WU_MAX_IMAGE_BYTES ((size_t)128 << 20)

/* RGBA pixels for stbi_image_free, or NULL with the problem. */
uint8_t *wu_image_read(const char *path, int *width, int *height, WuProblem *problem);

#endif
