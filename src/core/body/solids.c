#include "body/state.h"

#define USUAL_GRAVITY 9.81f
#define SMALLEST_CELL 1.5f
/* The index has at most about this many cells for each solid, and lists them about as many times. */
enum { CELLS_A_SOLID = 64, FEWEST_CELLS = 16384, MOST_CELLS = 1 << 21 };

static const WuFloorRecord endless_floor = {
    .outline = {.half = {WU_MAX_COORDINATE, WU_MAX_COORDINATE}, .cosine = 1}, .gravity = USUAL_GRAVITY};

WuVec2 wu_outline_normal(const WuOutline *outline, WuVec2 point) {
    WuVec2 local = wu_outline_local(outline, point);
    float x = fabsf(local.x) - outline->half.x, z = fabsf(local.y) - outline->half.y;
    WuVec2 normal = {wu_max(x, 0), wu_max(z, 0)};
    float length = wu_level_length(normal.x, normal.y);
    if (length > 0) normal = (WuVec2){normal.x / length, normal.y / length};
    else normal = x >= z ? (WuVec2){1, 0} : (WuVec2){0, 1};
    return wu_outline_outward(outline,
                              (WuVec2){local.x < 0 ? -normal.x : normal.x, local.y < 0 ? -normal.y : normal.y});
}

static WuRectangle bounds_of(const WuOutline *outline) {
    float sine = fabsf(outline->sine), cosine = fabsf(outline->cosine);
    float x = outline->half.x * cosine + outline->half.y * sine + outline->radius;
    float z = outline->half.x * sine + outline->half.y * cosine + outline->radius;
    WuVec2 center = outline->center;
    return (WuRectangle){{center.x - x, center.y - z}, {center.x + x, center.y + z}};
}

static WuOutline box_outline(WuVec3 center, float width, float depth, float yaw) {
    return (WuOutline){wu_level(center), {width / 2, depth / 2}, .sine = wu_sin(yaw), .cosine = wu_cos(yaw)};
}

static void end_solid(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    WuSolids *solids = &world->space->solids;
    solids->records.items[data.ids[0]].node = 0;
    solids->changed = true;
    solids->version++;
}

static void choose_floor(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner, (void)data;
    WuSolids *solids = &world->space->solids;
    WU_FORGET_ENDED(world, &solids->floors);
    solids->floor = solids->floors.count ? solids->floors.items[solids->floors.count - 1] : endless_floor;
    solids->version++;
}

static void hash_solid(const WuWorld *world, WuNodeData data, WuHasher *hasher) {
    const WuObstacleRecord *solid = &world->space->solids.records.items[data.ids[0]];
    wu_hash_vec3(hasher, wu_vec3(solid->bounds.low.x, solid->bottom, solid->bounds.low.y));
    wu_hash_vec3(hasher, wu_vec3(solid->bounds.high.x, solid->top, solid->bounds.high.y));
}

void wu_solids_create(WuWorld *world) {
    static const WuNodeClass solid = {.name = "solid", .release = end_solid, .hash = hash_solid};
    static const WuNodeClass floor = {.name = "floor", .release = choose_floor};
    world->space->solids = (WuSolids){.floor = endless_floor,
                                      .bounds = WU_NOWHERE,
                                      .solid_class = wu_node_class(world, &solid),
                                      .floor_class = wu_node_class(world, &floor)};
}

static bool is_good_floor(const WuFloor *floor) {
    return floor && wu_point_in_range(floor->center) && isfinite(floor->yaw) && wu_is_size(floor->gravity) &&
           floor->width >= 0 && floor->width <= WU_MAX_FLOOR && floor->depth >= 0 &&
           floor->depth <= WU_MAX_FLOOR && (floor->width > 0) == (floor->depth > 0);
}

WuObstacle wu_add_floor(WuContext *cx, const WuFloor *floor) {
    WuSolids *solids = &cx->world->space->solids;
    if (!is_good_floor(floor)) {
        wu_space_refuse(cx, "a floor's place, size or gravity");
        return (WuObstacle){0};
    }
    if (!wu_array_reserve(cx->world->heap, &solids->floors, solids->floors.count + 1)) return (WuObstacle){0};
    WuFloorRecord record = endless_floor;
    record.node = wu_node_add(cx, solids->floor_class, (WuNodeData){0});
    if (!record.node) return (WuObstacle){0};
    if (floor->width > 0) record.outline = box_outline(floor->center, floor->width, floor->depth, floor->yaw);
    if (floor->gravity > 0) record.gravity = floor->gravity;
    solids->floors.items[solids->floors.count++] = record;
    choose_floor(cx->world, cx->self, (WuNodeData){0});
    return WU_NODE_HANDLE(WuObstacle, cx->world, record.node);
}

