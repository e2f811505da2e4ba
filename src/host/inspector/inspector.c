/* The inspector's frame: where its panels lie, what input is its own, and picking in the scene. */
#include "inspector/state.h"

#include <stdlib.h>
#include <string.h>
#include <windup/scene.h>

#define GAP 8.0f
#define LIST_WIDTH 280.0f
#define DETAILS_WIDTH 310.0f
#define TIME_HEIGHT 44.0f
#define VIEW_WIDTH 560.0f
#define VIEW_HEIGHT 38.0f
#define TAB_HEIGHT 26.0f
/* How near a click must be to an entity, and how high above its feet that is measured. */
#define PICKING_REACH 48.0f
#define PICKING_HEIGHT 0.6f

static WuInspector *create(void) { return calloc(1, sizeof(WuInspector)); }
static void destroy(WuInspector *inspector) { free(inspector); }
bool wu_inspector_is_open(const WuInspector *inspector) { return inspector && inspector->open; }

void wu_inspector_choose(WuInspector *inspector, WuEntity entity) {
    inspector->chosen = entity;
    inspector->details_scroll.first = 0;
}

WuLabel wu_name_of(WuWorld *world, WuEntity entity) {
    WuDescription description;
    if (!wu_describe(world, entity, &description)) return wu_label("gone");
    if (description.role == WU_ROLE_ENTITY) return wu_label("%s %u", description.kind, entity.index);
    return wu_label("%s", description.kind);
}

static bool place_on_screen(const WuPen *pen, WuRun *run, WuEntity entity, WuVec2 *place) {
    WuContext *root = wu_root(run->world);
    if (!wu_shown(root, entity) || !wu_kind_of(root, entity)) return false;
    WuVec3 middle = wu_add(wu_position(root, entity), wu_vec3(0, PICKING_HEIGHT, 0));
    if (!wu_camera_project(wu_inspector_camera(run, 1), pen->size.x / pen->size.y, middle, place)) return false;
    *place = (WuVec2){place->x * pen->size.x, place->y * pen->size.y};
    return true;
}

/* By distance on the screen, so that what has no body can be picked too. What moves by a machine comes first.
 */
static void pick(const WuPen *pen, WuRun *run) {
    WuContext *root = wu_root(run->world);
    float least = PICKING_REACH;
    for (WuWalk walk = wu_walk_group(root, NULL); wu_next(&walk);) {
        WuVec2 place;
        bool seen = wu_asset_of(root, walk.entity).index || wu_body_of(root, walk.entity).radius > 0;
        bool is_marker = !seen && wu_thing_of(run->world, walk.entity, NULL);
        if (!(seen || is_marker) || !place_on_screen(pen, run, walk.entity, &place)) continue;
        float distance = hypotf(place.x - pen->pointer.x, place.y - pen->pointer.y);
        if (wu_state(wu_as(root, walk.entity)) != WU_NO_STATE) distance /= 2;
        if (is_marker) distance += PICKING_REACH / 2;
        if (distance >= least) continue;
        least = distance;
        wu_inspector_choose(run->inspector, walk.entity);
    }
    if (least < PICKING_REACH) return;
    /* A wall is large, and its origin may be far from where it was clicked. */
    WuRay ray = wu_camera_ray(wu_inspector_camera(run, 1), pen->size.x / pen->size.y,
                              (WuVec2){pen->pointer.x / pen->size.x, pen->pointer.y / pen->size.y});
    WuEntity owner = wu_cast_ray(root, &ray).owner;
    if (wu_thing_of(run->world, owner, NULL)) wu_inspector_choose(run->inspector, owner);
}

static void mark_chosen(WuPen *pen, WuRun *run) {
    WuVec2 place;
    if (place_on_screen(pen, run, run->inspector->chosen, &place)) wu_pen_ring(pen, place, 30, WU_INK_ACCENT);
}

static void list_panel(WuPen *pen, WuRun *run, WuRect panel) {
    static const struct {
        const char *name;
        void (*fill)(WuPen *pen, WuRun *run);
    } tabs[WU_TAB_COUNT] = {{"World", wu_inspect_world},
                            {"Events", wu_inspect_events},
                            {"Stats", wu_inspect_stats},
                            {"Log", wu_inspect_log}};
    WuInspector *inspector = run->inspector;
    wu_pen_panel(pen, panel);
    float width = (panel.width - GAP * 1.5f) / WU_TAB_COUNT;
    for (WuTab tab = 0; tab < WU_TAB_COUNT; tab++) {
        WuRect button = {panel.x + GAP + width * (float)tab, panel.y + GAP, width - GAP / 2, TAB_HEIGHT};
        if (wu_pen_button(pen, button, tabs[tab].name, tab == inspector->tab)) inspector->tab = tab;
    }
    float top = TAB_HEIGHT + 2 * GAP;
    WuRect list = {panel.x + GAP, panel.y + top, panel.width - 2 * GAP, panel.height - top - GAP / 2};
    wu_pen_begin_list(pen, list, &inspector->scrolls[inspector->tab]);
    tabs[inspector->tab].fill(pen, run);
    wu_pen_end_list(pen);
}

