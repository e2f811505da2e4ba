/* Fast marching: the eikonal equation, solved outwards from the goal. Its arrows point at any angle, where a
 * search over eight neighbours would line a crowd up along eight.
 *
 * A cell is queued once, by its first reached neighbour, in a ring of buckets. Its time is worked out when its
 * turn comes. Light spreads with the front: where the goal is in sight, agents head for where it is now. */
#include "body/slide.h"
#include "way/state.h"

enum { CLEARING, STAMPING, MARCHING };
/* A cell's state: one of the first four, with the flags after them. */
enum { OPEN, BESIDE, TIGHT, SHUT, TERRAIN = 3, QUEUED = 4, REACHED = 8 };
enum { BUCKETS_A_CELL = 4, FULL_LIGHT = 255, PLAIN_SIGHT = 235 };

/* A gap that the cells can't tell from too narrow stays open, but is taken only if the way round is long. */
static const float slowness[] = {[OPEN] = 1, [BESIDE] = 1.25f, [TIGHT] = 12, [SHUT] = 12};

static WuVec2 middle_of(const WuFieldWindow *window, uint32_t column, uint32_t row) {
    return (WuVec2){window->low.x + ((float)column + 0.5f) / window->density,
                    window->low.y + ((float)row + 0.5f) / window->density};
}

/* The nearest line of cells that isn't the rim. */
static uint32_t line_at(float offset, float density, uint32_t lines) {
    return (uint32_t)wu_clamp(offset * density, 1, (float)lines - 2);
}

static uint8_t terrain(const WuMarch *march, float clearance) {
    float cell = 1 / march->window.density;
    /* Of two cells with a wall between them, however thin, one is within half a cell of it. */
    if (clearance <= wu_max(cell / 2, march->radius - cell / 2)) return SHUT;
    return clearance < march->radius ? TIGHT : clearance < march->radius + cell / 2 ? BESIDE : OPEN;
}

bool wu_march_begin(WuWorld *world, WuMarch *march, WuFlow *flow) {
    uint32_t cells = march->window.columns * march->window.rows;
    march->stage = CLEARING;
    march->progress = 0;
    march->solids_version = world->space->ways->routes.version;
    return wu_array_reserve(world->heap, &march->cells, cells) &&
           wu_array_reserve(world->heap, &flow->arrows, cells);
}

static void clear_row(const WuSolids *solids, WuMarch *march, uint32_t row) {
    const WuFieldWindow *window = &march->window;
    const WuOutline *floor = &solids->floor.outline;
    WuMarchCell *cells = &march->cells.items[row * window->columns];
    bool rim = row == 0 || row == window->rows - 1;
    for (uint32_t column = 0; column < window->columns; column++)
        cells[column] = (WuMarchCell){.state = rim ? SHUT | QUEUED : OPEN, .arrow = WU_ARROW_UNKNOWN};
    cells[0].state = cells[window->columns - 1].state = SHUT | QUEUED;
    /* The floor is convex, so its edge is met from the row's two ends only. */
    uint32_t left = 1, right = window->columns - 2;
    while (!rim && left <= right &&
           (cells[left].state = terrain(march, -wu_outline_distance(floor, middle_of(window, left, row)))) !=
               OPEN)
        left++;
    while (!rim && right > left &&
           (cells[right].state = terrain(march, -wu_outline_distance(floor, middle_of(window, right, row)))) !=
               OPEN)
        right--;
}

/* Returns how many cells it looked at. */
static uint32_t stamp(WuMarch *march, const WuSolidRecord *solid) {
    const WuFieldWindow *window = &march->window;
    WuRectangle area =
        wu_rectangle_widened(wu_box_footprint(solid->bounds), march->radius + 1 / window->density);
    WuRectangle whole = {window->low, middle_of(window, window->columns, window->rows)};
    if (!wu_rectangles_meet(area, whole) || !solid->node || solid->surface || solid->top <= WU_STEP_HEIGHT ||
        solid->bottom >= march->height)
        return 0;
    uint32_t left = line_at(area.low.x - window->low.x, window->density, window->columns);
    uint32_t right = line_at(area.high.x - window->low.x, window->density, window->columns);
    uint32_t top = line_at(area.low.y - window->low.y, window->density, window->rows);
    uint32_t bottom = line_at(area.high.y - window->low.y, window->density, window->rows);
    for (uint32_t row = top; row <= bottom; row++) {
        for (uint32_t column = left; column <= right; column++) {
            WuMarchCell *cell = &march->cells.items[row * window->columns + column];
            uint8_t state =
                terrain(march, wu_outline_distance(&solid->outline, middle_of(window, column, row)));
            if (state > cell->state) cell->state = state;
        }
    }
    return (right - left + 1) * (bottom - top + 1);
}

WU_INLINE void queue(WuMarch *march, uint32_t index, float time) {
    WuMarchCell *cell = &march->cells.items[index];
    if (cell->state & QUEUED) return;
    uint32_t bucket = (uint32_t)((time + slowness[cell->state]) * BUCKETS_A_CELL);
    bucket = bucket < march->bucket ? march->bucket : bucket;
    bucket = bucket >= march->bucket + WU_MARCH_BUCKETS ? march->bucket + WU_MARCH_BUCKETS - 1 : bucket;
    cell->state |= QUEUED;
    cell->next = march->buckets[bucket % WU_MARCH_BUCKETS];
    march->buckets[bucket % WU_MARCH_BUCKETS] = index;
    march->waiting++;
}

