/* Where the camera is: set by hand, or by a rig. */
#include "body/ground.h"
#include "body/state.h"
#include "camera/lens.h"

/* An orbit keeps this far from solids and the ground, so that the near plane doesn't cut into them. */
#define CLEARANCE 0.25f

static void end_rig(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner, (void)data;
    WU_FORGET_ENDED(world, &world->space->lens->rigs);
}

void wu_lens_create(WuWorld *world) {
    static const WuNodeClass rig = {.name = "camera rig", .release = end_rig, .listed = true};
    WuLens *lens = world->space->lens;
    lens->camera = lens->before = (WuCamera){.position = {0, 10, 14}, .fov = WU_USUAL_FOV};
    lens->rig_class = wu_node_class(world, &rig);
    wu_group_create(world);
}

WuCameraFrame wu_camera_frame(WuCamera camera) {
    WuVec3 forward = wu_normalize(wu_subtract(camera.target, camera.position));
    if (wu_dot(forward, forward) < 0.5f) forward = wu_vec3(0, 0, -1);
    WuVec3 right = wu_vec3(-forward.z, 0, forward.x);
    right = wu_length(right) > 1e-6f ? wu_normalize(right) : wu_vec3(1, 0, 0);
    float half = (camera.fov > 0 ? camera.fov : WU_USUAL_FOV) / 2;
    return (WuCameraFrame){forward, right, wu_cross(right, forward), wu_sin(half) / wu_cos(half)};
}

static bool is_view_angle(float fov) { return fov >= WU_NARROWEST_VIEW && fov <= 2 * WU_STEEPEST_VIEW; }

/* Fills in the field of view. False, and an error, if that or a point is out of range. */
static bool complete(WuContext *cx, WuCamera *camera) {
    if (!wu_point_in_range(camera->position) || !wu_point_in_range(camera->target) ||
        !wu_point_in_range(camera->upright.offset) || !wu_point_in_range(camera->upright.shift))
        return wu_space_refuse(cx, "a camera's position or target");
    if (!camera->flat.plane) camera->flat = (WuFlatLens){0};
    else if (wu_flat_lens_complete(cx, &camera->flat)) *camera = wu_flat_camera(camera->flat, camera->target);
    else return false;
    if (camera->fov == 0) camera->fov = WU_USUAL_FOV;
    return (is_view_angle(camera->fov) && (camera->upright.fov == 0 || is_view_angle(camera->upright.fov))) ||
           wu_report(cx, WU_ERROR_ARGUMENT,
                     "a field of view must be from 0.1 to 178 degrees, given in radians");
}

static WuCamera in_shape(const WuWorld *world, WuCamera camera, float aspect) {
    if (aspect < 1 && camera.upright.fov > 0) {
        WuVec3 target = wu_confine(wu_add(camera.target, camera.upright.shift));
        return (WuCamera){wu_confine(wu_add(target, camera.upright.offset)), target, .fov = camera.upright.fov};
    }
    const WuRigRecord *rig = wu_ruling_rig(world->space->lens);
    if (camera.flat.plane) camera.flat.window_height = wu_input_window_height(world);
    else if (rig && rig->group_margin > 0) camera.fov = wu_group_fov(camera.fov, aspect);
    return camera;
}

WuCamera wu_camera_in_shape(const WuWorld *world, float aspect) {
    return in_shape(world, world->space->lens->camera, aspect);
}

WuCamera wu_camera(WuContext *cx) { return wu_camera_in_shape(cx->world, wu_input_aspect(cx->world)); }

bool wu_set_camera(WuContext *cx, WuCamera camera) {
    if (!complete(cx, &camera)) return false;
    cx->world->space->lens->camera = camera;
    return true;
}

bool wu_cut_camera(WuContext *cx, WuCamera camera) {
    if (!wu_set_camera(cx, camera)) return false;
    cx->world->space->lens->before = cx->world->space->lens->camera;
    return true;
}

static WuCamera mixed(WuCamera from, WuCamera to, float share) {
    if (share >= 1 || from.flat.plane != to.flat.plane) return to;
    to.flat.zoom = wu_lerp(from.flat.zoom, to.flat.zoom, share);
    if (from.upright.fov > 0 && to.upright.fov > 0)
        to.upright = (WuUpright){wu_mix(from.upright.offset, to.upright.offset, share),
                                 wu_lerp(from.upright.fov, to.upright.fov, share),
                                 wu_mix(from.upright.shift, to.upright.shift, share)};
    return (WuCamera){wu_mix(from.position, to.position, share), wu_mix(from.target, to.target, share),
                      wu_lerp(from.fov, to.fov, share), to.flat, to.upright};
}

