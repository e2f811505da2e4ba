/* The focus, and the keys and gamepad that move it. While they carry something, they choose its target instead.
 */
#include "input/input.h"
#include "ui/state.h"

/* A control that is straight ahead beats a nearer one that is off to the side by this factor. */
#define SIDEWAYS_COST 4.0f

typedef struct Direction {
    const char *action;
    int axis, sign;
} Direction;

static const Direction directions[] = {
    {WU_UI_UP, 1, -1}, {WU_UI_DOWN, 1, 1}, {WU_UI_LEFT, 0, -1}, {WU_UI_RIGHT, 0, 1}};

/* A button that works an action is of no use to the keys, which have their own bindings. */
static bool takes_focus(const WuWidget *widget) { return wu_is_pickable(widget) && !widget->spec->action; }

bool wu_can_focus(const WuWidget *widget) { return takes_focus(widget) && wu_is_usable(widget); }

/* Which widgets the keys can stop at. Zeroed: all that take the focus. */
typedef struct Stops {
    const WuWidget *carried;    /* Those that accept this. */
    const WuLayoutWidget *like; /* Those made from this. */
    bool marked;                /* Those that have `focus` in the layout. */
} Stops;

static bool is_stop(const WuWidget *widget, Stops stops) {
    if (stops.carried) return wu_accepts(widget, stops.carried);
    return takes_focus(widget) && (!stops.marked || widget->spec->focus) &&
           (!stops.like || widget->spec == stops.like);
}

static bool may_hold_stops(const WuWidget *widget, Stops stops) {
    return widget->within & (stops.carried ? WU_TRAIT_ACCEPTS : WU_TRAIT_FOCUS);
}

static WuWidget *first_stop(WuWidget *widget, Stops stops);

static WuWidget *first_stop_from(const WuWidget *parent, uint32_t index, Stops stops) {
    WuWidget *found = NULL;
    for (; !found && index < parent->child_count && may_hold_stops(parent, stops); index++)
        found = first_stop(parent->children[index], stops);
    return found;
}

/* In the layout's order. */
static WuWidget *first_stop(WuWidget *widget, Stops stops) {
    if (wu_is_hidden(widget) || widget->disabled) return NULL;
    return is_stop(widget, stops) ? widget : first_stop_from(widget, 0, stops);
}

static WuWidget *stop_after(const WuTree *tree, const WuWidget *widget, Stops stops) {
    WuWidget *found = first_stop_from(widget, 0, stops);
    for (; !found && widget->parent; widget = widget->parent)
        found = first_stop_from(widget->parent, widget->index + 1, stops);
    return found ? found : first_stop(tree->root, stops);
}

/* In a list, it is the next item's like button that takes over, and not its first. */
static WuWidget *stop_within(WuWidget *widget, const WuLayoutWidget *like) {
    WuWidget *found = first_stop(widget, (Stops){.like = like});
    return found ? found : first_stop(widget, (Stops){0});
}

/* The next after a place among a widget's children, or else the last before it, or else the same further out.
 */
static WuWidget *stop_near(const WuWidget *parent, uint32_t index, const WuLayoutWidget *like) {
    WuWidget *found = NULL;
    for (; !found && parent; index = parent->index, parent = parent->parent) {
        if (!wu_is_usable(parent)) continue;
        for (uint32_t i = index; !found && i < parent->child_count; i++)
            found = stop_within(parent->children[i], like);
        for (uint32_t i = index < parent->child_count ? index : parent->child_count; !found && i--;)
            found = stop_within(parent->children[i], like);
    }
    return found;
}

/* NULL if a whole page or panel has gone, which is no reason to think that the player wants what was beside it.
 */
static WuWidget *neighbour_of_lost_focus(const WuTree *tree) {
    if (!tree->focus) {
        bool is_known = tree->vacated_part < tree->layout->widget_count;
        return stop_near(tree->vacated, tree->vacated_index,
                         is_known ? tree->layout->widgets + tree->vacated_part : NULL);
    }
    const WuWidget *gone = tree->focus;
    for (const WuWidget *above = gone; above; above = above->parent)
        if (wu_is_hidden(above) || above->disabled) gone = above;
    if (gone->parent && gone->parent->spec->type == WU_TABS) {
        WuWidget *on_new_page = first_stop_from(gone->parent, 0, (Stops){0});
        return on_new_page ? on_new_page : wu_can_focus(gone->parent) ? gone->parent : NULL;
    }
    bool is_alone = gone == tree->focus || wu_widget_item(gone) >= 0;
    return is_alone ? stop_near(gone->parent, gone->index, tree->focus->spec) : NULL;
}

