#include "play.h"

#include "support/scratch.h"
#include <stdio.h>

extern const WuApp app;

WuRun *run;
int most_entries_in_a_tick;
void (*watcher)(const WuTrace *trace);

static void watch(void *user, WuWorld *traced, const WuTrace *trace) {
    static uint32_t tick;
    static int entries;
    WuDescription who;
    if (watcher) watcher(trace);
    if (trace->op != WU_TRACE_ENTER || !wu_describe(traced, trace->entity, &who)) return;
    if (strcmp(who.kind, "Hero") != 0) return;
    note("%s", trace->state);
    entries = trace->tick == tick ? entries + 1 : 1;
    tick = trace->tick;
    if (entries > most_entries_in_a_tick) most_entries_in_a_tick = entries;
}

void begin_play(const char *flag, const char *value) {
    WuProblem problem;
    const char *assets = EXAMPLE_DIR "/assets";
    WuRunDefinition definition = {WU_ARGUMENTS("--assets", assets, flag, value), .logger = capturing_logger(),
                                  .observer = {.trace = watch}};
    run = wu_run_start(&app, &definition, &problem);
    cr_assert_not_null(run, "%s", problem.text);
    world = wu_run_world(run);
    root = wu_root(world);
    play(1);
    cr_assert(wu_shown(root, hero()), "%s", logged);
    notes[0] = 0;
}

void end_play(void) {
    watcher = NULL;
    /* A save logs what it can't hold, in whatever state the test has reached. */
    wu_save_destroy(wu_save_capture_whole(wu_run_world(run), NULL, NULL));
    cr_expect_eq(logged_lines, 0, "%s", logged);
    cr_expect_eq(wu_run_finish(run), 0);
}

WuEntity hero(void) {
    WuWalk walk = wu_walk_group(root, NULL);
    while (wu_next(&walk)) {
        if (strcmp(wu_kind_of(root, walk.entity)->type.name, "Hero") == 0) return walk.entity;
    }
    return (WuEntity){0};
}

const char *state(void) { return wu_state_name(wu_as(root, hero())); }
WuVec3 place(void) { return wu_position(root, hero()); }
void play(int ticks) { wu_run_steps(run, (uint32_t)ticks); }
void hold(const char *key) { cr_assert(wu_run_key(run, key, true)); }
void let_go(const char *key) { cr_assert(wu_run_key(run, key, false)); }

void tap(const char *key) {
    cr_assert(wu_run_tap(run, key));
    play(2);
}

int play_until(const char *wanted, int most) {
    int ticks = 0;
    for (; ticks < most && strcmp(state(), wanted) != 0; ticks++) play(1);
    cr_assert_str_eq(state(), wanted, "still in %s, not %s, after %d ticks", state(), wanted, most);
    return ticks;
}

WuAnimation animation(void) {
    static WuDrawable things[1024];
    uint32_t count = wu_draw_list(world, &(WuView){.blend = 1}, things, WU_COUNT(things));
    for (uint32_t i = 0; i < count && i < WU_COUNT(things); i++) {
        if (wu_same(things[i].entity, hero())) return things[i].animation;
    }
    cr_assert_fail("the hero isn't drawn");
    return (WuAnimation){0};
}

void click(WuContext *form, const char *widget) {
    WuRect rect = wu_widget_rect(form, widget);
    cr_assert_gt(rect.width, 0, "%s isn't on screen", widget);
    wu_run_pointer(run, (rect.x + rect.width / 2) * 1280, (rect.y + rect.height / 2) * 720);
    tap("MouseLeft");
}

/* Only the lit chip has dark ink on no button. */
const char *lit_state(void) {
    WuUiList ui = wu_ui_list(world, 1);
    for (const WuUiItem *item = ui.items; item < ui.items + ui.count; item++) {
        if (item->shape == WU_UI_TEXT && strcmp(item->name, item->text) == 0 && item->look.ink.r < 0.5f)
            return item->name;
    }
    return "";
}

void expect_in_readme(const char *text) {
    const char *readme = contents_of(EXAMPLE_DIR "/README.md", NULL);
    cr_assert_not_null(strstr(readme, text), "the README should hold:\n%s", text);
}

void expect_graph_in_readme(const WuMachineDefinition *machine) {
    char graph[4096], block[4200];
    cr_assert_gt(wu_machine_export(machine, WU_MERMAID, graph, sizeof graph), 0);
    snprintf(block, sizeof block, "```mermaid\n%s```\n", graph);
    expect_in_readme(block);
}
