/* Contact shadows, particles and beams, as sprites. */
#include "state.h"

/* Above a rug, and below a foot. */
#define SHADOW_HEIGHT 0.045f
#define MOST_BEAM_STEPS 40
#define TURNS 17
/* A greater crowd of impostors hides the floor, and only about this many of them get a shadow. */
#define MOST_IMPOSTOR_SHADOWS 500

static WuColor premultiplied(WuColor color, float opacity, bool additive) {
    return (WuColor){color.r * opacity, color.g * opacity, color.b * opacity, additive ? 0 : opacity};
}

/* From 0 to `count` - 1, and the same from frame to frame. */
static uint32_t lot_of(const WuDrawable *drawable, uint32_t count) {
    return (uint32_t)((uint64_t)(drawable->seed * 0x9E3779B1u) * count >> 32);
}

/* A vector dropped straight onto the slope of the ground. */
static WuVec3 along_ground(const WuGround *ground, WuVec3 v) {
    return wu_vec3(v.x, -wu_dot(wu_flat(v), ground->normal) / ground->normal.y, v.z);
}

static void add_contact_shadow(WuRenderer *renderer, const WuDrawable *drawable, float darkness) {
    const WuPrefab *prefab = drawable->prefab;
    WuVec3 box = wu_subtract(prefab->foot_high, prefab->foot_low),
           centre = wu_flat(wu_mix(prefab->foot_low, prefab->foot_high, 0.5f));
    centre = wu_matrix_point(&drawable->transform, centre);
    const WuGround *ground = &drawable->ground;
    float height = centre.y - ground->point.y;
    /* It fades as the thing rises, and sooner as it sinks. */
    darkness *= drawable->opacity * wu_clip_opacity(drawable->animation.main) *
                (1 - (height > 0 ? height / 3 : -height * 1.5f));
    if (!ground->found || darkness <= 0 || box.x + box.z <= 0) return;
    float reach = prefab->shadow * 3.4f / (box.x + box.z);
    centre = wu_add(ground->point, along_ground(ground, wu_subtract(centre, ground->point)));
    centre.y += SHADOW_HEIGHT;
    wu_sprite_add(renderer, WU_TILE_SHADOW, centre,
                  wu_times(along_ground(ground, drawable->transform.x), box.x * reach),
                  wu_times(along_ground(ground, drawable->transform.z), box.z * reach),
                  premultiplied((WuColor){0.05f, 0.03f, 0.12f, 1}, darkness, false));
}

void wu_draw_contact_shadows(WuRenderer *renderer, const WuScene *scene) {
    for (uint32_t i = 0; i < renderer->planned.count; i++) {
        const WuPlanned *item = &renderer->planned.items[i];
        const WuDrawable *drawable = &scene->drawables[item->drawable];
        if (item->impostor && lot_of(drawable, renderer->stats.impostors) >= MOST_IMPOSTOR_SHADOWS) continue;
        if (drawable->prefab->shadow > 0 && drawable->prefab->shadow < WU_ROOM_SHADOW)
            add_contact_shadow(renderer, drawable, scene->lighting.shadow * 0.5f);
    }
    wu_sprites_flush(renderer);
}

/* Returns the pixels that it covers. */
static float add_particle(WuRenderer *renderer, const WuEmitter *emitter, const WuParticle *particle) {
    const WuEye *eye = &renderer->eye;
    float depth = wu_dot(wu_subtract(particle->position, eye->position), eye->ahead);
    /* One that drifts right past the camera would only blot the picture out. */
    if (depth < particle->size * 3 || !wu_eye_sees(eye, particle->position, particle->size * 2)) return 0;
    WuVec2 along = {0, 1};
    float half = particle->size / 2, length = half;
    if (emitter->look == WU_PARTICLE_SPARK) {
        WuVec2 seen = {wu_dot(particle->velocity, eye->right), wu_dot(particle->velocity, eye->up)};
        float speed = hypotf(seen.x, seen.y);
        if (speed > 0) along = (WuVec2){seen.x / speed, seen.y / speed};
        length = half * 1.5f + speed * 0.025f;
    } else if (emitter->look == WU_PARTICLE_STAR || emitter->look == WU_PARTICLE_SQUARE) {
        along = (WuVec2){sinf(particle->angle), cosf(particle->angle)};
    }
    wu_sprite_add(renderer, emitter->look, particle->position,
                  wu_along(wu_times(eye->right, along.y * half), eye->up, -along.x * half),
                  wu_along(wu_times(eye->right, along.x * length), eye->up, along.y * length),
                  premultiplied(particle->color, particle->color.a, emitter->additive));
    float scale = 2 * eye->pixels_per_metre / depth;
    return half * length * scale * scale;
}