void wu_form_mend_focus(WuContext *cx, WuOpenForm *form) {
    WuTree *tree = &form->tree;
    if (wu_tree_has(tree, WU_TRAIT_FOCUS) && !(tree->focus && wu_can_focus(tree->focus))) {
        tree->focus = neighbour_of_lost_focus(tree);
        if (tree->focus && wu_last_device(cx) != WU_MOUSE && wu_last_device(cx) != WU_TOUCHSCREEN)
            wu_tree_scroll_to(cx, tree, tree->focus);
        if (!tree->focus) tree->focus = first_stop(tree->root, (Stops){.marked = true});
        if (!tree->focus) tree->focus = first_stop(tree->root, (Stops){0});
        /* A chat line in a HUD mustn't take the game's keys unasked. */
        if (tree->focus && !tree->focus->spec->focus && !form->type->modal && !form->type->navigable)
            form->left_field = tree->focus->id;
    }
    tree->vacated = NULL;
}

void wu_form_move_focus(WuContext *cx, WuOpenForm *form, WuWidget *widget) {
    if (!widget || widget == form->tree.focus) return;
    form->tree.focus = widget;
    form->focused_at = cx->world->clock->tick;
    wu_fire(cx, WuWidgetTouched, {WU_TOUCH_FOCUS});
}

typedef struct Search {
    WuUiWalk walk;
    Stops stops;
    const WuWidget *from;
    WuRect from_rect;
    Direction direction;
    bool wraps;        /* Looks for the furthest in line behind, not the nearest ahead. */
    bool scrolled_out; /* Counts items that a list isn't showing. */
    WuWidget *best;
    float best_cost;
} Search;

/* A fan's cards overlap, so each counts as no wider than the step from one to the next. */
static WuRect rect_for_keys(const WuWidget *widget, const WuUiMap *map) {
    WuRect rect = wu_widget_face(widget);
    for (const WuWidget *child = widget; child->parent; child = child->parent)
        if (wu_is_fan(child->parent))
            rect = wu_rect_around(wu_rect_center(rect),
                                  wu_min(rect.width, child->rect.width + child->parent->flow.gap), rect.height);
    return wu_map_rect(map, rect);
}

/* From the edge of `a` that faces that way to the near edge of `b`. Below 0 if `b` isn't wholly beyond it. */
static float gap(WuRect a, WuRect b, int axis, int sign) {
    return sign > 0 ? wu_rect_start(b, axis) - wu_rect_end(a, axis)
                    : wu_rect_start(a, axis) - wu_rect_end(b, axis);
}

static float aside(WuRect a, WuRect b, int axis) { return wu_max(gap(a, b, !axis, 1), gap(a, b, !axis, -1)); }

static void consider(Search *search, WuWidget *stop, WuRect to) {
    WuRect from = search->from_rect;
    int axis = search->direction.axis, sign = search->direction.sign;
    float overlap_allowed = wu_min(wu_rect_length(from, axis), wu_rect_length(to, axis)) / 2;
    float off_line = aside(from, to, axis);
    if (gap(from, to, axis, search->wraps ? -sign : sign) < -overlap_allowed) return;
    if (search->wraps && off_line >= 0) return;
    /* Of two that are equally far, the one that overlaps more wins. */
    float cost = gap(from, to, axis, sign) + off_line * (off_line > 0 ? SIDEWAYS_COST : 0.001f);
    if (search->best && cost >= search->best_cost) return;
    search->best = stop;
    search->best_cost = cost;
}

static void search_within(Search *search, WuWidget *widget, WuUiMap map);

