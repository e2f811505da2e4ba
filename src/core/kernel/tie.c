#include "kernel/tie.h"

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
