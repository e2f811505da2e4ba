/* The kernel's state in the hash and in saves, and the calls with which other modules name its things there.
 *
 * The ownership tree is loaded first, with no data in it. A node then gets its data in one of two ways: from
 * its class's `state`, or, if the class is `listed`, from a module that walks records of its own and names each
 * one's node with wu_code_node. A node that refers to something which this build lacks is loaded all the same,
 * marked as lost, and ended once the world is whole. */
#ifndef WU_KERNEL_SAVED_H
#define WU_KERNEL_SAVED_H

#include "base/data.h"
#include "kernel/node.h"

/* The most nodes, timers or other records of one sort that a save may have. */
enum { WU_MOST_SAVED = 1 << 25 };

enum {
    WU_MARK_LOST = 1,
    WU_MARK_CLAIMED = 2,   /* A record has named it. */
    WU_MARK_UNENTERED = 4, /* An actor that has states still to enter. */
    WU_MARK_HOMELESS = 8,  /* An actor whose procedure states have all gone. */
};

/* How a store's machine was numbered in the save. States are their index plus one. */
typedef struct WuLoadedStore {
    uint8_t state_count, lane_count;
    uint8_t states[256];  /* The present number of each, or 0. */
    uint8_t parents[256]; /* By the save's numbers. */
    const char *names[256];
    bool changed;     /* Its states or rows are not what they were. */
    const char *lost; /* The name of its type, if that has gone; "" if on purpose. */
} WuLoadedStore;

typedef struct WuLoadedActors {
    WuLoadedStore *stores;
    uint32_t store_count;
    uint8_t *marks; /* By slot. */
} WuLoadedActors;

typedef struct WuLoadedNodes {
    uint8_t *marks;
    uint32_t count;
} WuLoadedNodes;

void wu_clock_state(WuCoder *coder);
/* Once the stores are there. */
void wu_actors_state(WuCoder *coder);
void wu_nodes_state(WuCoder *coder);
/* The rest, once the tables are there, since a struct may hold a row. */
void wu_owned_state(WuCoder *coder);
void wu_rows_state(WuCoder *coder);
void wu_ties_state(WuCoder *coder);
void wu_timers_state(WuCoder *coder);
/* What an endless cascade has put off. It isn't hashed, since the answer to a save or a load may be queued. */
void wu_queue_state(WuCoder *coder);
/* Last: fails if a node of a listed class has had no record. */
void wu_nodes_check_claims(WuCoder *coder);

/* Each gives false after a failure, when the index must not be used. */
/* The index of an actor in use, that has all of `flags`. */
bool wu_code_actor(WuCoder *coder, const char *name, uint32_t *index, uint8_t flags);
/* The index of a node of a listed class, which no other record has named. */
bool wu_code_node(WuCoder *coder, const char *name, uint32_t *node, uint8_t class_index);
/* A state of a store's machine, or 0. A load gives 0 and false for one that has gone, and that is no failure.
 */
bool wu_code_state(WuCoder *coder, const char *name, const WuStore *store, uint8_t *state);

/* Does nothing unless it is loading. */
void wu_node_lose(WuCoder *coder, uint32_t node);
/* A node's cell: the one that it has, or a new zeroed one while loading. NULL after a load's failure. */
void *wu_code_cell(WuCoder *coder, uint32_t node, size_t size);
/* The class of a node's parent, or NULL if that is an actor. */
const WuNodeClass *wu_node_parent_class(const WuWorld *world, uint32_t node);
/* A hook that `node` is to run, as wu_code_hook. If it has gone, so does the node, and this gives a stand-in.
 */
WuAnyHook *wu_code_node_hook(WuCoder *coder, uint32_t node, WuAnyHook *hook, const char *detail);

#endif
