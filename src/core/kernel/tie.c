#include "kernel/tie.h"

#include "kernel/saved.h"

/* The actor's side holds the index and generation of the owner's node. */
static void end_owners_side(WuWorld *world, WuEntity actor, WuNodeData data) {
    (void)actor;
    if (wu_node_at(world, data.ids[0])->generation == data.ids[1]) wu_node_end(world, data.ids[0]);
}

void wu_ties_create(WuWorld *world) {
    static const WuNodeClass tie = {.name = "tie to its owner", .release = end_owners_side};
    world->nodes->tie_class = wu_node_class(world, &tie);
}

bool wu_tie(WuContext *owner, uint8_t class_index, WuEntity actor) {
    WuWorld *world = owner->world;
    uint32_t node = wu_node_add(owner, class_index, (WuNodeData){0});
    if (!node) return false;
    WuContext tied = wu_actor_context(world, actor.index);
    WuNodeData handle = {.ids = {node, wu_node_at(world, node)->generation}};
    if (!wu_node_add(&tied, world->nodes->tie_class, handle)) {
        wu_node_end(world, node);
        return false;
    }
    wu_node_at(world, node)->data.entity = actor;
    return true;
}

/* The actor's side of its tie to a node of that class. */
static uint32_t find_actors_side(const WuWorld *world, WuEntity actor, uint8_t class_index) {
    uint32_t index = wu_node_first(world, actor, world->nodes->tie_class);
    for (; index; index = wu_node_next(world, index)) {
        WuNodeData data = wu_node_at(world, index)->data;
        if (wu_node_find(world, data.ids[0], data.ids[1], class_index)) break;
    }
    return index;
}

uint32_t wu_tie_find(const WuWorld *world, WuEntity actor, uint8_t class_index) {
    uint32_t index = find_actors_side(world, actor, class_index);
    return index ? wu_node_at(world, index)->data.ids[0] : 0;
}

void wu_untie(WuWorld *world, uint32_t node) {
    WuNode *owners_side = wu_node_at(world, node);
    uint32_t index = find_actors_side(world, owners_side->data.entity, owners_side->class_index);
    owners_side->data.entity = (WuEntity){0};
    wu_node_end(world, index);
}

/* Once the world has settled, each side has its other. */
void wu_ties_state(WuCoder *coder) {
    const WuWorld *world = coder->world;
    const WuNodes *nodes = world->nodes;
    for (uint32_t index = 1; nodes->live[nodes->tie_class] && index < nodes->slots.count; index++) {
        WuNode *tie = wu_node_at(world, index);
        if (!(tie->generation & 1) || tie->class_index != nodes->tie_class) continue;
        wu_code_below(coder, "owner's node", tie->data.ids[0], nodes->slots.count);
        if (!wu_loading(coder)) continue;
        WuNode *other = wu_node_at(world, tie->data.ids[0]);
        uint8_t *mark = &coder->nodes->marks[tie->data.ids[0]];
        if (!wu_code_require(coder,
                             tie->top && other->generation & 1 && nodes->classes[other->class_index]->ties &&
                                 !(*mark & WU_MARK_CLAIMED),
                             "nothing can be tied to this node"))
            return;
        *mark |= WU_MARK_CLAIMED;
        tie->data.ids[1] = other->generation;
        other->data.entity = wu_actor_at(world, tie->parent);
    }
}
