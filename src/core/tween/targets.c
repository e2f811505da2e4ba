/* What a tween can move: poses, looks and widgets. Fields have a file of their own. */
#include "tween/state.h"

#include "animation/looks.h"
#include <windup/looks.h>
#include <windup/pose.h>

static WuTweenValue value_of(float x, float y, float z, float w) {
    return (WuTweenValue){{(double)x, (double)y, (double)z, (double)w}};
}

static bool is_entity(const WuWorld *world, WuEntity entity) {
    const WuActor *slot = wu_actor_alive(world, entity);
    return slot && slot->flags & WU_ACTOR_ENTITY;
}

/* With no tint, an entity has any colour at an alpha of 0. The goal's keeps the way clear of other colours. */
static WuTweenValue tint_of(WuContext *cx, const WuTweenValue *goal) {
    WuColor tint = wu_shown_tint(cx->world, cx->self);
    if (tint.a == 0 && goal) return (WuTweenValue){{goal->parts[0], goal->parts[1], goal->parts[2], 0}};
    return value_of(tint.r, tint.g, tint.b, tint.a);
}

static bool read_widget(WuContext *cx, const WuTweenTarget *target, WuTweenValue *value) {
    WuVec2 read = {0};
    bool found = wu_widget_read(cx->world, (WuWidgetRef){target->actor, target->id},
                                (WuWidgetProperty)(target->what - WU_TWEENED_WIDGET), &read);
    *value = value_of(read.x, read.y, 0, 0);
    return found;
}

bool wu_target_read(WuContext *cx, const WuTweenTarget *target, const WuTweenValue *goal, WuTweenValue *value) {
    if (target->what >= WU_TWEENED_WIDGET) return read_widget(cx, target, value);
    if (target->what >= WU_TWEENED_OWN_FIELD) return wu_field_target_read(cx, target, value);
    if (!is_entity(cx->world, target->actor)) return false;
    WuPose pose = wu_local_pose(cx, target->actor);
    switch (target->what) {
    case WU_TWEENED_POSITION: *value = value_of(pose.position.x, pose.position.y, pose.position.z, 0); break;
    case WU_TWEENED_YAW:
        /* The same angle as it has, within half a turn of the goal. */
        if (goal) pose.yaw = (float)goal->parts[0] - wu_wrap_angle((float)goal->parts[0] - pose.yaw);
        *value = value_of(pose.yaw, 0, 0, 0);
        break;
    case WU_TWEENED_TILT: *value = value_of(pose.pitch, pose.roll, 0, 0); break;
    case WU_TWEENED_SCALE: *value = value_of(pose.scale, 0, 0, 0); break;
    case WU_TWEENED_TINT: *value = tint_of(cx, goal); break;
    default: *value = value_of(wu_scope_opacity(cx), 0, 0, 0);
    }
    return true;
}

bool wu_target_write(WuContext *cx, const WuTweenTarget *target, WuTweenValue value) {
    float parts[WU_COUNT(value.parts)];
    for (size_t i = 0; i < WU_COUNT(parts); i++) parts[i] = (float)fmin(fmax(value.parts[i], -1e30), 1e30);
    switch (target->what) {
    case WU_TWEENED_POSITION: return wu_set_position(cx, target->actor, wu_vec3(parts[0], parts[1], parts[2]));
    case WU_TWEENED_YAW: return wu_set_yaw(cx, target->actor, parts[0]);
    case WU_TWEENED_TILT: return wu_set_tilt(cx, target->actor, parts[0], parts[1]);
    /* A tween to nothing is common, and an easing may overshoot, but a scale must stay above 0. */
    case WU_TWEENED_SCALE: return wu_set_scale(cx, target->actor, wu_max(parts[0], 0.001f));
    case WU_TWEENED_TINT: return wu_tint(cx, (WuColor){parts[0], parts[1], parts[2], parts[3]});
    case WU_TWEENED_OPACITY: return wu_opacity(cx, parts[0]);
    case WU_TWEENED_OWN_FIELD:
    case WU_TWEENED_SHARED_FIELD: return wu_field_target_write(cx, target, value);
    default:
        return wu_widget_write(cx->world, (WuWidgetRef){target->actor, target->id},
                               (WuWidgetProperty)(target->what - WU_TWEENED_WIDGET),
                               (WuVec2){parts[0], parts[1]});
    }
}

