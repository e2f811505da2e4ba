#include "run/report.h"

#include "run/trace.h"
#include <inttypes.h>
#include <stdlib.h>

struct WuFigures {
    json_t *object;
};

void wu_figure(WuFigures *figures, const char *name, double value) {
    json_object_set_new(figures->object, name, wu_json_of_number(value));
}

void wu_figure_flag(WuFigures *figures, const char *name, bool value) {
    json_object_set_new(figures->object, name, json_boolean(value));
}

void wu_figure_text(WuFigures *figures, const char *name, const char *value) {
    json_object_set_new(figures->object, name, json_string(value));
}

static json_t *gather_figures(const WuApp *app, WuWorld *world) {
    WuFigures figures = {json_object()};
    if (app->figures) app->figures(wu_root(world), &figures);
    return figures.object;
}

double wu_figure_now(const WuApp *app, WuWorld *world, const char *name) {
    json_t *figures = gather_figures(app, world);
    const json_t *figure = json_object_get(figures, name);
    double value = json_is_number(figure)    ? json_number_value(figure)
                   : json_is_boolean(figure) ? (double)json_is_true(figure)
                                             : NAN;
    json_decref(figures);
    return value;
}

void wu_print_result(FILE *stream, const WuApp *app, WuWorld *world) {
    fprintf(stream, "tick %" PRIu32 ", hash %016" PRIx64, wu_tick(wu_root(world)), wu_world_hash(world));
    json_t *figures = gather_figures(app, world);
    const char *name;
    json_t *value;
    json_object_foreach(figures, name, value) {
        fprintf(stream, ", %s ", name);
        json_dumpf(value, stream, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
    }
    fputc('\n', stream);
    json_decref(figures);
}

void wu_report_time(WuReport *report, WuTimings *timings, double milliseconds) {
    if (report->file) (void)wu_list_add(timings, (float)milliseconds);
}

static int ascending(const void *a, const void *b) {
    float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

/* By nearest rank. */
static double percentile(const WuTimings *sorted, size_t percent) {
    return sorted->count ? sorted->items[((size_t)sorted->count * percent + 99) / 100 - 1] : 0;
}

static json_t *summarise(WuTimings *timings) {
    if (timings->count) qsort(timings->items, timings->count, sizeof(float), ascending);
    return json_pack("{sfsfsf}", "median", percentile(timings, 50), "p99", percentile(timings, 99), "max",
                     percentile(timings, 100));
}

static void add_count(json_t *object, const char *name, uint64_t count) {
    json_object_set_new(object, name, json_integer((json_int_t)count));
}

void wu_report_write(WuReport *report, const WuApp *app, WuWorld *world, uint64_t seed) {
    json_t *json = json_object();
    WuCensus census = wu_census(world);
    add_count(json, "ticks", wu_tick(wu_root(world)));
    add_count(json, "seed", seed);
    json_object_set_new(json, "hash", json_sprintf("%016" PRIx64, wu_world_hash(world)));
    add_count(json, "entities", census.entities);
    add_count(json, "bytes", census.bytes);
    add_count(json, "errors", wu_error_count(world));
    json_object_set_new(json, "tick_ms", summarise(&report->ticks));
    if (report->resimulations.count)
        json_object_set_new(json, "resimulate_ms", summarise(&report->resimulations));
    if (report->frames.count) {
        add_count(json, "frames", report->frames.count);
        json_object_set_new(json, "frame_ms", summarise(&report->frames));
    }
    if (report->drawn.draw_calls) {
        add_count(json, "draw_calls", report->drawn.draw_calls);
        add_count(json, "triangles", report->drawn.triangles);
    }
    json_object_set_new(json, "game", gather_figures(app, world));
    json_dumpf(json, report->file, JSON_INDENT(2) | JSON_REAL_PRECISION(7));
    fputc('\n', report->file);
    json_decref(json);
}

void wu_report_free(WuReport *report) {
    free(report->ticks.items);
    free(report->frames.items);
    free(report->resimulations.items);
}
