/* State machines, for entities, procedures, forms and plain structs.
 *
 * A definition is const and shared; the owner's struct (wu_self) is the blackboard. Code names a state by its
 * index in the table. Tables name it by its name, so that an omitted member means "none".
 *
 *     enum { GROUND, IDLE, WALK, AIR };
 *     static const WuState states[] = {
 *         [GROUND] = {"ground", .first = "idle"},
 *         [IDLE]   = {"idle", .parent = "ground"},
 *         [WALK]   = {"walk", .parent = "ground", .update = walk},
 *         [AIR]    = {"air", .enter = leap},
 *     };
 *     static const WuTransition transitions[] = {
 *         {"idle", "walk", WU_WHEN(is_steering)},
 *         {"ground", "air", WU_ON(Jump)},
 *     };
 *     WU_DEFINE_KIND(Hero, WU_STATES(states), WU_TRANSITIONS(transitions), WU_NO_FIELDS);
 */
#ifndef WINDUP_MACHINE_H
#define WINDUP_MACHINE_H

#include <windup/event.h>
#include <windup/log.h>

WU_EXTERN_C_BEGIN

#define WU_MAX_STATES 254
#define WU_NO_STATE (-1)
/* As a transition's `from`. Such a row is skipped while its target is active, unless that is `reenter`. */
#define WU_ANY_STATE "*"

WU_HANDLE(WuMachine);

typedef enum WuHistory {
    WU_NO_HISTORY,
    WU_HISTORY,      /* Entering this state resumes the child that it was last in. */
    WU_DEEP_HISTORY, /* And so on, all the way down. */
} WuHistory;

/* The owners that are in one state, among a block of rows. Every state has its turn on a block before the next
 * block, which keeps the rows in the cache. See WU_DEFINE_LOOP. */
#define WU_BLOCK_ROWS 256
typedef struct WuRows {
    const uint8_t *places; /* In the block. */
    uint32_t count;
    uint32_t stride;
    char *data;
    const WuEntity *owners;
    bool indirect;
} WuRows;

typedef void WuLoop(WuContext *cx, const WuRows *rows);
typedef bool WuCondition(WuContext *cx);

typedef struct WuState {
    const char *name;
    const char *parent;
    const char *first; /* The child to enter. A state with children needs one, unless it is parallel. */
    WuHook *enter;
    WuHook *update; /* Every tick, from the one after its entry. Parents update before their children. */
    WuHook *exit;   /* Once for each enter, innermost first, also on hide and shutdown. */
    WuHook *task;   /* Starts after enter, and stops when the state is left. */
    WuLoop *loop;   /* In place of `update`, for speed: see WU_DEFINE_LOOP. */
    WuHistory history;
    bool parallel;    /* All its children are active together, each a region with its own transitions. */
    bool reenter;     /* Going to it while in it leaves and enters it again. Otherwise that does nothing. */
    bool must_finish; /* Unforced requests to leave wait until it calls wu_finish or its task ends. */
} WuState;

/* A row is tried when its event comes (`on`, after that event's listeners), when its state has `finished`, or
 * else each tick after the state's update. It is taken if `when` holds and `after` has passed. Outer states'
 * rows come first, then the table's order. */
typedef struct WuTransition {
    const char *from;
    const char *to;
    const WuEventType *on; /* The event becomes the payload; `when` can read it with wu_payload. */
    WuCondition *when;
    float after;       /* Seconds in `from`. */
    float delay;       /* Seconds between the trigger and the request. Void if `from` is left meanwhile. */
    bool finished;     /* When `from` calls wu_finish or its task ends. */
    bool force;        /* As wu_force. */
    const char *label; /* Stands for `when` in an exported graph. */
} WuTransition;

typedef struct WuMachineDefinition {
    const char *name;
    const WuState *states;
    uint32_t state_count;
    const WuTransition *transitions;
    uint32_t transition_count;
    const char *first; /* Default: the first state with no parent. */
    /* Names, between spaces, of states that this machine leaves out of a shared table, with their children.
     * Rows and requests that lead to them do nothing. */
    const char *without;
} WuMachineDefinition;

/* Inside WU_DEFINE_KIND, WU_DEFINE_FORM or WU_DEFINE_MACHINE. */
#define WU_STATES(table) .machine.states = (table), .machine.state_count = WU_COUNT(table)
#define WU_TRANSITIONS(table) .machine.transitions = (table), .machine.transition_count = WU_COUNT(table)
/* Inside a WuTransition. */
#define WU_ON(T) .on = WU_INFO(T)
#define WU_WHEN(condition) .when = (condition), .label = #condition

/* A machine with a name of its own: the procedures, a plain struct's, or one of a kind's several.
 *
 *     WU_DEFINE_MACHINE(walker, WU_STATES(states), WU_TRANSITIONS(transitions), .machine.without = "air");
 */
