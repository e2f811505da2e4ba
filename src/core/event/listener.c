/* Channels and who listens to them. */
#include "event/channel.h"
#include <stdio.h>

static void note_first_hook(WuWorld *world, WuEventChannel *channel) {
    WuEventHook *first = channel->subscribers.count ? channel->subscribers.items[0].hook : NULL;
    world->events->revision += first != channel->first_hook;
    channel->first_hook = first;
}

static void release(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    WuEventChannel *channel = world->events->channels.items[data.ids[0]];
    channel->subscribers.items[data.ids[1]].hook = NULL;
    channel->ended++;
    note_first_hook(world, channel);
}

static void describe(WuWorld *world, WuNodeData data, char *text, size_t size) {
    snprintf(text, size, "%s", world->events->channels.items[data.ids[0]]->type->type.name);
}

static WuRecipe recipe_of(const WuWorld *world, uint32_t node) {
    WuNodeData data = wu_node_at(world, node)->data;
    const WuEventChannel *channel = world->events->channels.items[data.ids[0]];
    return (WuRecipe){(WuAnyHook *)channel->subscribers.items[data.ids[1]].hook, &channel->type->type,
                      .handle = WU_NODE_HANDLE(WuEntity, world, node)};
}

static WuEntity make(WuContext *cx, const WuRecipe *recipe) {
    WuListener listener = wu_listen_event(cx, (const WuEventType *)recipe->type, (WuEventHook *)recipe->hook);
    return (WuEntity){listener.index, listener.generation};
}

bool wu_events_create(WuWorld *world) {
    static const WuNodeClass listener = {.name = "listener",
                                         .release = release,
                                         .describe = describe,
                                         .listed = true,
                                         .recipe = recipe_of,
                                         .make = make};
    WuEvents *events = world->events = wu_heap_allocate(world->heap, sizeof *events, WU_BLOCK_STATE);
    if (!events) return false;
    events->listener_class = wu_node_class(world, &listener);
    wu_deliveries_create(world);
    wu_retained_create(world);
    return wu_scratch_reserve(world->heap, &events->places, 16);
}

uint32_t wu_listeners_count(const WuWorld *world) { return world->nodes->live[world->events->listener_class]; }

WuEventChannel *wu_channel_add(WuWorld *world, const WuEventType *type) {
    WuEvents *events = world->events;
    uint32_t index = events->channels.count;
    if (!wu_array_reserve(world->heap, &events->channels, index + 1)) return NULL;
    WuEventChannel *channel = wu_cell_take(world->heap, sizeof *channel);
    if (!channel || !wu_map_add(world->heap, &events->by_type, type, index + 1)) {
        wu_cell_give(world->heap, channel, sizeof *channel);
        return NULL;
    }
    *channel = (WuEventChannel){.type = type, .index = index};
    return events->channels.items[events->channels.count++] = channel;
}

void wu_channel_tidy(WuWorld *world, WuEventChannel *channel) {
    if (channel->ended * 2 <= channel->subscribers.count) return;
    uint32_t kept = 0;
    for (uint32_t place = 0; place < channel->subscribers.count; place++) {
        WuSubscriber subscriber = channel->subscribers.items[place];
        if (!subscriber.hook) continue;
        wu_node_at(world, subscriber.node)->data.ids[1] = kept;
        channel->subscribers.items[kept++] = subscriber;
    }
    channel->subscribers.count = kept;
    channel->ended = 0;
    note_first_hook(world, channel);
}

bool *wu_event_wanted(WuWorld *world, const WuEventType *type) {
    WuEventChannel *channel = wu_channel(world, type);
    return channel ? &channel->wanted : NULL;
}

bool wu_event_read_tables(WuWorld *world, const WuEventType *type, WuTableReader *reader) {
    WuEventChannel *channel = wu_channel(world, type);
    if (!channel) return false;
    channel->tables = reader;
    channel->wanted = true;
    return true;
}

/* The channel has room. */
static void subscribe(const WuContext *cx, WuEventChannel *channel, WuEventHook *hook, uint32_t node) {
    WuContext context = {.world = cx->world,
                         .self = cx->self,
                         .node = cx->node,
                         .node_generation = cx->node_generation,
                         .state = cx->state};
    channel->subscribers.items[channel->subscribers.count++] = (WuSubscriber){context, hook, node};
    channel->wanted = true;
    note_first_hook(cx->world, channel);
}

