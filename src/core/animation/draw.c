/* The draw list: what the camera can see, placed between two ticks. */
#include "animation/state.h"

#define FAINTEST 0.25f

typedef struct Listing {
    const WuWorld *world;
    const WuView *view;
    float lag;
    WuVec3 inward[4];  /* The normals of the view's sides, which meet at the camera. */
    WuVec3 corners[4]; /* The rays along its edges. */
    WuVec3 kept;       /* The middle of the entity that is kept in view. */
    bool keeps;
    WuDrawable *items;
    uint32_t capacity, count;
} Listing;

WuMatrix wu_placing_matrix(const WuPlacing *placing, const WuView *view) {
    const WuPose *from = &placing->previous, *to = &placing->pose;
    float blend = wu_clamp(view->blend, 0, 1);
    WuVec3 position = wu_mix(from->position, to->position, blend);
    float scale = wu_lerp(from->scale, to->scale, blend);
    if (!wu_pose_is_tilted(*from) && !wu_pose_is_tilted(*to)) {
        WuVec3 ahead = wu_times(wu_heading(from->yaw + wu_wrap_angle(to->yaw - from->yaw) * blend), scale);
        return (WuMatrix){{ahead.z, 0, -ahead.x}, {0, scale, 0}, ahead, position};
    }
    /* Angles jump as a nose passes straight up, so it is the rotations that are mixed. */
    WuQuaternion rotation =
        wu_quaternion_mix(wu_quaternion_from_angles(wu_vec3(-from->pitch, from->yaw, from->roll)),
                          wu_quaternion_from_angles(wu_vec3(-to->pitch, to->yaw, to->roll)), blend);
    return wu_matrix_from_transform(&(WuTransform){position, rotation, {scale, scale, scale}});
}

static bool is_in_view(const Listing *listing, const WuPrefab *prefab, WuVec3 centre, float scale) {
    if (!(listing->view->aspect > 0) || !prefab || !(prefab->radius > 0)) return true;
    WuVec3 offset = wu_subtract(centre, listing->view->camera.position);
    for (int side = 0; side < 4; side++)
        if (wu_dot(offset, listing->inward[side]) < -prefab->radius * scale - listing->view->margin)
            return false;
    return true;
}

/* Whether a segment passes through the prefab's box, grown by `margin`. */
static bool crosses_box(const WuPrefab *prefab, WuVec3 from, WuVec3 to, float margin) {
    const float starts[] = {from.x, from.y, from.z}, ends[] = {to.x, to.y, to.z};
    const float lows[] = {prefab->low.x, prefab->low.y, prefab->low.z},
                highs[] = {prefab->high.x, prefab->high.y, prefab->high.z};
    float enter = 0, leave = 1;
    for (int axis = 0; axis < 3; axis++) {
        float run = ends[axis] - starts[axis];
        if (fabsf(run) < 1e-6f) run = 1e-6f;
        float one = (lows[axis] - margin - starts[axis]) / run,
              other = (highs[axis] + margin - starts[axis]) / run;
        enter = wu_max(enter, wu_min(one, other));
        leave = wu_min(leave, wu_max(one, other));
    }
    return enter <= leave;
}

/* By how nearly it cuts the line of sight, so it fades as the player walks, with no state of its own. */
static float see_through_opacity(const Listing *listing, const WuDrawable *drawable) {
    WuVec3 camera = listing->view->camera.position;
    WuMatrix inverse = wu_matrix_inverse(&drawable->transform);
    WuVec3 from = wu_matrix_point(&inverse, camera);
    /* Short of the entity, or what it merely stands in front of would fade. */
    WuVec3 to = wu_matrix_point(
        &inverse, wu_along(listing->kept, wu_normalize(wu_subtract(camera, listing->kept)), 0.6f));
    float widest = 0.3f * wu_matrix_scale(&inverse), low = 0, high = 1;
    if (!crosses_box(drawable->prefab, from, to, widest)) return 1;
    for (int i = 0; i < 7; i++) {
        float middle = (low + high) / 2;
        if (crosses_box(drawable->prefab, from, to, widest * (2 * middle - 1))) high = middle;
        else low = middle;
    }
    return wu_lerp(FAINTEST, 1, low);
}

static void describe(const Listing *listing, uint32_t index, const WuPlacing *placing, WuDrawable *drawable);

