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

static void hash(const WuWorld *world, WuNodeData data, WuHasher *hasher) {
    (void)world;
    wu_hash_integer(hasher, data.ids[0]);
}

bool wu_events_create(WuWorld *world) {
    static const WuNodeClass listener = {
        .name = "listener", .release = release, .describe = describe, .hash = hash};
    WuEvents *events = world->events = wu_heap_allocate(world->heap, sizeof *events, WU_BLOCK_STATE);
    if (!events) return false;
    events->listener_class = wu_node_class(world, &listener);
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

const bool *wu_event_wanted(WuWorld *world, const WuEventType *type) {
    const WuEventChannel *channel = wu_channel(world, type);
    return channel ? &channel->wanted : NULL;
}

bool wu_event_read_tables(WuWorld *world, const WuEventType *type, WuTableReader *reader) {
    WuEventChannel *channel = wu_channel(world, type);
    if (!channel) return false;
    channel->tables = reader;
    channel->wanted = true;
    return true;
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
    WuContext context = {.world = world,
                         .self = cx->self,
                         .node = cx->node,
                         .node_generation = cx->node_generation,
                         .state = cx->state};
    channel->subscribers.items[channel->subscribers.count++] = (WuSubscriber){context, hook, node};
    channel->wanted = true;
    note_first_hook(world, channel);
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
