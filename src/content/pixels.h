/* Makes an image smaller. */
#ifndef WU_CONTENT_PIXELS_H
#define WU_CONTENT_PIXELS_H

#include <windup/prefab.h>

/* Fills `width` x `height` RGBA pixels, whose rows are `pitch` bytes apart. Each is the mean of the part of
 * `image` that it covers. */
void wu_shrink_image(const WuTexture *image, uint8_t *pixels, uint32_t width, uint32_t height, size_t pitch);

#endif
