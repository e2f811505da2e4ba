/* What a batch feels from the bodies around it. Its neighbours lie in three runs of the sorted grid, one for
 * each row, and each of those entries is tried against all four lanes at once. */
#include "way/batch.h"

/* A body slows for one ahead, the more so the nearer and the more squarely ahead that is.
 * Stopping, not pushing, is what keeps a pile-up from overlapping. With less braking, one slowly closes
 * up. */
#define BRAKING 14.0f

/* A run longer than the first is taken lane by lane, and a lane looks at no more than the second in each row,
 * which bounds the cost of bodies heaped on one point. Those that can't see all their neighbours stand until
 * the heap has pushed itself apart: walking on would make it denser, and them blinder. */
enum { LONGEST_RUN = 32, MOST_A_LANE = 40, ROWS = 3, USUAL_RUN = 12, GAPS_AT_ONCE = 64 };

/* A smaller crowd stays in the cache. */
enum { FEWEST_TO_FETCH = 4096 };

/* The entries that a batch must try. One list makes one loop, whose end is the only branch to mispredict. */
typedef struct Candidates {
    float blind; /* 1 if there are more than are listed. */
    uint32_t count;
    uint32_t slots[ROWS * WU_LANES * MOST_A_LANE + USUAL_RUN];
} Candidates;

static inline uint32_t later(uint32_t a, uint32_t b) { return a > b ? a : b; }
static inline uint32_t earlier(uint32_t a, uint32_t b) { return a < b ? a : b; }

/* Counted through three laps of the table, so that a run that wraps round is still a range. */
static inline uint32_t lap_start(const WuGrid *grid, uint32_t cell) {
    return grid->starts.items[cell & ((1u << grid->cell_bits) - 1)] +
           (cell >> grid->cell_bits) * grid->entries.count;
}

/* Where runs wrap round the table, overlap in a sparse one, or are long. No entry may be listed twice. */
static void list_with_care(const WuGrid *grid, WuMask cells, uint32_t lanes, uint32_t dice, Candidates *list) {
    uint32_t pitch = 1u << grid->row_bits, shift = (1u << grid->cell_bits) - pitch, count = grid->entries.count;
    uint32_t done = lap_start(grid, (uint32_t)cells[0] + shift - 1), lap_end = done + count;
    /* The middle cell of each lane's run in each row, in order: a batch can reach from one row into the next.
     */
    uint32_t middles[ROWS * WU_LANES], runs = 0;
    for (uint32_t row = 0; row < ROWS; row++, shift += pitch) {
        for (uint32_t lane = 0; lane < lanes; lane++) {
            uint32_t middle = (uint32_t)cells[lane] + shift, at = runs++;
            for (; at && middles[at - 1] > middle; at--) middles[at] = middles[at - 1];
            middles[at] = middle;
        }
    }
    list->count = 0;
    for (uint32_t run = 0; run < runs; run++) {
        uint32_t from = later(done, lap_start(grid, middles[run] - 1));
        done = later(from, earlier(lap_end, lap_start(grid, middles[run] + 2)));
        uint32_t length = earlier(done - from, MOST_A_LANE);
        if (length < done - from) {
            from += (dice * 0x9E3779B1u >> 8) % (done - from - length + 1);
            list->blind = 1;
        }
        while (length && from >= count) from -= count;
        for (; length; length--) {
            list->slots[list->count++] = from;
            from = from + 1 == count ? 0 : from + 1;
        }
    }
}

/* Writes past the run's end in place of testing for it. */
WU_INLINE uint32_t *list_run(uint32_t *slots, uint32_t begin, uint32_t length) {
    WuMask four = (WuMask){0, 1, 2, 3} + (int32_t)begin;
    for (int32_t i = 0; i < USUAL_RUN; i += WU_LANES) wu_lanes_store(slots + i, (WuLanes)(four + i));
    for (uint32_t i = USUAL_RUN; i < length; i++) slots[i] = begin + i;
    return slots + length;
}

WU_INLINE void list_candidates(const WuChunk *chunk, const WuBatchOfBodies *batch, uint32_t first,
                               Candidates *list) {
    const WuGrid *grid = &chunk->space->grids[WU_TIER_CROWD];
    WuMask cells = wu_grid_cells(grid, batch->x, batch->z);
    list->blind = 0;
    uint32_t pitch = 1u << grid->row_bits, low = (uint32_t)cells[0], high = (uint32_t)cells[WU_LANES - 1];
    uint32_t lanes = grid->entries.count - first;
    if (lanes >= WU_LANES && low > pitch && high + pitch + 2 <= 1u << grid->cell_bits &&
        high - low + ROWS <= pitch) {
        const uint32_t *begins = &grid->starts.items[low - pitch - 1],
                       *ends = &grid->starts.items[high - pitch + 2];
        uint32_t above = ends[0] - begins[0], own = ends[pitch] - begins[pitch],
                 below = ends[2 * pitch] - begins[2 * pitch];
        if ((above | own | below) < LONGEST_RUN) {
            list_run(list_run(list_run(list->slots, begins[0], above), begins[pitch], own), begins[2 * pitch],
                     below);
            list->count = above + own + below;
            return;
        }
    }
    list_with_care(grid, cells, earlier(lanes, WU_LANES), first ^ chunk->tick << 16, list);
}

/* The four, as their neighbours see them. */
typedef struct Four {
    WuLanes x, z, way_x, way_z;
} Four;

/* From each of the four to one other body. */
typedef struct Gap {
    WuLanes x, z, length;
    WuLanes reach; /* They push each other if it is shorter than this. */
} Gap;

