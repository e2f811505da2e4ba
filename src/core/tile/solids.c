/* A map's solids are made a chunk at a time, so a changed tile costs one chunk. Within a chunk, equal boxes
 * that are side by side become one. All the tiles of a shape share its surface. */
#include "tile/state.h"

enum { SIDE = WU_TILE_CHUNK };

typedef struct Maker {
    WuWorld *world;
    WuMapRecord *record;
    const WuTileMap *map;
    uint32_t *list;
    WuHasher keys;
} Maker;

static Maker maker_for(WuWorld *world, WuMapRecord *record, const WuTileMap *map, uint32_t list) {
    Maker maker = {world, record, map, &record->lists.items[list], {(uint64_t)record->node << 32 | list}};
    record->solid_count -= wu_parts_end(world, maker.list);
    return maker;
}

/* `from` is the pixel that the piece's box is measured from. */
static void add_solid(Maker *maker, const WuPiece *piece, WuVec2 from, bool one_way) {
    WuMapRecord *record = maker->record;
    one_way |= piece->one_way;
    if (one_way && !record->source.side_view) return;
    if (record->solid_count == WU_MAX_MAP_SOLIDS) {
        WuContext root = wu_root_context(maker->world);
        wu_report(&root, WU_ERROR_LIMIT, "the map \"%s\" needs more than %d solids, so some tiles stop nothing",
                  wu_asset_address(maker->world, record->source.scene), WU_MAX_MAP_SOLIDS);
        return;
    }
    WuPixelBox box = piece->box;
    WuVec2 size = {WU_PIXELS(box.high.x - box.low.x), WU_PIXELS(box.high.y - box.low.y)};
    WuVec2 foot = {from.x + (box.low.x + box.high.x) / 2,
                   from.y + (record->source.side_view ? box.high.y : (box.low.y + box.high.y) / 2)};
    WuSolidRecord solid = {.surface = piece->surface,
                           .one_way = one_way,
                           .ramp = piece->surface && piece->surface->heights,
                           .owner = record->entity,
                           .height = record->source.side_view ? size.y : WU_TILE_HEIGHT,
                           .stance.position = wu_confine(wu_map_point(record, maker->map, foot))};
    if (!record->source.side_view) solid.stance.position.y -= WU_TILE_SUNK;
    if (piece->round) solid.outline.radius = size.x / 2;
    else solid.outline.half = (WuVec2){size.x / 2, record->source.side_view ? WU_TILE_DEPTH : size.y / 2};
    wu_hash_integer(&maker->keys, 1);
    record->solid_count += wu_parts_add(maker->world, maker->list, solid, (uint32_t)(maker->keys.state >> 32));
}

/* The index plus one of the first piece of a tile that has outlines, or 0 if memory runs out. */
static uint32_t first_piece(const Maker *maker, uint32_t id, const WuTileType *type) {
    WuMapRecord *record = maker->record;
    WuHeap *heap = maker->world->heap;
    const void *key = (const void *)(uintptr_t)id; /* NOLINT(performance-no-int-to-ptr): it is only compared. */
    uint32_t first = wu_map_get(&record->first_pieces, key);
    if (first) return first;
    first = record->pieces.count + 1;
    WuStamp stamp = wu_tile_stamp(id, type->size, type->offset);
    for (uint32_t i = 0; i < type->outline_count; i++)
        if (!wu_pieces_add(heap, &record->pieces, &type->outlines[i], &stamp, record->source.side_view))
            return 0;
    WuPiece *end = wu_array_push(heap, &record->pieces);
    if (end) *end = (WuPiece){.end = true};
    return end && wu_map_add(heap, &record->first_pieces, key, first) ? first : 0;
}

/* A cell whose solid is one box, which may be joined to its neighbours'. */
typedef struct Block {
    WuPixelBox box;
    bool there, one_way;
} Block;

/* Gives a cell's block, or else adds its solids. */
static Block read_cell(Maker *maker, const WuMapLayer *layer, WuCellPlace at) {
    uint32_t id = wu_present_tile(&maker->record->changes, layer, at);
    const WuTileType *type = wu_tile_type(maker->map, id);
    if (!wu_tile_is_solid(layer, type)) return (Block){0};
    bool one_way = type->one_way || layer->solidity == WU_LAYER_ONE_WAY;
    if (!type->outline_count) return (Block){{{0, -layer->cell.y}, {layer->cell.x, 0}}, true, one_way};
    uint32_t first = first_piece(maker, id, type);
    if (!first) return (Block){0};
    const WuPiece *piece = &maker->record->pieces.items[first - 1];
    if (!piece->end && piece[1].end && !piece->surface && !piece->round)
        return (Block){piece->box, true, one_way || piece->one_way};
    for (; !piece->end; piece++) add_solid(maker, piece, wu_cell_foot(layer, at), one_way);
    return (Block){0};
}

