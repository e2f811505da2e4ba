/* The sprite list: what a 2D camera can see, placed between two ticks. Entities come in the order of their
 * indices, so that two at one depth never trade places. */
#include "animation/state.h"
#include "body/state.h"
#include "camera/lens.h"

/* Seconds. A frame that is due at a tick shows in that tick, whichever way its time was rounded. */
#define FRAME_SLACK 1e-4f
/* Pixels a tick, below which the camera counts as still. */
#define CREEP 0.05f
#define MOST_REPEATS 256.0f

typedef struct Listing {
    WuSpriteList list;
    const WuWorld *world;
    WuView view;
    float lag;
    uint32_t now;
    bool scrolls_x, scrolls_y;
    WuVec2 rounding; /* From the view's exact corner to the one on its grid. */
} Listing;

static Listing begin(const WuWorld *world, const WuPixelView *view, float blend) {
    const WuLens *lens = world->space->lens;
    WuVec2 moved = wu_plane_pixel(view->plane, wu_subtract(lens->camera.target, lens->before.target));
    Listing listing = {.list.view = view,
                       .world = world,
                       .view.blend = wu_clamp(blend, 0, 1),
                       .now = wu_moment(world),
                       .scrolls_x = fabsf(moved.x) > CREEP,
                       .scrolls_y = fabsf(moved.y) > CREEP,
                       .rounding = {view->corner.x - (view->center.x - view->size.x / 2),
                                    view->corner.y - (view->center.y - view->size.y / 2)}};
    listing.lag = wu_view_lag(world, &listing.view);
    return listing;
}

/* What stands still is rounded in the world, so that it never slips against the tiles. What moves while the
 * camera does is rounded on the screen: rounding the two apart would make a followed hero shake by a pixel. */
WU_INLINE WuVec2 pivot_of(const Listing *listing, WuVec3 at, WuVec3 moved) {
    const WuPixelView *view = listing->list.view;
    WuVec2 pixel = wu_plane_pixel(view->plane, at), motion = wu_plane_pixel(view->plane, moved);
    if (view->scaling == WU_SCALE_ANY && motion.x == 0 && motion.y == 0) return pixel;
    if (listing->scrolls_x && motion.x != 0) pixel.x += listing->rounding.x;
    if (listing->scrolls_y && motion.y != 0) pixel.y += listing->rounding.y;
    return (WuVec2){wu_on_grid(view, pixel.x), wu_on_grid(view, pixel.y)};
}

bool wu_sprite_pivot(const WuWorld *world, const WuPixelView *view, float blend, WuEntity entity, WuVec2 *pivot,
                     float *depth) {
    if (!wu_actor_alive(world, entity)) return false;
    Listing listing = begin(world, view, blend);
    WuPlacing placing = wu_space_placing(world, entity.index);
    WuVec3 at = wu_mix(placing.previous.position, placing.pose.position, listing.view.blend);
    *pivot = pivot_of(&listing, at, wu_subtract(placing.pose.position, placing.previous.position));
    *depth = at.z;
    return true;
}

const WuSpriteFrame *wu_sprite_frame(const WuPrefab *prefab, const WuAnimation *animation) {
    const WuSpriteArt *art = prefab->sprite;
    WuClipSample sample =
        animation->layer.clip && animation->layer.share > 0 ? animation->layer : animation->main;
    if (!sample.clip) return art->frames;
    float share = (wu_max(sample.time, 0) + FRAME_SLACK) / sample.clip->length;
    if (share >= 1) share = sample.clip->loop ? 0 : 1;
    return &art->frames[wu_frame_key(&art->clips[sample.clip - prefab->clips], share)->frame];
}