WuObstacle wu_add_solid(WuContext *cx, const WuSolid *solid) {
    WuSolids *solids = &cx->world->space->solids;
    if (!solid || !wu_point_in_range(solid->position) || !wu_is_size(solid->size.x) ||
        !wu_is_size(solid->size.y) || !wu_is_size(solid->size.z) || !wu_is_size(solid->radius) ||
        !isfinite(solid->yaw)) {
        wu_space_refuse(cx, "a solid's place or size");
        return (WuObstacle){0};
    }
    if (!wu_array_reserve(cx->world->heap, &solids->records, solids->records.count + 1)) return (WuObstacle){0};
    uint32_t node = wu_node_add(cx, solids->solid_class, (WuNodeData){.ids = {solids->records.count}});
    if (!node) return (WuObstacle){0};
    WuOutline outline = {wu_level(solid->position), .radius = solid->radius, .cosine = 1};
    if (solid->radius == 0) outline = box_outline(solid->position, solid->size.x, solid->size.z, solid->yaw);
    solids->records.items[solids->records.count++] = (WuObstacleRecord){
        outline, bounds_of(&outline), solid->position.y, solid->position.y + solid->size.y, cx->self, node};
    solids->changed = true;
    solids->has_steps |= solid->position.y + solid->size.y <= WU_STEP_HEIGHT;
    solids->version++;
    /* A level may be laid out in one hook, with a look for a free place before each solid. */
    if (solids->records.count - solids->indexed > 64 + solids->indexed / 16) wu_solids_index(cx->world);
    return WU_NODE_HANDLE(WuObstacle, cx->world, node);
}

bool wu_obstacle_end(WuContext *cx, WuObstacle obstacle) {
    const WuSolids *solids = &cx->world->space->solids;
    return wu_node_end_handle(cx->world, obstacle.index, obstacle.generation, solids->solid_class) ||
           wu_node_end_handle(cx->world, obstacle.index, obstacle.generation, solids->floor_class);
}

WU_INLINE uint32_t column_at(const WuSolids *solids, float x) {
    return (uint32_t)(int32_t)wu_clamp((x - solids->bounds.low.x) * solids->density, 0,
                                       (float)solids->columns - 1);
}

WU_INLINE uint32_t row_at(const WuSolids *solids, float z) {
    return (uint32_t)(int32_t)wu_clamp((z - solids->bounds.low.y) * solids->density, 0,
                                       (float)solids->rows - 1);
}

typedef struct Cells {
    uint32_t left, right, top, bottom;
} Cells;

WU_INLINE Cells cells_under(const WuSolids *solids, WuRectangle area) {
    return (Cells){column_at(solids, area.low.x), column_at(solids, area.high.x), row_at(solids, area.low.y),
                   row_at(solids, area.high.y)};
}

WU_INLINE Cells cells_listing(const WuSolids *solids, const WuObstacleRecord *solid) {
    return cells_under(solids, wu_rectangle_widened(solid->bounds, WU_SOLID_SKIRT));
}

static void forget_ended(WuWorld *world, WuSolids *solids) {
    uint32_t kept = 0;
    solids->bounds = WU_NOWHERE;
    for (uint32_t i = 0; i < solids->records.count; i++) {
        WuObstacleRecord solid = solids->records.items[i];
        if (!solid.node) continue;
        wu_node_at(world, solid.node)->data.ids[0] = kept;
        solids->records.items[kept++] = solid;
        solids->bounds = wu_rectangle_joined(solids->bounds, wu_rectangle_widened(solid.bounds, WU_MOST_ROOM));
    }
    solids->records.count = kept;
}

/* Picks the finest cells that keep the index in proportion, and returns how many listings they make. */
static uint32_t choose_cells(WuSolids *solids) {
    uint64_t most = FEWEST_CELLS + (uint64_t)CELLS_A_SOLID * solids->records.count;
    for (solids->density = 1 / SMALLEST_CELL;; solids->density *= 0.8f) {
        solids->columns = (uint32_t)((solids->bounds.high.x - solids->bounds.low.x) * solids->density) + 1;
        solids->rows = (uint32_t)((solids->bounds.high.y - solids->bounds.low.y) * solids->density) + 1;
        if ((uint64_t)solids->columns * solids->rows > (most < MOST_CELLS ? most : MOST_CELLS)) continue;
        uint64_t listings = 0;
        for (uint32_t i = 0; i < solids->records.count; i++) {
            Cells cells = cells_listing(solids, &solids->records.items[i]);
            listings += (uint64_t)(cells.right - cells.left + 1) * (cells.bottom - cells.top + 1);
        }
        if (listings <= most) return (uint32_t)listings;
    }
}

/* First to count each cell's solids, and then to list them. */
static void spread(WuSolids *solids, bool listing) {
    for (uint32_t i = 0; i < solids->records.count; i++) {
        Cells cells = cells_listing(solids, &solids->records.items[i]);
        for (uint32_t row = cells.top; row <= cells.bottom; row++) {
            uint32_t *starts = &solids->starts.items[row * solids->columns];
            for (uint32_t column = cells.left; column <= cells.right; column++) {
                if (listing) solids->listed.items[starts[column + 1]++] = i;
                else starts[column + 2]++;
            }
        }
    }
}

