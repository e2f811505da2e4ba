/* Counting, walking and hiding by group or kind. Both are properties of a store. */
#include "entity/entity.h"

/* A NULL group or kind matches any. */
static bool matches(const WuStore *store, const char *group, const WuKind *kind) {
    const WuKind *own = wu_store_kind(store);
    return own && (!kind || own == kind) && (!group || (own->group && strcmp(own->group, group) == 0));
}

static uint32_t count(const WuWorld *world, const char *group, const WuKind *kind) {
    uint32_t total = 0;
    for (uint32_t i = 0; i < world->actors->stores.count; i++)
        if (matches(world->actors->stores.items[i], group, kind))
            total += world->actors->stores.items[i]->alive;
    return total;
}

uint32_t wu_group_count(WuContext *cx, const char *group) { return count(cx->world, group, NULL); }

uint32_t wu_kind_count(WuContext *cx, const WuKind *kind) { return kind ? count(cx->world, NULL, kind) : 0; }

WuWalk wu_walk_group(WuContext *cx, const char *group) { return (WuWalk){.world = cx->world, .group = group}; }

WuWalk wu_walk_kind(WuContext *cx, const WuKind *kind) {
    return (WuWalk){.world = cx->world, .kind = kind, .store = kind ? 0 : UINT32_MAX};
}

bool wu_next(WuWalk *walk) {
    const WuActors *actors = walk->world->actors;
    for (; walk->store < actors->stores.count; walk->store++, walk->row = 0) {
        const WuStore *store = actors->stores.items[walk->store];
        if (walk->row == 0 && !matches(store, walk->group, walk->kind)) continue;
        while (walk->row < store->count) {
            walk->entity = store->owners[walk->row++];
            if (!wu_is_null(walk->entity)) return true;
        }
    }
    walk->entity = (WuEntity){0};
    return false;
}

uint32_t wu_hide_group(WuContext *cx, const char *group) {
    const WuWorld *world = cx->world;
    uint32_t total = count(world, group, NULL), left = total;
    for (WuWalk walk = wu_walk_group(cx, group); wu_next(&walk);) left -= wu_hide(cx, walk.entity);
    /* Those that are loading have no row to be found by. */
    for (uint32_t i = 1; left && i < world->actors->slots.count; i++) {
        const WuActor *slot = &world->actors->slots.items[i];
        if (wu_is_live_entity(slot) && matches(wu_actor_store(world, slot), group, NULL))
            left -= wu_hide(cx, wu_actor_at(world, i));
    }
    return total;
}