/* Line by line in the search's direction, until the rest are further than the best so far. */
static void search_along(Search *search, const WuWidget *list, const WuUiMap *map) {
    Direction way = search->direction;
    if (search->wraps && aside(search->from_rect, wu_map_rect(map, list->rect), way.axis) >= 0) return;
    const WuWidget *item = search->wraps ? NULL : search->from;
    while (item && item->parent != list) item = item->parent;
    uint32_t size = wu_line_size(list), lines = list->flow.lines;
    for (uint32_t line = item           ? item->rank / size
                         : way.sign > 0 ? 0
                                        : lines - 1;
         line < lines; line += (uint32_t)way.sign) {
        float nearest = INFINITY;
        for (uint32_t rank = line * size; rank < (line + 1) * size && rank < wu_shown_count(list); rank++) {
            WuWidget *child = wu_place_child(search->walk.cx, search->walk.tree, list, rank);
            nearest =
                wu_min(nearest, gap(search->from_rect, wu_map_rect(map, child->rect), way.axis, way.sign));
            search_within(search, child, *map);
        }
        if (search->best && nearest > search->best_cost + 1) return;
    }
}

static void search_within(Search *search, WuWidget *widget, WuUiMap map) {
    const WuUiWalk *walk = &search->walk;
    if (widget->disabled || !wu_map_enter(walk, widget, &map)) return;
    if (widget != search->from && is_stop(widget, search->stops))
        consider(search, widget, rect_for_keys(widget, &map));
    if (!may_hold_stops(widget, search->stops)) return;
    bool is_long = wu_scrolls(widget) || widget->flow.lines > WU_FEW_LINES;
    if (is_long && search->scrolled_out && wu_list_axis(widget) == search->direction.axis) {
        search_along(search, widget, &map);
        return;
    }
    WuRanks ranks = wu_ranks_in_view(widget, widget->flow.offset, &map, walk->canvas);
    for (uint32_t rank = ranks.begin; rank < ranks.end; rank++)
        search_within(search, wu_place_child(walk->cx, walk->tree, widget, rank), map);
}

/* A list scrolls to its end before the focus leaves it, and past the form's edge the focus goes round. */
static WuWidget *neighbour(WuContext *cx, WuTree *tree, WuWidget *from, Direction direction) {
    Search search = {wu_input_walk(cx, tree),
                     {.carried = tree->carried},
                     from,
                     .direction = direction,
                     .scrolled_out = true};
    WuUiMap map;
    wu_widget_map(&search.walk, from, &map);
    search.from_rect = rect_for_keys(from, &map);
    for (WuWidget *list = from->parent; list && !search.best; list = list->parent)
        if (wu_scrolls(list) && wu_list_axis(list) == direction.axis && wu_widget_map(&search.walk, list, &map))
            search_along(&search, list, &map);
    search.scrolled_out = false;
    if (!search.best) search_within(&search, tree->root, wu_map_zoomed(1));
    search.wraps = search.scrolled_out = true;
    if (!search.best) search_within(&search, tree->root, wu_map_zoomed(1));
    return search.best;
}

static void go_to_stop(WuContext *cx, WuOpenForm *form, WuWidget *stop) {
    if (!stop) return;
    if (form->tree.carried) wu_carry_over(cx, form, stop);
    else wu_form_move_focus(cx, form, stop);
    wu_tree_scroll_to(cx, &form->tree, stop);
}

static WuWidget *present_stop(const WuTree *tree) { return tree->carried ? tree->drop_target : tree->focus; }

static void steer(WuContext *cx, WuOpenForm *form, Direction direction) {
    WuTree *tree = &form->tree;
    WuWidget *from = present_stop(tree);
    if (!tree->carried && direction.axis == 0 && wu_step_control(cx, from, direction.sign)) return;
    if (!tree->carried && wu_list_axis(from) == direction.axis &&
        wu_scroll_by_steps(cx, tree, from, direction.sign))
        return;
    wu_tree_scroll_to(cx, tree, from);
    go_to_stop(cx, form, neighbour(cx, tree, from, direction));
}

/* In a list of slots, a thing sets out from its neighbour. Anything else goes to the layout's first target. */
static WuWidget *first_target(const WuTree *tree, const WuWidget *carried) {
    Stops stops = {.carried = carried};
    const WuWidget *item = carried;
    while (item->parent && item->parent->spec->type != WU_LIST) item = item->parent;
    WuWidget *found = item->parent ? first_stop_from(item->parent, item->index + 1, stops) : NULL;
    for (uint32_t i = item->index; !found && item->parent && may_hold_stops(item->parent, stops) && i--;)
        found = first_stop(item->parent->children[i], stops);
    return found ? found : first_stop(tree->root, stops);
}

