/* The 2D camera: what it shows in a window, how its rig moves it, and what is under a point of its picture.
 *
 * Its state knows nothing of the window. The scale, and how near the view comes to its bounds, are worked out
 * from the window's size each time that they are needed. */
#include "body/search.h"
#include "camera/lens.h"

/* From the plane to the camera's position, and to the start of a ray. */
#define STAND_BACK 20.0f
#define RAY_START 256.0f
/* So that a window of just three times the art isn't taken for 2.9999 times. */
#define SCALE_SLACK 1e-3f
/* Places that are multiples of this stay exact when whole pixels are added to them. */
#define EXACT_STEP (1.0f / 32)

static float snapped(float place, float grid) { return floorf(place * grid + 0.5f) / grid; }

/* The nearest middle at which a view of that size stays between two bounds. */
static float kept_within(float middle, float size, float one, float other) {
    float low = wu_min(one, other) + size / 2, high = wu_max(one, other) - size / 2;
    if (one == other) return middle;
    return low < high ? wu_clamp(middle, low, high) : (one + other) / 2;
}

/* Rounding must not show a sliver of what lies past the far bound. */
static float corner_of(float middle, float size, float grid, float one, float other) {
    float corner = snapped(middle - size / 2, grid);
    if (!(fabsf(other - one) >= size)) return corner;
    return wu_min(corner, floorf((wu_max(one, other) - size) * grid + SCALE_SLACK) / grid);
}

static WuVec3 on_plane(WuPlane plane, WuVec3 point) {
    return plane == WU_TOP_VIEW ? wu_flat(point) : wu_vec3(point.x, point.y, 0);
}

static void choose_scale(const WuFlatLens *lens, float width, float height, WuPixelView *view) {
    float fit = wu_min(lens->size.x > 0 ? width / lens->size.x : INFINITY,
                       lens->size.y > 0 ? height / lens->size.y : INFINITY);
    float zoom = lens->zoom > 0 ? lens->zoom : 1;
    if (!(fit < INFINITY)) fit = 1;
    if (lens->scaling != WU_SCALE_ANY && fit + SCALE_SLACK >= 1) fit = floorf(fit + SCALE_SLACK);
    /* Below 1 there is no whole number, and leaving pixels out would shimmer. */
    view->scaling = fit * zoom + SCALE_SLACK >= 1 ? lens->scaling : WU_SCALE_ANY;
    view->scale = view->scaling == WU_SCALE_ANY ? fit * zoom : snapped(fit * zoom, 1);
    view->grid = view->scaling == WU_SCALE_PIXELS ? 1 : view->scale;
}

WuPixelView wu_pixel_view(WuCamera camera, float width, float height) {
    const WuFlatLens *lens = &camera.flat;
    if (!lens->plane || !(width > 0 && height > 0)) return (WuPixelView){0};
    WuPixelView view = {.plane = lens->plane};
    choose_scale(lens, width, height, &view);
    view.size = (WuVec2){width / view.scale, height / view.scale};
    WuVec2 target = wu_plane_pixel(lens->plane, camera.target),
           one = wu_plane_pixel(lens->plane, on_plane(lens->plane, lens->low)),
           other = wu_plane_pixel(lens->plane, on_plane(lens->plane, lens->high));
    view.center = (WuVec2){kept_within(target.x, view.size.x, one.x, other.x),
                           kept_within(target.y, view.size.y, one.y, other.y)};
    view.corner = (WuVec2){corner_of(view.center.x, view.size.x, view.grid, one.x, other.x),
                           corner_of(view.center.y, view.size.y, view.grid, one.y, other.y)};
    return view;
}

/* The layer has a corner of its own, which is rounded once. Rounding the view's and then the difference would
 * make the layer step back and forth. */
static float shift_along(float corner, float center, float size, float grid, float factor, float origin) {
    if (factor == 1) return 0;
    float own = snapped(center - size / 2 - (center - origin) * (1 - factor), grid);
    return snapped(corner - own, 1 / EXACT_STEP);
}

WuVec2 wu_parallax_shift(const WuPixelView *view, WuVec2 factor, WuVec2 origin) {
    return (WuVec2){shift_along(view->corner.x, view->center.x, view->size.x, view->grid, factor.x, origin.x),
                    shift_along(view->corner.y, view->center.y, view->size.y, view->grid, factor.y, origin.y)};
}

WuPixelView wu_flat_view(WuCamera camera, float aspect) {
    float height = camera.flat.window_height > 0 ? camera.flat.window_height : WU_USUAL_WINDOW_HEIGHT;
    return wu_pixel_view(camera, wu_max(snapped(height * aspect, 1), 1), height);
}

WuVec3 wu_flat_point(const WuPixelView *view, WuVec2 screen) {
    float x = WU_PIXELS(view->corner.x + screen.x * view->size.x),
          y = WU_PIXELS(view->corner.y + screen.y * view->size.y);
    return wu_confine(view->plane == WU_TOP_VIEW ? wu_vec3(x, 0, y) : wu_vec3(x, -y, 0));
}

