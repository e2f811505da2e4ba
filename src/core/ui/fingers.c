/* Fingers on forms. Each belongs to what it came down on until it lifts: a control, a list, a stick, a button
 * that works an action, something to carry or to read a tooltip of, or else the game, as its pointer.
 *
 * This runs before the tick's input is read, so that sticks and buttons can add to it. A finger therefore meets
 * the layout that was on screen when it came down, even if it is the touch that brings on another. */
#include "input/input.h"
#include "ui/forms.h"
#include "ui/state.h"

/* On the form's canvas: how far a finger can wander and still tap, and how near to a control counts as on it.
 */
#define SLOP 14.0f
/* Shares of a stick's radius. It is pushed fully once the knob's centre is REACH from its own. */
#define DEAD_ZONE 0.1f
#define REACH 0.7f
enum { LONG_PRESS_TICKS = 24 };

/* One finger in one tick, with what it holds. Points lie as that widget's rectangle does. */
typedef struct Grip {
    WuContext cx;
    WuOpenForm *form;
    WuWidget *widget;
    WuFingerHold *hold;
    WuVec2 at, moved; /* From the hold's origin. */
    uint8_t finger;
} Grip;

static WuVec2 on_canvas(const WuTree *tree, WuVec2 point) {
    return (WuVec2){point.x * tree->root->rect.width, point.y * tree->root->rect.height};
}

static void hold_widget(WuTree *tree, WuWidget *widget, uint8_t finger) {
    WuWidget **held = &tree->held[finger - 1];
    if (*held) (*held)->finger = 0;
    *held = widget;
    if (widget) widget->finger = finger;
}

/* The nearest that scrolls along an axis, or with -1 along either. */
static WuWidget *scrolling_list(WuWidget *widget, int axis) {
    while (widget && !(wu_scrolls(widget) && (axis < 0 || wu_list_axis(widget) == axis)))
        widget = widget->parent;
    return widget;
}

static void hold_list(WuContext *cx, WuTree *tree, WuWidget *list, uint8_t finger) {
    WuFingerHold *hold = &cx->world->forms->holds[finger - 1];
    hold_widget(tree, list, finger);
    hold->role = WU_HOLD_LIST;
    tree->tipped = NULL;
    wu_scroll_grab(cx, tree, list, on_canvas(tree, hold->origin), true);
}

static void take_hold(WuContext *cx, WuOpenForm *form, WuWidget *widget, uint8_t finger) {
    WuTree *tree = &form->tree;
    WuFingerHold *hold = &cx->world->forms->holds[finger - 1];
    WuWidget *list = scrolling_list(widget, -1);
    hold->form = form->self;
    if (list && !list->finger && wu_is_coasting(cx, list)) {
        hold_list(cx, tree, list, finger);
        return;
    }
    if (widget->finger || (widget->spec->action && !wu_is_usable(widget))) return;
    hold_widget(tree, widget, finger);
    /* One that is disabled can still tell why, or be the handle that its list is dragged by. */
    hold->role = widget->spec->action   ? WU_HOLD_ACTION
                 : wu_is_usable(widget) ? WU_HOLD_UNDECIDED
                                        : WU_HOLD_DISABLED;
    form->focused_at = cx->world->clock->tick;
    /* A field waits for the tap, or a scroll that began on it would bring up a phone's keyboard. */
    if (wu_can_focus(widget) && widget->spec->type != WU_TEXT_FIELD) tree->focus = widget;
    if (widget->spec->type != WU_STICK || widget->placed->floating) return;
    WuVec2 center = wu_rect_center(wu_widget_bounds(cx, tree, widget)),
           canvas = on_canvas(tree, (WuVec2){1, 1});
    hold->origin = (WuVec2){wu_clamp(center.x / canvas.x, -WU_FURTHEST_POINTER, WU_FURTHEST_POINTER),
                            wu_clamp(center.y / canvas.y, -WU_FURTHEST_POINTER, WU_FURTHEST_POINTER)};
}

