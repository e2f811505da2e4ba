/* Checking and exporting definitions. */
#include "support/world.h"

#define expect_fault(cause, ...) \
    do { \
        WuProblem problem; \
        cr_assert_not(wu_machine_check(&(WuMachineType){__VA_ARGS__}.machine, &problem)); \
        cr_assert_str_eq(problem.text, cause, "%s", problem.text); \
    } while (0)
#define STATES(...) WU_STATES(((const WuState[]){__VA_ARGS__}))
#define ROWS(...) WU_TRANSITIONS(((const WuTransition[]){__VA_ARGS__}))

Test(charts, a_bad_state_is_named) {
    expect_fault("state \"a\" has the parent \"x\", which is no state", STATES({"a", "x"}));
    expect_fault("state \"a\" is its own ancestor: its parents form a cycle", STATES({"a", "b"}, {"b", "a"}));
    expect_fault("state \"a\" has children but no first child", STATES({"a"}, {"b", "a"}));
    expect_fault("state \"a\" has the first child \"b\", which is not a child of it",
                 STATES({"a", .first = "b"}, {"b"}));
    expect_fault("state \"a\" is parallel, so it can't have a first child",
                 STATES({"a", .first = "b", .parallel = true}, {"b", "a"}));
    expect_fault("two states are named \"a\"", STATES({"a"}, {"a"}));
    expect_fault("state 1 has no name", STATES([0] = {"a"}, [2] = {"c"}));
    expect_fault("its first state \"x\" is not one of its outermost states", STATES({"a"}),
                 .machine.first = "x");
    expect_fault("it is without \"x\", which is no state", STATES({"a"}, {"b"}), .machine.without = "b x");
    expect_fault("more than 254 states or 1024 transitions", .machine.state_count = 255);
}

Test(charts, a_bad_row_is_named) {
    expect_fault("the transition from \"a\" to \"x\" leads to no state", STATES({"a"}), ROWS({"a", "x"}));
    expect_fault("the transition from \"\" to \"a\" starts from no state", STATES({"a"}), ROWS({.to = "a"}));
    expect_fault("the transition from \"a\" to \"a\" has a time that is negative or no number", STATES({"a"}),
                 ROWS({"a", "a", .delay = -1}));
    expect_fault("the transition from \"*\" to \"a\" has `after`, which needs one state to count in",
                 STATES({"a"}), ROWS({"*", "a", .after = 1}));
}

WU_DECLARE_KIND(Misfit, { int unused; });
static const WuState misfit_states[] = {{"lost", "nowhere"}};
WU_DEFINE_KIND(Misfit, WU_STATES(misfit_states), WU_NO_FIELDS);

Test(charts, a_world_refuses_a_malformed_kind, .init = open_world, .fini = close_world) {
    cr_assert(wu_is_null(wu_show(root, Misfit, {0})));
    expect_logged("definition [/@0] the machine of Misfit: state \"lost\" has the parent \"nowhere\"");
}

WU_DECLARE_SIGNAL(Leap);
WU_DEFINE_SIGNAL(Leap);
static bool is_dead(WuContext *cx) { return false; }
static const WuState drawn_states[] = {{"ground", .first = "idle", .history = WU_HISTORY},
                                       {"idle", "ground"},
                                       {"air", .parallel = true},
                                       {"legs", "air"},
                                       {"say \"hi\"", "air"}};
static const WuTransition drawn_rows[] = {{"ground", "air", WU_ON(Leap), .delay = 0.5f},
                                          {"air", "idle", .after = 2},
                                          {"*", "idle", WU_WHEN(is_dead), .force = true}};
static const WuMachineType drawn = {WU_STATES(drawn_states), WU_TRANSITIONS(drawn_rows)};

Test(charts, mermaid) {
    char text[1024];
    size_t length = wu_machine_export(&drawn.machine, WU_MERMAID, text, sizeof text);
    cr_assert_str_eq(text, "stateDiagram-v2\n"
                           "    state \"ground (H)\" as s1\n"
                           "    state s1 {\n"
                           "        state \"idle\" as s2\n"
                           "        [*] --> s2\n"
                           "    }\n"
                           "    state \"air\" as s3\n"
                           "    state s3 {\n"
                           "        state \"legs\" as s4\n"
                           "        --\n"
                           "        state \"say  hi \" as s5\n"
                           "    }\n"
                           "    [*] --> s1\n"
                           "    state \"any state\" as s0\n"
                           "    s0 --> s2: [is_dead], forced\n"
                           "    s1 --> s3: Leap, 0.5 s later\n"
                           "    s3 --> s2: after 2 s\n");
    cr_assert_eq(wu_machine_export(&drawn.machine, WU_MERMAID, text, 8), length);
    cr_assert_str_eq(text, "stateDi");
}

Test(charts, dot) {
    char text[1024];
    cr_assert_lt(wu_machine_export(&drawn.machine, WU_DOT, text, sizeof text), sizeof text);
    const char *lines[] = {
        "subgraph cluster3 {\n        label=\"air\";\n        style=dashed;", "start -> s1 [lhead=cluster1];",
        "s1 -> s3 [label=\"Leap, 0.5 s later\", ltail=cluster1, lhead=cluster3];", "s3 -> s5;"};
    for (size_t i = 0; i < WU_COUNT(lines); i++) cr_assert_not_null(strstr(text, lines[i]), "%s", text);
    cr_assert_eq(wu_machine_export(&WU_INFO(Misfit)->machine, WU_DOT, text, sizeof text), 0);
}