static WuVec3 orbit_position(const WuWorld *world, const WuOrbit *orbit, WuVec3 target) {
    WuVec3 back = wu_times(wu_heading(orbit->yaw), -wu_cos(orbit->pitch));
    back.y = wu_sin(orbit->pitch);
    float distance = orbit->distance + CLEARANCE;
    const WuSolids *solids = &world->space->solids;
    if (back.y < 0) {
        float to_plane = CLEARANCE + wu_max(target.y - CLEARANCE, 0) / -back.y;
        if (to_plane < distance && wu_ground_has_plane(solids, wu_level(wu_along(target, back, to_plane))))
            distance = to_plane;
    }
    distance *= wu_solids_clear_share(world, target, wu_along(target, back, distance), orbit->entity);
    WuVec3 position = wu_confine(wu_along(target, back, wu_max(distance - CLEARANCE, 0.05f)));
    /* A line that skims a slope comes nearer to it than the distance along the line says. */
    WuStorey storey;
    if (solids->surfaces && wu_ground_storey(solids, position, &storey) && storey.solid &&
        storey.height <= position.y)
        position.y = wu_max(position.y, storey.height + wu_min(CLEARANCE, storey.headroom / 2));
    return position;
}

/* Closes `share` of the gap. An orbit eases only what it looks at: turning it must not lag. */
static void apply_rig(WuWorld *world, const WuRigRecord *rig, float share) {
    WuCamera *camera = &world->space->lens->camera;
    WuVec3 target, half;
    if (rig->group_margin > 0) {
        if (!wu_group_bounds(world, &target, &half)) return;
    } else {
        if (!wu_is_live_entity(wu_actor_find(world, rig->orbit.entity))) return;
        target = wu_space_placing(world, rig->orbit.entity.index).pose.position;
    }
    target = wu_confine(wu_add(target, wu_vec3(0, rig->orbit.height, 0)));
    WuCamera goal = {wu_confine(wu_add(target, rig->offset)), target, .fov = rig->orbit.fov,
                     .upright = rig->upright};
    if (rig->group_margin > 0) wu_group_back_away(world, &goal, rig->orbit.height, rig->group_margin);
    *camera = mixed(*camera, goal, share);
    if (rig->orbits) camera->position = orbit_position(world, &rig->orbit, camera->target);
}

WuRigRecord *wu_ruling_rig(WuLens *lens) {
    return lens->rigs.count ? &lens->rigs.items[lens->rigs.count - 1] : NULL;
}

void wu_rigs_step(WuWorld *world) {
    const WuRigRecord *rig = wu_ruling_rig(world->space->lens);
    /* ln 3: a third of the gap is left after `ease`. */
    float share = rig->orbit.ease > 0 ? 1 - wu_exp(-1.0986123f * world->clock->dt / rig->orbit.ease) : 1;
    if (rig->flat.plane) wu_flat_rig_apply(world, rig, share, false);
    else apply_rig(world, rig, share);
}

void wu_rigs_cut(WuWorld *world) {
    WuLens *lens = world->space->lens;
    const WuRigRecord *rig = wu_ruling_rig(lens);
    if (rig && rig->flat.plane) wu_flat_rig_apply(world, rig, 1, true);
    else if (rig) apply_rig(world, rig, 1);
    lens->before = lens->camera;
}

WuRig wu_rig_add(WuContext *cx, WuRigRecord rig, bool good, bool glide) {
    WuLens *lens = cx->world->space->lens;
    WuCamera camera = {rig.offset, .fov = rig.orbit.fov, .upright = rig.upright};
    if (!good || !wu_in_range(rig.orbit.height) || !wu_is_size(rig.orbit.ease) ||
        !wu_is_size(rig.group_margin)) {
        wu_space_refuse(cx, "a number of a camera rig");
        return (WuRig){0};
    }
    if (!complete(cx, &camera) || !wu_array_reserve(cx->world->heap, &lens->rigs, lens->rigs.count + 1))
        return (WuRig){0};
    rig.orbit.fov = camera.fov;
    rig.node = wu_node_add(cx, lens->rig_class, (WuNodeData){0});
    if (!rig.node) return (WuRig){0};
    lens->rigs.items[lens->rigs.count++] = rig;
    if (!glide) wu_rigs_cut(cx->world);
    return WU_NODE_HANDLE(WuRig, cx->world, rig.node);
}

