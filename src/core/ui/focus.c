/* The focus, and the keys and gamepad that move it. */
#include "input/input.h"
#include "ui/state.h"

/* A control that is straight ahead beats a nearer one that is off to the side by this factor. */
#define SIDEWAYS_COST 4.0f
#define SLIDER_STEPS 20.0f

typedef struct Direction {
    const char *action;
    int axis;
    float sign;
} Direction;

static const Direction directions[] = {
    {WU_UI_UP, 1, -1}, {WU_UI_DOWN, 1, 1}, {WU_UI_LEFT, 0, -1}, {WU_UI_RIGHT, 0, 1}};

bool wu_is_usable(const WuWidget *widget) {
    while (widget && !wu_is_hidden(widget) && !widget->disabled) widget = widget->parent;
    return !widget;
}

/* A button that works an action is of no use to the keys, which have their own bindings. */
static bool takes_focus(const WuWidget *widget) { return wu_is_control(widget) && !widget->spec->action; }

bool wu_can_focus(const WuWidget *widget) { return takes_focus(widget) && wu_is_usable(widget); }

/* The first control in the layout's order: after `*after` unless that is NULL, and if asked a marked one. */
static WuWidget *first_control(WuWidget *widget, const WuWidget **after, bool marked) {
    if (wu_is_hidden(widget) || widget->disabled) return NULL;
    if (takes_focus(widget) && !*after && (!marked || widget->spec->focus)) return widget;
    if (widget == *after) *after = NULL;
    WuWidget *found = NULL;
    for (uint32_t i = 0; !found && i < widget->child_count; i++)
        found = first_control(widget->children[i], after, marked);
    return found;
}

static WuWidget *control_after(const WuTree *tree, const WuWidget *widget) {
    WuWidget *next = first_control(tree->root, &widget, false);
    return next ? next : first_control(tree->root, &(const WuWidget *){NULL}, false);
}

void wu_form_mend_focus(WuOpenForm *form) {
    WuTree *tree = &form->tree;
    if (!tree->targets || (tree->focus && wu_can_focus(tree->focus))) return;
    tree->focus = first_control(tree->root, &(const WuWidget *){NULL}, true);
    if (!tree->focus) tree->focus = control_after(tree, NULL);
}

void wu_form_move_focus(WuContext *cx, WuOpenForm *form, WuWidget *widget) {
    if (!widget || widget == form->tree.focus) return;
    form->tree.focus = widget;
    form->focused_at = cx->world->clock->tick;
    wu_tree_scroll_to(cx, &form->tree, widget);
    wu_fire(cx, WuWidgetTouched, {WU_TOUCH_FOCUS});
}

typedef struct Search {
    const WuWidget *from;
    Direction direction;
    bool wraps;        /* Looks for the furthest in line behind, not the nearest ahead. */
    bool scrolled_out; /* Counts items that a list isn't showing. */
    WuWidget *best;
    float best_cost;
} Search;

/* From the edge of `a` that faces that way to the near edge of `b`. Below 0 if `b` isn't wholly beyond it. */
static float gap(WuRect a, WuRect b, int axis, float sign) {
    return sign > 0 ? wu_rect_start(b, axis) - wu_rect_end(a, axis)
                    : wu_rect_start(a, axis) - wu_rect_end(b, axis);
}

static void consider(Search *search, WuWidget *control) {
    WuRect from = search->from->rect, to = control->rect;
    int axis = search->direction.axis;
    float sign = search->direction.sign;
    float overlap_allowed = wu_min(wu_rect_length(from, axis), wu_rect_length(to, axis)) / 2;
    float aside = wu_max(gap(from, to, !axis, 1), gap(from, to, !axis, -1));
    if (gap(from, to, axis, search->wraps ? -sign : sign) < -overlap_allowed) return;
    if (search->wraps && aside >= 0) return;
    /* Of two that are equally far, the one that overlaps more wins. */
    float cost = gap(from, to, axis, sign) + aside * (aside > 0 ? SIDEWAYS_COST : 0.001f);
    if (search->best && cost >= search->best_cost) return;
    search->best = control;
    search->best_cost = cost;
}

static void search_within(Search *search, WuWidget *widget) {
    if (wu_is_hidden(widget) || widget->disabled || (widget->clipped && !search->scrolled_out)) return;
    if (takes_focus(widget) && widget != search->from) consider(search, widget);
    for (uint32_t i = 0; i < widget->child_count; i++) search_within(search, widget->children[i]);
}

/* A list scrolls to its end before the focus leaves it, and past the form's edge the focus goes round. */
static WuWidget *neighbour(const WuTree *tree, Direction direction) {
    Search search = {.from = tree->focus, .direction = direction, .scrolled_out = true};
    for (WuWidget *list = tree->focus->parent; list && !search.best; list = list->parent)
        if (list->last_scroll && wu_list_axis(list) == direction.axis) search_within(&search, list);
    search.scrolled_out = false;
    if (!search.best) search_within(&search, tree->root);
    search.wraps = search.scrolled_out = true;
    if (!search.best) search_within(&search, tree->root);
    return search.best;
}

static void steer(WuContext *cx, WuOpenForm *form, Direction direction) {
    WuWidget *focus = form->tree.focus;
    if (focus->spec->type == WU_SLIDER && direction.axis == 0) {
        WuVec2 range = wu_widget_range(focus);
        float step = wu_max(focus->spec->step, 0);
        if (step == 0) step = (range.y - range.x) / SLIDER_STEPS;
        wu_move_slider(cx, focus, focus->value + direction.sign * step);
    } else {
        wu_tree_arrange(cx, &form->tree);
        wu_form_move_focus(cx, form, neighbour(&form->tree, direction));
    }
}

void wu_forms_take_keys(WuWorld *world) {
    WuOpenForm *form = wu_form_with_keys(world);
    if (!form) return;
    wu_form_mend_focus(form);
    if (!wu_input_active(world)) return;
    WuContext cx = wu_actor_context(world, form->self.index);
    wu_form_take_cancel(&cx);
    WuTree *tree = &form->tree;
    if (!tree->focus && !form->type->modal) return;

    for (size_t i = 0; i < WU_COUNT(directions); i++) {
        const char *action = directions[i].action;
        /* A key that was down before the form opened doesn't repeat into it. */
        if (wu_take_press(&cx, action)) form->repeating = action;
        if (tree->focus && form->repeating && strcmp(form->repeating, action) == 0 && wu_repeated(&cx, action))
            steer(&cx, form, directions[i]);
    }
    if (wu_take_press(&cx, WU_UI_NEXT) && tree->focus)
        wu_form_move_focus(&cx, form, control_after(tree, tree->focus));
    if (tree->focus && wu_take_press(&cx, WU_UI_ACCEPT)) wu_press_control(&cx, tree->focus);
}