/* Whether the finger is the form's. */
static bool touch_form(WuContext *cx, WuOpenForm *form, uint8_t finger) {
    WuTree *tree = &form->tree;
    if (!tree->root) return false;
    wu_tree_arrange(cx, tree);
    WuVec2 point = on_canvas(tree, cx->world->forms->holds[finger - 1].at);
    WuWidget *target = wu_widget_at(cx, tree, point, 0, WU_SOUGHT_BY_FINGER);
    WuWidget *explained = wu_widget_at(cx, tree, point, 0, WU_SOUGHT_TOOLTIP);
    if (!target) target = explained;
    if (!target) target = wu_widget_at(cx, tree, point, SLOP, WU_SOUGHT_BY_FINGER);
    if (!target) return false;
    tree->tipped = NULL;
    if (!target->spec->action) wu_tooltip_point(cx, tree, explained ? explained : target);
    take_hold(cx, form, target, finger);
    return true;
}

static bool has_role(const WuForms *forms, WuHoldRole role) {
    for (size_t i = 0; i < WU_MAX_FINGERS; i++)
        if (forms->holds[i].role == role) return true;
    return false;
}

static void come_down(WuWorld *world, WuInput *input, uint8_t finger) {
    WuForms *forms = world->forms;
    WuVec2 at = input->fingers[finger - 1].at;
    forms->holds[finger - 1] = (WuFingerHold){.role = WU_HOLD_NOTHING, .origin = at, .at = at};
    if (wu_input_give_up_rebinding(world, input) || wu_input_is_wary(world)) return;
    for (uint32_t i = forms->order.count; i--;) {
        WuOpenForm *form = forms->order.items[i];
        if (!wu_form_is_open(world, form) || form->paused) continue;
        WuContext cx = wu_actor_context(world, form->self.index);
        if (touch_form(&cx, form, finger) || form->type->modal) return;
    }
    if (!has_role(forms, WU_HOLD_POINTER)) forms->holds[finger - 1].role = WU_HOLD_POINTER;
}

/* A captured pointer only turns the view: across its shorter side is a thousand mouse counts. */
static void point(WuWorld *world, WuInput *input, const WuFingerHold *hold, WuFinger finger) {
    WuContext root = wu_root_context(world);
    if (wu_pointer_captured(&root)) {
        input->look.x += (finger.at.x - hold->at.x) * wu_max(1, wu_aspect(&root));
        input->look.y += (finger.at.y - hold->at.y) * wu_max(1, 1 / wu_aspect(&root));
        return;
    }
    input->pointer = finger.at;
    if (finger.down) wu_input_press_control(world, input, "MouseLeft");
}

/* The push lasts through the tick in which the finger lifts, so that what is thrown on release is still aimed.
 */
static void push_stick(Grip *grip, WuInput *input, bool down) {
    const WuLayoutWidget *spec = grip->widget->placed;
    float radius = wu_max(1, wu_stick_radius(grip->widget)), distance = wu_vec2_length(grip->moved) / radius;
    if (distance > DEAD_ZONE) {
        float push = wu_min(1, (distance - DEAD_ZONE) / (REACH - DEAD_ZONE)) / (distance * radius);
        wu_input_push_stick(&grip->cx, input, spec->action,
                            (WuVec2){grip->moved.x * push, -grip->moved.y * push});
    }
    if (down && spec->press) wu_input_press(&grip->cx, input, spec->press);
    /* A floating stick trails the finger, so that turning back never takes a long way. */
    if (!spec->floating || distance <= 1) return;
    WuFingerHold *hold = grip->hold;
    hold->origin = (WuVec2){wu_lerp(hold->at.x, hold->origin.x, 1 / distance),
                            wu_lerp(hold->at.y, hold->origin.y, 1 / distance)};
}

/* Once the finger has gone some way, that says whether it meant the control, the list that it is in, or to
 * carry something. After a long press it never means the list, so what is in one can be dragged along it. */
