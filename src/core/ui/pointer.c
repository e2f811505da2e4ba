/* The pointer over forms: hovering, clicking, dragging and the wheel. Points are on a form's own canvas. */
#include "input/input.h"
#include "ui/text_field.h"

/* How far a press goes before it is a drag. */
#define SLOP 6.0f

static void hover(WuContext *cx, WuOpenForm *form, WuWidget *target) {
    WuTree *tree = &form->tree;
    WuWidget *control = target && wu_is_pickable(target) && wu_is_usable(target) ? target : NULL;
    /* A mouse that lies still mustn't take the focus from the keys or the gamepad. */
    bool pointing = wu_pointer_moved(cx) || (control != tree->hovered && wu_last_device(cx) == WU_MOUSE);
    tree->hovered = control;
    /* Only a click starts typing or ends it. */
    if (wu_typed_field(cx->world, form) || (control && control->spec->type == WU_TEXT_FIELD)) return;
    if (control && wu_can_focus(control) && pointing && !tree->pressed && !tree->carried)
        wu_form_move_focus(cx, form, control);
}

/* The list whose bar is under the point, or that is still running on: either is taken before what is in it. */
static WuWidget *list_to_grab(WuContext *cx, WuTree *tree, WuWidget *target, WuVec2 point) {
    for (WuWidget *list = target; list; list = list->parent) {
        if (!wu_scrolls(list)) continue;
        int across = !wu_list_axis(list);
        float at = wu_along_axis(wu_widget_point(cx, tree, list, point), across);
        WuSpan bar = wu_rect_span(wu_scroll_thumb(list, 0), across);
        if (wu_is_coasting(cx, list) || (at >= bar.start && at <= wu_span_end(bar))) return list;
    }
    return wu_scrolls(target) && !wu_is_control(target) && !wu_draggable_around(target) ? target : NULL;
}

static void press(WuContext *cx, WuOpenForm *form, WuWidget *target, WuVec2 point) {
    WuTree *tree = &form->tree;
    if (!wu_take_press(cx, WU_CLICK)) return;
    if (tree->carried) {
        wu_drop(cx, tree, true);
        return;
    }
    if (!target) return;
    tree->pressed_at = point;
    WuWidget *list = list_to_grab(cx, tree, target, point);
    tree->scrolling = list != NULL;
    if (list) wu_scroll_grab(cx, tree, tree->pressed = list, point, false);
    if (list || !tree->hovered) return;
    if (wu_can_focus(target)) tree->focus = target;
    if (target->spec->type == WU_TEXT_FIELD)
        wu_text_field_press(cx, target, wu_widget_point(cx, tree, target, point).x);
    if (target->spec->type != WU_SLIDER || wu_is_on_track(target, wu_widget_point(cx, tree, target, point).x))
        tree->pressed = target;
}

static void drag(WuContext *cx, WuOpenForm *form, WuWidget *widget, WuVec2 point) {
    WuTree *tree = &form->tree;
    WuWidget *draggable = wu_draggable_around(widget);
    if (widget->spec->type == WU_SLIDER) {
        wu_drag_slider(cx, widget, wu_widget_point(cx, tree, widget, point).x);
    } else if (widget->spec->type == WU_TEXT_FIELD) {
        wu_text_field_drag(cx, widget, wu_widget_point(cx, tree, widget, point).x);
    } else if (draggable && wu_vec2_length(wu_vec2_subtract(point, tree->pressed_at)) > SLOP) {
        wu_pick_up(cx, tree, tree->pressed = draggable, WU_CARRIED_BY_MOUSE, tree->pressed_at);
        wu_carry_to(cx, form, point);
    }
}

static void follow_press(WuContext *cx, WuOpenForm *form, WuWidget *widget, WuVec2 point) {
    WuTree *tree = &form->tree;
    bool held = wu_held(cx, WU_CLICK), released = wu_released(cx, WU_CLICK);
    if (tree->scrolling) {
        if (held) wu_scroll_hold(cx, tree, widget, point);
        else wu_scroll_let_go(cx, tree, widget);
    } else if (tree->carried) {
        wu_carry_to(cx, form, point);
        if (!held || wu_take_press(cx, WU_UI_CANCEL)) wu_drop(cx, tree, !released);
    } else if (held && wu_is_usable(widget)) {
        drag(cx, form, widget, point);
    } else {
        tree->pressed = NULL;
        if (widget == tree->hovered && released && !widget->spec->action && widget->spec->type != WU_TEXT_FIELD)
            wu_click_control(cx, widget, wu_widget_point(cx, tree, widget, point).x);
    }
    if (!held) tree->pressed = NULL;
}

