/* Particles have no state: each is a function of its number, its emitter and the drawable's age. */
#include <windup/draw.h>
#include <windup/time.h>

/* From 0 to 1. Each call moves the state on. */
static float roll(uint32_t *state) {
    uint32_t bits = *state += 0x9E3779B9u;
    bits = (bits ^ bits >> 16) * 0x85EBCA6Bu;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35u;
    return (float)(bits >> 8) / (1 << 24);
}

static WuVec3 roll_in_cone(uint32_t *dice, WuVec3 axis, float spread) {
    float cosine = wu_lerp(1, wu_cos(spread), roll(dice)), sine = sqrtf(wu_max(0, 1 - cosine * cosine));
    float turn = roll(dice) * 2 * WU_PI;
    WuVec3 side = wu_normalize(wu_cross(axis, fabsf(axis.y) < 0.9f ? wu_vec3(0, 1, 0) : wu_vec3(1, 0, 0)));
    WuVec3 outward = wu_along(wu_times(side, wu_cos(turn)), wu_cross(axis, side), wu_sin(turn));
    return wu_along(wu_times(axis, cosine), outward, sine);
}

static WuVec3 roll_direction(uint32_t *dice, const WuEmitter *emitter) {
    if (!emitter->flat) return roll_in_cone(dice, emitter->direction, emitter->spread);
    return wu_heading(wu_yaw_of(emitter->direction) + (roll(dice) * 2 - 1) * emitter->spread);
}

static WuVec3 roll_start(uint32_t *dice, const WuEmitter *emitter) {
    float reach = sqrtf(sqrtf(roll(dice))) / 2;
    return wu_along(emitter->at, wu_scaled(roll_in_cone(dice, wu_vec3(0, 1, 0), WU_PI), emitter->area), reach);
}

/* What the particles of one emitter have in common in one frame. */
typedef struct Source {
    const WuEmitter *emitter;
    WuMatrix transform;
    float scale, opacity;
    WuColor tint;
    WuVec3 drift; /* The velocity that leaves a trail behind. */
} Source;

static WuColor color_at(const Source *source, float pick, float progress) {
    const WuEmitter *emitter = source->emitter;
    WuColor color = emitter->colors[(uint32_t)(pick * (float)emitter->color_count) % WU_COUNT(emitter->colors)];
    if (emitter->to.a > 0) color = wu_color_mix(color, emitter->to, progress);
    WuColor dyed = {color.r * source->tint.r, color.g * source->tint.g, color.b * source->tint.b, 1};
    color = wu_color_mix(color, dyed, source->tint.a);
    color.a = source->opacity * wu_min(1, (1 - progress) * 2.5f);
    /* One of a stream eases in too, or a still patch of them would blink. */
    if (emitter->rate > 0) color.a *= wu_min(1, progress * 8);
    return color;
}

static WuParticle particle_at(const Source *source, uint32_t *dice, float age, float progress) {
    const WuEmitter *emitter = source->emitter;
    WuVec3 start = wu_matrix_point(&source->transform, roll_start(dice, emitter));
    float speed = wu_lerp(emitter->speed[0], emitter->speed[1], roll(dice));
    WuVec3 launch = wu_times(wu_matrix_direction(&source->transform, roll_direction(dice, emitter)), speed);
    float slowed = wu_exp(-emitter->drag * age), fall = emitter->gravity * source->scale;
    float travel = emitter->drag > 0.001f ? (1 - slowed) / emitter->drag : age;
    WuParticle particle = {.position = wu_along(wu_along(start, launch, travel), source->drift, -age),
                           .velocity = wu_times(launch, slowed),
                           .size = wu_lerp(emitter->size[0], emitter->size[1], progress) * source->scale};
    particle.position.y -= fall * travel * age / 2;
    particle.velocity.y -= fall * travel;
    /* What falls comes to rest on the floor, where it can still be seen. */
    if (fall > 0 && start.y >= 0) particle.position.y = wu_max(particle.position.y, particle.size / 2);
    particle.color = color_at(source, roll(dice), progress);
    float spin = roll(dice) * 2 - 1;
    particle.angle = spin * (40 + 5 * age);
    return particle;
}

static Source source_of(const WuDrawable *drawable, const WuEmitter *emitter, const WuMatrix *joints) {
    Source source = {.emitter = emitter, .transform = drawable->transform, .tint = drawable->tint};
    if (joints) source.transform = wu_matrix_multiply(&drawable->transform, &joints[emitter->joint]);
    /* Its height, so that a stretched ring or beam doesn't swell its particles. */
    source.scale = wu_length(drawable->transform.y);
    source.opacity = emitter->opacity * drawable->opacity;
    WuVec3 moved = wu_subtract(drawable->pose.position, drawable->previous.position);
    if (emitter->trail) source.drift = wu_times(moved, WU_TICKS_PER_SECOND);
    return source;
}

uint32_t wu_particle_list(const WuDrawable *drawable, const WuEmitter *emitter, const WuMatrix *joints,
                          WuParticle *items, uint32_t capacity) {
    double time = (double)drawable->age - emitter->delay, rate = emitter->rate;
    if (!(time >= 0) || (rate <= 0 && time >= emitter->life[1])) return 0;
    uint64_t end = rate > 0 ? (uint64_t)(time * rate) + 1 : emitter->count;
    uint64_t most = rate > 0 ? (uint64_t)(emitter->life[1] * rate) + 1 : emitter->count;
    if (most > WU_MAX_EMITTER_PARTICLES) most = WU_MAX_EMITTER_PARTICLES;

    Source source = source_of(drawable, emitter, joints);
    uint32_t which = drawable->prefab ? (uint32_t)(emitter - drawable->prefab->emitters) : 0, count = 0;
    for (uint64_t number = end > most ? end - most : 0; number < end; number++) {
        uint32_t dice = drawable->seed * 0x2545F491u + which * 0x68E31DA5u + (uint32_t)number * 0xB5297A4Du;
        float age = (float)(rate > 0 ? time - (double)number / rate : time);
        float life = wu_lerp(emitter->life[0], emitter->life[1], roll(&dice));
        if (age >= life) continue;
        if (count < capacity) items[count] = particle_at(&source, &dice, age, age / life);
        count++;
    }
    return count;
}
