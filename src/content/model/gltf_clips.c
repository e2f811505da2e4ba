/* glTF's animations to a model's clips. */
#include "gltf_reader.h"

#include <stdlib.h>
#include <string.h>

/* A spline becomes straight lines: so many a second, and at most so many between two of its keys. */
#define SAMPLES_A_SECOND 60
#define MOST_SAMPLES 64

enum { LINEAR, STEP, CUBIC_SPLINE };

typedef struct Curve {
    WuGltfArray times, values;
    bool spline; /* Each key is then three elements: the slope into it, its value, and the slope out. */
} Curve;

static const float *element(const Curve *curve, size_t index) {
    return curve->values.numbers + index * curve->values.width;
}

static WuKeyframe key_at(const Curve *curve, size_t k) {
    WuKeyframe key = {.time = curve->times.numbers[k]};
    memcpy(key.value, element(curve, curve->spline ? k * 3 + 1 : k), curve->values.width * sizeof(float));
    return key;
}

/* Hermite's cubic, `t` of the way from key k to the next. */
static WuKeyframe spline_at(const Curve *curve, size_t k, float t) {
    float start = curve->times.numbers[k], span = curve->times.numbers[k + 1] - start, left = 1 - t;
    const float shares[] = {left * left * (1 + 2 * t), span * t * left * left, -span * t * t * left,
                            t * t * (3 - 2 * t)};
    WuKeyframe key = {.time = wu_min(start + span * t, curve->times.numbers[k + 1])};
    for (size_t term = 0; term < WU_COUNT(shares); term++)
        for (uint32_t i = 0; i < curve->values.width; i++)
            key.value[i] += shares[term] * element(curve, k * 3 + 1 + term)[i];
    return key;
}

static uint32_t samples_after(const Curve *curve, size_t k) {
    if (!curve->spline || k + 1 == curve->times.count) return 1;
    float span = curve->times.numbers[k + 1] - curve->times.numbers[k];
    return (uint32_t)wu_clamp(span * SAMPLES_A_SECOND + 0.5f, 1, MOST_SAMPLES);
}

static bool add_track(WuModel *model, WuClip *clip, WuTrack track, const Curve *curve) {
    WU_LIST(WuKeyframe) keys = {0};
    bool had = true;
    /* One key past the limit is enough for it to be refused. */
    for (size_t k = 0; had && k < curve->times.count && keys.count <= WU_MAX_PREFAB_KEYS; k++) {
        had = wu_list_add(&keys, key_at(curve, k));
        for (uint32_t i = 1, samples = samples_after(curve, k); had && i < samples; i++)
            had = wu_list_add(&keys, spline_at(curve, k, (float)i / (float)samples));
    }
    track.keys = keys.items;
    track.key_count = keys.count;
    had = wu_model_had_memory(model, had) && wu_model_add_track(model, clip, track);
    free(keys.items);
    return had;
}

static void read_channel(WuGltf *gltf, WuClip *clip, WuJson samplers, WuJson channel) {
    static const char *const joins[] = {"LINEAR", "STEP", "CUBICSPLINE"};
    static const char *const paths[] = {[WU_CHANNEL_POSITION] = "translation",
                                        [WU_CHANNEL_ROTATION] = "rotation",
                                        [WU_CHANNEL_SCALE] = "scale"};
    WuJson target = wu_json_required(channel, "target"),
           node = wu_gltf_item(gltf, "nodes", wu_json_member(target, "node"));
    WuJson path = wu_json_required(target, "path"), number = wu_json_required(channel, "sampler");
    /* Morph targets, and what an extension moves, have been named as left out. */
    if (!wu_json_present(node) || !gltf->nodes[node.index] ||
        strcmp(wu_json_text(path, "", SIZE_MAX), "weights") == 0)
        return;
    WuJson sampler = wu_json_item(samplers, (size_t)wu_json_integer(number, 0, 0, INT32_MAX));
    if (!sampler.value) wu_json_fail(number, "the animation has no such sampler");
    int join = wu_json_choice(wu_json_member(sampler, "interpolation"), LINEAR, joins);
    WuTrack track = {.joint = gltf->nodes[node.index] - 1,
                     .channel = (WuChannel)wu_json_choice(path, 0, paths),
                     .ease = join == STEP ? WU_EASE_STEP : WU_EASE_LINEAR};
    Curve curve = {.times = wu_gltf_finite_array(gltf, wu_json_required(sampler, "input"), 1),
                   .spline = join == CUBIC_SPLINE};
    curve.values = wu_gltf_finite_array(gltf, wu_json_required(sampler, "output"),
                                        track.channel == WU_CHANNEL_ROTATION ? 4 : 3);
    if (curve.values.count < curve.times.count * (curve.spline ? 3 : 1))
        wu_json_fail(sampler, "it has %u values for %u times", (unsigned)curve.values.count,
                     (unsigned)curve.times.count);
    if (wu_json_ok(channel)) wu_gltf_did(gltf, channel, add_track(gltf->model, clip, track, &curve));
}

void wu_gltf_read_clips(WuGltf *gltf) {
    for (WuJson animation = {0}; wu_json_next_item(wu_json_member(gltf->root, "animations"), &animation);) {
        WuJson samplers = wu_json_required(animation, "samplers"),
               channels = wu_json_required(animation, "channels");
        float length = 0;
        for (WuJson sampler = {0}; wu_json_next_item(samplers, &sampler);) {
            WuGltfArray times = wu_gltf_finite_array(gltf, wu_json_required(sampler, "input"), 1);
            if (times.count) length = wu_max(length, times.numbers[times.count - 1]);
        }
        WuClip *clip =
            wu_model_add_clip(gltf->model, wu_json_text(wu_json_member(animation, "name"), "", SIZE_MAX),
                              length, wu_json_item_count(channels, 4 * WU_MAX_MODEL_NODES));
        if (!wu_gltf_did(gltf, animation, clip)) return;
        for (WuJson channel = {0}; wu_json_next_item(channels, &channel);)
            read_channel(gltf, clip, samplers, channel);
    }
}
