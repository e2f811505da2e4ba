/* Making a height field. */
#include "base/hash.h"
#include "body/surface.h"

static uint32_t patches_along(uint32_t heights) { return (heights - 2) / WU_PATCH + 1; }

WuSurface *wu_heights_begin(WuHeap *heap, uint32_t columns, uint32_t rows, WuVec2 half) {
    size_t count = (size_t)columns * rows, nodes = (size_t)2 * patches_along(columns) * patches_along(rows);
    WuSurface *field = wu_heap_allocate(heap, sizeof *field + count * sizeof(float) + nodes * sizeof(WuBvhNode),
                                        WU_BLOCK_CONSTANT);
    if (!field) return NULL;
    WuVec2 cell = {2 * half.x / (float)(columns - 1), 2 * half.y / (float)(rows - 1)};
    *field = (WuSurface){.heights = (float *)(field + 1),
                         .count = (uint32_t)count,
                         .columns = columns,
                         .rows = rows,
                         .half = half,
                         .cell = cell,
                         .density = {1 / cell.x, 1 / cell.y}};
    field->nodes = (WuBvhNode *)(field->heights + count);
    return field;
}

static WuVec3 point_at(const WuSurface *field, uint32_t column, uint32_t row) {
    return wu_vec3((float)column * field->cell.x - field->half.x, field->heights[row * field->columns + column],
                   (float)row * field->cell.y - field->half.y);
}

WuTriangle wu_heights_triangle(const WuSurface *field, uint32_t index) {
    uint32_t far = index & 1, column = index / 2 % field->columns, row = index / 2 / field->columns;
    WuVec3 corner = point_at(field, column + far, row + far),
           along_x = point_at(field, column + 1 - far, row + far),
           along_z = point_at(field, column + far, row + 1 - far);
    float sign = far ? -1 : 1;
    WuVec2 gradient = {(along_x.y - corner.y) * field->density.x * sign,
                       (along_z.y - corner.y) * field->density.y * sign};
    return (WuTriangle){{{.point = corner}, {.point = along_x}, {.point = along_z}},
                        gradient,
                        wu_level_length(gradient.x, gradient.y),
                        INFINITY};
}

static uint32_t at_most(uint32_t value, uint32_t most) { return value < most ? value : most; }

static WuBvhNode patch_at(WuSurface *field, uint32_t left, uint32_t top) {
    uint32_t right = at_most(left + WU_PATCH, field->columns - 1),
             bottom = at_most(top + WU_PATCH, field->rows - 1);
    WuBox box = WU_NO_BOX;
    for (uint32_t row = top; row <= bottom; row++)
        for (uint32_t column = left; column <= right; column++)
            box = wu_box_joined(box, (WuBox){point_at(field, column, row), point_at(field, column, row)});
    /* The cells round it hold what is beyond its edges. */
    float grade = 0;
    for (uint32_t row = top - (top > 0); row < at_most(bottom + 1, field->rows - 1); row++)
        for (uint32_t i = 2 * (left - (left > 0)); i < 2 * at_most(right + 1, field->columns - 1); i++)
            grade = wu_max(grade, wu_heights_triangle(field, 2 * row * field->columns + i).grade);
    field->steepest = wu_max(field->steepest, grade);
    return (WuBvhNode){.low = box.low,
                       .high = box.high,
                       .right = top * field->columns + left,
                       .grade = grade,
                       .headroom = INFINITY};
}

void wu_heights_finish(WuSurface *field) {
    uint32_t patches = patches_along(field->columns) * patches_along(field->rows);
    WuBvhNode *leaf = field->nodes + patches;
    for (uint32_t row = 0; row < field->rows - 1; row += WU_PATCH)
        for (uint32_t column = 0; column < field->columns - 1; column += WU_PATCH)
            *leaf++ = patch_at(field, column, row);
    wu_bvh_build(field->nodes, patches);
    wu_bvh_sum_up(field->nodes, patches);
    WuHasher hasher = {0};
    for (uint32_t i = 0; i < field->count; i++) wu_hash_float(&hasher, field->heights[i]);
    field->digest = hasher.state;
}
