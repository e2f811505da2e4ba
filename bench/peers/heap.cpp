// Timers in a std::priority_queue. It can't remove an entry, so a cancelled one is skipped when it comes up.
#include "jobs.h"

#include <cstdlib>
#include <queue>
#include <vector>

namespace {

struct Entry {
    uint32_t due, owner, arming;
    bool operator<(const Entry &other) const { return due > other.due; }
};

struct Owner {
    uint32_t dice, arming;
};

} // namespace

void heap_timers(Trial *trial) {
    uint32_t ticks = timer_ticks(trial), few = trial->n / 100, *plan = plan_picks(trial, few);
    std::vector<Owner> owners(trial->n);
    std::priority_queue<Entry> heap;
    auto arm = [&](uint32_t owner, uint32_t tick) {
        heap.push({tick + timer_duration(&owners[owner].dice), owner, ++owners[owner].arming});
    };
    for (uint32_t i = 0; i < trial->n; i++) {
        owners[i].dice = bench_dice(trial->seed, i);
        arm(i, 0);
    }
    for (uint32_t tick = 1; tick <= TIMERS_WARM_UP + ticks; tick++) {
        if (tick == TIMERS_WARM_UP) job_sum = 0, bench_start(trial);
        while (heap.top().due <= tick) {
            Entry entry = heap.top();
            heap.pop();
            if (entry.arming == owners[entry.owner].arming) arm(entry.owner, tick);
        }
        const uint32_t *picks = picks_of(plan, few, tick);
        for (uint32_t i = 0; i < few; i++) arm(picks[i], tick);
    }
    bench_stop(trial, double(job_sum >> 32));
    trial->checksum = job_sum;
    std::free(plan);
}
