#include "preload.h"

#include "rules.h"

static const char *const prefabs[] = {
    "characters/girl", "characters/boy",      "characters/sheep",   "weapons/lightning", "weapons/frost",
    "weapons/stink",   "weapons/slime",       "shots/stink",        "shots/slime",       "shots/tops",
    "shots/marbles",   "shots/planes",        "shots/jack",         "shots/train",       "drops/gem",
    "drops/big_gem",   "drops/heart",         "drops/magnet",       "drops/chest",       "effects/ring",
    "effects/marker",  "effects/badge",       "effects/frost_cone", "effects/ice",       "effects/stinking",
    "effects/slimed",  "effects/stink_cloud", "effects/nightlight", "effects/warning",   "effects/puff",
    "effects/poof",    "effects/spark",       "effects/shatter",    "effects/blizzard",  "effects/stink_burst",
    "effects/splat",   "effects/boom",        "effects/level_up",   "effects/heal",      "effects/sparkle",
    "rooms/bedroom",   "rooms/playroom",
};

static const char *const scenes[] = {"scenes/bedroom", "scenes/playroom", "scenes/title"};

void preload_toys(WuContext *cx) {
    const Rules *rules = wu_shared(cx, Rules);
    for (size_t i = 0; i < WU_COUNT(prefabs); i++) wu_preload(cx, WU_ASSET_PREFAB, prefabs[i]);
    for (size_t i = 0; i < WU_COUNT(scenes); i++) wu_preload_scene(cx, scenes[i]);
    for (int i = 0; i < rules->breed_count; i++) wu_preload(cx, WU_ASSET_PREFAB, rules->breeds[i].asset);
}