/* Mirrors or turns a sprite that has a `faces` to look the way that its entity does. Returns the turn. */
static float follow_heading(const WuSpriteArt *art, WuPlane plane, WuPose pose, WuVec2 *stretch) {
    static const float angles[] = {
        [WU_FACES_LEFT] = WU_PI, [WU_FACES_UP] = WU_PI / 2, [WU_FACES_DOWN] = -WU_PI / 2};
    WuVec2 way = {wu_sin(pose.yaw), -wu_cos(pose.yaw)}; /* To the right, and up the screen. */
    if (plane == WU_SIDE_VIEW) way = (WuVec2){way.x * wu_cos(pose.pitch), wu_sin(pose.pitch)};
    if (art->rotates)
        return fabsf(way.x) + fabsf(way.y) > 0.01f ? wu_atan2(way.y, way.x) - angles[art->faces] : 0;
    if ((art->faces == WU_FACES_RIGHT && way.x < -0.01f) || (art->faces == WU_FACES_LEFT && way.x > 0.01f))
        stretch->x = -stretch->x;
    return 0;
}

/* The copies along one axis that may be in view, counted in steps from the one at `place`. */
static void repeats_along(float place, float step, float corner, float size, int32_t *first, int32_t *last) {
    step = fabsf(step);
    if (!(step * MOST_REPEATS >= size)) return;
    *first = (int32_t)wu_clamp(floorf((corner - place) / step) - 1, -1e9f, 1e9f);
    *last = *first + (int32_t)(size / step) + 3;
}

static void add_repeated(Listing *listing, const WuSpriteArt *art, WuDrawnSprite sprite) {
    const WuPixelView *view = listing->list.view;
    WuVec2 corner = sprite.corner;
    int32_t left = 0, right = 0, top = 0, bottom = 0;
    if (art->repeat_x) repeats_along(corner.x, sprite.across.x, view->corner.x, view->size.x, &left, &right);
    if (art->repeat_y) repeats_along(corner.y, sprite.down.y, view->corner.y, view->size.y, &top, &bottom);
    for (int32_t row = top; row <= bottom; row++) {
        for (int32_t column = left; column <= right; column++) {
            sprite.corner = (WuVec2){corner.x + (float)column * fabsf(sprite.across.x),
                                     corner.y + (float)row * fabsf(sprite.down.y)};
            wu_sprite_list_add(&listing->list, &sprite);
        }
    }
}

/* An axis that has been turned is a hair off its length, which would stretch a frame by a pixel. */
static float stretch_along(WuVec3 axis) { return floorf(wu_length(axis) * 4096 + 0.5f) / 4096; }

static WuVec2 stretch_of(const WuDrawable *drawable, float scale) {
    scale *= drawable->prefab->sprite->scale;
    return (WuVec2){stretch_along(drawable->transform.x) * (drawable->sideways ? -scale : scale),
                    stretch_along(drawable->transform.y) * (drawable->upside_down ? -scale : scale)};
}

static WuDrawnSprite paint_of(const WuDrawable *drawable) {
    const WuSpriteArt *art = drawable->prefab->sprite;
    WuDrawnSprite sprite = {.sheet = art ? &art->sheet : NULL,
                            .flash = wu_share_byte(drawable->flash),
                            .additive = art && art->additive};
    wu_sprite_dye(&sprite, drawable->tint, drawable->opacity * wu_clip_opacity(drawable->animation.main));
    return sprite;
}

WuDrawnSprite wu_sprite_card(const WuDrawable *drawable, WuVec2 pivot, float scale, WuVec3 right) {
    static const WuPixelView screen = {.scaling = WU_SCALE_ANY, .scale = 1, .grid = 1};
    const WuSpriteArt *art = drawable->prefab->sprite;
    WuDrawnSprite sprite = paint_of(drawable);
    WuVec2 stretch = stretch_of(drawable, scale);
    WuPose seen = {.yaw = drawable->pose.yaw - wu_yaw_of(right) + WU_PI / 2};
    float turn = drawable->pose.roll + (art->faces ? follow_heading(art, WU_TOP_VIEW, seen, &stretch) : 0);
    wu_sprite_place(&sprite, &screen, wu_sprite_frame(drawable->prefab, &drawable->animation), pivot, stretch,
                    turn);
    return sprite;
}

