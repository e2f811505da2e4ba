/* From a tile's samples to its patches, and the borders between them. */
#include "way/freestanding.h"
#include "way/state.h"

enum { CELLS = WU_TILE_CELLS, LARGEST_SEED = 16, LONGEST_NOTCH = 6 };

/* A band of heights in a tile, as rows of bits: the samples that no patch has yet, and those that may share a
 * patch with the next one to the east, and to the south. */
typedef struct Sheet {
    uint32_t open[CELLS], east[CELLS], south[CELLS];
} Sheet;

/* Cells, by x and z. `high` is past the last. */
typedef struct Block {
    int32_t low[2], high[2];
} Block;

typedef struct Cutter {
    WuNavMesh *mesh;
    WuWays *ways;
    WuSquare square;
    bool failed;
    uint32_t chosen[CELLS][CELLS]; /* The samples of the present sheet, by z and x. */
} Cutter;

static WuSample *sample_at(const Cutter *cutter, int32_t x, int32_t z) {
    return &cutter->ways->sampling->samples.items[cutter->chosen[z][x]];
}

static const WuSample *beside(const Cutter *cutter, const WuSample *sample, uint32_t side) {
    return &cutter->ways->sampling->samples.items[sample->next[side]];
}

/* Takes from each cell its lowest sample that is left, if that is under `ceiling`. Returns the height of the
 * lowest that is still left. */
static float choose(Cutter *cutter, float ceiling) {
    const WuSampling *sampling = cutter->ways->sampling;
    float lowest = INFINITY;
    for (int32_t z = 0; z < CELLS; z++) {
        const uint32_t *first = &sampling->firsts[(z + WU_APRON) * WU_SAMPLED_SIDE + WU_APRON];
        for (int32_t x = 0; x < CELLS; x++, first++) {
            cutter->chosen[z][x] = 0;
            for (uint32_t i = first[0]; i < first[1]; i++) {
                WuSample *sample = &sampling->samples.items[i];
                if (sample->taken || sample->shunned) continue;
                sample->taken = !cutter->chosen[z][x] && sample->at.y < ceiling;
                if (sample->taken) cutter->chosen[z][x] = i;
                else lowest = wu_min(lowest, sample->at.y);
            }
        }
    }
    return lowest;
}

static Sheet sheet_of(const Cutter *cutter) {
    const WuSample *samples = cutter->ways->sampling->samples.items;
    Sheet sheet = {0};
    for (int32_t z = 0; z < CELLS; z++) {
        for (int32_t x = 0; x < CELLS; x++) {
            if (!cutter->chosen[z][x]) continue;
            const WuSample *sample = &samples[cutter->chosen[z][x]];
            uint32_t east = x + 1 < CELLS ? cutter->chosen[z][x + 1] : 0,
                     south = z + 1 < CELLS ? cutter->chosen[z + 1][x] : 0;
            sheet.open[z] |= 1u << x;
            sheet.east[z] |= (uint32_t)(sample->next[WU_EAST] == east && samples[east].cost == sample->cost)
                             << x;
            sheet.south[z] |= (uint32_t)(sample->next[WU_SOUTH] == south && samples[south].cost == sample->cost)
                              << x;
        }
    }
    return sheet;
}

static uint32_t bits_between(int32_t low, int32_t high) { return (uint32_t)((1ull << high) - (1ull << low)); }

/* The columns that are open and joined from row `top` down to `bottom`; and in `joins`, those of them that are
 * joined to the next such column in every one of those rows. */
static uint32_t whole_columns(const Sheet *sheet, int32_t top, int32_t bottom, uint32_t *joins) {
    uint32_t columns = UINT32_MAX, east = UINT32_MAX;
    for (int32_t z = top; z < bottom && columns; z++) {
        columns &= sheet->open[z] & (z + 1 < bottom ? sheet->south[z] : UINT32_MAX);
        east &= sheet->east[z];
    }
    *joins = columns & columns >> 1 & east;
    return columns;
}

static Block widened(const Sheet *sheet, Block block) {
    uint32_t joins;
    whole_columns(sheet, block.low[1], block.high[1], &joins);
    while (joins >> (block.high[0] - 1) & 1) block.high[0]++;
    while (block.low[0] && joins >> (block.low[0] - 1) & 1) block.low[0]--;
    return block;
}

static bool takes_row(const Sheet *sheet, Block block, int32_t z, int32_t joined_by) {
    uint32_t all = bits_between(block.low[0], block.high[0]);
    return z >= 0 && z < CELLS && (sheet->open[z] & sheet->south[joined_by] & all) == all &&
           !(all & all >> 1 & ~sheet->east[z]);
}

