/* Each tween's life: its delay, its runs and its end. */
#include "tween/state.h"

#include "kernel/saved.h"
#include "machine/task.h"
#include <stdio.h>

enum { ONE_TICK = 1 << WU_CLOCK_SHIFT };
/* Beyond any duration, with room to add to it. */
#define LONGEST ((int64_t)1 << 60)

static bool same_target(const WuTweenTarget *a, const WuTweenTarget *b) {
    return a->what == b->what && wu_same(a->actor, b->actor) && a->id == b->id && a->type == b->type;
}

static uint32_t *bucket_of(const WuTweens *tweens, const WuTweenTarget *target) {
    uint64_t mixed =
        (target->id * 31 + ((uint64_t)target->actor.index << 8 | target->what)) * 0x9E3779B97F4A7C15u;
    return &tweens->buckets.items[(mixed >> 32) & (tweens->buckets.count - 1)];
}

static void list(WuTweens *tweens, uint32_t index) {
    WuTweenState *tween = &tweens->all.items[index];
    if (!tween->begun) return;
    uint32_t *bucket = bucket_of(tweens, &tween->target);
    tween->next = *bucket;
    *bucket = index + 1;
}

static void unlist(WuTweens *tweens, uint32_t index) {
    const WuTweenState *tween = &tweens->all.items[index];
    if (!tween->begun) return;
    uint32_t *link = bucket_of(tweens, &tween->target);
    while (*link != index + 1) link = &tweens->all.items[*link - 1].next;
    *link = tween->next;
}

bool wu_tweens_index(WuWorld *world, uint32_t count) {
    WuTweens *tweens = world->tweens;
    uint32_t size = 64;
    while (size < count) size *= 2;
    if (!wu_array_reserve(world->heap, &tweens->all, size) ||
        !wu_array_reserve(world->heap, &tweens->buckets, size))
        return false;
    tweens->buckets.count = size;
    memset(tweens->buckets.items, 0, size * sizeof *tweens->buckets.items);
    for (uint32_t i = 0; i < tweens->all.count; i++) list(tweens, i);
    return true;
}

/* The last one takes its place. */
static void release(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    WuTweens *tweens = world->tweens;
    uint32_t index = data.ids[0], last = tweens->all.count - 1;
    unlist(tweens, index);
    if (index != last) {
        unlist(tweens, last);
        tweens->all.items[index] = tweens->all.items[last];
        wu_node_at(world, tweens->all.items[index].node)->data.ids[0] = index;
        list(tweens, index);
    }
    tweens->all.count--;
}

static void describe(WuWorld *world, WuNodeData data, char *text, size_t size) {
    static const char *const names[] = {"position", "yaw",     "tilt",  "scale",
                                        "tint",     "opacity", "field", "shared field"};
    WuTweened what = world->tweens->all.items[data.ids[0]].target.what;
    snprintf(text, size, "%s", what < WU_TWEENED_WIDGET ? names[what] : "widget");
}

bool wu_tweens_create(WuWorld *world) {
    static const WuNodeClass node_class = {
        .name = "tween", .release = release, .describe = describe, .listed = true};
    world->tweens = wu_heap_allocate(world->heap, sizeof *world->tweens, WU_BLOCK_STATE);
    if (world->tweens) world->tweens->node_class = wu_node_class(world, &node_class);
    return world->tweens != NULL;
}

static WuTweenState *tween_at(const WuWorld *world, uint32_t node) {
    return &world->tweens->all.items[wu_node_at(world, node)->data.ids[0]];
}

/* The node of the tween that has begun on a target, or 0. */
static uint32_t rival_on(const WuTweens *tweens, const WuTweenTarget *target) {
    uint32_t link = *bucket_of(tweens, target);
    while (link && !same_target(&tweens->all.items[link - 1].target, target))
        link = tweens->all.items[link - 1].next;
    return link ? tweens->all.items[link - 1].node : 0;
}

static int64_t period_of(const WuTweenState *tween) { return tween->length * (tween->yoyo ? 2 : 1); }

static bool write_share(WuContext *cx, const WuTweenState *tween, float share) {
    WuTweenValue value = tween->to;
    for (size_t i = 0; share != 1 && i < WU_COUNT(value.parts); i++)
        value.parts[i] = tween->from.parts[i] + (tween->to.parts[i] - tween->from.parts[i]) * (double)share;
    return wu_target_write(cx, &tween->target, value);
}

