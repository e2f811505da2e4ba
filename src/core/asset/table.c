#include "asset/table.h"

#include "asset/asset.h"
#include "base/map.h"
#include "kernel/saved.h"
#include <stdio.h>
#include <windup/table.h>

/* One call of wu_use_table. */
typedef struct Use {
    WuAsset asset;
    uint32_t shelf, node;
    struct Use *older;
} Use;

typedef struct Shelf {
    const WuRowType *type;
    Use *newest;
} Shelf;

typedef struct WuTables {
    WuMap shelf_of_type; /* To a shelf's index plus one. */
    WU_ARRAY(Shelf) shelves;
    uint8_t node_class;
} WuTables;

static void release_use(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    Use *use = data.cell;
    Use **link = &world->tables->shelves.items[use->shelf].newest;
    while (*link != use) link = &(*link)->older;
    *link = use->older;
    wu_asset_release(world, use->asset);
    wu_cell_give(world->heap, use, sizeof *use);
}

static void describe_use(WuWorld *world, WuNodeData data, char *text, size_t size) {
    snprintf(text, size, "%s", wu_asset_address(world, ((const Use *)data.cell)->asset));
}

static WuRecipe recipe_of(const WuWorld *world, uint32_t node) {
    const Use *use = wu_node_at(world, node)->data.cell;
    const WuRowType *type = world->tables->shelves.items[use->shelf].type;
    return (WuRecipe){.type = &type->type, .address = wu_asset_address(world, use->asset)};
}

static WuEntity make(WuContext *cx, const WuRecipe *recipe) {
    wu_use_table_of(cx, (const WuRowType *)recipe->type, recipe->address);
    return (WuEntity){0};
}

bool wu_tables_create(WuWorld *world) {
    static const WuNodeClass use_class = {.name = "table",
                                          .release = release_use,
                                          .describe = describe_use,
                                          .listed = true,
                                          .recipe = recipe_of,
                                          .make = make};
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
    tables->shelves.items[tables->shelves.count++] = (Shelf){type, NULL};
    return shelf;
}

bool wu_use_table_of(WuContext *cx, const WuRowType *type, const char *address) {
    if (!type) return wu_report(cx, WU_ERROR_ARGUMENT, "a table needs a row type");
    WuWorld *world = cx->world;
    WuAsset asset = wu_asset_intern(cx, WU_ASSET_TABLE, address, &type->type);
    uint32_t shelf = asset.index ? shelf_for(world, type) : 0;
    uint32_t node = shelf ? wu_node_add_cell(cx, world->tables->node_class, sizeof(Use)) : 0;
    if (!node) return false;
    Use *use = wu_node_at(world, node)->data.cell, **newest = &world->tables->shelves.items[shelf - 1].newest;
    *use = (Use){asset, shelf - 1, node, *newest};
    *newest = use;
    wu_asset_acquire(world, asset);
    return true;
}

static void code_shelf(WuCoder *coder, const Shelf *saved) {
    static const WuRowType lost = {.type.name = ""};
    WuWorld *world = coder->world;
    WuHasher outer = wu_code_item(coder);
    const WuType *type =
        wu_code_type(coder, "row type", saved ? &saved->type->type : NULL, WU_NAME_OF_WuRowType, NULL);
    uint32_t shelf = shelf_for(world, type ? (const WuRowType *)type : &lost), count = 0;
    if (!shelf) wu_code_starve(coder);
    for (const Use *use = saved ? saved->newest : NULL; use; use = use->older) count++;
    wu_code_within(coder, "use count", count, 0, WU_MOST_SAVED);
    for (Use **link = shelf ? &world->tables->shelves.items[shelf - 1].newest : NULL; link && count; count--) {
        uint32_t node = saved ? (*link)->node : 0;
        Use *use = wu_code_node(coder, "node", &node, world->tables->node_class)
                       ? wu_code_cell(coder, node, sizeof *use)
                       : NULL;
        if (!use) break;
        bool found = wu_code_asset(coder, "asset", &use->asset, WU_ASSET_TABLE);
        found = found && wu_asset_row_type(world, use->asset) == type;
        if (wu_loading(coder)) *use = (Use){found ? use->asset : (WuAsset){0}, shelf - 1, node, *link};
        if (wu_loading(coder) && !found) wu_node_lose(coder, node);
        wu_code_hold(coder, use->asset);
        *link = use;
        link = &use->older;
    }
    wu_code_item_end(coder, outer, true);
}

