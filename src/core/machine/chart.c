/* Checks a definition and lays out its chart. */
#include "machine/chart.h"

#include <string.h>

int wu_machine_find_state(const WuMachineDefinition *machine, const char *name) {
    for (uint32_t i = 0; name && i < machine->state_count; i++)
        if (machine->states[i].name && strcmp(machine->states[i].name, name) == 0) return (int)i;
    return WU_NO_STATE;
}

/* 0 if there is none of that name. */
static uint8_t named(const WuChart *chart, const char *name) {
    return (uint8_t)(wu_machine_find_state(chart->definition, name) + 1);
}

static bool check_states(const WuMachineDefinition *definition, WuProblem *problem) {
    if (definition->state_count > WU_MAX_STATES || definition->transition_count > WU_MAX_TRANSITIONS)
        return wu_problem(problem, "more than %d states or %d transitions", WU_MAX_STATES, WU_MAX_TRANSITIONS);
    if ((definition->state_count && !definition->states) ||
        (definition->transition_count && !definition->transitions)) {
        wu_problem(problem, "a table is NULL, but its count is not 0");
        return false;
    }
    for (uint32_t i = 0; i < definition->state_count; i++) {
        const WuState *state = &definition->states[i];
        if (!state->name || !*state->name || strcmp(state->name, WU_ANY_STATE) == 0)
            return wu_problem(problem, "state %u has no name", (unsigned)i);
        if (wu_machine_find_state(definition, state->name) != (int)i)
            return wu_problem(problem, "two states are named \"%s\"", state->name);
        if (state->update && state->loop)
            return wu_problem(problem, "state \"%s\" has both an update and a loop", state->name);
    }
    return true;
}

static bool link_parents(WuChart *chart, WuProblem *problem) {
    uint8_t count = (uint8_t)chart->definition->state_count;
    for (uint8_t state = 1; state <= count; state++) {
        const WuState *defined = chart->states[state].defined = &chart->definition->states[state - 1];
        chart->states[state].parent = named(chart, defined->parent);
        if (defined->parent && !chart->states[state].parent)
            return wu_problem(problem, "state \"%s\" has the parent \"%s\", which is no state", defined->name,
                              defined->parent);
    }
    for (uint8_t state = 1; state <= count; state++) {
        uint8_t above = state;
        for (uint32_t steps = 0; above && steps < count; steps++) above = chart->states[above].parent;
        if (above)
            return wu_problem(problem, "state \"%s\" is its own ancestor: its parents form a cycle",
                              wu_chart_state(chart, above)->name);
    }
    return true;
}

static bool leave_out(WuChart *chart, WuProblem *problem) {
    uint8_t count = (uint8_t)chart->definition->state_count;
    const char *word = chart->definition->without ? chart->definition->without : "";
    for (word += strspn(word, " "); *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        uint8_t state = 1;
        for (; state <= count; state++) {
            const char *name = wu_chart_state(chart, state)->name;
            if (strlen(name) == length && memcmp(name, word, length) == 0) break;
        }
        if (state > count)
            return wu_problem(problem, "it is without \"%.*s\", which is no state", (int)length, word);
        chart->states[state].left_out = true;
        word += length;
    }
    for (uint8_t state = 1; state <= count; state++)
        for (uint8_t above = state; above; above = chart->states[above].parent)
            chart->states[state].left_out |= chart->states[above].left_out;
    return true;
}

/* The next child of `parent` after `child` (0 for the first), or 0. */
static uint8_t next_child(const WuChart *chart, uint8_t parent, uint8_t child) {
    while (++child <= chart->definition->state_count)
        if (chart->states[child].parent == parent && !chart->states[child].left_out) return child;
    return 0;
}

static bool find_first_child(const WuChart *chart, uint8_t state, uint8_t *first, WuProblem *problem) {
    const WuState *defined = wu_chart_state(chart, state);
    const char *name = defined ? defined->first : chart->definition->first;
    *first = name ? named(chart, name) : next_child(chart, state, 0);
    if (!defined) {
        if (name && (!*first || chart->states[*first].parent || chart->states[*first].left_out))
            return wu_problem(problem, "its first state \"%s\" is not one of its outermost states", name);
    } else if (defined->parallel && name) {
        return wu_problem(problem, "state \"%s\" is parallel, so it can't have a first child", defined->name);
    } else if (name && (!*first || chart->states[*first].parent != state || chart->states[*first].left_out)) {
        return wu_problem(problem, "state \"%s\" has the first child \"%s\", which is not a child of it",
                          defined->name, name);
    } else if (!name && *first && !defined->parallel) {
        return wu_problem(problem, "state \"%s\" has children but no first child", defined->name);
    }
    return true;
}