WU_INLINE Gap gap_to(const Four *four, WuLanes x, WuLanes z, WuLanes reach) {
    return (Gap){x - four->x, z - four->z, wu_lanes_length(x - four->x, z - four->z), reach};
}

/* A body meets itself too, but in no direction, so that adds only to the pressure. */
WU_INLINE void feel(WuCrush *crush, const Four *four, Gap gap, float weight) {
    WuLanes overlap = wu_lanes_max(gap.reach - gap.length, wu_lanes(0)), share = overlap / gap.length;
    WuLanes x = gap.x * share, z = gap.z * share;
    crush->push_x += x * weight;
    crush->push_z += z * weight;
    crush->pressure += overlap * weight;
    crush->blocked = wu_lanes_max(crush->blocked, x * four->way_x + z * four->way_z - overlap * WU_AHEAD);
}

WU_INLINE WuLanes if_level_with(const WuSpace *space, uint32_t first, uint32_t slot, WuLanes reach) {
    const WuVec2 *own = &space->ways->heights.items[first], other = space->ways->heights.items[slot];
    WuLanes bottom = {own[0].x, own[1].x, own[2].x, own[3].x}, top = {own[0].y, own[1].y, own[2].y, own[3].y};
    return wu_lanes_if((top > other.x) & (bottom < other.y), reach);
}

WU_INLINE WuCrush feel_candidates(const WuSpace *space, const Four *four, WuLanes radius, uint32_t first,
                                  const Candidates *list, bool layered) {
    const WuEntry *entries = space->grids[WU_TIER_CROWD].entries.items;
    WuCrush crush = {.pressure = -wu_lanes_max(radius + WU_ELBOW_ROOM + radius, wu_lanes(0))};
    radius += WU_ELBOW_ROOM;
    /* Two short loops overlap their roots and divisions better than one long one. */
    for (uint32_t done = 0; done < list->count; done += GAPS_AT_ONCE) {
        const uint32_t *slots = list->slots + done, count = earlier(list->count - done, GAPS_AT_ONCE);
        Gap gaps[GAPS_AT_ONCE];
        for (uint32_t i = 0; i < count; i++) {
            WuLanes other = wu_lanes_load(&entries[slots[i]]);
            WuLanes reach = radius + WU_SHUFFLE(other, other, 2, 2, 2, 2);
            if (layered) reach = if_level_with(space, first, slots[i], reach);
            gaps[i] =
                gap_to(four, WU_SHUFFLE(other, other, 0, 0, 0, 0), WU_SHUFFLE(other, other, 1, 1, 1, 1), reach);
        }
        for (uint32_t i = 0; i < count; i++) feel(&crush, four, gaps[i], 1);
    }
    return crush;
}

/* The smaller of two bodies gives way more. */
WU_INLINE void feel_contacts(const WuSpace *space, const Four *four, uint32_t first, WuCrush *crush) {
    const WuGrid *grid = &space->grids[WU_TIER_CROWD];
    for (uint32_t i = space->ways->first_contacts.items[first / WU_LANES]; i;
         i = space->ways->contacts.items[i].next) {
        uint32_t lane = space->ways->contacts.items[i].other_and_lane % WU_LANES;
        uint32_t slot = space->ways->contacts.items[i].other_and_lane / WU_LANES;
        const WuEntry *other = &grid->entries.items[slot];
        float own = wu_entry_radius(&grid->entries.items[first + lane]), radius = wu_entry_radius(other);
        WuLanes reach =
            wu_lanes_if((WuMask){0, 1, 2, 3} == (int32_t)lane, wu_lanes(own + radius + WU_ELBOW_ROOM));
        if (grid->layered) reach = if_level_with(space, first, slot, reach);
        feel(crush, four, gap_to(four, wu_lanes(other->x), wu_lanes(other->z), reach),
             2 * radius / (own + radius));
    }
}

void wu_chunk_feel(WuChunk *chunk) {
    const WuSpace *space = chunk->space;
    const WuGrid *grid = &space->grids[WU_TIER_CROWD];
    /* A list is made one batch early, so that its length is known long before its loop ends. */
    Candidates lists[2];
    uint32_t first = chunk->first,
             fetching_until = grid->entries.count < FEWEST_TO_FETCH ? 0 : grid->entries.count - WU_CHUNK;
    list_candidates(chunk, chunk->batches, first, &lists[0]);
    WU_EACH_BATCH(batch, chunk) {
        uint32_t turn = first / WU_LANES % 2;
        if (batch + 1 < end) list_candidates(chunk, batch + 1, first + WU_LANES, &lists[!turn]);
        /* The next chunk's places are all over memory, and this stage is long enough to fetch them in. */
        for (uint32_t lane = 0; lane < WU_LANES && first < fetching_until; lane++) {
            uint32_t index = grid->entries.items[first + WU_CHUNK + lane].index;
            __builtin_prefetch(&space->places.items[index], 1);
            __builtin_prefetch(&space->ways->guides.items[index]);
        }

        WuLaneBlock filed = wu_grid_columns(&grid->entries.items[first]);
        Four four = {filed.row[0], filed.row[1], batch->way_x, batch->way_z};
        WuCrush crush = grid->layered ? feel_candidates(space, &four, filed.row[2], first, &lists[turn], true)
                                      : feel_candidates(space, &four, filed.row[2], first, &lists[turn], false);
        if (space->ways->contacts.count > 1) feel_contacts(space, &four, first, &crush);
        crush.blocked = crush.blocked * BRAKING + lists[turn].blind;
        batch->crush = crush;
        first += WU_LANES;
    }
}
