/* Between the screen and the world: projection, the edge of the view, and picking. */
#include "body/cast.h"
#include "body/ground.h"
#include "body/state.h"
#include "camera/lens.h"
#include "input/input.h"

enum { CORNERS = 4, MOST_STEPS_OUT = 48 };

bool wu_camera_project(WuCamera camera, float aspect, WuVec3 point, WuVec2 *screen) {
    if (camera.flat.plane) {
        WuPixelView view = wu_flat_view(camera, aspect);
        if (screen) *screen = wu_flat_project(&view, point);
        return aspect > 0 && isfinite(point.x + point.y + point.z);
    }
    WuCameraFrame frame = wu_camera_frame(camera);
    WuVec3 offset = wu_subtract(point, camera.position);
    float height = 2 * frame.slope * wu_dot(offset, frame.forward);
    if (!(height > 1e-6f && height < INFINITY && aspect > 0)) return false;
    if (screen)
        *screen = (WuVec2){0.5f + wu_dot(offset, frame.right) / (height * aspect),
                           0.5f - wu_dot(offset, frame.up) / height};
    return true;
}

WuRay wu_camera_ray(WuCamera camera, float aspect, WuVec2 screen) {
    if (camera.flat.plane) {
        WuPixelView view = wu_flat_view(camera, aspect);
        return wu_flat_ray(&view, screen);
    }
    WuCameraFrame frame = wu_camera_frame(camera);
    WuVec3 direction = wu_along(frame.forward, frame.right, (2 * screen.x - 1) * frame.slope * aspect);
    direction = wu_along(direction, frame.up, (1 - 2 * screen.y) * frame.slope);
    return (WuRay){.from = camera.position, .direction = wu_normalize(direction)};
}

bool wu_to_screen(WuContext *cx, WuVec3 point, WuVec2 *screen) {
    if (!wu_point_in_range(point)) return wu_space_refuse(cx, "a point to project");
    return wu_camera_project(wu_camera(cx), wu_aspect(cx), point, screen);
}

/* Zeroed for a 3D camera. */
static WuPixelView flat_view(WuContext *cx) { return wu_flat_view(wu_camera(cx), wu_aspect(cx)); }

static bool is_within_sides(float aside, float depth, float slope, float radius) {
    return fabsf(aside) - depth * slope <= radius * wu_level_length(1, slope);
}

static bool is_in_view(WuCamera camera, float aspect, WuVec3 center, float radius) {
    WuPixelView view = wu_flat_view(camera, aspect);
    if (view.plane) {
        WuVec2 at = wu_flat_project(&view, center);
        return (fabsf(at.x - 0.5f) - 0.5f) * WU_PIXELS(view.size.x) <= radius &&
               (fabsf(at.y - 0.5f) - 0.5f) * WU_PIXELS(view.size.y) <= radius;
    }
    WuCameraFrame frame = wu_camera_frame(camera);
    WuVec3 offset = wu_subtract(center, camera.position);
    float depth = wu_dot(offset, frame.forward);
    return depth >= -radius && is_within_sides(wu_dot(offset, frame.up), depth, frame.slope, radius) &&
           is_within_sides(wu_dot(offset, frame.right), depth, frame.slope * aspect, radius);
}

bool wu_on_screen(WuContext *cx, WuVec3 center, float radius) {
    if (!wu_point_in_range(center) || !wu_is_size(radius))
        return wu_space_refuse(cx, "a sphere's center or radius");
    return is_in_view(wu_camera(cx), wu_aspect(cx), center, radius);
}

/* Where a ray meets the level at a height, or else that level at the horizon. */
static WuVec3 on_level(WuRay ray, float height) {
    WuVec3 level = wu_flat(ray.direction);
    float reach = WU_HORIZON, above = ray.from.y - height;
    if (ray.direction.y < 0 && above >= 0) {
        float to_ground = wu_length(level) * above / -ray.direction.y;
        /* From high up, ground that is past the horizon's distance can still be well below the horizon. */
        reach = wu_min(to_ground, wu_max(WU_HORIZON, 4 * above));
    }
    return wu_confine(wu_along(wu_vec3(ray.from.x, height, ray.from.z), wu_normalize(level), reach));
}

static bool is_flat(const WuSolids *solids) { return !solids->surfaces && !solids->floor.bottomless; }

/* The height of the ground that the camera looks at. */
static float level_in_view(WuContext *cx, WuCamera camera) {
    return is_flat(&cx->world->space->solids) ? 0 : wu_space_ground(cx->world, camera.target).point.y;
}

WuVec3 wu_screen_on_floor(WuContext *cx, WuVec2 screen) {
    if (!wu_in_range(screen.x) || !wu_in_range(screen.y)) {
        wu_space_refuse(cx, "a screen point");
        return wu_flat(wu_camera(cx).target);
    }
    WuPixelView view = flat_view(cx);
    if (view.plane) return wu_flat_point(&view, screen);
    const WuSolids *solids = &cx->world->space->solids;
    WuRay ray = wu_camera_ray(wu_camera(cx), wu_aspect(cx), screen);
    if (is_flat(solids)) return on_level(ray, 0);
    ray.length = 4 * WU_MAX_COORDINATE;
    WuSolidHit hit = wu_solids_cast(solids, &ray, !solids->floor.bottomless);
    WuVec3 point = wu_confine(wu_along(ray.from, ray.direction, hit.distance)), plane = on_level(ray, 0);
    if ((!hit.solid || point.y < 0) && wu_ground_has_plane(solids, wu_level(plane))) return plane;
    return hit.solid ? point : on_level(ray, level_in_view(cx, wu_camera(cx)));
}