/* Returns the pixels that they cover. */
static float add_particles(WuRenderer *renderer, const WuDrawable *drawable, uint32_t *count) {
    const WuPrefab *prefab = drawable->prefab;
    WuMatrix joints[WU_MAX_JOINTS];
    WuParticle particles[WU_MAX_EMITTER_PARTICLES];
    bool posed = false, hidden[WU_MAX_JOINTS] = {false};
    float pixels = 0;
    for (const WuEmitter *emitter = prefab->emitters; emitter < prefab->emitters + prefab->emitter_count;
         emitter++) {
        if (emitter->joint && !posed) wu_prefab_pose(prefab, &drawable->animation, joints);
        if (emitter->joint && !posed) wu_prefab_hidden_parts(prefab, &drawable->toggled, hidden);
        posed |= emitter->joint != 0;
        if (hidden[emitter->joint]) continue;
        uint32_t alive =
            wu_particle_list(drawable, emitter, posed ? joints : NULL, particles, WU_COUNT(particles));
        for (uint32_t i = 0; i < alive; i++) pixels += add_particle(renderer, emitter, &particles[i]);
        *count += alive;
    }
    return pixels;
}

static float jitter(uint32_t seed, uint32_t step) {
    uint32_t bits = (seed + step * 0x632BE5ABu) * 0x9E3779B1u;
    bits = (bits ^ bits >> 15) * 0x85EBCA6Bu;
    return (float)(bits >> 8) / (1 << 23) - 1;
}

static void add_beam(WuRenderer *renderer, const WuDrawnBeam *drawn) {
    const WuBeam *beam = &drawn->beam;
    WuVec3 line = wu_subtract(beam->to, beam->from), last = beam->from;
    WuVec3 side = wu_normalize(wu_cross(line, wu_subtract(beam->from, renderer->eye.position)));
    uint32_t steps = beam->jag > 0 ? (uint32_t)wu_clamp(wu_length(line) / 0.7f, 2, MOST_BEAM_STEPS) : 1;
    /* Lightning takes a new path a few times in its life. */
    uint32_t seed = drawn->seed * 16 + (uint32_t)(drawn->progress * 4);
    float strength = wu_min(1, (1 - drawn->progress) * 2);
    float width = beam->width * (1.2f - 0.6f * drawn->progress);
    WuColor glow = premultiplied(beam->color, strength * 0.75f, true);
    WuColor core = premultiplied(wu_rgb(0xffffff), strength, false);
    for (uint32_t i = 1; i <= steps; i++) {
        WuVec3 next = wu_along(beam->from, line, (float)i / (float)steps);
        if (i < steps) next = wu_along(next, side, beam->jag * jitter(seed, i));
        /* Every step has the same sides, so they meet with no gap. */
        WuVec3 centre = wu_mix(last, next, 0.5f), along = wu_subtract(next, centre);
        wu_sprite_add(renderer, WU_TILE_BEAM, centre, wu_times(side, width * 3), along, glow);
        wu_sprite_add(renderer, WU_TILE_BEAM, centre, wu_times(side, width * 0.75f), along, core);
        last = next;
    }
    WuVec3 across = wu_times(renderer->eye.right, width * 4), up = wu_times(renderer->eye.up, width * 4);
    wu_sprite_add(renderer, WU_PARTICLE_SOFT, beam->from, across, up, glow);
    wu_sprite_add(renderer, WU_PARTICLE_SOFT, beam->to, across, up, glow);
}

/* The budget goes first to prefabs that are few, such as the player's weapon. The rest take turns by their
 * seeds, so that the same ones go without from frame to frame. */
static uint32_t turn_of(const WuRenderer *renderer, const WuPlanned *item, const WuScene *scene) {
    if (renderer->prefabs.items[item->prefab].in_view <= WU_FEW) return 0;
    return 1 + lot_of(&scene->drawables[item->drawable], TURNS - 1);
}

void wu_draw_effects(WuRenderer *renderer, const WuScene *scene) {
    float pixels = 0, most_pixels = renderer->budget->particle_screens * renderer->eye.pixel_count;
    uint32_t count = 0;
    for (uint32_t turn = 0; turn < TURNS; turn++) {
        for (uint32_t i = 0; i < renderer->emitting.count; i++) {
            const WuPlanned *item = &renderer->emitting.items[i];
            if (count > renderer->budget->particles || pixels > most_pixels) break;
            if (turn_of(renderer, item, scene) == turn)
                pixels += add_particles(renderer, &scene->drawables[item->drawable], &count);
        }
    }
    renderer->stats.particles = count;
    for (uint32_t i = 0; i < scene->beam_count; i++) add_beam(renderer, &scene->beams[i]);
    wu_sprites_flush(renderer);
}