static bool write_last(WuContext *cx, const WuTweenState *tween) {
    return write_share(cx, tween, tween->yoyo || tween->repeats == WU_FOREVER ? 0 : 1);
}

/* One that jumps to its value first would otherwise take a rival's half-way point for home, and a score that is
 * pulsed twice in a row would stay large. False if the target has gone. */
static bool begin(WuContext *cx, uint32_t node, bool backwards) {
    WuWorld *world = cx->world;
    uint32_t rival = rival_on(world->tweens, &tween_at(world, node)->target);
    if (rival && (backwards || tween_at(world, node)->yoyo)) write_last(cx, tween_at(world, rival));
    if (rival) wu_node_end(world, rival);
    WuTweenState *tween = tween_at(world, node);
    WuTweenValue present, given = tween->to;
    if (!wu_target_read(cx, &tween->target, tween->by ? NULL : &given, &present)) return false;
    for (size_t i = 0; i < WU_COUNT(given.parts); i++) {
        if (!(fabs(present.parts[i]) <= (double)FLT_MAX)) present.parts[i] = 0; /* A field may hold NaN. */
        if (tween->by) given.parts[i] += present.parts[i];
    }
    tween->from = backwards ? given : present;
    tween->to = backwards ? present : given;
    tween->begun = true;
    list(world->tweens, wu_node_at(world, node)->data.ids[0]);
    return !backwards || write_share(cx, tween, 0);
}

static bool check(WuContext *cx, WuTweenValue to, const WuTweening *how) {
    bool finite = how && isfinite(how->seconds + how->delay);
    for (size_t i = 0; i < WU_COUNT(to.parts); i++) finite &= fabs(to.parts[i]) <= (double)FLT_MAX;
    if (!finite) return wu_report(cx, WU_ERROR_ARGUMENT, "a tween's value and times must be finite");
    return ((unsigned)how->ease < WU_EASE_COUNT && how->repeats >= WU_FOREVER) ||
           wu_report(cx, WU_ERROR_ARGUMENT, "a tween needs a WuEase, and repeats of 0 or more, or WU_FOREVER");
}

WuTween wu_tween_start(WuContext *cx, WuTweenTarget target, WuTweenValue to, const WuTweening *how) {
    WuWorld *world = cx->world;
    WuTweens *tweens = world->tweens;
    if (!check(cx, to, how) || !how) return (WuTween){0};
    if (tweens->all.count == tweens->buckets.count && !wu_tweens_index(world, tweens->all.count + 1))
        return (WuTween){0};
    uint32_t node = wu_node_add(cx, tweens->node_class, (WuNodeData){.ids = {tweens->all.count}});
    if (!node) return (WuTween){0};
    uint32_t ticks = wu_clock_ticks(how->seconds), delay = wu_clock_ticks(how->delay);
    tweens->all.items[tweens->all.count++] =
        (WuTweenState){target,
                       .to = to,
                       .elapsed = -(int64_t)delay * ONE_TICK,
                       .length = (int64_t)(ticks + !ticks) * ONE_TICK,
                       .ease = how->ease,
                       .repeats = how->repeats,
                       .yoyo = how->yoyo,
                       .by = how->by,
                       .real_time = how->real_time || target.what >= WU_TWEENED_WIDGET,
                       .node = node};
    if ((delay && !how->from) || begin(cx, node, how->from)) return WU_NODE_HANDLE(WuTween, world, node);
    wu_node_end(world, node);
    return (WuTween){0};
}

/* False once it is over. */
static bool show(WuContext *cx, WuTweenState *tween) {
    int64_t period = period_of(tween);
    for (; tween->elapsed >= period; tween->elapsed -= period) {
        if (!tween->repeats) return write_last(cx, tween), false;
        tween->repeats -= tween->repeats > 0;
    }
    int64_t gone = tween->elapsed > tween->length ? period - tween->elapsed : tween->elapsed;
    return write_share(cx, tween, wu_ease(tween->ease, (float)((double)gone / (double)tween->length)));
}

