/* Retained events: each sender's latest broadcast, kept as a node of that sender. */
#include "event/channel.h"
#include "kernel/queue.h"
#include <stdio.h>

/* A cell, with the payload after it. */
typedef struct WuRetained {
    _Alignas(16) struct WuRetained *older;
    struct WuRetained *newer;
    WuEventChannel *channel;
    uint64_t number;
    WuEntity sender;
    uint32_t node;
} WuRetained;

/* With a copy of the payload after it: the listener may fire a newer one while it reads. */
typedef struct Replay {
    _Alignas(16) const WuEventChannel *channel;
    WuListener listener;
    uint32_t node, generation; /* Of the retained value, which a newer one would have ended. */
} Replay;

static size_t cell_size(const WuEventChannel *channel) { return sizeof(WuRetained) + channel->type->type.size; }

static void release(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    WuRetained *retained = data.cell;
    WuEventChannel *channel = retained->channel;
    *(retained->older ? &retained->older->newer : &channel->oldest) = retained->newer;
    *(retained->newer ? &retained->newer->older : &channel->newest) = retained->older;
    wu_cell_give(world->heap, retained, cell_size(channel));
}

static void describe(WuWorld *world, WuNodeData data, char *text, size_t size) {
    (void)world;
    snprintf(text, size, "%s", ((const WuRetained *)data.cell)->channel->type->type.name);
}

static const WuJobClass replaying;

void wu_retained_create(WuWorld *world) {
    static const WuNodeClass retained = {
        .name = "retained event", .release = release, .describe = describe, .listed = true};
    world->events->retained_class = wu_node_class(world, &retained);
    wu_job_class(world, &replaying);
}

static void link_newest(WuRetained *retained, WuEventChannel *channel, uint64_t number, WuEntity sender,
                        uint32_t node) {
    *retained = (WuRetained){channel->newest, NULL, channel, number, sender, node};
    *(channel->newest ? &channel->newest->newer : &channel->oldest) = retained;
    channel->newest = retained;
}

/* Only how far each number is ahead of the deliveries matters. */
static uint64_t code_number(WuCoder *coder, const char *name, const WuEventChannel *channel, uint64_t number) {
    uint64_t ahead = number > channel->delivered ? number - channel->delivered : 0;
    return channel->delivered + wu_code_within(coder, name, ahead, 0, WU_MOST_SAVED);
}

void wu_retained_state(WuCoder *coder, WuEventChannel *channel) {
    WuWorld *world = coder->world;
    uint64_t fired = code_number(coder, "on their way", channel, channel->fired);
    if (wu_loading(coder)) channel->fired = fired;
    uint32_t count = 0;
    for (const WuRetained *at = channel->oldest; at && !wu_loading(coder); at = at->newer) count++;
    wu_code_within(coder, "retained count", count, 0, WU_MOST_SAVED);
    for (const WuRetained *at = wu_loading(coder) ? NULL : channel->oldest; count;
         count--, at = at ? at->newer : NULL) {
        uint32_t node = at ? at->node : 0;
        if (!wu_code_node(coder, "retained node", &node, world->events->retained_class)) return;
        WuRetained *retained = wu_code_cell(coder, node, cell_size(channel));
        if (!retained) return;
        uint64_t number = code_number(coder, "retained ahead", channel, retained->number);
        wu_code_event(coder, channel->type, retained + 1);
        if (!wu_loading(coder)) continue;
        link_newest(retained, channel, number, wu_actor_at(world, wu_node_actor(world, node)), node);
        if (!channel->type->retained) wu_node_lose(coder, node);
    }
}

void wu_retain(WuContext *cx, WuEventChannel *channel, const void *event) {
    WuWorld *world = cx->world;
    uint8_t node_class = world->events->retained_class;
    channel->fired++;
    uint32_t earlier = wu_node_first(world, cx->self, node_class);
    while (earlier && ((const WuRetained *)wu_node_at(world, earlier)->data.cell)->channel != channel)
        earlier = wu_node_next(world, earlier);
    if (earlier) wu_node_end(world, earlier);

    /* The procedures outlive every round, so their values go with the state that fired them. */
    WuContext sender = {.world = world, .self = cx->self};
    if (wu_same(cx->self, world->actors->procedures)) sender.state = cx->state;
    uint32_t node = wu_node_add_cell(&sender, node_class, cell_size(channel));
    if (!node) return;
    WuRetained *retained = wu_node_at(world, node)->data.cell;
    link_newest(retained, channel, channel->fired, cx->self, node);
    memcpy(retained + 1, event, channel->type->type.size);
}

static void deliver_replay(WuWorld *world, const void *job) {
    const Replay *replay = job;
    WuEvents *events = world->events;
    const WuNode *value = wu_node_find(world, replay->node, replay->generation, events->retained_class);
    const WuNode *listener =
        wu_node_find(world, replay->listener.index, replay->listener.generation, events->listener_class);
    if (!value || !listener || listener->data.ids[0] != replay->channel->index) return;
    events->sender = ((const WuRetained *)value->data.cell)->sender;
    if (!wu_actor_alive(world, events->sender)) return;
    events->delivering = replay->channel;
    events->replaying = true;
    wu_channel_call(world, replay->channel, listener->data.ids[1], replay + 1);
    events->replaying = false;
    events->delivering = NULL;
}

static const char *name_replay(const WuWorld *world, const void *job) {
    (void)world;
    return ((const Replay *)job)->channel->type->type.name;
}

static void replay_state(WuCoder *coder, const void *job) {
    Replay replay = job ? *(const Replay *)job : (Replay){0};
    const WuEventType *type = wu_code_event_type(coder, job ? replay.channel->type : NULL);
    wu_code_handle(coder, "listener", replay.listener);
    wu_code_handle_parts(coder, "value", &replay.node, &replay.generation);
    replay.channel = wu_channel(coder->world, type);
    if (!replay.channel) wu_code_starve(coder);
    void *event =
        job ? (Replay *)job + 1 : wu_code_job(coder, &replaying, &replay, sizeof replay, type->type.size);
    if (event) wu_code_event(coder, type, event);
}

static const WuJobClass replaying = {deliver_replay, name_replay, replay_state, "retained event"};

void wu_replay_to(WuWorld *world, const WuEventChannel *channel, WuListener listener) {
    size_t size = channel->type->type.size;
    for (const WuRetained *at = channel->oldest; at && at->number <= channel->delivered; at = at->newer) {
        Replay *replay = wu_queue_push(world, &replaying, sizeof *replay + size);
        if (!replay) return;
        *replay = (Replay){channel, listener, at->node, wu_node_at(world, at->node)->generation};
        memcpy(replay + 1, at + 1, size);
    }
}
