/* A timer waits in the ring of the wheel slot that its tick falls on, so arming and cancelling are a few
 * stores, and a sleeping timer is looked at only when its wheel comes round (every 17 s for game time). A ring
 * is in the order armed, which is the order that ties fire in. */
#include "kernel/timer.h"

#include "kernel/queue.h"
#include "kernel/saved.h"
#include <stdio.h>

enum { GAME_SLOTS = 1024, REAL_SLOTS = 256, RUNNING_SLOTS = 2 };
/* The first links are the rings' heads: the slots, then the ring of timers about to fire. */
enum { DUE_RING = GAME_SLOTS + REAL_SLOTS + RUNNING_SLOTS, HEADS };

enum { FRACTIONS = 1 << 16 };

/* Apart from the timers, so that relinking a neighbour touches 8 bytes of a small array. */
typedef struct Link {
    uint32_t next, previous;
} Link;

typedef struct Timer {
    WuHook *hook;
    uint32_t generation; /* Odd while in use. */
    uint32_t due;
    float period;   /* In ticks, and 1 at least; 0 for a one-shot. */
    uint32_t node;  /* In a free timer: the next free one, plus one. */
    uint32_t actor; /* 0 if it is in a child scope. With `state`, it spares firing a look at the node. */
    uint8_t state;
    uint8_t clock;
    int16_t early; /* By how many FRACTIONS of a tick `due` comes before the exact time. */
} Timer;

typedef struct Wheel {
    uint32_t first_head, mask;
    uint32_t position; /* The last tick fired. It lags only while timers are due, or there are none. */
    uint32_t count;
} Wheel;

typedef struct WuTimers {
    WU_ARRAY(Link) links; /* Timer i is link HEADS + i. */
    WU_ARRAY(Timer) timers;
    uint32_t count, first_free;
    Wheel wheels[WU_TIMER_CLOCKS];
    WuTimer firing;
    uint8_t node_class;
} WuTimers;

WU_INLINE uint32_t now_on(const WuWorld *world, WuTimerClock clock) {
    if (clock == WU_GAME_CLOCK) return wu_clock_now(world->clock);
    return clock == WU_REAL_CLOCK ? world->clock->tick : world->clock->run_ticks;
}

WU_INLINE void unlink_from_ring(Link *links, uint32_t link) {
    Link was = links[link];
    links[was.previous].next = was.next;
    links[was.next].previous = was.previous;
}

WU_INLINE void append_to_ring(Link *links, uint32_t head, uint32_t link) {
    uint32_t last = links[head].previous;
    links[link] = (Link){head, last};
    links[last].next = links[head].previous = link;
}

WU_INLINE void schedule(WuTimers *timers, uint32_t index, uint32_t due) {
    Timer *timer = &timers->timers.items[index];
    const Wheel *wheel = &timers->wheels[timer->clock];
    timer->due = due;
    unlink_from_ring(timers->links.items, HEADS + index);
    append_to_ring(timers->links.items, wheel->first_head + (due & wheel->mask), HEADS + index);
}

static void join_wheel(WuWorld *world, Timer *timer, WuTimerClock clock) {
    Wheel *wheel = &world->timers->wheels[clock];
    if (wheel->count++ == 0) wheel->position = now_on(world, clock);
    timer->clock = (uint8_t)clock;
}

WU_INLINE Timer *find(const WuTimers *timers, WuTimer handle) {
    if (handle.index >= timers->timers.count || !(handle.generation & 1)) return NULL;
    Timer *timer = &timers->timers.items[handle.index];
    return timer->generation == handle.generation ? timer : NULL;
}

static void release(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    WuTimers *timers = world->timers;
    uint32_t index = data.ids[0];
    Timer *timer = &timers->timers.items[index];
    unlink_from_ring(timers->links.items, HEADS + index);
    timers->wheels[timer->clock].count--;
    timers->count--;
    timer->node = timers->first_free;
    if (++timer->generation) timers->first_free = index + 1;
}

static float seconds_left(const WuWorld *world, const Timer *timer) {
    uint32_t now = now_on(world, timer->clock);
    return timer->due > now ? (float)(timer->due - now) / WU_TICKS_PER_SECOND : 0;
}

static void describe(WuWorld *world, WuNodeData data, char *text, size_t size) {
    const Timer *timer = &world->timers->timers.items[data.ids[0]];
    snprintf(text, size, "in %.2f s%s", (double)seconds_left(world, timer),
             timer->period > 0 ? ", repeating" : "");
}

