/* Widgets that are drawn on their way to their places: a list's items as others come and go, a fan's lifted
 * card, and what is carried. Each tick moves them a share of the way, so it doesn't matter why a place has
 * changed. */
#include "ui/forms.h"
#include "ui/state.h"

#define DEFAULT_SECONDS 0.25f
/* After a glide's seconds, e to the minus this of the way is left. */
#define SETTLING 4.0f
/* What is carried shrinks over a target, so that the target shows. */
#define OVER_TARGET_SCALE 0.75f

static float glide_seconds(const WuWidget *widget) {
    return widget->parent->placed->glide > 0 ? widget->parent->placed->glide : DEFAULT_SECONDS;
}

static bool is_under_way(WuContext *cx, const WuWidget *widget) {
    return wu_extras_if(widget, WU_SET_GLIDE) && cx->world->clock->tick - widget->extras->glide.tick <= 1;
}

static WuUiPose resting_pose(const WuTree *tree, const WuWidget *widget) {
    WuUiPose pose = wu_fan_pose(widget, widget == tree->lifted);
    pose.at = wu_vec2_add(pose.at, wu_glide_home(widget));
    return pose;
}

static WuUiPose kept_finite(WuUiPose pose) {
    return (WuUiPose){{wu_within_reach(pose.at.x), wu_within_reach(pose.at.y)},
                      wu_within_reach(pose.scale),
                      wu_within_reach(pose.turn)};
}

/* NULL if memory runs out. One that isn't under way begins at `start`. */
static WuGlide *glide_of(WuContext *cx, WuWidget *widget, WuUiPose start) {
    bool goes_on = is_under_way(cx, widget);
    WuWidgetExtras *extras = wu_widget_extras(cx->world->heap, widget, WU_SET_GLIDE);
    if (!extras) return NULL;
    if (!goes_on) {
        extras->glide.now = kept_finite(start);
        wu_widget_note_traits(widget);
    }
    extras->glide.before = extras->glide.now;
    extras->glide.tick = cx->world->clock->tick;
    return &extras->glide;
}

/* Whether it has arrived. */
static bool approach(WuGlide *glide, WuUiPose goal, float seconds) {
    WuUiPose now = wu_pose_between(goal, glide->now, wu_exp(-SETTLING * WU_TICK_SECONDS / seconds));
    bool arrived = wu_vec2_length(wu_vec2_subtract(now.at, goal.at)) < 0.25f &&
                   fabsf(now.scale - goal.scale) + fabsf(now.turn - goal.turn) < 0.002f;
    glide->now = kept_finite(arrived ? goal : now);
    return arrived;
}

static bool glide_home(WuContext *cx, const WuTree *tree, WuWidget *widget) {
    WuUiPose goal = resting_pose(tree, widget);
    WuGlide *glide = glide_of(cx, widget, goal);
    return !glide || approach(glide, goal, glide_seconds(widget));
}

static void glide_children(const WuUiWalk *walk, const WuWidget *parent, WuUiMap map) {
    WuTree *tree = walk->tree;
    if (!(parent->within & WU_TRAIT_GLIDES) || !wu_map_enter(walk, parent, &map)) return;
    bool all_glide = parent->placed->glide > 0 || wu_is_fan(parent);
    WuRanks ranks = wu_ranks_in_view(parent, parent->flow.offset, &map, walk->canvas);
    for (uint32_t rank = ranks.begin; rank < ranks.end; rank++) {
        WuWidget *child = wu_place_child(walk->cx, tree, parent, rank);
        bool glides =
            (all_glide || is_under_way(walk->cx, child)) && child != tree->carried && child != tree->landing;
        if (glides && glide_home(walk->cx, tree, child) && !all_glide && child->extras)
            child->extras->set &= (uint16_t)~WU_SET_GLIDE;
        glide_children(walk, child, map);
    }
}