static void add_frame(Listing *listing, const WuDrawable *drawable, WuDrawnSprite sprite, WuVec2 pivot) {
    const WuPixelView *view = listing->list.view;
    const WuSpriteArt *art = drawable->prefab->sprite;
    WuVec2 shift = wu_parallax_shift(view, art->parallax, pivot), stretch = stretch_of(drawable, 1);
    pivot = (WuVec2){pivot.x + shift.x, pivot.y + shift.y};
    bool repeats = art->repeat_x || art->repeat_y;
    if (!repeats && !wu_view_meets(view, pivot, art->reach * wu_max(fabsf(stretch.x), fabsf(stretch.y))))
        return;
    float turn = drawable->previous.roll +
                 wu_wrap_angle(drawable->pose.roll - drawable->previous.roll) * listing->view.blend;
    if (art->faces) turn += follow_heading(art, view->plane, drawable->pose, &stretch);
    wu_sprite_place(&sprite, view, wu_sprite_frame(drawable->prefab, &drawable->animation), pivot, stretch,
                    turn);
    if (repeats) add_repeated(listing, art, sprite);
    else wu_sprite_list_add(&listing->list, &sprite);
}

/* A prefab of meshes has no picture, so it gets its box, in the colour of its first shape. */
static void add_stand_in(Listing *listing, const WuDrawable *drawable, WuDrawnSprite sprite, WuVec2 pivot) {
    const WuPrefab *prefab = drawable->prefab;
    const WuMeshSet *level = &prefab->levels[WU_NEAR];
    if (!level->mesh_count) return;
    for (int i = 0; i < 3; i++)
        sprite.color[i] = (uint8_t)(sprite.color[i] * level->meshes->vertices->color[i] / 255);
    WuPlane plane = listing->list.view->plane;
    WuVec2 top = wu_plane_pixel(plane, wu_vec3(prefab->low.x, prefab->high.y, prefab->low.z)),
           bottom = wu_plane_pixel(plane, wu_vec3(prefab->high.x, prefab->low.y, prefab->high.z));
    WuVec2 scale = {wu_length(drawable->transform.x), wu_length(drawable->transform.y)};
    wu_sprite_list_box(&listing->list, sprite, (WuVec2){pivot.x + top.x * scale.x, pivot.y + top.y * scale.y},
                       (WuVec2){(bottom.x - top.x) * scale.x, (bottom.y - top.y) * scale.y});
}

static void add_particles(Listing *listing, const WuDrawable *drawable, const WuEmitter *emitter, int layer) {
    const WuPixelView *view = listing->list.view;
    WuParticle particles[WU_MAX_EMITTER_PARTICLES];
    uint32_t count = wu_particle_list(drawable, emitter, NULL, particles, WU_COUNT(particles));
    bool round = emitter->look == WU_PARTICLE_SOFT || emitter->look == WU_PARTICLE_BALL ||
                 emitter->look == WU_PARTICLE_RING;
    for (const WuParticle *each = particles; each < particles + count; each++) {
        WuDrawnSprite paint = wu_sprite_paint(each->color, layer, drawable->transform.origin.z);
        paint.additive = emitter->additive;
        float size = wu_max(wu_on_grid(view, each->size * WU_PIXELS_PER_METRE), 1);
        WuVec2 at = wu_plane_pixel(view->plane, each->position);
        at = (WuVec2){wu_on_grid(view, at.x), wu_on_grid(view, at.y)};
        if (round && size > 3)
            wu_sprite_list_disc(&listing->list, paint, at, size / 2,
                                emitter->look == WU_PARTICLE_RING ? wu_min(size * 0.4f, size / 2 - 1) : 0);
        else
            wu_sprite_list_box(&listing->list, paint, (WuVec2){at.x - size / 2, at.y - size / 2},
                               (WuVec2){size, size});
    }
}