typedef struct WuMachineType {
    WuMachineDefinition machine;
} WuMachineType;
#define WU_DECLARE_MACHINE(variable) extern const WuMachineType variable
#define WU_DEFINE_MACHINE(variable, ...) \
    const WuMachineType variable = {.machine.name = #variable, __VA_ARGS__}; \
    WU_REGISTER(variable, WU_NAME_OF_MACHINE, .name = #variable, .descriptor = &(variable))

/* Asks the machine of `cx->self` for a transition, which is made before it hears another event or timer. The
 * first request wins, unless a later one is forced. False if the request is void, or the state unknown (an
 * error). For another entity: wu_goto(wu_as(cx, other), STATE). */
bool wu_goto(WuContext *cx, int state);
/* Beats an earlier request, and doesn't wait for a `must_finish` state. */
bool wu_force(WuContext *cx, int state);
/* With an event as the payload, which the entered state reads with wu_payload for as long as it lasts. */
#define wu_goto_with(cx, state, T, ...) wu_request(cx, state, false, WU_INFO(T), &(T)__VA_ARGS__)
#define wu_force_with(cx, state, T, ...) wu_request(cx, state, true, WU_INFO(T), &(T)__VA_ARGS__)
/* NULL if the present state was entered with no T. */
#define wu_payload(cx, T) ((const T *)wu_payload_data(cx, WU_INFO(T)))
/* Says that the present state has done its work: waiting requests go ahead, or else its `finished` rows. */
void wu_finish(WuContext *cx);

/* Whether the machine of `cx->self` is in that state, or in a child of it. */
bool wu_in_state(WuContext *cx, int state);
/* The innermost active state (of the first region), and its name; WU_NO_STATE and "" if there is none. */
int wu_state(WuContext *cx);
const char *wu_state_name(WuContext *cx);
/* The innermost state that was left on the way to this one, or WU_NO_STATE. */
int wu_previous_state(WuContext *cx);
/* Seconds of game time since this hook's state, or else the innermost, was entered. */
float wu_time_in_state(WuContext *cx);

/* Runs a machine over a struct of yours (WU_DECLARE_DATA) from the next settle point until the scope ends.
 * The struct must stay where it is until the exit hooks have run, and snapshots leave it alone. */
#define wu_machine_start(cx, machine, T, pointer) \
    wu_machine_start_data(cx, machine, WU_TYPE(T), _Generic((pointer), T * : (pointer)))
/* The context of a plain machine, for wu_goto, wu_state and wu_send's target (its `self`). */
#define wu_as_machine(cx, machine) wu_context_of_machine(cx, machine, &(WuContext){0})
/* True the first time only. */
bool wu_machine_stop(WuContext *cx, WuMachine machine);

/* The index of a state by name, or WU_NO_STATE. */
int wu_machine_find_state(const WuMachineDefinition *machine, const char *name);
/* Checks a definition, as a world does once at its first use. The problem names the state. */
bool wu_machine_check(const WuMachineDefinition *machine, WuProblem *problem);

typedef enum WuGraphFormat { WU_MERMAID, WU_DOT } WuGraphFormat;
/* Draws the states and the table's transitions. Returns the length, as snprintf does; 0 if it is malformed. */
size_t wu_machine_export(const WuMachineDefinition *machine, WuGraphFormat format, char *text, size_t size);

bool wu_request(WuContext *cx, int state, bool force, const WuEventType *type, const void *payload);
const void *wu_payload_data(WuContext *cx, const WuEventType *type);
WuMachine wu_machine_start_data(WuContext *cx, const WuMachineType *machine, const WuType *type, void *data);
WuContext *wu_context_of_machine(WuContext *cx, WuMachine machine, WuContext *storage);

/* Defines a WuState's `loop` from its update hook. The loop is then in your file, where the compiler can
 * inline the hook. */
#define WU_DEFINE_LOOP(name, update) \
    static void name(WuContext *cx, const WuRows *rows) { wu_update_rows(cx, rows, update); } \
    struct WuRows

WU_INLINE void wu_update_rows(WuContext *cx, const WuRows *rows, WuHook *update) {
    const WuRows all = *rows;
    for (const uint8_t *place = all.places, *end = place + all.count; place < end; place++) {
        WuEntity owner = all.owners[*place];
        if (WU_UNLIKELY(wu_is_null(owner))) continue; /* hidden earlier in this phase */
        void *data = all.data + (size_t)*place * all.stride;
        WU_PREFETCH(data, (size_t)2 * WU_BLOCK_ROWS * all.stride);
        cx->self = owner;
        cx->data = WU_UNLIKELY(all.indirect) ? *(void **)data : data;
        update(cx);
    }
}

WU_EXTERN_C_END

#endif
