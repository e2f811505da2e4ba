/* From above, an outline is a box, a cylinder or a fence of upright triangles. From the side it is cut at its
 * corners into upright strips, each between two of its edges, and a strip is a box, a ramp, or with a sloping
 * underside a mesh. */
#include "tile/pieces.h"

#include <stdlib.h>

/* Points are rounded to this share of a pixel, so that edges which were meant to be level or upright are. */
#define FINEST (1.0f / 16)

typedef struct Cutter {
    WuHeap *heap;
    WuPieces *pieces;
    bool one_way;
    uint32_t count;
    WuVec2 points[WU_MAX_OUTLINE_POINTS];
} Cutter;

static WuVec2 end_of(const Cutter *cutter, uint32_t edge) {
    return cutter->points[edge + 1 < cutter->count ? edge + 1 : 0];
}

static bool add_piece(const Cutter *cutter, WuPiece piece) {
    piece.one_way = cutter->one_way;
    WuPiece *added = wu_array_push(cutter->heap, cutter->pieces);
    if (added) *added = piece;
    else wu_heap_free(cutter->heap, piece.surface);
    return added != NULL;
}

/* Fills in two triangles of the band between a line and its copy `by` away. */
static WuTriangle *put_band(WuTriangle *next, WuVec3 from, WuVec3 to, WuVec3 by) {
    next[0] = wu_triangle_of(from, to, wu_add(to, by));
    next[1] = wu_triangle_of(from, wu_add(to, by), wu_add(from, by));
    return next + 2;
}

static bool add_from_above(const Cutter *cutter, bool round) {
    WuPiece piece = {.box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}}, .round = round};
    bool square = cutter->count == 4;
    for (uint32_t i = 0; i < cutter->count; i++) {
        WuVec2 point = cutter->points[i], next = end_of(cutter, i);
        piece.box = (WuPixelBox){{wu_min(piece.box.low.x, point.x), wu_min(piece.box.low.y, point.y)},
                                 {wu_max(piece.box.high.x, point.x), wu_max(piece.box.high.y, point.y)}};
        square &= point.x == next.x || point.y == next.y;
    }
    if (round || square) return add_piece(cutter, piece);
    piece.surface = wu_mesh_begin(cutter->heap, 2 * cutter->count);
    if (!piece.surface) return false;
    WuVec2 middle = {(piece.box.low.x + piece.box.high.x) / 2, (piece.box.low.y + piece.box.high.y) / 2};
    WuTriangle *next = piece.surface->triangles;
    for (uint32_t i = 0; i < cutter->count; i++) {
        WuVec2 from = cutter->points[i], to = end_of(cutter, i);
        next = put_band(next, wu_vec3(WU_PIXELS(from.x - middle.x), 0, WU_PIXELS(from.y - middle.y)),
                        wu_vec3(WU_PIXELS(to.x - middle.x), 0, WU_PIXELS(to.y - middle.y)),
                        wu_vec3(0, WU_TILE_HEIGHT, 0));
    }
    wu_mesh_finish(piece.surface);
    return add_piece(cutter, piece);
}

static float y_on(const Cutter *cutter, uint32_t edge, float x) {
    WuVec2 from = cutter->points[edge], to = end_of(cutter, edge);
    return x == to.x ? to.y : from.y + (to.y - from.y) * ((x - from.x) / (to.x - from.x));
}

static bool has_wall_at(const Cutter *cutter, float x) {
    for (uint32_t i = 0; i < cutter->count; i++)
        if (cutter->points[i].x == x && end_of(cutter, i).x == x) return true;
    return false;
}

/* At its left and its right, with y down. */
typedef struct Strip {
    float x[2], top[2], bottom[2];
} Strip;

/* It has an end only where the outline has one, since a face between two strips would be a seam. */
static WuSurface *make_hollow_strip(const Cutter *cutter, const Strip *strip, WuPixelBox box) {
    WuVec3 tops[2], bottoms[2], through = {0, 0, 2 * WU_TILE_DEPTH};
    bool ends[2];
    for (int i = 0; i < 2; i++) {
        float x = WU_PIXELS(strip->x[i] - (box.low.x + box.high.x) / 2);
        tops[i] = wu_vec3(x, WU_PIXELS(box.high.y - strip->top[i]), -WU_TILE_DEPTH);
        bottoms[i] = wu_vec3(x, WU_PIXELS(box.high.y - strip->bottom[i]), -WU_TILE_DEPTH);
        ends[i] = strip->bottom[i] > strip->top[i] && has_wall_at(cutter, strip->x[i]);
    }
    WuSurface *mesh = wu_mesh_begin(cutter->heap, 4u + 2u * ends[0] + 2u * ends[1]);
    if (!mesh) return NULL;
    WuTriangle *next =
        put_band(put_band(mesh->triangles, tops[0], tops[1], through), bottoms[0], bottoms[1], through);
    for (int i = 0; i < 2; i++)
        if (ends[i]) next = put_band(next, bottoms[i], tops[i], through);
    wu_mesh_finish(mesh);
    return mesh;
}