static WuTween start_on(WuContext *cx, WuEntity entity, WuTweened what, WuTweenValue to,
                        const WuTweening *how) {
    if (!is_entity(cx->world, entity)) return (WuTween){0};
    return wu_tween_start(cx, (WuTweenTarget){what, .actor = entity}, to, how);
}

WuTween wu_start_position_tween(WuContext *cx, WuEntity entity, WuVec3 to, const WuTweening *how) {
    return start_on(cx, entity, WU_TWEENED_POSITION, value_of(to.x, to.y, to.z, 0), how);
}

WuTween wu_start_yaw_tween(WuContext *cx, WuEntity entity, float to, const WuTweening *how) {
    return start_on(cx, entity, WU_TWEENED_YAW, value_of(to, 0, 0, 0), how);
}

WuTween wu_start_tilt_tween(WuContext *cx, WuEntity entity, float pitch, float roll, const WuTweening *how) {
    return start_on(cx, entity, WU_TWEENED_TILT, value_of(pitch, roll, 0, 0), how);
}

WuTween wu_start_scale_tween(WuContext *cx, WuEntity entity, float to, const WuTweening *how) {
    return start_on(cx, entity, WU_TWEENED_SCALE, value_of(to, 0, 0, 0), how);
}

/* Each scope has a tint and an opacity of its own. */
static WuTween start_on_look(WuContext *cx, WuTweened what, WuTweenValue to, const WuTweening *how) {
    if (is_entity(cx->world, cx->self))
        return wu_tween_start(cx, (WuTweenTarget){what, cx->self, .id = (uint64_t)cx->node << 8 | cx->state},
                              to, how);
    if (wu_actor_alive(cx->world, cx->self))
        wu_report(cx, WU_ERROR_CONTEXT, "a tint or opacity is tweened for an entity: pass wu_as(cx, entity)");
    return (WuTween){0};
}

WuTween wu_start_tint_tween(WuContext *cx, WuColor to, const WuTweening *how) {
    /* Towards no tint, the colour stays and only its alpha goes. */
    if (to.a == 0 && how && !how->by && is_entity(cx->world, cx->self))
        to = wu_shown_tint(cx->world, cx->self), to.a = 0;
    return start_on_look(cx, WU_TWEENED_TINT, value_of(to.r, to.g, to.b, to.a), how);
}

WuTween wu_start_opacity_tween(WuContext *cx, float to, const WuTweening *how) {
    return start_on_look(cx, WU_TWEENED_OPACITY, value_of(to, 0, 0, 0), how);
}

static WuTween start_on_widget(WuContext *cx, const char *path, WuWidgetProperty property, WuVec2 to,
                               const WuTweening *how) {
    WuWidgetRef widget;
    if (!wu_widget_ref(cx, path, &widget)) return (WuTween){0};
    WuTweenTarget target = {(WuTweened)(WU_TWEENED_WIDGET + (int)property), widget.form, .id = widget.id};
    return wu_tween_start(cx, target, value_of(to.x, to.y, 0, 0), how);
}

WuTween wu_start_widget_position_tween(WuContext *cx, const char *path, WuVec2 to, const WuTweening *how) {
    return start_on_widget(cx, path, WU_WIDGET_POSITION, to, how);
}

WuTween wu_start_widget_size_tween(WuContext *cx, const char *path, WuVec2 to, const WuTweening *how) {
    return start_on_widget(cx, path, WU_WIDGET_SIZE, to, how);
}

WuTween wu_start_widget_scale_tween(WuContext *cx, const char *path, float to, const WuTweening *how) {
    return start_on_widget(cx, path, WU_WIDGET_SCALE, (WuVec2){to, 0}, how);
}

WuTween wu_start_widget_turn_tween(WuContext *cx, const char *path, float to, const WuTweening *how) {
    return start_on_widget(cx, path, WU_WIDGET_TURN, (WuVec2){to, 0}, how);
}

WuTween wu_start_widget_opacity_tween(WuContext *cx, const char *path, float to, const WuTweening *how) {
    return start_on_widget(cx, path, WU_WIDGET_OPACITY, (WuVec2){to, 0}, how);
}