/* A beginning may end any other tween. The last takes that one's place, and a walk from the end has seen it. */
static void begin_the_due(WuWorld *world) {
    WuTweens *tweens = world->tweens;
    for (uint32_t left = tweens->all.count; left; left--) {
        if (left > tweens->all.count) continue;
        const WuTweenState *tween = &tweens->all.items[left - 1];
        uint32_t node = tween->node;
        WuContext cx;
        if (!tween->begun && tween->elapsed >= 0 && wu_node_context(world, node, &cx) &&
            !begin(&cx, node, false))
            wu_node_end(world, node);
    }
}

void wu_tweens_step(WuWorld *world) {
    WuTweens *tweens = world->tweens;
    if (!tweens->all.count) return;
    begin_the_due(world);
    int64_t passed = wu_clock_passed(world->clock);
    for (uint32_t left = tweens->all.count; left; left--) {
        WuTweenState *tween = &tweens->all.items[left - 1];
        if (!passed && !tween->real_time) continue;
        tween->elapsed += tween->real_time ? ONE_TICK : passed;
        WuContext cx;
        if (tween->begun && wu_node_context(world, tween->node, &cx) && !show(&cx, tween))
            wu_node_end(world, tween->node);
    }
}

bool wu_tween_running(WuContext *cx, WuTween tween) {
    return wu_node_find(cx->world, tween.index, tween.generation, cx->world->tweens->node_class) != NULL;
}

bool wu_tween_end(WuContext *cx, WuTween tween) {
    return wu_node_end_handle(cx->world, tween.index, tween.generation, cx->world->tweens->node_class);
}

bool wu_tween_finish(WuContext *cx, WuTween tween) {
    WuContext owner;
    if (wu_tween_running(cx, tween) && wu_node_context(cx->world, tween.index, &owner) &&
        (tween_at(cx->world, tween.index)->begun || begin(&owner, tween.index, false)))
        write_last(&owner, tween_at(cx->world, tween.index));
    return wu_tween_end(cx, tween);
}

void wu_task_follow_tween(WuContext *cx, WuTween tween) {
    *wu_task_awaited(cx) = (WuEntity){tween.index, tween.generation};
}

bool wu_task_tween_running(WuContext *cx) {
    const WuEntity *awaited = wu_task_awaited(cx);
    return wu_tween_running(cx, (WuTween){awaited->index, awaited->generation});
}

static void code_tween(WuCoder *coder, WuTweenState *tween) {
    WuTweenTarget *target = &tween->target;
    wu_code_within(coder, "what", target->what, 0, WU_TWEENED_LAST);
    wu_code_handle(coder, "actor", target->actor);
    if (target->what != WU_TWEENED_OWN_FIELD && target->what != WU_TWEENED_SHARED_FIELD)
        wu_code(coder, "id", target->id);
    else if (!wu_field_target_state(coder, target)) wu_node_lose(coder, tween->node);
    bool has_values = target->what < WU_TWEENED_WIDGET || wu_codes_view(coder);
    for (size_t i = 0; has_values && i < WU_COUNT(tween->to.parts); i++) {
        wu_code_double(coder, "from", tween->from.parts[i], -DBL_MAX, DBL_MAX);
        wu_code_double(coder, "to", tween->to.parts[i], -DBL_MAX, DBL_MAX);
    }
    wu_code_within(coder, "length", tween->length, ONE_TICK, LONGEST);
    wu_code(coder, "yoyo", tween->yoyo);
    wu_code_within(coder, "elapsed", tween->elapsed, -LONGEST, period_of(tween) + 32 * ONE_TICK);
    wu_code_below(coder, "ease", tween->ease, WU_EASE_COUNT);
    wu_code_within(coder, "repeats", tween->repeats, WU_FOREVER, INT32_MAX);
    wu_code(coder, "by", tween->by);
    wu_code(coder, "real time", tween->real_time);
    wu_code(coder, "begun", tween->begun);
}

void wu_tweens_state(WuCoder *coder) {
    WuTweens *tweens = coder->world->tweens;
    wu_code_count(coder, "count", &tweens->all, WU_MOST_SAVED);
    for (uint32_t i = 0; i < tweens->all.count; i++) {
        WuTweenState *tween = &tweens->all.items[i];
        if (!wu_code_node(coder, "node", &tween->node, tweens->node_class)) return;
        wu_node_at(coder->world, tween->node)->data.ids[0] = i;
        code_tween(coder, tween);
    }
    if (wu_loading(coder) && wu_code_ok(coder) && tweens->all.count &&
        !wu_tweens_index(coder->world, tweens->all.count))
        wu_code_starve(coder);
}
