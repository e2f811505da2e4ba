/* The tiles in view. Cells are found by arithmetic, and stamps through the boxes round their runs, so neither
 * costs more in a larger map. */
#include "tile/state.h"

#include <float.h>

/* An image that repeats is drawn at most this many times each way. */
enum { MOST_REPEATS = 512 };

typedef struct Lister {
    const WuPixelView *view;
    WuDrawnSprite *items;
    uint32_t count, capacity;
    uint64_t milliseconds;

    const WuTileMap *map;
    const WuTileChanges *changes;
    const WuMapLayer *layer;
    WuVec2 shift;    /* From the layer's pixels to the plane's. */
    WuPixelBox seen; /* In the layer's pixels. */
    uint8_t color[4];
} Lister;

WuStamp wu_tile_stamp(uint32_t id, WuVec2 size, WuVec2 offset) {
    WuStamp stamp = {id & ~WU_ANY_FLIP, .across = {size.x, 0}, .down = {0, size.y}, .opacity = 1};
    if (id & WU_FLIP_DIAGONAL) {
        size = (WuVec2){size.y, size.x};
        stamp.across = (WuVec2){0, size.y};
        stamp.down = (WuVec2){size.x, 0};
    }
    stamp.corner = (WuVec2){offset.x + (id & WU_FLIP_X ? size.x : 0), offset.y - (id & WU_FLIP_Y ? 0 : size.y)};
    if (id & WU_FLIP_X) stamp.across.x = -stamp.across.x, stamp.down.x = -stamp.down.x;
    if (id & WU_FLIP_Y) stamp.across.y = -stamp.across.y, stamp.down.y = -stamp.down.y;
    return stamp;
}

WuPixelBox wu_stamp_box(const WuStamp *stamp) {
    WuVec2 a = stamp->across, b = stamp->down, at = stamp->corner;
    return (WuPixelBox){{at.x + wu_min(a.x, 0) + wu_min(b.x, 0), at.y + wu_min(a.y, 0) + wu_min(b.y, 0)},
                        {at.x + wu_max(a.x, 0) + wu_max(b.x, 0), at.y + wu_max(a.y, 0) + wu_max(b.y, 0)}};
}

WU_INLINE bool is_seen(const Lister *lister, WuPixelBox box) {
    return box.low.x < lister->seen.high.x && lister->seen.low.x < box.high.x &&
           box.low.y < lister->seen.high.y && lister->seen.low.y < box.high.y;
}

static void set_color(uint8_t bytes[4], WuColor color) {
    const float shares[] = {color.r, color.g, color.b, color.a};
    for (int i = 0; i < 4; i++) bytes[i] = (uint8_t)(shares[i] * 255 + 0.5f);
}

static const WuTileType *frame_of(uint64_t milliseconds, const WuTileType *type, uint32_t id) {
    uint32_t length = type->frames[type->frame_count - 1].end;
    const WuTileFrame *frame = type->frames;
    for (uint64_t time = length ? milliseconds % length : 0; length && frame->end <= time;) frame++;
    return type - id % WU_MAX_MAP_TILES + frame->number;
}

WU_INLINE void add(Lister *lister, const WuTileType *type, const WuStamp *stamp, WuVec2 from, float depth) {
    if (lister->count++ >= lister->capacity) return;
    if (WU_UNLIKELY(type->frame_count)) type = frame_of(lister->milliseconds, type, stamp->tile);
    WuDrawnSprite *item = &lister->items[lister->count - 1];
    *item = (WuDrawnSprite){
        type->sheet,
        type->source,
        {stamp->corner.x + from.x + lister->shift.x, stamp->corner.y + from.y + lister->shift.y},
        stamp->across,
        stamp->down,
        .depth = depth,
        .layer = lister->layer->order};
    memcpy(item->color, lister->color, sizeof item->color);
    if (type->sheet && stamp->opacity == 1) return;
    WuColor tint = lister->layer->tint, own = type->sheet ? (WuColor){1, 1, 1, 1} : type->color;
    set_color(item->color,
              (WuColor){tint.r * own.r, tint.g * own.g, tint.b * own.b, tint.a * own.a * stamp->opacity});
}

/* What stamps show of a cell holds until it is given another tile, or is cleared. */
static bool is_redrawn(const WuTileChanges *changes, const WuMapLayer *layer, WuCellPlace at) {
    const WuTileChange *change = wu_change_at(changes, layer, at);
    return change && (!change->id || change->id != wu_filed_tile(layer, at));
}

static uint32_t cell_within(float pixel, float size, int32_t first, uint32_t count) {
    return (uint32_t)wu_clamp(floorf(pixel / size) - (float)first, 0, (float)count);
}