static Block lengthened(const Sheet *sheet, Block block) {
    while (takes_row(sheet, block, block.high[1], block.high[1] - 1)) block.high[1]++;
    while (takes_row(sheet, block, block.low[1] - 1, block.low[1] - 1)) block.low[1]--;
    return block;
}

static int32_t cells_in(Block block) { return (block.high[0] - block.low[0]) * (block.high[1] - block.low[1]); }

static WuPatch patch_of(const WuNavMesh *mesh, WuSquare square, Block block) {
    float cell = mesh->cell;
    return (WuPatch){{{(float)(square.x + block.low[0]) * cell, (float)(square.z + block.low[1]) * cell},
                      {(float)(square.x + block.high[0]) * cell, (float)(square.z + block.high[1]) * cell}},
                     .bottom = INFINITY,
                     .top = -INFINITY};
}

/* Whether a block is a notch in a wall: open on two sides only, along which one can walk round it. Leaving such
 * slivers out halves the patches by a wall that is round or slanted, and costs a way less than a cell. */
static bool leave_out_notch(Cutter *cutter, Block block) {
    int32_t width = block.high[0] - block.low[0], depth = block.high[1] - block.low[1];
    if ((width > 1 && depth > 1) || width + depth > LONGEST_NOTCH + 1 || block.low[0] < 1 || block.low[1] < 1 ||
        block.high[0] >= CELLS || block.high[1] >= CELLS)
        return false;
    WuSample *samples = cutter->ways->sampling->samples.items, *notch[LONGEST_NOTCH] = {samples};
    uint32_t count = 0;
    for (int32_t i = 0; i < width * depth; i++) {
        WuSample *sample = notch[count++] =
            sample_at(cutter, block.low[0] + i % width, block.low[1] + i / width);
        if (sample->tight || sample->needed) return false;
    }
    if (!count) return false;
    /* The long side must be open all along, and of the two ends only one. */
    uint32_t along = width > 1 ? WU_EAST : WU_SOUTH, across = !along;
    if (!notch[0]->next[across]) across ^= 2;
    WuSample *end = notch[count - 1];
    for (uint32_t i = 0; i < count; i++) {
        const WuSample *outer = &samples[notch[i]->next[across]];
        if (outer == samples || notch[i]->next[across ^ 2] || outer->tight || outer->cost != end->cost ||
            (i + 1 < count && outer->next[along] != notch[i + 1]->next[across]))
            return false;
    }
    if (!end->next[along] == !notch[0]->next[along ^ 2]) return false;
    if (!end->next[along]) end = notch[0], along ^= 2;
    WuSample *past = &samples[end->next[along]];
    if (past->tight || !past->next[across] || past->next[across] != samples[end->next[across]].next[along])
        return false;
    past->needed = samples[past->next[across]].needed = true;
    for (uint32_t i = 0; i < count; i++) {
        samples[notch[i]->next[across]].needed = true;
        wu_sample_cut_off(samples, notch[i]);
    }
    return true;
}

static void add_patch(Cutter *cutter, Block block) {
    WuWays *ways = cutter->ways;
    WuPatch patch = patch_of(cutter->mesh, cutter->square, block);
    for (int32_t z = block.low[1]; z < block.high[1]; z++) {
        for (int32_t x = block.low[0]; x < block.high[0]; x++) {
            WuSample *sample = sample_at(cutter, x, z);
            sample->patch = ways->new_patches.count;
            patch.bottom = wu_min(patch.bottom, sample->at.y);
            patch.top = wu_max(patch.top, sample->at.y);
            patch.cost = sample->cost;
        }
    }
    /* Until its borders are found, it keeps its first sample here. */
    patch.flooded = cutter->chosen[block.low[1]][block.low[0]];
    cutter->failed |= !WU_POOL_PUSH(cutter->mesh->world, &ways->new_patches, patch);
}

/* Large squares go first, so that open ground isn't sliced by what grows from a niche. */
static void cut_sheet(Cutter *cutter) {
    Sheet sheet = sheet_of(cutter);
    for (int32_t size = LARGEST_SEED; size; size /= 2) {
        for (int32_t z = 0; z + size <= CELLS;) {
            uint32_t joins, seeds = whole_columns(&sheet, z, z + size, &joins);
            for (int32_t i = 0; i + 1 < size && seeds; i++) seeds &= joins >> i;
            if (!seeds) {
                z++;
                continue;
            }
            int32_t x = __builtin_ctz(seeds);
            Block seed = {{x, z}, {x + size, z + size}};
            Block wide = lengthened(&sheet, widened(&sheet, seed)),
                  tall = widened(&sheet, lengthened(&sheet, seed));
            Block block = cells_in(wide) >= cells_in(tall) ? wide : tall;
            for (int32_t row = block.low[1]; row < block.high[1]; row++)
                sheet.open[row] &= ~bits_between(block.low[0], block.high[0]);
            if (!leave_out_notch(cutter, block)) add_patch(cutter, block);
        }
    }
}

