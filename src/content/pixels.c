#include "pixels.h"

/* Along one side, in units that make both sizes whole: an old pixel is `new_size` long, and a new one
 * `old_size`. */
static uint32_t overlap(uint32_t old_index, uint32_t old_size, uint32_t new_index, uint32_t new_size) {
    uint32_t old_begin = old_index * new_size, old_end = old_begin + new_size;
    uint32_t new_begin = new_index * old_size, new_end = new_begin + old_size;
    return (old_end < new_end ? old_end : new_end) - (old_begin > new_begin ? old_begin : new_begin);
}

static void fill_pixel(const WuTexture *image, uint32_t x, uint32_t y, uint32_t width, uint32_t height,
                       uint8_t *pixel) {
    uint64_t sums[4] = {0}, whole = (uint64_t)image->width * image->height;
    for (uint32_t row = y * image->height / height; row * height < (y + 1) * image->height; row++) {
        uint64_t down = overlap(row, image->height, y, height);
        for (uint32_t column = x * image->width / width; column * width < (x + 1) * image->width; column++) {
            uint64_t share = down * overlap(column, image->width, x, width);
            const uint8_t *old = image->pixels + ((size_t)row * image->width + column) * 4;
            for (int i = 0; i < 4; i++) sums[i] += share * old[i];
        }
    }
    for (int i = 0; i < 4; i++) pixel[i] = (uint8_t)((sums[i] + whole / 2) / whole);
}

void wu_shrink_image(const WuTexture *image, uint8_t *pixels, uint32_t width, uint32_t height, size_t pitch) {
    if (!image->width || !image->height) return;
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++) fill_pixel(image, x, y, width, height, pixels + y * pitch + x * 4);
}
