/* Game-wide data. A game shares a handful of types, so a search from the newest is the quickest look-up. */
#include "kernel/node.h"
#include "procedure/procedure.h"
#include <stdio.h>

static void release(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    WuProcedures *procedures = world->procedures;
    WuShared *shared = data.cell, **all = procedures->shared.items;
    uint32_t place = --procedures->shared.count;
    while (all[place] != shared) place--;
    memmove(all + place, all + place + 1, (procedures->shared.count - place) * sizeof *all);
    wu_cell_give(world->heap, shared, sizeof *shared + shared->type->size);
}

static void describe(WuWorld *world, WuNodeData data, char *text, size_t size) {
    (void)world;
    snprintf(text, size, "%s", ((const WuShared *)data.cell)->type->name);
}

static void hash(const WuWorld *world, WuNodeData data, WuHasher *hasher) {
    (void)world;
    const WuShared *shared = data.cell;
    wu_hash_fields(hasher, shared->type, shared + 1);
}

void wu_shared_create(WuWorld *world) {
    static const WuNodeClass shared = {"shared data", release, describe, hash, .rank = 2};
    world->procedures->shared_class = wu_node_class(world, &shared);
}

void *wu_share_data(WuContext *cx, const WuType *type, const void *data) {
    WuWorld *world = cx->world;
    WuProcedures *procedures = world->procedures;
    if (!type) {
        wu_report(cx, WU_ERROR_ARGUMENT, "shared data needs a type");
        return NULL;
    }
    bool room = wu_array_reserve(world->heap, &procedures->shared, procedures->shared.count + 1);
    uint32_t node = room ? wu_node_add_cell(cx, procedures->shared_class, sizeof(WuShared) + type->size) : 0;
    if (!node) return wu_stand_in(world, type->size);
    WuShared *shared = procedures->shared.items[procedures->shared.count++] =
        wu_node_at(world, node)->data.cell;
    *shared = (WuShared){type, node};
    if (data) memcpy(shared + 1, data, type->size);
    if (world->actors->restoring)
        world->actors->restoring->fill_shared(world->actors->restoring, type, shared + 1);
    return shared + 1;
}

void *wu_find_shared_data(WuContext *cx, const WuType *type) {
    const WuProcedures *procedures = cx->world->procedures;
    for (uint32_t left = procedures->shared.count; left; left--)
        if (procedures->shared.items[left - 1]->type == type) return procedures->shared.items[left - 1] + 1;
    return NULL;
}

void *wu_shared_data(WuContext *cx, const WuType *type) {
    void *data = wu_find_shared_data(cx, type);
    if (data || !type) return data;
    wu_report(cx, WU_ERROR_TYPE, "no %s is shared", type->name);
    return wu_stand_in(cx->world, type->size);
}