static void decide(Grip *grip) {
    WuTree *tree = &grip->form->tree;
    bool is_usable = grip->hold->role == WU_HOLD_UNDECIDED;
    bool is_upward = fabsf(grip->moved.y) > fabsf(grip->moved.x), has_gone = wu_vec2_length(grip->moved) > SLOP;
    bool slides = is_usable && grip->widget->spec->type == WU_SLIDER &&
                  wu_is_on_track(grip->widget, grip->at.x - grip->moved.x + SLOP);
    WuWidget *list = scrolling_list(grip->widget, is_upward);
    WuWidget *draggable = is_usable && !tree->carried ? wu_draggable_around(grip->widget) : NULL;
    if (draggable && draggable->finger && draggable != grip->widget) draggable = NULL;
    if (slides && (!scrolling_list(grip->widget, -1) || (has_gone && !is_upward))) {
        grip->hold->role = WU_HOLD_SLIDER;
        tree->tipped = NULL;
    } else if (has_gone && draggable && (!list || grip->hold->ticks >= LONG_PRESS_TICKS)) {
        hold_widget(tree, grip->widget = draggable, grip->finger);
        grip->hold->role = WU_HOLD_CARRY;
        wu_pick_up(&grip->cx, tree, draggable, WU_CARRIED_BY_FINGER, on_canvas(tree, grip->hold->origin));
    } else if (has_gone && list && (!list->finger || list == grip->widget)) {
        hold_list(&grip->cx, tree, grip->widget = list, grip->finger);
    } else if (!has_gone && grip->hold->ticks < LONG_PRESS_TICKS) {
        grip->hold->ticks++;
    }
}

/* A finger that has waited for a tooltip only meant to read it. */
static void tap(Grip *grip) {
    WuWidget *widget = grip->widget;
    bool stayed = wu_vec2_length(grip->moved) <= SLOP;
    if (wu_tooltip_shows(&grip->cx, &grip->form->tree)) return;
    if (widget->spec->type == WU_SLIDER) {
        if (stayed && wu_is_on_track(widget, grip->at.x + SLOP)) wu_drag_slider(&grip->cx, widget, grip->at.x);
    } else if (stayed || wu_rect_holds(wu_widget_face(widget), grip->at, SLOP)) {
        wu_click_control(&grip->cx, widget, grip->at.x);
    }
}

static void carry(Grip *grip, bool down) {
    WuTree *tree = &grip->form->tree;
    if (tree->carried != grip->widget) {
        grip->hold->role = WU_HOLD_NOTHING;
        return;
    }
    wu_carry_to(&grip->cx, grip->form, on_canvas(tree, grip->hold->at));
    if (!down) wu_drop(&grip->cx, tree, false);
}

static void work(Grip *grip, WuInput *input, bool down) {
    WuFingerHold *hold = grip->hold;
    WuTree *tree = &grip->form->tree;
    if (hold->role == WU_HOLD_UNDECIDED || hold->role == WU_HOLD_DISABLED) decide(grip);
    switch (hold->role) {
    case WU_HOLD_UNDECIDED:
        if (!down) tap(grip);
        break;
    case WU_HOLD_SLIDER: wu_drag_slider(&grip->cx, grip->widget, grip->at.x); break;
    case WU_HOLD_LIST: wu_scroll_hold(&grip->cx, tree, grip->widget, on_canvas(tree, hold->at)); break;
    case WU_HOLD_CARRY: carry(grip, down); break;
    default:
        if (grip->widget->spec->type == WU_STICK) push_stick(grip, input, down);
        else if (down && grip->widget->spec->action)
            wu_input_press(&grip->cx, input, grip->widget->spec->action);
        break;
    }
}

static bool is_within_reach(const WuWorld *world, const WuOpenForm *form) {
    for (uint32_t i = world->forms->order.count; world->forms->order.items[--i] != form;) {
        const WuOpenForm *above = world->forms->order.items[i];
        if (above->type->modal && !above->paused && wu_form_is_open(world, above)) return false;
    }
    return !form->paused;
}