WU_INLINE void list_cell(Lister *lister, WuCellPlace at) {
    const WuMapLayer *layer = lister->layer;
    uint32_t id = wu_present_tile(lister->changes, layer, at);
    const WuTileType *type = id ? wu_tile_type(lister->map, id) : NULL;
    if (!type || (layer->stamped && !is_redrawn(lister->changes, layer, at))) return;
    WuVec2 foot = {(float)(layer->first_column + (int32_t)at.x) * layer->cell.x + type->offset.x,
                   (float)(layer->first_row + (int32_t)at.y + 1) * layer->cell.y + type->offset.y};
    WuVec2 size = id & WU_FLIP_DIAGONAL ? (WuVec2){type->size.y, type->size.x} : type->size;
    if (!is_seen(lister, (WuPixelBox){{foot.x, foot.y - size.y}, {foot.x + size.x, foot.y}})) return;
    if (WU_UNLIKELY(id & WU_ANY_FLIP)) {
        WuStamp stamp = wu_tile_stamp(id, type->size, foot);
        add(lister, type, &stamp, (WuVec2){0, 0}, -FLT_MAX);
    } else {
        add(lister, type, &(WuStamp){id, {0, -size.y}, {size.x, 0}, {0, size.y}, .opacity = 1}, foot, -FLT_MAX);
    }
}

static void list_cells(Lister *lister) {
    const WuMapLayer *layer = lister->layer;
    WuPixelBox seen = lister->seen;
    float reach = lister->map->overhang;
    uint32_t left = cell_within(seen.low.x - reach, layer->cell.x, layer->first_column, layer->columns),
             right = cell_within(seen.high.x + reach + layer->cell.x, layer->cell.x, layer->first_column,
                                 layer->columns),
             top =
                 cell_within(seen.low.y - reach - layer->cell.y, layer->cell.y, layer->first_row, layer->rows),
             bottom = cell_within(seen.high.y + reach, layer->cell.y, layer->first_row, layer->rows);
    /* The copy lets the compiler keep the lister in registers while it writes items. */
    Lister own = *lister;
    for (uint32_t row = top; row < bottom; row++)
        for (uint32_t column = left; column < right; column++)
            list_cell(&own, (WuCellPlace){layer->leftwards ? left + right - 1 - column : column,
                                          layer->upwards ? top + bottom - 1 - row : row});
    lister->count = own.count;
}

static void list_repeats(Lister *lister, const WuStamp *stamp) {
    WuPixelBox box = wu_stamp_box(stamp), seen = lister->seen;
    WuVec2 size = {box.high.x - box.low.x, box.high.y - box.low.y}, first = {0, 0};
    int columns = 1, rows = 1;
    if (lister->layer->repeat_x) {
        first.x = floorf((seen.low.x - box.low.x) / size.x) * size.x;
        columns = (int)wu_min(ceilf((seen.high.x - box.low.x - first.x) / size.x), MOST_REPEATS);
    }
    if (lister->layer->repeat_y) {
        first.y = floorf((seen.low.y - box.low.y) / size.y) * size.y;
        rows = (int)wu_min(ceilf((seen.high.y - box.low.y - first.y) / size.y), MOST_REPEATS);
    }
    const WuTileType *type = wu_tile_type(lister->map, stamp->tile);
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            add(lister, type, stamp, (WuVec2){first.x + (float)column * size.x, first.y + (float)row * size.y},
                -FLT_MAX);
}

static void list_stamp(Lister *lister, const WuStamp *stamp) {
    const WuMapLayer *layer = lister->layer;
    WuPixelBox box = wu_stamp_box(stamp);
    if (!is_seen(lister, box)) return;
    if (stamp->cell &&
        is_redrawn(lister->changes, layer,
                   (WuCellPlace){(stamp->cell - 1) % layer->columns, (stamp->cell - 1) / layer->columns}))
        return;
    bool sorted = layer->by_depth && lister->view->plane == WU_TOP_VIEW;
    add(lister, wu_tile_type(lister->map, stamp->tile), stamp, (WuVec2){0, 0},
        sorted ? WU_PIXELS(box.high.y + lister->shift.y) : -FLT_MAX);
}

static void list_stamps(Lister *lister, bool entities) {
    const WuMapLayer *layer = lister->layer;
    const uint32_t run = WU_STAMP_RUN, group = run * run;
    if (layer->repeat_x || layer->repeat_y) {
        list_repeats(lister, layer->stamps);
        return;
    }
    for (uint32_t i = 0; i < layer->stamp_count;) {
        if (i % group == 0 && !is_seen(lister, layer->groups[i / group])) i += group;
        else if (i % run == 0 && !is_seen(lister, layer->runs[i / run])) i += run;
        else if (layer->stamps[i++].entity <= entities) list_stamp(lister, &layer->stamps[i - 1]);
    }
}

