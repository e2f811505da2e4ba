#include "kernel/node.h"

enum { LAST_RANK = 2 };

static void scope_state(WuCoder *coder, uint32_t node, WuEntity owner) {
    (void)owner;
    wu_code_within(coder, "stands for its parent", wu_node_at(coder->world, node)->data.ids[0], 0, 1);
}

bool wu_nodes_create(WuWorld *world) {
    static const WuNodeClass scope_class = {.name = "scope", .state = scope_state, .scope = true};
    WuNodes *nodes = world->nodes = wu_heap_allocate(world->heap, sizeof *nodes, WU_BLOCK_STATE);
    if (!nodes || !wu_array_reserve(world->heap, &nodes->slots, 256)) return false;
    wu_heap_limit(nodes->slots.items, &nodes->slots.count, sizeof(WuNode));
    nodes->slots.count = 1;
    nodes->scope_class = wu_node_class(world, &scope_class);
    return true;
}

uint8_t wu_node_class(WuWorld *world, const WuNodeClass *node_class) {
    WuNodes *nodes = world->nodes;
    nodes->classes[nodes->class_count] = node_class;
    return nodes->class_count++;
}

static uint32_t *list_head(const WuWorld *world, const WuNode *node) {
    return node->top ? &world->actors->slots.items[node->parent].first_node
                     : &wu_node_at(world, node->parent)->first_child;
}

uint32_t wu_node_add(WuContext *cx, uint8_t class_index, WuNodeData data) {
    WuWorld *world = cx->world;
    WuNodes *nodes = world->nodes;
    if (!wu_actor_find(world, cx->self)) return 0;
    /* The hook may have ended its own scope. */
    if (cx->node &&
        (cx->node >= nodes->slots.count || wu_node_at(world, cx->node)->generation != cx->node_generation))
        return 0;

    uint32_t index = nodes->first_free;
    if (index) {
        nodes->first_free = wu_node_at(world, index)->next;
    } else {
        WuNode *added = wu_array_push(world->heap, &nodes->slots);
        if (!added) return 0;
        added->generation = 0;
        index = nodes->slots.count - 1;
    }
    WuNode *node = wu_node_at(world, index);
    *node = (WuNode){.generation = node->generation + 1,
                     .parent = cx->node ? cx->node : cx->self.index,
                     .class_index = class_index,
                     .state = cx->state,
                     .top = !cx->node,
                     .data = data};
    uint32_t *head = list_head(world, node);
    node->next = *head;
    if (*head) wu_node_at(world, *head)->previous = index;
    *head = index;
    nodes->live[class_index]++;
    return index;
}

uint32_t wu_node_add_cell(WuContext *cx, uint8_t class_index, size_t size) {
    void *cell = wu_cell_take(cx->world->heap, size);
    uint32_t node = cell ? wu_node_add(cx, class_index, (WuNodeData){.cell = cell}) : 0;
    if (!node) wu_cell_give(cx->world->heap, cell, size);
    return node;
}

static void end_leaf(WuWorld *world, uint32_t index, WuEntity owner) {
    WuNodes *nodes = world->nodes;
    WuNode *node = wu_node_at(world, index);
    if (node->previous) wu_node_at(world, node->previous)->next = node->next;
    else *list_head(world, node) = node->next;
    if (node->next) wu_node_at(world, node->next)->previous = node->previous;
    node->next = nodes->first_free;
    if (++node->generation) nodes->first_free = index;
    nodes->live[node->class_index]--;
    const WuNodeClass *node_class = nodes->classes[node->class_index];
    if (node_class->release) node_class->release(world, owner, node->data);
}

void wu_node_end(WuWorld *world, uint32_t node) {
    uint32_t generation = wu_node_at(world, node)->generation;
    if (!(generation & 1)) return;
    WuEntity owner = wu_actor_at(world, wu_node_actor(world, node));
    /* Each release may end other nodes, this one included, so no link is trusted across it. */
    while (wu_node_at(world, node)->generation == generation) {
        uint32_t leaf = node;
        while (wu_node_at(world, leaf)->first_child) leaf = wu_node_at(world, leaf)->first_child;
        end_leaf(world, leaf, owner);
    }
}

bool wu_node_end_handle(WuWorld *world, uint32_t node, uint32_t generation, uint8_t class_index) {
    if (!wu_node_find(world, node, generation, class_index)) return false;
    wu_node_end(world, node);
    return true;
}

/* Ends the scope's nodes up to a rank, and tells whether any of a later rank remain. */
static bool end_ranks(WuWorld *world, uint32_t actor, uint8_t state, uint8_t rank) {
    bool remain = false;
    uint32_t index = world->actors->slots.items[actor].first_node;
    while (index) {
        const WuNode *node = wu_node_at(world, index);
        uint32_t next = node->next, next_generation = wu_node_at(world, next)->generation;
        if (state == WU_EVERY_STATE || node->state == state) {
            if (world->nodes->classes[node->class_index]->rank > rank) remain = true;
            else wu_node_end(world, index);
        }
        bool next_ended = wu_node_at(world, next)->generation != next_generation;
        index = next_ended ? world->actors->slots.items[actor].first_node : next;
    }
    return remain;
}

void wu_nodes_end_scope(WuWorld *world, uint32_t actor, uint8_t state) {
    uint8_t rank = 0;
    while (end_ranks(world, actor, state, rank) && rank < LAST_RANK) rank++;
}

uint32_t wu_node_actor(const WuWorld *world, uint32_t node) {
    const WuNode *at = wu_node_at(world, node);
    while (!at->top) at = wu_node_at(world, at->parent);
    return at->parent;
}

WuContext wu_context_within(const WuContext *cx, uint32_t node) {
    WuContext within = *cx;
    within.node = node;
    within.node_generation = wu_node_at(cx->world, node)->generation;
    return within;
}

bool wu_node_context(WuWorld *world, uint32_t node, WuContext *cx) {
    const WuNode *at = wu_node_at(world, node);
    uint32_t actor = wu_node_actor(world, node);
    *cx = wu_actor_context(world, actor);
    cx->state = at->state;
    if (!at->top) *cx = wu_context_within(cx, at->parent);
    return !(world->actors->slots.items[actor].flags & WU_ACTOR_RETIRED);
}

static uint32_t skip_to_class(const WuWorld *world, uint32_t node, uint8_t class_index) {
    while (node && wu_node_at(world, node)->class_index != class_index) node = wu_node_at(world, node)->next;
    return node;
}

uint32_t wu_node_first(const WuWorld *world, WuEntity actor, uint8_t class_index) {
    const WuActor *slot = wu_actor_find(world, actor);
    return slot ? skip_to_class(world, slot->first_node, class_index) : 0;
}

uint32_t wu_node_next(const WuWorld *world, uint32_t node) {
    return skip_to_class(world, wu_node_at(world, node)->next, wu_node_at(world, node)->class_index);
}

uint32_t wu_node_following(const WuWorld *world, uint32_t node) {
    const WuNode *at = wu_node_at(world, node);
    if (at->first_child) return at->first_child;
    while (!at->next && !at->top) at = wu_node_at(world, at->parent);
    return at->next;
}

uint32_t wu_node_seek(const WuWorld *world, uint32_t node, uint8_t class_index) {
    while (node && wu_node_at(world, node)->class_index != class_index) node = wu_node_following(world, node);
    return node;
}