static void turn_wheel(WuContext *cx, WuOpenForm *form, WuWidget *target) {
    WuWidget *list = target;
    while (list && !wu_scrolls(list)) list = list->parent;
    if (!list && !form->type->modal) return;
    int steps = wu_take_press(cx, WU_UI_SCROLL_DOWN);
    steps -= wu_take_press(cx, WU_UI_SCROLL_UP);
    /* One that is at its end passes the wheel to the one that it is in. */
    while (steps && list && !wu_scroll_by_steps(cx, &form->tree, list, steps)) list = list->parent;
}

static WuWidget *under_pointer(WuContext *cx, WuTree *tree, WuSought sought, WuVec2 *point) {
    if (!tree->root) return NULL;
    wu_tree_arrange(cx, tree);
    *point = (WuVec2){wu_pointer(cx).x * tree->root->rect.width, wu_pointer(cx).y * tree->root->rect.height};
    return wu_pointer_captured(cx) ? NULL : wu_widget_at(cx, tree, *point, 0, sought);
}

/* Whether the form takes the pointer from all that is below it. */
static bool point_at(WuContext *cx, WuOpenForm *form) {
    WuTree *tree = &form->tree;
    WuVec2 point = {0, 0};
    WuWidget *target = under_pointer(cx, tree, WU_SOUGHT_BY_POINTER, &point);
    bool takes = target || tree->pressed || form->type->modal;
    hover(cx, form, target);
    if (!takes) return false;
    press(cx, form, target, point);
    WuWidget *pressed = tree->pressed;
    if (pressed) follow_press(cx, form, pressed, point);
    turn_wheel(cx, form, target);
    return true;
}

static void lose_pointer(WuContext *cx, WuTree *tree) {
    if (tree->pressed && tree->scrolling) wu_scroll_let_go(cx, tree, tree->pressed);
    tree->hovered = tree->pressed = NULL;
}

/* What the player may want a tooltip for, unless fingers are deciding that. */
static WuWidget *wondered_about(WuContext *cx, WuOpenForm *form, bool is_covered) {
    WuTree *tree = &form->tree;
    WuDevice device = wu_last_device(cx);
    if (device != WU_MOUSE && wu_form_has_keys(cx->world, form))
        return tree->carried ? tree->drop_target : tree->focus;
    if (is_covered || device == WU_GAMEPAD || tree->pressed) return NULL;
    return under_pointer(cx, tree, WU_SOUGHT_TOOLTIP, &(WuVec2){0, 0});
}

static bool has_finger(const WuTree *tree) {
    for (size_t i = 0; i < WU_MAX_FINGERS; i++)
        if (tree->held[i]) return true;
    return false;
}

/* The place in the order of the form in which the mouse is carrying something, or else the number of forms.
 * Those above it let the pointer pass. */
static uint32_t place_of_carrier(const WuWorld *world) {
    uint32_t place = 0;
    for (; place < world->forms->order.count; place++) {
        const WuOpenForm *form = world->forms->order.items[place];
        if (form->tree.carried && form->tree.pressed && wu_form_is_open(world, form)) break;
    }
    return place;
}

/* A finger that is the pointer has missed every widget, and one that has lifted hovers over nothing. */
void wu_forms_take_pointer(WuWorld *world) {
    WuContext root = wu_root_context(world);
    bool by_touch = wu_last_device(&root) == WU_TOUCHSCREEN, taken = by_touch && !wu_finger_points(world);
    bool tipped = false;
    uint32_t carrier = place_of_carrier(world);
    for (uint32_t i = world->forms->order.count; i--;) {
        WuOpenForm *form = world->forms->order.items[i];
        if (!wu_form_is_open(world, form)) continue;
        WuContext cx = wu_actor_context(world, form->self.index);
        WuTree *tree = &form->tree;
        wu_tree_follow_view(&cx, tree);
        wu_form_mend_carry(&cx, form);
        taken |= by_touch && form->type->modal && !form->paused;
        bool is_covered = taken || by_touch || form->paused || !wu_input_has_pointer(&cx);
        bool is_target = form->type->modal || (wu_tree_has(tree, WU_TRAIT_TARGET) && i <= carrier);
        if (is_covered || !is_target) lose_pointer(&cx, tree);
        else taken = point_at(&cx, form);
        if (!wu_tree_has(tree, WU_TRAIT_TOOLTIP) || has_finger(tree)) continue;
        wu_tooltip_point(&cx, tree, by_touch ? NULL : wondered_about(&cx, form, is_covered || tipped));
        tipped |= tree->tipped != NULL;
    }
    wu_input_set_over_ui(world, taken);
}
