/* Zones, and who is in them. */
#ifndef WU_BODY_ZONES_H
#define WU_BODY_ZONES_H

#include "body/solids.h"
#include <windup/zone.h>

typedef struct WuZoneRecord {
    WuZone handle; /* Null once it has ended. */
    WuEntity owner;
    WuZoneShape shape;
    WuStance stance;           /* In the world. */
    WuOutline outline;         /* Worked out from those two. */
    WU_ARRAY(WuEntity) inside; /* By index: those that have had their enter and not yet their leave. */
} WuZoneRecord;

typedef struct WuArrivalInZone {
    uint32_t zone;
    WuEntity entity;
} WuArrivalInZone;

typedef struct WuZones {
    WU_ARRAY(WuZoneRecord) all; /* Oldest first, which is the order of their events. */
    uint32_t ended;             /* Records that are still to be closed up. */
    WU_ARRAY(WuArrivalInZone) arrivals;
    uint8_t zone_class;
} WuZones;

void wu_zones_create(WuWorld *world);
/* From its shape and stance. */
void wu_zone_draw_outline(WuZoneRecord *zone);
/* After all that moves bodies. `stride` is the longest step that the crowd took. */
void wu_zones_step(WuWorld *world, float stride);

static inline float wu_zone_bottom(const WuZoneRecord *zone) {
    return zone->shape.size.y > 0 ? zone->stance.position.y : -2 * WU_MAX_COORDINATE;
}

static inline float wu_zone_top(const WuZoneRecord *zone) {
    return zone->shape.size.y > 0 ? zone->stance.position.y + zone->shape.size.y : 2 * WU_MAX_COORDINATE;
}

#endif