static void add_drawable(Listing *listing, const WuDrawable *drawable, WuSpriteStyle style) {
    const WuPrefab *prefab = drawable->prefab;
    if (!(drawable->opacity > 0)) return;
    int layer = style.has_layer ? style.layer : prefab->sprite ? prefab->sprite->layer : 0;
    WuDrawnSprite sprite = paint_of(drawable);
    sprite.depth = drawable->transform.origin.z;
    sprite.layer = (int16_t)layer;
    WuVec2 pivot = pivot_of(listing, drawable->transform.origin,
                            wu_subtract(drawable->pose.position, drawable->previous.position));
    if (prefab->sprite) add_frame(listing, drawable, sprite, pivot);
    else add_stand_in(listing, drawable, sprite, pivot);
    float reach = prefab->radius * wu_matrix_scale(&drawable->transform) * 2 * WU_PIXELS_PER_METRE;
    for (uint32_t i = 0; i < prefab->emitter_count && wu_view_meets(listing->list.view, pivot, reach); i++)
        add_particles(listing, drawable, &prefab->emitters[i], layer);
}

static WU_NOINLINE void add_any_entity(Listing *listing, uint32_t index, WuSpriteStyle style) {
    WuDrawable drawable = wu_describe_entity(listing->world, &listing->view, index);
    add_drawable(listing, &drawable, style);
}

WU_INLINE bool is_plain_art(const WuPrefab *prefab) {
    const WuSpriteArt *art = prefab->sprite;
    return art && !prefab->emitter_count && art->parallax.x == 1 && art->parallax.y == 1 &&
           !(art->rotates | art->repeat_x | art->repeat_y);
}

/* The same as wu_sprite_frame, for a look with one clip on the world's clock. */
WU_INLINE const WuSpriteFrame *plain_frame(const Listing *listing, const WuPrefab *prefab,
                                           const WuEntityLook *look, uint32_t index) {
    const WuSpriteArt *art = prefab->sprite;
    if (!look->main) return art->frames;
    const WuClip *clip = &prefab->clips[look->main - 1];
    double seconds = (double)(listing->now - look->main_start) * (1.0 / WU_MOMENTS_PER_SECOND) - listing->lag;
    double cycles = ((seconds > 0 ? seconds : 0) + FRAME_SLACK) / clip->length;
    if (clip->loop && !clip->in_step)
        cycles += (wu_look_seed((WuEntity){index, look->generation}) & 0xffff) / 65536.0;
    float share = clip->loop ? (float)(cycles - (double)(int64_t)cycles) : wu_min((float)cycles, 1);
    return &art->frames[wu_frame_key(&art->clips[look->main - 1], share)->frame];
}

