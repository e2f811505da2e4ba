/* Updates, grouped by state. */
#include "machine/instance.h"

void wu_updates_create(WuMachines *machines) {
    for (uint32_t byte = 0; byte < 256; byte++)
        for (uint8_t bit = 0; bit < 8; bit++)
            if (byte >> bit & 1) machines->bits_of[byte][machines->bit_counts[byte]++] = bit;
}

void wu_machines_begin_tick(WuWorld *world) {
    for (uint32_t i = 0; i < world->machines->stores.count; i++) {
        WuStore *store = world->machines->stores.items[i];
        if (!store->planes_changed) continue;
        store->planes_changed = false;
        memcpy(wu_ready_plane(store, 0), wu_active_plane(store, 0),
               sizeof(uint64_t) * store->plane_words * store->chart->plane_count);
    }
}

static void try_polled_rows(WuContext *cx) {
    WuInstance instance;
    if (wu_instance_of(cx, &instance)) wu_rows_try(&instance, cx->state, WU_BY_TICK);
}

/* Lists the set bits of a block, a byte at a time from a table. A loop over each word's bits would end at a
 * different count each time, and the wrong guess costs more than most updates. `places` needs 8 to spare. */
static uint32_t list_places(const WuMachines *machines, const uint64_t *words, uint32_t word_count,
                            uint8_t *places) {
    const uint64_t EACH_BYTE = 0x0101010101010101u;
    size_t count = 0;
    for (uint64_t word = 0; word < word_count; word++) {
        uint64_t bits = words[word], eight;
        if (!bits) continue;
        for (uint64_t byte = 0; byte < 8; byte++, bits >>= 8) {
            memcpy(&eight, machines->bits_of[bits & 255], sizeof eight);
            eight += (word * 64 + byte * 8) * EACH_BYTE;
            memcpy(places + count, &eight, sizeof eight);
            count += machines->bit_counts[bits & 255];
        }
    }
    return (uint32_t)count;
}

static void update_state(WuContext *cx, const WuChartState *laid, const WuRows *rows) {
    const WuState *defined = laid->defined;
    if (defined && defined->loop) defined->loop(cx, rows);
    if (defined && defined->update) wu_update_rows(cx, rows, defined->update);
    if (laid->triggers & WU_BY_TICK) wu_update_rows(cx, rows, try_polled_rows);
}

WU_NOINLINE static void update_block(WuWorld *world, const WuStore *store, uint32_t first_row) {
    const WuChart *chart = store->chart;
    uint32_t count = store->count - first_row < WU_BLOCK_ROWS ? store->count - first_row : WU_BLOCK_ROWS;
    /* A request reads its lanes, and would otherwise wait for them. */
    for (size_t at = 0; at < (size_t)count * store->extra_stride; at += 64)
        WU_PREFETCH(store->extra, (size_t)first_row * store->extra_stride + at);
    uint8_t places[WU_BLOCK_ROWS + 8];
    WuRows rows = {.places = places,
                   .stride = store->stride,
                   .data = store->rows + (size_t)first_row * store->stride,
                   .owners = store->owners + first_row,
                   .indirect = store->indirect};
    WuContext cx = {.world = world, .dt = world->clock->dt, .type = store->type};
    for (uint8_t order = 0; order < chart->order_count; order++) {
        cx.state = chart->in_order[order];
        const WuChartState *laid = &chart->states[cx.state];
        if (laid->plane == WU_NO_PLANE) continue;
        rows.count = list_places(world->machines, wu_ready_plane(store, laid->plane) + first_row / 64,
                                 (count + 63) / 64, places);
        if (rows.count) update_state(&cx, laid, &rows);
    }
}

void wu_machines_update(WuWorld *world, WuRole role) {
    WuMachines *machines = world->machines;
    for (uint32_t i = 0; i < machines->stores.count; i++) {
        WuStore *store = machines->stores.items[i];
        if (store->role != role || !store->plane_count) continue;
        machines->updating = store;
        for (uint32_t first_row = 0; first_row < store->count; first_row += WU_BLOCK_ROWS)
            update_block(world, store, first_row);
    }
}
