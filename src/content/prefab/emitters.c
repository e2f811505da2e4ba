/* A prefab file's particles. */
#include "reader.h"

#include <string.h>

static void read_range(WuJson emitter, const char *key, float fallback, float least, float most,
                       float range[2]) {
    WuVec2 pair = wu_read_pair(wu_json_member(emitter, key), fallback, least, most);
    range[0] = wu_min(pair.x, pair.y);
    range[1] = wu_max(pair.x, pair.y);
}

static void read_births(WuPrefabReader *reader, WuJson place, WuEmitter *emitter) {
    WuJson count = wu_json_member(place, "count"), rate = wu_json_member(place, "rate"),
           part = wu_json_member(place, "part");
    if (wu_json_present(count) == wu_json_present(rate))
        wu_json_fail(place, "an emitter has either a \"count\" or a \"rate\"");
    emitter->count = (uint32_t)wu_json_integer(count, 0, 1, WU_MAX_EMITTER_PARTICLES);
    emitter->rate = wu_json_float(rate, 0, 0.001f, WU_MAX_PREFAB_NUMBER);
    emitter->delay = wu_json_float(wu_json_member(place, "delay"), 0, 0, WU_MAX_CLIP_SECONDS);
    read_range(place, "life", 0.5f, 0.001f, WU_MAX_CLIP_SECONDS, emitter->life);
    if (emitter->rate * emitter->life[1] > WU_MAX_EMITTER_PARTICLES)
        wu_json_fail(rate, "more than %d particles would be alive at once", WU_MAX_EMITTER_PARTICLES);
    if (wu_json_present(part))
        emitter->joint = wu_read_joint(reader, part, wu_json_text(part, "", WU_PREFAB_NAME_SIZE));
    emitter->at = wu_read_vector(wu_json_member(place, "at"), wu_vec3(0, 0, 0));
    emitter->area = wu_read_size(wu_json_member(place, "area"), 0, 0);
}

static void read_flight(WuJson place, WuEmitter *emitter) {
    WuJson direction = wu_json_member(place, "direction");
    emitter->direction = wu_normalize(wu_read_vector(direction, wu_vec3(0, 1, 0)));
    if (!(wu_length(emitter->direction) > 0.5f)) wu_json_fail(direction, "a direction can't be zero");
    emitter->spread = WU_DEGREES(wu_json_float(wu_json_member(place, "spread"), 180, 0, 180));
    emitter->flat = wu_json_bool(wu_json_member(place, "flat"), false);
    read_range(place, "speed", 1, 0, WU_MAX_PREFAB_NUMBER, emitter->speed);
    emitter->gravity =
        wu_json_float(wu_json_member(place, "gravity"), 0, -WU_MAX_PREFAB_NUMBER, WU_MAX_PREFAB_NUMBER);
    emitter->drag = wu_read_length(place, "drag", 0);
    emitter->trail = wu_json_bool(wu_json_member(place, "trail"), false);
}

static void read_paint(const WuPrefabReader *reader, WuJson place, WuEmitter *emitter) {
    static const char *const looks[] = {"soft", "ball", "star", "square", "ring", "spark"};
    WuVec2 size = wu_read_pair(wu_json_member(place, "size"), 0.2f, 0, WU_MAX_PREFAB_NUMBER);
    memcpy(emitter->size, &size, sizeof size);
    WuJson colors = wu_json_member(place, "colors");
    emitter->color_count = wu_json_item_count(colors, WU_COUNT(emitter->colors));
    emitter->colors[0] = wu_rgb(0xffffff);
    for (uint32_t i = 0; i < emitter->color_count; i++)
        emitter->colors[i] = wu_read_color(reader, wu_json_item(colors, i), emitter->colors[0]);
    emitter->to = wu_read_color(reader, wu_json_member(place, "to"), (WuColor){0});
    emitter->opacity = wu_json_float(wu_json_member(place, "opacity"), 1, 0, 1);
    emitter->additive = wu_json_bool(wu_json_member(place, "additive"), false);
    emitter->look = (WuParticleLook)wu_json_choice(wu_json_member(place, "look"), WU_PARTICLE_SOFT, looks);
}

void wu_read_particles(WuPrefabReader *reader, WuJson particles) {
    wu_json_item_count(particles, WU_MAX_EMITTERS - reader->builder->emitters.count);
    for (WuJson place = {0}; wu_json_next_item(particles, &place);) {
        wu_json_keys(place, "count", "rate", "delay", "life", "at", "part", "area", "direction", "spread",
                     "flat", "speed", "gravity", "drag", "size", "colors", "to", "opacity", "additive", "look",
                     "trail", "note");
        WuEmitter emitter = {0};
        read_births(reader, place, &emitter);
        read_flight(place, &emitter);
        read_paint(reader, place, &emitter);
        wu_read_had_memory(place, wu_list_add(&reader->builder->emitters, emitter));
    }
}
