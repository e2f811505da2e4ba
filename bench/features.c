/* What the compared workloads leave out, small and large, to show that nothing grows faster than its job. */
#include "bench.h"

#include <stdlib.h>
#include <windup/windup.h>

WU_DECLARE_EVENT(Prod, { uint32_t strength; });
WU_DEFINE_EVENT(Prod, WU_FIELDS(Prod, strength));
WU_DECLARE_KIND(Toy, { uint32_t dice, count; });
WU_DEFINE_KIND(Toy, .group = "toys", WU_FIELDS(Toy, dice, count));

typedef struct Scene {
    WuWorld *world;
    WuContext *cx;
    WuEntity *toys;
    uint32_t n, dice;
} Scene;

static WuEntity show_toy(Scene *scene, WuShow show) {
    show.data = &(Toy){.dice = bench_below(&scene->dice, UINT32_MAX)};
    return wu_show_kind(scene->cx, WU_INFO(Toy), &show);
}

static Scene open_scene(const Trial *trial, WuShow show) {
    Scene scene = {wu_world_create(NULL), NULL, bench_allocate(trial->n, sizeof(WuEntity)), trial->n,
                   bench_dice(trial->seed, 0)};
    scene.cx = wu_root(scene.world);
    for (uint32_t i = 0; i < trial->n; i++) scene.toys[i] = show_toy(&scene, show);
    wu_settle(scene.world);
    return scene;
}

static void close_scene(Trial *trial, Scene *scene) {
    trial->checksum = wu_world_hash(scene->world);
    wu_world_destroy(scene->world);
    free(scene->toys);
}

static WuEntity *any_toy(Scene *scene) { return &scene->toys[bench_below(&scene->dice, scene->n)]; }

/* Each tick, `act` (which may be NULL) is done to a random tenth. `per_tick` is what the time is divided by. */
static void run_ticks(Trial *trial, Scene *scene, void (*act)(Scene *scene, WuEntity *toy), uint32_t per_tick) {
    enum { WARM_UP = 30 };
    uint32_t ticks = bench_ticks(trial->n, 1000000, 30);
    for (uint32_t tick = 0; tick < WARM_UP + ticks; tick++) {
        if (tick == WARM_UP) bench_start(trial);
        for (uint32_t i = 0; act && i < trial->n / 10; i++) act(scene, any_toy(scene));
        wu_step(scene->world, NULL);
    }
    bench_stop(trial, (double)ticks * per_tick);
    close_scene(trial, scene);
}

static void count(WuContext *cx) { wu_self(cx, Toy)->count++; }
static bool now_and_then(WuContext *cx) { return bench_below(&wu_self(cx, Toy)->dice, 50) == 0; }

static const WuState nested_states[] = {{"alive", .first = "ground", .update = count},
                                        {"ground", "alive", .first = "idle"},
                                        {"idle", "ground", .enter = count},
                                        {"walk", "ground", .update = count},
                                        {"air", "alive", .exit = count}};
static const WuTransition nested_rows[] = {{"idle", "walk", WU_WHEN(now_and_then)},
                                           {"walk", "air", WU_WHEN(now_and_then)},
                                           {"air", "ground", .after = 0.5f}};
static WU_DEFINE_MACHINE(nested, WU_STATES(nested_states), WU_TRANSITIONS(nested_rows));

static void nested_machines(Trial *trial) {
    Scene scene = open_scene(trial, (WuShow){.machine = &nested});
    run_ticks(trial, &scene, NULL, trial->n);
}

static void count_every_tick(WuContext *cx) {
    WU_BEGIN(cx);
    for (;;) {
        count(cx);
        WU_YIELD(cx);
    }
    WU_END(cx);
}

static void tasks(Trial *trial) {
    Scene scene = open_scene(trial, (WuShow){0});
    for (uint32_t i = 0; i < trial->n; i++) wu_start(wu_as(scene.cx, scene.toys[i]), count_every_tick);
    run_ticks(trial, &scene, NULL, trial->n);
}

