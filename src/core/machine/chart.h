/* A chart is a machine's definition, checked, with its names turned into numbers.
 *
 * Here a state is its index in the table plus one, as in WuContext.state. State 0 is the machine itself: the
 * parent of the outermost states, and the `from` of rows that apply in any state.
 *
 * A lane holds one active state at most. A state's children share one lane, or have one each if it is parallel.
 */
#ifndef WU_MACHINE_CHART_H
#define WU_MACHINE_CHART_H

#include <windup/machine.h>

#define WU_MAX_TRANSITIONS 1024
#define WU_NO_PLANE 255

typedef enum WuTrigger {
    WU_BY_TICK = 1,
    WU_BY_TIMEOUT = 2, /* Only `after`, so that it can sleep on a timer. */
    WU_BY_EVENT = 4,
    WU_BY_FINISH = 8,
} WuTrigger;

typedef struct WuChartState {
    const WuState *defined; /* NULL for state 0. */
    uint8_t parent;
    uint8_t lane;
    uint8_t first_lane, lane_count; /* Of its children. */
    uint8_t order, last_order;      /* It and all below it are this range of WuChart.in_order. */
    uint8_t plane;                  /* Its pair of bit planes, if it has work to do each tick. */
    uint8_t triggers;               /* Of all its rows. */
    uint16_t first_row, row_count;
    bool left_out;
} WuChartState;

typedef struct WuChartLane {
    uint8_t parent;
    uint8_t first;
} WuChartLane;

typedef struct WuChartRow {
    uint16_t index; /* In the definition. */
    uint8_t from, to;
    uint8_t trigger;
} WuChartRow;

typedef struct WuChart {
    const WuMachineDefinition *definition;
    uint8_t order_count; /* The machine and the states that aren't left out. */
    uint8_t lane_count;  /* Outer lanes come first. */
    uint8_t plane_count;
    uint8_t triggers;
    bool has_must_finish;
    WuChartState states[WU_MAX_STATES + 1];
    uint8_t in_order[WU_MAX_STATES + 1]; /* Parents before their children. */
    WuChartLane lanes[WU_MAX_STATES];
    WuChartRow rows[WU_MAX_TRANSITIONS]; /* Grouped by `from`. */
} WuChart;

/* False, with the problem, if the definition is malformed. */
bool wu_chart_build(WuChart *chart, const WuMachineDefinition *definition, WuProblem *problem);

static inline const WuState *wu_chart_state(const WuChart *chart, uint8_t state) {
    return chart->states[state].defined;
}

static inline const WuTransition *wu_chart_transition(const WuChart *chart, const WuChartRow *row) {
    return &chart->definition->transitions[row->index];
}

/* Whether `inner` is `outer` or lies below it. */
static inline bool wu_chart_contains(const WuChart *chart, uint8_t outer, uint8_t inner) {
    uint8_t order = chart->states[inner].order;
    return order >= chart->states[outer].order && order <= chart->states[outer].last_order;
}

#endif