/* A glide's `at` for a widget whose centre is to be drawn at a point on the canvas. */
static WuVec2 glide_point(WuContext *cx, WuTree *tree, WuWidget *widget, WuVec2 point) {
    point = wu_widget_point(cx, tree, widget->parent, point);
    wu_widget_place(cx, tree, widget);
    return wu_vec2_add(wu_glide_home(widget), wu_vec2_subtract(point, wu_rect_center(widget->rect)));
}

void wu_glide_begin(WuContext *cx, WuTree *tree, WuWidget *widget, WuVec2 from) {
    WuUiPose start = kept_finite((WuUiPose){glide_point(cx, tree, widget, from), 1, 0});
    WuGlide *glide = glide_of(cx, widget, start);
    if (glide) glide->now = glide->before = start;
}

/* The keys hold it under its target, or in the middle of one that is much larger. */
static void hold_by_keys(WuContext *cx, WuTree *tree) {
    if (!tree->drop_target) return;
    WuRect target = wu_widget_bounds(cx, tree, tree->drop_target),
           own = wu_widget_bounds(cx, tree, tree->carried);
    WuRect held =
        wu_rect_around(wu_rect_center(target), own.width * OVER_TARGET_SCALE, own.height * OVER_TARGET_SCALE);
    if (target.height < 1.5f * held.height || target.width < 2 * held.width)
        held.y = wu_rect_end(target, 1) - wu_min(held.height, target.height) * 0.3f;
    WuVec2 center = wu_rect_center(wu_rect_kept_within(held, tree->root->rect));
    tree->carried_at = (WuVec2){wu_within_reach(center.x), wu_within_reach(center.y)};
}

static void glide_carried(WuContext *cx, WuTree *tree) {
    WuWidget *widget = tree->carried;
    bool by_keys = tree->carrier == WU_CARRIED_BY_KEYS;
    if (by_keys) hold_by_keys(cx, tree);
    WuUiPose goal = {glide_point(cx, tree, widget, wu_vec2_add(tree->carried_at, tree->carried_by)),
                     tree->drop_target ? OVER_TARGET_SCALE : 1, 0};
    WuGlide *glide = glide_of(cx, widget, resting_pose(tree, widget));
    /* It keeps up with a pointer closely, and still doesn't jump from where it was lifted to. */
    if (glide) approach(glide, goal, by_keys ? DEFAULT_SECONDS : DEFAULT_SECONDS / 4);
}

/* The child of a fan that the player is looking at. */
static WuWidget *lifted_in(WuContext *cx, const WuOpenForm *form) {
    const WuTree *tree = &form->tree;
    WuDevice device = wu_last_device(cx);
    WuWidget *widget = device != WU_MOUSE && wu_form_has_keys(cx->world, form) ? tree->focus : tree->hovered;
    if (tree->pressed) widget = tree->pressed;
    if (device == WU_TOUCHSCREEN) widget = NULL;
    for (size_t i = 0; i < WU_MAX_FINGERS; i++)
        if (tree->held[i]) widget = tree->held[i];
    /* One that is disabled can still be read. */
    if (!widget && tree->tipped) widget = tree->tipped;
    while (widget && !(widget->parent && wu_is_fan(widget->parent))) widget = widget->parent;
    return tree->carried ? NULL : widget;
}

void wu_form_glide(WuContext *cx, WuOpenForm *form) {
    WuTree *tree = &form->tree;
    if (!wu_tree_has(tree, WU_TRAIT_GLIDES) && !tree->carried && !tree->landing) return;
    WuUiWalk walk = wu_input_walk(cx, tree);
    tree->lifted = lifted_in(cx, form);
    glide_children(&walk, tree->root, wu_map_zoomed(1));
    if (tree->carried) glide_carried(cx, tree);
    if (!tree->landing) return;
    wu_widget_place(cx, tree, tree->landing);
    if (glide_home(cx, tree, tree->landing)) tree->landing = NULL;
}