static void measure_room(WuSolids *solids, const WuObstacleRecord *solid) {
    Cells cells = cells_under(solids, wu_rectangle_widened(solid->bounds, WU_MOST_ROOM));
    float side = 0.5f / solids->density, to_corner = side * 0.7072f + 0.02f;
    WuVec2 low = solids->bounds.low;
    for (uint32_t row = 2 * cells.top; row < 2 * cells.bottom + 2; row++) {
        for (uint32_t column = 2 * cells.left; column < 2 * cells.right + 2; column++) {
            WuVec2 middle = {low.x + ((float)column + 0.5f) * side, low.y + ((float)row + 0.5f) * side};
            float distance = wu_outline_distance(&solid->outline, middle) - to_corner;
            uint8_t *room = &solids->room.items[row * 2 * solids->columns + column];
            *room = (uint8_t)wu_clamp(distance * WU_ROOM_STEPS, 0, *room);
        }
    }
}

void wu_solids_index(WuWorld *world) {
    WuSolids *solids = &world->space->solids;
    forget_ended(world, solids);
    solids->indexed = 0;
    solids->changed = solids->records.count > 0;
    if (!solids->changed) return;
    uint32_t listings = choose_cells(solids), cells = solids->columns * solids->rows;
    /* Without memory they all stay unindexed, which is only slower. */
    if (!wu_array_reserve(world->heap, &solids->starts, cells + 2) ||
        !wu_array_reserve(world->heap, &solids->listed, listings) ||
        !wu_array_reserve(world->heap, &solids->room, 4 * cells))
        return;
    memset(solids->starts.items, 0, (cells + 2) * sizeof(uint32_t));
    spread(solids, false);
    for (uint32_t cell = 2; cell < cells + 2; cell++)
        solids->starts.items[cell] += solids->starts.items[cell - 1];
    spread(solids, true);
    memset(solids->room.items, (int)(WU_MOST_ROOM * WU_ROOM_STEPS), 4 * cells);
    for (uint32_t i = 0; i < solids->records.count; i++) measure_room(solids, &solids->records.items[i]);
    solids->indexed = solids->records.count;
    solids->changed = false;
}

WU_INLINE void enter_cell(const WuSolids *solids, WuSolidWalk *walk) {
    const uint32_t *start = &solids->starts.items[walk->row * solids->columns + walk->column];
    walk->next = start[0];
    walk->end = start[1];
}

WuSolidWalk wu_solids_walk(const WuSolids *solids, WuRectangle area) {
    WuSolidWalk walk = {.area = area, .next_unindexed = solids->indexed};
    if (!solids->indexed || !wu_rectangles_meet(area, solids->bounds)) return walk;
    /* The skirts cover the rim of the area, which often leaves one cell. */
    float x = wu_min(WU_SOLID_SKIRT, (area.high.x - area.low.x) / 2);
    float z = wu_min(WU_SOLID_SKIRT, (area.high.y - area.low.y) / 2);
    WuVec2 low = {area.low.x + x, area.low.y + z};
    Cells cells = cells_under(
        solids, (WuRectangle){low, {wu_max(low.x, area.high.x - x), wu_max(low.y, area.high.y - z)}});
    walk.column = walk.left = cells.left;
    walk.row = walk.top = cells.top;
    walk.right = cells.right;
    walk.bottom = cells.bottom;
    enter_cell(solids, &walk);
    return walk;
}

/* A solid is given by the first of the walk's cells that lists it. */
static bool is_first_listing(const WuSolids *solids, const WuSolidWalk *walk) {
    if (walk->column == walk->left && walk->row == walk->top) return true;
    Cells cells = cells_listing(solids, walk->solid);
    return (walk->column == walk->left || walk->column == cells.left) &&
           (walk->row == walk->top || walk->row == cells.top);
}

bool wu_solids_next(const WuSolids *solids, WuSolidWalk *walk) {
    for (;;) {
        while (walk->next < walk->end) {
            walk->solid = &solids->records.items[solids->listed.items[walk->next++]];
            if (walk->solid->node && wu_rectangles_meet(walk->solid->bounds, walk->area) &&
                is_first_listing(solids, walk))
                return true;
        }
        if (walk->column == walk->right && walk->row == walk->bottom) break;
        if (walk->column++ == walk->right) {
            walk->column = walk->left;
            walk->row++;
        }
        enter_cell(solids, walk);
    }
    while (walk->next_unindexed < solids->records.count) {
        walk->solid = &solids->records.items[walk->next_unindexed++];
        if (walk->solid->node && wu_rectangles_meet(walk->solid->bounds, walk->area)) return true;
    }
    return false;
}
