// EnTT: a registry with signals, an owning group, the dispatcher, and snapshots.
#include "jobs.h"

#include <cstdlib>
#include <cstring>
#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>
#include <entt/signal/dispatcher.hpp>
#include <vector>
#include <windup/time.h>

namespace {

void on_show(entt::registry &registry, entt::entity entity) { churned_show(&registry.get<Churned>(entity)); }
void on_hide(entt::registry &registry, entt::entity entity) { churned_hide(&registry.get<Churned>(entity)); }

entt::entity show(entt::registry &registry, uint32_t id) {
    entt::entity entity = registry.create();
    registry.emplace<Churned>(entity, Churned{id, {}});
    return entity;
}

struct Position {
    WuVec3 value;
};
struct Velocity {
    WuVec3 value;
};

template <uint32_t Type> struct TypedNote { Note note; };

template <uint32_t Type, uint32_t Listener> void hear(const TypedNote<Type> &event) {
    note_heard(&event.note, Type, Listener);
}

template <uint32_t Type> void listen(entt::dispatcher &dispatcher) {
    dispatcher.sink<TypedNote<Type>>().template connect<&hear<Type, 0>>();
    dispatcher.sink<TypedNote<Type>>().template connect<&hear<Type, 1>>();
    dispatcher.sink<TypedNote<Type>>().template connect<&hear<Type, 2>>();
}

// Archives over a buffer that is large enough already, which is the least that they can cost.
struct Writer {
    char *at;
    template <class T> void operator()(const T &value) {
        std::memcpy(at, &value, sizeof value);
        at += sizeof value;
    }
};

struct Reader {
    const char *at;
    template <class T> void operator()(T &value) {
        std::memcpy(&value, at, sizeof value);
        at += sizeof value;
    }
};

} // namespace

void entt_churn(Trial *trial) {
    uint32_t tenth = trial->n / 10, ticks = churn_ticks(trial), id = 0, *plan = plan_picks(trial, tenth);
    std::vector<entt::entity> handles(trial->n);
    entt::registry registry;
    registry.on_construct<Churned>().connect<&on_show>();
    registry.on_destroy<Churned>().connect<&on_hide>();
    job_sum = 0;
    for (entt::entity &handle : handles) handle = show(registry, id++);
    bench_start(trial);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        const uint32_t *picks = picks_of(plan, tenth, tick);
        for (uint32_t i = 0; i < tenth; i++) registry.destroy(handles[picks[i]]);
        for (uint32_t i = 0; i < tenth; i++) handles[picks[i]] = show(registry, id++);
    }
    bench_stop(trial, double(ticks) * tenth);
    trial->checksum = job_sum;
    std::free(plan);
}

void entt_tick(Trial *trial) {
    uint32_t ticks = tick_ticks(trial);
    entt::registry registry;
    auto group = registry.group<Position, Velocity>();
    for (uint32_t i = 0; i < trial->n; i++) {
        entt::entity entity = registry.create();
        registry.emplace<Position>(entity, mover_at(trial, i).position);
        registry.emplace<Velocity>(entity, mover_at(trial, i).velocity);
    }
    bench_start(trial);
    for (uint32_t tick = 0; tick < ticks; tick++)
        group.each([](Position &position, const Velocity &velocity) {
            position.value = wu_along(position.value, velocity.value, WU_TICK_SECONDS);
        });
    bench_stop(trial, double(ticks) * trial->n);
    group.each([trial](const Position &position, const Velocity &) {
        trial->checksum += position_checksum(position.value);
    });
}

#define LISTEN(type) listen<type>(dispatcher);
#define ENQUEUE(type) \
    case type: dispatcher.enqueue<TypedNote<type>>(note_numbered(i)); break;

void entt_events(Trial *trial) {
    uint32_t ticks = event_ticks(trial), dice = bench_dice(trial->seed, 0);
    entt::dispatcher dispatcher;
    EACH_NOTE_TYPE(LISTEN)
    job_sum = 0;
    for (uint32_t tick = 0; tick <= ticks; tick++) {
        if (tick == 1) bench_start(trial);
        for (uint32_t i = 0; i < trial->n; i++) switch (bench_below(&dice, NOTE_TYPES)) {
                EACH_NOTE_TYPE(ENQUEUE)
            }
        dispatcher.update();
    }
    bench_stop(trial, double(ticks) * trial->n);
    trial->checksum = job_sum;
}

void entt_snapshot(Trial *trial) {
    uint32_t repeats = snapshot_repeats(trial);
    entt::registry registry;
    entt::entity last{};
    for (uint32_t i = 0; i < trial->n; i++)
        registry.emplace<Saved>(last = registry.create(), Saved{{bench_dice(trial->seed, i)}});
    std::vector<char> buffer(64 + trial->n * (sizeof(Saved) + 2 * sizeof(entt::entity)));
    for (uint32_t repeat = 0; repeat <= repeats; repeat++) {
        if (repeat == 1) bench_start(trial);
        Writer writer{buffer.data()};
        entt::snapshot{registry}.get<entt::entity>(writer).get<Saved>(writer);
        registry.get<Saved>(last).numbers[0]++;
        // The loader wants an empty registry. Clearing the pools keeps their memory.
        registry.storage<Saved>().clear();
        registry.storage<entt::entity>().clear();
        Reader reader{buffer.data()};
        entt::snapshot_loader{registry}.get<entt::entity>(reader).get<Saved>(reader);
    }
    bench_stop(trial, repeats);
    registry.view<Saved>().each([trial](const Saved &saved) { trial->checksum += saved.numbers[0]; });
}
