/* The worst frame that a form of N buttons can have: every text is set, one button comes or goes so that all
 * are placed again, a tick passes and the draw list is built. */
#include "bench.h"

#include <windup/windup.h>

static const WuLayoutWidget grid[] = {
    {.type = WU_LIST, .name = "cells", .descendants = 1, .stack = WU_ROW, .per_line = 40},
    {.type = WU_BUTTON, .style.normal.fill = {{1, 1, 1, 1}, {1, 1, 1, 1}}},
};

static void give_layout(void *user, WuWorld *world, const WuAssetRequest *request) {
    static const WuLayout layout = {.widgets = grid, .widget_count = WU_COUNT(grid)};
    (void)user;
    wu_asset_loaded(world, request->asset, (WuAssetData){.layout = &layout});
}

WU_DECLARE_FORM(Inventory, WU_NO_DATA);
WU_DEFINE_FORM(Inventory, .layout = "inventory", .modal = true, WU_NO_FIELDS);

static void windup_widgets(Trial *trial) {
    uint32_t frames = bench_ticks(trial->n, 200000, 10);
    WuWorld *world = wu_world_create(&(WuWorldDefinition){.loader.request = give_layout});
    WuForm form = wu_open(wu_root(world), Inventory, {0});
    wu_settle(world);
    for (uint32_t frame = 0; frame <= frames; frame++) {
        if (frame == 1) bench_start(trial);
        WuContext *cx = wu_as_form(wu_root(world), form);
        wu_set_count(cx, "cells", (int)trial->n);
        for (int i = 0; i < (int)trial->n; i++)
            wu_set_text(cx, wu_item("cells", i, NULL), "{gold} gold", wu_number("gold", (double)frame * i));
        wu_set_visible(cx, "cells/0", frame % 2);
        wu_step(world, NULL);
        trial->checksum += wu_ui_list(world, 1).count;
    }
    bench_stop(trial, (double)frames * trial->n);
    wu_world_destroy(world);
}

WORKLOAD(widgets, .order = 150, .name = "widgets", .unit = "ns a widget-frame", .sizes = {1000, 10000},
         .entrants = {{"windup", .run = windup_widgets}});
