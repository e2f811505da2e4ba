/* The pointer over forms: hovering, clicking, dragging and the wheel. */
#include "input/input.h"
#include "ui/state.h"

static bool contains(WuRect rect, WuVec2 point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

/* The topmost control, or list that can scroll, under a point. */
static WuWidget *target_at(WuWidget *widget, WuVec2 point) {
    if (widget->hidden || widget->clipped) return NULL;
    for (uint32_t i = widget->child_count; i--;) {
        WuWidget *target = target_at(widget->children[i], point);
        if (target) return target;
    }
    return (wu_is_control(widget) || widget->last_scroll) && contains(widget->rect, point) ? widget : NULL;
}

static void hover(WuContext *cx, WuOpenForm *form, WuWidget *target) {
    WuTree *tree = &form->tree;
    WuWidget *control = target && wu_can_focus(target) ? target : NULL;
    /* A mouse that lies still mustn't take the focus from the keys or the gamepad. */
    bool pointing = wu_pointer_moved(cx) || (control != tree->hovered && wu_last_device(cx) == WU_MOUSE);
    tree->hovered = control;
    if (control && pointing && !tree->pressed) wu_form_move_focus(cx, form, control);
}

static void press(WuContext *cx, WuOpenForm *form, WuWidget *target, WuVec2 point) {
    WuTree *tree = &form->tree;
    if (!wu_take_press(cx, WU_CLICK) || !target) return;
    if (tree->hovered) tree->focus = target;
    else if (target->spec->type != WU_LIST) return;
    /* A click on a slider's words would otherwise throw it to its minimum. */
    WuRect track = wu_widget_track(target);
    if (target->spec->type != WU_SLIDER || point.x >= track.x - track.height / 2) tree->pressed = target;
}

static void scroll_list(WuTree *tree, WuWidget *list, float line) {
    uint32_t scroll = (uint32_t)wu_clamp(line + 0.5f, 0, (float)list->last_scroll);
    if (scroll != list->scroll) wu_tree_disarrange(tree);
    list->scroll = scroll;
}

static void drag(WuContext *cx, WuTree *tree, WuVec2 point) {
    WuWidget *widget = tree->pressed;
    if (widget->spec->type == WU_SLIDER) {
        WuRect track = wu_widget_track(widget);
        float share = (point.x - track.x - track.height / 2) / wu_max(1, track.width - track.height);
        WuVec2 range = wu_widget_range(widget);
        wu_move_slider(cx, widget, wu_lerp(range.x, range.y, share));
    } else if (widget->spec->type == WU_LIST && wu_pointer_moved(cx)) {
        int axis = wu_list_axis(widget);
        float along = (axis ? point.y : point.x) - wu_rect_start(widget->rect, axis);
        scroll_list(tree, widget,
                    along / wu_max(1, wu_rect_length(widget->rect, axis)) * (float)widget->last_scroll);
    }
}

static void follow_press(WuContext *cx, WuTree *tree, WuVec2 point) {
    WuWidget *widget = tree->pressed;
    if (wu_held(cx, WU_CLICK) && (widget->spec->type == WU_LIST || wu_can_focus(widget))) {
        drag(cx, tree, point);
        return;
    }
    tree->pressed = NULL;
    if (widget == tree->hovered && wu_released(cx, WU_CLICK)) wu_press_control(cx, widget);
}

static void turn_wheel(WuContext *cx, WuOpenForm *form, WuWidget *target) {
    WuWidget *list = target;
    while (list && !list->last_scroll) list = list->parent;
    if (!list && !form->type->modal) return;
    int lines = wu_take_press(cx, WU_UI_SCROLL_DOWN);
    lines -= wu_take_press(cx, WU_UI_SCROLL_UP);
    if (list && lines)
        scroll_list(&form->tree, list, wu_min((float)list->scroll, (float)list->last_scroll) + (float)lines);
}

/* Whether the form takes the pointer from all that is below it. */
static bool point_at(WuWorld *world, WuOpenForm *form) {
    WuTree *tree = &form->tree;
    WuContext cx = wu_actor_context(world, form->self.index);
    WuVec2 canvas = wu_canvas_size(&cx), pointer = wu_pointer(&cx);
    WuVec2 point = {pointer.x * canvas.x, pointer.y * canvas.y};
    wu_tree_arrange(&cx, tree);
    WuWidget *target = tree->root && !wu_pointer_captured(&cx) ? target_at(tree->root, point) : NULL;
    bool takes = target || tree->pressed || form->type->modal;
    hover(&cx, form, target);
    if (!takes) return false;
    press(&cx, form, target, point);
    if (tree->pressed) follow_press(&cx, tree, point);
    turn_wheel(&cx, form, target);
    return true;
}

void wu_forms_take_pointer(WuWorld *world) {
    bool taken = false;
    for (uint32_t i = world->forms->order.count; i--;) {
        WuOpenForm *form = world->forms->order.items[i];
        if (!wu_form_is_open(world, form)) continue;
        if (taken || form->paused) form->tree.hovered = form->tree.pressed = NULL;
        else if (form->tree.targets || form->type->modal) taken = point_at(world, form);
    }
    wu_input_set_over_ui(world, taken);
}