static void enter_layer(Lister *lister, const WuMapLayer *layer, WuVec2 shift) {
    const WuPixelView *view = lister->view;
    lister->layer = layer;
    lister->shift = (WuVec2){shift.x + layer->offset.x, shift.y + layer->offset.y};
    WuVec2 low = {view->corner.x - lister->shift.x, view->corner.y - lister->shift.y};
    lister->seen = (WuPixelBox){low, {low.x + view->size.x, low.y + view->size.y}};
    set_color(lister->color, layer->tint);
}

static void list_layer(Lister *lister, const WuMapLayer *layer, WuVec2 shift, bool entities) {
    if (layer->hidden) return;
    enter_layer(lister, layer, shift);
    if (layer->stamp_count) list_stamps(lister, entities);
    if (layer->columns && (!layer->stamped || lister->changes->all.count)) list_cells(lister);
}

static void list_background(Lister *lister) {
    const WuPixelView *view = lister->view;
    if (lister->map->background.a == 0 || lister->count++ >= lister->capacity) return;
    WuDrawnSprite *item = &lister->items[lister->count - 1];
    *item = (WuDrawnSprite){.corner = {view->corner.x - 1, view->corner.y - 1},
                            .across = {view->size.x + 2, 0},
                            .down = {0, view->size.y + 2},
                            .depth = -FLT_MAX,
                            .layer = -WU_MAX_SPRITE_LAYER};
    set_color(item->color, lister->map->background);
}

static WuVec2 on_grid(const WuPixelView *view, WuVec3 point) {
    WuVec2 pixel = wu_plane_pixel(view->plane, point);
    if (view->scaling == WU_SCALE_ANY) return pixel;
    return (WuVec2){floorf(pixel.x * view->grid + 0.5f) / view->grid,
                    floorf(pixel.y * view->grid + 0.5f) / view->grid};
}

static void list_map(Lister *lister, const WuMapRecord *record) {
    const WuTileMap *map = lister->map;
    WuVec2 origin = on_grid(lister->view, wu_map_point(record, map, (WuVec2){0, 0}));
    lister->changes = &record->changes;
    list_background(lister);
    for (const WuMapLayer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        WuVec2 shift = wu_parallax_shift(
            lister->view, layer->parallax,
            (WuVec2){origin.x + layer->parallax_origin.x, origin.y + layer->parallax_origin.y});
        list_layer(lister, layer, (WuVec2){origin.x + shift.x, origin.y + shift.y}, false);
    }
}

static void list_picture(Lister *lister, const WuWorld *world, uint32_t actor, float blend) {
    const WuTileMap *map = lister->map;
    WuPlacing placing = wu_space_placing(world, actor);
    WuVec3 position = wu_mix(placing.previous.position, placing.pose.position, blend);
    WuVec2 at = on_grid(lister->view, position);
    enter_layer(lister, map->layers, (WuVec2){at.x - map->anchor.x, at.y - map->anchor.y});
    if (is_seen(lister, wu_stamp_box(map->picture)))
        add(lister, wu_tile_type(map, map->picture->tile), map->picture, (WuVec2){0, 0}, position.z);
}

uint32_t wu_tile_list(const WuWorld *world, const WuPixelView *view, float blend, WuDrawnSprite *items,
                      uint32_t capacity) {
    const WuTiles *tiles = world->tiles;
    if (view->plane == WU_NO_PLANE) return 0;
    Lister lister = {view, items, .capacity = capacity,
                     .milliseconds = (world->clock->game_time * 1000 / WU_TICKS_PER_SECOND) >> WU_CLOCK_SHIFT};
    for (uint32_t i = 0; i < tiles->maps.count; i++) {
        lister.map = wu_placed_tiles(world, &tiles->maps.items[i]);
        if (lister.map) list_map(&lister, &tiles->maps.items[i]);
    }
    for (uint32_t i = 0; i < tiles->pictures.count; i++) {
        lister.map = wu_tiles_of(world, tiles->pictures.items[i].source);
        if (lister.map && lister.map->picture)
            list_picture(&lister, world, tiles->pictures.items[i].actor, wu_clamp(blend, 0, 1));
    }
    return lister.count;
}

uint32_t wu_map_list(const WuTileMap *map, const WuPixelView *view, bool scenery, WuDrawnSprite *items,
                     uint32_t capacity) {
    static const WuTileChanges none;
    Lister lister = {view, items, .capacity = capacity, .map = map, .changes = &none};
    if (scenery) list_background(&lister);
    for (const WuMapLayer *layer = map->layers; layer < map->layers + map->layer_count; layer++)
        if (scenery || !layer->scenery) list_layer(&lister, layer, (WuVec2){0, 0}, true);
    return lister.count;
}