static void pin_to_part(const Listing *listing, uint32_t index, const char *part, WuDrawable *drawable) {
    const WuWorld *world = listing->world;
    uint32_t parent_index = wu_space_parent(world, index);
    if (!parent_index || !wu_look_find(world->looks, wu_actor_at(world, parent_index))) return;
    WuPlacing placing = wu_space_placing(world, parent_index);
    WuDrawable parent;
    describe(listing, parent_index, &placing, &parent);
    int joint = wu_prefab_joint(parent.prefab, part);
    if (joint < 0) return;
    WuMatrix socket = wu_joint_socket(parent.prefab, &parent.animation, (uint32_t)joint);
    WuMatrix origin = wu_placing_matrix(&placing, listing->view), to_parent = wu_matrix_inverse(&origin);
    WuMatrix local = wu_matrix_multiply(&to_parent, &drawable->transform);
    socket = wu_matrix_multiply(&parent.transform, &socket);
    drawable->transform = wu_matrix_multiply(&socket, &local);
}

static void describe(const Listing *listing, uint32_t index, const WuPlacing *placing, WuDrawable *drawable) {
    const WuWorld *world = listing->world;
    const WuEntityLook *look = &world->looks->looks.items[index];
    WuEntity entity = {index, look->generation};
    uint32_t now = wu_moment(world);
    *drawable = (WuDrawable){.entity = entity,
                             .asset = {look->asset},
                             .prefab = wu_known_prefab(world->looks, look->asset),
                             .pose = placing->pose,
                             .previous = placing->previous,
                             .opacity = 1,
                             .age = wu_max((float)(now - look->born) / WU_MOMENTS_PER_SECOND - listing->lag, 0),
                             .seed = wu_look_seed(entity)};
    uint8_t flips = wu_sprite_style(world->looks, entity).flips;
    drawable->sideways = flips & WU_FLIPPED_SIDEWAYS;
    drawable->upside_down = flips & WU_FLIPPED_UPSIDE_DOWN;
    drawable->transform = wu_placing_matrix(placing, listing->view);
    drawable->animation = wu_look_animation(world, entity, look, listing->lag);
    drawable->flash = wu_look_flash(world, look, listing->lag);
    const char *part = look->flags & WU_LOOK_STYLED ? wu_look_style(world, index, drawable) : NULL;
    if (part) pin_to_part(listing, index, part, drawable);
    const WuLookExtra *extra = wu_extra_of(world->looks, look);
    if (extra) {
        WuMatrix *m = &drawable->transform;
        *m = (WuMatrix){wu_times(m->x, extra->stretch.x), wu_times(m->y, extra->stretch.y),
                        wu_times(m->z, extra->stretch.z), m->origin};
    }
    if (look->flags & WU_LOOK_SEE_THROUGH && listing->keeps && drawable->prefab)
        drawable->opacity *= see_through_opacity(listing, drawable);
}

WuDrawable wu_describe_entity(const WuWorld *world, const WuView *view, uint32_t index) {
    WuPlacing placing = wu_space_placing(world, index);
    WuDrawable drawable;
    describe(&(Listing){.world = world, .view = view, .lag = wu_view_lag(world, view)}, index, &placing,
             &drawable);
    return drawable;
}

static void add_if_seen(Listing *listing, WuDrawable *drawable) {
    if (!(drawable->opacity > 0) || !is_in_view(listing, drawable->prefab, drawable->transform.origin,
                                                wu_matrix_scale(&drawable->transform)))
        return;
    if (drawable->prefab && drawable->prefab->shadow > 0)
        drawable->ground = wu_space_ground_for_shadow(listing->world, drawable->transform.origin);
    if (listing->count < listing->capacity && drawable != &listing->items[listing->count])
        listing->items[listing->count] = *drawable;
    listing->count++;
}

static void add_entity(Listing *listing, uint32_t index, const WuPlacing *placing) {
    /* A drawable is large, so it is made where it is to stay. */
    WuDrawable spare, *drawable = listing->count < listing->capacity ? &listing->items[listing->count] : &spare;
    describe(listing, index, placing, drawable);
    add_if_seen(listing, drawable);
}

static void visit(void *user, uint32_t index, const WuPlacing *placing) {
    Listing *listing = user;
    const WuLooks *looks = listing->world->looks;
    const WuEntityLook *look = wu_look_find(looks, wu_actor_at(listing->world, index));
    if (!look || !look->asset || (look->extra && wu_extra_is_large(looks, wu_extra_of(looks, look)))) return;
    /* A rough test first, with room for a tick's motion, spares most of a crowd the work of being described. */
    bool plain = !look->extra && !(look->flags & WU_LOOK_STYLED);
    if (!plain || is_in_view(listing, wu_known_prefab(looks, look->asset), placing->pose.position,
                             placing->pose.scale * 1.5f))
        add_entity(listing, index, placing);
}

