/* Random use of the whole core from inside every kind of hook. It needs only the core and libc, and all its
 * choices come from a seed, so one run gives one hash everywhere. */
#ifndef TESTS_CHAOS_CHAOS_H
#define TESTS_CHAOS_CHAOS_H

#include <windup/windup.h>

enum { REMEMBERED = 24, MOST_ACTORS = 4096, STATE_COUNT = 9 };

typedef enum HookKind {
    HOOK_ROOT,
    HOOK_SHOW,
    HOOK_UPDATE,
    HOOK_BATCH,
    HOOK_HIDE,
    HOOK_ENTER,
    HOOK_STATE_UPDATE,
    HOOK_EXIT,
    HOOK_CONDITION,
    HOOK_TASK,
    HOOK_TIMER,
    HOOK_LISTENER,
    HOOK_STATUS_BEGIN,
    HOOK_STATUS_END,
    HOOK_OPEN,
    HOOK_FORM,
    HOOK_CLOSE,
    HOOK_KINDS
} HookKind;

/* All that the test knows. Copy it along with a snapshot. */
typedef struct Chaos {
    WuRandom dice;
    int budget; /* Calls left in this tick. */
    bool in_hook, outside;
    bool rewinds; /* Hooks may go back to checkpoints. Then only the hash says whether all is well. */
    /* Every sort of handle is an index and a generation. They stay after their things have ended, and are now
     * and then used as the wrong sort. */
    WuEntity entities[REMEMBERED], scopes[REMEMBERED], things[REMEMBERED], foreign;
    struct {
        uint32_t generation; /* Of the entity or form that is between its first hook and its last. */
        uint32_t states;     /* A bit for each that has been entered and not left. */
        int statuses;
    } actors[MOST_ACTORS];
    uint32_t hooks[HOOK_KINDS];
    char fault[256]; /* The first broken promise. */
} Chaos;
extern Chaos chaos;

WU_DECLARE_KIND(Imp, {
    WuEntity self;
    float luck;
});
WU_DECLARE_KIND(Mote, { WuEntity self; });
WU_DECLARE_FORM(Sheet, WU_NO_DATA);
WU_DECLARE_FORM(Dialog, WU_NO_DATA);
WU_DECLARE_DATA(Pot, { int coins; });
WU_DECLARE_EVENT(Shout, { int loudness; });
WU_DECLARE_EVENT(Rumour, { WuEntity about; });
WU_DECLARE_MACHINE(chaos_machine);
WU_DECLARE_MACHINE(chaos_small_machine);
extern const WuStatus giddy, sore;

/* Resets `chaos` and makes a world with chaos_machine as its procedures. NULL if memory runs out. */
WuWorld *chaos_open(WuWorldDefinition definition);
/* Calls from outside, a step with random input, and the checks. */
void chaos_step(WuWorld *world);
/* Destroys the world, and checks that every hook that began something has had its pair. */
void chaos_close(WuWorld *world);

/* hooks.c */
void chaos_require(bool holds, const char *promise);
void chaos_run_hook(WuContext *cx, HookKind kind);
void chaos_timer(WuContext *cx);
void chaos_task(WuContext *cx);
void chaos_listener(WuContext *cx, const void *event);
/* scenes.c */
WuLoader chaos_loader(WuLoader inner);
/* calls.c */
void chaos_call(WuContext *cx);

static inline uint32_t roll(uint32_t sides) { return wu_random_below(&chaos.dice, sides); }

#endif
