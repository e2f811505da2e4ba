/* N one-shots of 1 to 600 ticks with an owner each, armed again as they fire. Each tick a random 1% are
 * cancelled and armed again. */
#include "jobs.h"

#include <stdlib.h>
#include <windup/windup.h>

typedef struct Owner {
    uint32_t dice;
    WuTimer timer;
} Owner;

/* As for the other entrants, the owners' dice and timers are in one array. Each entity has its place in it. */
typedef struct Alarm {
    Owner *owner;
} Alarm;

static void alarm_show(WuContext *cx);
static WU_DEFINE_KIND(Alarm, .show = alarm_show, WU_NO_FIELDS);

static float draw_seconds(Owner *owner) { return (float)timer_duration(&owner->dice) * WU_TICK_SECONDS; }

static void restart(WuContext *cx, Owner *owner) { wu_timer_restart(cx, owner->timer, draw_seconds(owner)); }

static void ring(WuContext *cx) { restart(cx, wu_self(cx, Alarm)->owner); }

static void alarm_show(WuContext *cx) {
    Owner *owner = wu_self(cx, Alarm)->owner;
    owner->timer = wu_after(cx, draw_seconds(owner), ring);
}

static void windup_timers(Trial *trial) {
    uint32_t ticks = timer_ticks(trial), few = trial->n / 100, *plan = plan_picks(trial, few);
    Owner *owners = bench_allocate(trial->n, sizeof *owners);
    WuWorld *world = wu_world_create(NULL);
    WuContext *cx = wu_root(world);
    for (uint32_t i = 0; i < trial->n; i++) {
        owners[i].dice = bench_dice(trial->seed, i);
        wu_show(cx, Alarm, {&owners[i]});
    }
    for (uint32_t tick = 1; tick <= TIMERS_WARM_UP + ticks; tick++) {
        if (tick == TIMERS_WARM_UP) job_sum = 0, bench_start(trial);
        wu_step(world, NULL);
        const uint32_t *picks = picks_of(plan, few, tick);
        for (uint32_t i = 0; i < few; i++) restart(cx, &owners[picks[i]]);
    }
    bench_stop(trial, (double)(job_sum >> 32));
    trial->checksum = job_sum;
    wu_world_destroy(world);
    free(owners), free(plan);
}

/* A wheel of rings. The first links are their heads. */
enum { SLOTS = 1024 };
typedef struct Link {
    uint32_t next, previous, dice;
} Link;

static void arm(Link *links, uint32_t link, uint32_t tick) {
    Link *timer = &links[link];
    uint32_t head = (tick + timer_duration(&timer->dice)) % SLOTS;
    links[timer->previous].next = timer->next;
    links[timer->next].previous = timer->previous;
    timer->next = head;
    timer->previous = links[head].previous;
    links[timer->previous].next = links[head].previous = link;
}

static void bare_timers(Trial *trial) {
    uint32_t ticks = timer_ticks(trial), few = trial->n / 100, *plan = plan_picks(trial, few);
    Link *links = bench_allocate(SLOTS + trial->n, sizeof *links);
    for (uint32_t i = 0; i < SLOTS + trial->n; i++) links[i] = (Link){i, i, bench_dice(trial->seed, i - SLOTS)};
    for (uint32_t i = 0; i < trial->n; i++) arm(links, SLOTS + i, 0);
    for (uint32_t tick = 1; tick <= TIMERS_WARM_UP + ticks; tick++) {
        if (tick == TIMERS_WARM_UP) job_sum = 0, bench_start(trial);
        for (uint32_t head = tick % SLOTS; links[head].next != head;) arm(links, links[head].next, tick);
        const uint32_t *picks = picks_of(plan, few, tick);
        for (uint32_t i = 0; i < few; i++) arm(links, SLOTS + picks[i], tick);
    }
    bench_stop(trial, (double)(job_sum >> 32));
    trial->checksum = job_sum;
    free(links), free(plan);
}

WORKLOAD(timers, .order = 50, .name = "timers", .unit = "ns an arm", .sizes = {1000, 100000},
         .entrants = {{"windup", .run = windup_timers},
                      {"bare", .run = bare_timers},
                      {"priority-queue", heap_timers, .targets = {8, 5}}});