void wu_tables_state(WuCoder *coder) {
    const WuTables *tables = coder->world->tables;
    uint32_t count = 0;
    for (uint32_t i = 0; i < tables->shelves.count; i++) count += tables->shelves.items[i].newest != NULL;
    wu_code_within(coder, "count", count, 0, UINT16_MAX);
    for (; wu_loading(coder) && count && wu_code_ok(coder); count--) code_shelf(coder, NULL);
    for (uint32_t i = 0; !wu_loading(coder) && i < tables->shelves.count; i++)
        if (tables->shelves.items[i].newest) code_shelf(coder, &tables->shelves.items[i]);
}

static WuAsset asset_in_use(const WuWorld *world, const WuRowType *type) {
    uint32_t shelf = type ? wu_map_get(&world->tables->shelf_of_type, type) : 0;
    const Use *use = shelf ? world->tables->shelves.items[shelf - 1].newest : NULL;
    return use ? use->asset : (WuAsset){0};
}

static const WuTable *table_in_use(const WuWorld *world, const WuRowType *type) {
    static const WuTable empty;
    const WuTable *table = wu_asset_data(world, asset_in_use(world, type)).table;
    return table ? table : &empty;
}

bool wu_table_rows(const WuWorld *world, const WuType *row_type, WuRowSpan *rows) {
    const WuTable *table = table_in_use(world, (const WuRowType *)row_type);
    *rows = (WuRowSpan){table->rows, table->count};
    return wu_asset_status(world, asset_in_use(world, (const WuRowType *)row_type)) == WU_ASSET_READY;
}

/* A load that meets one undoes what its hooks did, waits, and runs them again. */
static void report_if_loading(WuContext *cx, const WuRowType *type) {
    WuAsset asset = asset_in_use(cx->world, type);
    if (wu_asset_status(cx->world, asset) == WU_ASSET_LOADING && !cx->world->actors->restoring)
        wu_report(cx, WU_ERROR_CONTEXT, "%s is still loading", wu_asset_address(cx->world, asset));
}

uint32_t wu_row_count_of(WuContext *cx, const WuRowType *type) {
    uint32_t count = table_in_use(cx->world, type)->count;
    if (!count) report_if_loading(cx, type);
    return count;
}

static int search(const WuTable *table, const char *id) {
    for (uint32_t low = 0, high = table->keys && id ? table->count : 0; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        int order = strcmp(id, table->keys[middle].id);
        if (order == 0) return (int)table->keys[middle].row;
        if (order < 0) high = middle;
        else low = middle + 1;
    }
    return -1;
}

int wu_row_index_of(WuContext *cx, const WuRowType *type, const char *id) {
    int index = search(table_in_use(cx->world, type), id);
    if (index < 0) report_if_loading(cx, type);
    return index;
}

const void *wu_peek_row(const WuWorld *world, const WuRowType *type, const char *id) {
    const WuTable *table = table_in_use(world, type);
    int index = search(table, id);
    return index < 0 ? NULL : (const char *)table->rows + (size_t)index * type->type.size;
}

/* Reports why there are no rows at all, if that is so. A table that failed has been reported already. */
static bool has_arrived(WuContext *cx, const WuRowType *type) {
    if (!type) return wu_report(cx, WU_ERROR_ARGUMENT, "a row needs a type");
    WuAsset asset = asset_in_use(cx->world, type);
    if (!asset.index) return wu_report(cx, WU_ERROR_CONTEXT, "no table of %s is in use", type->type.name);
    report_if_loading(cx, type);
    return wu_asset_status(cx->world, asset) == WU_ASSET_READY;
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
    const void *row = wu_peek_row(cx->world, type, id);
    if (!row) report_if_loading(cx, type);
    return row;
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
    const void *row = wu_peek_row(cx->world, type, id);
    if (row) return row;
    if (has_arrived(cx, type)) {
        const char *nearest = nearest_id(table_in_use(cx->world, type), id ? id : "");
        wu_report(cx, WU_ERROR_NAME, "%s has no row \"%.96s\"%s%s",
                  wu_asset_address(cx->world, asset_in_use(cx->world, type)), id ? id : "",
                  nearest ? "; the nearest is " : "", nearest ? nearest : "");
    }
    return type ? type->blank : NULL;
}