static bool are_like(const Block *blocks, uint32_t count, const Block *like) {
    for (const Block *block = blocks; block < blocks + count; block++)
        if (!block->there || block->one_way != like->one_way || block->box.low.x != like->box.low.x ||
            block->box.low.y != like->box.low.y || block->box.high.x != like->box.high.x ||
            block->box.high.y != like->box.high.y)
            return false;
    return true;
}

/* Takes as many as it can to the right of a block, and then as many such rows as it can below. */
static WuPiece take_blocks(Block blocks[SIDE][SIDE], uint32_t x, uint32_t y, WuVec2 cell) {
    Block first = blocks[y][x];
    bool wide = first.box.high.x - first.box.low.x >= cell.x,
         high = first.box.high.y - first.box.low.y >= cell.y;
    uint32_t columns = 1, rows = 1;
    while (wide && x + columns < SIDE && are_like(&blocks[y][x + columns], 1, &first)) columns++;
    while (high && !first.one_way && y + rows < SIDE && are_like(&blocks[y + rows][x], columns, &first)) rows++;
    for (uint32_t row = 0; row < rows; row++) memset(&blocks[y + row][x], 0, columns * sizeof(Block));
    first.box.high.x += (float)(columns - 1) * cell.x;
    first.box.high.y += (float)(rows - 1) * cell.y;
    return (WuPiece){first.box, .one_way = first.one_way};
}

void wu_chunk_make_solids(WuWorld *world, WuMapRecord *record, const WuTileMap *map, const WuMapLayer *layer,
                          uint32_t chunk) {
    if (record->digest != map->digest || !record->lists.count) return;
    Maker maker = maker_for(world, record, map, layer->first_chunk + chunk);
    uint32_t across = wu_chunks_along(layer->columns), left = chunk % across * SIDE,
             top = chunk / across * SIDE;
    Block blocks[SIDE][SIDE] = {0};
    for (uint32_t y = 0; y < SIDE && top + y < layer->rows; y++)
        for (uint32_t x = 0; x < SIDE && left + x < layer->columns; x++)
            blocks[y][x] = read_cell(&maker, layer, (WuCellPlace){left + x, top + y});
    for (uint32_t y = 0; y < SIDE; y++) {
        for (uint32_t x = 0; x < SIDE; x++) {
            if (!blocks[y][x].there) continue;
            WuPiece joined = take_blocks(blocks, x, y, layer->cell);
            add_solid(&maker, &joined, wu_cell_foot(layer, (WuCellPlace){left + x, top + y}), false);
        }
    }
}

static void end_solids(WuWorld *world, WuMapRecord *record) {
    for (uint32_t i = 0; i < record->lists.count; i++) wu_parts_end(world, &record->lists.items[i]);
    wu_heap_free(world->heap, record->lists.items);
    wu_heap_free(world->heap, record->first_pieces.entries);
    wu_pieces_free(world->heap, &record->pieces);
    memset(&record->lists, 0, sizeof record->lists);
    record->first_pieces = (WuMap){0};
    record->solid_count = 0;
    record->digest = 0;
}

/* A chunk that is empty in the file may have been built on. Its list is 1 for the moment, to say so. */
static void make_layer(WuWorld *world, WuMapRecord *record, const WuTileMap *map, const WuMapLayer *layer) {
    uint32_t *lists = record->lists.items + layer->first_chunk;
    for (uint32_t i = 0; i < record->changes.all.count; i++) {
        const WuTileChange *change = &record->changes.all.items[i];
        WuCellPlace at = {(uint32_t)change->column - (uint32_t)layer->first_column,
                          (uint32_t)change->row - (uint32_t)layer->first_row};
        if (change->layer == layer->key && at.x < layer->columns && at.y < layer->rows)
            lists[wu_chunk_of(layer, at)] = 1;
    }
    for (uint32_t chunk = 0; chunk < wu_chunks_along(layer->columns) * wu_chunks_along(layer->rows); chunk++) {
        if (!lists[chunk] && !layer->chunks[chunk]) continue;
        lists[chunk] = 0;
        wu_chunk_make_solids(world, record, map, layer, chunk);
    }
}

void wu_map_make_solids(WuWorld *world, WuMapRecord *record, const WuTileMap *map) {
    end_solids(world, record);
    if (!map || !wu_array_reserve(world->heap, &record->lists, map->chunk_count + 1)) return;
    record->lists.count = map->chunk_count + 1;
    record->digest = map->digest;
    Maker maker = maker_for(world, record, map, map->chunk_count);
    const WuStamp whole = {.across = {1, 0}, .down = {0, 1}};
    for (uint32_t i = 0; i < map->outline_count; i++)
        if (!map->outlines[i].entity)
            wu_pieces_add(world->heap, &record->pieces, &map->outlines[i], &whole, record->source.side_view);
    for (uint32_t i = 0; i < record->pieces.count; i++)
        add_solid(&maker, &record->pieces.items[i], (WuVec2){0, 0}, false);
    for (const WuMapLayer *layer = map->layers; layer < map->layers + map->layer_count; layer++)
        if (layer->columns && layer->solidity != WU_LAYER_PASSABLE) make_layer(world, record, map, layer);
}