WU_INLINE void pass_on(WuMarch *march, uint32_t index, float time) {
    march->cells.items[index].time = time;
    march->cells.items[index].state |= QUEUED | REACHED;
    queue(march, index - 1, time);
    queue(march, index + 1, time);
    queue(march, index - march->window.columns, time);
    queue(march, index + march->window.columns, time);
}

/* Starts where a body could stand: the goal may be beside a wall, or inside one. */
static void sow(const WuSolids *solids, WuMarch *march) {
    const WuFieldWindow *window = &march->window;
    WuSlide spot = wu_slide_at(&(WuBody){march->radius + 0.75f / window->density, .height = march->height},
                               wu_confine(wu_vec3(march->goal.x, 0, march->goal.y)));
    WuSlide narrow = spot;
    narrow.radius = march->radius;
    wu_slide_to_free_spot(solids, &spot);
    /* In a corridor the nearest roomy spot is far away, and may be behind a wall. */
    if (wu_distance(spot.position, narrow.position) > 1.5f * spot.radius) {
        wu_slide_to_free_spot(solids, &narrow);
        spot = narrow;
    }
    march->seed_column = line_at(spot.position.x - window->low.x, window->density, window->columns);
    march->seed_row = line_at(spot.position.z - window->low.y, window->density, window->rows);
    march->waiting = march->bucket = 0;
    memset(march->buckets, 0, sizeof march->buckets);
    uint32_t index = march->seed_row * window->columns + march->seed_column;
    march->cells.items[index] = (WuMarchCell){.light = FULL_LIGHT};
    pass_on(march, index, 0);
}

WU_INLINE float time_of(const WuMarchCell *cell) { return cell->state & REACHED ? cell->time : 1e9f; }

/* A mix of the two neighbours that lie towards the goal. */
WU_INLINE uint8_t light_of(const WuMarch *march, uint32_t index) {
    const WuMarchCell *cell = &march->cells.items[index];
    uint32_t columns = march->window.columns, row = index / columns, column = index - row * columns;
    bool right = column > march->seed_column, below = row > march->seed_row;
    uint32_t x = right ? column - march->seed_column : march->seed_column - column;
    uint32_t z = below ? row - march->seed_row : march->seed_row - row;
    const WuMarchCell *beside = right ? cell - 1 : cell + 1, *ahead = below ? cell - columns : cell + columns;
    /* Near an axis the order within a bucket may leave the lesser of the two for later. */
    if (beside->state == QUEUED) x = 0;
    if (ahead->state == QUEUED) z = 0;
    return (uint8_t)(x + z ? (x * beside->light + z * ahead->light + (x + z) / 2) / (x + z) : 0);
}

static inline void reach(WuMarch *march, uint32_t index) {
    WuMarchCell *cell = &march->cells.items[index];
    uint32_t columns = march->window.columns, kind = cell->state & TERRAIN;
    float left = time_of(cell - 1), right = time_of(cell + 1), up = time_of(cell - columns),
          down = time_of(cell + columns);
    float across = wu_min(left, right), along = wu_min(up, down), cost = slowness[kind];
    float gap = wu_min(fabsf(across - along), cost);
    float time = wu_min(across, along) + (gap + sqrtf(2 * cost * cost - gap * gap)) / 2;

    uint8_t light = light_of(march, index);
    cell->light = kind < TIGHT ? light : 0;
    float scale = light < PLAIN_SIGHT ? 126 / cost : 0;
    float x = wu_clamp(time - across, 0, cost) * scale, z = wu_clamp(time - along, 0, cost) * scale;
    cell->arrow = (WuArrow)((int32_t)(left < right ? -x : x) + 256 * (int32_t)(up < down ? -z : z));
    /* A shut cell only shows the way out to a body that brushes it. */
    if (kind != SHUT) pass_on(march, index, time);
}

static int32_t advance(WuMarch *march, int32_t budget) {
    for (; budget > 0 && march->waiting; budget--) {
        while (!march->buckets[march->bucket % WU_MARCH_BUCKETS]) march->bucket++;
        uint32_t *first = &march->buckets[march->bucket % WU_MARCH_BUCKETS], index = *first;
        *first = march->cells.items[index].next;
        march->waiting--;
        reach(march, index);
    }
    return budget;
}

static void publish(const WuMarch *march, WuFlow *flow) {
    for (uint32_t i = 0, cells = march->window.columns * march->window.rows; i < cells; i++)
        flow->arrows.items[i] = march->cells.items[i].arrow;
    flow->window = march->window;
    flow->goal = march->goal;
    flow->solids_version = march->solids_version;
}

bool wu_march_continue(const WuSolids *solids, WuMarch *march, WuFlow *flow, int32_t *budget) {
    for (; march->stage == CLEARING && *budget > 0; *budget -= (int32_t)march->window.columns / 16 + 1) {
        clear_row(solids, march, march->progress);
        if (++march->progress < march->window.rows) continue;
        march->stage = STAMPING;
        march->progress = 0;
    }
    while (march->stage == STAMPING && *budget > 0) {
        if (march->progress < solids->records.count) {
            *budget -=
                (int32_t)stamp(march, &solids->records.items[march->progress]) / 4 + !(march->progress % 8);
            march->progress++;
        } else {
            sow(solids, march);
            march->stage = MARCHING;
        }
    }
    if (march->stage != MARCHING) return false;
    *budget = advance(march, *budget);
    if (march->waiting) return false;
    publish(march, flow);
    return true;
}