WuRig wu_add_follow(WuContext *cx, const WuFollow *follow) {
    if (!follow) return wu_rig_add(cx, (WuRigRecord){0}, false, false);
    WuOrbit shared = {follow->entity, .height = follow->height, .ease = follow->ease, .fov = follow->fov};
    return wu_rig_add(cx,
                      (WuRigRecord){.orbit = shared,
                                    .offset = follow->offset,
                                    .upright = follow->upright,
                                    .group_margin = follow->group_margin},
                      true, follow->glide);
}

static void turn(WuOrbit *orbit, float right, float down) {
    orbit->yaw = wu_wrap_angle(orbit->yaw - right);
    orbit->pitch = wu_clamp(orbit->pitch + down, orbit->min_pitch, orbit->max_pitch);
}

WuRig wu_add_orbit(WuContext *cx, const WuOrbit *orbit) {
    if (!orbit) return wu_rig_add(cx, (WuRigRecord){0}, false, false);
    WuRigRecord rig = {.orbits = true, .orbit = *orbit};
    bool good = wu_is_size(orbit->distance) && isfinite(orbit->yaw) && isfinite(orbit->pitch) &&
                orbit->min_pitch <= orbit->max_pitch;
    if (rig.orbit.min_pitch == 0 && rig.orbit.max_pitch == 0) {
        rig.orbit.min_pitch = WU_DEGREES(-20);
        rig.orbit.max_pitch = WU_DEGREES(80);
    }
    rig.orbit.min_pitch = wu_clamp(rig.orbit.min_pitch, -WU_STEEPEST_VIEW, WU_STEEPEST_VIEW);
    rig.orbit.max_pitch = wu_clamp(rig.orbit.max_pitch, -WU_STEEPEST_VIEW, WU_STEEPEST_VIEW);
    turn(&rig.orbit, 0, 0);
    return wu_rig_add(cx, rig, good, false);
}

bool wu_turn_camera(WuContext *cx, float right, float down) {
    if (!isfinite(right) || !isfinite(down)) return wu_space_refuse(cx, "a turn of the camera");
    WuRigRecord *rig = wu_ruling_rig(cx->world->space->lens);
    if (!rig || !rig->orbits) return false;
    turn(&rig->orbit, right, down);
    return true;
}

bool wu_rig_end(WuContext *cx, WuRig rig) {
    return wu_node_end_handle(cx->world, rig.index, rig.generation, cx->world->space->lens->rig_class);
}

static float shake_left(const WuLens *lens, float age) {
    float share = age < lens->shake_ticks ? 1 - age / lens->shake_ticks : 0;
    return lens->shake_metres * share * share;
}

bool wu_shake(WuContext *cx, float metres, float seconds) {
    if (!wu_is_size(metres) || !wu_is_size(seconds)) return wu_space_refuse(cx, "a shake");
    WuLens *lens = cx->world->space->lens;
    if (metres < shake_left(lens, (float)(wu_tick(cx) - lens->shake_began))) return true;
    lens->shake_began = wu_tick(cx);
    lens->shake_metres = metres;
    lens->shake_ticks = seconds * WU_TICKS_PER_SECOND;
    return true;
}

WuCamera wu_camera_view(const WuWorld *world, float blend) {
    const WuLens *lens = world->space->lens;
    blend = wu_clamp(blend, 0, 1);
    WuCamera camera = in_shape(world, mixed(lens->before, lens->camera, blend), wu_input_aspect(world));
    float age = (float)(world->clock->tick - lens->shake_began) + blend, metres = shake_left(lens, age);
    if (metres == 0) return camera;
    /* Two rates with no common beat, each under half the tick rate. */
    WuCameraFrame frame = wu_camera_frame(camera);
    WuVec3 jolt =
        wu_along(wu_times(frame.right, 0.7f * wu_sin(1.9f * age)), frame.up, 0.7f * wu_sin(1.37f * age));
    camera.position = wu_along(camera.position, jolt, metres);
    camera.target = wu_along(camera.target, jolt, metres);
    /* Or a 2D camera that rests against its bounds would never shake. */
    camera.flat.low = wu_along(camera.flat.low, jolt, metres);
    camera.flat.high = wu_along(camera.flat.high, jolt, metres);
    return camera;
}

WuVec3 wu_camera_relative(WuContext *cx, WuVec2 stick) {
    WuCamera camera = cx->world->space->lens->camera;
    if (camera.flat.plane == WU_SIDE_VIEW) return wu_vec3(stick.x, stick.y, 0);
    WuVec3 right = wu_camera_frame(camera).right;
    return wu_along(wu_times(right, stick.x), wu_vec3(right.z, 0, -right.x), stick.y);
}
