/* How widgets are moved, turned and scaled from their rectangles, and what is under a point after all that. */
#include "ui/arrange.h"

#include "body/view.h"
#include "kernel/actor.h"

/* How far outside the view a line, or the point that a widget follows, still counts as in it. */
#define VIEW_MARGIN 200.0f

WuUiWalk wu_input_walk(WuContext *cx, WuTree *tree) {
    wu_tree_arrange(cx, tree);
    WuUiWalk walk = {.cx = cx, .tree = tree, .blend = 1, .canvas = tree->root->rect};
    if (wu_tree_has(tree, WU_TRAIT_FOLLOWS)) walk.camera = wu_camera(cx);
    return walk;
}

WuUiWalk wu_drawing_walk(WuContext *cx, WuTree *tree, float blend) {
    wu_tree_arrange(cx, tree);
    WuUiWalk walk = {cx, tree, true, blend, .canvas = {0, 0, tree->canvas.x, tree->canvas.y}};
    if (wu_tree_has(tree, WU_TRAIT_FOLLOWS)) walk.camera = wu_camera_view(cx->world, blend);
    return walk;
}

WuRanks wu_ranks_in_view(const WuWidget *widget, float offset, const WuUiMap *map, WuRect seen) {
    uint32_t shown = wu_shown_count(widget);
    if (!wu_scrolls(widget) && widget->flow.lines <= WU_FEW_LINES) return (WuRanks){0, shown};
    int axis = wu_list_axis(widget);
    WuSpan window =
        wu_scrolls(widget) ? wu_scroll_window(widget, offset) : wu_rect_span(wu_unmap_bounds(map, seen), axis);
    if (!wu_scrolls(widget)) {
        window.start -= wu_rect_start(wu_widget_inner(widget), axis) + VIEW_MARGIN;
        window.length += 2 * VIEW_MARGIN;
    }
    uint32_t first = wu_line_at(widget, window.start + WU_SLACK),
             last = wu_line_at(widget, wu_span_end(window) + WU_SLACK);
    first += !wu_span_shows(wu_line_span(widget, first), window);
    uint32_t end = (last + wu_span_shows(wu_line_span(widget, last), window)) * wu_line_size(widget);
    return (WuRanks){first * wu_line_size(widget), end < shown ? end : shown};
}

WuUiPose wu_fan_pose(const WuWidget *child, bool lifted) {
    const WuWidget *hand = child->parent;
    if (!wu_is_fan(hand) || wu_is_hidden(child)) return (WuUiPose){.scale = 1};
    const WuFan *fan = &hand->placed->fan;
    if (lifted) return (WuUiPose){{0, -fan->lift}, fan->zoom > 0 ? fan->zoom : 1, 0};
    float steps = (float)(hand->flow.lines - 1), place = (float)child->rank - steps / 2;
    float turn = place * wu_min(fan->turn, fan->spread / wu_max(1, steps));
    /* On a circle, a point that is x to the side of the top, at an angle a, lies x tan(a / 2) lower. */
    float aside = place * (child->rect.width + hand->flow.gap);
    return (WuUiPose){{0, aside * wu_sin(turn / 2) / wu_cos(turn / 2)}, 1, turn};
}

/* From the parent's anchor, because that stays still when a list that fits its items grows. What code has set
 * is left out, or a tween would be slowed by the glide. */
WuVec2 wu_glide_home(const WuWidget *widget) {
    const WuWidget *parent = widget->parent;
    WuVec2 home = wu_vec2_subtract(wu_rect_center(widget->rect), wu_widget_offset(widget));
    *(wu_list_axis(parent) ? &home.y : &home.x) += parent->flow.offset;
    return wu_vec2_subtract(home, wu_rect_point(parent->rect, parent->placed->anchor));
}

