/* Parents and children. A child is tied to its parent's showing, and space makes it follow. */
#include "entity/state.h"
#include "space/space.h"

static uint32_t tie_to_parent(const WuWorld *world, WuEntity child) {
    return wu_tie_find(world, child, world->entities->child_class);
}

WuEntity wu_parent(WuContext *cx, WuEntity child) {
    uint32_t node = tie_to_parent(cx->world, child);
    return node ? wu_actor_at(cx->world, wu_node_actor(cx->world, node)) : (WuEntity){0};
}

bool wu_attach(WuContext *cx, WuEntity child, WuEntity parent) {
    WuWorld *world = cx->world;
    if (!wu_alive(cx, child) || !wu_alive(cx, parent)) return false;
    /* Only one that has children can be an ancestor, which spares a new child the climb. */
    bool may_be_ancestor = wu_same(child, parent) || wu_node_first(world, child, world->entities->child_class);
    for (WuEntity above = parent; may_be_ancestor && !wu_is_null(above); above = wu_parent(cx, above))
        if (wu_same(above, child))
            return wu_report(cx, WU_ERROR_LOOP, "a %s can't attach to itself or to what is attached to it",
                             wu_kind_of(cx, child)->type.name);
    if (wu_same(wu_parent(cx, child), parent)) return true;
    wu_detach(cx, child);
    WuContext owner = wu_actor_context(world, parent.index);
    if (!wu_tie(&owner, world->entities->child_class, child)) return false;
    if (wu_space_attach(world, child, parent)) return true;
    wu_untie(world, tie_to_parent(world, child));
    return false;
}

bool wu_detach(WuContext *cx, WuEntity child) {
    uint32_t node = wu_alive(cx, child) ? tie_to_parent(cx->world, child) : 0;
    if (!node) return false;
    wu_space_detach(cx->world, child);
    wu_untie(cx->world, node);
    return true;
}
