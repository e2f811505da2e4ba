/* Whether anything would stand still for ever without an event. */
#include "machine/instance.h"
#include "machine/task.h"

static bool listens_for(const WuWorld *world, uint32_t node, const WuEventType *type) {
    const WuNodeClass *node_class = world->nodes->classes[wu_node_at(world, node)->class_index];
    WuRecipe recipe = node_class->recipe ? node_class->recipe(world, node) : (WuRecipe){0};
    return recipe.hook && recipe.type == &type->type;
}

static bool state_waits_for(const WuInstance *instance, uint8_t state, const WuEventType *type) {
    const WuChart *chart = instance->chart;
    for (uint32_t i = 0; i < chart->states[state].row_count; i++)
        if (wu_chart_transition(chart, &chart->rows[chart->states[state].first_row + i])->on == type)
            return true;
    if (wu_ticks_in(instance, state)) return false;
    const WuWorld *world = instance->world;
    uint32_t node = wu_actor_find(world, instance->self)->first_node;
    for (; node; node = wu_node_at(world, node)->next)
        if (wu_node_at(world, node)->state == state && listens_for(world, node, type)) return true;
    return false;
}

static bool a_task_waits_for(const WuWorld *world, const WuEventType *type) {
    for (uint32_t index = 1; index < world->nodes->slots.count; index++) {
        const WuNode *node = wu_node_at(world, index);
        if (!(node->generation & 1) || node->class_index != world->tasks->node_class) continue;
        WuListener listener = ((const WuTaskRecord *)node->data.cell)->listener;
        if (listener.index && listener.index < world->nodes->slots.count && listener.generation & 1 &&
            wu_node_at(world, listener.index)->generation == listener.generation &&
            listens_for(world, listener.index, type))
            return true;
    }
    return false;
}

bool wu_machines_wait_for(WuWorld *world, const WuEventType *type) {
    for (uint32_t i = 0; i < world->machines->stores.count; i++) {
        WuStore *store = world->machines->stores.items[i];
        for (uint32_t row = 0; row < store->count; row++) {
            WuInstance instance = wu_instance_at(world, store, row, store->owners[row]);
            for (uint8_t lane = 0; !wu_instance_retired(&instance) && lane < store->chart->lane_count; lane++)
                if (instance.lanes[lane].flags & WU_LANE_ACTIVE &&
                    state_waits_for(&instance, instance.lanes[lane].state, type))
                    return true;
        }
    }
    return a_task_waits_for(world, type);
}
