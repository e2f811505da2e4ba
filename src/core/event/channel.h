/* A channel is all that a world knows of one type of event. */
#ifndef WU_EVENT_CHANNEL_H
#define WU_EVENT_CHANNEL_H

#include "base/map.h"
#include "event/event.h"
#include "kernel/saved.h"

/* A listener, with its context all but ready, so that a delivery reads no node. */
typedef struct WuSubscriber {
    WuContext context; /* Without its `dt`, `data` and `type`. */
    WuEventHook *hook; /* NULL once it has ended. */
    uint32_t node;     /* Its data is the channel's index and this subscriber's place. */
} WuSubscriber;

/* A cell, so it never moves. */
typedef struct WuEventChannel {
    WU_ARRAY(WuSubscriber) subscribers; /* In the order they joined. */
    const WuEventType *type;
    WuEventHook *first_hook; /* Of place 0, or NULL. */
    WuTableReader *tables;
    uint32_t ended; /* Subscribers whose places are still to be closed up. */
    uint32_t index;
    bool wanted;

    /* Retained broadcasts are numbered, so that a new listener knows which are still on their way to it. */
    uint64_t fired, delivered;
    struct WuRetained *oldest, *newest;
} WuEventChannel;

typedef struct WuEvents {
    WuMap by_type; /* To a channel's index plus one. */
    WU_ARRAY(WuEventChannel *) channels;
    WU_ARRAY(uint32_t) places; /* Scratch, for an event sent to one actor. */
    const WuEventChannel *delivering;
    WuEntity sender;
    uint32_t revision; /* Goes up whenever a channel's first hook changes. */
    bool replaying;
    uint8_t listener_class, retained_class;
} WuEvents;

WuEventChannel *wu_channel_add(WuWorld *world, const WuEventType *type);
/* Closes up the places of ended listeners, if they are many. Not while the channel is delivering. */
void wu_channel_tidy(WuWorld *world, WuEventChannel *channel);

void wu_deliveries_create(WuWorld *world);
void wu_retained_create(WuWorld *world);
void wu_retained_state(WuCoder *coder, WuEventChannel *channel);
/* Keeps a broadcast that has just been queued. */
void wu_retain(WuContext *cx, WuEventChannel *channel, const void *event);
/* Queues the retained values that a new listener has missed. */
void wu_replay_to(WuWorld *world, const WuEventChannel *channel, WuListener listener);

/* NULL if memory runs out. */
static inline WuEventChannel *wu_channel(WuWorld *world, const WuEventType *type) {
    uint32_t found = wu_map_get(&world->events->by_type, type);
    return WU_UNLIKELY(!found) ? wu_channel_add(world, type) : world->events->channels.items[found - 1];
}

/* Runs one listener, unless it has ended or its actor is retired. `hook` is that listener's. */
WU_INLINE void wu_subscriber_call(WuWorld *world, const WuSubscriber *subscriber, WuEventHook *hook,
                                  const void *event) {
    const WuActor *slot = &world->actors->slots.items[subscriber->context.self.index];
    if (WU_UNLIKELY(!hook || slot->flags & WU_ACTOR_RETIRED)) return;
    WuContext cx = subscriber->context;
    cx.dt = world->clock->dt;
    if (slot->flags & WU_ACTOR_PLACED) {
        const WuStore *store = wu_actor_store(world, slot);
        cx.data = wu_store_data(store, slot->row);
        cx.type = store->type;
    }
    hook(&cx, event);
}

WU_INLINE void wu_channel_call(WuWorld *world, const WuEventChannel *channel, uint32_t place,
                               const void *event) {
    wu_subscriber_call(world, &channel->subscribers.items[place], channel->subscribers.items[place].hook,
                       event);
}

#endif