WuListener wu_listen_live(WuContext *cx, const WuEventType *type, WuEventHook *hook) {
    WuWorld *world = cx->world;
    if (!type || !hook) {
        wu_report(cx, WU_ERROR_ARGUMENT, "a listener needs an event type and a hook");
        return (WuListener){0};
    }
    WuEventChannel *channel = wu_channel(world, type);
    if (!channel) return (WuListener){0};
    if (world->events->delivering != channel) wu_channel_tidy(world, channel);
    uint32_t place = channel->subscribers.count;
    if (!wu_array_reserve(world->heap, &channel->subscribers, place + 1)) return (WuListener){0};
    uint32_t node =
        wu_node_add(cx, world->events->listener_class, (WuNodeData){.ids = {channel->index, place}});
    if (!node) return (WuListener){0};
    subscribe(cx, channel, hook, node);
    return WU_NODE_HANDLE(WuListener, world, node);
}

WuListener wu_listen_event(WuContext *cx, const WuEventType *type, WuEventHook *hook) {
    WuListener listener = wu_listen_live(cx, type, hook);
    if (!wu_is_null(listener) && type->retained) wu_replay_to(cx->world, wu_channel(cx->world, type), listener);
    return listener;
}

bool wu_listener_end(WuContext *cx, WuListener listener) {
    return wu_node_end_handle(cx->world, listener.index, listener.generation,
                              cx->world->events->listener_class);
}

const WuEventType wu_lost_event = {.type = {.name = "", .size = 1}};

const WuEventType *wu_code_event_type(WuCoder *coder, const WuEventType *type) {
    const WuType *coded = wu_code_type(coder, "event", type ? &type->type : NULL, WU_NAME_OF_WuEventType, NULL);
    return coded ? (const WuEventType *)coded : &wu_lost_event;
}

void wu_code_event(WuCoder *coder, const WuEventType *type, void *event) {
    if (type && type != &wu_lost_event) wu_code_data(coder, &type->type, event);
}

static void code_subscriber(WuCoder *coder, WuEventChannel *channel, WuSubscriber subscriber) {
    WuWorld *world = coder->world;
    if (!wu_code_node(coder, "node", &subscriber.node, world->events->listener_class)) return;
    WuAnyHook *hook =
        wu_code_node_hook(coder, subscriber.node, (WuAnyHook *)subscriber.hook, channel->type->type.name);
    if (!wu_loading(coder)) return;
    if (channel->type == &wu_lost_event) wu_node_lose(coder, subscriber.node);
    WuContext cx;
    wu_node_context(world, subscriber.node, &cx);
    wu_node_at(world, subscriber.node)->data =
        (WuNodeData){.ids = {channel->index, channel->subscribers.count}};
    if (wu_array_reserve(world->heap, &channel->subscribers, channel->subscribers.count + 1))
        subscribe(&cx, channel, (WuEventHook *)hook, subscriber.node);
    else wu_code_starve(coder);
}

static void code_channel(WuCoder *coder, WuEventChannel *channel) {
    WuHasher outer = wu_code_item(coder);
    uint32_t count = channel ? channel->subscribers.count - channel->ended : 0;
    const WuEventType *type = wu_code_event_type(coder, channel ? channel->type : NULL);
    if (!channel) channel = wu_channel(coder->world, type);
    if (!channel) {
        wu_code_starve(coder);
        return;
    }
    wu_code_within(coder, "listener count", count, 0, WU_MOST_SAVED);
    for (; wu_loading(coder) && count && wu_code_ok(coder); count--)
        code_subscriber(coder, channel, (WuSubscriber){0});
    for (uint32_t place = 0; !wu_loading(coder) && place < channel->subscribers.count; place++)
        if (channel->subscribers.items[place].hook)
            code_subscriber(coder, channel, channel->subscribers.items[place]);
    wu_retained_state(coder, channel);
    wu_code_item_end(coder, outer, true);
}

static bool has_state(const WuEventChannel *channel) {
    return channel->subscribers.count > channel->ended || channel->oldest ||
           channel->fired > channel->delivered;
}

/* Which channels there are, and their order, changes nothing. */
void wu_events_state(WuCoder *coder) {
    const WuEvents *events = coder->world->events;
    uint32_t count = 0;
    for (uint32_t i = 0; i < events->channels.count; i++) count += has_state(events->channels.items[i]);
    wu_code_within(coder, "count", count, 0, UINT16_MAX);
    for (; wu_loading(coder) && count && wu_code_ok(coder); count--) code_channel(coder, NULL);
    for (uint32_t i = 0; !wu_loading(coder) && i < events->channels.count; i++)
        if (has_state(events->channels.items[i])) code_channel(coder, events->channels.items[i]);
}
