/* Scopes as users name them, and the contexts that stand for them. */
#include "kernel/node.h"
#include <windup/scope.h>

static const WuNode *find_scope(const WuWorld *world, WuScope scope) {
    if (scope.index >= world->nodes->slots.count || !(scope.generation & 1)) return NULL;
    const WuNode *node = wu_node_at(world, scope.index);
    return node->generation == scope.generation && world->nodes->classes[node->class_index]->scope ? node
                                                                                                   : NULL;
}

/* The node that stands for a state's or an actor's own scope is marked, so that there is only ever one. */
enum { STANDS_FOR_ITS_PARENT = 1 };

static bool stands_for(const WuContext *cx, uint32_t index) {
    const WuNode *node = wu_node_at(cx->world, index);
    return node->generation & 1 && node->class_index == cx->world->nodes->scope_class && node->top &&
           node->parent == cx->self.index && node->state == cx->state &&
           node->data.ids[0] == STANDS_FOR_ITS_PARENT;
}

WuScope wu_scope(WuContext *cx) {
    WuWorld *world = cx->world;
    if (cx->node) return (WuScope){cx->node, cx->node_generation};
    /* A loop that makes things and asks for their scope would otherwise search past all that it has made. */
    uint32_t index = world->nodes->last_scope;
    if (!stands_for(cx, index) || !wu_actor_find(world, cx->self))
        index = wu_node_first(world, cx->self, world->nodes->scope_class);
    while (index && !stands_for(cx, index)) index = wu_node_next(world, index);
    if (!index)
        index = wu_node_add(cx, world->nodes->scope_class, (WuNodeData){.ids = {STANDS_FOR_ITS_PARENT}});
    world->nodes->last_scope = index;
    return WU_NODE_HANDLE(WuScope, world, index);
}

WuScope wu_scope_open(WuContext *cx) {
    uint32_t node = wu_node_add(cx, cx->world->nodes->scope_class, (WuNodeData){0});
    return WU_NODE_HANDLE(WuScope, cx->world, node);
}

bool wu_scope_end(WuContext *cx, WuScope scope) {
    if (!find_scope(cx->world, scope)) return false;
    wu_node_end(cx->world, scope.index);
    return true;
}

bool wu_scope_alive(WuContext *cx, WuScope scope) {
    if (!find_scope(cx->world, scope)) return false;
    return wu_actor_alive(cx->world, wu_actor_at(cx->world, wu_node_actor(cx->world, scope.index))) != NULL;
}

WuContext *wu_context_of_scope(WuContext *cx, WuScope scope, WuContext *storage) {
    WuContext outer;
    bool alive = find_scope(cx->world, scope) && wu_node_context(cx->world, scope.index, &outer);
    *storage = alive ? wu_context_within(&outer, scope.index) : wu_void_context(cx->world);
    return storage;
}

WuContext *wu_context_of_entity(WuContext *cx, WuEntity entity, WuContext *storage) {
    WuWorld *world = cx->world;
    *storage = wu_actor_alive(world, entity) ? wu_actor_context(world, entity.index) : wu_void_context(world);
    return storage;
}

void *wu_self_mismatch(WuContext *cx, const WuType *type) {
    wu_report(cx, WU_ERROR_TYPE, "wu_self asked for a %s, but this context has %s%s", type->name,
              cx->type ? "a " : "no data", cx->type ? cx->type->name : "");
    return wu_stand_in(cx->world, type->size);
}

bool wu_shutting_down(WuContext *cx) { return cx->world->actors->shutting_down; }

bool wu_restoring(WuContext *cx) { return cx->world->actors->restoring != NULL; }
