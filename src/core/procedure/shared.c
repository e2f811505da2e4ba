/* Game-wide data. A game shares a handful of types, so a search from the newest is the quickest look-up. */
#include "kernel/saved.h"
#include "machine/machine.h"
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

static WuRecipe recipe_of(const WuWorld *world, uint32_t node) {
    const WuShared *shared = wu_node_at(world, node)->data.cell;
    return (WuRecipe){.type = shared->type, .bytes = shared + 1, .size = shared->type->size};
}

static WuEntity make(WuContext *cx, const WuRecipe *recipe) {
    wu_share_data(cx, recipe->type, recipe->bytes);
    return (WuEntity){0};
}

static bool read_shared(const WuWorld *world, uint32_t index, const WuType **type, void **data) {
    if (index >= world->procedures->shared.count) return false;
    *type = world->procedures->shared.items[index]->type;
    *data = world->procedures->shared.items[index] + 1;
    return true;
}

void wu_shared_create(WuWorld *world) {
    static const WuNodeClass shared = {"shared data",       release,      describe, .listed = true,
                                       .recipe = recipe_of, .make = make, .rank = 2};
    world->procedures->shared_class = wu_node_class(world, &shared);
    wu_plain_machines_look_in(world, read_shared);
}

uint8_t wu_shared_procedure(const WuWorld *world, const WuShared *shared) {
    uint32_t actor = wu_node_actor(world, shared->node);
    return actor == world->actors->procedures.index ? wu_node_at(world, shared->node)->state
                                                    : world->actors->slots.items[actor].procedure;
}

void wu_shared_state(WuCoder *coder) {
    static const WuType lost = {.name = "", .size = 1};
    WuWorld *world = coder->world;
    WuProcedures *procedures = world->procedures;
    wu_code_count(coder, "count", &procedures->shared, WU_MOST_SAVED);
    for (uint32_t i = 0; i < procedures->shared.count; i++) {
        WuShared saved = wu_loading(coder) ? (WuShared){0} : *procedures->shared.items[i];
        if (!wu_code_node(coder, "node", &saved.node, procedures->shared_class)) return;
        const WuType *type = wu_code_type(coder, "type", saved.type, WU_NAME_OF_WuData, NULL);
        saved.type = type ? type : &lost;
        WuShared *shared = procedures->shared.items[i] =
            wu_code_cell(coder, saved.node, sizeof saved + saved.type->size);
        if (!shared) return;
        *shared = saved;
        if (!type) wu_node_lose(coder, saved.node);
        else if (!wu_hashing(coder) &&
                 coder->transfer->stays(coder->transfer, world, type, wu_shared_procedure(world, shared)))
            wu_code_loose_data(coder, type, shared + 1);
        else wu_code_data(coder, type, shared + 1);
    }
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