/* Most sprites are upright, untinted and on their own, and these need no matrix and no WuDrawable. */
WU_INLINE void add_entity(Listing *listing, uint32_t index) {
    const WuWorld *world = listing->world;
    const WuLooks *looks = world->looks;
    const WuEntityLook *look = &looks->looks.items[index];
    const WuPrefab *prefab = wu_known_prefab(looks, look->asset);
    if (!prefab) return;
    WuSpriteStyle style = wu_sprite_style(looks, (WuEntity){index, look->generation});
    const WuPlace *place = &world->space->places.items[index];
    if (WU_UNLIKELY(place->flags & (WU_PLACE_ATTACHED | WU_PLACE_TILTED | WU_PLACE_RESCALED) ||
                    look->extra | look->flags | look->layer || !is_plain_art(prefab))) {
        add_any_entity(listing, index, style);
        return;
    }
    const WuSpriteArt *art = prefab->sprite;
    WuVec3 at = place->now.position, moved = {0, 0, 0};
    if (place->stamp == world->clock->tick) {
        moved = wu_subtract(at, place->before.position);
        at = wu_along(place->before.position, moved, listing->view.blend);
    }
    float scale = world->space->trims.items[index].scale * art->scale;
    WuSpriteList *list = &listing->list;
    if (!wu_view_meets(list->view, wu_plane_pixel(list->view->plane, at), art->reach * scale + 1)) return;
    if (list->count++ >= list->capacity) return;

    WuVec2 pivot = pivot_of(listing, at, moved);
    WuVec2 stretch = {style.flips & WU_FLIPPED_SIDEWAYS ? -scale : scale,
                      style.flips & WU_FLIPPED_UPSIDE_DOWN ? -scale : scale};
    if (art->faces) follow_heading(art, WU_TOP_VIEW, (WuPose){.yaw = place->now.yaw}, &stretch);
    const WuSpriteFrame *frame = plain_frame(listing, prefab, look, index);
    list->items[list->count - 1] =
        (WuDrawnSprite){.sheet = &art->sheet,
                        .source = frame->source,
                        .corner = {pivot.x + wu_on_whole_grid(list->view, frame->offset.x * stretch.x),
                                   pivot.y + wu_on_whole_grid(list->view, frame->offset.y * stretch.y)},
                        .across = {(float)frame->source.width * stretch.x, 0},
                        .down = {0, (float)frame->source.height * stretch.y},
                        .color = {255, 255, 255, 255},
                        .depth = at.z,
                        .layer = (int16_t)(style.has_layer ? style.layer : art->layer),
                        .additive = art->additive};
}

static void add_entities(Listing *listing) {
    const WuBits *tiers = listing->world->space->members;
    uint32_t count = listing->world->looks->looks.count;
    for (uint32_t word = 0; word * 64 < count; word++) {
        uint64_t shown = 0;
        for (uint32_t tier = 0; tier < WU_TIER_COUNT; tier++)
            if (word < tiers[tier].count) shown |= tiers[tier].items[word];
        if (count - word * 64 < 64) shown &= ((uint64_t)1 << (count - word * 64)) - 1;
        WU_EACH_BIT_OF(index, word, shown) add_entity(listing, index);
    }
}

static void add_beams(Listing *listing) {
    WuDrawnBeam beams[WU_MAX_BEAMS];
    uint32_t count = wu_beam_list(listing->world, &listing->view, beams, WU_MAX_BEAMS);
    WuPlane plane = listing->list.view->plane;
    for (const WuDrawnBeam *each = beams; each < beams + count; each++) {
        WuVec2 from = wu_plane_pixel(plane, each->beam.from), to = wu_plane_pixel(plane, each->beam.to);
        WuColor glow = each->beam.color, core = wu_rgb(0xffffff);
        glow.a = core.a = wu_min(1, (1 - each->progress) * 2);
        float width = each->beam.width * WU_PIXELS_PER_METRE;
        wu_sprite_list_line(&listing->list, wu_sprite_paint(glow, WU_MAX_SPRITE_LAYER, 0), from, to,
                            width * 1.5f);
        wu_sprite_list_line(&listing->list, wu_sprite_paint(core, WU_MAX_SPRITE_LAYER, 0), from, to, width / 2);
    }
}

uint32_t wu_sprite_list(const WuWorld *world, const WuPixelView *view, float blend, WuDrawnSprite *items,
                        uint32_t capacity) {
    if (!view->plane) return 0;
    Listing listing = begin(world, view, blend);
    listing.list = (WuSpriteList){view, items, capacity, 0};
    add_entities(&listing);
    WuDrawable burst;
    for (uint32_t slot = 0; slot < WU_MAX_BURSTS && slot < world->looks->burst_count; slot++)
        if (wu_burst_drawable(world, &listing.view, slot, &burst))
            add_drawable(&listing, &burst, (WuSpriteStyle){0});
    if (world->looks->beam_count) add_beams(&listing);
    return listing.list.count;
}
