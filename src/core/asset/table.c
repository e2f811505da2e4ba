#include "asset/table.h"

#include "asset/asset.h"
#include "base/map.h"
#include "kernel/node.h"
#include <stdio.h>
#include <windup/table.h>

/* One call of wu_use_table. */
typedef struct Use {
    WuAsset asset;
    uint32_t shelf;
    struct Use *older;
} Use;

typedef struct WuTables {
    WuMap shelf_of_type;     /* To a shelf's index plus one. */
    WU_ARRAY(Use *) shelves; /* For each row type, its newest use or NULL. */
    uint8_t node_class;
} WuTables;

static void release_use(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    Use *use = data.cell;
    Use **link = &world->tables->shelves.items[use->shelf];
    while (*link != use) link = &(*link)->older;
    *link = use->older;
    wu_asset_release(world, use->asset);
    wu_cell_give(world->heap, use, sizeof *use);
}

static void describe_use(WuWorld *world, WuNodeData data, char *text, size_t size) {
    snprintf(text, size, "%s", wu_asset_address(world, ((const Use *)data.cell)->asset));
}

bool wu_tables_create(WuWorld *world) {
    static const WuNodeClass use_class = {.name = "table", .release = release_use, .describe = describe_use};
    world->tables = wu_heap_allocate(world->heap, sizeof *world->tables, WU_BLOCK_STATE);
    if (world->tables) world->tables->node_class = wu_node_class(world, &use_class);
    return world->tables != NULL;
}

/* The index plus one, or 0 if memory runs out. */
static uint32_t shelf_for(WuWorld *world, const WuRowType *type) {
    WuTables *tables = world->tables;
    uint32_t shelf = wu_map_get(&tables->shelf_of_type, type);
    if (shelf) return shelf;
    shelf = tables->shelves.count + 1;
    if (!wu_array_reserve(world->heap, &tables->shelves, shelf)) return 0;
    if (!wu_map_add(world->heap, &tables->shelf_of_type, type, shelf)) return 0;
    tables->shelves.items[tables->shelves.count++] = NULL;
    return shelf;
}

bool wu_use_table_of(WuContext *cx, const WuRowType *type, const char *address) {
    if (!type) return wu_report(cx, WU_ERROR_ARGUMENT, "a table needs a row type");
    WuWorld *world = cx->world;
    WuAsset asset = wu_asset_intern(cx, WU_ASSET_TABLE, address, &type->type);
    uint32_t shelf = asset.index ? shelf_for(world, type) : 0;
    uint32_t node = shelf ? wu_node_add_cell(cx, world->tables->node_class, sizeof(Use)) : 0;
    if (!node) return false;
    Use *use = wu_node_at(world, node)->data.cell;
    *use = (Use){asset, shelf - 1, world->tables->shelves.items[shelf - 1]};
    world->tables->shelves.items[shelf - 1] = use;
    wu_asset_acquire(world, asset);
    return true;
}

static WuAsset asset_in_use(const WuWorld *world, const WuRowType *type) {
    uint32_t shelf = type ? wu_map_get(&world->tables->shelf_of_type, type) : 0;
    const Use *use = shelf ? world->tables->shelves.items[shelf - 1] : NULL;
    return use ? use->asset : (WuAsset){0};
}

static const WuTable *table_in_use(const WuWorld *world, const WuRowType *type) {
    static const WuTable empty;
    const WuTable *table = wu_asset_data(world, asset_in_use(world, type)).table;
    return table ? table : &empty;
}

uint32_t wu_row_count_of(WuContext *cx, const WuRowType *type) { return table_in_use(cx->world, type)->count; }

int wu_row_index_of(WuContext *cx, const WuRowType *type, const char *id) {
    const WuTable *table = table_in_use(cx->world, type);
    for (uint32_t low = 0, high = table->keys && id ? table->count : 0; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        int order = strcmp(id, table->keys[middle].id);
        if (order == 0) return (int)table->keys[middle].row;
        if (order < 0) high = middle;
        else low = middle + 1;
    }
    return -1;
}

/* Reports why there are no rows at all, if that is so. A table that failed has been reported already. */
static bool has_arrived(WuContext *cx, const WuRowType *type) {
    if (!type) return wu_report(cx, WU_ERROR_ARGUMENT, "a row needs a type");
    WuAsset asset = asset_in_use(cx->world, type);
    if (!asset.index) return wu_report(cx, WU_ERROR_CONTEXT, "no table of %s is in use", type->type.name);
    WuAssetStatus status = wu_asset_status(cx->world, asset);
    if (status == WU_ASSET_LOADING)
        wu_report(cx, WU_ERROR_CONTEXT, "%s is still loading", wu_asset_address(cx->world, asset));
    return status == WU_ASSET_READY;
}

const void *wu_row_of_index(WuContext *cx, const WuRowType *type, uint32_t index) {
    const WuTable *table = table_in_use(cx->world, type);
    if (index < table->count) return (const char *)table->rows + (size_t)index * type->type.size;
    if (has_arrived(cx, type)) {
        wu_report(cx, WU_ERROR_ARGUMENT, "%s has %u rows, and none at index %d",
                  wu_asset_address(cx->world, asset_in_use(cx->world, type)), (unsigned)table->count,
                  (int)index);
    }
    return type ? type->blank : NULL;
}

const void *wu_find_row_of(WuContext *cx, const WuRowType *type, const char *id) {
    int index = wu_row_index_of(cx, type, id);
    return index < 0 ? NULL : wu_row_of_index(cx, type, (uint32_t)index);
}

/* A fault may repeat in every tick, so in a large table only the ids that sort nearby are compared. */
static const char *nearest_id(const WuTable *table, const char *id) {
    enum { MOST_COMPARED = 256 };
    uint32_t low = 0, high = table->keys ? table->count : 0;
    while (high - low > MOST_COMPARED) {
        uint32_t quarter = (high - low) / 4;
        if (strcmp(id, table->keys[low + 2 * quarter].id) < 0) high -= quarter;
        else low += quarter;
    }
    const char *nearest = NULL;
    for (uint32_t least = UINT32_MAX; low < high; low++) {
        uint32_t distance = wu_name_distance(id, table->keys[low].id);
        if (distance >= least) continue;
        least = distance;
        nearest = table->keys[low].id;
    }
    return nearest;
}

const void *wu_row_of(WuContext *cx, const WuRowType *type, const char *id) {
    const void *row = wu_find_row_of(cx, type, id);
    if (row) return row;
    if (has_arrived(cx, type)) {
        const char *nearest = nearest_id(table_in_use(cx->world, type), id ? id : "");
        wu_report(cx, WU_ERROR_NAME, "%s has no row \"%.96s\"%s%s",
                  wu_asset_address(cx->world, asset_in_use(cx->world, type)), id ? id : "",
                  nearest ? "; the nearest is " : "", nearest ? nearest : "");
    }
    return type ? type->blank : NULL;
}