static WuRecipe recipe_of(const WuWorld *world, uint32_t node) {
    uint32_t index = wu_node_at(world, node)->data.ids[0];
    const Timer *timer = &world->timers->timers.items[index];
    return (WuRecipe){(WuAnyHook *)timer->hook, .key = timer->clock,
                      .ticks = timer->due - now_on(world, timer->clock), .period = timer->period,
                      .handle = {index, timer->generation}};
}

static WuEntity make(WuContext *cx, const WuRecipe *recipe) {
    WuTimer timer = wu_timer_arm(cx, (WuTimerClock)recipe->key, recipe->ticks, (WuHook *)recipe->hook);
    if (!wu_is_null(timer)) cx->world->timers->timers.items[timer.index].period = recipe->period;
    return (WuEntity){timer.index, timer.generation};
}

bool wu_timers_create(WuWorld *world) {
    static const WuNodeClass node_class = {.name = "timer",
                                           .release = release,
                                           .describe = describe,
                                           .listed = true,
                                           .recipe = recipe_of,
                                           .make = make};
    WuTimers *timers = world->timers = wu_heap_allocate(world->heap, sizeof *timers, WU_BLOCK_STATE);
    if (!timers || !wu_array_reserve(world->heap, &timers->links, HEADS + 64)) return false;
    for (uint32_t head = 0; head < HEADS; head++) timers->links.items[head] = (Link){head, head};
    timers->wheels[WU_GAME_CLOCK] = (Wheel){.mask = GAME_SLOTS - 1};
    timers->wheels[WU_REAL_CLOCK] = (Wheel){.first_head = GAME_SLOTS, .mask = REAL_SLOTS - 1};
    timers->wheels[WU_RUNNING_CLOCK] =
        (Wheel){.first_head = GAME_SLOTS + REAL_SLOTS, .mask = RUNNING_SLOTS - 1};
    timers->node_class = wu_node_class(world, &node_class);
    return true;
}

uint32_t wu_timers_count(const WuWorld *world) { return world->timers->count; }

WuTimer wu_timer_arm(WuContext *cx, WuTimerClock clock, uint32_t ticks, WuHook *hook) {
    WuWorld *world = cx->world;
    WuTimers *timers = world->timers;
    if (!timers->first_free) {
        if (!wu_array_reserve(world->heap, &timers->links, HEADS + timers->timers.count + 1))
            return (WuTimer){0};
        Timer *added = wu_array_push(world->heap, &timers->timers);
        if (!added) return (WuTimer){0};
        *added = (Timer){0};
        timers->first_free = timers->timers.count;
    }
    uint32_t index = timers->first_free - 1;
    uint32_t node = wu_node_add(cx, timers->node_class, (WuNodeData){.ids = {index}});
    if (!node) return (WuTimer){0};
    Timer *timer = &timers->timers.items[index];
    timers->first_free = timer->node;
    timers->count++;
    *timer = (Timer){.hook = hook,
                     .generation = timer->generation + 1,
                     .node = node,
                     .actor = cx->node ? 0 : cx->self.index,
                     .state = cx->state};
    timers->links.items[HEADS + index] = (Link){HEADS + index, HEADS + index};
    join_wheel(world, timer, clock);
    schedule(timers, index, now_on(world, clock) + ticks + !ticks);
    return (WuTimer){index, timer->generation};
}

bool wu_timer_rearm(WuWorld *world, WuTimer timer, WuTimerClock clock, uint32_t ticks) {
    Timer *found = find(world->timers, timer);
    if (!found) return false;
    world->timers->wheels[found->clock].count--;
    join_wheel(world, found, clock);
    schedule(world->timers, timer.index, now_on(world, clock) + ticks + !ticks);
    return true;
}

/* False if its actor is retired. */
WU_INLINE bool find_context(WuWorld *world, const Timer *timer, WuContext *cx) {
    if (!timer->actor) return wu_node_context(world, timer->node, cx);
    *cx = wu_actor_context(world, timer->actor);
    cx->state = timer->state;
    return !(world->actors->slots.items[timer->actor].flags & WU_ACTOR_RETIRED);
}

/* The ticks to a repeating timer's next turn. What rounding leaves over is carried to the turn after. */
WU_INLINE uint32_t next_period(Timer *timer) {
    int64_t exact = (int64_t)(timer->period * FRACTIONS) + timer->early;
    int64_t ticks = (exact + FRACTIONS / 2) / FRACTIONS;
    timer->early = (int16_t)(exact - ticks * FRACTIONS);
    return (uint32_t)ticks;
}