/* How far a follower is from its rectangle. `map` is its parent's. */
static bool follow(const WuUiWalk *walk, const WuWidget *widget, const WuUiMap *map, WuVec2 *shift) {
    const WuWidgetExtras *extras = widget->extras;
    if (!wu_actor_alive(walk->cx->world, extras->followed)) return false;
    WuPlacing placing = wu_space_placing(walk->cx->world, extras->followed.index);
    WuVec3 offset = widget->parent->spec->follows ? widget->parent->spec->follow_offset : extras->follow_offset;
    WuVec3 point = wu_add(wu_mix(placing.previous.position, placing.pose.position, walk->blend), offset);
    WuVec2 screen;
    if (!wu_camera_project(walk->camera, walk->canvas.width / walk->canvas.height, point, &screen))
        return false;
    screen = (WuVec2){screen.x * walk->canvas.width, screen.y * walk->canvas.height};
    if (!wu_rect_holds(walk->canvas, screen, VIEW_MARGIN * map->zoom)) return false;
    WuVec2 anchor =
        wu_vec2_subtract(wu_rect_point(widget->rect, widget->placed->anchor), wu_widget_offset(widget));
    *shift = wu_vec2_subtract(wu_unmap_point(map, screen), anchor);
    return true;
}

/* What code has set, less the position, which is in its rectangle already. */
static WuUiPose pose_from_code(const WuUiWalk *walk, const WuWidget *widget) {
    const WuWidgetExtras *extras = wu_extras_if(widget, WU_SET_POSE);
    if (!extras) return (WuUiPose){.scale = 1};
    bool is_moving = walk->drawing && extras->posed_at == walk->cx->world->clock->tick;
    WuUiPose pose = is_moving ? wu_pose_between(extras->pose_before, extras->pose, walk->blend) : extras->pose;
    /* The root's rectangle is the canvas, and stays. */
    if (widget->parent) pose.at = wu_vec2_subtract(pose.at, extras->pose.at);
    return pose;
}

static bool enter(const WuUiWalk *walk, const WuWidget *widget, WuUiMap *map, bool lifted) {
    if (!widget->parent) {
        wu_map_pose(map, wu_rect_center(widget->rect), pose_from_code(walk, widget));
        return !widget->hidden;
    }
    if (!widget->extras && !wu_is_fan(widget->parent)) return true;
    WuUiPose pose = wu_fan_pose(widget, lifted), set = pose_from_code(walk, widget);
    const WuWidgetExtras *gliding = walk->drawing ? wu_extras_if(widget, WU_SET_GLIDE) : NULL;
    if (gliding && gliding->glide.tick == walk->cx->world->clock->tick) {
        pose = wu_pose_between(gliding->glide.before, gliding->glide.now, walk->blend);
        pose.at = wu_vec2_subtract(pose.at, wu_glide_home(widget));
    }
    pose = (WuUiPose){wu_vec2_add(pose.at, set.at), pose.scale * set.scale, pose.turn + set.turn};
    WuVec2 shift = {0, 0};
    if (wu_extras_if(widget, WU_SET_FOLLOW) && !follow(walk, widget, map, &shift)) return false;
    pose.at = wu_vec2_add(pose.at, shift);
    wu_map_pose(map, wu_rect_center(widget->rect), pose);
    return true;
}

bool wu_map_enter(const WuUiWalk *walk, const WuWidget *widget, WuUiMap *map) {
    return enter(walk, widget, map, false);
}

static bool map_from_root(const WuUiWalk *walk, const WuWidget *widget, WuUiMap *map) {
    return (!widget->parent || map_from_root(walk, widget->parent, map)) && wu_map_enter(walk, widget, map);
}

bool wu_widget_map(const WuUiWalk *walk, WuWidget *widget, WuUiMap *map) {
    wu_widget_place(walk->cx, walk->tree, widget);
    *map = wu_map_zoomed(1);
    return map_from_root(walk, widget, map);
}

static WuUiMap map_of(WuContext *cx, WuTree *tree, WuWidget *widget) {
    WuUiWalk walk = wu_input_walk(cx, tree);
    WuUiMap map;
    wu_widget_map(&walk, widget, &map);
    return map;
}

WuVec2 wu_widget_point(WuContext *cx, WuTree *tree, WuWidget *widget, WuVec2 point) {
    WuUiMap map = map_of(cx, tree, widget);
    return wu_unmap_point(&map, point);
}

WuRect wu_widget_bounds(WuContext *cx, WuTree *tree, WuWidget *widget) {
    WuUiMap map = map_of(cx, tree, widget);
    return wu_map_bounds(&map, widget->rect);
}

