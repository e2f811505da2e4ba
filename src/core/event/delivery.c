/* Firing and delivery. No transition is made during a delivery, so everyone hears an event in the state that
 * they were in when it began. */
#include "base/copy.h"
#include "event/channel.h"
#include "kernel/queue.h"

/* The payload follows each of these. */
typedef struct Broadcast {
    _Alignas(16) WuEventChannel *channel;
    WuEntity sender;
} Broadcast;

typedef struct Letter {
    Broadcast envelope;
    WuEntity target;
} Letter;

WU_INLINE void begin_delivery(WuWorld *world, const Broadcast *envelope, WuEntity target, const void *event) {
    WuEventChannel *channel = envelope->channel;
    if (WU_UNLIKELY(channel->ended)) wu_channel_tidy(world, channel);
    world->events->delivering = channel;
    world->events->sender = envelope->sender;
    wu_trace(world, (WuTrace){.op = WU_TRACE_EVENT,
                              .entity = envelope->sender,
                              .target = target,
                              .type = &channel->type->type,
                              .event = event});
}

WU_INLINE void end_delivery(WuWorld *world, const WuEventChannel *channel, WuEntity target, const void *event) {
    if (WU_UNLIKELY(channel->tables != NULL)) channel->tables(world, channel->type, target, event);
    world->events->delivering = NULL;
}

/* The places of one actor's listeners, last to join first. They are found through what it owns, so the cost
 * doesn't depend on how many others listen. Nodes come newest first, so the sort has little to do. */
static uint32_t gather_places(WuWorld *world, const WuEventChannel *channel, const WuActor *target) {
    WuEvents *events = world->events;
    uint32_t count = 0;
    for (uint32_t index = target->first_node; index; index = wu_node_following(world, index)) {
        const WuNode *node = wu_node_at(world, index);
        if (node->class_index != events->listener_class || node->data.ids[0] != channel->index) continue;
        if (!wu_scratch_reserve(world->heap, &events->places, count + 1)) break;
        uint32_t *places = events->places.items, at = count++;
        for (; at && places[at - 1] < node->data.ids[1]; at--) places[at] = places[at - 1];
        places[at] = node->data.ids[1];
    }
    return count;
}

static void deliver_letter(WuWorld *world, const void *job) {
    const Letter *letter = job;
    if (!wu_actor_alive(world, letter->target)) return;
    const WuEventChannel *channel = letter->envelope.channel;
    begin_delivery(world, &letter->envelope, letter->target, letter + 1);
    for (uint32_t left = gather_places(world, channel, wu_actor_find(world, letter->target)); left; left--)
        wu_channel_call(world, channel, world->events->places.items[left - 1], letter + 1);
    end_delivery(world, channel, letter->target, letter + 1);
}

static const char *name_event(const WuWorld *world, const void *job) {
    (void)world;
    return ((const Broadcast *)job)->channel->type->type.name;
}

static void deliver_broadcasts(WuWorld *world, const void *job);
static void event_state(WuCoder *coder, const void *job);
static const WuJobClass broadcasting = {deliver_broadcasts, name_event, event_state, "event"};
static const WuJobClass sending = {deliver_letter, name_event, event_state, "event"};

static void event_state(WuCoder *coder, const void *job) {
    bool sent = job && ((const WuJobHeader *)job)[-1].job_class == &sending;
    Letter letter = {0};
    size_t size = wu_code(coder, "sent", sent) ? sizeof(Letter) : sizeof(Broadcast);
    if (job) memcpy(&letter, job, size);
    const WuEventType *type = wu_code_event_type(coder, job ? letter.envelope.channel->type : NULL);
    wu_code_handle(coder, "sender", letter.envelope.sender);
    wu_code_handle(coder, "target", letter.target);
    letter.envelope.channel = wu_channel(coder->world, type);
    if (!letter.envelope.channel) wu_code_starve(coder);
    void *event = job ? (char *)job + size
                      : wu_code_job(coder, sent ? &sending : &broadcasting, &letter, size, type->type.size);
    if (event) wu_code_event(coder, type, event);
}

void wu_deliveries_create(WuWorld *world) { wu_job_class(world, &broadcasting); }