static void accept(WuContext *cx, WuOpenForm *form) {
    WuTree *tree = &form->tree;
    if (tree->carried) {
        wu_drop(cx, tree, false);
        return;
    }
    WuWidget *target = wu_draggable_around(tree->focus) == tree->focus ? first_target(tree, tree->focus) : NULL;
    if (target) wu_pick_up(cx, tree, tree->focus, WU_CARRIED_BY_KEYS, (WuVec2){0, 0});
    else wu_press_control(cx, tree->focus);
    go_to_stop(cx, form, target);
}

/* A focus that is in the list goes as many items as the list does. */
static void turn_page(WuContext *cx, WuOpenForm *form, WuWidget *list, int way) {
    WuTree *tree = &form->tree;
    WuWidget *item = tree->carried ? NULL : tree->focus;
    while (item && item->parent != list) item = item->parent;
    uint32_t step = wu_scroll_by_page(cx, tree, list, way) * wu_line_size(list), shown = wu_shown_count(list);
    if (!item || !step || wu_is_hidden(item)) return;
    uint32_t rank = wu_rank_of(item);
    rank = way > 0 ? (step < shown - rank ? rank + step : shown - 1) : step < rank ? rank - step : 0;
    go_to_stop(cx, form, stop_near(list, wu_place_child(cx, tree, list, rank)->index, tree->focus->spec));
}

static void take_page_action(WuContext *cx, WuOpenForm *form, WuWidget *widget, const char *action, int way) {
    if (!action) return;
    bool is_new = wu_take_press(cx, action);
    if (widget->spec->type != WU_TABS && wu_repeated(cx, action)) turn_page(cx, form, widget, way);
    else if (is_new) wu_step_control(cx, widget, way);
}

static void switch_pages(WuContext *cx, WuOpenForm *form, WuWidget *widget) {
    if (wu_is_hidden(widget) || widget->disabled) return;
    take_page_action(cx, form, widget, widget->spec->previous, -1);
    take_page_action(cx, form, widget, widget->spec->next, 1);
    for (uint32_t i = 0; widget->within & WU_TRAIT_SWITCHED && i < widget->child_count; i++)
        switch_pages(cx, form, widget->children[i]);
}

static void take_keys(WuWorld *world, WuOpenForm *form) {
    WuContext cx = wu_actor_context(world, form->self.index);
    WuTree *tree = &form->tree;
    wu_form_mend_focus(&cx, form);
    if (tree->carried && tree->carrier != WU_CARRIED_BY_KEYS) return;
    if (tree->carried && !tree->drop_target) go_to_stop(&cx, form, first_target(tree, tree->carried));
    if (tree->carried && (!tree->drop_target || wu_take_press(&cx, WU_UI_CANCEL))) wu_drop(&cx, tree, true);
    if (!wu_input_active(world)) return;
    wu_form_take_cancel(&cx);
    if (wu_tree_has(tree, WU_TRAIT_SWITCHED)) {
        switch_pages(&cx, form, tree->root);
        wu_form_mend_focus(&cx, form);
        wu_form_mend_carry(&cx, form);
    }
    if (!tree->focus && !form->type->modal) return;

    for (size_t i = 0; i < WU_COUNT(directions); i++) {
        const char *action = directions[i].action;
        /* A key that was down before the form opened doesn't repeat into it. */
        if (wu_take_press(&cx, action)) form->repeating = action;
        if (present_stop(tree) && form->repeating && strcmp(form->repeating, action) == 0 &&
            wu_repeated(&cx, action))
            steer(&cx, form, directions[i]);
    }
    if (wu_take_press(&cx, WU_UI_NEXT) && present_stop(tree))
        go_to_stop(&cx, form, stop_after(tree, present_stop(tree), (Stops){.carried = tree->carried}));
    if (present_stop(tree) && wu_take_press(&cx, WU_UI_ACCEPT)) accept(&cx, form);
}

/* Players' own forms come first, so that anyone's form below them doesn't get the presses that they take. */
void wu_forms_take_keys(WuWorld *world) {
    WuContext root = wu_root_context(world);
    for (int player = WU_MAX_PLAYERS; player >= WU_ANYONE; player--) {
        WuOpenForm *form = !player || wu_player_joined(&root, player) ? wu_form_with_keys(world, player) : NULL;
        if (form && wu_form_player(world, form) == player) take_keys(world, form);
    }
}
