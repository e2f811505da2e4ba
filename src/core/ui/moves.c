/* The calls that move, size, scale and turn a widget, by path and by reference. */
#include "ui/forms.h"
#include "ui/state.h"

#define LONGEST 1e6f
#define LARGEST_SCALE 1000.0f

/* NULL if memory runs out. The tick's first change keeps the pose before it, to draw the motion from. */
static WuUiPose *pose_to_change(WuWorld *world, WuWidget *widget, unsigned set) {
    WuVec2 offset = wu_widget_offset(widget);
    bool was_posed = wu_extras_if(widget, WU_SET_POSE);
    WuWidgetExtras *extras = wu_widget_extras(world->heap, widget, WU_SET_POSE | set);
    if (!extras) return NULL;
    extras->pose.at = offset;
    if (!was_posed || extras->posed_at != world->clock->tick) extras->pose_before = extras->pose;
    extras->posed_at = world->clock->tick;
    return &extras->pose;
}

static bool write_pose(WuWorld *world, WuWidget *widget, WuWidgetProperty property, WuVec2 value) {
    WuUiPose *pose = pose_to_change(world, widget, property == WU_WIDGET_POSITION ? WU_SET_POSITION : 0);
    if (!pose) return false;
    value = (WuVec2){wu_clamp(value.x, -LONGEST, LONGEST), wu_clamp(value.y, -LONGEST, LONGEST)};
    if (property == WU_WIDGET_POSITION) pose->at = value;
    else if (property == WU_WIDGET_SCALE) pose->scale = wu_clamp(value.x, 0, LARGEST_SCALE);
    else pose->turn = value.x;
    /* One that has only just appeared was nowhere before. */
    for (const WuWidget *above = widget; above; above = above->parent)
        if (above->shown_at == world->clock->tick) widget->extras->pose_before = *pose;
    return true;
}

static bool write_size(WuWorld *world, WuWidget *widget, WuVec2 size) {
    WuWidgetExtras *extras = wu_widget_extras(world->heap, widget, WU_SET_WIDTH | WU_SET_HEIGHT);
    if (!extras) return false;
    extras->size = (WuVec2){wu_clamp(size.x, 0, LONGEST), wu_clamp(size.y, 0, LONGEST)};
    wu_widget_displaced(widget);
    return true;
}

static bool write_property(WuWorld *world, WuWidget *widget, WuWidgetProperty property, WuVec2 value) {
    if (property == WU_WIDGET_SIZE) return write_size(world, widget, value);
    if (property != WU_WIDGET_OPACITY) return write_pose(world, widget, property, value);
    widget->opacity = wu_clamp(value.x, 0, 1);
    return true;
}

static WuVec2 read_property(WuContext *cx, WuTree *tree, WuWidget *widget, WuWidgetProperty property) {
    WuUiPose pose = wu_extras_if(widget, WU_SET_POSE) ? widget->extras->pose : (WuUiPose){.scale = 1};
    switch (property) {
    case WU_WIDGET_POSITION: wu_tree_follow_view(cx, tree); return wu_widget_offset(widget);
    case WU_WIDGET_SIZE:
        wu_widget_place(cx, tree, widget);
        return (WuVec2){widget->rect.width, widget->rect.height};
    case WU_WIDGET_SCALE: return (WuVec2){pose.scale, 0};
    case WU_WIDGET_TURN: return (WuVec2){pose.turn, 0};
    default: return (WuVec2){widget->opacity, 0};
    }
}

bool wu_widget_ref(WuContext *cx, const char *path, WuWidgetRef *ref) {
    const WuWidget *widget = wu_find_widget(cx, path);
    *ref = widget ? (WuWidgetRef){cx->self, widget->id} : (WuWidgetRef){0};
    return widget != NULL;
}

static WuTree *tree_of_ref(const WuWorld *world, WuWidgetRef ref) {
    WuOpenForm *form = wu_actor_alive(world, ref.form) ? wu_form_find(world, ref.form) : NULL;
    return form ? &form->tree : NULL;
}

bool wu_widget_read(WuWorld *world, WuWidgetRef ref, WuWidgetProperty property, WuVec2 *value) {
    WuTree *tree = tree_of_ref(world, ref);
    WuWidget *widget = tree ? wu_tree_find(tree, ref.id) : NULL;
    WuContext root = wu_root_context(world);
    if (widget) *value = read_property(&root, tree, widget, property);
    return widget != NULL;
}

bool wu_widget_write(WuWorld *world, WuWidgetRef ref, WuWidgetProperty property, WuVec2 value) {
    WuTree *tree = tree_of_ref(world, ref);
    WuWidget *widget = tree ? wu_tree_find(tree, ref.id) : NULL;
    return widget && write_property(world, widget, property, value);
}