WuVec2 wu_flat_project(const WuPixelView *view, WuVec3 point) {
    WuVec2 pixel = wu_plane_pixel(view->plane, point);
    return (WuVec2){(pixel.x - view->corner.x) / view->size.x, (pixel.y - view->corner.y) / view->size.y};
}

/* From above it slants, since height is drawn up the screen. */
WuRay wu_flat_ray(const WuPixelView *view, WuVec2 screen) {
    WuVec3 back = wu_vec3(0, view->plane == WU_TOP_VIEW ? 1 : 0, 1);
    return (WuRay){.from = wu_confine(wu_along(wu_flat_point(view, screen), back, RAY_START)),
                   .direction = wu_normalize(wu_times(back, -1))};
}

WuCamera wu_flat_camera(WuFlatLens lens, WuVec3 target) {
    bool top = lens.plane == WU_TOP_VIEW;
    WuVec2 least = {WU_PIXELS(lens.size.x) / lens.zoom, WU_PIXELS(lens.size.y) / lens.zoom};
    target = on_plane(lens.plane, target);
    target.x = kept_within(target.x, least.x, lens.low.x, lens.high.x);
    if (top) target.z = kept_within(target.z, least.y, lens.low.z, lens.high.z);
    else target.y = kept_within(target.y, least.y, lens.low.y, lens.high.y);
    target = wu_confine(target);
    WuVec3 position = wu_add(target, top ? wu_vec3(0, STAND_BACK, 0) : wu_vec3(0, 0, STAND_BACK));
    return (WuCamera){wu_confine(position), target, WU_USUAL_FOV, .flat = lens};
}

void wu_flat_rig_apply(WuWorld *world, const WuRigRecord *rig, float share, bool centred) {
    WuCamera *camera = &world->space->lens->camera;
    WuVec3 focus = rig->offset, goal = camera->target;
    WuFlatLens lens = rig->flat;
    WuVec3 middle, half;
    if (rig->group_margin > 0) {
        if (!wu_group_bounds(world, &middle, &half)) focus = goal;
        else focus = wu_add(focus, middle), lens.zoom = wu_group_zoom(lens, half, rig->group_margin);
        if (share < 1 && camera->flat.plane) lens.zoom = wu_lerp(camera->flat.zoom, lens.zoom, share);
    } else if (wu_is_live_entity(wu_actor_find(world, rig->orbit.entity)))
        focus = wu_add(focus, wu_space_placing(world, rig->orbit.entity.index).pose.position);
    else if (!wu_is_null(rig->orbit.entity)) focus = goal;
    WuVec2 slack = centred ? (WuVec2){0, 0} : (WuVec2){rig->dead_zone.x / 2, rig->dead_zone.y / 2};
    goal = wu_vec3(wu_clamp(goal.x, focus.x - slack.x, focus.x + slack.x),
                   wu_clamp(goal.y, focus.y - slack.y, focus.y + slack.y),
                   wu_clamp(goal.z, focus.z - slack.y, focus.z + slack.y));
    *camera = wu_flat_camera(lens, share < 1 ? wu_mix(camera->target, goal, share) : goal);
}

bool wu_flat_lens_complete(WuContext *cx, WuFlatLens *lens) {
    if (lens->size.x == 0 && lens->size.y == 0) lens->size = (WuVec2){320, 180};
    if (lens->zoom == 0) lens->zoom = 1;
    lens->window_height = 0;
    WuColor color = lens->background;
    lens->background = (WuColor){wu_clamp(color.r, 0, 1), wu_clamp(color.g, 0, 1), wu_clamp(color.b, 0, 1), 1};
    if ((uint32_t)lens->plane > WU_TOP_VIEW || (uint32_t)lens->scaling > WU_SCALE_ANY)
        return wu_space_refuse(cx, "a 2D camera's view or scaling");
    if (!wu_is_view_size(lens->size.x) || !wu_is_view_size(lens->size.y))
        return wu_report(cx, WU_ERROR_ARGUMENT, "a 2D camera's width and height are from 1 to %g pixels, or 0",
                         (double)WU_MAX_VIEW_PIXELS);
    if (!(lens->zoom >= 1 / WU_MAX_ZOOM && lens->zoom <= WU_MAX_ZOOM))
        return wu_report(cx, WU_ERROR_ARGUMENT, "a zoom is from 1/%g to %g", (double)WU_MAX_ZOOM,
                         (double)WU_MAX_ZOOM);
    return (wu_point_in_range(lens->low) && wu_point_in_range(lens->high)) ||
           wu_space_refuse(cx, "a camera's bound");
}

