/* Searches of the loose lists. */
#include "body/search.h"

typedef struct Sifting {
    const WuSpace *space;
    uint32_t tier;
    WuInspection *look;
    void *search;
    uint32_t count, indices[WU_SIFTED + WU_LANES];
} Sifting;

/* A body that has moved again has a newer entry, and only that counts. */
static void sift(Sifting *sifting, uint32_t slot) {
    const WuSpace *space = sifting->space;
    uint32_t index = space->grids[sifting->tier].loose.items[slot].index;
    if (!wu_in_tier(&space->places.items[index], sifting->tier) || space->trims.items[index].loose != slot)
        return;
    sifting->indices[sifting->count++] = index;
    if (sifting->count < WU_SIFTED) return;
    wu_search_look(sifting->indices, sifting->count, sifting->look, sifting->search);
    sifting->count = 0;
}

void wu_search_loose(WuSpace *space, uint32_t tier, WuRectangle area, WuInspection *look, void *search) {
    WuGrid *grid = &space->grids[tier];
    Sifting sifting;
    sifting.space = space, sifting.tier = tier, sifting.look = look, sifting.search = search, sifting.count = 0;
    area = wu_rectangle_widened(area, wu_grid_slack(grid));
    int32_t left = wu_loose_cell(area.low.x), right = wu_loose_cell(area.high.x);
    int32_t top = wu_loose_cell(area.low.y), bottom = wu_loose_cell(area.high.y);
    if ((int64_t)(right - left + 1) * (bottom - top + 1) >= grid->loose.count) {
        grid->wasted += grid->loose.count;
        for (uint32_t slot = 0; slot < grid->loose.count; slot++) sift(&sifting, slot);
    } else {
        for (int32_t row = top; row <= bottom; row++)
            for (int32_t column = left; column <= right; column++)
                for (uint32_t next = *wu_loose_bucket(grid, column, row); next;) {
                    const WuLooseEntry *entry = &grid->loose.items[next - 1];
                    if (entry->column == column && entry->row == row) sift(&sifting, next - 1);
                    next = entry->next;
                }
    }
    wu_search_look(sifting.indices, sifting.count, look, search);
}
