/* Draws a chart as Mermaid or DOT. A state is known by its number, so that any name is safe. */
#include "base/text.h"
#include "machine/chart.h"
#include <string.h>

/* Leaves out what would end or upset a quoted label in either language. */
static void add_plain(WuTextBuilder *text, const char *words) {
    for (; *words; words++) wu_text_add(text, "%c", strchr("\"\\\n;:#{}<>", *words) ? ' ' : *words);
}

static void add_label(WuTextBuilder *text, const WuTransition *row) {
    size_t start = text->length;
    if (row->on) add_plain(text, row->on->type.name);
    if (row->finished) wu_text_add(text, "finished");
    if (row->after > 0) wu_text_add(text, "%safter %g s", text->length > start ? ", " : "", (double)row->after);
    if (row->when || row->label) {
        wu_text_add(text, "%s[", text->length > start ? " " : "");
        add_plain(text, row->label ? row->label : "condition");
        wu_text_add(text, "]");
    }
    if (text->length == start) wu_text_add(text, "always");
    if (row->delay > 0) wu_text_add(text, ", %g s later", (double)row->delay);
    if (row->force) wu_text_add(text, ", forced");
}

static void add_name(WuTextBuilder *text, const WuChart *chart, uint8_t state) {
    const WuState *defined = wu_chart_state(chart, state);
    add_plain(text, defined->name);
    if (defined->history) wu_text_add(text, defined->history == WU_DEEP_HISTORY ? " (H*)" : " (H)");
}

/* The child after `child` (0 for the first) among those of `parent`, or 0. */
static uint8_t child_after(const WuChart *chart, uint8_t parent, uint8_t child) {
    int order = (child ? chart->states[child].last_order : chart->states[parent].order) + 1;
    return order <= chart->states[parent].last_order ? chart->in_order[order] : 0;
}

static bool is_parallel(const WuChart *chart, uint8_t state) {
    return state && wu_chart_state(chart, state)->parallel;
}

static const WuChartRow *end_of_rows(const WuChart *chart) {
    const WuChartRow *row = chart->rows;
    for (uint8_t order = 0; order < chart->order_count; order++)
        row += chart->states[chart->in_order[order]].row_count;
    return row;
}

static void mermaid_children(WuTextBuilder *text, const WuChart *chart, uint8_t parent, int indent) {
    for (uint8_t state = child_after(chart, parent, 0); state; state = child_after(chart, parent, state)) {
        wu_text_add(text, "%*sstate \"", indent, "");
        add_name(text, chart, state);
        wu_text_add(text, "\" as s%d\n", state);
        if (chart->states[state].lane_count) {
            wu_text_add(text, "%*sstate s%d {\n", indent, "", state);
            mermaid_children(text, chart, state, indent + 4);
            wu_text_add(text, "%*s}\n", indent, "");
        }
        if (is_parallel(chart, parent) && child_after(chart, parent, state))
            wu_text_add(text, "%*s--\n", indent, "");
    }
    if (chart->states[parent].lane_count && !is_parallel(chart, parent))
        wu_text_add(text, "%*s[*] --> s%d\n", indent, "", chart->lanes[chart->states[parent].first_lane].first);
}

static void write_mermaid(WuTextBuilder *text, const WuChart *chart) {
    wu_text_add(text, "stateDiagram-v2\n");
    mermaid_children(text, chart, 0, 4);
    if (chart->states[0].row_count) wu_text_add(text, "    state \"any state\" as s0\n");
    for (const WuChartRow *row = chart->rows, *end = end_of_rows(chart); row < end; row++) {
        wu_text_add(text, "    s%d --> s%d: ", row->from, row->to);
        add_label(text, wu_chart_transition(chart, row));
        wu_text_add(text, "\n");
    }
}

/* DOT joins nodes, not clusters. So a state with children is a cluster with a point in it, which is both where
 * its edges meet and where its first child is entered from. */
static void dot_children(WuTextBuilder *text, const WuChart *chart, uint8_t parent, int indent) {
    for (uint8_t state = child_after(chart, parent, 0); state; state = child_after(chart, parent, state)) {
        bool composite = chart->states[state].lane_count;
        if (composite)
            wu_text_add(text, "%*ssubgraph cluster%d {\n%*slabel=\"", indent, "", state, indent + 4, "");
        else wu_text_add(text, "%*ss%d [label=\"", indent, "", state);
        add_name(text, chart, state);
        wu_text_add(text, composite ? "\";\n" : "\"];\n");
        if (!composite) continue;
        wu_text_add(text, "%*sstyle=%s;\n", indent + 4, "", is_parallel(chart, state) ? "dashed" : "rounded");
        wu_text_add(text, "%*ss%d [shape=point];\n", indent + 4, "", state);
        dot_children(text, chart, state, indent + 4);
        wu_text_add(text, "%*s}\n", indent, "");
    }
    for (uint8_t i = 0; i < chart->states[parent].lane_count; i++) {
        uint8_t first = chart->lanes[chart->states[parent].first_lane + i].first;
        if (parent) wu_text_add(text, "%*ss%d -> s%d", indent, "", parent, first);
        else wu_text_add(text, "%*sstart -> s%d", indent, "", first);
        if (chart->states[first].lane_count) wu_text_add(text, " [lhead=cluster%d]", first);
        wu_text_add(text, ";\n");
    }
}

static void write_dot(WuTextBuilder *text, const WuChart *chart) {
    wu_text_add(
        text,
        "digraph {\n    compound=true;\n    node [shape=box, style=rounded];\n    start [shape=point];\n");
    dot_children(text, chart, 0, 4);
    if (chart->states[0].row_count) wu_text_add(text, "    s0 [label=\"any state\", shape=plain];\n");
    for (const WuChartRow *row = chart->rows, *end = end_of_rows(chart); row < end; row++) {
        wu_text_add(text, "    s%d -> s%d [label=\"", row->from, row->to);
        add_label(text, wu_chart_transition(chart, row));
        wu_text_add(text, "\"");
        if (chart->states[row->from].lane_count && !wu_chart_contains(chart, row->from, row->to))
            wu_text_add(text, ", ltail=cluster%d", row->from);
        if (chart->states[row->to].lane_count && !wu_chart_contains(chart, row->to, row->from))
            wu_text_add(text, ", lhead=cluster%d", row->to);
        wu_text_add(text, "];\n");
    }
    wu_text_add(text, "}\n");
}

size_t wu_machine_export(const WuMachineDefinition *machine, WuGraphFormat format, char *text, size_t size) {
    WuTextBuilder builder = wu_text_builder(text, size);
    WuChart chart;
    if (!wu_chart_build(&chart, machine, NULL)) return 0;
    if (format == WU_DOT) write_dot(&builder, &chart);
    else write_mermaid(&builder, &chart);
    return builder.length;
}
