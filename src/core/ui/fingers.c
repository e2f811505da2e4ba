/* Fingers on forms. Each belongs to what it came down on until it lifts: a control, a list, a stick, a button
 * that works an action, or else the game, as its pointer.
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

/* One finger in one tick, with what it holds. Points are on that form's canvas. */
typedef struct Grip {
    WuContext cx;
    WuOpenForm *form;
    WuWidget *widget;
    WuFingerHold *hold;
    WuVec2 at, moved; /* From the hold's origin. */
} Grip;

static WuVec2 on_canvas(const WuTree *tree, WuVec2 point) {
    return (WuVec2){point.x * tree->root->rect.width, point.y * tree->root->rect.height};
}

static float length_of(WuVec2 v) { return sqrtf(v.x * v.x + v.y * v.y); }

static WuWidget *held_by(WuWidget *widget, uint8_t finger) {
    if (widget->finger == finger) return widget;
    WuWidget *found = NULL;
    for (uint32_t i = 0; !found && i < widget->child_count; i++) found = held_by(widget->children[i], finger);
    return found;
}

static WuWidget *scrolling_list(WuWidget *widget) {
    while (widget && !widget->last_scroll) widget = widget->parent;
    return widget;
}

static void take_hold(WuWorld *world, WuOpenForm *form, WuWidget *widget, uint8_t finger) {
    WuFingerHold *hold = &world->forms->holds[finger - 1];
    if (widget->finger || !wu_is_usable(widget)) return;
    widget->finger = finger;
    hold->form = form->self;
    hold->role = widget->spec->action ? WU_HOLD_ACTION : WU_HOLD_UNDECIDED;
    form->focused_at = world->clock->tick;
    if (wu_can_focus(widget)) form->tree.focus = widget;
    if (widget->spec->type != WU_STICK || widget->placed->floating) return;
    WuVec2 center = wu_rect_center(widget->rect), canvas = on_canvas(&form->tree, (WuVec2){1, 1});
    hold->origin = (WuVec2){center.x / canvas.x, center.y / canvas.y};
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
    if (wu_input_give_up_rebinding(world, input)) return;
    for (uint32_t i = forms->order.count; i--;) {
        WuOpenForm *form = forms->order.items[i];
        if (!wu_form_is_open(world, form) || form->paused) continue;
        WuContext cx = wu_actor_context(world, form->self.index);
        wu_tree_arrange(&cx, &form->tree);
        WuWidget *root = form->tree.targets ? form->tree.root : NULL;
        WuWidget *target = root ? wu_target_at(root, on_canvas(&form->tree, at), 0, true) : NULL;
        if (root && !target) target = wu_target_at(root, on_canvas(&form->tree, at), SLOP, true);
        if (target) take_hold(world, form, target, finger);
        if (target || form->type->modal) return;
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
    float radius = wu_max(1, wu_stick_radius(grip->widget)), distance = length_of(grip->moved) / radius;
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

/* Once the finger has gone some way, that says whether it meant the control or the list that it is in. */
static void decide(Grip *grip) {
    WuWidget *list = scrolling_list(grip->widget);
    bool slides = grip->widget->spec->type == WU_SLIDER &&
                  wu_is_on_track(grip->widget, grip->at.x - grip->moved.x + SLOP);
    bool is_upward = fabsf(grip->moved.y) > fabsf(grip->moved.x), has_gone = length_of(grip->moved) > SLOP;
    if (slides && (!list || (has_gone && !is_upward))) {
        grip->hold->role = WU_HOLD_SLIDER;
    } else if (list && has_gone && is_upward == wu_list_axis(list) && (!list->finger || list == grip->widget)) {
        uint8_t finger = grip->widget->finger;
        grip->widget->finger = 0;
        grip->widget = list;
        list->finger = finger;
        grip->hold->role = WU_HOLD_LIST;
        grip->hold->scroll = list->scroll < list->last_scroll ? list->scroll : list->last_scroll;
    }
}

static void drag_list(const Grip *grip) {
    WuWidget *list = grip->widget;
    int axis = wu_list_axis(list);
    float line = list->placed->gap;
    for (uint32_t i = 0; i < list->child_count; i++) {
        if (wu_is_hidden(list->children[i])) continue;
        line += wu_rect_length(list->children[i]->rect, axis);
        break;
    }
    float lines = (axis ? grip->moved.y : grip->moved.x) / wu_max(1, line);
    wu_scroll_list(&grip->form->tree, list, (float)grip->hold->scroll - lines);
}

static void tap(Grip *grip) {
    WuWidget *widget = grip->widget;
    bool stayed = length_of(grip->moved) <= SLOP;
    if (widget->spec->type == WU_SLIDER) {
        if (stayed && wu_is_on_track(widget, grip->at.x + SLOP)) wu_drag_slider(&grip->cx, widget, grip->at.x);
    } else if (wu_is_control(widget) && (stayed || wu_rect_holds(widget->rect, grip->at, SLOP))) {
        wu_press_control(&grip->cx, widget);
    }
}

static void work(Grip *grip, WuInput *input, bool down) {
    WuFingerHold *hold = grip->hold;
    if (hold->role == WU_HOLD_UNDECIDED) decide(grip);
    switch (hold->role) {
    case WU_HOLD_UNDECIDED:
        if (!down) tap(grip);
        break;
    case WU_HOLD_SLIDER: wu_drag_slider(&grip->cx, grip->widget, grip->at.x); break;
    case WU_HOLD_LIST: drag_list(grip); break;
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
    Grip grip = {.form = wu_form_find(world, hold->form), .hold = hold};
    WuTree *tree = grip.form && wu_form_is_open(world, grip.form) ? &grip.form->tree : NULL;
    grip.widget = tree && tree->root ? held_by(tree->root, finger) : NULL;
    if (!grip.widget) {
        hold->role = WU_HOLD_NOTHING;
        return;
    }
    grip.cx = wu_actor_context(world, hold->form.index);
    wu_tree_arrange(&grip.cx, tree);
    grip.at = on_canvas(tree, hold->at);
    grip.moved = on_canvas(tree, (WuVec2){hold->at.x - hold->origin.x, hold->at.y - hold->origin.y});
    if (!is_lost && is_within_reach(world, grip.form) && wu_is_usable(grip.widget)) work(&grip, input, down);
    else if (hold->role != WU_HOLD_ACTION || is_lost) hold->role = WU_HOLD_NOTHING;
    if (!down || hold->role == WU_HOLD_NOTHING) grip.widget->finger = 0;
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

WuStickPose wu_stick_pose(const WuForms *forms, const WuTree *tree, const WuWidget *stick) {
    WuVec2 center = wu_rect_center(stick->rect);
    if (!stick->finger) return (WuStickPose){center, center};
    const WuFingerHold *hold = &forms->holds[stick->finger - 1];
    WuVec2 at = on_canvas(tree, hold->at);
    if (stick->placed->floating) center = on_canvas(tree, hold->origin);
    WuVec2 moved = {at.x - center.x, at.y - center.y};
    float share = wu_min(1, REACH * wu_stick_radius(stick) / wu_max(1, length_of(moved)));
    return (WuStickPose){center, {center.x + moved.x * share, center.y + moved.y * share}};
}