WuRig wu_add_camera_2d(WuContext *cx, const WuCamera2d *camera) {
    if (!camera || !wu_point_in_range(camera->offset) || !wu_is_size(camera->dead_zone.x) ||
        !wu_is_size(camera->dead_zone.y))
        return wu_rig_add(cx, (WuRigRecord){0}, false, false);
    WuPlane usual = cx->world->space->solids.floor.side_view ? WU_SIDE_VIEW : WU_TOP_VIEW;
    WuRigRecord rig = {.orbit = {camera->follows, .ease = camera->ease},
                       .offset = camera->offset,
                       .dead_zone = camera->dead_zone,
                       .group_margin = camera->group_margin,
                       .flat = {.plane = camera->view ? camera->view : usual,
                                .scaling = camera->scaling,
                                .size = {camera->width, camera->height},
                                .zoom = camera->zoom,
                                .low = camera->low,
                                .high = camera->high,
                                .background = camera->background}};
    if (!wu_flat_lens_complete(cx, &rig.flat)) return (WuRig){0};
    return wu_rig_add(cx, rig, true, camera->glide && wu_camera(cx).flat.plane == rig.flat.plane);
}

static bool change_lens(WuContext *cx, WuFlatLens changed) {
    WuLens *lens = cx->world->space->lens;
    if (!changed.plane || !wu_flat_lens_complete(cx, &changed)) return false;
    WuRigRecord *rig = wu_ruling_rig(lens);
    if (rig && rig->flat.plane) rig->flat = changed;
    lens->camera = wu_flat_camera(changed, lens->camera.target);
    return true;
}

/* The ruling rig's, which the camera takes only in the next movement phase if a newer rig has just ended. */
static WuFlatLens present_lens(WuContext *cx) {
    const WuRigRecord *rig = wu_ruling_rig(cx->world->space->lens);
    return rig ? rig->flat : wu_camera(cx).flat;
}

bool wu_zoom_camera(WuContext *cx, float zoom) {
    WuFlatLens lens = present_lens(cx);
    lens.zoom = zoom;
    return change_lens(cx, lens);
}

bool wu_bound_camera(WuContext *cx, WuVec3 low, WuVec3 high) {
    WuFlatLens lens = present_lens(cx);
    lens.low = low;
    lens.high = high;
    return change_lens(cx, lens);
}

bool wu_pan_camera(WuContext *cx, WuVec3 offset) {
    if (!wu_point_in_range(offset)) return wu_space_refuse(cx, "a camera's offset");
    WuRigRecord *rig = wu_ruling_rig(cx->world->space->lens);
    if (!rig || !rig->flat.plane) return false;
    rig->offset = offset;
    return true;
}

typedef struct Pick {
    const WuWorld *world;
    WuPlane plane;
    WuVec3 point;
    uint32_t layers, index;
    float depth;
} Pick;

static inline WuMask in_column(const void *search, WuLanes x, WuLanes z, float slack) {
    (void)z;
    return wu_lanes_abs(x - ((const Pick *)search)->point.x) <= slack;
}

/* From the side a body is a rectangle. From above it is its disc, drawn upwards until it is as tall as the
 * body.
 */
static bool covers(const Pick *pick, const WuBody *body, WuVec3 at) {
    WuVec3 to = wu_subtract(pick->point, at);
    if (pick->plane == WU_SIDE_VIEW) return fabsf(to.x) <= body->radius && to.y >= 0 && to.y <= body->height;
    float above = to.y - to.z;
    return wu_level_length(to.x, above - wu_clamp(above, 0, wu_max(body->height - body->radius, 0))) <=
           body->radius;
}

static void keep_foremost(void *search, const uint32_t *indices, uint32_t count) {
    Pick *pick = search;
    const WuSpace *space = pick->world->space;
    for (const uint32_t *index = indices; index < indices + count; index++) {
        const WuBody *body = wu_place_body(space, &space->places.items[*index]);
        WuVec3 at = wu_place_position(pick->world, *index);
        if (!(body->layers & pick->layers) || !covers(pick, body, at)) continue;
        if (at.z < pick->depth || (at.z == pick->depth && *index < pick->index)) continue;
        pick->index = *index;
        pick->depth = at.z;
    }
}

WuEntity wu_flat_pick(const WuWorld *world, const WuPixelView *view, WuVec2 screen, uint32_t layers) {
    Pick pick = {world, view->plane, wu_flat_point(view, screen), layers ? layers : UINT32_MAX, 0, -INFINITY};
    WuRectangle column = {{pick.point.x, -WU_MAX_COORDINATE}, {pick.point.x, WU_MAX_COORDINATE}};
    for (uint32_t tier = 0; tier < WU_TIER_BARE; tier++) {
        if (!world->space->grids[tier].members) continue;
        const WuGrid *grid = wu_grid_ready(world, &world->space->grids[tier], tier);
        wu_search(world, tier, column, grid->largest_radius, in_column, keep_foremost, &pick);
    }
    return pick.index ? wu_actor_at(world, pick.index) : (WuEntity){0};
}