/* Gives the ticks to its first turn. */
WU_INLINE uint32_t set_period(Timer *timer, float seconds) {
    timer->period = wu_max(wu_clock_exact_ticks(seconds), 1);
    timer->early = 0;
    return next_period(timer);
}

/* The timer is the first of the due ring. If it still is after its hook, it is a one-shot that is done. */
WU_INLINE void fire(WuWorld *world, uint32_t index) {
    WuTimers *timers = world->timers;
    Timer *timer = &timers->timers.items[index];
    if (timer->period > 0) schedule(timers, index, timer->due + next_period(timer));
    timers->firing = (WuTimer){index, timer->generation};
    WuContext cx;
    if (find_context(world, timer, &cx)) timer->hook(&cx);
    timers->firing = (WuTimer){0};
    if (timers->links.items[DUE_RING].next == HEADS + index)
        wu_node_end(world, timers->timers.items[index].node);
    wu_queue_run_urgent(world);
}

/* The due ones fire from a ring of their own, because their hooks may change the slot's. Nearly all are due, so
 * the whole ring moves, and those of a later turn of the wheel go back. */
static void fire_slot(WuWorld *world, uint32_t head, uint32_t tick) {
    WuTimers *timers = world->timers;
    Link *links = timers->links.items;
    if (links[head].next == head) return;
    append_to_ring(links, head, DUE_RING);
    unlink_from_ring(links, head);
    links[head] = (Link){head, head};
    for (uint32_t link = links[DUE_RING].next, next; link != DUE_RING; link = next) {
        const Timer *timer = &timers->timers.items[link - HEADS];
        next = links[link].next;
        WU_PREFETCH(world->actors->slots.items, timer->actor * sizeof(WuActor));
        if (WU_UNLIKELY(timer->due != tick)) schedule(timers, link - HEADS, timer->due);
    }
    /* The next one is read before the hook and only checked after it, so the processor needn't wait to begin.
     * The copy is volatile, or the compiler would use the later reading in its place. */
    for (uint32_t link = links[DUE_RING].next, next; link != DUE_RING; link = next) {
        volatile uint32_t expected = next = timers->links.items[link].next;
        fire(world, link - HEADS);
        if (WU_UNLIKELY(timers->links.items[DUE_RING].next != expected))
            next = timers->links.items[DUE_RING].next;
    }
}

void wu_timers_step(WuWorld *world) {
    for (WuTimerClock clock = 0; world->timers->count && clock < WU_TIMER_CLOCKS; clock++) {
        Wheel *wheel = &world->timers->wheels[clock];
        while (wheel->count && wheel->position != now_on(world, clock)) {
            wheel->position++;
            fire_slot(world, wheel->first_head + (wheel->position & wheel->mask), wheel->position);
        }
    }
}

void wu_timers_set_game_time(WuWorld *world, uint64_t game_time) {
    WuTimers *timers = world->timers;
    Link *links = timers->links.items;
    uint32_t before = wu_clock_now(world->clock);
    world->clock->game_time = game_time;
    uint32_t shift = wu_clock_now(world->clock) - before;
    timers->wheels[WU_GAME_CLOCK].position += shift;
    for (uint32_t head = 0; head < GAME_SLOTS; head++) {
        while (links[head].next != head) {
            uint32_t link = links[head].next;
            unlink_from_ring(links, link);
            append_to_ring(links, DUE_RING, link);
        }
    }
    while (links[DUE_RING].next != DUE_RING) {
        uint32_t index = links[DUE_RING].next - HEADS;
        schedule(timers, index, timers->timers.items[index].due + shift);
    }
}

static void code_timer(WuCoder *coder, uint32_t index) {
    WuWorld *world = coder->world;
    WuTimers *timers = world->timers;
    wu_code_below(coder, "timer", index, timers->timers.count);
    Timer *timer = &timers->timers.items[index];
    if (!wu_code_require(coder, timer->generation & 1 && !timer->hook,
                         "this timer is free, or is listed twice") ||
        !wu_code_node(coder, "node", &timer->node, timers->node_class))
        return;
    wu_code_below(coder, "clock", timer->clock, WU_TIMER_CLOCKS);
    wu_code(coder, "due", timer->due);
    uint32_t whole = (uint32_t)timer->period;
    float fraction = timer->period - (float)whole;
    if (wu_code_within(coder, "period", whole, 0, INT32_MAX)) {
        wu_code_float(coder, "period fraction", fraction, 0, 1);
        wu_code_within(coder, "early", timer->early, INT16_MIN, INT16_MAX);
    }
    timer->period = (float)whole + fraction;
    timer->hook = (WuHook *)wu_code_node_hook(coder, timer->node, (WuAnyHook *)timer->hook, NULL);
    if (!wu_loading(coder)) return;
    WuNode *node = wu_node_at(world, timer->node);
    node->data.ids[0] = index;
    timer->actor = node->top ? node->parent : 0;
    timer->state = node->state;
    timers->links.items[HEADS + index] = (Link){HEADS + index, HEADS + index};
    join_wheel(world, timer, timer->clock);
    schedule(timers, index, timer->due);
}

