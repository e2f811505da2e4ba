/* The ownership tree. Each owned thing is a node, under an actor or under another node, and ending a node
 * ends its children first. A state's scope has no record of its own: its things hang from the actor, tagged
 * with the state, so a scope that owns nothing costs nothing.
 *
 * To make something that ends with its scope, register a class once and add a node for each thing. */
#ifndef WU_KERNEL_NODE_H
#define WU_KERNEL_NODE_H

#include "kernel/actor.h"

typedef union WuNodeData {
    uint32_t ids[2];
    float numbers[2];
    WuEntity entity;
    void *cell;
} WuNodeData;

/* How to make a node again in another world. A load rehearses a changed game's hooks in a copy of the world,
 * and takes from it by these what the save lacks. */
typedef struct WuRecipe {
    WuAnyHook *hook;
    const WuType *type;
    const char *address; /* Of an asset. */
    const void *bytes;
    size_t size;
    uint64_t key;
    uint32_t ticks;
    float period;
    WuEntity handle; /* As the call that made it returned it. */
} WuRecipe;

typedef struct WuNodeClass {
    const char *name; /* For the inspector: "timer". */
    /* Undoes the thing; may be NULL. The node has gone by now. This can run inside a hook, so it calls no
     * hook itself: it queues a job if it needs one. `owner` still resolves with wu_actor_find. */
    void (*release)(WuWorld *world, WuEntity owner, WuNodeData data);
    /* Optional: a few words for the inspector. */
    void (*describe)(WuWorld *world, WuNodeData data, char *text, size_t size);
    /* A class whose nodes have data needs one of these two: see kernel/saved.h. */
    void (*state)(WuCoder *coder, uint32_t node, WuEntity owner);
    bool listed;
    const char *id; /* In saves, if another class has its name. Neither may change. */
    /* Optional, together. `make` returns the new thing's handle. */
    WuRecipe (*recipe)(const WuWorld *world, uint32_t node);
    WuEntity (*make)(WuContext *cx, const WuRecipe *recipe);
    /* Optional: the task that a node of this class starts within itself. */
    WuHook *(*task)(const WuWorld *world, uint32_t node);
    bool ties; /* It is the owner's side of a tie, and is listed with that. */
    /* 0 for most. When a state or actor ends, classes of rank 0 go first, then 1, then 2. */
    uint8_t rank;
    bool scope; /* A WuScope can name it. */
} WuNodeClass;

typedef struct WuNode {
    uint32_t generation; /* Odd while in use. */
    uint32_t parent;     /* An actor's index if `top`, else a node's. */
    uint32_t next, previous;
    uint32_t first_child;
    uint8_t class_index;
    uint8_t state; /* As WuContext.state. */
    bool top;
    WuNodeData data;
} WuNode;

#define WU_MAX_NODE_CLASSES 96

typedef struct WuNodes {
    WU_ARRAY(WuNode) slots; /* Slot 0 is never used. */
    uint32_t first_free;
    uint32_t last_scope; /* What wu_scope found last: a guess, which it checks. */
    uint8_t class_count, scope_class, tie_class;
    const WuNodeClass *classes[WU_MAX_NODE_CLASSES];
    uint32_t live[WU_MAX_NODE_CLASSES];
} WuNodes;

bool wu_nodes_create(WuWorld *world);
/* Call from a module's create function, and keep the result. */
uint8_t wu_node_class(WuWorld *world, const WuNodeClass *node_class);

/* A node in the scope of `cx`. 0 if the context is void or memory runs out. Nodes move when one is added. */
uint32_t wu_node_add(WuContext *cx, uint8_t class_index, WuNodeData data);
/* The same, with a zeroed cell as its data, which the class's `release` gives back. */
uint32_t wu_node_add_cell(WuContext *cx, uint8_t class_index, size_t size);
/* Ends its children, frees it, and calls its class's `release`. */
void wu_node_end(WuWorld *world, uint32_t node);
/* Ends the node that a handle names, if it is alive and of that class. True the first time only. */
bool wu_node_end_handle(WuWorld *world, uint32_t node, uint32_t generation, uint8_t class_index);
/* Ends what an actor owns in one state (plus one), or with WU_EVERY_STATE all that it owns. */
#define WU_EVERY_STATE 255
void wu_nodes_end_scope(WuWorld *world, uint32_t actor, uint8_t state);

/* The index of the actor that a node belongs to, through any child scopes. */
uint32_t wu_node_actor(const WuWorld *world, uint32_t node);
/* The context of the scope that owns a node. False if its actor is retired, when no hook should run. */
bool wu_node_context(WuWorld *world, uint32_t node, WuContext *cx);
/* `cx` moved into a node, so that what is made through it ends with that node. */
WuContext wu_context_within(const WuContext *cx, uint32_t node);
/* Walks the nodes of one class that hang from an actor itself, newest first, until 0. */
uint32_t wu_node_first(const WuWorld *world, WuEntity actor, uint8_t class_index);
uint32_t wu_node_next(const WuWorld *world, uint32_t node);
/* Walks all that an actor owns, depth first: start from its `first_node`, and stop at 0. */
uint32_t wu_node_following(const WuWorld *world, uint32_t node);
/* The first node of a class in that walk, from `node` itself on; 0 if there is none. */
uint32_t wu_node_seek(const WuWorld *world, uint32_t node, uint8_t class_index);

static inline WuNode *wu_node_at(const WuWorld *world, uint32_t node) {
    return &world->nodes->slots.items[node];
}

/* The node that a handle names, if it is alive and of that class. */
static inline WuNode *wu_node_find(const WuWorld *world, uint32_t node, uint32_t generation,
                                   uint8_t class_index) {
    if (node >= world->nodes->slots.count || !(generation & 1)) return NULL;
    WuNode *slot = wu_node_at(world, node);
    return slot->generation == generation && slot->class_index == class_index ? slot : NULL;
}

/* A public handle of type T for a node; null for node 0. */
#define WU_NODE_HANDLE(T, world, node) ((T){node, wu_node_at(world, node)->generation})

#endif
