/* The pointer over forms: hovering, clicking, dragging and the wheel. */
#include "input/input.h"
#include "ui/state.h"

WuWidget *wu_target_at(WuWidget *widget, WuVec2 point, float margin, bool by_finger) {
    if (wu_is_hidden(widget) || widget->clipped) return NULL;
    for (uint32_t i = widget->child_count; i--;) {
        WuWidget *target = wu_target_at(widget->children[i], point, margin, by_finger);
        if (target) return target;
    }
    bool is_stick = widget->spec->type == WU_STICK;
    if (is_stick ? !by_finger : !wu_is_control(widget) && !widget->last_scroll) return NULL;
    if (is_stick && widget->placed->floating && wu_rect_holds(widget->parent->rect, point, 0)) return widget;
    return wu_rect_holds(widget->rect, point, margin) ? widget : NULL;
}

bool wu_is_on_track(const WuWidget *slider, float x) {
    WuRect track = wu_widget_track(slider);
    return x >= track.x - track.height / 2;
}

void wu_drag_slider(WuContext *cx, WuWidget *slider, float x) {
    WuRect track = wu_widget_track(slider);
    float share = (x - track.x - track.height / 2) / wu_max(1, track.width - track.height);
    WuVec2 range = wu_widget_range(slider);
    wu_move_slider(cx, slider, wu_lerp(range.x, range.y, share));
}

static void hover(WuContext *cx, WuOpenForm *form, WuWidget *target) {
    WuTree *tree = &form->tree;
    WuWidget *control = target && wu_is_control(target) && wu_is_usable(target) ? target : NULL;
    /* A mouse that lies still mustn't take the focus from the keys or the gamepad. */
    bool pointing = wu_pointer_moved(cx) || (control != tree->hovered && wu_last_device(cx) == WU_MOUSE);
    tree->hovered = control;
    if (control && wu_can_focus(control) && pointing && !tree->pressed) wu_form_move_focus(cx, form, control);
}

static void press(WuContext *cx, WuOpenForm *form, WuWidget *target, WuVec2 point) {
    WuTree *tree = &form->tree;
    if (!wu_take_press(cx, WU_CLICK) || !target) return;
    if (!tree->hovered && target->spec->type != WU_LIST) return;
    if (wu_can_focus(target)) tree->focus = target;
    if (target->spec->type != WU_SLIDER || wu_is_on_track(target, point.x)) tree->pressed = target;
}

void wu_scroll_list(WuTree *tree, WuWidget *list, float line) {
    uint32_t scroll = (uint32_t)wu_clamp(line + 0.5f, 0, (float)list->last_scroll);
    if (scroll != list->scroll) wu_tree_disarrange(tree);
    list->scroll = scroll;
}

static void drag(WuContext *cx, WuTree *tree, WuVec2 point) {
    WuWidget *widget = tree->pressed;
    if (widget->spec->type == WU_SLIDER) {
        wu_drag_slider(cx, widget, point.x);
    } else if (widget->spec->type == WU_LIST && wu_pointer_moved(cx)) {
        int axis = wu_list_axis(widget);
        float along = (axis ? point.y : point.x) - wu_rect_start(widget->rect, axis);
        wu_scroll_list(tree, widget,
                       along / wu_max(1, wu_rect_length(widget->rect, axis)) * (float)widget->last_scroll);
    }
}

static void follow_press(WuContext *cx, WuTree *tree, WuVec2 point) {
    WuWidget *widget = tree->pressed;
    if (wu_held(cx, WU_CLICK) && (widget->spec->type == WU_LIST || wu_is_usable(widget))) {
        drag(cx, tree, point);
        return;
    }
    tree->pressed = NULL;
    if (widget == tree->hovered && wu_released(cx, WU_CLICK) && !widget->spec->action)
        wu_press_control(cx, widget);
}

static void turn_wheel(WuContext *cx, WuOpenForm *form, WuWidget *target) {
    WuWidget *list = target;
    while (list && !list->last_scroll) list = list->parent;
    if (!list && !form->type->modal) return;
    int lines = wu_take_press(cx, WU_UI_SCROLL_DOWN);
    lines -= wu_take_press(cx, WU_UI_SCROLL_UP);
    if (list && lines)
        wu_scroll_list(&form->tree, list, wu_min((float)list->scroll, (float)list->last_scroll) + (float)lines);
}

/* Whether the form takes the pointer from all that is below it. */
static bool point_at(WuWorld *world, WuOpenForm *form) {
    WuTree *tree = &form->tree;
    WuContext cx = wu_actor_context(world, form->self.index);
    wu_tree_arrange(&cx, tree);
    WuRect canvas = tree->root ? tree->root->rect : (WuRect){0};
    WuVec2 point = {wu_pointer(&cx).x * canvas.width, wu_pointer(&cx).y * canvas.height};
    WuWidget *target =
        tree->root && !wu_pointer_captured(&cx) ? wu_target_at(tree->root, point, 0, false) : NULL;
    bool takes = target || tree->pressed || form->type->modal;
    hover(&cx, form, target);
    if (!takes) return false;
    press(&cx, form, target, point);
    if (tree->pressed) follow_press(&cx, tree, point);
    turn_wheel(&cx, form, target);
    return true;
}

/* A finger that is the pointer has missed every widget, and one that has lifted hovers over nothing. */
void wu_forms_take_pointer(WuWorld *world) {
    WuContext root = wu_root_context(world);
    bool by_touch = wu_last_device(&root) == WU_TOUCHSCREEN, taken = by_touch && !wu_finger_points(world);
    for (uint32_t i = world->forms->order.count; i--;) {
        WuOpenForm *form = world->forms->order.items[i];
        if (!wu_form_is_open(world, form)) continue;
        wu_tree_follow_view(&root, &form->tree);
        taken |= by_touch && form->type->modal && !form->paused;
        if (taken || by_touch || form->paused) form->tree.hovered = form->tree.pressed = NULL;
        else if (form->tree.targets || form->type->modal) taken = point_at(world, form);
    }
    wu_input_set_over_ui(world, taken);
}