static void find_sides(Listing *listing) {
    static const WuVec2 corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    for (int i = 0; i < 4; i++)
        listing->corners[i] = wu_camera_ray(listing->view->camera, listing->view->aspect, corners[i]).direction;
    for (int i = 0; i < 4; i++)
        listing->inward[i] = wu_normalize(wu_cross(listing->corners[i], listing->corners[(i + 1) % 4]));
}

float wu_camera_reach(WuCamera camera) {
    float half = camera.fov > 0 ? wu_min(camera.fov, WU_DEGREES(45)) / 2 : WU_DEGREES(22.5f);
    float zoom = wu_sin(WU_DEGREES(22.5f)) / wu_cos(WU_DEGREES(22.5f)) * wu_cos(half) / wu_sin(half);
    return wu_max(WU_USUAL_REACH * zoom, 4 * wu_distance(camera.position, camera.target));
}

/* Visits the ground under the part of the view that is above it. */
static void visit_ground(const Listing *listing, WuPlacingVisitor *visitor, void *user) {
    WuVec3 camera = listing->view->camera.position;
    WuVec2 low = {camera.x, camera.z}, high = low;
    float height = camera.y - wu_space_lowest(listing->world);
    bool grounded = height > 0;
    float furthest = wu_camera_reach(listing->view->camera);
    for (int i = 0; i < 4; i++) grounded = grounded && listing->corners[i].y * furthest < -height;
    for (int i = 0; i < 4; i++) {
        WuVec3 corner =
            wu_along(camera, listing->corners[i], grounded ? -height / listing->corners[i].y : furthest);
        low = (WuVec2){wu_min(low.x, corner.x), wu_min(low.y, corner.z)};
        high = (WuVec2){wu_max(high.x, corner.x), wu_max(high.y, corner.z)};
    }
    float reach = listing->view->aspect > 0
                      ? WU_LARGE_RADIUS * wu_space_largest_scale(listing->world) + listing->view->margin
                      : INFINITY;
    wu_space_visit(listing->world, (WuVec2){low.x - reach, low.y - reach},
                   (WuVec2){high.x + reach, high.y + reach}, visitor, user);
}

void wu_visit_in_view(const WuWorld *world, const WuView *view, WuPlacingVisitor *visitor, void *user) {
    Listing listing = {.world = world, .view = view};
    find_sides(&listing);
    visit_ground(&listing, visitor, user);
}

static void find_kept(Listing *listing) {
    WuEntity kept = wu_kept_in_view(listing->world);
    listing->keeps = !wu_is_null(kept) && listing->view->aspect > 0;
    if (!listing->keeps) return;
    const WuEntityLook *look = wu_look_find(listing->world->looks, kept);
    const WuPrefab *prefab = look ? wu_known_prefab(listing->world->looks, look->asset) : NULL;
    WuPlacing placing = wu_space_placing(listing->world, kept.index);
    WuMatrix transform = wu_placing_matrix(&placing, listing->view);
    listing->kept = wu_matrix_point(&transform, wu_vec3(0, prefab ? prefab->high.y / 2 : 0, 0));
}

uint32_t wu_draw_list(const WuWorld *world, const WuView *view, WuDrawable *items, uint32_t capacity) {
    const WuLooks *looks = world->looks;
    if (view->camera.flat.plane && view->aspect > 0)
        return wu_draw_list(world, &(WuView){.blend = view->blend}, items, capacity);
    Listing listing = {
        .world = world, .view = view, .lag = wu_view_lag(world, view), .items = items, .capacity = capacity};
    if (view->aspect > 0) find_sides(&listing);
    find_kept(&listing);
    visit_ground(&listing, visit, &listing);
    for (uint32_t i = 0; i < looks->extras.count; i++) {
        WuEntity owner = looks->extras.items[i].owner;
        if (!wu_extra_is_large(looks, &looks->extras.items[i]) || !wu_actor_alive(world, owner)) continue;
        WuPlacing placing = wu_space_placing(world, owner.index);
        add_entity(&listing, owner.index, &placing);
    }
    WuDrawable burst;
    for (uint32_t slot = 0; slot < WU_MAX_BURSTS; slot++)
        if (wu_burst_drawable(world, view, slot, &burst)) add_if_seen(&listing, &burst);
    return listing.count;
}