/* The processor can't guess the first listener of an event, and waits until it has the address. So that address
 * is loaded one event ahead, and used if no first listener has changed since. */
static void deliver_broadcasts(WuWorld *world, const void *job) {
    const WuEvents *events = world->events;
    WuEventHook *foreseen = NULL;
    uint32_t revision = events->revision - 1;
    for (const Broadcast *broadcast = job; broadcast;
         broadcast = wu_queue_next_alike(world, &broadcasting, broadcast)) {
        WuEventChannel *channel = broadcast->channel;
        begin_delivery(world, broadcast, (WuEntity){0}, broadcast + 1);
        channel->delivered++;
        WuEventHook *first = foreseen;
        if (WU_UNLIKELY(revision != events->revision)) {
            revision = events->revision;
            first = *(WuEventHook *volatile *)&channel->first_hook; /* a branch, not a conditional move */
        }
        const WuJobHeader *next = wu_job_after((const WuJobHeader *)broadcast - 1);
        if (next->job_class == &broadcasting) foreseen = ((const Broadcast *)(next + 1))->channel->first_hook;

        uint32_t count = channel->subscribers.count;
        if (count) wu_subscriber_call(world, channel->subscribers.items, first, broadcast + 1);
        for (uint32_t place = 1; place < count; place++) wu_channel_call(world, channel, place, broadcast + 1);
        end_delivery(world, channel, (WuEntity){0}, broadcast + 1);
    }
}

/* Queues an envelope of `size` bytes with the payload after it. */
WU_INLINE Broadcast *post(WuContext *cx, const WuJobClass *job_class, size_t size, const WuEventType *type,
                          const void *event) {
    if (WU_UNLIKELY(!type || !event)) {
        wu_report(cx, WU_ERROR_ARGUMENT, "an event needs a type and a payload");
        return NULL;
    }
    if (WU_UNLIKELY(wu_is_null(cx->self))) return NULL;
    WuEventChannel *channel = wu_channel(cx->world, type);
    Broadcast *envelope = channel ? wu_queue_push(cx->world, job_class, size + type->type.size) : NULL;
    if (WU_UNLIKELY(!envelope)) return NULL;
    envelope->channel = channel;
    envelope->sender = cx->self;
    wu_copy((char *)envelope + size, event, type->type.size);
    return envelope;
}

WU_NOINLINE static bool fire_in_full(WuContext *cx, const WuEventType *type, const void *event) {
    const Broadcast *broadcast = post(cx, &broadcasting, sizeof *broadcast, type, event);
    if (broadcast && type->retained) wu_retain(cx, broadcast->channel, broadcast + 1);
    return broadcast != NULL;
}

/* The usual case, with no call in it: a known type, a small payload, and room on the queue. */
bool wu_fire_event(WuContext *cx, const WuEventType *type, const void *event) {
    const WuWorld *world = cx->world;
    uint32_t found = wu_map_get(&world->events->by_type, type);
    if (WU_UNLIKELY(!found || !event || type->retained || wu_is_null(cx->self) ||
                    !wu_is_small_copy(type->type.size) ||
                    !wu_queue_has_room(world->queue, sizeof(Broadcast) + type->type.size)))
        return fire_in_full(cx, type, event);
    size_t size = type->type.size;
    Broadcast *broadcast = wu_queue_append(world->queue, &broadcasting, sizeof *broadcast + size);
    *broadcast = (Broadcast){world->events->channels.items[found - 1], cx->self};
    wu_copy_small(broadcast + 1, event, size);
    return true;
}

bool wu_send_event(WuContext *cx, WuEntity target, const WuEventType *type, const void *event) {
    if (!wu_actor_alive(cx->world, target)) return false;
    Letter *letter = (Letter *)post(cx, &sending, sizeof *letter, type, event);
    if (letter) letter->target = target;
    return letter != NULL;
}

WuEntity wu_sender(WuContext *cx) {
    return cx->world->events->delivering ? cx->world->events->sender : (WuEntity){0};
}

bool wu_is_replay(WuContext *cx) { return cx->world->events->replaying; }

const WuEventType *wu_event_being_delivered(const WuWorld *world) { return world->events->delivering->type; }