bool wu_is_usable(const WuWidget *widget) {
    while (widget && !wu_is_hidden(widget) && !widget->disabled) widget = widget->parent;
    return !widget;
}

bool wu_accepts(const WuWidget *target, const WuWidget *carried) {
    const char *kind = wu_drag_kind(carried), *kinds = wu_accepted_kinds(target);
    if (!kind || !kinds || wu_is_within(target, carried)) return false;
    for (size_t length; *(kinds += strspn(kinds, " ")); kinds += length) {
        length = strcspn(kinds, " ");
        if (strncmp(kinds, kind, length) == 0 && !kind[length]) return true;
    }
    return false;
}

typedef struct Probe {
    WuUiWalk walk;
    WuVec2 point;
    float margin;
    WuSought sought;
    unsigned traits;
} Probe;

static bool is_sought(const Probe *probe, const WuWidget *widget) {
    if (probe->sought == WU_SOUGHT_DROP)
        return wu_accepts(widget, probe->walk.tree->carried) && wu_is_usable(widget);
    if (probe->sought == WU_SOUGHT_TOOLTIP && wu_tooltip_key(widget)) return true;
    if (widget->spec->type == WU_STICK) return probe->sought == WU_SOUGHT_BY_FINGER;
    return wu_is_pickable(widget) || wu_scrolls(widget);
}

static WuWidget *probe_widget(const Probe *probe, WuWidget *widget, WuUiMap map, bool lifted);

static WuWidget *probe_children(const Probe *probe, const WuWidget *parent, const WuUiMap *map) {
    const WuUiWalk *walk = &probe->walk;
    WuRanks ranks = wu_ranks_in_view(parent, parent->flow.offset, map, walk->canvas);
    for (uint32_t rank = ranks.end; rank-- > ranks.begin;) {
        WuWidget *found = probe_widget(probe, wu_place_child(walk->cx, walk->tree, parent, rank), *map, false);
        if (found) return found;
    }
    /* A lifted card is met first where it would rest, or it would hide its neighbours from the pointer. */
    WuWidget *lifted = walk->tree->lifted;
    return lifted && lifted->parent == parent && !wu_is_hidden(lifted) ? probe_widget(probe, lifted, *map, true)
                                                                       : NULL;
}

static WuWidget *probe_widget(const Probe *probe, WuWidget *widget, WuUiMap map, bool lifted) {
    if (!((widget->traits | widget->within) & probe->traits)) return NULL;
    WuUiMap outer = map;
    if (!enter(&probe->walk, widget, &map, lifted) || !(map.zoom > 0)) return NULL;
    WuVec2 point = wu_unmap_point(&map, probe->point);
    bool is_inside = wu_rect_holds(wu_widget_face(widget), point, probe->margin / map.zoom);
    bool is_cut_off = !is_inside && wu_scrolls(widget) && wu_scrolling_of(widget) == WU_SCROLL_FREE;
    WuWidget *found =
        widget->within & probe->traits && !is_cut_off ? probe_children(probe, widget, &map) : NULL;
    if (found || !is_sought(probe, widget)) return found;
    if (widget->spec->type == WU_STICK && widget->placed->floating)
        is_inside |= wu_rect_holds(widget->parent->rect, wu_unmap_point(&outer, probe->point), 0);
    return is_inside ? widget : NULL;
}

WuWidget *wu_widget_at(WuContext *cx, WuTree *tree, WuVec2 point, float margin, WuSought sought) {
    unsigned trait = sought == WU_SOUGHT_DROP      ? WU_TRAIT_ACCEPTS
                     : sought == WU_SOUGHT_TOOLTIP ? WU_TRAIT_TOOLTIP
                                                   : WU_TRAIT_TARGET;
    if (!wu_tree_has(tree, trait)) return NULL;
    /* A control hides the tooltips of what lies under it. */
    if (sought == WU_SOUGHT_TOOLTIP) trait |= WU_TRAIT_TARGET;
    Probe probe = {wu_input_walk(cx, tree), point, margin, sought, trait};
    return probe_widget(&probe, tree->root, wu_map_zoomed(1), false);
}