/* The root has no parent to be placed in. */
static WuWidget *find_movable(WuContext *cx, const char *path) {
    WuWidget *widget = wu_find_widget(cx, path);
    return !widget || widget->parent || wu_wrong_widget(cx, path, "inside the form: it is the whole of it")
               ? widget
               : NULL;
}

static WuWidget *set(WuContext *cx, const char *path, WuWidgetProperty property, WuVec2 value) {
    WuWidget *widget = property == WU_WIDGET_SIZE ? find_movable(cx, path) : wu_find_widget(cx, path);
    bool taken = wu_takes_number(cx, widget, path, value.x) && wu_takes_number(cx, widget, path, value.y);
    return taken && write_property(cx->world, widget, property, value) ? widget : NULL;
}

static WuVec2 get(WuContext *cx, const char *path, WuWidgetProperty property) {
    WuWidget *widget = wu_find_widget(cx, path);
    return widget ? read_property(cx, wu_tree_of(cx), widget, property) : (WuVec2){0, 0};
}

bool wu_set_widget_position(WuContext *cx, const char *path, WuVec2 position) {
    return set(cx, path, WU_WIDGET_POSITION, position) != NULL;
}

bool wu_set_widget_size(WuContext *cx, const char *path, WuVec2 size) {
    WuWidget *widget = set(cx, path, WU_WIDGET_SIZE, size);
    if (widget)
        widget->extras->set &= (uint16_t) ~((size.x < 0 ? WU_SET_WIDTH : 0) | (size.y < 0 ? WU_SET_HEIGHT : 0));
    return widget != NULL;
}

bool wu_set_widget_scale(WuContext *cx, const char *path, float scale) {
    return set(cx, path, WU_WIDGET_SCALE, (WuVec2){scale, 0}) != NULL;
}

bool wu_set_widget_turn(WuContext *cx, const char *path, float turn) {
    return set(cx, path, WU_WIDGET_TURN, (WuVec2){turn, 0}) != NULL;
}

WuVec2 wu_widget_position(WuContext *cx, const char *path) { return get(cx, path, WU_WIDGET_POSITION); }
WuVec2 wu_widget_size(WuContext *cx, const char *path) { return get(cx, path, WU_WIDGET_SIZE); }
float wu_widget_scale(WuContext *cx, const char *path) { return get(cx, path, WU_WIDGET_SCALE).x; }
float wu_widget_turn(WuContext *cx, const char *path) { return get(cx, path, WU_WIDGET_TURN).x; }

static WuVec2 center_of(WuContext *cx, WuWidget *widget) {
    return wu_rect_center(wu_widget_bounds(cx, wu_tree_of(cx), widget));
}

WuVec2 wu_widget_position_over(WuContext *cx, const char *path, const char *other) {
    WuWidget *widget = find_movable(cx, path), *goal = wu_find_widget(cx, other);
    if (!widget || !goal) return (WuVec2){0, 0};
    WuVec2 to = wu_widget_point(cx, wu_tree_of(cx), widget->parent, center_of(cx, goal));
    WuVec2 from = wu_widget_point(cx, wu_tree_of(cx), widget->parent, center_of(cx, widget));
    return wu_vec2_add(wu_widget_offset(widget), wu_vec2_subtract(to, from));
}

bool wu_glide_from(WuContext *cx, const char *path, const char *other) {
    WuWidget *widget = find_movable(cx, path), *start = other ? wu_find_widget(cx, other) : NULL;
    if (!widget || (other && !start)) return false;
    WuTree *tree = wu_tree_of(cx);
    wu_glide_begin(cx, tree, widget,
                   start ? center_of(cx, start) : wu_vec2_add(tree->carried_at, tree->carried_by));
    return true;
}

bool wu_widget_follow(WuContext *cx, WuWidget *widget, WuEntity entity, WuVec3 offset) {
    WuWidgetExtras *extras = wu_widget_extras(cx->world->heap, widget, WU_SET_FOLLOW);
    if (!extras) return false;
    extras->followed = entity;
    extras->follow_offset = offset;
    if (wu_is_null(entity)) extras->set &= (uint16_t)~WU_SET_FOLLOW;
    wu_widget_note_traits(widget);
    return true;
}

bool wu_set_widget_follow(WuContext *cx, const char *path, WuEntity entity, WuVec3 offset) {
    WuWidget *widget = find_movable(cx, path);
    if (!wu_takes_number(cx, widget, path, wu_length(offset))) return false;
    if (widget->parent->spec->follows) return wu_wrong_widget(cx, path, "free to follow another entity");
    return wu_widget_follow(cx, widget, entity, offset);
}
