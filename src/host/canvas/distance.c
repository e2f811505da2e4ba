/* Each texel keeps the way to the nearest point of the outline. Texels that the outline crosses find it from
 * their coverage and its slope; two sweeps then hand those points on to the rest. */
#include "canvas/distance.h"

#include <stdlib.h>
#include <windup/math.h>

#define FAR 1e4f

typedef struct Field {
    WuCoverage coverage;
    int spread, width, height;
    WuVec2 *ways;
} Field;

static float covered(const Field *field, int x, int y) {
    x -= field->spread, y -= field->spread;
    const WuCoverage *coverage = &field->coverage;
    if (x < 0 || y < 0 || x >= coverage->width || y >= coverage->height) return 0;
    return (float)coverage->pixels[y * coverage->pitch + x] / 255;
}

static WuVec2 way_to_outline(const Field *field, int x, int y) {
    float here = covered(field, x, y);
    /* An outline that runs exactly between two texels belongs to the one inside. */
    bool borders_nothing = here == 1 && (covered(field, x - 1, y) == 0 || covered(field, x + 1, y) == 0 ||
                                         covered(field, x, y - 1) == 0 || covered(field, x, y + 1) == 0);
    if (here == 0 || (here == 1 && !borders_nothing)) return (WuVec2){FAR, FAR};
    WuVec2 slope = {0, 0};
    for (int i = -1; i <= 1; i++) {
        float weight = i ? 1 : 1.414f;
        slope.x += weight * (covered(field, x + 1, y + i) - covered(field, x - 1, y + i));
        slope.y += weight * (covered(field, x + i, y + 1) - covered(field, x + i, y - 1));
    }
    float length = sqrtf(slope.x * slope.x + slope.y * slope.y);
    if (length == 0) return (WuVec2){0.5f - here, 0};
    return (WuVec2){slope.x / length * (0.5f - here), slope.y / length * (0.5f - here)};
}

static float squared(WuVec2 v) { return v.x * v.x + v.y * v.y; }

static void borrow(WuVec2 *way, int width, int right, int down) {
    WuVec2 other = way[down * width + right];
    other = (WuVec2){other.x + (float)right, other.y + (float)down};
    if (squared(other) < squared(*way)) *way = other;
}

/* `step` is 1 to go down the rows and -1 to go up. */
static void sweep(Field *field, int step) {
    int width = field->width;
    for (int y = step > 0 ? 1 : field->height - 2; y > 0 && y < field->height - 1; y += step) {
        WuVec2 *row = &field->ways[y * width];
        for (int x = 1; x < width - 1; x++) {
            for (int right = -1; right <= 1; right++) borrow(&row[x], width, right, -step);
            borrow(&row[x], width, -1, 0);
        }
        for (int x = width - 2; x > 0; x--) borrow(&row[x], width, 1, 0);
    }
}

uint8_t *wu_distance_field(WuCoverage coverage, int spread) {
    Field field = {coverage, spread, coverage.width + 2 * spread, coverage.height + 2 * spread, NULL};
    int count = field.width * field.height;
    uint8_t *pixels = calloc((size_t)count, 4);
    field.ways = calloc((size_t)count, sizeof(WuVec2));
    if (pixels && field.ways) {
        for (int i = 0; i < count; i++)
            field.ways[i] = way_to_outline(&field, i % field.width, i / field.width);
        sweep(&field, 1);
        sweep(&field, -1);
        for (int i = 0; i < count; i++) {
            float distance = sqrtf(squared(field.ways[i]));
            if (covered(&field, i % field.width, i / field.width) < 0.5f) distance = -distance;
            pixels[i * 4 + 3] = wu_share_byte(0.5f + distance / (float)(2 * spread));
        }
    }
    free(field.ways);
    return pixels;
}