/* The end of a border at a sample, towards side `along`. By a wall it is where a body is known to fit. Where
 * the ground goes on it is the cell's very corner, so that the next portal begins where this one ends. */
static WuPortalEnd border_end(const Cutter *cutter, const WuSample *inner, uint32_t side, uint32_t along) {
    const WuSample *outer = beside(cutter, inner, side);
    const WuSample *next_inner = beside(cutter, inner, along), *next_outer = beside(cutter, outer, along);
    WuPortalEnd end = {.at = wu_mix(inner->at, outer->at, 0.5f)};
    end.wall = !inner->next[along] || !outer->next[along] || next_inner->next[side] != outer->next[along] ||
               inner->tight || outer->tight || next_inner->tight || next_outer->tight ||
               inner->cost != next_inner->cost || outer->cost != next_outer->cost;
    /* A way bends round a wall's corner at the sample that is diagonally across from it. */
    if (!inner->next[along] != !outer->next[along]) end.at = inner->next[along] ? inner->at : outer->at;
    if (end.wall) return end;
    end.at.x += (float)wu_side_x(along) * cutter->mesh->cell / 2;
    end.at.z += (float)wu_side_z(along) * cutter->mesh->cell / 2;
    return end;
}

static void find_borders(Cutter *cutter, uint32_t index, uint32_t side) {
    const WuPatch *patch = &cutter->ways->new_patches.items[index];
    float density = 1 / cutter->mesh->cell;
    int32_t origin[2] = {cutter->square.x, cutter->square.z};
    Block block = {{(int32_t)(patch->area.low.x * density) - origin[0],
                    (int32_t)(patch->area.low.y * density) - origin[1]},
                   {(int32_t)(patch->area.high.x * density) - origin[0],
                    (int32_t)(patch->area.high.y * density) - origin[1]}};
    uint32_t across = side % 2, along = !across;
    bool rising = side < WU_WEST;
    int32_t cell[2];
    cell[across] = rising ? block.high[across] - 1 : block.low[across];
    WuBorder border = {
        .patch = index, .side = (uint8_t)side, .outer = cell[across] == (rising ? CELLS - 1 : 0)};
    const WuSample *sample = &cutter->ways->sampling->samples.items[patch->flooded], *last = NULL;
    for (int32_t i = block.low[across]; i < cell[across]; i++) sample = beside(cutter, sample, across);
    for (cell[along] = block.low[along]; cell[along] <= block.high[along];
         cell[along]++, sample = beside(cutter, sample, along)) {
        const WuSample *other = beside(cutter, sample, side);
        bool open = cell[along] < block.high[along] && sample->next[side];
        uint32_t beyond = border.outer ? 0 : other->patch;
        if (last && (!open || beyond != border.beyond)) {
            border.ends[1] = border_end(cutter, last, side, along);
            border.to = origin[along] + cell[along];
            cutter->failed |= !WU_POOL_PUSH(cutter->mesh->world, &cutter->ways->new_borders, border);
            last = NULL;
        }
        if (!open) continue;
        float y = (sample->at.y + other->at.y) / 2;
        if (!last) {
            border.ends[0] = border_end(cutter, sample, side, along + 2);
            border.from = origin[along] + cell[along];
            border.beyond = beyond;
            border.bottom = border.top = y;
        }
        border.bottom = wu_min(border.bottom, y), border.top = wu_max(border.top, y);
        last = sample;
    }
}

/* A body finds its patch by its height, and a border finds the one across the tile's edge in the same way. So
 * where there are storeys, a patch is less than half as high as a body is. */
static void cut_samples(Cutter *cutter) {
    WuWays *ways = cutter->ways;
    float band = ways->sampling->storeys == 1 ? INFINITY : 0.45f * cutter->mesh->size.height;
    for (float lowest = band < INFINITY ? choose(cutter, -INFINITY) : 0; lowest < INFINITY;) {
        lowest = choose(cutter, lowest + band + 1e-6f * fabsf(lowest));
        cut_sheet(cutter);
    }
    for (uint32_t index = 0; index < ways->new_patches.count; index++) {
        for (uint32_t side = 0; side < WU_SIDES; side++) find_borders(cutter, index, side);
    }
}

