/* Drag and drop: what the player is carrying in a form, and what it is over. The pointer, the keys and the
 * fingers each call these. */
#include "ui/state.h"
#include <stdio.h>

/* Held this near an end of a list, what is carried scrolls it a step every so many ticks. */
#define EDGE 24.0f
enum { TICKS_A_STEP = 12 };

WU_DEFINE_EVENT(WuPickedUp, WU_FIELDS(WuPickedUp, from, kind, item));
WU_DEFINE_EVENT(WuDropped, WU_FIELDS(WuDropped, from, kind, item, to, to_item, cancelled, at));

WuWidget *wu_draggable_around(WuWidget *widget) {
    while (widget && !wu_drag_kind(widget)) widget = widget->parent;
    return widget && widget->parent && wu_is_usable(widget) ? widget : NULL;
}

static void name_kind(const WuWidget *widget, char kind[WU_DRAG_KIND_SIZE]) {
    snprintf(kind, WU_DRAG_KIND_SIZE, "%s", wu_drag_kind(widget) ? wu_drag_kind(widget) : "");
}

void wu_pick_up(WuContext *cx, WuTree *tree, WuWidget *widget, WuCarrier carrier, WuVec2 held_at) {
    tree->carried = widget;
    tree->carrier = carrier;
    tree->drop_target = tree->tipped = NULL;
    if (tree->landing == widget) tree->landing = NULL;
    WuVec2 center = wu_rect_center(wu_widget_bounds(cx, tree, widget));
    tree->carried_at = carrier == WU_CARRIED_BY_KEYS ? center : held_at;
    tree->carried_by = (WuVec2){wu_within_reach(center.x - tree->carried_at.x),
                                wu_within_reach(center.y - tree->carried_at.y)};
    tree->carried_at = (WuVec2){wu_within_reach(tree->carried_at.x), wu_within_reach(tree->carried_at.y)};
    WuPickedUp event = {.item = wu_widget_item(widget)};
    wu_widget_spell_path(widget, event.from);
    name_kind(widget, event.kind);
    wu_fire(cx, WuWidgetTouched, {WU_TOUCH_PICK_UP});
    wu_send_event(cx, cx->self, WU_INFO(WuPickedUp), &event);
}

void wu_carry_over(WuContext *cx, WuOpenForm *form, WuWidget *target) {
    if (target == form->tree.drop_target) return;
    form->tree.drop_target = target;
    form->focused_at = cx->world->clock->tick;
    if (target) wu_fire(cx, WuWidgetTouched, {WU_TOUCH_FOCUS});
}

static void scroll_at_edge(WuContext *cx, WuTree *tree, WuVec2 point) {
    for (WuWidget *list = wu_widget_at(cx, tree, point, 0, WU_SOUGHT_BY_POINTER); list; list = list->parent) {
        if (!wu_scrolls(list)) continue;
        int axis = wu_list_axis(list);
        float along = wu_along_axis(wu_widget_point(cx, tree, list, point), axis);
        int way =
            (along > wu_rect_end(list->rect, axis) - EDGE) - (along < wu_rect_start(list->rect, axis) + EDGE);
        if (way && wu_scroll_by_steps(cx, tree, list, way)) return;
    }
}

void wu_carry_to(WuContext *cx, WuOpenForm *form, WuVec2 point) {
    bool rests = wu_vec2_length(wu_vec2_subtract(point, form->tree.carried_at)) < EDGE / 4;
    if (rests && cx->world->clock->tick % TICKS_A_STEP == 0) scroll_at_edge(cx, &form->tree, point);
    form->tree.carried_at = point;
    wu_carry_over(cx, form, wu_widget_at(cx, &form->tree, point, 0, WU_SOUGHT_DROP));
}

static bool can_drop(const WuTree *tree) {
    return tree->drop_target && wu_accepts(tree->drop_target, tree->carried) && wu_is_usable(tree->drop_target);
}

void wu_drop(WuContext *cx, WuTree *tree, bool cancelled) {
    const WuWidget *target = !cancelled && can_drop(tree) ? tree->drop_target : NULL;
    WuRect canvas = tree->root->rect;
    WuDropped event = {.item = wu_widget_item(tree->carried),
                       .to_item = wu_widget_item(target),
                       .cancelled = cancelled,
                       .at = {tree->carried_at.x / canvas.width, tree->carried_at.y / canvas.height}};
    wu_widget_spell_path(tree->carried, event.from);
    if (target) wu_widget_spell_path(target, event.to);
    name_kind(tree->carried, event.kind);
    tree->landing = tree->carried;
    tree->carried = tree->drop_target = tree->pressed = NULL;
    wu_fire(cx, WuWidgetTouched, {target ? WU_TOUCH_DROP : WU_TOUCH_CANCEL});
    wu_send_event(cx, cx->self, WU_INFO(WuDropped), &event);
}

bool wu_take_drop(WuContext *cx, const WuDropped *drop) {
    WuOpenForm *form = wu_form_of(cx);
    if (!form || !drop) return false;
    WuTree *tree = &form->tree;
    if (tree->landing && tree->landing->extras) tree->landing->extras->set &= (uint16_t)~WU_SET_GLIDE;
    tree->landing = NULL;
    WuWidget *target = drop->to[0] ? wu_tree_seek(tree, drop->to) : NULL;
    if (target && wu_can_focus(target)) tree->focus = target;
    return true;
}

static bool is_still_held(WuContext *cx, const WuOpenForm *form) {
    const WuTree *tree = &form->tree;
    if (tree->carrier == WU_CARRIED_BY_MOUSE) return tree->pressed != NULL;
    if (tree->carrier == WU_CARRIED_BY_FINGER) return tree->carried->finger;
    return wu_form_has_keys(cx->world, form) && wu_last_device(cx) != WU_TOUCHSCREEN;
}

void wu_form_mend_carry(WuContext *cx, WuOpenForm *form) {
    WuTree *tree = &form->tree;
    if (!tree->carried) return;
    wu_tree_arrange(cx, tree);
    if (!is_still_held(cx, form) || wu_draggable_around(tree->carried) != tree->carried)
        wu_drop(cx, tree, true);
    else if (!can_drop(tree)) tree->drop_target = NULL;
}