/* A stick or an action's button that a menu covers waits under the finger, as a held key does. */
static void follow_widget(WuWorld *world, WuInput *input, uint8_t finger, bool down, bool is_lost) {
    WuFingerHold *hold = &world->forms->holds[finger - 1];
    Grip grip = {.form = wu_form_find(world, hold->form), .hold = hold, .finger = finger};
    WuTree *tree = grip.form && wu_form_is_open(world, grip.form) ? &grip.form->tree : NULL;
    grip.widget = tree ? tree->held[finger - 1] : NULL;
    if (!grip.widget) {
        hold->role = WU_HOLD_NOTHING;
        return;
    }
    grip.cx = wu_actor_context(world, hold->form.index);
    wu_tree_arrange(&grip.cx, tree);
    grip.at = wu_widget_point(&grip.cx, tree, grip.widget, on_canvas(tree, hold->at));
    grip.moved =
        wu_vec2_subtract(grip.at, wu_widget_point(&grip.cx, tree, grip.widget, on_canvas(tree, hold->origin)));
    bool goes_on = !is_lost && is_within_reach(world, grip.form) &&
                   (hold->role == WU_HOLD_DISABLED || wu_is_usable(grip.widget));
    if (goes_on) work(&grip, input, down);
    if (hold->role == WU_HOLD_LIST && (!goes_on || !down)) wu_scroll_let_go(&grip.cx, tree, grip.widget);
    if (!goes_on && (hold->role != WU_HOLD_ACTION || is_lost)) hold->role = WU_HOLD_NOTHING;
    if (!down || hold->role == WU_HOLD_NOTHING) hold_widget(tree, NULL, finger);
}

static void follow_finger(WuWorld *world, WuInput *input, uint8_t number) {
    WuFingerHold *hold = &world->forms->holds[number - 1];
    WuFinger *finger = &input->fingers[number - 1];
    if (!hold->role && !finger->down) return;
    /* A zeroed finger was never seen to lift, as when it was down in a save. It presses nothing. */
    bool is_placed = finger->down || finger->at.x != 0 || finger->at.y != 0;
    if (!is_placed || !wu_input_is_sane(finger->at)) finger->at = hold->at;
    if (!hold->role) come_down(world, input, number);
    if (hold->role == WU_HOLD_POINTER) point(world, input, hold, *finger);
    hold->at = finger->at;
    if (hold->role > WU_HOLD_POINTER)
        follow_widget(world, input, number, finger->down, input->focus_lost || !is_placed);
    if (!finger->down) *hold = (WuFingerHold){0};
}

static const char *action_under_mouse(const WuOpenForm *form) {
    return form->tree.pressed ? form->tree.pressed->spec->action : NULL;
}

static bool is_touched(const WuForms *forms, const WuInput *input) {
    for (size_t i = 0; i < WU_MAX_FINGERS; i++)
        if (forms->holds[i].role || (input && input->fingers[i].down)) return true;
    for (uint32_t i = 0; i < forms->order.count; i++)
        if (action_under_mouse(forms->order.items[i])) return true;
    return false;
}

const WuInput *wu_forms_take_fingers(WuWorld *world, const WuInput *input, WuInput *storage) {
    WuForms *forms = world->forms;
    if (!is_touched(forms, input)) return input;
    *storage = input ? *input : wu_input_at_rest(world);
    for (uint8_t number = 1; number <= WU_MAX_FINGERS; number++) follow_finger(world, storage, number);
    for (uint32_t i = 0; i < forms->order.count; i++) {
        const WuOpenForm *form = forms->order.items[i];
        if (!action_under_mouse(form) || !wu_form_is_open(world, form) || storage->focus_lost) continue;
        WuContext cx = wu_actor_context(world, form->self.index);
        wu_input_press(&cx, storage, action_under_mouse(form));
    }
    return storage;
}

bool wu_finger_points(WuWorld *world) {
    WuContext root = wu_root_context(world);
    return has_role(world->forms, WU_HOLD_POINTER) || wu_released(&root, WU_CLICK);
}

WuStickPose wu_stick_pose(const WuForms *forms, const WuTree *tree, const WuWidget *stick, const WuUiMap *map) {
    WuVec2 center = wu_rect_center(stick->rect);
    if (!stick->finger) return (WuStickPose){center, center};
    const WuFingerHold *hold = &forms->holds[stick->finger - 1];
    WuVec2 canvas = tree->canvas,
           at = wu_unmap_point(map, (WuVec2){hold->at.x * canvas.x, hold->at.y * canvas.y});
    if (stick->placed->floating)
        center = wu_unmap_point(map, (WuVec2){hold->origin.x * canvas.x, hold->origin.y * canvas.y});
    WuVec2 moved = {at.x - center.x, at.y - center.y};
    float share = wu_min(1, REACH * wu_stick_radius(stick) / wu_max(1, wu_vec2_length(moved)));
    return (WuStickPose){center, {center.x + moved.x * share, center.y + moved.y * share}};
}