static bool lay_out(WuChart *chart, uint8_t state, WuProblem *problem) {
    WuChartState *laid = &chart->states[state];
    laid->order = chart->order_count;
    chart->in_order[chart->order_count++] = state;
    uint8_t first;
    if (!find_first_child(chart, state, &first, problem)) return false;
    bool parallel = state && wu_chart_state(chart, state)->parallel;
    laid->first_lane = chart->lane_count;
    for (uint8_t child = next_child(chart, state, 0); child; child = next_child(chart, state, child)) {
        if (parallel || !laid->lane_count) {
            chart->lanes[chart->lane_count++] = (WuChartLane){state, parallel ? child : first};
            laid->lane_count++;
        }
        chart->states[child].lane = (uint8_t)(chart->lane_count - 1);
    }
    for (uint8_t child = next_child(chart, state, 0); child; child = next_child(chart, state, child))
        if (!lay_out(chart, child, problem)) return false;
    laid->last_order = (uint8_t)(chart->order_count - 1);
    return true;
}

static bool check_row(const WuChart *chart, const WuTransition *row, WuProblem *problem) {
    const char *from = row->from ? row->from : "", *to = row->to ? row->to : "";
    bool from_any = strcmp(from, WU_ANY_STATE) == 0;
    const char *fault = NULL;
    if (!from_any && !named(chart, from)) fault = "starts from no state";
    else if (!named(chart, to)) fault = "leads to no state";
    else if (!(row->after >= 0 && row->delay >= 0)) fault = "has a time that is negative or no number";
    else if (row->on && row->finished) fault = "has both `on` and `finished`";
    else if (from_any && row->after > 0) fault = "has `after`, which needs one state to count in";
    return !fault || wu_problem(problem, "the transition from \"%s\" to \"%s\" %s", from, to, fault);
}

static uint8_t trigger_of(const WuTransition *row) {
    if (row->on) return WU_BY_EVENT;
    if (row->finished) return WU_BY_FINISH;
    return row->after > 0 && !row->when ? WU_BY_TIMEOUT : WU_BY_TICK;
}

static bool group_rows(WuChart *chart, WuProblem *problem) {
    const WuMachineDefinition *definition = chart->definition;
    uint16_t count = 0;
    for (uint16_t i = 0; i < definition->transition_count; i++) {
        const WuTransition *defined = &definition->transitions[i];
        if (!check_row(chart, defined, problem)) return false;
        WuChartRow row = {i, named(chart, defined->from), named(chart, defined->to), trigger_of(defined)};
        if (chart->states[row.from].left_out || chart->states[row.to].left_out) continue;
        uint16_t at = count++;
        for (; at && chart->rows[at - 1].from > row.from; at--) chart->rows[at] = chart->rows[at - 1];
        chart->rows[at] = row;
    }
    for (uint16_t i = 0; i < count; i++) {
        WuChartState *from = &chart->states[chart->rows[i].from];
        if (from->row_count++ == 0) from->first_row = i;
        from->triggers |= chart->rows[i].trigger;
        chart->triggers |= chart->rows[i].trigger;
    }
    return true;
}

static void assign_planes(WuChart *chart) {
    for (uint8_t order = 0; order < chart->order_count; order++) {
        uint8_t state = chart->in_order[order];
        const WuState *defined = state ? wu_chart_state(chart, state) : &(WuState){0};
        bool works = defined->update || defined->loop || chart->states[state].triggers & WU_BY_TICK;
        chart->states[state].plane = works ? chart->plane_count++ : WU_NO_PLANE;
        chart->has_must_finish |= defined->must_finish;
    }
}

bool wu_chart_build(WuChart *chart, const WuMachineDefinition *definition, WuProblem *problem) {
    *chart = (WuChart){.definition = definition};
    if (!definition) return wu_problem(problem, "there is no machine");
    if (!check_states(definition, problem) || !link_parents(chart, problem) || !leave_out(chart, problem) ||
        !lay_out(chart, 0, problem) || !group_rows(chart, problem))
        return false;
    assign_planes(chart);
    return true;
}

bool wu_machine_check(const WuMachineDefinition *machine, WuProblem *problem) {
    WuChart chart;
    return wu_chart_build(&chart, machine, problem);
}
