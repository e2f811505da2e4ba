/* Bursts and beams: two rings of what was played and when. Nothing ends them but their age. */
#include "animation/state.h"

#include "asset/asset.h"

bool wu_add_burst(WuContext *cx, const char *address, const WuBurst *burst) {
    WuWorld *world = cx->world;
    if (!burst || !wu_is_finite_vector(burst->position) || !wu_is_finite_color(burst->tint) ||
        !isfinite(burst->yaw + burst->scale) || burst->scale < 0)
        return wu_report(cx, WU_ERROR_ARGUMENT, "a burst's numbers must be finite, and its scale not negative");
    if (!wu_actor_find(world, cx->self)) return false;
    if (world->actors->restoring) return true; /* It was seen when this state was first entered. */
    WuAsset asset = wu_asset_intern(cx, WU_ASSET_PREFAB, address, NULL);
    WuKnownPrefab *known = asset.index ? wu_know_prefab(world, asset) : NULL;
    if (!known) return false;
    if (!known->kept) {
        known->kept = true;
        wu_asset_acquire(world, asset);
        wu_know_prefab(world, asset);
    }
    WuPlayedBurst *played = &world->looks->bursts[world->looks->burst_count++ % WU_MAX_BURSTS];
    *played = (WuPlayedBurst){world->clock->game_time, asset, *burst};
    if (burst->scale == 0) played->burst.scale = 1;
    return true;
}

bool wu_add_beam(WuContext *cx, const WuBeam *beam) {
    if (!beam || !wu_is_finite_vector(wu_add(beam->from, beam->to)) || !wu_is_finite_color(beam->color) ||
        !isfinite(beam->width + beam->jag + beam->seconds))
        return wu_report(cx, WU_ERROR_ARGUMENT, "a beam's numbers must be finite");
    if (!wu_actor_find(cx->world, cx->self)) return false;
    WuLooks *looks = cx->world->looks;
    WuPlayedBeam *played = &looks->beams[looks->beam_count++ % WU_MAX_BEAMS];
    *played = (WuPlayedBeam){cx->world->clock->game_time, *beam};
    if (beam->color.r + beam->color.g + beam->color.b + beam->color.a == 0)
        played->beam.color = wu_rgb(0x8cc8ff);
    if (beam->width <= 0) played->beam.width = 0.15f;
    if (beam->seconds <= 0) played->beam.seconds = 0.2f;
    return true;
}

static float age_of(const WuWorld *world, const WuView *view, uint64_t start) {
    float seconds = (float)(world->clock->game_time - start) * (WU_TICK_SECONDS / (1 << WU_CLOCK_SHIFT));
    return wu_max(seconds - wu_view_lag(world, view), 0);
}

bool wu_burst_drawable(const WuWorld *world, const WuView *view, uint32_t slot, WuDrawable *drawable) {
    const WuPlayedBurst *played = &world->looks->bursts[slot];
    const WuPrefab *prefab = wu_known_prefab(world->looks, played->asset.index);
    float age = age_of(world, view, played->start);
    if (!prefab || age >= prefab->duration) return false;
    WuPose pose = {played->burst.position, played->burst.yaw, .scale = played->burst.scale};
    *drawable =
        (WuDrawable){.asset = played->asset,
                     .prefab = prefab,
                     .pose = pose,
                     .previous = pose,
                     .transform = wu_matrix_from_pose(pose),
                     .tint = played->burst.tint,
                     .opacity = 1,
                     .age = age,
                     .seed = wu_look_seed((WuEntity){slot, (uint32_t)(played->start >> WU_CLOCK_SHIFT)})};
    uint8_t idle = world->looks->prefabs.items[played->asset.index].idle;
    if (idle)
        drawable->animation.main =
            (WuClipSample){&prefab->clips[idle - 1], wu_min(age, prefab->clips[idle - 1].length), 1};
    return true;
}

uint32_t wu_beam_list(const WuWorld *world, const WuView *view, WuDrawnBeam *items, uint32_t capacity) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < WU_MAX_BEAMS; slot++) {
        const WuPlayedBeam *played = &world->looks->beams[slot];
        float age = age_of(world, view, played->start);
        if (age >= played->beam.seconds) continue;
        uint32_t seed = wu_look_seed((WuEntity){slot, (uint32_t)(played->start >> WU_CLOCK_SHIFT)});
        if (count < capacity) items[count] = (WuDrawnBeam){played->beam, age / played->beam.seconds, seed};
        count++;
    }
    return count;
}