static void start_burning(WuContext *cx) { wu_every(cx, 1, count); }
static WU_DEFINE_STATUS(burning, .begin = start_burning, .end = count);

static void apply_burning(Scene *scene, WuEntity *toy) { wu_apply(scene->cx, *toy, &burning, 0.1f); }

static void statuses(Trial *trial) {
    Scene scene = open_scene(trial, (WuShow){0});
    run_ticks(trial, &scene, apply_burning, trial->n / 10);
}

static void replace_with_child(Scene *scene, WuEntity *toy) {
    wu_hide(scene->cx, *toy);
    *toy = show_toy(scene, (WuShow){.asset = "toys/bear", .position = {1, 0, 1}});
    show_toy(scene, (WuShow){.asset = "toys/hat", .parent = *toy});
}

static void attachments(Trial *trial) {
    Scene scene = open_scene(trial, (WuShow){0});
    for (uint32_t i = 0; i < trial->n; i++) replace_with_child(&scene, &scene.toys[i]);
    run_ticks(trial, &scene, replace_with_child, trial->n / 10);
}

static void on_prod(WuContext *cx, const Prod *prod) { wu_self(cx, Toy)->count += prod->strength; }
static void prod(Scene *scene, WuEntity *toy) { wu_send(scene->cx, *toy, Prod, {2}); }

static void targeted_events(Trial *trial) {
    Scene scene = open_scene(trial, (WuShow){0});
    for (uint32_t i = 0; i < trial->n; i++) wu_listen(wu_as(scene.cx, scene.toys[i]), Prod, on_prod);
    run_ticks(trial, &scene, prod, trial->n / 10);
}

static void hiding_a_group(Trial *trial) {
    for (uint32_t left = bench_ticks(trial->n, 100000, 1); left; left--) {
        Scene scene = open_scene(trial, (WuShow){.asset = "toys/bear", .machine = &nested});
        bench_start(trial);
        wu_hide_group(scene.cx, "toys");
        wu_settle(scene.world);
        bench_stop(trial, trial->n);
        close_scene(trial, &scene);
    }
}

/* All are on screen, which is the worst case. */
static void draw_list(Trial *trial) {
    Scene scene = open_scene(trial, (WuShow){.asset = "toys/bear"});
    for (uint32_t i = 0; i < trial->n; i++) {
        float x = (float)bench_below(&scene.dice, 4000) / 100 - 20,
              z = (float)bench_below(&scene.dice, 4000) / 100 - 20;
        wu_teleport(scene.cx, scene.toys[i], wu_vec3(x, 0, z));
    }
    wu_step(scene.world, NULL);
    WuDrawable *items = bench_allocate(trial->n, sizeof *items);
    WuView view = {.blend = 0.5f, .camera = {.position = {0, 70, 20}, .fov = WU_DEGREES(50)}, .aspect = 1.5f};
    uint32_t frames = bench_ticks(trial->n, 300000, 3), drawn = 0;
    for (uint32_t frame = 0; frame <= frames; frame++) {
        if (frame == 1) bench_start(trial);
        drawn = wu_draw_list(scene.world, &view, items, trial->n);
    }
    bench_stop(trial, (double)frames * drawn);
    free(items);
    close_scene(trial, &scene);
}

#define FEATURE(function, place, title, measure) \
    WORKLOAD(function, .order = (place), .name = (title), .unit = (measure), .sizes = {1000, 10000, 100000}, \
             .rounds = 3, .entrants = {{"windup", .run = function}})

FEATURE(nested_machines, 100, "nested", "ns a machine-tick");
FEATURE(tasks, 101, "tasks", "ns a resume");
FEATURE(statuses, 102, "statuses", "ns an apply");
FEATURE(attachments, 103, "attached", "ns a family");
FEATURE(targeted_events, 104, "targeted", "ns an event");
FEATURE(hiding_a_group, 105, "hide-group", "ns an entity");
FEATURE(draw_list, 140, "draw-list", "ns an entity");
