// Boost.MSM with the functor front end. It runs without exceptions or a message queue, as its manual advises
// for speed, and a state's update is an internal transition.
#include "jobs.h"

#define BOOST_ALLOW_DEPRECATED_HEADERS
#define BOOST_BIND_GLOBAL_PLACEHOLDERS
#include <boost/msm/back/state_machine.hpp>
#include <boost/msm/front/functor_row.hpp>
#include <boost/msm/front/state_machine_def.hpp>
#include <vector>

namespace {

namespace front = boost::msm::front;

struct Tick {};
struct Next {};

template <int Index> struct Phase : front::state<> {
    template <class Event, class Machine> void on_entry(const Event &, Machine &machine) {
        walker_enter(&machine.walker);
    }
    template <class Event, class Machine> void on_exit(const Event &, Machine &machine) {
        walker_exit(&machine.walker);
    }
};

template <int Index> struct Update {
    template <class Machine, class State> void operator()(const Tick &, Machine &machine, State &, State &) {
        walker_update(&machine.walker, Index);
    }
};

template <int Index> using UpdateRow = front::Row<Phase<Index>, Tick, front::none, Update<Index>>;
template <int Index> using NextRow = front::Row<Phase<Index>, Next, Phase<(Index + 1) % 4>>;

struct Ring : front::state_machine_def<Ring> {
    using no_exception_thrown = int;
    using no_message_queue = int;
    using initial_state = Phase<0>;
    using transition_table = boost::mpl::vector<UpdateRow<0>, UpdateRow<1>, UpdateRow<2>, UpdateRow<3>,
                                                NextRow<0>, NextRow<1>, NextRow<2>, NextRow<3>>;
    Walker walker{};
};

} // namespace

void msm_fsm(Trial *trial) {
    uint32_t ticks = fsm_ticks(trial);
    std::vector<boost::msm::back::state_machine<Ring>> machines(trial->n);
    for (uint32_t i = 0; i < trial->n; i++) {
        machines[i].walker.dice = bench_dice(trial->seed, i);
        machines[i].start();
    }
    for (uint32_t tick = 0; tick < FSM_WARM_UP + ticks; tick++) {
        if (tick == FSM_WARM_UP) bench_start(trial);
        for (auto &machine : machines) {
            machine.process_event(Tick{});
            if (machine.walker.left == 0) machine.process_event(Next{});
        }
    }
    bench_stop(trial, double(ticks) * trial->n);
    for (const auto &machine : machines) trial->checksum += walker_checksum(&machine.walker);
}