/* A point on the level in view, `margin` outside the view of that level. A 2D view is taken to lie on the
 * floor.
 */
static WuVec3 round_the_view(WuContext *cx, float aspect, float turn, float margin) {
    WuCamera camera = wu_camera_in_shape(cx->world, aspect);
    float height = level_in_view(cx, camera);
    WuPixelView view = wu_flat_view(camera, aspect);
    if (view.plane) view.plane = WU_TOP_VIEW;
    static const WuVec2 on_screen[CORNERS] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    WuVec3 corners[CORNERS], sides[CORNERS];
    float around = 0;
    for (uint32_t i = 0; i < CORNERS; i++)
        corners[i] = view.plane ? wu_flat_point(&view, on_screen[i])
                                : on_level(wu_camera_ray(camera, aspect, on_screen[i]), height);
    for (uint32_t i = 0; i < CORNERS; i++) {
        sides[i] = wu_subtract(corners[(i + 1) % CORNERS], corners[i]);
        around += wu_length(sides[i]);
    }
    /* Each side moved out by the margin, with an arc round each corner. */
    float left = (turn - floorf(turn)) * (around + 2 * WU_PI * margin);
    for (uint32_t i = 0;; i++) {
        WuVec3 along = wu_normalize(sides[i]), outward = wu_vec3(along.z, 0, -along.x);
        if (left <= wu_length(sides[i]))
            return wu_confine(wu_along(wu_along(corners[i], along, left), outward, margin));
        left -= wu_length(sides[i]);
        float bend = fabsf(wu_wrap_angle(wu_yaw_of(sides[(i + 1) % CORNERS]) - wu_yaw_of(sides[i])));
        if (left <= bend * margin || i == CORNERS - 1) {
            WuVec3 spoke = wu_rotate(outward, margin > 0 ? -left / margin : 0);
            return wu_confine(wu_along(corners[(i + 1) % CORNERS], spoke, margin));
        }
        left -= bend * margin;
    }
}

WuVec3 wu_off_view(WuContext *cx, float aspect, float turn, float margin) {
    if (!wu_in_range(turn) || !wu_is_size(margin) || !wu_is_size(aspect) || aspect == 0) {
        wu_space_refuse(cx, "an off-screen point's aspect, turn or margin");
        aspect = 1;
        turn = margin = 0;
    }
    WuCamera camera = wu_camera_in_shape(cx->world, aspect);
    WuPlane plane = camera.flat.plane;
    if (plane || is_flat(&cx->world->space->solids)) {
        WuVec3 point = round_the_view(cx, aspect, turn, margin);
        return plane == WU_SIDE_VIEW ? wu_vec3(point.x, -point.z, 0) : point;
    }
    /* Where the ground is higher or lower than that level, it is in view further out. */
    WuVec3 point;
    float further = 0;
    for (uint32_t i = 0; i < MOST_STEPS_OUT; i++) {
        point = wu_space_ground(cx->world, round_the_view(cx, aspect, turn, margin + further)).point;
        if (!is_in_view(camera, aspect, point, 0) || wu_distance(point, camera.position) >= WU_HORIZON) break;
        further += 0.5f + further / 8;
    }
    return further > 0
               ? wu_space_ground(cx->world, round_the_view(cx, aspect, turn, 2 * margin + further)).point
               : point;
}

WuVec3 wu_off_screen(WuContext *cx, float turn, float margin) {
    return wu_off_view(cx, wu_aspect(cx), turn, margin);
}

WuRay wu_pointer_ray(WuContext *cx) { return wu_camera_ray(wu_camera(cx), wu_aspect(cx), wu_pointer(cx)); }

WuVec3 wu_pointer_on_floor(WuContext *cx) { return wu_screen_on_floor(cx, wu_pointer(cx)); }

WuEntity wu_pointed_at(WuContext *cx, uint32_t layers) {
    if (wu_pointer_over_ui(cx)) return (WuEntity){0};
    WuPixelView view = flat_view(cx);
    if (view.plane) return wu_flat_pick(cx->world, &view, wu_pointer(cx), layers);
    WuRay ray = wu_pointer_ray(cx);
    ray.layers = layers;
    return wu_cast_ray(cx, &ray).entity;
}

bool wu_hovered(WuContext *cx, WuEntity entity) {
    const WuPlace *place = wu_place_find(cx->world, entity);
    return place && place->shape && wu_same(wu_pointed_at(cx, 0), entity);
}

void wu_space_read_pointer(WuWorld *world) {
    if (!world->space->shapes.count || !wu_input_active(world)) return;
    WuContext cx = wu_root_context(world);
    if (wu_pressed(&cx, WU_CLICK)) world->space->lens->pressed_on = wu_pointed_at(&cx, 0);
}

bool wu_clicked(WuContext *cx, WuEntity entity) {
    return wu_same(cx->world->space->lens->pressed_on, entity) && wu_released(cx, WU_CLICK) &&
           wu_hovered(cx, entity);
}
