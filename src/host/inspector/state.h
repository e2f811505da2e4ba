/* What the inspector's files share. */
#ifndef WU_INSPECTOR_STATE_H
#define WU_INSPECTOR_STATE_H

#include "inspector/inspector.h"
#include "inspector/pen.h"
#include "run/run.h"

enum { WU_LOGGED_EVENTS = 2048, WU_LOGGED_CHANGES = 65536, WU_TIMED_TICKS = 120, WU_LISTED_OWNED = 256 };
enum { WU_LOGGED_RAYS = 1024, WU_LOGGED_LINES = 512, WU_SKETCHED_LINES = 12000 };

typedef enum WuTab { WU_TAB_WORLD, WU_TAB_EVENTS, WU_TAB_STATS, WU_TAB_LOG, WU_TAB_COUNT } WuTab;

typedef enum WuOverlay {
    WU_OVERLAY_SOLIDS,
    WU_OVERLAY_BODIES,
    WU_OVERLAY_ZONES,
    WU_OVERLAY_RAYS,
    WU_OVERLAY_WAY,
    WU_OVERLAY_COUNT
} WuOverlay;

/* Places in an array that is written round and round. */
typedef struct WuRing {
    uint32_t next, count;
} WuRing;

/* The place of the item that is `back` older than the newest. */
static inline uint32_t wu_ring_place(WuRing ring, uint32_t back, uint32_t capacity) {
    return (ring.next + capacity - 1 - back) % capacity;
}

/* Events of one type that follow each other in a tick are one of these, with the first's payload. */
typedef struct WuLoggedEvent {
    uint32_t step, tick, times;
    const WuType *type;
    WuEntity sender;
    max_align_t payload[160 / sizeof(max_align_t)]; /* As much of it as fits. */
} WuLoggedEvent;

typedef struct WuLoggedChange {
    uint32_t step, tick;
    WuEntity entity;
    const char *state; /* That it entered. */
} WuLoggedChange;

typedef struct WuLoggedRay {
    uint32_t step;
    WuRayTrace ray;
} WuLoggedRay;

/* A line of the log. The same one again only adds to `times`. */
typedef struct WuLoggedLine {
    uint32_t tick, times;
    WuLevel level;
    char source[64], message[512];
} WuLoggedLine;

/* The free camera. */
typedef struct WuFlight {
    bool on, turning;
    WuVec3 position;
    float yaw, pitch, fov, focus, speed;
    uint32_t held; /* A bit for each key. */
    uint32_t turn; /* The run's, up to which it has flown. */
    WuVec2 pointer;
    WuFlatLens flat; /* Of a 2D camera, with no bounds. */
} WuFlight;

/* Where a placed thing is to go. */
typedef struct WuMove {
    WuEntity entity; /* It counts only while this is the chosen one. */
    WuPose pose;
    uint32_t step;
    bool dragging;
    WuVec3 from, grip; /* Its position and the pointer's as the drag began. */
} WuMove;

struct WuInspector {
    bool open, scrubbing;
    WuTab tab;
    WuScroll scrolls[WU_TAB_COUNT], details_scroll;
    WuEntity chosen;
    uint32_t unfolded; /* A pool's index plus one, or 0. */
    const WuType *unfolded_data;
    const WuType *event_filter;

    uint32_t hidden_overlays; /* A bit for each. */
    WuFlight flight;
    WuMove move;

    WuRing event_ring, change_ring, time_ring, ray_ring, log_ring;
    WuLoggedRay rays[WU_LOGGED_RAYS];
    WuLoggedLine log[WU_LOGGED_LINES];
    WuLoggedEvent events[WU_LOGGED_EVENTS];
    WuLoggedChange changes[WU_LOGGED_CHANGES];
    float tick_times[WU_TIMED_TICKS];
    float phase_times[WU_PHASE_COUNT]; /* Running averages. */
    double tick_start, phase_start;
    WuPhase phase;
    WuOwned owned[WU_LISTED_OWNED];
    WuSketchLine lines[WU_SKETCHED_LINES];
};

/* The hooks that keep the logs. */
void wu_inspector_trace(WuInspector *inspector, const WuTrace *trace, uint32_t step);
void wu_inspector_phase(WuInspector *inspector, WuPhase phase);
void wu_inspector_ray(WuInspector *inspector, const WuRayTrace *ray, uint32_t step);
void wu_inspector_log(WuInspector *inspector, const WuLogLine *line);
void wu_inspector_forget_after(WuInspector *inspector, uint32_t step);

/* Each fills the list that the pen has begun. */
void wu_inspect_world(WuPen *pen, WuRun *run);
void wu_inspect_events(WuPen *pen, WuRun *run);
void wu_inspect_stats(WuPen *pen, WuRun *run);
void wu_inspect_log(WuPen *pen, WuRun *run);
/* Each fills a panel. */
void wu_inspect_view(WuPen *pen, WuRun *run, WuRect bar);
void wu_inspect_chosen(WuPen *pen, WuRun *run, WuRect panel);
void wu_inspect_time(WuPen *pen, WuRun *run, WuRect panel);

/* The lines for a thing that a scene has placed, and moving it. */
void wu_inspect_thing(WuPen *pen, WuRun *run);
bool wu_inspector_is_moving(const WuRun *run);
void wu_move_grab(WuRun *run);
void wu_move_follow_pointer(WuRun *run);
void wu_move_sketch(WuRun *run, WuDrawing *drawing);

/* The free camera starts from where the game's is. */
void wu_flight_toggle(WuRun *run);
/* True if the key is one that flies it. */
bool wu_flight_key(WuRun *run, const char *control, bool down);
/* The right button has gone down in the scene, or the wheel has turned there. */
void wu_flight_mouse(WuRun *run, bool grabbed, int wheel);
void wu_flight_follow_pointer(WuRun *run);

/* The keys that work the time bar. False for any other. */
bool wu_inspect_time_key(WuRun *run, const char *control);
void wu_inspect_fields(WuPen *pen, WuRun *run, const WuType *type, const void *data, int depth);
void wu_inspector_choose(WuInspector *inspector, WuEntity entity);
/* "Enemy 12", or "gone". */
WuLabel wu_name_of(WuWorld *world, WuEntity entity);

#endif