static void add_plain_borders(Cutter *cutter, const WuPlain *plain, uint32_t storey) {
    int32_t origin[2] = {cutter->square.x, cutter->square.z}, size = cutter->square.size;
    for (uint32_t side = 0; side < WU_SIDES; side++) {
        uint32_t across = side % 2, along = !across, corner[2];
        corner[across] = side < WU_WEST;
        if (corner[across] ? plain->high[across] < size : plain->low[across] > 0) continue;
        WuBorder border = {.from = origin[along] + plain->low[along],
                           .to = origin[along] + plain->high[along],
                           .patch = storey,
                           .bottom = plain->storey[storey].bottom,
                           .top = plain->storey[storey].top,
                           .side = (uint8_t)side,
                           .outer = true};
        for (uint32_t end = 0; end < 2; end++) {
            bool wall = end ? plain->high[along] < size : plain->low[along] > 0;
            float at[2];
            corner[along] = end;
            at[across] = (float)(origin[across] + (corner[across] ? size : 0));
            at[along] = end ? (float)border.to - (wall ? 0.5f : 0) : (float)border.from + (wall ? 0.5f : 0);
            border.ends[end] =
                (WuPortalEnd){{at[0] * cutter->mesh->cell, plain->storey[storey].corners[corner[0]][corner[1]],
                               at[1] * cutter->mesh->cell},
                              wall};
        }
        cutter->failed |= !WU_POOL_PUSH(cutter->mesh->world, &cutter->ways->new_borders, border);
    }
}

static void cut_plain(Cutter *cutter, const WuPlain *plain) {
    Block block = {{plain->low[0], plain->low[1]}, {plain->high[0], plain->high[1]}};
    for (uint32_t storey = 0; storey < plain->storeys; storey++) {
        WuPatch patch = patch_of(cutter->mesh, cutter->square, block);
        patch.bottom = plain->storey[storey].bottom;
        patch.top = plain->storey[storey].top;
        patch.cost = plain->storey[storey].cost;
        cutter->failed |= !WU_POOL_PUSH(cutter->mesh->world, &cutter->ways->new_patches, patch);
        add_plain_borders(cutter, plain, storey);
    }
}

static bool fill_tile(WuWorld *world, WuNavTile *tile, const WuPatch *patches, uint32_t patch_count,
                      const WuBorder *borders, uint32_t border_count) {
    if (!patch_count) return true;
    tile->patches = wu_pool_take(world, patch_count * sizeof(WuPatch) + border_count * sizeof(WuBorder));
    if (!tile->patches) return false;
    tile->borders = (WuBorder *)(tile->patches + patch_count);
    tile->patch_count = patch_count;
    tile->border_count = border_count;
    for (uint32_t i = 0; i < border_count; i++) tile->borders[i] = borders[i];
    for (uint32_t i = 0; i < patch_count; i++) {
        const WuPatch *patch = &patches[i];
        tile->patches[i] = (WuPatch){patch->area, patch->bottom, patch->top, patch->cost, .tile = tile};
    }
    return true;
}

bool wu_tile_make(WuNavMesh *mesh, WuNavTile *tile) {
    WuHeap *heap = mesh->world->heap;
    WuWays *ways = mesh->world->space->ways;
    Cutter cutter;
    cutter.mesh = mesh, cutter.ways = ways, cutter.square = tile->square, cutter.failed = false;
    WuPlain plain;
    ways->new_patches.count = ways->new_borders.count = 0;
    tile->plain = wu_sample_plain(mesh, tile->square, &plain);
    tile->split = !tile->plain && tile->square.size > CELLS;
    if (tile->plain) {
        cut_plain(&cutter, &plain);
    } else if (!tile->split) {
        tile->leaves_out = wu_freestanding_near(mesh, tile->square);
        const WuNavTile *twin = tile->leaves_out ? NULL : wu_navmesh_twin_tile(mesh, tile->square);
        if (twin)
            return fill_tile(mesh->world, tile, twin->patches, twin->patch_count, twin->borders,
                             twin->border_count);
        if (!ways->sampling) ways->sampling = wu_heap_allocate(heap, sizeof *ways->sampling, WU_BLOCK_STATE);
        if (!ways->sampling || !wu_sample_tile(mesh, tile->square, ways->sampling)) return false;
        cut_samples(&cutter);
    }
    return !cutter.failed && fill_tile(mesh->world, tile, ways->new_patches.items, ways->new_patches.count,
                                       ways->new_borders.items, ways->new_borders.count);
}