static WuPen make_pen(const WuRun *run, WuCanvas *canvas, WuVec2 pixels) {
    float scale = wu_min(pixels.x / WU_CANVAS_WIDTH, pixels.y / WU_CANVAS_HEIGHT);
    WuVec2 size = {pixels.x / scale, pixels.y / scale};
    const WuHands *hands = &run->hands;
    return (WuPen){
        canvas, scale, size,
        .pointer = {hands->pointer.x / hands->size.x * size.x, hands->pointer.y / hands->size.y * size.y}};
}

static void lay_out(WuPen *pen, WuRun *run) {
    float height = pen->size.y - TIME_HEIGHT - 3 * GAP;
    mark_chosen(pen, run);
    list_panel(pen, run, (WuRect){GAP, GAP, LIST_WIDTH, height});
    wu_inspect_chosen(pen, run, (WuRect){pen->size.x - DETAILS_WIDTH - GAP, GAP, DETAILS_WIDTH, height});
    wu_inspect_view(
        pen, run,
        (WuRect){(pen->size.x + LIST_WIDTH - DETAILS_WIDTH - VIEW_WIDTH) / 2, GAP, VIEW_WIDTH, VIEW_HEIGHT});
    wu_inspect_time(pen, run, (WuRect){GAP, height + 2 * GAP, pen->size.x - 2 * GAP, TIME_HEIGHT});
}

void wu_inspector_draw(WuRun *run, WuCanvas *canvas, WuVec2 pixels) {
    if (!wu_inspector_is_open(run->inspector)) return;
    WuPen pen = make_pen(run, canvas, pixels);
    lay_out(&pen, run);
}

static void set_open(WuRun *run, bool open) {
    if (!run->inspector) {
        run->inspector = create();
        if (!run->inspector) return;
        wu_run_observe(run);
        wu_history_begin(&run->timeline);
    }
    WuInspector *inspector = run->inspector;
    inspector->open = open;
    inspector->scrubbing = inspector->flight.on = run->paused = false;
    run->slowness = 1;
    if (wu_is_null(inspector->chosen)) inspector->chosen = wu_procedures(wu_root(run->world))->self;
}

static void stop_here(WuRun *run) {
    set_open(run, true);
    run->paused = wu_inspector_is_open(run->inspector);
}

static bool view_key(WuRun *run, const char *control) {
    WuInspector *inspector = run->inspector;
    if (strcmp(control, "F2") == 0)
        inspector->hidden_overlays = inspector->hidden_overlays ? 0 : (1u << WU_OVERLAY_COUNT) - 1;
    else if (strcmp(control, "F3") == 0) wu_flight_toggle(run);
    else return wu_flight_key(run, control, true);
    return true;
}

static bool press(WuRun *run, const char *control) {
    bool open = wu_inspector_is_open(run->inspector), toggles = strcmp(control, "F1") == 0;
    if (toggles) set_open(run, !open);
    if (toggles || !open) return toggles;
    if (wu_inspect_time_key(run, control) || view_key(run, control)) return true;

    WuPen pen = make_pen(run, NULL, run->hands.size);
    bool left = strcmp(control, "MouseLeft") == 0, right = strcmp(control, "MouseRight") == 0;
    pen.clicked = left;
    pen.wheel = (strcmp(control, "WheelUp") == 0) - (strcmp(control, "WheelDown") == 0);
    if (!left && !right && !pen.wheel) return false;
    lay_out(&pen, run);
    if (!pen.over_panel && left && wu_inspector_is_moving(run)) {
        wu_move_grab(run);
        return true;
    }
    /* What the pointer is on in the free camera's view means nothing to the game. */
    if (!pen.over_panel && run->inspector->flight.on) {
        if (left) pick(&pen, run);
        else wu_flight_mouse(run, right, pen.wheel);
        return true;
    }
    /* While the game runs, the left button in the scene is the game's. */
    bool picks = !pen.over_panel && (right || (left && (run->paused || run->timeline.replaying)));
    if (picks) pick(&pen, run);
    return picks || pen.over_panel;
}

static void release(WuRun *run, const char *control) {
    if (!run->inspector) return;
    wu_flight_key(run, control, false);
    if (strcmp(control, "MouseLeft") == 0) run->inspector->scrubbing = run->inspector->move.dragging = false;
}

static void pointer_moved(WuRun *run) {
    if (run->inspector) wu_flight_follow_pointer(run);
    if (run->inspector) wu_move_follow_pointer(run);
    /* In a window the next frame follows a drag, once however many motions it held. */
    if (!run->inspector || !run->inspector->scrubbing || run->set_up == WU_FOR_WINDOW) return;
    WuPen pen = make_pen(run, NULL, run->hands.size);
    lay_out(&pen, run);
}

const WuInspectorHooks wu_inspector_hooks = {
    .create = create,
    .destroy = destroy,
    .is_open = wu_inspector_is_open,
    .trace = wu_inspector_trace,
    .phase = wu_inspector_phase,
    .ray = wu_inspector_ray,
    .log = wu_inspector_log,
    .forget_after = wu_inspector_forget_after,
    .press = press,
    .release = release,
    .pointer_moved = pointer_moved,
    .stop_here = stop_here,
};
