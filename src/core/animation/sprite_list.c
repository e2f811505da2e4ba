/* The sprite list: what a 2D camera can see, placed between two ticks. Entities come in the order of their
 * indices, so that two at one depth never trade places. */
#include "animation/state.h"
#include "body/lanes.h"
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
    WuVec2
        rounding; /* From the view's exact corner to the one on its grid, along an axis on which it scrolls. */
} Listing;

static Listing begin(const WuWorld *world, const WuPixelView *view, float blend) {
    const WuLens *lens = world->space->lens;
    WuVec2 moved = wu_plane_pixel(view->plane, wu_subtract(lens->camera.target, lens->before.target));
    Listing listing = {.list.view = view, .world = world, .view.blend = wu_clamp(blend, 0, 1)};
    if (fabsf(moved.x) > CREEP) listing.rounding.x = view->corner.x - (view->center.x - view->size.x / 2);
    if (fabsf(moved.y) > CREEP) listing.rounding.y = view->corner.y - (view->center.y - view->size.y / 2);
    listing.lag = wu_view_lag(world, &listing.view);
    return listing;
}

/* What stands still is rounded in the world, so that it never slips against the tiles. What moves while the
 * camera does is rounded on the screen: rounding the two apart would make a followed hero shake by a pixel. */
static WuVec2 pivot_of(const Listing *listing, WuVec3 at, WuVec3 moved) {
    const WuPixelView *view = listing->list.view;
    WuVec2 pixel = wu_plane_pixel(view->plane, at), motion = wu_plane_pixel(view->plane, moved);
    if (view->scaling == WU_SCALE_ANY && motion.x == 0 && motion.y == 0) return pixel;
    if (motion.x != 0) pixel.x += listing->rounding.x;
    if (motion.y != 0) pixel.y += listing->rounding.y;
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

/* -1 if it looks away from an entity that heads so far to the right, else 1. */
static float mirroring(const WuSpriteArt *art, float right) {
    return (art->faces == WU_FACES_RIGHT ? right < -0.01f : right > 0.01f) ? -1 : 1;
}

/* Mirrors or turns a sprite that has a `faces` to look the way that its entity does. Returns the turn. */
static float follow_heading(const WuSpriteArt *art, WuPlane plane, WuPose pose, WuVec2 *stretch) {
    static const float angles[] = {
        [WU_FACES_LEFT] = WU_PI, [WU_FACES_UP] = WU_PI / 2, [WU_FACES_DOWN] = -WU_PI / 2};
    WuVec2 way = {wu_sin(pose.yaw), -wu_cos(pose.yaw)}; /* To the right, and up the screen. */
    if (plane == WU_SIDE_VIEW) way = (WuVec2){way.x * wu_cos(pose.pitch), wu_sin(pose.pitch)};
    if (art->rotates)
        return fabsf(way.x) + fabsf(way.y) > 0.01f ? wu_atan2(way.y, way.x) - angles[art->faces] : 0;
    stretch->x *= mirroring(art, way.x);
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

/* Most sprites are upright and on their own, and play one clip on the world's clock. These need no
 * matrix and no WuDrawable, and all that they take from their prefab and clip is looked up once for a list. */
typedef struct Recipe {
    uint32_t key; /* The asset and the clip. */
    enum { UNSEEN, PLAIN, INTRICATE } sort;
    const WuSpriteArt *art;
    WuFrameClip frames;
    /* Shares of a round, of 2^64, so that a loop wraps by itself. Past `moments`, a clip that doesn't loop is
     * over. */
    uint64_t a_moment, at_first;
    uint32_t moments;
    float reach; /* In pixels, at a scale of 1. */
    bool own_phase;
} Recipe;
enum { RECIPES = 64 };

static WU_NOINLINE Recipe recipe_for(const Listing *listing, const WuEntityLook *look, uint32_t key) {
    static const WuFrameKey first = {0, 1};
    const WuPrefab *prefab = wu_known_prefab(listing->world->looks, look->asset);
    const WuSpriteArt *art = prefab ? prefab->sprite : NULL;
    if (!art || prefab->emitter_count || art->parallax.x != 1 || art->parallax.y != 1 || art->rotates ||
        art->repeat_x || art->repeat_y)
        return (Recipe){key, .sort = prefab ? INTRICATE : UNSEEN};
    Recipe recipe = {key, PLAIN, art, {&first, 1, true}, .reach = art->reach * art->scale};
    if (!look->main) return recipe;
    const WuClip *clip = &prefab->clips[look->main - 1];
    recipe.frames = art->clips[look->main - 1];
    double moments = (double)clip->length * WU_MOMENTS_PER_SECOND, slack = FRAME_SLACK * WU_MOMENTS_PER_SECOND;
    if (!(moments > 2 && moments < UINT32_MAX)) recipe.sort = INTRICATE;
    if (recipe.sort != PLAIN) return recipe;
    recipe.a_moment = (uint64_t)(0x1p64 / moments);
    recipe.at_first = (uint64_t)(0x1p64 * slack / moments);
    recipe.moments = clip->loop ? UINT32_MAX : (uint32_t)(moments - 2 * slack);
    recipe.own_phase = clip->loop && !clip->in_step;
    return recipe;
}

/* The same as wu_sprite_frame. */
WU_INLINE const WuSpriteFrame *plain_frame(const Recipe *recipe, const WuEntityLook *look, uint32_t index,
                                           uint32_t now, uint32_t lag) {
    uint32_t moments = now - look->main_start;
    moments = moments > lag ? moments - lag : 0;
    uint64_t share =
        (moments < recipe->moments ? moments : recipe->moments) * recipe->a_moment + recipe->at_first;
    if (WU_UNLIKELY(recipe->own_phase))
        share += (uint64_t)wu_look_seed((WuEntity){index, look->generation}) << 48;
    const WuFrameClip *clip = &recipe->frames;
    const WuFrameKey *key = WU_UNLIKELY(!clip->even)
                                ? wu_frame_key(clip, (float)(uint32_t)(share >> 40) * 0x1p-24f)
                                : &clip->keys[(share >> 32) * clip->key_count >> 32];
    return &recipe->art->frames[key->frame];
}

/* What the loop over entities reads, where the compiler can see that no sprite is written over it. */
typedef struct Sweep {
    const WuEntityLook *looks;
    const WuPlace *places;
    const WuTrim *trims;
    uint32_t tick, now, lag; /* The last two are moments. */
    float blend, lift;       /* The plane's y is `lift` times z, less y. */
    WuVec2 center, extent;   /* Of the view: half its size, and two pixels. */
    WuVec2 rounding;         /* Zero along an axis on which the camera is still. */
    WuLanes grid, step;
    bool filtered;
} Sweep;

/* wu_on_grid, for a pivot and an offset at once. */
WU_INLINE WuLanes lanes_on_grid(const Sweep *sweep, WuLanes places) {
    WuLanes steps = wu_lanes_max(wu_lanes_min(places * sweep->grid + 0.5f, wu_lanes(2e9f)), wu_lanes(-2e9f));
    WuMask whole = wu_lanes_truncate(steps);
    return wu_lanes_from(whole + (wu_lanes_from(whole) > steps)) * sweep->step;
}

/* False if it is out of view. `sprite` may be NULL. */
WU_INLINE bool place_plain(const Sweep *sweep, const Recipe *recipe, uint32_t index, WuSpriteStyle style,
                           WuDrawnSprite *restrict sprite) {
    const WuPlace *place = &sweep->places[index];
    const WuSpriteArt *art = recipe->art;
    WuVec3 at = place->now.position;
    WuVec2 rounding = {0, 0};
    bool moves = false;
    if (place->stamp == sweep->tick) {
        WuVec3 way = wu_subtract(at, place->before.position);
        at = wu_along(place->before.position, way, sweep->blend);
        if (way.x != 0) rounding.x = sweep->rounding.x, moves = true;
        if (sweep->lift * way.z != way.y) rounding.y = sweep->rounding.y, moves = true;
    }
    WuVec2 pixel = {at.x * WU_PIXELS_PER_METRE, (sweep->lift * at.z - at.y) * WU_PIXELS_PER_METRE};
    float scale = sweep->trims[index].scale, reach = recipe->reach * scale;
    if (fabsf(pixel.x - sweep->center.x) > sweep->extent.x + reach ||
        fabsf(pixel.y - sweep->center.y) > sweep->extent.y + reach)
        return false;
    if (!sprite) return true;

    WuVec2 stretch = {scale * art->scale, scale * art->scale};
    if (WU_UNLIKELY(style.flips | art->faces)) {
        if (style.flips & WU_FLIPPED_SIDEWAYS) stretch.x = -stretch.x;
        if (style.flips & WU_FLIPPED_UPSIDE_DOWN) stretch.y = -stretch.y;
        if (art->faces) stretch.x *= mirroring(art, wu_sin(place->now.yaw));
    }
    const WuSpriteFrame *frame = plain_frame(recipe, &sweep->looks[index], index, sweep->now, sweep->lag);
    WuLanes exact = {pixel.x + rounding.x, pixel.y + rounding.y, frame->offset.x * stretch.x,
                     frame->offset.y * stretch.y};
    WuLanes places = lanes_on_grid(sweep, exact);
    if (WU_UNLIKELY(sweep->filtered))
        places = moves ? (WuLanes){places[0], places[1], exact[2], exact[3]} : exact;
    *sprite = (WuDrawnSprite){.sheet = &art->sheet,
                              .source = frame->source,
                              .corner = {places[0] + places[2], places[1] + places[3]},
                              .across = {(float)frame->source.width * stretch.x, 0},
                              .down = {0, (float)frame->source.height * stretch.y},
                              .color = {255, 255, 255, 255},
                              .depth = at.z,
                              .layer = (int16_t)(style.has_layer ? style.layer : art->layer),
                              .additive = art->additive};
    return true;
}

WU_INLINE bool is_plain(const WuLooks *looks, const WuEntityLook *look, const WuPlace *place) {
    if (place->flags & (WU_PLACE_ATTACHED | WU_PLACE_TILTED | WU_PLACE_RESCALED) || look->layer) return false;
    if (!WU_UNLIKELY(look->extra)) return true;
    /* It may have that record only for its cues. */
    const WuLookExtra *extra = wu_extra_of(looks, look);
    return extra->scale == 1 && extra->then == extra->own_then && !extra->retimed && extra->stretch.x == 1 &&
           extra->stretch.y == 1 && extra->stretch.z == 1;
}

/* Gives a plain sprite its flash, tint and opacity. */
static WU_NOINLINE void dress(const Listing *listing, uint32_t index, WuDrawnSprite *sprite) {
    const WuEntityLook *look = &listing->world->looks->looks.items[index];
    sprite->flash = wu_share_byte(wu_look_flash(listing->world, look, listing->lag));
    if (!(look->flags & WU_LOOK_STYLED)) return;
    WuDrawable styled; /* Only these members are read. Clearing the rest would cost more than all else here. */
    styled.prefab = wu_known_prefab(listing->world->looks, look->asset);
    styled.tint = (WuColor){0};
    styled.opacity = 1;
    wu_look_style(listing->world, index, &styled);
    wu_sprite_dye(sprite, styled.tint, styled.opacity);
}

/* Spares most of what is turned, stretched or retimed the work of being described while it is far away. */
static bool may_be_seen(const Sweep *sweep, const Recipe *recipe, const WuLooks *looks, uint32_t index) {
    if (recipe->sort != PLAIN) return recipe->sort == INTRICATE;
    const WuLookExtra *extra = wu_extra_of(looks, &sweep->looks[index]);
    return (extra && wu_max(extra->stretch.x, extra->stretch.y) > 1) ||
           sweep->places[index].flags & (WU_PLACE_ATTACHED | WU_PLACE_RESCALED) ||
           place_plain(sweep, recipe, index, (WuSpriteStyle){0}, NULL);
}

static Sweep sweep_of(const Listing *listing) {
    const WuWorld *world = listing->world;
    const WuPixelView *view = listing->list.view;
    return (Sweep){.looks = world->looks->looks.items,
                   .places = world->space->places.items,
                   .trims = world->space->trims.items,
                   .tick = world->clock->tick,
                   .now = wu_moment(world),
                   .lag = (uint32_t)(listing->lag * WU_MOMENTS_PER_SECOND),
                   .blend = listing->view.blend,
                   .lift = view->plane == WU_TOP_VIEW ? 1 : 0,
                   .center = view->center,
                   .extent = {view->size.x / 2 + 2, view->size.y / 2 + 2},
                   .rounding = listing->rounding,
                   .grid = wu_lanes(view->grid),
                   .step = wu_lanes(1 / view->grid),
                   .filtered = view->scaling == WU_SCALE_ANY};
}

/* A bit for each of 64 entities that is shown and may have a look. */
static uint64_t shown_in(const WuWorld *world, uint32_t word) {
    const WuBits *tiers = world->space->members;
    uint32_t left = world->looks->looks.count - word * 64;
    uint64_t shown = 0;
    for (uint32_t tier = 0; tier < WU_TIER_COUNT; tier++)
        if (word < tiers[tier].count) shown |= tiers[tier].items[word];
    return left < 64 ? shown & (((uint64_t)1 << left) - 1) : shown;
}

static void add_entities(Listing *listing) {
    const Sweep sweep = sweep_of(listing);
    const WuLooks *looks = listing->world->looks;
    WuDrawnSprite *items = listing->list.items;
    uint32_t count = 0, capacity = listing->list.capacity;
    Recipe recipes[RECIPES] = {0};
    for (uint32_t word = 0; word * 64 < looks->looks.count; word++) {
        WU_EACH_BIT_OF(index, word, shown_in(listing->world, word)) {
            const WuEntityLook *look = &sweep.looks[index];
            uint32_t key = look->asset << 8 | look->main;
            Recipe *recipe = &recipes[(look->asset * 11 + look->main) % RECIPES];
            if (WU_UNLIKELY(recipe->key != key)) *recipe = recipe_for(listing, look, key);
            WuSpriteStyle style = wu_sprite_style(looks, (WuEntity){index, look->generation});
            if (!WU_UNLIKELY(recipe->sort != PLAIN || !is_plain(looks, look, &sweep.places[index]))) {
                WuDrawnSprite *sprite = count < capacity ? &items[count] : NULL;
                bool seen = place_plain(&sweep, recipe, index, style, sprite);
                if (WU_UNLIKELY(look->flags) && seen && sprite) dress(listing, index, sprite);
                count += seen;
            } else if (may_be_seen(&sweep, recipe, looks, index)) {
                listing->list.count = count;
                add_any_entity(listing, index, style);
                count = listing->list.count;
            }
        }
    }
    listing->list.count = count;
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