static WuSurface *make_ramp(const Cutter *cutter, const Strip *strip, WuPixelBox box) {
    WuSurface *ramp =
        wu_heights_begin(cutter->heap, 2, 2, (WuVec2){WU_PIXELS(box.high.x - box.low.x) / 2, WU_TILE_DEPTH});
    for (int i = 0; ramp && i < 4; i++) ramp->heights[i] = WU_PIXELS(box.high.y - strip->top[i % 2]);
    if (ramp) wu_heights_finish(ramp);
    return ramp;
}

static bool add_strip(const Cutter *cutter, uint32_t top, uint32_t bottom, float left, float right) {
    Strip strip = {.x = {left, right}};
    for (int i = 0; i < 2; i++) {
        strip.top[i] = y_on(cutter, top, strip.x[i]);
        strip.bottom[i] = wu_max(y_on(cutter, bottom, strip.x[i]), strip.top[i]);
    }
    WuPiece piece = {
        .box = {{left, wu_min(strip.top[0], strip.top[1])}, {right, wu_max(strip.bottom[0], strip.bottom[1])}}};
    bool filled = cutter->one_way || strip.bottom[0] == strip.bottom[1];
    if (filled && strip.top[0] == strip.top[1]) return add_piece(cutter, piece);
    piece.surface =
        filled ? make_ramp(cutter, &strip, piece.box) : make_hollow_strip(cutter, &strip, piece.box);
    return piece.surface && add_piece(cutter, piece);
}

typedef struct Sorted {
    float value;
    uint32_t index;
} Sorted;

static int compare(const void *first, const void *second) {
    const Sorted *a = first, *b = second;
    if (a->value != b->value) return a->value < b->value ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/* Between two neighbouring corners, the edges from the top down go in and out by turns. For each that goes in,
 * this gives the one that goes out, plus one; for the others, 0. */
static void pair_edges(const Cutter *cutter, float left, float right, uint16_t *partners) {
    Sorted crossing[WU_MAX_OUTLINE_POINTS];
    uint32_t count = 0;
    for (uint32_t edge = 0; edge < cutter->count; edge++) {
        float from = cutter->points[edge].x, to = end_of(cutter, edge).x;
        if (wu_min(from, to) <= left && right <= wu_max(from, to))
            crossing[count++] = (Sorted){y_on(cutter, edge, (left + right) / 2), edge};
    }
    qsort(crossing, count, sizeof *crossing, compare);
    for (uint32_t i = 0; i + 1 < count; i += 2)
        partners[crossing[i].index] = (uint16_t)(crossing[i + 1].index + 1);
}

/* A strip goes on for as long as its two edges face each other. */
static bool add_from_side(const Cutter *cutter) {
    Sorted corners[WU_MAX_OUTLINE_POINTS];
    for (uint32_t i = 0; i < cutter->count; i++) corners[i] = (Sorted){cutter->points[i].x, i};
    qsort(corners, cutter->count, sizeof *corners, compare);
    uint16_t before[WU_MAX_OUTLINE_POINTS] = {0};
    float since[WU_MAX_OUTLINE_POINTS] = {0};
    for (uint32_t i = 0; i < cutter->count; i++) {
        float x = corners[i].value;
        if (i + 1 < cutter->count && corners[i + 1].value == x) continue;
        uint16_t after[WU_MAX_OUTLINE_POINTS] = {0};
        if (i + 1 < cutter->count) pair_edges(cutter, x, corners[i + 1].value, after);
        for (uint32_t edge = 0; edge < cutter->count; edge++) {
            if (before[edge] == after[edge]) continue;
            if (before[edge] && !add_strip(cutter, edge, before[edge] - 1u, since[edge], x)) return false;
            before[edge] = after[edge];
            since[edge] = x;
        }
    }
    return true;
}

static float rounded(float pixels) { return floorf(pixels / FINEST + 0.5f) * FINEST; }

bool wu_pieces_add(WuHeap *heap, WuPieces *pieces, const WuMapOutline *outline, const WuStamp *stamp,
                   bool side_view) {
    Cutter cutter = {heap, pieces, outline->one_way, .count = 0};
    for (uint32_t i = 0; i < outline->point_count && i < WU_MAX_OUTLINE_POINTS; i++) {
        WuVec2 share = outline->points[i];
        WuVec2 point = {rounded(stamp->corner.x + stamp->across.x * share.x + stamp->down.x * share.y),
                        rounded(stamp->corner.y + stamp->across.y * share.x + stamp->down.y * share.y)};
        const WuVec2 *last = cutter.count ? &cutter.points[cutter.count - 1] : NULL;
        if (!last || last->x != point.x || last->y != point.y) cutter.points[cutter.count++] = point;
    }
    if (cutter.count < 3) return true;
    return side_view ? add_from_side(&cutter) : add_from_above(&cutter, outline->round);
}

void wu_pieces_free(WuHeap *heap, WuPieces *pieces) {
    for (uint32_t i = 0; i < pieces->count; i++) wu_heap_free(heap, pieces->items[i].surface);
    wu_heap_free(heap, pieces->items);
    *pieces = (WuPieces){0};
}