/* A free one keeps its link in `node`. */
static void code_free_timers(WuCoder *coder) {
    WuTimers *timers = coder->world->timers;
    uint32_t left = timers->timers.count;
    for (uint32_t *link = &timers->first_free; wu_code_within(coder, "free", *link, 0, timers->timers.count);) {
        Timer *timer = &timers->timers.items[*link - 1];
        if (!wu_code_require(coder, !(timer->generation & 1) && !timer->node && link != &timer->node && left--,
                             "this timer is not free"))
            return;
        link = &timer->node;
    }
}

/* Ring by ring, which keeps the order that ties fire in. Between steps no wheel lags. */
void wu_timers_state(WuCoder *coder) {
    WuTimers *timers = coder->world->timers;
    wu_code_count(coder, "slot count", &timers->timers, WU_MOST_SAVED);
    if (!wu_array_reserve(coder->world->heap, &timers->links, HEADS + timers->timers.count))
        wu_code_starve(coder);
    uint32_t in_use = 0;
    for (uint32_t i = 0; i < timers->timers.count && wu_code_ok(coder); i++)
        in_use += wu_code(coder, "generation", timers->timers.items[i].generation) & 1;
    code_free_timers(coder);
    timers->count = wu_loading(coder) ? in_use : timers->count;
    for (; wu_loading(coder) && in_use && wu_code_ok(coder); in_use--) code_timer(coder, 0);
    for (uint32_t head = 0; !wu_loading(coder) && in_use && head < HEADS; head++)
        for (uint32_t link = timers->links.items[head].next; link != head;
             link = timers->links.items[link].next)
            code_timer(coder, link - HEADS);
}

static WuTimer start(WuContext *cx, WuTimerClock clock, float seconds, WuHook *hook, bool repeats) {
    if (!hook || isnan(seconds)) {
        wu_report(cx, WU_ERROR_ARGUMENT, "a timer needs a hook and a duration that is a number");
        return (WuTimer){0};
    }
    WuTimers *timers = cx->world->timers;
    WuTimer timer = wu_timer_arm(cx, clock, wu_clock_ticks(seconds), hook);
    if (repeats && !wu_is_null(timer))
        schedule(timers, timer.index, now_on(cx->world, clock) + set_period(find(timers, timer), seconds));
    return timer;
}

WuTimer(wu_after)(WuContext *cx, float seconds, WuHook *hook) {
    return start(cx, WU_GAME_CLOCK, seconds, hook, false);
}

WuTimer(wu_every)(WuContext *cx, float seconds, WuHook *hook) {
    return start(cx, WU_GAME_CLOCK, seconds, hook, true);
}

WuTimer(wu_after_real)(WuContext *cx, float seconds, WuHook *hook) {
    return start(cx, WU_REAL_CLOCK, seconds, hook, false);
}

WuTimer(wu_every_real)(WuContext *cx, float seconds, WuHook *hook) {
    return start(cx, WU_REAL_CLOCK, seconds, hook, true);
}

bool wu_timer_restart(WuContext *cx, WuTimer timer, float seconds) {
    WuWorld *world = cx->world;
    Timer *found = find(world->timers, timer);
    if (WU_UNLIKELY(!found)) return false;
    if (WU_UNLIKELY(isnan(seconds)))
        return wu_report(cx, WU_ERROR_ARGUMENT, "a timer's duration must be a number");
    uint32_t ticks = found->period > 0 ? set_period(found, seconds) : wu_clock_ticks(seconds);
    schedule(world->timers, timer.index, now_on(world, found->clock) + ticks + !ticks);
    return true;
}

bool wu_timer_cancel(WuContext *cx, WuTimer timer) {
    const Timer *found = find(cx->world->timers, timer);
    if (found) wu_node_end(cx->world, found->node);
    return found != NULL;
}

float wu_timer_remaining(WuContext *cx, WuTimer timer) {
    const Timer *found = find(cx->world->timers, timer);
    return found ? seconds_left(cx->world, found) : 0;
}

WuTimer wu_this_timer(WuContext *cx) { return cx->world->timers->firing; }
