/* Events, for the world and the folders that build on them. */
#ifndef WU_EVENT_EVENT_H
#define WU_EVENT_EVENT_H

#include "base/coder.h"
#include <windup/event.h>

bool wu_events_create(WuWorld *world);
void wu_events_state(WuCoder *coder);
/* An event's type in a save. A load gives wu_lost_event for one that has gone. */
const WuEventType *wu_code_event_type(WuCoder *coder, const WuEventType *type);
/* An event of that type, unless it is NULL or wu_lost_event. */
void wu_code_event(WuCoder *coder, const WuEventType *type, void *event);
extern const WuEventType wu_lost_event;
uint32_t wu_listeners_count(const WuWorld *world);

/* In a listener. */
const WuEventType *wu_event_being_delivered(const WuWorld *world);
/* As wu_listen_event, with no replay of retained values. */
WuListener wu_listen_live(WuContext *cx, const WuEventType *type, WuEventHook *hook);

/* Transition tables hear an event after its listeners, through one call for all their machines, so that a row
 * costs no memory for each entity. `target` is null for a broadcast. */
typedef void WuTableReader(WuWorld *world, const WuEventType *type, WuEntity target, const void *event);
bool wu_event_read_tables(WuWorld *world, const WuEventType *type, WuTableReader *reader);

/* A flag that never moves, and turns true once a listener or a table has asked for the type. NULL if memory
 * runs out. It lets a hot path skip an event that most games ignore. */
bool *wu_event_wanted(WuWorld *world, const WuEventType *type);

#endif
