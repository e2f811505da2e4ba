/* Frames of forms. `widgets` is the worst that a form of N buttons can have: every text is set, one button
 * comes or goes so that all are placed again, a tick passes and the draw list is built. `long-list` scrolls a
 * list of N rows and changes one, and `health-bars` has N bars of which 100 are in view: these two should cost
 * the same at any N. */
#include "bench.h"

#include <windup/windup.h>

static const WuLayoutWidget grid[] = {
    {.type = WU_LIST, .name = "cells", .descendants = 1, .stack = WU_ROW, .per_line = 40},
    {.type = WU_BUTTON, .style.normal.fill = {{1, 1, 1, 1}, {1, 1, 1, 1}}},
};

static const WuLayoutWidget rows[] = {
    {.type = WU_LIST, .name = "rows", .descendants = 3, .size = {400, 600}, .justify = -1},
    {.type = WU_BUTTON, .descendants = 2, .size = {WU_FILL, WU_FIT}, .stack = WU_ROW},
    {.size = {30, 30}, .style.normal.fill = {{1, 1, 1, 1}, {1, 1, 1, 1}}},
    {.type = WU_LABEL, .name = "title", .size = {WU_FILL, WU_FIT}, .text = "A row", .style.normal.wrap = true},
};

static const WuLayoutWidget bars[] = {
    {.type = WU_LIST, .name = "bars", .descendants = 1, .follows = true, .follow_offset = {0, 2, 0}},
    {.type = WU_BAR, .size = {40, 6}, .value = 1, .style.normal = {.fill = {{0, 0, 0, 1}, {0, 0, 0, 1}}}},
};

static void give_layout(void *user, WuWorld *world, const WuAssetRequest *request) {
    wu_asset_loaded(world, request->asset, (WuAssetData){.layout = user});
}

WU_DECLARE_FORM(Inventory, WU_NO_DATA);
WU_DEFINE_FORM(Inventory, .layout = "inventory", .modal = true, WU_NO_FIELDS);

static WuWorld *world_showing(WuLayout *layout, WuForm *form) {
    WuWorld *world = wu_world_create(&(WuWorldDefinition){.loader = {.request = give_layout, .user = layout}});
    *form = wu_open(wu_root(world), Inventory, {0});
    wu_settle(world);
    return world;
}

static void windup_widgets(Trial *trial) {
    uint32_t frames = bench_ticks(trial->n, 200000, 10);
    WuLayout layout = {.widgets = grid, .widget_count = WU_COUNT(grid)};
    WuForm form;
    WuWorld *world = world_showing(&layout, &form);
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

enum { FRAMES = 2000, BARS_IN_VIEW = 100 };

static void windup_long_list(Trial *trial) {
    WuLayout layout = {.widgets = rows, .widget_count = WU_COUNT(rows)};
    WuForm form;
    WuWorld *world = world_showing(&layout, &form);
    WuContext *cx = wu_as_form(wu_root(world), form);
    wu_set_count(cx, "rows", (int)trial->n);
    for (uint32_t frame = 0; frame <= FRAMES; frame++) {
        if (frame == 1) bench_start(trial);
        const char *title = wu_item("rows", (int)(frame / 4 % trial->n), "title");
        wu_set_text(cx, title, "A row that has been changed {n} times, and takes two lines",
                    wu_number("n", frame));
        wu_scroll_to(cx, title);
        wu_step(world, &(WuInput){.pointer = {0.5f, 0.5f}, .device = WU_MOUSE});
        trial->checksum += wu_ui_list(world, 1).count;
    }
    bench_stop(trial, FRAMES);
    wu_world_destroy(world);
}

WORKLOAD(long_list, .order = 151, .name = "long-list", .unit = "us a frame", .sizes = {1000, 10000},
         .entrants = {{"windup", .run = windup_long_list}});

WU_DECLARE_KIND(Soldier, WU_NO_DATA);
static void soldier_show(WuContext *cx) { wu_body(cx, cx->self, .radius = 0.4f, .height = 2); }
WU_DEFINE_KIND(Soldier, .show = soldier_show, WU_NO_FIELDS);

/* The game is paused, so that the soldiers themselves cost nothing. */
static void windup_health_bars(Trial *trial) {
    WuLayout layout = {.widgets = bars, .widget_count = WU_COUNT(bars)};
    WuForm form;
    WuWorld *world = world_showing(&layout, &form);
    WuContext *cx = wu_as_form(wu_root(world), form);
    wu_cut_camera(cx, (WuCamera){.position = {0, 30, 10}});
    WuEntity seen[BARS_IN_VIEW] = {{0}};
    for (uint32_t i = 0; i < trial->n; i++) {
        uint32_t row = i / 10;
        WuVec3 place = {(float)(i % 10) - 5, 0, (float)row + (i < BARS_IN_VIEW ? -5.0f : 60.0f)};
        WuEntity soldier = wu_show(wu_root(world), Soldier, {0}, .position = place);
        wu_item_for(cx, "bars", soldier, NULL);
        if (i < BARS_IN_VIEW) seen[i] = soldier;
    }
    wu_step(world, NULL);
    wu_pause(cx);
    for (uint32_t frame = 0; frame <= FRAMES; frame++) {
        if (frame == 1) bench_start(trial);
        wu_set_value(cx, wu_item_for(cx, "bars", seen[frame % BARS_IN_VIEW], NULL), 0.5f);
        wu_step(world, &(WuInput){.pointer = {0.5f, 0.5f}, .device = WU_MOUSE});
        trial->checksum += wu_ui_list(world, 1).count;
    }
    bench_stop(trial, FRAMES);
    wu_world_destroy(world);
}

WORKLOAD(health_bars, .order = 152, .name = "health-bars", .unit = "us a frame", .sizes = {100, 1000, 10000},
         .entrants = {{"windup", .run = windup_health_bars}});
